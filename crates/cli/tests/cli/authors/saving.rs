//! What `run` says about a `Save()` that is near the game's limits, or past them.

use crate::support::{Outcome, Sandbox, info};

fn run(save: &str, options: &str) -> Outcome {
    let main = format!(
        "class Main extends GSController {{ function Start() {{ while (true) Sleep(1000); }}\n\
         function Save() {{ GSLog.Info(\"saving\"); {save} }} }}"
    );
    let sandbox = Sandbox::new();
    sandbox.write("s/info.nut", info("s", "")).write("s/main.nut", main);
    sandbox.run(&format!("run --script s --ticks 5 --format log {options}"))
}

#[test]
fn each_limit_has_its_warning() {
    for (save, says) in [
        ("for (local i = 0; i < 12000; i++); return {};", "of the 100000 operations"),
        ("local t = {}; for (local i = 0; i < 22; i++) t = { t = t }; return t;", "23 of the 25 levels"),
        ("local s = \"\"; while (s.len() < 240) s += \"x\"; return { s = s };", "240 of the 253 bytes"),
    ] {
        let outcome = run(save, "").exits(0).says(&["warning[save-near-limit]", "s/main.nut:2:10", says]);
        assert_eq!(outcome.stdout, "", "the rehearsal is no part of the log");
        assert_eq!(run(save, "--save out.run").exits(0).stderr, outcome.stderr);
    }
    assert_eq!(run("return { a = [1, \"two\"] };", "").exits(0).stderr, "");
}

#[test]
fn a_save_that_would_fail_kills_only_when_it_is_asked_for() {
    let says = ["warning[save-fails]", "s would die if the game were saved now: Save().a is of type float"];
    run("return { a = 0.5 };", "").exits(0).says(&says);
    run("return { a = 0.5 };", "--save out.run").exits(1).says(&["error[script-died]"]);
}

#[test]
fn files_that_save_loads_have_operations_of_their_own() {
    let sandbox = Sandbox::new();
    let main = crate::support::main("").replace("return {};", "require(\"work.nut\"); return {};");
    sandbox
        .script("s", "", "")
        .write("s/main.nut", main)
        .write("s/work.nut", "for (local i = 0; i < 12000; i++);");
    assert_eq!(sandbox.run("run --script s --ticks 5").exits(0).stderr, "");
}
