//! What survives saving and loading, also when members fail, come and go.

use super::{Cast, Log, Play, Stage};

/// A script that saves `data`, runs `fresh` if it had none to load and otherwise `loaded`, with it in `this.data`.
pub(super) fn keeper(data: &str, fresh: &str, loaded: &str) -> String {
    format!(
        "function Nest(levels) {{ local value = 7; while (levels-- > 0) value = [value]; return value; }}
         function Letters(count) {{ local text = \"\"; while (text.len() < count) text += \"x\"; return text; }}
         class Main extends GSController {{
             data = null; version = null; kept = {{}};
             function Save() {{ {data} }}
             function Load(version, data) {{ this.version = version; this.data = data; }}
             function Start() {{ if (data == null) {{ {fresh} }} else {{ {loaded} }}
                 while (true) Sleep(10000); }}
         }}"
    )
}

impl Cast {
    /// Plays the bundle from one save to the next.
    #[track_caller]
    pub(super) fn go(&self, stage: &Stage, from: &str, ticks: u32, to: &str) -> Log {
        Log(stage.play(&self.sandbox, &Play::new("bundle", ticks).from(from).saving(to)))
    }

    /// Checks the log before a save and the log after it, on each stage.
    #[track_caller]
    fn through_a_save(&self, ticks: u32, check: impl Fn(&Log, &Log, &Stage)) {
        self.link("");
        for stage in Stage::from_release(13) {
            let before = self.go(&stage, "world.sav", ticks, "one.sav");
            check(&before, &self.go(&stage, "one.sav", 400, "two.sav"), &stage);
            ["one.sav", "two.sav"]
                .iter()
                .for_each(|file| std::fs::remove_file(self.sandbox.path().join(file)).unwrap());
        }
    }
}

#[test]
fn each_member_has_the_games_whole_limits() {
    let deep = keeper(
        "return { deep = Nest(23), text = Letters(253), [0] = true };",
        "",
        "print(data.text.len() + \" \" + data[0]);",
    );
    let large = keeper(
        "for (local i = 0; i < 14000; i++) {}\n return kept;",
        "for (local i = 0; i < 20000; i++) kept[i] <- [i, \"town\"];",
        "print(version + \" \" + data.len() + \" \" + data[19999][0]);",
    );
    Cast::of_files(&[&deep, &large, &large]).through_a_save(100, |before, after, stage| {
        assert_eq!(before.0, "", "in {stage}");
        after.expect(&[&["253 true"], &["1 20000 19999"], &["1 20000 19999"]], stage);
    });
}

#[test]
fn a_member_whose_save_fails_costs_the_others_nothing() {
    let failures = [
        ("return { rate = [1.5] };", "type float"),
        ("return { [this] = 1 };", "type instance"),
        ("return { deep = Nest(24) };", "25 levels"),
        ("local all = {}; all.all <- all; return all;", "25 levels"),
        ("return { text = Letters(254) };", "253 bytes"),
        ("return 5;", "must return a table"),
        ("throw \"broken\";", "broken"),
        ("GSSign.BuildSign(1000, \"x\"); return {};", "not allowed"),
        ("try { while (true) {} } catch (error) { throw error; }", "died"),
    ];
    let good =
        keeper("return { n = 5 };", "local mode = GSCompanyMode(0); while (true) {}", "print(data.n);");
    let bad = failures.iter().map(|(save, _)| keeper(save, "print(\"fresh\");", "print(\"loaded\");"));
    let mains: Vec<_> = [good.clone()].into_iter().chain(bad).chain([good]).collect();
    Cast::of_files(&mains).through_a_save(50, |before, after, stage| {
        assert_eq!([after.of(0), after.of(mains.len() - 1)], [["5"], ["5"]], "in {stage}");
        for (index, (save, cause)) in failures.iter().enumerate() {
            let lines = before.of(index + 1);
            assert!(
                matches!(lines[..], ["fresh", line] if line.contains(cause)),
                "in {stage}: {save}\n{lines:?}"
            );
            assert_eq!(after.of(index + 1)[0], "fresh", "in {stage}: {save}");
        }
    });
}

#[test]
fn what_the_runtime_notes_of_a_member_spoils_no_save() {
    let good = keeper("return { n = 5 };", "GSSign.BuildSign(1000, \"x\");", "print(data.n);");
    for deed in [
        "GSTown.SetText(0, GSText(GSText.STR_A + 0.0));",
        "Sleep(9); GSSign.BuildSign();",
        "Sleep(9); GSStoryPage.NewElement(GSStoryPage.New(0, \"x\"));",
    ] {
        let cast = Cast::of_files(&[good.clone(), keeper("return {};", deed, "")]);
        // No code can name the second string, since the game's lexer lacks its last character.
        cast.sandbox.write("beta/lang/english.txt", "STR_A :a\nSTR_\u{1F600} :b\n");
        cast.through_a_save(50, |_, after, stage| assert_eq!(after.of(0), ["5"], "in {stage}: {deed}"));
    }
}

#[test]
fn owners_and_the_pause_survive() {
    let make = "GSGoal.New(0, \"g\", 0, 0); GSStoryPage.NewElement(GSStoryPage.New(0, \"p\"), 0, 0, \"e\");
        GSLeagueTable.NewElement(GSLeagueTable.New(\"t\", null, null), 0, 0, \"r\", \"s\", 0, 0);
        { local mode = GSCompanyMode(0); GSSign.BuildSign(1000, \"own\"); } GSGame.Pause();";
    let look = |wait| {
        format!(
            "local seen = \"\", signs = 0, mode = GSCompanyMode(0);
             foreach (valid in [GSGoal.IsValidGoal, GSStoryPage.IsValidStoryPage, GSStoryPage.IsValidStoryPageElement,
                 GSLeagueTable.IsValidLeagueTable, GSLeagueTable.IsValidLeagueTableElement]) seen += valid(0) ? 0 : valid(1) ? 1 : 9;
             foreach (sign, _ in GSSignList()) if (GSSign.GetName(sign) == \"own\") signs++;
             mode = null; Sleep({wait}); GSGame.Unpause(); print(seen + \" \" + signs + \" \" + GSGame.IsPaused());"
        )
    };
    let cast = Cast::of_files(&[
        keeper("return {};", make, &look(20)),
        keeper("return {};", &format!("Sleep(30); {make}"), &look(40)),
    ]);
    cast.through_a_save(80, |_, after, stage| after.expect(&[&["00000 1 true"], &["11111 1 false"]], stage));
}

#[test]
fn a_save_between_a_command_and_its_answer_orphans_nothing() {
    let make = |call| keeper("return {};", &format!("while (true) {call};"), COUNT);
    const COUNT: &str = "local goals = 0; for (local id = 0; id < 99; id++) if (GSGoal.Remove(id)) goals++;
        foreach (sign, _ in GSSignList()) GSSign.RemoveSign(sign);
        Sleep(150 - GetTick()); print(GSGoal.New(0, \"x\", 0, 0) < 2 && GSSign.BuildSign(1000, \"x\") < 2);";
    let cast = Cast::of_files(&[make("GSGoal.New(0, \"g\", 0, 0)"), make("GSSign.BuildSign(1000, \"s\")")]);
    for ticks in [30, 31] {
        cast.through_a_save(ticks, |_, after, stage| after.expect(&[&["true"], &["true"]], stage));
    }
}

#[test]
fn members_can_leave_join_return_and_be_upgraded() {
    let greet = "while (GSEventController.IsEventWaiting())
        if (GSEventController.GetNextEvent().GetEventType() == GSEvent.ET_COMPANY_NEW) { print(\"met\"); break; }\n";
    let member = keeper(
        "return { goal = data.goal };",
        &format!("{greet} data = {{ goal = GSGoal.New(0, \"g\", 0, 0) }}; GSGame.Pause();"),
        &format!("{greet} print(version + \" \" + GSGoal.IsValidGoal(data.goal)); GSGame.Unpause();"),
    );
    for stage in Stage::from_release(13) {
        let cast = Cast::of_files(&[&member, &member, &member]);
        let link = |names: &str| cast.sandbox.run(&format!("bundle {names} -o bundle")).exits(0);
        link("--script alpha --script beta");
        cast.go(&stage, "world.sav", 50, "1.sav").expect(&[&["met"], &["met"]], &stage);

        link("--script gamma --script beta");
        cast.go(&stage, "1.sav", 50, "2.sav").expect(&[&[], &["1 true"], &["met"]], &stage);

        for (name, oldest) in [("alpha", 1), ("beta", 2)] {
            let path = format!("{name}/info.nut");
            let description = std::fs::read_to_string(cast.sandbox.path().join(&path)).unwrap();
            cast.sandbox.write(
                &path,
                description.replace(
                    "return 1; }",
                    &format!("return 2; }} function MinVersionToLoad() {{ return {oldest}; }}"),
                ),
            );
        }
        link("--script alpha --script beta --script gamma");
        let afresh = "Version 2 cannot load the data of version 1, and starts afresh.";
        cast.go(&stage, "2.sav", 50, "3.sav").expect(&[&["1 true"], &[afresh, "met"], &["1 true"]], &stage);
    }
}

#[test]
fn a_member_that_cannot_start_keeps_its_data() {
    let member = keeper("return { n = 5 };", "", "print(data.n);");
    for stage in Stage::from_release(13) {
        let cast = Cast::of_files(&[&member, &member]);
        cast.link("").go(&stage, "world.sav", 20, "1.sav");
        cast.sandbox.write("alpha/main.nut", format!("{member}\nthrow \"bad upgrade\";"));
        cast.link("")
            .go(&stage, "1.sav", 20, "2.sav")
            .expect(&[&["alpha died: bad upgrade"], &["5"]], &stage);
        cast.sandbox.write("alpha/main.nut", &member);
        cast.link("").go(&stage, "2.sav", 20, "3.sav").expect(&[&["5"], &["5"]], &stage);
    }
}

#[test]
fn unread_cargo_counts_survive() {
    let read = "local sum = 0; foreach (cargo, _ in GSCargoList()) foreach (site, _ in GSIndustryList())
        sum += GSCargoMonitor.GetIndustryDeliveryAmount(0, cargo, site, true);\n";
    // Only beta reads before the save, which empties the game's counters.
    let cast = Cast::of_files(&[
        keeper("return {};", read, &format!("{read} print(sum);")),
        keeper(
            "return {};",
            &format!("Sleep(40); {{ {read} }} Sleep(4000); {read} print(sum); GSGame.Pause();"),
            "",
        ),
    ]);
    cast.sandbox.write(
        "world.sav",
        std::fs::read(crate::support::root().join("tests/saves/haulage_14.sav")).unwrap(),
    );
    cast.link("");
    for stage in Stage::from_release(14) {
        let before =
            cast.go(&stage, "world.sav", 4500, &format!("{}.sav", stage.to_string().replace(' ', "")));
        let after = cast.go(&stage, &format!("{}.sav", stage.to_string().replace(' ', "")), 100, "end.sav");
        std::fs::remove_file(cast.sandbox.path().join("end.sav")).unwrap();
        assert!(
            before.number(1) > 0 && after.number(0) >= before.number(1),
            "in {stage}: {before:?} {after:?}"
        );
    }
}
