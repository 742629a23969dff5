//! The cycle collector.
//!
//! It needs no list of roots. An object with more counts than the heap's own objects hold of it is held
//! from outside, by a register or by the host. What cannot be reached from those is garbage.

use std::ptr::NonNull;

use super::{Header, Heap, Object, UNTRACKED, release};

/// A count of an object of any type.
struct Held(NonNull<Header>);

impl Held {
    fn header(&self) -> &Header {
        // SAFETY: `self` owns a count.
        unsafe { self.0.as_ref() }
    }

    fn object(&self) -> &dyn Object {
        // SAFETY: `self` owns a count, and `whole` was made for this object's type.
        unsafe { &(self.header().kind.whole)(self.0).as_ref().data }
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        // SAFETY: `self` owns a count and is not used again.
        unsafe { release(self.0) }
    }
}

impl Heap {
    fn hold_all(&self) -> Vec<Held> {
        let held = self.tracked.borrow().iter().copied().map(Held).collect::<Vec<_>>();
        held.iter().for_each(|object| object.header().retain());
        held
    }

    pub fn collect_cycles(&self) {
        let objects = self.hold_all();
        let children = |object: &Held, visit: &mut dyn FnMut(usize)| {
            object.object().trace(&mut |child| {
                if child.index.get() != UNTRACKED && std::ptr::eq(&*child.heap, self) {
                    visit(child.index.get() as usize);
                }
            });
        };
        let mut outside: Vec<usize> = objects.iter().map(|object| object.header().refs.get() - 1).collect();
        for object in &objects {
            children(object, &mut |child| outside[child] = outside[child].saturating_sub(1));
        }
        let mut alive: Vec<bool> = outside.iter().map(|&count| count > 0).collect();
        let mut pending: Vec<usize> = (0..objects.len()).filter(|&index| alive[index]).collect();
        while let Some(index) = pending.pop() {
            children(&objects[index], &mut |child| {
                if !std::mem::replace(&mut alive[child], true) {
                    pending.push(child);
                }
            });
        }
        objects
            .iter()
            .zip(alive)
            .filter(|(_, alive)| !alive)
            .for_each(|(garbage, _)| garbage.object().clear());
    }

    /// Empties every object, so that no cycle outlives its script.
    pub fn clear_all(&self) {
        self.hold_all().iter().for_each(|object| object.object().clear());
    }
}
