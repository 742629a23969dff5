//! The results. These types are the JSON schema, so a change that breaks readers needs a new [`SCHEMA`].

use std::collections::BTreeMap;

use coupler_diagnostics::Diagnostic;
use serde::Serialize;

use crate::{Flow, Site};

pub const SCHEMA: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Run,
    Check,
    Inspect,
}

#[derive(Debug, Serialize)]
pub struct Report {
    schema: u32,
    pub command: Command,
    /// The world as it was loaded. Absent if it could not be.
    pub world: Option<World>,
    /// Absent if nothing ran.
    pub run: Option<Run>,
    /// In place of `run`, if there were several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spread: Option<crate::spread::Spread>,
    pub scripts: Vec<Script>,
    /// As they stood at the end.
    pub flows: Vec<Flow>,
    /// The towns and industries that flows can name. Only `check` lists them.
    pub sites: Vec<Site>,
    /// The towns and industries that have texts at the end of a run.
    pub texts: Vec<SiteText>,
    /// In load order.
    pub newgrfs: Vec<crate::NewGrf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<crate::Profile>,
    /// Absent if nothing ran.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub production: Option<crate::production::Production>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<crate::production::Trace>,
    /// Absent unless the run used the bridge between scripts and NewGRFs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bridge: Option<crate::bridge::Traffic>,
    #[serde(flatten)]
    pub inspection: Option<crate::inspection::Inspection>,
    /// The pictures that `inspect` wrote.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub written: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub fn new(command: Command) -> Report {
        let (scripts, flows, sites, texts, diagnostics) = Default::default();
        Report {
            schema: SCHEMA,
            command,
            world: None,
            run: None,
            spread: None,
            scripts,
            flows,
            sites,
            texts,
            newgrfs: Vec::new(),
            profile: None,
            production: None,
            trace: None,
            bridge: None,
            inspection: None,
            written: Vec::new(),
            diagnostics,
        }
    }

    /// Writes one JSON object and a line break.
    pub fn write_json(&self, out: &mut impl std::io::Write) -> std::io::Result<()> {
        serde_json::to_writer_pretty(&mut *out, self)?;
        writeln!(out)
    }
}

#[derive(Debug, Serialize)]
pub struct World {
    /// Absent for the built-in world.
    pub savegame: Option<String>,
    pub climate: String,
    pub width: u32,
    pub height: u32,
    pub date: String,
    pub towns: u64,
    pub industries: u64,
    pub companies: u64,
    pub vehicles: u64,
}

#[derive(Debug, Serialize)]
pub struct Run {
    pub seed: u64,
    pub ticks: u64,
    pub end_date: String,
    /// Whether the world stood paused at the end.
    pub paused: bool,
    /// Of the world at the end, in hexadecimal. Only JSON needs it.
    pub state_hash: Option<String>,
}

/// Where nothing ran, `Running` says that the script would start and `Dead` that it would not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Running,
    Finished,
    Dead,
}

#[derive(Debug, Serialize)]
pub struct Script {
    pub name: String,
    pub short_name: String,
    /// The company that an AI plays. A Game Script has none.
    pub company: Option<u8>,
    pub version: i64,
    pub api_version: String,
    pub path: String,
    pub state: State,
    pub settings: BTreeMap<String, i64>,
    pub capabilities: BTreeMap<String, Holding>,
    pub cost: Cost,
    pub work: Vec<Work>,
    /// How many lines the script logged. `log` has the last of them.
    pub log_lines: u64,
    pub log: Vec<LogLine>,
}

/// How a script holds a capability, and what in its code needs it.
#[derive(Debug, Serialize)]
pub struct Holding {
    pub mode: String,
    pub origin: String,
    pub method: Option<String>,
    pub file: Option<String>,
    pub line: Option<u32>,
}

#[derive(Debug, Default, Serialize)]
pub struct Cost {
    pub operations: u64,
    pub commands: u64,
    pub failed_commands: u64,
    pub commands_by_method: BTreeMap<String, u64>,
    pub failed_by_method: BTreeMap<String, u64>,
    /// Ticks in which the script ran at all.
    pub busy_ticks: u64,
    pub peak_memory: u64,
}

/// Everything of one kind that a script has put into the world, such as its goals.
#[derive(Debug, Serialize)]
pub struct Work {
    pub kind: String,
    pub count: u64,
    pub entries: Vec<Entry>,
}

#[derive(Debug, Serialize)]
pub struct Entry {
    /// What the text belongs to, such as a town. May be empty.
    pub subject: String,
    pub text: String,
}

/// The texts of all scripts for one town or industry, joined in load order.
#[derive(Debug, Serialize)]
pub struct SiteText {
    #[serde(flatten)]
    pub site: Site,
    pub text: String,
}

#[derive(Debug, Serialize)]
pub struct LogLine {
    pub tick: u64,
    pub level: &'static str,
    pub text: String,
}
