//! What NewGRFs define. A property that is `None` is as in the original that the definition starts from.

mod cargoes;
mod houses;
mod industries;
mod town_names;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use cargoes::original_cargoes;
pub use cargoes::{CARGO_SLOTS, Cargo, CargoEdit, CargoRef, Cargoes};
pub use houses::House;
pub use industries::{Industry, IndustryTile, Layout, LayoutTile, Plot};
pub use town_names::{TownNameStyle, TownNames};

use crate::callbacks::GroupId;
use crate::reader::Reader;
use crate::{Label, Origin, Reason, Stage};

/// The most cargoes that one thing accepts or produces.
pub const MAX_CARGOES: usize = 16;

/// A bid to stand in for an original. The first for each original wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Override {
    pub origin: Origin,
    pub feature: u8,
    pub original: u8,
    /// The NewGRF's own ID of the replacement.
    pub id: u16,
    /// The earlier bid, if this one lost.
    pub lost_to: Option<Origin>,
}

/// An original that is switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Removal {
    pub origin: Origin,
    pub feature: u8,
    pub original: u8,
}

/// A type of rail, road or tramway. Its other properties are among the [`Change`]s.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrackType {
    pub label: Label,
    /// Labels that it answers to when no type has them.
    pub alternates: BTreeSet<Label>,
    pub is_tram: bool,
    /// `None` for the game's own.
    pub defined: Option<Origin>,
}

impl TrackType {
    pub(crate) fn original(label: &[u8; 4], is_tram: bool) -> Self {
        Self { label: Label(*label), alternates: BTreeSet::new(), is_tram, defined: None }
    }

    /// The number of the type that has this label, or else stands in for it.
    pub fn find(types: &[Self], label: Label) -> Option<usize> {
        let own = types.iter().position(|it| it.label == label);
        own.or_else(|| types.iter().position(|it| it.alternates.contains(&label)))
    }
}

/// One step of defining something whose meaning depends on the game's original data.
#[derive(Clone, Debug)]
pub struct Change {
    pub origin: Origin,
    pub stage: Stage,
    pub feature: u8,
    /// The NewGRF's own ID. For types of track, the game's number.
    pub id: u16,
    pub what: Changed,
}

/// What a [`Change`] did.
#[derive(Clone, Debug)]
pub enum Changed {
    /// One value of Action 0, whole and after Action 6.
    Property {
        number: u8,
        bytes: Box<[u8]>,
    },
    /// Action 4 names a vehicle: see [`Loaded::vehicle_name`](crate::Loaded::vehicle_name).
    Name,
    Graphics(Arc<Graphics>),
}

/// The groups that an Action 3 attaches. Those that are not defined are left out.
#[derive(Clone, Debug, Default)]
pub struct Graphics {
    /// It is for a wagon behind the engines of the Action 3 before.
    pub is_livery_override: bool,
    /// By the NewGRF's number for the cargo. FF is the purchase list.
    pub by_cargo: Vec<(u8, GroupId)>,
    pub default: Option<GroupId>,
}

/// Reads the length of a list of cargoes.
fn list_length(value: &mut Reader<'_>, feature: u8, property: u8) -> Result<usize, Reason> {
    let length = usize::from(value.byte()?);
    if length > MAX_CARGOES { Err(Reason::TooManyCargoes { feature, property }) } else { Ok(length) }
}

/// Sets every place of a list: the first ones from `items`, and the rest to `blank`.
fn fill<T: Copy>(list: &mut [Option<T>], mut items: impl Iterator<Item = T>, blank: T) {
    list.fill_with(|| Some(items.next().unwrap_or(blank)));
}

/// How the numbers in one Action 0 are to be understood.
pub(crate) struct Source<'a> {
    pub origin: Origin,
    pub format: u8,
    pub cargo_table: &'a [Label],
    pub cargoes: &'a Cargoes,
}

impl Source<'_> {
    fn cargo(&self, number: u8) -> CargoRef {
        self.cargoes.translate(number, self.cargo_table, self.format < 7, self.origin.sprite)
    }

    fn no_cargo(&self) -> CargoRef {
        CargoRef { slot: None, label: None, sprite: self.origin.sprite }
    }

    fn text(&self, value: &mut Reader<'_>) -> Result<Option<crate::TextId>, Reason> {
        Ok(Some(crate::TextId { grf: self.origin.grf, id: value.word()? }))
    }
}
