//! NewGRFs: their files, the game's way of loading them, and what they define.
//!
//! [`GrfFile::parse`] reads one file. [`load`] takes several through the game's stages in an [`Environment`].

pub mod bridge;
pub mod callbacks;
pub mod check;
mod container;
pub mod definitions;
mod environment;
pub mod feature;
mod file;
mod ids;
mod info;
mod load;
mod loaded;
pub mod nfo;
mod reader;
mod reason;
pub mod resources;
mod sprite_sets;
pub mod sprites;
mod text;
mod variables;

pub use container::{Container, Damage, MAX_FILE_SIZE, RawImage, Sprite};
pub use environment::{Climate, Environment, GameVersion, IndustryProfile, Settings, Today};
pub use file::GrfFile;
pub use ids::{GrfId, Label, Origin};
pub use info::{Content, Info, Node, Palette, Parameter};
pub use load::{Selected, Stage, load};
pub use loaded::{Ask, FeatureTest, Grf, Level, Loaded, Message, Remark, RemarkKind, Status};
pub use reason::{Disabling, Reason};
pub use sprite_sets::{Replacement, SetBlock, SetForm, construction_sprite};
pub use text::{Argument, Arguments, Language, TextId, Translations};
