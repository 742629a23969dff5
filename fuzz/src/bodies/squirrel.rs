//! Squirrel source: decoded, parsed, compiled, and run without the API, both step by step and as machine code.

use coupler_diagnostics::Source;
use coupler_squirrel_vm::{Args, Error, Host, Result, Step, Tier, Value, Vm};

use super::{fixtures, show};

const MEMORY: usize = 8 << 20;
/// Small and odd, so that the script is suspended in many places.
const OPS_A_TURN: i64 = 997;
const TURNS: usize = 30;
/// Ends most endless comparators long before the VM would.
const MOST_OVERSPENT: i64 = 50_000;

/// Just enough of the API for the seeds, and what starts them.
const BEFORE: &str = "
    class GSLog { static function Info(text) { ::print(text); } }
    class GSController {
        static function Sleep(ticks) { ::pause(); }
        static function GetTick() { return 1; }
        static function GetOpsTillSuspend() { return 1; }
    }";
const AFTER: &str = "Main().Start();";

#[derive(Debug, Default, PartialEq)]
struct Log(Vec<String>);

impl Host for Log {
    fn call(&mut self, vm: &mut Vm, _: u32, _: Args) -> Result<Value> {
        if vm.can_suspend() { Err(Error::Suspend) } else { Ok(Value::Null) }
    }

    fn print(&mut self, text: &str) {
        self.0.push(text.chars().take(200).collect());
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    [fixtures::files("tests/cases/language", "main.nut"), fixtures::files("tests/speed", "main.nut")].concat()
}

pub fn run(input: &[u8]) -> bool {
    let Some(plain) = outcome(input, Tier::Plain) else { return false };
    assert_eq!(outcome(input, Tier::EagerMachine), Some(plain));
    true
}

/// What it printed, how it ended, and its operations. `None` if it does not compile.
fn outcome(input: &[u8], tier: Tier) -> Option<(Log, Option<String>, u64)> {
    let (mut vm, mut log) = (Vm::new(MEMORY), Log::default());
    vm.set_tier(tier);
    let compiled = coupler_squirrel_syntax::decode("input", input).and_then(|source| vm.compile(&source));
    let program = compiled.map_err(|error| show([error])).ok()?;
    vm.install_math();
    vm.root().insert(vm.string("pause").into(), vm.new_native("pause", 0, 0, ""));
    vm.limit_ops(MOST_OVERSPENT, "input");
    let [before, after] = [BEFORE, AFTER].map(|text| vm.compile(&Source::new("host", text)));
    let mut parts = before.into_iter().chain([program]).chain(after);
    let end =
        parts.try_for_each(|part| finish(&mut vm, &mut log, &part)).err().map(|error| error.to_string());
    drop(vm.take_trace());
    Some((log, end, vm.ops_total()))
}

fn finish(vm: &mut Vm, log: &mut Log, function: &Value) -> Result<()> {
    vm.start(function, &vm.root().into(), &[])?;
    for _ in 0..TURNS {
        if let Step::Finished(_) = vm.resume(log, OPS_A_TURN)? {
            return Ok(());
        }
        vm.collect_cycles();
    }
    Err(Error::fatal("out of turns"))
}
