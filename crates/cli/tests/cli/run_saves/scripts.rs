//! What each of two scripts keeps through a save, while scripts come, go and change.

use serde_json::Value;

use crate::support::{Outcome, Sandbox, info, root};

const COUNT: &str = "return { count = count };";
const OWN: &str = "
    GSGoal.New(0, GSText(GSText.STR_MINE), 0, 0); GSStoryPage.New(0, NAME); GSLeagueTable.New(NAME, null, null);
    GSSign.BuildSign(1000, NAME); GSTown.SetText(0, NAME); GSIndustry.SetText(0, NAME);
    GSGoal.Question(0, 0, NAME, 0, 1); GSCargoMonitor.GetTownDeliveryAmount(0, 0, 0, true);";

/// A script that counts its starts and logs each, with the version of the data that it loaded.
struct Script<'a> {
    name: &'a str,
    version: i32,
    oldest: i32,
    save: &'a str,
    /// What it does in its first start, and in every start.
    first: &'a str,
    then: &'a str,
}

fn script(name: &str) -> Script<'_> {
    Script { name, version: 1, oldest: 1, save: COUNT, first: "", then: "" }
}

impl Script<'_> {
    fn write(&self, sandbox: &Sandbox) {
        let Script { name, version, oldest, save, first, then } = self;
        let methods = format!(
            "function GetVersion() {{ return {version}; }} function MinVersionToLoad() {{ return {oldest}; }}
            function GetSettings() {{
                AddSetting({{ name = \"level\", description = \"\", min_value = 0, max_value = 9, default_value = 1, flags = 0 }});
            }}"
        );
        let main = format!(
            "NAME <- \"{name}\";
            class Main extends GSController {{
                count = null; from = \"nothing\";
                constructor() {{ count = 0; }}
                function Save() {{ {save} }}
                function Load(version, data) {{ count = data.count; from = \"version \" + version; }}
                function Start() {{
                    print(\"start \" + ++count + \" from \" + from);
                    if (count == 1) {{ {first} }}
                    {then}
                    while (true) Sleep(100000);
                }}
            }}"
        );
        sandbox
            .write(&format!("{name}/info.nut"), info(name, &methods))
            .write(&format!("{name}/main.nut"), main);
        sandbox.write(&format!("{name}/lang/english.txt"), format!("STR_MINE :Goal of {name}\n"));
    }
}

/// Writes the scripts, and saves a run of them all as `1`.
fn saved(scripts: &[Script], options: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    scripts.iter().for_each(|script| script.write(&sandbox));
    let selection: String = scripts.iter().map(|script| format!("--script {} ", script.name)).collect();
    run(&sandbox, &format!("{selection} {options} --save 1")).exits(0);
    sandbox
}

fn run(sandbox: &Sandbox, options: &str) -> Outcome {
    sandbox.run(&format!("run --ticks 20 --format json {options}"))
}

fn scripts(outcome: &Outcome) -> Vec<Value> {
    outcome.json()["scripts"].as_array().unwrap().clone()
}

/// Each script's log, as `name: line, line`.
fn logs(outcome: &Outcome) -> Vec<String> {
    let log = |script: &Value| {
        let lines: Vec<_> =
            script["log"].as_array().unwrap().iter().filter_map(|it| it["text"].as_str()).collect();
        format!("{}: {}", script["name"].as_str().unwrap(), lines.join(", "))
    };
    scripts(outcome).iter().map(log).collect()
}

fn work(outcome: &Outcome, name: &str) -> Value {
    scripts(outcome).iter().find(|script| script["name"] == name).unwrap()["work"].clone()
}

#[test]
fn each_script_goes_on_with_its_own_data_and_settings() {
    let alpha = Script { then: "print(GetSetting(\"level\") + \" at \" + GetTick());", ..script("alpha") };
    let beta = Script { name: "beta", save: "return { count = 10 * count };", ..alpha };
    let sandbox = saved(&[alpha, beta], "--param beta.level=7");
    let expected = ["alpha: start 2 from version 1, 4 at 1", "beta: start 11 from version 1, 7 at 1"];
    assert_eq!(logs(&run(&sandbox, "1 --param alpha.level=4").exits(0)), expected);
    let checked = sandbox.run("check 1 --format json").exits(0);
    assert_eq!(scripts(&checked)[1]["settings"]["level"], 7);
}

#[test]
fn scripts_can_be_added_and_reordered_and_keep_what_they_own() {
    let owner = |name| Script { first: OWN, ..script(name) };
    let sandbox = saved(&[owner("alpha"), owner("beta")], "");
    let before = run(&sandbox, "--script alpha --script beta");
    assert_eq!(work(&before, "alpha").as_array().unwrap().len(), 7);
    let sweep = "for (local id = 0; id < 2; id++) print(GSGoal.Remove(id) || GSStoryPage.Remove(id) || GSSign.RemoveSign(id));";
    Script { then: sweep, ..script("gamma") }.write(&sandbox);
    let after = run(&sandbox, "1 --script gamma --script beta --script alpha --save 2").exits(0);
    assert_eq!(
        logs(&after)[..2],
        ["gamma: start 1 from nothing, false, false", "beta: start 2 from version 1"]
    );
    for name in ["alpha", "beta"] {
        assert_eq!(work(&after, name), work(&before, name));
    }
    assert_eq!(logs(&run(&sandbox, "2"))[2], "alpha: start 3 from version 1");
}

#[test]
fn an_absent_scripts_data_settings_objects_and_pause_come_back_with_it() {
    let first = format!("{OWN} GSGame.Pause();");
    let look = "print(GSGame.IsPaused() + \" \" + GSGoal.IsValidGoal(0));";
    let alpha = Script { first: &first, then: look, ..script("alpha") };
    let sandbox = saved(&[alpha, Script { then: look, ..script("beta") }], "--param alpha.level=5");
    let before = run(&sandbox, "1");
    assert_eq!(
        logs(&before),
        ["alpha: start 2 from version 1, true true", "beta: start 2 from version 1, true false"]
    );
    let alone = run(&sandbox, "1 --script beta --save 2").exits(0);
    assert_eq!(logs(&alone), ["beta: start 2 from version 1, false false"]);
    assert_eq!(logs(&run(&sandbox, "2 --save 3")), ["beta: start 3 from version 1, false false"]);

    let back = run(&sandbox, "3 --script beta --script alpha").exits(0);
    assert_eq!(
        logs(&back),
        ["beta: start 4 from version 1, true false", "alpha: start 2 from version 1, true true"]
    );
    assert_eq!(work(&back, "alpha"), work(&before, "alpha"));
    assert_eq!(scripts(&back)[1]["settings"]["level"], 5);
    sandbox.run("run 1 --years 0").exits(0).says(&["pause-lifted"]);
}

/// A save made with version 1, loaded with version 2 or with another script.
#[test]
fn an_upgrade_is_told_the_saved_version_and_another_script_gets_no_data() {
    let sandbox = saved(&[script("alpha")], "");
    Script { version: 2, ..script("alpha") }.write(&sandbox);
    script("other").write(&sandbox);
    assert_eq!(logs(&run(&sandbox, "1 --script other").exits(0)), ["other: start 1 from nothing"]);
    sandbox.run("run 1 --ticks 0 --save 2").exits(0);
    assert_eq!(logs(&run(&sandbox, "2 --save 3")), ["alpha: start 2 from version 1"]);
    assert_eq!(logs(&run(&sandbox, "3")), ["alpha: start 3 from version 2"]);
}

#[test]
fn a_version_that_does_not_take_the_data_starts_afresh_with_a_warning() {
    let sandbox = saved(&[Script { version: 2, ..script("alpha") }, script("beta")], "");
    for (version, oldest) in [(3, 3), (1, 1)] {
        Script { version, oldest, ..script("alpha") }.write(&sandbox);
        let outcome =
            run(&sandbox, "1").exits(0).prints(&["without its saved data, which is from version 2"]);
        assert_eq!(logs(&outcome), ["alpha: start 1 from nothing", "beta: start 2 from version 1"]);
    }
}

#[test]
fn a_script_that_cannot_save_harms_no_other_and_keeps_its_earlier_data() {
    let sandbox = saved(&[script("alpha"), script("beta")], "");
    for (save, then, status, cause) in [
        ("return { rate = 0.5 };", "", 1, "Save().rate is of type float"),
        ("while (true) {}", "", 1, "100000 operations"),
        (COUNT, "throw \"early\";", 1, "as it is dead"),
        (COUNT, "return;", 0, "as it has finished"),
    ] {
        Script { version: 2, save, then, ..script("alpha") }.write(&sandbox);
        let kept = "keeps the data that version 1 saved earlier";
        sandbox.run("run 1 --ticks 5 --save 2").exits(status).says(&[cause, "alpha saved nothing", kept]);
        Script { version: 2, ..script("alpha") }.write(&sandbox);
        assert_eq!(
            logs(&run(&sandbox, "2")),
            ["alpha: start 2 from version 1", "beta: start 3 from version 1"]
        );
    }
}

#[test]
fn each_random_stream_goes_on_unless_the_seed_changes() {
    let drawing = |name, then| Script { then, ..script(name) };
    let (once, twice) = ("print(GSBase.Rand());", "GSBase.Rand(); print(GSBase.Rand());");
    let drawn =
        |outcome: Outcome| scripts(&outcome).last().unwrap()["log"][1]["text"].as_str().unwrap().to_owned();
    let sandbox = saved(&[drawing("alpha", twice), drawing("beta", once)], "--seed 3");
    run(&sandbox, "1 --script alpha --save 2").exits(0);
    let second = drawn(run(&sandbox, "2 --script beta"));
    assert_eq!(drawn(run(&sandbox, "1 --seed 4")), drawn(run(&sandbox, "--script beta --seed 4")));
    drawing("beta", twice).write(&sandbox);
    assert_eq!(second, drawn(run(&sandbox, "--script beta --seed 3")));
}

#[test]
fn texts_keep_their_meaning_through_an_upgrade() {
    let alpha = Script { then: "GSGoal.New(0, GSText(GSText.STR_MINE), 0, 0);", ..script("alpha") };
    let sandbox = saved(&[alpha, script("beta")], "");
    let goals = |english: &str, options: &str| {
        let outcome = run(sandbox.write("alpha/lang/english.txt", english), options).exits(0);
        let entries = work(&outcome, "alpha")[0]["entries"].clone();
        let texts = entries.as_array().unwrap().iter().map(|entry| entry["text"].as_str().unwrap());
        (texts.collect::<Vec<_>>().join(", "), outcome.stdout.contains("strings-renumbered"))
    };
    assert_eq!(goals("STR_MINE :Reworded\nSTR_NEW :New", "1"), ("Reworded, Reworded".into(), false));
    assert_eq!(goals("STR_NEW :New\nSTR_MINE :Moved", "1 --save 2"), ("Goal of alpha, Moved".into(), true));
    assert_eq!(goals("STR_NEW :New\nSTR_MINE :Moved", "2"), ("Goal of alpha, Moved, Moved".into(), false));
}

#[test]
fn settled_conflicts_stay_settled_until_scripts_are_selected_again() {
    let grower = |name| Script { then: "print(GSTown.SetGrowthRate(0, 5));", ..script(name) };
    for (option, answer) in [("--share TownGrowth", "true"), ("--deny beta:TownGrowth", "false")] {
        let sandbox = saved(&[grower("alpha"), grower("beta")], option);
        run(&sandbox, "1 --save 2").exits(0);
        assert!(logs(&run(&sandbox, "2").exits(0))[1].ends_with(answer));
        run(&sandbox, "2 --script alpha --script beta").exits(1).says(&["conflict over TownGrowth"]);
    }
}

/// The script `keeper` made this game's goals in OpenTTD.
#[test]
fn the_savegames_own_script_can_join_after_a_save() {
    let look = "print(GSGoal.IsValidGoal(0));";
    let sandbox = Sandbox::new();
    sandbox.write("game.sav", std::fs::read(root().join("tests/saves/network_14.sav")).unwrap());
    ["alpha", "beta"].into_iter().for_each(|name| Script { then: look, ..script(name) }.write(&sandbox));
    let keeper = "class Main extends GSController { function Load(version, data) { print(data.all[2]); } function Start() { print(GSGoal.IsValidGoal(0)); } }";
    Script { version: 7, ..script("keeper") }.write(&sandbox);
    sandbox.write("keeper/main.nut", keeper);
    run(&sandbox, "game.sav --script alpha --script beta --save 1").exits(0);
    assert_eq!(logs(&run(&sandbox, "1 --script beta --save 2")), ["beta: start 2 from version 1, false"]);
    assert_eq!(logs(&run(&sandbox, "2 --script beta --script keeper"))[1], "keeper: -5, true");
}

#[test]
fn the_deepest_text_and_the_deepest_data_open_again() {
    let sandbox = Sandbox::new();
    let first = "local text = GSText(GSText.STR_MINE); for (local i = 0; i < 399; i++) text = GSText(GSText.STR_WRAP, text);
                 GSTown.SetText(0, text);";
    let save = "local data = 0; for (local i = 0; i < 23; i++) data = { x = data }; return { count = count, x = data };";
    Script { first, save, ..script("alpha") }.write(&sandbox);
    sandbox.write("alpha/info.nut", info("alpha", "function GetAPIVersion() { return \"15\"; }"));
    sandbox.write("alpha/lang/english.txt", "STR_MINE :core\nSTR_WRAP :{STRING}\n");
    let before = run(&sandbox, "--script alpha --save 1").exits(0);
    let after = run(&sandbox, "1").exits(0);
    assert_eq!(logs(&after), ["alpha: start 2 from version 1"]);
    assert_eq!(
        (work(&after, "alpha"), work(&before, "alpha")[0]["count"].as_u64()),
        (work(&before, "alpha"), Some(1))
    );
}

#[test]
fn an_absent_scripts_monitor_goes_on_counting() {
    let then = "print(GSCargoMonitor.GetTownDeliveryAmount(0, 0, 1, true) > 0);";
    let sandbox = saved(&[Script { then, ..script("alpha") }, script("beta")], "");
    Script { then: "GSCargoMonitor.StopAllMonitoring();", ..script("beta") }.write(&sandbox);
    sandbox.write(
        "flow.toml",
        "[[flows]]\ncargo = \"PASS\"\nfrom = { town = 0 }\nto = { town = 1 }\namount = 20",
    );
    sandbox.run("run 1 --script beta --config flow.toml --ticks 4000 --save 2").exits(0);
    assert_eq!(logs(&run(&sandbox, "1"))[0], "alpha: start 2 from version 1, false");
    assert_eq!(logs(&run(&sandbox, "2 --script alpha")), ["alpha: start 2 from version 1, true"]);
}

#[test]
fn a_capability_that_was_granted_while_running_stays_with_its_script() {
    let grow = "print(GSTown[\"Expand\" + \"Town\"](0, 1));";
    let later = format!("if (count > 1) Sleep(2);\n{grow}");
    let early = Script { then: &later, ..script("early") };
    let sandbox = saved(&[Script { ..early }, Script { then: grow, ..script("late") }], "");
    let again = || sandbox.run("run 1 --ticks 9 --format log").exits(0);
    again().prints(&["[EARL] true", "[LATE] false"]);
    // A new version has yet to show what it needs.
    Script { version: 2, ..early }.write(&sandbox);
    again().prints(&["[EARL] false", "[LATE] true"]);
}

#[test]
fn a_script_whose_code_is_broken_keeps_its_data_while_the_others_go_on() {
    let sandbox = saved(&[Script { first: "GSGame.Pause();", ..script("frail") }, script("hardy")], "");
    sandbox.write("frail/main.nut", ")");
    let report = sandbox.run("run 1 --ticks 5 --save 2 --format json").exits(1).json();
    assert_eq!(report["run"]["paused"], false);
    script("frail").write(&sandbox);
    sandbox.run("run 2 --ticks 5 --format log").exits(0).prints(&["[FRAI] start 2", "[HARD] start 3"]);
}
