//! The three formats, and how they meet pipes.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::support::{Sandbox, coupler};

#[test]
fn the_same_inputs_and_seed_give_the_same_bytes() {
    let run = |options: &str| Sandbox::new().run(&format!("run --years 2 {options}")).exits(0);
    for format in ["text", "json", "log"] {
        assert_eq!(run(&format!("--seed 3 --format {format}")), run(&format!("--seed 3 --format {format}")));
    }
    assert_ne!(run("--seed 3 --format log"), run("--seed 4 --format log"));
}

#[test]
fn the_log_names_scripts_only_when_there_are_several() {
    let sandbox = Sandbox::new();
    sandbox.script("first", "", "GSLog.Info(\"a\"); Sleep(2); GSLog.Error(\"c {NUM} %s\");");
    sandbox.script("second", "", "GSLog.Warning(\"b\");");
    let log = |scripts: &str| sandbox.run(&format!("run --ticks 9 --format log {scripts}")).exits(0).stdout;
    assert_eq!(log("--script first"), "a\nc {NUM} %s\n");
    assert_eq!(log("--script first --script second"), "[FIRS] a\n[SECO] b\n[FIRS] c {NUM} %s\n");
}

#[test]
fn json_has_the_documented_fields() {
    let sandbox = Sandbox::new();
    sandbox.script(
        "grower",
        "",
        "GSTown.SetGrowthRate(0, 9); GSTown.SetGrowthRate(9999, 9); GSLog.Warning(\"w\");",
    );
    let report = sandbox.run("run --script grower --ticks 148 --seed 2 --format json").exits(0).json();
    assert_eq!(
        [&report["schema"], &report["newgrfs"], &report["diagnostics"]],
        [&json!(1), &json!([]), &json!([])]
    );
    assert_eq!([&report["run"]["ticks"], &report["run"]["seed"], &report["world"]["width"]], [148, 2, 256]);
    let script = &report["scripts"][0];
    assert_eq!(
        [&script["name"], &script["state"], &script["log"][0]["level"]],
        ["grower", "running", "warning"]
    );
    let held = json!({"TownGrowth": {
        "mode": "exclusive", "origin": "inferred", "method": "GSTown.SetGrowthRate", "file": "grower/main.nut", "line": 2
    }});
    assert_eq!(script["capabilities"], held);
    assert_eq!([&script["cost"]["commands"], &script["cost"]["failed_commands"]], [1, 1]);
    assert!(script["cost"]["operations"].as_u64().unwrap() > 0);

    let checked = sandbox.run("check --script grower --format json").exits(0).json();
    assert_eq!([&checked["scripts"][0]["capabilities"], &checked["run"]], [&held, &json!(null)]);
}

#[test]
fn json_carries_a_refusal_too() {
    let report = Sandbox::new().run("run absent.sav --format json").exits(2).says(&["absent.sav"]).json();
    assert_eq!(
        [&report["scripts"], &report["diagnostics"][0]["code"]],
        [&json!([]), &json!("unreadable-input")]
    );
}

#[test]
fn a_run_lasts_a_year_unless_told_otherwise() {
    let sandbox = Sandbox::new();
    sandbox.script("idle", "", "");
    for (option, years) in [("", 1), ("--years 3", 3), ("--years 0", 0)] {
        let report = sandbox.run(&format!("run --script idle --format json {option}")).exits(0).json();
        let (year, day) = report["world"]["date"].as_str().unwrap().split_once('-').unwrap();
        assert_eq!(report["run"]["end_date"], format!("{}-{day}", year.parse::<i32>().unwrap() + years));
    }
}

#[test]
fn nothing_is_coloured_in_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.script("doomed", "", "throw \"up\";");
    for line in ["run --script doomed --ticks 5", "check --script doomed", "run --help"] {
        let outcome = sandbox.run(line);
        assert!(!outcome.stdout.is_empty() && !(outcome.stdout + &outcome.stderr).contains('\x1b'), "{line}");
    }
}

#[test]
fn a_closed_pipe_ends_the_output_quietly() {
    let sandbox = Sandbox::new();
    sandbox.script("chatty", "", "while (true) GSLog.Info(\"more and more\");");
    for options in ["--format log --years 1000", "--format json --ticks 20"] {
        let mut command = coupler(sandbox.path());
        command.args(["run", "--script", "chatty"]).args(options.split(' '));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr)), (Some(0), "".into()));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let sandbox = Sandbox::new();
    for format in ["text", "json", "log"] {
        let mut command = coupler(sandbox.path());
        command
            .args(["run", "--ticks", "99", "--format", format])
            .stdout(std::fs::File::create("/dev/full").unwrap());
        crate::support::Outcome::of(&mut command).exits(2).says(&["cannot write the output"]);
    }
}

#[test]
fn help_has_examples_and_exit_statuses() {
    for line in ["--help", "run --help", "check -h"] {
        Sandbox::new().run(line).exits(0).prints(&["Examples:", "Exit status"]);
    }
}

#[test]
fn the_texts_of_a_town_or_an_industry_are_joined_in_load_order() {
    let sandbox = Sandbox::new();
    sandbox.script("first", "", "Sleep(5); GSTown.SetText(2, \"one\");");
    sandbox.script("second", "", "GSTown.SetText(2, \"two\"); GSIndustry.SetText(3, \"three\");");
    let report = sandbox.run("run --script first --script second --ticks 9 --format json").exits(0).json();
    let show = |it: &serde_json::Value| format!("{} {} {}", it["kind"], it["id"], it["text"]);
    let texts: Vec<_> = report["texts"].as_array().unwrap().iter().map(show).collect();
    assert_eq!(texts, [r#""town" 2 "one\ntwo""#, r#""industry" 3 "three""#]);
}

#[test]
fn news_keeps_the_names_of_its_day() {
    let sandbox = Sandbox::new();
    let body = "GSTown.SetName(0, \"Oldtown\");
        GSNews.Create(GSNews.NT_GENERAL, GSText(GSText.STR_FAIR, 0), -1, GSNews.NR_NONE, 0);
        GSTown.SetName(0, \"Newtown\");";
    sandbox.script("crier", "", body).write("crier/lang/english.txt", "STR_FAIR :A fair in {TOWN}\n");
    sandbox.run("run --script crier --ticks 9").exits(0).prints(&["A fair in Oldtown"]);
}
