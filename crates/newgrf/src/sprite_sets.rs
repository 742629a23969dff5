//! The actions that real sprites follow, and the sets that Action 1 makes of them.

use crate::callbacks::SpriteSet;
use crate::reader::{Overrun, Reader};
use crate::{Reason, feature};

/// How an Action 1 is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetForm {
    /// Sets from 0.
    Basic,
    /// A set count of 0, then the first set. The game reads this one.
    Extended,
    /// 80 added to the feature, and the first set last. The game leaves these sets undefined.
    FeatureBit {
        /// The game also miscounts the sprites that follow, and loses its place in the file.
        is_miscounted: bool,
    },
}

/// One Action 1. Its sprites follow it in the file, set after set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetBlock {
    pub sprite: u32,
    pub feature: u8,
    pub first: u16,
    pub sets: u16,
    /// Sprites in each set.
    pub size: u16,
    pub form: SetForm,
}

impl SetBlock {
    pub(crate) fn read(reader: Reader<'_>, sprite: u32) -> Result<Self, Reason> {
        let as_the_game = Self::read_as_the_game(reader, sprite);
        let Some(mut block) = Self::read_feature_bit(reader, sprite) else { return as_the_game };
        let is_miscounted = as_the_game.map(|it| it.sprites()) != Ok(block.sprites());
        block.form = SetForm::FeatureBit { is_miscounted };
        Ok(block)
    }

    fn read_as_the_game(mut reader: Reader<'_>, sprite: u32) -> Result<Self, Reason> {
        let [feature, sets] = reader.array()?;
        if sets != 0 || reader.remaining() < 3 {
            let size = reader.extended()?;
            return Ok(Self { sprite, feature, first: 0, sets: sets.into(), size, form: SetForm::Basic });
        }
        let is_zero_sets = matches!(reader.rest(), [0xFF, _, _]);
        let mut next =
            || reader.extended().map_err(|it| if is_zero_sets { Reason::ZeroSets } else { it.into() });
        Ok(Self { sprite, feature, first: next()?, sets: next()?, size: next()?, form: SetForm::Extended })
    }

    fn read_feature_bit(mut reader: Reader<'_>, sprite: u32) -> Option<Self> {
        let feature = reader.byte().ok()?.checked_sub(0x80).filter(|&it| usize::from(it) < feature::COUNT)?;
        let mut next = || reader.extended().ok();
        Some(Self { sprite, feature, sets: next()?, size: next()?, first: next()?, form: SetForm::Basic })
    }

    /// How many sprites follow the action.
    pub fn sprites(&self) -> u32 {
        u32::from(self.sets) * u32::from(self.size)
    }
}

/// Sprites that an Action A puts in the place of the game's, or of those that it reserved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replacement {
    /// The game's number for the first.
    pub first: u32,
    pub count: u8,
    /// The file's number for the first.
    pub sprite: u32,
}

/// Which sprite of a set shows a building at stage 0 to 3. Each set of a layout decides for itself.
pub fn construction_sprite(set_size: u32, stage: u8) -> u32 {
    const BY_SIZE: [[u32; 4]; 4] = [[0, 0, 0, 0], [0, 0, 0, 1], [0, 1, 1, 2], [0, 1, 2, 3]];
    BY_SIZE[set_size.clamp(1, 4) as usize - 1][usize::from(stage.min(3))]
}

/// The sets that an Action 2 can name at one point of a file.
#[derive(Debug, Default)]
pub(crate) struct SpriteSets([Vec<Option<SpriteSet>>; feature::COUNT]);

impl SpriteSets {
    /// Replaces the sets that the block names, and no others. Its sprites must be in the file.
    pub fn define(&mut self, block: &SetBlock) {
        let Some(sets) = self.0.get_mut(usize::from(block.feature)).filter(|_| block.sets > 0) else {
            return;
        };
        let named = usize::from(block.first)..usize::from(block.first) + usize::from(block.sets);
        sets.resize(sets.len().max(named.end), None);
        for (index, set) in (0u32..).zip(&mut sets[named]) {
            let first = block.sprite + 1 + index * u32::from(block.size);
            *set = (block.size > 0).then_some(SpriteSet { first, count: block.size.into() });
        }
    }

    /// Empty sets count here.
    pub fn has_any(&self, feature: u8) -> bool {
        self.0.get(usize::from(feature)).is_some_and(|sets| !sets.is_empty())
    }

    pub fn get(&self, feature: u8, set: u16) -> Option<SpriteSet> {
        *self.0.get(usize::from(feature))?.get(usize::from(set))?
    }
}

/// How many of the sprites after an action belong to it.
pub(crate) fn sprites_after(action: u8, mut reader: Reader<'_>) -> Result<u32, Reason> {
    /// Adds up one byte of each record of a list.
    fn total(reader: &mut Reader<'_>, record: usize, position: usize) -> Result<u32, Overrun> {
        let count = usize::from(reader.byte()?);
        Ok(reader.take(count * record)?.chunks(record).map(|it| u32::from(it[position])).sum())
    }
    Ok(match action {
        0x01 => SetBlock::read(reader, 0)?.sprites(),
        0x05 => reader.byte().and_then(|_| reader.extended())?.into(),
        0x0A => total(&mut reader, 3, 0)?,
        0x11 => reader.word()?.into(),
        0x12 => total(&mut reader, 4, 1)?,
        _ => 0,
    })
}
