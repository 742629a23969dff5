//! Scripts in a world: starting them, running for a while, saving, and the results.

mod observing;
mod turns;

use std::rc::Rc;

use coupler_content::Strings;
use coupler_diagnostics::{Diagnostic, Severity};
use coupler_script_api::{Dialect, table};
use coupler_world::boards::Site;
use coupler_world::economy::Notes;
use coupler_world::{
    Command, Event, Id, Issuer, ScriptId, TICKS_PER_DAY, Text, Turn, World, boards, company, game,
};

use crate::addon::Catalog;
use crate::api::core::events::{EventView, Inbox};
use crate::bind::Api;
use crate::capabilities::Capabilities;
use crate::run_save::{History, Member, RunSave, SavedData};
use crate::script::{Ending, Runner, ScriptState};
use crate::selection::Prepared;
use crate::shared::Shared;
use crate::{ScriptResult, Sink, State, Verdict, api, render, work};

/// How long scripts may hold the pause at a stretch in a run that counts the world's time.
const LONGEST_PAUSE: u64 = 365 * TICKS_PER_DAY as u64;

/// How long to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// The scripts' ticks, which go on during a pause.
    Ticks(u64),
    /// The world's days, each of 74 ticks in which it is not paused.
    Days(u32),
    /// The world's months, up to the same day of the month.
    Months(u32),
    /// The world's years, up to the same day of the same month.
    Years(u32),
}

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

    /// Runs on from where the session stands. The verdict covers every death so far.
    pub fn run(&mut self, length: Length, sink: &mut dyn Sink) -> Verdict {
        if !std::mem::replace(&mut self.is_loaded, true) {
            for index in 0..self.scripts.len() {
                let load = if self.scripts[index].is_broken { Runner::give_up } else { Runner::load };
                self.with_script(index, sink, load);
            }
        }
        let is_complete = match length {
            Length::Ticks(ticks) => {
                (0..ticks).for_each(|_| _ = self.tick(sink));
                if self.first_ai < self.scripts.len() && self.shared.ai_tick == 0 && self.world.is_paused() {
                    let notice = "no AI has had a turn, as the game is paused";
                    let notice = Diagnostic::new(Severity::Note, "ais-not-run", notice);
                    sink.diagnostic(notice.help("--years lifts a savegame's pause"));
                }
                true
            }
            Length::Days(days) => {
                let mut ticks_left = u64::from(days) * u64::from(TICKS_PER_DAY);
                self.run_world(sink, |_, turn| {
                    ticks_left -= u64::from(turn.is_some());
                    ticks_left == 0
                })
            }
            Length::Months(months) => self.run_months(months.into(), sink),
            Length::Years(years) => self.run_months(u64::from(years) * 12, sink),
        };
        if is_complete { self.verdict() } else { Verdict::AddOnFault }
    }

    /// Calls each living script's `Save()`, and copies the run as it then stands. A script whose `Save()`
    /// fails dies, and keeps the data that it had before.
    pub fn save(&mut self, sink: &mut dyn Sink) -> RunSave {
        (0..self.scripts.len()).for_each(|index| self.save_script(index, sink));
        let newgrfs = self.world.newgrfs().iter().map(|it| it.filename.clone()).collect();
        let history = History { ticks: self.shared.ticks_in_all(), newgrfs, ..self.shared.history.clone() };
        RunSave { history, world: self.world.clone() }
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

    fn save_script(&mut self, index: usize, sink: &mut dyn Sink) {
        let mut data = None;
        self.with_script(index, sink, |runner, env| {
            runner.save(env).map(|saved| data = saved).err().map(Ending::Died)
        });
        let Script { state, end, .. } = &self.scripts[index];
        let member = self.shared.history.member_mut(state.id());
        let has_run = state.figures.busy_ticks > 0;
        member.random = Some(state.random.position());
        member.acquired = self.shared.capabilities.acquired(index);
        member.has_started |= has_run;
        member.meets_companies &= !has_run;
        if let Some(value) = data {
            member.data = Some(SavedData { version: state.info.version, value });
            return;
        }
        let reason = match end {
            _ if state.company.is_some_and(|company| !self.world.companies().contains(company)) => return,
            Some((State::Dead, _)) => "it is dead",
            Some(_) if member.data.is_some() => "it has finished",
            None if member.data.is_some() && has_run => "it has no Save()",
            _ => return,
        };
        let outcome = match &member.data {
            Some(earlier) => {
                format!("the run save keeps the data that version {} saved earlier", earlier.version)
            }
            None => "it will start without data when the run goes on".to_owned(),
        };
        let message = format!("{} saved nothing, as {reason}", state.title());
        sink.diagnostic(Diagnostic::warning("not-saved", message).note(outcome));
    }

    fn run_months(&mut self, months: u64, sink: &mut dyn Sink) -> bool {
        let (start, mut months_begun) = (self.world.clock().economy.ymd().day, 0);
        self.run_world(sink, |world, turn| {
            months_begun += u64::from(turn >= Some(Turn::Month));
            turn != Some(Turn::Tick) && (months_begun, world.clock().economy.ymd().day) >= (months, start)
        })
    }

    /// Runs until `is_done`, which is asked at the start, and then told what began in each tick in which the
    /// world moved. Returns false if a pause kept the time from passing.
    fn run_world(
        &mut self,
        sink: &mut dyn Sink,
        mut is_done: impl FnMut(&World, Option<Turn>) -> bool,
    ) -> bool {
        self.lift_saved_pause(sink);
        let mut turn = None;
        while !is_done(&self.world, turn) {
            turn = (0..LONGEST_PAUSE).find_map(|_| self.tick(sink));
            if turn.is_none() && !self.world.is_paused() {
                turn = self.tick(sink);
            }
            if turn.is_none() {
                sink.diagnostic(self.endless_pause());
                return false;
            }
        }
        true
    }

    fn lift_saved_pause(&mut self, sink: &mut dyn Sink) {
        let was_paused = self.world.is_paused();
        // Before the first turn, every script's pause is one that was saved.
        if self.shared.tick == 0 {
            for holder in self.world.boards().pause_holders().collect::<Vec<_>>() {
                announce(&mut self.world, holder, boards::Command::Pause(false));
            }
        }
        let lifted = self.apply(Issuer::USER, &Command::Game(game::Command::LiftSavedPause));
        if was_paused && lifted.is_ok() && !self.world.is_paused() {
            let notice = "the savegame was paused, and runs anyway so that the years can pass";
            sink.diagnostic(Diagnostic::new(Severity::Note, "pause-lifted", notice));
        }
    }

    fn endless_pause(&self) -> Diagnostic {
        let holders =
            self.world.boards().pause_holders().filter_map(|id| self.scripts.get(self.shared.index_of(id)?));
        let names: Vec<_> = holders.map(|script| script.state.info.name.as_str()).collect();
        let message = format!("{} kept the game paused for a year's worth of ticks", names.join(" and "));
        Diagnostic::error("endless-pause", message)
            .help("it may be waiting for a player; --ticks runs through a pause")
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
