//! `run --profile` and `--folded`.

use std::fs;

use serde_json::json;

use crate::support::{Outcome, Sandbox, coupler, info, root};

const MAIN: &str = "function Fib(n) { return n < 2 ? n : Fib(n - 1) + Fib(n - 2); }
function Tail(n) { if (n == 0) throw \"done\"; return Tail(n - 1); }
class Main extends GSController {
    function Start() {
        Fib(15);
        try { Tail(9); } catch (e) {}
        GSTownList().Valuate(function(town) { return town; });
        GSLog.Info(GetTick() + \" \" + GetOpsTillSuspend());
        throw \"the end\";
    }
}";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s/info.nut", info("a;b", "")).write("s/main.nut", MAIN);
    sandbox
}

#[test]
fn profiling_changes_nothing_and_accounts_for_every_operation() {
    let sandbox = sandbox();
    let mut profiled = sandbox.run("run --script s --ticks 99 --format json --profile").exits(1).json();
    let profile = profiled.as_object_mut().unwrap().remove("profile").unwrap();
    assert_eq!(profiled, sandbox.run("run --script s --ticks 99 --format json").json());

    let script = &profile["scripts"][0];
    assert_eq!(script["operations"], profiled["scripts"][0]["cost"]["operations"]);
    for part in ["functions", "lines"] {
        let sum: u64 =
            script[part].as_array().unwrap().iter().map(|it| it["operations"].as_u64().unwrap()).sum();
        assert_eq!(script["operations"], sum, "{part}");
    }
    let function =
        |name| script["functions"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
    let calls = ["Fib", "Tail", "function at main.nut:7", "Main.Start"].map(|name| &function(name)["calls"]);
    assert_eq!(json!(calls), json!([1973, 10, 27, 1]));
    assert_eq!(function("Fib")["operations"], function("Fib")["total_operations"]);
    assert_eq!((&script["lines"][0]["line"], &script["lines"][0]["runs"]), (&json!(1), &json!(1973)));
}

#[test]
fn the_summary_and_the_stacks_name_functions() {
    let sandbox = sandbox();
    let outcome = sandbox.run("run --script s --ticks 99 --profile --folded s/out.folded").exits(1);
    outcome.prints(&["Profile of a;b", "1,973  Fib", "main.nut:1  function Fib(n)"]);
    let folded = fs::read_to_string(sandbox.path().join("s/out.folded")).unwrap();
    for stack in
        ["a,b;Main.Start;Fib;Fib;Fib ", "a,b;Main.Start;Tail ", "a,b;Main.Start;function at main.nut:7 27\n"]
    {
        assert!(folded.contains(stack), "{stack} is not in {folded}");
    }
    assert!(
        !sandbox.run("run --script s --ticks 99 --folded s/out.folded").exits(1).stdout.contains("Profile")
    );
    let logged = sandbox.run("run --script s --ticks 99 --profile --format log").says(&["Profile of"]);
    assert_eq!(logged.stdout.lines().count(), 1);
}

#[test]
fn callbacks_are_counted_and_timed() {
    let grf = root().join("crates/cli/demo/toolworks/toolworks.grf");
    let run = |options: &[&str]| {
        Outcome::of(
            coupler(&root())
                .args(["run", "--ticks", "2560", "--profile", "--newgrf"])
                .arg(&grf)
                .args(options),
        )
    };
    let report = run(&["--format", "json"]).exits(0).json();
    let all = |path: &str| report.pointer(path).unwrap().as_array().unwrap().iter();
    let production =
        all("/profile/callbacks").find(|it| it["callback"] == 0 && it["subject"] == "Quarry").unwrap();
    let quarries = all("/production/industries").filter(|it| it["type_name"] == "Quarry").count();
    assert_eq!(production["calls"], quarries * 10, "each produces every 256 ticks");
    assert!(production["nanoseconds"].as_u64() > Some(0));
    run(&[]).prints(&["Profile of the NewGRFs' callbacks", "production", "Quarry"]);
}

#[test]
fn deep_recursion_makes_a_small_profile() {
    let sandbox = Sandbox::new();
    sandbox.script("s", "", "::Down <- function(n) { return n == 0 ? 0 : 1 + Down(n - 1); }; Down(20000);");
    sandbox.run("run --script s --ticks 99 --folded out.folded --profile").exits(0).prints(&["20,001  Down"]);
    assert!(fs::read_to_string(sandbox.path().join("out.folded")).unwrap().lines().count() < 200);
}
