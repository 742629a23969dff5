//! A member that fails harms no other, and its error points at its own source.

use super::{Cast, Log, Play, Stage};
use crate::support::main;

const SURVIVOR: &str =
    "Sleep(100); print(GSGoal.IsValidGoal(GSGoal.New(0, \"x\", 0, 0)) + \" \" + GSGame.IsPaused());";

#[test]
fn a_member_dies_alone_wherever_it_fails() {
    let command = "GSSign.BuildSign(1000, \"x\")";
    let misplaced = "GSSign.BuildSign is not allowed";
    let class =
        |members: &str| format!("class Main extends GSController {{ {members} function Start() {{}} }}");
    let failures = [
        (
            main(
                "GSGame.Pause(); local test = GSTestMode(), mode = GSCompanyMode(0); ::kept <- mode; Sleep(5); missing();",
            ),
            "'missing'",
        ),
        (main("throw {};"), "type table"),
        ("throw \"at the top\";".to_owned(), "at the top"),
        ("class Other {}".to_owned(), "no class named Main"),
        (format!("{command};"), misplaced),
        (class(&format!("constructor() {{ {command}; }}")), misplaced),
        (class("constructor() { Sleep(1); }"), "may not sleep"),
        (class("constructor() { while (true) {} }"), "died"),
        (main(&format!("GSTownList().Valuate(function(town) {{ return {command}; }});")), misplaced),
        (main("GSTownList().Valuate(GSSign.BuildSign, \"x\");"), misplaced),
        (main(&format!("(function() {{ {command}; }}).call(this);")), misplaced),
        (main("[2, 1].sort(function(a, b) { GSController.Sleep(1); return 0; });"), "died"),
    ];
    let mains: Vec<_> =
        [main(SURVIVOR)].into_iter().chain(failures.iter().map(|(code, _)| code.clone())).collect();
    Cast::of_files(&mains).on_each_stage(400, |log, stage| {
        log.expect(&[&["true false"]], stage);
        for (index, (code, cause)) in failures.iter().enumerate() {
            let lines = log.of(index + 1);
            assert!(
                matches!(lines[..], [line] if line.contains(" died: ") && line.contains(cause)),
                "in {stage}: {code}\n{lines:?}"
            );
        }
    });
}

#[test]
fn modes_that_end_out_of_order_harm_nobody() {
    let muddle = "local a = GSCompanyMode(0), b = GSCompanyMode(0); a = null; Sleep(1); b = null;
        local c = GSTestMode(), d = GSExecMode(); c = null; Sleep(1); d = null; print(\"alive\");";
    Cast::of(&[SURVIVOR, muddle]).expect(&[&["true false"], &["alive"]]);
}

#[test]
fn a_member_that_finishes_lets_go_of_the_pause() {
    Cast::of(&[SURVIVOR, "GSGame.Pause(); return;"]).expect(&[&["true false"], &["beta has finished"]]);
}

#[test]
fn errors_are_traced_to_the_members_own_lines() {
    let cast =
        Cast::of(&["require(\"deep/work.nut\");\ntry { Sleep(1); } catch (error) {}\n\nOuter();", SURVIVOR]);
    let work = "function Outer()\n{\n\tfor (;;) {\n\t\ttry { if (GSController.Sleep(1) == null) break; } catch (error) {}\n\t}
        local nested = function() {\n\t\tGSController.Sleep(1);\n\t\tInner();\n\t};\n\tnested();\n}
        function Inner()\n{\n\ttry { return Safe(); } catch (error) {}\n}\nfunction Safe() {}
        function Inner()\n{\n\tSafe();\n\tmissing++;\n}";
    cast.sandbox.write("alpha/deep/work.nut", work);
    cast.link("");
    // Coupler logs no error that is caught, and the runtime catches them all.
    for stage in Stage::from_release(13).iter().filter(|stage| stage.is_game()) {
        let log = Log(stage.play(&cast.sandbox, &Play::new("bundle", 200).from("world.sav")));
        let frames: Vec<_> = log
            .0
            .lines()
            .filter(|line| line.starts_with("*FUNCTION") && line.contains("members/alph/"))
            .collect();
        let expected =
            [("Inner", "work", 20), ("unknown", "work", 8), ("Outer", "work", 10), ("Start", "main", 5)];
        assert_eq!(frames.len(), expected.len(), "in {stage}:\n{}", log.0);
        for (frame, (function, file, line)) in frames.iter().zip(expected) {
            let is_right = frame.contains(&format!("[{function}()]"))
                && frame.ends_with(&format!("{file}.nut line [{line}]"));
            assert!(is_right, "in {stage}: {frame}");
        }
    }
}

#[test]
fn code_that_parses_but_does_not_compile_is_refused_with_its_place() {
    let cast = Cast::of(&["", "\nbreak;"]);
    cast.sandbox.run("bundle --script alpha --script beta -o bundle").exits(1).says(&["beta/main.nut:3:"]);
    assert!(!cast.sandbox.path().join("bundle").exists());
}
