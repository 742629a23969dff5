//! A game that OpenTTD 13 saved with a bundle, in `tests/bundle-saves`, goes on whole with today's build.
//!
//! `BLESS=1 COUPLER_GAMES=target/openttd cargo test --test cli linked::format` writes it anew. Never do so for a format
//! that has been released: give `coupler.state` a new `format`, and migrate the old one in `runtime/saving.nut`.

use std::fs;

use super::saving::keeper;
use super::services::{SPY, letters};
use super::{Cast, Play, Stage};
use crate::support::root;

const SAVEGAME: &str = "tests/bundle-saves/format-1.sav";
const LOCK: &str = "tests/bundle-saves/format-1.lock";

/// Three members that each keep a goal, a page, a sign, a town text, the pause and some data.
fn cast() -> Cast {
    let make = "data = { list = [1, \"two\", null, { deep = true }],
            goal = GSGoal.New(0, GSText(GSText.STR_NAME), 0, 0), page = GSStoryPage.New(0, \"p\"), sign = GSSign.BuildSign(1000, \"s\") };
        GSTown.SetText(0, GSText(GSText.STR_NAME)); GSGame.Pause();";
    let look = "local own = 0;
        for (local id = 0; id < 3; id++) own += (GSGoal.IsValidGoal(id) ? 1 : 0) + (GSStoryPage.IsValidStoryPage(id) ? 1 : 0);
        print(own + \" \" + GSGoal.IsValidGoal(data.goal) + \" \" + GSSignList().Count() + \" \" + data.list[1] + \" \" + data.list[3].deep);";
    let member = |last: &str| keeper("return data;", make, &format!("{look} {last}"));
    let cast = Cast::of_files(&[
        member(&format!(
            "{SPY}\nGSTown.SetText(0, GSText(GSText.STR_NAME)); GSGame.Unpause(); print(GSGame.IsPaused());"
        )),
        member("Sleep(50); GSGame.Unpause(); print(GSGame.IsPaused());"),
        member(""),
    ]);
    for name in &cast.names {
        cast.sandbox.write(&format!("{name}/lang/english.txt"), format!("STR_NAME :{name}\n"));
    }
    cast
}

/// `gamma` has left the bundle by the time of the save.
fn bless() {
    let (cast, game) = (cast(), &Stage::from_release(13)[0]);
    assert!(game.is_game(), "COUPLER_GAMES is not set");
    cast.link("").go(game, "world.sav", 50, "1.sav");
    for name in ["alpha", "beta"] {
        cast.sandbox.write(&format!("{name}/main.nut"), keeper("return data;", "", ""));
    }
    cast.sandbox.run("bundle --script alpha --script beta -o bundle").exits(0);
    cast.go(game, "1.sav", 20, "2.sav");
    fs::copy(cast.sandbox.path().join("2.sav"), root().join(SAVEGAME)).unwrap();
    fs::copy(cast.sandbox.path().join("bundle/coupler.lock"), root().join(LOCK)).unwrap();
}

#[test]
fn a_game_of_format_1_goes_on() {
    if std::env::var_os("BLESS").is_some() {
        bless();
    }
    let cast = cast();
    cast.sandbox.write("old.sav", fs::read(root().join(SAVEGAME)).unwrap());
    cast.sandbox.write("old.lock", fs::read(root().join(LOCK)).unwrap());
    // In another order, which would renumber the strings but for the lock.
    cast.sandbox.run("bundle --script gamma --script beta --script alpha --lock old.lock -o bundle").exits(0);
    for stage in Stage::from_release(13) {
        let log = super::Log(stage.play(&cast.sandbox, &Play::new("bundle", 100).from("old.sav")));
        let (kept, alpha) = ("2 true 1 two true", log.of(0));
        assert_eq!([alpha[0], &letters(alpha[1]), alpha[2]], [kept, "gammabetaalpha", "true"], "in {stage}");
        assert_eq!([log.of(1), log.of(2)], [vec![kept, "false"], vec![kept]], "in {stage}");
    }
}

#[test]
fn a_game_of_a_newer_format_is_refused() {
    let cast = Cast::of(&["::_coupler.state.format++; Sleep(1000);"]);
    cast.link("").go(&Stage::Coupler, "world.sav", 20, "new.run");
    cast.sandbox
        .run("run new.run --script bundle --ticks 20 --format log")
        .exits(1)
        .says(&["from a newer Coupler"]);
}
