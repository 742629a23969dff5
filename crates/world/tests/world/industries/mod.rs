//! The industries of NewGRFs. `tools/compare-production` holds their variables and timing against the game.

mod many_cargo;
mod placing;
mod running;

use std::sync::{Arc, LazyLock};

use coupler_newgrf::{GrfFile, IndustryProfile, Loaded, Selected, nfo};
use coupler_world::boards::Site;
use coupler_world::economy::{self, Industry, flows};
use coupler_world::{CargoId, Command, CompanyId, IndustryId, Issuer, Outcome, Refusal, World};

/// 64 x 64 tiles of the temperate climate, in January 1950.
static ISLAND: LazyLock<World> = LazyLock::new(|| crate::load("island_14"));

const COAL: CargoId = CargoId(1);
const GOODS: CargoId = CargoId(5);

/// A NewGRF with one type, Subject: a coal mine that every new map has, which takes coal and makes goods at no
/// rate. The chain that `rest` gives the number 01 is its own.
fn subject(rest: &str) -> String {
    format!(
        r#"* 08 08 "TEST" "Test" 00 00
        * 00 08 01 0C 00 09 "PASS" "COAL" "MAIL" "OIL_" "LVST" "GOOD" "GRAI" "WOOD" "IORE" "STEL" "VALU" "FOOD"
        * 04 48 FF 01 \wxDC00 "Subject" 00
        * 00 0A 0A 01 00  08 00  0B 00  14 00  16 FF FF FF  17 01  18 00  1F \wxDC00  26 01 01  25 01 05  27 00
        {rest}
        * 03 0A 01 00 00 \w1"#
    )
}

/// A chain that gives one result, whatever it is asked.
fn always(result: u16) -> String {
    format!(r"* 02 0A 01 81 1A 00 00 01 \w{0} 00 00 \w{0}", 0x8000 | result)
}

fn loaded(text: &str, industries: IndustryProfile) -> Loaded {
    let file = GrfFile::parse("test.grf", nfo::assemble(text).unwrap()).unwrap();
    let environment = coupler_newgrf::Environment { industries, ..ISLAND.newgrf_environment() };
    coupler_newgrf::load(&[Selected::new(file)], &environment)
}

fn world_under(text: &str, industries: IndustryProfile) -> World {
    let (mut world, loaded) = (ISLAND.clone(), loaded(text, industries));
    assert!(loaded.grfs[0].is_active(), "{:?}", loaded.reason(0));
    world.replace_newgrfs(Arc::new(loaded));
    world
}

fn world_with(text: &str) -> World {
    world_under(text, IndustryProfile::default())
}

fn all(world: &World, name: &str) -> Vec<IndustryId> {
    let ids = world.economy().industries().ids();
    ids.filter(|&id| world.industry_type(id).unwrap().name == name).collect()
}

fn first(world: &World, name: &str) -> IndustryId {
    *all(world, name).first().unwrap_or_else(|| panic!("there is no {name}"))
}

fn industry<'w>(world: &'w World, name: &str) -> &'w Industry {
    world.economy().industries().get(first(world, name)).unwrap()
}

fn faults(world: &World) -> Vec<String> {
    world.take_callback_faults().into_iter().map(|fault| fault.message).collect()
}

fn pass(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| _ = world.tick());
}

/// Runs to the first tick of a later month.
fn pass_months(world: &mut World, months: u32) {
    for _ in 0..months {
        while world.tick() < Some(coupler_world::Turn::Month) {}
    }
}

fn give(world: &mut World, command: economy::Command) -> Result<Outcome, Refusal> {
    world.apply(Issuer::USER, &Command::Economy(command))
}

fn coal(to: IndustryId, amount: u32) -> flows::Delivery {
    flows::Delivery {
        company: CompanyId(0),
        cargo: COAL,
        from: None,
        to: Site::Industry(to),
        amount,
        days: None,
    }
}

fn deliver_coal(world: &mut World, name: &str, amount: u32) {
    let delivery = coal(first(world, name), amount);
    give(world, economy::Command::Flow(flows::Command::Deliver(delivery))).unwrap();
}
