//! How much vehicles would hold of another cargo.

use super::{Build, EngineModel, Vehicle, VehicleState, is_powered_on, runs_on};
use crate::{CargoId, CompanyId, EngineId, Mode, Owner, RoadLayer, TileIndex, World};

impl World {
    /// How many units of a cargo fit where one of coal does.
    fn packing(&self, cargo: Option<CargoId>) -> u32 {
        match cargo.and_then(|cargo| self.base_data().cargo(cargo)).map(|cargo| cargo.label.as_str()) {
            Some("PASS") => 4,
            Some("MAIL" | "GOOD" | "SWET") => 2,
            _ => 1,
        }
    }

    /// What one vehicle of a model holds of a cargo. Each half of a two-headed engine counts as one.
    fn hold(&self, model: &EngineModel, cargo: CargoId) -> u32 {
        let usual = model.capacity.unwrap_or(0) / if model.is_two_headed { 2 } else { 1 };
        if model.cargo == Some(cargo) || model.build == Build::Ship {
            return usual;
        }
        // An aircraft that carries no passengers uses its mail compartment too.
        let room = usual + model.mail;
        if model.mail > 0 && self.base_data().cargo(cargo).is_some_and(|cargo| cargo.label == "MAIL") {
            return room;
        }
        let (before, after) = (self.packing(model.cargo), self.packing(Some(cargo)));
        (room * after + before / 2) / before
    }

    /// What the parts of a vehicle that can take a cargo would hold of it. A wreck cannot be refitted.
    pub fn refit_capacity(&self, vehicle: &Vehicle, cargo: CargoId) -> Option<u32> {
        let parts = vehicle.parts().filter(|part| part.is_unit || part.is_two_headed);
        let holds = parts.filter_map(|part| {
            let model = self.engine_model(part.engine)?;
            (part.cargo == cargo || model.refits.contains(&cargo)).then(|| self.hold(model, cargo))
        });
        (vehicle.state != VehicleState::Crashed).then(|| holds.sum())
    }

    /// What a new vehicle would hold of a cargo, if the company could build it in the depot on a tile.
    pub fn new_vehicle_capacity(
        &self,
        company: CompanyId,
        at: TileIndex,
        engine: EngineId,
        cargo: CargoId,
    ) -> Option<u32> {
        let (tile, model) = (self.map.tile(at), self.engine_model(engine)?);
        let on_track = |fits: fn(u8, u8) -> bool| {
            tile.depot().is_some()
                && self
                    .engine_rail_type(model)
                    .zip(tile.rail_type())
                    .is_some_and(|(train, track)| fits(train, track))
        };
        let fits = match model.build {
            Build::Locomotive(_) => on_track(is_powered_on),
            Build::Wagon(_) => on_track(runs_on),
            Build::Road => tile.depot().is_some() && tile.road_type(RoadLayer::Road).is_some(),
            Build::Ship => matches!(tile.depot(), Some((Mode::Water, _))),
            Build::Aircraft(kind) => {
                let airport = self.transport.stations.get(tile.station()?)?.airport.as_ref()?;
                self.is_hangar(at) && (kind == 0 || airport.model().has_runway)
            }
        };
        let halves = if model.is_two_headed { 2 } else { 1 };
        let can_carry = model.cargo == Some(cargo) || model.refits.contains(&cargo);
        (fits && tile.owner() == Owner::Company(company) && self.is_buildable(engine, Some(company)))
            .then(|| if can_carry { halves * self.hold(model, cargo) } else { 0 })
    }
}
