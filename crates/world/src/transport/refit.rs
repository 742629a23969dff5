//! How much vehicles hold, of their usual cargo and of another.

use std::collections::BTreeMap;

use super::model::Figure;
use super::{Build, EngineModel, Entry, Part, Vehicle, VehicleState};
use crate::economy::{Cargo, CargoClass};
use crate::newgrfs::{Answer, Place};
use crate::{CargoId, CompanyId, EngineId, Mode, Owner, RoadLayer, TileIndex, World};

const REFIT_CAPACITY: u16 = 0x15;
/// How coal packs, in the 256ths that each cargo has.
const PLAIN_PACKING: u64 = 256;

impl Entry<'_> {
    /// What one part holds of its cargo, or for the purchase list, what the engine holds of its usual one.
    pub(crate) fn hold(self, place: Option<Place>) -> Answer<u32> {
        let (model, data) = (self.model, &self.world.data);
        let Some(usual) = model.load() else { return Ok(0) };
        let (cargo, subtype) = place.map_or((usual, 0), |it| (it.part().cargo, it.part().subtype));
        let counts_in_coal = model.flags & EngineModel::COUNTS_IN_COAL != 0;
        let is_asked = model.callbacks & EngineModel::ASKS_REFIT_CAPACITY != 0;
        if is_asked
            && (counts_in_coal || cargo != usual || subtype != 0)
            && let Some(capacity) = self.ask(REFIT_CAPACITY, 0, place)?
        {
            return Ok(capacity.into());
        }
        let mut room = u64::from(self.figure(Figure::Capacity, place)?);
        if place.is_none() && model.is_two_headed {
            room += u64::from(model[Figure::Capacity]);
        }
        // An aircraft that carries no passengers uses its mail compartment too.
        let is_freighter = model.mode() == Mode::Air
            && !data.cargo(cargo).is_some_and(|cargo| cargo.is(CargoClass::Passengers));
        let mail_room = if is_freighter { self.figure(Figure::Mail, place)?.into() } else { 0 };
        let packing = |cargo: Option<&Cargo>| cargo.map_or(PLAIN_PACKING, |it| it.packing.into());
        let (mail, wanted) = (data.cargo_labelled("MAIL"), packing(data.cargo(cargo)));
        let repack = |room: u64, before: u64| (room * wanted + before / 2) / before;
        Ok(match model.mode() {
            _ if counts_in_coal => {
                let extra = mail.map_or(0, |_| repack(mail_room * PLAIN_PACKING, packing(mail)));
                (room * wanted + extra + PLAIN_PACKING / 2) / PLAIN_PACKING
            }
            Mode::Air if mail.is_some_and(|mail| mail.id == cargo) => room + mail_room,
            Mode::Air => repack(room + mail_room, packing(data.cargo_labelled("PASS"))),
            Mode::Water => room,
            Mode::Rail | Mode::Road => repack(room, packing(data.cargo(usual))),
        } as u32)
    }

    /// What it and its articulated parts hold as they are sold, without cargoes that they have no room for.
    pub fn capacities(self) -> Answer<BTreeMap<CargoId, u32>> {
        let mut capacities = BTreeMap::new();
        for part in self.parts()? {
            if let (Some(cargo), room @ 1..) = (part.model.load(), part.hold(None)? as u16) {
                *capacities.entry(cargo).or_default() += u32::from(room);
            }
        }
        Ok(capacities)
    }

    /// What scripts get as its capacity: that of a ship or an aircraft, or else of the first cargo carried.
    pub fn capacity(self) -> Answer<Option<u32>> {
        match self.model.mode() {
            Mode::Water | Mode::Air => self.hold(None).map(Some),
            Mode::Rail | Mode::Road => Ok(self.capacities()?.into_values().next()),
        }
    }

    /// A bit for each cargo that it or one of its articulated parts can carry.
    pub fn cargoes(self) -> Answer<u64> {
        let of_part = |part: &Entry| Some(part.model.refits | 1 << part.model.load()?.0);
        Ok(self.parts()?.iter().filter_map(of_part).fold(0, |all, cargoes| all | cargoes))
    }
}

impl World {
    /// What the parts that can take a cargo would hold of it. Each is asked as if it alone were refitted.
    fn refitted(
        &self,
        owner: Option<CompanyId>,
        vehicle: Option<&Vehicle>,
        parts: &[&Part],
        cargo: CargoId,
    ) -> Answer<u32> {
        let mut total = 0u32;
        for (entry, Place { index, .. }) in self.places(owner, vehicle, parts) {
            let mut part = parts[index].clone();
            if entry.model.refits_to(cargo) {
                (part.cargo, part.subtype) = (cargo, 0);
            }
            if part.cargo == cargo && (index == 0 || entry.model.mode() != Mode::Air) {
                let mut parts = parts.to_vec();
                parts[index] = &part;
                total = total.saturating_add(entry.hold(Some(Place { vehicle, parts: &parts, index }))?);
            }
        }
        Ok(total)
    }

    /// What a vehicle would hold of a cargo. A wreck cannot be refitted.
    pub fn refit_capacity(&self, vehicle: &Vehicle, cargo: CargoId) -> Answer<Option<u32>> {
        let parts: Vec<_> = vehicle.parts().collect();
        (vehicle.state != VehicleState::Crashed)
            .then(|| self.refitted(vehicle.owner.company(), Some(vehicle), &parts, cargo))
            .transpose()
    }

    /// Whether a company has a depot on a tile in which a model can be built.
    fn is_depot_for(&self, company: CompanyId, at: TileIndex, model: &EngineModel) -> bool {
        let tile = self.map.tile(at);
        let is_depot = tile.depot().is_some_and(|(mode, _)| mode == model.mode());
        let track = self.engine_way(model).zip(tile.rail_type());
        let fits = match model.build {
            Build::Locomotive(_) => track.is_some_and(|(own, way)| self.is_powered_on(Mode::Rail, own, way)),
            Build::Wagon(_) => track.is_some_and(|(own, way)| self.runs_on(own, way)),
            Build::Road(own) => (RoadLayer::ALL.into_iter().filter_map(|layer| tile.road_type(layer)))
                .any(|way| self.is_powered_on(Mode::Road, own, way)),
            Build::Ship => true,
            Build::Aircraft(kind) => {
                let station = tile.station().and_then(|station| self.transport.stations.get(station));
                let airport = station.and_then(|station| station.airport.as_ref());
                self.is_hangar(at) && airport.is_some_and(|it| kind == 0 || self.airport_model(it).has_runway)
            }
        };
        fits && (is_depot || model.mode() == Mode::Air) && tile.owner() == Owner::Company(company)
    }

    /// What a new vehicle would hold of a cargo, if the company could build it in the depot on a tile.
    pub fn new_vehicle_capacity(
        &self,
        company: CompanyId,
        at: TileIndex,
        engine: EngineId,
        cargo: CargoId,
    ) -> Answer<Option<u32>> {
        let is_possible = |entry: &Entry| {
            self.is_depot_for(company, at, entry.model) && self.is_buildable(engine, Some(company))
        };
        let Some(entry) = self.catalogue(engine).filter(is_possible) else { return Ok(None) };
        let entry = entry.offered_to(Some(company));
        let is_two_headed = entry.model.is_two_headed;
        let entries = if is_two_headed { vec![entry; 2] } else { entry.parts()? };
        let is_powered = matches!(entry.model.build, Build::Locomotive(_));
        let is_prototype = self.transport.engines.get(engine).is_some_and(|it| !it.is_released());
        let status = (u16::from(is_powered) * Part::POWERED) | (u16::from(is_prototype) * Part::PROTOTYPE);
        let part = |(index, it): (usize, &Entry)| Part {
            engine: it.id,
            built: self.clock.calendar.date(),
            year: self.clock.calendar.ymd().year,
            serviced: self.clock.calendar.date(),
            tile: at,
            status: if index == 0 { status } else { 0 },
            value: 0,
            cargo: it.model.load().or(entry.model.cargo).unwrap_or_default(),
            subtype: 0,
            capacity: it.model[Figure::Capacity] as u16,
            load: 0,
            random: 0,
            is_two_headed,
            is_unit: index == 0,
        };
        let parts: Vec<_> = entries.iter().enumerate().map(part).collect();
        self.refitted(Some(company), None, &parts.iter().collect::<Vec<_>>(), cargo).map(Some)
    }
}
