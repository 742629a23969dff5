//! Cargo types and what they pay.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Source;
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

impl Unit {
    /// The language string for a quantity without the cargo's name.
    fn wording(self) -> &'static str {
        match self {
            Self::Passenger => r#"{COMMA}{NBSP}passenger{P "" s}"#,
            Self::Tonne => "{WEIGHT_LONG}",
            Self::Bag => r#"{COMMA}{NBSP}bag{P "" s}"#,
            Self::Litre => "{VOLUME_LONG}",
            Self::Item => r#"{COMMA}{NBSP}item{P "" s}"#,
            Self::Crate => r#"{COMMA}{NBSP}crate{P "" s}"#,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    id: CargoId,
    label: String,
    name: String,
    classes: Vec<CargoClass>,
    potable: Option<bool>,
    freight: bool,
    weight: u32,
    packing: Option<u16>,
    pay: i64,
    fresh: (i64, i64),
    unit: Unit,
    amount: String,
    #[serde(default)]
    town: TownEffect,
}

/// The cargoes of a climate.
pub(crate) fn original_cargoes(climate: crate::Climate) -> Vec<Cargo> {
    static FILE: LazyLock<BTreeMap<String, Vec<Row>>> =
        LazyLock::new(|| super::parse(include_str!("../../../data/economy/cargoes.toml")));
    let cargo = |row: &Row| Cargo {
        id: row.id,
        label: row.label.clone(),
        name: row.name.clone(),
        classes: row.classes.iter().map(|&class| 1 << class as u16).sum(),
        classes_since_15: row.potable.map_or(0, |is_potable| if is_potable { 1 << 13 } else { 1 << 14 }),
        freight: row.freight,
        weight: row.weight,
        amount: row.amount.clone(),
        short_amount: row.unit.wording().to_owned(),
        town: row.town,
        made_as: Cargo::usual_making(&row.label),
        house_yield: 256,
        is_of_climate: true,
        packing: row.packing.unwrap_or(1) * 256,
        pay: row.pay,
        fresh: row.fresh,
        callbacks: 0,
        source: None,
    };
    FILE[super::key(climate)].iter().map(cargo).collect()
}

/// A cargo type. `cargoes.toml` explains the fields.
#[derive(Debug, Clone, Default)]
pub struct Cargo {
    pub id: CargoId,
    pub label: String,
    pub name: String,
    /// A bit for each [`CargoClass`], and for those that only NewGRFs use.
    pub classes: u16,
    /// Those that OpenTTD 15 adds to an original cargo.
    pub classes_since_15: u16,
    pub freight: bool,
    pub weight: u32,
    pub amount: String,
    /// The same without the cargo's name.
    pub short_amount: String,
    pub town: TownEffect,
    /// Whether houses make it as they do passengers, or mail, or not at all.
    pub made_as: TownEffect,
    /// How much of it they make, in 256ths.
    pub(crate) house_yield: u16,
    /// Whether the climate has a cargo of this label without any NewGRF.
    pub(crate) is_of_climate: bool,
    /// In 256ths.
    pub(crate) packing: u16,
    pub(crate) pay: i64,
    pub(crate) fresh: (i64, i64),
    /// Property 1A.
    pub(crate) callbacks: u8,
    pub source: Option<Source>,
}

impl Cargo {
    pub(crate) const ASKS_PROFIT: u8 = 0x01;

    pub(crate) fn usual_making(label: &str) -> TownEffect {
        match label {
            "PASS" => TownEffect::Passengers,
            "MAIL" => TownEffect::Mail,
            _ => TownEffect::None,
        }
    }

    pub fn is_from_houses(&self) -> bool {
        self.made_as != TownEffect::None
    }

    pub fn is(&self, class: CargoClass) -> bool {
        self.classes >> class as u16 & 1 != 0
    }

    /// The base payment. `inflation` is the factor on payments, in 65536ths.
    pub(crate) fn rate(&self, inflation: i64) -> i64 {
        ((i128::from(self.pay) * i128::from(inflation)) >> 16) as i64
    }

    /// Payment by the game's own formula, which a NewGRF's callback may replace.
    pub(crate) fn income(&self, units: u32, distance: u32, periods: u16, inflation: i64) -> i64 {
        let rate = self.rate(inflation);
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
