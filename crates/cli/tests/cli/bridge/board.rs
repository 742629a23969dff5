use super::*;

#[test]
fn an_entry_is_read_by_scripts_as_json_and_by_newgrfs_as_variables() {
    let log = log(r#"
        Say([Ask(lab, "board"), GSController.GetNewGRFInfo("bar")]);
        local data = { foo = 123 };
        Say(GSController.SetNewGRFInfo("bar", data));
        data.foo = 0;
        Say([GetTick(), Ask(lab, "board"), GSController.GetNewGRFInfo("bar")]);
        SetNewGRFInfo("bar", { Foo = { Bar = [true, "x", { Doh = "high" }] } });
        Say([Ask(lab, "board"), GSNewGRF.GetNewGRFInfo(LAB, "board", {}), GetNewGRFInfo("bar")]);"#);
    assert_eq!(
        log,
        [
            "[{pair:[-1 -2]} {}] ERR_NEWGRF_FORMAT_UNDECLARED",
            "true",
            "[2 {pair:[123 -2]} {foo:123}]",
            "[{pair:[-1 20]} {pair:[-1 20]} {Foo:{Bar:[true x {Doh:high}]}}]",
        ]
    );
}

#[test]
fn an_entry_for_one_newgrf_hides_the_general_one_from_it() {
    let log = log_with(
        "--newgrf other.grf",
        r#"SetNewGRFInfo("bar", { Foo = { Bar = [0, 0, { Doh = 5 }] } }, { grfid = OTHER_LAB });
        SetNewGRFInfo("bar", { foo = 1 });
        foreach (id in [LAB, OTHER_LAB]) print(Show([GSNewGRF.GetNewGRFInfo(id, "board", {}), GetNewGRFInfo("bar", id).len()]));"#,
    );
    assert_eq!(log, ["[{pair:[1 -2]} 0]", "[{pair:[-1 5]} 1]"]);
}

#[test]
fn cargoes_read_the_board_too() {
    let sandbox = lab();
    let profit = "* 00 0B 01 01 01  1A 01  * 02 0B 20 89 76 00 00 \\dxFF 00 00 80  * 03 0B 01 01 00 \\wx20";
    sandbox.write("lab.grf", attached(&format!("{NFO}{profit}"), TOML));
    script(
        &sandbox,
        "user",
        r#"foreach (foo in [0, 200]) { SetNewGRFInfo("bar", { foo = foo }); Say(GSCargo.GetCargoIncome(1, 9, 9) > 0); }"#,
    );
    assert_eq!(
        sandbox.run("run --newgrf lab.grf --script user --ticks 9 --format log").exits(0).stdout,
        "false\ntrue\n"
    );
}

#[test]
fn ais_can_query_and_read_what_is_visible() {
    let sandbox = lab();
    script(
        &sandbox,
        "user",
        r#"SetNewGRFInfo("open", { a = 1 }, { visible_to_ai = true }); SetNewGRFInfo("secret", { a = 2 });"#,
    );
    let body = r#"Sleep(20); local lab = Labs().Begin();
        Say([Ask(lab, "write"), GSIndustryType.GetNewGRFInfo(Kind(), "board", {}), GSNewGRF.GetNewGRFInfo(LAB, "board", {})]);
        Say(GSController.GetNewGRFInfo("open"));
        Say(GSController.GetNewGRFInfo("secret"));
        print(("SetNewGRFInfo" in GSController) || ("SendNewGRFTrigger" in GSIndustry) || ("SendNewGRFTriggers" in GSIndustry));"#;
    sandbox.write("rival/info.nut", info("rival", "").replace("GS", "AI"));
    sandbox.write("rival/main.nut", format!("{PRELUDE}{}", main(body)).replace("GS", "AI"));
    let outcome =
        sandbox.run("run --newgrf lab.grf --script user --ai rival --ticks 400 --format log").exits(0);
    assert_eq!(
        outcome.stdout.lines().filter_map(|line| line.strip_prefix("[RIVA] ")).collect::<Vec<_>>(),
        ["[{pair:[5 7]} {pair:[-1 -2]} {pair:[-1 -2]}]", "{a:1}", "{} ERR_NEWGRF_FORMAT_UNDECLARED", "false"]
    );
}

#[test]
fn the_board_is_saved_with_the_run() {
    let sandbox = lab();
    script(
        &sandbox,
        "user",
        r#"Say([Ask(lab, "board"), GetNewGRFInfo("bar", LAB).len()]); SetNewGRFInfo("bar", { foo = 9 }, { grfid = LAB });"#,
    );
    sandbox.run("run --newgrf lab.grf --script user --ticks 9 --save first.run").exits(0);
    sandbox.run("run first.run --ticks 9 --format log").exits(0).prints(&["[{pair:[9 -2]} 1]"]);
    sandbox
        .run("run first.run --newgrf other.grf --ticks 9 --format log")
        .exits(0)
        .prints(&["[{pair:[9 -2]} 1]"]);
}

#[test]
fn newgrfs_read_their_defaults_while_the_game_is_set_up() {
    let sandbox = lab();
    script(&sandbox, "user", r#"SetNewGRFInfo("bar", { foo = 0 }); Say(Labs(0, OTHER_LAB).IsEmpty());"#);
    sandbox.run("run --newgrf lab.grf --script user --ticks 9 --save first.run").exits(0);
    // It allows a site only while `foo` reads as its default.
    let choosy = "* 00 0A 01 01 00 21 08  * 02 0A 20 81 76 00 00 FF 01 \\wx8400 FF FF \\wx8401  * 03 0A 01 00 00 \\wx20";
    sandbox.write("other.grf", attached(&format!("{}{choosy}", NFO.replace("LAB1", "LAB2")), TOML));
    sandbox.run("run first.run --newgrf other.grf --ticks 9 --format log").exits(0).prints(&["false"]);
}

#[test]
fn the_board_has_limits() {
    let sandbox = lab();
    let body = r#"
        local pad = "x";
        while (pad.len() < 65536) pad += pad;
        Say(SetNewGRFInfo("0", { a = pad.slice(8) }));
        Say(SetNewGRFInfo("0", { a = pad.slice(7) }));
        Say(GetNewGRFInfo("0").a.len());
        Say(SetNewGRFInfo("", {}));
        Say(SetNewGRFInfo("0", {}, { visible = true }));
        for (local i = 1; i < 1024; i++) assert(SetNewGRFInfo("" + i, {}));
        Say(SetNewGRFInfo("1024", {}));
        Say(SetNewGRFInfo("1023", { a = 1 }));"#;
    script(&sandbox, "user", body);
    let outcome = sandbox.run("run --newgrf lab.grf --script user --ticks 1100 --format log").exits(0);
    let (reasons, results): (Vec<_>, Vec<_>) =
        outcome.stdout.lines().partition(|line| line.starts_with("GSController"));
    let refused = "false ERR_NEWGRF_INVALID_INPUT";
    assert_eq!(results, ["true", refused, "65528", refused, refused, refused, "true"]);
    for (line, reason) in reasons.iter().zip([
        "`a` takes the data past 64 KiB",
        "1 to 255 bytes",
        "`visible_to_ai`",
        "full, at 1024",
    ]) {
        assert!(line.contains(reason), "{line}");
    }
}

#[test]
fn two_scripts_cannot_fight_over_one_format() {
    let sandbox = lab();
    let run = || sandbox.run("run --newgrf lab.grf --script alpha --script beta --ticks 9 --format log");
    script(&sandbox, "alpha", r#"SetNewGRFInfo("bar", { foo = 1 }); Sleep(3); Say(GetNewGRFInfo("bar"));"#);
    script(&sandbox, "beta", r#"Say(SetNewGRFInfo("other", {})); Say(GetNewGRFInfo("bar"));"#);
    run().exits(0).prints(&["[BETA] true\n[BETA] {foo:1}\n"]);

    script(&sandbox, "beta", r#"local name = "bar"; GSController.SetNewGRFInfo(name, {}, { grfid = LAB });"#);
    run().exits(1).says(&["alpha and beta conflict over NewGRFBoard/bar", "beta/main.nut:"]);

    script(&sandbox, "beta", r#"Say(SetNewGRFInfo("b" + "ar".tolower(), { foo = 2 }));"#);
    let outcome = run().exits(0).says(&["this can announce any format"]);
    outcome.prints(&[
        "it needs NewGRFBoard/bar, which alpha holds",
        "[BETA] false ERR_CAPABILITY_MISSING",
        "[ALPH] {foo:1}",
    ]);
}
