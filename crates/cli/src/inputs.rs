//! Joins the options with the configuration file, and loads the world.

use std::path::{Path, PathBuf};

use coupler_content::{Assignment, Config, Located, Search, in_save_folder, read_limited};
use coupler_diagnostics::Diagnostic;
use coupler_host::{Checked, Selection};
use coupler_world::World;

use crate::newgrfs::NewGrfs;
use crate::saved::Saved;
use crate::{args, demo};

const MAX_SAVEGAME_SIZE: u64 = 1 << 30;

pub struct Inputs {
    pub world: World,
    pub newgrfs: NewGrfs,
    pub is_demo: bool,
    /// The configuration file's seed, or else the saved run's.
    pub seed: Option<u64>,
    /// The folders that the user has had searched, for a run save to remember.
    pub content: Vec<String>,
    pub selection: Selection,
    pub checked: Checked,
    /// The files that were read, apart from those of scripts. No output may replace one.
    pub read: Vec<PathBuf>,
}

/// Reads everything that the options name. Lists from the file come first, so the options win.
pub fn load(options: &args::Selection, language: Option<String>) -> Result<Inputs, Diagnostic> {
    let config = options.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
    let mut content = content(options, &config)?;
    let saved = options.savegame.as_deref().map(Saved::read).transpose()?;
    for folder in saved.iter().flat_map(Saved::earlier_content) {
        if !content.contains(&folder) {
            content.push(folder);
        }
    }
    let mut selection = selection(options, &config);
    let mut newgrfs = NewGrfs::find(options, &config, &content, saved.as_ref(), language.as_deref())?;
    newgrfs.take_params(&mut selection.params, &selection.scripts).map_err(|error| locate(error, &config))?;
    let (mut world, resumed) =
        saved.map_or_else(|| Ok((World::builtin(), None)), |saved| saved.into_world(&mut newgrfs))?;
    let seed = config.seed.or(resumed.as_ref().map(|it| it.history.seed()));
    let has_own_script =
        resumed.as_ref().map_or(world.saved_script().is_some(), |it| it.history.has_scripts());
    for setting in &config.set {
        world.set(&assignment(setting)).map_err(|error| setting.blame(error))?;
    }
    options.set.iter().try_for_each(|setting| world.set(setting))?;
    newgrfs.add_to(&mut world);
    crate::flows::declare(&mut world, &config)?;

    let is_demo = options.selects_nothing();
    let is_new_game = options.savegame.is_none();
    let mut selection = Selection { language, is_new_game, resumed, ..selection };
    if is_demo {
        selection.packages = demo::scripts();
    }
    let mut checked = coupler_host::check(&selection, Search::new(content.clone()), &world);
    checked.diagnostics = checked.diagnostics.drain(..).map(|found| locate(found, &config)).collect();
    if selection.is_empty() && selection.ais.is_empty() && !has_own_script && newgrfs.is_empty() {
        let warning =
            Diagnostic::warning("no-script", "no script is selected, and the world has none of its own");
        checked.diagnostics.push(warning.help("select one with --script"));
    }
    if is_demo {
        checked.diagnostics.extend(overlooked_selection());
    }
    let content = content.iter().map(|folder| folder.to_string_lossy().into_owned()).collect();
    let read =
        [&options.savegame, &options.config].into_iter().flatten().chain(&newgrfs.files).cloned().collect();
    Ok(Inputs { world, newgrfs, is_demo, seed, content, selection, checked, read })
}

/// In an add-on's folder, the demo's clean bill of health could pass for that add-on's.
fn overlooked_selection() -> Option<Diagnostic> {
    let choices = [("coupler.toml", "--config coupler.toml"), ("info.nut", "--script .")];
    let (file, option) = choices.into_iter().find(|(file, _)| Path::new(file).is_file())?;
    let warning = Diagnostic::warning("demo", format!("this is the demo, and not the {file} of this folder"));
    Some(warning.help(format!("select that with `{option}`")))
}

fn assignment(Located { value: Assignment { name, value }, .. }: &Located<Assignment>) -> String {
    format!("{name}={value}")
}

pub fn selection(options: &args::Selection, config: &Config) -> Selection {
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
        scripts: with_versions(config.scripts.iter().map(script).collect(), &options.script),
        ais: config.ais.iter().map(script).chain(options.ai.iter().cloned()).collect(),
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

/// Adds the scripts of the options to those of the file. One that names another version of a script takes its place.
fn with_versions(mut scripts: Vec<String>, given: &[String]) -> Vec<String> {
    fn unversioned(script: &str) -> &str {
        script
            .rsplit_once('@')
            .filter(|(_, version)| version.parse::<i32>().is_ok())
            .map_or(script, |it| it.0)
    }
    let mut added = Vec::new();
    for new in given {
        match scripts
            .iter_mut()
            .find(|old| *old != new && unversioned(old).eq_ignore_ascii_case(unversioned(new)))
        {
            Some(old) => old.clone_from(new),
            None => added.push(new.clone()),
        }
    }
    [scripts, added].concat()
}

/// Points a message without a place at the line of the configuration file whose value it quotes.
pub fn locate(diagnostic: Diagnostic, config: &Config) -> Diagnostic {
    let params =
        config.params.iter().map(|param| Located { value: assignment(param), place: param.place.clone() });
    let mut values = params
        .chain([&config.deny, &config.share, &config.scripts, &config.ais].into_iter().flatten().cloned());
    let is_quoted = |text: &str| diagnostic.message.contains(&format!("`{text}`"));
    // Of `SCRIPT:CAPABILITY`, a message may quote only the capability.
    match values.find(|item| is_quoted(&item.value) || item.value.rsplit(':').next().is_some_and(is_quoted)) {
        Some(item) if diagnostic.labels.is_empty() => item.blame(diagnostic),
        _ => diagnostic,
    }
}

/// A name as a shell needs it.
pub fn quoted(name: &Path) -> String {
    let name = name.to_string_lossy();
    if name.contains(' ') { format!("\"{name}\"") } else { name.into_owned() }
}

pub fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::unreadable(path.display(), cause)
}

pub fn content(options: &args::Selection, config: &Config) -> Result<Vec<PathBuf>, Diagnostic> {
    require_folders(&options.content)?;
    for folder in &config.content {
        require_folders(std::slice::from_ref(&folder.value)).map_err(|error| folder.blame(error))?;
    }
    Ok(options.content.iter().chain(config.content.iter().map(|it| &it.value)).cloned().collect())
}

/// Refuses a `--content` folder that is not there.
pub fn require_folders(content: &[PathBuf]) -> Result<(), Diagnostic> {
    content.iter().try_for_each(|folder| folder.metadata().map(drop).map_err(|why| unreadable(folder, why)))
}

/// The savegame at a path, or else of that name in the game.
pub fn savegame_path(given: PathBuf) -> PathBuf {
    in_save_folder(&given).unwrap_or(given)
}

pub fn read_savegame(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    read_limited(path, MAX_SAVEGAME_SIZE)
}
