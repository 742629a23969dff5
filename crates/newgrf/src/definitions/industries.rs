//! Industries, their layouts and their tiles.

use rustc_hash::FxHashSet;

use super::{CargoRef, MAX_CARGOES, Source, fill, list_length};
use crate::callbacks::GroupId;
use crate::reader::Reader;
use crate::{Origin, Reason, TextId, feature};

/// How many layouts each original industry has to lend.
const ORIGINAL_LAYOUTS: [u8; 37] = [
    4, 3, 2, 2, 2, 1, 2, 2, 2, 3, 2, 2, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 1, 2, 2, 1, 2, 1, 1, 2, 1, 1,
    1, 1,
];

/// What a layout puts on a plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutTile {
    /// A tile by the game's number.
    Original(u8),
    /// A tile by the NewGRF's own ID.
    Own(u16),
    /// One of its own that was not defined yet. Unless a savegame knows it, the game builds tile FE.
    Undefined(u16),
    /// Nothing is built, but the place must be clear.
    Clear,
}

/// One tile of a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plot {
    /// From the northern tile, along x and y.
    pub offset: (i16, i16),
    pub tile: LayoutTile,
}

/// One arrangement of an industry's tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A layout of an original industry. It exists.
    Borrowed {
        industry: u8,
        layout: u8,
    },
    Plots(Vec<Plot>),
}

impl Layout {
    /// Reads one layout. Every tile of the NewGRF's own comes out as [`LayoutTile::Own`].
    pub(crate) fn read(reader: &mut Reader<'_>, format: u8) -> Result<Self, Reason> {
        if reader.rest().first() == Some(&0xFE) {
            let [_, industry, layout] = reader.array()?;
            return Ok(Self::Borrowed { industry, layout });
        }
        let mut plots = Vec::new();
        loop {
            let [x, y] = reader.array()?;
            if (x, y) == (0, 0x80) {
                return Ok(Self::Plots(plots));
            }
            let (mut offset, signed) = ((x.into(), y.into()), (i16::from(x as i8), i16::from(y as i8)));
            let tile = match reader.byte()? {
                0xFE => LayoutTile::Own(reader.word()?),
                0xFF => {
                    // Before version 8 the pair is one number, so a negative x has borrowed from y.
                    offset = (signed.0, signed.1 + i16::from(format < 8 && signed.0 < 0));
                    LayoutTile::Clear
                }
                number => LayoutTile::Original(number),
            };
            plots.push(Plot { offset, tile });
        }
    }

    /// False for a layout that the game drops, and an error for one that disables the NewGRF.
    pub(crate) fn is_valid(&self) -> Result<bool, Reason> {
        match *self {
            Self::Borrowed { industry, layout } => {
                let exists = ORIGINAL_LAYOUTS.get(usize::from(industry)).is_some_and(|&count| layout < count);
                if exists { Ok(true) } else { Err(Reason::NoSuchLayout { industry, layout }) }
            }
            Self::Plots(ref plots) => {
                let mut taken = FxHashSet::default();
                let builds = plots.iter().any(|plot| plot.tile != LayoutTile::Clear);
                Ok(builds && plots.iter().all(|plot| taken.insert(plot.offset)))
            }
        }
    }
}

/// An industry, as changes to its substitute. It never has the substitute's own check of a site.
#[derive(Clone, Debug, Default)]
pub struct Industry {
    pub defined: Origin,
    /// The NewGRF's own ID.
    pub id: u16,
    pub substitute: u8,
    pub group: Option<GroupId>,
    pub layouts: Option<Vec<Layout>>,
    /// Property 0B: 1 extractive, 2 organic, 4 processing.
    pub life_type: Option<u8>,
    pub name: Option<TextId>,
    pub opening_text: Option<TextId>,
    pub closure_text: Option<TextId>,
    pub increase_text: Option<TextId>,
    pub decrease_text: Option<TextId>,
    /// With ID 0, stations nearby get no name from it.
    pub station_name: Option<TextId>,
    pub cost: Option<u8>,
    pub removal_cost: Option<u32>,
    pub produces: [Option<CargoRef>; MAX_CARGOES],
    pub accepts: [Option<CargoRef>; MAX_CARGOES],
    /// Units of each of `produces` every 256 ticks.
    pub rates: [Option<u8>; MAX_CARGOES],
    /// 256ths of each output for a unit of each input, by input.
    pub multipliers: [[Option<u16>; MAX_CARGOES]; MAX_CARGOES],
    /// Property 14: output leaves once more than this is waiting.
    pub minimal_cargo: Option<u8>,
    pub sounds: Option<Vec<u8>>,
    /// Types that it keeps away from: the game's number, 80 and its own ID, or FF for none.
    pub conflicts: Option<[u8; 3]>,
    pub chance_at_start: Option<u8>,
    pub chance_in_game: Option<u8>,
    pub map_colour: Option<u8>,
    /// Property 1A.
    pub flags: Option<u32>,
    /// Of 2^32.
    pub prospecting_chance: Option<u32>,
    pub callbacks: u16,
}

impl Industry {
    pub(crate) fn set(
        &mut self,
        property: u8,
        mut value: Reader<'_>,
        source: &Source<'_>,
    ) -> Result<(), Reason> {
        let length = |value: &mut Reader<'_>| list_length(value, feature::INDUSTRIES, property);
        let cargo = |number| Some(source.cargo(number));
        match property {
            0x0B => self.life_type = Some(value.byte()?),
            0x0C => self.closure_text = source.text(&mut value)?,
            0x0D => self.increase_text = source.text(&mut value)?,
            0x0E => self.decrease_text = source.text(&mut value)?,
            0x0F => self.cost = Some(value.byte()?),
            0x10 => self.produces[..2].copy_from_slice(&value.array::<2>()?.map(cargo)),
            0x11 => self.accepts[..3].copy_from_slice(&value.array::<3>()?.map(cargo)),
            0x12 | 0x13 => self.rates[usize::from(property - 0x12)] = Some(value.byte()?),
            0x14 => self.minimal_cargo = Some(value.byte()?),
            0x15 => self.sounds = value.rest().get(1..).map(<[u8]>::to_vec),
            0x16 => self.conflicts = Some(value.array()?),
            0x17 => self.chance_at_start = Some(value.byte()?),
            0x18 => self.chance_in_game = Some(value.byte()?),
            0x19 => self.map_colour = Some(value.byte()?),
            0x1A => self.flags = Some(value.dword()?),
            0x1B => self.opening_text = source.text(&mut value)?,
            0x1C..=0x1E => {
                let pair = [Some(value.word()?), Some(value.word()?)];
                self.multipliers[usize::from(property - 0x1C)][..2].copy_from_slice(&pair);
            }
            0x1F => self.name = source.text(&mut value)?,
            0x20 => self.prospecting_chance = Some(value.dword()?),
            0x21 => self.callbacks = self.callbacks & 0xFF00 | u16::from(value.byte()?),
            0x22 => self.callbacks = self.callbacks & 0x00FF | u16::from(value.byte()?) << 8,
            0x23 => self.removal_cost = Some(value.dword()?),
            0x24 => self.station_name = source.text(&mut value)?,
            0x25 | 0x26 => {
                length(&mut value)?;
                let list = if property == 0x25 { &mut self.produces } else { &mut self.accepts };
                fill(list, value.rest().iter().map(|&number| source.cargo(number)), source.no_cargo());
            }
            0x27 => {
                length(&mut value)?;
                fill(&mut self.rates, value.rest().iter().copied(), 0);
            }
            0x28 => {
                let (_, outputs) = (length(&mut value)?, length(&mut value)?);
                for row in &mut self.multipliers {
                    fill(row, (0..outputs).map_while(|_| value.word().ok()), 0);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// An industry tile, as changes to its substitute. It never has the substitute's animation.
#[derive(Clone, Debug, Default)]
pub struct IndustryTile {
    pub defined: Origin,
    /// The NewGRF's own ID.
    pub id: u16,
    pub substitute: u8,
    pub group: Option<GroupId>,
    pub accepts: [Option<CargoRef>; MAX_CARGOES],
    /// In eighths, for each of `accepts`. A negative amount offsets the flag that accepts all inputs.
    pub acceptance: [Option<i8>; MAX_CARGOES],
    /// Property 0D.
    pub slopes_refused: Option<u8>,
    pub callbacks: u8,
    /// The last frame, and 0 to play once, 1 to loop or FF for no animation.
    pub animation: Option<[u8; 2]>,
    pub animation_speed: Option<u8>,
    pub animation_triggers: u8,
    /// Property 12.
    pub flags: u8,
}

impl IndustryTile {
    pub(crate) fn set(
        &mut self,
        property: u8,
        mut value: Reader<'_>,
        source: &Source<'_>,
    ) -> Result<(), Reason> {
        match property {
            0x0A..=0x0C => {
                let ([number, amount], place) = (value.array()?, usize::from(property - 0x0A));
                self.accepts[place] = Some(source.cargo(number));
                self.acceptance[place] = Some(amount.min(16) as i8);
            }
            0x0D => self.slopes_refused = Some(value.byte()?),
            0x0E => self.callbacks = value.byte()?,
            0x0F => self.animation = Some(value.array()?),
            0x10 => self.animation_speed = Some(value.byte()?),
            0x11 => self.animation_triggers = value.byte()?,
            0x12 => self.flags = value.byte()?,
            0x13 => {
                list_length(&mut value, feature::INDUSTRY_TILES, property)?;
                let pairs = value.rest().chunks_exact(2);
                fill(&mut self.accepts, pairs.clone().map(|it| source.cargo(it[0])), source.no_cargo());
                fill(&mut self.acceptance, pairs.map(|it| it[1] as i8), 0);
            }
            _ => {}
        }
        Ok(())
    }
}
