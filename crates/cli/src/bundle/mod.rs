//! `coupler bundle`. Nothing is written until everything that can be refused has been checked.

mod args;
mod earlier;
mod members;
mod places;
mod target;
mod trial;

use std::path::Path;

use coupler_bundle::{Game, Request, Script};
use coupler_content::{Config, Search, has_extension};
use coupler_diagnostics::Diagnostic;
use coupler_host::{Checked, Selection, Verdict};
use coupler_report as report;
use coupler_world::World;

use crate::inputs;
use crate::output::{print_diagnostic, print_text};
pub use args::{EXAMPLES, Options};
pub use members::is_bundle;
use places::Places;

/// An `Err` is wrong usage, or input or output that fails.
pub fn bundle(options: &Options) -> Result<Verdict, Diagnostic> {
    refuse_misuse(options)?;
    let program = options.trial.then(|| trial::find_game(options.openttd.as_deref())).transpose()?;
    let config = options.selection.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
    let places = Places::find(options, &config)?;
    let read_game = |old: &Path| Game::read(&old.to_string_lossy(), &inputs::read_savegame(old)?);
    let game = options.savegames().map(|(old, _)| read_game(&old)).transpose()?;

    let checked = check(options, &config)?;
    if checked.verdict != Verdict::Fine {
        return Ok(checked.verdict);
    }
    let mut found = Vec::new();
    let mut scripts = Vec::new();
    for mut code in checked.code() {
        found.append(&mut code.faults);
        scripts.push(members::script(code)?);
    }
    places.suit(&scripts)?;
    found.extend(scripts.iter().filter_map(|script| members::doom(&checked, &script.work.name)));
    let mut lock = places.lock(options);
    game.iter().try_for_each(|game| lock.cover(game))?;

    let names: Vec<_> = scripts.iter().map(|it| (it.work.name.clone(), it.short_name.clone())).collect();
    let described = scripts.iter().map(describe).collect();
    let request = Request {
        scripts,
        grants: checked.grants(),
        shared: checked.shared().iter().cloned().collect(),
        assume_defaults: config.assume_defaults || options.selection.assume_defaults,
        game: game.as_ref(),
    };
    let is_sound = !found.iter().any(Diagnostic::is_error);
    let bundle = is_sound.then(|| coupler_bundle::build(request, lock, &mut found)).flatten();
    found.iter().for_each(print_diagnostic);
    let Some(bundle) = bundle else { return Ok(Verdict::AddOnFault) };

    places.write(&bundle)?;
    places.warnings(options, &bundle).iter().for_each(print_diagnostic);
    print_text(&places.summary(&bundle, described).to_string())?;
    let Some(program) = program else { return Ok(Verdict::Fine) };
    match trial::run(&program, &bundle, &names) {
        Ok(trial) => {
            print_text(&trial.to_string())?;
            Ok(if trial.members.iter().any(|it| it.death.is_some()) {
                Verdict::AddOnFault
            } else {
                Verdict::Fine
            })
        }
        Err(death) if death.code == "script-died" => {
            print_diagnostic(&death);
            Ok(Verdict::AddOnFault)
        }
        Err(failure) => Err(failure),
    }
}

fn refuse_misuse(options: &Options) -> Result<(), Diagnostic> {
    if let Some(stray) = &options.selection.savegame {
        let error = Diagnostic::error("bad-usage", format!("unexpected argument `{}`", stray.display()));
        return Err(error.help(match has_extension(stray, &["sav", "scn"]) {
            true => "a savegame follows --into, as in --into OLD.sav NEW.sav",
            false => "each script follows a --script of its own, in quotes if its name has spaces",
        }));
    }
    if !options.into.is_empty() && options.output.is_none() && !options.install {
        let error = Diagnostic::error("bad-usage", "the savegame of --into needs a bundle to load");
        return Err(error.help("add --install, or -o"));
    }
    if options.output.is_none() && !options.install && !options.trial {
        let error = Diagnostic::error("bad-usage", "nothing says what to do with the bundle");
        return Err(error.help("add --install to play it, --try to test it, or -o DIR_OR_TAR to write it"));
    }
    Ok(())
}

/// Finds the scripts and settles their capabilities, and prints what is wrong with them.
fn check(options: &Options, config: &Config) -> Result<Checked, Diagnostic> {
    let given = &options.selection;
    let selection = Selection { is_new_game: true, ..inputs::selection(given, config) };
    if selection.is_empty() {
        let error = Diagnostic::error("no-script", "no script is selected");
        return Err(error.help("select some with --script; `coupler list` shows those that are installed"));
    }
    let left_out = [
        (!selection.ais.is_empty(), "AIs"),
        (!given.newgrf.is_empty() || !config.newgrfs.is_empty(), "NewGRFs"),
        (!given.set.is_empty() || !config.set.is_empty(), "game settings"),
    ];
    for (_, what) in left_out.into_iter().filter(|(is_selected, _)| *is_selected) {
        let message = format!("the selected {what} are left out: a bundle holds only Game Scripts");
        print_diagnostic(&Diagnostic::warning("not-bundled", message).help("choose them in the game"));
    }
    let mut checked =
        coupler_host::check(&selection, Search::new(inputs::content(given, config)?), &World::builtin());
    // The bundler mends language files, and says so itself.
    let found =
        checked.diagnostics.drain(..).filter(|it| !matches!(it.code, "language-file" | "translation"));
    found.for_each(|found| print_diagnostic(&inputs::locate(found, config)));
    Ok(checked)
}

fn describe(script: &Script) -> report::Member {
    report::Member {
        name: script.work.name.clone(),
        version: script.work.version,
        author: script.work.author.clone(),
        location: script.work.package.location().to_owned(),
    }
}
