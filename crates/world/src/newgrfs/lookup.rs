//! Finds what a NewGRF means by its own numbers.

use std::collections::BTreeMap;

use coupler_newgrf::callbacks::Groups;
use coupler_newgrf::{Grf, GrfId, Loaded};
use serde::{Deserialize, Serialize};

use super::numbering::{EngineKey, SHARED};
use crate::economy::{BaseData, IndustryTypeId, generated_name};
use crate::{CargoId, EngineId, Mode, Price, World, setting};

/// The part of the base data that only NewGRFs need. A GRF ID is the number that the game makes of it.
#[derive(Debug, Default)]
pub(crate) struct Extras {
    /// By GRF ID and local number.
    pub(super) industries: BTreeMap<(u32, u16), u16>,
    pub(super) objects: BTreeMap<(u32, u16), u16>,
    pub(super) engines: BTreeMap<(u8, u32, u16), EngineId>,
    /// For each NewGRF, the GRF ID under which its engines are numbered.
    pub(super) engine_scopes: Vec<u32>,
    /// By GRF ID and local number: for each tile of a station's design, whether it has no track.
    pub(super) blocked_platforms: BTreeMap<(u32, u16), Vec<bool>>,
    /// Powers of two on prices: by price for the whole game, and by NewGRF and price for its own things.
    pub(super) price_shifts: Vec<i32>,
    pub(super) own_price_shifts: BTreeMap<(usize, usize), i32>,
    /// For each NewGRF, what its numbers for cargoes stand for. Production callbacks ask all the time.
    cargo_tables: std::sync::OnceLock<Vec<[Option<CargoId>; 256]>>,
}

/// What makes a town's name of its seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum NameStyle {
    BuiltIn(u8),
    NewGrf { grfid: u32, id: u16 },
}

impl Default for NameStyle {
    fn default() -> Self {
        Self::BuiltIn(0)
    }
}

impl BaseData {
    /// `None` for a game without any.
    pub fn newgrfs(&self) -> Option<&Loaded> {
        self.newgrfs.as_deref()
    }

    /// A NewGRF by its place in the load order.
    pub fn grf(&self, grf: usize) -> Option<&Grf> {
        self.newgrfs()?.grfs.get(grf)
    }

    fn grf_with_id(&self, grfid: u32) -> Option<&Grf> {
        self.grf(self.newgrfs()?.position(GrfId::from_number(grfid))?)
    }

    pub fn grfid(&self, grf: usize) -> u32 {
        self.grf(grf).map_or(0, |grf| grf.id().number())
    }

    pub fn grf_name(&self, grfid: u32) -> Option<String> {
        self.grf_with_id(grfid).map(|grf| grf.name.clone())
    }

    /// For messages.
    pub fn describe_grf(&self, grf: usize) -> String {
        self.grf(grf).map_or_else(String::new, |grf| format!("\"{}\" ({})", grf.name, grf.id()))
    }

    /// The version of the format that it is written in.
    pub fn grf_version(&self, grf: usize) -> u8 {
        self.grf(grf).map_or(0, |grf| grf.format)
    }

    pub fn groups(&self, grf: usize) -> Option<&Groups> {
        self.grf(grf).map(|grf| &grf.groups)
    }

    /// The cargo that a NewGRF names in a property or a callback's result.
    pub fn translate_cargo(&self, grf: usize, number: u8) -> Option<CargoId> {
        let loaded = self.newgrfs()?;
        let table = |grf| std::array::from_fn(|number| loaded.cargo(grf, number as u8).map(CargoId));
        let tables = self.extras.cargo_tables.get_or_init(|| (0..loaded.grfs.len()).map(table).collect());
        tables.get(grf)?[usize::from(number)]
    }

    /// The number by which a NewGRF is told of a cargo, or FF if it has none.
    pub fn cargo_index(&self, grf: usize, cargo: CargoId) -> u8 {
        self.newgrfs().and_then(|loaded| loaded.cargo_number(grf, cargo.0)).unwrap_or(0xFF)
    }

    /// The type that a NewGRF knows by a number of its own.
    pub fn industry_id(&self, grfid: u32, local_id: u16) -> Option<IndustryTypeId> {
        self.extras.industries.get(&(grfid, local_id)).map(|&number| number as IndustryTypeId)
    }

    pub fn object_id(&self, grfid: u32, local_id: u16) -> Option<u16> {
        self.extras.objects.get(&(grfid, local_id)).copied()
    }

    pub(crate) fn is_platform_blocked(&self, grfid: u32, local_id: u16, tile: u8) -> bool {
        let tiles = self.extras.blocked_platforms.get(&(grfid, local_id));
        tiles.and_then(|tiles| tiles.get(usize::from(tile))) == Some(&true)
    }

    pub(crate) fn engine_id(&self, grf: usize, mode: Mode, local_id: u16) -> Option<EngineId> {
        let grfid = self.extras.engine_scopes.get(grf).copied().unwrap_or(SHARED);
        self.extras.engines.get(&EngineKey { mode, grfid, local_id }.sortable()).copied()
    }

    /// The power of two by which NewGRFs multiply a price: for everything, or for one NewGRF's own things.
    pub(crate) fn price_shift(&self, price: Price, grf: Option<usize>) -> i32 {
        let shift = match grf {
            Some(grf) => self.extras.own_price_shifts.get(&(grf, price.number())),
            None => self.extras.price_shifts.get(price.number()),
        };
        shift.copied().unwrap_or(0)
    }

    /// `None` if there is no such built-in style. As in the game, one that a NewGRF no longer has gives way to
    /// the English one.
    pub(crate) fn town_name(&self, style: NameStyle, seed: u32) -> Option<String> {
        match style {
            NameStyle::BuiltIn(generator) => generated_name(generator.into(), seed),
            NameStyle::NewGrf { grfid, id } => {
                let name = self.grf_with_id(grfid).and_then(|grf| grf.town_names.generate(id.into(), seed));
                name.or_else(|| generated_name(0, seed))
            }
        }
    }
}

impl World {
    /// The style of a new town's name. The setting counts the built-in ones, and then those of the NewGRFs.
    pub(crate) fn name_style(&self) -> NameStyle {
        let built_in = (0..=u8::MAX).take_while(|&it| usize::from(it) < crate::economy::NAME_GENERATORS);
        let grfs = self.data.newgrfs().into_iter().flat_map(|loaded| &loaded.grfs);
        let added = grfs.flat_map(|grf| {
            (0..grf.town_names.styles.len() as u16)
                .map(|id| NameStyle::NewGrf { grfid: grf.id().number(), id })
        });
        let chosen = self.settings.get(setting!("game_creation.town_name")) as usize;
        built_in.map(NameStyle::BuiltIn).chain(added).nth(chosen).unwrap_or_default()
    }
}
