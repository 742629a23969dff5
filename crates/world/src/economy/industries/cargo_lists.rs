//! Callbacks 14B and 14C, which choose an industry's cargoes, in the game's form and in the design's.
//!
//! The game checks their results against the type's properties. The design asks them without an industry as
//! well, and checks later results against those.

use coupler_newgrf::callbacks::Call;

use super::callbacks::numbers::{Callback, INPUTS, OUTPUTS};
use super::callbacks::{self, About};
use crate::economy::{CARGO_SLOTS, IndustryType, Trait};
use crate::{CargoId, IndustryId, World};

pub(super) type Slots = [Option<CargoId>; CARGO_SLOTS];

const END: u8 = 0xFF;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Input,
    Output,
}

impl Side {
    pub fn callback(self) -> Callback {
        if self == Self::Input { INPUTS } else { OUTPUTS }
    }

    pub fn properties(self, kind: &IndustryType) -> Slots {
        if self == Self::Input { kind.inputs } else { kind.outputs }
    }

    /// How many cargoes its callback may name.
    pub fn limit(self, kind: &IndustryType) -> usize {
        match self {
            _ if kind.has(Trait::ManyCargoes) => CARGO_SLOTS,
            Self::Input => 3,
            Self::Output => 2,
        }
    }
}

pub(super) fn follows_design(world: &World, kind: &IndustryType) -> bool {
    kind.source.is_some_and(|source| world.base_data().follows_design(source.grf))
}

/// The entry of the cargo table that the callback names for a slot, or `None` at the end of its list.
pub(super) fn entry(about: About, side: Side, slot: usize) -> Option<u16> {
    let call = Call { callback: side.callback().number, var10: slot as u32, var18: 0 };
    callbacks::ask(about, call).filter(|&result| result as u8 != END)
}

/// A list as it is put together from the callback's results.
struct List {
    side: Side,
    slots: Slots,
    /// The cargoes that may be named, unless any may.
    allowed: Option<Slots>,
    has_gap: bool,
}

impl List {
    /// Takes the result for a slot. `None` ends the list.
    fn add(&mut self, about: About, slot: usize, result: u16) -> Option<()> {
        let (data, callback, grf) = (about.world.base_data(), self.side.callback(), about.source()?.grf);
        let is_design = data.follows_design(grf);
        let (cargo, limit) = (data.translate_cargo(grf, result as u8), self.side.limit(about.kind));
        let name = data.cargo_entry_name(grf, result as u8);
        let problem = match cargo {
            _ if slot == limit => format!("names more than {limit} cargoes"),
            _ if result > 0xFF && about.version() >= 8 => format!("gave {result:X}, which is no cargo"),
            // With the flag, the game takes a second cargo that it lacks for the first one again.
            None if !is_design && limit == CARGO_SLOTS && self.has_gap => {
                format!("names {name}, the second cargo that this game lacks")
            }
            Some(_) if self.slots.contains(&cargo) => format!("names {name} twice"),
            Some(_) if self.allowed.is_some_and(|allowed| !allowed.contains(&cargo)) => {
                let list = if is_design {
                    "it leaves out in the purchase list"
                } else {
                    "the type's properties lack"
                };
                format!("names {name}, which {list}")
            }
            _ => {
                (self.slots[slot], self.has_gap) = (cargo, self.has_gap || cargo.is_none());
                return Some(());
            }
        };
        about.complain(callback.number, &format!("{problem}, so the list ends there"));
        None
    }

    /// The design asks once more than is allowed, to see that the list has ended.
    fn questions(&self, world: &World, kind: &IndustryType) -> usize {
        self.side.limit(kind) + usize::from(follows_design(world, kind))
    }
}

/// The cargoes of a type, as the purchase list shows them.
pub(super) fn of_type(world: &World, kind: &IndustryType, side: Side) -> Slots {
    if !kind.uses(side.callback()) || !follows_design(world, kind) {
        return side.properties(kind);
    }
    let (about, mut list) =
        (About::kind(world, kind), List { side, slots: Slots::default(), allowed: None, has_gap: false });
    (0..list.questions(world, kind)).try_for_each(|slot| list.add(about, slot, entry(about, side, slot)?));
    list.slots
}

/// The cargoes of an industry that is being set up, or `None` if they are its type's.
pub(super) fn of_industry(world: &mut World, id: IndustryId, side: Side) -> Option<Slots> {
    let kind = world.industry_type(id).filter(|kind| kind.uses(side.callback()))?;
    let mut list =
        List { side, slots: Slots::default(), allowed: Some(of_type(world, kind, side)), has_gap: false };
    (0..list.questions(world, kind)).try_for_each(|slot| {
        let about = About { at: None, ..About::industry(world, id)? };
        let goes_on = entry(about, side, slot).and_then(|result| list.add(about, slot, result));
        callbacks::commit(world);
        goes_on
    });
    Some(list.slots)
}

impl World {
    /// What industries of a type may take, and what they may make.
    pub fn type_cargoes(&self, kind: &IndustryType) -> [Vec<CargoId>; 2] {
        [Side::Input, Side::Output].map(|side| of_type(self, kind, side).into_iter().flatten().collect())
    }
}
