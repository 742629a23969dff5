//! What NewGRFs keep with an industry or a town from one callback to the next.

use std::collections::BTreeMap;

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use crate::{Id, TownId, World};

const REGISTERS: usize = 256;

/// Persistent storage. The zeros at its end are left out, so that it is as quick to copy as a set is frugal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Storage(Vec<i32>);

/// The storage of towns, by the ID of the NewGRF that writes it.
pub(super) type TownStores = BTreeMap<TownId, BTreeMap<u32, Storage>>;

impl Storage {
    /// 0 past the last register.
    #[inline]
    pub fn get(&self, index: u32) -> i32 {
        self.0.get(index as usize).copied().unwrap_or(0)
    }

    /// The registers up to the last that is not 0.
    pub fn values(&self) -> &[i32] {
        &self.0
    }

    #[inline]
    pub(super) fn set(&mut self, index: u32, value: i32) {
        match index as usize {
            index if index < self.0.len() => self.0[index] = value,
            index if index < REGISTERS && value != 0 => {
                self.0.resize(index, 0);
                self.0.push(value);
            }
            _ => {}
        }
    }

    /// At least `length` registers, to be written.
    #[inline]
    pub(super) fn padded(&mut self, length: usize) -> &mut [i32] {
        self.0.resize(self.0.len().max(length), 0);
        &mut self.0
    }

    /// Takes another's values, in the memory that it has.
    pub(super) fn copy(&mut self, values: &[i32]) {
        self.0.clear();
        self.0
            .extend_from_slice(&values[..values.iter().rposition(|&it| it != 0).map_or(0, |last| last + 1)]);
    }
}

/// The stores of a savegame, by their numbers, each with its NewGRF's ID.
pub(super) struct Saved(BTreeMap<u32, (u32, Storage)>);

impl Saved {
    pub fn load(save: &Savegame) -> Result<Self> {
        let mut stores = BTreeMap::new();
        for record in save.records("PSAC")? {
            let (record, mut storage) = (record?, Storage::default());
            let values = record.ints::<u32>("storage")?.into_iter().take(REGISTERS);
            storage.copy(&values.map(u32::cast_signed).collect::<Vec<_>>());
            stores.insert(record.index(), (record.int("grfid")?, storage));
        }
        Ok(Self(stores))
    }

    pub fn get(&self, number: u32) -> Option<&Storage> {
        self.0.get(&number).map(|(_, storage)| storage)
    }

    pub fn of_towns(&self, save: &Savegame) -> Result<TownStores> {
        let mut towns = TownStores::new();
        for record in save.records("CITY")?.filter(|_| !self.0.is_empty()) {
            let record = record?;
            // References count from 1.
            for reference in record.ints::<u32>("psa_list")? {
                let store = reference.checked_sub(1).and_then(|number| self.0.get(&number));
                let (grfid, storage) = store.ok_or_else(|| record.invalid("psa_list", "names no storage"))?;
                if let Some(town) = TownId::from_index(record.index() as usize) {
                    towns.entry(town).or_default().insert(*grfid, storage.clone());
                }
            }
        }
        Ok(towns)
    }
}

impl World {
    /// What one NewGRF keeps with a town. Its ID is the four bytes of the file, lowest first.
    pub fn town_storage(&self, town: TownId, grfid: u32) -> Option<&Storage> {
        self.economy.industries.town_stores.get(&town)?.get(&grfid)
    }

    /// Every town's storage, with the ID of the NewGRF that writes it.
    pub fn town_stores(&self) -> impl Iterator<Item = (TownId, u32, &Storage)> {
        let towns = self.economy.industries.town_stores.iter();
        towns.flat_map(|(&town, stores)| stores.iter().map(move |(&grfid, storage)| (town, grfid, storage)))
    }
}
