//! What `coupler bundle` says of a bundle, and of its trial in the game.

use std::fmt;

use crate::layout::{cell, counted, fitted, one_line, table};

/// A bundle, and where it was put.
pub struct Packed {
    pub name: String,
    /// The oldest release of OpenTTD that runs it.
    pub oldest_game: u8,
    pub members: Vec<Member>,
    /// The members that only the build before had.
    pub removed: Vec<String>,
    pub output: Option<String>,
    pub installed: Option<String>,
    pub savegame: Option<String>,
}

pub struct Member {
    pub name: String,
    pub version: i32,
    pub author: String,
    pub location: String,
}

pub struct Trial {
    pub program: String,
    /// How long the game ran before it was saved, and after it was loaded.
    pub days: [u32; 2],
    pub members: Vec<Fate>,
}

/// What became of a member in the game.
#[derive(Default)]
pub struct Fate {
    pub name: String,
    /// What it died of.
    pub death: Option<String>,
    pub died_after_reload: bool,
    pub has_finished: bool,
    pub log_lines: u64,
    pub first_error: Option<String>,
}

impl fmt::Display for Packed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Packed { name, oldest_game, .. } = self;
        let count = counted(self.members.len() as u64, "script", "scripts");
        writeln!(f, "{name}: {count}, for OpenTTD {oldest_game} or later")?;
        let row = |it: &Member| {
            let author = fitted(&format!("by {}", it.author), 30);
            vec![cell(&it.name), cell(format!("version {}", it.version)), cell(author), cell(&it.location)]
        };
        f.write_str(&table("  ", &self.members.iter().map(row).collect::<Vec<_>>(), false))?;
        if self.output.is_none() && self.installed.is_none() {
            return Ok(());
        }
        writeln!(f)?;
        if !self.removed.is_empty() {
            writeln!(
                f,
                "No longer in it: {}. Saved games keep that data.",
                one_line(&self.removed.join(", "))
            )?;
        }
        let written = [("Wrote", &self.output), ("Installed", &self.installed), ("Wrote", &self.savegame)];
        for (verb, path) in written {
            path.iter().try_for_each(|path| writeln!(f, "{verb} {path}"))?;
        }
        match (&self.installed, &self.savegame) {
            (None, _) => {
                writeln!(f, "To play it, put the bundle in OpenTTD's `game` folder, or add --install.")
            }
            (_, Some(savegame)) => writeln!(f, "\nRestart OpenTTD, click Load Game, and open {savegame}."),
            (_, None) => writeln!(
                f,
                "\nRestart OpenTTD. Then, from its main menu:\n  \
                 1. Click Game Script Settings, then Select Game Script.\n  \
                 2. Choose \"{name}\" and click Accept. The scripts' settings are then listed.\n  \
                 3. Start a new game. For a game in progress, run this again with --into OLD.sav NEW.sav."
            ),
        }
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = self.days;
        writeln!(f, "\nTried in {}: {before} days, a save and a load, and {after} more", self.program)?;
        let row = |fate: &Fate| {
            let lines = counted(fate.log_lines, "log line", "log lines");
            let (state, detail) = match (&fate.death, &fate.first_error) {
                (Some(cause), _) if fate.died_after_reload => ("dead", format!("after the load: {cause}")),
                (Some(cause), _) => ("dead", cause.clone()),
                (None, error) => (
                    if fate.has_finished { "finished" } else { "running" },
                    error.as_ref().map_or(lines.clone(), |error| format!("{lines}, among them: {error}")),
                ),
            };
            vec![cell(&fate.name), cell(state), cell(fitted(&detail, 300))]
        };
        f.write_str(&table("  ", &self.members.iter().map(row).collect::<Vec<_>>(), false))
    }
}
