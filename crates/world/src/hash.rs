//! One number for the whole state of a world.

use std::{fmt, io};

use crate::World;

/// Equal for worlds in the same state, on every platform. It shows accidents, and is no defence against forgery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateHash(u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// The 64-bit FNV-1a hash of what is written to it.
struct Fnv(u64);

impl io::Write for Fnv {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl World {
    /// The hash of the world as a run save stores it, so it covers whatever is saved and nothing else.
    pub fn state_hash(&self) -> StateHash {
        let mut hash = Fnv(0xCBF2_9CE4_8422_2325);
        rmp_serde::encode::write_named(&mut hash, self).expect("every value can be encoded");
        StateHash(hash.0)
    }
}
