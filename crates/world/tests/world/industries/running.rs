//! Production, deliveries, changes and tiles.

use coupler_newgrf::callbacks::Call;
use coupler_world::Event;
use coupler_world::economy::{ControlFlags, Subject};

use super::*;

fn stocks(world: &World) -> (u16, u16) {
    let it = industry(world, "Subject");
    (it.inputs[0].waiting, it.outputs[0].waiting)
}

fn calls(world: &World, callback: u16) -> u64 {
    world.callback_costs().iter().filter(|cost| cost.callback == callback).map(|cost| cost.calls).sum()
}

#[test]
fn multipliers_turn_a_delivery_into_output_at_once() {
    let mut world = world_with(&subject(&format!(r"* 00 0A 01 01 00 28 01 01 \w384 {}", always(0))));
    deliver_coal(&mut world, "Subject", 11);
    assert_eq!(stocks(&world), (0, 16));
}

#[test]
fn the_callback_goes_on_while_it_asks_to_and_stocks_stay_in_16_bits() {
    // On arrival, 10 of coal become 30,000 goods for as long as there are 10.
    let set = subject(
        r"* 00 0A 01 01 00 21 02
        * 02 0A 02 00 \w10 \w0 \w0 \w30000 \w0 01
        * 02 0A 01 85 40 00 \wxFFFF 01 \wxFF \w0 \w9 \w2",
    );
    let mut world = world_with(&set);
    deliver_coal(&mut world, "Subject", 25);
    assert_eq!(stocks(&world), (5, 60_000));
    deliver_coal(&mut world, "Subject", 7);
    assert_eq!(stocks(&world), (2, 65_535));
}

#[test]
fn a_full_stock_and_callback_3d_turn_cargo_away() {
    let mut world = world_with(&subject(&format!("* 00 0A 01 01 00 21 04 {}", always(0))));
    [60_000, 60_000].into_iter().for_each(|amount| deliver_coal(&mut world, "Subject", amount));
    let delivered = world.companies().get(CompanyId(0)).unwrap().this_quarter.delivered[1];
    assert_eq!((stocks(&world).0, delivered), (65_535, 65_535));

    let refusing =
        r"* 00 0A 02 01 00 21 04 22 04  * 02 0A 01 85 6F 01 00 \wxFFFF 01 \wx8001 \w0 \w99 \wx8000";
    let mut world = world_with(&subject(refusing));
    assert!(!world.industry_refuses(first(&world, "Subject"), COAL));
    [70, 70, 70].into_iter().for_each(|amount| deliver_coal(&mut world, "Subject", amount));
    assert_eq!(stocks(&world).0, 140);
    assert!(world.industry_refuses(first(&world, "Subject"), COAL));
}

#[test]
fn a_booked_delivery_comes_on_its_tick() {
    let mut world = world_with(&subject(&format!("* 00 0A 01 01 00 21 04 {}", always(0))));
    let delivery = coal(first(&world, "Subject"), 9);
    give(&mut world, economy::Command::Flow(flows::Command::Book { ticks: 3, delivery })).unwrap();
    let after_each = [0; 4].map(|_| {
        world.tick();
        stocks(&world).0
    });
    assert_eq!(after_each, [0, 0, 9, 9]);
}

#[test]
fn a_callback_that_never_ends_is_named_once_and_not_called_again() {
    let endless = r"* 00 0A 01 01 00 21 04  * 02 0A 01 00 \w0 \w0 \w0 \w0 \w0 01".to_owned();
    // Each procedure calls the one before it twice.
    let doubling: String = (3..40)
        .map(|id| format!(r"* 02 0A {id:02X} 81 7E {0:02X} 20 FF 00 7E {0:02X} 00 FF 00 \w0 ", id - 1))
        .collect();
    let runaway = format!(
        r"* 00 0A 01 01 00 21 04  * 02 0A 02 81 44 00 FF 00 \w0  {doubling} * 02 0A 01 81 7E 27 00 FF 00 \w0"
    );
    for (set, words) in [(endless, "more than 65536 rounds"), (runaway, "steps, in the group at sprite")] {
        let mut world = world_with(&subject(&set));
        world.profile_callbacks(false);
        pass(&mut world, 600);
        let found = faults(&world);
        assert!(
            matches!(&found[..], [fault] if fault.contains(words) && fault.contains("Subject")),
            "{found:?}"
        );
        assert_eq!(calls(&world, 0), 0);
    }
}

/// The level after a month in which callback 35 gives a result, and whether scripts are told of a closure.
fn after_month(result: u16, level: u8, flags: u8) -> (u8, bool) {
    let may_close = r"* 00 0A 02 01 00  21 20  1A \dx20000";
    let chain =
        format!(r"* 02 0A 01 89 1A 20 \dx280000 0E 1A 00 \dx100 01 \w{0} \d0 \d0 \w{0}", 0x8000 | result);
    let mut world = world_with(&subject(&format!("{may_close} {chain}")));
    let industry = first(&world, "Subject");
    give(&mut world, economy::Command::SetProductionLevel { industry, level }).unwrap();
    give(&mut world, economy::Command::SetControlFlags { industry, flags: ControlFlags::new(flags) })
        .unwrap();
    pass_months(&mut world, 1);
    let is_told = world.take_events().contains(&Event::Economy(economy::Event::IndustryClosed(industry)));
    (world.economy().industries().get(industry).unwrap().level, is_told)
}

#[test]
fn callback_35_changes_the_level_or_closes() {
    let levels = [0, 1, 2, 5, 9, 12, 13, 14, 15].map(|result| after_month(result, 16, 0));
    assert_eq!(levels, [16, 8, 32, 4, 64, 128, 15, 17, 40].map(|level| (level, false)));
    assert_eq!([after_month(3, 16, 0), after_month(6, 16, 0), after_month(13, 4, 0)], [(0, true); 3]);
    // Without news there is no event.
    assert_eq!(after_month(0x83, 16, 0), (0, false));
}

#[test]
fn control_flags_bind_callbacks() {
    use ControlFlags as Flags;
    let kept = [
        (1, Flags::NO_DECREASE),
        (14, Flags::NO_INCREASE),
        (2, Flags::EXTERNAL_LEVEL),
        (3, Flags::NO_CLOSURE),
    ];
    assert_eq!(kept.map(|(result, flag)| after_month(result, 16, flag)), [(16, false); 4]);
    assert_eq!(after_month(2, 16, Flags::NO_DECREASE), (32, false));
    assert_eq!(after_month(15, 16, Flags::NO_INCREASE | Flags::EXTERNAL_LEVEL), (40, false));
}

#[test]
fn a_question_sees_what_it_stores_and_leaves_nothing() {
    // Adds 1 to register 3 of the town and then of the industry, and returns the latter.
    let set = subject(
        r"* 02 0A 02 89 7C 03 20 \d-1  00 1A 20 \d1  10 1A 20 \d3  0F 7C 03 00 \d-1 00 \w0
        * 02 0A 01 8A 1A 20 \d-1  0E 1A 20 \dx100  0F 7C 03 20 \d-1  00 1A 20 \d1  10 1A 00 \d3 01 \w2 \d0 \d0 \w2",
    );
    let mut world = world_with(&set);
    let (subject, call) =
        (Subject::Industry(first(&world, "Subject")), Call { callback: 0x3A, ..Call::default() });
    let before = world.state_hash();
    assert_eq!([0; 2].map(|_| world.ask_callback(subject, call, &[]).unwrap().result), [Some(1); 2]);
    assert_eq!(world.state_hash(), before);
    assert_eq!([0; 2].map(|_| world.run_callback(subject, call, &[]).unwrap().result), [Some(1), Some(2)]);
    let it = industry(&world, "Subject");
    assert_eq!(it.storage.values(), [0, 0, 0, 2]);
    assert_eq!(world.town_storage(it.town, u32::from_le_bytes(*b"TEST")).unwrap().values(), [0, 0, 0, 2]);
}

/// Subject on one tile of its own, whose chain is number 01 of `chain`.
fn with_tile(properties: &str, chain: &str, rest: &str) -> World {
    let tile = format!("* 00 09 01 01 00 08 00  * 00 09 {properties}  {chain}  * 03 09 01 00 00 \\w1");
    world_with(&subject(&format!(r"{tile}  * 00 0A 01 01 00 0A 01 \d7 00 00 FE \w0 00 80  {rest}")))
}

#[test]
fn tiles_are_animated_only_if_something_reads_their_frames() {
    // It loops through 200 frames of 16 ticks, and callback 26 leaves it to that.
    let (looping, chain) =
        ("03 01 00  0E 01  0F C7 01  10 04", r"* 02 09 01 81 1A 00 00 01 \wx80FE 00 00 \wx80FE");
    let [blind, seeing] = ["44", "63 00"].map(|variable| {
        let mut world = with_tile(
            looping,
            chain,
            &format!(r"* 00 0A 01 01 00 22 01  * 02 0A 01 81 {variable} 00 FF 00 \w0"),
        );
        world.profile_callbacks(false);
        pass(&mut world, 160);
        world
    });
    assert_eq!([calls(&blind, 0x26), calls(&seeing, 0x26)], [0, 10 * all(&seeing, "Subject").len() as u64]);
    let call = Call { callback: 0x3A, ..Call::default() };
    assert_eq!(
        seeing.ask_callback(Subject::Industry(first(&seeing, "Subject")), call, &[]).unwrap().result,
        Some(10)
    );
}

#[test]
fn triggers_draw_a_tiles_bits_again_only_if_something_reads_them() {
    // Each visit draws the two lowest bits.
    let chain = r"* 02 09 01 80 01 00 04 \wx8000 \wx8001 \wx8002 \wx8003";
    let [blind, seeing] = ["44", "61 00"].map(|variable| {
        let mut world = with_tile(
            "01 01 00 0E 00",
            chain,
            &format!(r"* 00 0A 01 01 00 22 01  * 02 0A 01 81 {variable} 00 FF 00 \w0"),
        );
        world.profile_callbacks(false);
        let (subject, call) =
            (Subject::Industry(first(&world, "Subject")), Call { callback: 0x3A, ..Call::default() });
        let seen = [0; 12].map(|_| {
            pass(&mut world, 256);
            world.ask_callback(subject, call, &[]).unwrap().result.unwrap()
        });
        (calls(&world, 1), seen)
    });
    assert_eq!(blind.0, 0);
    let (first, later) = (seeing.1[0], &seeing.1[1..]);
    assert!(
        later.iter().any(|&bits| bits != first) && later.iter().all(|bits| bits >> 2 == first >> 2),
        "{seeing:?}"
    );
}

#[test]
fn callbacks_2b_and_2c_decide_what_a_tile_accepts() {
    // Coal and wood, the coal only while it has none in stock.
    let chain = r"* 02 09 02 86 6F 01 00 \wxFFFF 01 \wx8038 \w0 \w0 \wx8030
        * 02 09 01 81 0C 00 FF 01 \w2 2B 2B \wx80E1";
    let mut world = with_tile("01 01 00 0E 0C", chain, &format!("* 00 0A 01 01 00 21 04 {}", always(0)));
    let accepted = |world: &World| {
        [COAL, CargoId(7)].map(|it| world.acceptance(industry(world, "Subject").area, it).unwrap())
    };
    assert_eq!(accepted(&world), [8, 3]);
    [5, 5].into_iter().for_each(|amount| deliver_coal(&mut world, "Subject", amount));
    assert_eq!((accepted(&world), stocks(&world).0), ([0, 3], 5));
}
