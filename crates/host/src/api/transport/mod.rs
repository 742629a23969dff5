//! The map, companies, stations, vehicles and settings.

mod airport;
mod bridge;
mod company;
mod engine;
mod game;
mod goods;
mod group;
mod map;
mod order;
mod station;
mod vehicle;
mod view;
mod ways;

pub(super) use view::resolve_company;

use crate::bind::prelude::*;

pub(super) fn bind(b: &mut Bindings) {
    airport::bind(b);
    bridge::bind(b);
    company::bind(b);
    engine::bind(b);
    game::bind(b);
    goods::bind(b);
    group::bind(b);
    map::bind(b);
    order::bind(b);
    station::bind(b);
    vehicle::bind(b);
    ways::bind(b);
}
