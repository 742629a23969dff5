//! Why a file cannot be read, where, and what the user can do.

use std::fmt;

use crate::{NEWEST_VERSION, OLDEST_VERSION, Tag};

pub type Result<T> = std::result::Result<T, Error>;

/// A place in the unpacked data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub chunk: Option<Tag>,
    pub record: Option<u32>,
    pub offset: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(chunk) = self.chunk {
            write!(f, "in chunk {chunk}, ")?;
        }
        if let Some(record) = self.record {
            write!(f, "record {record}, ")?;
        }
        write!(f, "at unpacked offset {}", self.offset)
    }
}

/// Displays as what follows the file's name in a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("is not an OpenTTD savegame: it is {0}")]
    NotASavegame(&'static str),
    #[error("is a savegame of the original Transport Tycoon")]
    TransportTycoon,
    #[error(
        "is from OpenTTD 1.11 or earlier: its savegame version is {0}, and the oldest supported is {OLDEST_VERSION}"
    )]
    TooOld(u16),
    #[error(
        "is from an OpenTTD newer than 15: its savegame version is {0}, and the newest supported is {NEWEST_VERSION}"
    )]
    TooNew(u16),
    #[error("is from JGR's Patch Pack (JGRPP), which has a savegame format of its own")]
    Jgrpp,
    #[error("is from a patched OpenTTD: no release has savegame version {0}")]
    PatchPack(u16),
    #[error("unpacks to more than the limit of {limit} bytes")]
    TooLarge { limit: usize },
    #[error("is cut short: it ends {0}")]
    Truncated(Location),
    #[error("is damaged {location}: {problem}")]
    Damaged { location: Location, problem: String },
    #[error("is damaged: it has no chunk {0}")]
    MissingChunk(String),
}

impl Error {
    pub fn location(&self) -> Option<Location> {
        match self {
            Self::Truncated(location) | Self::Damaged { location, .. } => Some(*location),
            _ => None,
        }
    }

    /// A stable name for the kind of error.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotASavegame(_) => "not-a-savegame",
            Self::TransportTycoon | Self::TooOld(_) => "savegame-too-old",
            Self::TooNew(_) => "savegame-too-new",
            Self::Jgrpp | Self::PatchPack(_) => "savegame-patch-pack",
            Self::TooLarge { .. } => "savegame-too-large",
            Self::Truncated(_) => "savegame-truncated",
            Self::Damaged { .. } | Self::MissingChunk(_) => "savegame-damaged",
        }
    }

    /// What the user can do about it.
    pub fn help(&self) -> &'static str {
        match self {
            Self::NotASavegame(_) => "give a .sav or .scn file that OpenTTD 12 to 15 wrote",
            Self::TransportTycoon | Self::TooOld(_) => "load it in OpenTTD 12 to 15 and save it again",
            Self::TooNew(_) => "use a game saved by OpenTTD 12 to 15, or a newer Coupler",
            Self::Jgrpp | Self::PatchPack(_) => {
                "use a game saved by unpatched OpenTTD 12 to 15; a patch pack cannot save in that format"
            }
            Self::TooLarge { .. } => "use a smaller game",
            Self::Truncated(_) => "copy or download the file again, or use an autosave",
            Self::Damaged { .. } | Self::MissingChunk(_) => {
                "use another copy or an autosave; if OpenTTD loads this one, save it again there"
            }
        }
    }
}
