//! The models of bridges.

use crate::{Money, World, data, price};

#[derive(Clone, Debug)]
pub struct BridgeModel {
    /// For rail and for road.
    pub names: [String; 2],
    pub(crate) first_year: i32,
    /// In tiles, without the two heads.
    pub shortest: i64,
    pub longest: i64,
    pub(crate) price: Money,
    pub speed: u32,
}

impl BridgeModel {
    pub(crate) fn originals() -> Vec<Self> {
        data::rows(include_str!("../../data/bridges.tsv")).map(Self::parse).collect()
    }

    fn parse(cells: Vec<&str>) -> Self {
        Self {
            names: ["rail", "road"].map(|way| cells[0].replace('*', way)),
            first_year: data::number(cells[1]),
            shortest: data::number(cells[2]),
            longest: data::number(cells[3]),
            price: data::number(cells[4]),
            speed: data::number(cells[5]),
        }
    }
}

impl World {
    /// The bridges that can be built this year, with their numbers.
    pub fn bridge_models(&self) -> impl Iterator<Item = (u32, &BridgeModel)> {
        let year = self.clock.calendar.ymd().year;
        (0..).zip(&self.data.bridges).filter(move |(_, model)| model.first_year <= year)
    }

    /// After the first two tiles, one tile costs one unit, the next two cost two each, and so on.
    pub fn bridge_price(&self, model: &BridgeModel, length: u32) -> Money {
        let (mut units, mut left) = (Money::from(length.min(2)), Money::from(length.saturating_sub(2)));
        let mut run = 0;
        while left > 0 {
            run += 1;
            units += run * run.min(left);
            left -= run;
        }
        self.exert(run as usize);
        units.saturating_mul(self.price(price!("build_bridge")) * model.price) >> 8
    }
}
