//! The calendar, the economy's own clock, and the pause that a savegame holds.

use coupler_savegame::{Record, Result, Savegame};
use serde::{Deserialize, Serialize};

use crate::stored::{Checked, require};
use crate::{Calendar, Date, MAX_YEAR, Settings, Ymd, setting};

pub const TICKS_PER_DAY: u32 = 74;
/// At this many minutes a year the calendar keeps step with the economy.
pub(crate) const NORMAL_MINUTES_PER_YEAR: u32 = 12;

// Reasons for a pause. The others (saving, joining players, a link graph job) end on loading.
const PAUSED_BY_PLAYER: u8 = 0x01;
const PAUSED_BY_ERROR: u8 = 0x08;
const PAUSED_BY_SCRIPT: u8 = 0x20;

/// The longest period that began with a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    Tick,
    Day,
    Month,
    Year,
}

/// One of the two running dates.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dial {
    calendar: Calendar,
    date: Date,
    #[serde(skip)]
    ymd: Ymd,
    tick_of_day: u32,
}

impl Dial {
    fn load(record: &Record, calendar: Calendar, date_field: &str, tick_field: &str) -> Result<Self> {
        let date = Date(record.int(date_field)?);
        if !(Date(0)..calendar.new_year(MAX_YEAR + 1)).contains(&date) {
            return Err(record.invalid(date_field, format_args!("is not a date: {}", date.0)));
        }
        Ok(Self {
            calendar,
            date,
            ymd: calendar.split(date),
            tick_of_day: record.int::<u16>(tick_field)?.into(),
        })
    }

    pub fn calendar(&self) -> Calendar {
        self.calendar
    }

    pub fn date(&self) -> Date {
        self.date
    }

    pub fn ymd(&self) -> Ymd {
        self.ymd
    }

    pub fn tick_of_day(&self) -> u32 {
        self.tick_of_day
    }

    #[inline]
    fn advance(&mut self) -> Turn {
        self.tick_of_day += 1;
        if self.tick_of_day < TICKS_PER_DAY { Turn::Tick } else { self.next_day() }
    }

    fn next_day(&mut self) -> Turn {
        self.tick_of_day = 0;
        self.date = Date(self.date.0 + 1);
        if self.date == self.calendar.new_year(MAX_YEAR + 1) {
            self.date = self.calendar.new_year(MAX_YEAR);
        }
        self.ymd = self.calendar.split(self.date);
        match (self.ymd.month, self.ymd.day) {
            (1, 1) => Turn::Year,
            (_, 1) => Turn::Month,
            _ => Turn::Day,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    /// Governs technology and inflation. It can be slowed or frozen.
    pub calendar: Dial,
    /// Governs production, growth and finances. Scripts see this one.
    pub economy: Dial,
    /// Ticks that the game has run unpaused since it began.
    pub ticks: u64,
    /// Whether the savegame was paused by a player, and that still holds.
    pub saved_pause: bool,
    /// Whether the savegame's script held a pause when it was saved.
    pub saved_script_pause: bool,
    /// Progress towards the next tick of a slowed calendar, in 74ths of an economy tick.
    slow_progress: u32,
}

impl Clock {
    pub(crate) fn load(save: &Savegame, settings: &Settings) -> Result<Self> {
        let record = save.single("DATE")?;
        let calendar = Dial::load(&record, Calendar::Gregorian, "date", "date_fract")?;
        let wallclock = settings.is_on(setting!("economy.timekeeping_units"));
        let economy = if record.has("economy_date") {
            let months = if wallclock { Calendar::Uniform } else { Calendar::Gregorian };
            Dial::load(&record, months, "economy_date", "economy_date_fract")?
        } else {
            calendar.clone()
        };
        let pause: u8 = record.int("pause_mode")?;
        Ok(Self {
            calendar,
            economy,
            ticks: record.int("tick_counter")?,
            saved_pause: pause & (PAUSED_BY_PLAYER | PAUSED_BY_ERROR) != 0,
            saved_script_pause: pause & PAUSED_BY_SCRIPT != 0,
            slow_progress: record.int_or::<u16>("calendar_sub_date_fract", 0)?.into(),
        })
    }

    /// Completes the clock of a run save.
    pub(crate) fn restore(&mut self) -> Checked {
        for dial in [&mut self.calendar, &mut self.economy] {
            let is_date = (Date(0)..dial.calendar.new_year(MAX_YEAR + 1)).contains(&dial.date);
            require(is_date && dial.tick_of_day <= u16::MAX.into(), "the date is out of range")?;
            dial.ymd = dial.calendar.split(dial.date);
        }
        require(self.slow_progress <= u32::MAX / 2, "the calendar's progress is out of range")
    }

    /// Moves on by a tick. Returns what began on the calendar and in the economy.
    #[inline]
    pub(crate) fn advance(&mut self, minutes_per_year: u32) -> (Turn, Turn) {
        self.ticks = self.ticks.wrapping_add(1);
        let calendar =
            if self.calendar_is_due(minutes_per_year) { self.calendar.advance() } else { Turn::Tick };
        if calendar != Turn::Tick {
            self.slow_progress = 0;
        }
        (calendar, self.economy.advance())
    }

    fn calendar_is_due(&mut self, minutes_per_year: u32) -> bool {
        if minutes_per_year == 0 || minutes_per_year == NORMAL_MINUTES_PER_YEAR {
            return minutes_per_year != 0;
        }
        self.slow_progress += TICKS_PER_DAY;
        let needed = minutes_per_year * TICKS_PER_DAY / NORMAL_MINUTES_PER_YEAR;
        let Some(surplus) = self.slow_progress.checked_sub(needed) else { return false };
        self.slow_progress = surplus.min(TICKS_PER_DAY - 1);
        true
    }
}
