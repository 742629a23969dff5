//! The Game Script that a savegame names.

use coupler_savegame::{Result, Savegame, ScriptValue};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedScript {
    /// What its `GetName()` returned.
    pub name: String,
    /// `None` if the game had chosen the script but never started it.
    pub version: Option<i32>,
    pub settings: Vec<(String, i32)>,
    /// What its `Save()` returned.
    pub data: Option<ScriptValue>,
    /// The lines of its English language file, as `STR_NAME :text`.
    pub strings: Vec<String>,
}

/// Reads `KEY=VALUE,KEY=VALUE`.
pub(crate) fn parse_settings(text: &str) -> Vec<(String, i32)> {
    let pairs = text.split(',').filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| (key.to_owned(), value.parse().unwrap_or_default())).collect()
}

impl SavedScript {
    pub(crate) fn load(save: &Savegame) -> Result<Option<Self>> {
        let record = save.single("GSDT")?;
        let name = record.text("name")?;
        if name.is_empty() {
            return Ok(None);
        }
        // The first language is the one that the others translate.
        let strings = match save.records("GSTR")?.next() {
            Some(language) => {
                language?.list("strings")?.iter().map(|it| it.text("string")).collect::<Result<_>>()?
            }
            None => Vec::new(),
        };
        Ok(Some(Self {
            name,
            version: Some(record.int::<u32>("version")? as i32).filter(|&version| version != -1),
            settings: parse_settings(&record.text("settings")?),
            data: record.script_data(save.version())?,
            strings,
        }))
    }
}
