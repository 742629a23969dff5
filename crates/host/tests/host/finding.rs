//! Which script a path or a name selects.

use coupler_content::Package;
use coupler_host::{Checked, Selection, Verdict};

use crate::support::*;

fn installed() -> Vec<Package> {
    let script = |folder: &str, name: &str, version: i32| {
        let info = info(name, &format!("function GetVersion() {{ return {version}; }}"));
        package(folder, &[("info.nut", &info), ("main.nut", "")])
    };
    vec![
        script("old-hive", "Busy Bee", 1),
        script("new-hive", "Busy Bee", 2),
        script("second-copy", "Busy Bee", 2),
        script("scb", "Simpleton's City Builder", 7),
        script("simple", "Simple Goals", 1),
        package("Wreck", &[("info.nut", "class {"), ("main.nut", "")]),
    ]
}

fn find(names: &[&str]) -> Checked {
    check(
        &Selection { scripts: names.iter().map(|&name| name.to_owned()).collect(), ..Selection::default() },
        &installed(),
    )
}

#[test]
fn names_are_taken_loosely_and_the_newest_version_wins() {
    for (name, folder) in [
        ("Busy Bee", "new-hive"),
        ("busy-bee", "new-hive"),
        ("BUSY", "new-hive"),
        ("busy-bee@1", "old-hive"),
        ("old-hive", "old-hive"),
        ("Old_Hive", "old-hive"),
        ("simpleton-city-builder", "scb"),
        ("SimpletonsCityBuilder", "scb"),
    ] {
        let checked = find(&[name]);
        assert_eq!(checked.verdict, Verdict::Fine, "{}", rendered(&checked.diagnostics));
        assert_eq!(checked.results()[0].info.package.location(), folder, "{name}");
    }
}

#[test]
fn a_name_that_selects_no_single_script_is_the_users_fault() {
    assert_refused(&find(&["Busy Bea"]), Verdict::BadInput, &["cannot find", "did you mean `Busy Bee`?"]);
    assert_refused(&find(&["y be"]), Verdict::BadInput, &["did you mean `Busy Bee`?"]);
    assert_refused(&find(&["busy-bee@3"]), Verdict::BadInput, &["installed versions of Busy Bee are 1, 2"]);
    assert_refused(&find(&["SIMP"]), Verdict::BadInput, &["several scripts", "scb", "simple"]);
    assert_refused(&find(&["old-hive", "new-hive"]), Verdict::BadInput, &["Busy Bee is selected twice"]);
    assert_refused(&find(&["---"]), Verdict::BadInput, &["cannot find"]);
}

#[test]
fn a_broken_script_is_found_by_its_folder_and_blamed() {
    assert_refused(&find(&["wreck"]), Verdict::AddOnFault, &["Wreck/info.nut:1"]);
}

#[test]
fn a_path_needs_no_search() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    assert_refused(&find(&[path]), Verdict::BadInput, &["holds no info.nut"]);
    std::fs::write(folder.path().join("info.nut"), info("On Disk", "")).unwrap();
    assert_refused(&find(&[path]), Verdict::AddOnFault, &["main.nut"]);
    std::fs::write(folder.path().join("main.nut"), "").unwrap();
    let checked = find(&[path]);
    assert_eq!((checked.verdict, checked.results()[0].info.name.as_str()), (Verdict::Fine, "On Disk"));
}
