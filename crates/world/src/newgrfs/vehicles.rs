//! Asks the callbacks of vehicles, and gives them the variables of an engine in the purchase list.

use coupler_newgrf::callbacks::{Call, GroupId, Kind, Registers, Scope};

use super::ask::{Answer, Reading, Subject};
use crate::economy::Source;
use crate::transport::{Case, Chain, EngineModel, Entry, MAY_START, Part, Vehicle};
use crate::{Calendar, CargoId, Date, EngineId, Owner, World};

/// The variable that reads another part's. Callbacks that decide a figure may not.
const NEIGHBOUR: u8 = 0x61;
const NAME: u16 = 0x161;
/// Results of that callback from here on name no text.
const TEXTS: u16 = 0x400;

/// One part among those of a vehicle.
#[derive(Clone, Copy)]
pub(crate) struct Place<'p> {
    /// `None` for one that would be built.
    pub vehicle: Option<&'p Vehicle>,
    pub parts: &'p [&'p Part],
    pub index: usize,
}

impl<'p> Place<'p> {
    pub fn part(self) -> &'p Part {
        self.parts[self.index]
    }
}

pub(super) struct Asked<'a> {
    pub entry: Entry<'a>,
    pub grf: usize,
    pub call: Call,
    root: Option<GroupId>,
    place: Option<Place<'a>>,
}

impl Asked<'_> {
    pub fn cargo_info(&self, cargo: Option<CargoId>) -> u32 {
        let data = &self.entry.world.data;
        cargo.and_then(|cargo| data.cargo(cargo)).map_or(0xFF, |cargo| {
            u32::from(cargo.classes) << 16
                | cargo.weight << 8
                | u32::from(data.cargo_index(self.grf, cargo.id))
        })
    }

    /// The company, whether it is an AI, and its colours. Coupler does not work out which livery a vehicle wears,
    /// so it knows them only if they are the same in all.
    pub fn owner_info(&self) -> Option<u32> {
        let world = self.entry.world;
        let Some(id) = self.entry.buyer else { return Some(Owner::Deity.to_byte().into()) };
        let company = world.companies.get(id)?;
        let colours = |scheme| company.colour(scheme, false).zip(company.colour(scheme, true));
        let (primary, secondary) = colours(0)?;
        let group = self.place.and_then(|place| world.transport.groups.get(place.vehicle?.group?));
        let is_plain = (1..u8::MAX).map_while(colours).all(|it| it == (primary, secondary))
            && group.is_none_or(|group| group.colours == [None; 2] && group.parent.is_none());
        is_plain.then(|| u32::from_le_bytes([id.0, 0, company.is_ai.into(), primary & 15 | secondary << 4]))
    }

    pub fn is_released(&self, engine: EngineId) -> u32 {
        self.entry.world.transport.engines.get(engine).is_some_and(|it| it.is_released()).into()
    }

    fn for_sale(&self, number: u8) -> Reading {
        let (calendar, model) = (&self.entry.world.clock.calendar, self.entry.model);
        Reading::Value(match number {
            0x43 => return self.owner_info().map_or(Reading::Unmodelled, Reading::Value),
            0x46 | 0xF2 => 0,
            0x47 => self.cargo_info(model.cargo),
            0x48 => self.is_released(self.entry.id),
            0x49 => calendar.ymd().year as u32,
            0x4B => calendar.date().0 as u32,
            0x92 | 0x93 => short_date(calendar.date()) >> (8 * (number & 1)),
            0xC4 => short_year(calendar.ymd().year),
            0xC6 => model.local_id.into(),
            0xC7 => u32::from(model.local_id) >> 8,
            0xDA => 0xF_FFFF,
            _ => return Reading::Unavailable,
        })
    }

    /// Whether the callback has a random group that takes its bits from a part some places away.
    fn draws_from_neighbours(&self) -> bool {
        self.entry.world.data.groups(self.grf).zip(self.root).is_some_and(|(groups, root)| {
            let is_relative = |id| matches!(&groups[id].kind, Kind::Random(it) if it.relative.is_some());
            groups.reachable(root, Some(self.call.callback)).into_iter().any(is_relative)
        })
    }

    /// The related scope is the front of the vehicle.
    fn place(&self, scope: Scope) -> Option<Place<'_>> {
        self.place.map(|place| if scope == Scope::Own { place } else { Place { index: 0, ..place } })
    }
}

pub(super) fn short_date(date: Date) -> u32 {
    date.0.saturating_sub(Calendar::Gregorian.new_year(1920).0).clamp(0, 0xFFFF) as u32
}

pub(super) fn short_year(year: i32) -> u32 {
    (year.clamp(1920, 2090) - 1920) as u32
}

impl Subject for Asked<'_> {
    fn variable(&self, scope: Scope, number: u8, parameter: u32, _: &Registers) -> Reading {
        match self.place(scope) {
            Some(_) if number == NEIGHBOUR && self.call.callback != MAY_START => Reading::Unavailable,
            Some(place) => self.built(place, number, parameter).map_or(Reading::Unmodelled, Reading::Value),
            None => self.for_sale(number),
        }
    }

    fn random_bits(&self, scope: Scope) -> Option<u32> {
        let Some(place) = self.place(scope) else { return Some(0) };
        (place.vehicle.is_some() && !self.draws_from_neighbours()).then(|| place.part().random.into())
    }
}

impl Entry<'_> {
    /// An engine's livery comes before a wagon's own chains, of which the last to be defined counts.
    fn chain(self, place: Option<Place>) -> Option<Source> {
        let case = place.map_or(Case::ForSale, |place| Case::Carrying(place.part().cargo));
        let front = place.filter(|place| place.index > 0).map(|place| place.parts[0].engine);
        let chains = || self.model.chains.iter();
        let is_livery = |it: &&Chain| {
            (it.case == case || it.case == Case::Any) && front.is_some_and(|front| it.behind.contains(&front))
        };
        let own = |case| chains().rfind(|it| it.case == case && it.behind.is_empty());
        chains().find(is_livery).or_else(|| own(case)).or_else(|| own(Case::Any)).map(|chain| chain.source)
    }

    /// Asks about a part of a vehicle, or else about the engine in the purchase list.
    pub(crate) fn ask(self, callback: u16, var10: u32, place: Option<Place>) -> Answer<Option<u16>> {
        let Some(source) = self.chain(place) else { return Ok(None) };
        let call = Call { callback, var10, var18: 0 };
        self.world.ask(source, call, &Asked { entry: self, grf: source.grf, call, root: source.root, place })
    }

    /// The engine of the same NewGRF and kind that has a local number.
    pub(crate) fn sibling(self, local_id: u16) -> Option<EngineId> {
        self.world.data.engine_id(self.model.grf?, self.model.mode(), local_id)
    }

    /// The name that its NewGRF gives it, by a callback or else by a text.
    pub fn name(self) -> Answer<String> {
        let asked = self.chain(None).filter(|_| self.model.callbacks & EngineModel::ASKS_NAME != 0);
        let text = |source: Source| {
            let call = Call { callback: NAME, var10: 0, var18: 0 };
            let subject = Asked { entry: self, grf: source.grf, call, root: source.root, place: None };
            let answer = self.world.ask_for_text(source, call, &subject)?;
            let named = answer.filter(|&(text, _)| text < TEXTS);
            Ok(named.map(|(text, stack)| self.world.data.grf_text(source.grf, 0xD000 + text, &stack)))
        };
        Ok(asked.map(text).transpose()?.flatten().unwrap_or_else(|| self.model.name.clone()))
    }
}

impl World {
    /// Texts show the name from the model's properties if its NewGRF cannot be asked.
    pub fn engine_name(&self, id: EngineId) -> Option<String> {
        let entry = self.catalogue(id).filter(|entry| entry.model.exists)?;
        let custom = self.transport.engines.get(id)?.custom_name.clone();
        Some(custom.unwrap_or_else(|| entry.name().unwrap_or_else(|_| entry.model.name.clone())))
    }
}
