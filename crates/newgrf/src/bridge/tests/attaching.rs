//! The TOML file, its schema, and adding it to a NewGRF.

use std::collections::BTreeSet;

use super::*;
use crate::Sprite;

const TOML: &str = r#"
feature-bit = 5

[[board]]
index = 2
format = "weather"
path = "sky.state"
default = "clear"
values = { clear = 4, storm = -1 }

[[input]]
index = 1
format = "order"
template = '{"amounts": [<first>, <second>]}'
fields.second = { register = 3, first-bit = 8, default = true }
fields.first = { register = 3, bits = 8 }

[[output]]
result = 9
fields."stock[0]" = { register = 0 }
fields."stock[1]" = { register = 1, type = "signed" }
fields."state.open" = { register = 2, type = "boolean" }
"#;

fn attach(toml: &str, file: &GrfFile) -> GrfFile {
    GrfFile::parse("test.grf", manifest(toml).unwrap().attach(file).unwrap()).unwrap()
}

#[test]
fn attaching_adds_one_sprite_and_replaces_an_earlier_one() {
    let nfo = format!("{HEADER} * 01 09 01 01 image 8 4 C6");
    for bytes in [nfo::assemble(&nfo), nfo::assemble_container_1(&nfo)] {
        let plain = GrfFile::parse("test.grf", bytes.unwrap()).unwrap();
        let once = attach(TOML, &plain);
        let bridge = &once.bridge;
        assert_eq!(bridge.board[&2].default, 4);
        assert_eq!(bridge.inputs["order"].registers(&json(r#"{"amounts": [7]}"#)), Ok(vec![(3, 0x107)]));
        assert_eq!(bridge.outputs[&9].example(), json(r#"{"stock": [0, 0], "state": {"open": false}}"#));
        assert_eq!((once.header, once.container.pseudo(0)), (2, Some(&[4, 0, 0, 0][..])));
        match once.container.sprite(4) {
            Some(Sprite::Stored(images)) => assert_eq!(images.len(), 1),
            other => assert!(matches!(other, Some(Sprite::Inline(_)))),
        }

        assert_eq!(attach(TOML, &once).container.bytes(), once.container.bytes());
        assert_eq!(attach("", &once).container.bytes(), attach("", &plain).container.bytes());
        let loaded = crate::load(&[crate::Selected::new(once)], &crate::Environment::default());
        assert_eq!(loaded.grfs[0].platform, 1 | 1 << 5);
    }
}

#[test]
fn declarations_in_the_source_are_not_overridden() {
    let file = grf(&format!("* 14 {} {} 00 {HEADER}", c("INFO", &[]), c("JSON", &[])));
    let error = manifest(TOML).unwrap().attach(&file).unwrap_err();
    assert_eq!(error.message, "test.grf: it has declarations of its own in sprite 1");
}

#[test]
fn container_1_cannot_take_a_long_sprite() {
    let file = GrfFile::parse("test.grf", nfo::assemble_container_1(HEADER).unwrap()).unwrap();
    let output = |result| {
        format!("[[output]]\nresult = {result}\ntemplate = '{{\"a\": \"{}\"}}'\n", "x".repeat(40_000))
    };
    let long = manifest(&(output(0) + &output(1))).unwrap();
    assert!(long.attach(&file).unwrap_err().message.contains("no sprite of it can hold"));
    assert!(long.attach(&grf(HEADER)).is_ok());
}

#[test]
fn a_fault_in_the_file_is_shown_at_its_line() {
    for (from, to, line, message) in [
        ("feature-bit = 5", "feature-bit = 0", 2, "the feature test can set bits 4 to 31"),
        ("index = 2", "index = 256", 5, "invalid value: integer `256`"),
        (r#"default = "clear""#, r#"default = "fog""#, 4, "`default` must be"),
        ("storm = -1", "storm = 4294967296", 4, "4294967296 does not fit in 32 bits"),
        (r#""weather""#, r#""a\u0000b""#, 4, r#""a\u0000b" holds a zero byte"#),
        ("<second>", "<third>", 14, "the template has `<third>`, which is not among the fields"),
        ("bits = 8 }", "bits = 9 }", 16, "its bits overlap"),
        ("bits = 8 }", "bit = 8 }", 16, "unknown field `bit`"),
        ("stock[1]", "stock[2]", 21, "`stock[2]` clashes with an earlier field, or skips an item"),
        ("state.open", "stock", 22, "`stock` clashes"),
    ] {
        let errors = manifest(&TOML.replace(from, to)).unwrap_err();
        assert!(errors[0].message.starts_with(message), "{}", errors[0]);
        assert_eq!(errors[0].labels[0].place.line(), line, "{}", errors[0]);
    }
    assert!(manifest(&TOML.replace('\n', "\r\n")).is_ok());
}

#[test]
fn the_schema_has_the_keys_that_the_reader_takes() {
    let schema: serde_json::Value = serde_json::from_str(SCHEMA).unwrap();
    for (toml, pointer) in [
        ("x = 0", ""),
        ("board = [{ x = 0 }]", "/definitions/board"),
        ("input = [{ x = 0 }]", "/definitions/input"),
        ("input = [{ fields.a.x = 0 }]", "/definitions/input-field"),
        ("output = [{ x = 0 }]", "/definitions/output"),
        ("output = [{ fields.a.x = 0 }]", "/definitions/output-field"),
    ] {
        let message = manifest(toml).unwrap_err().remove(0).message;
        let taken: BTreeSet<&str> = message.split('`').skip(3).step_by(2).collect();
        let described = schema.pointer(&format!("{pointer}/properties")).unwrap().as_object().unwrap();
        assert_eq!(taken, described.keys().map(String::as_str).collect(), "{message}");
    }
}
