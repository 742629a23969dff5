//! The values that a script's `Save()` returned.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::cursor::Cursor;

/// The game saves 25 levels at most.
const MAX_DEPTH: usize = 64;
/// Of one script. A value of one byte takes 32 in memory, and sixteen scripts can have data.
const MAX_VALUES: usize = 1 << 22;
/// Before this savegame version integers had 32 bits.
const WIDE_INTEGERS: u16 = 296;
const END_OF_CONTAINER: u8 = 0xFF;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScriptValue {
    Null,
    Bool(bool),
    Int(i64),
    /// Squirrel's strings are bytes.
    Str(#[serde(with = "serde_bytes")] Vec<u8>),
    Array(Vec<ScriptValue>),
    /// Keys and values, in the order in which the game inserts them.
    Table(Vec<(ScriptValue, ScriptValue)>),
    /// An object of the API, which OpenTTD 15 can save. `class` has no GS or AI prefix.
    Instance {
        class: String,
        state: Box<ScriptValue>,
    },
}

pub(crate) fn read(cursor: &mut Cursor, version: u16) -> Result<Option<ScriptValue>> {
    if cursor.byte()? == 0 {
        return Ok(None);
    }
    Reader { cursor, integer_width: integer_width(version), values: 0 }.value(0).map(Some)
}

fn integer_width(version: u16) -> usize {
    if version < WIDE_INTEGERS { 4 } else { 8 }
}

/// Writes what [`read`] reads. A string is cut to the 254 bytes that the format has room for.
pub(crate) fn write(out: &mut Vec<u8>, data: Option<&ScriptValue>, version: u16) {
    out.push(data.is_some().into());
    data.into_iter().for_each(|value| write_value(out, value, integer_width(version)));
}

fn write_value(out: &mut Vec<u8>, value: &ScriptValue, integer_width: usize) {
    let mut container = |code, values: &mut dyn Iterator<Item = &ScriptValue>| {
        out.push(code);
        values.for_each(|value| write_value(out, value, integer_width));
        out.push(END_OF_CONTAINER);
    };
    match value {
        ScriptValue::Int(number) => out.extend([0].iter().chain(&number.to_be_bytes()[8 - integer_width..])),
        ScriptValue::Str(bytes) => {
            let bytes = &bytes[..bytes.len().min(254)];
            out.extend([1, bytes.len() as u8 + 1].iter().chain(bytes).chain(&[0]));
        }
        ScriptValue::Array(items) => container(2, &mut items.iter()),
        ScriptValue::Table(slots) => container(3, &mut slots.iter().flat_map(|(key, value)| [key, value])),
        ScriptValue::Bool(flag) => out.extend([4, u8::from(*flag)]),
        ScriptValue::Null => out.push(5),
        ScriptValue::Instance { class, state } => {
            out.push(6);
            write_value(out, &ScriptValue::Str(class.clone().into()), integer_width);
            write_value(out, state, integer_width);
        }
    }
}

struct Reader<'r, 'a> {
    cursor: &'r mut Cursor<'a>,
    integer_width: usize,
    values: usize,
}

impl Reader<'_, '_> {
    fn value(&mut self, depth: usize) -> Result<ScriptValue> {
        self.value_or_end(depth)?
            .ok_or_else(|| self.cursor.damaged("a value is missing from the script data"))
    }

    fn value_or_end(&mut self, depth: usize) -> Result<Option<ScriptValue>> {
        self.values += 1;
        if depth > MAX_DEPTH || self.values > MAX_VALUES {
            let problem =
                format!("script data is past the limit of {MAX_DEPTH} levels or {MAX_VALUES} values");
            return Err(self.cursor.damaged(problem));
        }
        Ok(Some(match self.cursor.byte()? {
            0 => ScriptValue::Int(self.cursor.signed(self.integer_width)?),
            1 => {
                let length = self.cursor.byte()?;
                let bytes = self.cursor.bytes(length.into())?;
                ScriptValue::Str(bytes.iter().copied().take_while(|&byte| byte != 0).collect())
            }
            2 => {
                let mut items = Vec::new();
                while let Some(item) = self.value_or_end(depth + 1)? {
                    items.push(item);
                }
                ScriptValue::Array(items)
            }
            3 => {
                let mut slots = Vec::new();
                while let Some(key) = self.value_or_end(depth + 1)? {
                    slots.push((key, self.value(depth + 1)?));
                }
                ScriptValue::Table(slots)
            }
            4 => ScriptValue::Bool(self.cursor.byte()? != 0),
            5 => ScriptValue::Null,
            6 => {
                let ScriptValue::Str(class) = self.value(depth + 1)? else {
                    return Err(self.cursor.damaged("an object in the script data has no class name"));
                };
                let class = String::from_utf8_lossy(&class).into_owned();
                ScriptValue::Instance { class, state: Box::new(self.value(depth + 1)?) }
            }
            END_OF_CONTAINER => return Ok(None),
            code => return Err(self.cursor.damaged(format!("script data has the unknown type {code}"))),
        }))
    }
}
