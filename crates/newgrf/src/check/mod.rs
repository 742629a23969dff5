//! What a player would only learn by playing: who is disabled and by whom, and what NewGRFs take from each
//! other without a word. Also what an author would want to know where the designs and the game part ways.

mod blame;
mod cargoes;
mod grm;
mod many_cargo;
mod order;
mod takings;
#[cfg(test)]
mod tests;

use std::cell::Cell;

use coupler_diagnostics::{Diagnostic, Severity};

use crate::definitions::{CargoRef, Industry};
use crate::{Environment, Label, Level, Loaded, Origin, RemarkKind, Selected, SetForm, load};

pub use blame::Culprit;
pub use many_cargo::answered_cargoes;

/// The notes of one diagnostic. Two industry sets can clash in every cargo slot and every industry.
const MAX_NOTES: usize = 24;
/// How many sprites all trial loads together may read: FIRS 4 about 350 times.
const MAX_TRIAL_SPRITES: usize = 10_000_000;
/// What a trial load costs beyond its sprites.
const TRIAL_OVERHEAD: usize = 1000;

/// What a check needs to know of an industry of the original game.
#[derive(Clone, Debug, Default)]
pub struct Original {
    pub name: String,
    /// By their places in its lists.
    pub accepts: Vec<Option<Label>>,
    pub produces: Vec<Option<Label>>,
}

/// A loaded list of NewGRFs, and the means to try it in other ways.
pub struct Check<'a> {
    selection: &'a [Selected],
    loaded: &'a Loaded,
    /// By the game's number.
    originals: &'a [Original],
    sprites_left: Cell<usize>,
}

impl<'a> Check<'a> {
    /// `loaded` must be what [`load`] made of `selection`.
    pub fn new(selection: &'a [Selected], loaded: &'a Loaded, originals: &'a [Original]) -> Self {
        Self { selection, loaded, originals, sprites_left: MAX_TRIAL_SPRITES.into() }
    }

    /// What the NewGRFs say to the player, apart from the last words of those that are disabled.
    pub fn messages(&self) -> Vec<Diagnostic> {
        let messages = self.loaded.grfs.iter().flat_map(|grf| {
            grf.messages.iter().filter(|message| message.level != Level::Fatal).take(MAX_NOTES).map(
                |message| {
                    let severity =
                        if message.level == Level::Notice { Severity::Note } else { Severity::Warning };
                    let text =
                        format!("{} says at sprite {}: {}", grf.file.filename, message.sprite, message.text);
                    Diagnostic::new(severity, "newgrf-message", text)
                },
            )
        });
        messages.collect()
    }

    /// All that goes wrong in silence, and a better order if there is one.
    pub fn findings(&self) -> Vec<Diagnostic> {
        let takings = takings::find(self);
        let mut found = takings.diagnostics(self);
        let order = self.better_order(&takings);
        for grf in (0..self.loaded.grfs.len()).filter(|&grf| self.has_effect(grf)) {
            found.extend(self.unread_sets(grf));
            found.extend(grm::unsafe_uses(self, grf));
            found.extend(many_cargo::differences(self, grf));
            found.extend(self.remarks(grf));
        }
        found.into_iter().chain(grm::differences(self)).chain(order).collect()
    }

    /// An industry's inputs and outputs, with those that it has from its substitute.
    pub fn cargoes_of(&self, industry: &Industry) -> [Vec<CargoRef>; 2] {
        let original = self.originals.get(usize::from(industry.substitute)).cloned().unwrap_or_default();
        [(&industry.accepts, original.accepts), (&industry.produces, original.produces)].map(|(own, lent)| {
            let inherited = |place: usize| {
                let label = (*lent.get(place)?)?;
                let slot = self.loaded.cargoes.slot_of(label);
                Some(CargoRef { slot, label: Some(label), sprite: industry.defined.sprite })
            };
            let places = own.iter().enumerate().filter_map(|(place, own)| own.or_else(|| inherited(place)));
            places.filter(|cargo| cargo.label.is_some()).collect()
        })
    }

    /// Its own name, or else its substitute's.
    pub fn name_of(&self, industry: &Industry) -> Option<String> {
        const FIRST_ORIGINAL_NAME: u16 = 0x4802;
        let original = |number: u16| Some(self.originals.get(usize::from(number))?.name.clone());
        match industry.name {
            Some(text) => {
                self.loaded.text(text).or_else(|| original(text.id.checked_sub(FIRST_ORIGINAL_NAME)?))
            }
            None => original(industry.substitute.into()),
        }
    }

    fn industry(&self, industry: &Industry) -> String {
        let name = self.name_of(industry).map(|name| format!(" ({name})"));
        format!("industry {:02X}{}", industry.id, name.unwrap_or_default())
    }

    fn file(&self, grf: usize) -> &str {
        &self.loaded.grfs[grf].file.filename
    }

    fn place(&self, origin: Origin) -> String {
        format!("sprite {} of {}", origin.sprite, self.file(origin.grf))
    }

    fn has_effect(&self, grf: usize) -> bool {
        self.loaded.grfs[grf].is_active() || self.loaded.grfs[grf].is_partly_loaded
    }

    /// Loads some of the NewGRFs in this order. `None` once the trials have had their share of work.
    fn trial(&self, order: &[usize]) -> Option<(Vec<Selected>, Loaded)> {
        let selection: Vec<_> = order.iter().map(|&grf| self.selection[grf].clone()).collect();
        let sprites = selection.iter().map(|it| it.file.container.sprite_count() as usize).sum::<usize>();
        let left =
            self.sprites_left.replace(self.sprites_left.get().saturating_sub(sprites + TRIAL_OVERHEAD));
        let loaded = (left > 0).then(|| load(&selection, self.environment()))?;
        Some((selection, loaded))
    }

    fn environment(&self) -> &Environment {
        &self.loaded.environment
    }

    fn unread_sets(&self, grf: usize) -> Option<Diagnostic> {
        let notes = self.loaded.grfs[grf].sprite_sets.iter().filter_map(|block| {
            let SetForm::FeatureBit { is_miscounted } = block.form else { return None };
            let effect =
                if is_miscounted { "miscounts the sprites after it" } else { "leaves its sets undefined" };
            Some(format!("sprite {}: the game {effect}", block.sprite))
        });
        let message = format!(
            "{} uses proposal 1 of the extended Action 1, which OpenTTD will not read",
            self.file(grf)
        );
        let help = "write it as proposal 2: 01 FEATURE 00 FIRST-SET SETS SIZE";
        Some(with_notes(Diagnostic::warning("action1-proposal-1", message), notes)?.help(help))
    }

    fn remarks(&self, grf: usize) -> Option<Diagnostic> {
        let remarks = self.loaded.grfs[grf].remarks.iter();
        let others = remarks.filter(|remark| !matches!(remark.kind, RemarkKind::IdOffset(_)));
        let message =
            format!("some of {} has no effect, or not in every version of the game", self.file(grf));
        let notes = others.map(|remark| format!("sprite {}: {}", remark.sprite, remark.kind));
        with_notes(Diagnostic::new(Severity::Note, "newgrf-remark", message), notes)
    }
}

/// `None` if there are no notes, and so nothing to report.
fn with_notes(mut diagnostic: Diagnostic, notes: impl IntoIterator<Item = String>) -> Option<Diagnostic> {
    let mut notes = notes.into_iter();
    diagnostic.notes.extend(notes.by_ref().take(MAX_NOTES));
    let more = notes.count();
    diagnostic.notes.extend((more > 0).then(|| format!("and {more} more")));
    (!diagnostic.notes.is_empty()).then_some(diagnostic)
}
