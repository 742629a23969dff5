//! Declarations, inference through files and libraries, late grants, and the user's options.

use super::{BOTH, declares, logs, pair, run};
use crate::support::{Sandbox, main};

const GROW: &str = "print(GSTown.SetGrowthRate(0, 10));";
const GROW_UNSEEN: &str = "print(GSTown[\"Set\" + \"GrowthRate\"](0, 10));";

/// Adds version 1 of a library under `libraries`.
fn library(sandbox: &Sandbox, category: &str, class: &str, code: &str) {
    let description = format!(
        "class Info extends GSLibrary {{
            function GetAuthor() {{ return \"test suite\"; }}
            function GetName() {{ return \"{class}\"; }}
            function GetShortName() {{ return \"LIBR\"; }}
            function GetDescription() {{ return \"A test\"; }}
            function GetVersion() {{ return 1; }}
            function GetDate() {{ return \"2026-01-01\"; }}
            function GetCategory() {{ return \"{category}\"; }}
            function CreateInstance() {{ return \"{class}\"; }}
        }}
        RegisterLibrary(Info());"
    );
    sandbox.write("libraries/one/library.nut", description).write("libraries/one/main.nut", code);
}

#[test]
fn check_names_holders_and_conflicts_without_running() {
    let sandbox = pair(GROW, &format!("GSTown.SetName(0, \"x\");\n{GROW}"));
    let report = sandbox.run(&format!("check {BOTH} --format json")).exits(1).json();
    let held = |script: usize| report["scripts"][script]["capabilities"].to_string();
    assert!(held(0).contains("TownGrowth") && !held(0).contains("TownName") && held(1).contains("TownName"));
    let conflict = &report["diagnostics"][0];
    assert_eq!(conflict["code"], "capability-conflict");
    let places = [0, 1]
        .map(|side| format!("{}:{}", conflict["labels"][side]["file"], conflict["labels"][side]["line"]));
    assert_eq!(places, ["\"alpha/main.nut\":2", "\"beta/main.nut\":3"]);
}

#[test]
fn each_way_out_that_a_conflict_offers_works() {
    let sandbox = pair(GROW, GROW);
    let ways = ["--share TownGrowth", "--deny ALPH:TownGrowth", "--deny BETA:TownGrowth"];
    run(&sandbox, "").exits(1).says(&ways);
    let results = ways.map(|way| logs(&run(&sandbox, way).exits(0)).map(|log| log.last() == Some(&"true")));
    assert_eq!(results, [[true, true], [false, true], [true, false]]);
}

#[test]
fn scripts_that_both_declare_sharing_go_together() {
    let sandbox = Sandbox::new();
    let sharing = declares("TownGrowth = \"shared\"");
    sandbox.script("alpha", &sharing, GROW).script("beta", &sharing, GROW);
    assert_eq!(logs(&run(&sandbox, "").exits(0)), [["true"], ["true"]]);
}

#[test]
fn a_declaration_counts_without_code_and_limits_the_code() {
    let sandbox = pair("", GROW);
    sandbox.script("alpha", &declares("TownGrowth = \"shared\""), "");
    run(&sandbox, "").exits(1).says(&["alpha/info.nut:10:", "beta/main.nut:2:"]);

    sandbox.script("alpha", &declares(""), GROW);
    sandbox.run(&format!("check {BOTH} --format json")).exits(0).prints(&["undeclared-capability"]);
    let outcome = run(&sandbox, "").exits(0);
    assert_eq!(logs(&outcome).map(|log| log[log.len() - 1]), ["false", "true"]);
}

#[test]
fn unknown_names_are_errors_with_a_suggestion() {
    let sandbox = pair("", "");
    for option in ["--share TownGrowht", "--deny alpha:TownGrowht"] {
        run(&sandbox, option).exits(2).says(&["did you mean `TownGrowth`?"]);
    }
    sandbox.script("alpha", &declares("[\"Setting/economy.fund_building\"] = \"exclusive\""), "");
    run(&sandbox, "")
        .exits(1)
        .says(&["alpha/info.nut:10:", "did you mean `Setting/economy.fund_buildings`?"]);
}

#[test]
fn an_unseen_call_is_granted_late_unless_that_would_conflict() {
    let sandbox = pair("", GROW_UNSEEN);
    sandbox
        .run(&format!("check {BOTH} --format json"))
        .exits(0)
        .prints(&["computed-access", "beta/main.nut"]);
    assert_eq!(logs(&run(&sandbox, "").exits(0))[1], ["true"]);
    let report = sandbox.run(&format!("run {BOTH} --ticks 9 --format json")).exits(0).json();
    assert!(report["scripts"][1]["capabilities"].to_string().contains("TownGrowth"));

    for alpha in [format!("Sleep(50); {GROW}"), GROW_UNSEEN.to_owned()] {
        let outcome = run(&pair(&alpha, GROW_UNSEEN), "").exits(0).prints(&["TownGrowth, which alpha holds"]);
        assert_eq!(logs(&outcome).map(|log| log[log.len() - 1]), ["true", "false"]);
    }
}

#[test]
fn assume_defaults_gives_everything_to_a_script_that_declares_nothing() {
    let sandbox = pair("", "");
    run(&sandbox, "").exits(0);
    run(&sandbox, "--assume-defaults")
        .exits(1)
        .says(&["conflict over TownGrowth", "--assume-defaults gives it"]);
    sandbox.script("beta", &declares("Subsidies = \"shared\""), "");
    run(&sandbox, "--assume-defaults").exits(0);
}

#[test]
fn required_files_count_and_stray_ones_do_not() {
    let sandbox = pair("", GROW);
    sandbox.write("alpha/parts/grow.nut", format!("function Grow() {{\n{GROW} }}"));
    run(&sandbox, "").exits(0);
    for loading in [
        "require(\"parts/grow.nut\");",
        "foreach (part in [\"grow\"]) require(\"parts/\" + part + \".nut\");",
    ] {
        sandbox.write("alpha/main.nut", format!("{loading}\n{}", main("")));
        run(&sandbox, "").exits(1).says(&["alpha/parts/grow.nut:2:"]);
    }
}

#[test]
fn a_library_counts_as_far_as_it_is_reached() {
    let sandbox = pair("", GROW);
    library(
        &sandbox,
        "Util",
        "Tools",
        &format!("class Tools {{ static function Idle() {{}}\nstatic function Grow() {{ {GROW} }} }}"),
    );
    let with_call = |call| format!("import(\"util.tools\", \"T\", 1);\n{}", main(call));
    sandbox.write("alpha/main.nut", with_call("T.Idle();"));
    run(&sandbox, "--content libraries").exits(0);
    sandbox.write("alpha/main.nut", with_call("T.Grow();"));
    run(&sandbox, "--content libraries").exits(1).says(&[
        "one/main.nut:2:",
        "alpha/main.nut:3:",
        "beta/main.nut:2:",
    ]);
}

#[test]
fn two_users_of_the_communication_protocol_get_a_warning() {
    let sandbox = pair("", "");
    library(&sandbox, "Library", "SCPLib", "class SCPLib {}");
    let user = format!("import(\"Library.SCPLib\", \"SCPLib\", 1);\n{}", main(""));
    let warnings = |script: &str| {
        sandbox.write(&format!("{script}/main.nut"), &user);
        sandbox
            .run(&format!("check {BOTH} --content libraries --format json"))
            .exits(0)
            .stdout
            .matches("shared-scp")
            .count()
    };
    assert_eq!([warnings("alpha"), warnings("beta")], [0, 1]);
}
