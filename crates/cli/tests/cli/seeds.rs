//! `run --seeds`, and the progress bar.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// Plants a random number of signs, and then dies or goes on by chance.
const GAMBLER: &str = r#"
    for (local i = GSBase.RandRange(9); i >= 0; i--) GSSign.BuildSign(1000 + i, "here");
    if (GSBase.Chance(1, 2)) throw "bad luck " + GSBase.Rand();"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.script("gambler", "", GAMBLER).script("steady", "", "");
    sandbox
}

const RUN: &str = "run --script gambler --script steady --ticks 3000";

fn figure<'a>(figures: &'a Value, name: &str) -> &'a Value {
    figures.as_array().unwrap().iter().find(|figure| figure["name"] == name).unwrap()
}

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let sandbox = sandbox();
    for format in ["text", "json"] {
        let run = |jobs| sandbox.run(&format!("{RUN} --seeds 1..7 --format {format} --jobs {jobs}")).exits(1);
        assert_eq!(run(1), run(5));
    }
    let demo = |jobs| sandbox.run(&format!("run --ticks 3000 --seeds 1..3 --format json -j {jobs}")).exits(0);
    assert_eq!(demo(1), demo(3));
}

#[test]
fn each_run_is_that_of_its_seed_alone() {
    let sandbox = sandbox();
    let report = sandbox.run(&format!("{RUN} --seeds 9,2..5 --format json")).exits(1).json();
    let (spread, seeds) = (&report["spread"], [2, 3, 4, 5, 9]);
    let alone = seeds.map(|seed| sandbox.run(&format!("{RUN} --seed {seed} --format json")).json());
    let each = |pointer: &str| alone.iter().map(|it| it.pointer(pointer).unwrap().clone()).collect::<Value>();
    assert_eq!(spread["runs"], each("/run"));
    assert_eq!(spread["production"][0]["values"], each("/production/cargoes/0/produced"));

    let gambler = &spread["scripts"][0];
    let died = seeds.iter().zip(&alone).filter(|(_, it)| it["scripts"][0]["state"] == "dead").map(|it| it.0);
    let died: Vec<_> = died.collect();
    assert!((2..seeds.len()).contains(&died.len()), "the seeds must show both fates: {died:?}");
    assert_eq!(gambler["dead"], json!(died));
    assert_eq!(spread["scripts"][1]["running"], json!(seeds));
    assert_eq!([0, 1].map(|place| &report["scripts"][place]["state"]), ["dead", "running"]);

    let signs = figure(&gambler["figures"], "signs");
    assert_eq!(signs["values"], each("/scripts/0/work/0/count"));
    let mut counts: Vec<f64> = serde_json::from_value(signs["values"].clone()).unwrap();
    let place_of = |value: &Value| counts.iter().position(|&count| Some(count) == value.as_f64()).unwrap();
    assert_eq!(signs["least_seed"], seeds[place_of(&signs["least"])]);
    assert_eq!(signs["most_seed"], seeds[place_of(&signs["most"])]);
    counts.sort_by(f64::total_cmp);
    let mean = counts.iter().sum::<f64>() / 5.0;
    let variance = counts.iter().map(|count| (count - mean).powi(2)).sum::<f64>() / 4.0;
    let found = ["least", "median", "most", "mean", "deviation"].map(|key| signs[key].as_f64().unwrap());
    for (found, expected) in found.into_iter().zip([counts[0], counts[2], counts[4], mean, variance.sqrt()]) {
        assert!((found - expected).abs() < 1e-9, "{signs}");
    }

    let deaths = report["diagnostics"].as_array().unwrap().iter().filter(|it| it["code"] == "script-died");
    let deaths: Vec<_> = deaths.map(Value::to_string).collect();
    assert_eq!(deaths.len(), 1);
    assert!(deaths[0].contains(&format!("on {} of 5 seeds", died.len())), "{deaths:?}");
    assert!(deaths[0].contains(&format!("`--seed {}` repeats this one", died[0])), "{deaths:?}");
}

#[test]
fn the_summary_names_fates_and_figures() {
    sandbox().run(&format!("{RUN} --seeds 1..7")).exits(1).says(&["bad luck"]).prints(&[
        "7 runs, seeds 1..7",
        "population",
        "Coal",
        "dead on ",
        " of 7 seeds (",
        "running on every seed",
    ]);
}

#[test]
fn wrong_usage_is_refused() {
    let sandbox = sandbox();
    for (options, reason) in [
        ("--seeds 9..1", "write 1..9"),
        ("--seeds 100", "write 1..100, or --seed 100"),
        ("--seeds 1-9", "neither a number nor a range"),
        ("--seeds 0..18446744073709551615", "limit of 100000 seeds"),
        ("--seeds 1..2 --seed 1", "cannot be used with"),
        ("--seeds 1..2 --save x.run", "cannot be used with"),
        ("--seeds 1..2 --format log", "keeps no log"),
        ("--jobs 2", "--seeds"),
    ] {
        sandbox.run(&format!("{RUN} {options}")).exits(2).says(&[reason]);
    }
}

/// What a run that does not end prints within some seconds, or until its bar shows.
#[cfg(target_os = "linux")]
fn watch(options: &str, stderr: &str, seconds: f64) -> String {
    const WATCH: &str = r#"
import os, pty, select, subprocess, sys, time
ours, theirs = pty.openpty() if sys.argv[1] == "terminal" else os.pipe()
child = subprocess.Popen(sys.argv[3:], stdout=theirs, stderr=theirs)
seen, end = b"", time.monotonic() + float(sys.argv[2])
while b"left" not in seen and select.select([ours], [], [], max(end - time.monotonic(), 0))[0]:
    seen += os.read(ours, 4096)
assert child.poll() is None
child.kill()
print(ascii(seen.decode(errors="replace")))
"#;
    let sandbox = sandbox();
    let mut command = std::process::Command::new("python3");
    command.args(["-c", WATCH, stderr, &seconds.to_string(), env!("CARGO_BIN_EXE_coupler")]);
    command.args(format!("run --script steady --years 100000 {options}").split_whitespace());
    command.current_dir(sandbox.path()).env(coupler_content::GAME_FOLDERS_VARIABLE, "").env("TERM", "xterm");
    crate::support::Outcome::of(&mut command).exits(0).stdout
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_run_shows_a_bar_only_on_a_terminal() {
    for (options, title) in [("", "Running "), ("--seeds 1..3 -j 1", "Running 3 seeds ")] {
        let seen = watch(options, "terminal", 60.0);
        assert!(seen.contains(title) && seen.contains("%, "), "{seen}");
    }
    assert_eq!(watch("", "pipe", 1.5).trim(), "''");
}
