//! The command line.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use coupler_content::config_file;
use coupler_newgrf::resources::GrmProfile;
use coupler_newgrf::{Climate, IndustryProfile};

use crate::newgrfs::options;

const EXAMPLES: &str = "\
Examples:
  coupler run                                       the built-in demo
  coupler list                                      your scripts, and which go together
  coupler bundle --script \"Busy Bee\" --script \"Villages Is Villages\" --install
  coupler new my-script                             and then: coupler test my-script
  coupler check --script \"Busy Bee\" --script ./my-script
  coupler run my.sav --script \"Busy Bee\" --script ./my-script --years 5 --report report.html

Exit status: 0 all is well, 1 the add-ons are at fault, 2 wrong usage or unreadable input.";

const RUN_EXAMPLES: &str = "\
Examples:
  coupler run                                       the built-in demo
  coupler run my.sav --years 5                      the savegame's own script
  coupler run --script ./mine --param mine.towns=5 --format log
  coupler run my.sav --content downloads --script \"Busy Bee\" --script villages-is-villages
  coupler run --script ./mine --newgrf firs.grf --profile --report report.html
  coupler run --config coupler.toml --format json
  coupler run --script ./mine --seeds 1..100        on which seeds it dies, and how the results vary
  coupler run --script ./mine --save first.run      and later: coupler run first.run

Exit status: 0 all is well, 1 a conflict, a dead script or a disabled NewGRF, 2 wrong usage or unreadable input.";

const CHECK_EXAMPLES: &str = "\
Examples:
  coupler check --script ./mine --strict                mistakes in its code; warnings count too
  coupler check --script ./one --script two.tar
  coupler check --script ./one --script two.tar --deny two:TownGrowth
  coupler check --config coupler.toml --format json
  coupler check --newgrf firs.grf --newgrf houses.tar   which are active, and what they take from each other
  coupler check --config openttd.cfg                    the same for the list of a new game

Exit status: 0 all can start, 1 a script cannot or a NewGRF is disabled, 2 wrong usage or unreadable input.";

/// Joins, checks, runs and tests OpenTTD Game Scripts and NewGRFs.
#[derive(Parser)]
#[command(name = "coupler", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run scripts on a world, and show what each did and cost
    #[command(after_help = RUN_EXAMPLES)]
    Run(Run),
    /// Show who holds which capability, what conflicts, and mistakes in the code, without running it
    #[command(after_help = CHECK_EXAMPLES)]
    Check(Check),
    /// Join scripts into one that OpenTTD 13 to 15 runs
    #[command(after_help = crate::bundle::EXAMPLES)]
    Bundle(crate::bundle::Options),
    /// Run the tests in a script's folder, each in a fresh world
    #[command(after_help = crate::testing::EXAMPLES)]
    Test(crate::testing::Options),
    /// Start a script, with a language file and a passing test
    #[command(after_help = crate::new::EXAMPLES)]
    New(crate::new::Options),
    /// Show what a NewGRF, a savegame or a script holds, and draw an industry
    #[command(after_help = crate::inspect::EXAMPLES)]
    Inspect(crate::inspect::Options),
    /// Let scripts talk to a NewGRF
    #[command(subcommand, after_help = crate::bridge::EXAMPLES)]
    Bridge(crate::bridge::Command),
    /// Show the installed Game Scripts, and which go together
    #[command(after_help = crate::list::EXAMPLES)]
    List(crate::list::Options),
    /// Print the script that lets a shell complete Coupler's commands and options
    #[command(after_help = crate::completions::EXAMPLES)]
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Log,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum CheckFormat {
    Text,
    Json,
}

impl From<CheckFormat> for Format {
    fn from(format: CheckFormat) -> Self {
        if format == CheckFormat::Json { Format::Json } else { Format::Text }
    }
}

#[derive(Args)]
pub struct Run {
    /// Run for this many of the scripts' ticks, 74 to a day. They go on during a pause
    #[arg(long, value_name = "N", conflicts_with = "years")]
    pub ticks: Option<u64>,
    /// Run for this many of the world's years [default: 1, or 5 for the demo]
    #[arg(long, value_name = "N")]
    pub years: Option<u32>,
    /// Start every random stream from this number [default: 0, or a saved run's]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Run once for each of these seeds, such as 1..100 or 3,8,20..29, and show how the results vary
    #[arg(long, value_name = "FIRST..LAST")]
    #[arg(conflicts_with_all = ["seed", "save", "profile", "trace", "folded", "report"])]
    pub seeds: Option<crate::seeds::Seeds>,
    /// Run this many seeds at a time [default: one for each processor]
    #[arg(long, short, value_name = "N", requires = "seeds")]
    pub jobs: Option<std::num::NonZero<usize>>,
    /// A summary, the full results, or only the scripts' log
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    /// Show texts in one of the scripts' languages, such as german
    #[arg(long, value_name = "NAME")]
    pub language: Option<String>,
    /// Write the world and the scripts' data at the end, for `coupler run FILE` to go on from
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Show which functions and lines spend the scripts' operations, and how long NewGRF callbacks take
    #[arg(long)]
    pub profile: bool,
    /// Explain one call of a NewGRF callback, such as `production`, `query`, `35:12` or `28:Steel Mill@1960`
    #[arg(long, value_name = "CALLBACK[:INDUSTRY][@DATE]")]
    pub trace: Option<String>,
    /// Write the scripts' operations as folded stacks, for flame graph tools
    #[arg(long, value_name = "FILE")]
    pub folded: Option<PathBuf>,
    /// Write a page of HTML with the map, plots, the cargo chain, what players would read, and the profile
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub selection: Selection,
}

#[derive(Args)]
pub struct Check {
    /// A summary, or the full results
    #[arg(long, value_enum, default_value = "text")]
    pub format: CheckFormat,
    /// Exit with status 1 for warnings too
    #[arg(long)]
    pub strict: bool,
    /// Show the NewGRFs' names and messages in a language, such as german [default: english, or openttd.cfg's]
    #[arg(long, value_name = "NAME")]
    pub language: Option<String>,
    /// Load the NewGRFs for a new game in this climate [default: temperate, or openttd.cfg's]
    #[arg(long, value_parser = options::climate(), conflicts_with = "savegame", help_heading = "NewGRFs")]
    pub climate: Option<Climate>,
    #[command(flatten)]
    pub selection: Selection,
}

#[derive(Args, Clone, Default)]
pub struct Selection {
    /// A savegame of OpenTTD 12 to 15, by its path or its name in the game, or a file from --save [default: the built-in world]
    #[arg(value_parser = PathBufValueParser::new().map(crate::inputs::savegame_path))]
    pub savegame: Option<PathBuf>,
    /// Change a game setting, such as economy.town_growth_rate=4
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// A script's folder, tar file or name; repeat it in load order [default: the savegame's own]
    #[arg(long, value_name = "PATH_OR_NAME", help_heading = "Selection")]
    pub script: Vec<String>,
    /// An AI's folder, tar file or name; each one founds a company [default: none, or a saved run's]
    #[arg(long, value_name = "PATH_OR_NAME", help_heading = "Selection")]
    pub ai: Vec<String>,
    /// A NewGRF's file, tar or name, with =1,0,5 for its parameters; repeat it in load order
    #[arg(long, value_name = "PATH_OR_NAME", help_heading = "Selection")]
    pub newgrf: Vec<String>,
    /// Change one of a script's or a NewGRF's own settings
    #[arg(long, value_name = "SCRIPT.KEY=VALUE", help_heading = "Selection")]
    pub param: Vec<String>,
    /// Look for scripts, AIs, libraries and NewGRFs here, before the game's own folders
    #[arg(long, value_name = "DIR", help_heading = "Selection")]
    pub content: Vec<PathBuf>,
    /// Read a selection from a coupler.toml or its folder; `openttd.cfg` reads the game's
    #[arg(long, value_name = "FILE", help_heading = "Selection")]
    #[arg(value_parser = PathBufValueParser::new().map(config_file))]
    pub config: Option<PathBuf>,
    /// Settle a conflict by letting every script hold a capability
    #[arg(long, value_name = "CAPABILITY", help_heading = "Conflicts")]
    pub share: Vec<String>,
    /// Settle a conflict by taking a capability from one script
    #[arg(long, value_name = "SCRIPT:CAPABILITY", help_heading = "Conflicts")]
    pub deny: Vec<String>,
    /// Give a script that declares nothing every default capability, not only those its code can use
    #[arg(long, help_heading = "Conflicts")]
    pub assume_defaults: bool,
    /// Whose rules NewGRFs follow when they claim IDs [default: openttd, or a saved run's]
    #[arg(long, value_name = "RULES", value_parser = options::grm(), help_heading = "NewGRFs")]
    pub grm: Option<GrmProfile>,
    /// Whose rules industries with many cargoes follow [default: openttd, or a saved run's]
    #[arg(long, value_name = "RULES", value_parser = options::industries(), help_heading = "NewGRFs")]
    pub industries: Option<IndustryProfile>,
}

impl Selection {
    /// Whether it names no world, no add-on and no file that could.
    pub fn selects_nothing(&self) -> bool {
        self.savegame.is_none()
            && self.config.is_none()
            && [&self.script, &self.ai].iter().all(|it| it.is_empty())
            && self.newgrf.is_empty()
    }
}
