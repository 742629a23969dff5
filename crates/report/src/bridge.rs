//! The bridge between scripts and NewGRFs: what crossed it in a run, and what a NewGRF declares.

use serde::Serialize;
use serde_json::Value as Json;

use crate::layout::{cell, counted, grouped, table};
use crate::text::BOLD;

/// How many routes the summary lists.
const EXAMPLES: usize = 8;

#[derive(Debug, Serialize)]
pub struct Traffic {
    /// In the order of their first use.
    pub routes: Vec<Route>,
    /// The latest, oldest first.
    pub exchanges: Vec<Exchange>,
    /// As it stood at the end.
    pub board: Vec<Announcement>,
}

/// Who talks to whom, and how.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Parties {
    pub script: String,
    /// Absent for an announcement to all, and for a call that reached no NewGRF.
    pub newgrf: Option<String>,
    /// `query`, `trigger` or `board`.
    pub channel: &'static str,
    pub format: String,
}

#[derive(Debug, Serialize)]
pub struct Route {
    #[serde(flatten)]
    pub parties: Parties,
    /// A trigger to a group counts once for each industry.
    pub calls: u64,
    pub failures: u64,
}

#[derive(Debug, Serialize)]
pub struct Exchange {
    pub date: String,
    #[serde(flatten)]
    pub parties: Parties,
    pub target: String,
    /// Absent if it was not JSON.
    pub request: Option<Json>,
    /// A query's.
    pub answer: Option<Json>,
    pub failure: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Announcement {
    pub format: String,
    /// The one NewGRF that it is for.
    pub grfid: Option<String>,
    pub visible_to_ai: bool,
    pub data: Json,
}

impl Exchange {
    /// What came back, in a word or as JSON.
    pub(crate) fn reply(&self) -> String {
        self.failure
            .clone()
            .or(self.answer.as_ref().map(Json::to_string))
            .unwrap_or_else(|| "done".to_owned())
    }
}

impl Traffic {
    /// A line for each route, with what was last said on it.
    pub(crate) fn summary(&self) -> Option<String> {
        let row = |Route { parties, calls, failures }: &Route| {
            let latest = self.exchanges.iter().rfind(|it| it.parties == *parties);
            let said = latest.and_then(|it| match (&it.failure, &it.answer) {
                (None, None) => it.request.as_ref().map(Json::to_string),
                _ => Some(it.reply()),
            });
            let failed =
                if *failures == 0 { String::new() } else { format!(", {} failed", grouped(*failures)) };
            let count = cell(format!("{}{failed}", grouped(*calls))).right();
            vec![
                cell(&parties.script),
                cell(parties.channel),
                cell(&parties.format),
                count,
                cell(said.unwrap_or_default()),
            ]
        };
        let calls = counted(self.routes.iter().map(|route| route.calls).sum(), "exchange", "exchanges");
        let rows: Vec<_> = self.routes.iter().take(EXAMPLES).map(row).collect();
        let mut text = format!("{BOLD}Bridge{BOLD:#} to NewGRFs: {calls}\n{}", table("  ", &rows, true));
        if self.routes.len() > EXAMPLES {
            text += &format!("  and {} more\n", grouped((self.routes.len() - EXAMPLES) as u64));
        }
        (!self.routes.is_empty()).then_some(text)
    }
}

/// One thing that a NewGRF declares.
#[derive(Debug, Serialize)]
pub struct Format {
    /// `board`, `input` or `output`.
    pub kind: &'static str,
    /// An output has none.
    pub format: Option<String>,
    /// The parameters of variable 76 that read it, an input's variable 10, or an output's callback result.
    pub numbers: Vec<u32>,
    pub example: Json,
}

/// A line for each.
pub fn formats(formats: &[Format]) -> String {
    let row = |it: &Format| {
        let numbers = it.numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
        let place = match it.kind {
            "board" => format!("var 76[{numbers}]"),
            "input" => format!("var 10 = {numbers}"),
            _ => format!("result {numbers}"),
        };
        vec![
            cell(it.kind),
            cell(it.format.as_deref().unwrap_or_default()),
            cell(place),
            cell(it.example.to_string()),
        ]
    };
    let rows: Vec<_> = formats.iter().map(row).collect();
    format!("{BOLD}Bridge formats{BOLD:#}, with an example of each\n{}", table("  ", &rows, false))
}
