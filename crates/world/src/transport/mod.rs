//! Stations, vehicles and what they run on. All are as the savegame has them: nothing moves.

mod airport;
mod bridge;
mod command;
mod depot;
mod engine;
mod figures;
mod group;
mod infrastructure;
mod liquidation;
mod model;
mod order;
mod platforms;
mod refit;
mod replacement;
mod station;
mod stored;
mod traffic;
mod vehicle;
mod way_types;

pub use airport::{Airport, AirportModel};
pub use bridge::BridgeModel;
pub use command::Command;
pub(crate) use command::{check, execute};
pub use depot::Depot;
pub use engine::Engine;
pub(crate) use engine::{add_missing_engines, age_engines, start_engines};
pub use figures::Entry;
pub(crate) use figures::{CHANGE_PROPERTY, MAY_START};
pub use group::{Group, GroupChange};
use infrastructure::PARALLEL_TRACKS;
pub use infrastructure::{Infrastructure, InfrastructureKind};
pub use model::{Build, EngineModel};
pub(crate) use model::{Case, Chain, Figure, Original, originals};
pub use order::{Condition, Order, OrderKind};
pub(crate) use platforms::block_platforms;
pub use replacement::Scope;
pub use station::{Facilities, Goods, PLAIN_CATCHMENT, Parcel, Station};
pub use vehicle::{Part, Vehicle, VehicleState};
pub use way_types::{WAY_TYPES, WayType};

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use crate::{CompanyId, DepotId, EngineId, GroupId, Map, OrderListId, Pool, StationId, VehicleId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transport {
    /// Stations and waypoints.
    pub stations: Pool<StationId, Station>,
    pub depots: Pool<DepotId, Depot>,
    /// By the ID of their first part.
    pub vehicles: Pool<VehicleId, Vehicle>,
    pub order_lists: Pool<OrderListId, Vec<Order>>,
    pub groups: Pool<GroupId, Group>,
    pub engines: Pool<EngineId, Engine>,
    rules: Vec<replacement::Rule>,
    pub(crate) traffic: traffic::Traffic,
    /// Savegames do not hold these counts, so they are taken from the map.
    #[serde(skip)]
    infrastructure: Vec<Infrastructure>,
}

impl Transport {
    pub(crate) fn load(save: &Savegame, map: &Map, today: crate::Date) -> Result<Self> {
        let mut transport = Self {
            stations: station::load(save, map)?,
            depots: depot::load(save)?,
            vehicles: vehicle::load(save, map, today)?,
            order_lists: order::load_lists(save)?,
            groups: group::load(save)?,
            engines: engine::load(save)?,
            rules: replacement::load(save)?,
            traffic: traffic::Traffic::load(save)?,
            infrastructure: Vec::new(),
        };
        transport.recount_infrastructure(map);
        Ok(transport)
    }

    /// Must follow any change to a tile that a company owns.
    pub(crate) fn recount_infrastructure(&mut self, map: &Map) {
        self.infrastructure = infrastructure::count(map, &self.stations);
    }

    pub fn infrastructure(&self, company: CompanyId) -> Option<&Infrastructure> {
        self.infrastructure.get(usize::from(company.0))
    }
}
