use std::fs;

use serde_json::json;

use super::with;
use crate::support::{Sandbox, root};

#[test]
fn shows_what_a_newgrf_defines() {
    let sandbox = with("mines claim_1 arctic");
    let report = sandbox.run("inspect mines.grf --format json").exits(0).json();
    let (grf, found) = (&report["newgrfs"][0], &report["newgrf"]);
    assert_eq!((&grf["grfid"], &grf["version"]), (&json!("4D494E45"), &json!(2)));
    assert_eq!(found["parameters"][0]["key"], "depth_of_shafts");
    assert_eq!(
        (&found["cargoes"][0]["label"], &found["cargoes"][0]["name"]),
        (&json!("SALT"), &json!("Salt"))
    );
    assert_eq!(found["industries"][0]["outputs"], json!([{ "label": "SALT", "rate": 8 }]));
    assert_eq!(found["industries"][1]["inputs"], json!(["SALT", "COAL"]));
    assert_eq!(found["sprite_sets"][1]["form"], "extended");
    sandbox
        .run("inspect mines.grf --language german")
        .exits(0)
        .prints(&["Salzbergwerk", "0 Open pit, 1 Shallow, 2 Deep"]);
    sandbox.run("inspect claim_1.grf").exits(0).prints(&["cargo ID  11"]);
    sandbox.run("inspect arctic.grf").exits(1).says(&["it is active with --climate arctic"]);
}

#[test]
fn shows_the_callbacks_of_one_industry() {
    let sandbox = with("mines");
    sandbox
        .run("inspect mines.grf --industry mine")
        .exits(0)
        .prints(&["Callback 35: monthly production change"]);
    sandbox.run("inspect mines.grf --industry 0 --callback 0").exits(0).prints(&["Callback 00 of tile 00"]);
    sandbox.run("inspect mines.grf --industry salt").exits(2).says(&["00: Salt Mine", "01: Salt Works"]);
    sandbox.run("inspect mines.grf --industry mine --callback 29").exits(2).says(&["callback 29"]);
}

#[test]
fn writes_pictures_but_never_over_an_input() {
    let sandbox = with("mines");
    let size = |name: &str| {
        let png = fs::read(sandbox.path().join(name)).unwrap();
        [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()))
    };
    assert_eq!(sandbox.run("inspect mines.grf --industry mine --png a.png").exits(0).stderr, "");
    sandbox.run("inspect mines.grf --industry mine --png b.png --zoom 2").exits(0);
    // Four stages of two tiles, which are 96 pixels wide together, and margins.
    assert_eq!((size("a.png")[0], size("b.png")[0]), (4 * (96 + 16), 4 * (192 + 16)));
    sandbox.run("inspect mines.grf --industry works --png c.png").exits(0).says(&["--base-set"]);
    sandbox
        .run("inspect mines.grf --industry mine --png mines.grf")
        .exits(2)
        .says(&["would replace mines.grf"]);
    sandbox.run("inspect mines.grf --industry mine --png d.png --layout 2").exits(2).says(&["has 1"]);

    sandbox.run("inspect mines.grf --sprites all").exits(0);
    assert_eq!(size("all/12-normal-8bpp.png"), [8, 30]);
    sandbox.run("inspect mines.grf --sprites all").exits(2).says(&["exists already"]);
}

#[test]
fn shows_a_savegame_a_run_save_and_a_script() {
    let sandbox = Sandbox::new();
    sandbox.write("game", fs::read(root().join("tests/saves/ai_14.sav")).unwrap());
    sandbox.run("inspect game").exits(0).prints(&["savegame of OpenTTD, format 334", "AI of company"]);
    sandbox.run("inspect game --sprites x").exits(2).says(&["--sprites is for NewGRFs"]);

    let setting = "function GetSettings() { AddSetting({ name = \"size\", description = \"How large\", \
                   min_value = 1, max_value = 9, default_value = 4, flags = 0 }); }";
    sandbox.script("towns", setting, "GSTown.SetGrowthRate(0, 5);");
    sandbox.run("inspect towns").exits(0).prints(&[
        "Game Script, API 14",
        "How large (1 to 9)",
        "TownGrowth",
    ]);
    assert_eq!(
        sandbox.run("inspect TOWN --content . --format json").exits(0).json()["script"]["settings"][0]["default"],
        4
    );
    sandbox.run("inspect nothing").exits(2).says(&["no installed NewGRF or script"]);

    sandbox.run("run --script towns --param towns.size=7 --ticks 3 --seed 5 --save a.run").exits(0);
    sandbox.run("inspect a.run").exits(0).prints(&["3 ticks, seed 5", "size=7"]);
}
