//! What goals, league rows, news, subsidies and monitors point at.

use serde::{Deserialize, Serialize};

use crate::{CompanyId, IndustryId, ScriptId, StationId, TileIndex, TownId, World};

/// Where a click on a goal, a league row or a news item leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    None,
    Tile(TileIndex),
    Industry(IndustryId),
    Town(TownId),
    Company(CompanyId),
    Page(u32),
    /// Only news can point at a station.
    Station(StationId),
}

impl Target {
    /// Reads a goal's `GT_` type or a league row's `LINK_` type, which are numbered alike, with its number.
    pub fn from_link(kind: u8, number: u32) -> Option<Self> {
        Some(match kind {
            0 if number == 0 => Self::None,
            1 => Self::Tile(TileIndex(number)),
            2 => Self::Industry(IndustryId(number.try_into().ok()?)),
            3 => Self::Town(TownId(number.try_into().ok()?)),
            4 => Self::Company(CompanyId(number.try_into().ok()?)),
            5 => Self::Page(number),
            _ => return None,
        })
    }

    /// Whether it exists, as far as the script can see.
    pub fn exists(self, world: &World, script: ScriptId) -> bool {
        match self {
            Self::None => true,
            Self::Tile(tile) => world.map().is_valid(tile),
            Self::Industry(industry) => Site::Industry(industry).exists(world),
            Self::Town(town) => Site::Town(town).exists(world),
            Self::Company(company) => world.companies().contains(company),
            Self::Page(page) => world.boards().story.pages.get(script, page).is_some(),
            Self::Station(station) => {
                world.transport().stations.get(station).is_some_and(|it| !it.is_waypoint())
            }
        }
    }
}

/// Where cargo comes from or goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Site {
    Industry(IndustryId),
    Town(TownId),
}

impl Site {
    /// Reads a subsidy's `SPT_` type with its number.
    pub fn from_parts(kind: u32, number: u16) -> Option<Self> {
        match kind {
            0 => Some(Self::Industry(IndustryId(number))),
            1 => Some(Self::Town(TownId(number))),
            _ => None,
        }
    }

    pub fn parts(self) -> (u32, u16) {
        match self {
            Self::Industry(industry) => (0, industry.0),
            Self::Town(town) => (1, town.0),
        }
    }

    pub fn exists(self, world: &World) -> bool {
        match self {
            Self::Industry(industry) => world.economy().industries().contains(industry),
            Self::Town(town) => world.economy().towns().contains(town),
        }
    }
}
