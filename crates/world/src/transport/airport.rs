//! Airports and their models.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::{Area, Map, TileIndex, TownId, World, data, setting};

const FILE: &str = include_str!("../../data/airports.tsv");

static MODELS: LazyLock<Vec<AirportModel>> =
    LazyLock::new(|| data::rows(FILE).map(AirportModel::parse).collect());

#[derive(Debug)]
pub struct AirportModel {
    pub width: u32,
    pub height: u32,
    /// `None` for the oil rig's helipad, which no company can build.
    pub years_on_sale: Option<RangeInclusive<i32>>,
    pub catchment: u32,
    /// In eighths of the base price.
    pub upkeep: i64,
    pub helipads: u32,
    pub(super) has_runway: bool,
    noise: u32,
    /// Offsets from the northern tile.
    hangars: Vec<(i32, i32)>,
}

impl AirportModel {
    pub const OIL_RIG: u8 = data::row_named(FILE, "oil-rig") as u8;

    pub fn get(number: u8) -> Option<&'static Self> {
        MODELS.get(usize::from(number))
    }

    fn parse(cells: Vec<&str>) -> Self {
        let offset = |pair: &str| pair.split_once(',').map(|(x, y)| (data::number(x), data::number(y)));
        Self {
            width: data::number(cells[1]),
            height: data::number(cells[2]),
            years_on_sale: data::optional(cells[3]).map(|first| first..=data::number(cells[4])),
            catchment: data::number(cells[5]),
            upkeep: data::number(cells[6]),
            helipads: data::number(cells[7]),
            has_runway: cells[10] == "yes",
            noise: data::number(cells[9]),
            hangars: cells[8].split(';').filter_map(offset).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Airport {
    pub area: Area,
    /// The number of its [`AirportModel`].
    pub kind: u8,
    pub is_closed: bool,
}

impl Airport {
    /// As in the game, an airport whose NewGRF is gone counts as the first model.
    pub fn model(&self) -> &'static AirportModel {
        AirportModel::get(self.kind).unwrap_or(&MODELS[0])
    }

    pub fn hangars(&self, map: &Map) -> impl Iterator<Item = TileIndex> {
        self.model().hangars.iter().filter_map(|&(dx, dy)| map.offset(self.area.north, dx, dy))
    }
}

impl World {
    /// The town that would hear an airport on an area, and how loud it is there.
    pub fn airport_noise(&self, model: &AirportModel, area: Area) -> Option<(TownId, u32)> {
        let (left, top) = self.map.xy(area.north);
        let is_on_fence = |&at: &TileIndex| {
            let (x, y) = self.map.xy(at);
            x == left || y == top || x == left + area.width - 1 || y == top + area.height - 1
        };
        let fence = self.map.tiles_in(area).filter(is_on_fence);
        let (distance, town) = fence.filter_map(|at| self.nearest_town_centre(at)).min()?;
        let tiles_per_step = 8 + 4 * self.settings.get(setting!("difficulty.town_council_tolerance")) as u32;
        Some((town, model.noise.saturating_sub(distance / tiles_per_step).max(model.noise.min(1))))
    }
}
