//! Loads the cases of the tests in real OpenTTD: `compare_loading GAMES [FILTER]`.
//!
//! The game must come to what each case expects, and to the same status and parameters as Coupler.

#[path = "../tests/newgrf/loading/case.rs"]
mod case;
#[path = "../tests/newgrf/loading/generated.rs"]
mod generated;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use case::{Case, Outcome, VERSIONS, meets};
use coupler_newgrf::{Environment, Loaded, nfo};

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
    let mut arguments = env::args().skip(1);
    let games = arguments.next().ok_or("usage: compare_loading GAMES [FILTER]")?;
    let filter = arguments.next().unwrap_or_default();
    let cases = Case::all_written().into_iter().chain(generated::properties());
    let (mut compared, mut differing) = (0, 0);
    for case in cases.chain([1, 2].map(generated::programs)).filter(|case| case.name.contains(&filter)) {
        for version in VERSIONS {
            let major = version.major.to_string();
            let loaded = case.load(&Environment { version, ..case.environment() });
            let outcomes = in_game(&Path::new(&games).join(&major).join("openttd"), &case, &loaded)
                .map_err(|error| format!("{} in {version}: {error}", case.name))?;
            for (index, (member, found)) in case.members.iter().zip(&outcomes).enumerate() {
                let own = Outcome::of(&loaded, index);
                let expected = member.expectation(&["game", &major, "openttd"]);
                let is_alike = own.is_active == found.is_active
                    && (!own.is_active || own.parameters == found.parameters);
                let may_differ = member.expectation(&["game"]) != member.expectation(&[]);
                compared += 1;
                if !(is_alike || may_differ) || expected.is_some_and(|expected| !meets(found, expected)) {
                    differing += 1;
                    println!("{} {} in {version}: expected {expected:?}", case.name, member.id);
                    println!("  game    {found:X?}\n  Coupler {own:X?}");
                }
            }
        }
    }
    println!("{} of {compared} loads of a NewGRF agree with the game", compared - differing);
    if differing > 0 || compared == 0 { Err("the comparison failed".into()) } else { Ok(()) }
}

/// A NewGRF that loads last and writes the others' status and parameters into comments, which the game logs.
/// It spells a value with a letter for each four bits, as Action 6 cannot write digits.
fn reporter(case: &Case, loaded: &Loaded) -> Result<Vec<u8>> {
    let mut source = String::from(r#"* 08 08 "LAST" 00 00  * 09 84 01 01 09 00"#);
    for (member, grf) in case.members.iter().zip(&loaded.grfs) {
        let id = &member.id;
        writeln!(
            source,
            r#" * 07 88 04 0A "{id}" 02  * 07 88 04 07 "{id}" 01  * 0C "report {id} active" 00"#
        )?;
        for number in 0..grf.parameters.len() {
            writeln!(
                source,
                r#"* 0D 00 00 {number:02X} FE "{id}"  * 0D 01 05 00 FF \d-4
                   * 0D 00 07 00 FF \dx0F0F0F0F  * 0D 00 01 00 FF "aaaa"
                   * 0D 01 07 01 FF \dx0F0F0F0F  * 0D 01 01 01 FF "aaaa"
                   * 06 00 08 0D FF  * 0C "report {id} ........" 00"#
            )?;
        }
    }
    Ok(nfo::assemble(&source)?)
}

fn in_game(openttd: &Path, case: &Case, loaded: &Loaded) -> Result<Vec<Outcome>> {
    let folder = tempfile::tempdir()?;
    let script = folder.path().join("idle");
    fs::create_dir(&script)?;
    fs::write(script.join("info.nut"), INFO)?;
    fs::write(script.join("main.nut"), MAIN)?;
    let mut command = Command::new(RUNNER);
    command.arg(openttd).arg(script).args(["--ticks", "1", "--timeout", "60", "--debug", "grf=2"]);
    for (name, value) in &case.settings {
        command.args(["--set", &format!("{name}={value}")]);
    }
    let members = case.members.iter().map(|member| (&*member.id, member.bytes(), &*member.parameters));
    for (id, bytes, parameters) in members.chain([("LAST", reporter(case, loaded)?, &[][..])]) {
        let path = folder.path().join(format!("{id}.grf"));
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
    Ok(read_log(&log, case))
}

fn read_log(log: &str, case: &Case) -> Vec<Outcome> {
    let mut outcomes: Vec<Outcome> = case.members.iter().map(|_| Outcome::default()).collect();
    let place = |id: &str| case.members.iter().position(|member| id.eq_ignore_ascii_case(&member.id));
    for line in log.lines() {
        if let Some((id, fact)) = line.split_once("report ").and_then(|(_, rest)| rest.split_once(' '))
            && let Some(place) = place(id)
        {
            let letters: Vec<u8> = fact.bytes().map(|letter| letter - b'a').collect();
            match fact {
                "active" => outcomes[place].is_active = true,
                _ => outcomes[place]
                    .parameters
                    .push(u32::from_le_bytes([0, 1, 2, 3].map(|at| letters[at] | letters[at + 4] << 4))),
            }
        } else if let Some((start, set)) = line.split_once("undefined custom spriteset ")
            && let Some(place) =
                start.split_once(".grf:").and_then(|(file, _)| place(&file[file.len() - 4..]))
        {
            outcomes[place].undefined.extend(set.parse::<u16>());
        }
    }
    outcomes
}
