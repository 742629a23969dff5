//! The AI that runs a company, which chunk AIPL does not describe in its header.

use crate::cursor::Cursor;
use crate::{Record, Result, ScriptValue, script_data};

/// From this savegame version the described fields are about the next AI to start, and three more follow.
const SEPARATE_FIELDS: u16 = 332;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunningAi {
    pub name: String,
    /// As `KEY=VALUE,KEY=VALUE`.
    pub settings: String,
    /// -1 if it has none.
    pub version: i32,
    pub data: Option<ScriptValue>,
}

/// `rest` is what follows the record's described fields.
pub(crate) fn read(record: &Record, rest: &mut Cursor, savegame_version: u16) -> Result<RunningAi> {
    let text = |rest: &mut Cursor| -> Result<String> {
        let length = rest.varint()?;
        Ok(String::from_utf8_lossy(rest.bytes(length)?).into_owned())
    };
    let (name, settings, version) = if savegame_version < SEPARATE_FIELDS {
        (record.text("name")?, record.text("settings")?, record.int::<u32>("version")? as i32)
    } else {
        (text(rest)?, text(rest)?, rest.signed(4)? as i32)
    };
    Ok(RunningAi { name, settings, version, data: script_data::read(rest, savegame_version)? })
}
