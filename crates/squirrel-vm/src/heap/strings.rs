//! Interning: equal strings are one object, so comparing them is comparing addresses.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::ptr::NonNull;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::{Boxed, Buffer, Gc, Header, Heap, Object};

/// Strings up to this length are joined, hashed and compared as numbers.
pub(crate) const SHORT: usize = size_of::<u128>();

type Link = Cell<Option<NonNull<Boxed<StrData>>>>;

/// Every living string, in chains by its hash.
pub(super) struct Strings {
    /// Their number is a power of two.
    chains: RefCell<Box<[Link]>>,
    len: Cell<usize>,
}

pub(crate) struct StrData {
    /// The game's hash, which decides where the string stands in a table. It is zero until the string first
    /// becomes a key, and a search misses all the same.
    pub order: Cell<u32>,
    /// A hash of all the bytes, for finding equal strings.
    hash: u32,
    next: Link,
    /// The bytes of a short string as the halves of a little-endian number.
    number: [u64; 2],
    pub bytes: Buffer<u8>,
}

/// At most [`SHORT`] bytes as a number, from two reads that may overlap.
#[inline(always)]
pub(crate) fn as_number(bytes: &[u8]) -> u128 {
    let len = bytes.len();
    if let (Some(&low), Some(&high)) = (bytes.first_chunk(), bytes.last_chunk()) {
        u128::from(u64::from_le_bytes(low)) | u128::from(u64::from_le_bytes(high)) << ((len - 8) * 8)
    } else if let (Some(&low), Some(&high)) = (bytes.first_chunk(), bytes.last_chunk()) {
        (u64::from(u32::from_le_bytes(low)) | u64::from(u32::from_le_bytes(high)) << ((len - 4) * 8)).into()
    } else if len > 0 {
        let byte = |at: usize| u32::from(bytes[at]) << (at * 8);
        (byte(0) | byte(len / 2) | byte(len - 1)).into()
    } else {
        0
    }
}

impl StrData {
    #[inline(always)]
    pub fn number(&self) -> u128 {
        u128::from(self.number[0]) | u128::from(self.number[1]) << 64
    }

    #[inline]
    pub fn settle_order(&self) -> u32 {
        if self.order.get() == 0 {
            self.order.set(order_hash(&self.bytes));
        }
        self.order.get()
    }
}

/// The game mixes in only the first bytes of a long string: one for every `length / 32`, rounded to odd.
fn order_hash(bytes: &[u8]) -> u32 {
    let sampled = &bytes[..bytes.len() / ((bytes.len() / 32) | 1)];
    let mix = |hash: u64, &byte: &u8| {
        hash ^ (hash << 5).wrapping_add(hash >> 2).wrapping_add(u64::from(byte as i8 as u16))
    };
    sampled.iter().fold(bytes.len() as u64, mix) as u32
}

/// The string that a link leads to.
#[inline(always)]
fn follow(link: &Link) -> Option<&Boxed<StrData>> {
    // SAFETY: a string leaves its chain before it is freed, and this module frees nothing while it follows links.
    link.get().map(|string| unsafe { string.as_ref() })
}

#[inline(always)]
fn chain(chains: &[Link], hash: u32) -> &Link {
    &chains[hash as usize & (chains.len() - 1)]
}

impl Strings {
    pub fn new() -> Self {
        Self { chains: RefCell::new(vec![Link::default(); 1024].into()), len: Cell::new(0) }
    }

    #[inline(always)]
    fn add(&self, string: &Gc<StrData>) {
        let chains = self.chains.borrow();
        string.next.set(chain(&chains, string.hash).replace(Some(string.0)));
        self.len.set(self.len.get() + 1);
        // Most searches are for a new string, and should find an empty chain.
        if self.len.get() * 2 > chains.len() {
            drop(chains);
            self.grow();
        }
    }

    #[cold]
    fn grow(&self) {
        let old = self.chains.replace_with(|chains| vec![Link::default(); chains.len() * 2].into());
        let chains = self.chains.borrow();
        for first in &old {
            while let Some(string) = follow(first) {
                let moved = first.replace(string.data.next.get());
                string.data.next.set(chain(&chains, string.data.hash).replace(moved));
            }
        }
    }
}

impl Object for StrData {
    fn is_leaf(&self) -> bool {
        true
    }

    fn can_cycle(&self) -> bool {
        false
    }

    #[inline(always)]
    fn unregister(&self, header: &Header) {
        let strings = &header.heap.strings;
        let chains = strings.chains.borrow();
        let mut link = chain(&chains, self.hash);
        while let Some(other) = follow(link).filter(|other| !std::ptr::eq(&other.data, self)) {
            link = &other.data.next;
        }
        link.set(self.next.get());
        strings.len.set(strings.len.get() - 1);
    }
}

impl Heap {
    #[inline(always)]
    fn find_string(&self, hash: u32, is_wanted: impl Fn(&StrData) -> bool) -> Option<Gc<StrData>> {
        let chains = self.strings.chains.borrow();
        let (mut link, mut links) = (chain(&chains, hash), 0);
        loop {
            let string = follow(link)?;
            if string.data.hash == hash && is_wanted(&string.data) {
                string.header.retain();
                return link.get().map(Gc);
            }
            self.exert_on_link(links);
            (link, links) = (&string.data.next, links + 1);
        }
    }

    #[inline(always)]
    fn add_string(self: &Rc<Self>, hash: u32, number: [u64; 2], bytes: Buffer<u8>) -> Gc<StrData> {
        let length = bytes.len();
        let string =
            self.alloc(StrData { order: Cell::new(0), hash, next: Link::default(), number, bytes }, length);
        self.strings.add(&string);
        string
    }

    /// The string of `len` bytes that [`as_number`] turns into `number`.
    pub fn intern_short(self: &Rc<Self>, number: u128, len: usize) -> Gc<StrData> {
        let halves = [number as u64, (number >> 64) as u64];
        let product =
            u128::from(halves[0] ^ 0x243F_6A88_85A3_08D3) * u128::from(halves[1] ^ 0x1319_8A2E_0370_7344);
        let hash =
            ((product as u64 ^ (product >> 64) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32;
        self.find_string(hash, |string| string.number == halves && string.bytes.len() == len).unwrap_or_else(
            || {
                let mut bytes = Buffer::from_slices([&number.to_le_bytes()]);
                bytes.forget_from(len);
                self.add_string(hash, halves, bytes)
            },
        )
    }

    /// The string of two parts that are more than [`SHORT`] bytes together.
    pub fn intern_long(self: &Rc<Self>, first: &[u8], second: &[u8]) -> Gc<StrData> {
        let bytes = Buffer::from_slices([first, second]);
        self.exert_on(bytes.len());
        let hash = FxBuildHasher.hash_one(&*bytes) as u32;
        let found = self.find_string(hash, |string| *string.bytes == *bytes);
        found.unwrap_or_else(|| self.add_string(hash, [0; 2], bytes))
    }
}
