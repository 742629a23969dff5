//! A flag for each town or industry, where visits to tiles would otherwise wait for the thing itself.

use std::marker::PhantomData;

use crate::Id;

/// They only repeat what the things say, and are no part of a world's state.
#[derive(Clone, Debug)]
pub(super) struct Marks<I>(Vec<bool>, PhantomData<I>);

impl<I> Default for Marks<I> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I> PartialEq for Marks<I> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<I: Id> Marks<I> {
    #[inline]
    pub fn has(&self, id: I) -> bool {
        self.0.get(id.index()) == Some(&true)
    }

    #[inline]
    pub fn set(&mut self, id: I, is_marked: bool) {
        if id.index() >= self.0.len() {
            self.0.resize(id.index() + 1, false);
        }
        self.0[id.index()] = is_marked;
    }
}
