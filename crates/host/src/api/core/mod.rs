//! The classes that are about scripts themselves, not about the things in a game.

mod controller;
pub(crate) mod events;
mod game;
pub(crate) mod list;
pub(crate) mod modes;
mod priority_queue;
pub(crate) mod random;
pub(crate) mod text;

use crate::bind::prelude::*;

pub(super) fn bind(b: &mut Bindings) {
    controller::bind(b);
    events::bind(b);
    game::bind(b);
    list::bind(b);
    modes::bind(b);
    priority_queue::bind(b);
    random::bind(b);
    text::bind(b);
}
