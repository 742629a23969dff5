//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use coupler_diagnostics::Diagnostic;

const EXAMPLES: &str = "\
Examples:
  coupler run                                       the built-in demo
  coupler run my.sav --script \"Busy Bee\" --script ./my-script --years 5
  coupler check --script \"Busy Bee\" --script ./my-script
  coupler bundle --script \"Busy Bee\" --script ./my-script --install

Exit status: 0 all is well, 1 the add-ons are at fault, 2 wrong usage or unreadable input.";

const RUN_EXAMPLES: &str = "\
Examples:
  coupler run                                       the built-in demo
  coupler run my.sav --years 5                      the savegame's own script
  coupler run --script ./mine --param mine.towns=5 --format log
  coupler run my.sav --content downloads --script \"Busy Bee\" --script villages-is-villages
  coupler run --config coupler.toml --format json
  coupler run --script ./mine --save first.run      and later: coupler run first.run

Exit status: 0 all is well, 1 a conflict or a dead script, 2 wrong usage or unreadable input.";

const CHECK_EXAMPLES: &str = "\
Examples:
  coupler check --script ./one --script two.tar
  coupler check --script ./one --script two.tar --deny two:TownGrowth
  coupler check --config coupler.toml --format json

Exit status: 0 the scripts can start, 1 they cannot or are sure to die, 2 wrong usage or unreadable input.";

/// Runs several OpenTTD Game Scripts together, headless and fast.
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
    New(crate::new::Options),
    #[command(hide = true, disable_help_flag = true)]
    Inspect(Anything),
    #[command(hide = true, disable_help_flag = true)]
    Bridge(Anything),
    /// Show the installed Game Scripts, and which go together
    List(crate::list::Options),
}

/// The arguments of a command that is refused whatever they are.
#[derive(Args)]
pub struct Anything {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    rest: Vec<OsString>,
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
    /// Write the scripts' operations as folded stacks, for flame graph tools
    #[arg(long, value_name = "FILE")]
    pub folded: Option<PathBuf>,
    #[arg(long, hide = true)]
    report: Option<OsString>,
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
    #[command(flatten)]
    pub selection: Selection,
}

#[derive(Args, Clone)]
pub struct Selection {
    /// A savegame of OpenTTD 12 to 15, or a file from --save [default: the built-in world]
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
    /// Change one of a script's own settings
    #[arg(long, value_name = "SCRIPT.KEY=VALUE", help_heading = "Selection")]
    pub param: Vec<String>,
    /// Look for scripts, AIs and libraries here, before the game's own folders
    #[arg(long, value_name = "DIR", help_heading = "Selection")]
    pub content: Vec<PathBuf>,
    /// Read a selection from a coupler.toml or the game's openttd.cfg
    #[arg(long, value_name = "FILE", help_heading = "Selection")]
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
    #[arg(long, hide = true)]
    pub newgrf: Vec<OsString>,
    #[arg(long, hide = true)]
    grm: Option<OsString>,
    #[arg(long, hide = true)]
    industries: Option<OsString>,
}

/// The refusal of a command or an option whose name is reserved.
pub fn unsupported(name: &str, missing: &str) -> Diagnostic {
    Diagnostic::error(
        "unsupported",
        format!("`{name}` is not supported: this version of Coupler cannot {missing}"),
    )
}

fn refuse_given(options: &[(bool, &str, &str)]) -> Result<(), Diagnostic> {
    options
        .iter()
        .find(|(is_given, ..)| *is_given)
        .map_or(Ok(()), |(_, name, what)| Err(unsupported(name, what)))
}

impl Run {
    pub fn refuse_unsupported(&self) -> Result<(), Diagnostic> {
        refuse_given(&[(self.report.is_some(), "--report", "write an HTML report")])
    }
}

impl Selection {
    /// Whether it names no world, no add-on and no file that could.
    pub fn selects_nothing(&self) -> bool {
        self.savegame.is_none()
            && self.config.is_none()
            && [&self.script, &self.ai].iter().all(|it| it.is_empty())
            && self.newgrf.is_empty()
    }

    pub fn refuse_unsupported(&self) -> Result<(), Diagnostic> {
        refuse_given(&[
            (!self.newgrf.is_empty(), "--newgrf", "load NewGRFs"),
            (self.grm.is_some(), "--grm", "load NewGRFs"),
            (self.industries.is_some(), "--industries", "load NewGRFs"),
        ])
    }
}
