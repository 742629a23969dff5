//! Counted references. An object dies with its last reference, which scripts can see and rely on.
//!
//! Every object starts with a [`Header`], so that counting needs no knowledge of its type.

pub(crate) mod buffer;
mod cycles;
mod pool;
mod strings;
mod weak;
mod word;

use std::cell::{Cell, RefCell};
use std::mem::offset_of;
use std::ops::Deref;
use std::ptr::NonNull;
use std::rc::Rc;

pub(crate) use buffer::{Buffer, Item};
use strings::Strings;
pub(crate) use strings::{SHORT, StrData, as_number};
pub use weak::WeakRef;

use crate::{Error, Fatal, Result};

/// How many objects may be in the middle of being freed before the next one waits, whatever it is.
const MAX_FREE_DEPTH: u32 = 32;
const UNTRACKED: u32 = u32::MAX;
/// The allowance for work that costs no operations, such as sorting or copying. A step is about a nanosecond.
pub const MAX_EFFORT: i64 = 5_000_000_000;
/// Work on fewer bytes than this is paid for by the operation that starts it.
const FREE_BYTES: usize = 1024;
pub(crate) const FREE_LINKS: usize = 32;

/// The objects of one script. Each object keeps its heap alive.
pub(crate) struct Heap {
    used: Cell<usize>,
    /// Zero once the effort is spent, so that one test finds both.
    limit: Cell<usize>,
    effort_left: Cell<i64>,
    next_serial: Cell<u32>,
    /// The objects that can be part of a cycle.
    tracked: RefCell<Vec<NonNull<Header>>>,
    strings: Strings,
    free_depth: Cell<u32>,
    waiting: RefCell<Vec<NonNull<Header>>>,
}

pub(crate) trait Object: 'static {
    /// Whether this object can ever refer back to itself.
    fn can_cycle(&self) -> bool {
        true
    }

    /// Whether it holds no other object.
    fn is_leaf(&self) -> bool {
        false
    }

    /// Visits each object that this one holds a count of.
    fn trace(&self, _visit: &mut dyn FnMut(&Header)) {}

    /// Drops what this object holds, to break a cycle.
    fn clear(&self) {}

    /// Drops the host's state, which does not wait for the object's turn to be freed.
    fn drop_payload(&self) {}

    /// Runs as soon as the last reference is gone.
    fn unregister(&self, _header: &Header) {}
}

#[repr(C)]
pub(crate) struct Header {
    refs: Cell<usize>,
    heap: Rc<Heap>,
    kind: &'static Kind,
    weak: Cell<Option<WeakRef>>,
    bytes: Cell<usize>,
    /// The index in [`Heap::tracked`].
    index: Cell<u32>,
    /// Stands in for the address wherever a script could see it, so that runs repeat.
    pub serial: u32,
}

/// Where an object has its count, and its data.
pub(crate) const COUNT: usize = offset_of!(Header, refs);
pub(crate) const DATA: usize = size_of::<Header>();

/// What depends on the type of the object that a header starts.
struct Kind {
    whole: fn(NonNull<Header>) -> NonNull<Boxed<dyn Object>>,
    free: unsafe fn(NonNull<Header>),
    destroy: unsafe fn(NonNull<Header>),
}

/// Where a `RefCell` of this type keeps its contents.
pub(crate) fn inside_cell<T>(sample: T) -> usize {
    let cell = RefCell::new(sample);
    cell.as_ptr().addr() - (&raw const cell).addr()
}

#[repr(C)]
struct Boxed<T: ?Sized> {
    header: Header,
    data: T,
}

/// A counted reference.
#[repr(transparent)]
pub(crate) struct Gc<T: Object>(NonNull<Boxed<T>>);

impl Heap {
    pub fn new(limit: usize) -> Rc<Self> {
        Rc::new(Self {
            used: Cell::new(0),
            limit: Cell::new(limit),
            effort_left: Cell::new(MAX_EFFORT),
            next_serial: Cell::new(1),
            tracked: RefCell::default(),
            strings: Strings::new(),
            free_depth: Cell::new(0),
            waiting: RefCell::default(),
        })
    }

    pub fn used(&self) -> usize {
        self.used.get()
    }

    /// Changes whenever an object is made or effort is spent.
    pub fn activity(&self) -> (u32, i64) {
        (self.next_serial.get(), self.effort_left.get())
    }

    /// Fails if `more` bytes would not fit. Ask before allocating an amount that a script chose.
    #[inline]
    pub fn ensure_room(&self, more: usize) -> Result<()> {
        if self.used.get().saturating_add(more) > self.limit.get() { Err(self.exhausted()) } else { Ok(()) }
    }

    #[inline]
    pub fn is_exhausted(&self) -> bool {
        self.used.get() > self.limit.get()
    }

    #[cold]
    fn exhausted(&self) -> Error {
        if self.effort_left.get() < 0 { Fatal::Effort } else { Fatal::Memory { limit: self.limit.get() } }
            .into()
    }

    /// Takes from the allowance. Once that is spent, [`Self::ensure_room`] fails for good.
    #[inline]
    pub fn exert(&self, steps: usize) {
        self.effort_left.set(self.effort_left.get().saturating_sub_unsigned(steps as u64));
        if self.effort_left.get() < 0 {
            self.limit.set(0);
        }
    }

    /// The same for copying or reading so many bytes.
    #[inline]
    pub fn exert_on(&self, bytes: usize) {
        if bytes > FREE_BYTES {
            self.exert(bytes / 4);
        }
    }

    /// The same for a link of a chain of keys, delegates or base classes, which is free unless it is far down.
    #[inline]
    pub fn exert_on_link(&self, position: usize) {
        if position >= FREE_LINKS {
            self.exert(4);
        }
    }

    pub fn rest(&self, steps: u64) {
        if self.effort_left.get() >= 0 {
            self.effort_left.set(self.effort_left.get().saturating_add_unsigned(steps).min(MAX_EFFORT));
        }
    }

    #[inline]
    fn account(&self, share: &Cell<usize>, bytes: usize) {
        let before = share.replace(bytes);
        self.used.set(self.used.get().wrapping_sub(before).wrapping_add(bytes));
        self.exert_on(bytes.saturating_sub(before));
    }

    /// Makes an object that owns `extra` bytes beside its own.
    #[inline(always)]
    pub fn alloc<T: Object>(self: &Rc<Self>, data: T, extra: usize) -> Gc<T> {
        const { assert!(align_of::<Boxed<T>>() <= pool::ALIGN) };
        let block = pool::allocate(size_of::<Boxed<T>>()).cast();
        let header = Header {
            refs: Cell::new(1),
            heap: Rc::clone(self),
            kind: const { &Kind { whole: |it| it.cast::<Boxed<T>>(), free: free_as::<T>, destroy: destroy::<T> } },
            weak: Cell::new(None),
            bytes: Cell::new(0),
            index: Cell::new(UNTRACKED),
            serial: self.next_serial.replace(self.next_serial.get().wrapping_add(1)),
        };
        // SAFETY: the block is new, and has the object's size and alignment.
        unsafe { block.write(Boxed { header, data }) };
        let object = Gc(block);
        object.set_extra_bytes(extra);
        if object.can_cycle() {
            let mut tracked = self.tracked.borrow_mut();
            object.header().index.set(tracked.len() as u32);
            tracked.push(object.0.cast());
        }
        object
    }

    #[inline(always)]
    fn untrack(&self, index: u32) {
        let mut tracked = self.tracked.borrow_mut();
        tracked.swap_remove(index as usize);
        if let Some(moved) = tracked.get(index as usize) {
            // SAFETY: an object leaves `tracked` before it is freed.
            unsafe { moved.as_ref() }.index.set(index);
        }
    }
}

impl Header {
    #[inline(always)]
    fn retain(&self) {
        self.refs.set(self.refs.get() + 1);
    }
}

/// # Safety
/// The caller owns one count of the object, and gives it up.
#[inline(always)]
pub(crate) unsafe fn release(header: NonNull<Header>) {
    // SAFETY: the caller's count keeps the object alive up to here, and at zero nobody else has one.
    unsafe {
        let refs = header.as_ref().refs.get() - 1;
        header.as_ref().refs.set(refs);
        if refs == 0 {
            free(header);
        }
    }
}

/// Frees an object and all that only it holds, with a bounded native stack however long the chain.
///
/// # Safety
/// The object is alive and has no counts left.
#[inline(never)]
pub(crate) unsafe fn free(pointer: NonNull<Header>) {
    // SAFETY: the object is alive, and its kind was made for its type.
    unsafe { (pointer.as_ref().kind.free)(pointer) }
}

/// # Safety
/// As for [`free`], and the object is a `T`.
unsafe fn free_as<T: Object>(pointer: NonNull<Header>) {
    // SAFETY: the object is not destroyed until the end, which uses neither reference.
    let Boxed { header, data } = unsafe { pointer.cast::<Boxed<T>>().as_ref() };
    let heap = &header.heap;
    data.unregister(header);
    let is_tracked = header.index.get() != UNTRACKED;
    if is_tracked {
        heap.untrack(header.index.get());
    }
    heap.used.set(heap.used.get() - header.bytes.get());
    if let Some(weak) = header.weak.take() {
        weak.sever();
        header.weak.set(Some(weak));
    }

    if data.is_leaf() {
        // SAFETY: no count, list or weak reference leads to the object any more.
        return unsafe { destroy::<T>(pointer) };
    }
    let heap = Rc::clone(heap);
    let depth = heap.free_depth.get();
    if depth == MAX_FREE_DEPTH {
        return heap.waiting.borrow_mut().push(pointer);
    }
    heap.free_depth.set(depth + 1);
    data.drop_payload();
    // The order of the game: a container inside a dying one waits, and the last to wait is the first to go.
    if depth > 0 && is_tracked {
        heap.waiting.borrow_mut().push(pointer);
    } else {
        // SAFETY: no count, list or weak reference leads to the object any more.
        unsafe { destroy::<T>(pointer) };
    }
    let next = || if depth == 0 { heap.waiting.borrow_mut().pop() } else { None };
    while let Some(pointer) = next() {
        // SAFETY: only that list led to the object, and its kind was made for its type.
        unsafe { (pointer.as_ref().kind.destroy)(pointer) };
    }
    heap.free_depth.set(depth);
}

/// # Safety
/// The object is a `T`, and nothing leads to it any more.
#[inline(always)]
unsafe fn destroy<T: Object>(pointer: NonNull<Header>) {
    // SAFETY: `alloc` wrote the object to a block of this size.
    unsafe {
        pointer.cast::<Boxed<T>>().drop_in_place();
        pool::free(pointer.cast(), size_of::<Boxed<T>>());
    }
}

impl<T: Object> Gc<T> {
    #[inline(always)]
    fn boxed(&self) -> &Boxed<T> {
        // SAFETY: this reference owns a count, and objects are only ever borrowed as shared.
        unsafe { self.0.as_ref() }
    }

    #[inline(always)]
    pub fn header(&self) -> &Header {
        &self.boxed().header
    }

    pub fn heap(&self) -> &Rc<Heap> {
        &self.header().heap
    }

    /// Says how many bytes the object now owns beside its own.
    #[inline(always)]
    pub fn set_extra_bytes(&self, extra: usize) {
        self.heap().account(&self.header().bytes, size_of::<Boxed<T>>() + extra);
    }
}

impl<T: Object> Deref for Gc<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.boxed().data
    }
}

impl<T: Object> Clone for Gc<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        self.header().retain();
        Self(self.0)
    }
}

impl<T: Object> Drop for Gc<T> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: this reference owns a count and is not used again.
        unsafe { release(self.0.cast()) }
    }
}

impl<T: Object> PartialEq for Gc<T> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// Counts memory outside the heap against a script's limit, until it is dropped.
pub struct Meter {
    heap: Rc<Heap>,
    bytes: Cell<usize>,
}

impl Meter {
    pub(crate) fn new(heap: &Rc<Heap>) -> Self {
        Self { heap: Rc::clone(heap), bytes: Cell::new(0) }
    }

    /// Replaces the amount counted. A script past its limit ends when the native function returns.
    #[inline]
    pub fn set(&self, bytes: usize) {
        self.heap.account(&self.bytes, bytes);
    }

    pub fn get(&self) -> usize {
        self.bytes.get()
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.set(0);
    }
}
