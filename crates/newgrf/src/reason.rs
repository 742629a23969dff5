//! Why a NewGRF is not active.

use crate::reader::Overrun;
use crate::resources::Shortage;
use crate::{GameVersion, Loaded, Origin, Stage, Status, feature, info, load};

/// Displays without the names of other files. [`Loaded::reason`] gives the whole sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    /// A fatal Action B, with its text.
    #[error("{}", if .0.is_empty() { "it reports a fatal error without a message" } else { .0 })]
    Fatal(String),
    /// Another NewGRF's Action E.
    #[error("it is switched off by another NewGRF")]
    SwitchedOff(Origin),
    #[error("{0}")]
    Resources(Shortage),
    #[error("it skips the rest of the file before its Action 8")]
    GaveUp,
    #[error("it skips its Action 8")]
    HeaderSkipped,
    #[error("this is no NewGRF: it has no Action 8")]
    NoHeader,
    #[error("it has a second Action 8")]
    SecondHeader,
    #[error("it is written in GRF version {0}, and the game reads 2 to 8")]
    Format(u8),
    /// An earlier file has the same GRFID.
    #[error("its GRFID is taken")]
    Duplicate(Origin),
    #[error("the game loads at most {} NewGRFs", load::MAX_GRFS)]
    TooMany,
    /// Action 13 for the NewGRF at this place in the order.
    #[error("it must be loaded after the NewGRF that it translates")]
    TranslatesLater(usize),
    #[error("the action ends too soon")]
    Overrun,
    #[error("an Action 1 of no sets has a size of three bytes, which the game takes for the extended form")]
    ZeroSets,
    #[error("an image stands where an action should")]
    UnexpectedImage,
    #[error("the action needs {wanted} sprites after it, and the file has {found}")]
    MissingSprites { wanted: u32, found: u32 },
    #[error("property {property:02X} of {} is unknown", feature::name(*.feature))]
    UnknownProperty { feature: u8, property: u8 },
    #[error("property {property:02X} of {} needs OpenTTD {since}, and this is {version}", feature::name(*.feature))]
    NewerProperty { feature: u8, property: u8, since: u8, version: GameVersion },
    #[error("ID {id:02X} of {} is out of range or not defined", feature::name(*.feature))]
    InvalidId { feature: u8, id: u32 },
    #[error("property {property:02X} of {} lists more than 16 cargoes", feature::name(*.feature))]
    TooManyCargoes { feature: u8, property: u8 },
    #[error("original industry {industry:02X} has no layout {layout}")]
    NoSuchLayout { industry: u8, layout: u8 },
    #[error("a station's sprite layout has flags that it may not have")]
    StationLayout,
    #[error("a town name uses list {0:02X}, which is not defined")]
    TownNameList(u8),
    /// A malformed Action 2.
    #[error("{0}")]
    Group(String),
    #[error("Action 14 is nested more than {} deep", info::MAX_DEPTH)]
    TreeTooDeep,
    #[error("loading takes far more steps than the file is long: it may jump back for ever")]
    Endless,
}

impl From<Overrun> for Reason {
    fn from(_: Overrun) -> Self {
        Self::Overrun
    }
}

/// Why, where and when a NewGRF was disabled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disabling {
    pub reason: Reason,
    /// The NewGRF's own sprite at fault. `None` if the cause is elsewhere.
    pub sprite: Option<u32>,
    pub stage: Stage,
}

impl Disabling {
    /// The sprite of another NewGRF, or an earlier one of its own, that is the direct cause.
    pub fn by(&self) -> Option<Origin> {
        match &self.reason {
            Reason::SwitchedOff(by) | Reason::Duplicate(by) => Some(*by),
            Reason::Resources(shortage) => shortage.owner(),
            _ => None,
        }
    }
}

impl Loaded {
    /// Why a NewGRF is disabled, with the place in its file and the name of whoever caused it.
    pub fn reason(&self, grf: usize) -> Option<String> {
        let file = &self.grfs[grf].file;
        let Status::Disabled(disabling) = &self.grfs[grf].status else { return None };
        let named = |grf: usize| format!("{} ({})", self.grfs[grf].file.filename, self.grfs[grf].file.id);
        let at = |by: Origin| format!("{} at its sprite {}", named(by.grf), by.sprite);
        let text = match (&disabling.reason, disabling.by()) {
            (Reason::SwitchedOff(by), _) => format!("it is switched off by {}", at(*by)),
            (Reason::Duplicate(by), _) => format!("its GRFID is taken by {}", named(by.grf)),
            (Reason::TranslatesLater(other), _) => {
                format!("it must be loaded after {}, which it translates", named(*other))
            }
            (Reason::Resources(shortage), Some(by)) => format!("{shortage} by {}", at(by)),
            (reason, _) => reason.to_string(),
        };
        let place = disabling.sprite.and_then(|sprite| Some((sprite, file.container.offset(sprite)?)));
        Some(match place {
            Some((sprite, offset)) => format!("{text} (sprite {sprite}, offset {offset})"),
            None => text,
        })
    }
}
