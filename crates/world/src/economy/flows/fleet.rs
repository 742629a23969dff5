//! The books of the savegame's vehicles: what they earn from the estimated flows, and what they cost.

use std::mem::take;

use serde::{Deserialize, Serialize};

use super::WHOLE;
use crate::{CargoId, CompanyId, Cost, Expense, Mode, Money, StationId, Turn, VehicleId, World};

/// A vehicle loses a 256th of its value at this interval.
const DAYS_OF_DEPRECIATION: i32 = 8;
/// Running costs are given for this many days, in both kinds of timekeeping.
const DAYS_OF_COSTS: Money = 365;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Fleet {
    /// False once the estimates are switched off. Parked vehicles cost nothing.
    pub is_running: bool,
    /// The vehicles that were on their rounds when the flows were estimated.
    pub counted: Vec<VehicleId>,
    /// Sorted by company and cargo.
    pub crews: Vec<Crew>,
    days_unpaid: u8,
}

/// The vehicles of one company that carry one cargo.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Crew {
    pub trade: (CompanyId, CargoId),
    /// Each with its part of the work, in 65536ths.
    pub vehicles: Vec<(VehicleId, u32)>,
    /// Where they hand cargo on to each other.
    pub hubs: Vec<StationId>,
    /// Income of this month.
    pub earned: Money,
    /// Whether they have delivered anything in this run of the flows.
    pub is_busy: bool,
}

impl Fleet {
    pub fn credit(&mut self, company: CompanyId, cargo: CargoId, income: Money) {
        if let Ok(index) = self.crews.binary_search_by_key(&(company, cargo), |crew| crew.trade) {
            let crew = &mut self.crews[index];
            (crew.earned, crew.is_busy) = (crew.earned.saturating_add(income), true);
        }
    }

    pub fn forget(&mut self, company: CompanyId) {
        self.crews.retain(|crew| crew.trade.0 != company);
    }
}

pub(super) fn running(world: &World) -> Vec<VehicleId> {
    world.transport.vehicles.iter().filter(|(_, vehicle)| vehicle.is_running()).map(|(id, _)| id).collect()
}

pub(super) fn serve_hubs(world: &mut World) {
    for crew in &mut world.economy.flows.fleet.crews {
        if take(&mut crew.is_busy) {
            crew.hubs.iter().for_each(|&hub| world.transport.serve_station(hub));
        }
    }
}

pub(super) fn new_day(world: &mut World, turn: Turn) {
    let fleet = &mut world.economy.flows.fleet;
    fleet.days_unpaid = fleet.days_unpaid.saturating_add(1);
    if world.clock.economy.date().0 % DAYS_OF_DEPRECIATION == 0 {
        for vehicle in world.transport.vehicles.values_mut() {
            let parts = std::iter::once(&mut vehicle.first).chain(&mut vehicle.rest);
            parts.for_each(|part| part.value -= part.value >> 8);
        }
    }
    if turn >= Turn::Month {
        settle(world);
    }
    if turn == Turn::Year {
        for vehicle in world.transport.vehicles.values_mut().filter(|vehicle| vehicle.is_primary) {
            vehicle.profit_last_year = take(&mut vehicle.profit_this_year);
        }
    }
}

/// Enters a month's income and running costs.
fn settle(world: &mut World) {
    let fleet = &mut world.economy.flows.fleet;
    let (days, is_running) = (take(&mut fleet.days_unpaid), fleet.is_running);
    for crew in &mut fleet.crews {
        let earned = take(&mut crew.earned);
        for &(id, part) in &crew.vehicles {
            if let Some(vehicle) = world.transport.vehicles.get_mut(id) {
                let income = earned.saturating_mul(part.into()) / WHOLE as Money;
                vehicle.profit_this_year = vehicle.profit_this_year.saturating_add(income);
            }
        }
    }
    for id in world.transport.vehicles.ids().collect::<Vec<_>>() {
        let running = world.transport.vehicles.get(id).filter(|vehicle| is_running && vehicle.is_running());
        let yearly = running.map_or(0, |vehicle| world.estimated_running_cost(vehicle));
        let cost = yearly.saturating_mul(days.into()).saturating_add(DAYS_OF_COSTS / 2) / DAYS_OF_COSTS;
        let Some(vehicle) = world.transport.vehicles.get_mut(id) else { continue };
        vehicle.days_in_service = vehicle.days_in_service.saturating_add(days.into());
        vehicle.profit_this_year = vehicle.profit_this_year.saturating_sub(cost);
        let expense = match vehicle.mode {
            Mode::Rail => Expense::TrainRunning,
            Mode::Road => Expense::RoadRunning,
            Mode::Water => Expense::ShipRunning,
            Mode::Air => Expense::AircraftRunning,
        };
        if let Some(company) = vehicle.owner.company() {
            world.charge(company, Cost::new(cost, expense));
        }
    }
}
