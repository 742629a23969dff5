//! What the cases that run in the real game cannot show: rules of chance and damaged files.

use std::collections::BTreeMap;

use super::*;
use crate::{CargoId, Issuer, Random, Refusal, Text, TileIndex};

const TEMPERATE: &[u8] = include_bytes!("../../../../tests/saves/economy_temperate.sav");
/// Has the original economy.
const ARCTIC: &[u8] = include_bytes!("../../../../tests/saves/economy_arctic.sav");

const OIL_RIG: IndustryTypeId = 5;

fn world(file: &[u8]) -> World {
    World::load("a test's savegame", file).unwrap()
}

fn give(world: &mut World, issuer: Issuer, command: Command) -> std::result::Result<Option<u32>, Refusal> {
    world.apply(issuer, &crate::Command::Economy(command)).map(|outcome| outcome.new_id)
}

fn decree(world: &mut World, command: Command) -> Option<u32> {
    give(world, Issuer::deity(ScriptId(0)), command).unwrap()
}

fn run_months(world: &mut World, months: u32) {
    for _ in 0..months {
        while world.tick() < Some(Turn::Month) {}
    }
}

/// Takes only the monthly and daily turns of industries, for rules that need centuries.
fn skip_industry_months(world: &mut World, months: u32) {
    for _ in 0..months {
        (0..30).for_each(|_| industries::new_day(world));
        industries::new_month(world);
    }
}

fn first_of(world: &World, kind: IndustryTypeId) -> IndustryId {
    world.economy.industries().iter().find(|(_, industry)| industry.kind == kind).unwrap().0
}

fn rates(world: &World) -> BTreeMap<(IndustryId, CargoId), u8> {
    let industries = world.economy.industries().iter();
    industries
        .flat_map(|(id, it)| it.outputs.iter().map(move |output| ((id, output.cargo), output.rate)))
        .collect()
}

/// Checks that the figures kept along the way are those that loading the map would give.
fn assert_matches_map(world: &World) {
    let mut recounted = world.clone();
    recounted.economy.towns.pool.values_mut().for_each(|town| (town.houses, town.population) = (0, 0));
    let mut visited: Vec<TileIndex> = world.economy.visits.tiles().collect();
    visited.sort_unstable();
    for at in world.map.indices() {
        match world.map.tile(at).kind() {
            TileKind::House => towns::count_house(&mut recounted, at).unwrap(),
            TileKind::Industry => industries::check_tile(world, at).unwrap(),
            _ => continue,
        }
        assert!(visited.binary_search(&at).is_ok(), "tile {at} is never visited");
    }
    assert!(recounted.economy.towns() == world.economy.towns());
}

#[test]
fn busy_years_keep_figures_true_to_the_map_and_replay_alike() {
    let play = |seed| {
        let mut world = world(TEMPERATE);
        world.seed(seed);
        for town in (0..4).map(TownId) {
            decree(
                &mut world,
                Command::SetCargoGoal { town, effect: TownEffect::Mail, goal: Goal::Amount(0) },
            );
            decree(&mut world, Command::SetGrowthRate { town, rate: GrowthRate::Ticks(200) });
        }
        run_months(&mut world, 12);
        // A bank replaces houses.
        (0..3).for_each(|_| _ = decree(&mut world, Command::ProspectIndustry { kind: 12 }));
        run_months(&mut world, 12);
        world
    };
    let played = play(1);
    assert_matches_map(&played);
    assert!(played == play(1));
    assert!(played.map != play(2).map);
}

#[test]
fn texts_are_kept_for_each_script_and_the_saved_one_goes_to_the_heir() {
    let (mut world, town) = (world(TEMPERATE), TownId(1));
    let mut write = |script, text: Option<&str>| {
        let text = text.map(|text| Text::Raw(text.into()));
        give(&mut world, Issuer::deity(ScriptId(script)), Command::SetTownText { town, text }).unwrap();
        if script == 9 {
            bequeath_texts(&mut world, ScriptId(1));
        }
        let texts = world.economy.towns().get(town).unwrap().notes.texts();
        texts
            .map(|text| if let Text::Raw(raw) = text { raw.as_str() } else { "?" })
            .collect::<Vec<_>>()
            .join("|")
    };
    assert_eq!(write(2, Some("two")), "saved town text|two");
    assert_eq!(write(0, Some("zero")), "saved town text|zero|two");
    assert_eq!(write(9, None), "zero|saved town text|two");
    assert_eq!(write(1, Some("one")), "zero|one|two");
    assert_eq!(write(0, None), "one|two");
}

#[test]
fn control_flags_hold_production_in_both_economies() {
    for (file, months) in [(TEMPERATE, 120), (ARCTIC, 2400)] {
        let moves = |flags: u8| {
            let mut world = world(file);
            world.set("difficulty.industry_density=0").unwrap();
            let flags = ControlFlags::new(flags | ControlFlags::NO_CLOSURE);
            for industry in world.economy.industries().ids().collect::<Vec<_>>() {
                decree(&mut world, Command::SetControlFlags { industry, flags });
            }
            let (mut fell, mut rose) = (false, false);
            for _ in 0..months {
                let before = rates(&world);
                skip_industry_months(&mut world, 1);
                for (output, rate) in rates(&world) {
                    (fell, rose) = (fell || rate < before[&output], rose || rate > before[&output]);
                }
            }
            assert_eq!(world.take_events(), []);
            (fell, rose)
        };
        assert_eq!(moves(0), (true, true));
        assert_eq!(moves(ControlFlags::NO_DECREASE), (false, true));
        assert_eq!(moves(ControlFlags::NO_INCREASE), (true, false));
    }
}

#[test]
fn a_closure_is_announced_a_month_ahead_and_spares_the_last_of_a_type() {
    let mut world = world(TEMPERATE);
    world.set("difficulty.industry_density=0").unwrap();
    world.set("economy.multiple_industry_per_town=1").unwrap();
    world.set("difficulty.subsidy_duration=0").unwrap();
    let rigs = |world: &World| world.economy.industries().values().filter(|it| it.kind == OIL_RIG).count();
    let (stations, sea) = (world.transport.stations.len(), world.map.clone());
    let rig = IndustryId(decree(&mut world, Command::ProspectIndustry { kind: OIL_RIG }).unwrap() as u16);
    run_months(&mut world, 2);
    assert_eq!(world.take_events(), [crate::Event::Economy(Event::IndustryOpened(rig))]);
    assert_eq!((rigs(&world), world.transport.stations.len()), (2, stations + 1));

    let area = world.economy.industries().get(rig).unwrap().area;
    let starve = |world: &mut World, id| {
        world
            .economy
            .industries
            .pool
            .get_mut(id)
            .unwrap()
            .outputs
            .iter_mut()
            .for_each(|output| output.rate = 0);
        run_months(world, 1);
        world.take_events().contains(&crate::Event::Economy(Event::IndustryClosed(id)))
    };
    assert!(starve(&mut world, rig));
    assert_eq!(rigs(&world), 2);
    run_months(&mut world, 1);
    assert_eq!((rigs(&world), world.transport.stations.len()), (1, stations));
    assert!(world.map.tiles_in(area).all(|at| world.map.tile(at) == sea.tile(at)));
    let last = first_of(&world, OIL_RIG);
    assert!(!starve(&mut world, last));
    assert_matches_map(&world);
}

#[test]
fn industries_open_by_themselves_unless_they_must_be_funded() {
    let openings = |density| {
        let mut world = world(TEMPERATE);
        world.set(density).unwrap();
        skip_industry_months(&mut world, 1200);
        assert_matches_map(&world);
        let events = world.take_events().into_iter();
        events.filter(|event| matches!(event, crate::Event::Economy(Event::IndustryOpened(_)))).count()
    };
    assert!(openings("difficulty.industry_density=4") > 5);
    assert_eq!(openings("difficulty.industry_density=0"), 0);
}

#[test]
fn the_largest_expansion_ends_and_a_larger_one_is_refused() {
    let (mut world, town) = (world(TEMPERATE), TownId(0));
    let too_many = Command::ExpandTown { town, steps: MAX_EXPANSION + 1 };
    assert!(matches!(give(&mut world, Issuer::USER, too_many), Err(Refusal::Unsupported(_))));
    decree(&mut world, Command::ExpandTown { town, steps: MAX_EXPANSION });
    assert_matches_map(&world);
}

#[test]
fn damaged_towns_and_industries_are_refused_or_run() {
    let save = Savegame::read(TEMPERATE).unwrap();
    let clean = [b"OTTN", &TEMPERATE[4..8], save.unpacked()].concat();
    let mut random = Random::new(7);
    let mut refused = 0;
    for (tag, length) in
        [(b"CITY", 1900), (b"INDY", 3000), (b"ITBL", 500), (b"MAP2", 32_000), (b"MAP5", 16_000)]
    {
        let start = clean.windows(4).position(|window| window == tag).unwrap();
        for _ in 0..24 {
            let mut file = clean.clone();
            for _ in 0..1 + length / 2000 {
                file[start + 8 + random.below(length) as usize] =
                    [0, 0xFF, random.next_u32() as u8][random.below(3) as usize];
            }
            match World::load("damaged", &file) {
                Ok(mut world) => run_months(&mut world, 1),
                Err(_) => refused += 1,
            }
        }
    }
    assert!((1..120).contains(&refused), "{refused}");
}
