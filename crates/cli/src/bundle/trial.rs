//! `--try`: plays a bundle in the user's OpenTTD, without a window and with a configuration of its own.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use coupler_bundle::{Bundle, Game};
use coupler_diagnostics::Diagnostic;
use coupler_report::{Fate, Trial};
use coupler_world::TICKS_PER_DAY;

use crate::signals::Deferral;
use crate::staging::write_below;

/// How long the game is played before it is saved, and after it is loaded again.
const DAYS: [u32; 2] = [100, 40];
/// A large map needs about a minute.
const TIME_LIMIT: Duration = Duration::from_secs(600);
const MAX_LOG: u64 = 256 << 20;
/// What the game's log calls the Game Script. Other numbers are AIs.
const GAME_SCRIPT: &str = "] [18] [";
/// How many of the last errors explain a failure.
const SHOWN_ERRORS: usize = 8;

/// Where OpenTTD may be besides `PATH`: the variable that a place starts with, if any, and the rest.
const USUAL_PLACES: [(Option<&str>, &str); 8] = [
    (None, "/usr/games/openttd"),
    (None, "/usr/local/games/openttd"),
    (Some("HOME"), ".local/share/Steam/steamapps/common/OpenTTD/openttd"),
    (None, "/Applications/OpenTTD.app/Contents/MacOS/openttd"),
    (
        Some("HOME"),
        "Library/Application Support/Steam/steamapps/common/OpenTTD/OpenTTD.app/Contents/MacOS/openttd",
    ),
    (Some("ProgramFiles"), "OpenTTD/openttd.exe"),
    (Some("ProgramFiles(x86)"), "OpenTTD/openttd.exe"),
    (Some("ProgramFiles(x86)"), "Steam/steamapps/common/OpenTTD/openttd.exe"),
];

pub fn find_game(given: Option<&Path>) -> Result<PathBuf, Diagnostic> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let program = format!("openttd{}", std::env::consts::EXE_SUFFIX);
    let on_path = std::env::split_paths(&path).map(|folder| folder.join(&program));
    let usual = USUAL_PLACES.iter().filter_map(|(variable, rest)| {
        Some(PathBuf::from(variable.map_or(Some(Default::default()), std::env::var_os)?).join(rest))
    });
    // On macOS the program is a folder.
    let within = |at: &Path| [at.join(&program), at.join("Contents/MacOS/openttd"), at.to_owned()];
    let named = given.map(|at| within(at).into_iter().find(|file| file.is_file()).unwrap_or_default());
    let found = named.or_else(|| on_path.chain(usual).find(|file| file.is_file()));
    found.filter(|file| file.is_file()).and_then(|file| std::path::absolute(file).ok()).ok_or_else(|| {
        let place =
            given.map_or("on the PATH or in its usual places".into(), |it| format!("at {}", it.display()));
        Diagnostic::error("game-not-found", format!("--try cannot find OpenTTD {place}"))
            .help("name the program with --openttd")
    })
}

/// What the log has told so far.
struct Watch<'a> {
    /// Each member's name and short name.
    members: &'a [(String, String)],
    fates: Vec<Fate>,
    /// The last lines that may explain a failure of the whole.
    errors: Vec<String>,
}

/// The error is a failure of the game or of the whole bundle.
pub fn run(program: &Path, bundle: &Bundle, members: &[(String, String)]) -> Result<Trial, Diagnostic> {
    let cannot_run = |cause: io::Error| {
        Diagnostic::error("game-failed", format!("cannot run {}: {cause}", program.display()))
    };
    // It outlasts the folder, so that Ctrl-C leaves neither that nor a running game.
    let deferral = Deferral::begin();
    let scratch = tempfile::Builder::new().prefix("coupler-").tempdir().map_err(cannot_run)?;
    let folder = scratch.path();
    prepare(folder, bundle).map_err(cannot_run)?;
    let fates = members.iter().map(|(name, _)| Fate { name: name.clone(), ..Fate::default() }).collect();
    let mut watch = Watch { members, fates, errors: Vec::new() };
    for (round, days) in DAYS.into_iter().enumerate() {
        let status = play(program, folder, days, &deferral).map_err(cannot_run)?;
        watch.read(&folder.join("log"), round > 0).map_err(cannot_run)?;
        let saved = fs::read(folder.join("save/autosave/exit.sav")).ok().filter(|_| status.success());
        let Some(game) = saved.and_then(|bytes| Game::read("", &bytes).ok()) else {
            return Err(
                watch.failure("game-failed", format!("OpenTTD did not play the game to its end ({status})"))
            );
        };
        if !game.script().eq_ignore_ascii_case(bundle.lock.name.as_str()) {
            let error =
                watch.failure("game-failed", format!("{} does not accept the bundle", program.display()));
            return Err(error.help(format!("it needs OpenTTD {} or later", bundle.oldest_game)));
        }
        if !game.is_saved_by_bundle() {
            return Err(watch.failure("script-died", "the whole bundle died in OpenTTD".into()));
        }
        fs::rename(folder.join("save/autosave/exit.sav"), folder.join("start.sav")).map_err(cannot_run)?;
    }
    Ok(Trial { program: program.display().to_string(), days: DAYS, members: watch.fates })
}

/// The game writes only beside its configuration file, and looks there first for scripts. It still finds the
/// user's graphics and NewGRFs.
fn prepare(folder: &Path, bundle: &Bundle) -> io::Result<()> {
    bundle
        .tree
        .files()
        .try_for_each(|(path, bytes)| write_below(&folder.join("game/bundle"), path, bytes))?;
    fs::create_dir(folder.join("scripts"))?;
    // With the option `-d`, the game on Windows would log to a console window of its own instead.
    fs::write(folder.join("scripts/autoexec.scr"), "debug_level script=4\n")?;
    fs::write(folder.join("scripts/game_start.scr"), "unpause\n")?;
    if let Some(savegame) = &bundle.savegame {
        fs::write(folder.join("start.sav"), savegame)?;
    }
    let settings = "[gui]\nautosave = off\nautosave_on_exit = true\n[network]\nparticipate_survey = no\n";
    fs::write(folder.join("openttd.cfg"), format!("{settings}[game_scripts]\n\"{}\" =\n", bundle.lock.name))
}

/// Plays `start.sav`, or a new game if there is none.
fn play(program: &Path, folder: &Path, days: u32, deferral: &Deferral) -> io::Result<ExitStatus> {
    let log = File::create(folder.join("log"))?;
    let mut command = Command::new(program);
    command.arg("-c").arg(folder.join("openttd.cfg")).args(["-x", "-snull", "-mnull", "-G", "1"]);
    command.arg(format!("-vnull:ticks={}", days * TICKS_PER_DAY)).arg("-g");
    command.args(Some(folder.join("start.sav")).filter(|savegame| savegame.exists()));
    let mut game =
        command.current_dir(folder).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log).spawn()?;
    let start = Instant::now();
    while start.elapsed() < TIME_LIMIT && deferral.check().is_ok() {
        if let Some(status) = game.try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    game.kill()?;
    game.wait()?;
    Err(io::Error::other(format!("it was stopped after {} minutes", TIME_LIMIT.as_secs() / 60)))
}

impl Watch<'_> {
    fn read(&mut self, log: &Path, is_reloaded: bool) -> io::Result<()> {
        self.errors.clear();
        for line in BufReader::new(File::open(log)?.take(MAX_LOG)).split(b'\n') {
            let line = String::from_utf8_lossy(&line?).trim_end().to_owned();
            match line.split_once(GAME_SCRIPT).and_then(|(_, rest)| rest.split_once(']')) {
                Some((level, text)) => {
                    self.script_line(level, text.strip_prefix(' ').unwrap_or(text), is_reloaded)
                }
                None => self.remember(&line),
            }
        }
        Ok(())
    }

    /// `level` is the game's letter: `E` for a script's errors, and `S` for those of Squirrel.
    fn script_line(&mut self, level: &str, text: &str, is_reloaded: bool) {
        // The stack and the locals of an error would bury it.
        if level == "E"
            || level == "S" && !text.starts_with(['[', '*']) && !matches!(text, "CALLSTACK" | "LOCALS")
        {
            self.remember(text);
        }
        for ((name, short_name), fate) in self.members.iter().zip(&mut self.fates) {
            let prefix = if self.members.len() > 1 { format!("[{short_name}] ") } else { String::new() };
            let Some(own) = text.strip_prefix(&prefix) else { continue };
            fate.log_lines += 1;
            match own.strip_prefix(name.as_str()).map(|rest| (rest, rest.strip_prefix(" died: "))) {
                Some((_, Some(cause))) if level == "E" && fate.death.is_none() => {
                    (fate.death, fate.died_after_reload) = (Some(cause.to_owned()), is_reloaded);
                }
                Some((" has finished", _)) => fate.has_finished = true,
                _ if level == "E" => _ = fate.first_error.get_or_insert_with(|| own.to_owned()),
                _ => {}
            }
        }
    }

    fn remember(&mut self, line: &str) {
        if !line.is_empty() {
            self.errors.push(line.chars().take(300).filter(|c| !c.is_control()).collect());
            self.errors.drain(..self.errors.len().saturating_sub(SHOWN_ERRORS));
        }
    }

    fn failure(&self, code: &'static str, message: String) -> Diagnostic {
        self.errors.iter().fold(Diagnostic::error(code, message), Diagnostic::note)
    }
}
