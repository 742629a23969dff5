//! The two kinds of script, and the API versions that they declare in `GetAPIVersion`.

use std::fmt;

/// What a script is to the game. Both kinds have one API, each under its own prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    GameScript,
    Ai,
}

impl Role {
    pub const ALL: [Self; 2] = [Self::GameScript, Self::Ai];

    /// What the names of its classes start with.
    pub const fn prefix(self) -> &'static str {
        match self {
            Self::GameScript => "GS",
            Self::Ai => "AI",
        }
    }

    pub fn with_prefix(prefix: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.prefix() == prefix)
    }

    /// What it calls a class or a method of the table: an AI calls `GSTown.GetName` `AITown.GetName`.
    pub fn spell(self, name: impl fmt::Display) -> String {
        format!("{}{}", self.prefix(), &name.to_string()[2..])
    }

    /// The versions that it can declare, oldest first. AIs are older than Game Scripts.
    pub fn versions(self) -> impl Iterator<Item = ApiVersion> {
        let oldest = if self == Self::Ai { ApiVersion::OLDEST.0 } else { 2 };
        (oldest..=ApiVersion::NEWEST.0).map(ApiVersion)
    }
}

/// A version of the API: 0.7, 1.0 to 1.11, and then, without the leading "1.", 12 to 15.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ApiVersion(i8);

impl ApiVersion {
    /// Version 0.7.
    pub const OLDEST: Self = Self(-1);
    /// The version whose behaviour Coupler follows.
    pub const BASE: Self = Self(14);
    pub const NEWEST: Self = Self(15);

    /// Version 1.10 is release 10, and version 14 is release 14.
    pub const fn release(number: u8) -> Self {
        Self(number as i8)
    }

    /// The version of that exact name, if there is one.
    pub fn parse(text: &str) -> Option<Self> {
        Role::Ai.versions().find(|version| version.to_string() == text)
    }
}

impl fmt::Display for ApiVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ..0 => f.write_str("0.7"),
            minor @ 0..12 => write!(f, "1.{minor}"),
            major => write!(f, "{major}"),
        }
    }
}

/// The API as one script has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub role: Role,
    pub version: ApiVersion,
}

/// The scripts that have a class, a constant or a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Audience {
    pub first: ApiVersion,
    pub last: ApiVersion,
    /// `None` if both kinds have it.
    pub only: Option<Role>,
    /// False for what only Coupler has, such as the bridge to NewGRFs.
    pub is_stock: bool,
}

impl Audience {
    pub const ALL: Self =
        Self { first: ApiVersion::OLDEST, last: ApiVersion::NEWEST, only: None, is_stock: true };

    pub fn has_role(self, role: Role) -> bool {
        self.only.is_none_or(|only| only == role)
    }

    pub fn has_version(self, version: ApiVersion) -> bool {
        (self.first..=self.last).contains(&version)
    }

    /// Whether a script finds it. The game hides nothing from old scripts, so they see all of 14.1.
    pub fn includes(self, dialect: Dialect) -> bool {
        self.has_role(dialect.role) && self.has_version(dialect.version.max(ApiVersion::BASE))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_have_one_name_each_and_an_order() {
        let names = |role: Role| role.versions().map(|it| it.to_string()).collect::<Vec<_>>().join(" ");
        let shared = "1.2 1.3 1.4 1.5 1.6 1.7 1.8 1.9 1.10 1.11 12 13 14 15";
        assert_eq!(names(Role::GameScript), shared);
        assert_eq!(names(Role::Ai), format!("0.7 1.0 1.1 {shared}"));
        assert!(ApiVersion::parse("1.9") < ApiVersion::parse("1.10"));
        for name in ["", "0.6", "1.12", "11", "16", "014", "+14", "14.1"] {
            assert_eq!(ApiVersion::parse(name), None, "{name}");
        }
    }
}
