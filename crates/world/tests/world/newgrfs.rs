//! Worlds with NewGRFs. That their getters answer as the game's is the case `transport/newgrfs`.

use std::sync::Arc;

use coupler_newgrf::resources::GrmProfile;
use coupler_newgrf::{Environment, GrfFile, Loaded, Selected, nfo};
use coupler_world::economy::Trait;
use coupler_world::{
    Area, CargoId, Command, CompanyId, Dormant, EngineId, ErrorCode, Issuer, Mode, Opened, Random, Refusal,
    TICKS_PER_DAY, TileIndex, World, game, landscape, price, transport,
};

use crate::{damage, file, load};

const SETS: [&str; 2] = ["sampler", "add-on"];
const BREAD: CargoId = CargoId(12);
const RAILCAR: EngineId = EngineId(256);

fn read(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/saves/newgrfs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn sampler() -> Vec<Vec<u8>> {
    SETS.map(|name| read(&format!("{name}.grf"))).into()
}

/// A NewGRF of some actions.
fn made_of(actions: &str) -> Vec<Vec<u8>> {
    vec![nfo::assemble(&format!("* 08 08 \"TEST\" \"Test set\" 00 00 {actions}")).unwrap()]
}

fn loaded(files: Vec<Vec<u8>>, environment: &Environment) -> Arc<Loaded> {
    let parsed = files.into_iter().filter_map(|bytes| GrfFile::parse("set.grf", bytes).ok());
    Arc::new(coupler_newgrf::load(&parsed.map(Selected::new).collect::<Vec<_>>(), environment))
}

fn with(mut world: World, files: Vec<Vec<u8>>) -> World {
    world.replace_newgrfs(loaded(files, &world.newgrf_environment()));
    world
}

fn saved_with(files: Vec<Vec<u8>>) -> Result<World, coupler_diagnostics::Diagnostic> {
    let opened = Opened::read("game.sav", &file("sampler_14")).unwrap();
    let loaded = loaded(files, &opened.environment());
    opened.into_world(Some(loaded))
}

fn reopened(world: &World, files: Vec<Vec<u8>>) -> World {
    let dormant: Dormant = rmp_serde::from_slice(&rmp_serde::to_vec_named(world).unwrap()).unwrap();
    let loaded = loaded(files, &dormant.environment());
    dormant.wake("run", Some(loaded), |problem| panic!("{problem}")).unwrap()
}

fn run(world: &mut World, days: u32) {
    world.apply(Issuer::USER, &Command::Game(game::Command::LiftSavedPause)).unwrap();
    (0..days * TICKS_PER_DAY).for_each(|_| _ = world.tick());
    world.take_events();
}

fn populations(world: &World) -> Vec<(u32, u32)> {
    world.economy().towns().values().map(|town| (town.population, town.houses)).collect()
}

#[test]
fn the_files_are_what_their_sources_assemble_to() {
    for name in SETS.into_iter().chain(["gauge"]) {
        let source = String::from_utf8(read(&format!("{name}.nfo"))).unwrap();
        assert!(nfo::assemble(&source).unwrap() == read(&format!("{name}.grf")), "{name}.grf is out of date");
    }
}

#[test]
fn a_missing_newgrf_is_named() {
    let error = saved_with(sampler()[..1].to_vec()).unwrap_err();
    assert_eq!(
        (error.code, error.notes),
        ("newgrf-missing", vec!["it needs add-on.grf (GRF ID 43505302)".into()])
    );
}

#[test]
fn a_newgrf_that_no_longer_defines_an_industry_on_the_map_is_named() {
    let own_type = made_of(r"* 00 0A 02 01 05  08 00  17 20");
    let world = with(World::builtin(), own_type);
    let dormant: Dormant = rmp_serde::from_slice(&rmp_serde::to_vec_named(&world).unwrap()).unwrap();
    let emptied = loaded(made_of(""), &dormant.environment());
    let error = dormant.wake("run", Some(emptied), |problem| panic!("{problem}")).unwrap_err();
    assert!(error.message.contains("type 05 of set.grf (GRF ID 54455354)"), "{}", error.message);
}

#[test]
fn houses_whose_newgrf_has_dropped_them_become_their_substitutes() {
    let hollow = nfo::assemble(r#"* 08 08 "CPS" 01 "Sampler" 00 00"#).unwrap();
    let (whole, without) =
        (saved_with(sampler()).unwrap(), saved_with(vec![hollow, sampler().remove(1)]).unwrap());
    let houses = |world| populations(world).into_iter().map(|(_, houses)| houses).collect::<Vec<_>>();
    assert_eq!(houses(&whole), houses(&without));
    assert_ne!(populations(&whole), populations(&without));
}

#[test]
fn a_reopened_world_and_a_replayed_one_go_on_as_the_first() {
    let mut world = saved_with(sampler()).unwrap();
    let mut replayed = world.clone();
    world.start_journal();
    world.set("economy.town_growth_rate=4").unwrap();
    run(&mut world, 200);
    let mut copy = reopened(&world, sampler());
    assert_eq!(populations(&copy), populations(&world));
    run(&mut world, 200);
    run(&mut copy, 200);
    replayed.replay(world.journal().unwrap()).unwrap();
    assert_eq!([copy.state_hash(), replayed.state_hash()], [world.state_hash(); 2]);
}

#[test]
fn newgrfs_load_again_under_the_conditions_of_their_first_load() {
    let mut world = load("lzo_14");
    let first = Environment { grm: GrmProfile::TtdPatch, ..world.newgrf_environment() };
    let before = world.state_hash();
    world.replace_newgrfs(loaded(made_of(""), &first));
    assert_ne!(world.state_hash(), before);
    world.set("vehicle.freight_trains=5").unwrap();
    run(&mut world, 40);
    assert_eq!(reopened(&world, made_of("")).newgrf_environment(), first);
}

#[test]
fn added_newgrfs_leave_a_consistent_world() {
    let before = load("haulage_14");
    let sets = || {
        [sampler(), made_of(r#"* 00 0B 01 01 02  17 "SAND"  * 00 0B 03 01 14  08 1E  17 "MAIL"  16 \w2"#)]
            .concat()
    };
    let mut world = with(before.clone(), sets());
    let data = world.data();
    let label = |world: &World, cargo| world.base_data().cargo(cargo).unwrap().label.clone();
    let loads = |world: &World| -> Vec<_> {
        let parts =
            world.transport().vehicles.values().flat_map(|it| it.parts()).filter(|it| it.capacity > 0);
        parts.map(|part| (label(world, part.cargo), part.capacity, part.load)).collect()
    };
    assert!(loads(&before).iter().any(|load| load.0 == "MAIL"));
    assert_eq!(loads(&world), loads(&before));
    assert!(world.transport().stations.values().all(|it| !it.goods.contains_key(&CargoId(2))));
    for industry in world.economy().industries().values() {
        let kind = data.industry_type(industry.kind).unwrap();
        assert!(industry.outputs.iter().map(|it| it.cargo).eq(kind.makes().map(|it| it.0)), "{}", kind.name);
        assert!(industry.inputs.iter().map(|it| it.cargo).eq(kind.takes()), "{}", kind.name);
    }
    assert!(data.industry_type(1).is_none() && data.industry_type(5).unwrap().has(Trait::Offshore));

    assert_eq!(populations(&reopened(&world, sets())), populations(&world));
    assert!(world.is_buildable(RAILCAR, Some(CompanyId(0))) && !world.is_buildable(EngineId(14), None));
    assert_eq!(world.price(price!("build_rail")), 2 * before.price(price!("build_rail")));
    assert!(world.take_events().is_empty());
}

#[test]
fn houses_that_an_added_newgrf_overrides_have_its_inhabitants() {
    const COTTAGES: u16 = 0x18;
    let before = World::builtin();
    let tiles = before.map().indices().map(|at| before.map().tile(at));
    let cottages = tiles.filter(|tile| tile.house_type() == Some(COTTAGES)).count() as u32;
    let people = |world: &World| populations(world).iter().map(|town| town.0).sum::<u32>();
    // They had 15 each. Those that are not finished have nobody yet.
    let gain =
        people(&with(before.clone(), made_of("* 00 07 03 01 00  08 18  15 18  0B 10"))) - people(&before);
    assert!((cottages * 3 / 4..=cottages).contains(&gain) && gain > 0, "{gain} in {cottages}");
}

#[test]
fn a_vehicle_whose_cargo_goes_takes_another() {
    let buses = |world: &World| -> Vec<_> {
        let vehicles = world.transport().vehicles.values().filter(|it| it.mode == Mode::Road);
        vehicles.map(|it| (it.first.cargo, it.first.capacity, it.first.load)).collect()
    };
    let before = load("network_14");
    // Passengers leave, and commuters come into another slot.
    let set = made_of(r#"* 00 0B 01 01 00  08 FF  * 00 0B 03 01 14  08 1E  17 "COMM"  16 \w1"#);
    let mut world = with(before.clone(), set);
    let emptied: Vec<_> =
        buses(&before).into_iter().map(|(_, capacity, _)| (CargoId(20), capacity, 0)).collect();
    assert!(!emptied.is_empty());
    assert_eq!(buses(&world), emptied);
    run(&mut world, 40);
}

#[test]
fn towns_build_the_new_houses_as_their_callbacks_allow_and_make_their_cargoes() {
    let mut world = with(load("lzo_14"), sampler());
    world.set("economy.town_growth_rate=4").unwrap();
    let town = world.economy().towns().ids().next().unwrap();
    let expand = Command::Economy(coupler_world::economy::Command::ExpandTown { town, steps: 400 });
    world.apply(Issuer::USER, &expand).unwrap();
    let own = world.map().indices().map(|at| world.map().tile(at)).filter(|tile| tile.town() == Some(town));
    let houses: Vec<_> = own.filter_map(|tile| world.base_data().house(tile.house_type()?)).collect();
    let count = |id| houses.iter().filter(|house| house.source.is_some_and(|it| it.local_id == id)).count();
    // Callback 17 stops bakeries at 40 tiles of their class, which the cottages' stand-in has too.
    assert!((10..=40).contains(&count(0)) && count(0) + count(1) >= 40, "{} and {}", count(0), count(1));
    assert!(count(2) > count(0), "inns are less likely than bakeries, but nothing stops them");

    let mut world = saved_with(sampler()).unwrap();
    run(&mut world, 70);
    for town in world.economy().towns().values() {
        assert_eq!(town.last_month(BREAD).produced > 0, town.population <= 900, "{}", town.name());
        assert!(town.last_month(CargoId(1)).produced > 0, "tourists come with passengers");
    }
}

#[test]
fn only_players_may_demolish_a_protected_house() {
    let mut world = saved_with(sampler()).unwrap();
    let is_inn = |&at: &_| {
        let house = world.map().tile(at).house_type().and_then(|house| world.base_data().house(house));
        house.and_then(|house| house.source).is_some_and(|source| source.local_id == 2)
    };
    let demolish =
        Command::Landscape(landscape::Command::Demolish { at: world.map().indices().find(is_inn).unwrap() });
    let company = |number| Issuer { script: None, company: Some(CompanyId(number)) };
    assert_eq!(world.apply(company(0), &demolish).unwrap_err(), Refusal::Error(ErrorCode::Unknown));
    world.apply(company(1), &demolish).unwrap();
}

#[test]
fn what_a_callback_decides_from_something_unmodelled_names_the_newgrf() {
    // Every road vehicle's callbacks read how far it has moved, which the purchase list knows to be nothing.
    let ids: String = (0..88).map(|id| format!("{id:02X} ")).collect();
    let set = made_of(&format!(r"* 02 01 01 81 46 00 FF 00 \w0  * 03 01 58 {ids} 00 \w1"));
    let mut world = with(load("haulage_14"), set);
    let (vehicle, lorry) = world.transport().vehicles.iter().find(|(_, it)| it.mode == Mode::Road).unwrap();
    let why = r#"of the NewGRF "Test set" (54455354) where it reads variable 46"#;
    assert_eq!(world.running_cost(lorry).unwrap_err().0, format!("callback 36 {why}"));
    assert_eq!(world.catalogue(lorry.first.engine).unwrap().running_cost(), Ok(0));
    let owner = Issuer { script: None, company: lorry.owner.company() };
    let refusal =
        world.apply(owner, &Command::Transport(transport::Command::StartOrStop(vehicle))).unwrap_err();
    assert_eq!(refusal, Refusal::Unsupported(format!("callback 31 {why}")));
}

#[test]
fn a_built_vehicle_reads_its_last_service_and_the_way_beneath_it() {
    let ids: String = (0..88).map(|id| format!("{id:02X} ")).collect();
    let running_cost = |variable: &str, expected: &dyn Fn(&transport::Part) -> i32| {
        let before = load("haulage_14");
        let (id, lorry) = before.transport().vehicles.iter().find(|(_, it)| it.mode == Mode::Road).unwrap();
        let value = expected(&lorry.first);
        // It runs for nothing if the variable has that value.
        let set = made_of(&format!(
            r#"* 00 08 01 02 00  16 "NONE" "ROAD"
               * 02 01 01 89 {variable} 00 \d-1  01 \wx8000 \d{value} \d{value}  \wx8064  * 03 01 58 {ids} 00 \w1"#
        ));
        let world = with(before.clone(), set);
        world.running_cost(world.transport().vehicles.get(id).unwrap()).unwrap()
    };
    assert_eq!(running_cost("4A", &|_| 0x101), 0);
    assert_ne!(running_cost("4A", &|_| 0x100), 0);
    assert_eq!(running_cost("4B", &|part| part.serviced.0), 0);
    assert_eq!(running_cost("92", &|part| part.serviced.0 - 701_265), 0);
}

#[test]
fn a_vehicle_has_its_own_random_bits_but_not_its_neighbours() {
    let ids: String = (0..88).map(|id| format!("{id:02X} ")).collect();
    let running_cost = |form: &str| {
        let set = made_of(&format!(r"* 02 01 01 {form} 00 00 02 \wx8001 \wx8002  * 03 01 58 {ids} 00 \w1"));
        let world = with(load("haulage_14"), set);
        world.running_cost(world.transport().vehicles.values().find(|it| it.mode == Mode::Road).unwrap())
    };
    assert!(running_cost("80").is_ok_and(|cost| cost > 0));
    assert!(running_cost("84 01").unwrap_err().0.contains("the random bits of a neighbour"));
}

#[test]
fn a_callback_that_goes_unanswered_in_a_tick_is_reported_once() {
    // The cottages' stand-in stores a number in its town whenever it is asked what it makes.
    let set = made_of(
        r"* 00 07 03 01 00  08 18  15 18  1D 02
          * 02 07 01 82  1A 20 01  10 1A 00 00  00 \w0  * 03 07 01 00 00 \w1",
    );
    let mut world = with(World::builtin(), set);
    run(&mut world, 20);
    let faults: Vec<_> = world.take_callback_faults().into_iter().map(|fault| fault.message).collect();
    let why = r#"callback 2E of the NewGRF "Test set" (54455354) where it writes to a town's storage"#;
    assert_eq!(faults, [format!("Coupler does not model {why}")]);
}

fn ask_newgrfs(world: &World) {
    for entry in world.transport().engines.ids().filter_map(|engine| world.catalogue(engine)) {
        let _ = (entry.name(), entry.price(), entry.running_cost(), entry.speed(), entry.kilonewtons());
        let _ = (entry.horsepower(), entry.range(), entry.capacity(), entry.cargoes());
    }
    for cargo in world.base_data().cargoes() {
        let everywhere =
            Area { north: TileIndex(0), width: world.map().width(), height: world.map().height() };
        let _ = (world.income(cargo, 1000, 200, 50), world.acceptance(everywhere, cargo.id));
    }
}

#[test]
fn no_change_to_a_newgrf_causes_a_panic() {
    let (files, small) = (sampler(), load("lzo_14"));
    for seed in 0..damage::mutations() / 4 {
        let (mut random, mut files) = (Random::new(seed), files.clone());
        for _ in 0..1 + random.below(6) {
            let at = random.below(files[0].len() as u32) as usize;
            files[0][at] = [0, 0x7F, 0x80, 0xFF, random.next_u32() as u8][random.below(5) as usize];
        }
        let outcome = std::panic::catch_unwind(|| {
            for mut world in saved_with(files.clone()).into_iter().chain([with(small.clone(), files.clone())])
            {
                run(&mut world, 35);
                damage::read_everything(&world);
                ask_newgrfs(&world);
                reopened(&world, files.clone());
            }
        });
        assert!(outcome.is_ok(), "seed {seed}");
    }
}
