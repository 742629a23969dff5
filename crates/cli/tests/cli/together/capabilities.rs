//! Every row of the capability table, with two scripts that make the same call.

use super::{BOTH, declares, logs, pair, run};

struct Row {
    capability: &'static str,
    is_exclusive: bool,
    /// The call, which is made as company 0 if it starts with `@`.
    call: &'static str,
    /// What it returns when it is refused.
    refused: &'static str,
}

impl Row {
    fn method(&self) -> &'static str {
        self.call.trim_start_matches('@').split('(').next().unwrap()
    }

    /// Code that makes the call and logs its result and the last error.
    fn code(&self) -> String {
        let mode = if self.call.starts_with('@') { "local mode = GSCompanyMode(0);" } else { "" };
        let call = self.call.trim_start_matches('@');
        format!(
            "{{ {mode} local result = {call}; \
             print((result == null ? \"null\" : result) + \" \" + GSError.GetLastErrorString()); }}"
        )
    }

    fn is_supported(&self) -> bool {
        let declaring_class = self.method().replace("GSStation.", "GSBaseStation.");
        coupler_host::supported_methods().iter().any(|method| method.to_string() == declaring_class)
    }
}

const fn exclusive(capability: &'static str, call: &'static str) -> Row {
    Row { capability, is_exclusive: true, call, refused: "false" }
}

const fn shared(capability: &'static str, call: &'static str) -> Row {
    Row { capability, is_exclusive: false, call, refused: "false" }
}

const ROWS: [Row; 28] = [
    exclusive("EngineAvailability", "GSEngine.EnableForCompany(0, 0)"),
    exclusive("EngineAvailability", "GSEngine.DisableForCompany(0, 0)"),
    exclusive("Setting/economy.town_growth_rate", "GSGameSettings.SetValue(\"town_growth_rate\", 1)"),
    exclusive("IndustryProduction", "GSIndustry.SetControlFlags(0, GSIndustry.INDCTL_NO_CLOSURE)"),
    exclusive("IndustryProduction", "GSIndustry.SetProductionLevel(0, 32, false, null)"),
    exclusive("IndustryServicing", "GSIndustry.SetExclusiveSupplier(0, 0)"),
    exclusive("IndustryServicing", "GSIndustry.SetExclusiveConsumer(0, 0)"),
    exclusive("TownGrowth", "GSTown.SetCargoGoal(0, GSCargo.TE_MAIL, 10)"),
    exclusive("TownGrowth", "GSTown.SetGrowthRate(0, 10)"),
    exclusive("TownGrowth", "GSTown.ExpandTown(0, 1)"),
    exclusive("CompanyLoan", "GSCompany.SetMaxLoanAmountForCompany(0, 400000)"),
    exclusive("StationName", "@GSStation.SetName(0, \"Halt\")"),
    shared("Subsidies", "GSSubsidy.Create(0, GSSubsidy.SPT_TOWN, 0, GSSubsidy.SPT_TOWN, 1)"),
    shared("Viewport", "GSViewport.ScrollEveryoneTo(GSTown.GetLocation(0))"),
    shared("TownName", "GSTown.SetName(0, \"Town \" + GSBase.Rand())"),
    shared(
        "TownFounding",
        "GSTown.FoundTown(-1, GSTown.TOWN_SIZE_SMALL, false, GSTown.ROAD_LAYOUT_ORIGINAL, null)",
    ),
    shared("TownRating", "GSTown.ChangeRating(0, 0, 50)"),
    shared("TownAction", "@GSTown.PerformTownAction(0, GSTown.TOWN_ACTION_ADVERTISE_SMALL)"),
    shared("IndustryFounding", "GSIndustryType.BuildIndustry(0, -1)"),
    shared(
        "CompanyMoney",
        "GSCompany.ChangeBankBalance(0, 100, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID)",
    ),
    shared("CompanyIdentity", "@GSCompany.SetName(\"Firm \" + GSBase.Rand())"),
    shared("Landscape", "GSTile.DemolishTile(-1)"),
    shared("Construction", "@GSRoad.BuildRoad(-1, -1)"),
    shared("VehicleControl", "@GSVehicle.StartStopVehicle(0)"),
    Row { refused: "1048575", ..shared("VehicleControl", "@GSVehicle.BuildVehicle(-1, 0)") },
    Row { refused: "65535", ..shared("VehicleControl", "@GSGroup.CreateGroup(GSVehicle.VT_RAIL, 65535)") },
    shared("AdminPort", "GSAdmin.Send({})"),
    Row { refused: "null", ..shared("Interface", "GSWindow.Close(GSWindow.WC_TOWN_VIEW, 0)") },
];

#[test]
fn the_rows_cover_every_capability_that_a_method_needs() {
    // A bundle cannot use the bridge, whose capabilities are tested with the rest of it.
    let methods = coupler_script_api::table().methods().iter().filter(|method| method.audience.is_stock);
    for kind in methods.filter_map(|method| method.needs()) {
        assert!(ROWS.iter().any(|row| row.capability.starts_with(kind.name)), "{}", kind.name);
    }
}

#[test]
fn an_exclusive_holder_keeps_the_pair_from_starting() {
    for row in &ROWS {
        let sandbox = pair(&row.code(), &format!("\n{}", row.code()));
        if !row.is_exclusive {
            sandbox.run(&format!("check {BOTH}")).exits(0).prints(&[row.capability]);
            sandbox.script("alpha", &declares(&format!("{} = \"exclusive\"", row.capability)), &row.code());
        }
        let message = format!("alpha and beta conflict over {}", row.capability);
        let refusal = run(&sandbox, "").exits(1).says(&[&message, "alpha/main.nut:2:", "beta/main.nut:3:"]);
        assert_eq!(refusal.stdout, "");
    }
}

#[test]
fn a_denied_call_fails_with_one_warning_and_the_script_lives() {
    for row in &ROWS {
        let holder = format!("if (false) {}", row.code());
        let sandbox = pair(&holder, &format!("{0} {0} print(GetTick());", row.code()));
        let outcome = run(&sandbox, &format!("--deny beta:{}", row.capability)).exits(0);
        let [_, log] = logs(&outcome);
        let failure = format!("{} ERR_CAPABILITY_MISSING", row.refused);
        assert_eq!(log[1..], [&failure, &failure, "1"], "{}", row.call);
        assert!(
            log[0].contains(row.capability) && log[0].contains(row.method().split_once('.').unwrap().1),
            "{log:?}"
        );
    }
}

#[test]
fn a_shared_capability_lets_both_calls_through() {
    for row in ROWS.iter().filter(|row| row.is_supported()) {
        let outcome = run(&pair(&row.code(), &row.code()), &format!("--share {}", row.capability)).exits(0);
        // The built-in world has no station or vehicle, and -1 is no tile: those calls get as far as that.
        let has_no_object =
            row.call.contains("-1") || ["@GSStation", "@GSVehicle"].iter().any(|it| row.call.starts_with(it));
        let error = if has_no_object { " ERR_PRECONDITION_FAILED" } else { " ERR_NONE" };
        for log in logs(&outcome) {
            assert!(matches!(log[..], [line] if line.ends_with(error)), "{}: {log:?}", row.call);
        }
    }
}

#[test]
fn a_refused_call_changes_nothing() {
    let sandbox = pair(
        "GSTown.SetGrowthRate(0, 30); Sleep(5); print(GSTown.GetGrowthRate(0));",
        "Sleep(2); GSTown.SetGrowthRate(0, 7);",
    );
    assert_eq!(logs(&run(&sandbox, "--deny BETA:TownGrowth").exits(0))[0], ["30"]);
    assert_eq!(logs(&run(&sandbox, "--share TownGrowth").exits(0))[0], ["7"]);
}

#[test]
fn different_settings_go_together_and_spellings_of_one_do_not() {
    let set = |name| format!("print(GSGameSettings.SetValue(\"{name}\", 0));");
    let apart = run(&pair(&set("town_growth_rate"), &set("fund_buildings")), "").exits(0);
    assert_eq!(logs(&apart), [["true"], ["true"]]);
    run(&pair(&set("town_growth_rate"), &set("economy.town_growth_rate")), "")
        .exits(1)
        .says(&["conflict over Setting/economy.town_growth_rate"]);
}

#[test]
fn news_needs_no_capability() {
    let news =
        "print(GSNews.Create(GSNews.NT_GENERAL, \"Extra!\", GSCompany.COMPANY_INVALID, GSNews.NR_NONE, 0));";
    let sandbox = pair(news, "");
    sandbox.script("beta", &declares(""), news);
    assert_eq!(logs(&run(&sandbox, "").exits(0)), [["true"], ["true"]]);
}

#[test]
fn the_newgrf_capabilities_can_be_declared() {
    let sandbox = pair("", "");
    let board =
        |format| declares(&format!("NewGRFTrigger = \"shared\", [\"NewGRFBoard/{format}\"] = \"exclusive\""));
    sandbox.script("alpha", &board("prices"), "").script("beta", &board("weather"), "");
    run(&sandbox, "").exits(0);
    sandbox.script("beta", &board("prices"), "");
    run(&sandbox, "").exits(1).says(&["conflict over NewGRFBoard/prices"]);
}

#[test]
fn a_name_that_changes_when_it_is_read_gets_round_no_denial() {
    let body = "local name = class { reads = 0; function _tostring() { return reads++ ? \"town_growth_rate\" : \"\"; } }();
        print(GSGameSettings.SetValue(name, 0) + \" \" + name.reads);";
    let outcome = super::run_unbundled(&pair(body, ""), "--deny alpha:Setting/town_growth_rate").exits(0);
    assert_eq!(logs(&outcome)[0], ["false 1"]);
}

#[test]
fn no_format_gives_a_script_all_formats() {
    let owner = "SetNewGRFInfo(\"a\", { v = 1 }); Sleep(20); print(GetNewGRFInfo(\"a\").v);";
    let thief = "Sleep(5); foreach (format in [\"*\", \"a\"]) SetNewGRFInfo(format, { v = 2 });";
    let outcome = super::run_unbundled(&pair(owner, thief), "")
        .exits(0)
        .prints(&["other than `*`", "which alpha holds"]);
    assert_eq!(logs(&outcome)[0], ["1"]);
}
