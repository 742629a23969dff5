//! Functions, classes, tables, arrays and constants.

use coupler_diagnostics::Span;
use coupler_squirrel_syntax::ast::{Class, Expr, ExprKind, Function, Ident, Key, Literal, Member};

use super::expression::Target;
use super::{Compiler, Result, Unit};
use crate::Table;
use crate::code::{Capture, Op, Operand, Reg};

impl<'a> Compiler<'a> {
    pub(super) fn function(&mut self, name: Option<&'a str>, function: &'a Function) -> Result<Reg> {
        // Defaults are evaluated where the function is written, once.
        let defaults = function.params.iter().flat_map(|(_, default)| default);
        let defaults = defaults.map(|default| self.expression(default)).collect::<Result<Vec<_>>>()?;
        self.unit.code.release(&defaults);
        let free = function.free.iter().map(|name| (&*name.text, self.capture(&name.text))).collect();

        let inner = Unit { name, defaults, free, is_variadic: function.variadic, ..Unit::default() };
        let outer = std::mem::replace(&mut self.unit, inner);
        self.parameter("this", function.span)?;
        for (name, _) in &function.params {
            self.parameter(&name.text, name.span)?;
        }
        self.statement(&function.body)?;
        let inner = std::mem::replace(&mut self.unit, outer);

        let child = self.unit.children.len() as u32;
        let proto = self.finish(inner, Span { start: function.span.end - 1, ..function.span });
        self.unit.children.push(proto);
        self.produce(&[], function.span, |dst| Op::NewClosure { dst, child })
    }

    fn capture(&self, name: &str) -> Capture {
        let local = self.unit.code.find_local(name).map(Capture::Register);
        local
            .or_else(|| self.find_free(name).map(Capture::Free))
            .unwrap_or_else(|| Capture::Slot(self.string(name)))
    }

    /// The path starts at `this`, even where a local has the same name.
    pub(super) fn function_statement(&mut self, path: &'a [Ident], function: &'a Function) -> Result<()> {
        let Some((name, owners)) = path.split_last() else { return Ok(()) };
        let mut object = 0;
        for owner in owners {
            let key = self.load_name(owner)?;
            object = self.read_slot(object, key, owner.span)?;
        }
        let key = self.load_name(name)?;
        let value = self.function(Some(&name.text), function)?;
        self.define(object, key, value, name.span)
    }

    pub(super) fn class_statement(&mut self, name: &'a Expr, class: &'a Class) -> Result<()> {
        let Target::Slot { object, key } = self.target(name)? else {
            return self.fail(name.span, "cannot create a class in a local with the syntax(class <local>)");
        };
        let value = self.class(class, name.span)?;
        self.define(object, key, value, name.span)
    }

    fn define(&mut self, object: Reg, key: Reg, value: Reg, span: Span) -> Result<()> {
        let result = self.new_slot(object, key, value, span)?;
        self.unit.code.release(&[result]);
        Ok(())
    }

    pub(super) fn class(&mut self, class: &'a Class, span: Span) -> Result<Reg> {
        let base = class.base.as_ref().map(|base| self.expression(base)).transpose()?;
        let attributes = self.attributes(class.attributes.as_deref(), span)?;
        let inputs: Vec<_> = base.into_iter().chain(attributes).collect();
        let object = self.produce(&inputs, span, |dst| Op::NewClass { dst, base, attributes })?;
        self.members(object, &class.members)
    }

    fn attributes(&mut self, attributes: Option<&'a [Member]>, span: Span) -> Result<Option<Reg>> {
        attributes.map(|attributes| self.table(attributes, span)).transpose()
    }

    pub(super) fn table(&mut self, members: &'a [Member], span: Span) -> Result<Reg> {
        let object = self.produce(&[], span, |dst| Op::NewTable { dst, size: members.len() as u32 })?;
        self.members(object, members)
    }

    fn members(&mut self, object: Reg, members: &'a [Member]) -> Result<Reg> {
        for member in members {
            let span = member.value.span;
            let attributes = self.attributes(member.attributes.as_deref(), span)?;
            let key = match &member.key {
                Key::Name(name) => self.load_name(name)?,
                Key::Computed(key) => self.expression(key)?,
            };
            let value = match (&member.key, &member.value.kind) {
                // A method's name stands inside its span, and `name = function() {}` has none.
                (Key::Name(name), ExprKind::Function(function)) if span.start <= name.span.start => {
                    self.function(Some(&name.text), function)?
                }
                _ => self.expression(&member.value)?,
            };
            self.unit.code.shrink_to(usize::from(object) + 1);
            self.emit(Op::Member { object, key, value, attributes, is_static: member.is_static }, span);
        }
        Ok(object)
    }

    pub(super) fn array(&mut self, items: &'a [Expr], span: Span) -> Result<Reg> {
        let array = self.produce(&[], span, |dst| Op::NewArray { dst, size: items.len() as u32 })?;
        for item in items {
            let value = self.consume(item)?;
            self.emit(Op::Append { array, item: Operand::Register(value) }, item.span);
        }
        Ok(array)
    }

    pub(super) fn constant(&self, name: &Ident, value: &Literal) {
        self.constants.insert(self.string(&name.text).into(), self.value_of(value));
    }

    pub(super) fn enumeration(&self, name: &Ident, members: &[(Ident, Literal)]) {
        let table = Table::new(self.heap, 0);
        for (member, value) in members {
            table.insert(self.string(&member.text).into(), self.value_of(value));
        }
        self.constants.insert(self.string(&name.text).into(), table.into());
    }
}
