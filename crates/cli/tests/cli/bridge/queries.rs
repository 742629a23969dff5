use super::*;

#[test]
fn a_query_fills_registers_and_reads_them_back() {
    let log = log(r#"
        local param = { foo = 123, unknown = ["is dropped"] };
        Ask(lab, "write");
        local data = GSIndustry.GetNewGRFInfo(lab, "bar", param);
        if (data.rawin("foobar")) Say(data);
        Say(GSIndustryType.GetNewGRFInfo(Kind(), "bar", { foo = -1 }));
        Say(GSNewGRF.GetNewGRFInfo(LAB, "bar", { foo = true }));
        Say(GetTick());"#);
    let answer = |foobar| format!("{{foobar:{foobar} register9:0 var10:1 var18:0}}");
    assert_eq!(log, [answer(123), answer(255), answer(1), "1".to_owned()]);
}

#[test]
fn a_type_has_no_industry_and_the_last_generic_chain_comes_first() {
    let log = log(r#"
        Say(Ask(lab, "state"));
        Say(GSIndustryType.GetNewGRFInfo(Kind(), "state", {}));
        Say(GSNewGRF.GetNewGRFInfo(LAB, "result", { value = 1 }));
        Say(GSNewGRF.GetNewGRFInfo(LAB, "state", {}));"#);
    let failed = "{} ERR_NEWGRF_CALLBACK_FAILED";
    assert_eq!(log, ["{changes:0 frame:0 level:16 stored:0}", failed, "{pair:[1 0]}", failed]);
}

#[test]
fn a_failed_query_gives_an_empty_table_and_says_why() {
    let log = log(r#"
        Say(Ask(lab, "nothing"));
        Say(Ask(0, "bar", { foo = 1 }));
        Say(Ask(lab, "bar"));
        Say(Ask(lab, "result", { value = 0xFFFF }));
        Say(Ask(lab, "result", { value = 0x8009 }));
        Say(Ask(9999, "bar", { foo = 1 }));
        Say(GSIndustryType.GetNewGRFInfo(200, "bar", { foo = 1 }));
        Say(GSNewGRF.GetNewGRFInfo(OTHER_LAB, "bar", { foo = 1 }));
        Say(Ask(lab, "result", { value = 0x8001 }));"#);
    assert_eq!(
        log,
        [
            "{} ERR_NEWGRF_FORMAT_UNDECLARED",
            "{} ERR_NEWGRF_FORMAT_UNDECLARED",
            "GSIndustry.GetNewGRFInfo with format `bar`: `foo` is missing",
            "{} ERR_NEWGRF_INVALID_INPUT",
            "{} ERR_NEWGRF_CALLBACK_FAILED",
            "GSIndustry.GetNewGRFInfo with format `result`: the callback gave 9, and no JSON/CBOU/9 is declared",
            "{} ERR_NEWGRF_RESULT_UNDECLARED",
            "{} ERR_PRECONDITION_FAILED",
            "{} ERR_PRECONDITION_FAILED",
            "{} ERR_PRECONDITION_FAILED",
            "{pair:[32769 0]}",
        ]
    );
}

#[test]
fn data_that_is_not_json_is_refused_by_its_path() {
    let cases = [
        ("null", "the data is of type null, which cannot be sent"),
        ("[1]", "the data is an array, not a table"),
        ("{ a = [1, null] }", "`a[1]` is of type null"),
        ("{ a = { b = 1.5 } }", "`a.b` is of type float"),
        ("{ a = GSList() }", "`a` is of type instance"),
        ("{ a = { [1] = 2 } }", "`a` has a key of type integer, not a string"),
        ("{ a = \"é\".slice(1) }", "`a` is a string that is not UTF-8"),
        ("cycle", "`a[0]` is a table or an array that holds itself"),
        ("deep", "`a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a` lies more than 16 levels deep"),
        ("{ a = array(40000, 1) }", "]` takes the data past 64 KiB"),
        ("{ a = bomb }", "takes the data past 64 KiB"),
    ];
    let setup = r#"
        local cycle = { a = [] }, deep = {}, bomb = [];
        cycle.a.push(cycle);
        for (local i = 0; i < 16; i++) deep = { a = deep };
        for (local i = 0; i < 14; i++) bomb = array(100, bomb);
        Say(Ask(lab, "board", deep.a));"#;
    let calls: String =
        cases.iter().map(|(data, _)| format!("Say(Ask(lab, \"board\", {data}));\n")).collect();
    let log = log(&format!("{setup}\n{calls}"));
    assert_eq!((&*log[0], log.len()), ("{pair:[-1 -2]}", 1 + 2 * cases.len()));
    for (lines, (_, message)) in log[1..].chunks(2).zip(cases) {
        assert!(
            lines[0].contains(message) && lines[1] == "{} ERR_NEWGRF_INVALID_INPUT",
            "{message}: {lines:?}"
        );
    }
}

#[test]
fn what_a_query_stores_is_seen_within_it_and_then_undone() {
    assert_eq!(log(r#"Say(Ask(lab, "write")); Say(Ask(lab, "write"));"#), ["{pair:[5 7]}"; 2]);
}

#[test]
fn queries_work_where_commands_do_not() {
    let log = log(r#"
        local labs = Labs();
        labs.Valuate(function(lab) { return Ask(lab, "state").level; });
        Say(labs.GetValue(lab));"#);
    assert_eq!(log, ["16"]);
}

#[test]
fn any_run_of_queries_leaves_the_state_hash_unchanged() {
    let sandbox = lab();
    let untouched = hash_after(&sandbox, "");
    for seed in 0..3 {
        let queries = format!(
            r#"local formats = ["bar", "result", "write", "state", "board", "dice", "nothing"], answered = 0;
            for (local i = 0; i < {seed}; i++) GSBase.Rand();
            for (local i = 0; i < 1500; i++) {{
                local format = formats[GSBase.RandRange(7)];
                local params = {{ foo = GSBase.RandRange(300), value = GSBase.RandRange(8) }};
                local answer = GSBase.Chance(2, 3) ? Ask(GSBase.RandRange(80), format, params)
                    : GSBase.Chance(1, 2) ? GSIndustryType.GetNewGRFInfo(Kind(i % 2), format, params)
                    : GSNewGRF.GetNewGRFInfo(LAB, format, params);
                if (answer.len() > 0) answered++;
                if (GSBase.Chance(1, 20)) Sleep(1 + GSBase.RandRange(7));
            }}
            assert(answered > 100);"#
        );
        assert_eq!(hash_after(&sandbox, &queries), untouched, "seed {seed}");
    }
    assert_ne!(hash_after(&sandbox, r#"GSIndustry.SendNewGRFTrigger(lab, "write", {});"#), untouched);
}

#[test]
fn the_calls_are_in_every_api_version() {
    let sandbox = lab();
    for version in ["1.2", "1.11", "15"] {
        script(&sandbox, "user", r#"Say(Ask(lab, "write")); Say(SetNewGRFInfo("bar", {}));"#);
        sandbox.write("user/info.nut", info("user", "").replace("\"14\"", &format!("\"{version}\"")));
        let outcome = sandbox.run("run --newgrf lab.grf --script user --ticks 9 --format log").exits(0);
        assert!(outcome.stdout.ends_with("{pair:[5 7]}\ntrue\n"), "{version}: {}", outcome.stdout);
    }
}
