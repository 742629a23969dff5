//! Whether a script gets to a mistake, and so how much the mistake weighs.

use std::collections::BTreeSet;

use coupler_diagnostics::{Diagnostic, Severity};
use rustc_hash::FxHashMap;

use crate::Subject;

/// What the game calls on the main class.
const ENTRIES: [&str; 4] = ["constructor", "Start", "Save", "Load"];

/// What stands between the start of some code and a place in it. Each outweighs those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Guard {
    None,
    Condition,
    /// An error there is caught.
    Caught,
    /// Nothing leads there.
    Dead,
}

/// Code that is reached as a whole.
pub(crate) struct Body<'a> {
    pub start: Start<'a>,
    /// The names that it uses.
    pub mentions: Vec<(&'a str, Guard)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Start<'a> {
    File { is_optional: bool },
    Function { owner: Option<&'a str>, name: &'a str },
}

pub(crate) struct Finding {
    pub diagnostic: Diagnostic,
    /// Whether the script gets an error there, which ends it unless it is caught.
    pub throws: bool,
    pub body: usize,
    pub guard: Guard,
    pub in_library: bool,
}

/// The lightest guard on the way to each body.
fn guards(subject: &Subject, bodies: &[Body]) -> Vec<Guard> {
    let mut by_name = FxHashMap::<&str, Vec<usize>>::default();
    let mut pending = BTreeSet::new();
    for (index, body) in bodies.iter().enumerate() {
        match body.start {
            Start::File { is_optional } => {
                pending.insert((if is_optional { Guard::Condition } else { Guard::None }, index));
            }
            Start::Function { owner, name }
                if owner == Some(subject.main_class) && ENTRIES.contains(&name) =>
            {
                pending.insert((Guard::None, index));
            }
            // A constructor runs when its class is named.
            Start::Function { owner: Some(owner), name: "constructor" } => {
                by_name.entry(owner).or_default().push(index);
            }
            Start::Function { name, .. } => {
                by_name.entry(name).or_default().push(index);
                // A base of the main class may supply an entry, and operators run without being named.
                if ENTRIES.contains(&name) || name.starts_with('_') && is_metamethod(name) {
                    pending.insert((Guard::Condition, index));
                }
            }
        }
    }
    let mut guards = vec![Guard::Dead; bodies.len()];
    let mut best_mention = FxHashMap::default();
    while let Some((guard, index)) = pending.pop_first() {
        if guard >= guards[index] {
            continue;
        }
        guards[index] = guard;
        for &(name, on_the_way) in &bodies[index].mentions {
            let Some(namesakes) = by_name.get(name) else { continue };
            let which = if namesakes.len() > 1 { Guard::Condition } else { Guard::None };
            let guard = guard.max(on_the_way).max(which);
            let best = best_mention.entry(name).or_insert(Guard::Dead);
            if guard < *best {
                *best = guard;
                pending.extend(namesakes.iter().map(|&callee| (guard, callee)));
            }
        }
    }
    guards
}

fn is_metamethod(name: &str) -> bool {
    "_add _call _cloned _cmp _delslot _div _get _modulo _mul _newslot _nexti _set _sub _tostring _typeof _unm"
        .split(' ')
        .any(|known| known == name)
}

pub(crate) fn judge(subject: &Subject, bodies: &[Body], findings: Vec<Finding>) -> Vec<Diagnostic> {
    let guards = guards(subject, bodies);
    let weigh = |Finding { diagnostic, throws, body, guard, in_library }| {
        let guard: Guard = guards[body].max(guard);
        let (severity, note) = match guard {
            _ if !throws => return Some(Diagnostic { severity: Severity::Warning, ..diagnostic }),
            Guard::None => (Severity::Error, "the script dies when it gets here"),
            // Names say too little about which parts of a library a script uses.
            _ if in_library => return None,
            Guard::Condition => {
                (Severity::Warning, "the script dies if it gets here, which takes a condition")
            }
            Guard::Caught => (Severity::Warning, "this throws an error, which a `try` catches"),
            Guard::Dead => (Severity::Warning, "this would end the script, but nothing leads here"),
        };
        Some(Diagnostic { severity, ..diagnostic }.note(note))
    };
    findings.into_iter().filter_map(weigh).collect()
}
