//! Where and when the industries of NewGRFs are built.

use coupler_world::{ErrorCode, TileIndex};

use super::*;

fn kind_of(world: &World, name: &str) -> u8 {
    world.base_data().industry_types().find(|kind| kind.name == name).unwrap().id
}

#[test]
fn adding_a_set_keeps_the_types_that_it_leaves_alone() {
    let places = |world: &World| -> Vec<_> {
        world.economy().industries().values().map(|it| (it.kind, it.area)).collect()
    };
    let world = world_with(&subject(&always(0)));
    assert!(!all(&world, "Subject").is_empty());
    assert_eq!(places(&world)[..ISLAND.economy().industries().len()], places(&ISLAND));

    assert!(!all(&ISLAND, "Coal Mine").is_empty());
    let without_mines = world_with(&subject(&format!("* 00 0A 01 01 00 08 FF {}", always(0))));
    assert_eq!(all(&without_mines, "Coal Mine"), []);
    assert_eq!(all(&without_mines, "Forest"), all(&ISLAND, "Forest"));
}

#[test]
fn callback_22_decides_by_the_occasion() {
    // Not on a new map, but from the deity and by chance.
    let set = r"* 00 0A 02 01 00 21 01 18 01  * 02 0A 01 81 18 00 FF 01 \wx80FF 01 01 \wx8000";
    let mut world = world_with(&subject(set));
    assert_eq!(all(&world, "Subject"), []);
    let kind = world.base_data().industry_type(kind_of(&world, "Subject")).unwrap().clone();
    assert_eq!([true, false].map(|is_deity| world.may_build(is_deity, &kind)), [true, false]);
    give(&mut world, economy::Command::ProspectIndustry { kind: kind.id }).unwrap();
    assert_eq!(all(&world, "Subject").len(), 1);
}

#[test]
fn callback_28_picks_the_sites_and_words_its_refusals() {
    // Only on an even column. Elsewhere it refuses with its own text.
    let set = r#"* 04 48 FF 01 \wxD000 "odd" 00  * 00 0A 02 01 00 21 08 17 FF  * 02 0A 01 81 80 00 01 01 \wx8400 00 00 \wx8000"#;
    let mut world = world_with(&subject(set));
    world.set("economy.multiple_industry_per_town=1").unwrap();
    assert!(industry(&world, "Subject").area.north.0.is_multiple_of(2));
    let kind = kind_of(&world, "Subject");
    let answer = |at| {
        let command = economy::Command::BuildIndustry { kind, at: TileIndex(at), layout: 0, seed: 0 };
        world.test(Issuer::USER, &Command::Economy(command))
    };
    let (even, odd): (Vec<_>, Vec<_>) =
        (1500..2500).step_by(2).map(|at| (answer(at), answer(at + 1))).unzip();
    let worded = Err(ErrorCode::NewGrfSupplied.into());
    assert!(even.iter().any(Result::is_ok) && !even.contains(&worded));
    assert!(!odd.iter().any(Result::is_ok) && odd.contains(&worded));
}

#[test]
fn a_type_whose_last_industry_may_close_opens_again() {
    // It is not on the map, and has the least of chances.
    let mut world = world_with(&subject(&format!(r"* 00 0A 03 01 00 17 00 18 01 1A \dx20000 {}", always(0))));
    assert_eq!(all(&world, "Subject"), []);
    let opened = (0..2000).find_map(|_| {
        pass_months(&mut world, 1);
        world.take_events().into_iter().find_map(|event| match event {
            coupler_world::Event::Economy(economy::Event::IndustryOpened(id)) => Some(id),
            _ => None,
        })
    });
    assert_eq!(opened, Some(first(&world, "Subject")));
}

#[test]
fn a_new_industry_starts_at_the_level_that_callback_15f_gives() {
    let world = world_with(&subject(&format!("* 00 0A 02 01 00 22 40 27 01 0A {}", always(24))));
    let it = industry(&world, "Subject");
    assert_eq!((it.level, it.outputs[0].rate, it.outputs[0].supply.last_month.produced), (24, 15, 120));
    let wrong = world_with(&subject(&format!("* 00 0A 01 01 00 22 40 {}", always(200))));
    assert_eq!(industry(&wrong, "Subject").level, 16);
    assert!(faults(&wrong)[0].contains("gave C8"));
}
