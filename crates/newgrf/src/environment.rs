//! All that a NewGRF can learn about the game while it loads.

use std::fmt;

use crate::resources::GrmProfile;
use crate::{Language, feature};

/// In the order of the game's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Climate {
    #[default]
    Temperate,
    Arctic,
    Tropic,
    Toyland,
}

/// Whose rules industries with many cargoes follow. Loading is the same under both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IndustryProfile {
    #[default]
    OpenTtd,
    Design,
}

/// A release of OpenTTD, from 13.0 on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameVersion {
    pub major: u8,
    pub minor: u8,
}

impl GameVersion {
    /// As NewGRFs read it. The game leaves the minor number at 0: to them, 14.1 is 14.0.
    pub fn number(self) -> u32 {
        const RELEASE: u32 = 1 << 19;
        const LAST_REVISION: u32 = 28004;
        u32::from(self.major.wrapping_add(16)) << 24 | RELEASE | LAST_REVISION
    }

    pub(crate) fn knows(self, feature: u8) -> bool {
        match self.major {
            ..14 => feature < feature::ROAD_STOPS,
            14 => feature < feature::BADGES,
            _ => usize::from(feature) < feature::COUNT,
        }
    }
}

/// The newest, in which every set loads.
impl Default for GameVersion {
    fn default() -> Self {
        Self { major: 15, minor: 1 }
    }
}

impl fmt::Display for GameVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// The calendar's date, whole and in parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Today {
    /// Days since 1 January of the year 0.
    pub date: i32,
    pub year: i32,
    /// From 1.
    pub month: u8,
    /// From 1.
    pub day: u8,
    /// Ticks since the day began.
    pub fraction: u16,
    /// The low bits of the tick counter.
    pub ticks: u16,
}

impl Today {
    /// The first moment of a game that starts in this year.
    pub fn start_of(year: i32) -> Self {
        let years = i64::from(year);
        let leap_days = (years + 3) / 4 - (years + 99) / 100 + (years + 399) / 400;
        Self { date: (years * 365 + leap_days) as i32, year, month: 1, day: 1, fraction: 0, ticks: 0 }
    }
}

macro_rules! settings {
    ($($section:ident . $name:ident = $default:expr,)*) => {
        /// The game's settings that NewGRFs can read, by the last part of the game's name for each.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Settings {
            $(pub $name: u32,)*
        }

        impl Settings {
            /// Asks for each by its full name. `None` leaves the game's default.
            pub fn from_fn(mut value: impl FnMut(&'static str) -> Option<i64>) -> Self {
                Self {
                    $($name: value(concat!(stringify!($section), ".", stringify!($name)))
                        .map_or($default, |it| it as u32),)*
                }
            }

            /// Each by its full name.
            pub fn entries(&self) -> impl Iterator<Item = (&'static str, u32)> {
                [$((concat!(stringify!($section), ".", stringify!($name)), self.$name),)*].into_iter()
            }
        }
    };
}

settings! {
    construction.build_on_slopes = 1,
    construction.map_height_limit = 0,
    construction.max_bridge_length = 64,
    construction.train_signal_side = 1,
    economy.allow_town_roads = 1,
    economy.inflation = 0,
    economy.station_noise_level = 0,
    game_creation.generation_seed = 0,
    game_creation.snow_line_height = 10,
    game_creation.starting_year = 1950,
    order.gradual_loading = 1,
    order.improved_load = 1,
    station.never_expire_airports = 0,
    vehicle.disable_elrails = 0,
    vehicle.dynamic_engines = 1,
    vehicle.freight_trains = 1,
    vehicle.never_expire_vehicles = 0,
    vehicle.plane_speed = 4,
    vehicle.road_side = 1,
    vehicle.wagon_speed_limits = 1,
}

impl Settings {
    /// A limit of 0 asks the game to choose, and it chooses 30 unless the terrain needs more.
    pub fn height_limit(&self) -> u32 {
        if self.map_height_limit == 0 { 30 } else { self.map_height_limit.min(255) }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::from_fn(|_| None)
    }
}

/// The game that NewGRFs are loaded for: all that they can read of it, and the rules that they follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Environment {
    pub climate: Climate,
    pub today: Today,
    /// Tiles along x and y: powers of two from 64.
    pub map_size: (u32, u32),
    pub settings: Settings,
    pub version: GameVersion,
    pub grm: GrmProfile,
    pub industries: IndustryProfile,
    pub language: Language,
}

/// A new game with the default settings.
impl Default for Environment {
    fn default() -> Self {
        Self {
            climate: Climate::default(),
            today: Today::start_of(1950),
            map_size: (256, 256),
            settings: Settings::default(),
            version: GameVersion::default(),
            grm: GrmProfile::default(),
            industries: IndustryProfile::default(),
            language: Language::default(),
        }
    }
}
