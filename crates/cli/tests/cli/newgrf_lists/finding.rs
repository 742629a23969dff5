use serde_json::json;

use super::{assembled, column, with};
use crate::support::{Outcome, Sandbox, coupler};

#[test]
fn reads_the_list_of_a_configuration_from_windows() {
    let sandbox = Sandbox::new();
    let mut tar = tar::Builder::new(Vec::new());
    let (bytes, mut header) = (assembled("mines"), tar::Header::new_ustar());
    header.set_size(bytes.len() as u64);
    tar.append_data(&mut header, "Mines-2/mines.grf", &bytes[..]).unwrap();
    sandbox.write("home/content_download/newgrf/4d494e45-Mines-2.tar", tar.into_inner().unwrap());
    sandbox.write("home/newgrf/My Sets/Follower.GRF", assembled("follower"));
    let md5 = "0".repeat(32);
    let file = format!(
        "\u{feff}[newgrf]\r\n4D494E45|{md5}|mines-2\\mines.grf = 2 7\r\n\r\n\"my sets\\follower.grf\" = \r\n"
    );
    let outcome = sandbox
        .write("home/openttd.cfg", &file)
        .run("check --config home/openttd.cfg --format json")
        .exits(0);
    assert_eq!(column(&outcome, "parameters"), json!([[2, 7], []]));

    sandbox.write("home/openttd.cfg", file + "gone.grf =\r\n41414141|lost.grf =\r\n");
    sandbox.run("check --config home/openttd.cfg").exits(2).says(&[
        "`gone.grf`",
        "openttd.cfg:5",
        "lost.grf (GRFID 41414141)",
    ]);
}

#[test]
fn looks_in_the_games_own_folders() {
    let sandbox = Sandbox::new();
    sandbox.write("home/newgrf/a.grf", assembled("mines"));
    let mut command = coupler(sandbox.path());
    command.env(coupler_content::GAME_FOLDERS_VARIABLE, "home").args(["check", "--newgrf", "Mines"]);
    Outcome::of(&mut command).exits(0).prints(&["a.grf"]);
    sandbox.run("check --newgrf Mines").exits(2).says(&["cannot find the NewGRF `Mines`"]);
}

#[test]
fn parameters_are_the_defaults_unless_given_in_order_or_by_name() {
    let sandbox = with("mines");
    sandbox.write("coupler.toml", "newgrfs = [\"mines.grf\"]\n[params.mines]\ndepth = \"Open pit\"\n3 = 9");
    for (options, expected) in [
        ("--newgrf mines.grf", json!([1])),
        ("--newgrf mines.grf=", json!([])),
        ("--newgrf mines.grf=2,5", json!([2, 5])),
        ("--newgrf mines.grf --param mines.depth_of_shafts=deep", json!([2])),
        ("--config coupler.toml", json!([0, 0, 0, 9])),
        ("--config coupler.toml --param 4D494E45.depth=2", json!([2, 0, 0, 9])),
    ] {
        let outcome = sandbox.run(&format!("check {options} --format json")).exits(0);
        assert_eq!(column(&outcome, "parameters")[0], expected, "{options}");
    }
    sandbox
        .run("check --newgrf mines.grf --param mines.depth=3")
        .exits(2)
        .says(&["from 0 to 2, or open_pit"]);
    sandbox.run("check --newgrf mines.grf --param mines.width=3").exits(2).says(&["no such setting"]);
}

#[test]
fn a_saved_run_finds_its_newgrf_again_or_names_it() {
    let sandbox = with("mines");
    sandbox.run("run --newgrf mines.grf=2 --ticks 1 --save a.run").exits(0);
    assert_eq!(column(&sandbox.run("check a.run --format json").exits(0), "parameters"), json!([[2]]));
    sandbox.run("run a.run --ticks 1 --save mines.grf").exits(2).says(&["would replace mines.grf"]);

    std::fs::remove_file(sandbox.path().join("mines.grf")).unwrap();
    sandbox.write("moved/other.grf", assembled("mines"));
    sandbox.run("run a.run --ticks 1").exits(2).says(&["mines.grf (GRFID 4D494E45, version 2"]);
    sandbox.run("inspect a.run").exits(2).prints(&["4D494E45", "mines.grf"]);
    for options in ["--content moved", "--newgrf moved/other.grf"] {
        let outcome = sandbox.run(&format!("check a.run {options} --format json")).exits(0);
        assert_eq!(column(&outcome, "parameters"), json!([[2]]));
    }
}

#[test]
fn a_damaged_file_is_unreadable_input() {
    let sandbox = Sandbox::new();
    sandbox.write("cut.grf", &assembled("mines")[..250]).write("text.grf", "hello").write("empty.grf", "");
    for command in ["check --newgrf", "run --newgrf", "inspect"] {
        sandbox.run(&format!("{command} cut.grf")).exits(2).says(&["cut.grf: sprite ", ", offset "]);
        sandbox.run(&format!("{command} text.grf")).exits(2).says(&["this is no NewGRF"]);
        sandbox.run(&format!("{command} empty.grf")).exits(2).says(&["empty.grf"]);
    }
    sandbox.run("check cut.grf").exits(2).says(&["--newgrf cut.grf"]);
}
