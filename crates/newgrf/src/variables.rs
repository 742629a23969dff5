//! The variables that describe the game as a whole.

use crate::{Climate, Environment, GameVersion, Loaded, Palette, Today};

/// The year from which the oldest variables count.
const FIRST_YEAR: i32 = 1920;
/// The bit of variable 1E that each NewGRF has for itself.
pub(crate) const WIDE_TRAINS: u32 = 1 << 3;

/// The switches of TTDPatch that OpenTTD reports as on, whatever its settings.
const ALWAYS_ON: &[u8] = &[
    0x0D, 0x0E, 0x12, 0x13, 0x1B, 0x1D, 0x1E, 0x28, 0x29, 0x32, 0x33, 0x34, 0x36, 0x37, 0x38, 0x39, 0x3A,
    0x41, 0x43, 0x4A, 0x4E, 0x4F, 0x52, 0x53, 0x54, 0x56, 0x57, 0x59, 0x5A, 0x5B, 0x5C, 0x5E, 0x61, 0x63,
    0x65, 0x66, 0x67, 0x6B, 0x6C, 0x6D, 0x6E, 0x6F, 0x70, 0x71, 0x72, 0x74, 0x76, 0x77, 0x7E, 0x7F, 0x80,
];

/// Where blocks of sprites start. They move whenever a release adds sprites of its own.
pub(crate) struct SpriteBases {
    foundations: u32,
    two_colour_maps: u32,
    shores: u32,
    /// The first that is free for NewGRFs.
    pub free: u32,
}

impl SpriteBases {
    pub fn of(version: GameVersion) -> Self {
        let (foundations, free) = if version.major < 15 { (5412, 6140) } else { (5413, 6264) };
        Self { foundations, two_colour_maps: foundations + 267, shores: foundations + 523, free }
    }
}

impl Loaded {
    /// A variable of Action 2 below 40, as one NewGRF reads it on a day. Actions 7, 9 and D add 80 to the
    /// number. `None` if the game has no such global variable.
    pub fn global_variable(&self, grf: usize, number: u8, today: &Today) -> Option<u32> {
        let (grf, Environment { settings, climate, version, .. }) = (self.grfs.get(grf)?, &self.environment);
        Some(match number {
            0x00 => today.date.saturating_sub(Today::start_of(FIRST_YEAR).date).max(0) as u32,
            0x01 => (today.year.clamp(FIRST_YEAR, 2090) - FIRST_YEAR) as u32,
            0x02 => {
                let is_leap = today.year % 4 == 0 && (today.year % 100 != 0 || today.year % 400 == 0);
                let of_year = today.date.wrapping_sub(Today::start_of(today.year).date) as u32;
                let [month, day] = [today.month, today.day].map(|it| u32::from(it.saturating_sub(1)));
                month | day << 8 | u32::from(is_leap) << 15 | of_year << 16
            }
            0x03 => *climate as u32,
            0x06 => settings.road_side << 4,
            0x09 => u32::from(today.fraction) * 885,
            0x0A => today.ticks.into(),
            // TTDPatch 2.6.1, build 1382.
            0x0B => 0x0261_0566,
            0x0D => (grf.palette == Palette::Windows).into(),
            0x0E => grf.train_offset,
            0x0F => {
                let [plain, electric, monorail, maglev] = self.rail_costs.map(|cost| cost as u8);
                let second = if settings.disable_elrails != 0 { monorail } else { electric };
                u32::from_le_bytes([plain, second, maglev, 0])
            }
            // The rail tool and the display options differ between players, so the game fixes them.
            0x11 => 0,
            0x1B => 0x3F,
            // A game, not the title screen or the editor.
            0x12 => 1,
            0x1A => u32::MAX,
            0x1D => grf.platform,
            0x1E => u32::from(self.misc_features) | if grf.has_wide_trains { WIDE_TRAINS } else { 0 },
            0x20 => match self.snow_height(today) {
                height if *climate != Climate::Arctic || height > settings.height_limit() => 0xFF,
                height => (height * if grf.format >= 8 { 1 } else { 8 }).min(0xFE),
            },
            0x21 => version.number(),
            // The difficulty is always "custom".
            0x22 => 3,
            0x23 => today.date as u32,
            0x24 => today.year as u32,
            _ => return None,
        })
    }

    /// The height at which snow begins on a day.
    pub fn snow_height(&self, today: &Today) -> u32 {
        let [month, day] = [today.month, today.day].map(|it| usize::from(it.saturating_sub(1)));
        let seasonal = self.snow_line.as_ref().and_then(|table| table.get(month * 32 + day));
        seasonal.map_or(self.environment.settings.snow_line_height, |&height| height.into())
    }
}

impl Environment {
    /// 32 of the switches of variable 85.
    pub(crate) fn switches(&self, word: u32) -> u32 {
        let it = &self.settings;
        let by_setting = [
            (0x0C, it.never_expire_airports != 0),
            (0x0F, it.max_bridge_length > 16),
            (0x16, it.never_expire_vehicles != 0),
            (0x27, it.station_noise_level != 0),
            (0x2C, it.gradual_loading != 0),
            (0x3B, it.train_signal_side == 1),
            (0x3C, it.disable_elrails == 0),
            (0x4D, it.build_on_slopes != 0),
            (0x55, it.build_on_slopes != 0),
            (0x58, it.freight_trains > 1),
            (0x5D, it.wagon_speed_limits != 0),
            (0x62, it.allow_town_roads == 0),
            (0x68, it.improved_load != 0),
            (0x78, it.dynamic_engines != 0),
            (0x81, it.inflation != 0),
            (0x82, self.version.major >= 14),
        ];
        let on = by_setting.iter().filter(|switch| switch.1).map(|switch| &switch.0).chain(ALWAYS_ON);
        on.filter(|&&switch| u32::from(switch / 32) == word).fold(0, |bits, switch| bits | 1 << (switch % 32))
    }

    /// The variables that only Action D reads. Unknown ones are 0.
    pub(crate) fn patch_variable(&self, number: u8) -> u32 {
        let bases = SpriteBases::of(self.version);
        match number {
            0x0B => self.settings.starting_year.saturating_sub(FIRST_YEAR as u32),
            0x0E => self.settings.freight_trains,
            0x10 => match self.settings.plane_speed {
                1 => 4,
                2 | 3 => 2,
                _ => 1,
            },
            0x11 => bases.two_colour_maps,
            0x13 => {
                let [x, y] = [self.map_size.0, self.map_size.1].map(|side| side.max(64).ilog2() - 6);
                let shape = u32::from(x == y) | u32::from(y > x) << 1;
                shape << 24 | x.min(y) << 20 | x.max(y) << 16 | x << 12 | y << 8 | (x + y)
            }
            0x14 => self.settings.height_limit(),
            0x15 => bases.foundations,
            0x16 => bases.shores,
            0x17 => self.settings.generation_seed,
            _ => 0,
        }
    }
}
