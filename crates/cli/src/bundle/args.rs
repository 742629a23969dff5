//! The options of `coupler bundle`.

use std::path::PathBuf;

use clap::Args;
use coupler_content::{has_extension, in_save_folder};

use crate::args::Selection;

pub const EXAMPLES: &str = "\
Examples:
  coupler bundle --script \"Busy Bee\" --script \"Villages Is Villages\" --install --try
  coupler bundle --script \"Busy Bee\" --script ./mine --name \"Our Server\" -o our-server.tar
  coupler bundle --config coupler.toml --install --into old.sav new.sav

Exit status: 0 all is well, 1 the scripts are at fault, 2 wrong usage or unreadable input.";

#[derive(Args)]
#[command(mut_arg("savegame", |arg| arg.hide(true).index(1)), mut_arg("set", |arg| arg.hide(true)))]
#[command(mut_arg("ai", |arg| arg.hide(true)))]
#[command(mut_arg("script", |arg| arg.help("A script's folder, tar file or name; repeat it in load order")))]
#[command(override_usage = "coupler bundle [OPTIONS] <--output <DIR_OR_TAR>|--install|--try>")]
pub struct Options {
    /// Write the bundle as this folder, or as a tar file if the name ends in .tar
    #[arg(short, long, value_name = "DIR_OR_TAR")]
    pub output: Option<PathBuf>,
    /// What the game calls it. Savegames find it by this [default: the earlier build's, or Coupler Bundle]
    #[arg(long)]
    pub name: Option<String>,
    /// Put it where OpenTTD looks for Game Scripts
    #[arg(long)]
    pub install: bool,
    /// Run it in OpenTTD without a window, through a save and a load, and report on each script
    #[arg(long = "try")]
    pub trial: bool,
    /// The OpenTTD program for --try, or its folder [default: the one that is installed]
    #[arg(long, value_name = "FILE", requires = "trial")]
    pub openttd: Option<PathBuf>,
    /// Write a copy of a savegame that has the bundle as its script. With --install, plain names are those in the game
    #[arg(long, num_args = 2, value_names = ["OLD.sav", "NEW.sav"], action = clap::ArgAction::Set)]
    pub into: Vec<PathBuf>,
    /// An earlier build, or its coupler.lock, whose saved games must go on [default: the one that is replaced]
    #[arg(long, value_name = "PATH")]
    pub lock: Option<PathBuf>,
    /// Forget earlier builds. Games that were saved with them may show wrong texts
    #[arg(long, conflicts_with = "lock")]
    pub fresh: bool,
    #[command(flatten)]
    pub selection: Selection,
    /// Further names that lack their --script, for a better message than clap has.
    #[arg(hide = true, index = 2)]
    pub strays: Vec<PathBuf>,
}

impl Options {
    /// The two savegames of `--into`. If the old one goes by its name in the game, `--install` puts the new one
    /// there too.
    pub fn savegames(&self) -> Option<(PathBuf, PathBuf)> {
        let [old, new] = &self.into[..] else { return None };
        let Some(old) = in_save_folder(old) else { return Some((old.clone(), new.clone())) };
        if !self.install || new.file_name() != Some(new.as_os_str()) {
            return Some((old, new.clone()));
        }
        let beside = old.with_file_name(new);
        Some((old, if has_extension(new, &["sav"]) { beside } else { beside.with_added_extension("sav") }))
    }
}
