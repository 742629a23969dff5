//! Damaged savegames are refused with a place, or load as a world that can be run and read.

use coupler_savegame::Savegame;
use coupler_world::landscape::{self, ObjectKind};
use coupler_world::transport::InfrastructureKind;
use coupler_world::{
    Command, CompanyId, Issuer, Mode, Random, TICKS_PER_DAY, TileIndex, TileKind, World, game,
};

use crate::{find, uncompressed};

/// Set `MUTATIONS` to try more.
pub fn mutations() -> u64 {
    std::env::var("MUTATIONS").map_or(120, |count| count.parse().unwrap())
}

/// Gives each command that works on the land, in turn, on and around what has been built.
fn dig(world: &mut World) {
    use landscape::Command::*;
    let is_built =
        |&at: &TileIndex| !matches!(world.map().tile(at).kind(), TileKind::Clear | TileKind::Trees);
    let places: Vec<_> = world.map().indices().filter(is_built).step_by(11).collect();
    for (n, at) in places.into_iter().enumerate() {
        let to = TileIndex(at.0 + 2);
        let command = match n % 6 {
            0 | 1 => Terraform { at, corners: n as u8 / 6, is_upwards: n % 2 == 0 },
            2 => Level { from: at, to },
            3 => PlantTrees { from: at, to },
            4 => Build { object: ObjectKind::Headquarters, at },
            _ => Demolish { at },
        };
        let _ =
            world.apply(Issuer { script: None, company: Some(CompanyId(0)) }, &Command::Landscape(command));
    }
}

fn exercise(mut world: World) {
    dig(&mut world);
    world.apply(Issuer::USER, &Command::Game(game::Command::LiftSavedPause)).unwrap();
    for _ in 0..95 * TICKS_PER_DAY {
        world.tick();
    }
    // Whatever runs can be saved and opened again.
    rmp_serde::from_slice::<World>(&rmp_serde::to_vec_named(&world).unwrap()).unwrap();
    read_everything(&world);
}

pub fn read_everything(world: &World) {
    let transport = world.transport();
    for id in world.companies().ids() {
        let _ = (world.company_name(id), world.president_name(id), world.company_value(id));
        let _ = InfrastructureKind::ALL.map(|kind| world.upkeep(id, kind));
        transport.engines.ids().step_by(9).for_each(|engine| _ = world.is_buildable(engine, Some(id)));
    }
    for (id, station) in transport.stations.iter() {
        let _ = (world.station_name(id), world.catchment(station), world.station_covers(station, station.xy));
    }
    for (id, vehicle) in transport.vehicles.iter() {
        let _ = (world.vehicle_name(id), world.running_cost(vehicle), world.current_order_position(vehicle));
        let _ = (world.vehicle_length(vehicle), world.refit_capacity(vehicle, vehicle.first.cargo));
        world.orders(vehicle).for_each(|order| _ = world.order_destination(vehicle.mode, order));
    }
    for id in transport.groups.ids() {
        let _ = (world.group_name(id), world.group_is_within(id, Default::default()));
    }
    world.economy().towns().ids().for_each(|town| _ = world.town_name(town));
    world.economy().industries().ids().for_each(|industry| _ = world.industry_name(industry));
    for at in world.map().indices().step_by(3) {
        let _ = (world.map().other_end(at), world.map().carries(at, Mode::Water), world.is_hangar(at));
    }
}

/// Where each chunk that the world reads starts and ends.
fn chunks(file: &[u8]) -> Vec<std::ops::Range<usize>> {
    let read = "MAPS MAPT MAPH MAPO MAP2 M3LO M3HI MAP5 MAPE MAP7 MAP8 DATE PATS VEHS DEPT ORDR ORDL INDY IBLD ITBL \
                ECMY SUBS GOAL EIDS ENGN CITY STNN ROAD PLYR GSTR GSDT GRPS CAPA OBJS ERNW";
    let tags: Vec<String> = Savegame::read(file).unwrap().tags().map(|tag| tag.to_string()).collect();
    let starts: Vec<usize> = tags.iter().map(|tag| find(file, tag.as_bytes())).collect();
    tags.iter()
        .zip(starts.windows(2))
        .filter(|(tag, _)| read.contains(*tag))
        .map(|(_, pair)| pair[0]..pair[1])
        .collect()
}

fn mutate(name: &str) {
    let original = uncompressed(name);
    let chunks = chunks(&original);
    let mutations = mutations();
    let mut loaded = 0;
    for seed in 0..mutations {
        let mut random = Random::new(seed);
        let mut below = |limit: usize| random.below(limit as u32) as usize;
        let (mut file, chunk) = (original.clone(), &chunks[seed as usize % chunks.len()]);
        // One byte of a map chunk is unlikely to hit anything that has been built.
        for _ in 0..if original[chunk.start + 4] == 0 { 1 + below(400) } else { 1 + below(3) } {
            // Later bytes are likelier, since a table starts with the names of its fields.
            let at = chunk.start + below(chunk.len()).max(below(chunk.len()));
            let (first, rest) =
                [(0, 0), (0xFF, 0xFF), (0x7F, 0xFF), (0x80, 0), (below(256) as u8, 1)][below(5)];
            let run = &mut file[at..chunk.end.min(at + (1 << below(4)))];
            run.fill(rest);
            run[0] = first;
        }
        let outcome = std::panic::catch_unwind(|| World::load(name, &file).map(exercise));
        match outcome.unwrap_or_else(|_| panic!("{name} with seed {seed}")) {
            Ok(()) => loaded += 1,
            Err(error) => assert!(error.message.contains("chunk") && error.help.is_some(), "{error}"),
        }
    }
    assert!((mutations / 10..mutations * 9 / 10).contains(&loaded), "{loaded} of {mutations} loaded");
}

#[test]
fn no_damage_to_a_savegame_of_13_panics() {
    mutate("network_13");
}

#[test]
fn no_damage_to_a_savegame_of_14_panics() {
    mutate("network_14");
}

#[test]
fn no_damage_to_a_savegame_of_15_panics() {
    mutate("network_15");
}

#[test]
fn a_wrong_value_is_located() {
    let mut file = uncompressed("lzo_14");
    let width = find(&file, b"dim_y\0") + 7;
    file[width + 3] = 65;
    let error = World::load("game.sav", &file).unwrap_err();
    let place = format!("in chunk MAPS, record 0, at unpacked offset {}", width - 8);
    assert_eq!(
        error.message,
        format!("game.sav is damaged {place}: field `dim_x` is 65, not a power of two from 64 to 4096")
    );
}
