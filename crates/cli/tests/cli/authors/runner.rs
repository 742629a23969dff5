//! `coupler test`: finding tests, reporting them, and the files that it writes.

use std::fs;

use crate::support::{Outcome, Sandbox, coupler, root};

fn with_tests(body: &str, tests: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.script("s", "", body).write("s/tests/all.nut", tests);
    sandbox
}

#[test]
fn a_failure_shows_its_line_both_values_and_the_log() {
    let tests = "function test_passes() {}
function test_fails() {
    Test.RunTicks(1);
    try { Test.AssertEqual(GSTown.GetTownCount(), 5); } catch (e) {}
}";
    let expected = "\
running 2 tests
test all::test_passes ... ok
test all::test_fails ... FAILED

---- all::test_fails ----
error[test-failed]: the values differ
 --> s/tests/all.nut:4:16
  |
4 |     try { Test.AssertEqual(GSTown.GetTownCount(), 5); } catch (e) {}
  |                ^^^^^^^^^^^
  |
  = note:   actual: 27
  = note: expected: 5
log:
  [S___] started

failures:
    all::test_fails

test result: FAILED. 1 passed; 1 failed; 0 filtered out
";
    assert_eq!(with_tests("GSLog.Info(\"started\");", tests).run("test s").exits(1).stdout, expected);
}

#[test]
fn every_way_to_fail_is_named() {
    let ways = [
        ("Test.Assert(0, \"my words\")", "my words"),
        (
            "Test.AssertEqual([1, {a = \"x\"}], [1, {a = \"y\"}])",
            "at [1].a there is \"x\", and should be \"y\"",
        ),
        ("Test.AssertEqual({a = null}, {})", "at .a there is null, and should be nothing"),
        ("Test.AssertEqual(1, \"1\")", "expected: \"1\""),
        ("Test.AssertNotEqual([1], [1])", "the values are equal"),
        ("Test.AssertContains([\"abc\"], \"d\")", "whole: [\"abc\"]"),
        ("Test.Fail(\"on purpose\")", "on purpose"),
        ("assert(false)", "assertion failed"),
        ("Helper()", "Helper at s/tests/helpers.nut:1"),
        ("Test.Rundays(1)", "did you mean `RunDays`?"),
        ("Test.RunDays()", "call it as Test.RunDays(days)"),
        ("Test.RunDays(-1)", "`days` is out of range: -1"),
        ("Test.RunYears(1000000)", "at most 200 years"),
        ("Test.RunUntil(function() { return false; }, 3)", "still does not hold after 3 days"),
        ("Test.RunDays(9)", "s died in tick 501: the script's own fault"),
        ("Test.Deliver({cargo = \"PASS\", to_twon = 0, amount = 1})", "did you mean `to_town`?"),
        ("Test.Deliver({cargo = \"PAS\", to_town = 0, amount = 1})", "did you mean `PASS`?"),
        ("Test.Deliver({cargo = \"COAL\", to_town = 0, amount = 1})", "does not accept COAL"),
        ("Test.Deliver({cargo = \"PASS\", to_town = 0})", "`amount` is missing"),
        ("Test.Deliver({company = 7, cargo = 0, to_town = 0, amount = 1})", "there is no company 7"),
        ("Test.Callback({callback = 0x35, industry = 0})", "no NewGRF has callbacks for this"),
        ("Test.Callback({callback = 0x35, tile = 99999999})", "`tile` is not on the map"),
        ("Test.Storage(0, 0)", "is of no NewGRF"),
        ("Test.Answer({button = 1})", "no such question is open"),
        (
            "local a = []; a.append(a); local b = []; b.append(b); Test.AssertEqual(a, b)",
            "cannot compare more",
        ),
        (
            "GSTownList().Valuate(function(town) { Test.Assert(true); return 0; })",
            "cannot be used in a valuator",
        ),
        ("yield 1", "a test cannot yield"),
    ];
    let tests =
        ways.iter().enumerate().map(|(index, (code, _))| format!("function test_{index}() {{ {code}; }}\n"));
    let sandbox = with_tests(
        "Sleep(500); throw \"the script's own fault\";",
        &format!("require(\"helpers.nut\");\n{}", tests.collect::<String>()),
    );
    sandbox.write("s/tests/helpers.nut", "function Helper() { Test.Assert(false); }");
    let stdout = sandbox.run("test s").exits(1).prints(&["0 passed"]).stdout;
    for (part, (code, says)) in stdout.split("\n---- ").skip(1).zip(ways) {
        assert!(part.contains(says) && part.contains("s/tests/"), "{code} gave {part}");
    }
}

#[test]
fn an_endless_test_is_stopped() {
    let tests = "function test_waits() { while (Test.Log().len() == 0); }";
    with_tests("", tests).run("test s").exits(1).prints(&["has not ended after", "all.nut:1"]);
}

#[test]
fn each_test_has_a_fresh_world_and_the_output_is_the_same_in_parallel() {
    let test = |index| {
        format!(
            "function test_{index}() {{ Test.AssertEqual(count++, 0); Test.AssertEqual(Test.AddCompany(), 1); \
             Test.RunDays({}); print(GSBase.Rand()); }}\n",
            12 - index
        )
    };
    let sandbox = with_tests(
        "GSLog.Info(GSBase.Rand());",
        &format!("count <- 0;\n{}", (1..12).map(test).collect::<String>()),
    );
    let alone =
        sandbox.run("test s --show-output --jobs 1").exits(0).prints(&["11 passed", "[test] ", "[S___] "]);
    assert_eq!(sandbox.run("test s --show-output --jobs 4"), alone);
    assert_ne!(sandbox.run("test s --show-output --seed 1"), alone);
}

#[test]
fn tests_are_chosen_by_name_and_none_is_an_error() {
    let sandbox = with_tests(
        "",
        "function test_one() {}\ntest_two <- function() { local test_inner = function() {}; }",
    );
    sandbox
        .write("s/tests/More.NUT", "\u{feff}function test_three() {}\r\n")
        .write("s/tests/._junk.nut", "\0{");
    assert_eq!(
        sandbox.run("test s --list").exits(0).stdout,
        "all::test_one\nall::test_two\nMore::test_three\n"
    );
    sandbox.run("test s all::").exits(0).prints(&["2 passed; 0 failed; 1 filtered out"]);
    Outcome::of(coupler(&sandbox.path().join("s")).args(["test", "three"])).exits(0).prints(&["1 passed"]);
    sandbox.run("test s thre_").exits(2).says(&["no test has `thre_` in its name", "did you mean `three`?"]);
    sandbox.script("bare", "", "").run("test bare").exits(2).says(&["there is no test in bare/tests"]);
    sandbox.run("test nowhere").exits(2).says(&["nowhere is not a folder"]);
    sandbox
        .write("empty/tests/a.nut", "function test_a() {}")
        .run("test empty")
        .exits(2)
        .says(&["nothing to test"]);
}

#[test]
fn a_broken_file_fails_the_run_and_the_other_tests_still_run() {
    let sandbox = with_tests("", "function test_one() {}\nfunction test_one() {}");
    sandbox.write("s/tests/broken.nut", "function test_two() {");
    sandbox.run("test s --junit out.xml").exits(1).prints(&[
        "1 passed",
        "duplicate-test",
        "syntax-error",
        "2 errors",
    ]);
    assert!(
        fs::read_to_string(sandbox.path().join("out.xml"))
            .unwrap()
            .contains("tests=\"3\" failures=\"0\" errors=\"2\"")
    );
    sandbox.write("s/main.nut", "class {").run("test s --junit out.xml").exits(1).says(&["s/main.nut:1"]);
    assert!(fs::read_to_string(sandbox.path().join("out.xml")).unwrap().contains("s/main.nut:1"));
}

#[test]
fn junit_keeps_text_as_text() {
    let tests =
        "function test_a() { print(\"]]><b>\\x01&\"); Test.Fail(\"<\\\"x\\\">\"); }\nfunction test_b() {}";
    let sandbox = with_tests("", tests);
    sandbox.run("test s --junit s/junit.xml").exits(1);
    sandbox.run("test s --junit s/junit.xml").exits(1);
    let xml = fs::read_to_string(sandbox.path().join("s/junit.xml")).unwrap();
    for part in [
        "<testsuite name=\"all\" tests=\"2\" failures=\"1\" errors=\"0\">",
        "<testcase name=\"test_b\" classname=\"all\" file=\"s/tests/all.nut\" line=\"2\">",
        "<failure message=\"&lt;&quot;x&quot;&gt;\" type=\"test-failed\">",
        "<system-out>[test] ]]&gt;&lt;b&gt;?&amp;</system-out>",
    ] {
        assert!(xml.contains(part), "{part} is not in {xml}");
    }
    for input in ["s/main.nut", "s/tests/all.nut"] {
        sandbox.run(&format!("test s --junit {input}")).exits(2).says(&["would replace a file"]);
    }
    sandbox.run("test s --junit same --lcov ./same").exits(2).says(&["both --junit and --lcov"]);
}

#[test]
fn coverage_counts_the_scripts_lines_over_all_tests() {
    let sandbox = with_tests(
        "require(\"twice.nut\");
        Twice(1);
        if (GetTick() > 5) {
            require(\"never.nut\");
        }",
        "function test_run() { Test.RunTicks(1); Test.SaveAndReload(); Test.RunTicks(1); }
        function test_unit() { require(\"../twice.nut\"); Test.AssertEqual(Twice(2), 4); }",
    );
    sandbox.write(
        "s/twice.nut",
        "function Twice(x) {\n  // doubles\n  return 2 * x;\n}\nfunction Idle() { return 1; }\n",
    );
    sandbox.write("s/never.nut", "x <- 1;\n");
    sandbox.run("test s --lcov lcov.info").exits(0).prints(&["coverage: 7 of 10 lines (70.0%)"]);
    let lcov = fs::read_to_string(sandbox.path().join("lcov.info")).unwrap();
    for part in [
        "DA:3,2\nDA:4,2\nDA:5,0\nDA:7,2\n",
        "SF:s/never.nut\nFNF:0\nFNH:0\nDA:1,0\nLF:1\nLH:0\nend_of_record\n",
        "SF:s/twice.nut\nFN:1,Twice\nFN:5,Idle\nFNDA:3,Twice\nFNDA:0,Idle\nFNF:2\nFNH:1\nDA:1,3\nDA:3,3\nDA:5,0\nLF:3\n",
    ] {
        assert!(lcov.contains(part), "{part} is not in {lcov}");
    }
}

#[test]
fn the_demo_passes_its_tests() {
    let folders = fs::read_dir(root().join("crates/cli/demo")).unwrap().map(|entry| entry.unwrap().path());
    let tested: Vec<_> = folders.filter(|folder| folder.join("tests").is_dir()).collect();
    assert!(tested.len() >= 4, "{tested:?}");
    tested.iter().for_each(|folder| _ = Outcome::of(coupler(folder).arg("test")).exits(0));
}
