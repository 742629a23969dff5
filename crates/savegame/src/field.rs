//! The description of its fields that a table chunk starts with.

use crate::Result;
use crate::cursor::Cursor;

/// The game nests three deep.
const MAX_DEPTH: usize = 16;
/// The game's widest table, the settings, has about 250 fields.
const MAX_FIELDS: usize = 4096;
/// Marks a field that is stored as a count and that many values.
const COUNTED: u8 = 0x10;

#[derive(Debug)]
pub(crate) enum Kind {
    Number { width: usize, signed: bool },
    Text,
    Struct(Vec<Field>),
}

#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    counted: bool,
}

impl Field {
    /// Reads how many values of this field follow.
    pub(crate) fn count(&self, cursor: &mut Cursor) -> Result<usize> {
        if !self.counted {
            return Ok(1);
        }
        let count = cursor.varint()?;
        // Only a struct without fields takes no bytes, and the game writes at most one of those.
        let most = match &self.kind {
            Kind::Struct(fields) if fields.is_empty() => 1,
            _ => cursor.remaining(),
        };
        if count > most {
            return Err(cursor.damaged(format!("field `{}` claims {count} values", self.name.escape_debug())));
        }
        Ok(count)
    }

    pub(crate) fn skip(&self, cursor: &mut Cursor) -> Result<()> {
        let count = self.count(cursor)?;
        match &self.kind {
            Kind::Number { width, .. } => cursor.bytes(count.saturating_mul(*width)).map(drop),
            Kind::Text => cursor.bytes(count).map(drop),
            Kind::Struct(fields) => (0..count).flat_map(|_| fields).try_for_each(|field| field.skip(cursor)),
        }
    }
}

/// Reads a table's description: its own fields, then those of each struct among them, depth first.
pub(crate) fn describe(cursor: &mut Cursor) -> Result<Vec<Field>> {
    describe_level(cursor, 0, &mut 0)
}

fn describe_level(cursor: &mut Cursor, depth: usize, total: &mut usize) -> Result<Vec<Field>> {
    if depth > MAX_DEPTH {
        return Err(cursor.damaged(format!("fields are nested deeper than the limit of {MAX_DEPTH}")));
    }
    let mut fields = Vec::new();
    while let code @ 1.. = cursor.byte()? {
        *total += 1;
        if *total > MAX_FIELDS {
            return Err(cursor.damaged(format!("there are more fields than the limit of {MAX_FIELDS}")));
        }
        let counted = code & COUNTED != 0;
        let kind = match code & !COUNTED {
            number @ 1..=8 => Kind::Number { width: 1 << ((number - 1) / 2), signed: number % 2 == 1 },
            // The number of one of the game's own strings.
            9 => Kind::Number { width: 2, signed: false },
            10 if counted => Kind::Text,
            11 if counted => Kind::Struct(Vec::new()),
            _ => return Err(cursor.damaged(format!("a field has the unknown type {code}"))),
        };
        let length = cursor.varint()?;
        let name = String::from_utf8_lossy(cursor.bytes(length)?).into_owned();
        fields.push(Field { name, kind, counted });
    }
    for field in &mut fields {
        if let Kind::Struct(inner) = &mut field.kind {
            *inner = describe_level(cursor, depth + 1, total)?;
        }
    }
    Ok(fields)
}
