//! How close a script's `Save()` comes to the game's limits, past which saving kills it.

use coupler_diagnostics::{Diagnostic, Place};
use coupler_squirrel_vm::Value;
use coupler_world::ScriptValue;

use super::saved::{MAX_DEPTH, MAX_STRING_BYTES};
use crate::addon::SETUP_OPS;

/// Operations grow with the game, so they are mentioned sooner than the other two.
const MANY_OPS: u64 = SETUP_OPS as u64 / 2;
const DEEP: usize = MAX_DEPTH * 4 / 5;
const LONG: usize = MAX_STRING_BYTES * 4 / 5;

/// The levels of a value, and the bytes of its longest string.
fn extent(value: &ScriptValue) -> (usize, usize) {
    let above = |inner: &mut dyn Iterator<Item = &ScriptValue>| {
        inner.map(extent).fold((1, 0), |(depth, length), it| (depth.max(it.0 + 1), length.max(it.1)))
    };
    match value {
        ScriptValue::Str(bytes) => (1, bytes.len()),
        ScriptValue::Array(items) => above(&mut items.iter()),
        ScriptValue::Table(slots) => above(&mut slots.iter().flat_map(|(key, value)| [key, value])),
        _ => (1, 0),
    }
}

/// Where a function's name is written.
fn heading(function: &Value) -> Option<Place> {
    let Value::Closure(closure) = function else { return None };
    let end = closure.end();
    let outline = coupler_squirrel_syntax::outline(&coupler_squirrel_syntax::parse(&end.source).ok()?);
    Some(Place::new(&end.source, outline.iter().find(|heading| heading.end == end.span.end)?.span))
}

/// A warning for each limit that a call of `save` has come near.
pub(super) fn warnings(script: &str, save: &Value, operations: u64, data: &ScriptValue) -> Vec<Diagnostic> {
    let (depth, length) = extent(data);
    let nearly = [
        (operations >= MANY_OPS).then(|| {
            let help = "keep the data in a table that Save() can return as it is, which costs nothing";
            (format!("takes {operations} of the {SETUP_OPS} operations that the game allows"), help)
        }),
        (depth >= DEEP).then(|| {
            (format!("returns {depth} of the {MAX_DEPTH} levels that the game saves"), "flatten the data")
        }),
        (length >= LONG).then(|| {
            let help = "split long strings into an array";
            (
                format!("returns a string with {length} of the {MAX_STRING_BYTES} bytes that the game saves"),
                help,
            )
        }),
    ];
    let warning = |(what, help): (String, &str)| {
        let warning = Diagnostic::warning("save-near-limit", format!("Save() of {script} {what}"));
        let warning = heading(save).into_iter().fold(warning, |warning, place| warning.at(place, ""));
        warning.note("past the limit, saving the game ends the script").help(help)
    };
    nearly.into_iter().flatten().map(warning).collect()
}
