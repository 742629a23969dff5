//! Who runs when, and what that costs in operations.

use super::{Cast, Log, Play, Stage, watch};
use crate::support::main;

#[test]
fn a_member_that_never_sleeps_starves_no_other() {
    let endless = [
        "while (true) {}",
        "local spin = function() { for (;;) {} }; spin();",
        "::running <- true; Spin(); } function Spin() { do { GSMap.GetMapSize(); } while (::running);",
        "Spin(); } function Spin() { for (local i = 0; i >= 0; i++) {}",
        "Spin(); } function Spin() { for (local i = 0; i < 2000000000; i++) {}",
        "Until(100000); } function Until(end) { local now = 0; while (now < end) now = GetTick();",
        "Give(); } function Give() { for (local i = 0; i < 5000; i++) GSGoal.Remove(GSGoal.New(0, \"x\", 0, 0));",
        "Again(); } function Again() { Sleep(1); return Again();",
    ];
    let watcher = watch(300);
    let bodies: Vec<_> = [watcher.as_str()].into_iter().chain(endless).collect();
    Cast::of(&bodies).on_each_stage(350, |log, stage| assert!(log.number(0) <= 2, "in {stage}: {}", log.0));
}

#[test]
fn busy_members_share_the_time() {
    let count = "local rounds = 0; while (GetTick() < 200) rounds++; print(rounds);";
    Cast::of(&[count, count, count]).on_each_stage(250, |log, stage| {
        let rounds = [0, 1, 2].map(|index| log.number(index));
        assert!(
            rounds.iter().all(|&it| it * 10 > rounds[0] * 9 && it * 9 < rounds[0] * 10),
            "in {stage}: {rounds:?}"
        );
    });
}

#[test]
fn sleeps_are_exact_while_the_others_are_idle() {
    let sleeper =
        |ticks| format!("Sleep(20); local start = GetTick(); Sleep({ticks}); print(GetTick() - start);");
    let warning = "Sleep() value should be > 0. Assuming value 1.";
    Cast::of(&[&sleeper(7), &sleeper(100), &sleeper(0)]).expect(&[&["7"], &["100"], &[warning, "1"]]);
}

#[test]
fn code_that_cannot_wait_costs_what_it_does_alone() {
    let code = "const SIZE = 20;
        function Mean(list) { local sum = 0; foreach (_, value in list) sum += value; return sum / list.Count(); }
        function Work() {
            local towns = GSTownList(), grid = [], n = 100;
            towns.Valuate(GSTown.GetPopulation);
            for (local x = 0; x < SIZE; x++) for (local y = 0; y < 3; y++) grid.push(GSMap.GetTileIndex(x, y));
            grid.sort(function(a, b) { return b - a; });
            while (n > 0) n -= 7;
            return Mean(towns) + GSText(0, 1).tostring().len() * 0;
        }\n"
    .to_owned()
        + &main(
            "Sleep(30); local before = GetOpsTillSuspend(); Work(); for (local i = 0; i < 50; i++) if (i > 60) break;
             print(before - GetOpsTillSuspend());",
        );
    let cast = Cast::of_files(&[code.clone(), code.replace("Sleep(30)", "Sleep(40)")]);
    cast.on_each_stage(60, |log, stage| {
        let alone = stage.play(&cast.sandbox, &Play::new("alpha", 60).from("world.sav"));
        log.expect(&[&[alone.trim()], &[alone.trim()]], stage);
    });
}

#[test]
fn a_switch_is_cheap() {
    // From one member's last operation before `Sleep()` to the next one's first after it.
    let body = "Sleep(30 - GetTick()); Sleep(5); local after = GetOpsTillSuspend(); Sleep(5); print(after);";
    Cast::of(&[body, body]).on_each_stage(60, |log, stage| {
        let cost = log.number(0) - log.number(1);
        assert!((50..150).contains(&cost), "in {stage} it takes {cost} operations");
    });
}

#[test]
fn in_a_new_game_every_member_works_during_map_generation() {
    let body = "local day = GSDate.GetCurrentDate();
        for (local i = 0; i < 200; i++) GSSign.BuildSign(GSMap.GetTileIndex(5, 5), \"early\");
        for (local until = GetTick() + 100; GetTick() < until;) {}
        print(GSDate.GetCurrentDate() - day); Sleep(150); print(GSDate.GetCurrentDate() - day);";
    let cast = Cast::of(&[body, body, body]);
    cast.link("");
    // Coupler generates no map.
    for stage in Stage::from_release(13).iter().filter(|stage| stage.is_game()) {
        let log = Log(stage.play(&cast.sandbox, &Play::new("bundle", 200)));
        log.expect(&[&["0", "2"], &["0", "2"], &["0", "2"]], stage);
    }
}
