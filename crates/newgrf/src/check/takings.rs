//! What one NewGRF takes from another while both stay in the game, which says nothing of it.

use std::collections::{BTreeMap, BTreeSet};

use coupler_diagnostics::{Diagnostic, Severity};

use super::{Check, cargoes, with_notes};
use crate::resources::resource_name;
use crate::{Origin, feature};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Cargo,
    MissingCargo,
    Override,
    Vehicle,
    Claim,
    CargoProperties,
    Sprites,
}

impl Kind {
    /// Its code, and the words before and after the name of the NewGRF that loses.
    fn wording(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Cargo => ("cargo-taken", "takes cargo slots or labels from", ""),
            Self::MissingCargo => ("cargo-missing", "removes cargoes that", " needs"),
            Self::Override => ("override-taken", "overrides what", " wants to override"),
            Self::Vehicle => ("vehicle-taken", "changes the vehicles of", ", as the engine pool is off"),
            Self::Claim => ("claim-ignored", "uses IDs that", " has claimed"),
            Self::CargoProperties => ("cargo-changed", "changes the cargoes of", ""),
            Self::Sprites => ("sprites-replaced", "replaces sprites that", " has replaced"),
        }
    }

    /// The others are how an add-on to a set is meant to work.
    fn is_harmful(self) -> bool {
        self < Self::CargoProperties
    }
}

/// The details, by kind, by who takes and by who loses.
#[derive(Default)]
pub(super) struct Takings(BTreeMap<(Kind, usize, usize), Vec<String>>);

impl Takings {
    pub fn add(&mut self, kind: Kind, taker: usize, loser: usize, detail: String) {
        self.0.entry((kind, taker, loser)).or_default().push(detail);
    }

    /// Who harms whom.
    pub fn clashes(&self) -> BTreeSet<(usize, usize)> {
        self.0
            .keys()
            .filter(|(kind, ..)| kind.is_harmful())
            .map(|&(_, taker, loser)| (taker, loser))
            .collect()
    }

    pub fn diagnostics(&self, check: &Check<'_>) -> Vec<Diagnostic> {
        let describe = |(&(kind, taker, loser), details): (&(Kind, usize, usize), &Vec<String>)| {
            let (code, before, after) = kind.wording();
            let message = format!("{} {before} {}{after}", check.file(taker), check.file(loser));
            let severity = if kind.is_harmful() { Severity::Warning } else { Severity::Note };
            with_notes(Diagnostic::new(severity, code, message), details.iter().cloned())
        };
        self.0.iter().filter_map(describe).collect()
    }
}

pub(super) fn find(check: &Check<'_>) -> Takings {
    let mut takings = Takings::default();
    cargoes::find(check, &mut takings);
    overrides(check, &mut takings);
    vehicles(check, &mut takings);
    claims(check, &mut takings);
    sprites(check, &mut takings);
    // One that is disabled has lost everything already.
    takings.0.retain(|&(_, taker, loser), _| taker != loser && check.loaded.grfs[loser].is_active());
    takings
}

fn overrides(check: &Check<'_>, takings: &mut Takings) {
    for bid in &check.loaded.overrides {
        let Some(winner) = bid.lost_to else { continue };
        let original = match (bid.feature, check.originals.get(usize::from(bid.original))) {
            (feature::INDUSTRIES, Some(known)) => format!("industry {:02X} ({})", bid.original, known.name),
            (feature::INDUSTRIES, None) => format!("industry {:02X}", bid.original),
            (feature::HOUSES, _) => format!("house {:02X}", bid.original),
            _ => format!("industry tile {:02X}", bid.original),
        };
        let (first, second) = (check.place(winner), check.place(bid.origin));
        let detail = format!("original {original}: {first} comes first, so {second} replaces nothing");
        takings.add(Kind::Override, winner.grf, bid.origin.grf, detail);
    }
}

/// The vehicle IDs that NewGRFs touch, if they share them. With the engine pool each has its own.
fn shared_vehicles(check: &Check<'_>) -> impl Iterator<Item = (u8, u16, Origin)> {
    let is_shared = check.environment().settings.dynamic_engines == 0;
    let changes = check.loaded.changes.iter().filter(move |it| is_shared && feature::is_vehicle(it.feature));
    changes.map(|change| (change.feature, change.id, change.origin))
}

fn vehicles(check: &Check<'_>, takings: &mut Takings) {
    let mut users: BTreeMap<_, BTreeMap<usize, Origin>> = BTreeMap::new();
    for (feature, id, origin) in shared_vehicles(check) {
        users.entry((feature, id)).or_default().entry(origin.grf).or_insert(origin);
    }
    for ((feature, id), users) in users {
        for (&earlier, &later) in users.values().zip(users.values().skip(1)) {
            let (first, second) = (check.place(earlier), check.place(later));
            let detail =
                format!("{} {id:02X}: {second} changes what {first} defined", resource_name(feature));
            takings.add(Kind::Vehicle, later.grf, earlier.grf, detail);
        }
    }
}

/// Resource management binds only those that use it.
fn claims(check: &Check<'_>, takings: &mut Takings) {
    let claims = check.loaded.claims.iter().filter(|claim| claim.feature != feature::GLOBAL);
    let owners: BTreeMap<_, _> = claims
        .flat_map(|it| (it.first..it.first + u32::from(it.count)).map(|id| ((it.feature, id), it.origin)))
        .collect();
    let slots = (0..).zip(&check.loaded.cargoes.slots);
    let edits =
        slots.flat_map(|(slot, it)| it.edits.iter().map(move |edit| (feature::CARGOES, slot, edit.origin)));
    let mut seen = BTreeSet::new();
    for (feature, id, user) in edits.chain(shared_vehicles(check)) {
        if let Some(&owner) = owners.get(&(feature, id.into()))
            && seen.insert((feature, id, user.grf))
        {
            let (claim, use_) = (check.place(owner), check.place(user));
            let detail =
                format!("{} {id:02X}: {claim} claims it, and {use_} changes it", resource_name(feature));
            takings.add(Kind::Claim, user.grf, owner.grf, detail);
        }
    }
}

fn sprites(check: &Check<'_>, takings: &mut Takings) {
    let mut shown: BTreeMap<u32, Origin> = BTreeMap::new();
    let mut lost: BTreeMap<_, (usize, u32, Origin, Origin)> = BTreeMap::new();
    for (grf, own) in check.loaded.grfs.iter().enumerate() {
        for (block, index) in
            own.replacements.iter().flat_map(|it| (0..it.count.into()).map(move |n: u32| (it, n)))
        {
            let (number, later) = (block.first + index, Origin { grf, sprite: block.sprite + index });
            if let Some(earlier) = shown.insert(number, later) {
                lost.entry((grf, earlier.grf)).or_insert((0, number, earlier, later)).0 += 1;
            }
        }
    }
    for ((taker, loser), (count, number, earlier, later)) in lost {
        let (first, second) = (check.place(earlier), check.place(later));
        let detail = format!("{count} in all, from the game's sprite {number}, where {second} hides {first}");
        takings.add(Kind::Sprites, taker, loser, detail);
    }
}
