//! What loading leaves behind. It never changes afterwards, and threads can share it.

use std::sync::Arc;

use crate::callbacks::{GroupId, Groups};
use crate::definitions::{
    Cargoes, Change, House, Industry, IndustryTile, Override, Removal, TownNames, TrackType,
};
use crate::resources::{Claim, Request};
use crate::text::Strings;
use crate::{
    Disabling, Environment, GrfFile, GrfId, Label, Node, Palette, Replacement, Selected, SetBlock, feature,
    info,
};

/// What became of a NewGRF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Active,
    Disabled(Disabling),
}

/// The severity of an Action B.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Notice,
    Warning,
    Error,
    Fatal,
}

/// What an Action B says to the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub sprite: u32,
    pub level: Level,
    pub text: String,
}

/// A question of Action 14 about an extension.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FeatureTest {
    pub sprite: u32,
    pub name: String,
    pub passed: bool,
    /// The bit of variable 9D that it asks to have set.
    pub bit: Option<u8>,
}

/// A look at another NewGRF's state or parameters, or an order to switch it off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ask {
    pub sprite: u32,
    pub id: GrfId,
    /// Its place in the load order, if it is there.
    pub found: Option<usize>,
}

/// Something that the game passes over in silence, or that it would treat otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Remark {
    pub sprite: u32,
    pub kind: RemarkKind,
}

/// Displays as a clause about the NewGRF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum RemarkKind {
    #[error("it sets variable 99 to {0} to shift its IDs, which OpenTTD ignores")]
    IdOffset(u32),
    /// The first use of the newest property that it has.
    #[error("property {property:02X} of {} needs OpenTTD {since}", feature::name(*.feature))]
    NewerProperty { feature: u8, property: u8, since: u8 },
    #[error("feature {0:02X} is unknown to the game, which skips its actions")]
    UnknownFeature(u8),
    #[error("properties of ID {id:02X} of {} are ignored, as it is not defined", feature::name(*.feature))]
    Undefined { feature: u8, id: u16 },
    #[error("a layout uses industry tile {0:02X} before it is defined")]
    UndefinedTile(u16),
    #[error("a layout of industry {0:02X} is dropped: it has no tile, or two in one place")]
    InvalidLayout(u16),
    #[error("the sprite section has no image for this sprite")]
    MissingImage,
    #[error("its GRFID starts with FF, so the game takes it only as part of a base set")]
    SystemId,
}

/// One NewGRF of a loaded list.
#[derive(Debug)]
pub struct Grf {
    pub file: Arc<GrfFile>,
    /// In the user's language.
    pub name: String,
    pub status: Status,
    /// It is disabled, but had changed the game by then. As in the game, those changes stay.
    pub is_partly_loaded: bool,
    /// The version of the format, from the Action 8 that ran last.
    pub format: u8,
    pub palette: Palette,
    /// The parameters that it was given.
    pub given: Vec<u32>,
    /// The parameters as it left them. Those past the end are undefined and read as 0.
    pub parameters: Vec<u32>,
    /// All of them. The game shows the fatal one, or else the first.
    pub messages: Vec<Message>,
    pub remarks: Vec<Remark>,
    pub asks: Vec<Ask>,
    /// The nodes of every Action 14 that initialisation came to, also after Action 8.
    pub nodes: Vec<Node>,
    pub feature_tests: Vec<FeatureTest>,
    /// Its operations of resource management, at the stage that decides them.
    pub requests: Vec<Request>,
    /// A bit for each feature that it defines or changes.
    pub features: u32,
    /// The translation tables. Each is empty if it has none.
    pub cargo_table: Vec<Label>,
    pub rail_table: Vec<Label>,
    pub road_table: Vec<Label>,
    pub tram_table: Vec<Label>,
    pub sprite_sets: Vec<SetBlock>,
    pub replacements: Vec<Replacement>,
    /// Its Action 2s. A `SpriteSet` in them starts at a sprite number of the file.
    pub groups: Groups,
    /// Each Action 3 that names no ID, with its feature.
    pub generic_callbacks: Vec<(u8, GroupId)>,
    pub town_names: TownNames,
    pub(crate) strings: Strings,
    /// Variable 9D: 1 for OpenTTD, and the bits of the feature tests that passed.
    pub(crate) platform: u32,
    pub(crate) train_offset: u32,
    pub(crate) has_wide_trains: bool,
}

impl Grf {
    pub(crate) fn new(selected: &Selected, environment: &Environment) -> Self {
        let file = &selected.file;
        let mut given = selected.parameters.clone().unwrap_or_else(|| file.info.default_parameters());
        given.truncate(info::PARAMETERS);
        Self {
            file: file.clone(),
            name: file.name(environment.language),
            status: Status::Active,
            is_partly_loaded: false,
            format: 0,
            palette: selected.palette.or(file.info.palette).unwrap_or(Palette::Windows),
            parameters: given.clone(),
            given,
            messages: Vec::new(),
            remarks: Vec::new(),
            asks: Vec::new(),
            nodes: Vec::new(),
            feature_tests: Vec::new(),
            requests: Vec::new(),
            features: 0,
            cargo_table: Vec::new(),
            rail_table: Vec::new(),
            road_table: Vec::new(),
            tram_table: Vec::new(),
            sprite_sets: Vec::new(),
            replacements: Vec::new(),
            groups: Groups::default(),
            generic_callbacks: Vec::new(),
            town_names: TownNames::default(),
            strings: Strings::default(),
            platform: 1,
            train_offset: 0,
            has_wide_trains: false,
        }
    }

    pub fn id(&self) -> GrfId {
        self.file.id
    }

    pub fn is_active(&self) -> bool {
        self.status == Status::Active
    }

    /// As loading left it. An undefined one is 0.
    pub fn parameter(&self, number: u8) -> u32 {
        self.parameters.get(usize::from(number)).copied().unwrap_or(0)
    }

    /// Whether it defines or changes anything of a feature.
    pub fn uses(&self, feature: u8) -> bool {
        self.features.checked_shr(feature.into()).is_some_and(|bits| bits & 1 != 0)
    }

    /// Whether it asked for this extension with a feature test, and got it.
    pub fn passed(&self, extension: &str) -> bool {
        self.feature_tests.iter().any(|test| test.passed && test.name == extension)
    }

    /// The file's number of the sprite that it put in the place of one of the game's.
    pub fn replacement(&self, number: u32) -> Option<u32> {
        self.replacements.iter().rev().find_map(|it| {
            let index = number.checked_sub(it.first).filter(|&index| index < it.count.into())?;
            Some(it.sprite + index)
        })
    }
}

/// A list of NewGRFs after loading. Definitions are changes to the game's original data, which is not here.
#[derive(Debug)]
pub struct Loaded {
    pub environment: Environment,
    /// In load order, with the disabled ones.
    pub grfs: Vec<Grf>,
    pub cargoes: Cargoes,
    /// By NewGRF and its own ID, which is the order in which the game numbers them.
    pub industries: Vec<Industry>,
    /// In the order of their definition, in which the game numbers them.
    pub industry_tiles: Vec<IndustryTile>,
    /// By NewGRF and its own ID, in which order the game numbers them.
    pub houses: Vec<House>,
    /// Bids to replace original industries, industry tiles and houses, in order.
    pub overrides: Vec<Override>,
    /// Original industries and houses that were switched off.
    pub removals: Vec<Removal>,
    /// By the game's number, with the original ones.
    pub rail_types: Vec<TrackType>,
    /// Road and tram types share their numbers.
    pub road_types: Vec<TrackType>,
    /// The construction cost factors of the four original rail types.
    pub rail_costs: [u16; 4],
    /// What was done to vehicles, bridges, prices, airports, objects and types of track, in order.
    pub changes: Vec<Change>,
    /// The resources that NewGRFs hold.
    pub claims: Vec<Claim>,
    /// The height of the snow on each of 32 days of 12 months. FF is no snow.
    pub snow_line: Option<Vec<u8>>,
    /// The bits of variable 9E that all NewGRFs share.
    pub misc_features: u8,
}

impl Loaded {
    /// The place in the load order of the NewGRF with this ID.
    pub fn position(&self, id: GrfId) -> Option<usize> {
        self.grfs.iter().position(|grf| grf.id() == id)
    }
}

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Loaded>();
};
