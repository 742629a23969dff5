//! Two scripts in one game, `alpha` and `beta`: their capabilities, and what each has for itself.

mod capabilities;
mod economy;
mod inheritance;
mod options;
mod ownership;
mod players;
mod works;

use crate::support::{Outcome, Sandbox};

const BOTH: &str = "--script alpha --script beta";

/// The two scripts with these bodies, which begin on line 2 of `main.nut`.
fn pair(alpha: &str, beta: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.script("alpha", "", alpha).script("beta", "", beta);
    sandbox
}

/// A method for `info.nut` that declares these table entries.
fn declares(entries: &str) -> String {
    format!("function GetCapabilities() {{ return {{ {entries} }}; }}")
}

/// Runs both for 300 ticks and prints their logs.
fn run(sandbox: &Sandbox, options: &str) -> Outcome {
    sandbox.run(&format!("run {BOTH} --ticks 300 --format log {options}"))
}

/// The lines that `alpha` and `beta` logged.
fn logs(outcome: &Outcome) -> [Vec<&str>; 2] {
    ["[ALPH] ", "[BETA] "]
        .map(|prefix| outcome.stdout.lines().filter_map(|line| line.strip_prefix(prefix)).collect())
}

/// Runs two bodies to a good end, and requires these logs of them.
#[track_caller]
fn expect(alpha: &str, beta: &str, expected: [&[&str]; 2]) {
    assert_eq!(logs(&run(&pair(alpha, beta), "").exits(0)), expected);
}
