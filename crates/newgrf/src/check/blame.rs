//! Who is the cause when a NewGRF is disabled. Most disable themselves after a look at the others, so
//! the cause is found by loading them in other company.

use coupler_diagnostics::Diagnostic;

use super::Check;
use crate::{Loaded, Reason, Status};

/// Another NewGRF that has a share in disabling one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Culprit {
    pub grf: usize,
    /// The culprit's own sprite, if it acted. Otherwise its presence was enough.
    pub sprite: Option<u32>,
    /// The sprite at which the disabled NewGRF last looked at it.
    pub seen_at: Option<u32>,
}

/// Where it stops, if it does. Places in the load order are left out, as they differ between trials.
fn fate(loaded: &Loaded, grf: usize) -> Option<Option<u32>> {
    match &loaded.grfs[grf].status {
        Status::Active => None,
        Status::Disabled(disabling) => Some(disabling.sprite),
    }
}

impl Check<'_> {
    /// Those with which alone it fares the same, or else those without which it would not. Empty for an
    /// active NewGRF, and for one that is its own undoing.
    pub fn culprits(&self, grf: usize) -> Vec<Culprit> {
        let own = &self.loaded.grfs[grf];
        let Status::Disabled(disabling) = &own.status else { return Vec::new() };
        let seen_at = |other| own.asks.iter().rfind(|ask| ask.found == Some(other)).map(|ask| ask.sprite);
        let culprit = |other, sprite| Culprit { grf: other, sprite, seen_at: seen_at(other) };
        match (disabling.by(), &disabling.reason) {
            (Some(by), _) if by.grf != grf => return vec![culprit(by.grf, Some(by.sprite))],
            (_, &Reason::TranslatesLater(other)) => return vec![culprit(other, None)],
            _ => {}
        }
        let all = 0..self.selection.len();
        let is_same_among = |is_present: &dyn Fn(usize) -> bool| {
            let order: Vec<_> = all.clone().filter(|&other| other == grf || is_present(other)).collect();
            let (_, trial) = self.trial(&order)?;
            Some(fate(&trial, order.partition_point(|&other| other < grf)) == fate(self.loaded, grf))
        };
        if all.len() == 1 || is_same_among(&|_| false) != Some(false) {
            return Vec::new();
        }
        // It may also have looked at what another has defined, and not at the file.
        let (seen, unseen): (Vec<_>, _) =
            all.clone().filter(|&it| it != grf).partition(|&it| seen_at(it).is_some());
        let is_enough = |other| is_same_among(&|it| it == other) == Some(true);
        let is_needed = |other| is_same_among(&|it| it != other) == Some(false);
        // Loading a pair costs far less than loading all but one.
        type Test<'t> = &'t dyn Fn(usize) -> bool;
        let tests: [(&[usize], Test); 4] =
            [(&seen, &is_enough), (&unseen, &is_enough), (&seen, &is_needed), (&unseen, &is_needed)];
        let mut causes = tests.into_iter().map(|(group, test)| {
            group.iter().filter(|&&other| test(other)).map(|&other| culprit(other, None)).collect::<Vec<_>>()
        });
        causes.find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// Why it is disabled, in one sentence that names the culprits.
    pub fn reason(&self, grf: usize, culprits: &[Culprit]) -> Option<String> {
        let mut reason = self.loaded.reason(grf)?;
        for culprit in culprits.iter().filter(|culprit| culprit.sprite.is_none()) {
            reason += &format!(
                "; the cause is {} ({})",
                self.file(culprit.grf),
                self.loaded.grfs[culprit.grf].id()
            );
            reason.extend(culprit.seen_at.map(|sprite| format!(", which it tests for at sprite {sprite}")));
        }
        Some(reason)
    }

    /// The error for a disabled NewGRF, given its [reason](Self::reason).
    pub fn disabled(&self, grf: usize, reason: &str) -> Diagnostic {
        let error = Diagnostic::error("newgrf-disabled", format!("{} is disabled: {reason}", self.file(grf)));
        if self.loaded.grfs[grf].is_partly_loaded {
            return error.note("as in the game, what it had changed by then stays changed");
        }
        error
    }
}
