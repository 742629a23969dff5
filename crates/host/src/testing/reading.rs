//! The methods of `Test` that show what a player would read, which the API has no getters for.

use coupler_squirrel_vm::{Result, Value, Vm};
use coupler_world::boards::{Element, ElementKind, Target};
use coupler_world::economy::Notes;
use coupler_world::{CompanyId, ScriptId, Text};
use serde_json::{Value as Json, json};

use super::bench::{Bench, Method};
use super::options::Given;
use super::values::from_json;
use crate::Session;

pub(super) const METHODS: &[Method] = &[
    ("Log(script?)", log),
    ("Goals(script?)", |bench, vm, args| of_scripts(bench, vm, args, goals)),
    ("Pages(script?)", |bench, vm, args| of_scripts(bench, vm, args, pages)),
    ("Questions(script?)", |bench, vm, args| of_scripts(bench, vm, args, questions)),
    ("LeagueTables(script?)", |bench, vm, args| of_scripts(bench, vm, args, league_tables)),
    ("News(script?)", |bench, vm, args| of_scripts(bench, vm, args, news)),
    ("AdminMessages(script?)", |bench, vm, args| of_scripts(bench, vm, args, admin_messages)),
    ("TownText(town)", |bench, vm, args| {
        let world = bench.session.world();
        let town = world.economy().towns().get(Given::new("town", &args[0]).town(world)?);
        Ok(window(bench, vm, None, town.map(|town| &town.notes)))
    }),
    ("IndustryText(industry)", |bench, vm, args| {
        let world = bench.session.world();
        let id = Given::new("industry", &args[0]).industry(world)?;
        let of_newgrf = world.industry_texts(id).and_then(|texts| texts.text);
        Ok(window(bench, vm, of_newgrf, world.economy().industries().get(id).map(|industry| &industry.notes)))
    }),
    ("Cargo(label)", |bench, _, args| {
        Ok(Value::Int(Given::new("label", &args[0]).cargo(bench.session.world())?.into()))
    }),
];

/// A NewGRF's text and then the scripts', a line each.
fn window(bench: &Bench, vm: &Vm, of_newgrf: Option<String>, notes: Option<&Notes>) -> Value {
    let of_scripts = notes.map(|notes| bench.session.render_notes(notes)).unwrap_or_default();
    vm.string(of_newgrf.into_iter().chain(of_scripts).collect::<Vec<_>>().join("\n")).into()
}

fn log(bench: &mut Bench, vm: &mut Vm, args: &[Value]) -> Result<Value> {
    let only = Given::new("script", &args[0]).optional(|it| it.script(bench))?;
    let is_wanted = |script| script != bench.state.index && only.is_none_or(|only| only == script);
    let lines = bench.record.lines.iter().filter(|line| line.script.is_some_and(is_wanted));
    Ok(vm.new_array(lines.map(|line| vm.string(&line.text).into()).collect()).into())
}

/// What `list` finds of the script that the argument names, or of all in load order.
fn of_scripts(
    bench: &Bench,
    vm: &Vm,
    args: &[Value],
    list: fn(&Session, ScriptId) -> Vec<Json>,
) -> Result<Value> {
    let only = Given::new("script", &args[0]).optional(|it| it.script(bench))?;
    let scripts = bench.session.states().filter(|state| only.is_none_or(|only| only == state.index));
    Ok(from_json(vm, &scripts.flat_map(|state| list(&bench.session, state.id())).collect()))
}

/// As the API numbers it: `COMPANY_INVALID` stands for everyone.
fn audience(company: Option<CompanyId>) -> i64 {
    company.map_or(-1, i64::from)
}

fn optional(session: &Session, text: &Option<Text>) -> Option<String> {
    text.as_ref().map(|text| session.render(text))
}

/// A goal's `GT_` type, and the ID of what it leads to.
fn link(target: Target) -> (u8, i64) {
    match target {
        Target::None | Target::Station(_) => (0, 0),
        Target::Tile(tile) => (1, tile.into()),
        Target::Industry(industry) => (2, industry.into()),
        Target::Town(town) => (3, town.into()),
        Target::Company(company) => (4, company.into()),
        Target::Page(page) => (5, page.into()),
    }
}

fn goals(session: &Session, script: ScriptId) -> Vec<Json> {
    let goals = session.world().boards().goals.of(script).map(|(id, goal)| {
        let (kind, destination) = link(goal.destination);
        json!({
            "id": id, "company": audience(goal.company), "text": session.render(&goal.text),
            "progress": optional(session, &goal.progress), "completed": goal.is_completed,
            "type": kind, "destination": destination,
        })
    });
    goals.collect()
}

fn pages(session: &Session, script: ScriptId) -> Vec<Json> {
    let boards = session.world().boards();
    let element = |&id: &u32| {
        let Element { kind, content, .. } = boards.story.elements.get(script, id)?;
        let goal = boards.goals.get(script, content.reference).filter(|_| *kind == ElementKind::Goal);
        let text = goal.map(|goal| &goal.text).or(content.text.as_ref()).map(|text| session.render(text));
        Some(json!({ "id": id, "type": *kind as u8, "reference": content.reference, "text": text }))
    };
    let mut pages: Vec<_> = boards.story.pages.of(script).collect();
    pages.sort_by_key(|(_, page)| page.order);
    let pages = pages.into_iter().map(|(id, page)| {
        let elements: Vec<_> = page.elements.iter().filter_map(element).collect();
        json!({ "id": id, "company": audience(page.company), "title": optional(session, &page.title), "elements": elements })
    });
    pages.collect()
}

fn questions(session: &Session, script: ScriptId) -> Vec<Json> {
    let questions = session.world().boards().questions.of(script).map(|it| {
        json!({
            "id": it.id, "company": audience(it.company), "text": session.render(&it.text),
            "type": it.kind, "buttons": it.buttons,
        })
    });
    questions.collect()
}

fn league_tables(session: &Session, script: ScriptId) -> Vec<Json> {
    let leagues = &session.world().boards().leagues;
    let tables = leagues.tables.of(script).map(|(id, table)| {
        let rows = leagues.standings(script, id).into_iter().map(|row| {
            json!({
                "company": audience(row.entrant.company), "text": session.render(&row.entrant.text),
                "score": session.render(&row.score), "rating": row.rating,
            })
        });
        json!({ "id": id, "title": session.render(&table.title), "rows": rows.collect::<Vec<_>>() })
    });
    tables.collect()
}

fn news(session: &Session, script: ScriptId) -> Vec<Json> {
    let news = session.world().boards().news.of(script);
    news.map(|(_, it)| json!({ "company": audience(it.company), "text": session.render(&it.text), "type": it.kind })).collect()
}

fn admin_messages(session: &Session, script: ScriptId) -> Vec<Json> {
    session
        .world()
        .boards()
        .admin_messages
        .of(script)
        .flat_map(|(_, json)| serde_json::from_str(json))
        .collect()
}
