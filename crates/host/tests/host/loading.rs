//! `require` and `import`, before a run and in it.

use coupler_content::Package;
use coupler_host::{Length, State, Verdict};
use coupler_world::World;

use crate::support::*;

fn library(version: i32, main: &str) -> Package {
    let description = info(
        "Kit",
        &format!(
            "function GetVersion() {{ return {version}; }} function GetCategory() {{ return \"Util\"; }}"
        ),
    )
    .replace("GSInfo", "GSLibrary")
    .replace("RegisterGS", "RegisterLibrary")
    .replace("\"Main\"", "\"Kit\"");
    package(&format!("kit-{version}"), &[("library.nut", &description), ("main.nut", main)])
}

fn with_files(files: &[(&str, &str)]) -> Package {
    let info = info("S", "");
    package("s", &[&[("info.nut", info.as_str())], files].concat())
}

#[test]
fn a_syntax_error_in_any_required_file_stops_the_start() {
    let script = with_files(&[
        ("main.nut", "DIR <- \"lib/\";\nfunction Main::Start() { require(DIR + \"a.nut\"); }"),
        ("lib/a.nut", "require(\"b.nut\");"),
        ("lib/b.nut", "\nlocal x = ;"),
        ("unused.nut", "not Squirrel at all"),
    ]);
    let checked = check(&select(&[script]), &[]);
    assert_refused(&checked, Verdict::AddOnFault, &["s/lib/b.nut:2:"]);
    assert_eq!(checked.diagnostics.len(), 1);
}

#[test]
fn a_missing_file_or_library_is_an_error_unless_the_script_may_do_without() {
    let installed = [library(1, "class Kit {}"), library(3, "class Kit {}")];
    for (call, complaint) in [
        ("require(\"gone.nut\");", "no such file"),
        ("require(\"../elsewhere/main.nut\");", "out of the package"),
        ("import(\"util.kit\", \"Kit\", 2);", "the installed ones are 1, 3"),
        ("import(\"util.kti\", \"Kit\", 1);", "a library named Util.Kit"),
    ] {
        let checked = check(&select(&[script("S", &format!("\n{call}"))]), &installed);
        assert_refused(&checked, Verdict::AddOnFault, &[complaint, "S/main.nut:2:"]);
        let checked = check(&select(&[script("S", &format!("try {{ {call} }} catch (e) {{}}"))]), &installed);
        assert_refused(&checked, Verdict::Fine, &["warning", complaint]);
    }
}

#[test]
fn a_slip_in_a_path_gets_a_suggestion() {
    for path in ["util", "utli.nut"] {
        let script = with_files(&[("main.nut", &format!("require(\"{path}\");")), ("util.nut", "")]);
        assert_refused(&check(&select(&[script]), &[]), Verdict::AddOnFault, &["did you mean \"util.nut\"?"]);
    }
}

#[test]
fn a_fault_that_the_script_may_never_meet_does_not_stop_the_start() {
    let installed = [library(1, "class Kit {")];
    for (call, complaint) in [
        ("require(\"gone.nut\");", "no such file"),
        ("require(\"broken.nut\");", "s/broken.nut:1:"),
        ("require(\"relay.nut\");", "s/broken.nut:1:"),
        ("import(\"util.kit\", \"Kit\", 1);", "kit-1/main.nut:1:"),
        ("import(\"util.kit\", \"Kit\", 2);", "version 2"),
    ] {
        let assert_gives = |code: String, verdict, severity| {
            let files =
                [("main.nut", &*code), ("broken.nut", ")"), ("relay.nut", "require(\"broken.nut\");")];
            assert_refused(
                &check(&select(&[with_files(&files)]), &installed),
                verdict,
                &[severity, complaint],
            );
        };
        for doubtful in [
            "function Unused() { CALL }",
            "class Helper { function Start() { CALL } }",
            "class Main { function Start() { if (GetSetting(\"debug\")) { CALL } } }",
            "foreach (extra in []) { CALL }",
            "class Main { function Start() { if (!GetSetting(\"debug\")) return;\nCALL } }",
            "function require(condition) {}\nfunction import(a, b, c) {}\nCALL",
        ] {
            assert_gives(doubtful.replace("CALL", call), Verdict::Fine, "warning");
        }
        for certain in [
            "class Main { function Start() { CALL } }",
            "class Main {}\nfunction Main::Start() { CALL }",
            "if (false) { CALL }\nCALL",
            "function One() { return 1; }\nCALL",
        ] {
            assert_gives(certain.replace("CALL", call), Verdict::AddOnFault, "error");
        }
    }
}

#[test]
fn a_fault_in_a_library_points_into_the_library() {
    let script = script("S", "import(\"util.kit\", \"Kit\", 1);");
    assert_refused(
        &check(&select(&[script]), &[library(1, "class Kit {")]),
        Verdict::AddOnFault,
        &["kit-1/main.nut:1:"],
    );
}

#[test]
fn a_computed_path_fails_only_when_it_is_loaded() {
    let main = starting("foreach (name in [\"good\", \"bad\"]) require(name + \".nut\");");
    let run =
        Run::ticks(&[with_files(&[("main.nut", &main), ("good.nut", "print(1);"), ("bad.nut", "\n\n)")])], 2);
    assert_eq!((&run.record.lines[..], run.verdict), (&["1 S 1".to_owned()][..], Verdict::AddOnFault));
    assert_has(&run.report(), &["S died in tick 1", "s/bad.nut:3:", "Start at s/main.nut:2"]);
}

#[test]
fn a_running_script_cannot_read_outside_its_package() {
    let folder = tempfile::tempdir().unwrap();
    let (inside, outside) = (folder.path().join("s"), folder.path().join("outside.nut"));
    std::fs::create_dir(&inside).unwrap();
    std::fs::write(&outside, "print(\"escaped\");").unwrap();
    std::fs::write(inside.join("info.nut"), info("S", "")).unwrap();
    let body = format!(
        "foreach (path in [\"../outside.nut\", @\"{}\"]) try {{ require(path); }} catch (e) {{ print(e.slice(0, 11)); }}",
        outside.display()
    );
    std::fs::write(inside.join("main.nut"), starting(&body)).unwrap();
    assert_eq!(Run::ticks(&[Package::open(&inside).unwrap()], 1).record.lines, ["1 S cannot open"; 2]);
}

#[test]
fn files_and_libraries_that_load_themselves_end_only_their_script() {
    let scripts = [
        script("File", "require(\"main.nut\");"),
        script("Lib", "import(\"util.kit\", \"Kit\", 1);"),
        script("Fine", &starting("")),
    ];
    let installed = [library(1, "import(\"util.kit\", \"Again\", 1); class Kit {}")];
    let run = Run::in_world(World::builtin(), &select(&scripts), &installed, Length::Ticks(1));
    assert_eq!(run.states(), [State::Dead, State::Dead, State::Running]);
}

#[test]
fn a_script_that_cannot_be_set_up_says_why() {
    for (main, complaint) in [
        ("", "there is no class named Main"),
        ("class Main {}", "the class Main has no Start()"),
        ("while (true) {}", "loading S/main.nut took more than the 100000 operations"),
        ("GSController.Sleep(1);", "Sleep() is not allowed while a file loads"),
        ("class Main { constructor() { while (true) {} } }", "constructor() took more than the 100000"),
        (
            "class Main { constructor() { GSGame.Pause(); } }",
            "GSGame.Pause gives a command, which is not allowed",
        ),
    ] {
        let run = Run::ticks(&[script("S", main)], 1);
        assert_eq!(run.states(), [State::Dead], "{main}");
        assert_has(&run.report(), &[complaint, "--> S/"]);
    }
}
