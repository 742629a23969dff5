//! Groups of vehicles.

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use crate::load::custom_name;
use crate::{GroupId, Id, Mode, Owner, Pool, World};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    pub custom_name: Option<String>,
    /// What its default name counts: the ID, or from OpenTTD 15 a number within the company.
    pub number: u32,
    pub owner: Owner,
    pub mode: Mode,
    pub parent: Option<GroupId>,
    pub is_protected_from_replacement: bool,
    /// The primary and secondary colour, where they differ from the company's.
    pub colours: [Option<u8>; 2],
}

/// Far deeper than anyone nests groups. It also ends a chain of parents that runs in a circle.
const MAX_DEPTH: usize = 256;

pub(super) fn load(save: &Savegame) -> Result<Pool<GroupId, Group>> {
    Pool::load(save, "GRPS", |record| {
        let mode = Mode::from_number(record.int("vehicle_type")?);
        let in_use: u8 = record.int("livery.in_use")?;
        let colour = |bit: u8, field| Ok(Some(record.int(field)?).filter(|_| in_use & bit != 0));
        Ok(Some(Group {
            custom_name: custom_name(record, "name")?,
            number: record.int_or("number", record.index())?,
            owner: Owner::from_byte(record.int("owner")?),
            mode: mode.ok_or_else(|| record.invalid("vehicle_type", "is no kind of vehicle"))?,
            parent: GroupId::from_index(record.int("parent")?),
            is_protected_from_replacement: record.int::<u8>("flags")? & 1 != 0,
            colours: [colour(1, "livery.colour1")?, colour(2, "livery.colour2")?],
        }))
    })
}

impl World {
    /// Whether `group` is `ancestor` or lies somewhere under it.
    pub fn group_is_within(&self, group: GroupId, ancestor: GroupId) -> bool {
        let parents = std::iter::successors(Some(group), |&id| self.transport.groups.get(id)?.parent);
        parents.take(MAX_DEPTH).any(|id| id == ancestor)
    }
}
