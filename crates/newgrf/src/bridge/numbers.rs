//! The numbers that the bridge takes for itself. No version of OpenTTD or NML gives them a meaning.

/// A script asks, and nothing may change.
pub const QUERY_CALLBACK: u16 = 0x1F0;
/// A script gives a command.
pub const TRIGGER_CALLBACK: u16 = 0x1F1;
/// Its parameter is the index of a `VARI` declaration.
pub const BOARD_VARIABLE: u8 = 0x76;
/// The bit in an industry tile's animation triggers, and the low byte of variable 18.
pub const ANIMATION_TRIGGER: u8 = 7;
/// Queries to a whole NewGRF are generic callbacks of this feature.
pub const GENERIC_FEATURE: u8 = 0x08;
/// The name and version that an Action 14 feature test finds.
pub const FEATURE_TEST: (&str, u16) = ("gs_json_bridge", 1);

/// This and the next two are the bits of a trigger's result.
pub const REPORT_SUCCESS: u16 = 1;
/// Run callback 29.
pub const CHANGE_PRODUCTION: u16 = 2;
/// Give [`ANIMATION_TRIGGER`] to each tile.
pub const ANIMATE_TILES: u16 = 4;
