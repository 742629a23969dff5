//! Production in the results, `--trace` and `[[deliveries]]`, with the demo's industry set.

use serde_json::Value;

use crate::support::{Sandbox, root};

/// A small map, on which `--newgrf` places the set's industries.
const GAME: &str = "run island.sav --newgrf toolworks.grf";

fn sandbox() -> Sandbox {
    let (sandbox, read) = (Sandbox::new(), |path| std::fs::read(root().join(path)).unwrap());
    sandbox.write("toolworks.grf", read("crates/cli/demo/toolworks/toolworks.grf"));
    sandbox.write("island.sav", read("tests/saves/island_14.sav"));
    sandbox
}

fn works(report: &Value) -> &Value {
    let industries = report["production"]["industries"].as_array().unwrap();
    industries.iter().find(|it| it["type_name"] == "Toolworks").unwrap()
}

#[test]
fn the_summary_and_json_show_production_by_cargo_and_industry() {
    let sandbox = sandbox();
    let report = sandbox.run(&format!("{GAME} --format json")).exits(0).json();
    let (production, works) = (&report["production"], works(&report));
    let tools = production["cargoes"].as_array().unwrap().iter().find(|it| it["cargo"] == "TOOL").unwrap();
    let outputs =
        production["industries"].as_array().unwrap().iter().flat_map(|it| it["outputs"].as_array().unwrap());
    let made: u64 =
        outputs.filter(|it| it["cargo"] == "TOOL").map(|it| it["produced"].as_u64().unwrap()).sum();
    assert!(made > 0 && tools["produced"] == made, "{tools} {made}");
    assert_eq!((works["inputs"].as_array().unwrap().len(), &works["storage"][1]), (5, &40.into()));
    assert!(works["text"].as_str().unwrap().contains("40"), "{works}");
    assert_eq!(production["town_storage"][0]["grfid"], "43504C01");
    sandbox.run(GAME).exits(0).prints(&["Production of ", "Tools ", works["name"].as_str().unwrap()]);
    sandbox.run(&format!("{GAME} --ticks 1")).exits(0).prints(&["industries: nothing\n", "made nothing: "]);
}

#[test]
fn a_saved_run_goes_on_as_an_unbroken_one() {
    let sandbox = sandbox();
    let whole = sandbox.run(&format!("{GAME} --ticks 6000 --format json")).exits(0).json();
    sandbox.run(&format!("{GAME} --ticks 2501 --save half.run")).exits(0);
    let resumed = sandbox.run("run half.run --ticks 3499 --format json").exits(0).json();
    assert_eq!(resumed["run"]["state_hash"], whole["run"]["state_hash"]);
}

#[test]
fn a_trace_explains_a_call_and_changes_nothing() {
    let sandbox = sandbox();
    let run = |options: &str| sandbox.run(&format!("{GAME} --ticks 5000 {options}"));
    let (plain, traced) =
        (run("--format json").json(), run("--format json --trace 0x35:quarry@1950-03").json());
    assert_eq!(plain["run"]["state_hash"], traced["run"]["state_hash"]);
    assert_eq!((&traced["trace"]["date"], &traced["trace"]["staged"]), (&"1950-03-01".into(), &false.into()));
    let id = &works(&plain)["id"];
    run(&format!("--trace production:{id}")).exits(0).prints(&[
        &format!("(industry {id})"),
        "sprite ",
        "result: production",
    ]);
    run("--trace 3D").exits(0).prints(&["as the run made no such call", "result: 1 "]);
}

#[test]
fn a_wrong_trace_is_refused() {
    let sandbox = sandbox();
    let wrong = [
        ("monthly", "nor a hexadecimal number"),
        ("35:Quary", "did you mean `Quarry`?"),
        ("35@1950-13", "`1950-13` is not a date"),
        ("35:9999", "no NewGRF has a chain"),
    ];
    for (value, words) in wrong {
        sandbox.run(&format!("{GAME} --ticks 1 --trace {value}")).exits(2).says(&[words]);
    }
    sandbox.run("run island.sav --trace 35").exits(2).says(&["without NewGRFs"]);
}

#[test]
fn deliveries_and_flows_bring_the_cargoes_of_newgrfs() {
    let sandbox = sandbox();
    let report = sandbox.run(&format!("{GAME} --ticks 0 --format json")).exits(0).json();
    let to = format!("to = {{ industry = {} }}", works(&report)["id"]);
    let run = |config: String, ticks: u32| {
        sandbox
            .write("coupler.toml", config)
            .run(&format!("{GAME} --config coupler.toml --ticks {ticks} --format json"))
    };
    let delivery =
        |tick, cargo| format!("[[deliveries]]\ntick = {tick}\ncargo = '{cargo}'\namount = 500\n{to}\n");
    let sand =
        |ticks| works(&run(delivery(2, "Sand"), ticks).exits(0).json())["inputs"][3]["waiting"].clone();
    assert_eq!([sand(1), sand(2)], [0, 500]);
    run(delivery(0, "Sand"), 1).exits(2).prints(&["a whole number from 1"]);
    run(delivery(1, "GLAS"), 1).exits(2).prints(&["does not accept glass"]);

    let industries = report["production"]["industries"].as_array().unwrap();
    let quarry = &industries.iter().find(|it| it["type_name"] == "Quarry").unwrap()["id"];
    let flow = format!("[[flows]]\ncargo = 'SAND'\namount = 500\nfrom = {{ industry = {quarry} }}\n{to}\n");
    let glass = works(&run(flow, 5000).exits(0).json())["outputs"][1].clone();
    assert!(glass["cargo"] == "GLAS" && glass["produced"].as_u64() > Some(0), "{glass}");
}
