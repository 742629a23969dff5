//! Freeing, and collecting cycles.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use coupler_squirrel_vm::{Payload, Value};

use crate::script::{Script, output};

#[test]
fn a_chain_of_a_million_is_freed_without_recursion() {
    let text = "local head = [], last = head.weakref();
        for (local i = 0; i < 1000000; i++) head = [head];
        collect(); print(typeof last.ref()); head = null; array(1, 2); print(typeof last.ref());";
    assert_eq!(output(text), ["array", "null"]);
}

#[test]
fn every_kind_of_cycle_is_collected() {
    for cycle in [
        "local o = {}; o.me <- o;",
        "local o = {}; o[o] <- 1;",
        "local o = []; o.append(o);",
        "local o = {}; o.child <- delegate o : {};",
        "local o = {}; o.f <- function():(o) {};",
        "local o = {}; o.f <- function(a = o) {};",
        "local o = class {}; o.me <- o;",
        "local o = class {}; o.child <- class extends o {};",
        "local o = class {}; o._get <- function(k):(o) {};",
        "local o = class { x = 1; }; o.setattributes(\"x\", o);",
        "local o = (class { me = null; })(); o.me = o;",
        "local o = {}; o.g <- (function(a) { yield 1; })(o);",
        "local o = {}; o.g <- (function(...) { yield 1; })(o);",
    ] {
        let text = format!(
            "function Make() {{ {cycle} local both = [o, o.weakref()]; return both; }}
             function Wipe() {{ return [1, [2, [3, [4]]]].len(); }}
             local both = Make(); Wipe(); collect(); print(both[1] == both[0]);
             both[0] = null; Wipe(); print(both[1] == null); collect(); print(both[1] == null);"
        );
        assert_eq!(output(&text), ["true", "false", "true"], "{cycle}");
    }
}

#[test]
fn memory_comes_back() {
    let mut script = Script::new(
        "function Work() {
            local t = {}; t.me <- t;
            for (local i = 0; i < 5000; i++) t[\"key\" + i] <- [i, { n = i }, (class { x = 1; })()];
         }
         while (true) { Work(); collect(); pause(); }",
    );
    let mut after_a_round = || {
        script.turn(1_000_000).unwrap();
        script.vm.memory_used()
    };
    let first = after_a_round();
    assert_eq!(after_a_round(), first);
    assert!(first < 100_000, "{first} bytes are in use");
}

struct Holder {
    held: RefCell<Value>,
    dropped: Rc<Cell<bool>>,
}

impl Payload for Holder {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        visit(&self.held.borrow());
    }
}

impl Drop for Holder {
    fn drop(&mut self) {
        self.dropped.set(true);
    }
}

#[test]
fn a_cycle_through_a_payload_lives_while_the_host_holds_it() {
    let mut script = Script::new("while (true) { collect(); pause(); }");
    let (instance, dropped) = (script.vm.new_class(None).instantiate(), Rc::new(Cell::new(false)));
    instance.set_payload(Holder { held: Value::from(instance.clone()).into(), dropped: Rc::clone(&dropped) });
    script.turn(100).unwrap();
    assert!(!dropped.get());
    drop(instance);
    script.turn(100).unwrap();
    assert!(dropped.get());
}

#[test]
fn values_may_outlive_their_script() {
    let mut script = Script::new("local t = { text = \"kept\" };\nt.me <- t; return [t.text, t];");
    let Ok(Value::Array(array)) = script.finish(100) else { panic!("no array") };
    let items = array.to_vec();
    drop(script);
    assert!(
        matches!(&items[..], [Value::Str(text), Value::Table(table)] if text.to_text() == "kept" && table.is_empty())
    );
}
