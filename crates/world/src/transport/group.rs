//! Groups of vehicles.

use std::collections::BTreeSet;

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use super::Scope;
use crate::command::ensure;
use crate::company::COLOURS;
use crate::load::custom_name;
use crate::names::is_valid_name;
use crate::{CompanyId, ErrorCode, GroupId, Id, Mode, Owner, Pool, Refusal, World};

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
        self.lineage(group).any(|id| id == ancestor)
    }

    /// A group, its parent, and so on.
    fn lineage(&self, group: GroupId) -> impl Iterator<Item = GroupId> {
        std::iter::successors(Some(group), |&id| self.transport.groups.get(id)?.parent)
            .take(MAX_DEPTH)
            .inspect(|_| self.exert(3))
    }
}

/// A change to one of the issuer's groups.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GroupChange {
    /// The groups under it go too, and all their vehicles are left without a group.
    Delete,
    Rename(String),
    SetParent(GroupId),
    Protect(bool),
    /// `None` returns to the colour of its parent or its company.
    Paint {
        is_secondary: bool,
        colour: Option<u8>,
    },
}

pub(super) fn own(world: &World, company: CompanyId, id: GroupId) -> std::result::Result<&Group, ErrorCode> {
    world
        .transport
        .groups
        .get(id)
        .filter(|group| group.owner == Owner::Company(company))
        .ok_or(ErrorCode::Unknown)
}

/// Whether a company's vehicles and groups of a kind may be put in a group.
pub(super) fn admits(world: &World, company: CompanyId, id: GroupId, mode: Mode) -> bool {
    own(world, company, id).is_ok_and(|group| group.mode == mode)
}

pub(super) fn check_room_under(world: &World, parent: GroupId) -> std::result::Result<(), Refusal> {
    match world.lineage(parent).count() {
        MAX_DEPTH => Err(Refusal::Unsupported(format!("groups that are nested more than {MAX_DEPTH} deep"))),
        _ => Ok(()),
    }
}

pub(super) fn check(
    world: &World,
    company: CompanyId,
    id: GroupId,
    change: &GroupChange,
) -> std::result::Result<(), Refusal> {
    let group = own(world, company, id)?;
    let is_valid = match *change {
        GroupChange::Delete | GroupChange::Protect(_) => true,
        GroupChange::Rename(ref name) => is_valid_name(name),
        GroupChange::SetParent(parent) => {
            check_room_under(world, parent)?;
            admits(world, company, parent, group.mode) && !world.group_is_within(parent, id)
        }
        GroupChange::Paint { colour, .. } => colour.is_none_or(|colour| colour < COLOURS),
    };
    ensure(is_valid, ErrorCode::Unknown)
}

pub(super) fn create(
    world: &mut World,
    company: CompanyId,
    mode: Mode,
    parent: Option<GroupId>,
) -> Option<GroupId> {
    let groups = &mut world.transport.groups;
    let is_protected =
        parent.and_then(|parent| groups.get(parent)).is_some_and(|it| it.is_protected_from_replacement);
    groups.add(Group {
        custom_name: None,
        number: groups.next_id()?.0.into(),
        owner: Owner::Company(company),
        mode,
        parent,
        is_protected_from_replacement: is_protected,
        colours: [None; 2],
    })
}

pub(super) fn change(world: &mut World, id: GroupId, change: &GroupChange) -> Option<()> {
    let group = world.transport.groups.get_mut(id)?;
    match *change {
        GroupChange::Delete => delete(world, id),
        GroupChange::Rename(ref name) => group.custom_name = Some(name.clone()),
        GroupChange::SetParent(parent) => group.parent = Some(parent),
        GroupChange::Protect(is_on) => group.is_protected_from_replacement = is_on,
        GroupChange::Paint { is_secondary, colour } => group.colours[usize::from(is_secondary)] = colour,
    }
    Some(())
}

fn delete(world: &mut World, top: GroupId) {
    let gone: BTreeSet<_> =
        world.scan(&world.transport.groups).ids().filter(|&id| world.group_is_within(id, top)).collect();
    world.exert(world.transport.vehicles.bound() + world.transport.rules.len());
    let transport = &mut world.transport;
    for vehicle in transport.vehicles.values_mut() {
        vehicle.group.take_if(|group| gone.contains(group));
    }
    transport.rules.retain(|rule| !matches!(rule.scope, Scope::Group(group) if gone.contains(&group)));
    for id in gone {
        transport.groups.remove(id);
    }
}
