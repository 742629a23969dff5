//! `--save`, going on from its file, and the state hash.

mod damage;
mod fixture;
mod paths;
mod replay;
mod scripts;

use coupler_content::Search;
use coupler_diagnostics::Diagnostic;
use coupler_host::{LogLine, Resumed, RunSave, Selection, Session, Sink, Verdict, check};
use coupler_world::World;
use rmpv::Value;

use crate::fuzzed::bodies::run_save::{HEADER, sealed, unsealed};
use crate::support::root;

/// A file's contents as a tree, read without the product's help.
fn contents(file: &[u8]) -> Value {
    rmpv::decode::read_value(&mut &unsealed(file)[..]).unwrap()
}

fn encoded(tree: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, tree).unwrap();
    bytes
}

#[derive(Default)]
struct Heard(Vec<Diagnostic>);

impl Sink for Heard {
    fn log(&mut self, _: LogLine<'_>) {}

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }
}

/// Starts scripts of `tests/run-saves` on a world, or gives the reasons why they do not start.
fn start(world: World, resumed: Option<Resumed>, names: &[&str]) -> Result<Session, Vec<Diagnostic>> {
    let path = |name| root().join("tests/run-saves").join(name).to_string_lossy().into_owned();
    let selection = Selection { scripts: names.iter().map(path).collect(), resumed, ..Selection::default() };
    let checked = check(&selection, Search::of(Vec::new()), &world);
    if checked.verdict == Verdict::Fine { Ok(checked.start(world, 7)) } else { Err(checked.diagnostics) }
}

fn resume(RunSave { history, world }: RunSave, names: &[&str]) -> Result<Session, Vec<Diagnostic>> {
    let origins = vec![root().join("tests/run-saves")];
    start(world, Some(Resumed { history, origins, ..Resumed::default() }), names)
}
