//! Airports and their models.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Area, TileIndex, TownId, World, data, setting};

const FILE: &str = include_str!("../../data/airports.tsv");

#[derive(Clone, Debug)]
pub struct AirportModel {
    pub width: u32,
    pub height: u32,
    /// Whether a company can ever build it, which it cannot the oil rig's helipad.
    pub is_offered: bool,
    pub years_on_sale: RangeInclusive<i32>,
    pub catchment: u32,
    /// In eighths of the base price.
    pub upkeep: i64,
    pub helipads: u32,
    /// Whether its first layout lies across, with the width and the height exchanged.
    pub(crate) is_turned: bool,
    /// The tiles of that layout, as offsets from the northern one. `None` if they fill its rectangle.
    pub(crate) plots: Option<Vec<(u32, u32)>>,
    pub(crate) has_runway: bool,
    pub(crate) noise: u32,
    /// Offsets from the northern tile.
    pub(crate) hangars: Vec<(i32, i32)>,
    /// The NewGRF's model that stands in for this original one.
    pub(crate) overridden_by: Option<u8>,
}

impl AirportModel {
    pub const OIL_RIG: u8 = data::row_named(FILE, "oil-rig") as u8;

    pub(crate) fn originals() -> Vec<Self> {
        let offset = |pair: &str| pair.split_once(',').map(|(x, y)| (data::number(x), data::number(y)));
        let parse = |cells: Vec<&str>| Self {
            width: data::number(cells[1]),
            height: data::number(cells[2]),
            is_offered: cells[3] != "-",
            years_on_sale: data::optional(cells[3]).unwrap_or(0)..=data::optional(cells[4]).unwrap_or(0),
            catchment: data::number(cells[5]),
            upkeep: data::number(cells[6]),
            helipads: data::number(cells[7]),
            is_turned: false,
            plots: None,
            has_runway: cells[10] == "yes",
            noise: data::number(cells[9]),
            hangars: cells[8].split(';').filter_map(offset).collect(),
            overridden_by: None,
        };
        data::rows(FILE).map(parse).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Airport {
    pub area: Area,
    /// The number of its [`AirportModel`].
    pub kind: u8,
    /// Quarter turns from the original layout, which only NewGRFs have.
    pub turns: u8,
    pub is_closed: bool,
}

impl World {
    /// The model that a number stands for: a NewGRF's, if one overrides it.
    pub fn airport_type(&self, number: u8) -> Option<&AirportModel> {
        let get = |number: u8| self.data.airports.get(usize::from(number))?.as_ref();
        let model = get(number)?;
        model.overridden_by.map_or(Some(model), get)
    }

    /// As in the game, an airport whose NewGRF is gone counts as the first model.
    pub fn airport_model(&self, airport: &Airport) -> &AirportModel {
        self.airport_type(airport.kind)
            .or(self.airport_type(0))
            .expect("the original models are always there")
    }

    pub fn hangars(&self, airport: &Airport) -> impl Iterator<Item = TileIndex> + use<'_> {
        let (model, north, turns) = (self.airport_model(airport), airport.area.north, airport.turns);
        let (last_x, last_y) = (model.width as i32 - 1, model.height as i32 - 1);
        model.hangars.iter().filter_map(move |&(x, y)| {
            let turned = [(x, y), (y, last_x - x), (last_x - x, last_y - y), (last_y - y, x)];
            let (dx, dy) = turned[usize::from(turns % 4)];
            self.map.offset(north, dx, dy)
        })
    }

    /// The town that would hear a new airport in its first layout, and how loud it is there. `None` if it does
    /// not fit on the map.
    pub fn airport_noise(&self, model: &AirportModel, north: TileIndex) -> Option<(TownId, u32)> {
        let (width, height) =
            if model.is_turned { (model.height, model.width) } else { (model.width, model.height) };
        self.map.offset(north, width as i32, height as i32)?;
        let is_on_fence = |plot @ &(x, y): &(u32, u32)| {
            (x == 0 || y == 0 || x == width - 1 || y == height - 1)
                && model.plots.as_ref().is_none_or(|plots| plots.contains(plot))
        };
        let fence = (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).filter(is_on_fence);
        let heard = |(x, y)| self.nearest_town_centre(self.map.offset(north, x as i32, y as i32)?);
        let (distance, town) = fence.filter_map(heard).min()?;
        let tiles_per_step = 8 + 4 * self.settings.get(setting!("difficulty.town_council_tolerance")) as u32;
        Some((town, model.noise.saturating_sub(distance / tiles_per_step).max(model.noise.min(1))))
    }
}
