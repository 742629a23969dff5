//! What a savegame or a run save holds.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{facts, joined, listing};
use crate::Report;
use crate::layout::grouped;

/// While a NewGRF is missing the world cannot be read, and only the fields up to `newgrfs` are filled.
#[derive(Debug, Default, Serialize)]
pub struct SavedGame {
    pub path: String,
    /// Of OpenTTD's format. Absent for a run save.
    pub version: Option<u16>,
    /// Of a run save.
    pub seed: Option<u64>,
    pub ticks: Option<u64>,
    pub newgrfs: Vec<NeededNewGrf>,
    pub paused: bool,
    pub scripts: Vec<SavedScript>,
    pub companies: Vec<Company>,
    /// How many there are, by the name of their type.
    pub industries: BTreeMap<String, u64>,
    /// Those that differ from the game's defaults.
    pub settings: BTreeMap<&'static str, i64>,
}

/// A NewGRF as the file records it.
#[derive(Debug, Serialize)]
pub struct NeededNewGrf {
    pub grfid: String,
    pub md5: String,
    pub filename: String,
    pub version: u32,
    pub parameters: Vec<u32>,
}

#[derive(Debug, Serialize)]
pub struct SavedScript {
    pub name: String,
    /// The company that an AI plays.
    pub company: Option<u8>,
    pub version: Option<i32>,
    pub settings: BTreeMap<String, i32>,
    pub has_data: bool,
}

#[derive(Debug, Serialize)]
pub struct Company {
    pub id: u8,
    pub name: String,
}

impl SavedGame {
    pub(super) fn summary(&self, report: &Report) -> Vec<String> {
        let kind = self
            .version
            .map_or("run save of Coupler".into(), |it| format!("savegame of OpenTTD, format {it}"));
        let run =
            self.ticks.zip(self.seed).map(|(ticks, seed)| format!("{} ticks, seed {seed}", grouped(ticks)));
        let world = report.world.iter().flat_map(|it| {
            [
                ("Map", format!("{}, {} x {}", it.climate, it.width, it.height)),
                ("Date", format!("{}{}", it.date, if self.paused { ", paused" } else { "" })),
                ("Towns", grouped(it.towns)),
                ("Industries", grouped(it.industries)),
                ("Vehicles", grouped(it.vehicles)),
            ]
        });
        let newgrfs = self.newgrfs.iter().map(|it| {
            [
                it.grfid.clone(),
                it.version.to_string(),
                it.md5.clone(),
                it.filename.clone(),
                joined(&it.parameters, " "),
            ]
        });
        let scripts = self.scripts.iter().map(|it| {
            [
                it.name.clone(),
                it.company.map_or("Game Script".into(), |company| format!("AI of company {company}")),
                joined(it.version, ""),
                if it.has_data { "yes" } else { "no" }.into(),
                joined(it.settings.iter().map(|(name, value)| format!("{name}={value}")), ", "),
            ]
        });
        let companies = self.companies.iter().map(|it| [it.id.to_string(), it.name.clone()]);
        let industries = self.industries.iter().map(|(name, &count)| [name.clone(), grouped(count)]);
        let settings = self.settings.iter().map(|(&name, value)| [name.into(), value.to_string()]);
        let parts = [
            Some(facts(
                &self.path,
                [("Kind", kind), ("Run", run.unwrap_or_default())].into_iter().chain(world),
            )),
            listing(
                "NewGRFs that it was saved with",
                ["GRFID", "Version", "MD5", "File", "Parameters"],
                newgrfs,
            ),
            crate::newgrfs::summary(&report.newgrfs),
            listing("Scripts", ["Name", "Kind", "Version", "Saved data", "Settings"], scripts),
            listing("Companies", ["ID", "Name"], companies),
            listing("Industries", ["Type", "Count"], industries),
            listing("Settings that are not the defaults", ["Name", "Value"], settings),
        ];
        parts.into_iter().flatten().collect()
    }
}
