//! Looks for a load order in which more NewGRFs are active, or fewer take from each other.

use std::collections::BTreeSet;

use coupler_diagnostics::{Diagnostic, Severity};

use super::Check;
use super::takings::{self, Takings};
use crate::Status;

/// Every order of five NewGRFs.
const MAX_ORDERS: usize = 120;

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
            suspects.extend(seen.map(|other| (own, order[other])));
        }
        Self { faults: disabled.len() + clashes.len(), moves, order, disabled, clashes, suspects }
    }

    /// Each order that one suspect makes by moving just past the other, or a disabled one to an end.
    fn neighbours(&self) -> impl Iterator<Item = Vec<usize>> {
        let place = |grf| self.order.iter().position(|&it| it == grf).unwrap_or(0);
        let ends = [self.order[0], self.order[self.order.len() - 1]];
        let to_ends = self.disabled.iter().flat_map(move |&grf| ends.map(|end| (grf, end)));
        self.suspects.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).chain(to_ends).map(move |(mover, other)| {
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
    /// Lists can be long and faults concern a few, so those few are rearranged among themselves.
    pub(super) fn better_order(&self, takings: &Takings) -> Option<Diagnostic> {
        let given = Attempt::of(self, takings, (0..self.selection.len()).collect(), 0);
        let causes = given.disabled.iter().flat_map(|&grf| self.culprits(grf)).map(|culprit| culprit.grf);
        let involved: BTreeSet<_> = given.suspects.iter().flat_map(|&(a, b)| [a, b]).chain(causes).collect();
        let rearranged = self.search(involved.iter().copied().collect()).and_then(|found| {
            let mut order = given.order.clone();
            involved.iter().zip(found).for_each(|(&place, grf)| order[place] = grf);
            self.attempt(order, 0).filter(|it| it.improves_on(&given))
        });
        let mut best = rearranged.unwrap_or_else(|| given.clone());
        // One may need what another defines, without asking who that is.
        for grf in best.disabled.clone().into_iter().filter(|grf| given.order.last() != Some(grf)) {
            let order = best.order.iter().copied().filter(|&it| it != grf).chain([grf]).collect();
            best = self.attempt(order, 0).filter(|it| it.improves_on(&best)).unwrap_or(best);
        }
        best.improves_on(&given).then(|| self.suggestion(&given, &best))
    }

    fn attempt(&self, order: Vec<usize>, moves: usize) -> Option<Attempt> {
        let (selection, loaded) = self.trial(&order)?;
        let check = Check::new(&selection, &loaded, self.originals);
        Some(Attempt::of(&check, &takings::find(&check), order, moves))
    }

    /// The best order of these NewGRFs that it comes across, if that is better than the given one.
    fn search(&self, order: Vec<usize>) -> Option<Vec<usize>> {
        let given = self.attempt(Some(order).filter(|order| order.len() > 1)?, 0)?;
        let (mut best, mut tried) = (given.clone(), BTreeSet::from([given.order.clone()]));
        let mut open = BTreeSet::from([given.clone()]);
        while let Some(from) = open.pop_first().filter(|_| best.faults > 0) {
            let room = MAX_ORDERS - tried.len();
            let fresh = from.neighbours().filter(|order| tried.insert(order.clone())).take(room);
            for next in fresh.map_while(|order| self.attempt(order, from.moves + 1)) {
                if next.improves_on(&given) && next.faults < best.faults {
                    best = next.clone();
                }
                open.insert(next);
            }
        }
        (best != given).then_some(best.order)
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
