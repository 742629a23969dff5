//! What each script has put into the world, in words.

use std::cell::Cell;

use coupler_world::boards::{Goal, Page, Sign, Subsidy};
use coupler_world::economy::{Notes, Town, TownEffect};
use coupler_world::{Company, CompanyId, Owner, ScriptId, Text, World};

use crate::shared::Shared;
use crate::{Work, WorkEntry};

/// How much is rendered of one script's texts. A few bytes of parameters can stand for a megabyte.
pub(crate) const MAX_RENDERED: usize = 16 << 20;

pub(crate) fn of(world: &World, shared: &Shared, script: ScriptId) -> Vec<Work> {
    let mut survey = Survey { world, shared, script, found: Vec::new(), rendered: Cell::new(0) };
    survey.company();
    survey.economy();
    survey.boards();
    survey.found
}

struct Survey<'a> {
    world: &'a World,
    shared: &'a Shared,
    script: ScriptId,
    found: Vec<Work>,
    rendered: Cell<usize>,
}

impl Survey<'_> {
    /// Records pairs of a subject and a text, unless there are none.
    fn add(&mut self, kind: &'static str, entries: Vec<(String, String)>) {
        if !entries.is_empty() {
            let entries = entries.into_iter().map(|(subject, text)| WorkEntry { subject, text }).collect();
            self.found.push(Work { kind, entries });
        }
    }

    /// Lists apart what is still as the savegame had it, which the script has only inherited.
    fn add_by_origin(&mut self, kinds: [&'static str; 2], entries: Vec<(bool, (String, String))>) {
        let (inherited, own): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.0);
        for (kind, entries) in kinds.into_iter().zip([own, inherited]) {
            self.add(kind, entries.into_iter().map(|entry| entry.1).collect());
        }
    }

    fn render(&self, text: &Text) -> String {
        if self.rendered.get() >= MAX_RENDERED {
            return "...".to_owned();
        }
        let rendered = self.shared.render(self.world, text);
        self.rendered.set(self.rendered.get() + rendered.len());
        rendered
    }

    /// The script's text on a town or an industry, and whether it is inherited.
    fn note(&self, notes: &Notes, name: impl Fn() -> Option<String>) -> Option<(bool, (String, String))> {
        let (_, text) = notes.iter().find(|&(author, _)| author == Some(self.script))?;
        Some((notes.is_as_saved(self.script), (name()?, self.render(text))))
    }

    /// How an AI's company stands.
    fn company(&mut self) {
        let standing = |id| {
            let Company { money, loan, .. } = self.world.companies().get(id)?;
            Some((self.world.company_name(id)?, format!("bank balance {money}, loan {loan}")))
        };
        let own = self.shared.history.member(self.script).company.and_then(standing);
        self.add("companies", own.into_iter().collect());
    }

    fn economy(&mut self) {
        let (world, script) = (self.world, Some(self.script));
        let per_town = |describe: &dyn Fn(&Town) -> Option<String>| {
            world.economy().towns().values().filter_map(|town| Some((town.name(), describe(town)?))).collect()
        };
        let texts =
            world.economy().towns().values().filter_map(|it| self.note(&it.notes, || Some(it.name())));
        self.add_by_origin(["town texts", "inherited town texts"], texts.collect());
        self.add("growth rates", per_town(&|town| (town.growth_set_by == script).then(|| growth(town))));
        self.add(
            "cargo goals",
            per_town(&|town| (town.goals_set_by == script).then(|| cargo_goals(world, town))),
        );

        let industries = world.economy().industries().iter();
        let texts = industries.filter_map(|(id, it)| self.note(&it.notes, || world.industry_name(id)));
        self.add_by_origin(["industry texts", "inherited industry texts"], texts.collect());
    }

    fn boards(&mut self) {
        let (boards, script) = (self.world.boards(), self.script);
        let goals = boards
            .goals
            .of(script)
            .map(|(id, goal)| (boards.goals.is_as_saved(id), (self.audience(goal.company), self.goal(goal))));
        self.add_by_origin(["goals", "inherited goals"], goals.collect());
        let tables = boards.leagues.tables.of(script).map(|(id, table)| {
            (boards.leagues.tables.is_as_saved(id), (self.render(&table.title), self.standings(id)))
        });
        self.add_by_origin(["league tables", "inherited league tables"], tables.collect());
        let mut pages: Vec<_> = boards.story.pages.of(script).collect();
        pages.sort_by_key(|(_, page)| page.order);
        let pages = pages.into_iter().map(|(id, page)| {
            (boards.story.pages.is_as_saved(id), (self.audience(page.company), self.page(page)))
        });
        self.add_by_origin(["story pages", "inherited story pages"], pages.collect());
        let questions =
            boards.questions.of(script).map(|it| (self.audience(it.company), self.render(&it.text)));
        self.add("open questions", questions.collect());
        // An AI's signs are those of its company that no Game Script built.
        let company = self.shared.history.member(script).company;
        let is_own = |builder: Option<ScriptId>, sign: &Sign| match company {
            Some(company) => builder.is_none() && sign.owner == Owner::Company(company),
            None => builder == Some(script),
        };
        let signs = boards.signs.board().all().filter(|&(_, builder, sign)| is_own(builder, sign));
        let signs = signs.map(|(id, _, sign)| {
            let (x, y) = self.world.map().xy(sign.tile);
            (boards.signs.board().is_as_saved(id), (format!("{x}, {y}"), sign.name.clone()))
        });
        self.add_by_origin(["signs", "inherited signs"], signs.collect());
        let subsidies = boards.subsidies.values().filter(|subsidy| subsidy.offered_by == Some(script));
        self.add("subsidies", subsidies.filter_map(|subsidy| self.subsidy(subsidy)).collect());

        let day = |date| self.world.clock().economy.calendar().split(date).to_string();
        let news = boards.news.of(script).rev().map(|(date, news)| (day(*date), self.render(&news.text)));
        self.add("latest news", news.collect());
        let messages = boards.admin_messages.of(script).rev().map(|(date, json)| (day(*date), json.clone()));
        self.add("latest admin messages", messages.collect());
    }

    fn audience(&self, company: Option<CompanyId>) -> String {
        company.and_then(|company| self.world.company_name(company)).unwrap_or_else(|| "Everyone".to_owned())
    }

    fn goal(&self, goal: &Goal) -> String {
        let progress = goal.progress.as_ref().map(|progress| format!(" ({})", self.render(progress)));
        let state = if goal.is_completed { " (completed)" } else { "" };
        format!("{}{}{state}", self.render(&goal.text), progress.unwrap_or_default())
    }

    /// A league table's rows, a line each, from the top.
    fn standings(&self, table: u32) -> String {
        let rows = self.world.boards().leagues.standings(self.script, table);
        let lines = (1..).zip(rows).map(|(rank, row)| {
            format!("{rank}. {}: {}", self.render(&row.entrant.text), self.render(&row.score))
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    /// A page's title and then its elements, a line each.
    fn page(&self, page: &Page) -> String {
        let boards = self.world.boards();
        let elements = page.elements.iter().filter_map(|&id| boards.story.elements.get(self.script, id));
        let texts = elements.filter_map(|element| {
            let goal = || boards.goals.get(self.script, element.content.reference).map(|goal| &goal.text);
            element.content.text.as_ref().or_else(goal)
        });
        page.title.iter().chain(texts).map(|text| self.render(text)).collect::<Vec<_>>().join("\n")
    }

    fn subsidy(&self, Subsidy { route, .. }: &Subsidy) -> Option<(String, String)> {
        let name = |site| self.world.site_name(site);
        let cargo = self.world.base_data().cargo(route.cargo)?;
        Some((cargo.name.clone(), format!("from {} to {}", name(route.from)?, name(route.to)?)))
    }
}

fn growth(town: &Town) -> String {
    match town.days_between_growth() {
        None => "does not grow".to_owned(),
        Some(1) => "grows every day".to_owned(),
        Some(days) => format!("grows every {days} days"),
    }
}

fn cargo_goals(world: &World, town: &Town) -> String {
    let goal = |effect: TownEffect| {
        let amount = Some(world.cargo_goal(town, effect)).filter(|&amount| amount > 0)?;
        Some(format!("{amount} {}", format!("{effect:?}").to_lowercase()))
    };
    let goals: Vec<_> = TownEffect::ALL.into_iter().filter_map(goal).collect();
    if goals.is_empty() { "needs nothing".to_owned() } else { format!("needs {} a month", goals.join(", ")) }
}
