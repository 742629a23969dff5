//! A bounded reader that knows where it is.

use crate::{Error, Location, Result, Tag};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'a> {
    rest: &'a [u8],
    pub(crate) location: Location,
    /// Running out of the whole file means truncation. Running out of a record means damage.
    is_whole_file: bool,
}

impl<'a> Cursor<'a> {
    /// `offset` is where `rest` starts in the unpacked file.
    pub(crate) fn file(rest: &'a [u8], offset: usize) -> Self {
        Self { rest, location: Location { chunk: None, record: None, offset }, is_whole_file: true }
    }

    pub(crate) fn in_chunk(rest: &'a [u8], chunk: Tag, offset: usize) -> Self {
        Self { rest, location: Location { chunk: Some(chunk), record: None, offset }, is_whole_file: false }
    }

    pub(crate) fn remaining(&self) -> usize {
        self.rest.len()
    }

    pub(crate) fn damaged(&self, problem: impl Into<String>) -> Error {
        Error::Damaged { location: self.location, problem: problem.into() }
    }

    pub(crate) fn bytes(&mut self, length: usize) -> Result<&'a [u8]> {
        let Some((taken, rest)) = self.rest.split_at_checked(length) else {
            let end = Location { offset: self.location.offset + self.rest.len(), ..self.location };
            return Err(match self.is_whole_file {
                true => Error::Truncated(end),
                false => self.damaged("a value runs past the end of its record"),
            });
        };
        self.rest = rest;
        self.location.offset += length;
        Ok(taken)
    }

    /// Splits off the next `length` bytes as a reader of their own.
    pub(crate) fn part(&mut self, length: usize) -> Result<Self> {
        let location = self.location;
        Ok(Self { rest: self.bytes(length)?, location, is_whole_file: false })
    }

    pub(crate) fn byte(&mut self) -> Result<u8> {
        Ok(self.bytes(1)?[0])
    }

    /// A big-endian number of at most eight bytes.
    pub(crate) fn unsigned(&mut self, width: usize) -> Result<u64> {
        Ok(self.bytes(width)?.iter().fold(0, |value, &byte| value << 8 | u64::from(byte)))
    }

    /// A big-endian two's complement number of one to eight bytes.
    pub(crate) fn signed(&mut self, width: usize) -> Result<i64> {
        let unused = 64 - 8 * width;
        Ok(((self.unsigned(width)? << unused) as i64) >> unused)
    }

    /// A length or an index. The leading one bits of its first byte count the bytes that follow.
    pub(crate) fn varint(&mut self) -> Result<usize> {
        let start = *self;
        let first = self.byte()?;
        if first > 0xF0 {
            return Err(start.damaged("a length is malformed"));
        }
        let extra = first.leading_ones() as usize;
        Ok((u64::from(first & (0x7F >> extra)) << (8 * extra) | self.unsigned(extra)?) as usize)
    }
}

/// Writes what [`Cursor::varint`] reads.
pub(crate) fn write_varint(out: &mut Vec<u8>, value: usize) {
    let extra = (0..4).find(|extra| value < 1 << (7 * (extra + 1))).unwrap_or(4);
    let marked = value as u64 | u64::from(!(0xFF_u8 >> extra)) << (8 * extra);
    out.extend(&marked.to_be_bytes()[7 - extra..]);
}
