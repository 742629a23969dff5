//! A file of each format, in `tests/run-saves`, opens whole and runs on.
//!
//! `BLESS=1 cargo test --test cli fixture` writes that of the current format. Never do so for a format that
//! has been released: `docs/run-saves.md` says what to do instead.

use std::fs;
use std::sync::LazyLock;

use coupler_host::RunSave;
use rmpv::Value;

use super::contents;
use crate::support::{Outcome, Sandbox, coupler, root};

/// The file of each format, oldest first.
pub static FIXTURES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let path = |format| root().join(format!("tests/run-saves/format-{format}.run"));
    if std::env::var_os("BLESS").is_some() {
        fs::write(path(RunSave::FORMAT), make()).unwrap();
    }
    (1..=RunSave::FORMAT).map(|format| fs::read(path(format)).unwrap()).collect()
});

/// A game with vehicles and a script of its own, two busy scripts, an AI, and an absent script that holds the pause.
fn make() -> Vec<u8> {
    let sandbox = Sandbox::new();
    let mut from = root().join("tests/saves/network_14.sav");
    let steps = ["--years 1 --seed 7 --param herald.goals=2", "--ticks 2 --script surveyor", "--ticks 1"];
    for (step, options) in steps.iter().enumerate() {
        let to = sandbox.path().join(step.to_string());
        let mut command = coupler(&root().join("tests/run-saves"));
        command
            .arg("run")
            .arg(from)
            .args(["--config", "coupler.toml", "--ai", "rival"])
            .args(options.split(' '));
        Outcome::of(command.arg("--save").arg(&to)).exits(0);
        from = to;
    }
    fs::read(from).unwrap()
}

/// The path to the first value of `old` that `new` lacks or has changed.
fn first_loss(old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        (Value::Map(old), Value::Map(new)) => old.iter().find_map(|(key, value)| {
            let kept = new.iter().find(|(other, _)| other == key);
            let loss = kept.map_or(Some(String::new()), |(_, kept)| first_loss(value, kept));
            loss.map(|rest| format!("/{key}{rest}"))
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => (0..)
            .zip(old.iter().zip(new))
            .find_map(|(at, (old, new))| first_loss(old, new).map(|rest| format!("/{at}{rest}"))),
        _ => (old != new).then(String::new),
    }
}

fn rewritten(file: &[u8]) -> Value {
    let save = RunSave::from_bytes("the fixture", file);
    contents(&save.unwrap_or_else(|error| panic!("see docs/run-saves.md: {error}")).to_bytes().unwrap())
}

#[test]
fn every_value_of_every_format_is_kept() {
    for file in FIXTURES.iter() {
        assert_eq!(first_loss(&contents(file), &rewritten(file)), None, "see docs/run-saves.md");
    }
}

#[test]
fn nothing_is_added_without_a_new_format() {
    let file = FIXTURES.last().unwrap();
    assert_eq!(first_loss(&rewritten(file), &contents(file)), None, "see docs/run-saves.md");
}

#[test]
fn every_format_runs_on() {
    for file in FIXTURES.iter() {
        let sandbox = Sandbox::new();
        sandbox.write("old", file);
        let run = |options: &str| {
            let mut command = coupler(&root().join("tests/run-saves"));
            Outcome::of(command.arg("run").arg(sandbox.path().join("old")).args(options.split(' '))).exits(0)
        };
        let report = run("--ticks 2400 --format json").json();
        let (mayor, herald) = (&report["scripts"][0], &report["scripts"][1]);
        assert_eq!([&mayor["log"][0]["text"], &herald["log"][0]["text"]], ["month 13"; 2]);
        assert_eq!([&report["run"]["seed"], &herald["settings"]["goals"]], [7, 2]);
        assert_eq!(report["scripts"][2]["log"][0]["text"], "start 2");
        let goals = herald["work"].as_array().unwrap().iter().find(|work| work["kind"] == "goals").unwrap();
        assert!(goals["count"] == 2 && goals.to_string().contains("News: Month 12 in "), "{goals}");

        let report = run("--ticks 1 --script surveyor --format json").json();
        assert_eq!(report["scripts"][0]["log"][0]["text"], "surveyed: true");
        assert_eq!(report["world"]["date"], report["run"]["end_date"]);
    }
}
