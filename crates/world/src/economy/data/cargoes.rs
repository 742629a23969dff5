//! Cargo types and what they pay.

use serde::{Deserialize, Serialize};

use crate::CargoId;

/// What a town counts a delivery as. The values are those of the script API.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TownEffect {
    #[default]
    None,
    Passengers,
    Mail,
    Goods,
    Water,
    Food,
}

impl TownEffect {
    pub const ALL: [Self; 6] =
        [Self::None, Self::Passengers, Self::Mail, Self::Goods, Self::Water, Self::Food];

    pub fn from_number(number: i64) -> Option<Self> {
        Self::ALL.get(usize::try_from(number).ok()?).copied()
    }
}

/// The values are the bit numbers of the script API's class masks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CargoClass {
    Passengers,
    Mail,
    Express,
    Armoured,
    Bulk,
    PieceGoods,
    Liquid,
    Refrigerated,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Unit {
    Passenger,
    Tonne,
    Bag,
    Litre,
    Item,
    Crate,
}

/// One row of `cargoes.toml`, which explains the fields.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cargo {
    pub id: CargoId,
    pub label: String,
    pub name: String,
    pub classes: Vec<CargoClass>,
    pub freight: bool,
    pub weight: u32,
    pay: i64,
    fresh: (i64, i64),
    unit: Unit,
    pub amount: String,
    #[serde(default)]
    pub town: TownEffect,
}

impl Cargo {
    pub fn is_from_houses(&self) -> bool {
        matches!(self.town, TownEffect::Passengers | TownEffect::Mail)
    }

    pub fn class_mask(&self) -> u16 {
        self.classes.iter().fold(0, |mask, &class| mask | 1 << class as u16)
    }

    /// The language string for a quantity without the cargo's name.
    pub fn short_amount(&self) -> &'static str {
        match self.unit {
            Unit::Passenger => r#"{COMMA}{NBSP}passenger{P "" s}"#,
            Unit::Tonne => "{WEIGHT_LONG}",
            Unit::Bag => r#"{COMMA}{NBSP}bag{P "" s}"#,
            Unit::Litre => "{VOLUME_LONG}",
            Unit::Item => r#"{COMMA}{NBSP}item{P "" s}"#,
            Unit::Crate => r#"{COMMA}{NBSP}crate{P "" s}"#,
        }
    }

    /// Payment for carrying `units` over `distance` tiles in `periods` of 2.5 days. `inflation` is the factor
    /// on payments, in 65536ths.
    pub fn income(&self, units: u32, distance: u32, periods: u16, inflation: i64) -> i64 {
        let rate = (i128::from(self.pay) * i128::from(inflation)) >> 16;
        let (freshness, fraction_bits) = self.freshness(periods.into());
        // The game multiplies these in 32 bits, which shows at absurd distances.
        let work = distance.wrapping_mul(freshness as u32).wrapping_mul(units) as i32;
        ((i128::from(work) * i128::from(rate as i32)) >> (21 + fraction_bits)) as i32 as i64
    }

    /// The factor on payment, and its number of fraction bits. It starts at 255, loses one a period once the
    /// cargo is no longer fresh and later two, and from 31 on fades towards nothing.
    fn freshness(&self, periods: i64) -> (i64, u32) {
        const FULL: i64 = 255;
        const FLOOR: i64 = 31;
        let (fresh, slow) = self.fresh;
        let late = (periods - fresh).max(0);
        let very_late = (late - slow).max(0);
        let past_floor = late + if slow > FULL - FLOOR { 0 } else { very_late } - (FULL - FLOOR);
        if past_floor > 0 {
            ((FLOOR * 16 * 32 / (past_floor + 32)).max(1), 4)
        } else {
            (FULL - late - very_late, 0)
        }
    }
}
