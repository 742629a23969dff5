//! The callbacks of industries and their tiles, and the bits of the properties that switch them on.

use crate::economy::{IndustryTile, IndustryType};

/// A callback's number, and its bit in a mask of callbacks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Callback {
    pub number: u16,
    bit: u8,
}

const fn callback(number: u16, bit: u8) -> Callback {
    Callback { number, bit }
}

pub const AVAILABILITY: Callback = callback(0x22, 0);
pub const PRODUCTION_ON_ARRIVAL: Callback = callback(0, 1);
pub const PRODUCTION_IN_TIME: Callback = callback(0, 2);
pub const LOCATION: Callback = callback(0x28, 3);
pub const RANDOM_CHANGE: Callback = callback(0x29, 4);
pub const MONTHLY_CHANGE: Callback = callback(0x35, 5);
pub const CARGO_TEXT: Callback = callback(0x37, 6);
pub const FUNDING_TEXT: Callback = callback(0x38, 7);
pub const WINDOW_TEXT: Callback = callback(0x3A, 8);
pub const SPECIAL_EFFECT: Callback = callback(0x3B, 9);
pub const ACCEPTS_NOW: Callback = callback(0x3D, 10);
pub const COLOUR: Callback = callback(0x14A, 11);
pub const INPUTS: Callback = callback(0x14B, 12);
pub const OUTPUTS: Callback = callback(0x14C, 13);
pub const FIRST_LEVEL: Callback = callback(0x15F, 14);

pub const OF_INDUSTRIES: [Callback; 15] = [
    AVAILABILITY,
    PRODUCTION_ON_ARRIVAL,
    PRODUCTION_IN_TIME,
    LOCATION,
    RANDOM_CHANGE,
    MONTHLY_CHANGE,
    CARGO_TEXT,
    FUNDING_TEXT,
    WINDOW_TEXT,
    SPECIAL_EFFECT,
    ACCEPTS_NOW,
    COLOUR,
    INPUTS,
    OUTPUTS,
    FIRST_LEVEL,
];

pub const NEXT_FRAME: Callback = callback(0x26, 0);
pub const FRAME_LENGTH: Callback = callback(0x27, 1);
pub const ACCEPTED_AMOUNTS: Callback = callback(0x2B, 2);
pub const ACCEPTED_CARGOES: Callback = callback(0x2C, 3);
pub const SLOPE: Callback = callback(0x2F, 4);
pub const AUTOSLOPE: Callback = callback(0x3C, 6);
/// It has no bit: a tile's animation triggers switch it on.
pub const START_OR_STOP: u16 = 0x25;

/// Whether a number is that of a tile's callback. That of foundations, 30, matters only to drawing.
pub fn is_for_tiles(number: u16) -> bool {
    matches!(number, 0x01 | 0x25..=0x27 | 0x2B | 0x2C | 0x2F | 0x30 | 0x3C)
}

impl IndustryType {
    #[inline]
    pub(in crate::economy) fn uses(&self, callback: Callback) -> bool {
        self.callbacks >> callback.bit & 1 != 0
    }

    /// Whether a production callback works on its stocks, in place of the multipliers.
    pub fn keeps_stock(&self) -> bool {
        self.uses(PRODUCTION_ON_ARRIVAL) || self.uses(PRODUCTION_IN_TIME)
    }
}

impl IndustryTile {
    #[inline]
    pub(in crate::economy) fn uses(&self, callback: Callback) -> bool {
        self.callbacks >> callback.bit & 1 != 0
    }
}
