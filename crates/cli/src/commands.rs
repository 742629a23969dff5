//! `coupler run` and `coupler check`. An `Err` is wrong usage or unreadable input.

use coupler_diagnostics::Diagnostic;
use coupler_host::{Checked, Length, Sink, Verdict};
use coupler_report as report;

use crate::inputs::{self, Inputs};
use crate::output::Output;
use crate::{args, demo, results};

pub fn run(options: &args::Run, output: &mut Output) -> Result<Verdict, Diagnostic> {
    options.refuse_unsupported()?;
    let Inputs { world, is_demo, seed, mut checked } =
        inputs::load(&options.selection, options.language.clone())?;
    output.report.world = Some(results::world(&world, options.selection.savegame.as_deref()));
    // Faults in translations change nothing in a run; `check` shows them.
    for diagnostic in checked.diagnostics.drain(..).filter(|found| found.code != "translation") {
        output.diagnostic(diagnostic);
    }
    if checked.verdict != Verdict::Fine {
        output.report.scripts = unstarted(&checked);
        return Ok(checked.verdict);
    }

    let default_years = if is_demo { demo::YEARS } else { 1 };
    let length = options.ticks.map_or(Length::Years(options.years.unwrap_or(default_years)), Length::Ticks);
    let seed = options.seed.or(seed).unwrap_or(0);
    output.expect_logs(checked.results().len());
    let mut session = checked.start(world, seed);
    let verdict = session.run(length, output);

    let (end_date, paused) = (results::date(session.world()), session.world().is_paused());
    output.report.run = Some(report::Run { seed, ticks: session.ticks(), end_date, paused });
    let with_logs = session.results().into_iter().zip(output.take_logs());
    output.report.scripts = with_logs.map(|(result, log)| results::script(result, log)).collect();
    Ok(verdict)
}

pub fn check(options: &args::Check, output: &mut Output) -> Result<Verdict, Diagnostic> {
    let Inputs { world, checked, .. } = inputs::load(&options.selection, None)?;
    output.report.scripts = unstarted(&checked);
    if checked.verdict == Verdict::BadInput {
        checked.diagnostics.into_iter().for_each(|diagnostic| output.diagnostic(diagnostic));
    } else {
        output.report.world = Some(results::world(&world, options.selection.savegame.as_deref()));
        output.report.diagnostics = checked.diagnostics;
    }
    Ok(checked.verdict)
}

/// The scripts before their first tick. A selection starts whole or not at all.
fn unstarted(checked: &Checked) -> Vec<report::Script> {
    let state = if checked.verdict == Verdict::Fine { report::State::Running } else { report::State::Dead };
    let script = |result| report::Script { state, ..results::script(result, Vec::new()) };
    checked.results().into_iter().map(script).collect()
}
