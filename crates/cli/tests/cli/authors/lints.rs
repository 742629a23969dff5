//! The lints of `coupler check`. In each script, a comment such as `// error unknown-method GetName` says what is
//! found on its line: the severity, the code, and words of the explanation. Other lines must be clean.

use crate::support::{Sandbox, info};

const SETTINGS: &str = "function GetSettings() { AddSetting({ name = \"towns\", description = \"\", \
                        min_value = 0, max_value = 9, default_value = 1, flags = 0 }); }";
const ENGLISH: &str = "STR_PLAIN :Hello\nSTR_TOWN :{TOWN}\nSTR_CARGO :{CARGO_LONG}\nSTR_OUTER :See {STRING}\n\
                       STR_OUTER1 :See {STRING1}\nSTR_RAW :{RAW_STRING}\n";

fn script(api: &str, main: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s/info.nut", info("s", SETTINGS).replace("\"14\"", &format!("\"{api}\"")));
    sandbox.write("s/main.nut", main).write("s/lang/english.txt", ENGLISH);
    sandbox
}

#[track_caller]
fn assert_marked(sandbox: &Sandbox, main: &str) {
    let expected: Vec<(u64, Vec<_>)> = (1..)
        .zip(main.lines())
        .filter_map(|(number, line)| Some((number, line.split_once("// ")?.1.splitn(3, ' ').collect())))
        .collect();
    let outcome = sandbox.run("check --script s --content . --format json");
    let report = outcome.json();
    let mut found: Vec<_> = report["diagnostics"].as_array().unwrap().iter().collect();
    found.sort_by_key(|it| it["labels"][0]["line"].as_u64());
    let brief = |it: &&serde_json::Value| {
        (
            it["labels"][0]["line"].as_u64().unwrap(),
            [&it["severity"], &it["code"]].map(|it| it.as_str().unwrap()).join(" "),
        )
    };
    let wanted: Vec<_> = expected.iter().map(|(line, words)| (*line, words[..2].join(" "))).collect();
    assert_eq!(
        found.iter().map(brief).collect::<Vec<_>>(),
        wanted,
        "{}",
        sandbox.run("check --script s --content .").stdout
    );
    for (found, (_, words)) in found.iter().zip(&expected) {
        assert!(
            words.get(2).is_none_or(|words| found.to_string().contains(words)),
            "{words:?} is not in {found:#}"
        );
    }
    outcome.exits(expected.iter().any(|(_, words)| words[0] == "error").into());
}

#[track_caller]
fn assert_lints(api: &str, main: &str) {
    assert_marked(&script(api, main), main);
}

/// The library `util.Kit`, whose class has these members.
fn write_kit(sandbox: &Sandbox, members: &str) {
    let library = info("Kit", "function GetCategory() { return \"util\"; }").replace("GSInfo", "GSLibrary");
    let library = library.replace("RegisterGS", "RegisterLibrary").replace("\"Main\"", "\"Kit\"");
    sandbox.write("kit/library.nut", library).write("kit/main.nut", format!("class Kit {{ {members} }}"));
}

fn in_start(body: &str) -> String {
    format!("class Main extends GSController {{ function Start() {{\n{body}\n}} }}")
}

/// Each is sure to kill a script, which running it confirms.
const FATAL: [&str; 26] = [
    "GSTown.GetPopulaton(0); // error unknown-method `GetPopulation`",
    "GSTile.GetTileIndex(1, 1); // error unknown-method `GSMap.GetTileIndex`",
    "local x = GSTown.TOWN_GROWTH_NORMLA; // error unknown-constant `TOWN_GROWTH_NORMAL`",
    "GSTwon.GetName(0); // error unknown-class `GSTown`",
    "GSGroup.Nothing(); // error unknown-method",
    "AITown.GetName(0); // error unknown-class `GSTown`",
    "GSCompany.IsMine(0, 1); // error argument-count",
    "local towns = GSTownList(); towns.Cuont(); // error unknown-method `Count`",
    "GSTown.GetName(); // error argument-count GSTown.GetName(town_id)",
    "GSList(1); // error argument-count GSList takes 0 arguments, and is given 1",
    "this.Sleep(1, 2); // error argument-count",
    "GSTownList().Valuate(GSTown.GetRating); // error argument-count Valuate passes each item",
    "GSTown.GetName(\"0\"); // error argument-type takes an integer as `town_id`",
    "GSController.Sleep(1.5); // error argument-type this is a float",
    "GSTown.GetName(GetTick() * 0.5 + 1); // error argument-type tointeger",
    "local half = GetTick().tofloat() / 2; GSTown.GetName(half); // error argument-type this is a float",
    "GSText(GSText.STR_TOWN, GetTick() / 2.0); // error argument-type this is a float",
    "GSText(GSText.STR_TOWN).AddParam(null); // error argument-type this is null",
    "local count = 1; GSLog.Info(cuont); // error undefined-name `count`",
    "total = 1; // error undefined-name as a member of Main",
    "this.Strat(); // error undefined-name `Start`",
    "::Sleep(1); // error undefined-name",
    "{ local inner = 1; } GSLog.Info(inner); // error undefined-name",
    "[].lenght(); // error undefined-name",
    "GSText(GSText.STR_PLIAN); // error unknown-string `STR_PLAIN`",
    "GSEventCompanyRenamed.Convert(null); // error newer-api new in API 15",
];

#[test]
fn errors_are_what_kills_a_script() {
    FATAL.chunks(9).for_each(|lines| assert_lints("14", &in_start(&lines.join("\n"))));

    // They run side by side, to spare the time of a run for each.
    let sandbox = Sandbox::new();
    let mut line = "run --ticks 5 --format json".to_owned();
    for (index, code) in FATAL.iter().enumerate() {
        sandbox.script(&format!("s{index}"), "", code).write(&format!("s{index}/lang/english.txt"), ENGLISH);
        line += &format!(" --script s{index}");
    }
    let report = sandbox.run(&line).exits(1).json();
    for (index, code) in FATAL.iter().enumerate() {
        assert_eq!(report["scripts"][index]["state"], "dead", "{code}");
    }
}

#[test]
fn a_mistake_that_the_script_may_never_meet_is_a_warning() {
    let main = "
        function Unused() { GSTown.A(); } // warning unknown-method nothing seems to lead here
        function Rare() { GSTown.B(); } // warning unknown-method if a condition
        function Quiet() { if (!GetSetting(\"towns\") < 5) return;
            GSTown.C(); } // warning unknown-method if a condition
        class Static { constructor() { Never(); } // warning undefined-name
            function Help() {} }
        class Main extends GSController {
            function Start() {
                if (GetTick() > 1000000) Rare();
                Static.Help();
                try { GSTown.D(); } catch (e) {} // warning unknown-method `try` catches
                if (false) GSTown.E(); // warning unknown-method nothing seems
                if (\"Newer\" in GSTown) GSTown.Newer();
                while (true) Sleep(1000);
                GSTown.F(); // warning unknown-method nothing seems
            }
            function Load(version, data) { Quiet(); }
        }";
    let sandbox = script("14", main);
    assert_marked(&sandbox, main);
    sandbox.run("check --script s --strict").exits(1);
    assert_eq!(sandbox.run("run --script s --ticks 9").exits(0).stderr, "");
}

#[test]
fn calls_lead_through_prototypes_classes_and_loops() {
    assert_lints(
        "14",
        "class Other { function Work() { GSTown.A(); } } // warning unknown-method
        class Helper {
            size = 0;
            constructor(size, more = 0) { this.sise = size; } // error undefined-name `size`
        }
        class Main extends GSController { function Start(); function Work(); }
        function Main::Work() { GSTown.B(); } // error unknown-method
        function Main::Start() {
            while (true) foreach (town, _ in GSTownList()) {
                this.Work();
                Helper(); // error argument-count Helper takes 1 to 2 arguments
                Work(1); // error argument-count Work takes 0 arguments
                GSLog.Info(size); // error undefined-name
                GSTownList().Valuate(function(id) { return id == town; }); // warning undefined-name (town)
            }
        }",
    );
}

#[test]
fn a_flag_that_starts_unset_guards_nothing() {
    assert_lints(
        "14",
        "class Main extends GSController {
            is_built = false; data = null; is_debugging = false; is_ready = false;
            function Load(version, saved) { this.data = saved; this.is_built = true; }
            function Start() {
                if (this.data != null) GSTown.A(); // warning unknown-method
                else GSTown.B(); // error unknown-method
                if (this.is_debugging) GSTown.C(); // warning unknown-method
                this.is_ready = GetTick() > 0;
                if (!this.is_ready) GSTown.D(); // warning unknown-method
                if (this.is_built == false) { GSTown.E(); this.is_built = true; } // error unknown-method
            }
        }",
    );
}

#[test]
fn what_squirrel_allows_is_left_alone() {
    let main = "
        import(\"util.kit\", \"Kit\", 1);
        require(\"more.nut\");
        enum Colour { red }
        const LIMIT = 3;
        GSTown.Shout <- function(town) { return 1; }
        class Base { shared = 0; function Run() { return own + Hook(); } }
        class Derived extends Base { own = 1; function Hook() { return shared; } }
        class Borrowed { function Peek() { return secret; } }
        class Towns extends GSList { function Size() { return Count(); } }
        function Nap(...) { Sleep(1); }
        class Main extends GSController {
            secret = 1;
            function Start() {
                local table = { field = 1, function Get() { return field; } };
                local list = GSList();
                list = Towns();
                local base = 2, add = function(x) : (base) { return x + base; };
                local text = GSText(GSText.STR_TOWN);
                text.param_1 = 0;
                GSLog.Info(table.Get() + list.Size() + add(1) + Derived().Run() + Borrowed.Peek() + Colour.red);
                GSLog.Info(LIMIT + ::more + Kit.Answer() + GSTown.Shout(0) + max(1, 2) + GetSetting(\"towns\"));
                if (GSGameSettings.IsValid(\"other.setting\")) GSGameSettings.GetValue(\"other.setting\");
                GSTown.SetText(0, GSText(GSText.STR_OUTER1, text));
                Nap(1, 2);
                while (true) Sleep(1000);
            }
            function Save() { return {}; }
        }";
    let sandbox = script("14", main);
    write_kit(&sandbox, "function Answer() { return 42; } function ForAis() { AILog.Info(1); }");
    sandbox.write("s/more.nut", "more <- 1;");
    assert_marked(&sandbox, main);
    assert_eq!(
        sandbox.run("run --script s --content . --ticks 9 --format log").exits(0).stdout.lines().count(),
        2
    );
}

#[test]
fn the_declared_version_decides_what_exists_and_what_it_takes() {
    let body = "GSNews.Create(0, \"news\", 0);
        GSNews.Create(0, \"news\", 0, 0, 0); // error argument-count its form in API 1.4
        GSCargo.GetName(0); // warning newer-api new in API 1.11, and the script declares 1.4
        GSCargo.GetName(1);
        GSLeagueTable.IsValidLeagueTable(0); // warning newer-api GSLeagueTable is new in API 13";
    assert_lints("1.4", &in_start(body));
}

#[test]
fn texts_and_settings_are_held_against_their_declarations() {
    let body = "GSTown.SetText(0, GSText(GSText.STR_CARGO, 0, 10));
        GSTown.SetText(0, GSText(GSText.STR_CARGO, 10)); // warning text-parameters takes 2 parameters, and is given 1
        GSText(GSText.STR_PLAIN, 1); // warning text-parameters
        GSText(GSText.STR_OUTER, GSText(GSText.STR_TOWN, 0)); // warning text-parameters write {STRING1}
        GSText(GSText.STR_OUTER, \"raw\"); // warning text-parameters write {RAW_STRING}
        local place = null;
        if (GetTick() > 1) place = GSText(GSText.STR_TOWN, 0); else place = GSText(GSText.STR_TOWN, 1);
        GSText(GSText.STR_OUTER, place); // warning text-parameters write {STRING1}
        GSText(GSText.STR_RAW, \"raw\");
        GetSetting(\"twons\"); // warning unknown-setting `towns`
        GSGameSettings.GetValue(\"economy.town_growht_rate\"); // warning unknown-setting `economy.town_growth_rate`";
    assert_lints("14", &in_start(body));
    assert_lints("15", &in_start("GSTown.SetText(0, GSText(GSText.STR_TOWN)); // error text-parameters"));
}

#[test]
fn language_files_are_explained_where_they_are_wrong() {
    let sandbox = script("14", &in_start("GSText(GSText.STR_PLAIN); GSText(GSText.STR_PLAIN);"));
    sandbox.write("s/lang/dutch.txt", "STR_PLAIN :Hallo\nSTR_TOWN :{NUM}\nSTR_CARGO :niets\n");
    sandbox.run("check --script s").exits(0).prints(&[
        "s/lang/dutch.txt:2",
        "has {NUM}",
        "asks for {TOWN}",
        "line 3",
    ]);
    sandbox.write("s/lang/dutch.txt", "STR_TOWN :{TWON}\n");
    let outcome = sandbox.run("check --script s").exits(1).prints(&["did you mean {TOWN}", "Found 1 error"]);
    assert_eq!(outcome.stdout.matches("has no strings at all").count(), 1);
}

#[test]
fn a_librarys_getter_answers_only_for_the_names_that_it_has() {
    let main = "import(\"util.Kit\", \"Kit\", 1);
        function Work() {
            Kit().Spare();
            Kit().Sprae(); // error undefined-name
            Nowhere(); // error undefined-name
        }
        class Main extends GSController { function Start() { Work(); } }";
    let sandbox = script("14", main);
    write_kit(&sandbox, "function _get(name) { if (name == \"Spare\") return function() {}; throw null; }");
    assert_marked(&sandbox, main);
}

#[test]
fn saved_data_needs_a_load() {
    let class = "class Main extends GSController { function Start() {} }\n";
    assert_lints(
        "14",
        &format!("{class}function Main::Save() {{ return {{ a = 1 }}; }} // warning save-without-load"),
    );
    let inherited = "class Base extends GSController { function Load(version, data) {} }
        class Main extends Base { function Start() {} function Save() { return { a = 1 }; } }";
    assert_lints("14", inherited);
}

#[test]
fn a_float_that_is_converted_or_joined_to_a_string_is_left_alone() {
    let body = "local share = GetTick() * 0.5; share = share.tointeger(); GSTown.GetName(share);
        GSTown.GetName((GetTick() * 0.5).tointeger());
        GSText(GSText.STR_RAW, GSTown.GetName(0) + 0.5);
        GSCompany.GetName(GetTick() > 0.5 ? 1 : 0);";
    assert_lints("14", &in_start(body));
}

#[test]
fn the_main_class_must_exist_and_start() {
    for (main, words) in [
        ("class Other extends GSController { function Start() {} }", ["no class `Main`", "`Other`?"]),
        ("class Main extends GSController { function start() {} }", ["has no Start()", "rename `start`"]),
    ] {
        let sandbox = script("14", main);
        sandbox.run("check --script s").exits(1).prints(&["error[main-class]", "s/info.nut"]).prints(&words);
        sandbox.run("run --script s --ticks 2").exits(1);
    }
    assert_lints("14", "class Real extends GSController { function Start() {} }\nMain <- Real;");
}

#[test]
fn a_member_that_only_a_new_game_sets_is_null_after_a_reload() {
    let main = "class Main extends GSController {
            saved = null; lost = null; restored = null; tested = null; early = null;
            function Save() { return { restored = this.restored }; }
            function Load(version, data) { this.saved = data; }
            function Begin() { this.lost = []; this.restored = []; this.tested = []; this.early = []; this.early.len(); }
            function Start() {
                if (this.saved != null) this.restored = this.saved.restored; else this.Begin();
                this.saved = null;
                while (true) { this.Work(); Sleep(10); }
            }
            function Work() {
                this.restored.len();
                if (this.tested) this.tested.len();
                this.lost.len(); // warning null-after-reload `lost` is null
            }
        }";
    let sandbox = script("14", main);
    assert_marked(&sandbox, main);
    sandbox.run("run --script s --ticks 20 --save a.run").exits(0);
    sandbox.run("run a.run --ticks 20").exits(1).says(&["s/main.nut:14"]);
}

#[test]
fn a_computed_require_is_fatal_only_if_every_file_is() {
    let sandbox =
        script("14", &format!("require(\"v\" + GSController.GetVersion() % 1 + \".nut\");{}", in_start("")));
    sandbox.write("s/v0.nut", "old <- GSError.ERR_GONE;").write("s/v1.nut", "old <- 0;");
    sandbox.write("s/tests/a.nut", "Test.RunDays(1);");
    sandbox.run("check --script s").exits(0).prints(&["warning[unknown-constant]", "(1 warning)"]);
    sandbox
        .write("s/v1.nut", "old <- GSError.ERR_GONE;")
        .run("check --script s")
        .exits(1)
        .prints(&["Found 2 errors"]);
}

#[test]
fn a_flood_of_mistakes_is_counted_and_hides_no_error() {
    let body = format!("if (GetTick() < 0) {{ {} }}\nGSTown.Last();", "GSTown.Nothing();\n".repeat(5000));
    script("14", &in_start(&body)).run("check --script s").exits(1).prints(&[
        "4990 more",
        "`Last`",
        "(10 warnings)",
    ]);
}
