//! The cargo slots, which all NewGRFs share and any of them can change.

use crate::callbacks::GroupId;
use crate::reader::Reader;
use crate::{Climate, Label, Loaded, Origin, Reason, TextId};

/// How many cargoes a game can have.
pub const CARGO_SLOTS: usize = 64;
/// The bit number that takes a cargo out of the game.
const NO_BIT: u8 = 0xFF;

/// For each climate, the label and the bit number in each slot.
const ORIGINALS: [&str; 4] = [
    "PASS:0 COAL:1 MAIL:2 OIL_:3 LVST:4 GOOD:5 GRAI:6 WOOD:7 IORE:8 STEL:9 VALU:10",
    "PASS:0 COAL:1 MAIL:2 OIL_:3 LVST:4 GOOD:5 WHEA:6 WOOD:7 - PAPR:11 GOLD:10 FOOD:12",
    "PASS:0 RUBR:16 MAIL:2 OIL_:3 FRUT:13 GOOD:5 MAIZ:6 WOOD:7 CORE:14 WATR:15 DIAM:10 FOOD:12",
    "PASS:0 SUGR:17 MAIL:2 TOYS:18 BATT:19 SWET:20 TOFF:21 COLA:22 CTCD:23 BUBL:24 PLST:25 FZDR:26",
];

/// The slot, label and bit number of each cargo that a climate starts with.
pub(crate) fn original_cargoes(climate: Climate) -> impl Iterator<Item = (usize, Label, u8)> {
    ORIGINALS[climate as usize].split(' ').enumerate().filter_map(|(slot, cargo)| {
        let (label, bit) = cargo.split_once(':')?;
        Some((slot, Label(label.as_bytes().try_into().ok()?), bit.parse().ok()?))
    })
}

/// A cargo that a definition names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CargoRef {
    /// `None` if it is not in the game, or if the place in the list is left empty.
    pub slot: Option<u8>,
    /// What was asked for. A label without a slot is a cargo that the definition has to do without.
    pub label: Option<Label>,
    pub sprite: u32,
}

/// One property that a NewGRF set on a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CargoEdit {
    pub origin: Origin,
    pub property: u8,
    /// The cargo that was in the game at this slot before, and after.
    pub before: Option<Label>,
    pub after: Option<Label>,
}

/// One slot, as changes to the climate's cargo there.
#[derive(Clone, Debug, Default)]
pub struct Cargo {
    /// The climate's cargo in this slot.
    pub original: Option<Label>,
    original_bit: Option<u8>,
    /// As it is now, whether changed or not. A slot with no bit is not in the game.
    pub bit: Option<u8>,
    /// As it is now, whether changed or not.
    pub label: Label,
    /// The NewGRF that last gave it a bit or a group. The group is that one's.
    pub owner: Option<usize>,
    pub group: Option<GroupId>,
    pub name: Option<TextId>,
    pub singular: Option<TextId>,
    /// An amount with its unit alone.
    pub units: Option<TextId>,
    /// An amount with its unit and the cargo's name.
    pub quantity: Option<TextId>,
    pub abbreviation: Option<TextId>,
    pub icon: Option<u16>,
    /// Sixteenths of a tonne.
    pub weight: Option<u8>,
    /// Periods at full payment, then periods of slow decline.
    pub transit_periods: [Option<u8>; 2],
    pub payment: Option<u32>,
    pub rating_colour: Option<u8>,
    pub legend_colour: Option<u8>,
    pub is_freight: Option<bool>,
    pub classes: Option<u16>,
    /// What towns count it as: 00 passengers, 02 mail, 05 goods, 09 water, 0B food, otherwise nothing.
    pub town_effect: Option<u8>,
    pub callbacks: u8,
    /// In 256ths.
    pub capacity_multiplier: Option<u16>,
    /// Houses produce it as 00 passengers or 02 mail, and otherwise not. Unset, the label decides.
    pub town_production: Option<u8>,
    /// In 256ths.
    pub town_production_multiplier: Option<u16>,
    pub edits: Vec<CargoEdit>,
}

impl Cargo {
    /// Its label, if it is in the game.
    pub fn present(&self) -> Option<Label> {
        self.bit.map(|_| self.label)
    }

    pub(crate) fn set(&mut self, property: u8, mut value: Reader<'_>, origin: Origin) -> Result<(), Reason> {
        let before = self.present();
        let text = |id| Some(TextId { grf: origin.grf, id });
        match property {
            0x08 => {
                self.bit = Some(value.byte()?).filter(|&bit| bit != NO_BIT);
                self.owner = self.bit.map(|_| origin.grf).or(self.owner);
            }
            0x09 => self.name = text(value.word()?),
            0x0A => self.singular = text(value.word()?),
            0x0B | 0x1B => self.units = text(value.word()?),
            0x0C | 0x1C => self.quantity = text(value.word()?),
            0x0D => self.abbreviation = text(value.word()?),
            0x0E => self.icon = Some(value.word()?),
            0x0F => self.weight = Some(value.byte()?),
            0x10 | 0x11 => self.transit_periods[usize::from(property - 0x10)] = Some(value.byte()?),
            0x12 => self.payment = Some(value.dword()?),
            0x13 => self.rating_colour = Some(value.byte()?),
            0x14 => self.legend_colour = Some(value.byte()?),
            0x15 => self.is_freight = Some(value.byte()? != 0),
            0x16 => self.classes = Some(value.word()?),
            0x17 => self.label = value.label()?,
            0x18 => self.town_effect = Some(value.byte()?),
            0x1A => self.callbacks = value.byte()?,
            0x1D => self.capacity_multiplier = Some(value.word()?.max(1)),
            0x1E => self.town_production = Some(value.byte()?),
            0x1F => self.town_production_multiplier = Some(value.word()?.max(1)),
            _ => {}
        }
        self.edits.push(CargoEdit { origin, property, before, after: self.present() });
        Ok(())
    }
}

/// The cargo slots, which all NewGRFs share.
#[derive(Clone, Debug)]
pub struct Cargoes {
    /// All 64.
    pub slots: Vec<Cargo>,
}

impl Cargoes {
    pub(crate) fn new(climate: Climate) -> Self {
        let mut slots = vec![Cargo::default(); CARGO_SLOTS];
        // The one gap among a climate's first twelve slots has a label that stands for no cargo.
        slots[..12].iter_mut().for_each(|cargo| cargo.label = Label([0xFF; 4]));
        for (slot, label, bit) in original_cargoes(climate) {
            let (original, bit) = (Some(label), Some(bit));
            slots[slot] = Cargo { original, original_bit: bit, bit, label, ..Cargo::default() };
        }
        Self { slots }
    }

    /// The cargoes in the game, with their slots.
    pub fn present(&self) -> impl Iterator<Item = (u8, &Cargo)> {
        (0..).zip(&self.slots).filter(|(_, cargo)| cargo.bit.is_some())
    }

    /// Of two slots with one label, the game uses the lower.
    pub fn slot_of(&self, label: Label) -> Option<u8> {
        let found = self.present().find(|(_, cargo)| cargo.label == label);
        found.filter(|_| is_cargo(label)).map(|(slot, _)| slot)
    }

    /// A number is a slot in old files, and otherwise a place in the `table` or, without one, a bit.
    pub(super) fn translate(&self, number: u8, table: &[Label], is_slot: bool, sprite: u32) -> CargoRef {
        let (slot, wanted) = if is_slot {
            let cargo = self.slots.get(usize::from(number));
            (cargo.and_then(|it| it.bit).map(|_| number), cargo.and_then(|it| it.original))
        } else if table.is_empty() {
            let original = self.slots.iter().find(|it| it.original_bit == Some(number));
            let slot = self.present().find(|(_, it)| it.bit == Some(number)).map(|(slot, _)| slot);
            (slot, original.and_then(|it| it.original))
        } else {
            let label = table.get(usize::from(number)).copied().filter(|&label| is_cargo(label));
            (label.and_then(|label| self.slot_of(label)), label)
        };
        CargoRef { slot, label: slot.map(|slot| self.slots[usize::from(slot)].label).or(wanted), sprite }
    }
}

fn is_cargo(label: Label) -> bool {
    !matches!(label.0, [0, 0, 0, 0] | [0xFF, 0xFF, 0xFF, 0xFF])
}

impl Loaded {
    /// The slot of a cargo that a NewGRF names in a property or a callback's result.
    pub fn cargo(&self, grf: usize, number: u8) -> Option<u8> {
        let grf = self.grfs.get(grf)?;
        self.cargoes.translate(number, &grf.cargo_table, grf.format < 7, 0).slot
    }

    /// The same for refit masks, Action 3 and variables, where even old files do not name slots.
    pub fn cargo_by_bit(&self, grf: usize, number: u8) -> Option<u8> {
        self.cargoes.translate(number, &self.grfs.get(grf)?.cargo_table, false, 0).slot
    }

    /// The number by which a NewGRF is told of the cargo in a slot.
    pub fn cargo_number(&self, grf: usize, slot: u8) -> Option<u8> {
        let (cargo, table) = (self.cargoes.slots.get(usize::from(slot))?, &self.grfs.get(grf)?.cargo_table);
        let bit = cargo.bit?;
        if table.is_empty() {
            Some(bit)
        } else {
            table.iter().position(|&it| it == cargo.label).map(|it| it as u8)
        }
    }
}
