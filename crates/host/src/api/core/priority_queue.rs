//! `GSPriorityQueue`: a binary heap with the lowest priority on top.

use std::cell::RefCell;

use coupler_squirrel_vm::{Meter, Payload};

use crate::bind::prelude::*;

struct Queue {
    heap: RefCell<Vec<(i64, Value)>>,
    meter: Meter,
}

impl Payload for Queue {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.heap.borrow().iter().for_each(|(_, item)| visit(item));
    }
}

/// Moves the entry at `at` up while it is strictly better than its parent.
fn rise(heap: &mut [(i64, Value)], mut at: usize) {
    while at > 0 && heap[(at - 1) / 2].0 > heap[at].0 {
        heap.swap(at, (at - 1) / 2);
        at = (at - 1) / 2;
    }
}

/// Takes the top entry. Path-finders see the order among equal priorities, which comes from
/// sinking the last entry all the way down, to the right on a tie, before it rises again.
fn pop(heap: &mut Vec<(i64, Value)>) -> Option<Value> {
    if heap.is_empty() {
        return None;
    }
    let (_, top) = heap.swap_remove(0);
    let mut at = 0;
    while let Some(left) = heap.get(2 * at + 1) {
        let goes_right = heap.get(2 * at + 2).is_some_and(|right| right.0 <= left.0);
        let child = 2 * at + 1 + usize::from(goes_right);
        heap.swap(at, child);
        at = child;
    }
    rise(heap, at);
    Some(top)
}

pub(super) fn bind(b: &mut Bindings) {
    type It = This<Queue>;
    b.bind("GSPriorityQueue.constructor", |cx: &mut Ctx, Blank(this): Blank| {
        this.set_payload(Queue { heap: RefCell::default(), meter: cx.vm.meter() });
    });
    b.bind("GSPriorityQueue.Insert", |_: &mut Ctx, This(queue): It, item: Value, priority: i64| {
        let mut heap = queue.heap.borrow_mut();
        heap.push((priority, item));
        let last = heap.len() - 1;
        rise(&mut heap, last);
        queue.meter.set(heap.capacity() * size_of::<(i64, Value)>());
        true
    });
    b.bind_or("GSPriorityQueue.Pop", (), |_: &mut Ctx, This(queue): It| {
        pop(&mut queue.heap.borrow_mut()).ok_or(Stop::PRECONDITION)
    });
    b.bind_or("GSPriorityQueue.Peek", (), |_: &mut Ctx, This(queue): It| {
        queue.heap.borrow().first().map(|(_, item)| item.clone()).ok_or(Stop::PRECONDITION)
    });
    b.bind("GSPriorityQueue.Exists", |cx: &mut Ctx, This(queue): It, wanted: Value| -> Answer<bool> {
        let heap = queue.heap.borrow();
        let found = heap.iter().position(|(_, item)| item.same(&wanted));
        cx.vm.exert(found.unwrap_or(heap.len()))?;
        Ok(found.is_some())
    });
    b.bind("GSPriorityQueue.Clear", |_: &mut Ctx, This(queue): It| {
        queue.heap.take();
        queue.meter.set(0);
    });
    b.bind("GSPriorityQueue.IsEmpty", |_: &mut Ctx, This(queue): It| queue.heap.borrow().is_empty());
    b.bind("GSPriorityQueue.Count", |_: &mut Ctx, This(queue): It| queue.heap.borrow().len());
}
