//! What a tile's graphics see when an industry is drawn by itself: a new one, on flat grass far from a town,
//! with no cargo, no animation and all random bits clear.

use crate::Loaded;
use crate::callbacks::{Environment, Registers, Scope};
use crate::definitions::{LayoutTile, Plot};

/// Red, among the company colours.
pub const COLOUR: u32 = 4;

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub loaded: &'a Loaded,
    pub grf: usize,
    /// Counted from 0.
    pub layout: usize,
    pub plots: &'a [Plot],
    pub stage: u8,
    /// The tile that is being drawn.
    pub offset: (i16, i16),
}

impl Site<'_> {
    fn tile_at(&self, offset: (i16, i16)) -> Option<LayoutTile> {
        self.plots
            .iter()
            .find(|plot| plot.offset == offset)
            .map(|plot| plot.tile)
            .filter(|&it| it != LayoutTile::Clear)
    }

    fn land(&self, offset: (i16, i16)) -> u32 {
        const OF_THIS_INDUSTRY: u32 = 8 << 24 | 1 << 8;
        let height = if self.loaded.grfs[self.grf].format < 8 { 8 } else { 1 };
        height << 16 | if self.tile_at(offset).is_some() { OF_THIS_INDUSTRY } else { 0 }
    }

    fn frame(&self, offset: (i16, i16)) -> u32 {
        self.tile_at(offset).map_or(u32::MAX, |_| 0)
    }

    fn tile_id(&self, offset: (i16, i16)) -> u32 {
        match self.tile_at(offset) {
            Some(LayoutTile::Own(id) | LayoutTile::Undefined(id)) => id.into(),
            Some(LayoutTile::Original(number)) => 0xFF00 | u32::from(number),
            _ => 0xFFFF,
        }
    }
}

impl Environment for Site<'_> {
    fn global(&self, number: u8) -> Option<u32> {
        self.loaded.global_variable(self.grf, number, &self.loaded.environment.today)
    }

    fn variable(&self, scope: Scope, number: u8, parameter: u32, _: &Registers) -> Option<u32> {
        // A tile counts from itself in both directions, and an industry from its north corner.
        let (x, y) = self.offset;
        let nearby = (x + ((parameter << 12) as i16 >> 12), y + ((parameter << 8) as i16 >> 12));
        let within = (parameter as i16 & 15, parameter as i16 >> 4 & 15);
        let [x, y] = [x, y].map(|it| u32::from(it as u8));
        Some(match (scope, number) {
            (Scope::Own, 0x40) => self.stage.into(),
            (Scope::Own, 0x41 | 0x42 | 0x44) => 0,
            (Scope::Own, 0x43) => (y & 15) << 20 | (x & 15) << 16 | y << 8 | x,
            (Scope::Own, 0x60) => self.land(nearby),
            (Scope::Own, 0x61) => self.frame(nearby),
            (Scope::Own, 0x62) => self.tile_id(nearby),
            (Scope::Own, _) => return None,
            (Scope::Related, 0x44) => self.layout as u32 + 1,
            (Scope::Related, 0x46) => self.loaded.environment.today.date as u32,
            (Scope::Related, 0x60) => self.tile_id(within),
            (Scope::Related, 0x62) => self.land(within),
            (Scope::Related, 0x63) => self.frame(within),
            (Scope::Related, 0x93) => 0x10,
            (Scope::Related, 0xA8) => COLOUR,
            (Scope::Related, _) => 0,
        })
    }

    fn has_storage(&self, scope: Scope) -> bool {
        scope == Scope::Related
    }
}
