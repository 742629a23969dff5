//! `coupler list`.

use serde_json::json;

use crate::support::{Sandbox, info};

#[test]
fn shows_which_scripts_go_together() {
    let sandbox = Sandbox::new();
    sandbox.run("list").exits(0).prints(&["No Game Script was found"]);
    let grow = "GSTown.ExpandTown(0, 1);";
    sandbox
        .script("grow", "", grow)
        .script("rival", "", grow)
        .script("quiet", "", "")
        .script("typo", "", "(");
    sandbox
        .script("quiet2", "", "")
        .write("quiet2/info.nut", info("quiet", "").replace("return 1", "return 2"));
    sandbox.write("mute/info.nut", "");
    sandbox.run("list --content .").exits(0).says(&["cannot use ./mute"]).prints(&[
        "grow    1        14   all outside A",
        "quiet   2, 1     14   all\n",
        "typo    1        14   none: ",
        "A: these conflict over TownGrowth\n  grow\n  rival\n",
    ]);
    let listed = sandbox.run("list --content . --format json").exits(0).json();
    assert_eq!(
        listed["scripts"][0]["conflicts"],
        json!([{"script": "rival", "capabilities": ["TownGrowth"]}])
    );
    sandbox.run("list --content absent").exits(2);
}
