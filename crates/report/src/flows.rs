//! The flows of cargo, and their part of the summary.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use crate::layout::{cell, counted, grouped, table, wrapped};
use crate::text::BOLD;

/// How many declared flows the summary lists.
const EXAMPLES: usize = 8;

#[derive(Debug, Serialize)]
pub struct Flow {
    /// Whether it was derived from the savegame's vehicles.
    pub estimated: bool,
    pub company: u8,
    /// The label.
    pub cargo: String,
    pub cargo_name: String,
    pub from: Site,
    pub to: Site,
    /// Units a month: the most for a declared flow, and what is expected of an estimate.
    pub amount: u32,
    /// The distance and the time that its cargo is paid for.
    pub tiles: u32,
    pub days: u32,
    /// Since it began, which may be before the run was last saved.
    pub delivered: u64,
    pub income: i64,
    /// The day on which its industry, its company or its vehicles went.
    pub ended: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Site {
    /// `town` or `industry`.
    pub kind: &'static str,
    pub id: u16,
    pub name: String,
}

/// A line for each declared flow, and the estimates in sum. `has_run` adds what they delivered.
pub(crate) fn summary(flows: &[Flow], has_run: bool) -> Option<String> {
    let (estimates, declared): (Vec<_>, Vec<_>) = flows.iter().partition(|flow| flow.estimated);
    let mut text = String::new();
    if !declared.is_empty() {
        text +=
            &format!("{BOLD}{}{BOLD:#}\n", counted(declared.len() as u64, "declared flow", "declared flows"));
        let row = |flow: &&Flow| {
            let ended = flow.ended.as_ref().map(|date| format!("until {date}, ")).unwrap_or_default();
            let delivered = has_run.then(|| cell(format!("{} delivered", grouped(flow.delivered))).right());
            let start =
                [cell(&flow.cargo_name), cell(format!("{} a month", grouped(flow.amount.into()))).right()];
            let route = cell(format!("{ended}{} to {}", flow.from.name, flow.to.name));
            start.into_iter().chain(delivered).chain([route]).collect()
        };
        text += &table("  ", &declared.iter().take(EXAMPLES).map(row).collect::<Vec<_>>(), true);
        if declared.len() > EXAMPLES {
            text += &format!("  and {} more\n", grouped((declared.len() - EXAMPLES) as u64));
        }
    }
    if !estimates.is_empty() {
        let mut totals = BTreeMap::<_, u64>::new();
        for flow in estimates.iter().filter(|flow| has_run || flow.ended.is_none()) {
            let total = totals.entry(&flow.cargo_name).or_default();
            *total = total.saturating_add(if has_run { flow.delivered } else { flow.amount.into() });
        }
        let mut totals: Vec<_> = totals.into_iter().collect();
        totals.sort_by_key(|&(_, total)| Reverse(total));
        let count = counted(estimates.len() as u64, "flow", "flows");
        let what = if has_run { "delivered" } else { "a month" };
        text += &format!("{BOLD}{count} estimated{BOLD:#} from the savegame's vehicles, {what}:\n");
        let amounts =
            totals.iter().map(|(name, total)| format!("{} {}", grouped(*total), name.to_lowercase()));
        text.extend(wrapped(amounts).into_iter().map(|line| format!("  {line}\n")));
    }
    Some(text).filter(|text| !text.is_empty())
}
