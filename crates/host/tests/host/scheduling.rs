//! Turns, endings, pauses and figures.

use coupler_host::{Calls, Length, Selection, State, Verdict};
use coupler_world::{World, Ymd};

use crate::support::*;

#[test]
fn scripts_take_turns_in_load_order_and_a_busy_one_delays_nobody() {
    let run = Run::ticks(
        &[
            script("Busy", &starting("while (true) {}")),
            script(
                "Z",
                &starting("for (local i = 0; i < 3; i++) { print(GetOpsTillSuspend() > 9900); Sleep(2); }"),
            ),
            script("A", &starting("Sleep(2); print(\"late\");")),
        ],
        10,
    );
    assert_eq!(run.record.lines, ["1 Z true", "3 Z true", "3 A late", "5 Z true"]);
    let results = run.session.results();
    assert_eq!(
        results.iter().map(|it| (it.ticks, it.busy_ticks)).collect::<Vec<_>>(),
        [(10, 10), (10, 4), (10, 2)]
    );
    assert!((100_000..100_200).contains(&results[0].operations), "{}", results[0].operations);
    assert!(results[2].operations < 200);
}

#[test]
fn a_death_has_an_excerpt_and_a_stack_trace_and_a_return_is_no_fault() {
    let finishing = script("Done", "class Main { function Start() { GSController.Sleep(2); } }");
    let run = Run::ticks(std::slice::from_ref(&finishing), 5);
    assert_eq!((run.verdict, run.states()), (Verdict::Fine, vec![State::Finished]));

    let dying = format!(
        "function Inner(t) {{\n  return t.absent;\n}}\n{}",
        starting("Sleep(1); local x = ::Inner({});")
    );
    let run = Run::ticks(
        &[script("Dies", &dying), finishing, script("Last", &starting("Sleep(4); print(\"alive\");"))],
        5,
    );
    assert_eq!(
        (run.verdict, run.states()),
        (Verdict::AddOnFault, vec![State::Dead, State::Finished, State::Running])
    );
    assert_eq!(run.record.lines, ["5 LAST alive"]);
    assert_eq!(run.session.results().iter().map(|it| it.ticks).collect::<Vec<_>>(), [2, 3, 5]);
    assert_has(
        &run.report(),
        &[
            "Dies died in tick 2: the index 'absent' does not exist",
            "return t.absent;",
            "Inner at Dies/main.nut:2",
            "Start at Dies/main.nut:5",
        ],
    );
}

#[test]
fn an_unsupported_method_names_itself_and_cannot_be_caught() {
    let run = Run::ticks(
        &[script("S", &starting("try { GSTunnel.BuildTunnel(0, 0); } catch (e) { print(e); }"))],
        1,
    );
    assert_eq!((run.states(), run.record.lines.len()), (vec![State::Dead], 0));
    assert_has(&run.report(), &["GSTunnel.BuildTunnel is not supported", "S/main.nut:2"]);
}

#[test]
fn lists_queues_and_texts_count_against_the_memory_limit() {
    for hoard in [
        "local l = GSTileList(); l.AddRectangle(GSMap.GetTileIndex(1, 1), GSMap.GetTileIndex(200, 200)); all.push(l);",
        "local l = GSList(); l.AddList(all[0]); all.push(l);",
        "local q = GSPriorityQueue(); for (local i = 0; i < 500; i++) q.Insert(i, i); all.push(q);",
        "local t = GSText(0); t.SetParam(20, 1); all.push(t);",
    ] {
        let mut world = World::builtin();
        world.set("script.script_max_memory_megabytes=8").unwrap();
        world.set("script.script_max_opcode_till_suspend=250000").unwrap();
        let body = format!(
            "local all = [GSList()]; for (local i = 0; i < 999; i++) all[0][i] = 0; while (true) {{ {hoard} }}"
        );
        let scripts =
            [script("Hoard", &starting(&body)), script("Next", &starting("local a = array(100000);"))];
        let run = Run::in_world(world, &select(&scripts), &[], Length::Ticks(20));
        assert_eq!(run.states(), [State::Dead, State::Running], "{hoard}");
        assert_has(&run.report(), &["memory"]);
    }
}

#[test]
fn valuators_and_filters_that_fail_can_be_caught() {
    let body = "local list = GSList(); foreach (i in [0, 1, 2]) list[i] = 5;
        try { list.Valuate(function(i) { if (i == 1) throw \"stop\"; return 9; }); } catch (e) { print(e + list[0] + list[1]); }
        try { GSTownList(function(town) { throw \"stop\"; }); } catch (e) { print(e); }
        try { list.AddList(GSText(0)); } catch (e) { print(e); }
        try { list.Valuate(function(i) { while (true) {} }); } catch (e) { print(e); }";
    let lines = Run::ticks(&[script("S", &starting(body))], 110).record.lines.join("\n");
    assert_has(
        &lines,
        &["stop95", "failed to run filter", "expected a GSList", "excessive CPU usage in valuator function"],
    );
}

#[test]
fn a_text_that_nests_without_end_kills_its_script_quickly() {
    for grow in ["GSText(0, text)", "GSText(0, text, text)"] {
        let body = format!(
            "local text = GSText(0); for (local i = 0; i < 50000; i++) text = {grow}; GSTown.SetText(0, text);"
        );
        assert_has(&Run::ticks(&[script("S", &starting(&body))], 100).report(), &["Too many parameters"]);
    }
}

#[test]
fn commands_are_counted_by_method_and_outcome() {
    let body =
        "local goal = function() { return GSGoal.New(GSCompany.COMPANY_INVALID, \"g\", GSGoal.GT_NONE, 0); };
        goal(); goal(); GSGoal.Remove(99); local test = GSTestMode(); goal();";
    let result = Run::ticks(&[script("S", &starting(body))], 5).session.results().remove(0);
    assert_eq!(result.calls["GSGoal.New"], Calls { done: 2, failed: 0, tested: 1 });
    assert_eq!((result.commands(), result.failed_commands()), (2, 1));
}

#[test]
fn random_numbers_and_the_system_time_follow_the_seed_and_not_the_other_scripts() {
    let drawing = |name| script(name, &starting("print(GSBase.Rand() + \" \" + GSDate.GetSystemTime());"));
    let lines = |names: &[&'static str], seed| {
        let scripts: Vec<_> = names.iter().map(|&name| drawing(name)).collect();
        let mut record = Record::default();
        check(&select(&scripts), &[]).start(World::builtin(), seed).run(Length::Ticks(1), &mut record);
        record
            .lines
            .iter()
            .map(|line| line.split(' ').skip(2).map(str::to_owned).collect())
            .collect::<Vec<Vec<_>>>()
    };
    let (alone, together, reseeded) = (lines(&["A"], 1), lines(&["B", "A"], 1), lines(&["A"], 2));
    assert_eq!(alone[0], together[1]);
    assert_ne!(together[0][0], together[1][0]);
    assert!(alone[0][0] != reseeded[0][0] && alone[0][1] != reseeded[0][1]);
}

fn years(body: &str, years: u32) -> (Run, Ymd) {
    let scripts = [script("Bystander", &starting("")), script("Holder", &starting(body))];
    let world = World::builtin();
    let start = world.clock().economy.ymd();
    (Run::in_world(world, &select(&scripts), &[], Length::Years(years)), start)
}

#[test]
fn years_count_the_worlds_time_and_not_the_pauses() {
    let (plain, start) = years("", 1);
    let (paused, _) = years("GSGame.Pause(); Sleep(999); GSGame.Unpause();", 1);
    for run in [&plain, &paused] {
        assert_eq!(run.session.world().clock().economy.ymd(), Ymd { year: start.year + 1, ..start });
        assert_eq!(run.verdict, Verdict::Fine);
    }
    assert_eq!(paused.session.ticks() - plain.session.ticks(), 1000);
}

#[test]
fn a_pause_that_never_ends_is_blamed_on_its_holder() {
    let (run, start) = years("GSGame.Pause();", 2);
    assert_eq!((run.verdict, run.session.world().clock().economy.ymd()), (Verdict::AddOnFault, start));
    assert_has(&run.report(), &["]: Holder kept the game paused"]);
}

#[test]
fn a_pause_that_is_lifted_for_a_moment_still_counts() {
    let (run, _) = years("while (true) { GSGame.Pause(); Sleep(1000); GSGame.Unpause(); }", 1);
    assert_has(&run.report(), &["]: Holder kept the game paused"]);
    assert!(run.session.ticks() < 28_000, "{}", run.session.ticks());
    // In all, these are more than a year's worth.
    let (run, _) = years("while (true) { GSGame.Pause(); Sleep(4000); GSGame.Unpause(); Sleep(2220); }", 1);
    assert_eq!(run.verdict, Verdict::Fine);
}

#[test]
fn a_script_that_ends_releases_its_pause() {
    for ending in ["throw \"up\";", "return;"] {
        let (run, start) = years(&format!("GSGame.Pause(); Sleep(10); {ending}"), 1);
        assert_eq!(run.session.world().clock().economy.ymd().year, start.year + 1);
    }
}

#[test]
fn companies_are_announced_unless_the_game_would_not() {
    let read = |then: &str| {
        starting(&format!(
            "while (GSEventController.IsEventWaiting()) {{ local e = GSEventController.GetNextEvent(); {then} }}"
        ))
    };
    let greet = read(
        "if (e.GetEventType() == GSEvent.ET_COMPANY_NEW) print(GSEventCompanyNew.Convert(e).GetCompanyID());",
    );
    let scripts = [script("A", &greet), script("Any", &read("print(\"event\");")), script("B", &greet)];
    let run = |selection| Run::in_world(World::builtin(), &selection, &[], Length::Ticks(1));

    let alone = run(select(&scripts[..1]));
    assert_eq!(alone.record.lines, [""; 0]);
    assert_has(&alone.report(), &["A is not told of the savegame's companies", "A/main.nut:2"]);
    let new_game = run(Selection { is_new_game: true, ..select(&scripts[..1]) });
    assert_eq!((new_game.report(), new_game.record.lines), (String::new(), vec!["1 A 0".to_owned()]));

    let mut together = run(select(&scripts));
    assert_eq!(together.record.lines, ["1 A 0", "1 B 0"]);
    let saved = together.session.save(&mut together.record);
    let joined = [scripts[0].clone(), script("C", &greet)];
    assert_eq!(Run::resuming(&saved, &joined, Length::Ticks(1)).record.lines, ["1 C 0"]);

    let selection = Selection { is_new_game: true, ..select(&scripts[..1]) };
    let mut unstarted = Run::in_world(World::builtin(), &selection, &[], Length::Ticks(0));
    let saved = unstarted.session.save(&mut unstarted.record);
    assert_eq!(Run::resuming(&saved, &scripts[..1], Length::Ticks(1)).record.lines, ["1 A 0"]);
}

/// Made by OpenTTD while the script `inherited_pause` held the pause.
#[test]
fn a_scripts_saved_pause_stays_for_ticks_and_is_lifted_for_years() {
    let run = |length| {
        Run::in_world(savegame("inherited_pause"), &select(&[script("S", &starting(""))]), &[], length)
    };
    let (ticks, years) = (run(Length::Ticks(100)), run(Length::Years(1)));
    assert_eq!((ticks.session.world().is_paused(), ticks.report()), (true, String::new()));
    assert_eq!((years.session.world().is_paused(), years.verdict), (false, Verdict::Fine));
    assert_has(&years.report(), &["the savegame was paused"]);
}
