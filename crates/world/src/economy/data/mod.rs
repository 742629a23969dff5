//! The game's base data, which no savegame holds: cargoes, houses, industry types and town names.

mod cargoes;
mod houses;
mod industries;
mod town_names;

use std::sync::Arc;

use coupler_newgrf::callbacks::GroupId;
use serde::de::DeserializeOwned;

pub(crate) use cargoes::original_cargoes;
pub use cargoes::{Cargo, CargoClass, TownEffect};
pub(crate) use houses::original_houses;
pub use houses::{HouseType, Land, Landmark};
pub use industries::{
    Animation, CARGO_SLOTS, IndustryKind, IndustryTile, IndustryType, IndustryTypeId, Plot, Trait,
};
pub(crate) use industries::{original_tiles, original_type_name, original_types};
pub(crate) use town_names::NAME_GENERATORS;
pub use town_names::generated_name;

use crate::landscape::ObjectModel;
use crate::newgrfs::Extras;
use crate::transport::{AirportModel, BridgeModel, EngineModel, WayType};
use crate::{CargoId, Climate};

/// Where a NewGRF defines a thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Source {
    /// The NewGRF's place in the load order.
    pub grf: usize,
    /// The number by which the NewGRF knows it.
    pub local_id: u16,
    /// Where its callbacks start.
    pub root: Option<GroupId>,
}

/// What a visit to a house needs to know of a cargo that houses make.
#[derive(Debug, Clone, Copy)]
pub(crate) struct HouseCargo {
    pub id: CargoId,
    /// Whether it is made like mail, and not like passengers.
    pub is_mail: bool,
    /// In 256ths of the usual amount.
    pub share: u16,
}

/// The base data of one game: the climate's, as its NewGRFs have changed it.
#[derive(Debug, Default)]
pub struct BaseData {
    pub(crate) cargoes: Vec<Cargo>,
    /// Follows from `cargoes`.
    pub(crate) house_cargoes: Vec<HouseCargo>,
    pub(crate) houses: Vec<Option<HouseType>>,
    pub(crate) industry_types: Vec<Option<IndustryType>>,
    pub(crate) industry_tiles: Vec<Option<IndustryTile>>,
    pub(crate) engines: Vec<EngineModel>,
    pub(crate) rail_types: Vec<WayType>,
    pub(crate) road_types: Vec<WayType>,
    pub(crate) bridges: Vec<BridgeModel>,
    pub(crate) airports: Vec<Option<AirportModel>>,
    pub(crate) objects: Vec<Option<ObjectModel>>,
    pub(crate) newgrfs: Option<Arc<coupler_newgrf::Loaded>>,
    pub(crate) extras: Extras,
}

/// It follows from the climate and the NewGRFs, which worlds compare for themselves.
impl PartialEq for BaseData {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl BaseData {
    pub fn cargoes(&self) -> &[Cargo] {
        &self.cargoes
    }

    pub fn cargo(&self, id: CargoId) -> Option<&Cargo> {
        self.cargoes.iter().find(|cargo| cargo.id == id)
    }

    pub fn cargo_labelled(&self, label: &str) -> Option<&Cargo> {
        self.cargoes.iter().find(|cargo| cargo.label == label)
    }

    /// The cargoes that houses make as they do passengers, or as they do mail.
    pub fn made_by_houses(&self, kind: TownEffect) -> impl Iterator<Item = &Cargo> {
        self.cargoes.iter().filter(move |cargo| cargo.made_as == kind)
    }

    pub(crate) fn index_house_cargoes(&mut self) {
        let made =
            [TownEffect::Passengers, TownEffect::Mail].into_iter().flat_map(|it| self.made_by_houses(it));
        let entry = |it: &Cargo| HouseCargo {
            id: it.id,
            is_mail: it.made_as == TownEffect::Mail,
            share: it.house_yield,
        };
        self.house_cargoes = made.map(entry).collect();
    }

    /// The first cargo that towns count as `effect`.
    pub fn cargo_for(&self, effect: TownEffect) -> Option<CargoId> {
        self.cargoes.iter().find(|cargo| cargo.town == effect).map(|cargo| cargo.id)
    }

    /// Every house tile of every climate.
    pub fn houses(&self) -> impl Iterator<Item = &HouseType> {
        self.houses.iter().flatten()
    }

    /// The house that a number on the map stands for: a NewGRF's, if one overrides it.
    pub fn house(&self, id: u16) -> Option<&HouseType> {
        let get = |id: u16| self.houses.get(usize::from(id))?.as_ref();
        let house = get(id)?;
        house.overridden_by.map_or(Some(house), get)
    }

    pub(crate) fn has_new_houses(&self) -> bool {
        self.newgrfs().is_some_and(|loaded| !loaded.houses.is_empty())
    }

    /// The types that this climate has.
    pub fn industry_types(&self) -> impl Iterator<Item = &IndustryType> {
        self.industry_types.iter().flatten()
    }

    pub fn industry_type(&self, id: IndustryTypeId) -> Option<&IndustryType> {
        self.industry_types.get(usize::from(id))?.as_ref()
    }

    /// The tile that a number on the map stands for: a NewGRF's, if one overrides it.
    pub fn industry_tile(&self, id: u16) -> Option<&IndustryTile> {
        let tile = self.industry_tile_itself(id)?;
        tile.overridden_by.map_or(Some(tile), |other| self.industry_tile_itself(other))
    }

    pub fn industry_tile_itself(&self, id: u16) -> Option<&IndustryTile> {
        self.industry_tiles.get(usize::from(id))?.as_ref()
    }
}

/// What one tile accepts, in eighths, by slot. A station takes a cargo where these add up to eight.
#[derive(Debug, Clone, Default)]
pub struct Acceptance(pub Vec<(Option<CargoId>, i16)>);

impl Acceptance {
    fn new(slots: &[(impl AsRef<str>, i16)], cargoes: &[Cargo]) -> Self {
        Self(slots.iter().map(|(labels, eighths)| (find_cargo(cargoes, labels.as_ref()), *eighths)).collect())
    }

    pub fn eighths(&self, cargo: CargoId) -> u32 {
        let slots = self.0.iter().filter(|&&(accepted, _)| accepted == Some(cargo));
        slots.map(|&(_, eighths)| u32::try_from(eighths).unwrap_or(0)).sum()
    }
}

/// The cargo with the first of some labels, parted by `/`, that the game has.
pub(crate) fn find_cargo(cargoes: &[Cargo], labels: &str) -> Option<CargoId> {
    labels
        .split('/')
        .find_map(|label| cargoes.iter().find(|cargo| cargo.label == label))
        .map(|cargo| cargo.id)
}

/// What the data files call a climate.
pub(crate) fn key(climate: Climate) -> &'static str {
    ["temperate", "arctic", "tropic", "toyland"][climate as usize]
}

/// The files are compiled in, and tests parse every one.
fn parse<T: DeserializeOwned>(file: &str) -> T {
    toml::from_str(file).unwrap_or_else(|error| panic!("base data is malformed: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_in_the_order_of_their_numbers_and_name_what_exists() {
        for climate in [Climate::Temperate, Climate::Arctic, Climate::Tropic, Climate::Toyland] {
            let data = BaseData::of(climate);
            for (number, house) in (0..).zip(data.houses()) {
                assert_eq!(house.id, number);
                for (next, offset) in (number..).zip(house.offsets()).skip(1) {
                    assert_eq!(data.house(next).unwrap().part, Some(offset), "house {next}");
                }
            }
            for kind in data.industry_types() {
                assert_eq!(data.industry_type(kind.id).unwrap().name, kind.name);
                assert!(!kind.layouts.is_empty(), "{}", kind.name);
                for tile in kind.layouts.iter().flatten().filter_map(|plot| plot.tile) {
                    assert!(data.industry_tile(tile).is_some(), "{}: tile {tile}", kind.name);
                }
            }
        }
    }
}
