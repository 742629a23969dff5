//! Blocks of memory. Scripts make and drop small objects all the time, so each thread keeps some for reuse.

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ptr::NonNull;

pub(super) const ALIGN: usize = 8;
const STEP: usize = 16;
const SIZES: usize = 32;
/// A debug build keeps nothing, so that a memory checker sees every block die.
const KEEPS: bool = !cfg!(debug_assertions);
/// The bytes kept of each size.
const KEPT: usize = 1 << 18;

/// Of larger blocks, one of each magnitude below 2 MiB is kept.
const LARGE_BITS: usize = if KEEPS { 21 } else { 0 };

type Link = Option<NonNull<u8>>;
/// A block with its size.
type Large = Option<(NonNull<u8>, usize)>;

/// Free blocks of one size. Each starts with the link to the next.
struct Chain {
    first: Cell<Link>,
    bytes: Cell<usize>,
}

struct Pool {
    small: [Chain; SIZES],
    /// By the number of bits in the size. The system would take these back, and clear them for the next use.
    large: [Cell<Large>; LARGE_BITS],
}

thread_local! {
    static POOL: Pool = const {
        Pool {
            small: [const { Chain { first: Cell::new(None), bytes: Cell::new(0) } }; SIZES],
            large: [const { Cell::new(None) }; LARGE_BITS],
        }
    };
}

impl Chain {
    #[inline(always)]
    fn take(&self, size: usize) -> Link {
        let block = self.first.get()?;
        // SAFETY: the chain owns the block, and `free` wrote a link to its start.
        self.first.set(unsafe { block.cast::<Link>().read() });
        self.bytes.set(self.bytes.get() - size);
        Some(block)
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        for (chain, size) in self.small.iter().zip((STEP..).step_by(STEP)) {
            while let Some(block) = chain.take(size) {
                // SAFETY: the block was allocated with this layout, and has left the chain.
                unsafe { alloc::dealloc(block.as_ptr(), layout(size)) }
            }
        }
        for (block, size) in self.large.iter().filter_map(Cell::take) {
            // SAFETY: likewise.
            unsafe { alloc::dealloc(block.as_ptr(), layout(size)) }
        }
    }
}

/// Never of size zero.
#[inline(always)]
fn layout(bytes: usize) -> Layout {
    let size = bytes.max(1).checked_next_multiple_of(STEP);
    size.and_then(|size| Layout::from_size_align(size, ALIGN).ok())
        .expect("sizes are within the memory limit")
}

#[inline(always)]
fn with_chain<T>(size: usize, action: impl FnOnce(&Chain) -> Option<T>) -> Option<T> {
    POOL.try_with(|pool| action(pool.small.get(size / STEP - 1)?)).ok()?
}

/// Puts `new` in the place for large blocks of about this size. Returns what was there, or `new` if there is no place.
fn exchange_large(size: usize, new: Large) -> Large {
    let exchange =
        |pool: &Pool| pool.large.get(size.ilog2() as usize).map_or(new, |place| place.replace(new));
    if size > SIZES * STEP { POOL.try_with(exchange).unwrap_or(new) } else { new }
}

#[inline(always)]
pub(super) fn allocate(bytes: usize) -> NonNull<u8> {
    let size = layout(bytes).size();
    with_chain(size, |chain| chain.take(size)).unwrap_or_else(|| allocate_otherwise(size))
}

#[inline(never)]
fn allocate_otherwise(size: usize) -> NonNull<u8> {
    match exchange_large(size, None) {
        Some((block, kept)) if kept == size => return block,
        other => exchange_large(size, other),
    };
    // SAFETY: the size is not zero.
    NonNull::new(unsafe { alloc::alloc(layout(size)) })
        .unwrap_or_else(|| alloc::handle_alloc_error(layout(size)))
}

/// # Safety
/// As for [`free`].
#[inline(never)]
unsafe fn free_otherwise(block: NonNull<u8>, size: usize) {
    if let Some((block, size)) = exchange_large(size, Some((block, size))) {
        // SAFETY: the block was allocated with this layout, and the pool does not have it.
        unsafe { alloc::dealloc(block.as_ptr(), layout(size)) }
    }
}

/// # Safety
/// The block is from this module, has this size, and is not used again.
#[inline(always)]
pub(super) unsafe fn free(block: NonNull<u8>, bytes: usize) {
    let layout = layout(bytes);
    let keep = |chain: &Chain| {
        (KEEPS && chain.bytes.get() + layout.size() <= KEPT).then(|| {
            // SAFETY: the block is ours now, and is aligned and large enough for a link.
            unsafe { block.cast::<Link>().write(chain.first.replace(Some(block))) };
            chain.bytes.set(chain.bytes.get() + layout.size());
        })
    };
    if with_chain(layout.size(), keep).is_none() {
        // SAFETY: the caller gives up the block.
        unsafe { free_otherwise(block, layout.size()) }
    }
}

/// Moves the contents to a block of another size.
///
/// # Safety
/// As for [`free`].
pub(super) unsafe fn resize(block: NonNull<u8>, old: usize, new: usize) -> NonNull<u8> {
    // SAFETY: the caller gives up the block. A new one is apart from it, and both hold what is copied.
    unsafe {
        if old.max(new) > SIZES * STEP {
            let moved = alloc::realloc(block.as_ptr(), layout(old), layout(new).size());
            return NonNull::new(moved).unwrap_or_else(|| alloc::handle_alloc_error(layout(new)));
        }
        let moved = allocate(new);
        moved.copy_from_nonoverlapping(block, old.min(new));
        free(block, old);
        moved
    }
}
