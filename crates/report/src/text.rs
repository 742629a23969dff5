//! The summary for people: short, with a few examples of each thing. The JSON form has all of them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anstyle::{AnsiColor, Style};
use coupler_diagnostics::Severity;

use crate::layout::{Cell, cell, counted, grouped, one_line, size, table, wrapped};
use crate::{Command, Entry, Holding, LogLine, Report, Run, Script, State, Work, World};

const EXAMPLES: usize = 3;
const LOG_EXAMPLES: usize = 2;
pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();

impl State {
    pub(crate) fn shown(self) -> (&'static str, Style) {
        match self {
            State::Running => ("running", AnsiColor::Green.on_default()),
            State::Finished => ("finished", AnsiColor::Yellow.on_default()),
            State::Dead => ("dead", AnsiColor::Red.on_default()),
        }
    }
}

/// What follows the name of an AI.
pub(crate) fn seat(company: Option<u8>) -> String {
    company.map(|company| format!(" (company {company})")).unwrap_or_default()
}

impl Report {
    /// The summary with ANSI styles, for a stream that strips them where they are not wanted.
    ///
    /// That of `check` includes the diagnostics, which are its findings. `run` has shown its own as
    /// they arose, and has no summary unless the scripts started.
    pub fn summary(&self) -> String {
        if let Some(inspection) = &self.inspection {
            return inspection.summary(self);
        }
        let Some(world) = &self.world else { return String::new() };
        let mut parts = vec![heading(world, self.run.as_ref())];
        parts.extend(crate::newgrfs::summary(&self.newgrfs));
        if let Some(spread) = &self.spread {
            parts[0] += &spread.period(&world.date);
            return [parts, spread.summary()].concat().join("\n");
        }
        parts.extend(crate::flows::summary(&self.flows, self.run.is_some()));
        match (self.command, &self.run) {
            (Command::Run, None) | (Command::Inspect, _) => return String::new(),
            (Command::Run, Some(run)) => {
                let production =
                    self.production.iter().filter(|it| it.is_from_newgrfs || self.scripts.is_empty());
                parts.extend(production.filter_map(|production| production.summary()));
                parts.extend(self.bridge.iter().filter_map(|traffic| traffic.summary()));
                parts.extend(self.trace.iter().map(|trace| trace.summary()));
                parts.extend(self.scripts.iter().map(deeds));
                parts.extend((!self.scripts.is_empty()).then(|| costs(&self.scripts, run)));
                parts.extend(self.profile.iter().map(crate::Profile::summary));
            }
            (Command::Check, _) => {
                parts.extend(self.scripts.iter().map(holdings));
                parts.extend(self.diagnostics.iter().map(|diagnostic| diagnostic.render(true) + "\n"));
                parts.push(self.verdict());
            }
        }
        parts.join("\n")
    }

    fn verdict(&self) -> String {
        let count =
            |severity| self.diagnostics.iter().filter(|found| found.severity == severity).count() as u64;
        let (style, verdict) = match (count(Severity::Error), self.scripts.len()) {
            (0, 0) if self.newgrfs.len() == 1 => (AnsiColor::Green, "The NewGRF is active".into()),
            (0, 0) if !self.newgrfs.is_empty() => (AnsiColor::Green, "Every NewGRF is active".into()),
            (0, 0) => (AnsiColor::Yellow, "There is no script to check".into()),
            (0, 1) => (AnsiColor::Green, "The script can start".into()),
            (0, scripts) => {
                (AnsiColor::Green, format!("No conflicts: the {scripts} scripts can run together"))
            }
            (errors, _) => (AnsiColor::Red, format!("Found {}", counted(errors, "error", "errors"))),
        };
        let warnings = match count(Severity::Warning) {
            0 => String::new(),
            warnings => format!(" ({})", counted(warnings, "warning", "warnings")),
        };
        format!("{0}{verdict}{0:#}{warnings}.\n", style.on_default().bold())
    }
}

fn heading(world: &World, run: Option<&Run>) -> String {
    let mut text = format!(
        "{BOLD}{}{BOLD:#}\n  {}, {} x {}, {}, {}, {}, {}\n",
        one_line(world.savegame.as_deref().unwrap_or("Built-in world")),
        world.climate,
        world.width,
        world.height,
        counted(world.towns, "town", "towns"),
        counted(world.industries, "industry", "industries"),
        counted(world.companies, "company", "companies"),
        counted(world.vehicles, "vehicle", "vehicles"),
    );
    if let Some(run) = run {
        let ticks = counted(run.ticks, "tick", "ticks");
        let paused = if run.paused { ", paused at the end" } else { "" };
        text += &format!("  {} to {}, {ticks}, seed {}{paused}\n", world.date, run.end_date, run.seed);
    }
    text
}

fn title(script: &Script) -> String {
    let (name, short_name) = (one_line(&script.name), one_line(&script.short_name));
    let seat = script.company.map(|company| format!("AI of company {company}, ")).unwrap_or_default();
    format!(
        "{BOLD}{name}{BOLD:#} [{short_name}] {DIM}{seat}version {}, API {}{DIM:#}\n",
        script.version, script.api_version
    )
}

/// Rows for a count, a label and a few lines.
fn section(count: Option<u64>, label: &str, lines: Vec<String>) -> Vec<Vec<Cell>> {
    let mut heads = Some([cell(count.map(grouped).unwrap_or_default()).right(), cell(label).styled(BOLD)]);
    let row = |line| heads.take().unwrap_or([cell(""), cell("")]).into_iter().chain([cell(line)]).collect();
    lines.into_iter().map(row).collect()
}

/// What a script did in a run.
fn deeds(script: &Script) -> String {
    let held = script.capabilities.iter().map(|(name, held)| format!("{name} ({})", held.mode));
    let mut rows = section(None, "holds", wrapped(held));
    let mut add = |count, plural: &str, lines| {
        rows.extend(section(Some(count), &singular_if_one(count, plural), lines));
    };
    for work in &script.work {
        add(work.count, &work.kind, examples(work));
    }
    add(script.cost.commands, "commands", most_used(&script.cost.commands_by_method));
    add(script.cost.failed_commands, "failed commands", most_used(&script.cost.failed_by_method));
    add(script.log_lines, "log lines", last_distinct(&script.log));
    if rows.is_empty() {
        return title(script) + "  changed nothing and logged nothing\n";
    }
    title(script) + &table("  ", &rows, true)
}

fn examples(work: &Work) -> Vec<String> {
    let show = |entry: &Entry| match entry.subject.as_str() {
        "" => entry.text.clone(),
        subject => format!("{subject}: {}", entry.text),
    };
    work.entries.iter().take(EXAMPLES).map(show).collect()
}

/// One line such as `1,000 GSTown.SetText, 4 GSGoal.New, ...`, or none.
fn most_used(methods: &BTreeMap<String, u64>) -> Vec<String> {
    let mut methods: Vec<_> = methods.iter().collect();
    methods.sort_by_key(|&(_, &count)| Reverse(count));
    let mut lines = wrapped(methods.iter().map(|&(method, &count)| format!("{} {method}", grouped(count))));
    if lines.len() > 1 {
        lines = vec![format!("{} ...", lines[0])];
    }
    lines
}

/// The end of a log, without the repeats that a script's main loop leaves there.
fn last_distinct(log: &[LogLine]) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let distinct = log.iter().rev().filter(|line| !line.text.trim().is_empty() && seen.insert(&line.text));
    let mut lines: Vec<_> = distinct.take(LOG_EXAMPLES).map(|line| line.text.clone()).collect();
    lines.reverse();
    lines
}

fn singular_if_one(count: u64, plural: &str) -> String {
    match (count, plural.strip_suffix("ies")) {
        (1, Some(stem)) => format!("{stem}y"),
        (1, None) if !plural.ends_with("news") => plural.strip_suffix('s').unwrap_or(plural).to_owned(),
        _ => plural.to_owned(),
    }
}

/// The state and cost of every script, side by side.
fn costs(scripts: &[Script], run: &Run) -> String {
    let numbers = ["Operations", "Per tick", "Commands", "Failed", "Memory"].map(|name| cell(name).right());
    let header = [cell("Script"), cell("State")].into_iter().chain(numbers).map(|cell| cell.styled(BOLD));
    let mut rows = vec![header.collect()];
    for script in scripts {
        let (state, style) = script.state.shown();
        let cost = &script.cost;
        let tenths = cost.operations.saturating_mul(10) / run.ticks.max(1);
        let figures = [
            grouped(cost.operations),
            format!("{}.{}", grouped(tenths / 10), tenths % 10),
            grouped(cost.commands),
            grouped(cost.failed_commands),
            size(cost.peak_memory),
        ];
        let names = [cell(format!("{}{}", script.name, seat(script.company))), cell(state).styled(style)];
        rows.push(names.into_iter().chain(figures.map(|figure| cell(figure).right())).collect());
    }
    table("", &rows, false)
}

/// What a script holds, and where its code needs it.
fn holdings(script: &Script) -> String {
    let row = |(name, held): (&String, &Holding)| {
        let place = held.file.as_ref().zip(held.line).map(|(file, line)| format!("{file}:{line}"));
        let method = cell(held.method.as_deref().unwrap_or_default());
        vec![
            cell(name),
            cell(&held.mode),
            cell(&held.origin),
            method,
            cell(place.unwrap_or_default()).styled(DIM),
        ]
    };
    if script.company.is_some() {
        return title(script) + "  needs no capability, as it can do only what a player can\n";
    }
    let rows: Vec<_> = script.capabilities.iter().map(row).collect();
    title(script)
        + &if rows.is_empty() { "  holds no capability\n".into() } else { table("  ", &rows, false) }
}
