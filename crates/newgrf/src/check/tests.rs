use super::*;
use crate::{GrfFile, nfo};

/// Loads NewGRFs, each named by its GRFID, whose actions start at sprite 2.
fn checked<T>(environment: &Environment, files: &[(&str, &str)], ask: impl Fn(&Check<'_>) -> T) -> T {
    let select = |(id, body): &(&str, &str)| {
        let bytes = nfo::assemble(&format!("* 08 08 \"{id}\" \"{id}\" 00 00\n{body}")).unwrap();
        Selected::new(GrfFile::parse(*id, bytes).unwrap())
    };
    let selection: Vec<_> = files.iter().map(select).collect();
    let coal_mine =
        Original { name: "Coal Mine".into(), accepts: Vec::new(), produces: vec![Some(Label(*b"COAL"))] };
    ask(&Check::new(&selection, &load(&selection, environment), &[coal_mine]))
}

/// Requires exactly these codes in this order, each with these words.
#[track_caller]
fn finds_in(environment: &Environment, files: &[(&str, &str)], expected: &[(&str, &[&str])]) {
    let found = checked(environment, files, |check| check.findings());
    let texts: Vec<_> = found.iter().map(ToString::to_string).collect();
    assert!(found.iter().map(|it| it.code).eq(expected.iter().map(|it| it.0)), "{}", texts.join("\n"));
    for (text, (_, parts)) in texts.iter().zip(expected) {
        parts.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in\n{text}"));
    }
}

#[track_caller]
fn finds(files: &[(&str, &str)], expected: &[(&str, &[&str])]) {
    finds_in(&Environment::default(), files, expected);
}

const SALT: &str = r#"* 00 0B 02 01 0C  08 1E  17 "SALT""#;
const NO_COAL: &str = "* 00 0B 01 01 01  08 FF";
const FATAL: &str = r#"* 0B 03 7F FF "no" 00 00"#;

#[test]
fn names_both_sprites_when_a_cargo_slot_or_label_is_taken() {
    let wool = r#"* 00 0B 02 01 0C  08 1F  17 "WOOL""#;
    let words = ["BBBB takes", "slot 0C: sprite 2 of BBBB puts WOOL in place of SALT, from sprite 2 of AAAA"];
    finds(&[("AAAA", SALT), ("BBBB", wool)], &[("cargo-taken", &words)]);
    let lower = r#"* 00 0B 02 01 0B  08 1F  17 "SALT""#;
    finds(
        &[("AAAA", SALT), ("BBBB", lower)],
        &[("cargo-taken", &["BBBB takes", "slot 0C from sprite 2 of AAAA is not"])],
    );
    finds(
        &[("AAAA", SALT), ("BBBB", r"* 00 0B 01 01 0C  12 \d9")],
        &[("cargo-changed", &["BBBB changes SALT"])],
    );
    finds(&[("AAAA", SALT), ("BBBB", NO_COAL)], &[]);
}

#[test]
fn names_the_remover_of_a_cargo_however_it_is_needed() {
    let table = r#"* 00 08 01 01 00  09 "COAL""#;
    for (user, words) in [
        ("* 00 0A 03 01 05  08 00  25 00  26 01 00", "industry 05 (Coal Mine) needs it at sprite 3 of AAAA"),
        ("* 00 0A 01 01 05  08 00", "industry 05 (Coal Mine) needs it at sprite 3"),
        ("* 00 09 02 01 07  08 00  0A 00 08", "industry tile 07 needs it"),
        ("* 00 07 02 01 09  08 00  23 01 00 08", "house 09 needs it"),
    ] {
        let (user, words) =
            (format!("{table} {user}"), ["COAL: sprite 2 of BBBB removes it from slot 01", words]);
        finds(&[("AAAA", &user), ("BBBB", NO_COAL)], &[("cargo-missing", &words)]);
        finds(&[("BBBB", NO_COAL), ("AAAA", &user)], &[("cargo-missing", &words)]);
        finds(&[("AAAA", &format!("{NO_COAL} {user}"))], &[]);
    }
}

#[test]
fn reports_a_lost_override_and_hidden_sprites() {
    let body = r"* 00 0A 02 01 00  08 00  09 00  * 0A 01 01 \w2011  image 1 1 01";
    let lost = ["original industry 00 (Coal Mine): sprite 2 of AAAA comes first, so sprite 2 of BBBB"];
    let hidden = ["sprite 2011, where sprite 4 of BBBB hides sprite 4 of AAAA"];
    finds(&[("AAAA", body), ("BBBB", body)], &[("override-taken", &lost), ("sprites-replaced", &hidden)]);
}

#[test]
fn vehicles_clash_only_without_the_engine_pool() {
    let files = [("AAAA", r"* 00 00 01 01 05  09 \w100"), ("BBBB", r"* 00 00 01 01 05  09 \w200")];
    finds(&files, &[]);
    let mut environment = Environment::default();
    environment.settings.dynamic_engines = 0;
    finds_in(
        &environment,
        &files,
        &[("vehicle-taken", &["train ID 05: sprite 2 of BBBB changes what sprite 2 of AAAA"])],
    );
}

#[test]
fn reports_a_claim_that_another_ignores() {
    let claim = r"* 0D 00 00 FF 00 \dx0C  * 0D 00 00 03 FE FF 0B \w1";
    finds(
        &[("AAAA", claim), ("BBBB", SALT)],
        &[("claim-ignored", &["sprite 3 of AAAA claims it, and sprite 2 of BBBB"])],
    );
}

#[test]
fn blames_only_those_that_made_the_difference() {
    let culprits = |files: &[(&str, &str)]| {
        checked(&Environment::default(), files, |check| {
            check.culprits(0).iter().map(|it| (it.grf, it.seen_at)).collect::<Vec<_>>()
        })
    };
    let shuns = format!(r#"* 07 88 04 09 "BBBB" 01  * 0C  * 07 88 04 0A "CCCC" 01  {FATAL}"#);
    assert_eq!(culprits(&[("AAAA", &shuns), ("BBBB", ""), ("CCCC", "")]), [(2, Some(4))]);
    let needs_coal = format!(r#"* 07 88 04 0C "COAL" 01  {FATAL}"#);
    assert_eq!(culprits(&[("AAAA", &needs_coal), ("BBBB", ""), ("CCCC", NO_COAL)]), [(2, None)]);
    assert_eq!(
        culprits(&[("AAAA", &needs_coal), ("BBBB", NO_COAL), ("CCCC", NO_COAL)]),
        [(1, None), (2, None)]
    );
    assert_eq!(culprits(&[("AAAA", FATAL), ("BBBB", "")]), []);
}

#[test]
fn finds_an_order_that_takes_several_moves() {
    let after = |id| format!(r#"* 07 88 04 06 "{id}" 01  {FATAL}"#);
    let (a, b, c) = (after("BBBB"), after("CCCC"), after("DDDD"));
    let files = [("AAAA", a.as_str()), ("BBBB", &b), ("CCCC", &c), ("DDDD", "")];
    finds(&files, &[("load-order", &["order works", "DDDD, CCCC, BBBB, AAAA"])]);
    finds(&[("AAAA", &a), ("BBBB", &after("AAAA"))], &[]);
}

#[test]
fn moves_only_those_that_it_must() {
    let after = format!(r#"* 07 88 04 06 "DDDD" 01  {FATAL}"#);
    let files = [("AAAA", ""), ("BBBB", after.as_str()), ("CCCC", ""), ("DDDD", ""), ("EEEE", "")];
    finds(&files, &[("load-order", &["AAAA, DDDD, CCCC, BBBB, EEEE"])]);
    let checks = r"* 0D 00 00 FF 00 \dx11  * 0D 00 00 02 FE FF 0B \w1";
    let marks = r"* 0D 00 00 FF 00 \dx11  * 0D 00 00 03 FE FF 0B \w1";
    finds(&[("AAAA", marks), ("BBBB", checks)], &[("load-order", &["BBBB, AAAA"])]);
}

#[test]
fn suggests_an_order_that_ends_a_clash_but_none_that_starts_one() {
    let clears = "* 00 0B 01 01 0C  08 FF";
    finds(
        &[("AAAA", SALT), ("BBBB", clears)],
        &[("cargo-taken", &["removes SALT"]), ("load-order", &["BBBB, AAAA"])],
    );
    let wary = format!(r#"* 09 88 04 07 "AAAA" 01  {FATAL}  * 00 0B 02 01 0C  08 1F  17 "WOOL""#);
    finds(&[("AAAA", SALT), ("BBBB", &wary)], &[]);
}

#[test]
fn warns_of_what_the_design_of_resource_management_rules_out() {
    let differ: (_, &[_]) =
        ("grm-profiles-differ", &["find for 1 cargo ID gives 00 in OpenTTD, and gives 0B in TTDPatch"]);
    finds(
        &[("AAAA", r"* 0D 00 00 01 FE FF 0B \w1")],
        &[("grm-unsafe", &["sprite 2: find for 1 cargo ID is forbidden"]), differ],
    );
    finds(
        &[("AAAA", r"* 0D 00 00 00 FE FF 02 \w2")],
        &[("grm-unsafe", &["reserve for 2 ship IDs is unsafe"])],
    );
    finds(
        &[("AAAA", r"* 0D 00 00 06 FE FF 08 \w1")],
        &[("grm-unsafe", &["get owner for 1 sprite is forbidden"])],
    );
    finds(&[("AAAA", r"* 0D 99 00 FF 00 \d5")], &[("grm-profiles-differ", &["variable 99"])]);
}

#[test]
fn warns_of_a_claim_before_the_last_check() {
    let slot = r"* 0D 00 00 FF 00 \dx11";
    let (check, mark) = (r"* 0D 00 00 02 FE FF 0B \w1", r"* 0D 00 00 03 FE FF 0B \w1");
    let (find, reserve) = (r"* 0D 01 00 01 FE FF 08 \w9", r"* 0D 01 00 00 FE FF 08 \w9");
    finds(&[("AAAA", &format!("{slot} {check} {find} {mark} {reserve}"))], &[]);
    let words = ["claims resources at sprite 4", "sprite 5: reserve for 9 sprites can still disable it"];
    finds(&[("AAAA", &format!("{slot} {check} {mark} {reserve}"))], &[("grm-early-claim", &words)]);
}

#[test]
fn says_that_the_game_will_not_read_proposal_1() {
    finds(
        &[("AAAA", "* 01 89 01 01 05  image 1 1 01")],
        &[("action1-proposal-1", &["sprite 2: the game leaves"])],
    );
    finds(&[("AAAA", "* 01 09 00 05 01 01  image 1 1 01")], &[]);
}

#[test]
fn warns_where_the_game_leaves_the_design_for_many_cargoes() {
    let set = |properties: &str, chain: &str| {
        format!(
            r#"* 00 08 01 05 00  09 "COAL" "WOOD" "IORE" "STEL" "NONE"
               * 00 0A 05 01 00  08 00  25 00  {properties}  {chain}  * 03 0A 01 00 00 \w0"#
        )
    };
    let four =
        r"* 02 0A 00 81 10 00 FF 04  \wx8000 00 00  \wx8001 01 01  \wx8002 02 02  \wx8003 03 03  \wx80FF";
    let (all, flag) = ("26 04 00 01 02 03", r"1A \dx40000");
    finds(&[("AAAA", &set(&format!("22 10 {all} {flag}"), four))], &[]);
    for (properties, chain, words) in [
        (
            format!("22 10 26 01 00 {flag}"),
            four,
            "callback 14B at sprite 4 gives WOOD, which its properties do not",
        ),
        (format!(r"22 10 {all} 1A \d0"), four, "gives more than 3 inputs"),
        (
            format!("22 00 {all} {flag}"),
            r"* 02 0A 00 81 69 01 00 FF 00 \w0",
            "sprite 4 reads variable 69 for the input WOOD",
        ),
        (
            format!("21 04 {all} {flag}"),
            "* 02 0A 00 02 00 01 04 00 00",
            "sprite 4 names NONE, which is not in the game",
        ),
    ] {
        finds(&[("AAAA", &set(&properties, chain))], &[("many-cargo", &[words])]);
    }
}
