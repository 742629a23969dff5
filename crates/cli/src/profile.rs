//! A session's profile, as the report's plain data.

use std::cmp::Reverse;

use coupler_host::{Profile, Session};
use coupler_newgrf::callbacks::callback_name;
use coupler_report as report;

/// How much of a line's code is kept. A file may be one line.
const MAX_CODE_CHARS: usize = 200;

/// Only `is_timed` reads the wall clock.
pub fn start(session: &mut Session, is_timed: bool) {
    session.start_profiling();
    session.world().profile_callbacks(is_timed);
}

pub fn finish(session: &mut Session, is_timed: bool) -> report::Profile {
    let names = session.titles();
    let scripts = names.into_iter().zip(session.take_profiles()).map(|(name, profile)| script(name, profile));
    let mut costs = session.world().callback_costs();
    costs.sort_by_key(|it| Reverse((it.nanoseconds, it.calls)));
    let callbacks = costs.into_iter().map(|it| report::CallbackCost {
        newgrf: it.newgrf,
        subject: if it.is_for_tiles { format!("tiles of {}", it.industry_type) } else { it.industry_type },
        callback: it.callback,
        name: if it.callback == 0 { "production" } else { callback_name(it.callback).unwrap_or_default() }
            .into(),
        calls: it.calls,
        nanoseconds: is_timed.then_some(it.nanoseconds),
    });
    report::Profile { scripts: scripts.collect(), callbacks: callbacks.collect() }
}

fn script(name: String, Profile { functions, mut lines, stacks }: Profile) -> report::ScriptProfile {
    let stacks = stacks.iter().map(|it| report::Stack {
        caller: it.caller,
        function: functions[it.function].name.clone(),
        operations: it.operations,
    });
    let stacks = stacks.collect();
    let mut functions: Vec<_> = functions.into_iter().filter(|it| it.total > 0).collect();
    functions.sort_by_key(|it| Reverse(it.own));
    lines.sort_by_key(|it| Reverse(it.operations));
    let operations = functions.iter().map(|it| it.own).sum();
    let functions = functions.into_iter().map(|it| report::FunctionCost {
        name: it.name,
        file: it.place.source.name().into(),
        line: it.place.line(),
        calls: it.calls,
        operations: it.own,
        total_operations: it.total,
    });
    let lines = lines.into_iter().map(|it| report::LineCost {
        file: it.place.source.name().into(),
        line: it.place.line(),
        runs: it.runs,
        operations: it.operations,
        text: it.place.source.text()[it.place.span.range()].trim().chars().take(MAX_CODE_CHARS).collect(),
    });
    report::ScriptProfile { name, operations, functions: functions.collect(), lines: lines.collect(), stacks }
}
