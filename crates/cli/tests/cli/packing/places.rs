//! Where a bundle may be written.

use super::files;
use crate::support::{Outcome, Sandbox, coupler};

#[test]
fn only_a_bundle_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.wordy("one", &["A"]).write("letters/a.txt", "Dear").write("file", "").write("other.tar", "x");
    sandbox.run("bundle --script one -o edited").exits(0);
    sandbox.write("edited/lang/notes.txt", "mine");
    for (output, words) in [
        ("letters", "it holds a.txt"),
        ("edited", "it holds lang/notes.txt"),
        ("one", "not part of a bundle"),
        ("one/dist", "lies within the add-on"),
        ("file", "not a bundle"),
        ("file/out", "cannot write file/out"),
        ("other.tar", "not a bundle"),
        ("out.zip", "only from folders"),
        (".", "working folder"),
    ] {
        sandbox.refuses(&format!("bundle --script one -o {output}"), 2, &[words]);
    }
    sandbox.run("bundle --script one -o deep/down/out").exits(0);
    sandbox.write("deep/down/out/.DS_Store", "").run("bundle --script one -o deep/down/out").exits(0);
    assert!(files(sandbox.path()).keys().all(|path| !path.contains(".coupler-")));
}

#[test]
fn install_builds_on_what_is_installed() {
    let sandbox = Sandbox::new();
    sandbox.wordy("one", &["A"]).wordy("two", &["A"]);
    sandbox.refuses("bundle --script one --install", 2, &["cannot tell where"]);
    let run = |line: &str| {
        let mut command = coupler(sandbox.path());
        Outcome::of(command.env(coupler_content::GAME_FOLDERS_VARIABLE, "home").args(line.split(' ')))
            .exits(0)
    };
    run("bundle --script one --install")
        .prints(&["Installed home/game/coupler-bundle", "Game Script Settings"]);
    run("bundle --script two -o elsewhere").says(&["lock-conflict", "home/game/coupler-bundle"]);
    run("bundle --script two --install -o copy");
    assert_eq!(sandbox.strings("home/game/coupler-bundle")[0], "one says A");
    assert!(files(&sandbox.path().join("copy")) == files(&sandbox.path().join("home/game/coupler-bundle")));

    run("bundle --script two --install --name ../Up");
    let installed: Vec<_> =
        files(sandbox.path()).into_keys().filter(|it| it.ends_with("coupler.lock")).collect();
    assert_eq!(installed.iter().filter(|path| path.starts_with("home/game/")).count(), 2, "{installed:?}");
    run("list").prints(&["../Up", "it is a bundle"]);
}
