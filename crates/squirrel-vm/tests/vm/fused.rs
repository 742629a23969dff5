//! Fused instructions change nothing but speed. Random programs run with and without them, and must print
//! the same values and operation counts in the same turns.

use crate::script::Script;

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

const PLACES: &str = "a @ b @ c @ a @ b @ t.x @ t[1] @ d.x @ v[0] @ v[2] @ o.x @ g @ ::g @ o.s";
const ATOMS: &str =
    "P @ P @ P @ P @ P @ P @ 0 @ 1 @ 2 @ 3 @ 7 @ 100 @ 5000000000 @ 1.5 @ null @ true @ \"x\" @ v.len()";
const OPERATORS: &str = "+ @ - @ * @ / @ % @ & @ | @ ^ @ << @ >> @ >>> @ < @ <= @ > @ >= @ == @ != @ && @ ||";
const EXPRESSIONS: &str = "E O E @ E O E @ (E O 2) @ (E O E) @ (E ? E : E) @ !(E) @ -(E) @ (P++) @ (--P) @ (P += E) \
    @ (P *= E) @ (P = E) @ f(E, E) @ o.m(E) @ k.n(E) @ (E in t) @ (E in d) @ v[E] @ abs(E)";
const STATEMENTS: &str = "P = E; @ print(E); @ { S S } @ { local b = E; S } @ { if (E) S } @ { if (a O 2) S } \
    @ { if (a O b) S else S } @ { for (local i = 0; i < 3; i++) { S if (E) continue; S } } \
    @ { foreach (i, c in v) S } @ { foreach (i, c in t) { S if (E) break; } }";

const PRELUDE: &str = "g <- 4; function f(a, b) { if (a) return b; }
    class k { x = 5; static s = 6; function m(a) { return x + a + g; } static function n(a) { return f(a, g); } }
    local o = k(), d = delegate { x = 8 } : {};";

#[test]
fn random_programs() {
    let mut lines = 0;
    for seed in 0..150 {
        let mut writer = Writer(seed);
        let mut text = PRELUDE.to_owned();
        for _ in 0..20 {
            let body = writer.fill(STATEMENTS, 3);
            text += &format!(
                "\n{{ local a = 1, b = 2, c = 3, t = {{ x = 9, [1] = 10 }}, v = [1, 2, 3]; o.x = g = d.x = 5;
                try {{ {body} }} catch (e) {{ print(e); }}
                foreach (x in [a, b, c, t.x, t[1], d.x, v[0], v[2], o.x, g, ops(), turn()]) print(x); }}"
            );
        }
        let budget = [2, 5, 17, 1000][seed as usize % 4];
        let run = |is_fused: bool| {
            let mut script = Script::new(&text);
            if !is_fused {
                script.vm.disable_fused_instructions();
            }
            let end = script.finish(budget).map_err(|error| error.to_string()).map(drop);
            (script.log.lines, script.vm.ops_total(), end)
        };
        let plain = run(false);
        lines += plain.0.len();
        assert!(run(true) == plain, "seed {seed} differs:\n{text}");
    }
    assert!(lines > 30_000, "the programs ended early");
}
