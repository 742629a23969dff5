//! Numbers and dates as the game writes them in English.

use super::codes::DateStyle;

/// `-1,234,567`
pub fn grouped(number: i64) -> String {
    format!("{}{}", if number < 0 { "-" } else { "" }, coupler_diagnostics::grouped(number.unsigned_abs()))
}

/// A number whose last digits are its fraction. The game repeats a minus sign after the point.
pub fn decimal(number: i64, digits: i64) -> String {
    if !(1..=18).contains(&digits) {
        return grouped(number);
    }
    let unit = 10_i64.pow(digits as u32);
    format!("{}.{:0width$}", grouped(number / unit), number % unit, width = digits as usize)
}

/// `1.50 KiB`: about three digits, rounded down.
pub fn bytes(number: i64) -> String {
    let Some(power) = number.checked_ilog(1024).filter(|&power| power > 0) else {
        return format!("{number}\u{a0}B");
    };
    let scaled = number >> (10 * (power - 1));
    let digits = 2_u32.saturating_sub((scaled / 1024).ilog10());
    let shown = decimal(scaled * 10_i64.pow(digits) / 1024, digits.into()).replace(',', "");
    format!("{shown}\u{a0}{}iB", b"KMGTPE"[power as usize - 1] as char)
}

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// A date given in days since 1 January of the year 0.
pub fn date(days: i32, style: DateStyle) -> String {
    let (year, month, day) = civil(days.into());
    let name = MONTHS[month - 1];
    match style {
        DateStyle::Tiny => format!("{day:02}-{month:02}-{year}"),
        DateStyle::Iso => format!("{year}-{month:02}-{day:02}"),
        DateStyle::Short => format!("{name} {year}"),
        DateStyle::Long => {
            let ending = match day {
                1 | 21 | 31 => "st",
                2 | 22 => "nd",
                3 | 23 => "rd",
                _ => "th",
            };
            format!("{day}{ending} {} {year}", &name[..3])
        }
    }
}

/// Year, month and day. Years are counted from March, which puts the leap day at their end.
fn civil(days: i64) -> (i64, usize, i64) {
    const FOUR_CENTURIES: i64 = 146_097;
    let since_march = days - 60;
    let (era, day) = (since_march.div_euclid(FOUR_CENTURIES), since_march.rem_euclid(FOUR_CENTURIES));
    let year = (day - day / 1460 + day / 36_524 - day / (FOUR_CENTURIES - 1)) / 365;
    let day = day - (365 * year + year / 4 - year / 100);
    let month = (5 * day + 2) / 153;
    (
        era * 400 + year + i64::from(month >= 10),
        (month as usize + 2) % 12 + 1,
        day - (153 * month + 2) / 5 + 1,
    )
}
