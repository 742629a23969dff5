//! The bridge between scripts and NewGRFs, with the NewGRF of `lab.nfo` and `lab.toml`.

mod authors;
mod board;
mod queries;
mod triggers;

use coupler_diagnostics::Source;
use coupler_newgrf::bridge::Manifest;
use coupler_newgrf::{GrfFile, nfo};

use crate::support::{Sandbox, info, main};

const NFO: &str = include_str!("lab.nfo");
const TOML: &str = include_str!("lab.toml");
const PRELUDE: &str = include_str!("prelude.nut");

fn attached(nfo: &str, toml: &str) -> Vec<u8> {
    let file = GrfFile::parse("lab.grf", nfo::assemble(nfo).unwrap()).unwrap();
    Manifest::parse(&Source::new("lab.toml", toml)).unwrap().attach(&file).unwrap()
}

/// `lab.grf`, and `other.grf`, which has another ID and takes only 4 bits for `bar`'s `foo`.
fn lab() -> Sandbox {
    let sandbox = Sandbox::new();
    let other = attached(&NFO.replace("LAB1", "LAB2"), &TOML.replace("bits = 8", "bits = 4"));
    sandbox.write("lab.grf", attached(NFO, TOML)).write("other.grf", other);
    sandbox
}

/// A script that has the functions of `prelude.nut`, and an industry of the first type as `lab`.
fn script(sandbox: &Sandbox, name: &str, body: &str) {
    sandbox.write(&format!("{name}/info.nut"), info(name, ""));
    sandbox.write(
        &format!("{name}/main.nut"),
        format!("{PRELUDE}{}", main(&format!("local lab = Labs().Begin(); {body}"))),
    );
}

/// What such a script logs.
#[track_caller]
fn log_with(options: &str, body: &str) -> Vec<String> {
    let sandbox = lab();
    script(&sandbox, "user", body);
    let outcome = sandbox
        .run(&format!("run --newgrf lab.grf --script user --ticks 60 --format log {options}"))
        .exits(0);
    outcome.stdout.lines().map(str::to_owned).collect()
}

#[track_caller]
fn log(body: &str) -> Vec<String> {
    log_with("", body)
}

/// The hash of the world in which it has run.
#[track_caller]
fn hash_after(sandbox: &Sandbox, body: &str) -> serde_json::Value {
    script(sandbox, "user", &format!("{body} print(\"done\");"));
    let report = sandbox.run("run --newgrf lab.grf --script user --ticks 600 --format json").exits(0).json();
    assert_eq!(report["scripts"][0]["log"].as_array().unwrap().last().unwrap()["text"], "done");
    report["run"]["state_hash"].clone()
}
