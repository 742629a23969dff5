//! The models of vehicles, as the original data and NewGRFs' properties describe them.

use std::ops::{Index, IndexMut};

use crate::economy::Source;
use crate::{Calendar, CargoId, Climate, Date, EngineId, Mode, Price, data};

const FILE: &str = include_str!("../../data/engines.tsv");

pub(crate) const RAIL: u8 = 0;
pub(crate) const ELECTRIC_RAIL: u8 = 1;
/// The years on sale of a model that is never withdrawn.
pub(crate) const FOREVER: u8 = 0xFF;
/// In 256ths of a vehicle's weight.
const USUAL_TRACTION: u32 = 76;

/// What an engine is and what it runs on. The numbers are rail types, road types and the API's plane types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    Locomotive(u8),
    Wagon(u8),
    Road(u8),
    Ship,
    Aircraft(u8),
}

impl Build {
    pub fn mode(self) -> Mode {
        match self {
            Self::Locomotive(_) | Self::Wagon(_) => Mode::Rail,
            Self::Road(_) => Mode::Road,
            Self::Ship => Mode::Water,
            Self::Aircraft(_) => Mode::Air,
        }
    }
}

/// A number of a model that a NewGRF can also change with callback 36. `engines.tsv` gives the units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    Price,
    RunningCost,
    Speed,
    Power,
    Weight,
    Capacity,
    Mail,
    /// In 256ths of the weight.
    Traction,
    /// In tiles, and 0 for no limit.
    Range,
    /// The eighths of the usual length that it lacks.
    Shortening,
    /// What a NewGRF wants the rest of a train to know of this part.
    UserBits,
}

impl Figure {
    /// Each with its property's number for trains, road vehicles, ships and aircraft, or 0 if they have none.
    const PROPERTIES: [(Self, [u8; 4]); 11] = [
        (Self::Price, [0x17, 0x11, 0x0A, 0x0B]),
        (Self::RunningCost, [0x0D, 0x09, 0x0F, 0x0E]),
        (Self::Speed, [0x09, 0x15, 0x0B, 0x0C]),
        (Self::Power, [0x0B, 0x13, 0, 0]),
        (Self::Weight, [0x16, 0x14, 0, 0]),
        (Self::Capacity, [0x14, 0x0F, 0x0D, 0x0F]),
        (Self::Mail, [0, 0, 0, 0x11]),
        (Self::Traction, [0x1F, 0x18, 0, 0]),
        (Self::Range, [0, 0, 0, 0x1F]),
        (Self::Shortening, [0x21, 0x23, 0, 0]),
        (Self::UserBits, [0x25, 0, 0, 0]),
    ];

    pub fn property(self, mode: Mode) -> u8 {
        Self::PROPERTIES[self as usize].1[mode as usize]
    }

    pub fn of_property(mode: Mode, number: u8) -> Option<Self> {
        let found =
            Self::PROPERTIES.iter().find(|(_, numbers)| number != 0 && numbers[mode as usize] == number);
        found.map(|&(figure, _)| figure)
    }
}

/// When a chain of callbacks serves an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    Any,
    ForSale,
    Carrying(CargoId),
}

#[derive(Clone, Debug)]
pub(crate) struct Chain {
    pub case: Case,
    /// If there are any, it serves only behind one of these engines.
    pub behind: Vec<EngineId>,
    pub source: Source,
}

#[derive(Clone, Debug)]
pub struct EngineModel {
    pub name: String,
    pub build: Build,
    /// Whether this game has it. The numbers of other climates' engines stay taken.
    pub(crate) exists: bool,
    /// The earliest that it is designed. Each game adds a random delay.
    pub(crate) designed: Date,
    pub years_of_life: u8,
    pub(crate) years_on_sale: u8,
    /// The years before the end of its best days at which it is withdrawn, or 0 if it lasts to its own end.
    pub(crate) retires_early: i8,
    figures: [u32; Figure::PROPERTIES.len()],
    pub(crate) running_price: Option<Price>,
    pub(crate) cargo: Option<CargoId>,
    /// A bit for each cargo that it can be refitted to.
    pub(crate) refits: u64,
    pub(crate) is_two_headed: bool,
    /// Whether scripts are told that it pulls nothing but passengers.
    pub is_for_passengers: bool,
    /// The bits of a NewGRF's two sets of miscellaneous flags, and of its mask of callbacks.
    pub(crate) flags: u8,
    pub(crate) extra_flags: u32,
    pub(crate) callbacks: u16,
    /// The model that it is a variant of.
    pub(crate) parent: Option<EngineId>,
    /// The number by which NewGRFs know it.
    pub(crate) local_id: u16,
    /// The NewGRF that it belongs to, by its place in the load order.
    pub(crate) grf: Option<usize>,
    pub(crate) chains: Vec<Chain>,
}

impl Index<Figure> for EngineModel {
    type Output = u32;

    fn index(&self, figure: Figure) -> &u32 {
        &self.figures[figure as usize]
    }
}

impl IndexMut<Figure> for EngineModel {
    fn index_mut(&mut self, figure: Figure) -> &mut u32 {
        &mut self.figures[figure as usize]
    }
}

impl EngineModel {
    pub(crate) const IS_TRAM: u8 = 0x01;
    /// Its capacity is in tonnes of coal, whatever its usual cargo.
    pub(crate) const COUNTS_IN_COAL: u8 = 0x20;
    pub(crate) const SHARES_RELIABILITY: u32 = 0x08;
    pub(crate) const ASKS_LENGTH: u16 = 0x002;
    pub(crate) const ASKS_REFIT_CAPACITY: u16 = 0x008;
    pub(crate) const ASKS_PARTS: u16 = 0x010;
    pub(crate) const ASKS_NAME: u16 = 0x100;

    /// What a NewGRF starts from where no original has its number.
    pub(crate) fn blank(mode: Mode, local_id: u16) -> Self {
        let mut model = Self {
            name: String::new(),
            build: [Build::Wagon(RAIL), Build::Road(0), Build::Ship, Build::Aircraft(0)][mode as usize],
            exists: false,
            designed: Date(0),
            years_of_life: 0,
            years_on_sale: FOREVER,
            retires_early: 0,
            figures: Default::default(),
            running_price: None,
            cargo: (mode != Mode::Air).then_some(CargoId(0)),
            refits: 0,
            is_two_headed: false,
            is_for_passengers: false,
            flags: 0,
            extra_flags: 0,
            callbacks: 0,
            parent: None,
            local_id,
            grf: None,
            chains: Vec::new(),
        };
        model[Figure::Traction] = if mode == Mode::Road { USUAL_TRACTION } else { 0 };
        model.running_price = Some(Price::named(match mode {
            // The game starts these from zeros, which make the first price of all.
            Mode::Rail | Mode::Road => "station_value",
            Mode::Water => "running_ship",
            Mode::Air => "running_aircraft",
        }));
        model
    }

    pub fn mode(&self) -> Mode {
        self.build.mode()
    }

    /// What scripts take for a wagon.
    pub fn is_powerless(&self) -> bool {
        self.mode() == Mode::Rail && self[Figure::Power] == 0
    }

    pub fn is_articulated(&self) -> bool {
        matches!(self.mode(), Mode::Rail | Mode::Road) && self.callbacks & Self::ASKS_PARTS != 0
    }

    /// Its usual cargo, if it has room for any.
    pub(crate) fn load(&self) -> Option<CargoId> {
        self.cargo.filter(|_| self[Figure::Capacity] > 0 || matches!(self.mode(), Mode::Water | Mode::Air))
    }

    pub(crate) fn refits_to(&self, cargo: CargoId) -> bool {
        self.refits.checked_shr(cargo.0.into()).is_some_and(|rest| rest & 1 != 0)
    }
}

/// An original model, and what only the game's cargoes can settle.
#[derive(Clone)]
pub(crate) struct Original {
    pub model: EngineModel,
    /// The labels of its usual cargo.
    pub labels: &'static str,
    /// A ship's own flag, without which it keeps its cargo.
    pub is_refittable: bool,
}

/// The original models by their numbers, as a climate has them.
pub(crate) fn originals(climate: Climate) -> Vec<Original> {
    let mut counts = [0; 4];
    let parse = |cells: Vec<&'static str>| {
        let rails = ["rail", "electric", "monorail", "maglev"].iter().position(|it| cells[1].starts_with(it));
        let build = match (rails, cells[1]) {
            (Some(rails), build) if build.ends_with("-wagon") => Build::Wagon(rails as u8),
            (Some(rails), _) => Build::Locomotive(rails as u8),
            (None, "road") => Build::Road(0),
            (None, "helicopter") => Build::Aircraft(0),
            (None, "small-plane") => Build::Aircraft(1),
            (None, "large-plane") => Build::Aircraft(3),
            (None, _) => Build::Ship,
        };
        let count = &mut counts[build.mode() as usize];
        let mut model = EngineModel {
            name: cells[0].to_owned(),
            build,
            exists: cells[2].contains(['T', 'A', 'S', 'Y'][climate as usize]),
            designed: Date(Calendar::Gregorian.new_year(1920).0 + data::number::<i32>(cells[3])),
            years_of_life: data::number(cells[4]),
            years_on_sale: data::number(cells[5]),
            running_price: (cells[8] != "-").then(|| Price::named(cells[8])),
            cargo: None,
            is_two_headed: cells[1].ends_with("-pair"),
            ..EngineModel::blank(build.mode(), *count)
        };
        *count += 1;
        for (figure, column) in model.figures.iter_mut().zip([7, 9, 10, 11, 12, 13, 14]) {
            *figure = data::number(cells[column]);
        }
        model[Figure::Traction] = USUAL_TRACTION;
        Original { model, labels: cells[6], is_refittable: cells[1] == "ship" }
    };
    data::rows(FILE).map(parse).collect()
}
