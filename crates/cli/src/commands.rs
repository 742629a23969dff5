//! `coupler run` and `coupler check`. An `Err` is wrong usage or unreadable input.

use coupler_diagnostics::{Diagnostic, Severity};
use coupler_host::{Checked, Length, Sink, Verdict};
use coupler_report as report;

use crate::args::Format;
use crate::bundle::is_bundle;
use crate::inputs::{self, Inputs};
use crate::out_file::{self, OutFile};
use crate::output::Output;
use crate::progress::{Meter, Progress};
use crate::scene::Chronicle;
use crate::{args, bridge, demo, industries, profile, results, seeds};

pub fn run(options: &args::Run, output: &mut Output) -> Result<Verdict, Diagnostic> {
    let Inputs { world, newgrfs, is_demo, seed, content, mut checked, read, .. } =
        inputs::load(&options.selection, options.language.clone())?;
    let wanted = [
        (&options.save, out_file::RUN_SAVE),
        (&options.folded, out_file::FOLDED),
        (&options.report, out_file::PAGE),
    ];
    let [save_file, folded_file, page_file] = OutFile::prepare_all(wanted, &read, || checked.packages())?;
    output.outlives_reader = options.profile || wanted.iter().any(|(path, _)| path.is_some());
    output.report.world = Some(results::world(&world, options.selection.savegame.as_deref()));
    let (listed, found) = newgrfs.results(false);
    output.report.newgrfs = listed;
    let of_newgrfs = if found.iter().any(Diagnostic::is_error) { Verdict::AddOnFault } else { Verdict::Fine };
    found.into_iter().chain(newgrfs.other_climate()).for_each(|diagnostic| output.diagnostic(diagnostic));
    // The process ends with the run, and freeing a large set takes a tenth as long as loading it.
    std::mem::forget(newgrfs);
    // Faults in translations change nothing in a run; `check` shows them.
    for diagnostic in checked.diagnostics.drain(..).filter(|found| found.code != "translation") {
        output.diagnostic(diagnostic);
    }
    if !checked.can_start() {
        output.report.scripts = unstarted(&checked);
        return Ok(checked.verdict);
    }

    let default_years = if is_demo { demo::YEARS } else { 1 };
    let length = options.ticks.map_or(Length::Years(options.years.unwrap_or(default_years)), Length::Ticks);
    let seed = options.seed.or(seed).unwrap_or(0);
    let (scripts, at_start) = (checked.results().len(), checked.verdict.max(of_newgrfs));
    if let Some(seeds) = &options.seeds {
        output.report.scripts = unstarted(&checked);
        return Ok(seeds::run(seeds, options, (&world, &checked), length, output)?.max(at_start));
    }
    output.expect_logs(scripts, scripts + checked.rejected > 1);
    if let Some(asked) = &options.trace {
        world.trace_callback(industries::trace_request(&world, asked)?);
    }
    let mut session = checked.start(world, seed);
    let is_profiled = options.profile || folded_file.is_some() || page_file.is_some();
    output.chronicle = page_file.as_ref().map(|_| Chronicle::new(session.world()));
    if is_profiled {
        profile::start(&mut session, options.profile);
    }
    output.progress = Some((Progress::new(1), Meter::new(length, session.world())));
    let mut verdict = session.run(length, output).max(at_start);
    output.progress = None;
    output.report.profile = is_profiled.then(|| profile::finish(&mut session, options.profile));
    if let Some(file) = &save_file {
        let mut save = session.save(output);
        save.history.content = content;
        verdict = verdict.max(session.verdict());
        if let Err(error) = save.to_bytes().and_then(|bytes| file.write(&bytes)) {
            output.diagnostic(error);
            verdict = Verdict::BadInput;
        }
    }

    output.report.run = Some(results::run(&session, seed, options.format == Format::Json));
    output.report.flows = results::flows(session.world());
    output.report.texts = results::texts(&session);
    verdict = verdict.max(industries::conclude(session.world(), options, output));
    let with_logs = session.results().into_iter().zip(output.take_logs());
    output.report.scripts = with_logs.map(|(result, log)| results::script(result, log)).collect();
    let names: Vec<_> = output.report.scripts.iter().map(|script| &*script.name).collect();
    output.report.bridge = bridge::traffic(&session, &names);
    let scene = output.chronicle.take().map(|chronicle| chronicle.into_scene(&session));
    if save_file.is_none() {
        session.rehearse_saving(output);
    }
    if let Some((file, profile)) = folded_file.zip(output.report.profile.as_ref()) {
        file.write(profile.folded().as_bytes())?;
    }
    if let Some((file, scene)) = page_file.zip(scene) {
        file.write(output.report.html(&scene).as_bytes())?;
    }
    output.report.profile.take_if(|_| !options.profile);
    Ok(verdict)
}

pub fn check(options: &args::Check, output: &mut Output) -> Result<Verdict, Diagnostic> {
    let Inputs { world, mut newgrfs, checked, .. } =
        inputs::load(&options.selection, options.language.clone())?;
    output.report.scripts = unstarted(&checked);
    newgrfs.load_for_new_game(options.climate, &options.selection.set);
    let (listed, found) = newgrfs.results(true);
    output.report.newgrfs = listed;
    if checked.verdict == Verdict::BadInput {
        found.into_iter().chain(checked.diagnostics).for_each(|diagnostic| output.diagnostic(diagnostic));
    } else {
        output.report.world = Some(results::world(&world, options.selection.savegame.as_deref()));
        (output.report.flows, output.report.sites) = (results::flows(&world), results::sites(&world));
        let lints =
            checked.lint(|info| !is_bundle(info)).into_iter().chain(checked.undeclared_formats(&world));
        output.report.diagnostics = found.into_iter().chain(checked.diagnostics).chain(lints).collect();
    }
    let least = if options.strict { Severity::Warning } else { Severity::Error };
    let is_faulty = output.report.diagnostics.iter().any(|found| found.severity >= least);
    Ok(checked.verdict.max(if is_faulty { Verdict::AddOnFault } else { Verdict::Fine }))
}

/// The scripts before their first tick.
fn unstarted(checked: &Checked) -> Vec<report::Script> {
    checked.results().into_iter().map(|result| results::script(result, Vec::new())).collect()
}
