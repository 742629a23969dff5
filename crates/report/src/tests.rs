use coupler_diagnostics::Diagnostic;

use crate::layout::{WIDTH, fitted};
use crate::*;

fn report(command: Command) -> Report {
    let growth = Holding {
        mode: "exclusive".into(),
        origin: "inferred".into(),
        method: Some("GSTown.SetGrowthRate".into()),
        file: Some("grow/town.nut".into()),
        line: Some(12),
    };
    let entry = |subject: &str, text: &str| Entry { subject: subject.into(), text: text.into() };
    let texts =
        [("Ash", "one\n\ntwo"), ("Elm", "\x1b[2Jthree"), ("Oak", &"long ".repeat(40)), ("Yew", "unseen")];
    let script = Script {
        company: None,
        name: "Grower".into(),
        short_name: "GROW".into(),
        version: 2,
        api_version: "14".into(),
        path: "grow".into(),
        state: State::Running,
        settings: [("days".into(), 5)].into(),
        capabilities: [("TownGrowth".into(), growth)].into(),
        cost: Cost {
            operations: 1_234_567,
            commands: 1_004,
            commands_by_method: [("GSGoal.New".into(), 4), ("GSTown.SetText".into(), 1000)].into(),
            peak_memory: 2048,
            ..Cost::default()
        },
        work: vec![
            Work { kind: "town texts".into(), count: 4, entries: texts.map(|(a, b)| entry(a, b)).into() },
            Work { kind: "goals".into(), count: 1, entries: vec![entry("", "Win")] },
        ],
        log_lines: 4,
        log: ["first", "second", "again", "again"]
            .map(|text| LogLine { tick: 1, level: "info", text: text.into() })
            .into(),
    };
    let mut report = Report::new(command);
    report.scripts.push(script);
    report.world = Some(World {
        savegame: None,
        climate: "temperate".into(),
        width: 64,
        height: 128,
        date: "1950-01-01".into(),
        towns: 4,
        industries: 1,
        companies: 1,
        vehicles: 0,
    });
    report
}

fn plain(report: &Report) -> String {
    anstream::adapter::strip_str(&report.summary()).to_string()
}

#[test]
fn a_run_is_summed_up_in_aligned_columns() {
    let mut report = report(Command::Run);
    assert_eq!(report.summary(), "", "nothing ran");
    report.run =
        Some(Run { seed: 7, ticks: 1000, end_date: "1950-01-14".into(), paused: false, state_hash: None });
    let expected = "\
Built-in world
  temperate, 64 x 128, 4 towns, 1 industry, 1 company, 0 vehicles
  1950-01-01 to 1950-01-14, 1,000 ticks, seed 7

Grower [GROW] version 2, API 14
         holds       TownGrowth (exclusive)
      4  town texts  Ash: one / two
                     Elm: [2Jthree
                     Oak: long long long long long long long long long long long long long long long long l...
      1  goal        Win
  1,004  commands    1,000 GSTown.SetText, 4 GSGoal.New
      4  log lines   second
                     again

Script  State    Operations  Per tick  Commands  Failed  Memory
Grower  running   1,234,567   1,234.5     1,004       0   2 KiB
";
    assert_eq!(plain(&report), expected);
    assert_eq!(expected.lines().map(str::len).max(), Some(WIDTH));
}

#[test]
fn a_check_shows_holdings_findings_and_a_verdict() {
    let mut report = report(Command::Check);
    let holding = "  TownGrowth  exclusive  inferred  GSTown.SetGrowthRate  grow/town.nut:12\n";
    assert!(plain(&report).ends_with(&format!("{holding}\nThe script can start.\n")));
    report.diagnostics =
        vec![Diagnostic::error("clash", "they clash"), Diagnostic::warning("odd", "it is odd")];
    assert!(
        plain(&report)
            .ends_with("error[clash]: they clash\n\nwarning[odd]: it is odd\n\nFound 1 error (1 warning).\n")
    );
}

#[test]
fn json_has_every_entry_unchanged() {
    let mut bytes = Vec::new();
    report(Command::Run).write_json(&mut bytes).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&bytes).unwrap();
    assert_eq!((&json["schema"], &json["newgrfs"]), (&SCHEMA.into(), &serde_json::json!([])));
    let entries = &json["scripts"][0]["work"][0]["entries"];
    assert_eq!((&entries[0]["text"], &entries[3]["text"]), (&"one\n\ntwo".into(), &"unseen".into()));
}

#[test]
fn wide_characters_take_two_columns() {
    assert_eq!(fitted("東京東京東京", 8), "東京...");
}
