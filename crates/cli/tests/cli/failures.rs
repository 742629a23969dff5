//! What goes wrong is named and located, with the documented exit status.

use crate::support::Sandbox;

#[test]
fn a_syntax_error_is_located_in_the_file_that_has_it() {
    let sandbox = Sandbox::new();
    sandbox.script("broken", "", "require(\"part.nut\");").write("broken/part.nut", "\n\nlocal x = ;\n");
    let parts = ["error[syntax-error]", "broken/part.nut:3:11", "local x = ;"];
    sandbox.run("run --script broken").exits(1).says(&parts);
    sandbox.run("check --script broken").exits(1).prints(&parts);

    let report = sandbox.run("run --script broken --format json").exits(1).json();
    assert_eq!(report["scripts"][0]["state"], "dead");
    let place = &report["diagnostics"][0]["labels"][0];
    assert_eq!((&place["file"], &place["line"]), (&"broken/part.nut".into(), &3.into()));
}

#[test]
fn a_missing_library_is_named_with_its_import() {
    let sandbox = Sandbox::new();
    sandbox.script("needy", "", "");
    sandbox.write(
        "needy/main.nut",
        format!("\nimport(\"util.absent\", \"Lib\", 7);\n{}", crate::support::main("")),
    );
    let parts = ["error[missing-library]", "util.absent", "version 7", "needy/main.nut:2", "--content"];
    sandbox.run("run --script needy").exits(1).says(&parts);
    sandbox.run("check --script needy").exits(1).prints(&parts);
}

#[test]
fn a_script_that_dies_is_traced_and_stops_no_other() {
    let sandbox = Sandbox::new();
    sandbox.script("doomed", "", "Sleep(2);\nGSLog.Info(1 / 0);").script(
        "hardy",
        "",
        "Sleep(50); GSLog.Info(\"still here\");",
    );
    sandbox.script("brief", "", "return;");
    let scripts = "run --script doomed --script hardy --script brief --ticks 100";
    sandbox
        .run(scripts)
        .exits(1)
        .says(&["division by zero", "doomed/main.nut:3"])
        .prints(&["dead", "still here"]);
    let report = sandbox.run(&format!("{scripts} --format json")).exits(1).json();
    assert_eq!([0, 1, 2].map(|at| report["scripts"][at]["state"].clone()), ["dead", "running", "finished"]);
    sandbox.run("run --script brief --ticks 100").exits(0);
}

#[test]
fn a_script_that_cannot_load_stops_no_other() {
    for (file, code, states) in [
        ("main.nut", "local x = ;", &["dead", "running"][..]),
        ("main.nut", "import(\"util.absent\", \"Lib\", 7);", &["dead", "running"]),
        ("info.nut", "local x = ;", &["running"]),
        ("info.nut", "array(1 << 40);", &["running"]),
    ] {
        let sandbox = Sandbox::new();
        sandbox.script("broken", "", "").write(&format!("broken/{file}"), code);
        sandbox.script("hardy", "", "print(GSTown.ExpandTown(0, 1));");
        let both = "--script broken --script hardy --deny broken:TownName";
        let run = sandbox.run(&format!("run {both} --ticks 5 --format log")).exits(1);
        assert_eq!(run.says(&[&format!("broken/{file}:1:")]).stdout, "[HARD] true\n", "{code}");
        let denied = sandbox.run(&format!("run {both} --deny hardy:TownGrowth --ticks 5 --format log"));
        denied.exits(1).prints(&["[HARD] false"]);
        for command in ["check", "run --ticks 5"] {
            let report = sandbox.run(&format!("{command} {both} --format json")).exits(1).json();
            let found: Vec<_> = report["scripts"].as_array().unwrap().iter().map(|it| &it["state"]).collect();
            assert_eq!(found, states, "{command}: {code}");
        }
        sandbox.run("run --script broken --save none.run").exits(1);
        assert!(!sandbox.path().join("none.run").exists(), "{code}");
    }
}

#[test]
fn a_misspelt_settlement_is_the_only_complaint() {
    let sandbox = Sandbox::new();
    sandbox.script("slow", "", "GSTown.ExpandTown(0, 1);").script("fast", "", "GSTown.ExpandTown(0, 1);");
    let report =
        sandbox.run("check --script slow --script fast --share towngrowth --format json").exits(2).json();
    let codes: Vec<_> = report["diagnostics"].as_array().unwrap().iter().map(|it| &it["code"]).collect();
    assert_eq!(codes, ["unknown-capability"]);
}

#[test]
fn a_conflict_is_refused_before_anything_runs() {
    let sandbox = Sandbox::new();
    sandbox.script("slow", "", "GSLog.Info(\"started\");\nGSTown.SetGrowthRate(0, 100);");
    sandbox.script("fast", "", "GSTown.ExpandTown(0, 1);");
    let parts = ["TownGrowth", "slow/main.nut:3", "fast/main.nut:2", "--share"];
    let refused = sandbox.run("run --script slow --script fast --format log").exits(1).says(&parts);
    assert_eq!(refused.stdout, "");
    sandbox.run("check --script slow --script fast").exits(1).prints(&parts).prints(&["Found 1 error"]);
    sandbox
        .run("check --script slow --script fast --deny fast:TownGrowth")
        .exits(0)
        .prints(&["No conflicts"]);
}

#[test]
fn a_damaged_savegame_is_unreadable_input() {
    let whole = coupler_world::BUILTIN_SAVEGAME;
    let mut flipped = whole.to_vec();
    flipped[whole.len() / 2] ^= 0xff;
    let sandbox = Sandbox::new();
    sandbox.write("whole.sav", whole).run("run whole.sav --ticks 1").exits(0).says(&["warning[no-script]"]);
    for bytes in [&whole[..whole.len() / 2], &whole[..5], &flipped, b"", b"plain text, and no savegame"] {
        sandbox.write("damaged.sav", bytes);
        for command in ["run", "check"] {
            let outcome =
                sandbox.run(&format!("{command} damaged.sav")).exits(2).says(&["error[", "damaged.sav"]);
            assert_eq!(outcome.stdout, "");
        }
    }
}

#[test]
fn wrong_usage_names_the_mistake() {
    let sandbox = Sandbox::new();
    sandbox.script("mine", "", "");
    for (line, part) in [
        ("run absent.sav", "absent.sav"),
        ("run mine", "--script mine"),
        ("run --script absent", "cannot find the script `absent`"),
        ("run --content . --script mnie", "did you mean `mine`?"),
        ("run --content absent", "cannot read absent"),
        ("run --config absent.toml", "cannot read absent.toml"),
        ("run --script mine --script mine", "selected twice"),
        ("run --script mine --param mine.speed=1", "no setting `speed`"),
        ("run --param GROW.towns=many", "`many`"),
        ("run --set economy.town_growht_rate=1", "economy.town_growth_rate"),
        ("check --share TownGrowht", "TownGrowth"),
        ("check --deny nobody:TownGrowth", "nobody"),
        ("run --ticks 1 --years 1", "cannot be used with"),
        ("run --ticks=-1", "--ticks"),
        ("check --format log", "possible values: text, json"),
        ("", "Usage"),
    ] {
        assert_eq!(sandbox.run(line).exits(2).says(&[part]).stdout, "", "{line}");
    }
}

#[test]
fn assigning_to_a_missing_slot_names_the_operator_that_makes_one() {
    for (body, helps) in
        [("t[26] = 1;", true), ("t.q = 1;", true), ("t.q = t.r;", false), ("t.q == 1;", false)]
    {
        let run = Sandbox::new()
            .script("s", "", &format!("local t = {{}}; {body}"))
            .run("run --script s --ticks 2");
        assert_eq!(run.exits(1).stderr.contains("`<-` makes one"), helps, "{body}");
    }
}
