//! One record of a table, whose fields are read by name.

use std::fmt::Display;

use crate::cursor::Cursor;
use crate::field::{Field, Kind};
use crate::{Error, Result, RunningAi, ScriptValue, running_ai, script_data};

/// The most structs in one field. The game's longest lists, a station's flows, stay far below.
const MAX_STRUCTS: usize = 1 << 20;
/// The most fields of those structs together.
const MAX_INNER_FIELDS: usize = 1 << 24;

/// A record, or a struct inside one. Asking for a field that it lacks is an error.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    fields: &'a [Field],
    /// From the start of this record to the end of the outermost one.
    bytes: Cursor<'a>,
    /// Where each field starts in `bytes`, and then where the last one ends.
    starts: Vec<u32>,
}

impl<'a> Record<'a> {
    pub(crate) fn read(fields: &'a [Field], cursor: &mut Cursor<'a>) -> Result<Self> {
        let bytes = *cursor;
        let mut starts = Vec::with_capacity(fields.len() + 1);
        starts.push(0);
        for field in fields {
            field.skip(cursor)?;
            starts.push((cursor.location.offset - bytes.location.offset) as u32);
        }
        Ok(Self { fields, bytes, starts })
    }

    /// The record's place in its chunk, which is the ID of the thing that it holds.
    pub fn index(&self) -> u32 {
        self.bytes.location.record.unwrap_or_default()
    }

    pub fn has(&self, name: &str) -> bool {
        self.fields.iter().any(|field| field.name == name)
    }

    /// The names of the fields, in file order.
    pub fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.fields.iter().map(|field| field.name.as_str())
    }

    /// A number, which must fit in `T` however wide the file has it.
    pub fn int<T: TryFrom<i128>>(&self, name: &str) -> Result<T> {
        match self.values(name)? {
            (Kind::Number { width, signed }, 1, mut cursor) => {
                self.number(name, &mut cursor, *width, *signed)
            }
            _ => Err(self.invalid(name, "is not a number")),
        }
    }

    /// A number that only some versions have.
    pub fn int_or<T: TryFrom<i128>>(&self, name: &str, absent: T) -> Result<T> {
        if self.has(name) { self.int(name) } else { Ok(absent) }
    }

    pub fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.int::<i128>(name)? != 0)
    }

    /// The index of the record that a field points at. The file has it plus one, and 0 for none.
    pub fn reference(&self, name: &str) -> Result<Option<u32>> {
        Ok(self.int::<u32>(name)?.checked_sub(1))
    }

    /// A list of numbers.
    pub fn ints<T: TryFrom<i128>>(&self, name: &str) -> Result<Vec<T>> {
        let (Kind::Number { width, signed }, count, mut cursor) = self.values(name)? else {
            return Err(self.invalid(name, "is not a list of numbers"));
        };
        (0..count).map(|_| self.number(name, &mut cursor, *width, *signed)).collect()
    }

    /// A string. Bytes that are not UTF-8 become U+FFFD.
    pub fn text(&self, name: &str) -> Result<String> {
        let (Kind::Text, length, mut cursor) = self.values(name)? else {
            return Err(self.invalid(name, "is not a string"));
        };
        Ok(String::from_utf8_lossy(cursor.bytes(length)?).into_owned())
    }

    /// A list of structs.
    pub fn list(&self, name: &str) -> Result<Vec<Record<'a>>> {
        let (Kind::Struct(fields), count, mut cursor) = self.values(name)? else {
            return Err(self.invalid(name, "is not a list of structs"));
        };
        let most = MAX_STRUCTS.min(MAX_INNER_FIELDS / fields.len().max(1));
        if count > most {
            return Err(self.invalid(name, format_args!("has more entries than the limit of {most}")));
        }
        (0..count).map(|_| Record::read(fields, &mut cursor)).collect()
    }

    /// A struct that may be left out, such as the train part of a vehicle that is a ship.
    pub fn optional(&self, name: &str) -> Result<Option<Record<'a>>> {
        Ok(self.list(name)?.into_iter().next())
    }

    /// A struct that must be there.
    pub fn child(&self, name: &str) -> Result<Record<'a>> {
        self.optional(name)?.ok_or_else(|| self.invalid(name, "is empty"))
    }

    /// What a script's `Save()` returned, which follows the described fields in chunk GSDT.
    pub fn script_data(&self, version: u16) -> Result<Option<ScriptValue>> {
        script_data::read(&mut self.cursor_at(self.fields.len())?, version)
    }

    /// The AI of a company in chunk AIPL, and what its `Save()` returned. Only an AI's company has one.
    pub fn running_ai(&self, version: u16) -> Result<RunningAi> {
        running_ai::read(self, &mut self.cursor_at(self.fields.len())?, version)
    }

    /// Each field's name and bytes, in file order.
    pub(crate) fn raw_fields(&self) -> Result<Vec<(&'a str, &'a [u8])>> {
        let mut cursor = self.bytes;
        let lengths = self.starts.windows(2).map(|pair| (pair[1] - pair[0]) as usize);
        self.names().zip(lengths).map(|(name, length)| Ok((name, cursor.bytes(length)?))).collect()
    }

    /// An error that points at a field. `problem` continues the sentence "field `name` ...".
    pub fn invalid(&self, name: &str, problem: impl Display) -> Error {
        let position = self.fields.iter().position(|field| field.name == name);
        let cursor = position.and_then(|position| self.cursor_at(position).ok()).unwrap_or(self.bytes);
        cursor.damaged(format!("field `{name}` {problem}"))
    }

    /// An error that points at the record.
    pub fn damaged(&self, problem: impl Into<String>) -> Error {
        self.bytes.damaged(problem)
    }

    fn cursor_at(&self, position: usize) -> Result<Cursor<'a>> {
        let mut cursor = self.bytes;
        cursor.bytes(self.starts[position] as usize)?;
        Ok(cursor)
    }

    /// A field's kind, its number of values, and a cursor at the first.
    fn values(&self, name: &str) -> Result<(&'a Kind, usize, Cursor<'a>)> {
        let position = self.fields.iter().position(|field| field.name == name);
        let position = position.ok_or_else(|| self.invalid(name, "is missing"))?;
        let field = &self.fields[position];
        let mut cursor = self.cursor_at(position)?;
        Ok((&field.kind, field.count(&mut cursor)?, cursor))
    }

    fn number<T: TryFrom<i128>>(
        &self,
        name: &str,
        cursor: &mut Cursor,
        width: usize,
        signed: bool,
    ) -> Result<T> {
        let value: i128 = if signed { cursor.signed(width)?.into() } else { cursor.unsigned(width)?.into() };
        T::try_from(value).map_err(|_| self.invalid(name, format_args!("is out of range: {value}")))
    }
}
