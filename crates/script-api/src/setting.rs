//! A script's own settings.

use std::collections::BTreeMap;

/// A setting that a script declares with `AddSetting`.
#[derive(Clone, Debug)]
pub struct ScriptSetting {
    pub name: String,
    pub description: String,
    pub min: i32,
    pub max: i32,
    pub step: i32,
    pub default: i32,
    /// The defaults of OpenTTD 13, for its easy, medium, hard and custom profiles.
    pub profiles: [i32; 4],
    /// How far OpenTTD 13 moves the value at random.
    pub deviation: i32,
    pub is_boolean: bool,
    pub for_developers: bool,
    /// Whether players may change it while the game runs.
    pub in_game: bool,
    pub labels: BTreeMap<i32, String>,
}
