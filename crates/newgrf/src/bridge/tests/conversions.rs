//! From JSON to registers and back.

use super::*;
use crate::callbacks::Registers;

fn input(nodes: &[String]) -> Input {
    let mut declarations = declare("CBIN", &[c("7", &[&[t("FMT_", "bar")], nodes].concat())]);
    assert_eq!(declarations.faults, []);
    declarations.inputs.remove("bar").unwrap()
}

fn output(nodes: &[String]) -> Output {
    let mut declarations = declare("CBOU", &[c("3", nodes)]);
    assert_eq!(declarations.faults, []);
    declarations.outputs.remove(&3).unwrap()
}

fn send(input: &Input, text: &str) -> Result<Vec<(u16, u32)>, String> {
    input.registers(&json(text)).map_err(|invalid| invalid.to_string())
}

fn answer(output: &Output, registers: &[(u16, u32)]) -> Data {
    output.data(&output.read(&Registers::from(registers)))
}

fn levels() -> String {
    c("VALU", &[t("1", "low"), t("2", "high")])
}

#[test]
fn an_input_template_matches_by_name_and_position() {
    let input = input(&[
        t("TMPL", r#"{ "ProductionLevel": <1>, "InputCargoEfficiency": [ <1>, <2> ] }"#),
        c("PARA", &[c("1", &[mask(0, 0, 8), levels()]), c("2", &[mask(0, 8, 8), default(9)])]),
    ]);
    assert_eq!(input.index, 7);
    let send = |level: &str, efficiency: &str| {
        send(
            &input,
            &format!(
                r#"{{"ProductionLevel": {level}, "InputCargoEfficiency": {efficiency}, "Other": [{{}}]}}"#
            ),
        )
    };
    assert_eq!(send("5", "[5, 6]"), Ok(vec![(0, 0x0605)]));
    assert_eq!(send("5", "[5, 6, 7]"), Ok(vec![(0, 0x0605)]), "further items are dropped");
    assert_eq!(send("5", "[5]"), Ok(vec![(0, 0x0905)]), "missing items take their default");
    assert_eq!(send("true", "[1, false]"), Ok(vec![(0, 1)]));
    assert_eq!(send(r#""high""#, "[2, 0]"), Ok(vec![(0, 2)]));
    for (level, efficiency, message) in [
        ("5", "[4, 6]", "`InputCargoEfficiency[0]` must equal `ProductionLevel`"),
        ("-1", "[255]", "`InputCargoEfficiency[0]` must equal `ProductionLevel`"),
        ("5", "[]", "`InputCargoEfficiency[0]` is missing"),
        ("5", "5", "`InputCargoEfficiency` is an integer, not an array"),
        ("5", "[5, {}]", "`InputCargoEfficiency[1]` is a table, not a single value"),
        ("5", r#"[5, "low"]"#, "`InputCargoEfficiency[1]` is a string, not an integer or a boolean"),
        (r#""High""#, "[2]", r#"`ProductionLevel` is "High", which is not one of "low", "high""#),
    ] {
        assert_eq!(send(level, efficiency), Err(message.to_owned()));
    }
    assert_eq!(input.example(), json(r#"{"ProductionLevel": "low", "InputCargoEfficiency": ["low", 9]}"#));
}

#[test]
fn a_value_that_an_input_template_spells_out_must_agree() {
    let input = input(&[t("TMPL", r#"{"version": 2}"#)]);
    assert_eq!(send(&input, r#"{"version": 2}"#), Ok(vec![]));
    assert_eq!(send(&input, "{}"), Ok(vec![]));
    assert_eq!(send(&input, r#"{"version": 3}"#), Err("`version` must be 2".to_owned()));
}

#[test]
fn an_input_of_n_bits_takes_signed_and_unsigned_numbers() {
    for bits in [1, 2, 8, 31, 32] {
        let input = input(&[c("PARA", &[c("1", &[t("PATH", "a.b[1]"), mask(0xFF, 32 - bits, bits)])])]);
        let send = |number: i64| send(&input, &format!(r#"{{"a": {{"b": [0, {number}]}}}}"#));
        let (least, most) = (-(1 << (bits - 1)), (1 << bits) - 1);
        assert_eq!(send(least), Ok(vec![(0xFF, 1 << 31)]));
        assert_eq!(send(most), Ok(vec![(0xFF, u32::MAX << (32 - bits))]));
        for number in [least - 1, most + 1] {
            assert_eq!(
                send(number),
                Err(format!("`a.b[1]` is {number}, and its {bits} bits take {least} to {most}"))
            );
        }
    }
}

#[test]
fn an_output_template_keeps_its_fixed_parts() {
    let output = output(&[
        t("TMPL", r#"{ "Supports": ["GSProduction"], "Production": <1>, "Technology": <2> }"#),
        c("PARA", &[c("1", &[mask(0x10F, 0, 32)]), c("2", &[mask(0, 4, 4), levels()])]),
    ]);
    let expected = |technology| {
        json(&format!(
            r#"{{"Supports": ["GSProduction"], "Production": 4294967295, "Technology": {technology}}}"#
        ))
    };
    assert_eq!(answer(&output, &[(0x10F, u32::MAX), (0, 0xF2F)]), expected(r#""high""#));
    assert_eq!(answer(&output, &[(0x10F, u32::MAX), (0, 0x30)]), expected("3"), "a number without a name");
}

#[test]
fn output_types_are_unsigned_boolean_and_signed() {
    let field = |id, kind| c(id, &[b("TYPE", &[kind]), mask(1, 8, 4), c("VALU", &[t("-1", "none")])]);
    let output = output(&[
        t("TMPL", r#"{"a": [<1>, <2>, <3>, <1>]}"#),
        c("PARA", &[field("1", 0), field("2", 1), field("3", 2)]),
    ]);
    assert_eq!(answer(&output, &[(1, 0xE00)]), json(r#"{"a": [14, true, -2, 14]}"#));
    assert_eq!(answer(&output, &[(1, 0xF0FF)]), json(r#"{"a": [0, false, 0, 0]}"#));
    assert_eq!(answer(&output, &[(1, 0xF00)]), json(r#"{"a": ["none", true, "none", "none"]}"#));
}

#[test]
fn the_board_gives_the_default_for_whatever_does_not_fit() {
    let nodes = [t("FMT_", "bar"), t("PATH", "Foo.Bar[2].Doh"), default(-7), levels()];
    let declarations = declare("VARI", &[c("255", &nodes)]);
    let read = |entry: &str| declarations.board[&255].value(&json(entry)) as i32;
    let with = |value| read(&format!(r#"{{"Foo": {{"Bar": [0, 0, {{"Doh": {value}}}]}}}}"#));
    assert_eq!(["123", "-5", "4294967295", "true", "false", r#""high""#].map(with), [123, -5, -1, 1, 0, 2]);
    assert_eq!(["[1]", "{}", r#""middle""#, "4294967296"].map(with), [-7; 4]);
    assert_eq!(["{}", r#"{"Foo": 1}"#, r#"{"Foo": {"Bar": [1]}}"#].map(read), [-7; 3]);
    assert_eq!(declarations.board_examples()["bar"], json(r#"{"Foo": {"Bar": [0, 0, {"Doh": "low"}]}}"#));
}

#[test]
fn text_is_raw_utf8_in_any_language() {
    // Þ would switch a NewGRF's other strings to UTF-8 and be dropped.
    let name = t("FMT_", "Þökonomie").replace(" 7F ", " 02 ");
    assert!(declare("CBIN", &[c("0", &[name])]).inputs.contains_key("Þökonomie"));
}

#[test]
fn data_is_limited_in_depth_and_size() {
    let nested =
        |levels| (1..levels).fold(Data::default(), |inner, _| Data::Table([("a".to_owned(), inner)].into()));
    assert_eq!(nested(16).check(), Ok(()));
    assert_eq!(
        nested(17).check().unwrap_err().to_string(),
        format!("`a{}` lies more than 16 levels deep", ".a".repeat(15))
    );

    let padded = |length| {
        json(r#"{"a": [-10, 0, true, false, "\n\u0001é\"", [], {}]}"#).with_member("z", "x".repeat(length))
    };
    let room = MOST_BYTES - padded(0).to_string().len();
    assert_eq!(padded(room).check(), Ok(()));
    assert_eq!(padded(room + 1).check().unwrap_err().to_string(), "`z` takes the data past 64 KiB");
}

impl Data {
    fn with_member(mut self, name: &str, text: String) -> Self {
        if let Self::Table(members) = &mut self {
            members.insert(name.to_owned(), Self::Text(text));
        }
        self
    }
}

#[test]
fn values_survive_the_way_to_registers_and_back() {
    let mut state = 1u64;
    let mut below = |limit: u64| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 24) % limit
    };
    for _ in 0..500 {
        let (mut inputs, mut outputs, mut members) = (String::new(), String::new(), Vec::new());
        let (mut register, mut first_bit) = (below(200), 0);
        for field in 0..1 + below(12) {
            let bits = 1 + below(32);
            if first_bit + bits > 32 {
                (register, first_bit) = (register + 1, 0);
            }
            let number = below(1 << bits) as i64;
            let (kind, values, value) = match below(4) {
                0 => ("unsigned", String::new(), Data::Integer(number)),
                1 => ("signed", String::new(), Data::Integer(number - (1 << (bits - 1)))),
                2 => ("boolean", String::new(), Data::Boolean(number % 2 == 1)),
                _ => (
                    "signed",
                    format!("\"é\\\"\" = {}", number - (1 << (bits - 1))),
                    Data::Text("é\"".to_owned()),
                ),
            };
            let path = [format!("f{field}"), format!("group.f{field}"), format!("f{field}[0].x")]
                [below(3) as usize]
                .clone();
            let place = format!(
                "register = {register}, first-bit = {first_bit}, bits = {bits}, values = {{ {values} }}"
            );
            inputs += &format!("fields.\"{path}\" = {{ {place} }}\n");
            outputs += &format!("fields.\"{path}\" = {{ {place}, type = \"{kind}\" }}\n");
            members.push((Path::parse(&path).unwrap(), value));
            first_bit += bits;
        }
        let toml = format!("[[input]]\nindex = 0\nformat = \"f\"\n{inputs}[[output]]\nresult = 0\n{outputs}");
        let bytes = manifest(&toml).unwrap().attach(&grf(HEADER)).unwrap();
        let bridge = GrfFile::parse("test.grf", bytes).unwrap().bridge;
        let data = Data::with(members.iter().map(|(path, value)| (path, value.clone())));
        assert_eq!(
            answer(&bridge.outputs[&0], &bridge.inputs["f"].registers(&data).unwrap()),
            data,
            "{toml}"
        );
    }
}
