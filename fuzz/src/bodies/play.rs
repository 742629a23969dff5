//! Does with a world what `coupler run --save` does.

use coupler_content::{Package, Search};
use coupler_diagnostics::Diagnostic;
use coupler_host::{Checked, Length, LogLine, Resumed, RunSave, Selection, Sink};
use coupler_world::World;

use super::{fixtures, show};

struct Unheard;

impl Sink for Unheard {
    fn log(&mut self, _: LogLine<'_>) {}

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        show([diagnostic]);
    }
}

pub fn check(world: &World, packages: Vec<Package>, resumed: Option<Resumed>) -> Checked {
    let selection = Selection { packages, resumed, ..Selection::default() };
    coupler_host::check(&selection, Search::of(Vec::new()), world)
}

/// `None` if the scripts could not start.
pub fn play(world: World, mut checked: Checked, length: Length) -> Option<RunSave> {
    show(checked.diagnostics.drain(..));
    if !checked.can_start() {
        return None;
    }
    let mut session = checked.start(world, 1);
    session.run(length, &mut Unheard);
    drop((session.results(), session.site_texts()));
    Some(session.save(&mut Unheard))
}

/// Plays past the end of a month, while a script reads the getters of the main classes.
pub fn survey(world: World, resumed: Option<Resumed>) -> bool {
    let surveyor = Package::open(&fixtures::path("tests/run-saves/surveyor")).unwrap();
    let checked = check(&world, vec![surveyor], resumed);
    play(world, checked, Length::Days(32)).is_some()
}
