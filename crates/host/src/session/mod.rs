//! Scripts in a world: starting them, and their results.

mod observing;
mod running;
mod saving;
mod turns;

use std::rc::Rc;

use coupler_content::Strings;
use coupler_script_api::{Dialect, table};
use coupler_world::boards::Site;
use coupler_world::economy::Notes;
use coupler_world::{Command, Event, Id, Issuer, ScriptId, Text, World, boards, company};
pub use running::Length;

use crate::addon::Catalog;
use crate::api::core::events::{EventView, Inbox};
use crate::bind::Api;
use crate::capabilities::Capabilities;
use crate::run_save::{History, Member};
use crate::script::{Runner, ScriptState};
use crate::selection::Prepared;
use crate::shared::Shared;
use crate::{ScriptResult, State, Verdict, api, render, work};

struct Script {
    state: ScriptState,
    /// Gone, with all of the script's memory, once it has ended.
    runner: Option<Runner>,
    /// Whether its code is known not to load, which has been reported.
    is_broken: bool,
    /// How and in which tick it ended.
    end: Option<(State, u64)>,
    /// What its runner had traced when it ended.
    trace: Option<coupler_squirrel_vm::Trace>,
}

/// Scripts running in a world.
pub struct Session {
    world: World,
    /// The Game Scripts, and from `first_ai` on the AIs.
    scripts: Vec<Script>,
    first_ai: usize,
    shared: Shared,
    api: Api,
    is_loaded: bool,
    /// No Game Script has a turn before this tick.
    next_turn: u64,
    /// The ticks in which the world has moved.
    world_ticks: u64,
}

impl Session {
    /// `history` has the scripts enrolled, and its seed is that of the world.
    pub(crate) fn new(
        mut world: World,
        prepared: Vec<Prepared>,
        capabilities: Capabilities,
        catalog: Catalog,
        mut history: History,
    ) -> Self {
        hand_over(&mut world, &mut history);
        for seat in prepared.iter().filter_map(|script| script.seat).filter(|seat| seat.is_new) {
            let founded = world.apply(Issuer::USER, &Command::Company(company::Command::FoundForAi));
            debug_assert_eq!(founded.map(|it| it.new_id), Ok(Some(seat.company.0.into())));
        }
        let first_ai = prepared.partition_point(|script| script.seat.is_none());
        let short_names: Vec<_> = prepared.iter().map(|script| script.info.short_name.clone()).collect();
        let events = world.take_events();
        let inboxes = prepared
            .iter()
            .map(|it| Some(first_events(it.info.dialect(), history.member(it.id), &world, &events)))
            .collect();
        let kept_strings = render::kept_strings(&history, &prepared);
        let (strings, scripts): (Vec<Strings>, Vec<Script>) = (0..)
            .zip(prepared)
            .map(|(index, script)| {
                let mut state = ScriptState::new(index, &script, &history);
                state.files = script.files;
                let has_namesake = short_names.iter().filter(|&name| *name == state.log_name).count() > 1;
                if let Some(company) = state.company.filter(|_| has_namesake) {
                    state.log_name += &format!("#{company}");
                }
                let runner = Some(Runner::new(&world, script.to_load));
                (
                    script.strings,
                    Script { state, runner, is_broken: script.is_broken, end: None, trace: None },
                )
            })
            .unzip();
        let saved_strings = render::saved_strings(&world);
        let shared = Shared {
            catalog,
            capabilities,
            history,
            strings,
            kept_strings,
            saved_strings,
            inboxes,
            traffic: crate::Traffic::default(),
            tick: 0,
            ai_tick: 0,
        };
        Self {
            world,
            scripts,
            first_ai,
            shared,
            api: Api::new(),
            is_loaded: false,
            next_turn: 0,
            world_ticks: 0,
        }
    }

    /// What has crossed the bridge to NewGRFs.
    pub fn traffic(&self) -> &crate::Traffic {
        &self.shared.traffic
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The scripts' ticks so far.
    pub fn ticks(&self) -> u64 {
        self.shared.tick
    }

    /// A text as a player would read it.
    pub fn render(&self, text: &Text) -> String {
        self.shared.render(&self.world, text)
    }

    /// A town's or an industry's texts: the savegame's, then the scripts' in load order, then absent scripts'.
    pub fn render_notes(&self, notes: &Notes) -> Vec<String> {
        let mut notes: Vec<_> = notes.iter().collect();
        notes.sort_by_key(|(author, _)| author.map(|id| self.shared.index_of(id).unwrap_or(usize::MAX)));
        notes.into_iter().map(|(_, text)| self.render(text)).collect()
    }

    /// Every town and industry that has a text, with what its window shows: all of its texts, a line each.
    pub fn site_texts(&self) -> Vec<(Site, String)> {
        let economy = self.world.economy();
        let towns = economy.towns().iter().map(|(id, town)| (Site::Town(id), &town.notes));
        let industries = economy.industries().iter().map(|(id, it)| (Site::Industry(id), &it.notes));
        let mut rendered = 0;
        let joined = |(site, notes)| {
            let text = if rendered < work::MAX_RENDERED {
                self.render_notes(notes).join("\n")
            } else {
                "...".into()
            };
            rendered += text.len();
            (site, text)
        };
        towns.chain(industries).filter(|(_, notes)| notes.iter().next().is_some()).map(joined).collect()
    }

    /// Gives a command as a player or the user would, between ticks.
    pub fn apply(
        &mut self,
        issuer: Issuer,
        command: &Command,
    ) -> Result<coupler_world::Outcome, coupler_world::Refusal> {
        let outcome = self.world.apply(issuer, command);
        self.shared.deliver_events(&mut self.world);
        outcome
    }

    /// Sends every Game Script a message, as a program on the game's admin port does. Scripts expect a JSON
    /// object, and log an error when they read anything else.
    pub fn send_from_admin_port(&mut self, json: &str) {
        let event = Rc::new(EventView::of_admin_port(json));
        self.shared.inboxes.iter_mut().flatten().for_each(|inbox| inbox.offer(&event));
    }

    /// [`Verdict::AddOnFault`] once a script has died.
    pub fn verdict(&self) -> Verdict {
        let has_dead = self.scripts.iter().any(|script| matches!(script.end, Some((State::Dead, _))));
        if has_dead { Verdict::AddOnFault } else { Verdict::Fine }
    }

    /// How each script stands, what it has cost, and what it has put into the world.
    pub fn results(&self) -> Vec<ScriptResult> {
        let result = |script: &Script| {
            let (state, ticks) = script.end.unwrap_or((State::Running, self.shared.tick));
            let work = work::of(&self.world, &self.shared, script.state.id());
            ScriptResult { ticks, work, ..result_of(&script.state, state, &self.shared.capabilities) }
        };
        self.scripts.iter().map(result).collect()
    }
}

/// Settles who owns what the savegame left, and sets the pauses of absent scripts aside.
fn hand_over(world: &mut World, history: &mut History) {
    // A script that has the run to itself stands in for the savegame's, as in the game.
    let is_alone = history.members.iter().filter(|member| member.company.is_none()).count() == 1;
    let is_heir = |&id: &ScriptId| {
        let Member { name, company, .. } = history.member(id);
        let is_named = world.saved_script().is_some_and(|it| it.name.eq_ignore_ascii_case(name));
        company.is_none() && (is_alone || is_named)
    };
    if history.heir.is_none()
        && let Some(heir) = history.order.iter().copied().find(is_heir)
    {
        history.heir = Some(heir);
        announce(world, heir, boards::Command::Inherit);
    }
    let absent: Vec<_> = world.boards().pause_holders().filter(|id| !history.order.contains(id)).collect();
    for id in absent {
        announce(world, id, boards::Command::Pause(false));
        if let Some(member) = history.members.get_mut(id.index()) {
            member.owes_pause = true;
        }
    }
    for id in history.order.clone() {
        if std::mem::take(&mut history.member_mut(id).owes_pause) {
            announce(world, id, boards::Command::Pause(true));
        }
    }
}

/// What waits for a script before its first turn: the companies that it is to meet, and the events of
/// loading the world. An AI that has just founded its company has missed everything up to then.
fn first_events(dialect: Dialect, script: &Member, world: &World, of_loading: &[Event]) -> Inbox {
    let companies = world.companies().ids().filter(|_| script.meets_companies);
    let introductions = companies.map(Event::CompanyNew).filter(|event| !of_loading.contains(event));
    let founding = script.company.map(Event::CompanyNew);
    let missed = of_loading.iter().position(|event| Some(event) == founding.as_ref()).map_or(0, |at| at + 1);
    let mut inbox = Inbox::new(dialect);
    for event in introductions.chain(of_loading[missed..].iter().cloned()) {
        inbox.offer(&Rc::new(api::view_event(&event)));
    }
    inbox
}

/// Gives a command about a script that the world never refuses.
fn announce(world: &mut World, script: ScriptId, command: boards::Command) {
    let outcome = world.apply(Issuer::deity(script), &Command::Board(command));
    debug_assert!(outcome.is_ok(), "{outcome:?}");
}

/// A script's result, without its ticks and its work.
pub(crate) fn result_of(script: &ScriptState, state: State, capabilities: &Capabilities) -> ScriptResult {
    let figures = &script.figures;
    ScriptResult {
        info: script.info.clone(),
        company: script.company,
        state,
        settings: script.settings.iter().map(|(name, value)| (name.to_owned(), value)).collect(),
        capabilities: match script.company {
            None => capabilities.held(script.index).into_iter().cloned().collect(),
            Some(_) => Vec::new(),
        },
        operations: figures.operations,
        ticks: 0,
        busy_ticks: figures.busy_ticks,
        peak_memory: figures.peak_memory,
        log_lines: figures.log_lines,
        calls: figures
            .calls
            .iter()
            .map(|(&id, &calls)| (script.info.role.spell(&table().methods()[id as usize]), calls))
            .collect(),
        work: Vec::new(),
    }
}
