//! `--config` selects what the options would.

use crate::support::Sandbox;

const SETTING: &str = "function GetSettings() {
    AddSetting({name = \"size\", description = \"\", min_value = 1, max_value = 9, default_value = 2, flags = 0});
}";
const BODY: &str = "GSLog.Info(GetSetting(\"size\") + \" \" + GSGameSettings.GetValue(\"town_growth_rate\"));
    GSLog.Info(GSBase.Rand() + \" \" + GSTown.SetGrowthRate(0, 50));";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.script("one", SETTING, BODY).script("two", SETTING, BODY);
    sandbox
}

#[test]
fn coupler_toml_stands_for_the_options_and_yields_to_them() {
    let sandbox = sandbox();
    let file = "scripts = [\"../one\", \"two\"]\ncontent = [\"..\"]\ndeny = [\"two:TownGrowth\"]\nseed = 5\n\
                [params.one]\nsize = 7\n[set]\neconomy.town_growth_rate = 4\n";
    sandbox.write("recipe/coupler.toml", file);
    let run = |options: &str| sandbox.run(&format!("run --ticks 9 --format log {options}")).exits(0);
    let options =
        "--script one --script two --deny two:TownGrowth --param one.size=7 --set economy.town_growth_rate=4";
    let from_file =
        run("--config recipe/coupler.toml").prints(&["[ONE_] 7 4", "[TWO_] 2 4", "true", "false"]);
    let own_lines =
        |log: &str| log.lines().filter(|line| !line.contains(".nut")).map(str::to_owned).collect::<Vec<_>>();
    assert_eq!(own_lines(&from_file.stdout), own_lines(&run(&format!("{options} --seed 5")).stdout));
    assert_ne!(own_lines(&from_file.stdout), own_lines(&run("--config recipe/coupler.toml --seed 6").stdout));
    run("--config recipe/coupler.toml --param one.size=8 --set town_growth_rate=1").prints(&["[ONE_] 8 1"]);
}

#[test]
fn a_wrong_value_is_blamed_on_its_line() {
    let sandbox = sandbox();
    for line in [
        "sead = 1",
        "content = [\"absent\"]",
        "share = [\"Weather\"]",
        "deny = [\"three:TownGrowth\"]",
        "deny = [\"one:Weather\"]",
        "params.one.sise = 1",
        "set.economy.weather = 1",
    ] {
        sandbox.write("coupler.toml", format!("scripts = [\"one\"]\n{line}\n"));
        sandbox.run("check --config coupler.toml").exits(2).says(&["coupler.toml:2:"]);
    }
    sandbox.write("coupler.toml", "\nscripts = [\"absent\"]\n");
    sandbox.run("check --config coupler.toml").exits(2).says(&["coupler.toml:2:"]);
}

#[test]
fn openttd_cfg_gives_its_script_and_settings() {
    let sandbox = Sandbox::new();
    sandbox.write("home/game/folder/info.nut", crate::support::info("My Script", SETTING));
    sandbox.write("home/game/folder/main.nut", crate::support::main(BODY));
    let file = "[misc]\r\nlanguage = english.lng\r\n[game_scripts]\r\n\"My Script\" = dropped=1,size=6\r\n";
    let outcome =
        sandbox.write("home/openttd.cfg", file).run("run --config home/openttd.cfg --ticks 9 --format log");
    assert!(outcome.exits(0).stdout.starts_with("6 "));
}
