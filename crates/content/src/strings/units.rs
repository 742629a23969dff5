//! Measures and money, in the units that the game's `locale` settings select.

use super::Names;
use super::numbers::{decimal, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Force,
    Height,
    Power,
    PowerToWeight,
    Velocity,
    Volume,
    Weight,
    DaysOrSeconds,
    MonthsOrMinutes,
    YearsOrMinutes,
    YearsOrPeriods,
}

/// How many of a unit make one of the game's own, its symbol, and the word that takes a plural "s".
type Unit = (f64, &'static str, Option<&'static str>);

const FORCE: [Unit; 3] = [(0.224809, "lbf", None), (0.101972, "kgf", None), (0.001, "kN", None)];
const HEIGHT: [Unit; 3] = [(3.0, "ft", None), (1.0, "m", None), (1.0, "m", None)];
const POWER: [Unit; 3] = [(1.0, "hp", None), (1.01387, "hp", None), (0.745699, "kW", None)];
const VOLUME: [Unit; 3] = [(264.172, "gal", Some("gallon")), (1000.0, "l", Some("litre")), (1.0, "m³", None)];
const WEIGHT: [Unit; 3] = [(1.102311, "t", Some("ton")), (1.0, "t", Some("tonne")), (1000.0, "kg", None)];
const VELOCITY: [Unit; 5] = [
    (1.0, "mph", None),
    (1.609344, "km/h", None),
    (0.44704, "m/s", None),
    (0.578125, "tiles/day", None),
    (0.868976, "knots", None),
];
/// By the unit of power, then by the unit of weight.
const POWER_TO_WEIGHT: [[&str; 3]; 3] =
    [["hp/t", "hp/t", "hp/Mg"], ["hp/t", "hp/t", "hp/Mg"], ["kW/t", "kW/t", "W/kg"]];

/// The index that a `locale.units_*` setting selects among `count` units.
fn chosen(setting: &str, default: usize, count: usize, names: &dyn Names) -> usize {
    let value = names.setting(&format!("locale.units_{setting}")).and_then(|value| value.try_into().ok());
    value.filter(|&value| value < count).unwrap_or(default)
}

fn unit(quantity: Quantity, names: &dyn Names) -> Unit {
    let pick = |units: &[Unit], setting, default| units[chosen(setting, default, units.len(), names)];
    let time = |calendar, (factor, wall_clock)| match names.setting("economy.timekeeping_units") {
        Some(1) => (factor, "", Some(wall_clock)),
        _ => (1.0, "", Some(calendar)),
    };
    match quantity {
        Quantity::Force => pick(&FORCE, "force", 2),
        Quantity::Height => pick(&HEIGHT, "height", 1),
        Quantity::Power => pick(&POWER, "power", 1),
        Quantity::Velocity => pick(&VELOCITY, "velocity", 1),
        Quantity::Volume => pick(&VOLUME, "volume", 1),
        Quantity::Weight => pick(&WEIGHT, "weight", 1),
        Quantity::PowerToWeight => {
            let (power, weight) = (chosen("power", 1, 3, names), chosen("weight", 1, 3, names));
            let tons = if weight == 0 { WEIGHT[0].0 } else { 1.0 };
            (POWER[power].0 / tons, POWER_TO_WEIGHT[power][weight], None)
        }
        Quantity::DaysOrSeconds => time("day", (2.0, "second")),
        Quantity::MonthsOrMinutes => time("month", (1.0, "minute")),
        Quantity::YearsOrMinutes => time("year", (12.0, "minute")),
        Quantity::YearsOrPeriods => time("year", (1.0, "period")),
    }
}

fn convert(amount: i64, factor: f64) -> i64 {
    (amount as f64 * factor).round() as i64
}

/// The converted number without its unit.
pub fn bare(amount: i64, quantity: Quantity, names: &dyn Names) -> String {
    grouped(convert(amount, unit(quantity, names).0))
}

pub fn measure(amount: i64, quantity: Quantity, long: bool, names: &dyn Names) -> String {
    let (factor, symbol, word) = unit(quantity, names);
    let amount = match quantity {
        // Speeds are kept in 1/1.6 mph, with the kind of vehicle in the top byte.
        Quantity::Velocity => ((amount & ((1 << 56) - 1)) as f64 * 10.0 * factor) as i64 / 16,
        _ => convert(amount, factor),
    };
    let number = match quantity {
        Quantity::MonthsOrMinutes | Quantity::YearsOrMinutes | Quantity::YearsOrPeriods => amount.to_string(),
        _ => decimal(amount, (quantity == Quantity::PowerToWeight || symbol == "tiles/day").into()),
    };
    match word.filter(|_| long) {
        Some(word) => format!("{number}\u{a0}{word}{}", if amount.unsigned_abs() == 1 { "" } else { "s" }),
        None => format!("{number}\u{a0}{symbol}"),
    }
}

/// By `locale.currency`: how many make a pound, and how an amount (`#`) is written. Spaces do not break.
#[rustfmt::skip]
const CURRENCIES: [(i64, &str); 43] = [
    (1, "£#"), (2, "$#"), (2, "€#"), (220, "¥#"), (27, "# S."), (81, "BEF #"), (2, "CHF #"), (41, "# Kč"),
    (4, "DM #"), (11, "# kr"), (333, "Pts #"), (12, "# mk"), (13, "FF #"), (681, "#Dr."), (378, "# Ft"),
    (130, "# Kr"), (3873, "# L."), (4, "NLG #"), (12, "# Kr"), (6, "# zł"), (5, "# Lei"), (50, "# p"),
    (479, "# SIT"), (13, "# Kr"), (3, "# TL"), (60, "# Sk"), (4, "R$ #"), (31, "# EEK"), (4, "# Lt"),
    (1850, "₩#"), (13, "R #"), (1, "#"), (3, "# GEL"), (4901, "# Rls"), (80, "# rub"), (24, "$#"),
    (40, "NTD #"), (8, "¥#"), (10, "HKD #"), (90, "₹#"), (19, "Rp#"), (5, "RM#"), (1, "# Ls"),
];

/// An amount in pounds, in the game's currency.
pub fn money(pounds: i64, short: bool, names: &dyn Names) -> String {
    let currency = names.setting("locale.currency").and_then(|at| CURRENCIES.get(usize::try_from(at).ok()?));
    let (rate, pattern) = currency.unwrap_or(&CURRENCIES[0]);
    let amount = pounds.saturating_mul(*rate).saturating_abs();
    let mut number = grouped(amount);
    if short && amount >= 1_000_000 {
        // The first scale at which the rounded amount is under a million.
        for (scale, suffix) in
            [(1_000, "k"), (1_000_000, "m"), (1_000_000_000, "bn"), (1_000_000_000_000, "tn")]
        {
            let scaled = amount.saturating_add(scale / 2) / scale;
            number = format!("{} {suffix}", grouped(scaled));
            if scaled < 1_000_000 {
                break;
            }
        }
    }
    format!("{}{}", if pounds < 0 { "-" } else { "" }, pattern.replace('#', &number).replace(' ', "\u{a0}"))
}
