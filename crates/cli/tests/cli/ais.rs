//! `--ai`: what the game cannot be asked, such as selection, results, deaths and run saves.

use serde_json::{Value, json};

use crate::support::{Outcome, Sandbox, coupler, info, main, root};

const LEVEL: &str =
    "function GetSettings() { AddSetting({ name = \"level\", description = \"\", min_value = 0,
    max_value = 9, default_value = 1, flags = 0 }); }";
const SAY_WHO: &str =
    "print(AICompany.ResolveCompanyID(AICompany.COMPANY_SELF) + \" at level \" + GetSetting(\"level\"));";
/// Counts its starts, and draws a number at each.
const COUNTER: &str = "class Main extends AIController {
    starts = 0;
    function Save() { return { starts = starts }; }
    function Load(version, data) { starts = data.starts; }
    function Start() {
        print(\"start \" + ++starts + \" as \" + AICompany.ResolveCompanyID(AICompany.COMPANY_SELF));
        print(\"drew \" + AIBase.Rand());
        while (true) Sleep(100000);
    }
}";

/// Writes an AI into a folder, whose last part is its name.
fn ai<'s>(sandbox: &'s Sandbox, folder: &str, body: &str) -> &'s Sandbox {
    let name = folder.rsplit('/').next().unwrap();
    sandbox
        .write(&format!("{folder}/info.nut"), info(name, LEVEL).replace("GS", "AI"))
        .write(&format!("{folder}/main.nut"), main(body).replace("GSController", "AIController"))
}

fn column(outcome: &Outcome, field: &str) -> Value {
    outcome.json()["scripts"].as_array().unwrap().iter().map(|script| script[field].clone()).collect()
}

fn lines<'o>(outcome: &'o Outcome, with: &str) -> Vec<&'o str> {
    outcome.stdout.lines().filter(|line| line.contains(with)).collect()
}

#[test]
fn is_found_in_the_games_folders_with_its_own_edition_of_a_library() {
    let sandbox = Sandbox::new();
    ai(&sandbox, "home/content_download/ai/rival", "print(import(\"util.Main\", \"\", 1).kind);");
    for (folder, prefix) in [("game", "GS"), ("ai", "AI")] {
        let library = info("util", "function GetCategory() { return \"util\"; }");
        let library =
            library.replace("GSInfo", &format!("{prefix}Library")).replace("RegisterGS", "RegisterLibrary");
        sandbox.write(&format!("home/{folder}/library/util/library.nut"), library);
        sandbox.write(
            &format!("home/{folder}/library/util/main.nut"),
            format!("class Main {{ static kind = \"{prefix}\"; }}"),
        );
    }
    let run = || {
        let mut command = coupler(sandbox.path());
        command.env(coupler_content::GAME_FOLDERS_VARIABLE, "home");
        Outcome::of(command.args(["run", "--ai", "Rival", "--ticks", "4", "--format", "log"]))
    };
    assert_eq!(run().exits(0).stdout, "AI\n");
    std::fs::remove_dir_all(sandbox.path().join("home/ai")).unwrap();
    run().exits(1).says(&["missing-library", "extends GSLibrary", "the edition that extends AILibrary"]);
}

#[test]
fn the_wrong_option_and_wrong_descriptions_are_explained() {
    let sandbox = Sandbox::new();
    ai(&sandbox, "rival", "").script("goals", "", "");
    sandbox.run("run --script rival").exits(2).says(&["`rival` is an AI", "--ai"]);
    sandbox.run("run --ai GOAL --content .").exits(2).says(&["`GOAL` is a Game Script", "--script"]);
    sandbox.run("run --ai rivel --content .").exits(2).says(&["cannot find the AI `rivel`", "`rival`"]);
    sandbox.run("run --ai rival --deny rival:TownGrowth").exits(2).says(&["names an AI"]);

    let described = info("rival", "").replace("GS", "AI");
    sandbox.write("rival/info.nut", described.replace("\"14\"", "\"0.6\""));
    sandbox.run("run --ai rival").exits(1).says(&["GetAPIVersion()", "none of 0.7, 1.0, 1.1, 1.2"]);
    sandbox.write("rival/info.nut", described.replace("GetAPIVersion", "Unused"));
    assert_eq!(
        column(&sandbox.run("check --ai rival --format json").exits(0), "api_version"),
        json!(["0.7"])
    );
    sandbox.write("goals/info.nut", info("goals", "").replace("\"14\"", "\"1.1\""));
    sandbox.run("run --script goals").exits(1).says(&["none of 1.2,"]);
}

#[test]
fn one_ai_can_play_several_companies_with_their_own_settings() {
    let sandbox = Sandbox::new();
    ai(&sandbox, "bots/rival", SAY_WHO);
    sandbox.write(
        "bots/coupler.toml",
        "ais = [\"rival\", \"rival\"]\n[params]\nrival.level = 3\n\"rival#2\".level = 5\n",
    );
    let outcome = sandbox
        .run("run --config bots/coupler.toml --ai bots/rival --param rival#3.level=7 --ticks 4 --format log");
    assert_eq!(
        outcome.exits(0).stdout,
        "[RIVA#1] 1 at level 3\n[RIVA#2] 2 at level 5\n[RIVA#3] 3 at level 7\n"
    );

    let crowd = |size| sandbox.run(&format!("run --ticks 4 {}", "--ai bots/rival ".repeat(size)));
    crowd(14).exits(0).prints(&["14 at level 1"]);
    crowd(15).exits(2).says(&["no company left for rival", "15 companies"]);
}

#[test]
fn building_ends_only_the_ai_that_tries() {
    let sandbox = Sandbox::new();
    let build = "AIRoad.SetCurrentRoadType(AIRoad.ROADTYPE_ROAD);\ntry { AIRoad.BuildRoad(1000, 1001); } catch (e) {}";
    ai(&sandbox, "builder", build).script("goals", "", "");
    ai(
        &sandbox,
        "saver",
        "AICompany.SetName(\"Thrift\"); AICompany.SetLoanAmount(0); AISign.BuildSign(1000, \"Mine\");",
    );
    let line = "run --ai builder --ai saver --script goals --ticks 40";
    sandbox
        .run(line)
        .exits(1)
        .says(&[
            "builder (company 1) died in tick 4: AIRoad.BuildRoad is not supported",
            "builder/main.nut:3",
        ])
        .prints(&[
            "AI of company 2",
            "Thrift: bank balance 0, loan 0",
            "Mine",
            "AICompany.SetName",
            "saver (company 2)",
        ]);
    let outcome = sandbox.run(&format!("{line} --format json"));
    assert_eq!(column(&outcome, "company"), json!([null, 1, 2]));
    assert_eq!(column(&outcome, "state"), json!(["running", "dead", "running"]));
}

#[test]
fn needs_no_capability_and_leaves_a_lone_script_alone() {
    let sandbox = Sandbox::new();
    let exclusive = "function GetCapabilities() { return { TownAction = \"exclusive\" }; }";
    let first_event =
        "print(\"first \" + GSEventCompanyNew.Convert(GSEventController.GetNextEvent()).GetCompanyID());
                       print(\"goal \" + GSGoal.IsValidGoal(0)); GSEvent.ET_COMPANY_NEW;";
    ai(&sandbox, "rival", "print(\"advertised \" + AITown.PerformTownAction(0, 0));").script(
        "mayor",
        exclusive,
        first_event,
    );
    sandbox.write("old.sav", std::fs::read(root().join("tests/saves/boards_14.sav")).unwrap());
    let outcome = sandbox.run("run old.sav --script mayor --ai rival --years 1 --format log").exits(0);
    outcome.prints(&["[RIVA] advertised true", "[MAYO] goal true"]).says(&["companies-not-announced"]);
}

#[test]
fn a_savegames_own_ai_runs_only_when_it_is_selected() {
    let sandbox = Sandbox::new();
    sandbox.write("old.sav", std::fs::read(root().join("tests/saves/ai_14.sav")).unwrap());
    ai(&sandbox, "resumed", SAY_WHO).script("goals", "", "");
    sandbox
        .run("run old.sav --script goals --ticks 4")
        .exits(0)
        .says(&["ais-not-run", "resumed (company 0)"]);
    // Company 1 is the player's, and the savegame's settings belong to company 0 alone.
    let outcome = sandbox.run("run old.sav --ai resumed --ai resumed --ticks 4 --format log").exits(0);
    assert_eq!(lines(&outcome, "level"), ["[RESU#0] 0 at level 7", "[RESU#2] 2 at level 1"]);
    assert_eq!(outcome.stderr, "");
}

#[test]
fn a_pause_that_keeps_ais_from_their_turns_is_pointed_out() {
    let sandbox = Sandbox::new();
    ai(&sandbox, "rival", SAY_WHO).script("pauser", "", "GSGame.Pause();");
    let outcome = sandbox.run("run --ai rival --script pauser --ticks 99 --format log");
    assert_eq!(outcome.exits(0).says(&["no AI has had a turn"]).stdout, "");
}

#[test]
fn a_run_save_keeps_each_ais_company_data_and_random_numbers() {
    let sandbox = Sandbox::new();
    for name in ["rival", "other"] {
        ai(&sandbox, name, "").write(&format!("{name}/main.nut"), COUNTER);
    }
    sandbox.script("goals", "", "print(\"start of goals\");");
    let run = |line: &str| sandbox.run(&format!("run {line} --ticks 4 --format log")).exits(0);
    let first = run("--script goals --ai rival --ai rival --save 1.run");
    let second = run("1.run --save 2.run");
    let resumed = ["[GOAL] start of goals", "[RIVA#1] start 2 as 1", "[RIVA#2] start 2 as 2"];
    assert_eq!(lines(&second, "start"), resumed);
    assert!(lines(&first, "drew").iter().all(|line| !second.stdout.contains(line)));
    assert_eq!(second, run("1.run"));
    assert_ne!(lines(&first, "drew"), lines(&run("--script goals --ai rival --ai rival --seed 1"), "drew"));

    // An AI that is left out keeps its company and its data for later.
    let third = run("2.run --ai other --ai rival --save 3.run");
    assert_eq!(
        lines(&third, "start"),
        ["[GOAL] start of goals", "[RIVA] start 3 as 1", "[OTHE] start 1 as 3"]
    );
    let fourth = run("3.run --ai rival --ai rival");
    assert_eq!(lines(&fourth, "] start ")[1..], ["[RIVA#1] start 4 as 1", "[RIVA#2] start 3 as 2"]);
}

#[test]
fn an_ai_stops_with_its_company_and_its_successor_starts_afresh() {
    let sandbox = Sandbox::new();
    for name in ["rival", "other"] {
        ai(&sandbox, name, "").write(&format!("{name}/main.nut"), COUNTER);
    }
    sandbox.script(
        "ruin",
        "",
        "GSCompany.ChangeBankBalance(1, -9000000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID);",
    );
    sandbox.script("goals", "", "");
    sandbox.run("run --ai rival --ticks 4 --save 1.run").exits(0);
    let ruined = sandbox.run("run 1.run --script ruin --years 1 --save 2.run --format json").exits(0);
    assert_eq!(column(&ruined, "state"), json!(["running", "finished"]));
    ruined.prints(&["rival (company 1) has stopped, as its company is bankrupt"]);

    let run = |line: &str| sandbox.run(&format!("run {line} --script goals --ticks 4 --format log")).exits(0);
    assert_eq!(run("2.run").stdout, "");
    assert_eq!(lines(&run("2.run --ai rival"), "start"), ["[RIVA] start 1 as 1"]);
    run("2.run --ai other --save 3.run");
    assert_eq!(lines(&run("3.run --ai rival"), "start"), ["[RIVA] start 1 as 2"]);
}
