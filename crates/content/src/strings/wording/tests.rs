use super::*;
use crate::{Cargo, Named, Names, Param, Strings, Text};

struct NoWorld;

impl Names for NoWorld {
    fn name(&self, _: Named, _: i64) -> Option<String> {
        None
    }
    fn is_human(&self, _: i64) -> bool {
        false
    }
    fn setting(&self, _: &str) -> Option<i64> {
        None
    }
    fn cargo(&self, _: i64) -> Option<Cargo> {
        None
    }
}

fn package(files: &[(&str, impl AsRef<[u8]>)]) -> Package {
    let paths: Vec<_> = files.iter().map(|(language, _)| format!("lang/{language}.txt")).collect();
    let files: Vec<_> = paths.iter().zip(files).map(|(path, file)| (&**path, file.1.as_ref())).collect();
    Package::from_memory("script", &files)
}

fn join(packages: &[Package], oldest_game: u8) -> Vec<Joined> {
    let wordings: Vec<_> = packages.iter().map(|package| Wording::load(package).0).collect();
    let rename = |(at, it): (usize, &Wording)| it.names().iter().map(|name| format!("{name}_{at}")).collect();
    let names: Vec<Vec<_>> = wordings.iter().enumerate().map(rename).collect();
    let section = |(wording, names)| Section { heading: "part".into(), wording, names: Vec::as_slice(names) };
    Wording::join(&wordings.iter().zip(&names).map(section).collect::<Vec<_>>(), oldest_game)
}

/// The joined files as the game takes them, which must be without a complaint.
#[track_caller]
fn load(joined: &[Joined]) -> Strings {
    let files: Vec<_> = joined.iter().map(|file| (&*file.language, &file.text)).collect();
    let (strings, complaints) = Strings::load(&package(&files));
    assert!(complaints.is_empty(), "{}\n{files:?}", complaints[0]);
    strings
}

fn render(strings: &mut Strings, language: &str, string: u32, count: i64) -> String {
    if !strings.select(language) {
        strings.select(ENGLISH);
    }
    strings.render(&Text { string, params: vec![Param::Int(count)] }, &NoWorld)
}

#[test]
fn texts_read_as_they_do_alone_under_other_plural_rules() {
    let english = ("english", "STR_A :{NUM} goal{P \"\" s}");
    let members = [
        package(&[english]),
        package(&[
            english,
            ("polish", "##plural 7\nSTR_A :{NUM} cel{P \"\" e ów}"),
            ("german", "STR_A :{NUM}"),
        ]),
        package(&[
            english,
            ("polish", "STR_A :{NUM} {P cel cele}"),
            ("japanese", "##plural 1\nSTR_A :{NUM}{P 個}"),
        ]),
    ];
    let joined = join(&members, 13);
    assert!(joined.iter().all(|file| !file.has_wrong_plurals));
    let mut together = load(&joined);
    for (number, member) in (0..).zip(&members) {
        let mut alone = Strings::load(member).0;
        for language in ["english", "polish", "german", "japanese"] {
            for count in 0..130 {
                assert_eq!(
                    render(&mut together, language, number, count),
                    render(&mut alone, language, 0, count)
                );
            }
        }
    }
}

#[test]
fn says_when_no_rule_serves_two_translations() {
    let member = |russian| package(&[("english", "STR_A :{NUM}"), ("russian", russian)]);
    let joined = join(&[member("##plural 6\nSTR_A :{NUM} {P a b c}"), member("STR_A :{NUM} {P a b}")], 13);
    assert!(joined[1].has_wrong_plurals);
}

#[test]
fn a_newer_code_is_translated_only_where_every_game_knows_it() {
    let text = "STR_A :{UNITS_DAYS_OR_SECONDS}";
    let members = [package(&[("english", text), ("GERMAN", text), ("english_us", text)])];
    assert_eq!(join(&members, 13)[2].text, "");
    let joined = join(&members, 14);
    assert_eq!((&*joined[1].language, &*joined[2].language), ("english_US", "german"));
    assert!(joined[2].text.contains("{UNITS_DAYS_OR_SECONDS}"));
}

#[test]
fn no_mistake_reaches_the_joined_files() {
    let long = "é".repeat(1020);
    let pieces = [
        "{NUM}",
        "{1:NUM}",
        "{0:TOWN}",
        "{STRING2}",
        "{STRING}",
        "{CARGO_LONG}",
        "{P a b}",
        "{P 1 a \"b c\" d}",
        "{P}",
        "{P 0:1 x y}",
        "{G a b}",
        "{G=m}",
        "{TOWN.gen}",
        "{NOPE}",
        "{",
        "}",
        "{{}",
        "{}",
        "{TINY_FONT}",
        "\t",
        "\u{200b}",
        " text ",
        "{40:NUM}",
        "\n##gender m f\n",
        "\n##plural 6\n",
        "\n##plural 99\n",
        "\nno colon\n",
        "\nSTR_A :",
        "\nSTR_B :",
        "\nSTR_B.gen :",
        "\nSTR_C :",
        "\n:",
        "\r\n",
        &long,
    ];
    let mut state = 1u64;
    let mut file = || {
        let mut piece = |_| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            pieces[(state >> 33) as usize % pieces.len()]
        };
        format!("STR_A :{}", (0..8).map(&mut piece).collect::<String>())
    };
    let good = package(&[("english", "STR_A :{NUM} good"), ("german", "STR_A :{NUM} gut")]);
    for _ in 0..300 {
        let english = file();
        let sloppy = package(&[("english", &english), ("german", &file()), ("czech", &english)]);
        let mut strings = load(&join(&[good.clone(), sloppy.clone()], 13));
        assert_eq!(render(&mut strings, "german", 0, 3), "3 gut");

        let files = Wording::load(&sloppy).0.files();
        let again = package(&files.iter().map(|(language, text)| (&**language, text)).collect::<Vec<_>>());
        assert!(Wording::load(&again).0.starts_with(&Wording::load(&sloppy).0), "{english}");
    }
}

/// `tests/cases/strings/marked_comment` asks the game.
#[test]
fn a_comment_after_a_byte_order_mark_keeps_the_number_that_the_game_gives_it() {
    let script = package(&[("english", "\u{feff}#First\t: a comment\r\nSTR_A :a\r\n")]);
    let (wording, faults) = Wording::load(&script);
    assert!(faults.is_empty());
    assert_eq!(wording.names()[1], "STR_A");
    assert!(Strings::load(&script).0.names().eq(wording.names()));
}
