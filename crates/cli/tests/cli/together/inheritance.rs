//! Who gets what a savegame's script left. `tests/cases/boards/saved_13` made the savegame.

use super::{logs, pair, run_unbundled as run};
use crate::support::{Sandbox, info, main, root};

const LOOK: &str = "print(GSGoal.IsValidGoal(0) + \" \" + GSStoryPageList(0).Count() + \" \"
                        + GSLeagueTable.IsValidLeagueTableElement(0) + \" \" + GSSignList().Count() + \" \" + GSGame.IsPaused());
                    local mode = GSCompanyMode(0); print(GSSign.GetName(1));";

fn lookers() -> Sandbox {
    let sandbox = pair(LOOK, LOOK);
    sandbox.write("game.sav", std::fs::read(root().join("tests/saves/boards_14.sav")).unwrap());
    sandbox
}

#[test]
fn a_script_that_runs_alone_inherits_everything() {
    let outcome = lookers().run("run game.sav --script alpha --ticks 9 --format log").exits(0);
    assert_eq!(outcome.stdout, "true 2 true 1 true\nplayer's sign\n");
}

#[test]
fn among_several_only_the_savegames_own_script_inherits() {
    let sandbox = lookers();
    sandbox.write("beta/info.nut", info("beta", "").replace("\"beta\"", "\"boards_saved\""));
    sandbox.write("beta/main.nut", main(LOOK) + "function Main::Load(version, data) {}");
    let outcome = run(&sandbox, "game.sav").exits(0);
    assert_eq!(
        logs(&outcome),
        [["false 0 false 0 true", "player's sign"], ["true 2 true 1 true", "player's sign"]]
    );
}

#[test]
fn without_that_script_nobody_inherits() {
    let outcome = run(&lookers(), "game.sav").exits(0);
    assert_eq!(logs(&outcome), [["false 0 false 0 false", "player's sign"]; 2]);
}

#[test]
fn what_a_script_inherits_is_listed_as_its_work_only_once_it_changes_it() {
    let kinds = |code| {
        let sandbox = lookers();
        sandbox.write("alpha/main.nut", main(code));
        let json = sandbox.run("run game.sav --script alpha --ticks 9 --format json").exits(0).json();
        let work = json["scripts"][0]["work"].as_array().unwrap().iter();
        work.map(|work| work["kind"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let untouched = kinds("");
    assert!(untouched.iter().all(|kind| kind.starts_with("inherited ")), "{untouched:?}");
    assert!(untouched.contains(&"inherited goals".to_owned()));
    assert!(kinds("GSGoal.SetText(0, \"mine\");").contains(&"goals".to_owned()));
}
