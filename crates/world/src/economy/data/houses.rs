//! House types.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Acceptance, Cargo};

/// Where a house may be built.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Land {
    Temperate,
    Arctic,
    Snow,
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

/// One row of `houses.toml`, which explains the fields.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HouseType {
    pub id: u16,
    pub people: u8,
    pub mail: u8,
    pub removal: (i64, i16),
    #[serde(rename = "accepts")]
    eighths: [i16; 3],
    buys: String,
    #[serde(skip)]
    pub accepts: Acceptance,
    size: Option<(i32, i32)>,
    pub part: Option<(i32, i32)>,
    from: Option<i32>,
    until: Option<i32>,
    #[serde(default)]
    zones: Vec<usize>,
    #[serde(default)]
    lands: Vec<Land>,
    pub unique: Option<Landmark>,
}

impl HouseType {
    pub fn size(&self) -> (i32, i32) {
        self.size.unwrap_or((1, 1))
    }

    /// The offsets of the building's tiles, in the order of their house numbers.
    pub fn offsets(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let (width, height) = self.size();
        (0..width).flat_map(move |x| (0..height).map(move |y| (x, y)))
    }

    pub fn is_built(&self, land: Land, zone: usize, year: i32) -> bool {
        self.lands.contains(&land)
            && self.zones.contains(&zone)
            && self.from.is_none_or(|from| from <= year)
            && self.until.is_none_or(|until| year <= until)
    }
}

pub(super) fn load(cargoes: &[Cargo]) -> Vec<HouseType> {
    #[derive(Deserialize)]
    struct File {
        houses: Vec<HouseType>,
    }
    static FILE: LazyLock<File> =
        LazyLock::new(|| super::parse(include_str!("../../../data/economy/houses.toml")));
    let in_game = |house: &HouseType| {
        let slots: Vec<_> = ["PASS", "MAIL", &house.buys].into_iter().zip(house.eighths).collect();
        HouseType { accepts: Acceptance::new(&slots, cargoes), ..house.clone() }
    };
    FILE.houses.iter().map(in_game).collect()
}
