//! What a call does, by the type of the callee.

use std::rc::Rc;

use super::run::Bound;
use super::stack::DISCARD;
use super::{Args, Host, Unwound, Vm};
use crate::value::{Body, Meta};
use crate::{Class, Closure, Error, Generator, Native, Result, Value};

/// The game's limit on interpreter loops and native functions inside each other.
pub(super) const MAX_NATIVE_DEPTH: u32 = 100;

impl Vm {
    /// Calls `function` to its end, on the current budget. It cannot be suspended.
    #[inline]
    pub fn call(
        &mut self,
        host: &mut dyn Host,
        function: &Value,
        this: &Value,
        args: &[Value],
    ) -> Result<Value> {
        self.call_nested(host, function, this, args, Bound::None)
    }

    /// The same, compiled into its caller, for a native function that calls back for each of many items.
    #[inline(always)]
    pub fn call_for_item(
        &mut self,
        host: &mut dyn Host,
        function: &Value,
        this: &Value,
        args: impl ExactSizeIterator<Item = Value>,
    ) -> Result<Value> {
        self.call_inline(host, function, this, args, Bound::None)
    }

    /// The same as [`Self::call`], but with a budget of its own, at whose end it fails with
    /// [`Fatal::OutOfOps`](crate::Fatal::OutOfOps).
    pub fn call_with_budget(
        &mut self,
        host: &mut dyn Host,
        function: &Value,
        this: &Value,
        args: &[Value],
        ops: i64,
    ) -> Result<Value> {
        self.aside(ops, |vm| vm.call_nested(host, function, this, args, Bound::Budget))
    }

    /// Whether the running native function may return [`Error::Suspend`].
    pub fn can_suspend(&self) -> bool {
        self.on_thread && self.depth <= 2
    }

    /// Puts arguments on top of the stack.
    #[inline(always)]
    pub(super) fn push_args(
        &mut self,
        this: &Value,
        args: impl ExactSizeIterator<Item = Value>,
    ) -> Result<Args> {
        let (base, count) = (self.top(), args.len() + 1);
        self.reserve(base + count - 1)?;
        let registers = &mut self.stack[base..base + count];
        registers[0].set(this.clone());
        registers[1..].iter_mut().zip(args).for_each(|(register, value)| register.set(value));
        Ok(Args { base, count })
    }

    #[inline(never)]
    fn call_nested(
        &mut self,
        host: &mut dyn Host,
        function: &Value,
        this: &Value,
        args: &[Value],
        bound: Bound,
    ) -> Result<Value> {
        self.call_inline(host, function, this, args.iter().cloned(), bound)
    }

    #[inline(always)]
    fn call_inline(
        &mut self,
        host: &mut dyn Host,
        function: &Value,
        this: &Value,
        args: impl ExactSizeIterator<Item = Value>,
        bound: Bound,
    ) -> Result<Value> {
        if !self.unwound.is_empty() {
            self.unwound.clear();
        }
        self.nested_calls = self.nested_calls.wrapping_add(1);
        let args = self.push_args(this, args)?;
        let outcome = self.call_to_end(host, function, args, bound);
        let registers = &mut self.stack[args.base..args.base + args.count];
        registers[1..].iter_mut().rev().for_each(Value::let_go);
        let value = registers[0].move_out();
        match outcome {
            Ok(()) => Ok(value),
            Err(Error::Suspend) => {
                Err(Error::fatal("a script cannot be suspended inside a call from native code"))
            }
            Err(error) => Err(error),
        }
    }

    /// Leaves the result in place of `this`.
    #[inline(always)]
    fn call_to_end(&mut self, host: &mut dyn Host, function: &Value, args: Args, bound: Bound) -> Result<()> {
        match function {
            Value::Closure(closure) => {
                self.check_native_depth()?;
                let floor = self.frames.len();
                self.enter(closure, args, args.base)?;
                self.run(host, floor, bound)
            }
            Value::Native(native) => self.call_native(host, native, args, args.base),
            Value::Class(class) => self.construct(host, class, args, bound),
            _ => Err(self.not_callable(function)),
        }
    }

    #[inline(never)]
    fn construct(&mut self, host: &mut dyn Host, class: &Class, args: Args, bound: Bound) -> Result<()> {
        let instance = Value::from(class.instantiate());
        if let Some(constructor) = self.constructor_of(class)? {
            self.store(args.base, instance.clone());
            self.call_to_end(host, &constructor, args, bound)?;
        }
        self.store(args.base, instance);
        Ok(())
    }

    #[inline(always)]
    fn constructor_of(&self, class: &Class) -> Result<Option<Value>> {
        match class.get_named(&self.constructor_name) {
            None | Some(Value::Null) => Ok(None),
            function @ Some(Value::Closure(_) | Value::Native(_)) => Ok(function),
            Some(other) => Err(self.not_callable(&other)),
        }
    }

    fn not_callable(&self, value: &Value) -> Error {
        self.error(format!("attempt to call '{}'", value.type_name()))
    }

    #[inline]
    fn check_native_depth(&self) -> Result<()> {
        if self.depth >= MAX_NATIVE_DEPTH { Err(self.error("Native stack overflow")) } else { Ok(()) }
    }

    #[inline(always)]
    fn call_closure(&mut self, closure: &Closure, args: Args, result: usize) -> Result<()> {
        let old_top = self.frame().top();
        self.enter(closure, args, result)?;
        self.let_go(self.frame().top()..=old_top);
        Ok(())
    }

    /// A call in script code. A closure gets a frame, and anything else runs at once.
    pub(super) fn invoke(
        &mut self,
        host: &mut dyn Host,
        callee: Value,
        args: Args,
        result: usize,
    ) -> Result<()> {
        match &callee {
            Value::Closure(closure) => self.call_closure(closure, args, result)?,
            Value::Native(native) => self.call_native(host, native, args, result)?,
            Value::Class(class) => {
                let instance = Value::from(class.instantiate());
                self.store(result, instance.clone());
                if let Some(constructor) = self.constructor_of(class)? {
                    self.store(args.base, instance);
                    match &constructor {
                        Value::Closure(closure) => self.call_closure(closure, args, DISCARD)?,
                        _ => self.invoke(host, constructor.clone(), args, DISCARD)?,
                    }
                    constructor.discard();
                }
            }
            _ => {
                let args = self.args(args).to_vec();
                let value = self.metamethod(host, &callee, Meta::Call, &args)?;
                self.store(result, value.ok_or_else(|| self.not_callable(&callee))?);
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn call_native(
        &mut self,
        host: &mut dyn Host,
        native: &Native,
        args: Args,
        result: usize,
    ) -> Result<()> {
        self.check_native_depth()?;
        if !native.accepts(self.args(args)) {
            return Err(self.error(native.complaint(self.args(args))));
        }
        if let Some(this) = &native.0.bound {
            self.stack[args.base].set(this.target());
        }
        let end = args.base + args.count;
        let outer_top = std::mem::replace(&mut self.native_top, end);
        self.depth += 1;
        let outcome = match native.0.body {
            Body::Builtin(function) => function(self, host, args),
            Body::Host(id) => {
                // The game's API functions work in the registers after their arguments.
                self.let_go(end..=end + 1);
                let before = (Rc::as_ptr(&self.heap), self.depth);
                let outcome = host.call(self, id, args);
                // Machine code that is under way relies on this.
                assert!(before == (Rc::as_ptr(&self.heap), self.depth), "the host replaced a running VM");
                outcome
            }
        };
        self.depth -= 1;
        self.native_top = outer_top;
        match outcome {
            Ok(value) => {
                self.store(result, value);
                self.heap.ensure_room(0)
            }
            Err(Error::Suspend) => {
                self.awaiting = Some(result);
                Err(Error::Suspend)
            }
            Err(error) => {
                self.note_unwound(Unwound::Native(native.0.name.clone()));
                Err(error)
            }
        }
    }

    /// Starts a call of a closure. A generator function does not run: its result is the generator.
    #[inline(always)]
    pub(super) fn enter(&mut self, closure: &Closure, args: Args, result: usize) -> Result<()> {
        self.make_room_for_frame(args.base)?;
        if closure.0.plain_arity == args.count {
            self.push_frame(closure.clone(), args.base, result);
            return Ok(());
        }
        self.enter_unusual(closure, args, result)
    }

    fn enter_unusual(&mut self, closure: &Closure, args: Args, result: usize) -> Result<()> {
        self.check_arity(closure, args.count)?;
        self.push_frame(closure.clone(), args.base, result);
        self.bind_arguments(closure, args);
        if closure.proto().is_generator {
            let generator = Generator::new(closure);
            generator.park(|parked| self.park(parked));
            self.leave(generator.into());
        }
        Ok(())
    }

    /// A call that takes over the current frame.
    pub(super) fn tail_call(&mut self, closure: Closure, args: Args) -> Result<()> {
        self.check_arity(&closure, args.count)?;
        let (base, old_top) = (self.frame().base as usize, self.frame().top());
        self.varargs.truncate(self.frame().varargs as usize);
        for index in 0..args.count {
            let value = self.stack[args.base + index].clone();
            self.stack[base + index].set(value);
        }
        self.bind_arguments(&closure, Args { base, ..args });
        let frame = self.frame_mut();
        (frame.closure, frame.pc) = (closure, 0);
        self.let_go(self.frame().top()..=old_top);
        Ok(())
    }

    fn check_arity(&self, closure: &Closure, count: usize) -> Result<()> {
        let proto = closure.proto();
        if count + proto.defaults.len() < proto.params.len()
            || count > proto.params.len() && !proto.is_variadic
        {
            return Err(self.error("wrong number of parameters"));
        }
        Ok(())
    }

    /// Fills in defaults and a bound `this`, and moves extra arguments away.
    fn bind_arguments(&mut self, closure: &Closure, args: Args) {
        let (params, captured) = (closure.proto().params.len(), &closure.0.captured);
        let registers = &mut self.stack[args.base..];
        if let Some(this) = &closure.0.bound {
            registers[0].set(this.target());
        }
        if args.count < params {
            let defaults = &captured[captured.len() - (params - args.count)..];
            registers[args.count..]
                .iter_mut()
                .zip(defaults)
                .for_each(|(register, it)| register.set(it.clone()));
        } else if args.count > params {
            self.varargs.extend(registers[params..args.count].iter_mut().map(std::mem::take));
            self.count_stack();
        }
    }

    /// Runs a metamethod of a table or an instance. As in the game, one that throws counts as missing.
    pub(super) fn metamethod(
        &mut self,
        host: &mut dyn Host,
        object: &Value,
        meta: Meta,
        args: &[Value],
    ) -> Result<Option<Value>> {
        let method = match object {
            Value::Instance(instance) => instance.class().metamethod(meta),
            Value::Table(table) => {
                table.delegate().and_then(|table| table.get_named(&self.meta_names[meta as usize]))
            }
            _ => None,
        };
        let Some(method) = method else { return Ok(None) };
        let outcome = self.attempt(host, &method, object, args);
        method.discard();
        outcome
    }

    /// A call whose thrown errors are ignored.
    #[inline(always)]
    pub(super) fn attempt(
        &mut self,
        host: &mut dyn Host,
        function: &Value,
        this: &Value,
        args: &[Value],
    ) -> Result<Option<Value>> {
        match self.call_for_item(host, function, this, args.iter().cloned()) {
            Err(Error::Throw(_)) => {
                self.unwound.clear();
                Ok(None)
            }
            result => result.map(Some),
        }
    }
}
