//! The kinds of track and road, and which of them a company can build.

use super::Build;
use crate::{CompanyId, Date, MAX_YEAR, Mode, RoadLayer, World, data};

/// How many kinds of track a game can have. It can have one kind of road fewer.
pub const WAY_TYPES: usize = 64;

/// A rail type, or a road or tram type. Sets of them have a bit for each number.
#[derive(Clone, Debug)]
pub struct WayType {
    pub name: String,
    pub is_tram: bool,
    /// What a piece costs to lay, in eighths of the base price.
    pub price: i64,
    pub upkeep: i64,
    /// 0 is no limit.
    pub speed: u16,
    /// The types that a vehicle made for this one can run on, and those that give it power.
    pub(crate) compatible: u64,
    pub(crate) powered: u64,
    /// The types that come with it.
    pub(crate) introduces: u64,
    /// From this day it needs no vehicle to be built, but only the types that it `requires`.
    pub(crate) introduced: Option<Date>,
    pub(crate) requires: u64,
    /// Property 10.
    pub(crate) flags: u8,
}

impl WayType {
    const HIDDEN_RAIL: u8 = 0x04;
    const HIDDEN_ROAD: u8 = 0x08;
    const BUILT_BY_TOWNS: u8 = 0x10;

    /// The original types of rail, or else of road.
    pub(crate) fn originals(mode: Mode) -> Vec<Self> {
        let rows = data::rows(include_str!("../../data/ways.tsv"));
        let own = rows.filter(|cells| (cells[0] == "rail") == (mode == Mode::Rail));
        let parse = |(number, cells): (usize, Vec<&str>)| Self {
            name: cells[2].to_owned(),
            is_tram: cells[0] == "tram",
            price: data::number(cells[3]),
            upkeep: data::number(cells[4]),
            speed: 0,
            compatible: data::number(cells[5]),
            powered: data::number(cells[6]),
            introduces: 1 << number,
            introduced: data::optional(cells[8]).map(Date),
            requires: 0,
            flags: data::number(cells[7]),
        };
        own.enumerate().map(parse).collect()
    }

    pub fn layer(&self) -> RoadLayer {
        if self.is_tram { RoadLayer::Tram } else { RoadLayer::Road }
    }

    /// The day of its introduction, unless that lies outside the calendar.
    fn date(&self) -> Option<Date> {
        self.introduced
            .filter(|date| (0..crate::Calendar::Gregorian.new_year(MAX_YEAR + 1).0 - 1).contains(&date.0))
    }
}

fn contains(types: u64, number: u8) -> bool {
    types.checked_shr(number.into()).is_some_and(|rest| rest & 1 != 0)
}

impl World {
    /// The rail types, or else the road types, by their numbers.
    pub fn way_types(&self, mode: Mode) -> &[WayType] {
        if mode == Mode::Rail { &self.data.rail_types } else { &self.data.road_types }
    }

    pub fn way_type(&self, mode: Mode, number: u8) -> Option<&WayType> {
        self.way_types(mode).get(usize::from(number))
    }

    /// Whether a train made for one rail type can be on another.
    pub fn runs_on(&self, train: u8, track: u8) -> bool {
        self.way_type(Mode::Rail, train).is_some_and(|it| contains(it.compatible, track))
    }

    /// Whether a vehicle made for one type gets power on another.
    pub fn is_powered_on(&self, mode: Mode, vehicle: u8, way: u8) -> bool {
        self.way_type(mode, vehicle).is_some_and(|it| contains(it.powered, way))
    }

    /// The types that each vehicle known to a company brings with it. Wagons bring none.
    fn brought_by_vehicles(&self, company: CompanyId, mode: Mode) -> impl Iterator<Item = u64> {
        let today = self.clock.calendar.date();
        let engines = self.transport.engines.iter().inspect(|_| self.exert(2));
        let known =
            engines.filter(move |(_, engine)| engine.mode == mode && engine.is_known_to(company, today));
        let models = known.filter_map(|(id, _)| self.engine_model(id));
        let pulling = models.filter(|model| !matches!(model.build, Build::Wagon(_)));
        pulling.filter_map(move |model| Some(self.way_type(mode, self.engine_way(model)?)?.introduces))
    }

    /// Whether any of some types is open to a company, be it hidden or not.
    pub(super) fn has_any_way(&self, company: CompanyId, mode: Mode, wanted: u64) -> bool {
        let today = self.clock.calendar.date();
        let due = || self.way_types(mode).iter().filter(|it| it.date().is_some_and(|date| date <= today));
        let mut open = 0;
        for brought in self.brought_by_vehicles(company, mode) {
            open |= brought;
            if open & wanted != 0 {
                return true;
            }
        }
        loop {
            let more =
                due().filter(|it| it.requires & !open == 0).fold(open, |open, it| open | it.introduces);
            if more == open {
                return open & wanted != 0;
            }
            open = more;
        }
    }

    /// The road that towns lay today: the fastest that they may, and of equals the last.
    pub(crate) fn town_road_type(&self) -> u8 {
        /// What a road without a speed limit counts as.
        const USUAL_SPEED: u16 = 50;
        let today = self.clock.calendar.date();
        let is_open = |(_, it): &(u8, &WayType)| {
            !it.is_tram
                && it.flags & WayType::BUILT_BY_TOWNS != 0
                && it.date().is_none_or(|date| date <= today)
        };
        let roads = (0..).zip(&self.data.road_types).filter(is_open);
        roads
            .max_by_key(|(_, it)| if it.speed == 0 { USUAL_SPEED } else { it.speed })
            .map_or(0, |(number, _)| number)
    }

    /// Whether a company, or else the deity, may build a type.
    ///
    /// The deity has all 64 rail types, even those that nothing has defined.
    pub fn can_build_way(&self, company: Option<CompanyId>, mode: Mode, number: u8) -> bool {
        let way = self.way_type(mode, number);
        let hidden = if mode == Mode::Rail { WayType::HIDDEN_RAIL } else { WayType::HIDDEN_ROAD };
        match (company, mode) {
            (Some(company), _) => {
                way.is_some_and(|it| it.flags & hidden == 0) && self.has_any_way(company, mode, 1 << number)
            }
            (None, Mode::Rail) => usize::from(number) < WAY_TYPES,
            (None, _) => way.is_some_and(|it| {
                it.date().is_none_or(|date| date <= self.clock.calendar.date())
                    && it.flags & (hidden | WayType::BUILT_BY_TOWNS) != hidden
            }),
        }
    }
}
