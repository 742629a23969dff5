//! Loads NewGRFs in real OpenTTD, which must come to the same status and parameters as Coupler.
//!
//!     compare_loading GAMES [FILTER]      the cases of the tests, which the game must also meet
//!     compare_loading GAMES FILE.grf...   these files, each alone and with its default parameters

#[path = "../tests/newgrf/loading/case.rs"]
mod case;
#[path = "../tests/newgrf/loading/generated.rs"]
mod generated;

use std::error::Error;
use std::fmt::Write;
use std::process::Command;
use std::{env, fs};

use case::{Case, Outcome, VERSIONS, meets};
use coupler_newgrf::{Environment, GameVersion, GrfFile, Loaded, Selected, load, nfo};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNNER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tools/run-in-openttd");
const INFO: &str = r#"class Idle extends GSInfo {
    function GetAuthor() { return ""; }        function GetName() { return "Idle"; }
    function GetShortName() { return "IDLE"; } function GetDescription() { return ""; }
    function GetVersion() { return 1; }        function GetAPIVersion() { return "13"; }
    function GetDate() { return ""; }          function CreateInstance() { return "Idle"; }
}
RegisterGS(Idle());"#;
const MAIN: &str = "class Idle extends GSController { function Start() { while (true) Sleep(100); } }";

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (games, rest) =
        arguments.split_first().ok_or("usage: compare_loading GAMES [FILTER | FILE.grf...]")?;
    let mut comparison = Comparison { games, compared: 0, differing: 0 };
    if rest.first().is_some_and(|first| first.ends_with(".grf")) {
        for path in rest {
            let file = GrfFile::parse(path, fs::read(path)?).map_err(|damage| format!("{path}: {damage}"))?;
            let (case, selection) = (Case::parse(path, ""), [Selected::new(file)]);
            comparison.run(&case, |environment| load(&selection, environment))?;
        }
    } else {
        let cases = Case::all_written().into_iter().chain(generated::properties());
        for case in cases.chain([1, 2].map(generated::programs)) {
            if rest.iter().all(|filter| case.name.contains(filter)) {
                comparison.run(&case, |environment| case.load(environment))?;
            }
        }
    }
    let Comparison { compared, differing, .. } = comparison;
    println!("{} of {compared} loads of a NewGRF agree with the game", compared - differing);
    if differing > 0 || compared == 0 { Err("the comparison failed".into()) } else { Ok(()) }
}

struct Comparison<'a> {
    games: &'a str,
    compared: usize,
    differing: usize,
}

impl Comparison<'_> {
    fn run(&mut self, case: &Case, in_coupler: impl Fn(&Environment) -> Loaded) -> Result<()> {
        for version in VERSIONS {
            let loaded = in_coupler(&Environment { version, ..case.environment() });
            let outcomes = self
                .in_game(version, case, &loaded)
                .map_err(|error| format!("{} in {version}: {error}", case.name))?;
            for (index, found) in outcomes.iter().enumerate() {
                let expectation = |readers: &[&str]| case.members.get(index)?.expectation(readers);
                let expected = expectation(&["game", &version.major.to_string(), "openttd"]);
                let may_differ = expectation(&["game"]) != expectation(&[]);
                let own = Outcome::of(&loaded, index);
                let is_alike = own.is_active == found.is_active
                    && (!own.is_active || own.parameters == found.parameters);
                self.compared += 1;
                if !(is_alike || may_differ) || expected.is_some_and(|expected| !meets(found, expected)) {
                    self.differing += 1;
                    println!(
                        "{}, {} in {version}: expected {expected:?}",
                        case.name, loaded.grfs[index].file.filename
                    );
                    println!("  game    {found:X?}\n  Coupler {own:X?}");
                }
            }
        }
        Ok(())
    }

    /// Gives the game the same files, named by their places in the list.
    fn in_game(&self, version: GameVersion, case: &Case, loaded: &Loaded) -> Result<Vec<Outcome>> {
        let folder = tempfile::tempdir()?;
        let script = folder.path().join("idle");
        fs::create_dir(&script)?;
        fs::write(script.join("info.nut"), INFO)?;
        fs::write(script.join("main.nut"), MAIN)?;
        let mut command = Command::new(RUNNER);
        command.arg(format!("{}/{}/openttd", self.games, version.major)).arg(script);
        command.args(["--ticks", "1", "--timeout", "60", "--debug", "grf=2"]);
        for (name, value) in &case.settings {
            command.args(["--set", &format!("{name}={value}")]);
        }
        let reporter = reporter(loaded)?;
        let files = loaded.grfs.iter().map(|grf| (grf.file.container.bytes(), &grf.given[..]));
        for (place, (bytes, parameters)) in files.chain([(&reporter[..], &[][..])]).enumerate() {
            let path = folder.path().join(format!("{place}.grf"));
            fs::write(&path, bytes)?;
            let parameters: Vec<_> = parameters.iter().map(u32::to_string).collect();
            command.args(["--grf", &format!("{}={}", path.display(), parameters.join(" "))]);
        }
        let output = command.output()?;
        let log = String::from_utf8_lossy(&output.stderr);
        if !output.status.success() {
            let unusual = log.lines().filter(|line| !line.contains("dbg:") && !line.contains("NewGRF"));
            return Err(unusual.take(32).collect::<Vec<_>>().join("\n").into());
        }
        let mut outcomes: Vec<Outcome> = loaded.grfs.iter().map(|_| Outcome::default()).collect();
        for line in log.lines() {
            read_line(line, &mut outcomes);
        }
        Ok(outcomes)
    }
}

/// A NewGRF that loads last and writes the others' status and parameters into comments, which the game logs.
/// It spells a value with a letter for each four bits, as Action 6 cannot write digits.
fn reporter(loaded: &Loaded) -> Result<Vec<u8>> {
    let mut source = String::from(r#"* 08 08 "LAST" 00 00  * 09 84 01 01 09 00"#);
    for (place, grf) in loaded.grfs.iter().enumerate() {
        let id = format!("\\d{}", grf.id().number());
        writeln!(
            source,
            r#" * 07 88 04 0A {id} 02  * 07 88 04 07 {id} 01  * 0C "report active {place}" 00"#
        )?;
        for number in 0..grf.parameters.len() {
            writeln!(
                source,
                r#"* 0D 00 00 {number:02X} FE {id}  * 0D 01 05 00 FF \d-4
                   * 0D 00 07 00 FF \dx0F0F0F0F  * 0D 00 01 00 FF "aaaa"
                   * 0D 01 07 01 FF \dx0F0F0F0F  * 0D 01 01 01 FF "aaaa"
                   * 06 00 08 08 FF  * 0C "report ........ {place}" 00"#
            )?;
        }
    }
    Ok(nfo::assemble(&source)?)
}

/// `None` if the line says nothing of an outcome.
fn read_line(line: &str, outcomes: &mut [Outcome]) -> Option<()> {
    if let Some((start, set)) = line.split_once("undefined custom spriteset ") {
        let place: usize = start.split_once(".grf:")?.0.rsplit_once('[')?.1.parse().ok()?;
        outcomes.get_mut(place)?.undefined.insert(set.parse().ok()?);
        return Some(());
    }
    let (fact, place) = line.split_once("GRFComment: report ")?.1.split_once(' ')?;
    let outcome = outcomes.get_mut(place.parse::<usize>().ok()?)?;
    if let Ok(letters) = <[u8; 8]>::try_from(fact.as_bytes()) {
        let bytes = [0, 1, 2, 3].map(|at| (letters[at] - b'a') | (letters[at + 4] - b'a') << 4);
        outcome.parameters.push(u32::from_le_bytes(bytes));
    } else {
        outcome.is_active = true;
    }
    Some(())
}
