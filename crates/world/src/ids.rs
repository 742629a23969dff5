//! The numbers by which the game, its savegames and scripts name things.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An amount in pounds. Sums saturate, as the game's do.
pub type Money = i64;

/// A number that names a slot of a [`Pool`](crate::Pool).
pub trait Id: Copy {
    /// How many of these a game can hold.
    const LIMIT: usize;

    fn index(self) -> usize;

    /// The ID with this number, if the game could have it.
    fn from_index(index: usize) -> Option<Self>;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($raw:ty) < $limit:expr;)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        $(#[$doc])*
        pub struct $name(pub $raw);

        impl Id for $name {
            const LIMIT: usize = $limit;

            fn index(self) -> usize {
                self.0 as usize
            }

            fn from_index(index: usize) -> Option<Self> {
                (index < Self::LIMIT).then_some(Self(index as $raw))
            }
        }

        impl From<$name> for i64 {
            fn from(id: $name) -> i64 {
                id.0.into()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

ids! {
    /// Scripts are numbered as they first join a run, and keep their numbers in its saves.
    ScriptId(u16) < 0xFFFF;
    /// `y * width + x`.
    TileIndex(u32) < 1 << 24;
    #[serde(try_from = "u8")]
    CompanyId(u8) < 15;
    CargoId(u8) < 64;
    TownId(u16) < 64_000;
    IndustryId(u16) < 64_000;
    /// Stations and waypoints share their numbers.
    StationId(u16) < 64_000;
    DepotId(u16) < 64_000;
    VehicleId(u32) < 0xFF000;
    OrderListId(u16) < 64_000;
    GroupId(u16) < 64_000;
    EngineId(u16) < 64_000;
    SubsidyId(u16) < 256;
    /// Flows are Coupler's own.
    FlowId(u32) < 1 << 20;
}

/// Tables are indexed by company, so a file must not bring in any other number.
impl TryFrom<u8> for CompanyId {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        Self::from_index(number.into()).ok_or_else(|| format!("there is no company {number}"))
    }
}

/// Who a tile, a station or a vehicle belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Owner {
    Company(CompanyId),
    Town,
    Nobody,
    Water,
    Deity,
}

impl Owner {
    /// Reads the byte that a savegame has for an owner.
    pub fn from_byte(byte: u8) -> Self {
        match byte {
            0..15 => Self::Company(CompanyId(byte)),
            15 => Self::Town,
            17 => Self::Water,
            18 => Self::Deity,
            _ => Self::Nobody,
        }
    }

    pub fn to_byte(self) -> u8 {
        match self {
            Self::Company(company) => company.0,
            Self::Town => 15,
            Self::Nobody => 16,
            Self::Water => 17,
            Self::Deity => 18,
        }
    }

    pub fn company(self) -> Option<CompanyId> {
        match self {
            Self::Company(company) => Some(company),
            _ => None,
        }
    }
}

impl ScriptId {
    /// A test of the scripts, which is none of them and sees what each of them has put up.
    pub const OBSERVER: Self = Self(u16::MAX);

    pub(crate) fn sees(self, owner: Option<Self>) -> bool {
        owner == Some(self) || self == Self::OBSERVER
    }
}
