//! The player's savegames and `openttd.cfg`, by the names that the game knows them by.

use std::env::var_os;
use std::path::{Path, PathBuf};

use crate::search::{GAME_FOLDERS_VARIABLE, in_game_folders};

const GAME_CONFIG: &str = "openttd.cfg";

/// On Linux the game keeps its configuration apart from its other files: a variable, and the rest of the path.
const CONFIG_FOLDERS: [(&str, &str); 4] = [
    ("XDG_CONFIG_HOME", "openttd"),
    ("HOME", ".config/openttd"),
    ("HOME", ".var/app/org.openttd.OpenTTD/config/openttd"),
    ("HOME", "snap/openttd/current/.config/openttd"),
];

/// The file in the game's `save` folder that a path means, with or without its `.sav`. `None` if the path leads
/// to something as it is.
pub fn in_save_folder(given: &Path) -> Option<PathBuf> {
    if given.exists() || given.is_absolute() {
        return None;
    }
    let within = in_game_folders(&["save"]).into_iter().map(|folder| folder.join(given));
    within.flat_map(|path| [path.clone(), path.with_added_extension("sav")]).find(|path| path.is_file())
}

/// The file that a path to a configuration means: a folder stands for its `coupler.toml`, and `openttd.cfg` for the
/// game's own unless the working folder has one.
pub fn config_file(given: PathBuf) -> PathBuf {
    if given.is_dir() {
        return given.join("coupler.toml");
    }
    if given != Path::new(GAME_CONFIG) || given.exists() {
        return given;
    }
    let apart = CONFIG_FOLDERS.iter().filter(|_| var_os(GAME_FOLDERS_VARIABLE).is_none());
    let apart = apart.filter_map(|(start, rest)| Some(Path::new(&var_os(start)?).join(rest)));
    let mut files = apart.chain(in_game_folders(&[""])).map(|folder| folder.join(GAME_CONFIG));
    files.find(|file| file.is_file()).unwrap_or(given)
}
