//! The game's base data, which no savegame holds: cargoes, houses, industry types and town names.

mod cargoes;
mod houses;
mod industries;
mod town_names;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::de::DeserializeOwned;

pub use cargoes::{Cargo, CargoClass, TownEffect};
pub use houses::{HouseType, Land, Landmark};
pub use industries::{Corner, IndustryKind, IndustryTile, IndustryType, IndustryTypeId, Plot, Trait};
pub use town_names::generated_name;

use crate::{CargoId, Climate};

/// The base data of one climate.
#[derive(Debug)]
pub struct BaseData {
    cargoes: Vec<Cargo>,
    houses: Vec<HouseType>,
    industry_types: Vec<Option<IndustryType>>,
    industry_tiles: Vec<IndustryTile>,
}

impl BaseData {
    pub fn of(climate: Climate) -> &'static Self {
        const NAMES: [&str; 4] = ["temperate", "arctic", "tropic", "toyland"];
        static PARSED: [OnceLock<BaseData>; 4] = [const { OnceLock::new() }; 4];
        PARSED[climate as usize].get_or_init(|| Self::load(NAMES[climate as usize]))
    }

    fn load(climate: &str) -> Self {
        let mut climates: BTreeMap<String, Vec<Cargo>> =
            parse(include_str!("../../../data/economy/cargoes.toml"));
        let cargoes = climates.remove(climate).expect("every climate has cargoes");
        Self {
            houses: houses::load(&cargoes),
            industry_types: industries::load_types(climate, &cargoes),
            industry_tiles: industries::load_tiles(&cargoes),
            cargoes,
        }
    }

    pub fn cargoes(&self) -> &[Cargo] {
        &self.cargoes
    }

    pub fn cargo(&self, id: CargoId) -> Option<&Cargo> {
        self.cargoes.iter().find(|cargo| cargo.id == id)
    }

    /// The first cargo that towns count as `effect`.
    pub fn cargo_for(&self, effect: TownEffect) -> Option<CargoId> {
        self.cargoes.iter().find(|cargo| cargo.town == effect).map(|cargo| cargo.id)
    }

    /// Every house tile of every climate, by its number.
    pub fn houses(&self) -> &[HouseType] {
        &self.houses
    }

    pub fn house(&self, id: u16) -> Option<&HouseType> {
        self.houses.get(usize::from(id))
    }

    /// The types that this climate has.
    pub fn industry_types(&self) -> impl Iterator<Item = &IndustryType> {
        self.industry_types.iter().flatten()
    }

    pub fn industry_type(&self, id: IndustryTypeId) -> Option<&IndustryType> {
        self.industry_types.get(usize::from(id))?.as_ref()
    }

    pub fn industry_tile(&self, id: u16) -> Option<&IndustryTile> {
        self.industry_tiles.get(usize::from(id))
    }
}

/// What one tile accepts, in eighths. A station takes a cargo where these add up to eight.
#[derive(Debug, Clone, Default)]
pub struct Acceptance(Vec<(CargoId, u8)>);

impl Acceptance {
    fn new(labels: &BTreeMap<String, u8>, cargoes: &[Cargo]) -> Self {
        Self(cargoes.iter().filter_map(|cargo| Some((cargo.id, *labels.get(&cargo.label)?))).collect())
    }

    pub fn eighths(&self, cargo: CargoId) -> u32 {
        self.0.iter().find(|&&(accepted, _)| accepted == cargo).map_or(0, |&(_, eighths)| eighths.into())
    }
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
