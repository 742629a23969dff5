//! The commands that add, change and remove flows, and single deliveries. All are the user's alone.

use serde::{Deserialize, Serialize};

use super::{Flow, Haul, Pickup, dispatch, estimate, use_halts};
use crate::boards::Site;
use crate::command::ensure;
use crate::economy::delivery::{self, Berth, Consignment, Journey};
use crate::economy::{Receipt, industries};
use crate::{CargoId, CompanyId, ErrorCode, FlowId, Issuer, Refusal, World};

/// The most units in a month of a flow, or in a delivery. The game counts a town's month in 16 bits.
pub const MAX_AMOUNT: u32 = 65_535;
/// What a journey takes unless its days are given: about 80 km/h, and time at the stations.
const TILES_A_DAY: u32 = 3;
const DAYS_AT_STATIONS: u32 = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Its outcome has the flow's ID. `days` is the time in transit, which affects only the payment.
    Add {
        haul: Haul,
        days: Option<u16>,
        label: Option<String>,
    },
    /// An estimate becomes a declared flow.
    SetAmount {
        flow: FlowId,
        amount: u32,
    },
    Remove(FlowId),
    Deliver(Delivery),
    /// A delivery during the n-th tick from now, at the moment when a vehicle would make it.
    Book {
        ticks: u32,
        delivery: Delivery,
    },
    /// Parks the savegame's vehicles and drops their flows, or estimates those again.
    UseEstimates(bool),
}

/// Cargo that arrives at once, whether or not its source has made that much.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delivery {
    pub company: CompanyId,
    pub cargo: CargoId,
    /// Without a source it earns nothing, and counts for no pickup monitor and no subsidy.
    pub from: Option<Site>,
    pub to: Site,
    pub amount: u32,
    pub days: Option<u16>,
}

/// Why cargo cannot travel as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    NoSuchCompany,
    NotProduced,
    NotAccepted,
    /// An industry takes nothing back from itself.
    SameIndustry,
    TooMuch,
}

impl Haul {
    fn once(self, days: Option<u16>) -> Delivery {
        let Self { company, cargo, from, to, amount } = self;
        Delivery { company, cargo, from: Some(from), to, amount, days }
    }

    /// What would make the world refuse this flow.
    pub fn obstacle(self, world: &World) -> Option<Obstacle> {
        self.once(None).obstacle(world)
    }
}

impl Delivery {
    /// What would make the world refuse this delivery. Exclusive suppliers do not: the cargo is lost.
    pub fn obstacle(self, world: &World) -> Option<Obstacle> {
        Some(match self.from {
            _ if !world.companies.contains(self.company) => Obstacle::NoSuchCompany,
            _ if self.amount > MAX_AMOUNT => Obstacle::TooMuch,
            Some(from) if !world.produces(from, self.cargo) => Obstacle::NotProduced,
            _ if !world.accepts(self.to, self.cargo) => Obstacle::NotAccepted,
            Some(from @ Site::Industry(_)) if from == self.to => Obstacle::SameIndustry,
            _ => return None,
        })
    }

    fn journey(self, world: &World) -> Journey {
        let ends = self.from.and_then(|from| world.site_tile(from)).zip(world.site_tile(self.to));
        // Within one town, cargo goes from the centre to the edge.
        let across =
            || Some(world.economy.towns().get(world.town_of(self.to)?)?.zone_radius_squared(0).isqrt());
        let tiles = match ends {
            _ if self.from == Some(self.to) => across().unwrap_or(0),
            Some((from, to)) => world.map.distance_manhattan(from, to),
            None => 0,
        };
        let days = self.days.map_or(DAYS_AT_STATIONS + tiles / TILES_A_DAY, u32::from);
        Journey { tiles: tiles as u16, periods: (days * 2 / 5) as u16 }
    }
}

impl World {
    pub fn produces(&self, site: Site, cargo: CargoId) -> bool {
        match site {
            Site::Industry(id) => {
                self.economy.industries().get(id).is_some_and(|it| it.output(cargo).is_some())
            }
            // A NewGRF's houses can make any cargo, which shows only once they have.
            Site::Town(id) => self.economy.towns().get(id).is_some_and(|town| {
                self.base_data().cargo(cargo).is_some_and(|it| it.is_from_houses())
                    || town.supplied.contains_key(&cargo)
            }),
        }
    }

    /// Whether a town or an industry takes a cargo.
    pub fn accepts(&self, site: Site, cargo: CargoId) -> bool {
        Berth::at(self, site, cargo).is_some()
    }
}

pub(in crate::economy) fn check(world: &World, issuer: Issuer, command: &Command) -> Result<(), Refusal> {
    let flows = &world.economy.flows.pool;
    let is_valid = match *command {
        Command::Add { haul, .. } => flows.next_id().is_some() && haul.obstacle(world).is_none(),
        Command::SetAmount { flow, amount } => flows.contains(flow) && amount <= MAX_AMOUNT,
        Command::Remove(flow) => flows.contains(flow),
        Command::Deliver(delivery) | Command::Book { delivery, .. } => delivery.obstacle(world).is_none(),
        Command::UseEstimates(_) => true,
    };
    ensure(is_valid && issuer == Issuer::USER, ErrorCode::Unknown)
}

/// Returns the ID of a new flow.
pub(in crate::economy) fn execute(world: &mut World, command: &Command) -> Option<FlowId> {
    match *command {
        Command::Add { haul, days, ref label } => return add(world, haul, days, label.clone()),
        Command::SetAmount { flow, amount } => {
            let flow = world.economy.flows.pool.get_mut(flow)?;
            flow.haul.amount = amount;
            if flow.is_estimate() {
                flow.pickup = Pickup::Declared { taken: 0, credit: 0 };
            }
        }
        Command::Remove(flow) => _ = world.economy.flows.pool.remove(flow),
        Command::Deliver(delivery) => _ = hand_over(world, delivery),
        Command::Book { ticks, delivery } => {
            let tick = world.clock.ticks.saturating_add(ticks.into());
            world.economy.flows.booked.entry(tick).or_default().push(delivery);
        }
        Command::UseEstimates(true) if !world.economy.flows.fleet.is_running => estimate(world),
        Command::UseEstimates(true) => {}
        Command::UseEstimates(false) => {
            world.economy.flows.remove(Flow::is_estimate);
            world.economy.flows.fleet.is_running = false;
        }
    }
    None
}

pub(super) fn hand_over(world: &mut World, delivery: Delivery) -> Option<()> {
    let Delivery { company, cargo, from, to, amount, .. } = delivery;
    let load = Consignment { company, cargo, from, amount, journey: delivery.journey(world) };
    delivery::deliver(world, load, &Berth::at(world, to, cargo).filter(|_| amount > 0)?);
    industries::digest(world);
    use_halts(world, company, from, to);
    Some(())
}

fn add(world: &mut World, haul: Haul, days: Option<u16>, label: Option<String>) -> Option<FlowId> {
    // An industry at sea has a station that belongs to nobody, which no town's rights close.
    let has_own_station = |id| world.economy.industries().get(id).is_some_and(|it| it.station.is_some());
    let is_offshore = matches!(haul.from, Site::Industry(id) if has_own_station(id));
    let flow = Flow {
        haul,
        label,
        total: Receipt::default(),
        journey: haul.once(days).journey(world),
        berth: Berth::at(world, haul.to, haul.cargo)?,
        licensor: world.town_of(haul.from).filter(|_| !is_offshore),
        stations: Vec::new(),
        seen: dispatch::produced(world, haul.from, haul.cargo),
        pickup: Pickup::Declared { taken: 0, credit: 0 },
    };
    world.economy.flows.pool.add(flow)
}
