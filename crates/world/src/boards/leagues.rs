//! League tables and their rows, which the script API calls elements.

use coupler_savegame::{Record, Result, Savegame};
use serde::{Deserialize, Serialize};

use super::{Board, Target, is_audience, saved_audience, saved_text};
use crate::{CompanyId, ScriptId, Text, World};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Leagues {
    pub tables: Board<League, 255>,
    pub rows: Board<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct League {
    pub title: Text,
    pub header: Option<Text>,
    pub footer: Option<Text>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub table: u32,
    pub entrant: Entrant,
    /// Higher ratings stand higher in the table. Players see only the score.
    pub rating: i64,
    pub score: Text,
}

/// Who or what a row is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    /// Whose colour the row shows.
    pub company: Option<CompanyId>,
    pub text: Text,
    pub link: Target,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LeagueCommand {
    CreateTable(League),
    CreateRow(Row),
    SetEntrant(u32, Entrant),
    SetScore { row: u32, rating: i64, score: Text },
    RemoveRow(u32),
}

impl Leagues {
    /// The rows of one of a script's tables, from first place to last.
    pub fn standings(&self, script: ScriptId, table: u32) -> Vec<&Row> {
        let mut rows: Vec<_> =
            self.rows.of(script).map(|(_, row)| row).filter(|row| row.table == table).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.rating));
        rows
    }

    pub(super) fn load(save: &Savegame) -> Result<Self> {
        let table = |record: &Record| {
            Ok(League {
                title: saved_text(record, "title")?,
                header: Text::from_saved(&record.text("header")?),
                footer: Text::from_saved(&record.text("footer")?),
            })
        };
        let row = |record: &Record| {
            let link = Target::from_link(record.int("link.type")?, record.int("link.target")?);
            Ok(Row {
                table: record.int("table")?,
                entrant: Entrant {
                    company: saved_audience(record)?,
                    text: saved_text(record, "text")?,
                    link: link.unwrap_or(Target::None),
                },
                // OpenTTD 13.0 stores the rating unsigned.
                rating: record.int::<i128>("rating")? as i64,
                score: saved_text(record, "score")?,
            })
        };
        Ok(Self { tables: Board::load(save, "LEAT", table)?, rows: Board::load(save, "LEAE", row)? })
    }
}

impl LeagueCommand {
    pub(super) fn is_allowed(&self, world: &World, script: ScriptId) -> bool {
        let Leagues { tables, rows } = &world.boards.leagues;
        let exists =
            |entrant: &Entrant| is_audience(world, entrant.company) && entrant.link.exists(world, script);
        match self {
            Self::CreateTable(_) => tables.has_room(),
            Self::CreateRow(row) => {
                rows.has_room() && tables.get(script, row.table).is_some() && exists(&row.entrant)
            }
            Self::SetEntrant(row, entrant) => rows.get(script, *row).is_some() && exists(entrant),
            Self::SetScore { row, .. } | Self::RemoveRow(row) => rows.get(script, *row).is_some(),
        }
    }

    pub(super) fn execute(self, leagues: &mut Leagues, script: ScriptId) -> Option<u32> {
        match self {
            Self::CreateTable(league) => return leagues.tables.add(Some(script), league),
            Self::CreateRow(row) => return leagues.rows.add(Some(script), row),
            Self::SetEntrant(id, entrant) => leagues.rows.change(id, |row| row.entrant = entrant),
            Self::SetScore { row, rating, score } => {
                leagues.rows.change(row, |row| (row.rating, row.score) = (rating, score))
            }
            Self::RemoveRow(id) => _ = leagues.rows.remove(id),
        }
        None
    }
}
