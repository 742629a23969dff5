//! Squirrel source: decoded, parsed, compiled, and run in a VM that has no API.

use coupler_diagnostics::Source;
use coupler_squirrel_vm::{Args, Error, Host, Result, Step, Value, Vm};

use super::{fixtures, show};

const MEMORY: usize = 8 << 20;
/// Small and odd, so that the script is suspended in many places.
const OPS_A_TURN: i64 = 997;
const TURNS: usize = 50;

/// Just enough of the API for the seeds, and what starts them.
const BEFORE: &str = "
    class GSLog { static function Info(text) { ::print(text); } }
    class GSController {
        static function Sleep(ticks) { ::pause(); }
        static function GetTick() { return 1; }
        static function GetOpsTillSuspend() { return 1; }
    }";
const AFTER: &str = "Main().Start();";

struct Pauses;

impl Host for Pauses {
    fn call(&mut self, vm: &mut Vm, _: u32, _: Args) -> Result<Value> {
        if vm.can_suspend() { Err(Error::Suspend) } else { Ok(Value::Null) }
    }

    fn print(&mut self, _: &str) {}
}

pub fn seeds() -> Vec<Vec<u8>> {
    [fixtures::files("tests/cases/language", "main.nut"), fixtures::files("tests/speed", "main.nut")].concat()
}

pub fn run(input: &[u8]) -> bool {
    let mut vm = Vm::new(MEMORY);
    vm.install_math();
    vm.root().insert(vm.string("pause").into(), vm.new_native("pause", 0, 0, ""));
    let compiled = coupler_squirrel_syntax::decode("input", input).and_then(|source| vm.compile(&source));
    let Ok(program) = compiled.map_err(|error| show([error])) else { return false };
    let [before, after] = [BEFORE, AFTER].map(|text| vm.compile(&Source::new("host", text)));
    let outcome =
        before.into_iter().chain([program]).chain(after).try_for_each(|part| finish(&mut vm, &part));
    drop((outcome.map_err(|error| error.to_string()), vm.take_trace()));
    true
}

fn finish(vm: &mut Vm, function: &Value) -> Result<()> {
    vm.start(function, &vm.root().into(), &[])?;
    for _ in 0..TURNS {
        if let Step::Finished(_) = vm.resume(&mut Pauses, OPS_A_TURN)? {
            return Ok(());
        }
        vm.collect_cycles();
    }
    Err(Error::fatal("out of turns"))
}
