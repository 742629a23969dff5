//! Scripts that make the host work or hold far more than their own operations and memory show.

use crate::support::{Sandbox, info};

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
