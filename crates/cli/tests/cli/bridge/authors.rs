//! `bridge attach`, and the bridge in `inspect`, `check`, `--trace`, reports and the demo.

use std::fs;

use serde_json::json;

use super::*;
use crate::support::{Outcome, coupler, root};

#[test]
fn attaching_twice_gives_the_same_file() {
    let sandbox = Sandbox::new();
    let as_saved_on_windows = format!("\u{feff}{}", TOML.replace('\n', "\r\n"));
    sandbox.write("plain.grf", nfo::assemble(NFO).unwrap()).write("lab.toml", as_saved_on_windows);
    sandbox
        .run("bridge attach plain.grf lab.toml -o once.grf")
        .exits(0)
        .prints(&["result 2", "Wrote once.grf"]);
    sandbox.run("bridge attach once.grf lab.toml -o twice.grf").exits(0);
    let read = |name| fs::read(sandbox.path().join(name)).unwrap();
    assert_eq!([read("once.grf"), read("twice.grf")], [attached(NFO, TOML), attached(NFO, TOML)]);
}

#[test]
fn attach_writes_nothing_for_bad_input_and_never_over_an_input() {
    let sandbox = lab();
    sandbox
        .write("lab.toml", TOML)
        .write("bad.toml", TOML.replace("register = 0, bits = 8", "register = 256"));
    sandbox
        .run("bridge attach lab.grf bad.toml -o out.grf")
        .exits(1)
        .says(&["bad.toml:6:", "JSON/CBIN/1/PARA/1/MASK"]);
    sandbox.run("bridge attach lab.toml lab.toml -o out.grf").exits(2).says(&["this is no NewGRF"]);
    sandbox.run("bridge attach missing.grf lab.toml -o out.grf").exits(2).says(&["missing.grf"]);
    for input in ["lab.grf", "lab.toml"] {
        sandbox.run(&format!("bridge attach lab.grf lab.toml -o {input}")).exits(2).says(&["would replace"]);
    }
    assert!(!sandbox.path().join("out.grf").exists());
    assert_eq!(sandbox.run("bridge schema").exits(0).json()["type"], "object");
}

#[test]
fn inspect_lists_the_formats_with_examples() {
    let sandbox = lab();
    sandbox
        .run("inspect lab.grf")
        .exits(0)
        .prints(&[r#"{"Foo":{"Bar":[0,0,{"Doh":"low"}]},"foo":-1}"#, r#"{"pair":[0,0]}"#]);
    let formats = &sandbox.run("inspect lab.grf --format json").exits(0).json()["newgrf"]["bridge"];
    assert_eq!(
        formats[1],
        json!({ "kind": "input", "format": "bar", "numbers": [1], "example": { "foo": 0 } })
    );
}

#[test]
fn check_finds_undeclared_formats_reserved_registers_and_missing_fallbacks() {
    let sandbox = lab();
    let body = r#"GSIndustry.GetNewGRFInfo(lab, "stat", {}); GSIndustry.SendNewGRFTrigger(lab, "write", {});
        SetNewGRFInfo("state", {}); SetNewGRFInfo("bar", {}); GetNewGRFInfo("of another script");"#;
    script(&sandbox, "user", body);
    let codes = || {
        let report = sandbox.run("check --newgrf lab.grf --script user --format json").exits(0).json();
        let codes = report["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["code"].as_str().unwrap().to_owned());
        codes.filter(|code| code.starts_with("bridge") || code.ends_with("format")).collect::<Vec<_>>()
    };
    assert_eq!(codes(), ["undeclared-format"; 2]);
    let outcome = sandbox.run("check --newgrf lab.grf --script user").exits(0);
    outcome.prints(&[
        "did you mean `state`?",
        "`state` is declared only for queries and triggers",
        "user/main.nut:",
    ]);

    script(&sandbox, "user", "");
    let unguarded = NFO.replace(r"\w8 \wx29", r"\w5 \wx29");
    sandbox.write("lab.grf", attached(&unguarded, &TOML.replace("register = 3", "register = 0x90")));
    assert_eq!(codes(), ["bridge-register", "bridge-register", "bridge-no-fallback"]);
}

#[test]
fn a_run_names_a_faulty_declaration_and_goes_on() {
    let sandbox = lab();
    let faulty = r#"* 14 "C" "JSON" "C" "CBIN" "C" \d4 00 00 00 00"#;
    sandbox.write("lab.grf", nfo::assemble(&format!("{faulty}\n{NFO}")).unwrap());
    sandbox
        .run("run --newgrf lab.grf --ticks 1")
        .exits(0)
        .prints(&["active"])
        .says(&["sprite 1: JSON/CBIN/4: it has no FMT_"]);
}

#[test]
fn a_trace_goes_from_json_to_registers_and_back() {
    let sandbox = lab();
    let body = r#"GSNewGRF.GetNewGRFInfo(LAB, "bar", { foo = 7 }); Ask(lab, "bar", { foo = -2 });
        GSIndustry.SendNewGRFTrigger(lab, "result", { value = 3 });"#;
    script(&sandbox, "user", body);
    let trace =
        |what| sandbox.run(&format!("run --newgrf lab.grf --script user --ticks 9 --trace {what}")).exits(0);
    trace("query").prints(&[
        "Trace for the NewGRF as a whole",
        "the script sends {\"foo\":7} in the format `bar` (JSON/CBIN/1)\n    register[00] = 7 (0x7)\n  callback 1F0",
        "register[03] = 0 (0x0)\n  the script gets {\"foobar\":7,\"register9\":0,\"var10\":1,\"var18\":0} (JSON/CBOU/0)",
    ]);
    trace("trigger").prints(&["result: 3 (0x3)\n  callback 29 is asked for\n  the script gets true"]);
}

#[test]
fn traffic_is_in_the_summary_the_json_and_the_page() {
    let sandbox = lab();
    let body = r#"for (local i = 0; i < 150; i++) Ask(lab, "result", { value = i == 9 ? 0xFFFF : 1 });
        SetNewGRFInfo("bar", { foo = "<b>" });"#;
    script(&sandbox, "user", body);
    let run = "run --newgrf lab.grf --script user --ticks 9";
    sandbox
        .run(&format!("{run} --report page.html"))
        .exits(0)
        .prints(&["Bridge to NewGRFs: 151 exchanges", "150, 1 failed"]);
    let page = fs::read_to_string(sandbox.path().join("page.html")).unwrap();
    assert!(page.contains("Bridge traffic") && page.contains("&lt;b&gt;") && page.contains("pair"));
    let traffic = &sandbox.run(&format!("{run} --format json")).exits(0).json()["bridge"];
    let route = json!({ "script": "user", "newgrf": "Lab", "channel": "query", "format": "result", "calls": 150, "failures": 1 });
    assert_eq!(traffic["routes"][0], route);
    assert_eq!(traffic["exchanges"].as_array().unwrap().len(), 100);
    assert_eq!(traffic["exchanges"][0]["answer"], json!({ "pair": [1, 0] }));
    assert_eq!(
        traffic["board"],
        json!([{ "format": "bar", "grfid": null, "visible_to_ai": false, "data": { "foo": "<b>" } }])
    );
}

#[test]
fn the_demos_newgrf_is_nmlcs_file_with_its_declarations() {
    let (sandbox, demo) = (Sandbox::new(), root().join("crates/cli/demo/toolworks"));
    let mut attach = coupler(&demo);
    attach
        .args(["bridge", "attach", "toolworks.grf", "bridge.toml", "-o"])
        .arg(sandbox.path().join("out.grf"));
    assert_eq!(Outcome::of(&mut attach).exits(0).stderr, "");
    assert!(
        fs::read(sandbox.path().join("out.grf")).unwrap()
            == fs::read(demo.join("toolworks-bridge.grf")).unwrap()
    );
}
