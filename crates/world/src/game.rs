//! Commands about the game as a whole: its settings, its saved pause and its stream of chance.

use coupler_diagnostics::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::clock::NORMAL_MINUTES_PER_YEAR;
use crate::command::ensure;
use crate::{
    Cost, ErrorCode, Issuer, LOAN_STEP, Mode, Random, Refusal, Setting, Tile, TileKind, World, setting,
};

/// Settings that describe what is on the map or in the clock, which would no longer fit them.
const BUILT_IN: [Setting; 4] = [
    setting!("game_creation.landscape"),
    setting!("game_creation.map_x"),
    setting!("game_creation.map_y"),
    setting!("economy.timekeeping_units"),
];

const FREE_EDGES: Setting = setting!("construction.freeform_edges");

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// A script changes only what a running game allows. The user may also change the rest.
    Set {
        setting: Setting,
        value: i64,
    },
    LiftSavedPause,
    Seed(u64),
}

pub(crate) fn check(world: &World, issuer: Issuer, command: &Command) -> Result<Cost, Refusal> {
    if let Command::Set { setting, value } = *command {
        let definition = setting.definition();
        ensure(
            issuer.script.is_none() || !(definition.is_fixed || definition.is_client),
            ErrorCode::Unknown,
        )?;
        if BUILT_IN.contains(&setting) && definition.make_valid(value) != world.settings.get(setting) {
            return Err(Refusal::Unsupported(format!("changing {} in an existing game", definition.name)));
        }
    }
    Ok(Cost::FREE)
}

pub(crate) fn execute(world: &mut World, command: &Command) -> Option<u32> {
    match *command {
        Command::Set { setting, value } => {
            if let Some(value) = adjust(world, setting, setting.definition().make_valid(value)) {
                if setting == FREE_EDGES && value != world.settings.get(setting) {
                    redraw_edges(world, value != 0);
                }
                world.settings.set(setting, value);
            }
        }
        Command::LiftSavedPause => world.clock.saved_pause = false,
        Command::Seed(seed) => world.random = Random::new(seed),
    }
    None
}

/// The value that a setting really takes. The game ignores some changes and still reports success.
fn adjust(world: &World, setting: Setting, value: i64) -> Option<i64> {
    const MAX_LOAN: Setting = setting!("difficulty.max_loan");
    const MINUTES_PER_YEAR: Setting = setting!("economy.minutes_per_calendar_year");
    const HEIGHT_LIMIT: Setting = setting!("construction.map_height_limit");
    const ROAD_SIDE: Setting = setting!("vehicle.road_side");
    const DYNAMIC_ENGINES: Setting = setting!("vehicle.dynamic_engines");
    let has_vehicle =
        |counts: fn(Mode) -> bool| world.scan(&world.transport.vehicles).values().any(|it| counts(it.mode));
    let normal = i64::from(NORMAL_MINUTES_PER_YEAR);
    match setting {
        MAX_LOAN => Some((value + LOAN_STEP / 2) / LOAN_STEP * LOAN_STEP),
        MINUTES_PER_YEAR if !world.settings.is_on(setting!("economy.timekeeping_units")) => None,
        // Nothing lies between a frozen calendar and a normal one: a step from either leads to the other.
        MINUTES_PER_YEAR if (1..normal).contains(&value) => Some(if value == 1 { normal } else { 0 }),
        ROAD_SIDE if has_vehicle(|mode| mode == Mode::Road) => None,
        DYNAMIC_ENGINES if has_vehicle(|_| true) => None,
        HEIGHT_LIMIT if world.map.indices().any(|at| i64::from(world.map.tile(at).height) > value) => None,
        FREE_EDGES if !edges_allow(world, value != 0) => None,
        _ => Some(value),
    }
}

/// Free edges make the first row and column void, so nothing may be there. Fixed ones need sea all around.
fn edges_allow(world: &World, are_free: bool) -> bool {
    let map = &world.map;
    world.exert(10 * (map.width() + map.height()) as usize);
    if are_free {
        let ships = world
            .scan(&world.transport.vehicles)
            .values()
            .filter(|it| it.mode == Mode::Water)
            .map(|it| it.tile);
        let signs =
            world.scan(&world.transport.stations).values().filter(|it| !it.tiles.is_empty()).map(|it| it.xy);
        return ships.chain(signs).all(|at| !matches!(map.xy(at), (0, _) | (_, 0)));
    }
    let (last_x, last_y) = (map.width() - 1, map.height() - 1);
    let tile = |x, y| map.index(x, y).map_or(Tile::VOID, |at| map.tile(at));
    let is_water = |x, y| tile(x, y).kind() == TileKind::Water;
    (0..last_x).all(|x| tile(x, 1).height == 0 && (x == 0 || is_water(x, last_y - 1)))
        && (0..last_y).all(|y| {
            tile(1, y).height == 0 && (y == 0 || (is_water(last_x - 1, y) && tile(last_x, y).height == 0))
        })
        && tile(1, last_y).height == 0
}

fn redraw_edges(world: &mut World, are_free: bool) {
    let map = &mut world.map;
    let row = (0..map.width() - 1).filter_map(|x| map.index(x, 0));
    let edge: Vec<_> = row.chain((0..map.height() - 1).filter_map(|y| map.index(0, y))).collect();
    // The game changes only their kind, which leaves the new sea to company 0.
    let tile = if are_free { Tile::VOID } else { Tile::VOID.blank(TileKind::Water) };
    edge.into_iter().for_each(|at| map.set_tile(at, tile));
}

impl World {
    /// Applies a user's `NAME=VALUE`.
    pub fn set(&mut self, assignment: &str) -> Result<(), Diagnostic> {
        let (setting, value) = Setting::parse_assignment(assignment)?;
        let applied = self.apply(Issuer::USER, &crate::Command::Game(Command::Set { setting, value }));
        if applied.is_ok() && adjust(self, setting, value).is_some() {
            return Ok(());
        }
        Err(Diagnostic::error(
            "bad-setting",
            format!("{} cannot become {value} in this game", setting.name()),
        )
        .help("make a game with that setting in OpenTTD, save it, and give Coupler the savegame"))
    }

    /// Starts the stream of chance from a user's seed. A world that is not given one uses 0.
    pub fn seed(&mut self, seed: u64) {
        execute(self, &Command::Seed(seed));
    }
}
