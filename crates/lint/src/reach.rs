//! Whether a script gets to a mistake, and so how much the mistake weighs.

use std::collections::BTreeSet;

use coupler_diagnostics::{Diagnostic, Severity};
use rustc_hash::FxHashMap;

use crate::Subject;

/// What the game calls on the main class.
pub(crate) const ENTRIES: [&str; 4] = ["constructor", "Start", "Save", "Load"];

/// What stands between the start of some code and a place in it. Each outweighs those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    pub mentions: Vec<(Callee<'a>, Guard)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Start<'a> {
    File { is_optional: bool },
    Function(Callee<'a>),
}

/// A function's name, with that of its class or table where the code gives one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Callee<'a> {
    pub owner: Option<&'a str>,
    pub name: &'a str,
}

pub(crate) struct Finding {
    pub diagnostic: Diagnostic,
    /// Whether the script gets an error there, which ends it unless it is caught.
    pub throws: bool,
    pub body: usize,
    pub guard: Guard,
    pub in_library: bool,
}

/// The lightest guard on the way to each body. `optional` is that on the way to an optional file.
fn guards(subject: &Subject, bodies: &[Body], optional: Guard) -> Vec<Guard> {
    let mut by_callee = FxHashMap::<Callee, Vec<usize>>::default();
    let mut pending = BTreeSet::new();
    for (index, body) in bodies.iter().enumerate() {
        match body.start {
            Start::File { is_optional } => {
                _ = pending.insert((if is_optional { optional } else { Guard::None }, index))
            }
            Start::Function(callee @ Callee { owner, name }) => {
                // A constructor runs when its class is called.
                let called_as = owner.filter(|_| name == "constructor").unwrap_or(name);
                by_callee.entry(Callee { owner: None, name: called_as }).or_default().push(index);
                owner.inspect(|_| by_callee.entry(callee).or_default().push(index));
                if owner == Some(subject.main_class) && ENTRIES.contains(&name) {
                    pending.insert((Guard::None, index));
                } else if ENTRIES[1..].contains(&name) || is_metamethod(name) {
                    // A base of the main class may supply an entry, and operators run without being named.
                    pending.insert((Guard::Condition, index));
                }
            }
        }
    }
    let mut guards = vec![Guard::Dead; bodies.len()];
    let mut best_mentions = FxHashMap::default();
    while let Some((guard, index)) = pending.pop_first() {
        if guard >= guards[index] {
            continue;
        }
        guards[index] = guard;
        for &(named, on_the_way) in &bodies[index].mentions {
            let is_found = named.owner.is_some() && by_callee.contains_key(&named);
            // Even then a subclass may have a function of its own in that one's place.
            for callee in [named, Callee { owner: None, ..named }] {
                let Some(namesakes) = by_callee.get(&callee) else { continue };
                let is_sure = namesakes.len() == 1 && (callee == named || !is_found);
                let guard = guard.max(on_the_way).max(if is_sure { Guard::None } else { Guard::Condition });
                let best = best_mentions.entry(callee).or_insert(Guard::Dead);
                if guard < *best {
                    *best = guard;
                    pending.extend(namesakes.iter().map(|&body| (guard, body)));
                }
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

/// It does not matter which of the optional files a script loads, if it cannot get through any of them.
fn is_every_option_fatal(bodies: &[Body], findings: &[Finding]) -> bool {
    let fatal: BTreeSet<_> =
        findings.iter().filter(|it| it.throws && it.guard == Guard::None).map(|it| it.body).collect();
    let is_optional = |index: &usize| matches!(bodies[*index].start, Start::File { is_optional: true });
    (0..bodies.len()).filter(is_optional).all(|index| fatal.contains(&index))
}

pub(crate) fn judge(subject: &Subject, bodies: &[Body], findings: Vec<Finding>) -> Vec<Diagnostic> {
    let is_doomed = subject.needs_optional_file && is_every_option_fatal(bodies, &findings);
    let guards = guards(subject, bodies, if is_doomed { Guard::None } else { Guard::Condition });
    let weigh = |Finding { diagnostic, throws, body, guard, in_library }| {
        let guard: Guard = guards[body].max(guard);
        let (severity, note) = match guard {
            _ if !throws => return Some(Diagnostic { severity: Severity::Warning, ..diagnostic }),
            Guard::None => (Severity::Error, "the script dies here, and no condition keeps it away"),
            // Names say too little about which parts of a library a script uses.
            _ if in_library => return None,
            Guard::Condition => (Severity::Warning, "the script dies if a condition ever leads it here"),
            Guard::Caught => (Severity::Warning, "this throws an error, which a `try` catches"),
            Guard::Dead => (Severity::Warning, "the script would die here, but nothing seems to lead here"),
        };
        Some(Diagnostic { severity, ..diagnostic }.note(note))
    };
    findings.into_iter().filter_map(weigh).collect()
}
