//! Where a name was found in the last few classes that one operation met.

use std::cell::Cell;
use std::mem::offset_of;

use super::feedback::Route;
use crate::value::{Meta, Position};
use crate::{Class, Value};

pub(super) const WAYS: usize = 4;
pub(super) const WAY: usize = size_of::<Way>();
pub(super) const STAMP: usize = offset_of!(Way, stamp);
pub(super) const PLACE: usize = offset_of!(Way, place);

#[derive(Default)]
pub(super) struct Way {
    /// That of a class for which the route holds, or zero.
    stamp: Cell<u64>,
    /// The offset of a field among the fields, or the address of a shared member.
    place: Cell<usize>,
}

#[repr(C)]
pub(super) struct MemberCache {
    ways: [Way; WAYS],
    oldest: Cell<usize>,
    name: Value,
    route: Route,
    is_for_instances: bool,
}

impl MemberCache {
    pub fn new(name: Value, route: Route, is_for_instances: bool) -> Self {
        Self { ways: Default::default(), oldest: Cell::new(0), name, route, is_for_instances }
    }

    /// Learns a class, unless the name takes another route in it.
    pub fn learn(&self, class: &Class) -> Option<&Way> {
        let place = match (self.route, class.locate(&self.name)) {
            (Route::Own, Some((Position::Field(index), _))) => index * size_of::<Value>(),
            (Route::Shared, Some((Position::Field(_), _))) if self.is_for_instances => return None,
            // Whether a weak reference reads as its target depends on the kind of member.
            (Route::Shared, Some((_, value))) if !matches!(*value, Value::Weak(_)) => {
                std::ptr::from_ref::<Value>(&value).expose_provenance()
            }
            (Route::Global, None) if !class.has_metamethod(Meta::Get) && !class.has_metamethod(Meta::Set) => {
                0
            }
            _ => return None,
        };
        let way = &self.ways[self.oldest.replace((self.oldest.get() + 1) % WAYS)];
        way.stamp.set(class.stamp());
        way.place.set(place);
        Some(way)
    }
}
