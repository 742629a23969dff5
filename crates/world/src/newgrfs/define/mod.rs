//! Makes a game's base data: the climate's originals, changed as its NewGRFs say.

mod cargoes;
mod engines;
mod houses;
mod industries;
mod prices;
mod refits;
mod structures;
mod ways;

use std::sync::Arc;

use coupler_newgrf::definitions::{CargoRef, Changed};
use coupler_newgrf::{Loaded, Origin, Stage, TextId};

use super::numbering::Claim;
use super::{Numbering, texts};
use crate::economy::{Acceptance, BaseData};
use crate::{CargoId, Climate, Mode};

impl BaseData {
    /// The data of a game without NewGRFs.
    pub fn of(climate: Climate) -> Self {
        Self::define(climate, None, &mut Numbering::default())
    }

    /// `numbering` gains what has no number yet.
    pub(crate) fn define(climate: Climate, newgrfs: Option<Arc<Loaded>>, numbering: &mut Numbering) -> Self {
        let none;
        let loaded = match &newgrfs {
            Some(loaded) => loaded,
            None => {
                none = coupler_newgrf::load(&[], &coupler_newgrf::Environment::default());
                &none
            }
        };
        let sets = Sets { loaded, climate };
        let mut data = Self { cargoes: sets.cargoes(), newgrfs: newgrfs.clone(), ..Self::default() };
        data.rail_types = sets.way_types(Mode::Rail);
        data.road_types = sets.way_types(Mode::Road);
        data.bridges = sets.bridges();
        data.extras.blocked_platforms = sets.blocked_platforms();
        data.airports = sets.airports(&mut numbering.airports);
        data.houses = sets.houses(&data.cargoes, &mut numbering.houses);
        sets.define_objects(&mut data, &mut numbering.objects);
        sets.define_industries(&mut data, numbering);
        sets.define_engines(&mut data, numbering);
        sets.define_prices(&mut data);
        data.index_house_cargoes();
        data
    }
}

/// The NewGRFs of a game, which may be none.
#[derive(Clone, Copy)]
struct Sets<'a> {
    loaded: &'a Loaded,
    climate: Climate,
}

/// One value of an Action 0 that the loader leaves uninterpreted.
#[derive(Clone, Copy)]
struct Property<'a> {
    grf: usize,
    id: u16,
    number: u8,
    bytes: &'a [u8],
}

impl<'a> Property<'a> {
    /// The value, for a property that is one number.
    fn value(self) -> u32 {
        self.bytes.iter().take(4).rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
    }

    /// The items, for a property that is a count and a list.
    fn list(self) -> &'a [u8] {
        self.bytes.get(1..).unwrap_or_default()
    }
}

impl<'a> Sets<'a> {
    fn properties(self, feature: u8, stage: Stage) -> impl Iterator<Item = Property<'a>> {
        let changes = self.loaded.changes.iter().filter(move |it| (it.feature, it.stage) == (feature, stage));
        changes.filter_map(|change| match &change.what {
            Changed::Property { number, bytes } => {
                Some(Property { grf: change.origin.grf, id: change.id, number: *number, bytes })
            }
            _ => None,
        })
    }

    fn grfid(self, grf: usize) -> u32 {
        self.loaded.grfs[grf].id().number()
    }

    fn format(self, grf: usize) -> u8 {
        self.loaded.grfs[grf].format
    }

    fn claim(self, grf: usize, local_id: u16, substitute: u8) -> Claim {
        Claim { grfid: self.grfid(grf), local_id, substitute: substitute.into() }
    }

    /// The text that a property names.
    fn text(self, property: Property) -> String {
        texts::name(self.loaded, TextId { grf: property.grf, id: property.value() as u16 })
    }

    fn is_removed(self, feature: u8, original: usize) -> bool {
        self.loaded.removals.iter().any(|it| it.feature == feature && usize::from(it.original) == original)
    }

    /// The originals that a definition stands in for.
    fn overridden(self, feature: u8, by: Origin, id: u16) -> impl Iterator<Item = u8> {
        let won =
            self.loaded.overrides.iter().filter(move |it| it.feature == feature && it.lost_to.is_none());
        won.filter(move |it| (it.origin.grf, it.id) == (by.grf, id)).map(|it| it.original)
    }
}

/// Sets a field if the NewGRF has set its property.
fn change<T>(field: &mut T, value: Option<impl Into<T>>) {
    if let Some(value) = value {
        *field = value.into();
    }
}

fn slot_of(cargo: Option<CargoRef>) -> Option<Option<CargoId>> {
    cargo.map(|cargo| cargo.slot.map(CargoId))
}

fn change_acceptance(
    Acceptance(slots): &mut Acceptance,
    cargoes: &[Option<CargoRef>],
    amounts: &[Option<impl Into<i16> + Copy>],
) {
    slots.resize(cargoes.len(), (None, 0));
    for (slot, (&cargo, &amount)) in slots.iter_mut().zip(cargoes.iter().zip(amounts)) {
        change(&mut slot.0, slot_of(cargo));
        change(&mut slot.1, amount);
    }
    while slots.pop_if(|slot| *slot == (None, 0)).is_some() {}
}
