//! Strings: interned, immutable bytes.

use std::borrow::Cow;
use std::mem::offset_of;
use std::rc::Rc;

use crate::heap::{DATA, Gc, Heap, SHORT, StrData, as_number};

#[derive(Clone, PartialEq)]
#[repr(transparent)]
pub struct Str(Gc<StrData>);

impl Str {
    /// Where the object has its bytes, and its hash as a key.
    pub(crate) const BYTES: usize = DATA + offset_of!(StrData, bytes);
    pub(crate) const ORDER: usize = DATA + offset_of!(StrData, order);

    #[inline]
    pub(crate) fn new(heap: &Rc<Heap>, bytes: &[u8]) -> Self {
        Self(match bytes.len() {
            len @ ..=SHORT => heap.intern_short(as_number(bytes), len),
            _ => heap.intern_long(bytes, &[]),
        })
    }

    /// One text after another. A part that is a string already comes with that.
    #[inline(always)]
    pub(crate) fn joined(heap: &Rc<Heap>, [first, second]: [(&[u8], Option<&Str>); 2]) -> Self {
        let number =
            |(bytes, string): (_, Option<&Str>)| string.map_or_else(|| as_number(bytes), |it| it.0.number());
        Self(match first.0.len() + second.0.len() {
            len @ ..=SHORT => {
                heap.intern_short(number(first) | number(second).unbounded_shl(first.0.len() as u32 * 8), len)
            }
            _ => heap.intern_long(first.0, second.0),
        })
    }

    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The text, with a replacement character for bytes that are not UTF-8.
    pub fn to_text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.as_bytes())
    }

    /// The hash to search a table with.
    #[inline(always)]
    pub(super) fn order(&self) -> usize {
        self.0.order.get() as usize
    }

    /// The hash to put the string into a table with.
    #[inline(always)]
    pub(crate) fn settled_order(&self) -> usize {
        self.0.settle_order() as usize
    }

    /// The bytes from `start` up to the next zero, which is where the game stops comparing and searching.
    #[inline]
    pub(crate) fn until_zero(&self, start: usize) -> &[u8] {
        let rest = &self.as_bytes()[start..];
        self.0.heap().exert_on(rest.len());
        let end = if rest.len() <= SHORT {
            rest.iter().position(|&byte| byte == 0)
        } else {
            memchr::memchr(0, rest)
        };
        &rest[..end.unwrap_or(rest.len())]
    }

    /// A byte as scripts see it, with a sign.
    #[inline]
    pub(crate) fn at(&self, index: i64) -> Option<i64> {
        self.as_bytes().get(usize::try_from(index).ok()?).map(|&byte| i64::from(byte as i8))
    }
}
