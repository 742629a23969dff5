//! Cargo monitors. Each script has its own counters.

use std::collections::BTreeMap;

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use super::Site;
use crate::{CargoId, CompanyId, IndustryId, ScriptId, TownId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Direction {
    /// Cargo from the site, which counts once it is delivered somewhere.
    Pickup,
    Delivery,
}

/// What a counter counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Monitor {
    pub direction: Direction,
    pub company: CompanyId,
    pub cargo: CargoId,
    pub site: Site,
}

impl Monitor {
    /// A savegame packs the site into bits 0 to 16, the cargo into 19 to 24 and the company into 25 to 28.
    fn unpack(direction: Direction, bits: u32) -> Self {
        let site = bits as u16;
        Self {
            direction,
            company: CompanyId((bits >> 25 & 0xF) as u8),
            cargo: CargoId((bits >> 19 & 0x3F) as u8),
            site: if bits >> 16 & 1 == 1 {
                Site::Industry(IndustryId(site))
            } else {
                Site::Town(TownId(site))
            },
        }
    }
}

/// A script's counters. They are serialised as a list, since JSON has only strings for keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<(Monitor, i32)>", into = "Vec<(Monitor, i32)>")]
struct Counters(BTreeMap<Monitor, i32>);

impl From<Vec<(Monitor, i32)>> for Counters {
    fn from(list: Vec<(Monitor, i32)>) -> Self {
        Self(list.into_iter().collect())
    }
}

impl From<Counters> for Vec<(Monitor, i32)> {
    fn from(counters: Counters) -> Self {
        counters.0.into_iter().collect()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Monitors {
    by_script: BTreeMap<ScriptId, Counters>,
    /// Those of the savegame, until a script inherits them.
    saved: Counters,
}

impl Monitors {
    /// The amount since the script last read the counter, if it is counting.
    pub fn amount(&self, script: ScriptId, monitor: Monitor) -> Option<i32> {
        self.by_script.get(&script)?.0.get(&monitor).copied()
    }

    /// A script's counters with their amounts.
    pub fn of(&self, script: ScriptId) -> impl Iterator<Item = (Monitor, i32)> {
        self.by_script
            .get(&script)
            .into_iter()
            .flat_map(|counters| &counters.0)
            .map(|(&what, &amount)| (what, amount))
    }

    pub(super) fn restart(&mut self, script: ScriptId, monitor: Monitor) {
        self.by_script.entry(script).or_default().0.insert(monitor, 0);
    }

    pub(super) fn stop(&mut self, script: ScriptId, monitor: Monitor) {
        self.by_script.get_mut(&script).map(|counters| counters.0.remove(&monitor));
    }

    pub(super) fn stop_all(&mut self, script: ScriptId) {
        self.by_script.remove(&script);
    }

    /// Adds cargo to every script's counter for it.
    pub(crate) fn count(&mut self, monitor: Monitor, amount: u32) {
        let counters = self.by_script.values_mut().filter_map(|counters| counters.0.get_mut(&monitor));
        counters.for_each(|counter| *counter = counter.saturating_add_unsigned(amount));
    }

    pub(super) fn forget(&mut self, company: CompanyId) {
        for counters in self.by_script.values_mut().chain([&mut self.saved]) {
            counters.0.retain(|monitor, _| monitor.company != company);
        }
    }

    pub(super) fn bequeath(&mut self, heir: ScriptId) {
        self.by_script.entry(heir).or_default().0.append(&mut self.saved.0);
    }

    pub(super) fn load(save: &Savegame) -> Result<Self> {
        let mut saved = Counters::default();
        for (tag, direction) in [("CMPU", Direction::Pickup), ("CMDL", Direction::Delivery)] {
            for record in save.records(tag)? {
                let record = record?;
                let amount = record.int::<u32>("amount")? as i32;
                let monitor = Monitor::unpack(direction, record.int("number")?);
                saved.0.extend(CompanyId::try_from(monitor.company.0).map(|_| (monitor, amount)));
            }
        }
        Ok(Self { by_script: BTreeMap::new(), saved })
    }
}
