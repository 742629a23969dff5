//! Interning: equal strings are one object, so comparing them is comparing addresses.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::ptr::NonNull;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::{Boxed, Gc, Header, Heap, Object};

pub(crate) struct StrData {
    /// The game's hash, which decides where the string stands in a table.
    pub order: u32,
    /// A hash of all the bytes, for finding equal strings.
    hash: u32,
    pub bytes: Box<[u8]>,
}

/// The game mixes in only the first bytes of a long string: one for every `length / 32`, rounded to odd.
fn order_hash(bytes: &[u8]) -> u32 {
    let sampled = &bytes[..bytes.len() / ((bytes.len() / 32) | 1)];
    let mix = |hash: u64, &byte: &u8| {
        hash ^ (hash << 5).wrapping_add(hash >> 2).wrapping_add(u64::from(byte as i8 as u16))
    };
    sampled.iter().fold(bytes.len() as u64, mix) as u32
}

/// The table of strings takes its tags from the high bits and its positions from the low ones.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Object for StrData {
    fn can_cycle(&self) -> bool {
        false
    }

    fn unregister(&self, header: &Header) {
        let is_this = |entry: &NonNull<Boxed<Self>>| std::ptr::addr_eq(entry.as_ptr(), header);
        if let Ok(entry) = header.heap.strings.borrow_mut().find_entry(spread(self.hash), is_this) {
            entry.remove();
        }
    }
}

impl Heap {
    pub fn intern(self: &Rc<Self>, bytes: Cow<'_, [u8]>) -> Gc<StrData> {
        // SAFETY: a string leaves the table before it is freed, and nothing is freed while this is in use.
        let open = |entry: &NonNull<Boxed<StrData>>| unsafe { entry.as_ref() };
        let hash = FxBuildHasher.hash_one(&*bytes) as u32;
        let mut strings = self.strings.borrow_mut();
        if let Some(entry) = strings.find(spread(hash), |entry| *open(entry).data.bytes == *bytes) {
            open(entry).header.retain();
            return Gc(*entry);
        }
        let length = bytes.len();
        let string = self.alloc(StrData { order: order_hash(&bytes), hash, bytes: bytes.into() }, length);
        strings.insert_unique(spread(hash), string.0, |entry| spread(open(entry).data.hash));
        string
    }
}
