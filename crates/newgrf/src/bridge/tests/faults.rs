//! Faulty declarations, and what `check` says about sound ones.

use super::*;
use crate::{Environment, Loaded, Selected};

#[test]
fn a_fault_names_its_node_and_disables_only_its_declaration() {
    let format = || t("FMT_", "f");
    let para = |nodes: &[String]| c("PARA", &[c("1", nodes)]);
    let path = || t("PATH", "a");
    let hole = || t("TMPL", r#"{"a": <1>}"#);
    let with_values = |values: &[String]| vec![format(), para(&[path(), mask(0, 0, 4), c("VALU", values)])];
    let deep = format!(r#"{{"a": {}1{}}}"#, "[".repeat(16), "]".repeat(16));
    let cases = [
        ("VARI", vec![format(), path()], ": it has no DFLT"),
        ("VARI", vec![format(), path(), b("DFLT", &[0])], "/DFLT: it must be a B node of length 4"),
        (
            "VARI",
            vec![format(), t("PATH", "a..b"), default(0)],
            "/PATH: `a..b` is not a path such as `Foo.Bar[2].Doh`",
        ),
        ("VARI", vec![format(), t("PATH", "a[-1]"), default(0)], "/PATH: `a[-1]` is not a path"),
        ("VARI", vec![format(), path(), path(), default(0)], "/PATH: it is there twice"),
        ("CBIN", vec![], ": it has no FMT_"),
        ("CBIN", vec![b("FMT_", &[1])], "/FMT_: it must be a T node"),
        ("CBIN", vec![r#""T" "FMT_" 7F FF 00"#.to_owned()], "/FMT_: its text is not UTF-8"),
        ("CBIN", vec![t("FMT_", "sound")], "/FMT_: format 0 has this name already"),
        ("CBIN", vec![format(), para(&[mask(0, 0, 4)])], "/PARA/1: it has no PATH"),
        ("CBIN", vec![format(), para(&[path()])], "/PARA/1: it has no MASK"),
        (
            "CBIN",
            vec![format(), para(&[path(), mask(0x100, 0, 4)])],
            "/PARA/1/MASK: register 0x100 is past the last, 0xFF",
        ),
        ("CBIN", vec![format(), para(&[path(), mask(0, 30, 3)])], "/PARA/1/MASK: 3 bits from bit 30 are not"),
        ("CBIN", vec![format(), para(&[path(), mask(0, 0, 0)])], "/PARA/1/MASK: 0 bits from bit 0 are not"),
        (
            "CBIN",
            vec![format(), para(&[path(), mask(0, 0, 4), default(16)])],
            "/PARA/1/DFLT: 16 does not fit in 4 bits",
        ),
        (
            "CBIN",
            vec![format(), hole(), para(&[path(), mask(0, 0, 4)])],
            "/PARA/1/PATH: a format with a template has no paths",
        ),
        (
            "CBIN",
            vec![format(), t("TMPL", "{}"), para(&[mask(0, 0, 4)])],
            "/PARA/1: it is not in the template",
        ),
        (
            "CBIN",
            vec![format(), c("PARA", &[c("1", &[path(), mask(0, 0, 4)]), c("2", &[path(), mask(0, 3, 4)])])],
            "/PARA/2/MASK: its bits overlap those of an earlier parameter",
        ),
        (
            "CBIN",
            with_values(&[t("1", "x"), t("2", "x")]),
            r#"/PARA/1/VALU/2: "x" is the name of another value"#,
        ),
        ("CBIN", with_values(&[t("1", "x"), t("1", "y")]), "/PARA/1/VALU/1: it is there twice"),
        (
            "CBIN",
            with_values(&[t("15", "x"), t("-1", "y")]),
            r#"/PARA/1/VALU/-1: in 4 bits it is the same value as "x""#,
        ),
        ("CBOU", vec![], ": it has no TMPL"),
        ("CBOU", vec![hole()], "/TMPL: the template has `<1>`, which is no parameter"),
        ("CBOU", vec![t("TMPL", "[1]")], "/TMPL: expected `{`, since a template is a table at character 1"),
        ("CBOU", vec![t("TMPL", r#"{"a": null}"#)], "/TMPL: expected an integer, a string, a boolean"),
        ("CBOU", vec![t("TMPL", r#"{"a": 1.5}"#)], "/TMPL: expected an integer, a string, a boolean"),
        ("CBOU", vec![t("TMPL", r#"{"a": 1"#)], "/TMPL: expected `,` or `}` at character 8"),
        ("CBOU", vec![t("TMPL", r#"{"a": 1, "a": 2}"#)], "/TMPL: the template has `a` twice"),
        ("CBOU", vec![t("TMPL", &deep)], "/TMPL: the template is more than 16 levels deep"),
        (
            "CBOU",
            vec![hole(), para(&[mask(0x110, 0, 1)])],
            "/PARA/1/MASK: register 0x110 is past the last, 0x10F",
        ),
        ("CBOU", vec![hole(), para(&[mask(0, 0, 1), b("TYPE", &[3])])], "/PARA/1/TYPE: there is no type 3"),
    ];
    let sound = || [t("FMT_", "sound"), path(), default(0), t("TMPL", "{}")];
    let check = |section: &str, index: &str, nodes: &[String], expected: &str| {
        let all = declare(section, &[c("0", &sound()), c(index, nodes)]);
        let faults: Vec<_> = all.faults.iter().map(Fault::to_string).collect();
        assert!(
            matches!(&faults[..], [fault] if fault.starts_with(&format!("JSON/{section}/{index}{expected}"))),
            "{faults:?}"
        );
        assert_eq!(all.board.len() + all.inputs.len() + all.outputs.len(), 1);
    };
    cases.iter().for_each(|(section, nodes, expected)| check(section, "1", nodes, expected));
    check("VARI", "0", &sound(), ": it is declared twice");
    check("VARI", "256", &sound(), ": the index must be from 0 to 255");
    check("CBOU", "32768", &sound(), ": no callback can give this result");
}

fn load(nfo: &str) -> Loaded {
    crate::load(&[Selected::new(grf(nfo))], &Environment::default())
}

fn messages(found: Vec<Diagnostic>) -> Vec<String> {
    found.into_iter().map(|found| found.message).collect()
}

#[test]
fn a_newgrf_with_faulty_or_late_declarations_stays_active() {
    let json = c("JSON", &[c("CBOU", &[c("1", &[])])]);
    let loaded = load(&format!("* 14 {json} 00 {HEADER} * 14 {json} 00"));
    assert!(loaded.grfs[0].is_active());
    assert_eq!(
        messages(check::faults(&loaded)),
        [
            "test.grf: sprite 1: JSON/CBOU/1: it has no TMPL",
            "test.grf: sprite 3: JSON: it is ignored, since it comes after Action 8"
        ]
    );
}

#[test]
fn registers_of_nmlc_are_reported() {
    let output = |result, register| {
        c(result, &[t("TMPL", r#"{"a": <1>}"#), c("PARA", &[c("1", &[mask(register, 0, 8)])])])
    };
    let json = c("JSON", &[c("CBOU", &[output("0", 0x7F), output("1", 0x80), output("2", 0x100)])]);
    assert_eq!(
        messages(check::hazards(&load(&format!("* 14 {json} 00 {HEADER}")))),
        ["test.grf: result 1 (JSON/CBOU/1) uses register 0x80, which nmlc keeps for itself"]
    );
}

#[test]
fn a_board_read_needs_a_declaration_and_a_guard() {
    let json = c("JSON", &[c("VARI", &[c("0", &[t("FMT_", "f"), t("PATH", "a"), default(0)])])]);
    let test = c("FTST", &[t("NAME", "gs_json_bridge"), b("SETP", &[4])]);
    let codes = |index: &str, rest: &str| {
        let read = format!("* 02 0A 00 81 76 {index} 00 FF 01 01 80 00 00 02 80");
        let nfo = format!(
            "* 14 {json} {test} 00 {HEADER} * 00 0A 01 01 00 08 00 {read} {rest} * 03 0A 01 00 00 00 00"
        );
        check::hazards(&load(&nfo)).iter().map(|found| found.code).collect::<Vec<_>>()
    };
    let guard = "* 02 0A 00 81 1D 04 01 01 00 00 01 01 00 80";
    assert_eq!(codes("00", ""), ["bridge-no-fallback"]);
    assert_eq!(
        codes("00", &guard.replace("1D 04", "1D 00")),
        ["bridge-no-fallback"],
        "bit 0 is set in any OpenTTD"
    );
    assert_eq!(codes("01", guard), ["bridge-undeclared"]);
    for guard in [
        guard,
        "* 02 0A 01 81 1D 04 01 00 00 80  * 02 0A 00 81 7E 01 00 FF 01 00 00 01 01 00 80",
        "* 02 0A 00 85 0C 00 FF FF 01 00 00 F0 01 F1 01 00 80",
        "* 09 9D 01 00 04 01  * 02 0A 00 81 1A 00 00 00 00 80",
    ] {
        assert_eq!(codes("00", guard), [""; 0], "{guard}");
    }
}
