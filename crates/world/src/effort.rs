//! A count of the work that grows with the world, so that a host can charge it to the script that caused it.
//!
//! A step stands for about a nanosecond. Work that takes a microsecond at most, whatever the world, is not counted.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{Id, Pool, World};

/// Questions count too, and they have the world only for reading.
#[derive(Debug, Default)]
pub(crate) struct Effort(AtomicUsize);

impl Clone for Effort {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// It is no part of a world's state.
impl PartialEq for Effort {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl World {
    #[inline]
    pub fn exert(&self, steps: usize) {
        self.effort.0.store(self.effort.0.load(Relaxed).saturating_add(steps), Relaxed);
    }

    /// Counts a look at everything in a pool.
    pub fn scan<'p, I: Id, T>(&self, pool: &'p Pool<I, T>) -> &'p Pool<I, T> {
        self.exert(pool.bound() + 4 * pool.len());
        pool
    }

    /// The steps since the last call, those of ticks included.
    #[inline]
    pub fn take_effort(&mut self) -> usize {
        std::mem::take(self.effort.0.get_mut())
    }
}
