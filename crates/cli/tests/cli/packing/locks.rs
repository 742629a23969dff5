//! What a rebuild keeps for saved games.

use super::files;
use crate::support::{Sandbox, info, root};

#[test]
fn a_number_keeps_its_text_through_every_kind_of_change() {
    let sandbox = Sandbox::new();
    sandbox.wordy("one", &["A", "B"]).wordy("two", &["A"]).wordy("three", &["C"]);
    let mut before = Vec::new();
    let mut rebuild = |scripts: &str| {
        sandbox.run(&format!("bundle {scripts} -o out")).exits(0);
        let after = sandbox.strings("out");
        assert!(after.starts_with(&before), "{scripts}");
        let added = after[before.len()..].to_vec();
        before = after;
        added
    };
    let first = rebuild("--script one --script two --name Mine");
    assert_eq!(first[..3], ["one says A", "one says B", "two says A"]);
    assert_eq!(rebuild("--script three --script two --script one"), ["three says C"]);
    assert!(rebuild("--script three").is_empty());
    assert!(sandbox.text("out/lang/german.txt").contains("one sagt B"));
    assert!(files(&sandbox.path().join("out")).keys().all(|path| !path.contains("/one/")));
    assert!(rebuild("--script one").is_empty());
    sandbox.wordy("one", &["NEW", "A", "B"]);
    assert_eq!(rebuild("--script one"), ["one says NEW", "one says A", "one says B"]);
    sandbox.write("one/lang/english.txt", "STR_NEW :{NUM}\nSTR_A :a\nSTR_B :b");
    assert_eq!(rebuild("--script one"), ["{NUM}", "a", "b"]);
    sandbox.wordy("one", &["A", "B"]);
    assert!(rebuild("--script one").is_empty());
    assert!(sandbox.text("out/info.nut").contains("return \"Mine\""));

    sandbox.write("one/lang/english.txt", "STR_A :reworded\nSTR_B :b");
    sandbox.run("bundle --script one -o out").exits(0);
    assert_eq!((&*sandbox.strings("out")[0], sandbox.strings("out").len()), ("reworded", before.len()));
    sandbox.run("bundle --script three -o out --fresh").exits(0);
    assert_eq!(sandbox.strings("out")[0], "three says C");
}

#[test]
fn settings_keep_their_names_when_short_names_clash() {
    let sandbox = Sandbox::new();
    sandbox.wordy("town1", &[]).wordy("town2", &[]);
    sandbox.run("bundle --script town1 --script town2 -o out.tar").exits(0);
    sandbox.run("bundle --script town2 -o out.tar").exits(0).prints(&["No longer in it: town1"]);
    assert_eq!(
        sandbox.run("check --script out.tar --format json").json()["scripts"][0]["settings"]["town2_speed"],
        2
    );
}

#[test]
fn the_lock_is_found_beside_a_recipe_or_where_it_is_said_to_be() {
    let sandbox = Sandbox::new();
    sandbox.wordy("one", &["A"]).wordy("two", &["A"]);
    sandbox.run("bundle --script one -o old").exits(0);
    sandbox.run("bundle --script two -o old").exits(0);
    for options in [
        "--config old/coupler.toml --content two",
        "--script two --lock old",
        "--script two --lock old/coupler.lock",
    ] {
        let new = Sandbox::new();
        sandbox.run(&format!("bundle {options} -o {}", new.path().display())).exits(0);
        assert!(files(new.path()) == files(&sandbox.path().join("old")), "{options}");
    }
}

/// The fixture was left by builds of `one` and `two`, and then of `two` with a new first string.
#[test]
fn a_lock_of_format_1_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("old.lock", std::fs::read(root().join("tests/locks/format-1.lock")).unwrap());
    sandbox
        .wordy("two", &["NEW", "A"])
        .write("two/info.nut", info("two", super::SPEED).replace("TWO_", "OTHR"));
    sandbox.run("bundle --script two --lock old.lock -o out").exits(0).prints(&["Old Mix"]);
    let strings = sandbox.strings("out");
    assert_eq!(strings[..3], ["{NUM} goal{P 0:0 \"\" s}", "one says B", "two says A"]);
    assert_eq!(strings.iter().filter(|text| *text == "two says NEW").count(), 1);
    assert!(sandbox.text("out/lang/polish.txt").contains("##plural 7"));
    assert!(sandbox.text("out/info.nut").contains("two_speed"));
}

#[test]
fn a_damaged_or_newer_lock_stops_the_rebuild() {
    let sandbox = Sandbox::new();
    sandbox.wordy("one", &["A", "B"]).run("bundle --script one -o out").exits(0);
    let lock = sandbox.text("out/coupler.lock");
    for (damaged, words) in [
        (lock.replace("format = 1", "format = 2"), "newer Coupler"),
        (lock.replace("STR_B :one says B\n", ""), "not all there"),
        (lock.replace("\none = ", "\n\"../one\" = "), "a key is not"),
        (lock[..lock.len() / 4].to_owned() + "\"", "out/coupler.lock"),
    ] {
        sandbox.write("out/coupler.lock", damaged).refuses(
            "bundle --script one -o out",
            2,
            &["bad-lock", words],
        );
    }
    sandbox.write("out/coupler.lock", format!("\u{feff}{}", lock.replace('\n', "\r\n")));
    sandbox.run("bundle --script one -o out").exits(0);
    assert_eq!(sandbox.text("out/coupler.lock"), lock);
}
