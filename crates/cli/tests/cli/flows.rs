//! Flows in `coupler.toml`, and what the results say of them.

use crate::support::{Sandbox, root};

const COAL: &str = "cargo = \"COAL\"\nfrom = \"Narnville Coal Mine\"\nto = { industry = 1 }\namount = 20\n";

fn sandbox(flows: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("haulage.sav", std::fs::read(root().join("tests/saves/haulage_14.sav")).unwrap());
    sandbox.script("idle", "", "").write("coupler.toml", format!("scripts = [\"idle\"]\n{flows}"));
    sandbox
}

#[test]
fn declared_flows_are_listed_with_what_they_delivered() {
    let mail =
        "cargo = \"mail\"\nfrom = { town = \" easttown\" }\nto = { town = 1 }\namount = 2\ndays = 10\n";
    let sandbox = sandbox(&format!("[[flows]]\n{COAL}[[flows]]\n{mail}").replace('\n', "\r\n"));
    sandbox
        .run("check --config coupler.toml")
        .exits(0)
        .prints(&["2 declared flows\n  Coal  20 a month  Narn"]);
    sandbox.run("run --config coupler.toml").exits(0).prints(&[
        "Coal  20 a month  240 delivered  Narnville Coal Mine to Trarnville Power Station",
        "Mail   2 a month   24 delivered  Easttown to Narnville",
    ]);
    let flow = sandbox.run("run --config coupler.toml --format json").exits(0).json()["flows"][1].clone();
    assert_eq!(flow["from"], serde_json::json!({ "kind": "town", "id": 0, "name": "Easttown" }));
    assert!(flow["estimated"] == false && flow["days"] == 10 && flow["income"].as_i64() > Some(0), "{flow}");
}

#[test]
fn a_wrong_flow_is_blamed_on_its_line_with_advice() {
    for (right, wrong, line, parts) in [
        ("\"COAL\"", "\"COLA\"", 3, &["no cargo `COLA`", "did you mean `COAL`?"][..]),
        ("\"COAL\"", "\"Diamonds\"", 3, &["this game has PASS, COAL"]),
        ("\"COAL\"", "1", 3, &["expected a label"]),
        ("Narnville Coal Mine", "Narnvile Coal Mine", 4, &["did you mean `Narnville Coal Mine`?"]),
        ("Narnville Coal Mine", "coal", 4, &["include `Narnville Coal Mine`, `Overdinghall Coal Mine`"]),
        ("Narnville Coal Mine", "Narnville", 4, &["Narnville makes no coal", "Mine `{ industry = 0 }`"]),
        ("industry = 1", "town = 25", 5, &["Trarnville does not accept coal", "Trarnville Power Station"]),
        ("industry = 1", "industry = 99", 5, &["there is no industry 99", "the highest ID is 54"]),
        ("industry = 1", "town = \"Trarnville Farm\"", 5, &["no town is called"]),
        ("industry = 1", "industy = 1", 5, &["did you mean `industry`?"]),
        ("{ industry = 1 }", "1", 5, &["such as { town = 3 }"]),
        ("20", "-1", 6, &["from 0 to 65535"]),
        ("amount", "amuont", 6, &["did you mean `amount`?"]),
        ("amount = 20", "", 2, &["expected `amount` in this flow"]),
        ("20", "20\ncompany = 256", 7, &["there is no company 256", "the world has 0"]),
    ] {
        let outcome =
            sandbox(&format!("[[flows]]\n{}", COAL.replace(right, wrong))).run("run --config coupler.toml");
        outcome.exits(2).says(&[&format!("coupler.toml:{line}:")]).says(parts);
    }
    sandbox(&format!("[flows]\n{COAL}"))
        .run("run --config coupler.toml")
        .exits(2)
        .says(&["under `[[flows]]`"]);
}

#[test]
fn a_name_that_several_places_have_must_become_a_number() {
    let sandbox = sandbox(&format!("[[flows]]\n{COAL}"));
    sandbox.script("namer", "", "GSTown.SetName(3, \"Narnville Coal Mine\");");
    sandbox.run("run --script namer --ticks 9 --save run").exits(0);
    let outcome = sandbox.run("check run --config coupler.toml");
    outcome.exits(2).says(&["2 places are called", "`{ industry = 0 }`, `{ town = 3 }`"]);
}

#[test]
fn a_savegames_vehicles_deliver_unless_that_is_switched_off() {
    let flows = |sandbox: &Sandbox| {
        sandbox.run("run haulage.sav --config coupler.toml --format json").exits(0).json()["flows"].clone()
    };
    let on = sandbox("");
    on.run("run haulage.sav --config coupler.toml")
        .prints(&["2 flows estimated from the savegame's", " wood"]);
    let wood = &flows(&on)[1];
    assert!(wood["estimated"] == true && wood["cargo"] == "WOOD" && wood["tiles"] == 28, "{wood}");
    let (monthly, delivered) = (wood["amount"].as_u64().unwrap(), wood["delivered"].as_u64().unwrap());
    assert!((11 * monthly..13 * monthly).contains(&delivered), "{wood}");
    assert_eq!(flows(&sandbox("estimate-flows = false")), serde_json::json!([]));
}

#[test]
fn a_saved_run_keeps_the_flows_that_are_still_declared() {
    let sandbox = sandbox(&format!("[[flows]]\n{COAL}[[flows]]\n{}", COAL.replace("20", "5")));
    sandbox.run("run --config coupler.toml --save run").exits(0);
    let delivered = |options: &str| {
        let report = sandbox.run(&format!("run run {options} --format json")).exits(0).json();
        report["flows"]
            .as_array()
            .unwrap()
            .iter()
            .map(|flow| flow["delivered"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!([delivered(""), delivered("--config coupler.toml")], [[480, 120]; 2]);
    sandbox.write("coupler.toml", format!("[[flows]]\n{COAL}[[flows]]\n{}", COAL.replace("20", "1")));
    assert_eq!(delivered("--config coupler.toml"), [480, 12]);
    assert_eq!(
        sandbox.write("coupler.toml", "flows = []").run("run run --config coupler.toml").stdout.find("flow"),
        None
    );
}
