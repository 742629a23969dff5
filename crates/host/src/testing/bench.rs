//! One test as it runs: its VM's host, which answers for the API and for `Test`.

use std::collections::VecDeque;

use coupler_content::Strings;
use coupler_diagnostics::{Diagnostic, suggest};
use coupler_squirrel_vm::{Args, Error, Fatal, Host, Result, Step, Value, Vm};

use super::{Coverage, Fixture, Suite, Test, TestOutcome, assertions, driving, newgrfs, reading, time};
use crate::addon::{fatal, run_file};
use crate::bind::Env;
use crate::failure::{explain, stack_trace};
use crate::script::{ScriptState, classes, memory_limit};
use crate::{LogLine, Session, Sink};

/// The native ID of what answers for a name that `Test` lacks. Its methods have those that follow.
pub(crate) const FIRST_TEST_METHOD: u32 = 1 << 30;
/// The code of a failed assertion, and of a wrong use of `Test`.
const FAILED: &str = "test-failed";
/// What a test's own code may spend, which ends an endless loop in a moment.
const MAX_OPS: u64 = 100_000_000;
/// What a method of `Test` costs, so that a loop of those ends as soon.
const METHOD_OPS: i64 = 200;
const MAX_KEPT_LOG: usize = 16 << 20;

/// A method of `Test`, as the manual writes it: parameters that end in `?` may be left out.
pub(super) type Method = (&'static str, fn(&mut Bench, &mut Vm, &[Value]) -> Result<Value>);

fn methods() -> impl Iterator<Item = &'static Method> {
    [assertions::METHODS, time::METHODS, driving::METHODS, reading::METHODS, newgrfs::METHODS]
        .into_iter()
        .flatten()
}

fn name_of(signature: &str) -> &str {
    signature.split('(').next().unwrap_or_default()
}

/// Ends the test, whatever it catches.
pub(super) fn fail(message: impl Into<String>) -> Error {
    fatal(failure(message))
}

pub(super) fn failure(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(FAILED, message)
}

pub(super) struct Line {
    /// The place of the script that logged it. `None` for a notice about the run.
    pub script: Option<usize>,
    prefix: String,
    pub text: String,
}

/// What has been said during a test.
#[derive(Default)]
pub(super) struct Record {
    pub lines: VecDeque<Line>,
    bytes: usize,
    pub errors: Vec<Diagnostic>,
}

impl Record {
    fn push(&mut self, line: Line) {
        let size = |line: &Line| size_of_val(line) + line.prefix.len() + line.text.len();
        self.bytes += size(&line);
        self.lines.push_back(line);
        while self.bytes > MAX_KEPT_LOG
            && let Some(oldest) = self.lines.pop_front()
        {
            self.bytes -= size(&oldest);
        }
    }
}

impl Sink for Record {
    fn log(&mut self, line: LogLine<'_>) {
        let prefix = format!("[{}] ", line.short_name);
        self.push(Line { script: Some(line.script), prefix, text: line.text.to_owned() });
    }

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        if diagnostic.is_error() {
            return self.errors.push(diagnostic);
        }
        self.push(Line { script: None, prefix: format!("{}: ", diagnostic.code), text: diagnostic.message });
    }
}

pub(super) struct Bench<'a> {
    pub fixture: &'a Fixture,
    pub session: Session,
    pub state: ScriptState,
    pub record: Record,
    pub coverage: Option<&'a mut Coverage>,
    /// The ticks that the test has let pass.
    pub ticks: u64,
    /// As the last `Test.Callback` left them.
    pub registers: Vec<u32>,
}

pub(super) fn run<'a>(
    fixture: &'a Fixture,
    suite: &Suite,
    test: &Test,
    coverage: Option<&'a mut Coverage>,
) -> TestOutcome {
    let mut session = fixture.checked.clone().start(fixture.world.clone(), fixture.seed);
    let mut vm = Vm::new(memory_limit(&fixture.world));
    if coverage.is_some() {
        session.start_profiling();
        vm.start_tracing();
    }
    let state = session.admit_observer(&fixture.info);
    let mut bench = Bench {
        fixture,
        session,
        state,
        record: Record::default(),
        coverage,
        ticks: 0,
        registers: Vec::new(),
    };
    let failure =
        bench.run_test(&mut vm, suite, test).err().map(|error| bench.describe(&mut vm, test, error));
    bench.count_coverage();
    // A test may load the script's own files, to call their functions directly.
    if let Some((coverage, trace)) = bench.coverage.zip(vm.take_trace_of_operations()) {
        coverage.add(&trace);
    }
    TestOutcome {
        failure: failure.into_iter().chain(bench.record.errors).collect(),
        output: bench.record.lines.into_iter().map(|line| line.prefix + &line.text).collect(),
    }
}

impl Bench<'_> {
    pub fn env(&mut self) -> Env<'_> {
        self.session.env_of(&mut self.state, &mut self.record)
    }

    /// Adds what the scripts have run so far. They count no more after that.
    pub fn count_coverage(&mut self) {
        if let Some(coverage) = &mut self.coverage {
            self.session.take_traces().iter().for_each(|trace| coverage.add(trace));
        }
    }

    fn run_test(&mut self, vm: &mut Vm, suite: &Suite, test: &Test) -> Result<()> {
        self.state.classes = classes::install(vm, self.state.info.dialect(), &Strings::default());
        install(vm);
        // Opening it tells `require` where to look.
        self.state.files.open_required(&suite.package, &test.path).map_err(fatal)?;
        let (file, root) = (vm.compile_parsed(&test.place.source, &test.tree).map_err(fatal)?, vm.root());
        self.run_to_end(vm, &file)?;
        let function = root.get(&vm.string(&test.function).into());
        let function =
            function.ok_or_else(|| fail("loading its file does not put this function in the root table"))?;
        self.run_to_end(vm, &function)
    }

    fn run_to_end(&mut self, vm: &mut Vm, function: &Value) -> Result<()> {
        vm.start(function, &vm.root().into(), &[])?;
        loop {
            let Some(budget) = MAX_OPS.checked_sub(vm.ops_total()).filter(|&left| left > 0) else {
                let endless = failure(format!("the test has not ended after {MAX_OPS} operations"));
                let help = "nothing in the world changes until the test calls Test.RunDays or the like";
                return Err(fatal(
                    vm.caller().into_iter().fold(endless, |it, place| it.at(place, "")).help(help),
                ));
            };
            match vm.resume(self, budget as i64)? {
                Step::Finished(Value::Generator(_)) => return Err(fail("a test cannot yield")),
                Step::Finished(_) => return self.require_no_errors(),
                Step::OutOfOps => {}
                // A test's commands take no time.
                Step::Suspended => match self.state.pending_result.take() {
                    Some(result) => vm.set_result(result),
                    None => self.run_ticks(self.state.wake_at.saturating_sub(self.session.ticks()))?,
                },
            }
        }
    }

    fn describe(&mut self, vm: &mut Vm, test: &Test, error: Error) -> Diagnostic {
        let mut found = match error {
            Error::Fatal(ref cause)
                if let Fatal::Diagnostic(found) = &**cause
                    && found.code == FAILED =>
            {
                let mut found = found.clone();
                let trace = vm.take_trace();
                let frames: Vec<_> = trace.iter().filter(|frame| frame.place.is_some()).collect();
                if let Some(place) =
                    frames.first().and_then(|frame| frame.place.clone()).or_else(|| vm.caller())
                    && found.labels.is_empty()
                {
                    found = found.at(place, "");
                }
                if frames.len() > 1 { found.note(stack_trace(&frames)) } else { found }
            }
            error => explain(vm, &self.state.files, FAILED, "the test ended in an error", error),
        };
        if found.labels.is_empty() {
            found = found.at(test.place.clone(), "");
        }
        found
    }
}

/// Puts `Test` into the root table.
fn install(vm: &Vm) {
    let (test, fallback) = (vm.new_table(), vm.new_table());
    for (id, (signature, _)) in (FIRST_TEST_METHOD + 1..).zip(methods()) {
        let name = name_of(signature);
        test.insert(vm.string(name).into(), vm.new_native(name, id, 0, ""));
    }
    fallback.insert(vm.string("_get").into(), vm.new_native("_get", FIRST_TEST_METHOD, 2, ""));
    test.set_delegate(Some(fallback));
    vm.root().insert(vm.string("Test").into(), test.into());
}

fn no_such_method(name: &Value) -> Error {
    let name = if let Value::Str(name) = name { name.to_text().into_owned() } else { format!("{name:?}") };
    let names = || methods().map(|(signature, _)| name_of(signature));
    let help = match suggest(&name, names()) {
        Some(close) => format!("did you mean `{close}`?"),
        None => format!("it has {}", names().collect::<Vec<_>>().join(", ")),
    };
    fatal(failure(format!("Test has no method `{name}`")).help(help))
}

impl Host for Bench<'_> {
    fn call(&mut self, vm: &mut Vm, id: u32, args: Args) -> Result<Value> {
        if id == FIRST_TEST_METHOD {
            return Err(no_such_method(vm.arg(args, 1)));
        }
        let own = id.checked_sub(FIRST_TEST_METHOD + 1).and_then(|index| methods().nth(index as usize));
        let Some((signature, run)) = own else {
            return match id {
                crate::bind::REQUIRE => self.require(vm, args),
                _ => self.env().call(vm, id, args),
            };
        };
        let mut given = vm.args(args)[1..].to_vec();
        let most = if signature.ends_with("()") { 0 } else { signature.split(',').count() };
        if !(most - signature.matches('?').count()..=most).contains(&given.len()) {
            let message = format!("Test.{} does not take {} arguments", name_of(signature), given.len());
            return Err(fatal(failure(message).help(format!("call it as Test.{signature}"))));
        }
        vm.charge(if signature.starts_with("Assert") { 0 } else { METHOD_OPS });
        given.resize(most, Value::Null);
        run(self, vm, &given)
    }

    fn print(&mut self, text: &str) {
        self.env().print(text);
    }
}

impl Bench<'_> {
    /// As a script's, but the file can use `Test` while it loads.
    fn require(&mut self, vm: &mut Vm, args: Args) -> Result<Value> {
        let source = crate::addon::required(vm, &mut self.state.files, vm.arg(args, 1))?;
        run_file(vm, self, &source, &vm.root().into()).map(|()| Value::Null)
    }
}
