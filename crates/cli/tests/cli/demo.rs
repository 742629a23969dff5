//! The built-in demo.

use serde_json::Value;

use crate::support::{Outcome, Sandbox, coupler, root};

fn texts(script: &Value) -> Vec<&str> {
    let entries =
        script["work"].as_array().unwrap().iter().flat_map(|work| work["entries"].as_array().unwrap());
    entries.flat_map(|entry| [&entry["subject"], &entry["text"]]).map(|text| text.as_str().unwrap()).collect()
}

#[test]
fn runs_anywhere_and_shows_each_scripts_work() {
    let outcome = Sandbox::new().run("run").exits(0).prints(&[
        "Built-in world",
        "Growth Plan [GROW]",
        "TownGrowth (exclusive)",
        "is to reach",
        "Largest towns",
        "Cargo left behind in 19",
        "Toolworks",
        "Bridge to NewGRFs",
        "Efficiency 55%",
        "Operations",
    ]);
    assert_eq!(outcome.stderr, "");
    assert!(outcome.stdout.lines().count() <= 100, "the summary has grown long:\n{}", outcome.stdout);
}

#[test]
fn all_four_scripts_live_and_no_command_of_theirs_fails() {
    let report = Sandbox::new().run("run --format json --years 3").exits(0).json();
    let scripts = report["scripts"].as_array().unwrap();
    assert_eq!(scripts.len(), 4);
    for (script, text) in scripts.iter().zip([
        "completes its growth plan",
        "grew most, by",
        "found no carrier",
        "installs new machines",
    ]) {
        assert_eq!(script["state"], "running");
        assert_eq!(script["cost"]["failed_commands"], 0, "{}", script["cost"]);
        assert!(
            texts(script).iter().any(|shown| shown.contains(text)),
            "{text} is not in {:?}",
            texts(script)
        );
        assert!(
            script["log"].as_array().unwrap().iter().all(|line| line["level"] == "info"),
            "{}",
            script["log"]
        );
    }
}

#[test]
fn takes_parameters() {
    let log = Sandbox::new().run("run --ticks 500 --format log --param GROW.towns=7").exits(0).stdout;
    assert_eq!(log.lines().filter(|line| line.starts_with("[GROW] ")).count(), 7, "{log}");
}

#[test]
fn shows_texts_in_the_chosen_language_where_a_script_has_it() {
    let outcome = Sandbox::new().run("run --ticks 500 --language german").exits(0);
    outcome.prints(&["Größte Städte", "is to reach"]).says(&["Growth Plan has no language `german`"]);
}

#[test]
fn the_embedded_scripts_are_those_in_the_demo_folder() {
    let embedded = Sandbox::new().run("check --format json").exits(0);
    let scripts = ["growth-plan", "town-census", "industry-watch", "trade-cycle"]
        .map(|name| format!("--script=demo/{name}"));
    let mut on_disk = coupler(&root().join("crates/cli"));
    on_disk.args(["check", "--format", "json", "--newgrf", "demo/toolworks/toolworks-bridge.grf"]);
    assert_eq!(Outcome::of(on_disk.args(scripts)), embedded);
    assert_eq!(embedded.json()["diagnostics"], serde_json::json!([]));
}
