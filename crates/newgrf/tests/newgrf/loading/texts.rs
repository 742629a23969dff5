//! Languages, string codes and messages.

use coupler_newgrf::{Argument, Arguments, Environment, Language, Level, Loaded, TextId};

use super::{load, load_in};

const FIRST: TextId = TextId { grf: 0, id: 0xD000 };

fn speaking(name: &str, source: &str) -> Loaded {
    load_in(Environment { language: Language::named(name).unwrap(), ..Environment::default() }, source)
}

/// Renders the first of some texts, which are numbered from D000.
fn render(texts: &str, arguments: Arguments<'_>) -> String {
    let loaded = load(&format!("grf TEXT \n * 04 48 FF 20 00 D0 {texts} 00"));
    loaded.render(FIRST, arguments, &mut |argument| argument.to_string()).unwrap()
}

#[test]
fn languages_go_by_file_name_or_locale() {
    let named = |name| Language::named(name).map(|language| language.0);
    assert_eq!(["german.lng", "de_AT.UTF-8", "DE"].map(named), [Some(2); 3]);
    assert_eq!(["en", "en_US", "english_US.lng", "pt", "pt-BR"].map(named), [1, 0, 0, 0x36, 0x37].map(Some));
    assert_eq!(["C", "", "klingon"].map(named), [None; 3]);
}

#[test]
fn a_text_falls_back_on_any_language_and_then_on_english() {
    let source = r#"grf TEXT
        * 04 48 80 02 \wxD000 "color" 00 "truck" 00
        * 04 48 FF 01 \wxD000 "any" 00
        * 04 48 82 03 \wxD000 "Farbe" 00 "Laster" 00 "nur" 00"#;
    let texts = |name| [0, 1, 2].map(|n| speaking(name, source).text(TextId { id: 0xD000 + n, ..FIRST }));
    let some = |text: &str| Some(text.to_string());
    assert_eq!(texts("de"), [some("Farbe"), some("Laster"), some("nur")]);
    assert_eq!(texts("fr"), [some("any"), some("truck"), None]);
}

#[test]
fn old_files_have_a_bit_for_each_language() {
    let source = r#"grf TEXT
        * 08 06 "TEXT" 00 00
        * 04 48 9F 01 \wxD000 "all" 00
        * 04 48 8C 01 \wxD000 "two" 00"#;
    assert_eq!(
        ["en", "de", "fr", "es"].map(|it| speaking(it, source).text(FIRST).unwrap()),
        ["all", "two", "two", "all"]
    );
}

#[test]
fn another_newgrf_can_translate() {
    let source = r#"grf TEXT
        * 04 48 FF 01 \wxD000 "mine" 00
        grf TRAN
        * 13 "TEXT" 02 01 \wxD000 "Bergwerk" 00"#;
    assert_eq!(["en", "de"].map(|name| speaking(name, source).text(FIRST).unwrap()), ["mine", "Bergwerk"]);
}

#[test]
fn messages_are_in_the_users_language_and_given_once() {
    let source = r#"grf SAYS
        * 0B 81 02 FF "Achtung" 00
        * 0B 01 01 FF "Mind" 00
        * 0B 00 7F 04 "FIRS" 00
        * 0B 03 02 FF "ÞNicht für " EE 82 80 00"#;
    let messages = |name| -> Vec<_> {
        speaking(name, source).grfs[0].messages.iter().map(|it| (it.level, it.text.clone())).collect()
    };
    let order = (Level::Notice, "SAYS.grf has to come before FIRS in the list".to_string());
    assert_eq!(messages("en"), [(Level::Warning, "Mind".into()), order.clone()]);
    assert_eq!(
        messages("de"),
        [(Level::Warning, "Achtung".into()), order, (Level::Fatal, "Nicht für SAYS.grf".into())]
    );
}

#[test]
fn codes_are_bytes_in_latin_1_and_private_characters_in_utf_8() {
    let stack = Arguments::Stack(&[7]);
    assert_eq!(render(r#"8B "caf" E9 0D 9E 7B 1B"#, stack), "café\n€7?");
    assert_eq!(render(r#""Þ" EE 82 8B "café {" EE 81 BB "}" 98 1B"#, stack), "café {7}?");
    assert_eq!(render(r#""cut" 81 01"#, stack), "cut");
}

#[test]
fn codes_consume_the_stack_byte_by_byte() {
    let stack = Arguments::Stack(&[0xFFFE_02FF, 0x0004_0003]);
    assert_eq!(render(r#"7D " " 7D " " 7C " " 85 7E"#, stack), "-1 2 -2 4");
    assert_eq!(render(r#"86 7E " " 9A 07 " " 9A 03 01 01 7E"#, stack), "4 2FF 257");
    assert_eq!(render(r#""<" 80 81 01 D4 ">" 00 "b" 7E"#, Arguments::Stack(&[0x0005_D001, 6])), "<b5b6>");
}

#[test]
fn the_game_words_cargoes_and_its_own_texts() {
    let loaded = load(
        r"grf TEXT
        * 04 48 FF 01 \wxD000 9A 1B 9A 1E 81 0F 20 00",
    );
    let mut shown = Vec::new();
    loaded.render(FIRST, Arguments::Stack(&[0x0020_0002, 0x1F]), &mut |it| {
        shown.push(it);
        String::new()
    });
    let amount = Argument::CargoAmount { slot: Some(2), amount: 32, has_name: true, has_unit: true };
    assert_eq!(shown, [amount, Argument::CargoName { slot: None }, Argument::Original(0x200F)]);
}

#[test]
fn an_amount_chooses_its_plural() {
    let text = r#"7C " bag" 9A 15 80 9A 10 01 9A 11 "s" 9A 12 9A 14 9A 10 01 "x" 9A 11 "." 9A 12"#;
    assert_eq!([1, 70_000].map(|amount| render(text, Arguments::Amount(amount))), ["1 bag.", "70000 bags."]);
}

#[test]
fn a_text_that_includes_itself_comes_to_an_end() {
    let text = render(&format!(r#"81 01 D0 00 "a" {}"#, "81 01 D0 ".repeat(20)), Arguments::Amount(0));
    assert!(text.starts_with("aaa") && text.ends_with('…') && text.len() < 1 << 20);
}
