use std::sync::Arc;

use coupler_content::Search;
use coupler_diagnostics::Diagnostic;
use coupler_host::{Length, LogLine, Selection, Sink, Verdict};
use coupler_newgrf::Selected;
use coupler_world::{Journal, World};

use super::*;

const SEND: &str = r#"
    local send = function(lab, value) {
        Say(GSIndustry.SendNewGRFTrigger(lab, "result", { value = value }));
        Say(Ask(lab, "state"));
    }"#;

#[test]
fn a_trigger_is_a_command_whose_writes_stay() {
    let log = log(r#"
        local data = { foo = 123 };
        Say(GSIndustry.SendNewGRFTrigger(lab, "bar", data));
        Say(GSIndustry.SendNewGRFTrigger(lab, "write", {}));
        Say([GetTick(), Ask(lab, "write")]);"#);
    assert_eq!(log, ["false ERR_NEWGRF_SUPPLIED_ERROR", "true", "[3 {pair:[10 14]}]"]);
}

#[test]
fn bits_1_and_2_act_in_that_order_whatever_bit_0_says() {
    let log = log(&format!("{SEND}\n foreach (value in [1, 3, 4, 6, 0xFFFF]) send(lab, value);"));
    let declined = "false ERR_NEWGRF_SUPPLIED_ERROR";
    assert_eq!(
        log.chunks(2).map(|lines| lines.join(" ")).collect::<Vec<_>>(),
        [
            "true {changes:0 frame:0 level:16 stored:0}".to_owned(),
            "true {changes:1 frame:0 level:17 stored:0}".to_owned(),
            format!("{declined} {{changes:1 frame:17 level:17 stored:0}}"),
            format!("{declined} {{changes:2 frame:27 level:18 stored:0}}"),
            "false ERR_NEWGRF_CALLBACK_FAILED {changes:2 frame:27 level:18 stored:0}".to_owned(),
        ]
    );
}

#[test]
fn callback_29_runs_only_where_it_is_enabled_and_obeys_control_flags() {
    let log = log(&format!(
        "{SEND}\n send(Labs(1).Begin(), 3);
        GSIndustry.SetControlFlags(lab, GSIndustry.INDCTL_NO_PRODUCTION_INCREASE);
        send(lab, 3);"
    ));
    assert_eq!(
        log,
        ["true", "{changes:0 frame:0 level:16 stored:0}", "true", "{changes:1 frame:0 level:16 stored:0}"]
    );
}

#[test]
fn a_group_gets_one_command_in_the_order_of_its_ids() {
    let sandbox = lab();
    let body = r#"
        local group = Labs();
        group.AddItem(0, 0);
        group.AddItem(lab + 65536, 0);
        group.Sort(GSList.SORT_BY_ITEM, GSList.SORT_DESCENDING);
        local results = GSIndustry.SendNewGRFTriggers(group, "write", {});
        print(Show([GetTick(), results.Count() == group.Count(), results.GetValue(0), results.GetValue(lab + 65536)]));
        foreach (id, _ in Labs()) assert(results.GetValue(id) == 1 && Ask(id, "state").stored == 5);"#;
    script(&sandbox, "user", body);
    let report = sandbox.run("run --newgrf lab.grf --script user --ticks 9 --format json").exits(0).json();
    assert_eq!(report["scripts"][0]["log"][0]["text"], "[2 true 0 0]");
    let exchanges =
        report["bridge"]["exchanges"].as_array().unwrap().iter().filter(|it| it["channel"] == "trigger");
    let id = |it: &serde_json::Value| it["target"].as_str().unwrap()["industry ".len()..].parse().unwrap();
    let ids: Vec<u16> = exchanges.map(id).collect();
    assert!(ids.len() > 2 && ids.is_sorted(), "{ids:?}");
}

#[test]
fn data_that_one_newgrf_refuses_goes_to_none() {
    let log = log_with(
        "--newgrf other.grf",
        r#"local group = GSList();
        group.AddItem(lab, 0);
        group.AddItem(Labs(0, OTHER_LAB).Begin(), 0);
        local results = GSIndustry.SendNewGRFTriggers(group, "bar", { foo = 16 });
        Say([GetTick(), results.Count(), results.GetValue(lab)]);"#,
    );
    let message =
        "GSIndustry.SendNewGRFTriggers with format `bar`: `foo` is 16, and its 4 bits take -8 to 15";
    assert_eq!(log, [message, "[1 2 0] ERR_NEWGRF_INVALID_INPUT"]);
}

#[test]
fn refused_and_tested_commands_change_nothing() {
    let sandbox = lab();
    let attempts = r#"
        assert(!GSIndustry.SendNewGRFTrigger(lab, "write", { a = null }));
        assert(!GSIndustry.SendNewGRFTrigger(lab, "result", {}));
        assert(!GSIndustry.SendNewGRFTrigger(lab, "nothing", {}));
        assert(!SetNewGRFInfo("bar", { foo = 1.5 }));
        { local company = GSCompanyMode(0); assert(!GSIndustry.SendNewGRFTrigger(lab, "write", {})); }
        local test = GSTestMode();
        assert(GSIndustry.SendNewGRFTrigger(lab, "write", {}) && SetNewGRFInfo("bar", {}));
        assert(!GSIndustry.SendNewGRFTrigger(lab, "result", { value = 6 }) && GetTick() == 1);"#;
    assert_eq!(hash_after(&sandbox, attempts), hash_after(&sandbox, ""));
}

#[test]
fn a_script_gets_one_command_in_each_network_frame() {
    let body = r#"
        local ticks = [], async = null;
        for (local i = 0; i < 2; i++) {
            GSIndustry.SendNewGRFTrigger(lab, "write", {});
            ticks.push(GetTick());
            GSIndustry.SendNewGRFTriggers(Labs(), "write", {});
            ticks.push(GetTick());
            SetNewGRFInfo("bar", {});
            ticks.push(GetTick());
            if (i == 0) async = GSAsyncMode(true);
        }
        Say(ticks);"#;
    assert_eq!(log(body), ["[2 3 4 5 6 7]"]);
    assert_eq!(log_with("--set network.frame_freq=4", body), ["[6 11 16 21 26 31]"]);
}

#[test]
fn triggers_need_their_capability_which_scripts_can_share() {
    let sandbox = lab();
    let body = r#"Say(GSIndustry.SendNewGRFTrigger(lab, "write", {})); Say(GSIndustry.SendNewGRFTriggers(Labs(), "write", {}).IsEmpty());"#;
    ["alpha", "beta"].iter().for_each(|name| script(&sandbox, name, body));
    let run = "run --newgrf lab.grf --script alpha --script beta --ticks 9 --format log";
    sandbox.run(run).exits(0).prints(&["[ALPH] true\n[BETA] true\n[ALPH] false\n[BETA] false\n"]);
    let denied = sandbox.run(&format!("{run} --deny beta:NewGRFTrigger")).exits(0);
    denied.prints(&["[BETA] false ERR_CAPABILITY_MISSING", "[BETA] true ERR_CAPABILITY_MISSING"]);
}

struct Silence;

impl Sink for Silence {
    fn log(&mut self, _: LogLine<'_>) {}

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        assert!(!diagnostic.is_error(), "{diagnostic}");
    }
}

#[test]
fn a_second_world_with_no_scripts_reaches_the_same_state_from_the_commands() {
    let sandbox = lab();
    let body = r#"while (true) {
        GSIndustry.SendNewGRFTriggers(Labs(), "dice", {});
        GSIndustry.SendNewGRFTrigger(lab, "result", { value = GSBase.RandRange(8) });
        SetNewGRFInfo("bar", { foo = Ask(lab, "write").pair[0] }, { grfid = LAB });
        Sleep(1 + GSBase.RandRange(500));
    }"#;
    script(&sandbox, "user", body);
    let fresh = || {
        let (mut world, file) = (World::builtin(), GrfFile::parse("lab.grf", attached(NFO, TOML)).unwrap());
        world.replace_newgrfs(Arc::new(coupler_newgrf::load(
            &[Selected::new(file)],
            &world.newgrf_environment(),
        )));
        world
    };
    let mut first = fresh();
    first.start_journal();
    let selection = Selection {
        scripts: vec![sandbox.path().join("user").display().to_string()],
        ..Selection::default()
    };
    let mut session = coupler_host::check(&selection, Search::of(Vec::new()), &first).start(first, 3);
    assert_eq!(session.run(Length::Ticks(9000), &mut Silence), Verdict::Fine);

    let sent = serde_json::to_string(session.world().journal().unwrap()).unwrap();
    let mut journal: Journal = serde_json::from_str(&sent).unwrap();
    let replayed = |journal: &Journal| {
        let mut second = fresh();
        second.replay(journal).unwrap();
        second.state_hash()
    };
    assert_eq!(replayed(&journal), session.world().state_hash());
    journal.commands.retain(|given| !format!("{:?}", given.command).contains("\"result\""));
    assert_ne!(replayed(&journal), session.world().state_hash());
}
