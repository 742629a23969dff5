//! A value as two machine words, so that copying and overwriting one take a single test of its tag.

use std::mem::{ManuallyDrop, MaybeUninit, transmute};
use std::ptr::NonNull;

use super::{Header, release};
use crate::value::{Tag, Value};

const BOOL: u64 = Tag::Bool as u64;
/// This and every later variant wrap a `Gc` transparently.
const FIRST_OBJECT: u64 = Tag::Str as u64;

/// The layout that `repr(u64)` gives to `Value`.
#[derive(Clone, Copy)]
#[repr(C)]
struct Words {
    tag: u64,
    payload: MaybeUninit<u64>,
}

impl Words {
    #[inline(always)]
    fn of(value: &Value) -> Self {
        let words = std::ptr::from_ref(value).cast::<Words>();
        // SAFETY: `Value` has this layout. The words are read apart, since one wide read would have to wait
        // for the two narrow writes that made the value.
        unsafe { Self { tag: (*words).tag, payload: (*words).payload } }
    }

    #[inline(always)]
    fn header(self) -> Option<NonNull<Header>> {
        // SAFETY: with such a tag the payload starts with a pointer to an object, which starts with its header.
        (self.tag >= FIRST_OBJECT).then(|| unsafe { self.payload.as_ptr().cast::<NonNull<Header>>().read() })
    }
}

impl Value {
    /// The position of the variant.
    #[inline(always)]
    pub(crate) fn tag(&self) -> u64 {
        Words::of(self).tag
    }

    #[inline(always)]
    pub(crate) fn header(&self) -> Option<&Header> {
        // SAFETY: `self` owns a count for as long as it is borrowed.
        Words::of(self).header().map(|header| unsafe { header.as_ref() })
    }

    /// The same as `*self = value`.
    #[inline(always)]
    pub(crate) fn set(&mut self, value: Value) {
        let (old, new) = (Words::of(self), Words::of(&ManuallyDrop::new(value)));
        let words = std::ptr::from_mut(self).cast::<Words>();
        // SAFETY: the new value's count moves in, and the count that `self` owned is given up once.
        unsafe {
            (*words).tag = new.tag;
            (*words).payload = new.payload;
            if let Some(header) = old.header() {
                release(header);
            }
        }
    }

    /// The same as `std::mem::take`, but faster for a value that has just been written.
    #[inline(always)]
    pub fn move_out(&mut self) -> Value {
        let old = Words::of(self);
        // SAFETY: null has no payload, and the count moves out with the words of the old value.
        unsafe {
            (*std::ptr::from_mut(self).cast::<Words>()).tag = Tag::Null as u64;
            transmute::<Words, Value>(old)
        }
    }

    /// The same as `Value::Bool(value)`, but made with whole words, which later reads need not wait for.
    #[inline(always)]
    pub(crate) fn whole_bool(value: bool) -> Self {
        let payload = MaybeUninit::new(u64::from(value).to_le());
        // SAFETY: the tag is that of `Value::Bool`, and the payload's first byte is 0 or 1.
        unsafe { transmute::<Words, Value>(Words { tag: BOOL, payload }) }
    }

    /// The same as `drop`, without a call.
    #[inline(always)]
    pub(crate) fn discard(self) {
        if let Some(header) = Words::of(&ManuallyDrop::new(self)).header() {
            // SAFETY: the value owned a count, and is gone.
            unsafe { release(header) }
        }
    }

    /// Lets go of an object. Other values stay, since they keep nothing alive.
    #[inline(always)]
    pub(crate) fn let_go(&mut self) {
        if self.tag() >= FIRST_OBJECT {
            self.set(Value::Null);
        }
    }
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Self {
        if let Some(header) = self.header() {
            header.retain();
        }
        // SAFETY: the words come from a value, and the copy's count was just added.
        unsafe { transmute::<Words, Value>(Words::of(self)) }
    }
}
