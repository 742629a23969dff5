//! Reads the little-endian values of one sprite without passing its end.

use crate::Label;

/// The bytes ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overrun;

type Result<T> = std::result::Result<T, Overrun>;

#[derive(Clone, Copy, Debug)]
pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub fn rest(&self) -> &'a [u8] {
        self.0
    }

    pub fn remaining(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or(Overrun)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (head, rest) = self.0.split_first_chunk().ok_or(Overrun)?;
        self.0 = rest;
        Ok(*head)
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.0.split_off_first().copied().ok_or(Overrun)
    }

    pub fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn label(&mut self) -> Result<Label> {
        self.array().map(Label)
    }

    /// A byte, or FF and a word.
    pub fn extended(&mut self) -> Result<u16> {
        match self.byte()? {
            0xFF => self.word(),
            byte => Ok(byte.into()),
        }
    }

    /// The bytes before the next zero. The game takes a sprite's last byte for a zero, whatever it is.
    pub fn text(&mut self) -> &'a [u8] {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(self.0.len().saturating_sub(1));
        let (text, rest) = self.0.split_at(length);
        self.0 = rest.get(1..).unwrap_or_default();
        text
    }
}
