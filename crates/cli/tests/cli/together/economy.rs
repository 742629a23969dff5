//! Two scripts in one economy: what one founds, offers or forbids, the other meets. Monitors stay apart.

use super::{BOTH, expect, logs, pair, run_in};

const COAL: &str = "set.economy.type = 2\n\
    [[flows]]\ncargo = \"COAL\"\nfrom = { industry = 0 }\nto = { industry = 1 }\namount = 20\n";
const NEXT_MONTH: &str = "local next = function() { local month = GSDate.GetMonth(GSDate.GetCurrentDate());
    while (GSDate.GetMonth(GSDate.GetCurrentDate()) == month) GSController.Sleep(1); };";

/// Code that logs `what` for each waiting event of a class.
fn events(class: &str, constant: &str, what: &str) -> String {
    format!(
        "while (GSEventController.IsEventWaiting()) {{ local event = GSEventController.GetNextEvent();
             if (event.GetEventType() == GSEvent.{constant}) {{ event = {class}.Convert(event); print({what}); }} }}"
    )
}

/// Runs two bodies for half a year with the flows of a configuration, and requires these logs of them.
#[track_caller]
fn expect_with(config: &str, alpha: &str, beta: &str, expected: [&[&str]; 2]) {
    let sandbox = pair(&format!("{NEXT_MONTH} {alpha}"), &format!("{NEXT_MONTH} {beta}"));
    sandbox.write("coupler.toml", config);
    let outcome =
        sandbox.run(&format!("run {BOTH} --config coupler.toml --ticks 13500 --format log")).exits(0);
    assert_eq!(logs(&outcome), expected);
}

#[test]
fn both_found_towns_and_hear_of_each_others() {
    let found = |name: &str| {
        format!(
            "local tile = 2600; while (!GSTown.FoundTown(tile, GSTown.TOWN_SIZE_SMALL, false, 0, \"{name}\")) tile += 1031;"
        )
    };
    let listen = events("GSEventTownFounded", "ET_TOWN_FOUNDED", "GSTown.GetName(event.GetTownID())");
    expect(
        &format!("{} Sleep(200); {listen}", found("First")),
        &format!(
            "Sleep(100); GSTown.FoundTown(30000, GSTown.TOWN_SIZE_SMALL, false, 0, \"First\");
             print(GSError.GetLastErrorString()); {} {listen}",
            found("Second")
        ),
        [&["First", "Second"], &["ERR_NAME_IS_NOT_UNIQUE", "First", "Second"]],
    );
}

#[test]
fn both_found_industries_and_hear_of_each_others() {
    let listen = events(
        "GSEventIndustryOpen",
        "ET_INDUSTRY_OPEN",
        "GSIndustry.GetIndustryType(event.GetIndustryID())",
    );
    let prospect = |kind| format!("GSIndustryType.ProspectIndustry({kind}); Sleep(20); {listen}");
    expect(&prospect(0), &prospect(3), [&["0", "3"], &["0", "3"]]);
}

#[test]
fn a_flow_feeds_each_scripts_monitors_from_when_it_starts_them() {
    let read = "print(GSCargoMonitor.GetIndustryPickupAmount(0, 1, 0, true) + \" \"
        + GSCargoMonitor.GetIndustryDeliveryAmount(0, 1, 1, true));";
    expect_with(
        COAL,
        &format!("{read} next(); {read} next(); {read} GSCargoMonitor.StopAllMonitoring(); next(); {read}"),
        &format!("next(); {read} next(); next(); next(); {read} {read}"),
        [&["0 0", "20 20", "20 20", "0 0"], &["0 0", "60 60", "0 0"]],
    );
}

#[test]
fn one_scripts_subsidy_is_awarded_before_the_eyes_of_both() {
    let route = "GSSubsidy.GetSourceIndex(event.GetSubsidyID()) + \" \" + GSSubsidy.GetAwardedTo(event.GetSubsidyID())";
    let listen = events("GSEventSubsidyAwarded", "ET_SUBSIDY_AWARDED", route);
    let income = "GSCompany.GetQuarterlyIncome(0, ";
    expect_with(
        COAL,
        &format!(
            "next(); next(); next(); GSSubsidy.Create(1, GSSubsidy.SPT_INDUSTRY, 0, GSSubsidy.SPT_INDUSTRY, 1); next(); {listen}"
        ),
        &format!("Sleep(13450); {listen} print(({income}1) + 50) / {income}2));"),
        [&["0 0"], &["0 0", "3"]],
    );
}

#[test]
fn deliveries_meet_one_scripts_goal_while_the_other_counts_them() {
    let config = "[[flows]]\ncargo = \"PASS\"\nfrom = { town = 1 }\nto = { town = 0 }\namount = 10\n";
    let grow = |goal| {
        format!(
            "GSTown.SetCargoGoal(0, GSCargo.TE_PASSENGERS, {goal}); GSTown.SetGrowthRate(0, 1);
             houses = GSTown.GetHouseCount(0); next(); next(); print(GSTown.GetHouseCount(0) > houses);"
        )
    };
    expect_with(
        config,
        &format!("local houses; {} {}", grow(11), grow(10)),
        "GSCargoMonitor.GetTownDeliveryAmount(0, 0, 0, true); next(); next();
         print(GSCargoMonitor.GetTownDeliveryAmount(0, 0, 0, true) + \" \" + GSTown.GetLastMonthReceived(0, GSCargo.TE_PASSENGERS));",
        [&["false", "true"], &["20 10"]],
    );
}

/// Runs two bodies on a game with two companies, stations and vehicles, and requires these logs of them.
#[track_caller]
fn expect_in_haulage(options: &str, alpha: &str, beta: &str, expected: [&[&str]; 2]) {
    let outcome = run_in("tests/saves/haulage_14.sav", 9000, &pair(alpha, beta), options).exits(0);
    assert_eq!(logs(&outcome), expected);
}

#[test]
fn an_exclusive_supplier_silences_the_other_scripts_monitor_unless_it_is_denied() {
    let forbid = "Sleep(2000); GSIndustry.SetExclusiveSupplier(1, 1);";
    let watch =
        "local read = function() { return GSCargoMonitor.GetIndustryDeliveryAmount(0, 7, 1, true) > 0; };
                 read(); Sleep(2010); print(read()); Sleep(4000); print(read());";
    expect_in_haulage("", forbid, watch, [&[], &["true", "false"]]);
    let denied =
        run_in("tests/saves/haulage_14.sav", 9000, &pair(forbid, watch), "--deny alpha:IndustryServicing");
    assert_eq!(logs(&denied.exits(0))[1], ["true", "true"]);
}

#[test]
fn of_two_that_share_real_stations_and_vehicles_the_later_call_wins() {
    let act = |name| {
        format!(
            "local mode = GSCompanyMode(0), stop = GSStationList(GSStation.STATION_ANY).Begin(), lorry = GSVehicleList().Begin();
             GSStation.SetName(stop, \"{name}\"); GSVehicle.SetName(lorry, \"{name}\"); Sleep(20);
             print(GSStation.GetName(stop) + \" \" + GSVehicle.GetName(lorry));"
        )
    };
    expect_in_haulage("--share StationName", &act("One"), &act("Two"), [&["Two Two"], &["Two Two"]]);
}
