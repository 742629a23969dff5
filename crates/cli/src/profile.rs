//! A session's profile, as the report's plain data.

use std::cmp::Reverse;

use coupler_host::{Profile, Session};
use coupler_report as report;

/// How much of a line's code is kept. A file may be one line.
const MAX_CODE_CHARS: usize = 200;

pub fn start(session: &mut Session) {
    session.start_profiling();
}

pub fn finish(session: &mut Session) -> report::Profile {
    let names = session.titles();
    let scripts = names.into_iter().zip(session.take_profiles()).map(|(name, profile)| script(name, profile));
    report::Profile { scripts: scripts.collect(), callbacks: Vec::new() }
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
