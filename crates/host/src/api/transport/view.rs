//! What a script can see: everything as the deity, and its own things as a company.

use coupler_world::transport::{Engine, EngineModel, Group, Station, Vehicle};
use coupler_world::{CargoId, CompanyId, EngineId, GroupId, Mode, Owner, StationId, VehicleId, World};

use crate::bind::prelude::*;

pub(in crate::api) const COMPANY_SELF: i32 = 254;

#[derive(Clone, Copy, PartialEq)]
enum Viewer {
    Deity,
    Company(CompanyId),
    /// In the mode of a company that does not exist, nothing is valid.
    Blind,
}

#[derive(Clone, Copy)]
pub(super) struct View<'w> {
    pub world: &'w World,
    viewer: Viewer,
}

/// As in the game, looking without a valid mode sets the last error.
pub(super) fn view<'w>(cx: &'w mut Ctx) -> View<'w> {
    let viewer = match cx.require_deity_or_company() {
        Ok(company) => company.map_or(Viewer::Deity, Viewer::Company),
        Err(stop) => {
            if let Stop::Refused(error) = stop {
                cx.script.last_error = error;
            }
            Viewer::Blind
        }
    };
    View { world: cx.world, viewer }
}

/// The company that a script means by a number, which may be `COMPANY_SELF`.
pub(in crate::api) fn resolve_company(cx: &Ctx, company: i32) -> Option<CompanyId> {
    if company == COMPANY_SELF {
        return cx.company();
    }
    u8::try_from(company).ok().map(CompanyId).filter(|&company| cx.world.companies().contains(company))
}

/// The game's names hold this many characters, and none may be empty.
pub(super) fn name_argument(cx: &mut Ctx, name: &TextArg) -> Answer<String> {
    let text = cx.required_text(name)?;
    let name = cx.render_name(&text, coupler_world::MAX_NAME_CHARS)?;
    cx.require(!name.is_empty()).map(|()| name)
}

impl<'w> View<'w> {
    pub fn is_valid(self) -> bool {
        self.viewer != Viewer::Blind
    }

    pub fn company(self) -> Option<CompanyId> {
        match self.viewer {
            Viewer::Company(company) => Some(company),
            _ => None,
        }
    }

    pub fn sees(self, owner: Owner) -> bool {
        self.viewer == Viewer::Deity || self.company().is_some_and(|company| owner == Owner::Company(company))
    }

    /// Everyone may use oil rigs and buoys.
    pub fn may_use(self, owner: Owner) -> bool {
        self.sees(owner) || (self.is_valid() && owner == Owner::Nobody)
    }

    pub fn cargo(self, cargo: u8) -> Option<CargoId> {
        Some(CargoId(cargo)).filter(|&cargo| self.world.base_data().cargo(cargo).is_some())
    }

    pub fn station_or_waypoint(self, id: u16) -> Option<&'w Station> {
        self.world.transport().stations.get(StationId(id)).filter(|station| self.may_use(station.owner))
    }

    pub fn station(self, id: u16) -> Option<&'w Station> {
        self.station_or_waypoint(id).filter(|station| !station.is_waypoint())
    }

    pub fn waypoint(self, id: u16) -> Option<&'w Station> {
        self.station_or_waypoint(id).filter(|station| station.is_waypoint())
    }

    /// A vehicle, or wagons without an engine.
    pub fn vehicle(self, id: u32) -> Option<&'w Vehicle> {
        self.world.transport().vehicles.get(VehicleId(id)).filter(|vehicle| self.sees(vehicle.owner))
    }

    pub fn primary_vehicle(self, id: u32) -> Option<&'w Vehicle> {
        self.vehicle(id).filter(|vehicle| vehicle.is_primary)
    }

    pub fn vehicles(self) -> impl Iterator<Item = (VehicleId, &'w Vehicle)> {
        let visit = move |(_, vehicle): &(_, &Vehicle)| self.world.exert(4 + vehicle.rest.len());
        self.world
            .transport()
            .vehicles
            .iter()
            .inspect(visit)
            .filter(move |(_, vehicle)| self.sees(vehicle.owner))
    }

    /// Not even the deity sees another's groups.
    pub fn group(self, id: u16) -> Option<&'w Group> {
        self.world
            .transport()
            .groups
            .get(GroupId(id))
            .filter(|group| self.company().is_some() && self.sees(group.owner))
    }

    /// A company sees the engines that it can buy or has.
    pub fn engine(self, id: u16) -> Option<(&'w Engine, &'w EngineModel)> {
        let id = EngineId(id);
        let engine = self.world.transport().engines.get(id).zip(self.world.engine_model(id))?;
        let is_owned = || self.vehicles().any(|(_, vehicle)| vehicle.units().any(|unit| unit.engine == id));
        let is_visible = match self.viewer {
            Viewer::Deity => true,
            Viewer::Company(company) => self.world.is_buildable(id, Some(company)) || is_owned(),
            Viewer::Blind => false,
        };
        is_visible.then_some(engine)
    }

    /// A rail type, or else a road type, that the script may build.
    pub fn way_type(self, mode: Mode, number: i32) -> Option<u8> {
        let number = u8::try_from(number).ok().filter(|_| self.is_valid())?;
        self.world.can_build_way(self.company(), mode, number).then_some(number)
    }

    pub fn rail_type(self, number: i32) -> Option<u8> {
        self.way_type(Mode::Rail, number)
    }

    pub fn road_type(self, number: i32) -> Option<u8> {
        self.way_type(Mode::Road, number)
    }
}

pub(super) fn mode(number: i32) -> Option<Mode> {
    Mode::from_number(number.into())
}
