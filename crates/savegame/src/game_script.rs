//! The Game Script of a savegame, which is the one part that can be replaced.

use std::collections::BTreeMap;

use crate::cursor::write_varint;
use crate::{Record, Result, Savegame, ScriptValue, script_data};

const SCRIPT: &str = "GSDT";
const LANGUAGES: &str = "GSTR";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameScript {
    /// Empty if the game has no script.
    pub name: String,
    /// As `KEY=VALUE,KEY=VALUE`.
    pub settings: String,
    /// -1 if it has none.
    pub version: i32,
    pub data: Option<ScriptValue>,
}

impl Savegame {
    pub fn game_script(&self) -> Result<GameScript> {
        let record = self.single(SCRIPT)?;
        Ok(GameScript {
            name: record.text("name")?,
            settings: record.text("settings")?,
            version: record.int::<u32>("version")? as i32,
            data: record.script_data(self.version)?,
        })
    }

    /// The text of each language file that the script had, by its language.
    pub fn script_languages(&self) -> Result<BTreeMap<String, String>> {
        let mut languages = BTreeMap::new();
        for record in self.records(LANGUAGES)? {
            let record = record?;
            let line = |line: &Record| line.text("string").map(|text| text + "\n");
            let text = record.list("strings")?.iter().map(line).collect::<Result<String>>()?;
            languages.entry(record.text("language")?).or_insert(text);
        }
        Ok(languages)
    }

    /// The file of this savegame with another script. Every other unpacked byte stays as it is.
    pub fn with_game_script(&self, script: &GameScript) -> Result<Vec<u8>> {
        assert!(self.chunks.iter().all(|chunk| chunk.diverted().is_none()), "the savegame is not whole");
        let old = self.single(SCRIPT)?;
        let mut record = Vec::new();
        for (name, bytes) in old.raw_fields()? {
            match name {
                "name" | "settings" => {
                    let text = if name == "name" { &script.name } else { &script.settings };
                    write_varint(&mut record, text.len());
                    record.extend(text.as_bytes());
                }
                "version" if bytes.len() == 4 => record.extend(script.version.to_be_bytes()),
                "version" => return Err(old.invalid(name, "does not have four bytes")),
                _ => record.extend(bytes),
            }
        }
        script_data::write(&mut record, script.data.as_ref(), self.version);

        let body = self.chunk(SCRIPT)?.body.clone();
        let mut data = self.data[..body.start].to_vec();
        write_varint(&mut data, record.len() + 1);
        data.extend(record);
        write_varint(&mut data, 0);
        data.extend(&self.data[body.end..]);
        Ok(self.compression.pack(self.version, &data))
    }
}
