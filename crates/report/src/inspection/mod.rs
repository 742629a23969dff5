//! What `coupler inspect` found in one file.

mod newgrf;
mod savegame;
mod script;

use serde::Serialize;

use crate::Report;
use crate::layout::{Cell, WIDTH, cell, one_line, table};
use crate::text::BOLD;

pub use newgrf::{Cargo, Chain, Claim, Definitions, Industry, Output, Parameter, SpriteSets};
pub use savegame::{Company, NeededNewGrf, SavedGame, SavedScript};
pub use script::{Package, Setting};

/// In JSON it is one field of the report, named after the kind of file.
#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Inspection {
    /// Its identity and status are the report's only NewGRF.
    NewGrf(Box<Definitions>),
    /// A GRF file that is no NewGRF, such as most of a base set.
    Graphics {
        path: String,
        container: u8,
        sprites: u32,
    },
    Savegame(SavedGame),
    Script(Package),
}

impl Inspection {
    pub(crate) fn summary(&self, report: &Report) -> String {
        let parts = match self {
            Self::NewGrf(definitions) => {
                report.newgrfs.iter().flat_map(|grf| definitions.summary(grf)).collect()
            }
            Self::Graphics { path, container, sprites } => {
                let kind = format!("no NewGRF, but {sprites} sprites in container {container}");
                vec![facts(path, [("Kind", kind)])]
            }
            Self::Savegame(game) => game.summary(report),
            Self::Script(package) => package.summary(report.scripts.first()),
        };
        let written = report.written.iter().map(|path| format!("Wrote {}\n", one_line(path)));
        parts.into_iter().chain(written).collect::<Vec<_>>().join("\n")
    }
}

fn title(text: &str) -> String {
    format!("{BOLD}{}{BOLD:#}\n", one_line(text))
}

/// Named values under a title, without those that are empty. Long ones go on in further lines.
fn facts<'a>(heading: &str, facts: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let rows = facts.into_iter().flat_map(|(name, value)| {
        let names = [name].into_iter().chain(std::iter::repeat(""));
        names.zip(paragraphs(&value)).map(|(name, line)| vec![cell(name), cell(line)])
    });
    title(heading) + &table("  ", &rows.collect::<Vec<_>>(), false)
}

/// The text's own lines, broken between words to fit beside a name.
fn paragraphs(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for (place, word) in text.lines().flat_map(|line| line.split_whitespace().enumerate()) {
        match lines.last_mut().filter(|line| place > 0 && line.len() + word.len() < WIDTH - 16) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// A table under a title, or nothing if it has no rows.
fn listing<const N: usize>(
    heading: &str,
    columns: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Option<String> {
    let header: Vec<Cell> = columns.map(|name| cell(name).styled(crate::text::DIM)).into();
    let rows: Vec<_> = [header].into_iter().chain(rows.map(|row| row.map(cell).into())).collect();
    (rows.len() > 1).then(|| title(heading) + &table("  ", &rows, false))
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// `0 to 2`, or the names of the values if every one has a name.
fn values<'a>(least: i64, greatest: i64, names: impl Iterator<Item = (i64, &'a String)>) -> String {
    let named: Vec<_> = names.map(|(value, name)| format!("{value} {name}")).collect();
    let range = (named.len() as i64 <= greatest - least).then(|| format!("{least} to {greatest}"));
    joined(range.into_iter().chain(named), ", ")
}
