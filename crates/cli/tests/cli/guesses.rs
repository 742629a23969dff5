//! What people type before they have read the manual either works, or is told what would.

use std::fs;

use coupler_content::GAME_FOLDERS_VARIABLE;

use crate::support::{Outcome, Sandbox, coupler, info, root};

/// Runs in the folder `desk`, beside the game's folder `openttd`.
fn as_player(sandbox: &Sandbox, arguments: &[&str]) -> Outcome {
    let mut command = coupler(&sandbox.write("desk/notes", "").path().join("desk"));
    Outcome::of(command.env(GAME_FOLDERS_VARIABLE, sandbox.path().join("openttd")).args(arguments))
}

fn player() -> Sandbox {
    let sandbox = Sandbox::new();
    let savegame = fs::read(root().join("tests/saves/island_14.sav")).unwrap();
    sandbox.script("one", "", "").write("openttd/save/Hill & Co., 1950.sav", savegame);
    sandbox
}

#[test]
fn a_savegame_goes_by_its_name_in_the_game() {
    let sandbox = player();
    for name in ["Hill & Co., 1950", "Hill & Co., 1950.sav"] {
        as_player(&sandbox, &["check", name, "--script", "../one"]).exits(0).prints(&["Co., 1950.sav"]);
    }
    as_player(&sandbox, &["inspect", "Hill & Co., 1950.sav"]).exits(0).prints(&["savegame of OpenTTD"]);
    sandbox.write("desk/Hill & Co., 1950.sav", "this one is nearer");
    as_player(&sandbox, &["check", "Hill & Co., 1950.sav"]).exits(2).says(&["not-a-savegame"]);
}

#[test]
fn only_install_puts_the_new_savegame_among_the_games() {
    let sandbox = player();
    let bundle = |rest: &[&str]| {
        as_player(&sandbox, &[&["bundle", "--script", "../one", "--into", "Hill & Co., 1950"], rest].concat())
    };
    let exists = |path: &str| sandbox.path().join(path).exists();
    bundle(&["mix", "-o", "out"]).exits(0).says(&["the game will not list mix"]);
    bundle(&["./here.sav", "--install"]).exits(0);
    assert!(exists("desk/mix") && exists("desk/here.sav"));
    assert_eq!(sandbox.path().join("openttd/save").read_dir().unwrap().count(), 1);
    bundle(&["mix", "--install"]).exits(0);
    assert!(exists("openttd/save/mix.sav"));
    bundle(&["Hill & Co., 1950", "--install"]).exits(2).says(&["it is the old savegame"]);
}

#[test]
fn a_configuration_goes_by_the_games_name_or_by_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.script("one", "", "").script("two", "", "");
    let chooses = |name: &str| format!("[game_scripts]\r\n{name} = \r\n");
    sandbox.write("openttd/openttd.cfg", chooses("one")).write("apart/openttd/openttd.cfg", chooses("two"));
    let arguments = ["check", "--config", "openttd.cfg", "--content", sandbox.path().to_str().unwrap()];
    as_player(&sandbox, &arguments).exits(0).prints(&["[ONE_]"]);
    let mut on_linux = coupler(sandbox.path());
    on_linux.env_remove(GAME_FOLDERS_VARIABLE).env("XDG_CONFIG_HOME", sandbox.path().join("apart"));
    Outcome::of(on_linux.args(arguments)).exits(0).prints(&["[TWO_]"]);

    sandbox
        .write("mix/coupler.toml", "scripts = ['../two']")
        .run("check --config mix")
        .exits(0)
        .prints(&["[TWO_]"]);
}

#[test]
fn one_member_is_upgraded_by_naming_it_after_the_recipe() {
    let sandbox = Sandbox::new();
    sandbox.script("older", "", "").script("two", "", "").script("newer", "", "");
    sandbox.write("older/info.nut", info("one", ""));
    sandbox.write("newer/info.nut", info("one", "").replace("return 1;", "return 2;"));
    let members = |options: &str| {
        sandbox.run(&format!("bundle --content . -o mix {options}")).exits(0);
        let recipe = fs::read_to_string(sandbox.path().join("mix/coupler.toml")).unwrap();
        recipe.split('"').filter(|it| it.contains('@')).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(members("--script one@1 --script two"), "one@1 two@1");
    assert_eq!(members("--config mix"), "one@1 two@1");
    assert_eq!(members("--config mix --script One"), "one@2 two@1");
}

#[test]
fn a_wrong_guess_is_told_what_would_work() {
    let sandbox = Sandbox::new();
    sandbox.script("one", "", "").write("notepad/info.nut.txt", "").write("set.nml", "grf {}");
    sandbox.write("one.zip", [&b"PK\x03\x04"[..], &[7; 600]].concat());
    sandbox.write("one.tar", [&b"\x1F\x8B"[..], &[7; 600]].concat());
    sandbox.write("windows.toml", "scripts = [\"C:\\Users\\me\"]");
    for (line, advice) in [
        ("bundle one two three --install", "each script follows a --script"),
        ("bundle old.sav --script one --install", "--into OLD.sav NEW.sav"),
        ("bundle --script one", "add --install"),
        ("check --script Busy Bee", "in quotes if its name has spaces"),
        ("check windows.toml", "`--config windows.toml`"),
        ("check --config windows.toml", "write a path with `/`"),
        ("check --script notepad", "rename info.nut.txt to info.nut"),
        ("check --script one.zip", "it is a zip file"),
        ("check --script one.tar", "compressed with gzip"),
        ("check --newgrf set.nml", "build it with nmlc"),
        ("inspect set.nml", "build it with nmlc"),
    ] {
        sandbox.run(line).exits(2).says(&[advice]);
    }
    sandbox.run("check --script one/main.nut").exits(0).prints(&["[ONE_]"]);
}

#[test]
fn tests_are_found_from_around_and_within_their_folder() {
    let sandbox = Sandbox::new();
    sandbox.script("mine", "", "").write("mine/tests/growth.nut", "function test_a() {}");
    sandbox.write("mine/tests/town_growth.nut", "function test_b() {}").write("mine/tests/util.nut", "");
    for path in [".", "mine/tests"] {
        sandbox.run(&format!("test {path}")).exits(0).prints(&["2 passed"]);
    }
    sandbox.run("test mine/tests/growth.nut").exits(0).prints(&["test_a ... ok", "1 passed"]);
    sandbox.run("test mine/tests/util.nut").exits(2).says(&["there is no test in mine/tests/util.nut"]);
}

#[test]
fn a_member_that_cannot_live_is_bundled_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.script("sound", "", "if (GSBase.Chance(1, 2)) Rare();").script(
        "broken",
        "",
        "AILog.Info(\"a\");",
    );
    let outcome = sandbox.run("bundle --script sound --script broken -o out").exits(0);
    assert_eq!(outcome.stderr.matches("member-dies").count(), 1);
    outcome.says(&["broken is likely to die", "main.nut:2"]);
    sandbox.run("check --script broken").exits(1).prints(&["did you mean `GSLog`?"]);
}

#[test]
fn a_language_file_in_utf16_keeps_its_strings_in_a_bundle() {
    let sandbox = Sandbox::new();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = "\u{feff}STR_A :Café\r\n".encode_utf16().flat_map(order).collect();
        sandbox.script("one", "", "GSText(GSText.STR_A);").write("one/lang/english.txt", bytes);
        let outcome = sandbox.run("bundle --script one -o out --fresh").exits(0).says(&["is in UTF-16"]);
        assert!(!outcome.stderr.contains("member-dies"));
        assert!(fs::read_to_string(sandbox.path().join("out/lang/english.txt")).unwrap().contains(":Café\n"));
    }
}
