//! `--into`, on savegames that the game wrote.

use coupler_bundle::link::{ADOPTION_KEY, SAVED_KEY};
use coupler_savegame::{GameScript, Savegame, ScriptValue};

use crate::support::{Sandbox, root};

fn text(text: &str) -> ScriptValue {
    ScriptValue::Str(text.into())
}

impl Sandbox {
    /// With `old.sav`, the script `keeper` that it may hold, and another script.
    fn with_savegame(name: &str) -> Sandbox {
        let sandbox = Sandbox::new();
        for file in ["info.nut", "main.nut", "lang/english.txt"] {
            let path = format!("keeper/{file}");
            sandbox.write(&path, std::fs::read(root().join("tests/saves").join(&path)).unwrap());
        }
        sandbox
            .wordy("one", &["A"])
            .write("old.sav", std::fs::read(root().join("tests/saves").join(name)).unwrap());
        sandbox
    }

    fn savegame(&self, name: &str) -> Savegame {
        Savegame::read(&std::fs::read(self.path().join(name)).unwrap()).unwrap()
    }
}

#[test]
fn only_the_script_changes_and_its_data_stays() {
    for name in ["network_13.sav", "network_14.sav", "network_15.sav"] {
        let sandbox = Sandbox::with_savegame(name);
        sandbox.run("bundle --script one --script keeper -o out --into old.sav new.sav").exits(0);
        let (old, new) = (sandbox.savegame("old.sav"), sandbox.savegame("new.sav"));
        let (before, after) = (old.game_script().unwrap(), new.game_script().unwrap());
        assert_eq!((&*after.name, &*after.settings, after.version), ("Coupler Bundle", "keep_level=3", 1));
        let Some(ScriptValue::Table(mut slots)) = before.data.clone() else { panic!("{before:?}") };
        let note = [
            ("name", text("keeper")),
            ("version", ScriptValue::Int(7)),
            ("has_data", ScriptValue::Bool(true)),
        ];
        slots.push((
            text(ADOPTION_KEY),
            ScriptValue::Table(note.map(|(key, value)| (text(key), value)).into()),
        ));
        assert_eq!(after.data, Some(ScriptValue::Table(slots)));
        assert!(
            Savegame::read(&new.with_game_script(&before).unwrap()).unwrap().unpacked() == old.unpacked()
        );
        assert_eq!(sandbox.strings("out")[2], "one says A");

        // It can be done again, also to its own result.
        sandbox.run("bundle --script one --script keeper -o out --into old.sav new.sav").exits(0);
        sandbox.run("bundle --script keeper -o out --into new.sav newer.sav --param level=5").exits(0);
        assert_eq!(
            sandbox.savegame("newer.sav").game_script().unwrap(),
            GameScript { settings: "keep_level=5".into(), ..after }
        );
    }
}

#[test]
fn saved_strings_keep_their_numbers_without_their_script() {
    let sandbox = Sandbox::with_savegame("network_14.sav");
    sandbox.run("bundle --script keeper -o alone").exits(0);
    let saved = sandbox.strings("alone")[..2].to_vec();
    sandbox
        .run("bundle --script one -o without --into old.sav new.sav")
        .exits(0)
        .says(&["keeper", "will not run"]);
    assert!(sandbox.strings("without").starts_with(&saved));
    sandbox.write("keeper/lang/english.txt", "STR_OTHER :changed");
    sandbox.run("bundle --script keeper -o upgraded --into old.sav new.sav").exits(0);
    assert_eq!(sandbox.strings("upgraded")[..3], [&saved[0], &saved[1], "changed"]);
}

#[test]
fn a_game_without_a_script_gets_a_note_that_says_so() {
    let sandbox = Sandbox::with_savegame("lzo_14.sav");
    let none = GameScript { name: String::new(), settings: String::new(), version: -1, data: None };
    sandbox.write("old.sav", sandbox.savegame("old.sav").with_game_script(&none).unwrap());
    sandbox.run("bundle --script one -o out --into old.sav new.sav").exits(0);
    let note =
        [("name", text("")), ("version", ScriptValue::Int(-1)), ("has_data", ScriptValue::Bool(false))];
    let note = ScriptValue::Table(note.map(|(key, value)| (text(key), value)).into());
    let data = sandbox.savegame("new.sav").game_script().unwrap().data;
    assert_eq!(data, Some(ScriptValue::Table(vec![(text(ADOPTION_KEY), note)])));
}

#[test]
fn no_game_is_put_at_risk() {
    let sandbox = Sandbox::with_savegame("network_14.sav");
    let old = sandbox.savegame("old.sav");
    let data = Some(ScriptValue::Table(vec![(text(SAVED_KEY), ScriptValue::Int(1))]));
    sandbox.write(
        "played.sav",
        old.with_game_script(&GameScript { data, ..old.game_script().unwrap() }).unwrap(),
    );
    std::fs::hard_link(sandbox.path().join("old.sav"), sandbox.path().join("link.sav")).unwrap();
    sandbox.write("other.sav", coupler_world::BUILTIN_SAVEGAME);
    sandbox.run("bundle --script one -o used").exits(0);
    for (options, words) in [
        ("-o out --into old.sav ./old.sav", "never changed"),
        ("-o out --into old.sav link.sav", "never changed"),
        ("-o out --into old.sav played.sav", "has been played"),
        ("-o out --into old.sav other.sav", "has been played"),
        ("-o out --into old.sav one/main.nut", "not a savegame"),
        ("-o out --into old.sav out/new.sav", "overlaps"),
        ("-o out --into one/main.nut new.sav", "not-a-savegame"),
        ("-o used --into old.sav new.sav", "lock-conflict"),
    ] {
        sandbox.refuses(&format!("bundle --script one {options}"), 2, &[words]);
    }
    sandbox.run("bundle --script one -o used --into old.sav new.sav --fresh").exits(0);
}
