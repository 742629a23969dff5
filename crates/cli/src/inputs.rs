//! Joins the options with the configuration file, and loads the world.

use std::io::Read;
use std::path::Path;

use coupler_content::{Assignment, Config, Located, Search};
use coupler_diagnostics::Diagnostic;
use coupler_host::{Checked, Selection};
use coupler_world::World;

use crate::{args, demo};

const MAX_SAVEGAME_SIZE: u64 = 1 << 30;

pub struct Inputs {
    pub world: World,
    pub is_demo: bool,
    /// The configuration file's seed.
    pub seed: Option<u64>,
    pub checked: Checked,
}

/// Reads everything that the options name. Lists from the file come first, so the options win.
pub fn load(options: &args::Selection, language: Option<String>) -> Result<Inputs, Diagnostic> {
    options.refuse_unsupported()?;
    let config = options.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
    let search = search(options, &config)?;
    let mut world = options.savegame.as_deref().map_or_else(|| Ok(World::builtin()), read_savegame)?;
    for setting in &config.set {
        world.set(&assignment(setting)).map_err(|error| setting.blame(error))?;
    }
    options.set.iter().try_for_each(|setting| world.set(setting))?;

    let is_demo = options.savegame.is_none() && options.config.is_none() && options.script.is_empty();
    let is_new_game = options.savegame.is_none();
    let mut selection = Selection { language, is_new_game, ..selection(options, &config) };
    if is_demo {
        selection.packages = demo::scripts();
    }
    let mut checked = coupler_host::check(&selection, search, &world);
    checked.diagnostics = checked.diagnostics.drain(..).map(|found| locate(found, &config)).collect();
    if let Some(newgrf) = config.newgrfs.first() {
        let message = "the configuration's NewGRFs are left out: this version of Coupler cannot load NewGRFs";
        checked.diagnostics.push(newgrf.blame(Diagnostic::warning("unsupported", message)));
    }
    if selection.scripts.is_empty() && !is_demo && world.saved_script().is_none() {
        let warning =
            Diagnostic::warning("no-script", "no script is selected, and the world has none of its own");
        checked.diagnostics.push(warning.help("select one with --script"));
    }
    Ok(Inputs { world, is_demo, seed: config.seed, checked })
}

fn assignment(Located { value: Assignment { name, value }, .. }: &Located<Assignment>) -> String {
    format!("{name}={value}")
}

fn selection(options: &args::Selection, config: &Config) -> Selection {
    let joined = |from_file: &[Located<String>], given: &[String]| {
        from_file.iter().map(|item| &item.value).chain(given).cloned().collect()
    };
    let script = |Located { value, .. }: &Located<String>| {
        let path = config.folder.join(value);
        if path.exists() && !config.is_from_game {
            path.to_string_lossy().into_owned()
        } else {
            value.clone()
        }
    };
    let mut selection = Selection {
        scripts: config.scripts.iter().map(script).chain(options.script.iter().cloned()).collect(),
        share: joined(&config.share, &options.share),
        deny: joined(&config.deny, &options.deny),
        assume_defaults: config.assume_defaults || options.assume_defaults,
        ..Selection::default()
    };
    let params = if config.is_from_game { &mut selection.saved_params } else { &mut selection.params };
    params.extend(config.params.iter().map(assignment));
    selection.params.extend(options.param.iter().cloned());
    selection
}

/// Points a message without a place at the line of the configuration file whose value it quotes.
fn locate(diagnostic: Diagnostic, config: &Config) -> Diagnostic {
    let params =
        config.params.iter().map(|param| Located { value: assignment(param), place: param.place.clone() });
    let mut values =
        params.chain([&config.deny, &config.share, &config.scripts].into_iter().flatten().cloned());
    let is_quoted = |text: &str| diagnostic.message.contains(&format!("`{text}`"));
    // Of `SCRIPT:CAPABILITY`, a message may quote only the capability.
    match values.find(|item| is_quoted(&item.value) || item.value.rsplit(':').next().is_some_and(is_quoted)) {
        Some(item) if diagnostic.labels.is_empty() => item.blame(diagnostic),
        _ => diagnostic,
    }
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error("unreadable-input", format!("cannot read {}: {cause}", path.display()))
}

fn search(options: &args::Selection, config: &Config) -> Result<Search, Diagnostic> {
    let folders = options.content.iter().cloned().map(Located::from).chain(config.content.iter().cloned());
    let existing = folders.map(|folder| match folder.value.metadata() {
        Ok(_) => Ok(folder.value),
        Err(cause) => Err(folder.blame(unreadable(&folder.value, cause))),
    });
    Ok(Search::new(existing.collect::<Result<_, _>>()?))
}

fn read_savegame(path: &Path) -> Result<World, Diagnostic> {
    if path.is_dir() || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tar")) {
        let help = format!("to run a script, write `--script {}`", path.display());
        return Err(unreadable(path, "it is not a savegame").help(help));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_SAVEGAME_SIZE + 1).read_to_end(&mut bytes))
        .map_err(|cause| unreadable(path, cause))?;
    if bytes.len() as u64 > MAX_SAVEGAME_SIZE {
        return Err(unreadable(
            path,
            format!("it is larger than the limit of {} GiB", MAX_SAVEGAME_SIZE >> 30),
        ));
    }
    World::load(&path.to_string_lossy(), &bytes)
}
