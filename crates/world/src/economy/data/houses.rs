//! House types.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Acceptance, Cargo, Source};
use crate::MAX_YEAR;

/// Where a house may be built. The values are the bit numbers of a NewGRF's property 13.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Land {
    Snow = 11,
    Temperate,
    Arctic,
    Tropic,
    Toyland,
}

/// A kind of building that a town has at most once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Landmark {
    Church,
    Stadium,
}

/// One house tile. `houses.toml` explains the fields.
#[derive(Debug, Clone)]
pub struct HouseType {
    pub id: u16,
    pub people: u8,
    pub mail: u8,
    pub removal: (i64, i16),
    pub accepts: Acceptance,
    pub part: Option<(i32, i32)>,
    /// The size and the kind of landmark, in the bits of property 09.
    pub(crate) flags: u8,
    pub(crate) years: (i32, i32),
    /// A bit for each zone, and for each [`Land`].
    pub(crate) places: u16,
    /// Its weight in a town's choice, where the originals have 16. It is 0 for one that a NewGRF has disabled.
    pub(crate) chance: u8,
    /// Property 19.
    pub(crate) extra_flags: u8,
    /// Properties 14 and 1D.
    pub(crate) callbacks: u16,
    /// Houses of one NewGRF and class are counted together.
    pub(crate) class: Option<u8>,
    /// The years for which a town leaves it standing.
    pub(crate) least_age: u8,
    /// The visits that pass between two chances of its NewGRF to pull it down.
    pub(crate) pause: u8,
    /// The NewGRF's house that stands in for this original one.
    pub(crate) overridden_by: Option<u16>,
    pub source: Option<Source>,
}

impl HouseType {
    pub(crate) const USUAL_CHANCE: u8 = 16;
    /// The flags that give a size, the first that is set deciding.
    const SIZES: [(u8, (i32, i32)); 4] = [(0x10, (2, 2)), (0x04, (2, 1)), (0x08, (1, 2)), (0x01, (1, 1))];
    pub(crate) const ANY_SIZE: u8 = 0x1D;
    pub(crate) const NEEDS_FLAT_LAND: u8 = 0x02;
    pub(crate) const LANDMARKS: u8 = 0xC0;
    /// An extra flag: it is built only with a new map.
    const HISTORICAL: u8 = 0x01;
    /// An extra flag: towns and AIs leave it standing.
    pub(crate) const PROTECTED: u8 = 0x02;

    pub fn size(&self) -> (i32, i32) {
        Self::SIZES.into_iter().find(|(flag, _)| self.flags & flag != 0).map_or((1, 1), |(_, size)| size)
    }

    /// The offsets of the building's tiles, in the order of their house numbers.
    pub fn offsets(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let (width, height) = self.size();
        (0..width).flat_map(move |x| (0..height).map(move |y| (x, y)))
    }

    pub fn landmark(&self) -> Option<Landmark> {
        [Landmark::Church, Landmark::Stadium].into_iter().find(|&it| self.flags & 0x40 << it as u8 != 0)
    }

    pub(crate) fn suits(&self, land: Land, zone: usize) -> bool {
        let place = 1 << land as u8 | 1 << zone;
        self.places & place == place && self.chance > 0
    }

    pub fn is_built(&self, land: Land, zone: usize, year: i32) -> bool {
        self.suits(land, zone)
            && (self.years.0..=self.years.1).contains(&year)
            && self.overridden_by.is_none()
            && self.extra_flags & Self::HISTORICAL == 0
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    id: u16,
    people: u8,
    mail: u8,
    removal: (i64, i16),
    accepts: [i16; 3],
    buys: String,
    size: Option<(i32, i32)>,
    part: Option<(i32, i32)>,
    from: Option<i32>,
    until: Option<i32>,
    #[serde(default)]
    zones: Vec<u8>,
    #[serde(default)]
    lands: Vec<Land>,
    unique: Option<Landmark>,
}

impl Row {
    fn in_game(&self, cargoes: &[Cargo]) -> HouseType {
        let slots: Vec<_> = ["PASS", "MAIL", &self.buys].into_iter().zip(self.accepts).collect();
        let size = self.size.or(self.part.is_none().then_some((1, 1)));
        let size = HouseType::SIZES.into_iter().find(|&(_, it)| Some(it) == size).map_or(0, |(flag, _)| flag);
        let places = self.zones.iter().copied().chain(self.lands.iter().map(|&land| land as u8));
        HouseType {
            id: self.id,
            people: self.people,
            mail: self.mail,
            removal: self.removal,
            accepts: Acceptance::new(&slots, cargoes),
            part: self.part,
            flags: size | self.unique.map_or(0, |it| 0x40 << it as u8),
            years: (self.from.unwrap_or(0), self.until.unwrap_or(MAX_YEAR)),
            places: places.map(|bit| 1 << bit).sum(),
            chance: HouseType::USUAL_CHANCE,
            extra_flags: 0,
            callbacks: 0,
            class: None,
            least_age: 0,
            pause: 0,
            overridden_by: None,
            source: None,
        }
    }
}

pub(crate) fn original_houses(cargoes: &[Cargo]) -> Vec<HouseType> {
    #[derive(Deserialize)]
    struct File {
        houses: Vec<Row>,
    }
    static FILE: LazyLock<File> =
        LazyLock::new(|| super::parse(include_str!("../../../data/economy/houses.toml")));
    FILE.houses.iter().map(|row| row.in_game(cargoes)).collect()
}
