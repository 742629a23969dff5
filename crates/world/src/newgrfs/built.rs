//! The variables of a built vehicle: its owner, its parts and the way beneath them, but not its journey.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::vehicles::{Asked, Place, short_date, short_year};
use crate::Mode;
use crate::transport::{Build, CHANGE_PROPERTY, Figure, Part};

impl Place<'_> {
    /// How many neighbours in a row pass a test: those ahead, and those behind.
    fn run(self, test: impl Fn(&Part) -> bool) -> (u32, u32) {
        let ahead = self.parts[..self.index].iter().rev().take_while(|it| test(it)).count();
        let behind = self.parts[self.index + 1..].iter().take_while(|it| test(it)).count();
        (ahead as u32 & 0xFF, behind as u32 & 0xFF)
    }
}

/// Of equally common values, the lowest.
fn most_common<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::<T, u32>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().max_by_key(|&(value, count)| (count, Reverse(value))).map(|(value, _)| value)
}

impl Asked<'_> {
    /// Whether the track beneath a part of a train powers an engine.
    fn has_power(&self, engine: &Part, part: &Part) -> Option<bool> {
        let world = self.entry.world;
        let own = world.engine_way(world.catalogue(engine.engine)?.model)?;
        Some(world.is_powered_on(Mode::Rail, own, world.map.tile(part.tile).rail_type()?))
    }

    /// A powered part that the track leaves without power has the next bit in place of that one.
    fn status(&self, place: Place) -> Option<u32> {
        let part = place.part();
        if part.status & Part::POWERED == 0 {
            return Some(part.status.into());
        }
        let is_wagon = matches!(self.entry.world.catalogue(part.engine)?.model.build, Build::Wagon(_));
        let has_power = self.has_power(if is_wagon { place.parts[0] } else { part }, part)?;
        Some((part.status + if has_power { 0 } else { Part::POWERED }).into())
    }

    /// The cargo classes, the most common cargo and subtype, and the user bits of a part and those behind it.
    fn cargoes_behind(&self, place: Place) -> Option<u32> {
        let (world, property) = (self.entry.world, Figure::UserBits.property(Mode::Rail));
        // The callback that gives the user bits cannot be told them.
        (self.call.callback != CHANGE_PROPERTY || self.call.var10 != u32::from(property)).then_some(())?;
        let (mut loaded, mut classes, mut user_bits) = (Vec::new(), 0, 0);
        for index in place.index..place.parts.len() {
            let part = place.parts[index];
            let entry = world.catalogue(part.engine)?.offered_to(self.entry.buyer);
            if entry.model.mode() == Mode::Rail {
                user_bits |= entry.figure(Figure::UserBits, Some(Place { index, ..place })).ok()?;
            }
            if entry.model.load().is_some() {
                classes |= world.data.cargo(part.cargo)?.classes;
                loaded.push(part);
            }
        }
        let cargo = most_common(loaded.iter().map(|part| part.cargo));
        let subtype = most_common(loaded.iter().filter(|it| Some(it.cargo) == cargo).map(|it| it.subtype));
        let number = match cargo {
            None => 0xFF,
            Some(cargo) if world.data.grf_version(self.grf) >= 8 => world.data.cargo_index(self.grf, cargo),
            Some(cargo) => world.data.newgrfs()?.cargoes.slots.get(usize::from(cargo.0))?.bit?,
        };
        Some(u32::from_le_bytes([classes as u8, number, subtype.unwrap_or(0xFF), user_bits as u8]))
    }

    /// The way beneath a part: its place in the NewGRF's table, whether it gives power, and whether it has wires.
    fn way_info(&self, part: &Part) -> Option<u32> {
        const WIRES: u8 = 0x01;
        let (world, mode) = (self.entry.world, self.entry.model.mode());
        let (loaded, tile) = (world.data.newgrfs()?, world.map.tile(part.tile));
        let grf = &loaded.grfs[self.grf];
        let (way, has_power, types, table) = match mode {
            Mode::Rail => {
                (tile.rail_type()?, self.has_power(part, part)?, &loaded.rail_types, &grf.rail_table)
            }
            Mode::Road => {
                let own = world.way_type(mode, world.engine_way(world.catalogue(part.engine)?.model)?)?;
                let table = if own.is_tram { &grf.tram_table } else { &grf.road_table };
                (tile.road_type(own.layer())?, true, &loaded.road_types, table)
            }
            Mode::Water | Mode::Air => return Some(0),
        };
        let label = types.get(usize::from(way))?.label;
        let place = table.iter().position(|&it| it == label).map_or(0xFF, |place| place as u8);
        let has_wires = world.way_type(mode, way)?.flags & WIRES != 0;
        let flags = u32::from(has_wires) << 9 | u32::from(has_power) << 8;
        Some(flags | u32::from(if table.is_empty() { way } else { place }))
    }

    /// `None` for a variable that Coupler lacks.
    pub fn built(&self, place: Place, number: u8, parameter: u32) -> Option<u32> {
        let (world, part, mode) = (self.entry.world, place.part(), self.entry.model.mode());
        let local_id = |part: &Part| world.catalogue(part.engine).map(|it| u32::from(it.model.local_id));
        let age = || world.clock.calendar.date().0.saturating_sub(part.built.0).clamp(0, 0xFFFF) as u32;
        Some(match number {
            0x40 | 0x41 => {
                let (ahead, behind) = place.run(|other| number == 0x40 || other.engine == part.engine);
                ahead | behind << 8 | (ahead + behind + u32::from(number == 0x41)) << 16
            }
            0x42 if mode != Mode::Air => self.cargoes_behind(place)?,
            0x43 => self.owner_info()?,
            0x47 => self.cargo_info(Some(part.cargo)),
            0x48 => self.is_released(part.engine),
            0x49 => part.year as u32,
            0x4A => self.way_info(part)?,
            0x4B => part.serviced.0 as u32,
            0x4D => {
                let (ahead, behind) = place.run(Part::is_articulated);
                (if part.is_articulated() { ahead + 1 } else { 0 }) | behind << 8
            }
            0x60 => {
                let counted =
                    place.parts[place.index..].iter().take(if mode == Mode::Rail { usize::MAX } else { 1 });
                counted.filter(|it| local_id(it) == Some(parameter)).count() as u32
            }
            0x80 => 0x10 + mode as u32,
            0x92 | 0x93 => short_date(part.serviced) >> (8 * (number & 1)),
            0xB9 => part.cargo.0.into(),
            0xBA | 0xBB => u32::from(part.capacity) >> (8 * (number & 1)),
            0xBC | 0xBD => part.load.min(0xFFFF) >> (8 * (number & 1)),
            0xC0 | 0xC1 => age() >> (8 * (number & 1)),
            0xC4 => short_year(part.year),
            0xC6 | 0xC7 => local_id(part)? >> (8 * (number & 1)),
            0xFE | 0xFF => self.status(place)? >> (8 * (number & 1)),
            0xF2 => part.subtype.into(),
            0xB4 | 0xB5 if place.index == 0 => {
                let speed = u32::from(place.vehicle.map_or(0, |vehicle| vehicle.own_speed));
                (if mode == Mode::Air { speed * 10 / 128 } else { speed }) >> (8 * (number & 1))
            }
            _ => return None,
        })
    }
}
