//! Strings: interned, immutable bytes.

use std::borrow::Cow;
use std::rc::Rc;

use crate::heap::{Gc, Heap, StrData};

#[derive(Clone, PartialEq)]
#[repr(transparent)]
pub struct Str(Gc<StrData>);

impl Str {
    pub(crate) fn new<'a>(heap: &Rc<Heap>, bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self(heap.intern(bytes.into()))
    }

    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The text, with a replacement character for bytes that are not UTF-8.
    pub fn to_text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.as_bytes())
    }

    #[inline(always)]
    pub(super) fn order(&self) -> usize {
        self.0.order as usize
    }

    /// The bytes from `start` up to the next zero, which is where the game stops comparing and searching.
    pub(crate) fn until_zero(&self, start: usize) -> &[u8] {
        self.as_bytes()[start..].split(|&byte| byte == 0).next().unwrap_or_default()
    }

    /// A byte as scripts see it, with a sign.
    pub(crate) fn at(&self, index: i64) -> Option<i64> {
        self.as_bytes().get(usize::try_from(index).ok()?).map(|&byte| i64::from(byte as i8))
    }
}
