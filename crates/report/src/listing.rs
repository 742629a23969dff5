//! What `coupler list` shows.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use anstyle::Style;
use coupler_diagnostics::Diagnostic;
use serde::Serialize;

use crate::SCHEMA;
use crate::layout::{Cell, cell, counted, one_line, table};

#[derive(Serialize)]
pub struct Listing {
    /// Those that were searched.
    pub folders: Vec<String>,
    pub scripts: Vec<Listed>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
pub struct Listed {
    pub name: String,
    pub short_name: String,
    pub version: i32,
    pub other_versions: Vec<i32>,
    pub api_version: String,
    pub author: String,
    pub description: String,
    pub path: String,
    pub is_bundle: bool,
    /// The capabilities that it shares with no other script.
    pub exclusive: Vec<String>,
    pub conflicts: Vec<Clash>,
    /// Why it cannot start.
    pub faults: Vec<String>,
}

/// Another script, and what both need.
#[derive(Serialize)]
pub struct Clash {
    pub script: String,
    pub capabilities: BTreeSet<String>,
}

impl Listing {
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Whole<'a> {
            schema: u32,
            command: &'a str,
            #[serde(flatten)]
            listing: &'a Listing,
        }
        let whole = Whole { schema: SCHEMA, command: "list", listing: self };
        serde_json::to_string_pretty(&whole).expect("it has only strings as keys") + "\n"
    }

    /// The capabilities that are fought over, grouped by the rows of the scripts that fight.
    fn contests(&self) -> BTreeMap<BTreeSet<usize>, Vec<&str>> {
        let mut rivals: BTreeMap<&str, BTreeSet<usize>> = BTreeMap::new();
        for (row, script) in self.scripts.iter().enumerate() {
            for capability in script.conflicts.iter().flat_map(|clash| &clash.capabilities) {
                rivals.entry(capability).or_default().insert(row);
            }
        }
        let mut contests: BTreeMap<_, Vec<_>> = BTreeMap::new();
        rivals.into_iter().for_each(|(capability, rows)| contests.entry(rows).or_default().push(capability));
        contests
    }
}

/// `A`, `B`, and after `Z` comes `AA`.
fn letter(number: usize) -> String {
    let last = char::from(b'A' + (number % 26) as u8);
    if number < 26 { last.into() } else { format!("{}{last}", letter(number / 26 - 1)) }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.scripts.is_empty() {
            writeln!(f, "No Game Script was found.")?;
            self.folders.iter().try_for_each(|folder| writeln!(f, "  searched {}", one_line(folder)))?;
            return writeln!(
                f,
                "Download some in OpenTTD (Check Online Content), or name a folder with --content."
            );
        }
        let contests = self.contests();
        let heading =
            ["Script", "Version", "API", "Goes with"].map(|it| cell(it).styled(Style::new().bold()));
        let mut rows: Vec<Vec<Cell>> = vec![heading.into()];
        for (row, script) in self.scripts.iter().enumerate() {
            let groups = contests.keys().enumerate().filter(|(_, rows)| rows.contains(&row));
            let groups: Vec<_> = groups.map(|(number, _)| letter(number)).collect();
            let verdict = match script.faults.first() {
                _ if script.is_bundle => "none: it is a bundle".to_owned(),
                Some(fault) => format!("none: {fault}"),
                None if groups.is_empty() => "all".to_owned(),
                None => format!("all outside {}", groups.join(", ")),
            };
            let versions = [script.version].into_iter().chain(script.other_versions.iter().rev().copied());
            let versions: Vec<_> = versions.map(|version| version.to_string()).collect();
            rows.push(vec![
                cell(&script.name),
                cell(versions.join(", ")),
                cell(&script.api_version),
                cell(verdict),
            ]);
        }
        f.write_str(&table("", &rows, true))?;
        for (number, (rows, capabilities)) in contests.iter().enumerate() {
            writeln!(f, "\n{}: these conflict over {}", letter(number), capabilities.join(", "))?;
            rows.iter().try_for_each(|&row| writeln!(f, "  {}", one_line(&self.scripts[row].name)))?;
        }
        let count = counted(self.scripts.len() as u64, "script", "scripts");
        writeln!(f, "\n{count}. To play some together: coupler bundle --script NAME --script NAME --install")
    }
}
