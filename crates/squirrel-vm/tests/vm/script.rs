//! A small host for tests.

use std::cell::RefCell;
use std::rc::Rc;

use coupler_diagnostics::Source;
use coupler_squirrel_vm::{Args, Error, Host, Payload, Result, Step, Tier, Value, Vm};

#[derive(Default)]
pub struct Log {
    pub lines: Vec<String>,
    pub turn: i64,
    /// How often the script has asked for the turn.
    pub polls: u64,
    tokens: u32,
    deaths: Rc<RefCell<Vec<String>>>,
}

/// An object whose death shows in the log, before whatever the script does next with the host.
struct Token(u32, Rc<RefCell<Vec<String>>>);

impl Payload for Token {}

impl Drop for Token {
    fn drop(&mut self) {
        self.1.borrow_mut().push(format!("token {} died", self.0));
    }
}

const NATIVES: [&str; 7] = ["token", "ops", "turn", "pause", "can_pause", "limited", "collect"];

impl Host for Log {
    fn call(&mut self, vm: &mut Vm, id: u32, args: Args) -> Result<Value> {
        self.lines.append(&mut self.deaths.borrow_mut());
        match NATIVES[id as usize] {
            "token" => {
                let token = vm.new_class(None).instantiate();
                self.tokens += 1;
                token.set_payload(Token(self.tokens, Rc::clone(&self.deaths)));
                Ok(token.into())
            }
            "ops" => Ok(vm.ops_left().into()),
            "turn" => {
                self.polls += 1;
                Ok(self.turn.into())
            }
            "pause" => Err(Error::Suspend),
            "can_pause" => Ok(vm.can_suspend().into()),
            "limited" => {
                let outer = vm.limit_ops(1000, "test");
                let result = vm.call(self, &vm.arg(args, 1).clone(), &vm.root().into(), &[]);
                vm.restore_ops_limit(outer);
                result
            }
            _ => {
                vm.collect_cycles();
                Ok(Value::Null)
            }
        }
    }

    fn print(&mut self, text: &str) {
        self.lines.append(&mut self.deaths.borrow_mut());
        self.lines.push(text.into());
    }

    fn is_steady(&self, id: u32) -> bool {
        NATIVES[id as usize] == "turn"
    }
}

pub struct Script {
    pub vm: Vm,
    pub log: Log,
}

impl Script {
    pub fn new(text: &str) -> Self {
        Self::with_memory(text, 512 << 20)
    }

    pub fn with_memory(text: &str, limit: usize) -> Self {
        let mut vm = Vm::new(limit);
        vm.install_math();
        for (id, name) in NATIVES.iter().enumerate() {
            vm.root().insert(vm.string(name).into(), vm.new_native(name, id as u32, 0, ""));
        }
        let main = vm.compile(&Source::new("test.nut", text)).unwrap_or_else(|error| panic!("{error}"));
        vm.start(&main, &vm.root().into(), &[]).unwrap();
        Self { vm, log: Log::default() }
    }

    pub fn in_tier(text: &str, tier: Tier) -> Self {
        let mut script = Self::with_memory(text, 2 << 20);
        script.vm.set_tier(tier);
        script
    }

    pub fn turn(&mut self, budget: i64) -> Result<Step> {
        self.log.turn += 1;
        self.vm.resume(&mut self.log, budget)
    }

    pub fn finish(&mut self, budget: i64) -> Result<Value> {
        loop {
            if let Step::Finished(value) = self.turn(budget)? {
                return Ok(value);
            }
        }
    }

    pub fn global(&self, name: &str) -> Value {
        self.vm.root().get(&self.vm.string(name).into()).unwrap()
    }
}

/// What a program prints.
pub fn output(text: &str) -> Vec<String> {
    let mut script = Script::new(text);
    script.finish(10_000).unwrap();
    script.log.lines
}
