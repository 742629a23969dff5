//! Finds the chunks in the unpacked data, and the records in a chunk.

use std::fmt;
use std::ops::Range;

use crate::cursor::Cursor;
use crate::field::{self, Field};
use crate::{Diversion, Error, Location, Record, Result};

/// The game writes about 60.
const MAX_CHUNKS: usize = 1024;
/// The size of the game's largest pool, that of cargo packets.
const MAX_RECORDS: usize = 1 << 24;

/// The four-letter name of a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(pub [u8; 4]);

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.escape_ascii().fmt(f)
    }
}

#[derive(Debug)]
enum Layout {
    Raw,
    /// So many raw bytes, which are not kept.
    Diverted(usize),
    /// Records without a description, which can only be skipped.
    Array,
    /// In a sparse table each record starts with its index.
    Table {
        fields: Vec<Field>,
        sparse: bool,
    },
}

#[derive(Debug)]
pub(crate) struct Chunk {
    pub(crate) tag: Tag,
    layout: Layout,
    /// In the bytes that are kept.
    pub(crate) body: Range<usize>,
    /// Where the body starts in the unpacked file.
    offset: usize,
}

/// The chunk that follows `chunks`, of which so many bytes were `diverted`, or `None` at their end. The cursor stops
/// before the bytes of a chunk that the diversion wants.
pub(crate) fn next(
    cursor: &mut Cursor,
    chunks: &[Chunk],
    diverted: usize,
    diversion: &dyn Diversion,
) -> Result<Option<Chunk>> {
    let start = *cursor;
    let tag = Tag((cursor.unsigned(4)? as u32).to_be_bytes());
    if tag.0 == [0; 4] {
        return Ok(None);
    }
    if !tag.0.iter().all(u8::is_ascii_alphanumeric) {
        let after = chunks.last().map(|last| format!(" after {}", last.tag)).unwrap_or_default();
        return Err(start.damaged(format!("`{tag}` stands where the name of a chunk should{after}")));
    }
    cursor.location.chunk = Some(tag);
    if chunks.iter().any(|chunk| chunk.tag == tag) {
        return Err(cursor.damaged("the chunk appears twice"));
    }
    if chunks.len() == MAX_CHUNKS {
        return Err(cursor.damaged(format!("there are more chunks than the limit of {MAX_CHUNKS}")));
    }
    let (layout, offset) = read_body(tag, cursor, diversion)?;
    Ok(Some(Chunk { tag, layout, body: offset - diverted..cursor.location.offset - diverted, offset }))
}

/// Also gives the offset at which the bytes or records start.
fn read_body(tag: Tag, cursor: &mut Cursor, diversion: &dyn Diversion) -> Result<(Layout, usize)> {
    let layout = match cursor.byte()? {
        // The high half of the kind holds the top bits of a raw chunk's length.
        kind if kind & 0x0F == 0 => {
            let length = usize::from(kind >> 4) << 24 | cursor.unsigned(3)? as usize;
            let start = cursor.location.offset;
            if diversion.wants(tag, length) {
                return Ok((Layout::Diverted(length), start));
            }
            cursor.bytes(length)?;
            return Ok((Layout::Raw, start));
        }
        1 | 2 => Layout::Array,
        kind @ (3 | 4) => {
            let mut header =
                next_item(cursor)?.ok_or_else(|| cursor.damaged("the table has no description"))?;
            Layout::Table { fields: field::describe(&mut header)?, sparse: kind == 4 }
        }
        kind => return Err(cursor.damaged(format!("the chunk has the unknown kind {kind}"))),
    };
    let start = cursor.location.offset;
    let mut count = 0;
    while next_item(cursor)?.is_some() {
        count += 1;
        if count > MAX_RECORDS {
            return Err(cursor.damaged(format!("there are more records than the limit of {MAX_RECORDS}")));
        }
    }
    Ok((layout, start))
}

/// An item is its length plus one, then its bytes. A zero ends the chunk.
fn next_item<'a>(cursor: &mut Cursor<'a>) -> Result<Option<Cursor<'a>>> {
    cursor.varint()?.checked_sub(1).map(|length| cursor.part(length)).transpose()
}

impl Chunk {
    pub(crate) fn damaged(&self, problem: impl Into<String>) -> Error {
        let location = Location { chunk: Some(self.tag), record: None, offset: self.offset };
        Error::Damaged { location, problem: problem.into() }
    }

    /// Its length, if a diversion takes its bytes.
    pub(crate) fn diverted(&self) -> Option<usize> {
        if let Layout::Diverted(length) = self.layout { Some(length) } else { None }
    }

    pub(crate) fn require_raw(&self, length: usize) -> Result<()> {
        match self.diverted().or(matches!(self.layout, Layout::Raw).then_some(self.body.len())) {
            Some(found) if found == length => Ok(()),
            Some(found) => Err(self.damaged(format!("it has {found} bytes in place of {length}"))),
            None => Err(self.damaged("it has records in place of raw bytes")),
        }
    }

    pub(crate) fn records<'a>(&'a self, data: &'a [u8]) -> Result<Records<'a>> {
        let Layout::Table { fields, sparse } = &self.layout else {
            return Err(self.damaged("it does not describe its fields"));
        };
        let cursor = Cursor::in_chunk(&data[self.body.clone()], self.tag, self.offset);
        Ok(Records { cursor, fields, sparse: *sparse, next_index: 0 })
    }
}

/// The records of a table chunk, in file order.
#[derive(Debug)]
pub struct Records<'a> {
    cursor: Cursor<'a>,
    fields: &'a [Field],
    sparse: bool,
    next_index: u32,
}

impl<'a> Records<'a> {
    fn read(&mut self) -> Result<Option<Record<'a>>> {
        while self.cursor.remaining() > 0 {
            let Some(mut item) = next_item(&mut self.cursor)? else { break };
            let index = if self.sparse { item.varint()? as u32 } else { self.next_index };
            self.next_index += 1;
            if item.remaining() > 0 {
                item.location.record = Some(index);
                return Record::read(self.fields, &mut item).map(Some);
            }
        }
        Ok(None)
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<Record<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
