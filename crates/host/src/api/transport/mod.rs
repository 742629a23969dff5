//! The map, companies, stations, vehicles and settings.

mod airport;
mod bridge;
mod company;
mod engine;
mod fleet;
mod game;
mod goods;
mod group;
mod landscape;
mod map;
mod order;
mod planning;
mod station;
mod vehicle;
mod view;
mod ways;

pub(super) use view::{COMPANY_SELF, resolve_company};

use crate::bind::prelude::*;

pub(super) fn bind(b: &mut Bindings) {
    airport::bind(b);
    bridge::bind(b);
    company::bind(b);
    engine::bind(b);
    fleet::bind(b);
    game::bind(b);
    goods::bind(b);
    group::bind(b);
    landscape::bind(b);
    map::bind(b);
    order::bind(b);
    planning::bind(b);
    station::bind(b);
    vehicle::bind(b);
    ways::bind(b);
}

/// Why a method has no binding.
pub(crate) fn why_unbound(method: &coupler_script_api::Method) -> &'static str {
    match (method.class, method.name) {
        _ if !method.changes_state() => "Coupler does not have this method",
        ("GSOrder", _) => "Coupler does not model giving orders",
        ("GSVehicle", name) if name.starts_with("Send") || name.starts_with("Reverse") => {
            "Coupler does not model the movement of vehicles"
        }
        ("GSVehicle", _) => "Coupler does not model building, rebuilding or selling vehicles",
        ("GSAirport" | "GSBridge" | "GSMarine" | "GSRail" | "GSRoad" | "GSTunnel", _) => {
            "Coupler does not model building or removing roads, rails, waterways and stations"
        }
        _ => "Coupler does not model this command",
    }
}
