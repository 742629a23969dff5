//! Scripts that make the host work or hold far more than their own operations and memory show.

use crate::support::{Sandbox, info, main};

/// Makes `text`, which is a mebibyte long.
const MEBIBYTE: &str = "local text = \"x\"; for (local i = 0; i < 20; i++) text += text;";

/// Runs the script `greedy` beside another, which must outlive it.
#[track_caller]
fn assert_dies_alone(sandbox: &Sandbox, options: &str, cause: &str) {
    sandbox.script("hardy", "", "Sleep(25); print(\"still here\");");
    let run = sandbox.run(&format!("run --script greedy --script hardy --ticks 30 --format log {options}"));
    run.exits(1).says(&["greedy", cause]).prints(&["[HARD] still here"]);
}

#[test]
fn the_memory_limit_counts_all_that_a_script_keeps() {
    let board = "for (local i = 0; ; i++) GSController.SetNewGRFInfo(\"f\" + i, { a = array(30000, 1) });";
    for body in [
        "for (local text = \"x\"; ; ) text += text;",
        "for (local all = []; ; ) { all.append(GSTileList()); all.top().AddRectangle(257, 30000); }",
        "for (local all = GSPriorityQueue(); ; ) all.Insert(array(10000), 1);",
        "for (local all = []; ; ) all.append(GSText(0, text + all.len()));",
        "while (true) GSGoal.New(0, text, 0, 0);",
        "while (true) GSStoryPage.New(0, text);",
        "GSLog.Info(GSGoal.New(0, GSText(0, text, text, text, text, text, text, text, text), 0, 0));",
        board,
    ] {
        let sandbox = Sandbox::new();
        sandbox.script("greedy", "", &format!("{MEBIBYTE}\n{body}"));
        sandbox.write("greedy/lang/english.txt", "STR_A :{RAW_STRING}");
        let options = "--set script_max_memory_megabytes=8 --set script_max_opcode_till_suspend=250000";
        assert_dies_alone(&sandbox, options, "past the memory limit of 8 MiB");
    }
}

#[test]
fn saved_data_counts_although_the_script_shares_its_parts() {
    let sandbox = Sandbox::new();
    let main = main("").replace("return {};", "return { all = array(500, array(1000, 1)) };");
    sandbox.script("greedy", "", "").write("greedy/main.nut", main);
    let run = sandbox.run("run --script greedy --ticks 2 --set script_max_memory_megabytes=8 --save a.run");
    run.exits(1).says(&["Save().all[", "is past the memory limit of 8 MiB"]);
}

#[test]
fn a_huge_text_is_refused_before_it_is_copied() {
    let sandbox = Sandbox::new();
    sandbox.script(
        "greedy",
        "",
        &format!("{MEBIBYTE} text += text; text += text; text += text; text += text;\nGSLog.Info(text + 1);"),
    );
    assert_dies_alone(&sandbox, "", "a text is past the limit of 16 MiB");
    let settings = format!(
        "function GetSettings() {{ {MEBIBYTE} for (local i = 0; i < 1000; i++) AddSetting({{ name = \"s\" + i, description = text }}); }}"
    );
    sandbox.script(
        "greedy",
        &settings.replace("text }", "text, min_value = 0, max_value = 1, default_value = 0, flags = 0 }"),
        "",
    );
    assert_dies_alone(&sandbox, "", "description is past the limit of 4 MiB");
}

#[test]
fn heavy_calls_in_a_tight_loop_end_their_script() {
    for call in ["GSTile.LevelTiles(257, 65278);", "GSTown.ExpandTown(0, 20000);"] {
        let sandbox = Sandbox::new();
        sandbox.script("greedy", "", &format!("local test = GSTestMode();\nwhile (true) {call}"));
        assert_dies_alone(&sandbox, "", "steps of work");
        // Together these are far past the allowance, which each tick fills up again.
        let paced = format!(
            "local test = GSTestMode(); for (local i = 0; i < 2000; i++) {{ {call} Sleep(1); }} print(\"done\");"
        );
        sandbox
            .script("greedy", "", &paced)
            .run("run --script greedy --ticks 2100 --format log")
            .exits(0)
            .prints(&["done"]);
    }
}

#[test]
fn work_that_grows_with_the_world_or_with_a_text_is_charged() {
    // Tests of growth are charged in full and take no time. These leave 8 million steps.
    let tire =
        "local test = GSTestMode(), hurry = GSAsyncMode(true), sides = array(1000, 1), list = GSList();
        for (local i = 0; i < 1248; i++) GSTown.ExpandTown(0, 20000);
        for (local i = 0; i < 200; i++) list.AddItem(i, i);
        local text = GSText(GSText.STR_EMPTY);
        for (local i = 0; i < 2; i++) text = GSText(GSText.STR_MANY, text);";
    let strings = format!("STR_EMPTY :\nSTR_MANY :{}\n", "{0:STRING}".repeat(100));
    let play = |mode: &str, call: &str, count: u32| {
        let sandbox = Sandbox::new();
        let body = format!("{tire} local mode = {mode}; for (local i = 0; i < {count}; i++) {call};");
        sandbox.script("greedy", "function GetAPIVersion() { return \"15\"; }", &body);
        sandbox.write("greedy/lang/english.txt", &strings);
        sandbox.run("run --script greedy --ticks 1 --set script_max_opcode_till_suspend=250000")
    };
    for (mode, call, count) in [
        ("null", "GSNews.Create(GSNews.NT_GENERAL, text, -1, 0, 0)", 100),
        ("null", "GSBridge.GetPrice(0, 1 << 30)", 1000),
        ("null", "GSRoad.CanBuildConnectedRoadParts(0, sides, 1, -1)", 1000),
        ("null", "(clone list).Begin()", 2000),
        ("GSCompanyMode(0)", "GSTile.PlantTreeRectangle(GSTown.GetLocation(0), 20, 20)", 1000),
        ("GSExecMode()", "GSIndustryType.ProspectIndustry(0)", 1000),
        ("GSExecMode()", "GSTown.ExpandTown(0, 10)", 1000),
    ] {
        let outcome = play(mode, call, count);
        assert!(outcome.stderr.contains("steps of work"), "{call}\n{}", outcome.stderr);
    }
    // Real scripts look for a site in this way.
    play("GSExecMode()", "GSTown.FoundTown(257, 0, false, 0, null)", 5000).exits(0);
}

#[test]
fn formats_that_a_script_makes_up_are_limited() {
    let sandbox = Sandbox::new();
    let body = "local test = GSTestMode(); for (local i = 0; ; i++) SetNewGRFInfo(\"f\" + i, {});";
    assert_dies_alone(sandbox.script("greedy", "", body), "", "limit of 5000 capabilities");
    let declaration = "function GetCapabilities() {
        local all = {}; for (local i = 0; i < 5001; i++) all[\"f\" + i] <- \"shared\";
        return all; }";
    assert_dies_alone(sandbox.script("greedy", declaration, ""), "", "limit of 5000 capabilities");
}

#[test]
fn code_and_language_files_past_a_limit_are_refused() {
    let too_long = " ".repeat((16 << 20) + 1);
    let cases = [
        ("main.nut", "(".repeat(100_000), "limit of 250 levels"),
        ("main.nut", "require(\"x\");".repeat(5001), "limit of 5000 calls of require and import"),
        ("main.nut", format!("require(\"{}\");", "./".repeat(600)), "limit of 1024 bytes"),
        ("main.nut", too_long.clone(), "limit of 16 MiB"),
        ("lang/english.txt", "\n".repeat(250_001), "limit of 250000 lines"),
        ("lang/english.txt", too_long.clone(), "limit of 16 MiB"),
    ];
    for (file, text, limit) in cases {
        let sandbox = Sandbox::new();
        sandbox.script("greedy", "", "").write(&format!("greedy/{file}"), text);
        assert_dies_alone(&sandbox, "", limit);
    }
}

#[test]
fn only_so_many_missing_files_are_reported() {
    let sandbox = Sandbox::new();
    sandbox.script("greedy", "", &"require(\"x\");\n".repeat(130));
    let check = sandbox.run("check --script greedy").exits(1).prints(&["30 more such faults"]);
    assert_eq!(check.stdout.matches("error[missing-file]").count(), 100);
}

#[test]
fn a_file_that_keeps_loading_itself_ends_its_script() {
    let twice = |call: &str| format!("try {{ {call} }} catch (error) {{}}\n").repeat(2);
    let library = info("Lib", "function GetCategory() { return \"test\"; }")
        .replace("GSInfo", "GSLibrary")
        .replace("RegisterGS", "RegisterLibrary");
    let (require, import) = ("require(\"loop.nut\");", "import(\"test.main\", \"\", 1);");
    let sandbox = Sandbox::new();
    sandbox.script("files", "", require).write("files/loop.nut", twice(require));
    sandbox
        .script("imports", "", import)
        .write("lib/library.nut", library)
        .write("lib/main.nut", twice(import) + "throw 1;");
    sandbox.write("described/info.nut", twice("require(\"info.nut\");"));
    for script in ["files", "imports", "described"] {
        let run = sandbox.run(&format!("run --script {script} --content lib --ticks 2"));
        run.exits(1).says(&["limit of 10000 files"]);
    }
}

#[test]
fn loading_files_in_many_turns_is_no_loop() {
    let sandbox = Sandbox::new();
    let body =
        "for (local turn = 0; turn < 12; turn++) { require(\"many.nut\"); Sleep(1); }\nprint(\"done\");";
    sandbox.script("patient", "", body).write("patient/empty.nut", "");
    sandbox.write("patient/many.nut", "for (local i = 0; i < 1000; i++) require(\"empty.nut\");");
    sandbox.run("run --script patient --ticks 20 --format log").exits(0).prints(&["done"]);
}

#[test]
fn the_oldest_of_too_many_unread_events_are_lost_with_a_warning() {
    let body = "{
        local company = GSCompanyMode(0), hurry = GSAsyncMode(true);
        for (local i = 0; i < 100003; i++) GSCompany.SetName(\"n\" + i);
    }
    for (local i = 0; i < 2; i++) print(GSEventCompanyRenamed.Convert(GSEventController.GetNextEvent()).GetNewName());";
    let sandbox = Sandbox::new();
    sandbox.script("deaf", "function GetAPIVersion() { return \"15\"; }", body);
    let run =
        sandbox.run("run --script deaf --ticks 60 --set script_max_opcode_till_suspend=250000 --format log");
    assert_eq!(run.exits(0).stdout, "3 events were lost, past the limit of 100000 unread ones\nn3\nn4\n");
}

#[test]
fn the_results_render_only_so_much_text() {
    let body = "local text = GSText(GSText.STR_MANY), hurry = GSAsyncMode(true);
        for (local i = 1; i < 20; i++) text.SetParam(i, GSText(GSText.STR_LONG));
        for (local i = 0; i < 600; i++) GSGoal.New(0, text, 0, 0);";
    let strings = format!("STR_LONG :{}\nSTR_MANY :{}\n", "x".repeat(2000), "{STRING}".repeat(19));
    let sandbox = Sandbox::new();
    sandbox.script("wordy", "", body).write("wordy/lang/english.txt", strings);
    let report = sandbox.run("run --script wordy --ticks 20 --format json").exits(0).json();
    let goals = &report["scripts"][0]["work"][0];
    assert_eq!(goals["count"], 600);
    assert_eq!([0, 599].map(|at| goals["entries"][at]["text"].as_str().unwrap().len()), [38_000, 3]);
}

#[test]
fn a_huge_error_is_cut_short() {
    let sandbox = Sandbox::new();
    sandbox.script(
        "loud",
        "",
        "local text = \"x\"; for (local i = 0; i < 20; i++) text += text;\nthrow text;",
    );
    let run = sandbox.run("run --script loud --ticks 2").exits(1).says(&["xxx...", "loud/main.nut:3"]);
    assert!(run.stderr.len() < 5000);
}

#[test]
fn only_so_many_mistakes_in_a_configuration_are_reported() {
    let sandbox = Sandbox::new();
    sandbox.script("mine", "", "").write("a.toml", format!("share = [{}]", "\"Weather\",\n".repeat(5000)));
    let report = sandbox.run("check --script mine --config a.toml --format json").exits(2).json();
    assert_eq!(report["diagnostics"].as_array().unwrap().len(), 100);
}
