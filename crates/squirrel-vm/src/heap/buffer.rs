//! A vector whose memory is from the pool, and whose layout is fixed so that machine code can read it.

use std::marker::PhantomData;
use std::mem::offset_of;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use super::pool;

pub(crate) trait Item: Sized {
    /// The same as `drop`, which for a value is a call.
    #[inline(always)]
    fn discard(self) {}
}

impl Item for u8 {}

impl Item for crate::Value {
    #[inline(always)]
    fn discard(self) {
        Self::discard(self);
    }
}

/// The first `len` of `capacity` items are initialised. It owns a block unless `capacity` is zero.
#[repr(C)]
pub(crate) struct Buffer<T: Item> {
    start: NonNull<T>,
    len: usize,
    capacity: usize,
    owns: PhantomData<T>,
}

pub(crate) const START: usize = offset_of!(Buffer<u8>, start);
pub(crate) const LEN: usize = offset_of!(Buffer<u8>, len);
pub(crate) const CAPACITY: usize = offset_of!(Buffer<u8>, capacity);

impl<T: Item> Buffer<T> {
    #[inline(always)]
    fn bytes(items: usize) -> usize {
        const { assert!(align_of::<T>() <= pool::ALIGN) };
        items.saturating_mul(size_of::<T>())
    }

    #[inline(always)]
    pub fn with_capacity(capacity: usize) -> Self {
        let start =
            if capacity == 0 { NonNull::dangling() } else { pool::allocate(Self::bytes(capacity)).cast() };
        Self { start, len: 0, capacity, owns: PhantomData }
    }

    #[inline(always)]
    pub fn from_fn(len: usize, mut item: impl FnMut(usize) -> T) -> Self {
        let mut buffer = Self::with_capacity(len);
        for index in 0..len {
            // SAFETY: the place is within the capacity, and vacant.
            unsafe { buffer.start.add(index).write(item(index)) };
        }
        buffer.len = len;
        buffer
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// The first item, for writing. It is valid until the capacity changes.
    pub fn start(&self) -> *mut T {
        self.start.as_ptr()
    }

    /// Makes room for so many items in all, but for no fewer than there are, and for one at least.
    #[inline(never)]
    pub fn set_capacity(&mut self, capacity: usize) {
        let capacity = capacity.max(self.len).max(1);
        self.start = match self.capacity {
            0 => pool::allocate(Self::bytes(capacity)),
            // SAFETY: this is the buffer's block with its size, and it is replaced.
            old => unsafe { pool::resize(self.start.cast(), Self::bytes(old), Self::bytes(capacity)) },
        }
        .cast();
        self.capacity = capacity;
    }

    #[inline(always)]
    pub fn reserve(&mut self, more: usize) {
        if more > self.capacity - self.len {
            self.set_capacity(self.len.saturating_add(more).max(self.capacity * 2).max(4));
        }
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.reserve(1);
        // SAFETY: there is room for one more.
        unsafe { self.start.add(self.len).write(item) };
        self.len += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        // SAFETY: the item is initialised, and no longer counts as the buffer's.
        Some(unsafe { self.start.add(self.len).read() })
    }

    #[inline(always)]
    pub fn from_slices<const N: usize>(parts: [&[T]; N]) -> Self
    where
        T: Copy,
    {
        let mut buffer =
            Self::with_capacity(parts.iter().fold(0, |len, part| part.len().saturating_add(len)));
        for part in parts {
            // SAFETY: the block is new, and has room for all parts.
            unsafe {
                buffer.start.add(buffer.len).copy_from_nonoverlapping(NonNull::from(part).cast(), part.len())
            };
            buffer.len += part.len();
        }
        buffer
    }

    /// Shortens the buffer without dropping anything.
    #[inline(always)]
    pub fn forget_from(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub fn insert(&mut self, index: usize, item: T) {
        self.push(item);
        self[index..].rotate_right(1);
    }

    pub fn remove(&mut self, index: usize) -> Option<T> {
        self.get_mut(index..).filter(|rest| !rest.is_empty())?.rotate_left(1);
        self.pop()
    }
}

impl<T: Item> Default for Buffer<T> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

impl<T: Item> Drop for Buffer<T> {
    #[inline]
    fn drop(&mut self) {
        if self.capacity > 0 {
            // SAFETY: the items and the block are the buffer's, and are not used again.
            unsafe {
                (0..self.len).for_each(|index| self.start.add(index).read().discard());
                pool::free(self.start.cast(), Self::bytes(self.capacity));
            }
        }
    }
}

impl<T: Item> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: so many items are initialised.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

impl<T: Item> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: so many items are initialised, and only this buffer leads to them.
        unsafe { std::slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}

impl<T: Item + Clone> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        Self::from_fn(self.len, |index| self[index].clone())
    }
}

impl<T: Item> Extend<T> for Buffer<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        let items = items.into_iter();
        self.reserve(items.size_hint().0);
        items.for_each(|item| self.push(item));
    }
}

impl<T: Item> FromIterator<T> for Buffer<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = items.into_iter();
        let mut buffer = Self::with_capacity(items.size_hint().0);
        buffer.extend(items);
        buffer
    }
}
