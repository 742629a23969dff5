use coupler_savegame::Savegame;
use coupler_world::{Climate, CompanyId, Event, Param, ScriptValue, Setting, Text, World, setting};

use crate::{file, find, load, uncompressed};

#[test]
fn the_builtin_world_is_as_documented() {
    let mut world = World::builtin();
    assert_eq!(
        (world.map().width(), world.map().height(), world.settings().climate()),
        (256, 256, Climate::Temperate)
    );
    assert_eq!((world.economy().towns().len(), world.economy().industries().len()), (27, 55));
    assert_eq!(world.clock().calendar.ymd().to_string(), "1950-01-01");
    let company = world.companies().get(CompanyId(0)).unwrap();
    assert_eq!((company.is_ai, company.money, company.loan), (false, 100_000, 100_000));
    assert!(!world.is_paused() && world.saved_script().is_none() && world.take_events().is_empty());
}

#[test]
fn defaults_are_those_of_a_new_game() {
    let world = World::builtin();
    let differing = Setting::all().filter(|&it| world.settings().get(it) != it.definition().default);
    // The game works these two out when it makes a map.
    let names: Vec<_> = differing.map(Setting::name).collect();
    assert_eq!(names, ["game_creation.generation_seed", "construction.map_height_limit"]);
}

#[test]
fn the_settings_give_the_size_of_the_map() {
    let sides = [setting!("game_creation.map_x"), setting!("game_creation.map_y")];
    assert_eq!(sides.map(|side| load("network_14").settings().get(side)), [7, 6]);
}

#[test]
fn the_saved_script_is_read_from_every_version() {
    use ScriptValue::{Array, Bool, Instance, Int, Null, Str, Table};
    for name in ["network_13", "network_14", "network_15"] {
        let world = load(name);
        let script = world.saved_script().unwrap();
        assert_eq!((script.name.as_str(), script.version), ("keeper", Some(7)));
        assert_eq!(script.settings, [("level".to_owned(), 3)]);
        assert_eq!(script.strings[0], "STR_INNER :{NUM} bags");
        let mut all = vec![
            Null,
            Bool(true),
            Int(-5),
            Int(1 << 40),
            Str(b"text".into()),
            Array(vec![]),
            Table(vec![(Int(1), Bool(false))]),
        ];
        if name == "network_15" {
            let state = Array(vec![Int(0), Bool(false), Table(vec![(Int(3), Int(4))])]);
            all.push(Instance { class: "List".into(), state: Box::new(state) });
        }
        assert_eq!(script.data, Some(Table(vec![(Str(b"all".into()), Array(all))])));
        assert!(world.is_paused());
    }
}

#[test]
fn texts_are_decoded_from_every_version() {
    let inner = Param::Text(Text::Saved { string: 0, params: vec![] });
    let outer = Text::Saved {
        string: 1,
        params: vec![Param::Raw("a:b".into()), inner, Param::Int(26), Param::Int(-2)],
    };
    for name in ["network_13", "network_14", "network_15"] {
        let save = Savegame::read(&file(name)).unwrap();
        let goals =
            save.records("GOAL").unwrap().map(|goal| Text::from_saved(&goal.unwrap().text("text").unwrap()));
        assert_eq!(
            goals.flatten().collect::<Vec<_>>(),
            [Text::Raw("Plain: \"text\"".into()), outer.clone()],
            "{name}"
        );
    }
}

/// OpenTTD 12 writes what 13 does, but for an older version number, no league tables, and a few
/// fields that are narrower or absent.
#[test]
fn a_savegame_in_the_shape_of_openttd_12_loads() {
    let mut file = uncompressed("network_13");
    file[4..6].copy_from_slice(&299u16.to_be_bytes());
    file.drain(find(&file, b"LEAE")..find(&file, b"EIDS"));
    assert!(World::load("12", &file).unwrap().transport() == load("network_13").transport());
}

#[test]
fn a_game_without_a_player_gets_one() {
    let mut file = uncompressed("lzo_14");
    let (companies, next) = (find(&file, b"PLYR"), find(&file, b"AIPL"));
    file.splice(companies..next, *b"PLYR\x03\x02\0\0");
    let mut world = World::load("server", &file).unwrap();
    assert_eq!(world.take_events(), [Event::CompanyNew(CompanyId(0))]);
    let (ours, games) = (world.companies().get(CompanyId(0)).unwrap(), load("lzo_14"));
    let games = games.companies().get(CompanyId(0)).unwrap();
    assert_eq!(
        (ours.money, ours.loan, &ours.name, ours.colour(22, true).is_some()),
        (games.money, games.loan, &games.name, games.colour(22, true).is_some())
    );
}

#[test]
fn a_user_sets_settings_by_any_name_and_spelling() {
    let mut world = load("lzo_14");
    for (assignment, setting, value) in [
        (
            "script.script_max_opcode_till_suspend=250000",
            setting!("script.script_max_opcode_till_suspend"),
            250_000,
        ),
        (" Town_Growth_Rate = 4 ", setting!("economy.town_growth_rate"), 4),
        ("inflation=ON", setting!("economy.inflation"), 1),
        ("locale.currency=eur", setting!("locale.currency"), 2),
        ("max_loan=0", setting!("difficulty.max_loan"), 0),
        ("landscape=temperate", setting!("game_creation.landscape"), 0),
    ] {
        world.set(assignment).unwrap();
        assert_eq!(world.settings().get(setting), value);
    }
    let before = world.clone();
    for (assignment, expected) in [
        ("economy.town_grwoth_rate=1", "did you mean economy.town_growth_rate?"),
        ("game.inflation=1", "did you mean economy.inflation?"),
        ("town_growth_rate=5", "give a whole number from 0 to 4"),
        ("inflation=maybe", "give one of false, true"),
        ("inflation", "write NAME=VALUE"),
        ("landscape=arctic", "game_creation.landscape cannot become 1 in this game"),
        ("minutes_per_calendar_year=20", "cannot become 20"),
    ] {
        let error = world.set(assignment).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(world == before);
}
