use coupler_world::transport::InfrastructureKind;
use coupler_world::{
    Command, CompanyId, EngineId, Expense, Issuer, ScriptId, StationId, Turn, World, company, game, setting,
    transport,
};

use crate::load;

const BUILDER: CompanyId = CompanyId(0);
const RESUME: Command = Command::Game(game::Command::LiftSavedPause);

fn run_to_next_month(world: &mut World) {
    while world.tick().unwrap() < Turn::Month {}
}

#[test]
fn a_second_world_given_the_same_commands_reaches_the_same_state() {
    let deity = Issuer::deity(ScriptId(0));
    let builder = Issuer { company: Some(BUILDER), ..deity };
    let commands = vec![
        (Issuer::USER, RESUME),
        (Issuer::USER, Command::Game(game::Command::Seed(5))),
        (deity, Command::Game(game::Command::Set { setting: setting!("difficulty.economy"), value: 1 })),
        (
            deity,
            Command::Company(company::Command::ChangeBalance {
                company: BUILDER,
                delta: 5,
                expense: Expense::Other,
            }),
        ),
        (builder, Command::Company(company::Command::Rename("Second".into()))),
        (
            builder,
            Command::Transport(transport::Command::RenameStation {
                station: StationId(0),
                name: "End".into(),
            }),
        ),
        (
            deity,
            Command::Transport(transport::Command::OfferEngine {
                engine: EngineId(0),
                company: BUILDER,
                is_offered: false,
            }),
        ),
    ];
    let play = |commands: &[(Issuer, Command)]| {
        let mut world = load("network_14");
        for (issuer, command) in commands {
            let before = world.clone();
            world.test(*issuer, command).unwrap();
            world.apply(*issuer, command).unwrap();
            assert!(world != before, "{command:?} changed nothing");
            run_to_next_month(&mut world);
        }
        world
    };
    let sent: Vec<(Issuer, Command)> =
        serde_json::from_str(&serde_json::to_string(&commands).unwrap()).unwrap();
    assert!(play(&commands) == play(&sent));
}

#[test]
fn time_stands_still_until_a_saved_pause_is_lifted() {
    let mut world = load("network_13");
    // Only the companies' allowances move in a pause, and one tick settles them.
    world.tick();
    let before = world.clone();
    assert_eq!(world.tick(), None);
    assert!(world == before);
    world.apply(Issuer::USER, &RESUME).unwrap();
    assert!(world.tick().is_some());
    assert_eq!(world.clock().ticks, before.clock().ticks + 1);
}

#[test]
fn upkeep_is_charged_each_month() {
    let money_after_a_month = |maintenance: &str| {
        let mut world = load("network_15");
        world.set(maintenance).unwrap();
        world.apply(Issuer::USER, &RESUME).unwrap();
        run_to_next_month(&mut world);
        world.companies().get(BUILDER).unwrap().money
    };
    let upkeep = InfrastructureKind::ALL.map(|kind| load("network_15").upkeep(BUILDER, kind));
    assert!(upkeep.iter().all(|&cost| cost > 0));
    let charged = money_after_a_month("infrastructure_maintenance=off")
        - money_after_a_month("infrastructure_maintenance=on");
    assert_eq!(charged, upkeep.iter().sum::<i64>());
}

#[test]
fn a_frozen_calendar_leaves_the_economy_running() {
    let mut world = load("wallclock_14");
    world.set("minutes_per_calendar_year=0").unwrap();
    let before = world.clock().clone();
    run_to_next_month(&mut world);
    assert_eq!(world.clock().calendar, before.calendar);
    assert_eq!(world.clock().economy.date().0, before.economy.date().0 + 30);
}
