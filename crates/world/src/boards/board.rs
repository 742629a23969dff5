//! A pool whose things each belong to one script.

use coupler_savegame::{Record, Result, Savegame};
use serde::{Deserialize, Serialize};

use crate::{Id, Pool, ScriptId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Number<const LIMIT: usize>(u32);

impl<const LIMIT: usize> Id for Number<LIMIT> {
    const LIMIT: usize = LIMIT;

    fn index(self) -> usize {
        self.0 as usize
    }

    fn from_index(index: usize) -> Option<Self> {
        (index < LIMIT).then_some(Self(index as u32))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Owned<T> {
    /// `None` for what came from the savegame and has not been inherited.
    owner: Option<ScriptId>,
    /// Whether it is still as the savegame had it.
    is_as_saved: bool,
    item: T,
}

/// All scripts draw their IDs from one series, as in the game, and each sees only its own things.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
pub struct Board<T, const LIMIT: usize = 64_000>(Pool<Number<LIMIT>, Owned<T>>);

impl<T, const LIMIT: usize> Default for Board<T, LIMIT> {
    fn default() -> Self {
        Self(Pool::default())
    }
}

impl<T, const LIMIT: usize> Board<T, LIMIT> {
    /// The thing of that ID, if it is the script's.
    pub fn get(&self, script: ScriptId, id: u32) -> Option<&T> {
        self.0.get(Number(id)).filter(|owned| script.sees(owned.owner)).map(|owned| &owned.item)
    }

    /// A script's things with their IDs, in the order of those.
    pub fn of(&self, script: ScriptId) -> impl Iterator<Item = (u32, &T)> {
        self.all().filter(move |&(_, owner, _)| script.sees(owner)).map(|(id, _, item)| (id, item))
    }

    /// Everything that players see: each thing with its ID and its owner.
    pub fn all(&self) -> impl Iterator<Item = (u32, Option<ScriptId>, &T)> {
        self.0.iter().map(|(id, owned)| (id.0, owned.owner, &owned.item))
    }

    /// One more than the highest ID ever used.
    pub fn bound(&self) -> usize {
        self.0.bound()
    }

    /// The thing of that ID with its owner, whoever that is.
    pub fn any(&self, id: u32) -> Option<(Option<ScriptId>, &T)> {
        self.0.get(Number(id)).map(|owned| (owned.owner, &owned.item))
    }

    /// Whether a thing came from the savegame, and has not been changed since.
    pub fn is_as_saved(&self, id: u32) -> bool {
        self.0.get(Number(id)).is_some_and(|owned| owned.is_as_saved)
    }

    pub(super) fn load(save: &Savegame, tag: &str, read: impl Fn(&Record) -> Result<T>) -> Result<Self> {
        // OpenTTD 12 has no league tables.
        if !save.has(tag) {
            return Ok(Self::default());
        }
        Pool::load(save, tag, |record| {
            Ok(Some(Owned { owner: None, is_as_saved: true, item: read(record)? }))
        })
        .map(Self)
    }

    pub(super) fn ids_where(&self, is_wanted: impl Fn(&T) -> bool) -> Vec<u32> {
        self.all().filter(|(_, _, item)| is_wanted(item)).map(|(id, ..)| id).collect()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn has_room(&self) -> bool {
        self.0.next_id().is_some()
    }

    pub(super) fn add(&mut self, owner: Option<ScriptId>, item: T) -> Option<u32> {
        self.0.add(Owned { owner, is_as_saved: false, item }).map(|id| id.0)
    }

    pub(super) fn change(&mut self, id: u32, change: impl FnOnce(&mut T)) {
        if let Some(owned) = self.0.get_mut(Number(id)) {
            owned.is_as_saved = false;
            change(&mut owned.item);
        }
    }

    /// Ends the loading of things that had to be changed to complete them.
    pub(super) fn mark_as_saved(&mut self) {
        self.0.values_mut().for_each(|owned| owned.is_as_saved = true);
    }

    pub(super) fn remove(&mut self, id: u32) -> Option<T> {
        self.0.remove(Number(id)).map(|owned| owned.item)
    }

    /// Gives the things without an owner to a script, as far as `is_heritable` allows.
    pub(super) fn bequeath(&mut self, heir: ScriptId, is_heritable: impl Fn(&T) -> bool) {
        for owned in self.0.values_mut().filter(|owned| is_heritable(&owned.item)) {
            owned.owner.get_or_insert(heir);
        }
    }
}
