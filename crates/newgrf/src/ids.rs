//! Names of files and things, and places in files.

use std::fmt;

/// What tells one NewGRF from another, in the order of the file. Displays as eight hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GrfId(pub [u8; 4]);

impl GrfId {
    /// From the value that variables and savegames hold.
    pub fn from_number(number: u32) -> Self {
        Self(number.to_le_bytes())
    }

    /// As actions and savegames hold it.
    pub fn number(self) -> u32 {
        u32::from_le_bytes(self.0)
    }

    /// These belong to base sets, and the game does not offer them as NewGRFs.
    pub fn is_system(self) -> bool {
        self.0[0] == 0xFF
    }
}

impl fmt::Display for GrfId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08X}", u32::from_be_bytes(self.0))
    }
}

/// Four bytes that name a cargo, a type of track or a node of Action 14. Displays as text if it is text.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub [u8; 4]);

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.iter().all(|byte| (b' '..=b'~').contains(byte)) {
            f.pad(&String::from_utf8_lossy(&self.0))
        } else {
            f.pad(&GrfId(self.0).to_string())
        }
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The sprite that did something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin {
    /// The NewGRF's place in the load order.
    pub grf: usize,
    /// As grfcodec and the game count: the sprite count is sprite 0.
    pub sprite: u32,
}
