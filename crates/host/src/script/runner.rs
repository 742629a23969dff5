//! A script's VM, taken through loading, starting, turns and saving in the game's order.

use coupler_diagnostics::Diagnostic;
use coupler_squirrel_vm::{Error, Meter, Result, Step, Trace, Value, Vm};
use coupler_world::{ScriptValue, World, setting};

use super::{classes, compat, headroom, saved};
use crate::Level;
use crate::addon::{SETUP_OPS, call_limited, fatal, run_file};
use crate::bind::Env;
use crate::failure::explain;

// What the game writes to the log of a script that lacks one of the two methods.
const NO_SAVE: &str = "Save function is not implemented";
const NO_LOAD: &str =
    "Loading failed: there was data for the script to load, but the script does not have a Load() function.";

/// The [effort](crate::api::effort) that each tick gives back, for each operation of a tick's budget: a third of a
/// tick of the game at the usual budget, and never less.
const REST_PER_OPERATION: u64 = 1000;
const USUAL_BUDGET: u64 = 10_000;

/// How a script's life ends.
pub(crate) enum Ending {
    /// `Start()` returned.
    Finished,
    Died(Diagnostic),
}

pub(crate) struct Runner {
    /// The instance of the script's main class.
    controller: Value,
    /// The version that saved, and its data, until `Load` has had them.
    to_load: Option<(i32, ScriptValue)>,
    has_started: bool,
    /// Whether it has run since cycles were last collected.
    has_run: bool,
    /// The tick of its last turn.
    rested_until: u64,
    /// Counts what it keeps in the world.
    in_world: Meter,
    vm: Vm,
}

/// The most memory that one script may use, in bytes.
pub(crate) fn memory_limit(world: &World) -> usize {
    usize::try_from(world.settings().get(setting!("script.script_max_memory_megabytes")) << 20)
        .unwrap_or(usize::MAX)
}

impl Runner {
    pub fn new(world: &World, to_load: Option<(i32, ScriptValue)>) -> Self {
        let vm = Vm::new(memory_limit(world));
        Self {
            controller: Value::Null,
            to_load,
            has_started: false,
            has_run: false,
            rested_until: 0,
            in_world: vm.meter(),
            vm,
        }
    }

    /// Runs `main.nut` and makes the main object, whose constructor waits for the first turn.
    pub fn load(&mut self, env: &mut Env) -> Option<Ending> {
        let outcome = self.try_load(env);
        self.settle(env, outcome.map(|()| None))
    }

    /// Stands in for [`Self::load`] where the code is known not to load.
    pub fn give_up(&mut self, env: &mut Env) -> Option<Ending> {
        let message = format!("{} cannot be loaded, so the others run without it", env.script.title());
        Some(Ending::Died(Diagnostic::error("script-died", message)))
    }

    /// Runs the script for one tick.
    pub fn take_turn(&mut self, env: &mut Env) -> Option<Ending> {
        env.script.files.forget_loads();
        env.script.figures.busy_ticks += 1;
        self.has_run = true;
        let outcome = self.try_turn(env);
        self.settle(env, outcome)
    }

    /// What `Save()` returns, if the script has started and has that method. A failure is its death.
    pub fn save(&mut self, env: &mut Env) -> std::result::Result<Option<ScriptValue>, Diagnostic> {
        let outcome = self.try_save(env);
        outcome.map_err(|error| self.obituary(env, error))
    }

    pub fn start_tracing(&mut self) {
        self.vm.start_tracing();
    }

    pub fn take_trace(&mut self) -> Option<Trace> {
        self.vm.take_trace_of_operations()
    }

    pub fn collect_cycles(&mut self) {
        if std::mem::take(&mut self.has_run) {
            self.vm.collect_cycles();
        }
    }

    fn settle(&mut self, env: &mut Env, outcome: Result<Option<Ending>>) -> Option<Ending> {
        let figures = &mut env.script.figures;
        figures.operations = self.vm.ops_total();
        figures.peak_memory = figures.peak_memory.max(self.vm.memory_used());
        outcome.unwrap_or_else(|error| Some(Ending::Died(self.obituary(env, error))))
    }

    fn obituary(&mut self, env: &Env, error: Error) -> Diagnostic {
        let heading = match env.shared.tick {
            0 => format!("{} died while loading", env.script.title()),
            tick => format!("{} died in tick {tick}", env.script.title()),
        };
        explain(&mut self.vm, &env.script.files, "script-died", &heading, error)
    }

    fn try_load(&mut self, env: &mut Env) -> Result<()> {
        let vm = &mut self.vm;
        let dialect = env.script.info.dialect();
        env.script.classes = classes::install(vm, dialect, &env.shared.strings[env.script.index]);
        let root = vm.root().into();
        run_file(vm, env, &compat::source(dialect), &root)?;
        let main = env.script.files.open_required(&env.script.info.package, "main.nut").map_err(fatal)?;
        run_file(vm, env, &main, &root)?;

        let name = vm.string(&env.script.info.class).into();
        let Some(Value::Class(class)) = vm.get(env, &root, &name)? else {
            let info = &env.script.info;
            let error = Diagnostic::error("script-died", format!("there is no class named {}", info.class));
            return Err(fatal(error.at(info.place_of("CreateInstance"), "this names the main class")));
        };
        self.controller = class.instantiate().into();
        Ok(())
    }

    fn try_turn(&mut self, env: &mut Env) -> Result<Option<Ending>> {
        let budget = env.world.settings().get(setting!("script.script_max_opcode_till_suspend"));
        let ticks = env.shared.tick - std::mem::replace(&mut self.rested_until, env.shared.tick);
        self.vm.rest(ticks.saturating_mul(REST_PER_OPERATION * budget.unsigned_abs().max(USUAL_BUDGET)));
        if !std::mem::replace(&mut self.has_started, true) {
            self.start(env)?;
        }
        if let Some(result) = env.script.pending_result.take() {
            self.vm.set_result(result);
        }
        let step = self.vm.resume(env, budget)?;
        self.in_world.set(env.world.boards().text_kept_by(env.script.id()) + env.script.announced.bytes);
        self.vm.ensure_room(0)?;
        match step {
            Step::Finished(_) => Ok(Some(Ending::Finished)),
            Step::OutOfOps | Step::Suspended => env.script.check_modes().map(|()| None),
        }
    }

    /// The constructor and `Load` run in the first turn, each on a budget of its own.
    fn start(&mut self, env: &mut Env) -> Result<()> {
        self.call_if_defined(env, "constructor", &[])?;
        if let Some((version, data)) = self.to_load.take() {
            let data = saved::restore(&self.vm, env.script, &data)?;
            if self.call_if_defined(env, "Load", &[Value::Int(version.into()), data])?.is_none() {
                env.log(Level::Warning, NO_LOAD);
            }
        }
        let Some(start) = self.method(env, "Start")? else {
            let info = &env.script.info;
            let error = Diagnostic::error("script-died", format!("the class {} has no Start()", info.class));
            return Err(fatal(error.at(info.place_of("CreateInstance"), "this names the main class")));
        };
        self.vm.start(&start, &self.controller, &[])
    }

    fn try_save(&mut self, env: &mut Env) -> Result<Option<ScriptValue>> {
        if !self.has_started {
            return Ok(None);
        }
        let own = |vm: &Vm, env: &Env| vm.ops_total() - env.script.figures.operations_in_files;
        let before = own(&self.vm, env);
        match self.call_if_defined(env, "Save", &[])? {
            Some(data @ Value::Table(_)) => {
                let (operations, data) =
                    (own(&self.vm, env) - before, saved::capture(&self.vm, env.script, &data)?);
                let save = self.method(env, "Save")?.unwrap_or_default();
                let warnings = headroom::warnings(&env.script.title(), &save, operations, &data);
                warnings.into_iter().for_each(|warning| env.sink.diagnostic(warning));
                Ok(Some(data))
            }
            Some(other) => {
                Err(Error::fatal(format!("Save() must return a table, not {}", other.type_name())))
            }
            None => {
                env.log(Level::Warning, NO_SAVE);
                Ok(None)
            }
        }
    }

    fn method(&mut self, env: &mut Env, name: &str) -> Result<Option<Value>> {
        let key = self.vm.string(name).into();
        self.vm.get(env, &self.controller, &key)
    }

    fn call_if_defined(&mut self, env: &mut Env, name: &str, args: &[Value]) -> Result<Option<Value>> {
        let Some(method) = self.method(env, name)? else { return Ok(None) };
        call_limited(&mut self.vm, env, &format!("{name}()"), SETUP_OPS, &method, &self.controller, args)
            .map(Some)
    }
}
