use coupler_diagnostics::Source;
use coupler_squirrel_syntax::ast::{Expr, ExprKind};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr};
use coupler_squirrel_syntax::{decode, parse};

#[test]
fn errors_are_located() {
    for (text, message, line, column) in [
        ("local a = ;", "expression expected", 1, 11),
        ("a = 1\r\nb = 2 c = 3", "end of statement expected (; or lf)", 2, 7),
        ("f(1,\n)", "expression expected, found ')'", 2, 1),
        ("x = \"é\" + \"open\n", "newline in a constant", 1, 11),
        ("\n/* open", "missing \"*/\" in comment", 2, 1),
        ("function f() {\n", "expression expected", 2, 1),
        ("# comment", "expression expected", 1, 1),
        ("// \u{1F682}", "Invalid character", 1, 4),
    ] {
        let error = parse(&Source::new("t.nut", text)).unwrap_err();
        let place = &error.labels[0].place;
        assert_eq!((&*error.message, place.line(), place.column()), (message, line, column), "{text}");
    }
}

#[test]
fn habits_from_other_languages_and_open_braces_get_a_hint() {
    let shown = |text| parse(&Source::new("t.nut", text)).unwrap_err().to_string();
    assert!(shown("function f() { var x = 1; }").contains("declared with `local`"));
    assert!(shown("class A { function f() { }\n").contains("a `{` is still open"));
    assert!(!shown("class A { }\nf(").contains("still open"));
}

#[test]
fn a_byte_order_mark_names_the_encoding() {
    let text = |bytes: &[u8]| decode("t.nut", bytes).map(|source| source.text().to_owned());
    assert_eq!(text(b"\xEF\xBB\xBF\xC3\xA9").unwrap(), "é");
    assert_eq!(text(b"\xFF\xFE\xE9\x00").unwrap(), "é");
    assert_eq!(text(b"\xFE\xFF\x00\xE9").unwrap(), "é");
    assert_eq!(text(b"\xE9").unwrap(), "é");
    assert_eq!(text(b"\xEF\xBB\xBF\n\xE9").unwrap_err().labels[0].place.line(), 2);
}

const EVERY_FORM: &str = "local l = a(); if (b()) c(); else if (d()) e(); else f();
    while (g()) h(); do { i(); } while (j()); for (k(); l(); m()) n(); foreach (x in o()) p();
    switch (q()) { case r(): s(); default: t(); } try { throw u(); } catch (e) { return v(); }
    class X extends w() </ n = x() /> { </ n = y() /> [z()] = A(); function F(p = B()) { yield C(); } }
    D().f[E()] = F() ? -G() + H() : (I() && J() || K(), [L()], { n = M() }, delegate N() : O());";

#[test]
fn the_visitor_meets_every_call_in_source_order() {
    struct Calls(String);
    impl Visitor<'_> for Calls {
        fn expr(&mut self, expr: &Expr) {
            if let ExprKind::Call(..) = expr.kind {
                self.0 += EVERY_FORM[expr.span.range()].strip_suffix("()").unwrap();
            }
            walk_expr(self, expr);
        }
    }
    let mut calls = Calls(String::new());
    parse(&Source::new("t.nut", EVERY_FORM)).unwrap().body.iter().for_each(|stmt| calls.stmt(stmt));
    assert_eq!(calls.0, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNO");
}

#[test]
fn damaged_source_gives_a_diagnostic_within_the_file() {
    let mut refused = 0;
    for at in 0..EVERY_FORM.len() {
        let (before, after) = EVERY_FORM.split_at(at);
        for text in [
            before.to_owned(),
            format!("{before}é{after}"),
            format!("{before}\"\\{after}"),
            format!("{before}1e{after}"),
        ] {
            if let Err(error) = parse(&Source::new("t.nut", &*text)) {
                assert!(text.get(error.labels[0].place.span.range()).is_some(), "{text}");
                assert!(error.to_string().contains("t.nut:"));
                refused += 1;
            }
        }
    }
    assert!(refused > EVERY_FORM.len() * 3);
}
