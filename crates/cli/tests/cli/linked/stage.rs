//! Where a script is played: in Coupler, or in a real game.

use std::fmt;
use std::path::PathBuf;
use std::process::Command;

use crate::support::{Outcome, Sandbox, root};

pub enum Stage {
    Coupler,
    Game { release: u8, binary: PathBuf },
}

/// Paths start from the sandbox.
pub struct Play<'a> {
    script: &'a str,
    ticks: u32,
    from: Option<&'a str>,
    save: Option<&'a str>,
}

impl<'a> Play<'a> {
    /// In a new game.
    pub fn new(script: &'a str, ticks: u32) -> Self {
        Self { script, ticks, from: None, save: None }
    }

    pub fn from(self, savegame: &'a str) -> Self {
        Self { from: Some(savegame), ..self }
    }

    pub fn saving(self, savegame: &'a str) -> Self {
        Self { save: Some(savegame), ..self }
    }
}

impl Stage {
    /// Each game of this release or a later one if `COUPLER_GAMES` is set, and otherwise Coupler.
    pub fn from_release(oldest: u8) -> Vec<Stage> {
        let Some(folder) = std::env::var_os("COUPLER_GAMES") else { return vec![Stage::Coupler] };
        let binary = |release| root().join(&folder).join(format!("{release}/openttd"));
        (oldest..=15).map(|release| Stage::Game { release, binary: binary(release) }).collect()
    }

    pub fn is_game(&self) -> bool {
        matches!(self, Stage::Game { .. })
    }

    /// Returns the script's log. It has to be alive at the end.
    #[track_caller]
    pub fn play(&self, sandbox: &Sandbox, play: &Play) -> String {
        let Play { script, ticks, from, save } = play;
        let save = save.map(|file| format!("--save {file}")).unwrap_or_default();
        let outcome = match self {
            Stage::Coupler => sandbox.run(&format!(
                "run {} --script {script} --ticks {ticks} --format log {save}",
                from.unwrap_or("")
            )),
            Stage::Game { binary, .. } => {
                let load = from.map(|file| format!("--load {file}")).unwrap_or_default();
                let words = format!("{script} --ticks {ticks} --timeout 60 {load} {save}");
                let mut command = Command::new(root().join("tools/run-in-openttd"));
                Outcome::of(command.current_dir(sandbox.path()).arg(binary).args(words.split_whitespace()))
            }
        };
        assert_eq!(outcome.status, 0, "in {self}:\n{}{}", outcome.stdout, outcome.stderr);
        outcome.stdout
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Stage::Coupler => f.write_str("Coupler"),
            Stage::Game { release, .. } => write!(f, "OpenTTD {release}"),
        }
    }
}
