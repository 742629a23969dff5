//! The same commands, or the same run in two parts, lead to the same world.

use std::collections::BTreeSet;

use coupler_host::{Length, RunSave, Verdict};
use coupler_world::{CompanyId, Journal, World};

use super::{Heard, resume, start};
use crate::support::{Sandbox, root};

const BOTH: &[&str] = &["mayor", "herald"];

fn savegame(name: &str) -> World {
    World::load(name, &std::fs::read(root().join(format!("tests/saves/{name}.sav"))).unwrap()).unwrap()
}

#[test]
fn a_second_world_fed_only_the_commands_has_the_same_hash_after_five_years() {
    let mut first = savegame("network_14");
    first.start_journal();
    first.set("economy.inflation=on").unwrap();
    let (mut session, mut heard) = (start(first, None, BOTH).unwrap(), Heard::default());
    assert_eq!(session.run(Length::Years(5), &mut heard), Verdict::Fine, "{:?}", heard.0);
    let calls = session.results().into_iter().flat_map(|script| script.calls);
    let kinds: BTreeSet<_> = calls.filter(|(_, calls)| calls.done > 0).map(|(method, _)| method).collect();
    assert!(kinds.len() >= 45, "{} kinds: {kinds:?}", kinds.len());
    assert!(!session.world().companies().contains(CompanyId(0)), "the mayor has ruined it");
    let mut save = session.save(&mut heard);
    let mut read = RunSave::from_bytes("save", &save.to_bytes().unwrap()).unwrap();
    // A file has no journal.
    [&mut save, &mut read].into_iter().for_each(|it| it.world.start_journal());
    assert!(read == save);

    let sent = serde_json::to_string(session.world().journal().unwrap()).unwrap();
    let mut journal: Journal = serde_json::from_str(&sent).unwrap();
    let replayed = |journal: &Journal| {
        let mut second = savegame("network_14");
        second.replay(journal).unwrap();
        second.state_hash()
    };
    assert_eq!(replayed(&journal), session.world().state_hash());
    journal.commands.pop();
    journal.commands.pop();
    assert_ne!(replayed(&journal), session.world().state_hash());
}

/// Equality covers the indexes that a file leaves out, which the hash does not.
#[test]
fn a_world_is_the_same_after_a_reload_in_every_climate_and_version() {
    let names =
        ["economy_arctic", "economy_tropic", "economy_toyland", "network_13", "network_15", "boards_15"];
    for name in names.into_iter().chain(["wallclock_14"]) {
        let mut session = start(savegame(name), None, &["herald"]).unwrap();
        session.run(Length::Ticks(3000), &mut Heard::default());
        let save = session.save(&mut Heard::default());
        assert!(RunSave::from_bytes(name, &save.to_bytes().unwrap()).unwrap() == save, "{name}");
    }
}

#[test]
fn three_years_in_one_go_equal_three_years_with_reloads() {
    let begin = || start(savegame("network_14"), None, BOTH).unwrap();
    let (mut whole, mut parts, mut heard) = (begin(), begin(), Heard::default());
    assert_eq!(whole.run(Length::Years(3), &mut heard), Verdict::Fine);
    for _ in 0..3 {
        assert_eq!(parts.run(Length::Years(1), &mut heard), Verdict::Fine);
        let save = parts.save(&mut heard);
        let read = RunSave::from_bytes("save", &save.to_bytes().unwrap()).unwrap();
        assert!(read == save);
        parts = resume(read, BOTH).unwrap();
    }
    assert_eq!(parts.world().state_hash(), whole.world().state_hash());
}

#[test]
fn the_hash_follows_the_seed_and_a_saved_run_keeps_its_stream() {
    let sandbox = Sandbox::new();
    sandbox.script("idle", "", "");
    let hash = |options: &str| {
        let run = sandbox.run(&format!("run --format json {options}")).exits(0).json()["run"].clone();
        (run["seed"].as_u64().unwrap(), run["state_hash"].as_str().unwrap().to_owned())
    };
    let whole = hash("--script idle --seed 5 --ticks 600");
    assert_eq!(whole.1.len(), 16);
    assert_ne!(hash("--script idle --seed 5 --ticks 300 --save half"), whole);
    assert_eq!(hash("half --ticks 300"), whole);
    assert_eq!(hash("half --ticks 300 --seed 5"), whole);
    assert_ne!(hash("half --ticks 300 --seed 6").1, whole.1);
}
