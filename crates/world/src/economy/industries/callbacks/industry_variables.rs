//! The variables of an industry.

use coupler_newgrf::callbacks::Registers;

use super::numbers::LOCATION;
use super::view::{OWN_GRF, WHOSE};
use super::{About, View, land};
use crate::economy::{Industry, IndustryTypeId, Input, Output, Trait};
use crate::{CargoId, Date, Owner, TileIndex};

const NO_CARGO: u32 = 0xFF;
/// Where the short dates and years of TTD start.
const FIRST_YEAR: i32 = 1920;
const FIRST_DAY: Date = Date(701_265);
/// The register with which variable 68 picks a layout, and in the next bit the industry's own town.
const FILTER: u32 = 0x101;

/// Days since 1920, as far as a word reaches.
fn short_date(date: Date) -> u32 {
    date.0.saturating_sub(FIRST_DAY.0).clamp(0, 0xFFFF) as u32
}

/// The low byte of a variable's number is even for a word, and odd for that word's high byte.
fn word_or_high_byte(number: u8, word: u32) -> u32 {
    (word & 0xFFFF) >> (number % 2 * 8)
}

impl View<'_, '_> {
    pub(super) fn industry_variable(&self, number: u8, parameter: u32, registers: &Registers) -> Option<u32> {
        let industry = self.about.industry?;
        match number {
            0x40..=0x47 => self.general(industry, number),
            0x60..=0x66 => self.surroundings(industry, number, parameter),
            0x67 => self.relatives(industry, parameter, registers.get(WHOSE), 0),
            0x68 => self.relatives(industry, parameter, registers.get(WHOSE), registers.get(FILTER)),
            0x69..=0x71 => Some(self.by_cargo(industry, number, parameter).unwrap_or(0)),
            0x86..=0x8B | 0x8D | 0x8F if self.callback == LOCATION.number => self.site(industry, number),
            0x80..=0xB4 => self.original(industry, number),
            _ => None,
        }
    }

    fn general(&self, industry: &Industry, number: u8) -> Option<u32> {
        let About { world, kind, .. } = self.about;
        Some(match number {
            0x40..=0x42 => {
                let stock = industry.input_in(number - 0x40).filter(|_| kind.keeps_stock());
                let unit = if kind.has(Trait::ScalesWithLevel) { industry.level } else { 1 };
                stock.and_then(|input| input.waiting.checked_div(unit.into())).unwrap_or(0).into()
            }
            0x43 => self.distance_to_other_element()?,
            0x44 => industry.layout.into(),
            0x45 => {
                let company = industry.founder.company().and_then(|id| world.companies.get(id));
                let details = company.map_or(0, |company| {
                    let colour = |is_second| u32::from(company.colour(0, is_second).unwrap_or(0) & 15);
                    colour(true) << 28 | colour(false) << 24 | u32::from(company.is_ai) << 16
                });
                details | u32::from(industry.founder.to_byte())
            }
            0x46 => industry.built.0 as u32,
            _ => industry.control.bits().into(),
        })
    }

    fn distance_to_other_element(&self) -> Option<u32> {
        Some(land::distance_to(self.about.world, self.about.at?, !self.about.kind.has(Trait::Offshore)))
    }

    fn surroundings(&self, industry: &Industry, number: u8, parameter: u32) -> Option<u32> {
        let About { world, at, .. } = self.about;
        let near = |is_signed| Some(land::nearby(&world.map, at?, parameter, is_signed));
        let town = || world.economy.towns().get(industry.town);
        Some(match number {
            0x60 => self.part_at(land::nearby(&world.map, industry.area.north, parameter, false)),
            0x61 => self.own_tile(near(false)?).map_or(0, |tile| tile.random_bits().into()),
            0x62 => land::summary(world, near(false)?, self.grf.format),
            0x63 => self.frame_at(near(false)?),
            0x64 => {
                let (at, number) = (at?, parameter as u8);
                let kind = match number {
                    0..0x80 => Some(number),
                    0xFF => None,
                    _ => self.type_of_grf(OWN_GRF, number),
                };
                kind.map_or(u32::MAX, |kind| self.nearest(at, kind))
            }
            0x65 => {
                let distance = world.map.distance_manhattan(near(true)?, town()?.centre);
                land::town_zone(world, town()?, near(true)?) << 16 | distance.min(0xFFFF)
            }
            _ => world.map.distance_square(near(true)?, town()?.centre),
        })
    }

    fn type_of_grf(&self, grfid: u32, local_id: u8) -> Option<IndustryTypeId> {
        let data = self.about.world.base_data();
        let grfid =
            if grfid == OWN_GRF { data.grf(self.about.kind.source?.grf)?.id().number() } else { grfid };
        data.industry_id(grfid, (local_id & 0x7F).into())
    }

    /// The distance to the nearest other industry of a type.
    fn nearest(&self, from: TileIndex, kind: IndustryTypeId) -> u32 {
        let About { world, id, .. } = self.about;
        world.economy.industries.directory.distance(kind, world.map.xy(from), id).unwrap_or(u32::MAX)
    }

    /// How many there are of a type, and how far the nearest other one is.
    fn relatives(&self, industry: &Industry, number: u32, grfid: u32, filter: u32) -> Option<u32> {
        let kind = match (grfid, number as u8) {
            (0, number) => Some(number),
            (_, 0x7F | 0xFF) => None,
            (_, number) => self.type_of_grf(grfid, number),
        };
        let Some(kind) = kind else { return Some(0xFFFF) };
        let (layout, wants_town) = (filter as u8, filter & 0x100 != 0);
        let (About { world, id: own, .. }, north) = (self.about, industry.area.north);
        let industries = &world.economy.industries;
        // Only without a filter does the industry count itself, and does the count stop at 255.
        if layout == 0 && !wants_town {
            return Some(
                (industries.directory.count(kind).min(0xFF) as u32) << 16
                    | self.nearest(north, kind) & 0xFFFF,
            );
        }
        let add = |(count, nearest): (u32, u32), id| match industries.pool.get(id) {
            Some(it) if Some(id) != own && (layout == 0 || it.layout == layout) => {
                (count + 1, nearest.min(world.map.distance_manhattan(north, it.area.north)))
            }
            _ => (count, nearest),
        };
        let (count, nearest) = match wants_town {
            true => industries.directory.in_town(kind, industry.town).fold((0, u32::MAX), add),
            false => industries.directory.of_type(kind).fold((0, u32::MAX), add),
        };
        Some((count & 0xFF) << 16 | nearest & 0xFFFF)
    }

    /// `None` for a cargo that the industry does not have.
    #[inline]
    fn by_cargo(&self, industry: &Industry, number: u8, index: u32) -> Option<u32> {
        let data = self.about.world.base_data();
        let cargo = data.translate_cargo(self.source.grf, index as u8)?;
        let (input, output) = (|| industry.input(cargo), || industry.output(cargo));
        Some(match number {
            0x69 if output().is_none() && data.follows_design(self.source.grf) => input()?.waiting.into(),
            0x69 => output()?.waiting.into(),
            0x6A => output()?.supply.this_month.produced & 0xFFFF,
            0x6B => output()?.supply.this_month.transported & 0xFFFF,
            0x6C => output()?.supply.last_month.produced & 0xFFFF,
            0x6D => output()?.supply.last_month.transported & 0xFFFF,
            0x6E => input()?.last_accepted.0 as u32,
            0x6F => input()?.waiting.into(),
            0x70 => output()?.rate.into(),
            _ => output()?.transported_share(),
        })
    }

    /// What some variables mean while a site is judged.
    fn site(&self, planned: &Industry, number: u8) -> Option<u32> {
        let (world, at) = (self.about.world, self.about.at?);
        let town = world.economy.towns().get(planned.town)?;
        Some(match number {
            0x86 => planned.layout.into(),
            0x87 => land::terrain(world, at),
            0x88 => land::town_zone(world, town, at),
            0x89 => world.map.distance_manhattan(town.centre, at).min(0xFF),
            0x8A => land::height_for(self.grf.format, world.map.min_height(at)),
            0x8B => self.distance_to_other_element()?,
            0x8D => world.map.distance_square(town.centre, at).min(0xFFFF),
            _ => self.about.site_bits,
        })
    }

    /// The variables that mirror TTD's record of an industry, which has three inputs and two outputs.
    fn original(&self, industry: &Industry, number: u8) -> Option<u32> {
        let label = |cargo: Option<CargoId>| cargo.map_or(NO_CARGO, |cargo| cargo.0.into());
        let byte =
            |first: u8, figure: fn(&Output) -> u32| industry.output_in(number - first).map_or(0, figure);
        let word = |first: u8, figure: fn(&Output) -> u32| {
            word_or_high_byte(number, industry.output_in((number - first) / 2).map_or(0, figure))
        };
        Some(match number {
            0x80 => industry.area.north.0,
            0x81 => word_or_high_byte(number, industry.area.north.0),
            0x82 => industry.town.0.into(),
            0x86 => industry.area.width,
            0x87 => industry.area.height,
            0x88 | 0x89 => label(industry.output_in(number - 0x88).map(|output| output.cargo)),
            0x8A..=0x8D => word(0x8A, |output| output.waiting.into()),
            0x8E | 0x8F => byte(0x8E, |output| output.rate.into()),
            0x90..=0x92 => label(industry.input_in(number - 0x90).map(|input| input.cargo)),
            0x93 => industry.level.into(),
            0x94..=0x97 => word(0x94, |output| output.supply.this_month.produced),
            0x98..=0x9B => word(0x98, |output| output.supply.this_month.transported),
            0x9C | 0x9D => byte(0x9C, Output::transported_share),
            0x9E..=0xA1 => word(0x9E, |output| output.supply.last_month.produced),
            0xA2..=0xA5 => word(0xA2, |output| output.supply.last_month.transported),
            0xA6 => self.about.kind.source.map_or(0, |source| source.local_id.into()),
            0xA7 => Owner::to_byte(industry.founder).into(),
            0xA8 => industry.colour.into(),
            0xA9 => industry.last_production_year.saturating_sub(FIRST_YEAR).clamp(0, 0xFF) as u32,
            0xAA | 0xAB => word_or_high_byte(number, industry.counter(self.about.world).into()),
            0xAC => industry.was_supplied.into(),
            0xB0 => short_date(industry.built),
            0xB3 => industry.origin.into(),
            0xB4 => industry.inputs.iter().map(|it: &Input| short_date(it.last_accepted)).max().unwrap_or(0),
            _ => return None,
        })
    }
}
