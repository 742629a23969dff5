//! Gives a world that is under way other NewGRFs, and mends whatever no longer fits.

use std::sync::Arc;

use coupler_newgrf::Loaded;

use super::Place;
use crate::economy::{self, BaseData};
use crate::transport::{self, Part, Vehicle};
use crate::{CargoId, EngineId, World, boards, bridge};

/// The data before and after.
struct Change<'a> {
    old: &'a BaseData,
    new: &'a BaseData,
}

impl Change<'_> {
    /// Where the cargo of a slot is now, if it is still in the game.
    fn cargo(&self, id: CargoId) -> Option<CargoId> {
        let label = &self.old.cargo(id)?.label;
        self.new.cargo(id).filter(|it| it.label == *label).or(self.new.cargo_labelled(label)).map(|it| it.id)
    }

    fn keeps_cargo(&self, id: CargoId) -> bool {
        self.cargo(id) == Some(id)
    }

    /// Whether an engine's career so far is still that of its model.
    fn keeps_engine(&self, index: usize) -> bool {
        let [old, new] = [self.old, self.new].map(|data| {
            let model = data.engines.get(index)?;
            Some((model.grf.map(|grf| data.grfid(grf)), model.exists, model.designed, model.years_on_sale))
        });
        old == new
    }
}

impl World {
    /// Replaces the NewGRFs. `loaded` has the world's own and any others, loaded together.
    ///
    /// Industries whose types have changed or gone are removed, and the new types are placed. What was kept of a
    /// cargo that has left its slot is forgotten. Houses stay, and towns build the new ones from now on.
    pub fn replace_newgrfs(&mut self, loaded: Arc<Loaded>) {
        let (old, earlier_events) = (self.data(), self.events.len());
        let new = Arc::new(self.newgrfs.adopt(self.settings.climate(), Some(loaded)));
        let change = Change { old: &old, new: &new };
        let has_estimates = economy::flows::drop_estimates(self, |cargo| !change.keeps_cargo(cargo));
        self.data = new.clone();
        bridge::forget_readings(self);
        self.forget_cargoes(|cargo| !change.keeps_cargo(cargo));
        economy::recount_houses(self);
        let restarted = (0..new.engines.len()).filter(|&index| !change.keeps_engine(index));
        transport::start_engines(self, &restarted.map(|index| EngineId(index as u16)).collect::<Vec<_>>());
        self.refit_vehicles(&change);
        economy::adopt_industries(self, &old);
        bridge::refresh(self);
        if has_estimates {
            economy::flows::estimate(self);
        }
        // To scripts, this is the world that they start in.
        self.events.truncate(earlier_events);
    }

    fn forget_cargoes(&mut self, is_gone: impl Fn(CargoId) -> bool) {
        let gone: u64 = (0..64).filter(|&slot| is_gone(CargoId(slot))).map(|slot| 1 << slot).sum();
        for station in self.transport.stations.values_mut() {
            station.goods.retain(|&cargo, _| !is_gone(cargo));
            station.always_accepted &= !gone;
        }
        economy::forget_supplies(self, &is_gone);
        boards::forget_cargoes(self, &is_gone);
    }

    /// Vehicles and their orders follow a cargo to its new slot. One whose cargo has gone takes its model's usual one.
    fn refit_vehicles(&mut self, change: &Change) {
        for order in self.transport.order_lists.values_mut().flatten() {
            if let Some(cargo) = order.refit.map(CargoId).filter(|&cargo| change.old.cargo(cargo).is_some()) {
                order.refit = change.cargo(cargo).map(|cargo| cargo.0);
            }
        }
        let refitted: Vec<_> =
            self.transport.vehicles.values().map(|it| self.refitted_parts(it, change)).collect();
        for (vehicle, parts) in self.transport.vehicles.values_mut().zip(refitted) {
            let own = std::iter::once(&mut vehicle.first).chain(&mut vehicle.rest);
            own.zip(parts).for_each(|(part, refitted)| *part = refitted);
        }
    }

    fn refitted_parts(&self, vehicle: &Vehicle, change: &Change) -> Vec<Part> {
        let refit = |part: &Part| {
            if let Some(cargo) = change.cargo(part.cargo) {
                return Part { cargo, ..part.clone() };
            }
            let entry = self.catalogue(part.engine).filter(|_| part.capacity > 0);
            let cargo = entry.and_then(|entry| entry.model.load());
            let emptied = Part { cargo: cargo.unwrap_or_default(), subtype: 0, load: 0, ..part.clone() };
            let place = Place { vehicle: Some(vehicle), parts: &[&emptied], index: 0 };
            let capacity =
                entry.map_or(0, |entry| entry.hold(Some(place)).map_or(part.capacity, |it| it as u16));
            Part { capacity, ..emptied }
        };
        vehicle.parts().map(refit).collect()
    }
}
