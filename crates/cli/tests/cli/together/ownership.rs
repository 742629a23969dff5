//! What each script has for itself. In most tests `alpha` makes something, `beta` tries everything on it,
//! and `alpha` looks again.

use super::{BOTH, expect, logs, pair, run, run_unbundled};
use crate::support::{Sandbox, info, main};

#[test]
fn goals_are_the_creators_alone() {
    expect(
        "local goal = GSGoal.New(0, \"a\", 0, 0); Sleep(200);
         print(goal + \" \" + GSGoal.IsValidGoal(goal) + \" \" + GSGoal.IsCompleted(goal));",
        "Sleep(5); local own = GSGoal.New(0, \"b\", 0, 0);
         print(own + \" \" + GSGoal.IsValidGoal(0));
         print(GSGoal.SetText(0, \"x\") || GSGoal.SetProgress(0, \"x\") || GSGoal.SetCompleted(0, true)
             || GSGoal.SetDestination(0, 0, 0));
         print(GSStoryPage.NewElement(GSStoryPage.New(0, null), GSStoryPage.SPET_GOAL, 0, null));
         for (local id = 0; id < 550; id++) if (GSGoal.Remove(id)) print(\"removed \" + id);",
        [&["0 true false"], &["1 false", "false", "65535", "removed 1"]],
    );
}

#[test]
fn story_pages_and_their_elements_are_the_creators_alone() {
    expect(
        "local page = GSStoryPage.New(0, \"a\"); GSStoryPage.NewElement(page, 0, 0, \"a\"); Sleep(200);
         print(GSStoryPageList(0).Count() + \" \" + GSStoryPageElementList(page).Count());",
        "Sleep(5); local S = GSStoryPage; S.New(0, \"b\");
         print(S.IsValidStoryPage(0) || S.IsValidStoryPageElement(0) || GSStoryPageElementList(0).Count() > 0);
         print(S.SetTitle(0, \"x\") || S.SetDate(0, 1) || S.Show(0) || S.UpdateElement(0, 0, \"x\")
             || S.RemoveElement(0) || S.Remove(0));
         print(S.NewElement(0, 0, 0, \"x\") + \" \" + GSGoal.New(0, \"x\", GSGoal.GT_STORY_PAGE, 0));
         foreach (page, _ in GSStoryPageList(0)) print(page + \" \" + S.Remove(page));",
        [&["1 1"], &["false", "false", "65535 65535", "1 true"]],
    );
}

#[test]
fn league_tables_are_the_creators_alone() {
    expect(
        "local L = GSLeagueTable; L.NewElement(L.New(\"a\", null, null), 1, 0, \"a\", \"1\", 0, 0); Sleep(200);
         print(L.UpdateElementScore(0, 2, \"2\"));",
        "Sleep(5); local L = GSLeagueTable;
         print(L.IsValidLeagueTable(0) || L.IsValidLeagueTableElement(0) || L.UpdateElementScore(0, 0, \"x\")
             || L.UpdateElementData(0, 0, \"x\", 0, 0) || L.RemoveElement(0));
         print(L.NewElement(0, 1, 0, \"x\", \"x\", 0, 0) + \" \" + L.New(\"b\", null, null));",
        [&["true"], &["false", "65535 1"]],
    );
}

#[test]
fn signs_that_a_script_builds_are_its_own_in_any_mode() {
    expect(
        "GSSign.BuildSign(1000, \"a\"); local mode = GSCompanyMode(0); GSSign.BuildSign(1000, \"as company\");
         Sleep(200); print(GSSign.GetName(0) + \", \" + GSSign.GetName(1));",
        "Sleep(5); GSSign.BuildSign(1000, \"b\");
         print(GSSign.IsValidSign(0) || GSSign.SetName(0, \"x\") || GSSign.RemoveSign(0));
         local mode = GSCompanyMode(0);
         print(GSSign.IsValidSign(1) || GSSign.SetName(1, \"x\") || GSSign.RemoveSign(1));
         foreach (sign, _ in GSSignList()) print(GSSign.GetName(sign));",
        [&["a, as company"], &["false", "false", "b"]],
    );
}

#[test]
fn the_game_is_paused_while_any_script_holds_the_pause() {
    expect(
        "GSGame.Pause(); local day = GSDate.GetCurrentDate(); Sleep(100); GSGame.Unpause();
         print(GSGame.IsPaused() + \" \" + (GSDate.GetCurrentDate() - day));",
        "Sleep(5); print(GSGame.Unpause() + \" \" + GSGame.IsPaused());
         GSGame.Pause(); Sleep(150); GSGame.Unpause(); print(GSGame.IsPaused());",
        [&["true 0"], &["true true", "false"]],
    );
}

#[test]
fn death_and_finishing_release_the_pause_and_stop_nobody_else() {
    for (end, state, status) in [("throw \"broken\";", "dead", 1), ("return;", "finished", 0)] {
        let watcher = "Sleep(5); print(GSGame.IsPaused()); Sleep(50); print(GSGame.IsPaused());";
        let sandbox = pair(&format!("GSGame.Pause(); Sleep(20); {end}"), watcher);
        assert_eq!(logs(&run(&sandbox, "").exits(status))[1], ["true", "false"]);
        let report = sandbox.run(&format!("run {BOTH} --years 1 --format json")).exits(status).json();
        assert_eq!([&report["scripts"][0]["state"], &report["scripts"][1]["state"]], [state, "running"]);
    }
}

#[test]
fn modes_and_the_last_error_are_per_script() {
    expect(
        "local test = GSTestMode(), company = GSCompanyMode(0), costs = GSAccounting(); GSGoal.Remove(0); Sleep(100);
         print(GSError.GetLastErrorString() + \" \" + GSCompanyMode.IsDeity() + \" \" + costs.GetCosts());",
        "Sleep(5); print(GSError.GetLastErrorString() + \" \" + GSGoal.IsValidGoal(GSGoal.New(0, \"b\", 0, 0)));",
        [&["ERR_PRECONDITION_INVALID_COMPANY false 0"], &["ERR_NONE true"]],
    );
}

#[test]
fn each_script_has_its_own_command_and_its_own_delay() {
    let timed = "local start = GetTick(); for (local i = 0; i < 5; i++) GSGoal.New(0, \"x\", 0, 0); print(GetTick() - start);";
    expect(&format!("SetCommandDelay(10); {timed}"), timed, [&["50"], &["5"]]);
}

#[test]
fn road_and_rail_types_are_per_script() {
    let show =
        "Sleep(5); print((GSRoad.GetCurrentRoadType() == 0) + \" \" + (GSRail.GetCurrentRailType() == 0));";
    let choose =
        "{ local mode = GSCompanyMode(0); GSRoad.SetCurrentRoadType(0); GSRail.SetCurrentRailType(0); }";
    expect(&format!("{choose} {show}"), show, [&["true true"], &["false false"]]);
}

#[test]
fn one_scripts_draws_leave_the_others_random_stream_alone() {
    let draw = "for (local i = 0; i < 3; i++) { print(GSBase.Rand()); Sleep(1); }";
    let [quiet, busy] = ["", draw].map(|alpha| run_unbundled(&pair(alpha, draw), "").exits(0));
    assert_eq!(logs(&quiet)[1], logs(&busy)[1]);
    assert_ne!(logs(&busy)[0], logs(&busy)[1]);
}

#[test]
fn settings_strings_and_globals_are_per_script() {
    let sandbox = Sandbox::new();
    for (name, size) in [("alpha", 1), ("beta", 2)] {
        let setting = format!(
            "function GetSettings() {{ AddSetting({{ name = \"size\", description = \"\", min_value = 0, max_value = 9,
                default_value = {size}, flags = 0 }}); }}"
        );
        let body = "::size <- GetSetting(\"size\"); Sleep(5); print(GSSign.GetName(GSSign.BuildSign(1000, GSText(GSText.STR_NAME, ::size))));";
        sandbox
            .script(name, &setting, body)
            .write(&format!("{name}/lang/english.txt"), format!("STR_NAME :{name} {{NUM}}\n"));
    }
    assert_eq!(logs(&run(&sandbox, "--param beta.size=7").exits(0)), [["alpha 1"], ["beta 7"]]);
}

#[test]
fn each_script_has_its_own_copy_of_a_library() {
    let sandbox = pair("", "");
    let description = info("counter", "function GetCategory() { return \"util\"; }");
    sandbox
        .write(
            "counter/library.nut",
            description.replace("GSInfo", "GSLibrary").replace("RegisterGS", "RegisterLibrary"),
        )
        .write("counter/main.nut", "class Main { static seen = []; }");
    let user = format!(
        "import(\"util.main\", \"Counter\", 1);\n{}",
        main("Counter.seen.push(1); Sleep(5); print(Counter.seen.len());")
    );
    let user = user.replace("class Main", "class User");
    for name in ["alpha", "beta"] {
        sandbox
            .write(&format!("{name}/main.nut"), &user)
            .write(&format!("{name}/info.nut"), info(name, "").replace("\"Main\"", "\"User\""));
    }
    assert_eq!(logs(&run(&sandbox, "--content counter").exits(0)), [["1"], ["1"]]);
}

#[test]
fn every_script_has_its_own_event_queue() {
    let drain = "Sleep(9); while (GSEventController.IsEventWaiting())
                     print(GSEventSubsidyOffer.Convert(GSEventController.GetNextEvent()).GetSubsidyID());";
    let offer = "GSSubsidy.Create(0, GSSubsidy.SPT_TOWN, 0, GSSubsidy.SPT_TOWN, 1);";
    expect(&format!("{offer} {drain}"), &format!("{offer} {drain}"), [&["0", "1"], &["0", "1"]]);
}

#[test]
fn scripts_take_turns_in_load_order_with_a_budget_each() {
    let outcome = run_unbundled(
        &pair("print(\"a\"); while (true) {}", "print(\"b\"); print(GetOpsTillSuspend() > 9900);"),
        "",
    )
    .exits(0);
    assert_eq!(outcome.stdout, "[ALPH] a\n[BETA] b\n[BETA] true\n");
}

#[test]
fn running_out_of_memory_ends_only_that_script() {
    let outcome = run_unbundled(
        &pair("local text = \"x\"; while (true) text += text;", "Sleep(200); print(\"alive\");"),
        "--set script.script_max_memory_megabytes=8",
    );
    assert_eq!(logs(&outcome.exits(1))[1], ["alive"]);
}

#[test]
fn what_is_made_asynchronously_has_its_id_and_its_owner() {
    let make = "local mode = GSAsyncMode(true); print(GSGoal.New(0, \"a\", 0, 0) + \" \" + GSGoal.New(0, \"b\", 0, 0));
        Sleep(20); print(GSGoal.IsValidGoal(1) + \" \" + GSGoal.IsValidGoal(3));";
    expect(make, &format!("Sleep(5); {make}"), [&["0 1", "true false"], &["2 3", "false true"]]);
}
