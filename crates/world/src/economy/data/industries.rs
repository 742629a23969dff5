//! Industry types, their layouts and their tiles.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Acceptance, Cargo};
use crate::CargoId;

/// An industry type's number, as scripts and savegames have it.
pub type IndustryTypeId = u8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum IndustryKind {
    Raw,
    Processing,
    Service,
}

/// What sets a type apart: where and when it is built, and how it behaves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trait {
    AboveSnow,
    BelowSnow,
    Desert,
    NotDesert,
    Rainforest,
    Lowland,
    NearEdge,
    /// Stands in the sea, with a dock and a heliport of its own.
    Offshore,
    /// Replaces houses.
    InTown,
    /// Replaces houses of a town of 1200 people or more.
    LargeTown,
    /// Stands within nine tiles of a town's centre, and may replace houses.
    NearTown,
    #[serde(rename = "until-1950")]
    Until1950,
    #[serde(rename = "from-1960")]
    From1960,
    /// Production only falls. Holds in the temperate climate alone.
    Depletes,
    /// Makes its output from the trees around it.
    FellsTrees,
}

/// One tile of a layout.
#[derive(Debug, Clone, Copy)]
pub struct Plot {
    pub offset: (i32, i32),
    /// The industry tile to build, or `None` where open water must remain.
    pub tile: Option<u16>,
}

/// An industry type as it is in one climate. `industries.toml` explains the fields.
#[derive(Debug, Clone)]
pub struct IndustryType {
    pub id: IndustryTypeId,
    pub name: String,
    pub kind: IndustryKind,
    /// Relative chance of opening during a game.
    pub chance: u32,
    pub makes: Vec<(CargoId, u8)>,
    pub takes: Vec<CargoId>,
    pub batch: u16,
    pub cost: i64,
    pub prospect: u32,
    pub avoids: Vec<IndustryTypeId>,
    pub traits: Vec<Trait>,
    pub layouts: Vec<Vec<Plot>>,
}

impl IndustryType {
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }
}

/// The values are the bit numbers of a [`Slope`](crate::Slope).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Corner {
    West,
    South,
    East,
    North,
}

/// One kind of industry tile. `industry-tiles.toml` explains the fields.
#[derive(Debug, Clone, Default)]
pub struct IndustryTile {
    pub accepts: Acceptance,
    pub raised: Vec<Corner>,
    pub regrows: Option<u16>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TypeRow {
    id: IndustryTypeId,
    name: String,
    kind: IndustryKind,
    climates: BTreeMap<String, u32>,
    #[serde(default)]
    makes: Vec<(String, u8)>,
    #[serde(default)]
    takes: Vec<String>,
    #[serde(default)]
    batch: u16,
    cost: i64,
    #[serde(default)]
    prospect: u32,
    avoids: Vec<IndustryTypeId>,
    #[serde(default)]
    traits: Vec<Trait>,
    #[serde(default)]
    margin: (i32, i32),
    layouts: Vec<String>,
}

impl TypeRow {
    fn in_climate(mut self, climate: &str, cargoes: &[Cargo]) -> Option<IndustryType> {
        let find = |labels: &str| {
            cargoes.iter().find(|cargo| labels.split('/').any(|label| label == cargo.label)).map(|c| c.id)
        };
        self.traits.retain(|&kept| kept != Trait::Depletes || climate == "temperate");
        Some(IndustryType {
            id: self.id,
            name: self.name,
            kind: self.kind,
            chance: *self.climates.get(climate)?,
            makes: self.makes.iter().filter_map(|(labels, rate)| Some((find(labels)?, *rate))).collect(),
            takes: self.takes.iter().filter_map(|labels| find(labels)).collect(),
            batch: self.batch,
            cost: self.cost,
            prospect: self.prospect,
            avoids: self.avoids,
            traits: self.traits,
            layouts: self.layouts.iter().map(|picture| layout(picture, self.margin)).collect(),
        })
    }
}

fn layout(picture: &str, margin: (i32, i32)) -> Vec<Plot> {
    let mut plots = Vec::new();
    for (y, row) in (-margin.1..).zip(picture.split('/')) {
        for (x, cell) in (-margin.0..).zip(row.split_whitespace()).filter(|&(_, cell)| cell != ".") {
            let tile = (cell != "~").then(|| cell.parse().expect("a layout holds tile numbers"));
            plots.push(Plot { offset: (x, y), tile });
        }
    }
    plots
}

/// Every type by its number, with `None` for those that the climate lacks.
pub(super) fn load_types(climate: &str, cargoes: &[Cargo]) -> Vec<Option<IndustryType>> {
    #[derive(Deserialize)]
    struct File {
        industry: Vec<TypeRow>,
    }
    let file: File = super::parse(include_str!("../../../data/economy/industries.toml"));
    file.industry.into_iter().map(|row| row.in_climate(climate, cargoes)).collect()
}

pub(super) fn load_tiles(cargoes: &[Cargo]) -> Vec<IndustryTile> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Row {
        id: usize,
        #[serde(default)]
        accepts: BTreeMap<String, u8>,
        #[serde(default)]
        raised: Vec<Corner>,
        regrows: Option<u16>,
    }
    #[derive(Deserialize)]
    struct File {
        count: usize,
        tiles: Vec<Row>,
    }
    let file: File = super::parse(include_str!("../../../data/economy/industry-tiles.toml"));
    let mut tiles = vec![IndustryTile::default(); file.count];
    for row in file.tiles {
        tiles[row.id] = IndustryTile {
            accepts: Acceptance::new(&row.accepts, cargoes),
            raised: row.raised,
            regrows: row.regrows,
        };
    }
    tiles
}
