//! Days since the year 0, and the two ways of cutting them into months.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The last year that the game counts. It then repeats.
pub const MAX_YEAR: i32 = 5_000_000;

const DAYS_IN_400_YEARS: i64 = 146_097;
/// Counting from March puts the leap day last. 1 January of the year 0 is this far before.
const DAYS_BEFORE_MARCH: i64 = 60;

/// Days since 1 January of the year 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date(pub i32);

/// A date in parts. Months and days count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ymd {
    pub year: i32,
    pub month: u8,
    pub day: u8,
}

impl fmt::Display for Ymd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Calendar {
    Gregorian,
    /// Twelve months of 30 days, which the economy follows under wallclock timekeeping.
    Uniform,
}

impl Calendar {
    pub fn split(self, date: Date) -> Ymd {
        if self == Self::Uniform {
            let day = date.0.rem_euclid(360);
            return Ymd {
                year: date.0.div_euclid(360),
                month: (day / 30 + 1) as u8,
                day: (day % 30 + 1) as u8,
            };
        }
        let days = i64::from(date.0) - DAYS_BEFORE_MARCH;
        let (era, of_era) = (days.div_euclid(DAYS_IN_400_YEARS), days.rem_euclid(DAYS_IN_400_YEARS));
        let year = (of_era - of_era / 1460 + of_era / 36_524 - of_era / 146_096) / 365;
        let of_year = of_era - (365 * year + year / 4 - year / 100);
        let since_march = (5 * of_year + 2) / 153;
        Ymd {
            year: (era * 400 + year + i64::from(since_march >= 10)) as i32,
            month: ((since_march + 2) % 12 + 1) as u8,
            day: (of_year - (153 * since_march + 2) / 5 + 1) as u8,
        }
    }

    /// A day past the end of its month runs on into the next. As in the game, 29 and 30 February of a
    /// common year are both 1 March.
    pub fn join(self, Ymd { year, month, day }: Ymd) -> Date {
        let (year, month, day) = (i64::from(year), i64::from(month), i64::from(day));
        if self == Self::Uniform {
            return Date((year * 360 + (month - 1) * 30 + day - 1) as i32);
        }
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let day = day - i64::from(month == 2 && day > 29 && !is_leap);
        let year = year - i64::from(month <= 2);
        let (era, year) = (year.div_euclid(400), year.rem_euclid(400));
        let of_year = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
        let of_era = 365 * year + year / 4 - year / 100 + of_year;
        Date((era * DAYS_IN_400_YEARS + of_era + DAYS_BEFORE_MARCH) as i32)
    }

    /// The first day of a year.
    pub fn new_year(self, year: i32) -> Date {
        self.join(Ymd { year, month: 1, day: 1 })
    }
}

#[cfg(test)]
mod tests {
    use super::{Calendar, Date, Ymd};

    #[test]
    fn gregorian_dates_are_the_games() {
        for (days, text) in
            [(0, "0-01-01"), (59, "0-02-29"), (712_223, "1950-01-01"), (730_544, "2000-02-29")]
        {
            assert_eq!(Calendar::Gregorian.split(Date(days)).to_string(), text);
        }
        assert_eq!(Calendar::Gregorian.join(Ymd { year: 1900, month: 2, day: 29 }), Date(694_020));
        assert_eq!(Calendar::Gregorian.split(Date(694_020)).to_string(), "1900-03-01");
    }

    #[test]
    fn splitting_and_joining_are_inverse() {
        for calendar in [Calendar::Gregorian, Calendar::Uniform] {
            for days in (0..150_000).chain(i32::MAX - 400..=i32::MAX) {
                assert_eq!(calendar.join(calendar.split(Date(days))), Date(days));
            }
        }
    }
}
