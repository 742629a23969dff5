use serde_json::json;

use super::{column, with};

#[test]
fn says_who_is_disabled_and_by_whom() {
    let sandbox = with("mines jealous farms bully");
    let line = "check --newgrf jealous.grf --newgrf mines.grf --newgrf bully.grf --newgrf farms.grf";
    let outcome = sandbox.run(&format!("{line} --format json")).exits(1);
    assert_eq!(column(&outcome, "grfid"), json!(["4A45414C", "4D494E45", "42554C4C", "4641524D"]));
    assert_eq!(column(&outcome, "status"), json!(["disabled", "active", "active", "disabled"]));
    let by = |grfid, path, sprite: Option<u32>| json!([{ "grfid": grfid, "path": path, "sprite": sprite }]);
    let culprits = json!([by("4D494E45", "mines.grf", None), [], [], by("42554C4C", "bully.grf", Some(2))]);
    assert_eq!(column(&outcome, "disabled_by"), culprits);
    assert!(column(&outcome, "reason")[1].is_null());
    sandbox
        .run(line)
        .exits(1)
        .prints(&["jealous.grf is disabled: Not with mines (sprite 4", "the cause is mines.grf"]);
    sandbox.run(&format!("{line} --language german")).prints(&["Nicht mit Minen"]);
}

#[test]
fn silent_takings_are_warnings_that_name_both_files() {
    let sandbox = with("mines farms");
    sandbox.run("check --newgrf mines.grf --newgrf farms.grf").exits(0).prints(&[
        "sprite 3 of farms.grf puts WOOL in place of SALT, from sprite 6 of mines.grf",
        "COAL: sprite 4 of farms.grf removes it from slot 01; industry 01 (Salt Works) needs it",
        "original industry 00 (Coal Mine)",
    ]);
    sandbox.run("check --newgrf mines.grf --newgrf farms.grf --strict").exits(1);
    sandbox.run("check --newgrf mines.grf --strict").exits(0).prints(&["The NewGRF is active."]);
}

#[test]
fn the_suggested_order_works() {
    let sandbox = with("mines follower");
    sandbox
        .run("check --newgrf follower.grf --newgrf mines.grf")
        .exits(1)
        .prints(&["this order: mines.grf, follower.grf"]);
    sandbox.run("check --newgrf mines.grf --newgrf follower.grf").exits(0);
}

#[test]
fn the_climate_comes_from_the_option_or_the_games_configuration() {
    let sandbox = with("arctic");
    sandbox.write("openttd.cfg", "[game_creation]\nlandscape = arctic\n[newgrf]\narctic.grf =\n");
    sandbox.run("check --newgrf arctic.grf").exits(1);
    sandbox
        .run("check --newgrf arctic.grf --climate arctic")
        .exits(0)
        .prints(&["says at sprite 4: Mind the ice"]);
    sandbox.run("check --config openttd.cfg").exits(0);
    sandbox.run("run --config openttd.cfg --ticks 1").exits(1).says(&["is for the arctic climate"]);
}

#[test]
fn a_run_goes_on_without_a_disabled_newgrf_and_then_fails() {
    let sandbox = with("claim_1 claim_2");
    sandbox.script("idle", "", "GSLog.Info(\"ran\");");
    let outcome =
        sandbox.run("run --script idle --newgrf claim_1.grf --newgrf claim_2.grf --ticks 5 --format log");
    outcome.exits(1).prints(&["ran"]).says(&["cargo ID 11 is taken by claim_1.grf"]);
}

#[test]
fn the_profile_of_resource_management_decides() {
    let sandbox = with("claim_1");
    let coal = r#"* 08 08 "COAL" "" 00 00  * 0D 00 00 FF 00 \d1  * 0D 00 00 03 FE FF 0B \w1"#;
    sandbox.write("coal.grf", coupler_newgrf::nfo::assemble(coal).unwrap());
    sandbox.write("coupler.toml", "newgrfs = [\"coal.grf\"]\ngrm = \"ttdpatch\"");
    sandbox.run("check --newgrf coal.grf").exits(0).prints(&["it is active only in OpenTTD"]);
    sandbox.run("check --newgrf coal.grf --grm ttdpatch").exits(1).prints(&["taken by the climate"]);
    sandbox.run("check --config coupler.toml").exits(1);
    sandbox.run("check --config coupler.toml --grm openttd").exits(0);
}

#[test]
fn what_the_game_drops_from_its_list_keeps_its_place_in_the_results() {
    let outcome = with("farms system twin")
        .run("check --newgrf farms.grf --newgrf system.grf --newgrf twin.grf --format json");
    assert_eq!(column(&outcome, "name"), json!(["Farms", "System", "Twin"]));
    assert_eq!(column(&outcome.exits(1), "status"), json!(["active", "disabled", "disabled"]));
}
