//! API versions, as scripts declare them in `GetAPIVersion`.

use std::fmt;

/// A version of the Game Script API, from 1.2 to 15. After 1.11 the game dropped the leading "1.".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ApiVersion(u8);

impl ApiVersion {
    pub const OLDEST: Self = Self(2);
    /// The version whose behaviour Coupler follows.
    pub const BASE: Self = Self(14);
    pub const NEWEST: Self = Self(15);

    /// Version 1.10 is release 10, and version 14 is release 14.
    pub const fn release(number: u8) -> Self {
        Self(number)
    }

    /// The version of that exact name, if there is one.
    pub fn parse(text: &str) -> Option<Self> {
        let version = Self(text.strip_prefix("1.").unwrap_or(text).parse().ok()?);
        ((Self::OLDEST..=Self::NEWEST).contains(&version) && version.to_string() == text).then_some(version)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (Self::OLDEST.0..=Self::NEWEST.0).map(Self)
    }
}

impl fmt::Display for ApiVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.0 < 12 { "1." } else { "" }, self.0)
    }
}

/// The API versions that have a class, a constant or a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Versions {
    pub first: ApiVersion,
    pub last: ApiVersion,
}

impl Versions {
    pub const ALL: Self = Self { first: ApiVersion::OLDEST, last: ApiVersion::NEWEST };

    pub fn contains(self, version: ApiVersion) -> bool {
        (self.first..=self.last).contains(&version)
    }

    /// Whether a script that declares `api` finds it. The game hides nothing from old scripts, so they see
    /// all of 14.1.
    pub fn visible_to(self, api: ApiVersion) -> bool {
        self.contains(api.max(ApiVersion::BASE))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_have_one_name_each_and_an_order() {
        for version in ApiVersion::all() {
            assert_eq!(ApiVersion::parse(&version.to_string()), Some(version));
        }
        assert!(ApiVersion::parse("1.9") < ApiVersion::parse("1.10"));
        for name in ["", "1.1", "1.12", "11", "16", "014", "+14", "14.1"] {
            assert_eq!(ApiVersion::parse(name), None, "{name}");
        }
    }
}
