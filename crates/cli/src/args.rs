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

Exit status: 0 the scripts can start, 1 they cannot, 2 wrong usage or unreadable input.";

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
    /// Show which script holds which capability, and what conflicts, without running them
    #[command(after_help = CHECK_EXAMPLES)]
    Check(Check),
    #[command(hide = true, disable_help_flag = true)]
    Bundle(Anything),
    #[command(hide = true, disable_help_flag = true)]
    Test(Anything),
    #[command(hide = true, disable_help_flag = true)]
    Inspect(Anything),
    #[command(hide = true, disable_help_flag = true)]
    Bridge(Anything),
    #[command(hide = true, disable_help_flag = true)]
    List(Anything),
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
    #[command(flatten)]
    pub selection: Selection,
}

#[derive(Args)]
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
    newgrf: Vec<OsString>,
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
    pub fn refuse_unsupported(&self) -> Result<(), Diagnostic> {
        refuse_given(&[
            (!self.newgrf.is_empty(), "--newgrf", "load NewGRFs"),
            (self.grm.is_some(), "--grm", "load NewGRFs"),
            (self.industries.is_some(), "--industries", "load NewGRFs"),
        ])
    }
}
