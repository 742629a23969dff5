//! The models of bridges.

use std::sync::LazyLock;

use crate::{Money, World, data, price};

static MODELS: LazyLock<Vec<BridgeModel>> =
    LazyLock::new(|| data::rows(include_str!("../../data/bridges.tsv")).map(BridgeModel::parse).collect());

#[derive(Debug)]
pub struct BridgeModel {
    /// With a `*` for "rail" or "road".
    pub name: &'static str,
    first_year: i32,
    /// In tiles, without the two heads.
    pub shortest: i64,
    pub longest: i64,
    price: Money,
    pub speed: u32,
}

impl BridgeModel {
    fn parse(cells: Vec<&'static str>) -> Self {
        Self {
            name: cells[0],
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
    pub fn bridge_models(&self) -> impl Iterator<Item = (u32, &'static BridgeModel)> + use<> {
        let year = self.clock.calendar.ymd().year;
        (0..).zip(MODELS.iter()).filter(move |(_, model)| model.first_year <= year)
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
        units.saturating_mul(self.price(price!("build_bridge")) * model.price) >> 8
    }
}
