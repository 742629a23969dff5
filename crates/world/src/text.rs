//! Text that scripts give to the world.

use serde::{Deserialize, Serialize};

use crate::ScriptId;

/// The world keeps texts unrendered, since names in them can change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Text {
    Raw(String),
    /// A string of a running script's language file.
    Script {
        script: ScriptId,
        /// Which numbering of its strings this is. An upgrade can bring a new one.
        edition: u32,
        string: u32,
        params: Vec<Param>,
    },
    /// A string of the savegame's script, whose English text is in [`SavedScript::strings`](crate::SavedScript).
    /// Savegames flatten nesting: a nested text has no parameters of its own, and they follow it.
    Saved {
        string: u32,
        params: Vec<Param>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Param {
    Int(i64),
    Raw(String),
    Text(Text),
}

// Private-use characters that mark the parts of an encoded text. OpenTTD 15 added all but the first.
const SCRIPT_STRING: char = '\u{E000}';
const GAME_STRING: char = '\u{E001}';
const NUMBER: char = '\u{E002}';
const RAW: char = '\u{E003}';
const SEPARATOR: char = '\u{1E}';

impl Text {
    /// Decodes a text field of a savegame. An empty field means no text.
    pub fn from_saved(field: &str) -> Option<Self> {
        if let Some(encoded) = field.strip_prefix(GAME_STRING) {
            // OpenTTD 15 wraps a script's plain string in one of the game's own.
            return encoded.split_once(RAW).map(|(_, raw)| Self::Raw(raw.into()));
        }
        let Some(encoded) = field.strip_prefix(SCRIPT_STRING) else {
            return (!field.is_empty()).then(|| Self::Raw(field.into()));
        };
        let (string, rest) = encoded.split_at(encoded.find([':', SEPARATOR]).unwrap_or(encoded.len()));
        let params = match rest.strip_prefix(SEPARATOR) {
            Some(rest) => rest.split(SEPARATOR).map(marked_param).collect(),
            None => colon_params(rest),
        };
        Some(Self::Saved { string: hex(string) as u32, params })
    }
}

/// OpenTTD 14 writes a negative number with a sign, and the others in two's complement.
fn hex(digits: &str) -> i64 {
    i128::from_str_radix(digits, 16).unwrap_or_default() as i64
}

fn marked_param(part: &str) -> Param {
    if let Some(raw) = part.strip_prefix(RAW) {
        Param::Raw(raw.into())
    } else if let Some(string) = part.strip_prefix(SCRIPT_STRING) {
        Param::Text(Text::Saved { string: hex(string) as u32, params: Vec::new() })
    } else {
        Param::Int(hex(part.trim_start_matches(NUMBER)))
    }
}

/// Up to OpenTTD 14 each parameter follows a colon, and strings stand in quotes.
fn colon_params(mut rest: &str) -> Vec<Param> {
    let mut params = Vec::new();
    while let Some(part) = rest.strip_prefix(':') {
        if let Some(quoted) = part.strip_prefix('"') {
            let raw;
            (raw, rest) = quoted.split_once('"').unwrap_or((quoted, ""));
            params.push(Param::Raw(raw.into()));
        } else {
            let plain;
            (plain, rest) = part.split_at(part.find(':').unwrap_or(part.len()));
            params.push(marked_param(plain));
        }
    }
    params
}
