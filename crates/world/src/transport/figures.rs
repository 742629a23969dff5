//! What the purchase list says of an engine, and what a built vehicle costs and measures.
//!
//! A NewGRF can decide any of these through a callback, so each can be [`Unanswered`].

use super::model::{ELECTRIC_RAIL, Figure, RAIL};
use super::{Build, EngineModel, Part, Vehicle};
use crate::newgrfs::{Answer, Place};
use crate::{CompanyId, EngineId, ErrorCode, Mode, Money, Refusal, World, price, setting};

pub(crate) const CHANGE_PROPERTY: u16 = 0x36;
const SHORTEN: u16 = 0x11;
pub(crate) const MAY_START: u16 = 0x31;
const NEXT_PART: u16 = 0x16;
/// The game stops asking for an articulated vehicle's parts here.
const MOST_PARTS: u32 = 100;
/// In 16ths of a tile.
const USUAL_LENGTH: u32 = 8;
/// In thousandths of a metre a second squared.
const GRAVITY: u32 = 9800;

/// An engine of this game. [`World::catalogue`] makes one.
#[derive(Clone, Copy)]
pub struct Entry<'w> {
    pub(crate) world: &'w World,
    pub id: EngineId,
    pub model: &'w EngineModel,
    /// Whose purchase list it is in, or who owns it. `None` is the deity.
    pub(crate) buyer: Option<CompanyId>,
}

impl World {
    /// `None` for an engine that this game does not have.
    pub fn engine_model(&self, engine: EngineId) -> Option<&EngineModel> {
        self.data.engines.get(usize::from(engine.0)).filter(|model| model.exists)
    }

    /// Any engine that has a number, since those that are never sold serve as parts of others.
    pub fn catalogue(&self, id: EngineId) -> Option<Entry<'_>> {
        Some(Entry { world: self, id, model: self.data.engines.get(usize::from(id.0))?, buyer: None })
    }

    /// The rail type or road type that an engine is made for.
    pub fn engine_way(&self, model: &EngineModel) -> Option<u8> {
        match model.build {
            Build::Locomotive(ELECTRIC_RAIL) | Build::Wagon(ELECTRIC_RAIL)
                if self.settings.is_on(setting!("vehicle.disable_elrails")) =>
            {
                Some(RAIL)
            }
            Build::Locomotive(way) | Build::Wagon(way) | Build::Road(way) => Some(way),
            Build::Ship | Build::Aircraft(_) => None,
        }
    }

    /// Each part of a vehicle that is of a known engine, with its place.
    pub(super) fn places<'w, 'p>(
        &'w self,
        owner: Option<CompanyId>,
        vehicle: Option<&'p Vehicle>,
        parts: &'p [&'p Part],
    ) -> impl Iterator<Item = (Entry<'w>, Place<'p>)> {
        let place = move |(index, part): (usize, &&Part)| {
            Some((self.catalogue(part.engine)?.offered_to(owner), Place { vehicle, parts, index }))
        };
        parts.iter().enumerate().filter_map(place)
    }

    /// What a vehicle would cost to run for a year.
    pub fn running_cost(&self, vehicle: &Vehicle) -> Answer<Money> {
        self.sum_running_costs(vehicle, |entry, place| entry.figure(Figure::RunningCost, Some(place)))
    }

    /// The same, with the model's own figure for a part whose NewGRF cannot be asked.
    pub(crate) fn estimated_running_cost(&self, vehicle: &Vehicle) -> Money {
        let factor = |entry: Entry, place: Place| {
            Ok(entry.figure(Figure::RunningCost, Some(place)).unwrap_or(entry.model[Figure::RunningCost]))
        };
        self.sum_running_costs(vehicle, factor).unwrap_or(0)
    }

    fn sum_running_costs(
        &self,
        vehicle: &Vehicle,
        factor: impl Fn(Entry, Place) -> Answer<u32>,
    ) -> Answer<Money> {
        let parts: Vec<_> = vehicle.parts().collect();
        let mut total: Money = 0;
        for (entry, place) in self.places(vehicle.owner.company(), Some(vehicle), &parts) {
            let part = place.part();
            if let Some(price) = entry.model.running_price.filter(|_| part.is_unit || part.is_two_headed) {
                // Each half of a two-headed engine bears half of its cost.
                let factor = factor(entry, place)? >> u32::from(part.is_two_headed);
                total = total.saturating_add(self.local_price(price, factor, entry.model.grf, 0));
            }
        }
        Ok(total >> 8)
    }

    /// The length of a train or a road vehicle, in 16ths of a tile.
    pub fn vehicle_length(&self, vehicle: &Vehicle) -> Answer<u32> {
        let parts: Vec<_> = vehicle.parts().collect();
        self.places(vehicle.owner.company(), Some(vehicle), &parts)
            .map(|(entry, place)| entry.length(place))
            .sum()
    }

    /// Whether a vehicle's NewGRF lets it start or stop. Only a refusal in its own words has a code for scripts.
    pub(super) fn check_start_callback(&self, vehicle: &Vehicle) -> Result<(), Refusal> {
        let parts: Vec<_> = vehicle.parts().collect();
        let Some((entry, place)) = self.places(vehicle.owner.company(), Some(vehicle), &parts).next() else {
            return Ok(());
        };
        match (entry.ask(MAY_START, 0, Some(place))?, entry.grf_version() >= 8) {
            (Some(text @ ..0x400), is_new) if is_new || text & 0xFF != 0xFF => {
                Err(ErrorCode::NewGrfSupplied.into())
            }
            (Some(reason), true) if reason != 0x400 => Err(ErrorCode::Unknown.into()),
            _ => Ok(()),
        }
    }

    /// How many tiles an aircraft can fly between two stops, or 0 for no limit.
    pub fn vehicle_range(&self, vehicle: &Vehicle) -> Answer<u32> {
        let parts: Vec<_> = vehicle.parts().collect();
        let first = self
            .places(vehicle.owner.company(), Some(vehicle), &parts)
            .next()
            .filter(|_| vehicle.mode == Mode::Air);
        first.map_or(Ok(0), |(entry, place)| entry.figure(Figure::Range, Some(place)))
    }
}

impl<'w> Entry<'w> {
    /// The same in the purchase list of a company, or else of the deity.
    pub fn offered_to(self, buyer: Option<CompanyId>) -> Self {
        Self { buyer, ..self }
    }

    /// What callback 36 says of a figure, for a built part or else for the purchase list.
    fn changed(self, figure: Figure, place: Option<Place>) -> Answer<Option<u32>> {
        let property = figure.property(self.model.mode());
        Ok(self.ask(CHANGE_PROPERTY, property.into(), place)?.map(u32::from))
    }

    pub(crate) fn figure(self, figure: Figure, place: Option<Place>) -> Answer<u32> {
        Ok(self.changed(figure, place)?.unwrap_or(self.model[figure]))
    }

    pub(crate) fn grf_version(self) -> u8 {
        self.model.grf.map_or(0, |grf| self.world.data.grf_version(grf))
    }

    pub fn price(self) -> Answer<Money> {
        let base = match self.model.build {
            Build::Locomotive(_) => price!("build_vehicle_train"),
            Build::Wagon(_) => price!("build_vehicle_wagon"),
            Build::Road(_) => price!("build_vehicle_road"),
            Build::Ship => price!("build_vehicle_ship"),
            Build::Aircraft(_) => price!("build_vehicle_aircraft"),
        };
        Ok(self.world.local_price(base, self.figure(Figure::Price, None)?, self.model.grf, -8))
    }

    pub fn running_cost(self) -> Answer<Money> {
        let Some(base) = self.model.running_price else { return Ok(0) };
        Ok(self.world.local_price(base, self.figure(Figure::RunningCost, None)?, self.model.grf, -8))
    }

    /// About kilometres an hour, before any callback.
    pub(crate) fn plain_speed(self) -> u32 {
        self.model[Figure::Speed] / if matches!(self.model.mode(), Mode::Road | Mode::Water) { 2 } else { 1 }
    }

    /// About kilometres an hour.
    pub fn speed(self) -> Answer<u32> {
        Ok(match (self.model.mode(), self.changed(Figure::Speed, None)?) {
            (_, None) | (Mode::Road | Mode::Air, Some(0)) => self.plain_speed(),
            (Mode::Rail, Some(speed)) => speed,
            (Mode::Road, Some(speed)) => speed * 2,
            (Mode::Water, Some(speed)) => speed / 2,
            (Mode::Air, Some(speed)) => speed * 128 / 10,
        })
    }

    /// Whether it pulls itself along the ground, and so has a power and a tractive effort.
    pub fn has_traction(self) -> bool {
        matches!(self.model.mode(), Mode::Rail | Mode::Road) && !self.model.is_powerless()
    }

    pub fn horsepower(self) -> Answer<u32> {
        Ok(self.figure(Figure::Power, None)? * if self.model.mode() == Mode::Road { 10 } else { 1 })
    }

    pub fn tonnes(self) -> Answer<u32> {
        let weight = self.figure(Figure::Weight, None)?;
        Ok(if self.model.mode() == Mode::Road {
            weight / 4
        } else {
            weight << u32::from(self.model.is_two_headed)
        })
    }

    pub fn kilonewtons(self) -> Answer<u32> {
        let weight = GRAVITY.wrapping_mul(self.tonnes()?);
        Ok(weight.wrapping_mul(self.figure(Figure::Traction, None)?) / 256 / 1000)
    }

    /// How many tiles an aircraft can fly between two stops, or 0 for no limit.
    pub fn range(self) -> Answer<u32> {
        if self.model.mode() == Mode::Air { self.figure(Figure::Range, None) } else { Ok(0) }
    }

    fn length(self, place: Place) -> Answer<u32> {
        let is_asked =
            self.model.callbacks & EngineModel::ASKS_LENGTH != 0 || self.model.mode() == Mode::Road;
        let answer = match self.grf_version() {
            8.. => self.changed(Figure::Shortening, Some(place))?,
            _ if is_asked => self.ask(SHORTEN, 0, Some(place))?.map(u32::from),
            _ => None,
        };
        Ok(USUAL_LENGTH - answer.unwrap_or(self.model[Figure::Shortening]).min(USUAL_LENGTH - 1))
    }

    /// Itself, and then the articulated parts that come with it.
    pub(super) fn parts(self) -> Answer<Vec<Entry<'w>>> {
        let (number, end) = if self.grf_version() >= 8 { (0x3FFF, 0x7FFF) } else { (0x7F, 0xFF) };
        let mut parts = vec![self];
        for index in (1..MOST_PARTS).take_while(|_| self.model.is_articulated()) {
            let answer = self.ask(NEXT_PART, index, None)?.filter(|answer| answer & end != end);
            let id = answer.and_then(|answer| self.sibling(answer & number));
            let Some(part) = id.and_then(|id| self.world.catalogue(id)) else { break };
            parts.push(part.offered_to(self.buyer));
        }
        Ok(parts)
    }
}
