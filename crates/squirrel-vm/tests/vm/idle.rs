//! Loops that only wait are skipped, and nothing but the speed shows it.

use coupler_squirrel_vm::Tier;

use crate::script::Script;

/// Whether most rounds of a loop with this body are skipped. It must do the same as when none is.
fn is_skipped(body: &str) -> bool {
    let text = format!(
        "class State {{ day = 0; count = 0; static fixed = 1; function Day() {{ return ::turn() / 7; }} }}
         function Numbers() {{ for (local i = 0; ; i++) yield i; }}
         local state = State(), list = [1, 2, 3], table = {{ n = 0 }}, numbers = Numbers(), counter = 0;
         local counted = delegate {{ function _get(key):(table) {{ table.n++; return 1; }} }} : {{}};
         while (turn() < 40) {{
             if (state.Day() != state.day) {{ state.day = state.Day(); print(ops()); }}
             {body}
         }}
         foreach (it in [ops(), state.count, table.n, list.len(), resume numbers, counter, {{}}]) print(it);"
    );
    let mut savings = Vec::new();
    for budget in [1000, 4321] {
        let run = |tier| {
            let mut script = Script::in_tier(&text, tier);
            script.finish(budget).unwrap();
            (script.log.polls, (script.log.lines, script.vm.ops_total(), script.log.turn))
        };
        let (all_polls, expected) = run(Tier::Plain);
        for tier in [Tier::Fused, Tier::Machine, Tier::EagerMachine] {
            let (polls, outcome) = run(tier);
            assert_eq!(outcome, expected, "{tier:?}: {body}");
            savings.push(polls < all_polls / 2);
        }
    }
    savings.into_iter().all(|has_saved| has_saved)
}

#[test]
fn a_loop_that_changes_nothing_is_skipped() {
    for body in [
        "",
        "state.count = 5; table.n = state.day;",
        "foreach (item in list) if (item > list.len()) break;",
        "try { counter = max(state.fixed, abs(-3)); } catch (e) {}",
        "counter = 1 - counter;",
    ] {
        assert!(is_skipped(body), "{body}");
    }
}

#[test]
fn a_loop_that_changes_anything_runs() {
    for body in [
        "counter++;",
        "state.count++;",
        "table.n = table.n + 1; counter = 0 * 0 * (0 * (0 * 0));",
        "list.append(1);",
        "resume numbers; counter = 0;",
        "counted.missing;",
        "[];",
        "print(1);",
        "if (ops() < 50) counter++;",
        "try { throw 1; } catch (e) {}",
    ] {
        assert!(!is_skipped(body), "{body}");
    }
}
