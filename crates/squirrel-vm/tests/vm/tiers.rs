//! Fused instructions and machine code change nothing but speed. Programs run in each tier, and must print the same
//! values and operation counts in the same turns, with the same objects dying between them.

use coupler_squirrel_vm::Tier;

use crate::script::Script;

/// Returns what the program printed, and then any error that ended it.
fn run_in_all_tiers(text: &str, budget: i64) -> Vec<String> {
    let run = |tier| {
        let mut script = Script::in_tier(text, tier);
        let end = script.finish(budget).map_err(|error| error.to_string()).map(drop);
        (script.log.lines, (script.vm.ops_total(), script.vm.memory_used(), end))
    };
    let (expected, totals) = run(Tier::Plain);
    for tier in [Tier::Fused, Tier::Machine, Tier::EagerMachine] {
        let (lines, own_totals) = run(tier);
        let difference = lines.iter().zip(&expected).enumerate().find(|(_, (line, other))| line != other);
        assert_eq!(difference, None, "{tier:?} differs with a budget of {budget}:\n{text}");
        assert_eq!((lines.len(), &own_totals), (expected.len(), &totals), "{tier:?}, {budget}:\n{text}");
    }
    expected.into_iter().chain(totals.2.err()).collect()
}

struct Writer(u64);

impl Writer {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    /// Picks a form, and fills in its `E`xpressions, `S`tatements, `P`laces and `O`perators.
    fn fill(&mut self, forms: &str, depth: u32) -> String {
        let forms: Vec<_> = forms.split(" @ ").collect();
        let part = |writer: &mut Self, letter: char| match letter {
            'E' if depth == 0 || writer.below(3) == 0 => writer.fill(ATOMS, 0),
            'E' => writer.fill(EXPRESSIONS, depth - 1),
            'S' => writer.fill(if depth == 0 { "P = E;" } else { STATEMENTS }, depth.saturating_sub(1)),
            'P' => writer.fill(PLACES, 0),
            'O' => writer.fill(OPERATORS, 0),
            _ => letter.to_string(),
        };
        forms[self.below(forms.len())].chars().map(|letter| part(self, letter)).collect()
    }
}

const PLACES: &str =
    "a @ b @ c @ a @ b @ a @ b @ t.x @ t[1] @ t[key] @ d.x @ v[0] @ v[2] @ o.x @ g @ ::g @ o.s @ x @ w.x";
const ATOMS: &str = "P @ P @ P @ P @ P @ P @ P @ P @ P @ 0 @ 1 @ 2 @ 3 @ 7 @ 100 @ 5000000000 @ 1.5 @ null @ true \
    @ \"x\" @ v.len() @ t.len() @ key.len() @ key[0] @ token() @ k.s @ free @ ops()";
const OPERATORS: &str = "+ @ - @ * @ / @ % @ & @ | @ ^ @ << @ >> @ >>> @ < @ <= @ > @ >= @ == @ != @ && @ ||";
const EXPRESSIONS: &str = "E O E @ E O E @ (E O 2) @ (E O 7) @ (E O E) @ (E ? E : E) @ !(E) @ -(E) @ ~(E) @ (P++) \
    @ (--P) @ (P += E) @ (P *= E) @ (P %= E) @ (P = E) @ f(E, E) @ o.m(E) @ k.n(E) @ (E in t) @ (E in d) @ v[E] \
    @ abs(E) @ min(E, E) @ max(a, b) @ (E).tointeger() @ (E).tofloat() @ k(E).x @ [E, E][1] @ ({ x = E }).x @ tail(E) \
    @ usual(E) @ many(E, E) @ (typeof E) @ (P == null) @ (P == \"x\") @ f.call(this, E, E) @ token().weakref()";
const STATEMENTS: &str = "P = E; @ print(E); @ print(E); @ { S S } @ { local b = E; S } @ { if (E) S } \
    @ { if (a O 2) S } @ { if (a O b) S else S } @ { for (local i = 0; i < 3; i++) { S if (E) continue; S } } \
    @ { foreach (i, c in v.slice(0, 3)) S } @ { foreach (i, c in t) { S if (E) break; } } @ { foreach (c in key) S } \
    @ { foreach (c in parts(E)) S } @ { try { S } catch (e) { print(e); S } } @ v.append(E); @ t[key] <- E; \
    @ { t[7] <- E; delete t[7]; } @ { switch (E) { case 1: S case 2: S break; default: S } } @ { if (E) return E; } \
    @ { if (E) return f(E, E); } @ { local i = 0; do { S } while (++i < 2 && (E)); } @ pause();";

const PRELUDE: &str =
    "g <- 4; x <- 2; function f(a, b) { if (a) return b; } function tail(a) { return f(1, [a][0]); }
    function usual(a, b = 2) { return a; } function many(...) { return vargv[vargc - 1]; }
    function parts(a) { yield a; yield 2; return tail(a); }
    class k { x = 5; static s = 6; constructor(a) { x = a; } function m(a) { return x + a + g; }
        static function n(a) { return f(a, g); } }
    class j extends k { y = 0; function m(a) { return a; } }
    class l { s = 1; x = 2; g = 3; function m(a) { return token(); } }
    class h extends l { function _get(key) { return getroot[key]; } static getroot = this; }
    local free = 3, objects = [k(1), k(2), j(3), l(), h(), (class extends k {})(4), (class extends j {})(5)];
    local values = [1, -7, 0, 12, 2.5, null, \"x\", true, -1];";

/// Each function first meets integers only, and then whatever breaks the code that was made for those. `SEEDS`
/// asks for more programs.
#[test]
fn random_programs() {
    let seeds = std::env::var("SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    let mut lines = 0;
    for seed in 0..seeds {
        let mut writer = Writer(seed);
        let mut text = PRELUDE.to_owned();
        for _ in 0..8 {
            let body = writer.fill(STATEMENTS, 3);
            text += &format!(
                "\n{{ local work = function(a, b, t, v, o, d, key, w):(free) {{ local c = 3; {body} print(a); print(b); return c; }};
                for (local n = 0; n < 24; n++) {{
                    local kinds = n < 8 ? 2 : n < 14 ? 5 : 9, o = objects[n % min(kinds, 7)], kept = {{ x = 1 }};
                    local t = n % 5 == 4 ? {{ y = 0, z = 0, x = 9, w = 1, [1] = 10 }} : {{ x = 9, [1] = 10 }}, v = [1, 2, 3];
                    local d = delegate {{ x = 8 }} : {{}}; local w = {{ x = n > 16 ? kept.weakref() : 1 }};
                    local bound = n > 18 ? o : n > 12 ? t : this, call = work; o.x = g = x = 5;
                    try {{ print(n > 12 ? work.call(bound, values[n % kinds], values[n / 2 % kinds], t, v, o, d, \"x\", w)
                        : call(values[n % kinds], values[n / 2 % kinds], t, v, o, d, \"x\", w)); }} catch (e) {{ print(e); }}
                    foreach (it in [t.x, t[1], d.x, v[0], v[2], o.x, g, x, ops(), turn()]) print(it);
                }} }}"
            );
        }
        // Under `call` a script cannot be suspended.
        let text = text.replace("pause();", "if (can_pause()) pause();");
        lines += run_in_all_tiers(&text, [3, 17, 100, 10_000][seed as usize % 4]).len();
    }
    assert!(lines as u64 > seeds * 2000, "the programs ended early");
}

#[test]
fn operators_at_their_edges() {
    let numbers = "local nan = 0.0 / 0.0, low = 1 << 63;
        local kinds = [[0, 1, -1, 2, -2, 7, -7, 63, 64, 1 << 31, -(1 << 31), 1000000007, -123456789012345, low + 1, ~low],
            [0.0, -(0.0), 1.0, -1.5, 7.0, 1e30, -1e30, nan, 1.0 / 0.0]];";
    let binary = OPERATORS.split(" @ ").map(|operator| format!("a {operator} b"));
    let divisions =
        [1, 2, 3, 7, 8, 10, 641, 1 << 30, 1_000_000_007, i32::MAX].into_iter().flat_map(|divisor| {
            [format!("a / {divisor}"), format!("a % {divisor}"), format!("(low + a * a * a) / {divisor}")]
        });
    let others =
        ["-a", "~a", "!a", "abs(a)", "min(a, b)", "max(a, b)", "a.tointeger()", "a.tofloat()", "a << 65"];
    let mut text = numbers.to_owned();
    for expression in binary.chain(divisions).chain(others.map(String::from)) {
        for (left, right) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let rights = if expression.contains('b') { format!("kinds[{right}]") } else { "[1]".into() };
            text += &format!(
                "\n{{ local f = function(a, b):(low) {{ local result = {expression}; return result; }};
                for (local i = 0; i < 9; i++) try {{ f(kinds[{left}][4], kinds[{right}][4]); }} catch (e) {{}}
                foreach (a in kinds[{left}]) foreach (b in {rights}) try {{ print(f(a, b)); }} catch (e) {{ print(e); }} }}"
            );
        }
    }
    assert!(run_in_all_tiers(&text, 10_000).len() > 10_000);
}

#[test]
fn code_follows_changes_to_classes_and_tables() {
    let text = "class A { static s = 1; x = 1; } function Read(it) { local s = it.s; return s; } g <- 0;
        class User { function Get() { local it = g; return it; } }
        local user = User(), t = { s = 0 };
        for (local i = 0; i < 3000; i++) {
            if (i % 100 == 0) { A.s <- i; A[\"m\" + i] <- function() {}; this[\"filler\" + i] <- 1; g = i; t[i] <- 0; }
            print(Read(A) + user.Get() + t.s++);
        }
        delete this.g; try { user.Get(); } catch (e) { print(e); }";
    let lines = run_in_all_tiers(text, 1000);
    assert_eq!(lines[2999..], ["8799", "the index 'g' does not exist"]);
}

#[test]
fn deep_calls_and_functions_that_die_while_they_run() {
    let text = "function Depth(n) { if (n == 0) return 0; local t = token(); return Depth(n - 1) + 1; }
        function Count(n, sum) { if (n == 0) return sum; return Count(n - 1, sum + n); }
        print(Count(5000, 0));
        for (local i = 0; i < 500; i++) {
            local t = token();
            once <- function():(t) { ::once = null; return 1; }; t = null; once();
            once <- function() { ::once = null; return Count(2, 0); }; once();
        }
        print(Depth(1000));";
    assert_eq!(run_in_all_tiers(text, 777).last().unwrap(), "1000");
}
