//! `GSLeagueTable`.

use coupler_world::boards::{Command, Entrant, League, LeagueCommand, Row, Target};

use super::{INVALID_ID, audience, command, create};
use crate::bind::prelude::*;

const INVALID_TABLE: u8 = 0xFF;

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSLeagueTable.IsValidLeagueTable", |cx: &mut Ctx, id: u32| has_table(cx, id));
    b.bind("GSLeagueTable.IsValidLeagueTableElement", |cx: &mut Ctx, id: u32| has_row(cx, id));
    b.bind_or(
        "GSLeagueTable.New",
        INVALID_TABLE,
        |cx: &mut Ctx, title: TextArg, header: TextArg, footer: TextArg| {
            cx.require_deity()?;
            let league = League {
                title: cx.required_text(&title)?,
                header: cx.text(&header)?,
                footer: cx.text(&footer)?,
            };
            create(cx, Command::League(LeagueCommand::CreateTable(league)))
        },
    );
    b.bind_or(
        "GSLeagueTable.NewElement",
        INVALID_ID,
        |cx: &mut Ctx,
         table: u32,
         rating: i64,
         company: i32,
         text: TextArg,
         score: TextArg,
         kind: u8,
         number: u32| {
            cx.require_deity()?;
            cx.require(has_table(cx, table))?;
            let (company, text, score) =
                (audience(cx, company)?, cx.required_text(&text)?, cx.required_text(&score)?);
            let entrant = Entrant { company, text, link: link(cx, kind, number)? };
            create(cx, Command::League(LeagueCommand::CreateRow(Row { table, entrant, rating, score })))
        },
    );
    b.bind(
        "GSLeagueTable.UpdateElementData",
        |cx: &mut Ctx, row: u32, company: i32, text: TextArg, kind: u8, number: u32| {
            require_row(cx, row)?;
            let (company, text) = (audience(cx, company)?, cx.required_text(&text)?);
            let entrant = Entrant { company, text, link: link(cx, kind, number)? };
            command(cx, Command::League(LeagueCommand::SetEntrant(row, entrant)))
        },
    );
    b.bind("GSLeagueTable.UpdateElementScore", |cx: &mut Ctx, row: u32, rating: i64, score: TextArg| {
        require_row(cx, row)?;
        let score = cx.required_text(&score)?;
        command(cx, Command::League(LeagueCommand::SetScore { row, rating, score }))
    });
    b.bind("GSLeagueTable.RemoveElement", |cx: &mut Ctx, row: u32| {
        require_row(cx, row)?;
        command(cx, Command::League(LeagueCommand::RemoveRow(row)))
    });
}

fn has_table(cx: &Ctx, id: u32) -> bool {
    cx.world.boards().leagues.tables.get(cx.id(), id).is_some()
}

fn has_row(cx: &Ctx, id: u32) -> bool {
    cx.world.boards().leagues.rows.get(cx.id(), id).is_some()
}

fn require_row(cx: &Ctx, id: u32) -> Answer<()> {
    cx.require_deity()?;
    cx.require(has_row(cx, id))
}

fn link(cx: &Ctx, kind: u8, number: u32) -> Answer<Target> {
    Target::from_link(kind, number).filter(|link| link.exists(cx.world, cx.id())).ok_or(Stop::PRECONDITION)
}
