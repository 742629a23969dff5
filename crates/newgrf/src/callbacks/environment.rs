//! What a callback is asked, what it can see, and what it answers.

use super::{GroupId, Production, Random};

/// Registers 00 to 10F.
pub const REGISTERS: usize = 0x110;
/// Registers from here on carry arguments to variables, and texts' parameters to the caller.
pub(super) const FIRST_SHARED: usize = 0x100;
/// The registers, then a compiled chain's other values. A power of two, so that masking replaces checking.
pub(super) const SLOTS: usize = 1024;
/// The places in a persistent storage.
pub(super) const STORAGE: usize = 256;
/// The slot of variable 1C.
pub(super) const LAST_VALUE: usize = REGISTERS;
/// What a procedure returns when it has no result.
pub(super) const FAILED: u32 = 0xFFFF;

/// Whose variables a group reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Own,
    /// An industry's town, or a tile's industry.
    Related,
}

/// The world as one callback sees it. Reading has no effect, and gives the same answer throughout a call.
///
/// A variable that is `None` is unavailable, which sends its switch to the first range. The default methods are
/// those of a call that is about no object.
pub trait Environment {
    /// Variables 00 to 3F that are not among the [`Constants`](super::Constants).
    fn global(&self, number: u8) -> Option<u32>;

    /// The variables of an object. Those from 60 to 7F may read registers 100 to 10F.
    fn variable(&self, _scope: Scope, _number: u8, _parameter: u32, _: &Registers) -> Option<u32> {
        None
    }

    /// Whether variable 7C is available. If not, neither `load` nor `store` is called.
    fn has_storage(&self, _scope: Scope) -> bool {
        false
    }

    /// Persistent storage. Register 100 may say whose.
    fn load(&self, _scope: Scope, _index: u32, _: &Registers) -> u32 {
        0
    }

    /// Writes what `load` reads, or does nothing. Storing the old value must undo it.
    fn store(&mut self, _scope: Scope, _index: u32, _value: u32, _: &Registers) {}

    /// What `load` reads, if it lies in one piece that no register chooses. It is 0 past the end. Only speed
    /// depends on this.
    fn storage(&self, _scope: Scope) -> Option<&[i32]> {
        None
    }

    /// The same for what `store` writes, with at least `length` places, which is at most 256.
    fn storage_mut(&mut self, _scope: Scope, _length: usize) -> Option<&mut [i32]> {
        None
    }

    fn random_bits(&self, _scope: Scope) -> u32 {
        0
    }

    /// The triggers that are waiting, for variable 5F.
    fn triggers(&self, _scope: Scope) -> u8 {
        0
    }

    /// What scripts have announced, by the index of the NewGRF's declaration.
    fn board(&self, _index: u32) -> Option<u32> {
        None
    }
}

/// A callback's number and its two arguments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Call {
    /// 0 for the production callback.
    pub callback: u16,
    pub var10: u32,
    pub var18: u32,
}

/// Temporary storage.
#[derive(Clone, Debug)]
pub struct Registers(pub(super) [u32; SLOTS]);

impl Registers {
    /// 0 past the last register.
    #[inline]
    pub fn get(&self, index: u32) -> u32 {
        self.0[..REGISTERS].get(index as usize).copied().unwrap_or(0)
    }

    /// Does nothing past the last register.
    #[inline]
    pub(super) fn set(&mut self, index: u32, value: u32) {
        if let Some(register) = self.0[..REGISTERS].get_mut(index as usize) {
            *register = value;
        }
    }
}

/// Registers with these values, and 0 in the others.
impl From<&[(u16, u32)]> for Registers {
    fn from(values: &[(u16, u32)]) -> Self {
        let mut registers = Self([0; SLOTS]);
        values.iter().for_each(|&(register, value)| registers.set(register.into(), value));
        registers
    }
}

/// Where a chain ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome<'a> {
    /// At an undefined group.
    Nothing,
    /// At a computed result of FFFF.
    Failed,
    Value(u16),
    Production(&'a Production),
    Graphics(GroupId),
}

impl Outcome<'_> {
    /// The callback's result, or `None` if it failed.
    pub fn value(self) -> Option<u16> {
        match self {
            Self::Value(value) => Some(value),
            _ => None,
        }
    }

    /// The result of a switch that has no ranges.
    #[inline]
    pub(super) fn computed(value: u32) -> Self {
        if value == FAILED { Self::Failed } else { Self::Value(value as u16 & 0x7FFF) }
    }

    /// What the caller of a procedure reads.
    pub(super) fn returned(self) -> u32 {
        self.value().map_or(FAILED, u32::from)
    }
}

/// The random bits that triggers ask to be drawn again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reseed {
    pub own: u32,
    pub related: u32,
    /// The triggers that go on waiting.
    pub remaining: u8,
}

impl Reseed {
    pub(super) fn pass(&mut self, random: &Random, waiting: u8) {
        let met = random.triggers & waiting;
        if if random.needs_all { met == random.triggers } else { met != 0 } {
            self.remaining &= !met;
            match random.scope {
                Scope::Own => self.own |= random.mask(),
                Scope::Related => self.related |= random.mask(),
            }
        }
    }
}

/// Groups and operations in one call. Chains have no loops, but procedures can double the work at each level.
pub const STEP_LIMIT: u32 = 2_000_000;

/// A call that passed the step limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "callback {callback:02X} of the chain at sprite {root} ran for more than {STEP_LIMIT} steps, \
     in the group at sprite {sprite} and its procedures"
)]
pub struct Runaway {
    pub callback: u16,
    /// The sprite that the chain starts at.
    pub root: u32,
    /// The sprite of the outermost group that had not ended.
    pub sprite: u32,
}
