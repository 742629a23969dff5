//! `run --report`. `tools/check-report` opens such pages in a browser.

use std::fs;

use crate::support::{Sandbox, root};

fn page(sandbox: &Sandbox, options: &str, status: i32) -> String {
    sandbox.run(&format!("run {options} --report page.html")).exits(status);
    fs::read_to_string(sandbox.path().join("page.html")).unwrap()
}

#[test]
fn the_demos_page_has_every_part_and_is_the_same_each_time() {
    let sandbox = Sandbox::new();
    let html = page(&sandbox, "--years 2", 0);
    for part in [
        "<svg class=\"map\"",
        "<polyline",
        "<svg class=\"chain\"",
        "Coal Mine",
        "TownGrowth",
        "is to reach",
        "Cargo left behind in 1950",
        "by population",
        "people live in",
        "TownCensus.Rank",
        "Bridge traffic",
        "43504C01",
        "monthly production change",
    ] {
        assert!(html.contains(part), "{part} is missing");
    }
    assert_eq!(page(&sandbox, "--years 2 --format log", 0), html);
}

#[test]
fn a_page_leaves_the_run_as_it_is() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run("run --ticks 3000 --format json --report page.html"),
        sandbox.run("run --ticks 3000 --format json")
    );
    assert!(page(&sandbox, "--ticks 0", 0).contains("</html>"));
}

#[test]
fn the_title_has_the_savegames_name_and_not_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("private/game.sav", coupler_world::BUILTIN_SAVEGAME);
    let html = page(&sandbox, "private/game.sav --ticks 1", 0);
    assert!(html.contains("<h1>game.sav</h1>") && !html.contains("private"));
}

#[test]
fn text_from_an_add_on_stays_text() {
    let script = root().join("tests/authoring/markup");
    let sandbox = Sandbox::new();
    for file in ["info.nut", "main.nut"] {
        sandbox.write(&format!("s/{file}"), fs::read(script.join(file)).unwrap());
    }
    let html = page(&sandbox, "--script s --ticks 99", 1);
    assert!(!html.contains("<x-evil") && !html.contains("<script"));
    assert!(html.matches("&lt;x-evil").count() >= 12, "{html}");
    sandbox.run("run --script s --report s/main.nut").exits(2).says(&["would replace a file of the add-on"]);
}
