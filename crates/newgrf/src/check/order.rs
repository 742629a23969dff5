//! Looks for a load order in which more NewGRFs are active, or fewer take from each other.

use std::collections::BTreeSet;

use coupler_diagnostics::{Diagnostic, Severity};

use super::Check;
use super::takings::{self, Takings};
use crate::Status;

/// How an order fares. NewGRFs go by their places in the order that was given.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Attempt {
    /// Disabled NewGRFs and clashes together. The search goes on from the attempt with the fewest.
    faults: usize,
    /// How many moves it took, so that the order stays close to the given one.
    moves: usize,
    order: Vec<usize>,
    disabled: BTreeSet<usize>,
    /// Pairs of which one takes from the other, the lower number first.
    clashes: BTreeSet<(usize, usize)>,
    /// Who might fare better before or after whom.
    suspects: BTreeSet<(usize, usize)>,
}

impl Attempt {
    fn of(check: &Check<'_>, takings: &Takings, order: Vec<usize>, moves: usize) -> Self {
        let mut suspects: BTreeSet<_> =
            takings.clashes().iter().map(|&(a, b)| (order[a], order[b])).collect();
        let clashes: BTreeSet<_> = suspects.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
        let mut disabled = BTreeSet::new();
        for (&own, grf) in order.iter().zip(&check.loaded.grfs) {
            let Status::Disabled(disabling) = &grf.status else { continue };
            disabled.insert(own);
            let seen = grf.asks.iter().filter_map(|ask| ask.found).chain(disabling.by().map(|by| by.grf));
            // It may depend on what others define, so the two ends of the list are worth a try.
            suspects.extend(seen.chain([0, order.len() - 1]).map(|other| (own, order[other])));
        }
        Self { faults: disabled.len() + clashes.len(), moves, order, disabled, clashes, suspects }
    }

    /// Each order that one suspect makes by moving just past the other.
    fn neighbours(&self) -> impl Iterator<Item = Vec<usize>> {
        let place = |grf| self.order.iter().position(|&it| it == grf).unwrap_or(0);
        self.suspects.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).map(move |(mover, other)| {
            let mut order = self.order.clone();
            order.remove(place(mover));
            order.insert(place(other), mover);
            order
        })
    }

    /// It mends something and breaks nothing.
    fn improves_on(&self, other: &Self) -> bool {
        self.faults < other.faults
            && self.disabled.is_subset(&other.disabled)
            && self.clashes.is_subset(&other.clashes)
    }
}

impl Check<'_> {
    pub(super) fn better_order(&self, takings: &Takings) -> Option<Diagnostic> {
        let given = Attempt::of(self, takings, (0..self.selection.len()).collect(), 0);
        let (mut best, mut tried) = (given.clone(), BTreeSet::from([given.order.clone()]));
        let mut open = BTreeSet::from([given.clone()]);
        'search: while let Some(attempt) = open.pop_first() {
            for order in attempt.neighbours().filter(|order| tried.insert(order.clone())) {
                let Some((selection, loaded)) = self.trial(&order) else { break 'search };
                let check = Check::new(&selection, &loaded, self.originals);
                let next = Attempt::of(&check, &takings::find(&check), order, attempt.moves + 1);
                if next.improves_on(&given) && next.faults < best.faults {
                    best = next.clone();
                }
                if best.faults == 0 {
                    break 'search;
                }
                open.insert(next);
            }
        }
        best.improves_on(&given).then(|| self.suggestion(&given, &best))
    }

    fn suggestion(&self, given: &Attempt, best: &Attempt) -> Diagnostic {
        let message = if best.faults == 0 {
            "another load order works"
        } else {
            "another load order mends some of this"
        };
        let revived = given
            .disabled
            .difference(&best.disabled)
            .map(|&grf| format!("{} is then active", self.file(grf)));
        let parted = given.clashes.difference(&best.clashes);
        let parted = parted.map(|&(a, b)| {
            format!("{} and {} then take nothing from each other", self.file(a), self.file(b))
        });
        let order: Vec<_> = best.order.iter().map(|&grf| self.file(grf)).collect();
        let mut note = Diagnostic::new(Severity::Note, "load-order", message);
        note.notes.extend(revived.chain(parted));
        note.help(format!("load them in this order: {}", order.join(", ")))
    }
}
