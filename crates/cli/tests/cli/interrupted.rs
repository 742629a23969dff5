//! An output that cannot be finished leaves everything as it was.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Outcome, Sandbox, coupler, root};

/// Every file and folder, hidden ones too.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut all = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        all.extend(path.is_dir().then(|| contents(&path)).into_iter().flatten());
        all.insert(path.clone(), fs::read(path).unwrap_or_default());
    }
    all
}

#[test]
fn a_full_disk_changes_nothing() {
    let sandbox = Sandbox::new();
    for (from, to) in [
        ("crates/cli/demo/toolworks/toolworks.grf", "set.grf"),
        ("crates/cli/demo/toolworks/bridge.toml", "bridge.toml"),
        ("tests/saves/island_14.sav", "old.sav"),
    ] {
        sandbox.write(to, fs::read(root().join(from)).unwrap());
    }
    let when_full = |line: &str| {
        let before = contents(sandbox.path());
        let mut shell = Command::new("sh");
        shell
            .args(["-c", "ulimit -f 0; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_coupler")])
            .args(line.split(' '));
        shell.current_dir(sandbox.path()).env(coupler_content::GAME_FOLDERS_VARIABLE, "");
        Outcome::of(&mut shell).exits(2).says(&["error[unwritable-output]", "too large"]);
        assert!(contents(sandbox.path()) == before, "{line}");
    };
    when_full("new mine");
    sandbox.run("new mine").exits(0);
    when_full("inspect set.grf --sprites sprites");
    when_full("inspect set.grf --industry 0 --png picture.png");
    when_full("bridge attach set.grf bridge.toml -o out.grf");
    when_full("test mine --junit tests.xml");
    when_full("bundle --script mine -o deep/bundle.tar");
    // These replace what an earlier run has written.
    for line in [
        "run old.sav --script mine --ticks 1 --save a.run",
        "run old.sav --script mine --ticks 1 --report page.html",
        "bundle --script mine -o bundle --into old.sav new.sav",
    ] {
        sandbox.run(line).exits(0);
        when_full(line);
    }
}

#[test]
fn a_process_that_is_told_to_end_clears_up_first() {
    let source = format!("* 08 08 \"MANY\" 00 00 * 0A 01 FF \\w1 {}", "image 255 255 C6 ".repeat(255));
    let sandbox = Sandbox::new();
    sandbox.write("many.grf", coupler_newgrf::nfo::assemble(&source).unwrap());
    let before = contents(sandbox.path());
    let mut child =
        coupler(sandbox.path()).args(["inspect", "many.grf", "--sprites", "out"]).spawn().unwrap();
    while fs::read_dir(sandbox.path()).unwrap().count() == 1 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap();
    let status = child.wait().unwrap();
    // On a busy machine it may finish before the signal comes.
    if sandbox.path().join("out").exists() {
        assert_eq!(fs::read_dir(sandbox.path().join("out")).unwrap().count(), 256);
        fs::remove_dir_all(sandbox.path().join("out")).unwrap();
    } else {
        assert_eq!(status.signal(), Some(15));
    }
    assert!(contents(sandbox.path()) == before);
}

#[test]
fn a_trial_that_is_told_to_end_leaves_no_folder_and_no_game() {
    let sandbox = Sandbox::new();
    let game = sandbox.path().join("game/openttd");
    // It notes its process, and tells Coupler to end.
    let program = format!("#!/bin/sh\necho $$ > '{}.pid'\nkill $PPID\nexec sleep 60\n", game.display());
    sandbox.script("one", "", "").write("game/openttd", program).write("temporary/other", "");
    fs::set_permissions(&game, PermissionsExt::from_mode(0o755)).unwrap();
    let mut trial = coupler(sandbox.path());
    trial.args(["bundle", "--script", "one", "--try", "--openttd", "game"]);
    let status = trial.env("TMPDIR", sandbox.path().join("temporary")).output().unwrap().status;
    assert_eq!(status.signal(), Some(15));
    assert_eq!(contents(&sandbox.path().join("temporary")).len(), 1);
    let probe = format!("kill -0 {}", fs::read_to_string(game.with_extension("pid")).unwrap());
    assert!(!Command::new("sh").args(["-c", &probe]).output().unwrap().status.success());
}
