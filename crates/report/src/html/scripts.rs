//! The page's parts about scripts: who holds what, and what each has put before the players.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::{cut, table};
use crate::layout::{counted, grouped, size};
use crate::profile::{SHOWN, percent, short_place};
use crate::text::seat;
use crate::{Profile, Script, State, Work};

/// A list with more entries than this starts folded.
const OPEN_ENTRIES: usize = 12;
const MAX_ENTRIES: usize = 5000;
const MAX_LOG_LINES: usize = 2000;
const PROFILE_ROWS: usize = 3 * SHOWN;

fn title(script: &Script) -> String {
    script.name.clone() + &seat(script.company)
}

fn state(state: State) -> Markup {
    let (word, _) = state.shown();
    html! { span.state.(word) { (word) } }
}

pub(super) fn costs(scripts: &[Script]) -> Markup {
    let rows = html! {
        @for (index, script) in scripts.iter().enumerate() {
            tr {
                td { a href={ "#script-" (index) } { (title(script)) } }
                td { (state(script.state)) }
                @for figure in [script.cost.operations, script.cost.commands, script.cost.failed_commands] {
                    td.n { (grouped(figure)) }
                }
                td.n { (size(script.cost.peak_memory)) }
            }
        }
    };
    table(&["Script", "State", "#Operations", "#Commands", "#Failed", "#Memory"], rows)
}

/// A row for each holding, so that it stays narrow however many scripts there are.
pub(super) fn capabilities(scripts: &[Script]) -> Markup {
    let names: BTreeSet<_> = scripts.iter().flat_map(|script| script.capabilities.keys()).collect();
    let rows = html! {
        @for name in &names {
            @for (script, held) in scripts.iter().filter_map(|it| Some((it, it.capabilities.get(*name)?))) {
                tr {
                    td { (name) } td { (script.name) } td { (held.mode) } td { (held.origin) }
                    td {
                        @if let Some(method) = &held.method { code { (method) } " " }
                        @if let Some((file, line)) = held.file.as_ref().zip(held.line) {
                            span.dim title=(file) { (short_place(file, line)) }
                        }
                    }
                }
            }
        }
    };
    if names.is_empty() {
        return html! { p.dim { "No script holds a capability." } };
    }
    table(&["Capability", "Script", "Mode", "Origin", "Needed by"], rows)
}

fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn work(work: &Work) -> Markup {
    let entries = || work.entries.iter().take(MAX_ENTRIES);
    let is_book = work.kind.ends_with("story pages");
    html! {
        details open[work.entries.len() <= OPEN_ENTRIES] {
            summary { (capitalised(&work.kind)) " " span.dim { (grouped(work.count)) } }
            @if is_book {
                .book { @for entry in entries() { article { p.dim { (entry.subject) } p.page { (cut(&entry.text)) } } } }
            } @else {
                dl { @for entry in entries() { dt { (cut(&entry.subject)) } dd { (cut(&entry.text)) } } }
            }
            @if work.entries.len() > MAX_ENTRIES { p.dim { "These are the first " (grouped(MAX_ENTRIES as u64)) "." } }
        }
    }
}

pub(super) fn script(index: usize, script: &Script) -> Markup {
    let log = &script.log[script.log.len().saturating_sub(MAX_LOG_LINES)..];
    html! {
        section.script id={ "script-" (index) } {
            h3 { (title(script)) " " (state(script.state)) }
            p.dim {
                (script.short_name) ", version " (script.version) ", API " (script.api_version)
                @for (name, value) in &script.settings { ", " (name) " = " (value) }
            }
            @for each in &script.work { (work(each)) }
            @if !log.is_empty() {
                details open {
                    summary {
                        "Log " span.dim {
                            @if (log.len() as u64) < script.log_lines { "the last " (grouped(log.len() as u64)) " of " }
                            (counted(script.log_lines, "line", "lines")) ", by tick"
                        }
                    }
                    pre.log {
                        @for line in log {
                            span.dim { (format!("{:>8}  ", line.tick)) } span.(line.level) { (cut(&line.text)) } "\n"
                        }
                    }
                }
            }
        }
    }
}

fn share(part: u64, whole: u64) -> Markup {
    let share = percent(part, whole);
    html! { td.n.share style={ "background-size:" (share) " 100%" } { (share) } }
}

pub(super) fn profile(profile: &Profile) -> Markup {
    let is_timed = profile.callbacks.iter().any(|it| it.nanoseconds.is_some());
    let weight = |it: &crate::CallbackCost| it.nanoseconds.unwrap_or(it.calls);
    let all = profile.callbacks.iter().map(weight).sum();
    let callbacks = html! {
        @for it in profile.callbacks.iter().take(PROFILE_ROWS) {
            tr {
                td { (it.title()) } td { (it.subject) } td { (it.newgrf) } td.n { (grouped(it.calls)) }
                (share(weight(it), all))
                @if is_timed { @for time in it.times() { td.n { (time) } } }
            }
        }
    };
    let columns = ["Callback", "Of", "NewGRF", "#Calls", "#Share", "#µs", "#ns each"];
    html! {
        @for script in &profile.scripts {
            h3 { (script.name) " " span.dim { (counted(script.operations, "operation", "operations")) } }
            (table(&["Function", "Place", "#Calls", "#With callees", "#Operations", "#Share"], html! {
                @for it in script.functions.iter().take(SHOWN) {
                    tr {
                        td { code { (it.name) } } td.dim title=(it.file) { (short_place(&it.file, it.line)) }
                        @for figure in [it.calls, it.total_operations, it.operations] { td.n { (grouped(figure)) } }
                        (share(it.operations, script.operations))
                    }
                }
            }))
            details {
                summary { "By line" }
                (table(&["Code", "Place", "#Runs", "#Operations", "#Share"], html! {
                    @for it in script.lines.iter().take(PROFILE_ROWS) {
                        tr {
                            td { code { (it.text) } } td.dim title=(it.file) { (short_place(&it.file, it.line)) }
                            td.n { (grouped(it.runs)) } td.n { (grouped(it.operations)) }
                            (share(it.operations, script.operations))
                        }
                    }
                }))
            }
        }
        @if !profile.callbacks.is_empty() {
            h3 { "NewGRF callbacks" }
            (table(&columns[..if is_timed { 7 } else { 5 }], callbacks))
        }
    }
}
