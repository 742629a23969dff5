//! Where `--save` writes, and where it refuses to.

use std::fs;

use coupler_world::BUILTIN_SAVEGAME;

use crate::support::{Outcome, Sandbox, coupler, info, main};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.script("mine", "", "print(\"ran\");").write("mine/lang/english.txt", "STR_A :a\n");
    sandbox
}

fn read(sandbox: &Sandbox, path: &str) -> Vec<u8> {
    fs::read(sandbox.path().join(path)).unwrap()
}

fn names(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path()).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Requires a refusal before the run, which leaves `target` as it was.
#[track_caller]
fn refused(sandbox: &Sandbox, options: &str, target: &str, cause: &str) {
    let state = || (fs::read(sandbox.path().join(target)).ok(), names(sandbox));
    let before = state();
    let outcome = sandbox.run(&format!("run {options} --ticks 2 --format log --save {target}")).exits(2);
    assert_eq!(outcome.says(&[&format!("cannot save to {target}: "), cause]).stdout, "");
    assert!(state() == before, "{target}");
}

fn tar_of_a_script(name: &str) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (file, text) in [("info.nut", info(name, "")), ("main.nut", main("print(\"packed\");"))] {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        tar.append_data(&mut header, format!("inner/{file}"), text.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap()
}

#[test]
fn the_same_run_gives_the_same_bytes_wherever_it_runs_and_leaves_no_other_file() {
    let [one, other] = [sandbox(), sandbox()];
    one.run("run --script mine --ticks 300 --save a").exits(0);
    other.write("b", "an older file").run("run --script mine --ticks 300 --format json --save b").exits(0);
    assert!(read(&one, "a") == read(&other, "b"));
    assert_eq!(names(&other), ["b", "mine"]);
    one.run("run a --ticks 0 --save c").exits(0);
    assert!(read(&one, "a") == read(&one, "c"), "opening and saving changes nothing");
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_run() {
    let sandbox = sandbox();
    for (target, cause) in [
        ("mine", "it is a folder"),
        ("missing/file", "its folder does not exist"),
        ("new/", "it does not name a file"),
        ("mine/main.nut/file", ""),
        (&"x".repeat(300), ""),
    ] {
        refused(&sandbox, "--script mine", target, cause);
    }
    sandbox.write("kept", "precious");
    let mut permissions = fs::metadata(sandbox.path().join("kept")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path().join("kept"), permissions).unwrap();
    refused(&sandbox, "--script mine", "kept", "read-only");
}

#[cfg(windows)]
#[test]
fn what_windows_makes_of_a_name_loses_nothing() {
    let sandbox = sandbox();
    refused(&sandbox, "--script mine", "MINE\\Main.NUT", "a file of the add-on");
    refused(&sandbox, "--script mine", "mine\\main.nut:stream", "allows no ':'");
    refused(&sandbox, "--script mine", "saved.", "no dot or space");
    sandbox.run("run --script mine --report same --save SAME").exits(2).says(&["both --"]);
    sandbox.run("run --script mine --save NUL").exits(2).says(&["for a device"]);
    sandbox.run("bundle --script mine -o aux\\out").exits(2).says(&["for a device"]);
    sandbox.run("new con").exits(2).says(&["for a device"]);
}

#[test]
fn no_input_is_replaced() {
    let sandbox = sandbox();
    sandbox.write("game.sav", BUILTIN_SAVEGAME).write("coupler.toml", "scripts = [\"mine\"]");
    sandbox.write("packed.tar", tar_of_a_script("packed"));
    sandbox.write("libs/lib/library.nut", "").write("libs/lib/main.nut", "");
    sandbox.run("run --script mine --ticks 1 --save first").exits(0);
    fs::hard_link(sandbox.path().join("first"), sandbox.path().join("twin")).unwrap();
    fs::hard_link(sandbox.path().join("mine/main.nut"), sandbox.path().join("code")).unwrap();
    for (options, target, cause) in [
        ("game.sav --script mine", "./mine/../game.sav", "which this run reads"),
        ("--script mine", "game.sav", "a savegame of OpenTTD"),
        ("--config coupler.toml", "coupler.toml", "which this run reads"),
        ("first", "first", "which this run reads"),
        ("first", "twin", "which this run reads"),
        ("first", "mine/info.nut", "the add-on mine"),
        ("--script mine", "mine/lang/english.txt", "the add-on mine"),
        ("--script mine", "code", "the add-on mine"),
        ("--script packed.tar", "packed.tar", "the add-on packed.tar"),
        ("--script mine --content libs", "libs/lib/main.nut", "the add-on libs"),
    ] {
        refused(&sandbox, options, target, cause);
    }
    for _ in 0..2 {
        sandbox.run("run --script mine --ticks 1 --save mine/own.run").exits(0);
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed() {
    let sandbox = sandbox();
    sandbox.write("game.sav", BUILTIN_SAVEGAME).write("old", "");
    for (link, to) in
        [("to-game", "game.sav"), ("to-script", "mine"), ("to-old", "old"), ("to-nothing", "gone")]
    {
        std::os::unix::fs::symlink(to, sandbox.path().join(link)).unwrap();
    }
    refused(&sandbox, "game.sav --script mine", "to-game", "which this run reads");
    refused(&sandbox, "to-game --script mine", "game.sav", "which this run reads");
    refused(&sandbox, "--script mine", "to-script/main.nut", "the add-on mine");
    refused(&sandbox, "--script mine", "to-nothing", "a link to nothing");
    sandbox.run("run --script mine --ticks 1 --save to-old").exits(0);
    assert!(sandbox.path().join("to-old").is_symlink());
    sandbox.run("check old").exits(0).prints(&["mine"]);
}

#[test]
fn a_selection_that_does_not_start_saves_nothing() {
    let sandbox = sandbox();
    sandbox.write("old", "earlier").script("broken", "", "local;");
    sandbox.run("run --script broken --save old").exits(1);
    assert_eq!(read(&sandbox, "old"), b"earlier");
}

#[test]
fn a_run_is_saved_even_if_nobody_reads_its_log() {
    let sandbox = Sandbox::new();
    sandbox.script("talker", "", "for (local i = 0; i < 20000; i++) print(\"a line of some length\");");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = coupler(sandbox.path());
    command.args("run --script talker --ticks 50 --format log --save out".split(' ')).stdout(writer);
    Outcome::of(&mut command).exits(0);
    sandbox.run("check out").exits(0);
}

#[test]
fn scripts_are_found_where_they_were_or_by_name() {
    let sandbox = sandbox();
    sandbox.write("packed.tar", tar_of_a_script("packed")).write("saves/.keep", "");
    sandbox.run("run --script mine --script packed.tar --ticks 1 --save saves/a").exits(0);
    let goes_on = |folder: &str, line: &str| {
        let mut command = coupler(&sandbox.path().join(folder));
        let mut outcome =
            Outcome::of(command.args(line.split(' ')).args(["--ticks", "1", "--format", "log"]));
        outcome.stdout =
            outcome.stdout.split_inclusive('\n').filter(|line| !line.contains("Load()")).collect();
        outcome
    };
    let both = "[MINE] ran\n[PACK] packed\n";
    assert_eq!(goes_on("", "run saves/a").stdout, both);
    assert_eq!(goes_on("saves", "run a").stdout, both);

    fs::rename(sandbox.path().join("mine"), sandbox.path().join("saves/moved")).unwrap();
    sandbox.script("mine", "function GetName() { return \"stranger\"; }", "");
    goes_on("", "run saves/a").exits(2).says(&["cannot find the run's script mine", "version 1 was in mine"]);
    assert_eq!(goes_on("", "run saves/a --content saves --save b").stdout, both);
    assert_eq!(goes_on("", "run b --script moved").stdout, "ran\n", "content folders are remembered");
}

#[test]
fn the_demo_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.run("run --ticks 100 --save demo.run").exits(0);
    sandbox.run("run demo.run --ticks 100").exits(0).prints(&["Growth Plan", "Town Census"]);
}
