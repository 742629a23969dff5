//! Where a script spent its operations, by function, line and stack.

use std::collections::BTreeMap;
use std::sync::Arc;

use coupler_diagnostics::{Place, Source};
use coupler_squirrel_syntax::{Heading, outline, parse};
use coupler_squirrel_vm::{FunctionTrace, StackTrace, Trace};

#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// In the order in which they were compiled. Some never ran.
    pub functions: Vec<FunctionCost>,
    /// Those that ran, in the order of files and lines.
    pub lines: Vec<LineCost>,
    /// Each after its caller. Their `function` is an index in `functions`.
    pub stacks: Vec<StackTrace>,
}

#[derive(Clone, Debug)]
pub struct FunctionCost {
    pub name: String,
    pub place: Place,
    pub calls: u64,
    /// With the API methods that it called, and without the script's functions.
    pub own: u64,
    /// With everything that it called.
    pub total: u64,
}

#[derive(Clone, Debug)]
pub struct LineCost {
    /// The whole line.
    pub place: Place,
    pub runs: u64,
    pub operations: u64,
}

/// Finds what functions are called in the source, which the VM does not know of most.
#[derive(Default)]
pub(crate) struct Titles(BTreeMap<String, BTreeMap<u32, Heading>>);

impl Titles {
    pub fn of(&mut self, function: &FunctionTrace) -> (String, Place) {
        let source: &Arc<Source> = &function.source;
        let headings = self.0.entry(source.name().to_owned()).or_insert_with(|| {
            parse(source).iter().flat_map(outline).map(|heading| (heading.end, heading)).collect()
        });
        let file = source.name().rsplit(['/', '\\']).next().unwrap_or_default();
        let Some(end) = function.end else { return (file.to_owned(), Place::new(source, 0..0)) };
        let heading = headings.get(&end);
        let place = Place::new(source, heading.map_or((end as usize - 1..end as usize).into(), |it| it.span));
        let name = heading.and_then(|it| it.name.clone());
        (name.unwrap_or_else(|| format!("function at {file}:{}", place.line())), place)
    }
}

impl Profile {
    pub(crate) fn of(trace: &Trace) -> Self {
        let mut titles = Titles::default();
        let cost = |function: &FunctionTrace| {
            let (name, place) = titles.of(function);
            let own = function.lines.values().map(|line| line.operations).sum();
            FunctionCost { name, place, calls: function.calls, own, total: 0 }
        };
        let mut functions: Vec<_> = trace.functions.iter().map(cost).collect();
        add_totals(&mut functions, &trace.stacks);

        let mut lines = BTreeMap::new();
        for FunctionTrace { source, lines: own, .. } in &trace.functions {
            for (&number, line) in own.iter().filter(|(_, line)| line.operations > 0) {
                let place = Place::new(source, source.line_span(number));
                let cost = lines.entry((source.name(), number)).or_insert(LineCost {
                    place,
                    runs: 0,
                    operations: 0,
                });
                cost.runs = cost.runs.max(line.runs.unwrap_or(0));
                cost.operations += line.operations;
            }
        }
        Self { functions, lines: lines.into_values().collect(), stacks: trace.stacks.clone() }
    }
}

fn add_totals(functions: &mut [FunctionCost], stacks: &[StackTrace]) {
    let mut below: Vec<_> = stacks.iter().map(|stack| stack.operations).collect();
    for (index, stack) in stacks.iter().enumerate().rev() {
        if let Some(caller) = stack.caller {
            below[caller] += below[index];
        }
        // A function that recurses counts once, at its outermost call.
        let mut callers = std::iter::successors(stack.caller, |&caller| stacks[caller].caller);
        if callers.all(|caller| stacks[caller].function != stack.function) {
            functions[stack.function].total += below[index];
        }
    }
    // Calls too deep for a stack of their own still cost what they cost.
    functions.iter_mut().for_each(|function| function.total = function.total.max(function.own));
}
