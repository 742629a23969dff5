//! Industry types, their layouts and their tiles.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Acceptance, Cargo, Source, find_cargo};
use crate::{CargoId, Climate, Slope};

/// An industry type's number, as scripts and savegames have it.
pub type IndustryTypeId = u8;

/// How many cargoes an industry can take, and how many it can make.
pub const CARGO_SLOTS: usize = 16;

static TYPES: LazyLock<TypeFile> =
    LazyLock::new(|| super::parse(include_str!("../../../data/economy/industries.toml")));
static TILES: LazyLock<TileFile> =
    LazyLock::new(|| super::parse(include_str!("../../../data/economy/industry-tiles.toml")));

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IndustryKind {
    Raw,
    Processing,
    Service,
}

/// What sets a type apart: where and when it is built, and how it behaves.
///
/// The values below 32 are the bit numbers of a NewGRF's property 1A. The rest are the original types' rules
/// for their sites, which a NewGRF's types do not inherit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trait {
    PlantsFields = 0,
    /// Makes its output from the trees around it.
    FellsTrees = 1,
    /// Stands in water.
    Offshore = 2,
    /// Replaces houses of a town of 1200 people or more.
    LargeTown = 3,
    /// Replaces houses.
    InTown = 4,
    /// Stands within nine tiles of a town's centre, and may replace houses.
    NearTown = 5,
    StartsWithFields = 6,
    /// Production only falls. Holds in the temperate climate alone.
    Depletes = 7,
    #[serde(rename = "until-1950")]
    Until1950 = 8,
    #[serde(rename = "from-1960")]
    From1960 = 9,
    /// Scripts are told that it has both.
    DockAndHeliport = 10,
    /// The production callback's amounts are multiplied by the production level.
    ScalesWithLevel = 14,
    /// The production callback gets random bits.
    RandomProduction = 15,
    /// A new map need not have one.
    Optional = 16,
    LastMayClose = 17,
    /// Callbacks 14B and 14C may name more than three and two cargoes.
    ManyCargoes = 18,
    /// The smooth economy sets no limit of its own on its passengers.
    UnlimitedPassengers = 19,
    AboveSnow = 32,
    BelowSnow,
    Desert,
    NotDesert,
    Rainforest,
    Lowland,
    NearEdge,
    SeaLevel,
}

/// One tile of a layout.
#[derive(Debug, Clone, Copy)]
pub struct Plot {
    pub offset: (i32, i32),
    /// The industry tile to build, or `None` where open water must remain.
    pub tile: Option<u16>,
}

/// An industry type as it is in one game. `industries.toml` explains the fields.
///
/// Cargoes keep their slots, gaps included, since callbacks and multipliers go by slot.
#[derive(Debug, Clone)]
pub struct IndustryType {
    pub id: IndustryTypeId,
    pub name: String,
    /// The name of a station nearby, in the parts before and after its town's.
    pub(crate) station_name: Option<Vec<String>>,
    /// Property 0B: 1 is extractive, 2 organic and 4 processing.
    pub life: u8,
    /// Relative chance of opening during a game.
    pub chance: u32,
    /// Relative chance of being on a new map.
    pub chance_at_start: u32,
    pub inputs: [Option<CargoId>; CARGO_SLOTS],
    pub outputs: [Option<CargoId>; CARGO_SLOTS],
    pub rates: [u8; CARGO_SLOTS],
    /// By input and then by output, in 256ths.
    pub multipliers: [[u16; CARGO_SLOTS]; CARGO_SLOTS],
    pub batch: u16,
    pub cost: i64,
    pub removal_cost: i64,
    pub prospect: u32,
    pub avoids: Vec<IndustryTypeId>,
    /// Property 1A.
    pub flags: u32,
    pub site_rules: Vec<Trait>,
    pub layouts: Vec<Vec<Plot>>,
    /// Properties 21 and 22.
    pub callbacks: u16,
    pub source: Option<Source>,
}

impl IndustryType {
    pub fn has(&self, wanted: Trait) -> bool {
        let flag = self.flags.checked_shr(wanted as u32);
        flag.map_or_else(|| self.site_rules.contains(&wanted), |flag| flag & 1 != 0)
    }

    pub fn kind(&self) -> IndustryKind {
        match self.life {
            life if life & 3 != 0 => IndustryKind::Raw,
            life if life & 4 != 0 => IndustryKind::Processing,
            _ => IndustryKind::Service,
        }
    }

    pub fn takes(&self) -> impl Iterator<Item = CargoId> + use<> {
        self.inputs.into_iter().flatten()
    }

    /// Each cargo with its rate.
    pub fn makes(&self) -> impl Iterator<Item = (CargoId, u8)> + use<> {
        self.outputs.into_iter().zip(self.rates).filter_map(|(cargo, rate)| Some((cargo?, rate)))
    }
}

/// How a NewGRF's tile moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Animation {
    /// The number of the last frame.
    pub frames: u8,
    /// 0 plays once, 1 loops, and 0xFF is no animation.
    pub status: u8,
    /// A frame lasts two to the power of this many ticks.
    pub speed: u8,
    pub triggers: u8,
}

/// One kind of industry tile. `industry-tiles.toml` explains the fields.
#[derive(Debug, Clone)]
pub struct IndustryTile {
    pub accepts: Acceptance,
    /// Property 0D.
    pub slopes_refused: u8,
    pub regrows: Option<u16>,
    pub animation: Animation,
    /// Property 0E.
    pub callbacks: u8,
    /// Property 12.
    pub flags: u8,
    /// The original tile that this one started as.
    pub substitute: u16,
    /// The NewGRF's tile that stands in for this original one.
    pub overridden_by: Option<u16>,
    pub source: Option<Source>,
}

impl IndustryTile {
    const ANY_SLOPE: u8 = 0x10;

    /// Whether property 0D lets it stand on a slope. Each of its four low bits asks for one raised edge.
    pub fn suits(&self, slope: Slope) -> bool {
        const EDGES: [u8; 4] = [0b1001, 0b1100, 0b0011, 0b0110];
        let mut wanted = EDGES.iter().enumerate().filter(|(bit, _)| self.slopes_refused >> bit & 1 != 0);
        let is_propped =
            self.slopes_refused & Self::ANY_SLOPE == 0 && wanted.all(|(_, &edge)| slope.0 & edge == edge);
        slope == Slope::FLAT || (is_propped && !slope.is_steep())
    }
}

#[derive(Deserialize)]
struct TypeFile {
    industry: Vec<TypeRow>,
}

/// The values are those of property 0B.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Life {
    Service = 0,
    Extractive = 1,
    Organic = 2,
    Processing = 4,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TypeRow {
    id: IndustryTypeId,
    name: String,
    kind: Life,
    climates: BTreeMap<String, (u32, u32)>,
    #[serde(default)]
    makes: Vec<(String, u8)>,
    #[serde(default)]
    takes: Vec<String>,
    batch: Option<u16>,
    converts: Option<bool>,
    cost: i64,
    prospect: Option<u32>,
    avoids: Vec<IndustryTypeId>,
    #[serde(default)]
    traits: Vec<Trait>,
    #[serde(default)]
    margin: (i32, i32),
    layouts: Vec<String>,
}

impl TypeRow {
    fn in_game(&self, climate: Climate, cargoes: &[Cargo]) -> IndustryType {
        use std::array::from_fn;
        let (chance_at_start, chance) = self.climates.get(super::key(climate)).copied().unwrap_or_default();
        let traits = self.traits.iter().copied();
        let (flags, site_rules): (Vec<_>, _) = traits
            .filter(|&kept| kept != Trait::Depletes || climate == Climate::Temperate)
            .partition(|&it| (it as u32) < u32::BITS);
        let converts = self.converts.unwrap_or(true);
        IndustryType {
            id: self.id,
            name: self.name.clone(),
            station_name: None,
            life: self.kind as u8,
            chance,
            chance_at_start,
            inputs: from_fn(|slot| find_cargo(cargoes, self.takes.get(slot)?)),
            outputs: from_fn(|slot| find_cargo(cargoes, &self.makes.get(slot)?.0)),
            rates: from_fn(|slot| self.makes.get(slot).map_or(0, |&(_, rate)| rate)),
            multipliers: from_fn(|from| from_fn(|to| if converts && from < 3 && to == 0 { 256 } else { 0 })),
            batch: self.batch.unwrap_or(5),
            cost: self.cost,
            removal_cost: 0,
            prospect: self.prospect.unwrap_or(u32::MAX),
            avoids: self.avoids.clone(),
            flags: flags.into_iter().map(|flag| 1 << flag as u32).sum(),
            site_rules,
            layouts: self.layouts.iter().map(|picture| layout(picture, self.margin)).collect(),
            callbacks: 0,
            source: None,
        }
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

pub(crate) fn original_type_name(number: usize) -> Option<String> {
    TYPES.industry.get(number).map(|row| row.name.clone())
}

/// Every original type by its number, and whether the climate has it. A NewGRF can start from any of them.
pub(crate) fn original_types(climate: Climate, cargoes: &[Cargo]) -> Vec<(IndustryType, bool)> {
    let in_game =
        |row: &TypeRow| (row.in_game(climate, cargoes), row.climates.contains_key(super::key(climate)));
    TYPES.industry.iter().map(in_game).collect()
}

#[derive(Deserialize)]
struct TileFile {
    count: u16,
    tiles: Vec<TileRow>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TileRow {
    ids: Vec<u16>,
    accepts: Vec<(String, i16)>,
    refuses: Option<u8>,
    regrows: Option<u16>,
}

pub(crate) fn original_tiles(cargoes: &[Cargo]) -> Vec<IndustryTile> {
    let plain = TileRow::default();
    let tile = |id| {
        let row = TILES.tiles.iter().find(|row| row.ids.contains(&id)).unwrap_or(&plain);
        IndustryTile {
            accepts: Acceptance::new(&row.accepts, cargoes),
            slopes_refused: row.refuses.unwrap_or(IndustryTile::ANY_SLOPE),
            regrows: row.regrows,
            animation: Animation { frames: 0, status: 0xFF, speed: 2, triggers: 0 },
            callbacks: 0,
            flags: 0,
            substitute: id,
            overridden_by: None,
            source: None,
        }
    };
    (0..TILES.count).map(tile).collect()
}
