//! Suspending, resuming and paying for operations.

use coupler_squirrel_vm::{Error, Fatal, Step, Value};

use crate::script::{Script, output};

#[test]
fn output_does_not_depend_on_where_suspension_falls() {
    let text = r#"
        function Parts(n) { for (local i = 0; i < n; i++) try { yield i; throw "x"; } catch (e) { yield e; } }
        for (local y = 0; y < 30; y++) { local s = ""; foreach (part in Parts(y)) s += part + ","; print(s); }"#;
    let expected = output(text);
    assert_eq!(expected[2], "0,x,1,x,");
    for budget in [2, 3, 4, 5, 7, 100] {
        let mut script = Script::new(text);
        script.finish(budget).unwrap();
        assert_eq!(script.log.lines, expected, "with a budget of {budget}");
    }
}

#[test]
fn a_suspended_native_gets_its_result_from_the_host() {
    let mut script = Script::new("function F(a) { return a + pause(); } return F(1);");
    assert!(matches!(script.turn(100), Ok(Step::Suspended)));
    script.vm.set_result(Value::Int(41));
    assert!(matches!(script.turn(100), Ok(Step::Finished(Value::Int(42)))));
}

#[test]
fn only_the_thread_itself_can_be_suspended() {
    let text = "local t = delegate { function _get(k) { return ::can_pause(); } } : {};
        print(can_pause()); print(can_pause.call(this)); print(t.x);";
    assert_eq!(output(text), ["true", "false", "false"]);
    let error = Script::new("try { pause.call(this); } catch (e) {}").finish(100).unwrap_err();
    assert!(matches!(error, Error::Fatal(_)), "{error}");
}

#[test]
fn overspending_is_repaid() {
    let text = "pause(); (function() { for (local i = 0; i < 1000; i++) {} }).call(this); print(turn());";
    let mut script = Script::new(text);
    script.finish(1000).unwrap();
    // The loop takes just over 6,000 operations, and starts in the second turn.
    assert_eq!(script.log.lines, ["8"]);
}

#[test]
fn a_call_with_its_own_budget_leaves_the_thread_as_it_was() {
    let mut script = Script::new(
        "function Short() { return 7; } function Long() { while (true) try {} catch (e) {} }
         local kept = [1]; pause(); return kept[0];",
    );
    script.turn(100).unwrap();
    let (left, root) = (script.vm.ops_left(), script.vm.root().into());
    let mut call = |name| {
        let function = script.global(name);
        script.vm.call_with_budget(&mut script.log, &function, &root, &[], 500)
    };
    assert!(matches!(call("Short"), Ok(Value::Int(7))));
    assert!(matches!(call("Long"), Err(Error::Fatal(fatal)) if matches!(*fatal, Fatal::OutOfOps)));
    assert_eq!(script.vm.ops_left(), left);
    assert!(script.vm.ops_total() > 500);
    assert!(matches!(script.turn(100), Ok(Step::Finished(Value::Int(1)))));
}

#[test]
fn an_operation_limit_throws_past_inner_handlers() {
    let text = "try { limited(function() { while (true) try { while (true); } catch (e) {} }); } catch (e) { print(e); }";
    assert_eq!(output(text), ["excessive CPU usage in test"]);
}

#[test]
fn an_error_has_a_trace_through_native_functions() {
    let mut script =
        Script::new("function Order(a, b) {\n return a\n.missing; }\n\nlocal a = [1, 2]; a.sort(Order);");
    assert_eq!(script.finish(100).unwrap_err().to_string(), "the index 'missing' does not exist");
    let trace = script.vm.take_trace();
    let trace: Vec<_> =
        trace.iter().map(|frame| (&*frame.function, frame.place.as_ref().map(|at| at.line()))).collect();
    assert_eq!(trace, [("Order", Some(3)), ("sort", None), ("main", Some(5))]);
}
