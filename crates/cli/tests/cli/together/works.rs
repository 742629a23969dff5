//! The capabilities for working on the land and on a company's fleet, in a game that has vehicles.

use std::fs;

use super::{BOTH, declares, logs, pair, run_in};
use crate::support::{Outcome, Sandbox, root};

const SAVEGAME: &str = "tests/saves/network_14.sav";

/// Makes `tile` the northern one of a flat and bare 4 x 4 site, and `vehicle` and `airport` those of company 0.
const SETUP: &str = "local mode = GSCompanyMode(0), row = GSMap.GetMapSizeX(), tile = 0; \
    local sites = GSTileList(); sites.AddRectangle(row + 1, 30 * row + 60); \
    sites.Valuate(GSTile.IsBuildableRectangle, 4, 4); sites.KeepValue(1); \
    foreach (step in [0, 1, row, row + 1]) { \
        sites.Valuate(function(at, step) { return GSTile.GetSlope(at + step); }, step); sites.KeepValue(0); } \
    sites.Sort(GSList.SORT_BY_ITEM, true); tile = sites.Begin(); \
    local vehicles = GSVehicleList(function(it) { return GSVehicle.IsStoppedInDepot(it) && GSVehicle.IsPrimaryVehicle(it); }); \
    local vehicle = vehicles.Begin(), airport = GSStationList(GSStation.STATION_AIRPORT).Begin();";

/// A capability, a command that needs it, and an expression whose value the command changes.
const ROWS: [(&str, &str, &str); 14] = [
    ("Landscape", "GSTile.RaiseTile(tile, GSTile.SLOPE_S)", "GSTile.GetMaxHeight(tile)"),
    ("Landscape", "GSTile.LowerTile(tile, GSTile.SLOPE_S)", "GSTile.GetMinHeight(tile)"),
    ("Landscape", "GSTile.PlantTreeRectangle(tile, 4, 4)", "GSCompany.GetBankBalance(0)"),
    ("Landscape", "GSTile.DemolishTile(tile)", "GSCompany.GetBankBalance(0)"),
    ("Construction", "GSObjectType.BuildObject(3, 0, tile)", "GSTile.GetOwner(tile)"),
    ("Construction", "GSCompany.BuildCompanyHQ(tile)", "GSCompany.GetCompanyHQ(0)"),
    ("VehicleControl", "GSVehicle.StartStopVehicle(vehicle)", "GSVehicle.GetState(vehicle)"),
    ("VehicleControl", "GSVehicle.SetName(vehicle, \"Rocket\")", "GSVehicle.GetName(vehicle)"),
    ("VehicleControl", "GSGroup.CreateGroup(0, 0xFFFF) != 0xFFFF", "GSGroupList().Count()"),
    ("VehicleControl", "GSStation.OpenCloseAirport(airport)", "GSStation.IsAirportClosed(airport)"),
    ("VehicleControl", "GSCompany.SetAutoRenewMonths(-7)", "GSCompany.GetAutoRenewMonths(0)"),
    ("CompanyIdentity", "GSCompany.SetSecondaryLiveryColour(1, 15)", "GSCompany.GetSecondaryLiveryColour(1)"),
    ("CompanyIdentity", "GSCompany.SetPresidentName(\"Ada\")", "GSCompany.GetPresidentName(0)"),
    ("StationName", "GSStation.SetName(airport, \"Field\")", "GSStation.GetName(airport)"),
];

fn run(sandbox: &Sandbox, options: &str) -> Outcome {
    run_in(SAVEGAME, 400, sandbox, options)
}

/// For what Coupler alone does, or is set up to do.
fn run_unbundled(sandbox: &Sandbox, options: &str) -> Outcome {
    sandbox.write("game.sav", fs::read(root().join(SAVEGAME)).unwrap());
    sandbox.run(&format!("run game.sav {BOTH} --ticks 400 --format log {options}"))
}

/// `alpha` logs how its command went and `beta` whether it saw a change. `beta` could give the command too.
fn actor_and_witness(command: &str, reading: &str) -> Sandbox {
    pair(
        &format!(
            "{SETUP} Sleep(100); local done = {command}; print(done + \" \" + GSError.GetLastErrorString());"
        ),
        &format!(
            "{SETUP} local before = {reading}; Sleep(200); print(before != {reading}); if (false) {command};"
        ),
    )
}

#[test]
fn one_script_sees_what_the_other_has_done() {
    for (capability, command, reading) in ROWS {
        let outcome = run(&actor_and_witness(command, reading), &format!("--share {capability}")).exits(0);
        assert_eq!(logs(&outcome), [["true ERR_NONE"], ["true"]], "{command}");
    }
}

#[test]
fn a_denied_command_changes_nothing() {
    for (capability, command, reading) in ROWS {
        let outcome =
            run(&actor_and_witness(command, reading), &format!("--deny alpha:{capability}")).exits(0);
        let [actor, witness] = logs(&outcome);
        assert_eq!(
            (&actor[1..], &witness[..]),
            (&["false ERR_CAPABILITY_MISSING"][..], &["false"][..]),
            "{command}"
        );
    }
}

#[test]
fn a_script_that_claims_a_capability_for_itself_conflicts_with_one_that_uses_it() {
    for (capability, command, _) in ROWS {
        let sandbox = pair("", &format!("{SETUP} {command};"));
        sandbox.script("alpha", &declares(&format!("{capability} = \"exclusive\"")), "");
        run(&sandbox, "").exits(1).says(&[&format!("alpha and beta conflict over {capability}")]);
    }
}

#[test]
fn scripts_that_act_for_one_company_share_its_allowance_but_not_their_costs() {
    let body = |site| {
        format!(
            "{SETUP} Sleep(100 - GetTick()); local costs = GSAccounting(); GSTile.DemolishTile(tile + {site}); \
             print(GSError.GetLastErrorString() + \" \" + (costs.GetCosts() > 0));"
        )
    };
    let limit = "--set clear_frame_burst=1 --set clear_per_64k_frames=1";
    let outcome = run_unbundled(&pair(&body(0), &body(1)), limit).exits(0);
    assert_eq!(logs(&outcome), [["ERR_NONE true"], ["ERR_LIMIT_REACHED false"]]);
}

#[test]
fn what_is_not_modelled_ends_only_the_script_that_asks_for_it() {
    for (command, why) in [
        ("GSRoad.BuildRoad(tile, tile + 1)", "building or removing roads"),
        ("GSVehicle.SellVehicle(vehicle)", "building, rebuilding or selling vehicles"),
        ("GSVehicle.SendVehicleToDepot(vehicle)", "the movement of vehicles"),
        ("GSOrder.RemoveOrder(vehicle, 0)", "giving orders"),
        ("GSTile.DemolishTile(GSStation.GetLocation(airport))", "removing stations"),
    ] {
        let sandbox = pair(
            &format!("{SETUP} try {{ {command}; }} catch (error) {{}}"),
            "Sleep(200); print(\"alive\");",
        );
        let message =
            format!("{} is not supported: Coupler does not model {why}", command.split('(').next().unwrap());
        assert_eq!(logs(&run_unbundled(&sandbox, "").exits(1).says(&[&message]))[1], ["alive"]);
    }
}
