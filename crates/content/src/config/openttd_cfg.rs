//! The game's `openttd.cfg`: the script chosen for new games, its settings, and the NewGRFs.
//!
//! The game's other settings there are for new games too. A savegame has its own, so they count only
//! where NewGRFs are checked without one.

use std::path::Path;
use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Place, Source};

use super::{Assignment, Config, Located};
use crate::newgrf::{Choice, NEWGRF_FOLDERS};
use crate::search::SCRIPT_FOLDERS;

pub fn parse(source: &Arc<Source>, folder: &Path) -> Result<Config, Diagnostic> {
    // The game looks for content beside the configuration file that it is given.
    let beside = SCRIPT_FOLDERS.map(|name| folder.join(name));
    let content = beside.into_iter().filter(|folder| folder.is_dir()).map(Located::from).collect();
    let mut config = Config { folder: folder.to_owned(), content, is_from_game: true, ..Config::default() };
    config
        .newgrf_folders
        .extend(NEWGRF_FOLDERS.iter().map(|name| folder.join(name)).filter(|it| it.is_dir()));
    let mut section = String::new();
    for (line, number) in source.text().lines().map(str::trim).zip(1..) {
        if line.is_empty() || line.starts_with(['#', ';']) {
            continue;
        }
        if let Some(name) = line.strip_prefix('[') {
            section = name.trim_end_matches(']').trim().to_lowercase();
            continue;
        }
        let place = Place::new(source, source.line_span(number));
        let (name, value) = split_item(line);
        match section.as_str() {
            "game_scripts" if name != "none" => {
                for setting in value.split(',').map(str::trim).filter(|setting| !setting.is_empty()) {
                    let Some((key, value)) = setting.split_once('=') else {
                        let message = format!("expected KEY=VALUE, found `{setting}`");
                        return Err(Diagnostic::error("bad-config", message).at(place, ""));
                    };
                    let value =
                        Assignment { name: format!("{name}.{}", key.trim()), value: value.trim().into() };
                    config.params.push(Located { value, place: Some(place.clone()) });
                }
                config.scripts.push(Located { value: name.into(), place: Some(place) });
            }
            "newgrf" => {
                let value =
                    Choice::with_parameters(name, value).map_err(|error| error.at(place.clone(), ""))?;
                config.newgrfs.push(Located { value, place: Some(place) });
            }
            _ => drop(config.new_game.insert(format!("{section}.{name}"), value.into())),
        }
    }
    if config.scripts.is_empty() && section.is_empty() {
        let message = format!("{} has no [section], so it is not the game's configuration", source.name());
        return Err(Diagnostic::error("bad-config", message));
    }
    Ok(config)
}

/// Splits `name = value`. Either may be in double quotes.
fn split_item(line: &str) -> (&str, &str) {
    let (name, value) = match line.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None => line.split_once('=').unwrap_or((line, "")),
    };
    (name.trim_end(), value.trim_start_matches(['=', ' ', '\t']).trim_matches('"'))
}
