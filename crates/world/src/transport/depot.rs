//! Depots for trains, road vehicles and ships.

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use crate::load::custom_name;
use crate::{DepotId, Id, Pool, TileIndex, TownId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Depot {
    pub at: TileIndex,
    pub custom_name: Option<String>,
    pub(crate) town: Option<TownId>,
    /// Tells apart the depots of one kind in one town.
    pub(crate) serial: u16,
}

pub(super) fn load(save: &Savegame) -> Result<Pool<DepotId, Depot>> {
    Pool::load(save, "DEPT", |record| {
        Ok(Some(Depot {
            at: TileIndex(record.int("xy")?),
            custom_name: custom_name(record, "name")?,
            town: record.reference("town")?.and_then(|town| TownId::from_index(town as usize)),
            serial: record.int("town_cn")?,
        }))
    })
}
