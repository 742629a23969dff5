//! A member does what it does alone, wherever it sleeps, and no other member has to wait meanwhile.

use super::{Cast, Play, Stage, watch};
use crate::support::{main, root};

/// Requires of each stage that `code` logs in a bundle what it logs alone, ending with `done`. Coupler must log
/// the same as the release that it follows.
#[track_caller]
pub(super) fn behaves_as_alone(code: &str, ticks: u32) {
    let cast = Cast::of_files(&[code.to_owned(), main(&watch(ticks - 50))]);
    cast.on_each_stage(ticks, |log, stage| {
        let play = Play::new("alpha", ticks).from("world.sav");
        let alone = stage.play(&cast.sandbox, &play);
        assert_eq!(alone.lines().last(), Some("done"), "in {stage}:\n{alone}\n{code}");
        if matches!(stage, Stage::Game { release: 14, .. }) {
            assert_eq!(
                Stage::Coupler.play(&cast.sandbox, &play),
                alone,
                "Coupler differs from {stage}:\n{code}"
            );
        }
        assert_eq!(log.of(0), alone.lines().collect::<Vec<_>>(), "in {stage}:\n{}\n{code}", log.0);
        assert!(log.number(1) < 4, "in {stage} the other member was {} ticks late\n{code}", log.number(1));
        assert!(!log.0.contains("made an error"), "in {stage} a caught error was traced:\n{}\n{code}", log.0);
    });
}

#[test]
fn a_member_can_sleep_anywhere() {
    behaves_as_alone(&std::fs::read_to_string(root().join("tests/linked/waiting.nut")).unwrap(), 2500);
}

#[test]
fn files_load_however_they_were_saved_and_named() {
    let cast = Cast::of(&[
        "require(\"Parts\\\\First.NUT\"); foreach (name in [\"LATE\"]) require(\"parts/\" + name + \".nut\");
         First(); Late(); Second();",
        "require(\"sub/info.nut\"); Sleep(5); print(::word);",
    ]);
    let latin = b"function First() {\r\n GSController.Sleep(1);\r\n print(\"\xE9\".len());\r\n require(\"../Second.nut\"); }\r\n";
    let wide: Vec<u8> = "\u{FEFF}function Late() { GSController.Sleep(1); print(\"é\"); }"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    cast.sandbox
        .write("alpha/parts/first.nut", latin)
        .write("alpha/parts/Late.nut", wide)
        .write("alpha/second.nut", "\u{FEFF}function Second() { print(\"é\".len()); } // no line break")
        .write("beta/sub/info.nut", "word <- \"not an add-on\";");
    cast.expect(&[&["2", "é", "2"], &["not an add-on"]]);
}

#[test]
fn a_function_too_large_for_a_twin_still_runs() {
    let items = vec!["GetTick()"; 300].join(", ");
    let cast = Cast::of(&[&format!("print([{items}, Sleep(3)].len());"), "print(\"fine\");"]);
    cast.sandbox
        .run("bundle --script alpha -o large")
        .exits(0)
        .says(&["cannot-share-turns", "alpha/main.nut:1:"]);
    cast.on_each_stage(50, |log, stage| log.expect(&[&["301"]], stage));
}
