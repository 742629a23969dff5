//! The capabilities, their names and their default modes.

use std::fmt;

use coupler_diagnostics::{Diagnostic, suggest};
use serde::Serialize;

use crate::ApiVersion;

/// How a script holds a capability.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Shared,
    Exclusive,
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Mode::Shared { "shared" } else { "exclusive" })
    }
}

/// A capability, or a family of them if the name ends in a slash.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    pub name: &'static str,
    pub default_mode: Mode,
    /// The oldest API version whose scripts get it as a blanket default.
    pub since: ApiVersion,
}

const fn kind(name: &'static str, default_mode: Mode, since: u8) -> Kind {
    Kind { name, default_mode, since: ApiVersion::release(since) }
}

const SETTING: &str = "Setting/";

static KINDS: [Kind; 23] = [
    kind("AdminPort", Mode::Shared, 2),
    kind("CompanyIdentity", Mode::Shared, 2),
    kind("CompanyLoan", Mode::Exclusive, 2),
    kind("CompanyMoney", Mode::Shared, 2),
    kind("Construction", Mode::Shared, 2),
    kind("EngineAvailability", Mode::Exclusive, 10),
    kind("IndustryFounding", Mode::Shared, 2),
    kind("IndustryProduction", Mode::Exclusive, 11),
    kind("IndustryServicing", Mode::Exclusive, 11),
    kind("Interface", Mode::Shared, 2),
    kind("Landscape", Mode::Shared, 2),
    kind("NewGRFBoard/", Mode::Exclusive, 2),
    kind("NewGRFTrigger", Mode::Shared, 2),
    kind(SETTING, Mode::Exclusive, 2),
    kind("StationName", Mode::Exclusive, 2),
    kind("Subsidies", Mode::Shared, 2),
    kind("TownAction", Mode::Shared, 2),
    kind("TownFounding", Mode::Shared, 4),
    kind("TownGrowth", Mode::Exclusive, 2),
    kind("TownName", Mode::Shared, 4),
    kind("TownRating", Mode::Shared, 2),
    kind("VehicleControl", Mode::Shared, 2),
    kind("Viewport", Mode::Shared, 2),
];

impl Kind {
    pub fn all() -> &'static [Kind] {
        &KINDS
    }

    pub fn named(name: &str) -> Option<&'static Kind> {
        KINDS.iter().find(|kind| kind.name == name)
    }

    /// Whether a name follows the slash. The members of a family are always exclusive.
    pub fn is_family(&self) -> bool {
        self.name.ends_with('/')
    }

    pub fn is_setting(&self) -> bool {
        self.name == SETTING
    }
}

/// The game's settings, so that every spelling of a setting's name is one capability.
pub trait SettingNames {
    /// The full name of the setting that scripts reach under `name`, if there is one.
    fn full_name(&self, name: &str) -> Option<String>;
    /// Every full name, for suggestions.
    fn all(&self) -> Vec<String>;
}

/// The right to change one part of the game. Displays as its name, such as `Setting/economy.inflation`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Capability {
    kind: &'static Kind,
    /// Empty unless the kind is a family.
    member: String,
}

impl Capability {
    /// Stands for every member of a family.
    pub const EVERY: &str = "*";

    /// The capability of a kind. For a family, that is the one to all its members, such as `Setting/*`.
    pub fn of(kind: &'static Kind) -> Self {
        Self { kind, member: if kind.is_family() { Self::EVERY } else { "" }.to_owned() }
    }

    /// The member of a family that a call names. A name that is no setting or format needs none, since the
    /// call fails anyway.
    pub fn member(family: &'static Kind, name: &str, settings: &dyn SettingNames) -> Option<Self> {
        let member = if family.is_setting() { settings.full_name(name)? } else { name.to_owned() };
        (!member.is_empty() && member != Self::EVERY).then_some(Self { kind: family, member })
    }

    /// The capability to change a setting.
    pub fn setting(name: &str, settings: &dyn SettingNames) -> Option<Self> {
        Self::member(Kind::named(SETTING)?, name, settings)
    }

    /// Reads a name that a user or an author wrote. The error suggests what was meant.
    pub fn parse(name: &str, settings: &dyn SettingNames) -> Result<Self, Box<Diagnostic>> {
        let (family, member) = name.split_at(name.find('/').map_or(name.len(), |slash| slash + 1));
        let found = match Kind::named(family) {
            Some(kind) if kind.is_setting() && member != Self::EVERY => Self::setting(member, settings),
            Some(kind) if kind.is_family() == member.is_empty() => None,
            kind => kind.map(|kind| Self { kind, member: member.to_owned() }),
        };
        found.ok_or_else(|| {
            let error = Diagnostic::error("unknown-capability", format!("there is no capability `{name}`"));
            Box::new(error.help(match nearest(family, member, settings) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("the capabilities are {}", all_names()),
            }))
        })
    }

    pub fn kind(&self) -> &'static Kind {
        self.kind
    }

    /// Whether holding this capability means holding `other`.
    pub fn covers(&self, other: &Capability) -> bool {
        self.kind == other.kind && (self.member == other.member || self.member == Self::EVERY)
    }
}

/// The capability that `family` followed by `member` is most likely a misspelling of.
fn nearest(family: &str, member: &str, settings: &dyn SettingNames) -> Option<String> {
    let nearest_setting = |name: &str| {
        let full = settings.all();
        let short = full.iter().filter_map(|name| name.split_once('.')).map(|(_, short)| short);
        let meant = suggest(name, full.iter().map(String::as_str).chain(short))?;
        Some(format!("{SETTING}{}", settings.full_name(meant)?))
    };
    match suggest(family, KINDS.iter().map(|kind| kind.name)) {
        Some(SETTING) => nearest_setting(member),
        Some(name) if name.ends_with('/') => (!member.is_empty()).then(|| format!("{name}{member}")),
        Some(name) => Some(name.to_owned()),
        None => nearest_setting(family),
    }
}

fn all_names() -> String {
    let name = |kind: &Kind| format!("{}{}", kind.name, if kind.is_family() { "NAME" } else { "" });
    KINDS.iter().map(name).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Capability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.kind.name, self.member)
    }
}

impl Serialize for Capability {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
