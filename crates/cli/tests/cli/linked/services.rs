//! Texts, random numbers and adapters. The two-script tests in `together` cover the other services.

use super::{Cast, Log, Play, Stage};

/// The members' strings: plain, nested as declared, nested beyond what is declared, and long.
const STRINGS: &str = "STR_PLAIN :plain\nSTR_TWO :two{NUM}{NUM}\nSTR_NEST :nest {STRING2} {NUM}\nSTR_LOOSE :loose {STRING}\n\
    STR_LONG :{NUM}{NUM}{NUM}{NUM}{NUM}{NUM}{NUM}{NUM}{NUM}\n";

/// Each text with what it reads as.
const TEXTS: [(&str, &str); 9] = [
    ("\"raw\"", "raw"),
    ("GSText(GSText.STR_PLAIN)", "plain"),
    ("GSText(GSText.STR_TWO, 1, 2)", "two 1 2"),
    ("GSText(GSText.STR_TWO, 1)", "two 1 0"),
    ("GSText(GSText.STR_TWO, 1, 2, 3, 4)", "two 1 2"),
    ("GSText(GSText.STR_NEST, GSText(GSText.STR_TWO).AddParam(1).AddParam(2), 3)", "nest two 1 2 3"),
    ("GSText(GSText.STR_LOOSE, GSText(GSText.STR_TWO, 1, 2))", "loose two 1 2"),
    ("GSText(GSText.STR_LONG, 1, 2, 3, 4, 5, 6, 7, 8, 9)", "123456789"),
    (
        "(function() { local t = GSText(GSText.STR_TWO); t.SetParam(2, 6); t.param_1 = 5; return t; })()",
        "two 5 6",
    ),
];

/// The game has no getter for a town's text, so this has each joined text name a sign instead, and logs that.
/// That name must stay under 32 letters.
pub(super) const SPY: &str = "
    ::_coupler.Commands.by_name[\"GSTown.SetText\"].native = function(town, text) {
        local game = ::_coupler, sign = game.Original(\"GSSign\", \"BuildSign\")(1000, text);
        print(game.Original(\"GSSign\", \"GetName\")(sign));
        return true;
    }";

pub(super) fn letters(text: &str) -> String {
    text.chars().filter(|letter| letter.is_ascii_alphanumeric()).collect()
}

fn with_strings(bodies: &[&str]) -> Cast {
    let cast = Cast::of(bodies);
    cast.names.iter().for_each(|name| _ = cast.sandbox.write(&format!("{name}/lang/english.txt"), STRINGS));
    cast
}

#[test]
fn every_pair_of_texts_is_joined_whole() {
    let set = |text_of: fn(usize) -> usize| -> String {
        (0..TEXTS.len().pow(2))
            .map(|pair| format!("GSTown.SetText({pair}, {});\n", TEXTS[text_of(pair)].0))
            .collect()
    };
    // Beta sets its texts first, and they still come second.
    let cast = with_strings(&[
        &format!("Sleep(150); {}", set(|pair| pair / TEXTS.len())),
        &format!("{SPY}\n{}", set(|pair| pair % TEXTS.len())),
    ]);
    cast.on_each_stage(400, |log, stage| {
        let is_13 = matches!(stage, Stage::Game { release: 13, .. });
        let joined = |first: &str, second: &str| {
            let is_left_out = is_13 && (first == "raw") != (second == "raw");
            letters(first) + &letters(if is_left_out { "" } else { second })
        };
        let expected: Vec<_> =
            TEXTS.iter().flat_map(|first| TEXTS.map(|second| joined(first.1, second.1))).collect();
        assert_eq!(log.of(0).into_iter().map(letters).collect::<Vec<_>>(), expected, "in {stage}");
        assert_eq!(log.0.contains("is not shown"), is_13, "in {stage}");
    });
}

#[test]
fn texts_are_replaced_cleared_saved_and_left_out_where_there_is_no_room() {
    let (long, two) = (TEXTS[7].0, TEXTS[2].0);
    let cast = with_strings(&[
        &format!("{SPY}\nSleep(10); GSTown.SetText(0, \"a\"); GSTown.SetText(1, {long});"),
        &format!(
            "Sleep(20); GSTown.SetText(0, \"b\"); GSTown.SetText(1, {long}); Sleep(20); GSTown.SetText(1, null);"
        ),
        &format!("Sleep(30); GSTown.SetText(0, \"c\"); GSTown.SetText(1, {two});"),
    ]);
    cast.link("");
    for stage in Stage::from_release(13) {
        let save = format!("{}.sav", letters(&stage.to_string()));
        let play = |play: Play| Log(stage.play(&cast.sandbox, &play));
        let texts = |log: &Log, member| log.of(member).into_iter().map(letters).collect::<Vec<_>>();
        let log = play(Play::new("bundle", 60).from("world.sav").saving(&save));
        assert_eq!(texts(&log, 0), ["a", "123456789"], "in {stage}");
        assert_eq!(texts(&log, 1), ["ab", "123456789123456789", "123456789two12"], "in {stage}");
        if matches!(stage, Stage::Game { release: 15, .. }) {
            assert_eq!(texts(&log, 2), ["abc", "123456789123456789two12"]);
        } else {
            assert!(log.of(2)[1].contains("is not shown"), "in {stage}: {log:?}");
            assert_eq!(texts(&log, 2)[2], "123456789123456789", "in {stage}");
        }
        assert_eq!(texts(&play(Play::new("bundle", 18).from(&save)), 0)[1], "abc", "in {stage}");
    }
}

#[test]
fn one_members_draws_leave_the_others_random_numbers_alone() {
    let draw =
        "for (local i = 0; i < 3; i++) { print(GSBase.Rand() + \" \" + GSBase.RandRange(1000)); Sleep(1); }";
    let [quiet, busy] = ["", draw].map(|first| Cast::of(&[first, draw]));
    quiet.link("");
    busy.on_each_stage(30, |log, stage| {
        let beside_quiet = Log(stage.play(&quiet.sandbox, &Play::new("bundle", 30).from("world.sav")));
        assert_eq!(log.of(1), beside_quiet.of(1), "in {stage}");
        assert_ne!(log.of(0), log.of(1), "in {stage}");
    });
}

#[test]
fn random_numbers_keep_their_range_and_odds() {
    let body = "local counts = [0, 0, 0, 0], hits = 0;
        for (local i = 0; i < 4000; i++) { counts[GSBase.RandRange(4)]++; if (GSBase.Chance(1, 10)) hits++; }
        counts.sort(); print(counts[0] > 900 && counts[3] < 1100 && hits > 320 && hits < 480 && GSBase.RandRange(0) == 0);";
    Cast::of(&[body, body]).expect(&[&["true"], &["true"]]);
}

#[test]
fn older_members_get_the_methods_that_openttd_15_fails_to_adapt() {
    let body = "print(GSStoryPage.SetTitle(GSStoryPage.New(0, \"a\"), \"b\"));
        print(GSGoal.QuestionClient(1, 1, \"?\", GSGoal.QT_QUESTION, GSGoal.BUTTON_OK));";
    // A game without a network has no clients.
    Cast::of(&[body]).on_each_stage(50, |log, stage| {
        assert_eq!(log.0.lines().take(2).collect::<Vec<_>>(), ["true", "false"], "in {stage}");
    });
}
