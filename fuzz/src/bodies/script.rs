//! A Game Script's `main.nut`: checked, linted, and run against the whole API.

use coupler_content::Package;
use coupler_host::Length;

use super::{fixtures, play, show};

pub(super) const INFO: &str = include_str!("../../../tests/run-saves/surveyor/info.nut");
pub(super) const ENGLISH: &str = include_str!("../../../tests/run-saves/herald/lang/english.txt");

pub fn seeds() -> Vec<Vec<u8>> {
    fixtures::files("tests/cases", "main.nut")
}

pub fn run(input: &[u8]) -> bool {
    let files =
        [("info.nut", INFO.as_bytes()), ("main.nut", input), ("lang/english.txt", ENGLISH.as_bytes())];
    let mut world = fixtures::small_world();
    world.set("script.script_max_memory_megabytes=16").unwrap();
    let checked = play::check(&world, vec![Package::from_memory("input", &files)], None);
    show(checked.lint(|_| true));
    play::play(world, checked, Length::Ticks(20)).is_some()
}
