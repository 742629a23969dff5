//! A syntax tree to operations.
//!
//! The compiler does not optimise. Each construct takes as many operations as in the game, and keeps its
//! intermediate values in the same registers, since a leftover copy keeps an object alive. Speed comes
//! afterwards, from fused instructions or machine code.

mod definition;
mod emitter;
mod expression;
mod statement;

use std::rc::Rc;
use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Place, Source, Span};
use coupler_squirrel_syntax::SYNTAX_ERROR;
use coupler_squirrel_syntax::ast::{File, Literal};
use emitter::Emitter;

use crate::code::{Capture, Fused, Op, Proto, REGISTERS, Reg};
use crate::heap::Heap;
use crate::{Meter, Str, Table, Value};

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// `constants` holds every `const` and `enum` compiled so far, and gets this file's.
pub(crate) fn compile(
    heap: &Rc<Heap>,
    constants: &Table,
    source: &Arc<Source>,
    file: &File,
) -> Result<Rc<Proto>> {
    let mut compiler = Compiler { heap, constants, source, unit: Unit::default(), latest_loop_base: 0 };
    compiler.unit.is_file = true;
    compiler.unit.name = Some("main");
    compiler.parameter("this", Span::default())?;
    compiler.statements(&file.body)?;
    let end = source.text().len();
    let unit = std::mem::take(&mut compiler.unit);
    Ok(compiler.finish(unit, Span::from(end..end)))
}

struct Compiler<'a> {
    heap: &'a Rc<Heap>,
    constants: &'a Table,
    source: &'a Arc<Source>,
    unit: Unit<'a>,
    /// `break` and `continue` clear registers from here. In the game that is where the locals of the latest
    /// loop or case in the file start, even if that is not the one they leave.
    latest_loop_base: usize,
}

/// The function that is being compiled.
#[derive(Default)]
struct Unit<'a> {
    code: Emitter<'a>,
    name: Option<&'a str>,
    is_file: bool,
    is_variadic: bool,
    is_generator: bool,
    params: Vec<Str>,
    defaults: Vec<Reg>,
    free: Vec<(&'a str, Capture)>,
    children: Vec<Rc<Proto>>,
    open_tries: u16,
    /// The loops and switches around the current statement.
    exits: Vec<statement::Exit>,
}

impl<'a> Compiler<'a> {
    fn fail<T>(&self, span: Span, message: impl Into<String>) -> Result<T> {
        Err(Box::new(Diagnostic::error(SYNTAX_ERROR, message).at(Place::new(self.source, span), "")))
    }

    fn emit(&mut self, op: Op, span: Span) -> u32 {
        self.unit.code.emit(op, span)
    }

    fn allocate(&mut self, name: Option<&'a str>, span: Span) -> Result<Reg> {
        match self.unit.code.allocate(name) {
            Some(register) => Ok(register),
            None => self
                .fail(span, format!("too many locals: a function holds at most {REGISTERS} values at once")),
        }
    }

    fn parameter(&mut self, name: &'a str, span: Span) -> Result<()> {
        self.allocate(Some(name), span)?;
        self.unit.params.push(self.string(name));
        Ok(())
    }

    /// Gives up `inputs`, and emits an operation that writes to a new temporary, which may be one of them.
    fn produce(&mut self, inputs: &[Reg], span: Span, op: impl FnOnce(Reg) -> Op) -> Result<Reg> {
        self.unit.code.release(inputs);
        let dst = self.allocate(None, span)?;
        self.emit(op(dst), span);
        Ok(dst)
    }

    fn string(&self, text: &str) -> Str {
        Str::new(self.heap, text.as_bytes())
    }

    fn value_of(&self, literal: &Literal) -> Value {
        match *literal {
            Literal::Null => Value::Null,
            Literal::Bool(value) => value.into(),
            Literal::Int(value) => value.into(),
            Literal::Float(value) => value.into(),
            Literal::Str(ref bytes) => Str::new(self.heap, bytes).into(),
        }
    }

    fn finish(&self, mut unit: Unit<'a>, end: Span) -> Rc<Proto> {
        unit.code.emit(Op::Return { value: None }, end);
        let code = unit.code.finish();
        let memory = Meter::new(self.heap);
        let per_op = size_of::<Op>() + size_of::<Fused>() + size_of::<Span>();
        memory.set(size_of::<Proto>() + code.ops.len() * per_op + size_of_val(&*code.constants));
        Rc::new(Proto {
            name: unit.name.map(|name| self.string(name)),
            source: Arc::clone(self.source),
            params: unit.params,
            is_variadic: unit.is_variadic,
            is_generator: unit.is_generator,
            frame_size: code.frame_size,
            free: unit.free.into_iter().map(|(_, capture)| capture).collect(),
            defaults: unit.defaults,
            fused: Default::default(),
            machine: Default::default(),
            ops: code.ops,
            spans: code.spans,
            constants: code.constants,
            children: unit.children,
            _memory: memory,
        })
    }
}
