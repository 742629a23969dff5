//! What is in a bundle, and what keeps one from being made.

use serde_json::json;

use super::{SPEED, files};
use crate::support::{Outcome, Sandbox, coupler, info, root};

#[test]
fn settings_keep_their_kind_and_get_a_prefix_and_the_chosen_default() {
    let settings = r#"function GetSettings() {
        AddSetting({ name = "on off", description = "Say \"hi\" \\", default_value = 1, flags = CONFIG_BOOLEAN | CONFIG_INGAME });
        AddSetting({ name = "on_off", description = "Tilt", min_value = -1, max_value = 1, step_size = 2, easy_value = -1,
            medium_value = 0, hard_value = 1, custom_value = 1, flags = CONFIG_DEVELOPER });
        AddLabels("on_off", { __1 = "Left", _1 = "Right" });
    }"#;
    let sandbox = Sandbox::new();
    sandbox.script("one", settings, "").script("two", SPEED, "");
    sandbox.run("bundle --script one --script two --param two.speed=7 -o out").exits(0);
    let checked = sandbox.run("check --script out --format json").json();
    assert_eq!(checked["scripts"][0]["settings"], json!({"one_on_off_": 1, "one_on_off": 0, "two_speed": 7}));
    let info = sandbox.text("out/info.nut");
    for part in [
        r#"description = "one: Say \"hi\" \\""#,
        "flags = CONFIG_BOOLEAN | CONFIG_INGAME",
        "step_size = 2, easy_value = -1, medium_value = 0, hard_value = 1, custom_value = 1, flags = CONFIG_DEVELOPER",
        r#"{["_-1"] = "Left", _1 = "Right"}"#,
        "easy_value = 7, medium_value = 7, hard_value = 7, custom_value = 7",
    ] {
        assert!(info.contains(part), "{part} is not in {info}");
    }
}

#[test]
fn names_stay_text_and_the_recipe_gives_the_same_bytes() {
    let sandbox = Sandbox::new();
    let odd = info("odd", SPEED).replace("\"odd\"", r#""Zoë's \"x\"); evil(); // a.b@c: \\ {G}""#);
    let odd = format!("\u{feff}{}", odd.replace("ODD_", "../\\\\"));
    sandbox.wordy("in/odd", &["A"]).write("in/odd/info.nut", odd);
    sandbox.script("in/grow", "", "GSTown.ExpandTown(0, 1); GSSubsidy.Create(0, 0, 0, 0, 0);");
    sandbox.write("in/grow/info.nut", info("grow", ""));
    let options = "--share TownGrowth --deny grow:Subsidies --param odd.speed=5 --name Émile\\s";
    sandbox.run(&format!("bundle --script in/odd --script in/grow {options} -o first")).exits(0);
    assert_eq!(sandbox.run("check --script first --format json").json()["scripts"][0]["name"], "Émile\\s");

    sandbox.write("recipe/coupler.toml", sandbox.text("first/coupler.toml"));
    let content = sandbox.path().join("in");
    let mut again = coupler(&sandbox.path().join("recipe"));
    Outcome::of(
        again.args(["bundle", "--config", "coupler.toml", "-o", "../second", "--content"]).arg(content),
    )
    .exits(0);
    let first = files(&sandbox.path().join("first"));
    assert!(first == files(&sandbox.path().join("second")));

    for tar in ["a.tar", "b.tar", "b.tar"] {
        sandbox.run(&format!("bundle --config recipe/coupler.toml --content in -o {tar}")).exits(0);
    }
    let all = files(sandbox.path());
    assert!(all["a.tar"] == all["b.tar"]);
    tar::Archive::new(&all["a.tar"][..]).unpack(sandbox.path().join("unpacked")).unwrap();
    let top = std::fs::read_dir(sandbox.path().join("unpacked")).unwrap().next().unwrap().unwrap();
    assert!(first == files(&top.path()));
}

#[test]
fn faults_are_named_with_their_place_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    let grow = "GSTown.ExpandTown(0, 1);";
    sandbox.script("good", "", grow).script("rival", "", grow).script("typo", "", "local = 1;");
    sandbox.script("needy", "", "import(\"util.absent\", \"Absent\", 1);").script("stray", "", "break;");
    sandbox.script("nosy", "", "require(\"../good/main.nut\");").write("mute/info.nut", "");
    for (script, words) in [
        ("rival", ["capability-conflict", "rival/main.nut:2"]),
        ("typo", ["syntax-error", "typo/main.nut:2"]),
        ("stray", ["syntax-error", "stray/main.nut:2"]),
        ("needy", ["missing-library", "needy/main.nut:2"]),
        ("nosy", ["leads out of the package", "nosy/main.nut:2"]),
        ("mute", ["bad-info", "mute/info.nut"]),
    ] {
        sandbox.refuses(&format!("bundle --script good --script {script} -o new/out"), 1, &words);
    }
    sandbox.run("bundle --script good -o out").exits(0);
    for (options, word) in [
        ("", "no-script"),
        ("--script out", "nested-bundle"),
        ("--script good --name GOOD", "bad-name"),
        ("--script good --name a=b", "bad-name"),
        ("--script good old.sav", "--into"),
        ("--script good --try --openttd nowhere", "game-not-found"),
    ] {
        sandbox.refuses(&format!("bundle {options} -o other"), 2, &[word]);
    }
}

#[test]
fn credits_and_licences_go_along() {
    let sandbox = Sandbox::new();
    let gpl2 = std::fs::read_to_string(root().join("LICENSE")).unwrap();
    sandbox.script("old", "", "").write("old/COPYING", &gpl2).write("old/secret.txt", "not for others");
    let in_utf16 = "\u{FEFF}GNU GENERAL PUBLIC LICENSE\nVersion 3".encode_utf16().flat_map(u16::to_le_bytes);
    sandbox.script("new", "", "").write("new/license.txt", in_utf16.collect::<Vec<_>>());
    sandbox.script("bare", "", "");
    assert_eq!(sandbox.run("bundle --script old -o out").exits(0).stderr, "");
    sandbox
        .run("bundle --script old --script new --script bare -o out")
        .exits(0)
        .says(&["old (GPL-2.0) and of new (GPL-3.0) do not allow", "bare (no licence)"]);
    assert_eq!(sandbox.text("out/credits/old/COPYING"), gpl2);
    assert!(sandbox.text("out/license.txt").contains(&gpl2));
    assert!(sandbox.text("out/readme.txt").contains("new, version 1, by test suite"));
    assert!(files(&sandbox.path().join("out")).keys().all(|path| !path.contains("secret")));
}

#[cfg(unix)]
#[test]
fn links_bring_in_nothing_from_outside_a_script() {
    let sandbox = Sandbox::new();
    sandbox.write("private", "STR_A :swordfish").script("one", "", "require(GetTick() + \".nut\");");
    sandbox.write("one/lang/german.txt", "");
    for link in ["license.txt", "readme.txt", "part.nut", "lang/english.txt"] {
        std::os::unix::fs::symlink(sandbox.path().join("private"), sandbox.path().join("one").join(link))
            .unwrap();
    }
    sandbox.run("bundle --script one -o out").exits(0);
    let out = files(&sandbox.path().join("out"));
    assert!(out.values().all(|bytes| !String::from_utf8_lossy(bytes).contains("swordfish")));
}

#[test]
fn warns_of_what_it_cannot_mend() {
    let many = r#"function GetSettings() { for (local i = 0; i < 50; i++)
        AddSetting({ name = "a_rather_long_name_" + i, description = "", default_value = 0, flags = CONFIG_BOOLEAN }); }"#;
    let calls = "GSDate.GetDayLengthFactor();\nGSIndustry.GetNewGRFInfo(0, \"a\", {});\nthis.SetNewGRFInfo(\"a\", {}); GSTown.Paint(0); import(\"a.b\", \"\", GetTick());";
    let sandbox = Sandbox::new();
    sandbox.script("one", many, calls).write("one/lang/english.txt", "##gender m f\nSTR_A :a");
    sandbox.run("bundle --script one --newgrf some.grf -o out").exits(0).says(&[
        "warning[settings-line]: the 50 settings take",
        "GSDate.GetDayLengthFactor, which the stock game lacks",
        "GSController.SetNewGRFInfo, GSIndustry.GetNewGRFInfo",
        "one/main.nut:4",
        "calls GSTown.Paint,",
        "that library is not packed",
        "JGRPP",
        "bridge",
        "one/lang/english.txt:1",
        "NewGRFs are left out",
    ]);
    assert_eq!(sandbox.strings("out")[0], "a");
}
