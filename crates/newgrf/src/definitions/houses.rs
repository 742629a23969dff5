//! House tiles.

use super::{CargoRef, MAX_CARGOES, Source, fill, list_length};
use crate::callbacks::GroupId;
use crate::reader::Reader;
use crate::{Climate, Label, Origin, Reason, TextId, feature};

/// The game's last year, which stands for never and for ever.
const LAST_YEAR: i32 = 5_000_000;

/// One tile of a house, as changes to its substitute. It is a church or a stadium only if `flags` says so.
#[derive(Clone, Debug, Default)]
pub struct House {
    pub defined: Origin,
    /// The NewGRF's own ID.
    pub id: u16,
    pub substitute: u8,
    pub group: Option<GroupId>,
    /// Property 09: size, animation, church and stadium.
    pub flags: Option<u8>,
    pub first_year: Option<i32>,
    pub last_year: Option<i32>,
    pub population: Option<u8>,
    pub mail: Option<u8>,
    pub accepts: [Option<CargoRef>; MAX_CARGOES],
    /// In eighths, for each of `accepts`.
    pub acceptance: [Option<u8>; MAX_CARGOES],
    pub removal_rating: Option<u16>,
    pub removal_cost: Option<u8>,
    pub name: Option<TextId>,
    /// Property 13: town zones and climates.
    pub availability: Option<u16>,
    pub callbacks: u16,
    pub refresh_period: Option<u8>,
    pub colours: Option<[u8; 4]>,
    pub probability: Option<u8>,
    /// Property 19.
    pub extra_flags: Option<u8>,
    /// The last frame, and 80 if it loops.
    pub animation: Option<u8>,
    pub animation_speed: Option<u8>,
    pub class: Option<u8>,
    pub minimum_life: Option<u8>,
    /// A bit for each cargo slot whose delivery it is told of.
    pub watched: u64,
}

impl House {
    pub(crate) fn set(
        &mut self,
        property: u8,
        mut value: Reader<'_>,
        source: &Source<'_>,
        climate: Climate,
    ) -> Result<(), Reason> {
        match property {
            0x09 => self.flags = Some(value.byte()?),
            0x0A => {
                let year = |year: u8| Some(if year > 150 { LAST_YEAR } else { 1920 + i32::from(year) });
                [self.first_year, self.last_year] = value.array()?.map(year);
            }
            0x0B => self.population = Some(value.byte()?),
            0x0C => self.mail = Some(value.byte()?),
            0x0D | 0x0E => self.acceptance[usize::from(property - 0x0D)] = Some(value.byte()?),
            0x0F => self.set_third_cargo(value.byte()? as i8, source, climate),
            0x10 => self.removal_rating = Some(value.word()?),
            0x11 => self.removal_cost = Some(value.byte()?),
            0x12 => self.name = source.text(&mut value)?,
            0x13 => self.availability = Some(value.word()?),
            0x14 => self.callbacks |= u16::from(value.byte()?),
            0x16 => self.refresh_period = Some(value.byte()?.min(63)),
            0x17 => self.colours = Some(value.array()?.map(|colour| colour & 15)),
            0x18 => self.probability = Some(value.byte()?),
            0x19 => self.extra_flags = Some(value.byte()?),
            0x1A => self.animation = Some(value.byte()?),
            0x1B => self.animation_speed = Some(value.byte()?.clamp(2, 16)),
            0x1C => self.class = Some(value.byte()?),
            0x1D => self.callbacks |= u16::from(value.byte()?) << 8,
            0x1E if value.rest() != [0xFF; 4] => {
                for (place, number) in value.array::<3>()?.into_iter().enumerate() {
                    let cargo = source.cargo(number);
                    if cargo.slot.is_none() {
                        self.acceptance[place] = Some(0);
                    }
                    if cargo.slot.is_some() || self.accepts[place].is_none() {
                        self.accepts[place] = Some(cargo);
                    }
                }
            }
            0x1F => self.minimum_life = Some(value.byte()?),
            0x20 => {
                value.byte()?;
                let slots = value.rest().iter().filter_map(|&number| source.cargo(number).slot);
                self.watched = slots.fold(self.watched, |bits, slot| bits | 1 << slot);
            }
            0x21 => self.first_year = Some(value.word()?.into()),
            0x22 => self.last_year = Some(value.word()?.into()),
            0x23 => {
                list_length(&mut value, feature::HOUSES, property)?;
                let pairs = value.rest().chunks_exact(2);
                fill(&mut self.accepts, pairs.clone().map(|it| source.cargo(it[0])), source.no_cargo());
                fill(&mut self.acceptance, pairs.map(|it| it[1]), 0);
            }
            _ => {}
        }
        Ok(())
    }

    /// The sign chooses between goods and food, or their likes in toyland.
    fn set_third_cargo(&mut self, amount: i8, source: &Source<'_>, climate: Climate) {
        let labels = if climate == Climate::Toyland { [b"SWET", b"FZDR"] } else { [b"GOOD", b"FOOD"] };
        let label = Label(*labels[usize::from(amount < 0)]);
        let slot = source.cargoes.slot_of(label);
        self.accepts[2] = Some(CargoRef { slot, label: (amount != 0).then_some(label), ..source.no_cargo() });
        self.acceptance[2] = Some(slot.map_or(0, |_| amount.unsigned_abs()));
    }
}
