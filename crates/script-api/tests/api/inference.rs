use coupler_script_api::{ComputedAccess, Inference};

use crate::{IMPORT, inferred};

fn names(inference: &Inference) -> String {
    inference.uses.keys().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn finds_a_method_however_it_is_named() {
    for code in [
        "GSTown.SetGrowthRate(0, 1);",
        "::GSTown.SetGrowthRate(0, 1);",
        r#"GSTown["SetGrowthRate"](0, 1);"#,
        "GSTown._SetGrowthRate(0, 1);",
        "function Unused() { GSTown.ExpandTown(0, 1); }",
        "GSTownList().Valuate(GSTown.ExpandTown, 1);",
        "local grow = GSTown.ExpandTown;",
        "local jobs = [function() { GSTown.ExpandTown(0, 1); }];",
        "function f(grow = GSTown.ExpandTown) {}",
        "function f(anything) { anything.ExpandTown(0, 1); }",
    ] {
        let inference = inferred(code, "");
        assert_eq!((names(&inference).as_str(), inference.computed.len()), ("TownGrowth", 0), "{code}");
    }
}

/// Many classes have a `SetName`, so only knowing the class gives the right capability.
#[test]
fn follows_aliases_and_subclasses() {
    for code in [
        "local t = GSTown; t.SetName(0, 1);",
        "local t; t = GSTown; local u = t; u.SetName(0, 1);",
        "function f() { Town.SetName(0, 1); } Town <- GSTown;",
        "local t = GSTown; function f():(t) { t.SetName(0, 1); }",
        "class A { api = null; constructor() { api = GSTown; } function f() { this.api.SetName(0, 1); } }",
        "local kinds = { town = GSTown }\n kinds.town.SetName(0, 1);",
        "(x ? GSTown : GSSign).SetName(0, 1);",
        "GSTown().SetName(0, 1);",
        "class A extends GSTown {} class B extends A {} B.SetName(0, 1);",
        "class A extends GSTown { function f() { SetName(0, 1); } }",
        "class A extends GSTown {} function A::f() { this.SetName(0, 1); }",
        "function GSTown::Rename() { SetName(0, 1); }",
        "function f(api) { api.SetName(0, 1); } f(GSTown);",
        "foreach (api in [GSTown]) api.SetName(0, 1);",
        "a <- b; b <- a; b <- GSTown; a.SetName(0, 1);",
    ] {
        assert_eq!(names(&inferred(code, "")), "TownName", "{code}");
    }
    assert_eq!(names(&inferred("GSWaypoint.SetName(0, 1);", "")), "StationName");
}

#[test]
fn takes_nothing_from_lookalikes() {
    for code in [
        "GSTown.GetName(0); GSTown.SetText(0, 1); GSSign.SetName(0, 1); GSNews.Create(0, 1, 2, 3, 4);",
        "// GSTown.ExpandTown(0, 1);\nprint(\"GSTown.ExpandTown\");",
        "class Town { function ExpandTown() {} } function f(town) { town.ExpandTown(); town.SetName(); }",
        "function f(list) { list.SetValue(1, 2); }",
        "class A extends GSTown { function SetName(a, b) {} } A.SetName(0, 1);",
        "{ local t = GSTown; } local t = GSSign; t.SetName(0, 1);",
        "function f() { local t = GSTown; } function g(t) { t.SetName(0, 1); }",
        r#"if ("SetName" in GSTown) other.SetName(0, 1);"#,
        r#"GSText["STR_" + kind]; GSGameSettings.SetValue("no.such_setting", 1);"#,
    ] {
        let inference = inferred(code, "");
        assert_eq!((names(&inference).as_str(), inference.computed.len()), ("", 0), "{code}");
    }
}

#[test]
fn reads_constant_setting_names() {
    for code in [
        r#"GSGameSettings.SetValue("economy.town_growth_rate", 0);"#,
        r#"GSGameSettings.SetValue("town_growth_rate", 0);"#,
        "const RATE = \"town_growth_rate\"\n GSGameSettings.SetValue(RATE, 0);",
        r#"enum Names { RATE = "town_growth_rate" } GSGameSettings.SetValue(Names.RATE, 0);"#,
        r#"local s = GSGameSettings, name = "town_growth_rate"; s.SetValue(name, 0);"#,
    ] {
        let inference = inferred(code, "");
        assert_eq!(names(&inference), "Setting/economy.town_growth_rate", "{code}");
        assert!(inference.computed.is_empty(), "{code}");
    }
}

#[test]
fn reports_computed_access_with_its_line() {
    for (code, what) in [
        ("GSTown[name](0, 1);", ComputedAccess::Member("GSTown")),
        ("local t = GSTown; t[\"Set\" + name](0, 1);", ComputedAccess::Member("GSTown")),
        ("foreach (name, method in GSStation) method();", ComputedAccess::Member("GSStation")),
        ("GSGameSettings.SetValue(\"economy.\" + name, 0);", ComputedAccess::SettingName),
        ("function f(name) { GSGameSettings.SetValue(name, 0); }", ComputedAccess::SettingName),
        ("local n = \"economy.\"; n += x; GSGameSettings.SetValue(n, 0);", ComputedAccess::SettingName),
        ("local set = GSGameSettings.SetValue;", ComputedAccess::SettingName),
    ] {
        let inference = inferred(&format!("\n{code}"), "");
        let computed: Vec<_> = inference.computed.iter().map(|it| (it.what, it.place.line())).collect();
        assert_eq!((names(&inference).as_str(), &computed[..]), ("", &[(what, 2)][..]), "{code}");
    }
}

const LIBRARY: &str = "
    class _Money { static function Borrow(); static function Run() { Borrow(); } }
    function _Money::Borrow() { GSCompany.SetLoanAmount(1); }
    class _Towns {
        constructor() { GSViewport.ScrollTo(1); }
        static function Run() { Helper(); }
        function Idle() {}
    }
    function Helper() { GSTown.ExpandTown(0, 1); }
    class Library { static Money = _Money; static Towns = _Towns; constructor() { GSAdmin.Send({}); } }";

#[test]
fn counts_only_the_library_functions_that_the_script_reaches() {
    for (code, expected) in [
        ("Money <- Lib.Money; Towns <- Lib.Towns;", ""),
        ("Lib.Money.Borrow();", "CompanyLoan"),
        ("Money <- Lib.Money; Money.Run();", "CompanyLoan"),
        ("Lib.Towns.Run();", "TownGrowth"),
        ("Lib.Towns().Idle();", "Viewport"),
        ("Lib();", "AdminPort"),
        ("class Mine extends Lib.Money { function f() { Run(); } }", "CompanyLoan"),
        ("class Mine { function Run() {} } Mine().Run();", ""),
        ("function f(unknown) { unknown.Run(); }", "CompanyLoan TownGrowth"),
    ] {
        assert_eq!(names(&inferred(&format!("{IMPORT}; {code}"), LIBRARY)), expected, "{code}");
    }
    assert_eq!(names(&inferred(IMPORT, "GSTown.SetName(0, 1);")), "TownName");
}

#[test]
fn evidence_leads_from_the_script_into_the_library() {
    let evidence = |code: &str| {
        let evidence = inferred(&format!("{IMPORT};\n{code}"), LIBRARY).uses.into_values().next().unwrap();
        (evidence.method.to_string(), evidence.place.to_string(), evidence.via.map(|place| place.to_string()))
    };
    let method = "GSTown.ExpandTown".to_owned();
    assert_eq!(
        evidence("Lib.Towns.Run();"),
        (method.clone(), "library/main.nut:9".into(), Some("main.nut:2".into()))
    );
    assert_eq!(evidence("Lib.Towns.Run();\nGSTown.ExpandTown(0, 1);"), (method, "main.nut:3".into(), None));
}

#[test]
fn long_chains_and_cycles_come_to_an_end() {
    let aliases: String = (0..20_000).map(|n| format!("a{} <- a{n};\n", n + 1)).collect();
    assert_eq!(names(&inferred(&format!("{aliases} a20000.SetName(0, 1); a0 <- GSTown;"), "")), "TownName");
    let calls: String = (0..20_000).map(|n| format!("function f{}() {{ f{n}(); }}\n", n + 1)).collect();
    let library = format!("{calls} function f0() {{ f20000(); GSTown.SetName(0, 1); }}");
    assert_eq!(names(&inferred("f20000();", &library)), "TownName");
    assert_eq!(names(&inferred("class A extends B {} class B extends A {} A.SetName(0, 1);", "")), "");
}
