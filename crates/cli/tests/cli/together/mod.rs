//! Two scripts in one game, `alpha` and `beta`: their capabilities, and what each has for itself. Most
//! tests also bundle the two, and require the same of the bundle on every [`Stage`].

mod capabilities;
mod economy;
mod inheritance;
mod options;
mod ownership;
mod players;
mod works;

use crate::linked::{Play, Stage};
use crate::support::{Outcome, Sandbox, root};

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
fn run_unbundled(sandbox: &Sandbox, options: &str) -> Outcome {
    sandbox.run(&format!("run {BOTH} --ticks 300 --format log {options}"))
}

/// Like [`run_unbundled`], and requires the same of their bundle.
#[track_caller]
fn run(sandbox: &Sandbox, options: &str) -> Outcome {
    run_in("crates/world/data/builtin.sav", 300, sandbox, options)
}

/// Like [`run`], in a savegame of the repository.
#[track_caller]
fn run_in(savegame: &str, ticks: u32, sandbox: &Sandbox, options: &str) -> Outcome {
    sandbox.write("game.sav", std::fs::read(root().join(savegame)).unwrap());
    let outcome = sandbox.run(&format!("run game.sav {BOTH} --ticks {ticks} --format log {options}"));
    let bundling = sandbox.run(&format!("bundle {BOTH} {options} -o bundle"));
    if outcome.stdout.is_empty() && outcome.status != 0 {
        bundling.exits(outcome.status);
        return outcome;
    }
    bundling.exits(0);
    for stage in Stage::from_release(14) {
        let log = stage.play(sandbox, &Play::new("bundle", ticks + 50).from("game.sav"));
        // `run` reports a script's end apart from its log.
        let is_end = |line: &&str| line.contains(" died: ") || line.ends_with(" has finished");
        let lines =
            lines_of(&log).map(|lines| lines.into_iter().filter(|line| !is_end(line)).collect::<Vec<_>>());
        assert_eq!(lines, logs(&outcome), "as a bundle in {stage}:\n{log}");
    }
    outcome
}

/// The lines that `alpha` and `beta` logged.
fn logs(outcome: &Outcome) -> [Vec<&str>; 2] {
    lines_of(&outcome.stdout)
}

fn lines_of(log: &str) -> [Vec<&str>; 2] {
    ["[ALPH] ", "[BETA] "].map(|prefix| log.lines().filter_map(|line| line.strip_prefix(prefix)).collect())
}

/// Runs two bodies to a good end, and requires these logs of them.
#[track_caller]
fn expect(alpha: &str, beta: &str, expected: [&[&str]; 2]) {
    assert_eq!(logs(&run(&pair(alpha, beta), "").exits(0)), expected);
}
