//! `coupler new`.

use crate::support::{Outcome, Sandbox, coupler};

#[test]
fn a_new_script_passes_its_tests_and_the_lints() {
    let sandbox = Sandbox::new();
    sandbox.run("new scripts/town-bonus").exits(0).prints(&["Town Bonus [TOWB]"]);
    sandbox.run("test scripts/town-bonus").exits(0).prints(&["2 passed"]);
    sandbox
        .run("check --strict --script scripts/town-bonus")
        .exits(0)
        .prints(&["TownGrowth  exclusive  declared"]);
    sandbox.run("bundle --script scripts/town-bonus -o bundled").exits(0);
    assert!(!sandbox.run("check --script bundled").exits(0).stdout.contains("unknown-setting"));
    Outcome::of(coupler(&sandbox.path().join("scripts/town-bonus")).arg("test")).exits(0);
}

#[test]
fn any_folder_name_gives_a_script_that_loads() {
    let sandbox = Sandbox::new();
    let mut check = coupler(sandbox.path());
    check.args(["check", "--strict", "--share", "TownGrowth"]);
    for name in ["2nd try", "GSTown", "class", "Größe", "町", "a'); b", "PI"] {
        Outcome::of(coupler(sandbox.path()).args(["new", name])).exits(0);
        check.args(["--script", name]);
    }
    Outcome::of(&mut check).exits(0).prints(&["the 7 scripts can run together"]);
}

#[test]
fn nothing_is_overwritten_or_left_half_made() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/Main.nut", "mine").run("new mine").exits(2).says(&["main.nut is there already"]);
    sandbox.write("blocked/tests", "a file").run("new blocked").exits(2);
    for folder in ["mine", "blocked"] {
        assert_eq!(sandbox.path().join(folder).read_dir().unwrap().count(), 1);
    }
    sandbox.write("repository/README.md", "").run("new repository").exits(0);
}

#[test]
fn the_demo_does_not_pass_for_the_script_of_the_folder() {
    let sandbox = Sandbox::new();
    sandbox.run("new .").exits(0);
    sandbox.run("check --strict").exits(1).prints(&["this is the demo", "--script ."]);
    sandbox.run("check --strict --script .").exits(0);
}
