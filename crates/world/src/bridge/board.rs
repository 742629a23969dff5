//! What scripts announce to NewGRFs.
//!
//! An entry is converted when it is set, so that variable 76 only looks a number up.

use coupler_newgrf::bridge::{Data, Invalid, LONGEST_FORMAT, MOST_ENTRIES};
use serde::{Deserialize, Serialize};

use super::Failure;
use crate::World;
use crate::stored::{Checked, require};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub format: String,
    /// The one NewGRF that it is for, from which it hides the general entry.
    pub grfid: Option<[u8; 4]>,
    pub data: Data,
    pub visible_to_ai: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Board {
    /// In the order of their formats and addresses.
    entries: Vec<Entry>,
    /// By NewGRF and parameter: the value of variable 76, where an entry has set it.
    #[serde(skip)]
    readings: Vec<Vec<Option<u32>>>,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl Entry {
    fn key(&self) -> (&str, Option<[u8; 4]>) {
        (&self.format, self.grfid)
    }

    fn check(&self) -> Result<(), Invalid> {
        if !(1..=LONGEST_FORMAT).contains(&self.format.len()) {
            return Err(Invalid::new(format!("needs a format whose name has 1 to {LONGEST_FORMAT} bytes")));
        }
        self.data.check()
    }
}

impl Board {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn find(&self, key: (&str, Option<[u8; 4]>)) -> Result<usize, usize> {
        self.entries.binary_search_by(|entry| entry.key().cmp(&key))
    }

    fn get(&self, format: &str, grfid: Option<[u8; 4]>) -> Option<&Entry> {
        self.find((format, grfid)).ok().map(|place| &self.entries[place])
    }

    pub(super) fn examine(&self, entry: &Entry) -> Result<(), Failure> {
        entry.check().map_err(Failure::Invalid)?;
        let has_room = self.entries.len() < MOST_ENTRIES || self.find(entry.key()).is_ok();
        has_room.then_some(()).ok_or(Failure::BoardFull)
    }
}

pub(super) fn announce(world: &mut World, entry: &Entry) {
    match world.board.find(entry.key()) {
        Ok(place) => world.board.entries[place] = entry.clone(),
        Err(place) => world.board.entries.insert(place, entry.clone()),
    }
    convert(world, |format| format == entry.format);
}

/// Works out what every NewGRF reads.
pub(crate) fn refresh(world: &mut World) {
    convert(world, |_| true);
}

/// While NewGRFs are being set up, they read their defaults.
pub(crate) fn forget_readings(world: &mut World) {
    world.board.readings.clear();
}

fn convert(World { board, data, .. }: &mut World, is_stale: impl Fn(&str) -> bool) {
    let grfs = data.newgrfs().map_or(&[][..], |loaded| &loaded.grfs);
    board.readings.resize(grfs.len(), Vec::new());
    for (place, grf) in grfs.iter().enumerate() {
        for (&index, variable) in grf.file.bridge.board.iter().filter(|(_, it)| is_stale(&it.format)) {
            let entry = board.get(&variable.format, Some(grf.id().0)).or(board.get(&variable.format, None));
            let value = entry.map(|entry| variable.value(&entry.data));
            let (readings, index) = (&mut board.readings[place], index as usize);
            readings.resize(readings.len().max(index + 1), None);
            readings[index] = value;
        }
    }
}

pub(crate) fn restore(world: &mut World) -> Checked {
    let entries = &world.board.entries;
    let is_ordered = entries.is_sorted_by(|before, after| before.key() < after.key());
    require(is_ordered && entries.len() <= MOST_ENTRIES, "the announcements are out of order, or too many")?;
    require(entries.iter().all(|entry| entry.check().is_ok()), "an announcement is past the limits")?;
    refresh(world);
    Ok(())
}

impl World {
    /// The entry with exactly this address.
    pub fn announcement(&self, format: &str, grfid: Option<[u8; 4]>) -> Option<&Entry> {
        self.board.get(format, grfid)
    }

    pub fn announcements(&self) -> &[Entry] {
        &self.board.entries
    }

    /// Variable 76. `None` if the NewGRF has not declared this index.
    #[inline]
    pub(crate) fn board_variable(&self, grf: usize, index: u32) -> Option<u32> {
        let announced = self.board.readings.get(grf).and_then(|readings| *readings.get(index as usize)?);
        announced.or_else(|| Some(self.data.grf(grf)?.file.bridge.board.get(&index)?.default))
    }
}
