//! Scripts that hang or crash the game end with an error, which they cannot catch.

use coupler_diagnostics::Source;
use coupler_squirrel_syntax::MAX_NESTING;
use coupler_squirrel_vm::{Error, MAX_EFFORT, Tier, Vm};

use crate::script::{Script, output};

fn death(text: &str, memory: usize) -> String {
    match Script::with_memory(&format!("try {{ {text} }} catch (e) {{}}"), memory).finish(250_000) {
        Err(error @ Error::Fatal(_)) => error.to_string(),
        other => panic!("{text} gave {other:?}"),
    }
}

#[test]
fn endless_recursion() {
    // The depth and the text are the game's, whose log of this has a path in it and so makes no case.
    let deep = "n <- 0; function F(d) { ::n = d; if (d < 200000) F(d + 1); }\n";
    let twice = "for (local i = 0; i < 2; i++) { try { F(1); } catch (e) { print(e); } print(n); }";
    assert_eq!(output(&format!("{deep}{twice}")), ["stack overflow", "65535", "200000"]);
    let text = "function F() { F(); } try { F(); } catch (e) {} F();";
    assert!(death(text, 1 << 30).contains("1000000 nested calls"));
}

#[test]
fn endless_loop_in_a_comparator() {
    let text = "[1, 2].sort(function(a, b) { while (true) sqrt(2); });";
    assert!(death(text, 1 << 30).contains("100000000 operations"));
}

#[test]
fn endless_allocation() {
    for text in [
        "local s = \"x\"; while (true) s += s;",
        "local a = []; while (true) a.append(1);",
        "local a = [1]; while (true) a.extend(a);",
        "local t = {}; for (local i = 0; ; i++) t[i] <- i;",
        "local a; while (true) a = [a];",
        "array(1 << 60);",
        "[].resize(1 << 40);",
        "[1].slice(-(1 << 62));",
        "function F(...) { F(1, 2, 3, 4); } F();",
        "function F() { try { F(); } catch (e) { F(); } } F();",
    ] {
        assert_eq!(death(text, 4 << 20), "past the memory limit of 4 MiB", "{text}");
    }
}

#[test]
fn keys_that_share_a_home_cost_effort_in_every_tier() {
    for tier in [Tier::Plain, Tier::Fused, Tier::EagerMachine] {
        for access in ["t[k]", "k in t", "t[k] = 1", "t[k]++"] {
            let outcome = |shift: u32| {
                let text = format!(
                    "local t = {{}};
                    for (local i = 0; i < 200; i++) t[i << {shift}] <- 0;
                    for (local i = 0; i < 20000; i++) {{ local k = i % 200 << {shift}; {access}; }}"
                );
                let mut script = Script::in_tier(&text, tier);
                script.vm.exert(MAX_EFFORT as usize - 1_000_000).unwrap();
                script.finish(1_000_000).map(drop).map_err(|error| error.to_string())
            };
            assert_eq!(outcome(0), Ok(()), "{access} in {tier:?}");
            assert!(outcome(32).unwrap_err().contains("steps of work"), "{access} in {tier:?}");
        }
    }
}

#[test]
fn division_that_overflows() {
    assert!(death("(1 << 63) / -1", 1 << 20).contains("overflows"));
    assert!(death("(1 << 63) % -1", 1 << 20).contains("overflows"));
}

#[test]
fn recursion_through_native_code_throws() {
    let text = "function F() { F.call(this); } try { F(); } catch (e) { print(e); }";
    assert_eq!(output(text), ["Native stack overflow"]);
}

#[test]
fn a_comparator_may_change_its_array() {
    let text = "local a = [3, 1, 2]; try { a.sort(function(x, y):(a) { a.clear(); return -1; }); } catch (e) { print(e); }";
    assert_eq!(output(text), ["the array shrank while it was being sorted"]);
}

#[test]
fn a_long_line_of_delegates() {
    let text =
        "local t = { x = 1 };\nfor (local i = 0; i < 100000; i++) t = delegate t : {};\nt.x++; print(t.x);";
    assert_eq!(output(text), ["2"]);
}

/// The deepest source that the parser takes must compile within a test thread's stack.
#[test]
fn deep_source() {
    for (open, middle, close) in [
        ("(", "1", ")"),
        ("[", "1", "]"),
        ("{", "", "}"),
        ("!", "1", ""),
        ("f(", "1", ")"),
        ("a = ", "1", ""),
        ("1 ? 1 : ", "1", ""),
        ("if (1) ", "1", ""),
        ("", "a", ".b"),
        ("x = function() {", "", "}"),
        ("x = class { function F() {", "", "}}"),
        ("1 in 1 | 1 ^ 1 & 1 == 1 << 1 + 1 * (", "1", ")"),
    ] {
        let compile = |depth: usize| {
            let text = format!("{}{middle}{}", open.repeat(depth), close.repeat(depth));
            Vm::new(1 << 30).compile(&Source::new("deep.nut", text)).map(drop).map_err(|error| error.message)
        };
        assert_eq!(compile(20), Ok(()), "{open}");
        for message in (21..=MAX_NESTING).filter_map(|depth| compile(depth).err()) {
            assert!(
                message.contains("nested past") || message.contains("too many locals"),
                "{open}: {message}"
            );
        }
        assert!(compile(100_000).unwrap_err().contains("nested past the limit"), "{open}");
    }
}

#[test]
fn many_free_variables() {
    let text =
        |count: usize| format!("a <- 7; print(function() : ({}) {{ return a; }}());", "a, ".repeat(count));
    assert_eq!(output(&text(1000)), ["7"]);
    let error = Vm::new(1 << 30).compile(&Source::new("free.nut", text(1001))).unwrap_err();
    assert!(error.message.contains("limit of 1000 free variables"), "{error}");
}

#[test]
fn long_flat_source() {
    let sum = format!("print(0{});", " + 1".repeat(50_000));
    assert_eq!(output(&sum), ["50000"]);
    let chain: String = (0..20_000).map(|n| format!("if (x == {n}) print({n});\nelse ")).collect();
    assert_eq!(output(&format!("local x = 19999; {chain} print(-1);")), ["19999"]);
}
