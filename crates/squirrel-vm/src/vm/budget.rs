//! Counting operations.

use super::Vm;
use crate::{Fatal, Result};

/// How far a script may overspend in a place where it cannot be suspended, such as a sort comparator.
pub const MAX_UNSUSPENDED_OPS: i64 = 100_000_000;

#[derive(Default)]
pub(super) struct Budget {
    /// Negative after overspending.
    pub left: i64,
    /// All that was ever granted, so that the total spent needs no counter of its own.
    granted: i64,
    /// What the thread overspent, to be repaid before it runs again.
    pub debt: i64,
    /// Spent since the thread last woke, but under budgets of their own.
    pub spent_aside: i64,
    limit: OpsLimit,
}

/// A point past which every operation throws.
#[derive(Clone, Copy, Default)]
pub struct OpsLimit(Option<(i64, &'static str)>);

impl Budget {
    pub fn refill(&mut self, ops: i64) {
        self.granted = self.granted.wrapping_add(ops.wrapping_sub(self.left));
        self.left = ops;
    }

    fn runaway_at(&self) -> i64 {
        self.spent_aside - MAX_UNSUSPENDED_OPS
    }

    /// Operations need no check while more than this are left.
    #[inline]
    pub fn floor(&self, is_bounded: bool) -> i64 {
        let limit = self.limit.0.map_or(i64::MIN, |(at, _)| at);
        limit.max(self.runaway_at()).max(if is_bounded { 0 } else { i64::MIN })
    }
}

impl Vm {
    pub fn ops_left(&self) -> i64 {
        self.budget.left
    }

    /// Charges for the work of a native function.
    #[inline]
    pub fn charge(&mut self, ops: i64) {
        self.budget.left -= ops.clamp(0, u32::MAX.into());
    }

    /// Charges for work that costs no operations, and fails when [`MAX_EFFORT`](crate::MAX_EFFORT) is spent.
    #[inline]
    pub fn exert(&self, steps: usize) -> Result<()> {
        self.heap.exert(steps);
        self.heap.ensure_room(0)
    }

    /// Gives back some of what [`Self::exert`] took.
    pub fn rest(&self, steps: u64) {
        self.heap.rest(steps);
    }

    /// All operations spent so far.
    pub fn ops_total(&self) -> u64 {
        self.budget.granted.wrapping_sub(self.budget.left) as u64
    }

    /// Makes script code throw "excessive CPU usage in `label`" after `ops` more operations, unless such a
    /// limit is already in force. Returns what to give to [`Self::restore_ops_limit`].
    pub fn limit_ops(&mut self, ops: i64, label: &'static str) -> OpsLimit {
        let outer = self.budget.limit;
        self.budget.limit.0.get_or_insert((self.budget.left - ops, label));
        outer
    }

    pub fn restore_ops_limit(&mut self, limit: OpsLimit) {
        self.budget.limit = limit;
    }

    /// Runs `action` with `ops` operations of its own.
    pub(super) fn aside<T>(&mut self, ops: i64, action: impl FnOnce(&mut Self) -> T) -> T {
        let (left, limit) = (self.budget.left, std::mem::take(&mut self.budget.limit));
        if self.depth == 0 {
            self.budget.spent_aside = 0;
        }
        self.budget.refill(ops);
        let result = action(self);
        self.budget.spent_aside += ops - self.budget.left;
        self.budget.refill(left);
        self.budget.limit = limit;
        result
    }

    pub(super) fn check_ops(&self) -> Result<()> {
        match self.budget.limit.0 {
            _ if self.budget.left < self.budget.runaway_at() => Err(Fatal::Runaway.into()),
            Some((at, label)) if self.budget.left < at => {
                Err(self.error(format!("excessive CPU usage in {label}")))
            }
            _ => Ok(()),
        }
    }
}
