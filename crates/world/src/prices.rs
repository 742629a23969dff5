//! What things cost, and the state of the wider economy: inflation, interest and recessions.

use std::sync::LazyLock;

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use crate::stored::{Checked, require};
use crate::{Money, Random, Setting, World, data, setting};

const FILE: &str = include_str!("../data/prices.tsv");

/// Loans are taken and repaid in steps of this.
pub const LOAN_STEP: Money = 10_000;
/// Inflation factors are in 65536ths.
const MAX_INFLATION: i64 = i32::MAX as i64;
/// Far above what any game can pay, and low enough for the products of prices to fit in 64 bits.
const MAX_PRICE: Money = 1 << 42;
const YEARS_OF_INFLATION: std::ops::Range<i32> = 1920..2090;
const RECESSION_MONTHS: i32 = 12;

/// Each base price, with the difficulty setting that scales it.
static BASE: LazyLock<Vec<(Money, Option<Setting>)>> = LazyLock::new(|| {
    let scale = |name| match name {
        "construction" => Some(setting!("difficulty.construction_cost")),
        "running" => Some(setting!("difficulty.vehicle_costs")),
        _ => None,
    };
    data::rows(FILE).map(|cells| (data::number(cells[2]), scale(cells[1]))).collect()
});

/// The [`Price`] with this name in `data/prices.tsv`, found at compile time.
#[macro_export]
macro_rules! price {
    ($name:literal) => {
        const { $crate::Price::named($name) }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Price(u8);

impl Price {
    /// For [`price!`] and for other base data.
    #[doc(hidden)]
    pub const fn named(name: &str) -> Self {
        Self(data::row_named(FILE, name) as u8)
    }

    /// The price that NewGRFs know by a number, which is its place in the file.
    pub(crate) fn numbered(number: usize) -> Option<Self> {
        (number < BASE.len()).then_some(Self(number as u8))
    }

    pub(crate) fn number(self) -> usize {
        self.0.into()
    }

    /// Each price, with the feature whose NewGRFs change it only for themselves, and the price that it was part of.
    pub(crate) fn kinships() -> impl Iterator<Item = (Self, Option<u8>, Option<Self>)> {
        let parse = |(number, cells): (u8, Vec<&str>)| {
            (Self(number), data::optional(cells[3]), (cells[4] != "-").then(|| Self::named(cells[4])))
        };
        (0..).zip(data::rows(FILE)).map(parse)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Market {
    /// What prices have grown to, in 65536ths.
    pub price_inflation: i64,
    /// What cargo payments have grown to, in 65536ths.
    pub payment_inflation: i64,
    /// Per cent a year.
    pub interest_rate: u8,
    price_rate: u8,
    payment_rate: u8,
    /// Months until the next recession, or minus the months that this one has lasted.
    cycle: i32,
}

impl Market {
    pub(crate) fn load(save: &Savegame) -> Result<Self> {
        let record = save.single("ECMY")?;
        let factor = |name| Ok(record.int::<u64>(name)?.min(MAX_INFLATION as u64) as i64);
        Ok(Self {
            price_inflation: factor("inflation_prices")?,
            payment_inflation: factor("inflation_payment")?,
            interest_rate: record.int("interest_rate")?,
            price_rate: record.int("infl_amount")?,
            payment_rate: record.int("infl_amount_pr")?,
            cycle: record.int::<i16>("fluct")?.into(),
        })
    }

    pub(crate) fn check(&self) -> Checked {
        let factors = [self.price_inflation, self.payment_inflation];
        require(factors.iter().all(|it| (0..=MAX_INFLATION).contains(it)), "the inflation is out of range")?;
        require(i16::try_from(self.cycle).is_ok(), "the economic cycle is out of range")
    }

    pub fn is_recession(&self) -> bool {
        self.cycle <= 0
    }

    /// Halves output in a recession.
    #[inline]
    pub(crate) fn damped(&self, amount: u32) -> u32 {
        if self.is_recession() { amount.div_ceil(2) } else { amount }
    }

    pub(crate) fn inflate_for_a_month(&mut self, year: i32) {
        if YEARS_OF_INFLATION.contains(&year)
            && self.price_inflation.max(self.payment_inflation) < MAX_INFLATION
        {
            // A yearly per cent is 54 65536ths a month.
            let grow =
                |factor: i64, rate: u8| (factor + ((factor * i64::from(rate) * 54) >> 16)).min(MAX_INFLATION);
            self.price_inflation = grow(self.price_inflation, self.price_rate);
            self.payment_inflation = grow(self.payment_inflation, self.payment_rate);
        }
    }

    pub(crate) fn cycle_for_a_month(&mut self, has_recessions: bool, random: &mut Random) {
        self.cycle = match (has_recessions, self.is_recession()) {
            (false, false) => return,
            (false, true) => -RECESSION_MONTHS,
            (true, _) => self.cycle - 1,
        };
        if self.cycle == 0 {
            self.cycle = -(random.below(4) as i32);
        } else if self.cycle <= -RECESSION_MONTHS {
            self.cycle = 312 + random.below(256) as i32;
        }
    }
}

impl World {
    /// A base price under this game's difficulty, inflation and NewGRFs.
    pub fn price(&self, price: Price) -> Money {
        let (base, scale) = BASE[usize::from(price.0)];
        let eighths = [6, 8, 9][scale.map_or(1, |setting| self.settings.get(setting)) as usize];
        match (base * eighths * self.market.price_inflation) >> (19 - self.data.price_shift(price, None)) {
            0 => base.signum(),
            amount => amount.min(MAX_PRICE),
        }
    }

    /// A multiple of a base price, times two to the power of `shift` and of a NewGRF's own multiplier.
    pub(crate) fn local_price(&self, price: Price, factor: u32, grf: Option<usize>, shift: i32) -> Money {
        let shift = shift + grf.map_or(0, |_| self.data.price_shift(price, grf));
        let amount = self.price(price).saturating_mul(factor.into());
        if shift < 0 { amount >> -shift } else { amount.saturating_mul(1 << shift) }
    }

    /// The most that a company may borrow unless a script has set its own limit.
    pub fn default_max_loan(&self) -> Money {
        let inflated =
            (self.settings.get(setting!("difficulty.max_loan")) * self.market.price_inflation) >> 16;
        inflated - inflated % LOAN_STEP
    }
}
