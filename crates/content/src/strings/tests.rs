//! The cases in `tests/cases/text` hold these rules against the real game.

use super::Param::{Int, Raw};
use super::*;

struct World;

impl Names for World {
    fn name(&self, named: Named, id: i64) -> Option<String> {
        (id == 1).then(|| format!("{named:?} One"))
    }

    fn is_human(&self, company: i64) -> bool {
        company == 0
    }

    fn setting(&self, _: &str) -> Option<i64> {
        None
    }

    fn cargo(&self, id: i64) -> Option<Cargo> {
        let (name, long, short) = *[
            ("Coal", "{WEIGHT_LONG} of coal", "{WEIGHT_LONG}"),
            ("Mail", "{COMMA}{NBSP}bag{P \"\" s} of mail", "{COMMA}{NBSP}bag{P \"\" s}"),
            ("Oil", "{VOLUME_LONG} of oil", "{VOLUME_LONG}"),
        ]
        .get(id as usize)?;
        Some(Cargo { name: name.into(), long: long.into(), short: short.into() })
    }
}

fn load(english: &str, translation: &str) -> (Strings, Vec<Diagnostic>) {
    let files = [("Lang/English.txt", english.as_bytes()), ("Lang/polish.txt", translation.as_bytes())];
    Strings::load(&Package::from_memory("script", &files))
}

fn text(string: u32, params: impl Into<Vec<Param>>) -> Text {
    Text { string, params: params.into() }
}

fn shown(strings: &Strings, text: &Text) -> String {
    strings.render(text, &World).replace('\u{a0}', " ")
}

#[test]
fn renders_each_kind_of_code() {
    for (template, numbers, expected) in [
        ("{RED}{NUM}{}{COMMA} {{}", &[-1234, i64::MIN][..], "-1234\n-9,223,372,036,854,775,808 {"),
        ("{DECIMAL} {ZEROFILL_NUM} {HEX}", &[123456, 2, 7, 3, 255], "1,234.56 007 0xFF"),
        ("{BYTES} {BYTES} {BYTES}", &[1000, 1536, 1023 << 20], "1000 B 1.50 KiB 1023 MiB"),
        ("{CURRENCY_LONG} {CURRENCY_SHORT}", &[-1500, 999_999_500], "-£1,500 £1,000 m"),
        ("{DATE_LONG}, {DATE_SHORT}", &[712_223, 712_282], "1st Jan 1950, March 1950"),
        ("{DATE_ISO} {DATE_TINY}", &[730_544, 0], "2000-02-29 01-01-0"),
        ("{CARGO_LONG}, {CARGO_SHORT}, {CARGO_TINY}", &[0, 1, 1, 2, 2, 3], "1 tonne of coal, 2 bags, 3,000"),
        ("{CARGO_LIST}; {CARGO_LIST}", &[7, 0], "Mail, Coal, Oil; Nothing"),
        ("{TOWN}|{INDUSTRY}|{COMPANY_NUM}", &[1, 2, 0], "Town One||(Company 1)"),
        ("{1:NUM} {0:COMMA} ox{P \"\" en} {P 1 is are}", &[2000, 1], "1 2,000 oxen is"),
        ("{CARGO_LONG} {P is are}", &[1, 5], "5 bags of mail are"),
        ("{UNITS_DAYS_OR_SECONDS} {VELOCITY}", &[1, 160], "1 day 160 km/h"),
    ] {
        let (strings, warnings) = load(&format!("STR_A :{template}"), "");
        assert!(warnings.is_empty(), "{warnings:?}");
        let text = text(0, numbers.iter().copied().map(Int).collect::<Vec<_>>());
        assert_eq!(shown(&strings, &text), expected);
        assert_eq!(strings.check(&text), Ok(Vec::new()));
    }
}

#[test]
fn numbers_strings_in_file_order_however_it_was_saved() {
    let clean = "# comment\nSTR_B\t:b  \n\n; comment\n indented\n### heading\nSTR_A   : a:\n";
    for file in [clean.to_owned(), clean.replace('\n', "\r\n"), format!("\u{feff}{clean}")] {
        let (strings, warnings) = load(&file, "");
        assert_eq!(strings.names().collect::<Vec<_>>(), ["STR_B", "STR_A"]);
        assert_eq!([0, 1, 2].map(|n| shown(&strings, &text(n, []))), ["b", " a:", "(undefined string)"]);
        assert_eq!(warnings.len(), usize::from(file.starts_with('\u{feff}')));
    }
}

#[test]
fn a_nested_text_that_does_not_fit_is_logged_and_shown() {
    let (strings, _) = load("STR_A :[{STRING}]\nSTR_B :{TOWN} {RAW_STRING}\nSTR_C :{STRING2}{NUM}", "");
    let inner = Param::Text(text(1, [Int(1), Raw("{NUM}".into())]));
    let sloppy = text(0, [inner.clone()]);
    assert_eq!(shown(&strings, &sloppy), "[Town One {NUM}]");
    let message = "STR_A(1): {STRING} expects 0 to be consumed, but STR_B consumes 2".into();
    assert_eq!(strings.check(&sloppy), Ok(vec![Complaint { is_error: false, message }]));

    let exact = text(2, [inner, Int(9)]);
    assert_eq!(shown(&strings, &exact), "Town One {NUM}9");
    assert_eq!(strings.check(&exact), Ok(Vec::new()));
}

#[test]
fn api_15_takes_more_parameters_and_invents_none() {
    let (mut strings, _) = load(&format!("STR_A :{}", "{NUM}".repeat(21)), "");
    let ones = |count| text(0, vec![Int(1); count]);
    assert_eq!(strings.check(&ones(21)), Err("STR_A: Too many parameters".into()));
    strings.allow_many_params();
    assert_eq!(shown(&strings, &ones(21)), "1".repeat(21));
    assert_eq!(strings.check(&ones(3)), Err("STR_A(4): Not enough parameters".into()));
}

#[test]
fn translations_follow_their_own_plural_rule_and_fall_back_to_english() {
    let (mut strings, warnings) = load(
        "STR_A :{RAW_STRING}: {NUM} town{P \"\" s}\nSTR_B :{NUM} b{P \"\" s}\n",
        "##plural 7\nSTR_A :{1:NUM} miast{P o a \"\"} ({0:STRING})\nSTR_B :{COMMA}\nSTR_GONE :x\n",
    );
    assert!(strings.select("Polish") && !strings.select("welsh"));
    assert_eq!(shown(&strings, &text(0, [Raw("x".into()), Int(22)])), "22 miasta (x)");
    assert_eq!(shown(&strings, &text(1, [Int(5)])), "5 bs");
    let labels: Vec<_> = warnings[0].labels.iter().map(|label| label.message.as_str()).collect();
    assert_eq!(labels, ["has {COMMA}", "asks for {NUM}"]);
    assert!(warnings[1].message.contains("1 in 1 of the files"), "{warnings:?}");
}

#[test]
fn an_unknown_code_ends_its_string_only() {
    let (strings, warnings) = load("STR_A :a\nSTR_B :b{WIHTE}c", "STR_A :x");
    assert_eq!(shown(&strings, &text(1, [])), "b");
    assert!(warnings[0].message.contains("{WHITE}"));
    let place = &warnings[0].labels[0].place;
    assert_eq!((place.to_string().as_str(), place.column()), ("script/Lang/English.txt:2", 9));
}

#[test]
fn mistakes_that_cost_every_string_are_located() {
    for (english, translation, file) in [
        ("no colon", "", "English"),
        ("STR_A :again", "", "English"),
        ("##gender m f", "", "English"),
        ("STR_B :{G a b}{TOWN}", "", "English"),
        ("STR_B :{STRING.gen}", "", "English"),
        ("STR_B :a\tb", "", "English"),
        ("STR_B :{P a b}", "", "English"),
        ("STR_B :{NUM}{P a}", "", "English"),
        ("STR_B :{0:NUM}{0:TOWN}", "", "English"),
        ("STR_B :{99999999999:NUM}", "", "English"),
        ("STR_B :{WIHTE}", "STR_B :b", "English"),
        ("", "STR_A :{WIHTE}", "polish"),
        ("", "STR_A.gen :a", "polish"),
        ("", "##plural 15", "polish"),
    ] {
        let (strings, warnings) = load(&format!("STR_A :a\n{english}"), &format!("\n{translation}"));
        assert_eq!(strings.names().count(), 0, "{english} {translation}");
        assert_eq!(warnings.last().unwrap().labels[0].place.to_string(), format!("script/Lang/{file}.txt:2"));
    }
}

#[test]
fn texts_that_multiply_themselves_stay_bounded() {
    let file = format!("STR_A :x{}\nSTR_B :{}", "{0:STRING}".repeat(100), "{STRING}".repeat(20));
    let (strings, _) = load(&file, "");
    let nested =
        |string, depth| (0..depth).fold(text(string, []), |inner, _| text(string, [Param::Text(inner)]));
    assert!(shown(&strings, &nested(0, 19)).len() <= 100_000);
    assert!(strings.check(&nested(1, 200)).is_err());
}

#[test]
fn extreme_numbers_render_under_every_code() {
    for name in codes::Code::names().filter(|name| !["P", "G"].contains(name)) {
        let (strings, warnings) = load(&format!("STR_A :<{{{name}}}>"), "");
        assert!(warnings.is_empty(), "{name}");
        for number in [i64::MIN, -1, 0, i32::MAX.into(), i64::MAX] {
            assert!(shown(&strings, &text(0, [Int(number), Int(number)])).ends_with('>'));
        }
    }
}
