//! Random programs that sleep all over do the same in a bundle as alone, and in Coupler as in the game.
//! `SEEDS=FIRST..END` tries others.

use super::language::behaves_as_alone;

const FUNCTIONS: usize = 8;

const PRELUDE: &str = "
    trail <- 0; steps <- 0; slot <- 1; box <- { a = 1, b = 2 };
    function Note(value) { ::trail = (::trail * 31 + value + GSCompany.ResolveCompanyID(GSCompany.COMPANY_SELF)) % 1000003; return value; }
    function Wait(value) { if (::steps++ % 8 == 0) GSController.Sleep(5); ::slot++; return Note(value); }
    class Cell { value = 0; constructor(first) { value = Wait(first); } function Plus(more) { return value + Wait(more); } }
";

struct Writer {
    state: u64,
    locals: Vec<String>,
    names: usize,
    /// The function that is being written. It calls only those before it.
    function: usize,
    loops: usize,
}

impl Writer {
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % bound
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    fn local(&mut self) -> String {
        let index = self.below(self.locals.len());
        self.locals[index].clone()
    }

    /// An integer.
    fn value(&mut self, depth: usize) -> String {
        if depth == 0 {
            return match self.below(5) {
                0 => self.below(4).to_string(),
                1 => "::slot".to_owned(),
                2 => "box.a".to_owned(),
                _ => self.local(),
            };
        }
        let [a, b] = [(); 2].map(|()| {
            let less = self.below(depth);
            self.value(less)
        });
        match self.below(16) {
            0..=2 => format!("Wait({a})"),
            3 => format!("Note({a})"),
            4 => format!("({a} + {b} * 2 - Wait(1)) % 7"),
            5 => format!("({a} && Wait({b}))"),
            6 => format!("(Wait({a}) || {b})"),
            7 => format!("({a} > 1 ? Wait({b}) : Note(3))"),
            8 => format!("[{a},\n Wait({b})][Wait(1) - {}]", self.below(2)),
            9 => format!("({{ x = {a}, // a comment\n y = Wait({b}) }}).{}", ["x", "y"][self.below(2)]),
            10 => format!("Cell({a}).Plus({b})"),
            11 => format!("(box[Wait(0) ? \"b\" : \"a\"] = {a} % 5)"),
            12 => format!("(box.b += Wait({a}) % 2)"),
            13 => {
                let local = self.local();
                format!("(function(x, y = 2) : ({local}) {{ return Wait({local} + x) + y; }})({a})")
            }
            _ if self.function > 0 => format!("F{}({a}, {b})", self.below(self.function)),
            _ => format!("- Wait({a})"),
        }
    }

    fn block(&mut self, depth: usize) -> String {
        let (locals, count) = (self.locals.len(), 1 + self.below(3));
        let body: Vec<_> = (0..count).map(|_| self.statement(depth)).collect();
        self.locals.truncate(locals);
        format!("{{\n{}\n}}", body.join("\n"))
    }

    fn repeated(&mut self, depth: usize) -> String {
        self.loops += 1;
        let body = self.block(depth - 1);
        self.loops -= 1;
        body
    }

    fn statement(&mut self, depth: usize) -> String {
        let (value, name) = (self.value(2), self.name());
        match self.below(if depth == 0 { 6 } else { 15 }) {
            0 => {
                self.locals.push(name.clone());
                format!("local {name} = {value};")
            }
            1 => format!("{} = {value} % 9;", self.local()),
            2 if self.loops > 0 => format!("if ({value} % 3 == 0) {};", ["break", "continue"][self.below(2)]),
            3 => format!("if ({value} % 5 == 0) return {};", self.value(2)),
            4 => format!("if ({value} % 6 == 1) throw {};", self.value(1)),
            2 | 5 => format!("Note({value});"),
            6 => format!("if ({value} % 2) {}", self.block(depth - 1)),
            7 => {
                let (second, arms) = (self.value(2), [(); 3].map(|()| self.block(depth - 1)));
                format!(
                    "if ({value} % 3 == 0) {} else if ({second} % 2) {} else {}",
                    arms[0], arms[1], arms[2]
                )
            }
            8 => {
                let (bound, step) = (["2", "Wait(2)"][self.below(2)], ["1", "Wait(1)"][self.below(2)]);
                format!("for (local {name} = 0; {name} < {bound}; {name} += {step}) {}", self.repeated(depth))
            }
            9 => format!("local {name} = 0; while (Wait({name}++) < 2) {}", self.repeated(depth)),
            10 => format!("local {name} = 0; do {} while (Wait(++{name}) < 2);", self.repeated(depth)),
            11 => format!("foreach ({name} in [{value}, 1]) {}", self.repeated(depth)),
            12 => format!(
                "try {} catch ({name}) {{ Note({name}); {} }}",
                self.block(depth - 1),
                self.block(depth - 1)
            ),
            13 => {
                // The game's own handling of a jump out of a `switch` in a loop is not the subject here.
                let loops = std::mem::take(&mut self.loops);
                let arms = [(); 3].map(|()| self.block(depth - 1));
                self.loops = loops;
                format!(
                    "switch ({value} % 3) {{ case 0: {} case 1: {} break; default: {} }}",
                    arms[0], arms[1], arms[2]
                )
            }
            _ => format!("{{ local {name} = GSCompanyMode(0); Note({value}); }}"),
        }
    }
}

fn program(seed: u64) -> String {
    let mut writer = Writer { state: seed, locals: Vec::new(), names: 0, function: 0, loops: 0 };
    let (mut code, mut calls) = (PRELUDE.to_owned(), String::new());
    for function in 0..FUNCTIONS {
        (writer.function, writer.locals) = (function.min(2), vec!["p".to_owned(), "q".to_owned()]);
        code +=
            &format!("function F{function}(p, q) {{ {}\nreturn {}; }}\n", writer.block(2), writer.value(2));
        calls += &format!(
            "try {{ print(F{function}({function}, 1)); }} catch (error) {{ print(\"threw \" + error); }} print(::trail);\n"
        );
    }
    code + &crate::support::main(&format!("Sleep(30); {calls} print(\"done\");"))
}

#[test]
fn random_programs_behave_as_alone() {
    let seeds = std::env::var("SEEDS").unwrap_or("0..12".to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        behaves_as_alone(&program(seed), 2500);
    }
}
