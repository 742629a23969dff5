//! The game's settings, by the game's names.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use coupler_diagnostics::{Diagnostic, suggest};
use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use crate::data;

const FILE: &str = include_str!("../data/settings.tsv");

/// From this savegame version the link graph's intervals are in seconds, two to a day.
const LINK_GRAPH_SECONDS: u16 = 308;

static DEFINITIONS: LazyLock<Vec<Definition>> =
    LazyLock::new(|| data::rows(FILE).map(Definition::parse).collect());

/// The [`Setting`] with this full name, found at compile time.
#[macro_export]
macro_rules! setting {
    ($name:literal) => {
        const { $crate::Setting::named($name) }
    };
}

#[derive(Debug)]
pub struct Definition {
    pub name: &'static str,
    pub default: i64,
    pub least: i64,
    pub greatest: i64,
    /// 0 is allowed even if it is below `least`.
    pub allows_zero: bool,
    /// Its values are alternatives, so the nearest is no stand-in for one out of range.
    pub is_choice: bool,
    /// It cannot change in a running game.
    pub is_fixed: bool,
    /// It belongs to the player's own configuration, and no command changes it.
    pub is_client: bool,
    /// The game reads a negative value as the large one with the same 32 bits.
    is_unsigned: bool,
    /// What openttd.cfg calls the values 0, 1 and so on.
    pub value_names: Vec<&'static str>,
}

impl Definition {
    fn parse(cells: Vec<&'static str>) -> Self {
        let has = |name| cells[4].split(',').any(|it| it == name);
        Self {
            name: cells[0],
            default: data::number(cells[1]),
            least: data::number(cells[2]),
            greatest: data::number(cells[3]),
            allows_zero: has("zero"),
            is_choice: has("choice"),
            is_fixed: has("fixed"),
            is_client: has("client"),
            is_unsigned: has("unsigned"),
            value_names: cells[5].split('|').filter(|name| *name != "-").collect(),
        }
    }

    pub fn allows(&self, value: i64) -> bool {
        (self.least..=self.greatest).contains(&value) || (self.allows_zero && value == 0)
    }

    /// What the game makes of a value that may be out of range.
    pub fn make_valid(&self, value: i64) -> i64 {
        let value = if self.is_unsigned && value < 0 { (value as u32).into() } else { value };
        match self.allows(value) {
            true => value,
            false if self.is_choice => self.default,
            false => value.clamp(self.least, self.greatest),
        }
    }

    fn parse_value(&self, text: &str) -> Option<i64> {
        let text = text.to_ascii_lowercase();
        let word = match text.as_str() {
            "on" if self.value_names.contains(&"true") => "true",
            "off" if self.value_names.contains(&"true") => "false",
            word => word,
        };
        let named = self.value_names.iter().position(|name| name.eq_ignore_ascii_case(word));
        named.map(|value| value as i64).or_else(|| text.parse().ok()).filter(|&value| self.allows(value))
    }

    fn describe_values(&self) -> String {
        let zero = if self.allows_zero && self.least > 0 { "0, or " } else { "" };
        let names = &self.value_names[..self.value_names.len().min(self.greatest as usize + 1)];
        match names {
            [] => format!("{zero}a whole number from {} to {}", self.least, self.greatest),
            names => format!("one of {}", names.join(", ")),
        }
    }
}

/// One of the game's numeric settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub struct Setting(u16);

impl Setting {
    /// For [`setting!`].
    #[doc(hidden)]
    pub const fn named(name: &str) -> Self {
        Self(data::row_named(FILE, name) as u16)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..DEFINITIONS.len() as u16).map(Self)
    }

    /// Finds a setting by its full name, or by what follows any dot in it.
    pub fn find(name: &str) -> Option<Self> {
        DEFINITIONS
            .iter()
            .position(|definition| is_named(definition.name, name))
            .map(|index| Self(index as u16))
    }

    pub fn definition(self) -> &'static Definition {
        &DEFINITIONS[usize::from(self.0)]
    }

    /// The full name, such as `economy.town_growth_rate`.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// Reads a user's `NAME=VALUE`.
    pub fn parse_assignment(assignment: &str) -> std::result::Result<(Self, i64), Diagnostic> {
        let Some((name, value)) = assignment.split_once('=') else {
            return Err(Diagnostic::error(
                "bad-setting",
                format!("`{assignment}` gives the setting no value"),
            )
            .help("write NAME=VALUE, such as economy.town_growth_rate=4"));
        };
        let (name, value) = (name.trim(), value.trim());
        let setting = Self::find(&name.to_ascii_lowercase()).ok_or_else(|| unknown(name))?;
        let definition = setting.definition();
        let value = definition.parse_value(value).ok_or_else(|| {
            Diagnostic::error("bad-setting", format!("`{value}` is not a value of {}", definition.name))
                .help(format!("give {}", definition.describe_values()))
        })?;
        Ok((setting, value))
    }
}

/// Whether `name` is a full name, or what follows a dot in it.
fn is_named(full: &str, name: &str) -> bool {
    full.strip_suffix(name).is_some_and(|head| head.is_empty() || head.ends_with('.'))
}

fn unknown(name: &str) -> Diagnostic {
    let error = Diagnostic::error("unknown-setting", format!("the game has no numeric setting `{name}`"));
    let short = |name: &'static str| name.rsplit('.').next().unwrap_or(name);
    let names = || Setting::all().map(Setting::name);
    let last_part = name.rsplit('.').next().unwrap_or(name);
    match suggest(name, names()).or_else(|| suggest(last_part, names().map(short))).and_then(Setting::find) {
        Some(close) => error.help(format!("did you mean {}?", close.name())),
        None => error.help("settings have the names that they have in openttd.cfg, as SECTION.KEY"),
    }
}

impl From<Setting> for &'static str {
    fn from(setting: Setting) -> Self {
        setting.name()
    }
}

impl TryFrom<String> for Setting {
    type Error = String;

    fn try_from(name: String) -> std::result::Result<Self, String> {
        Self::all().find(|it| it.name() == name).ok_or_else(|| format!("unknown setting `{name}`"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Climate {
    Temperate,
    Arctic,
    Tropic,
    Toyland,
}

/// The value of every setting. Each is within its range.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "BTreeMap<&'static str, i64>", try_from = "BTreeMap<Setting, i64>")]
pub struct Settings(Vec<i64>);

impl From<Settings> for BTreeMap<&'static str, i64> {
    fn from(settings: Settings) -> Self {
        Setting::all().map(Setting::name).zip(settings.0).collect()
    }
}

/// A setting that is newer than a run save gets its default.
impl TryFrom<BTreeMap<Setting, i64>> for Settings {
    type Error = String;

    fn try_from(stored: BTreeMap<Setting, i64>) -> std::result::Result<Self, String> {
        let read = |setting: Setting| match (stored.get(&setting), setting.definition()) {
            (None, it) => Ok(it.make_valid(it.default)),
            (Some(&value), it) if it.make_valid(value) == value => Ok(value),
            (Some(value), it) => Err(format!("{value} is not a value of {}", it.name)),
        };
        Setting::all().map(read).collect::<std::result::Result<_, _>>().map(Self)
    }
}

impl Settings {
    /// A setting that the savegame lacks gets its default.
    pub(crate) fn load(save: &Savegame) -> Result<Self> {
        let record = save.single("PATS")?;
        let read = |it: &Definition| Ok(it.make_valid(record.int_or(it.name, it.default)?));
        let mut settings = Self(DEFINITIONS.iter().map(read).collect::<Result<_>>()?);
        if !record.has("locale.units_velocity_nautical") {
            settings.set(
                setting!("locale.units_velocity_nautical"),
                settings.get(setting!("locale.units_velocity")),
            );
        }
        if save.version() < LINK_GRAPH_SECONDS {
            for days in [setting!("linkgraph.recalc_interval"), setting!("linkgraph.recalc_time")] {
                settings.set(days, settings.get(days) * 2);
            }
        }
        Ok(settings)
    }

    #[inline]
    pub fn get(&self, setting: Setting) -> i64 {
        self.0[usize::from(setting.0)]
    }

    #[inline]
    pub fn is_on(&self, setting: Setting) -> bool {
        self.get(setting) != 0
    }

    pub(crate) fn set(&mut self, setting: Setting, value: i64) {
        self.0[usize::from(setting.0)] = setting.definition().make_valid(value);
    }

    /// What a script reads for one of the settings that each company has for itself.
    ///
    /// The game looks for these in the wrong place, and finds the bytes of its difficulty settings.
    pub fn misread_company_setting(&self, name: &str) -> Option<i64> {
        let pair = |low, high| self.get(low) | self.get(high) << 8;
        let loan = self.get(setting!("difficulty.max_loan"));
        let rivals = self.get(setting!("difficulty.competitors_interval"));
        let densities = pair(setting!("difficulty.number_towns"), setting!("difficulty.industry_density"));
        let answers = [
            // The default of a setting that the game no longer uses.
            ("engine_renew", 2),
            ("engine_renew_months", self.get(setting!("difficulty.max_no_competitors"))),
            ("engine_renew_money", rivals | densities << 16),
            ("renew_keep_length", loan & 0xFF),
            ("vehicle.servint_ispercent", loan >> 16 & 0xFF),
            (
                "vehicle.servint_trains",
                pair(setting!("difficulty.initial_interest"), setting!("difficulty.vehicle_costs")),
            ),
            (
                "vehicle.servint_roadveh",
                pair(setting!("difficulty.competitor_speed"), setting!("difficulty.vehicle_breakdowns")),
            ),
            ("vehicle.servint_ships", self.get(setting!("difficulty.subsidy_duration"))),
            ("vehicle.servint_aircraft", self.get(setting!("difficulty.subsidy_multiplier"))),
        ];
        let name = name.strip_prefix("company.").unwrap_or(name);
        answers.into_iter().find(|(full, _)| is_named(full, name)).map(|(_, answer)| answer)
    }

    pub fn climate(&self) -> Climate {
        match self.get(setting!("game_creation.landscape")) {
            0 => Climate::Temperate,
            1 => Climate::Arctic,
            2 => Climate::Tropic,
            _ => Climate::Toyland,
        }
    }
}
