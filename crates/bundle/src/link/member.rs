//! The files of one member as the bundle has them. A syntax error would end the whole bundle in the game, so each
//! is compiled here first.

use std::collections::BTreeMap;

use coupler_diagnostics::{Diagnostic, Place, Source};
use coupler_squirrel_vm::Vm;

use super::layout::Unit;
use super::names::Renames;
use super::rewrite::{Context, rewrite};
use super::waiting::Waiting;
use super::{Linked, quote, twin};

pub fn link(
    units: &[Unit],
    waiting: &Waiting,
    renames: &Renames,
    first_function: usize,
    linked: &mut Linked,
) {
    let functions = &waiting.survey.functions;
    let mut twinned = vec![BTreeMap::<usize, Vec<usize>>::new(); units.len()];
    for (index, function) in functions.iter().enumerate().filter(|&(index, _)| waiting.has_twin[index]) {
        twinned[function.unit].entry(function.depth).or_default().push(index);
    }
    // One compiler for all, since constants carry over from file to file.
    let mut vm = Vm::new(usize::MAX);
    let mut compile = |text: &str| vm.compile(&Source::new("the linked code", text)).map(drop);

    for (index, (unit, by_depth)) in units.iter().zip(twinned).enumerate() {
        let cx = Context { index, unit, waiting, renames, first_function };
        let source = rewrite(cx);
        let mut text = if unit.starts_library { "this = ::_coupler.Libraries.home; " } else { "" }.to_owned();
        text.extend(
            by_depth.keys().map(|&depth| format!("::_coupler.Require({}); ", quote(&unit.twin_path(depth)))),
        );
        text += &source.whole();
        if let Err(error) = compile(&text) {
            linked.diagnostics.push(explain(unit, &error));
            continue;
        }
        linked.add(unit.output_path(), &text);

        for (depth, indexes) in by_depth {
            let mut twins: Vec<_> =
                indexes.into_iter().map(|it| (&functions[it], twin::write(cx, &source, it))).collect();
            twins.sort_by_key(|(function, _)| function.tree.span);
            twins.retain(|(function, twin)| {
                let Err(error) = compile(&twin.text) else { return true };
                let place = Place::new(
                    &unit.file.source,
                    function.tree.span.start as usize..function.tree.body.span.start as usize,
                );
                linked.diagnostics.push(
                    Diagnostic::warning(
                        "cannot-share-turns",
                        "the other scripts will wait whenever this function does",
                    )
                    .at(place, "")
                    .note(format!("the form of it that takes turns does not compile: {}", error.message)),
                );
                false
            });
            linked.add(unit.twin_path(depth), &twin::file(twins.iter().map(|(_, twin)| twin)));
        }
    }
}

/// The file's own error if it has one, since that has the right place.
fn explain(unit: &Unit, error: &Diagnostic) -> Diagnostic {
    let source = &unit.file.source;
    Vm::new(usize::MAX).compile(source).err().unwrap_or_else(|| {
        let line = error.labels.first().map_or(1, |label| label.place.line());
        Diagnostic::error("cannot-link", format!("this code does not compile in a bundle: {}", error.message))
            .at(Place::new(source, source.line_span(line)), "")
    })
}
