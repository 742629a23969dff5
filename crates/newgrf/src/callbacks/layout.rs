//! Sprite layouts: the ground and buildings of a house, industry tile, object, airport tile or road stop.

use super::{Context, GroupError, SpriteSet};
use crate::reader::Reader;

const HAS_FLAGS: u8 = 0x40;
const PALETTE_FROM_SET: u16 = 0x08;
/// Flags that each name one register: whether to draw, and offsets to the sprite and the palette.
const IMAGE_REGISTERS: u16 = 0x07;
const FIRST_OFFSET: u16 = 0x10;
const SECOND_OFFSET: u16 = 0x20;
/// In place of a height, this marks a sprite that shares the box of the one before.
const CHILD: u8 = 0x80;

/// The picture of one tile.
#[derive(Clone, Debug)]
pub struct Layout {
    pub ground: LayoutSprite,
    pub buildings: Vec<LayoutSprite>,
}

/// One sprite of a [`Layout`], with its recolouring and its place.
#[derive(Clone, Debug)]
pub struct LayoutSprite {
    pub image: Image,
    pub palette: Image,
    pub place: Placement,
    /// 0 for plain, 1 for glass, 2 for recoloured by its palette.
    pub colouring: u8,
    /// These say what each of `registers` does.
    pub flags: u8,
    /// The registers that move, hide or change it.
    pub registers: Vec<u8>,
}

/// How a layout names a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Image {
    /// A sprite by its number in the game.
    Base(u16),
    /// A set of an Action 1, with a sprite for each stage of construction. `sprites` is `None` if undefined.
    Set { number: u16, sprites: Option<SpriteSet> },
}

/// On the ground, in a box of its own, or relative to the last box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Ground,
    Box { offset: [i8; 3], extent: [u8; 3] },
    Child { offset: [u8; 2] },
}

impl Layout {
    /// `form` counts the buildings. 0 is the short form, with one building that stands on the ground.
    pub(super) fn read(
        reader: &mut Reader,
        form: u8,
        feature: u8,
        context: &impl Context,
    ) -> Result<Self, GroupError> {
        let mut sprite = |is_ground: bool| {
            let (image, palette) = (reader.word()?, reader.word()?);
            let flags = if form & HAS_FLAGS == 0 { 0 } else { reader.word()? };
            let offsets = if is_ground { 0 } else { FIRST_OFFSET | SECOND_OFFSET };
            let unknown = flags & !(IMAGE_REGISTERS | PALETTE_FROM_SET | offsets);
            if unknown != 0 {
                return Err(GroupError::LayoutFlags(unknown));
            }
            let place = if is_ground { Placement::Ground } else { placement(reader, form)? };
            // A box takes both its X and its Y from the first offset.
            let is_pair = matches!(place, Placement::Box { .. }) && flags & FIRST_OFFSET != 0;
            let registers = (flags & !PALETTE_FROM_SET).count_ones() + u32::from(is_pair);
            let decode = |word: u16, from_set: bool| {
                let number = word & 0x3FFF;
                if from_set {
                    Image::Set { number, sprites: context.sprite_set(feature, number) }
                } else {
                    Image::Base(number)
                }
            };
            Ok(LayoutSprite {
                image: decode(image, palette & 0x8000 != 0),
                palette: decode(palette, flags & PALETTE_FROM_SET != 0),
                place,
                colouring: (image >> 14) as u8,
                flags: flags as u8,
                registers: (0..registers).map(|_| reader.byte()).collect::<Result<_, _>>()?,
            })
        };
        let ground = sprite(true)?;
        let count = if form == 0 { 1 } else { form & !HAS_FLAGS };
        let mut buildings = Vec::with_capacity(count.into());
        for _ in 0..count {
            buildings.push(sprite(false)?);
        }
        Ok(Self { ground, buildings })
    }

    pub fn sprites(&self) -> impl Iterator<Item = &LayoutSprite> {
        std::iter::once(&self.ground).chain(&self.buildings)
    }
}

fn placement(reader: &mut Reader, form: u8) -> Result<Placement, GroupError> {
    let (x, y) = (reader.byte()?, reader.byte()?);
    Ok(match if form == 0 { 0 } else { reader.byte()? } {
        CHILD => Placement::Child { offset: [x, y] },
        z => Placement::Box {
            offset: [x, y, z].map(|byte| byte as i8),
            extent: [reader.byte()?, reader.byte()?, reader.byte()?],
        },
    })
}
