//! The script that `tools/compare-getters` runs must ask every method that only reads.

use std::collections::BTreeSet;
use std::fs;

use coupler_script_api::{Method, Role, table};

use crate::support::{Sandbox, root};

/// Why a method need not be asked in a title game. docs/getters.md has the same list.
fn excuse(method: &Method) -> Option<&'static str> {
    let is_list = table().lineage(table().class(method.class)?).any(|class| class.name == "GSList");
    Some(match (method.class, method.name) {
        ("GSList" | "GSTileList" | "GSPriorityQueue" | "GSText" | "GSAccounting", _) => {
            "it reads what the script has put in an object of its own"
        }
        (class, _) if class.starts_with("GSEvent") => "a paused game has no events",
        ("GSController" | "GSLog", _) => "it is about the script, not the game",
        (_, "GetNewGRFInfo") => "no release of the game has the bridge",
        ("GSBase", _) | ("GSDate", "GetSystemTime") => "chance and the time of day are not the game's",
        ("GSRail", "SetCurrentRailType") | ("GSRoad", "SetCurrentRoadType") => "it has no answer",
        (_, "constructor") if !is_list => "it has no answer",
        _ => return None,
    })
}

/// The methods that the script calls when it declares an API version.
fn asked(api: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    let files = fs::read_dir(root().join("tests/getters")).unwrap().map(Result::unwrap);
    for file in files.filter(|file| file.path().is_file()) {
        let text = fs::read_to_string(file.path()).unwrap().replace("\"14\"", &format!("\"{api}\""));
        sandbox.write(&format!("getters/{}", file.file_name().display()), text);
    }
    sandbox.write("game.sav", fs::read(root().join("tests/saves/network_14.sav")).unwrap());
    let options = "--ticks 2000 --format log --param getters.each=1 --param getters.once=1";
    let log = sandbox
        .run(&format!("run game.sav --script getters {options}"))
        .exits(0)
        .prints(&["\ndone\n"])
        .stdout;
    // The line after a question has its answers and the last error.
    let answered = log.lines().zip(log.lines().skip(1)).filter(|(_, next)| next.matches('|').count() > 1);
    let titles = answered.filter_map(|(line, _)| line.strip_prefix("? ")?.split(' ').next());
    titles.map(|it| if it.contains('.') { it.into() } else { format!("{it}.constructor") }).collect()
}

#[test]
fn every_method_that_only_reads_is_asked_or_excused() {
    let asked: BTreeSet<_> = ["14", "15"].into_iter().flat_map(asked).collect();
    let readers =
        table().methods().iter().filter(|it| it.audience.has_role(Role::GameScript) && !it.changes_state());
    let is_asked = |method: &Method| asked.contains(&format!("{}.{}", method.class, method.name));
    let amiss: Vec<_> =
        readers.filter(|it| is_asked(it) == excuse(it).is_some()).map(|it| it.to_string()).collect();
    assert!(amiss.is_empty(), "neither asked in tests/getters nor excused, or both: {amiss:?}");
}
