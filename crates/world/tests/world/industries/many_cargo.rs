//! Each row of the table in `docs/newgrf-industries.md`, in both columns. The case `industries/many_cargo` has the
//! real game's answers for the same set.

use coupler_newgrf::IndustryProfile;
use coupler_newgrf::callbacks::Call;
use coupler_world::economy::Subject;

use super::*;

const SET: &str = include_str!("../../../../../tests/cases/industries/many_cargo/set.nfo");
const SET_FILE: &[u8] = include_bytes!("../../../../../tests/cases/industries/many_cargo/set.grf");
const COLUMNS: [IndustryProfile; 2] = [IndustryProfile::OpenTtd, IndustryProfile::Design];
const FIVE: &str = "IORE WOOD GRAI LVST COAL > VALU STEL GOOD OIL_ MAIL";

/// The set under the game's rules, and under the design's.
static WORLDS: LazyLock<[World; 2]> = LazyLock::new(|| COLUMNS.map(|column| world_under(SET, column)));

fn labels(world: &World, sides: [Vec<CargoId>; 2]) -> String {
    let label = |cargo| world.base_data().cargo(cargo).unwrap().label.clone();
    sides.map(|side| side.into_iter().map(label).collect::<Vec<_>>().join(" ")).join(" > ").trim().to_owned()
}

fn cargoes(world: &World, name: &str) -> String {
    let it = industry(world, name);
    labels(
        world,
        [it.inputs.iter().map(|it| it.cargo).collect(), it.outputs.iter().map(|it| it.cargo).collect()],
    )
}

fn listed(world: &World, name: &str) -> String {
    labels(world, world.type_cargoes(world.industry_type(first(world, name)).unwrap()))
}

fn faults_of(world: &World, name: &str) -> Vec<String> {
    faults(&world.clone()).into_iter().filter(|fault| fault.contains(&format!("of {name} "))).collect()
}

fn totals(world: &World, name: &str) -> Vec<u64> {
    industry(world, name).outputs.iter().map(|output| output.total + u64::from(output.waiting)).collect()
}

#[test]
fn the_cases_file_is_its_source_assembled() {
    assert!(nfo::assemble(SET).unwrap() == SET_FILE);
}

#[test]
fn five_cargoes_a_side_come_from_callbacks_in_their_order_or_from_properties() {
    for world in &*WORLDS {
        assert_eq!(cargoes(world, "Five"), FIVE);
        assert_eq!(cargoes(world, "Listed"), "COAL LVST GRAI WOOD IORE > MAIL OIL_ GOOD STEL VALU");
        assert_eq!(faults_of(world, "Five"), [""; 0]);
    }
}

#[test]
fn seventeen_cargoes_in_a_property_disable_the_newgrf() {
    for (column, property) in COLUMNS.into_iter().flat_map(|it| [(it, "25"), (it, "26")]) {
        let with = |count| {
            subject(&format!("* 00 0A 01 01 00 {property} {count:02X} {} {}", "01 ".repeat(count), always(0)))
        };
        assert!(loaded(&with(16), column).grfs[0].is_active());
        assert!(!loaded(&with(17), column).grfs[0].is_active());
    }
}

#[test]
fn a_set_written_to_the_design_accepts_nothing_in_the_game() {
    let [game, design] = &*WORLDS;
    assert_eq!([cargoes(game, "Designed"), listed(game, "Designed")], [">", ">"]);
    assert!(faults_of(game, "Designed")[0].contains("names IORE, which the type's properties lack"));
    assert_eq!([cargoes(design, "Designed"), listed(design, "Designed")], [FIVE, FIVE]);
    assert_eq!(faults_of(design, "Designed"), [""; 0]);
}

#[test]
fn only_the_design_asks_without_an_industry_and_holds_later_results_to_that() {
    let [game, design] = &*WORLDS;
    assert_eq!([listed(game, "Fickle"), cargoes(game, "Fickle")], ["COAL WOOD IORE >", "COAL WOOD >"]);
    assert_eq!(faults_of(game, "Fickle"), [""; 0]);
    assert_eq!([listed(design, "Fickle"), cargoes(design, "Fickle")], ["COAL >", "COAL >"]);
    assert!(faults_of(design, "Fickle")[0].contains("names WOOD, which it leaves out in the purchase list"));
}

#[test]
fn without_the_flag_the_game_stops_asking_and_the_design_objects() {
    let [game, design] = &*WORLDS;
    for world in [game, design] {
        assert_eq!(cargoes(world, "Unflagged"), "IORE WOOD GRAI > VALU STEL");
    }
    assert_eq!(faults_of(game, "Unflagged"), [""; 0]);
    let found = faults_of(design, "Unflagged");
    assert!(
        found[0].contains("more than 3 cargoes") && found[1].contains("more than 2 cargoes"),
        "{found:?}"
    );
}

#[test]
fn with_the_flag_the_limit_is_sixteen() {
    let new_cargoes: String =
        (12..32).map(|id| format!(r#"* 00 0B 02 01 {id:02X} 08 {id:02X} 17 "C0{id}" "#)).collect();
    let table: String = (12..32).map(|id| format!(r#""C0{id}" "#)).collect();
    let sixteen: String = (0..16).map(|index| format!("{index:02X} ")).collect();
    // The callback returns the number of the slot, and so never ends its list.
    let set = subject(&format!(
        r"{new_cargoes} * 00 08 01 14 00 09 {table}
        * 00 0A 04 01 00  1A \dx40000  22 10  25 00  26 10 {sixteen}
        * 02 0A 01 81 10 00 FF 00 \w0"
    ));
    let [game, design] = COLUMNS.map(|column| world_under(&set, column));
    assert_eq!([&game, &design].map(|world| industry(world, "Subject").inputs.len()), [16, 16]);
    assert_eq!(faults(&game), [""; 0]);
    assert!(faults(&design)[0].contains("more than 16 cargoes"));
}

#[test]
fn a_feature_test_asks_for_the_design_and_the_option_needs_the_flag() {
    let test = r#"* 14 "C" "FTST" "T" "NAME" 7F "many_cargo_callbacks" 00 00 00"#;
    assert_eq!(cargoes(&world_with(&format!("{test}\n{SET}")), "Designed"), FIVE);
    let unflagged = world_under(&SET.replace(r"\dx40000", r"\d0"), IndustryProfile::Design);
    assert_eq!(cargoes(&unflagged, "Designed"), ">");
}

#[test]
fn variable_69_is_an_inputs_stock_only_in_the_design() {
    let [game, design] = WORLDS.clone().map(|mut world| {
        pass(&mut world, 512);
        // Placing it was a first call. Each has taken -5 of coal.
        assert_eq!(industry(&world, "Stock").inputs[0].waiting, 15);
        totals(&world, "Stock")
    });
    // Goods by variable 69, steel by 6F, and a negative amount of valuables.
    assert_eq!([game, design], [[0, 15, 0], [15, 15, 0]]);
}

#[test]
fn variables_69_to_71_tell_the_figures_of_a_cargo() {
    // It returns the variable that variable 10 names, for the cargo in variable 18.
    let reads: String = (0x69..=0x71)
        .map(|it| format!(r"* 02 0A {it:02X} 89 18 20 \d-1 0F 7B {it:02X} 00 \dx3FFF 00 \w0 "))
        .collect();
    let cases: String = (0x69..=0x71).map(|it| format!(r"\w{it} {it:02X} {it:02X} ")).collect();
    let set = subject(&format!(
        r"* 00 0A 04 01 00  1A \dx40000  14 20  26 01 01  27 01 0C
        * 00 0A 04 01 01  08 01  16 FF FF FF  17 01  26 01 05  // something that takes its goods
        {reads}  * 02 0A 01 81 10 00 FF 09 {cases} \wxFF"
    ));
    for column in COLUMNS {
        let mut world = world_under(&set, column);
        let (id, from) = (first(&world, "Subject"), Site::Industry(first(&world, "Subject")));
        let to = world.sites().find(|&site| world.accepts(site, GOODS)).unwrap();
        let haul = flows::Haul { company: CompanyId(0), cargo: GOODS, from, to, amount: 20 };
        give(&mut world, economy::Command::Flow(flows::Command::Add { haul, days: None, label: None }))
            .unwrap();
        pass(&mut world, 50 * 74);
        deliver_coal(&mut world, "Subject", 1);
        let read = |variable, cargo: CargoId| {
            let call = Call { callback: 0x37, var10: variable, var18: cargo.0.into() };
            u32::from(world.ask_callback(Subject::Industry(id), call, &[]).unwrap().result.unwrap())
        };
        let goods = &industry(&world, "Subject").outputs[0];
        let (now, before) = (goods.supply.this_month, goods.supply.last_month);
        assert!(now.produced > 20 && before.produced > now.produced && goods.rate > 0, "{goods:?}");
        let expected = [goods.waiting.into(), now.produced, 20, before.produced, 20];
        assert_eq!([0x69, 0x6A, 0x6B, 0x6C, 0x6D].map(|variable| read(variable, GOODS)), expected);
        assert_eq!([0x70, 0x71].map(|it| read(it, GOODS)), [goods.rate.into(), 20 * 256 / before.produced]);
        assert_eq!(read(0x6E, COAL), world.clock().economy.date().0 as u32 & 0x3FFF);
        assert_eq!([read(0x6E, GOODS), read(0x6A, COAL), read(0x6A, CargoId(11))], [0; 3]);
    }
}

#[test]
fn callback_37_is_told_the_cargo_with_the_flag_and_the_slot_without() {
    let numbers = |texts: &[Option<String>]| -> Vec<_> {
        let number = |text: &String| u32::from_str_radix(text.trim_start_matches("0x"), 16).unwrap();
        texts.iter().take(2).flatten().map(number).collect()
    };
    let told = |world: &World, name| {
        let id = first(world, name);
        let (own, funding) =
            (world.industry_texts(id).unwrap(), world.industry_type_texts(world.industry_type(id).unwrap()));
        [own.inputs, own.outputs, funding.outputs].map(|texts| numbers(&texts))
    };
    let [game, design] = &*WORLDS;
    assert_eq!(told(game, "Five"), [[0x8_0101, 0x7_0101], [0xA_0100, 0x9_0100], [0x2_0000, 0x3_0000]]);
    assert_eq!(told(design, "Five"), [[0x8_0000, 0x7_0000], [0xA_0001, 0x9_0001], [0xA_0001, 0x9_0001]]);
    for world in [game, design] {
        assert_eq!(told(world, "Unflagged"), [[0x100, 0x101], [0x103, 0x104], [3, 4]]);
    }
}

#[test]
fn production_ignores_a_cargo_that_is_not_the_industrys() {
    for mut world in WORLDS.clone() {
        pass(&mut world, 512);
        assert_eq!(cargoes(&world, "Stock"), "COAL > GOOD STEL VALU");
        assert_eq!(totals(&world, "Stock")[1], 15);
        assert_eq!(faults_of(&world, "Stock"), [""; 0]);
    }
}

/// The NewGRF loads, and the error comes only once the branch is taken.
#[test]
fn a_cargo_that_the_game_lacks_voids_a_result_only_in_the_game() {
    let [(game, in_game), (design, in_design)] = WORLDS.clone().map(|mut world| {
        pass_months(&mut world, 2);
        assert_eq!(faults_of(&world, "Absent"), [""; 0]);
        let before = totals(&world, "Absent")[0];
        pass(&mut world, 512);
        (totals(&world, "Absent")[0] - before, faults_of(&world, "Absent"))
    });
    assert_eq!((game, design, in_design.len()), (0, 20, 0));
    assert!(
        matches!(&in_game[..], [fault] if fault.contains("names FOOD, which this game lacks")),
        "{in_game:?}"
    );
}

#[test]
fn a_cargo_named_twice_in_a_result_disables_the_newgrf() {
    for column in COLUMNS {
        let is_active =
            |cargoes| loaded(&subject(&format!("* 02 0A 01 02 {cargoes} 01")), column).grfs[0].is_active();
        assert!(is_active("01 05 00  01 05 00"));
        assert!(!is_active("02 01 00 01 00  00") && !is_active("00  02 05 00 05 00"));
    }
}

#[test]
fn a_new_map_shows_eight_calls_as_last_months_production() {
    assert_eq!(industry(&WORLDS[0], "Starter").outputs[0].supply.last_month.produced, 80);
}

#[test]
fn an_empty_list_of_outputs_leaves_an_overridden_mine_none() {
    let mut world = WORLDS[0].clone();
    pass_months(&mut world, 1);
    assert_eq!((industry(&world, "Hollow").kind, cargoes(&world, "Hollow")), (0, ">".into()));
    assert_eq!(world.production_by_cargo().get(&COAL).copied().unwrap_or(0), 0);
}
