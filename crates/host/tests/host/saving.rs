//! `Save()` and `Load()`, and which script gets a savegame's data.

use coupler_content::{Package, Search};
use coupler_host::{Length, RunSave, Selection, State, Verdict};
use serde_json::Value;

use crate::support::*;

fn saving(name: &str, extra_info: &str, save: &str) -> Package {
    let main = format!(
        "function Nest(levels) {{ local t = {{ x = 1 }}; while (--levels > 1) t = {{ x = t }}; return t; }}
        function Text(bytes) {{ local s = \"\"; while (s.len() < bytes) s += \"x\"; return s; }}
        class Main extends GSController {{
            count = 0; loaded = null;
            function Save() {{ {save} }}
            function Load(version, data) {{ loaded = data; count = \"count\" in data ? data.count : 0; print(\"from \" + version); }}
            function Start() {{ while (true) {{ print(++count); Sleep(1); }} }}
        }}"
    );
    package(name, &[("info.nut", &info(name, extra_info)), ("main.nut", &main)])
}

/// Each script's data, in the order in which they joined the run.
fn data_of(save: &RunSave) -> Vec<Value> {
    let history = serde_json::to_value(&save.history).unwrap();
    history["members"].as_array().unwrap().iter().map(|member| member["data"].clone()).collect()
}

#[test]
fn each_script_gets_back_what_it_saved() {
    let data = "return loaded != null ? loaded : { count = count * 10, all = [null, true, -1 << 62, Text(253), { [2] = [] }] };";
    let scripts = [saving("A", "", data), saving("B", "", "return { count = count };")];
    let mut first = Run::ticks(&scripts, 3);
    let saved = first.session.save(&mut first.record);
    first.session.run(Length::Ticks(1), &mut first.record);
    assert_eq!(first.record.lines[6..], ["4 A 4", "4 B 4"], "saving does not disturb a script");

    let reordered = [scripts[1].clone(), saving("New", "", "return {};"), scripts[0].clone()];
    let mut second = Run::resuming(&saved, &reordered, Length::Ticks(1));
    assert_eq!(second.record.lines, ["1 B from 1", "1 B 4", "1 NEW 1", "1 A from 1", "1 A 31"]);
    assert_eq!(data_of(&second.session.save(&mut second.record))[0], data_of(&saved)[0]);
}

#[test]
fn api_15_saves_lists() {
    let body = "if (loaded != null) return loaded; local l = GSTileList(); l[5] = 6; l.Sort(GSList.SORT_BY_ITEM, true); return { l = l };";
    let scripts = [saving("A", "function GetAPIVersion() { return \"15\"; }", body)];
    let mut first = Run::ticks(&scripts, 1);
    let saved = first.session.save(&mut first.record);
    assert_has(&format!("{:?}", saved.history), &["TileList", "(Int(5), Int(6))"]);
    let mut second = Run::resuming(&saved, &scripts, Length::Ticks(1));
    assert_eq!(data_of(&second.session.save(&mut second.record)), data_of(&saved));
}

#[test]
fn a_script_that_breaks_the_games_limits_dies_alone() {
    for (save, complaint) in [
        ("return Nest(26);", "deeper than the 25 levels"),
        ("local t = {}; t.t <- t; return t;", "deeper than the 25 levels"),
        ("return { names = [\"\", Text(254)] };", "Save().names[1] is longer than the 253 bytes"),
        ("return { rate = 0.5 };", "Save().rate is of type float"),
        ("return { l = GSList() };", "Save().l is of type instance"),
        ("local a = [0]; for (local i = 0; i < 8; i++) a = array(9, a); return { a = a };", "past the limit"),
        ("return [];", "must return a table, not array"),
        ("while (true) {}", "Save() took more than the 100000 operations"),
        ("GSGame.Pause();", "gives a command"),
        ("throw \"no\";", "died in tick 1: no"),
    ] {
        let mut run = Run::ticks(&[saving("Bad", "", save), saving("Good", "", "return Nest(25);")], 1);
        let saved = run.session.save(&mut run.record);
        assert_has(&run.report(), &[complaint]);
        assert_eq!(run.states(), [State::Dead, State::Running], "{save}");
        assert_eq!(data_of(&saved).iter().map(Value::is_null).collect::<Vec<_>>(), [true, false]);
    }
}

/// OpenTTD made the savegame of this name with version 3 of the script.
fn version(own: i32, oldest: i32) -> Package {
    let info = format!(
        "function GetVersion() {{ return {own}; }} function MinVersionToLoad() {{ return {oldest}; }}"
    );
    saving("load_data", &info, &format!("return {{ own = {own} }};"))
}

#[test]
fn the_savegames_data_goes_only_to_its_script_in_a_version_that_takes_it() {
    let run =
        |scripts: &[Package]| Run::in_world(savegame("load_data"), &select(scripts), &[], Length::Ticks(1));
    assert_eq!(
        run(&[saving("Else", "", ""), version(4, 3)]).record.lines,
        ["1 ELSE 1", "1 LOAD from 3", "1 LOAD 1"]
    );
    for unfit in [version(4, 4), version(2, 1)] {
        let run = run(&[unfit]);
        assert_eq!(run.record.lines, ["1 LOAD 1"]);
        assert_has(&run.report(), &["starts without its saved data, which is from version 3"]);
    }
}

#[test]
fn without_a_selection_the_newest_version_that_takes_the_data_runs() {
    let chosen = |installed: &[Package]| {
        let checked = coupler_host::check(
            &Selection::default(),
            Search::of(installed.to_vec()),
            &savegame("load_data"),
        );
        (checked.verdict, checked.results().first().map(|result| result.info.version))
    };
    assert_eq!(chosen(&[version(3, 3), version(6, 6), version(5, 1)]), (Verdict::Fine, Some(5)));
    assert_eq!(chosen(&[version(2, 1), version(6, 6)]), (Verdict::Fine, Some(6)));
    assert_eq!(chosen(&[]), (Verdict::BadInput, None));
}
