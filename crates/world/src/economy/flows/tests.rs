//! Flows through commands and ticks. The cases in `tests/cases/flows` hold the same path against the game.

use super::*;
use crate::boards::{self, Direction, Monitor};
use crate::economy::{self, GrowthRate, Supply, TownAction, TownEffect};
use crate::{ErrorCode, Issuer, Refusal, ScriptId, TileIndex, VehicleId, company, transport};

const HAULAGE: &[u8] = include_bytes!("../../../../../tests/saves/haulage_14.sav");
const TEMPERATE: &[u8] = include_bytes!("../../../../../tests/saves/economy_temperate.sav");
const TROPIC: &[u8] = include_bytes!("../../../../../tests/saves/economy_tropic.sav");
const WALLCLOCK: &[u8] = include_bytes!("../../../../../tests/saves/economy_toyland.sav");

const PLAYER: CompanyId = CompanyId(0);
const RIVAL: CompanyId = CompanyId(1);
const PASSENGERS: CargoId = CargoId(0);
const MAIL: CargoId = CargoId(2);
const GOODS: CargoId = CargoId(5);
const WOOD: CargoId = CargoId(7);
const IRON_ORE: CargoId = CargoId(8);
const STEEL: CargoId = CargoId(9);
// Of the haulage savegame.
const FOREST: Site = Site::Industry(IndustryId(0));
const SAWMILL: Site = Site::Industry(IndustryId(1));

fn load(file: &[u8]) -> World {
    let mut world = World::load("a test's savegame", file).unwrap();
    world.set("economy.type=2").unwrap();
    world
}

/// The haulage savegame at the start of a month, with its vehicles parked.
fn parked() -> World {
    let mut world = load(HAULAGE);
    give(&mut world, Command::UseEstimates(false)).unwrap();
    run_months(&mut world, 1);
    world
}

fn give(world: &mut World, command: Command) -> Result<Option<FlowId>, Refusal> {
    let outcome = world.apply(Issuer::USER, &crate::Command::Economy(economy::Command::Flow(command)))?;
    Ok(outcome.new_id.map(FlowId))
}

fn decree(world: &mut World, command: economy::Command) {
    world.apply(Issuer::deity(ScriptId(0)), &crate::Command::Economy(command)).unwrap();
}

fn add(world: &mut World, company: CompanyId, cargo: CargoId, from: Site, to: Site, amount: u32) -> FlowId {
    let haul = Haul { company, cargo, from, to, amount };
    give(world, Command::Add { haul, days: None, label: None }).unwrap().unwrap()
}

fn run_months(world: &mut World, months: u32) {
    for _ in 0..months {
        while world.tick() < Some(Turn::Month) {}
    }
}

/// What some flows deliver in the next month.
fn next_month<const N: usize>(world: &mut World, flows: [FlowId; N]) -> [u64; N] {
    let total = |world: &World, id| world.economy.flows.pool.get(id).unwrap().total.delivered;
    let before = flows.map(|id| total(world, id));
    run_months(world, 1);
    std::array::from_fn(|index| total(world, flows[index]) - before[index])
}

fn last_month(world: &World, site: Site, cargo: CargoId) -> Supply {
    match site {
        Site::Town(town) => world.economy.towns().get(town).unwrap().last_month(cargo),
        Site::Industry(id) => {
            world.economy.industries().get(id).unwrap().output(cargo).unwrap().supply.last_month
        }
    }
}

#[test]
fn a_flow_carries_its_amount_or_all_that_was_made() {
    let mut world = parked();
    let flow = add(&mut world, PLAYER, WOOD, FOREST, SAWMILL, 30);
    for _ in 0..3 {
        assert_eq!(next_month(&mut world, [flow]), [30]);
        assert_eq!(last_month(&world, FOREST, WOOD).transported, 30);
    }
    give(&mut world, Command::SetAmount { flow, amount: 5000 }).unwrap();
    let [delivered] = next_month(&mut world, [flow]);
    assert!(delivered > 30);
    assert_eq!(
        last_month(&world, FOREST, WOOD),
        Supply { produced: delivered as u32, transported: delivered as u32 }
    );
    give(&mut world, Command::Remove(flow)).unwrap();
    run_months(&mut world, 1);
    assert_eq!(last_month(&world, FOREST, WOOD).transported, 0);
    assert_eq!(give(&mut world, Command::Remove(flow)), Err(ErrorCode::Unknown.into()));
}

#[test]
fn months_of_the_economys_own_clock_count_under_wallclock_timekeeping() {
    let mut world = load(WALLCLOCK);
    world.set("economy.minutes_per_calendar_year=0").unwrap();
    let (town, calendar) = (Site::Town(TownId(0)), world.clock.calendar.date());
    run_months(&mut world, 1);
    let flow = add(&mut world, PLAYER, PASSENGERS, town, Site::Town(TownId(1)), 3);
    let start = world.clock.ticks;
    assert_eq!([(); 12].map(|()| next_month(&mut world, [flow])), [[3]; 12]);
    assert_eq!((world.clock.ticks - start, world.clock.calendar.date()), (360 * 74, calendar));
}

#[test]
fn rivals_share_a_shortage_by_their_amounts_unless_one_is_shut_out() {
    let mut world = parked();
    let flows = [(PLAYER, 3000), (RIVAL, 1000)]
        .map(|(who, amount)| add(&mut world, who, WOOD, FOREST, SAWMILL, amount));
    let [first, second] = next_month(&mut world, flows);
    assert_eq!(first + second, u64::from(last_month(&world, FOREST, WOOD).produced));
    assert!((2 * second..4 * second).contains(&first), "{first} and {second}");

    let industry = IndustryId(0);
    decree(&mut world, economy::Command::SetExclusiveConsumer { industry, company: Some(RIVAL) });
    assert_eq!(next_month(&mut world, flows), [0, last_month(&world, FOREST, WOOD).produced.into()]);
    decree(&mut world, economy::Command::SetExclusiveConsumer { industry, company: None });

    world.set("difficulty.infinite_money=1").unwrap();
    let rights =
        economy::Command::TownAction { town: world.town_of(FOREST).unwrap(), action: TownAction::BuyRights };
    world.apply(Issuer { script: None, company: Some(PLAYER) }, &crate::Command::Economy(rights)).unwrap();
    assert_eq!(next_month(&mut world, flows), [last_month(&world, FOREST, WOOD).produced.into(), 0]);
}

#[test]
fn equal_flows_get_equal_parts_of_a_few_units() {
    let mut world = parked();
    let flows = [(); 30].map(|()| add(&mut world, PLAYER, WOOD, FOREST, SAWMILL, 100));
    run_months(&mut world, 12);
    let totals = flows.map(|id| world.economy.flows.pool.get(id).unwrap().total.delivered);
    assert!(totals.iter().all(|&total| total > 20 && total.abs_diff(totals[0]) <= 1), "{totals:?}");
}

#[test]
fn a_chain_of_three_flows_turns_ore_into_goods_for_a_town() {
    let mut world = load(crate::BUILTIN_SAVEGAME);
    let [mine, mill, factory] = [9, 6, 5].map(|id| Site::Industry(IndustryId(id)));
    let town = world.sites().find(|&site| world.accepts(site, GOODS)).unwrap();
    let ore = add(&mut world, PLAYER, IRON_ORE, mine, mill, 20);
    add(&mut world, PLAYER, STEEL, mill, factory, 1000);
    let goods = add(&mut world, PLAYER, GOODS, factory, town, 1000);
    run_months(&mut world, 12);
    give(&mut world, Command::SetAmount { flow: ore, amount: 0 }).unwrap();
    run_months(&mut world, 2);
    let totals = || world.economy.flows.pool.values().map(|flow| flow.total);
    assert_eq!(totals().map(|total| total.delivered).collect::<Vec<_>>(), [240; 3]);
    let company = world.companies.get(PLAYER).unwrap();
    let quarters = || company.past_quarters.iter().chain([&company.this_quarter]);
    assert_eq!(quarters().map(|quarter| quarter.total_delivered()).sum::<i64>(), 720);
    assert_eq!(
        quarters().map(|quarter| quarter.income).sum::<i64>(),
        totals().map(|total| total.income).sum::<i64>()
    );
    assert_eq!(next_month(&mut world, [goods]), [0]);
}

#[test]
fn what_cannot_travel_is_refused() {
    let mut world = parked();
    let town = Site::Town(TownId(0));
    let haul = Haul { company: PLAYER, cargo: WOOD, from: FOREST, to: SAWMILL, amount: 1 };
    for (haul, obstacle) in [
        (Haul { company: CompanyId(9), ..haul }, Obstacle::NoSuchCompany),
        (Haul { from: town, ..haul }, Obstacle::NotProduced),
        (Haul { cargo: CargoId(200), ..haul }, Obstacle::NotProduced),
        (Haul { to: town, ..haul }, Obstacle::NotAccepted),
        (Haul { to: Site::Industry(IndustryId(60_000)), ..haul }, Obstacle::NotAccepted),
        (Haul { amount: MAX_AMOUNT + 1, ..haul }, Obstacle::TooMuch),
    ] {
        assert_eq!(haul.obstacle(&world), Some(obstacle));
        assert!(give(&mut world, Command::Add { haul, days: None, label: None }).is_err());
    }
    let command = economy::Command::Flow(Command::Add { haul, days: None, label: None });
    assert!(world.apply(Issuer::deity(ScriptId(0)), &crate::Command::Economy(command)).is_err());
}

#[test]
fn a_delivery_meets_a_goal_for_the_following_month_only() {
    let (mut world, town) = (load(TEMPERATE), TownId(2));
    decree(&mut world, economy::Command::SetGrowthRate { town, rate: GrowthRate::Ticks(500) });
    let mut grows_after = |amount| {
        let delivery =
            Delivery { company: PLAYER, cargo: MAIL, from: None, to: Site::Town(town), amount, days: None };
        give(&mut world, Command::Deliver(delivery)).unwrap();
        run_months(&mut world, 1);
        world.economy.towns().get(town).unwrap().is_growing()
    };
    // The savegame asks for 33 bags.
    assert_eq!([grows_after(32), grows_after(33), grows_after(0)], [false, true, false]);
}

#[test]
fn the_largest_delivery_is_paid_in_proportion() {
    let income = |amount| {
        let mut world = load(crate::BUILTIN_SAVEGAME);
        let far = |&to: &Site| world.map.distance_manhattan(world.site_tile(to).unwrap(), TileIndex(0));
        let towns = || world.economy.towns().ids().map(Site::Town);
        let (from, to) = (towns().min_by_key(far), towns().max_by_key(far).unwrap());
        let delivery = Delivery { company: PLAYER, cargo: PASSENGERS, from, to, amount, days: Some(0) };
        give(&mut world, Command::Deliver(delivery)).unwrap();
        world.companies.get(PLAYER).unwrap().this_quarter.income
    };
    assert_eq!(income(65_000), 65 * income(1000));
}

#[test]
fn a_declared_flow_is_a_served_station_until_fifty_days_after_it_stops() {
    let (mut world, id) = (load(crate::BUILTIN_SAVEGAME), TownId(0));
    let rating = |world: &World| world.economy.towns().get(id).unwrap().standings[0].rating;
    let flow = add(&mut world, PLAYER, PASSENGERS, Site::Town(TownId(1)), Site::Town(id), 10);
    for month in 1..=6 {
        run_months(&mut world, 1);
        let town = world.economy.towns().get(id).unwrap();
        assert!(town.is_growing() && town.standings[0].is_rated);
        assert_eq!(
            (rating(&world), town.received[TownEffect::Passengers as usize].last_month),
            (500 + 12 * month, 10)
        );
    }
    give(&mut world, Command::Remove(flow)).unwrap();
    run_months(&mut world, 2);
    let last = rating(&world);
    run_months(&mut world, 3);
    assert_eq!((rating(&world), halts_in(&world, id).count()), (last, 0));
}

#[test]
fn a_town_has_a_station_for_each_place_that_it_trades_with() {
    let mut world = load(crate::BUILTIN_SAVEGAME);
    let [home, near, far] = [0, 1, 2].map(|id| Site::Town(TownId(id)));
    let routes = [(near, home, 1), (home, near, 1), (far, home, 2), (home, home, 4)];
    for (from, to, stations) in routes {
        add(&mut world, PLAYER, PASSENGERS, from, to, 5);
        run_months(&mut world, 1);
        assert_eq!(halts_in(&world, TownId(0)).count(), stations);
    }
}

#[test]
fn water_for_a_town_goes_to_its_water_tower() {
    let mut world = load(TROPIC);
    let water = world.base_data().cargo_for(TownEffect::Water).unwrap();
    let source = world.sites().find(|&site| world.produces(site, water)).unwrap();
    let town = world.economy.industries().values().find(|it| it.input(water).is_some()).unwrap().town;
    add(&mut world, PLAYER, water, source, Site::Town(town), 10);
    run_months(&mut world, 2);
    assert_eq!(world.economy.towns().get(town).unwrap().received[TownEffect::Water as usize].last_month, 10);

    let towers = world.economy.industries().iter().filter(|(_, it)| it.input(water).is_some());
    for tower in towers.map(|(id, _)| id).collect::<Vec<_>>() {
        world.remove_industry(tower);
    }
    assert!(!world.accepts(Site::Town(town), water));
}

#[test]
fn a_station_is_unserved_between_calls_that_are_months_apart() {
    let mut world = load(HAULAGE);
    give(&mut world, Command::UseEstimates(false)).unwrap();
    let orders = world.transport.order_lists.values_mut().flat_map(|orders| orders.iter_mut());
    orders.for_each(|order| order.travel_ticks = 20_000);
    give(&mut world, Command::UseEstimates(true)).unwrap();
    let (id, flow) = world.economy.flows.pool.iter().find(|(_, flow)| flow.haul.cargo == WOOD).unwrap();
    let ends: Vec<_> = flow.stations.iter().map(|&(station, _)| station).collect();
    let months = [(); 36].map(|()| {
        let [delivered] = next_month(&mut world, [id]);
        (delivered > 0, ends.iter().all(|&end| world.transport.stations.get(end).unwrap().is_served()))
    });
    assert!((1..18).contains(&months.iter().filter(|month| month.0).count()), "{months:?}");
    assert!((1..30).contains(&months.iter().filter(|month| month.1).count()), "{months:?}");
}

#[test]
fn flows_end_with_their_industry_and_do_not_pass_to_its_successor() {
    let mut world = load(HAULAGE);
    add(&mut world, RIVAL, WOOD, FOREST, SAWMILL, 10);
    run_months(&mut world, 2);
    let (kind, at) =
        world.economy.industries().get(IndustryId(1)).map(|it| (it.kind, it.area.north)).unwrap();
    world.remove_industry(IndustryId(1));
    let ended: Vec<_> =
        world.economy.flows.ended.iter().map(|it| (it.flow.is_estimate(), &it.names[1][..])).collect();
    assert_eq!(ended, [(true, "Grentborough Sawmill"), (false, "Grentborough Sawmill")]);
    decree(&mut world, economy::Command::BuildIndustry { kind, at, layout: 0, seed: 0 });
    run_months(&mut world, 3);
    assert_eq!(
        (last_month(&world, SAWMILL, GOODS).produced, last_month(&world, FOREST, WOOD).transported),
        (0, 0)
    );
}

#[test]
fn flows_and_monitors_end_with_their_company() {
    let mut world = load(HAULAGE);
    add(&mut world, RIVAL, WOOD, FOREST, SAWMILL, 10);
    let monitor = Monitor { direction: Direction::Pickup, company: RIVAL, cargo: WOOD, site: FOREST };
    let debt =
        company::Command::ChangeBalance { company: RIVAL, delta: -1 << 40, expense: crate::Expense::Other };
    for command in
        [crate::Command::Board(boards::Command::RestartMonitor(monitor)), crate::Command::Company(debt)]
    {
        world.apply(Issuer::deity(ScriptId(0)), &command).unwrap();
    }
    run_months(&mut world, 9);
    assert!(world.boards.monitors.amount(ScriptId(0), monitor) >= Some(80));
    run_months(&mut world, 2);
    assert_eq!(world.boards.monitors.amount(ScriptId(0), monitor), None);
    let flows = &world.economy.flows;
    assert_eq!(flows.pool.values().map(|flow| flow.haul.company).collect::<Vec<_>>(), [PLAYER]);
    assert!(flows.ended.len() == 2 && flows.ended.iter().all(|ended| ended.flow.haul.company == RIVAL));
}

#[test]
fn parked_vehicles_cost_nothing_and_leave_their_stations_idle() {
    let mut world = parked();
    let served = |world: &World| world.transport.stations.values().filter(|it| it.is_served()).count();
    run_months(&mut world, 12);
    assert_eq!(served(&world), 0);
    assert!(world.transport.vehicles.values().all(|vehicle| vehicle.profit_this_year == 0));
    for _ in 0..2 {
        give(&mut world, Command::UseEstimates(true)).unwrap();
    }
    run_months(&mut world, 3);
    // The three lorry stops, of which the middle one only sees transfers, and the three bus stops.
    assert_eq!((world.economy.flows.pool.len(), served(&world)), (2, 6));
}

#[test]
fn stopping_the_second_leg_of_a_feeder_line_ends_its_flow() {
    let mut world = load(HAULAGE);
    let wood =
        |world: &World| world.economy.flows.pool.values().find(|flow| flow.haul.cargo == WOOD).cloned();
    let lorries: Vec<VehicleId> = world
        .transport
        .vehicles
        .iter()
        .filter(|(_, it)| it.first.cargo == WOOD && it.is_primary)
        .map(|it| it.0)
        .collect();
    let stop = |world: &mut World, lorries: &[VehicleId]| {
        for &lorry in lorries {
            let command = crate::Command::Transport(transport::Command::StartOrStop(lorry));
            world.apply(Issuer { script: None, company: Some(PLAYER) }, &command).unwrap();
        }
        run_months(world, 2);
    };
    run_months(&mut world, 3);
    let before = wood(&world).unwrap();
    stop(&mut world, &lorries[5..]);
    let after = wood(&world).unwrap();
    assert!(after.haul.amount < before.haul.amount && after.total.delivered > before.total.delivered);
    stop(&mut world, &lorries[4..5]);
    assert_eq!((wood(&world), world.economy.flows.ended.len()), (None, 1));
}

#[test]
fn the_game_offers_about_three_subsidies_a_year_for_routes_that_can_win_them() {
    let mut world = load(crate::BUILTIN_SAVEGAME);
    run_months(&mut world, 2);
    let mut offers = 0;
    for _ in 0..1200 {
        boards::tick(&mut world, Turn::Month);
        for event in world.take_events() {
            let crate::Event::Board(boards::Event::SubsidyOffered(id)) = event else { continue };
            let boards::Route { cargo, from, to } = world.boards.subsidies.get(id).unwrap().route;
            let tiles =
                world.map.distance_manhattan(world.site_tile(from).unwrap(), world.site_tile(to).unwrap());
            assert!(world.produces(from, cargo) && world.accepts(to, cargo) && (1..=70).contains(&tiles));
            offers += 1;
        }
    }
    assert!((220..=340).contains(&offers), "{offers}");
    world.set("difficulty.subsidy_duration=0").unwrap();
    (0..100).for_each(|_| boards::tick(&mut world, Turn::Month));
    assert!(world.boards.subsidies.is_empty());
}

/// The wood that is estimated to travel in a month, and the most that could, once every order has been edited.
fn wood_after(edit: impl Fn(&mut transport::Order)) -> Option<(u32, u64)> {
    let mut world = load(HAULAGE);
    world.transport.order_lists.values_mut().flatten().for_each(edit);
    estimate_again(&mut world);
    let flow = world.economy.flows.pool.values().find(|flow| flow.haul.cargo == WOOD)?;
    let Pickup::Estimated(service) = &flow.pickup else { panic!("it is declared") };
    Some((flow.haul.amount, service.capacity * 30 / WHOLE))
}

#[test]
fn estimates_follow_the_orders_and_their_times() {
    let (amount, capacity) = wood_after(|_| ()).unwrap();
    assert!(capacity > 2 * u64::from(amount), "the forest is the limit");

    let (untimed, guessed) = wood_after(|order| (order.travel_ticks, order.wait_ticks) = (0, 0)).unwrap();
    assert!(
        untimed == amount && (capacity * 2 / 3..capacity * 3 / 2).contains(&guessed),
        "{guessed} for {capacity}"
    );

    // Four lorries of 22 tonnes, on a round of six months.
    let (slow, most) = wood_after(|order| (order.travel_ticks, order.wait_ticks) = (6756, 0)).unwrap();
    assert!((13..=17).contains(&slow) && most <= slow.into(), "{slow} and {most}");

    let never_unloads = |order: &mut transport::Order| {
        if let transport::OrderKind::Station { unload: unload @ 2, .. } = &mut order.kind {
            *unload = 4;
        }
    };
    assert_eq!(wood_after(never_unloads), None);
    assert_eq!(wood_after(|order| order.refit = Some(WOOD.0)), Some((amount, capacity)));
}
