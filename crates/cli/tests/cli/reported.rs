//! Faults that the game's users have met. Those that a log can show are in `tests/cases/reported`.

use crate::support::{Sandbox, info, main};

fn library(methods: &str) -> String {
    info("Lib", &format!("function GetCategory() {{ return \"test\"; }} {methods}"))
        .replace("GSInfo", "GSLibrary")
        .replace("RegisterGS", "RegisterLibrary")
        .replace("\"Main\"", "\"Lib\"")
}

#[test]
fn a_description_that_breaks_a_limit_spoils_no_other() {
    for (code, cause) in [
        ("array(1 << 30);", "memory"),
        ("local all = []; while (true) all.append(array(1 << 20));", "memory"),
        ("local text = \"x\"; while (true) text += text;", "memory"),
        ("while (true) {}", "operations"),
        ("function F() { F(); } F();", "operations"),
        ("throw \"gave up\";", "gave up"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.script("all/m", "", "import(\"test.lib\", \"Lib\", 1); GSLog.Info(\"alive\");");
        sandbox.write("all/m/info.nut", info("Modest", ""));
        sandbox.write("all/lib/library.nut", library("")).write("all/lib/main.nut", "class Lib {}");
        // Before and after the good ones, in the order of the search.
        for file in ["a/info.nut", "z/info.nut", "a-lib/library.nut", "z-lib/library.nut"] {
            sandbox.write(&format!("all/{file}"), code);
        }
        sandbox.write("all/a/main.nut", "");
        let run = |line: &str| {
            sandbox.run(&format!("{line} --content all --set script.script_max_memory_megabytes=8"))
        };
        run("run --script Modest --ticks 2 --format log").exits(0).prints(&["alive"]);

        let both = run("check --script all/a --script Modest --format json").exits(1);
        let report = both.prints(&["all/a", cause]).json();
        assert_eq!(report["diagnostics"].as_array().unwrap().len(), 1, "{code}: {report}");
        assert_eq!(report["scripts"][0]["name"], "Modest", "{code}");
    }
}

#[test]
fn a_tar_has_the_strings_of_its_folder_in_every_language() {
    let body = "local sign = GSSign.BuildSign(GSMap.GetTileIndex(20, 20), GSText(GSText.STR_CATS, 2));
        GSLog.Info(GSSign.GetName(sign));";
    let files = [
        ("info.nut", info("Cats", "")),
        ("main.nut", main(body)),
        ("lang/dutch.txt", "STR_CATS :{NUM} kat{P \"\" ten}\n".into()),
        ("lang/english.txt", "STR_DOGS :dogs\nSTR_CATS :{NUM} cat{P \"\" s}\n".into()),
        ("lang/german.txt", "STR_CATS :{NUM} Katze{P \"\" n}\nSTR_DOGS :Hunde\n".into()),
    ];
    let sandbox = Sandbox::new();
    for (name, text) in &files {
        sandbox.write(&format!("folder/{name}"), text);
    }
    for (archive, prefix) in [("flat.tar", ""), ("nested.tar", "Cats-1/"), ("deep.tar", "game/Cats-1/")] {
        let mut tar = tar::Builder::new(Vec::new());
        for (name, text) in files.iter().rev() {
            let mut header = tar::Header::new_ustar();
            header.set_size(text.len() as u64);
            tar.append_data(&mut header, format!("{prefix}{name}"), text.as_bytes()).unwrap();
        }
        sandbox.write(archive, tar.into_inner().unwrap());
    }
    for (language, shown) in [("english", "2 cats\n"), ("german", "2 Katzen\n"), ("dutch", "2 katten\n")] {
        for path in ["folder", "flat.tar", "nested.tar", "deep.tar"] {
            let line = format!("run --script {path} --language {language} --ticks 5 --format log");
            assert_eq!(sandbox.run(&line).exits(0).stdout, shown, "{path}");
        }
    }
}

/// The game takes the newest version that could load the chosen one's data, whichever was chosen.
#[test]
fn the_version_that_is_selected_runs_though_a_newer_one_could_load_its_data() {
    let sandbox = Sandbox::new();
    for version in 1..=3 {
        let versioned =
            |text: String| text.replace("Version() { return 1;", &format!("Version() {{ return {version};"));
        let body = format!("GSLog.Info(\"{version} with \" + import(\"test.lib\", \"\", 2).version);");
        sandbox
            .write(
                &format!("all/s{version}/info.nut"),
                versioned(info("Hive", "function MinVersionToLoad() { return 1; }")),
            )
            .write(&format!("all/s{version}/main.nut"), main(&body))
            .write(&format!("all/l{version}/library.nut"), versioned(library("")))
            .write(
                &format!("all/l{version}/main.nut"),
                format!("class Lib {{ static version = {version}; }}"),
            );
    }
    let log =
        |line: &str| sandbox.run(&format!("run {line} --content all --ticks 2 --format log")).exits(0).stdout;
    for (script, version) in [("Hive@1", 1), ("Hive@2", 2), ("all/s1", 1), ("s2", 2), ("Hive", 3)] {
        assert_eq!(log(&format!("--script {script}")), format!("{version} with 2\n"), "{script}");
    }
    log("--script Hive@1 --save one.run");
    assert_eq!(log("one.run --script Hive@1").lines().last(), Some("1 with 2"));
    assert_eq!(log("one.run --script Hive@2").lines().last(), Some("2 with 2"));
}
