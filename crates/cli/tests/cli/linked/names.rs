//! Members with the same names for different things, and with different versions of the API.

use super::{Cast, Log, Play, Stage};
use crate::support::{info, main};

#[test]
fn globals_constants_and_classes_are_each_members_own() {
    let code = |n: u8| {
        format!(
            "require(\"more.nut\"); const SIZE = {n};
             enum Kind {{ A = {n} }} count <- {n}; root <- this;
             class Helper {{ static id = {n}; LATE = \"member\"; function Late() {{ return LATE; }} }}
             function Which() {{ return {n}; }}\n{}",
            main(&format!(
                "Sleep(5); ::count += 10; ::made_later <- {n}; if ({n} == 1) delete ::root.Which; Sleep(5);
                 print(\"\" + SIZE + Kind.A + ::count + Helper.id + made_later + Early() + \" \" + Helper().Late()
                     + \" \" + (\"Which\" in ::root) + \" \" + (\"only_in_1\" in ::root));"
            ))
        )
    };
    let cast = Cast::of_files(&[code(1), code(2)]);
    for (name, n) in [("alpha", 1), ("beta", 2)] {
        let more = format!("const LATE = {n};\nonly_in_{n} <- 1; function Early() {{ return LATE; }}");
        cast.sandbox.write(&format!("{name}/more.nut"), more);
    }
    cast.expect(&[&["1111111 member false true"], &["2212222 member true false"]]);
}

#[test]
fn a_constant_of_one_member_leaves_anothers_slot_alone() {
    let slot = "speed <- 1; class Car { LIMIT = 2; function Get() { return LIMIT; } }\n".to_owned();
    Cast::of_files(&[
        "const speed = 50;\nconst LIMIT = 60;\n".to_owned() + &main("print(speed + LIMIT);"),
        slot + &main("speed++; print(speed + Car().Get());"),
    ])
    .expect(&[&["110"], &["4"]]);
}

#[test]
fn computed_globals_stay_apart() {
    let code = |n| {
        format!(
            "this[\"na\" + \"me\"] <- {n}; root <- this;\n{}",
            main("Sleep(5); print(::root[\"n\" + \"ame\"]);")
        )
    };
    Cast::of_files(&[code(1), code(2)]).expect(&[&["1"], &["2"]]);
}

#[test]
fn changes_to_the_games_functions_and_classes_stay_with_their_member() {
    let changes = "function max(a, b) { return \"mine\"; }
        GSMap.GetMapSizeX <- function() { return 1; }
        function GSList::Double() { return 2 * Count(); }
        GSLog <- { Info = function(text) { print(\"own \" + text); } };\n";
    let look = "Sleep(5); local list = GSList(); list.AddItem(1, 1);
        GSLog.Info(max(1, 2) + \" \" + (GSMap.GetMapSizeX() == 1) + \" \" + (\"Double\" in list ? list.Double() : 0)
            + \" \" + (GSTownList() instanceof GSList));";
    Cast::of_files(&[main(look), changes.to_owned() + &main(look), main(look)]).expect(&[
        &["2 false 0 true"],
        &["own mine true 2 true"],
        &["2 false 0 true"],
    ]);
}

#[test]
fn libraries_are_copied_with_their_own_imports_and_constants() {
    let user = |version| {
        format!(
            "import(\"Util.Outer\", \"Tool\", {version});\n{}",
            main("Sleep(5); print(Tool(2).Report());")
        )
    };
    let cast = Cast::of_files(&[user(1), user(2), user(1)]);
    let library = |folder: &str, class: &str, version: u8, code: String| {
        let description = info(folder, "function GetCategory() { return \"Util\"; }")
            .replace("GSInfo", "GSLibrary")
            .replace("RegisterGS", "RegisterLibrary")
            .replace("\"Main\"", &format!("\"{class}\""))
            .replace("return 1;", &format!("return {version};"));
        cast.sandbox
            .write(&format!("{folder}/library.nut"), description)
            .write(&format!("{folder}/main.nut"), code);
    };
    library("inner", "Inner", 1, "class Inner { static uses = []; }".to_owned());
    for version in [1, 2] {
        let code = format!(
            "const EDITION = {version};
             require(\"help.nut\");
             class Outer {{
                 static inner = import(\"util.inner\", \"\", 1);
                 constructor(ticks) {{ inner.uses.push(1); GSController.Sleep(ticks); }}
                 function Report() {{ return EDITION + \" \" + _Helper() + \" \" + inner.uses.len(); }}
             }}"
        );
        library(&format!("outer{version}"), "Outer", version, code);
        cast.sandbox.write(
            &format!("outer{version}/help.nut"),
            format!("function _Helper() {{ return {version}; }}"),
        );
    }
    cast.expect(&[&["1 1 1"], &["2 2 1"], &["1 1 1"]]);
}

#[test]
fn each_member_has_the_api_of_its_version() {
    let old = "print(GSCompany.ChangeBankBalance(0, 5, GSCompany.EXPENSES_OTHER) + \" \" + GSNews.Create(GSNews.NT_GENERAL, \"x\", -1)
        + \" \" + (GSBridge.GetName(0) != null) + \" \" + GSRoad.HasRoadType(GSTown.GetLocation(0), 0));
        GSTown.SetGrowthRate(0, 0); print(GSTown.GetGrowthRate(0) > 1);";
    let new = "print(GSCompany.ChangeBankBalance(0, 5, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID)
        + \" \" + GSNews.Create(GSNews.NT_GENERAL, \"x\", -1, GSNews.NR_NONE, 0) + \" \" + (GSBridge.GetName(0, 0) != null));";
    let cast = Cast::of(&[old, new]);
    cast.describe("alpha", "1.2", "").expect(&[&["true true true true", "true"], &["true true true"]]);
}

#[test]
fn api_15_goes_with_older_members() {
    let old = "print(GSGoal.IsValidGoal(GSGoal.New(0, GSText(GSText.STR_TWO, 1), 0, 0)) + \" \" + GSGoal.SetText(0, 5));";
    let new = "Sleep(9); print(GSStoryPage.SetTitle(GSStoryPage.New(0, null), \"x\") + \" \" + GSBridge.GetBridgeType(0));";
    let cast = Cast::of(&[old, new]);
    cast.describe("beta", "15", "").sandbox.write("alpha/lang/english.txt", "STR_TWO :{NUM} {NUM}\n");
    cast.link("");
    for stage in Stage::from_release(14) {
        let log = Log(stage.play(&cast.sandbox, &Play::new("bundle", 50).from("world.sav")));
        let is_15 = matches!(stage, Stage::Game { release: 15, .. });
        assert_eq!(
            log.of(1),
            [if is_15 { "true -1" } else { "beta died: it needs OpenTTD 15" }],
            "in {stage}"
        );
        assert_eq!(log.of(0), ["true false"], "in {stage}");
    }
}
