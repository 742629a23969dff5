//! Every case under `tests/cases` prints the real game's log. `CASE=text` runs those whose names contain it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::Deserialize;

use crate::support::{Outcome, coupler, root};

/// A `case.toml`, as `tests/README.md` describes it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Conditions {
    ticks: Option<u64>,
    savegame: Option<PathBuf>,
    script: Option<PathBuf>,
    set: Vec<String>,
    param: Vec<String>,
    dies: bool,
    faulty: bool,
    ais: Vec<PathBuf>,
    newgrfs: Vec<PathBuf>,
    api: Option<String>,
    as_ai: bool,
    /// Only `tools/compare` has a choice of games.
    #[serde(rename = "versions")]
    _versions: Vec<u8>,
}

fn folders(within: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(within).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir())
}

/// The log without the report of a death, which each program words in its own way.
fn before_death(log: &str) -> impl Iterator<Item = &str> {
    let is_report =
        |line: &&str| line.starts_with("Your script made an error") || line.starts_with("The script died");
    log.split_inclusive('\n').take_while(move |line| !is_report(line))
}

/// Copies the case's script, making it declare another API version, or giving it the names of an AI.
fn write_variant(case: &Conditions, script: &Path, copy: &Path) {
    fs::create_dir_all(copy).unwrap();
    for file in fs::read_dir(script).unwrap().map(|entry| entry.unwrap().path()) {
        let target = copy.join(file.file_name().unwrap());
        if file.is_dir() {
            write_variant(case, &file, &target);
            continue;
        }
        let mut code = fs::read(&file).unwrap();
        let is_code = file.extension().is_some_and(|it| it == "nut");
        let method = code.windows(13).position(|it| it == b"GetAPIVersion").filter(|_| is_code);
        if let Some((api, method)) = case.api.as_ref().zip(method) {
            let quotes: Vec<_> = (method..code.len()).filter(|&at| code[at] == b'"').collect();
            code.splice(quotes[0] + 1..quotes[1], api.bytes());
        }
        for at in (0..code.len()).filter(|_| is_code && case.as_ai) {
            if code[at..].starts_with(b"GS") && !matches!(code[..at].last(), Some(b'A'..=b'Z' | b'_')) {
                code[at..at + 2].copy_from_slice(b"AI");
            }
        }
        fs::write(target, code).unwrap();
    }
}

fn run_case(name: &str) -> Result<(), String> {
    let folder = Path::new("tests/cases").join(name);
    let read = |file| fs::read_to_string(root().join(&folder).join(file));
    let expected = read("expected.txt").map_err(|error| format!("expected.txt: {error}"))?;
    let case: Conditions =
        toml::from_str(&read("case.toml").unwrap_or_default()).map_err(|error| error.to_string())?;
    let mut script = case.script.as_deref().unwrap_or(&folder);
    let scratch = tempfile::tempdir().unwrap();
    if case.api.is_some() || case.as_ai {
        write_variant(&case, &root().join(script), scratch.path());
        script = scratch.path();
    }
    let info =
        fs::read(root().join(script).join("info.nut")).map_err(|error| format!("info.nut: {error}"))?;
    let option = if String::from_utf8_lossy(&info).contains("RegisterAI") { "--ai" } else { "--script" };

    let mut command = coupler(&root());
    command.arg("run").args(&case.savegame).arg(option).arg(script).arg("--content").arg(script);
    for ai in &case.ais {
        command.arg("--ai").arg(folder.join(ai));
    }
    for newgrf in &case.newgrfs {
        command.arg("--newgrf").arg(newgrf);
    }
    command.args(["--format", "log", "--ticks", &case.ticks.unwrap_or(1500).to_string()]);
    command.args(case.set.iter().map(|setting| format!("--set={setting}")));
    command.args(case.param.iter().map(|param| format!("--param={param}")));
    let Outcome { status, stdout, stderr } = Outcome::of(&mut command);

    let (expected, found): (Vec<_>, Vec<_>) =
        (expected.split_inclusive('\n').collect(), before_death(&stdout).collect());
    let mut problems = Vec::new();
    for line in (0..expected.len().max(found.len())).filter(|&at| expected.get(at) != found.get(at)).take(3) {
        let (game, ours) = (expected.get(line), found.get(line));
        let show =
            |text: Option<&&str>| text.map_or("(the end)", |text| text.trim_end_matches('\n')).to_owned();
        problems.push(format!("line {}\n  game:    {}\n  coupler: {}", line + 1, show(game), show(ours)));
    }
    if status != i32::from(case.dies || case.faulty) {
        problems.push(format!("status {status}\n{stderr}"));
    }
    if problems.is_empty() { Ok(()) } else { Err(problems.join("\n")) }
}

#[test]
fn every_case_prints_the_games_log() {
    let filter = std::env::var("CASE").unwrap_or_default();
    let cases = root().join("tests/cases");
    let name = |folder: PathBuf| folder.strip_prefix(&cases).unwrap().to_string_lossy().replace('\\', "/");
    let names: Vec<_> = folders(&cases)
        .flat_map(|group| folders(&group))
        .map(name)
        .filter(|name| name.contains(&filter))
        .collect();
    assert!(!names.is_empty(), "no case is named like `{filter}`");

    let (queue, failures) = (Mutex::new(names.iter()), Mutex::new(Vec::new()));
    let next = || queue.lock().unwrap().next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(name) = next() {
                    let failure = run_case(name).err().map(|problem| format!("--- {name}: {problem}"));
                    failures.lock().unwrap().extend(failure);
                }
            });
        }
    });
    let mut failures = failures.into_inner().unwrap();
    failures.sort();
    assert!(
        failures.is_empty(),
        "{} of {} cases failed\n{}",
        failures.len(),
        names.len(),
        failures.join("\n")
    );
}
