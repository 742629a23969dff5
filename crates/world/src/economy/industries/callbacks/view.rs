//! The world as one callback sees it.

use coupler_newgrf::Grf;
use coupler_newgrf::callbacks::{Environment, Registers, Scope};

use super::numbers::Callback;
use super::{Subject, land};
use crate::economy::industries::{Industry, Storage};
use crate::economy::{IndustryTile, IndustryType, Source};
use crate::{IndustryId, TileIndex, TownId, World};

/// The register that says whose storage or industries are meant, and its value for the caller's own.
pub(super) const WHOSE: u32 = 0x100;
pub(super) const OWN_GRF: u32 = u32::MAX;

/// The things that a callback concerns.
#[derive(Clone, Copy)]
pub(in crate::economy::industries) struct About<'w> {
    pub world: &'w World,
    pub kind: &'w IndustryType,
    /// It may be one that is only planned, and then has no ID.
    pub industry: Option<&'w Industry>,
    pub id: Option<IndustryId>,
    /// Absent for a type, and while an industry is being set up.
    pub at: Option<TileIndex>,
    /// Present if it is a tile's callback.
    pub part: Option<&'w IndustryTile>,
    /// The random bits of a search for a site.
    pub site_bits: u32,
}

impl<'w> About<'w> {
    pub fn kind(world: &'w World, kind: &'w IndustryType) -> Self {
        Self { world, kind, industry: None, id: None, at: None, part: None, site_bits: 0 }
    }

    #[inline]
    pub fn industry(world: &'w World, id: IndustryId) -> Option<Self> {
        let industry = world.economy.industries().get(id)?;
        let plain = Self::kind(world, world.base_data().industry_type(industry.kind)?);
        Some(Self { industry: Some(industry), id: Some(id), at: Some(industry.area.north), ..plain })
    }

    pub fn tile(world: &'w World, at: TileIndex) -> Option<Self> {
        let tile = world.map.tile(at);
        let part = world.base_data().industry_tile(tile.industry_tile()?)?;
        Some(Self { at: Some(at), part: Some(part), ..Self::industry(world, tile.industry()?)? })
    }

    pub fn of(world: &'w World, subject: Subject) -> Option<Self> {
        match subject {
            Subject::Industry(id) => Self::industry(world, id),
            Subject::Type(kind) => Some(Self::kind(world, world.base_data().industry_type(kind)?)),
            Subject::Tile(at) => Self::tile(world, at),
        }
    }

    #[inline]
    pub fn source(&self) -> Option<Source> {
        self.part.map_or(self.kind.source, |part| part.source)
    }

    #[inline]
    pub fn uses(&self, callback: Callback) -> bool {
        self.part.map_or_else(|| self.kind.uses(callback), |part| part.uses(callback))
    }
}

/// Storage as the running callback has changed it. Each half is a copy that is made at the first change.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    pub industry: Option<IndustryId>,
    pub of_industry: Storage,
    pub town: Option<(TownId, u32)>,
    pub of_town: Storage,
}

impl Draft {
    pub fn discard(&mut self) {
        (self.industry, self.town) = (None, None);
    }

    #[inline]
    fn of(&mut self, id: IndustryId, industry: &Industry) -> &mut Storage {
        if self.industry.replace(id).is_none() {
            self.of_industry.copy(industry.storage.values());
        }
        &mut self.of_industry
    }
}

pub(in crate::economy::industries) struct View<'a, 'w> {
    pub about: About<'w>,
    /// The NewGRF whose chain runs. For a tile it need not be the industry's.
    pub grf: &'w Grf,
    pub source: Source,
    pub(super) callback: u16,
    pub(super) draft: &'a mut Draft,
}

enum Thing {
    Tile,
    Industry,
    Town,
}

impl View<'_, '_> {
    #[inline]
    fn thing(&self, scope: Scope) -> Thing {
        match (self.about.part, scope) {
            (Some(_), Scope::Own) => Thing::Tile,
            (Some(_), Scope::Related) | (None, Scope::Own) => Thing::Industry,
            (None, Scope::Related) => Thing::Town,
        }
    }

    #[inline]
    fn own_storage(&self) -> Option<&Storage> {
        self.draft.industry.map(|_| &self.draft.of_industry).or(self.about.industry.map(|it| &it.storage))
    }

    /// The town's storage that a register names.
    fn town_store(&self, registers: &Registers) -> Option<(TownId, u32)> {
        let grfid = Some(registers.get(WHOSE)).filter(|&grfid| grfid != OWN_GRF);
        Some((self.about.industry?.town, grfid.unwrap_or(self.grf.id().number())))
    }

    fn tile_variable(&self, number: u8, parameter: u32) -> Option<u32> {
        let About { world, industry, at, .. } = self.about;
        let (at, map) = (at?, &world.map);
        let own = Some(map.tile(at)).filter(|tile| tile.industry().is_some());
        let near = land::nearby(map, at, parameter, true);
        Some(match number {
            0x40 => own.map_or(0, |tile| tile.industry_stage().into()),
            0x41 => land::terrain(world, at),
            0x42 => land::town_zone(world, world.economy.towns().get(world.closest_town(at)?)?, at),
            0x43 => {
                let ((x, y), (left, top)) = (map.xy(at), map.xy(industry?.area.north));
                let (x, y) = (x.wrapping_sub(left) & 0xFF, y.wrapping_sub(top) & 0xFF);
                (y & 15) << 20 | (x & 15) << 16 | y << 8 | x
            }
            0x44 => own.map_or(0, |tile| tile.frame().into()),
            0x60 => {
                land::summary(world, near, self.grf.format) | u32::from(self.own_tile(near).is_some()) << 8
            }
            0x61 => self.frame_at(near),
            0x62 => self.part_at(near),
            _ => return None,
        })
    }

    /// A tile, if it belongs to this industry.
    pub(super) fn own_tile(&self, at: TileIndex) -> Option<crate::Tile> {
        Some(self.about.world.map.tile(at))
            .filter(|tile| self.about.id.is_some() && tile.industry() == self.about.id)
    }

    pub(super) fn frame_at(&self, at: TileIndex) -> u32 {
        self.own_tile(at).map_or(u32::MAX, |tile| tile.frame().into())
    }

    /// The kind of a tile of this industry, in the numbers of the running NewGRF.
    pub(super) fn part_at(&self, at: TileIndex) -> u32 {
        const ORIGINAL: u32 = 0xFF00;
        const OF_ANOTHER_GRF: u32 = 0xFFFE;
        const NOT_THIS_INDUSTRY: u32 = 0xFFFF;
        let data = self.about.world.base_data();
        let Some(number) = self.own_tile(at).and_then(|tile| tile.industry_tile()) else {
            return NOT_THIS_INDUSTRY;
        };
        let is_overridden = data.industry_tile_itself(number).is_some_and(|it| it.overridden_by.is_some());
        match data.industry_tile(number).and_then(|part| Some((part, part.source?))) {
            None => ORIGINAL | u32::from(number),
            Some((part, source)) if source.root.is_none() && !is_overridden => {
                ORIGINAL | u32::from(part.substitute)
            }
            Some((_, source)) if source.grf == self.source.grf => source.local_id.into(),
            Some(_) => OF_ANOTHER_GRF,
        }
    }
}

impl Environment for View<'_, '_> {
    fn global(&self, number: u8) -> Option<u32> {
        const TICKS: u8 = 0x0A;
        let value = self.about.world.global_variable(self.source.grf, number)?;
        // The game turns the date, which brings these two callbacks, before it counts the tick.
        let is_early = number == TICKS && matches!(self.callback, 0x29 | 0x35);
        Some(if is_early { value.wrapping_sub(1) & 0xFFFF } else { value })
    }

    #[inline]
    fn variable(&self, scope: Scope, number: u8, parameter: u32, registers: &Registers) -> Option<u32> {
        match self.thing(scope) {
            Thing::Tile => self.tile_variable(number, parameter),
            Thing::Industry => self.industry_variable(number, parameter, registers),
            Thing::Town => self.about.world.town_variable(self.about.industry?.town, number),
        }
    }

    #[inline]
    fn has_storage(&self, scope: Scope) -> bool {
        self.about.industry.is_some() && !matches!(self.thing(scope), Thing::Tile)
    }

    #[inline]
    fn load(&self, scope: Scope, index: u32, registers: &Registers) -> u32 {
        let storage = match self.thing(scope) {
            Thing::Industry => self.own_storage(),
            Thing::Town => match self.town_store(registers) {
                wanted @ Some(_) if wanted == self.draft.town => Some(&self.draft.of_town),
                wanted => wanted.and_then(|(town, grfid)| self.about.world.town_storage(town, grfid)),
            },
            Thing::Tile => None,
        };
        storage.map_or(0, |storage| storage.get(index).cast_unsigned())
    }

    #[inline]
    fn store(&mut self, scope: Scope, index: u32, value: u32, registers: &Registers) {
        // An industry that is only planned can write nothing, not even to its town.
        let (Some(id), Some(industry)) = (self.about.id, self.about.industry) else { return };
        match self.thing(scope) {
            Thing::Industry => self.draft.of(id, industry).set(index, value.cast_signed()),
            Thing::Town if self.town_store(registers) == Some((industry.town, self.grf.id().number())) => {
                let (town, grfid) = (industry.town, self.grf.id().number());
                if self.draft.town.replace((town, grfid)).is_none() {
                    let stored = self.about.world.town_storage(town, grfid);
                    self.draft.of_town.copy(stored.map_or(&[], Storage::values));
                }
                self.draft.of_town.set(index, value.cast_signed());
            }
            Thing::Town | Thing::Tile => {}
        }
    }

    #[inline]
    fn storage(&self, scope: Scope) -> Option<&[i32]> {
        self.own_storage().filter(|_| matches!(self.thing(scope), Thing::Industry)).map(Storage::values)
    }

    #[inline]
    fn storage_mut(&mut self, scope: Scope, length: usize) -> Option<&mut [i32]> {
        let id = self.about.id.filter(|_| matches!(self.thing(scope), Thing::Industry))?;
        Some(self.draft.of(id, self.about.industry?).padded(length))
    }

    fn random_bits(&self, scope: Scope) -> u32 {
        match self.thing(scope) {
            Thing::Tile => {
                self.about.at.and_then(|at| self.own_tile(at)).map_or(0, |it| it.random_bits().into())
            }
            Thing::Industry => self.about.industry.map_or(0, |industry| industry.random.into()),
            Thing::Town => 0,
        }
    }

    #[inline]
    fn board(&self, index: u32) -> Option<u32> {
        self.about.world.board_variable(self.source.grf, index)
    }

    fn triggers(&self, scope: Scope) -> u8 {
        let tile = self.about.at.filter(|_| matches!(self.thing(scope), Thing::Tile));
        tile.and_then(|at| self.own_tile(at)).map_or(0, |tile| tile.waiting_triggers())
    }
}
