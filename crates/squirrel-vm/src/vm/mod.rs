//! The interpreter, and the interface through which a host drives it.

mod access;
mod budget;
mod call;
mod fast;
mod idle;
mod iterate;
#[allow(unsafe_code)]
mod machine;
mod operators;
mod probe;
mod run;
mod stack;
mod step;
mod window;

use std::rc::Rc;
use std::sync::Arc;

use budget::Budget;
pub use budget::{MAX_UNSUSPENDED_OPS, OpsLimit};
use coupler_diagnostics::{Diagnostic, Place, Source};
use idle::Watch;
pub(crate) use machine::MachineCode;
use probe::Probe;
pub use probe::{FunctionTrace, LineTrace, StackTrace, Trace};
pub use run::{Step, Tier};
pub use stack::MAX_CALL_DEPTH;
use stack::{Frame, Trap};

use crate::code::Proto;
use crate::heap::{Buffer, Heap};
use crate::library::{self, Methods};
use crate::value::{Body, Meta};
use crate::{Array, Class, Closure, Error, Meter, Native, Result, StackFrame, Str, Table, Value};

/// The program around a script.
pub trait Host {
    /// Runs the function that [`Vm::new_native`] made with this `id`.
    fn call(&mut self, vm: &mut Vm, id: u32, args: Args) -> Result<Value>;

    /// Shows what a script passed to `print`.
    fn print(&mut self, text: &str);

    /// Whether a function changes nothing, and gives the same answer to the same arguments for as long as the
    /// script calls only such functions within one [`Vm::resume`]. A loop that only polls those is not run.
    fn is_steady(&self, _id: u32) -> bool {
        false
    }
}

/// The arguments of a native function, to be read with [`Vm::arg`].
#[derive(Clone, Copy, Debug)]
pub struct Args {
    base: usize,
    count: usize,
}

impl Args {
    /// The number of arguments with `this`.
    #[expect(clippy::len_without_is_empty, reason = "there is always a `this`")]
    pub fn len(self) -> usize {
        self.count
    }
}

/// A call that the latest error passed through.
enum Unwound {
    Script(Rc<Proto>, u32),
    Native(Str),
}

/// One script: its heap, its root table and its thread. Dropping it empties all of the script's objects.
pub struct Vm {
    heap: Rc<Heap>,
    root: Table,
    constants: Table,
    methods: Methods,
    meta_names: [Str; Meta::NAMES.len()],
    constructor_name: Str,

    /// The registers of all frames. A callee's first registers are its caller's arguments.
    stack: Buffer<Value>,
    stack_memory: Meter,
    frames: Buffer<Frame>,
    max_frames: usize,
    varargs: Vec<Value>,
    traps: Vec<Trap>,
    /// The end of the arguments of the innermost native function.
    native_top: usize,
    /// How many interpreter loops and native functions are on the native stack.
    depth: u32,

    budget: Budget,
    /// Whether the outermost loop is the script's thread.
    on_thread: bool,
    /// Where the result of the native function that suspended the thread goes.
    awaiting: Option<usize>,
    unwound: Vec<Unwound>,
    /// As in the game, a thrown object lives until the next throw.
    last_thrown: Value,
    ops_at_last_collection: u64,
    tier: Tier,
    /// All the machine code that was ever made.
    machine_bytes: usize,
    /// Counts the calls from native code, those of metamethods too.
    nested_calls: u64,
    watch: Watch,
    probe: Option<Box<Probe>>,
}

impl Vm {
    /// A script with the base library, which may use `memory_limit` bytes.
    pub fn new(memory_limit: usize) -> Self {
        let heap = Heap::new(memory_limit);
        let name = |name: &str| Str::new(&heap, name.as_bytes());
        let vm = Self {
            root: Table::new(&heap, 0),
            constants: Table::new(&heap, 0),
            methods: Methods::new(&heap),
            meta_names: Meta::NAMES.map(name),
            constructor_name: name("constructor"),
            stack: Buffer::default(),
            stack_memory: Meter::new(&heap),
            frames: Buffer::default(),
            max_frames: stack::FIRST_OVERFLOW,
            varargs: Vec::new(),
            traps: Vec::new(),
            native_top: 0,
            depth: 0,
            budget: Budget::default(),
            on_thread: false,
            awaiting: None,
            unwound: Vec::new(),
            last_thrown: Value::Null,
            ops_at_last_collection: 0,
            tier: Tier::Machine.or_fallback(),
            machine_bytes: 0,
            nested_calls: 0,
            watch: Watch::default(),
            probe: None,
            heap,
        };
        library::install_base(&vm);
        vm.root.set_delegate(Some(vm.constants.clone()));
        vm
    }

    /// Adds `min`, `max`, `PI` and the mathematical functions to the root table.
    pub fn install_math(&mut self) {
        library::install_math(self);
    }

    pub(crate) fn heap(&self) -> &Rc<Heap> {
        &self.heap
    }

    pub fn root(&self) -> Table {
        self.root.clone()
    }

    /// The names of the methods that tables, arrays and the other types have by themselves.
    pub fn builtin_methods(&self) -> Vec<Value> {
        self.methods.tables().into_iter().flat_map(Table::entries).map(|(name, _)| name).collect()
    }

    pub fn string(&self, bytes: impl AsRef<[u8]>) -> Str {
        Str::new(&self.heap, bytes.as_ref())
    }

    pub fn new_table(&self) -> Table {
        Table::new(&self.heap, 0)
    }

    /// A table with room for this many slots, like that of a literal.
    pub fn new_table_for(&self, slots: usize) -> Table {
        Table::new(&self.heap, slots)
    }

    pub fn new_array(&self, items: Vec<Value>) -> Array {
        Array::new(&self.heap, items.into_iter().collect())
    }

    pub fn new_class(&self, base: Option<&Class>) -> Class {
        Class::new(&self.heap, base)
    }

    /// A function that calls [`Host::call`] with `id`.
    ///
    /// `arity` counts `this`: exactly so many arguments, at least so many if negative, or any number if zero.
    /// `types` has a letter for each of the first arguments, or several joined by `|`: `i`nteger, `f`loat,
    /// `n`umber, `b`ool, `s`tring, `t`able, `a`rray, `c`losure, `g`enerator, `x` for an instance, `y` for a
    /// class, `r` for a weak reference, `o` for null and `.` for anything.
    pub fn new_native(&self, name: &str, id: u32, arity: i32, types: &str) -> Value {
        Native::new(&self.heap, name, Body::Host(id), arity, types).into()
    }

    /// An error that the script can catch as this text.
    #[cold]
    pub fn error(&self, message: impl AsRef<[u8]>) -> Error {
        Error::Throw(self.string(message).into())
    }

    /// Argument 0 is `this`. One that was not given is null.
    #[inline]
    pub fn arg(&self, args: Args, index: usize) -> &Value {
        self.args(args).get(index).unwrap_or(const { &Value::Null })
    }

    #[inline]
    pub fn args(&self, args: Args) -> &[Value] {
        &self.stack[args.base..args.base + args.count]
    }

    /// Moves an argument out of its register, for the built-in functions that leave no copy behind in the game.
    pub(crate) fn take_arg(&mut self, args: Args, index: usize) -> Value {
        self.stack[args.base..args.base + args.count][index].move_out()
    }

    /// A function that runs the file. Call it with the table that the file is to fill as `this`.
    pub fn compile(&mut self, source: &Arc<Source>) -> std::result::Result<Value, Diagnostic> {
        self.compile_parsed(source, &coupler_squirrel_syntax::parse(source)?)
    }

    /// The same, for a file that many VMs run.
    pub fn compile_parsed(
        &mut self,
        source: &Arc<Source>,
        file: &coupler_squirrel_syntax::ast::File,
    ) -> std::result::Result<Value, Diagnostic> {
        let proto =
            crate::compile::compile(&self.heap, &self.constants, source, file).map_err(|error| *error)?;
        if let Some(probe) = &mut self.probe {
            probe.enrol(&proto);
        }
        Ok(Closure::new(&self.heap, proto, Buffer::default(), None).into())
    }

    /// Where the innermost script function is.
    pub fn caller(&self) -> Option<Place> {
        self.frames.last().map(|frame| frame.closure.proto().place_before(frame.pc))
    }

    /// The innermost calls that the error just returned has passed through, innermost first.
    pub fn take_trace(&mut self) -> Vec<StackFrame> {
        let frame = |call| match call {
            Unwound::Native(name) => StackFrame { function: name.to_text().into(), place: None },
            Unwound::Script(proto, pc) => StackFrame {
                function: proto.name.as_ref().map_or("unknown".into(), |name| name.to_text().into()),
                place: Some(proto.place_before(pc)),
            },
        };
        self.unwound.drain(..).map(frame).collect()
    }

    /// Frees the objects that only keep each other alive. It costs nothing if no code ran since the last time.
    pub fn collect_cycles(&mut self) {
        let ops = self.ops_total();
        if std::mem::replace(&mut self.ops_at_last_collection, ops) != ops {
            self.heap.collect_cycles();
        }
    }

    pub fn memory_used(&self) -> usize {
        self.heap.used()
    }

    /// Fails if `bytes` more would pass the memory limit. Ask before allocating an amount that a script chose.
    pub fn ensure_room(&self, bytes: usize) -> Result<()> {
        self.heap.ensure_room(bytes)
    }

    pub fn meter(&self) -> Meter {
        Meter::new(&self.heap)
    }

    /// Chooses how code runs. Only the speed differs.
    pub fn set_tier(&mut self, tier: Tier) {
        if self.probe.is_none() {
            self.tier = tier.or_fallback();
        }
    }
}

impl Drop for Vm {
    fn drop(&mut self) {
        // Locals die innermost first, as they do on a return.
        while self.stack.pop().is_some() {}
        self.heap.clear_all();
    }
}
