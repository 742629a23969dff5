//! Expressions. Each gives the register that holds its value: a new temporary, or a local itself, which
//! is why a local is read only when its operator runs.

use coupler_diagnostics::Span;
use coupler_squirrel_syntax::ast::{AssignOp, BinaryOp, Expr, ExprKind, Ident, Literal};

use super::{Compiler, Result};
use crate::Value;
use crate::code::{Change, Op, Operand, Reg};

/// What an expression stands for before it is read.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Local(Reg),
    /// A copy of a free variable or a constant.
    Fixed(Reg),
    Slot {
        object: Reg,
        key: Reg,
    },
    Value(Reg),
}

impl<'a> Compiler<'a> {
    pub(super) fn expression(&mut self, expr: &'a Expr) -> Result<Reg> {
        match self.target(expr)? {
            Target::Local(register) | Target::Fixed(register) | Target::Value(register) => Ok(register),
            Target::Slot { object, key } => self.read_slot(object, key, name_span(expr)),
        }
    }

    pub(super) fn read_slot(&mut self, object: Reg, key: Reg, span: Span) -> Result<Reg> {
        self.produce(&[object, key], span, |dst| Op::Get { dst, object, key: Operand::Register(key) })
    }

    /// Evaluates an expression whose register is needed for one more operation at most.
    pub(super) fn consume(&mut self, expr: &'a Expr) -> Result<Reg> {
        let register = self.expression(expr)?;
        self.unit.code.release(&[register]);
        Ok(register)
    }

    pub(super) fn target(&mut self, expr: &'a Expr) -> Result<Target> {
        let (object, name) = match &expr.kind {
            ExprKind::Name(name) => return self.name(name),
            ExprKind::Root(name) => (self.produce(&[], expr.span, |dst| Op::Root { dst })?, name),
            ExprKind::Field(object, name) => match self.enum_member(object, name)? {
                Some(value) => return self.load_constant(value, expr.span).map(Target::Fixed),
                None => (self.expression(object)?, name),
            },
            ExprKind::Index(object, key) => {
                return Ok(Target::Slot { object: self.expression(object)?, key: self.expression(key)? });
            }
            _ => return self.compute(expr).map(Target::Value),
        };
        Ok(Target::Slot { object, key: self.load_name(name)? })
    }

    pub(super) fn find_free(&self, name: &str) -> Option<u32> {
        self.unit.free.iter().position(|&(free, _)| free == name).map(|index| index as u32)
    }

    fn find_constant(&self, name: &str) -> Option<Value> {
        let is_hidden = self.unit.code.find_local(name).is_some() || self.find_free(name).is_some();
        if is_hidden { None } else { self.constants.get_named(&self.string(name)) }
    }

    fn name(&mut self, name: &Ident) -> Result<Target> {
        if let Some(register) = self.unit.code.find_local(&name.text) {
            return Ok(Target::Local(register));
        }
        if let Some(index) = self.find_free(&name.text) {
            return self.produce(&[], name.span, |dst| Op::Free { dst, index }).map(Target::Fixed);
        }
        match self.find_constant(&name.text) {
            Some(Value::Table(_)) => self.fail(name.span, "expected '.'"),
            Some(value) => self.load_constant(value, name.span).map(Target::Fixed),
            None => Ok(Target::Slot { object: 0, key: self.load_name(name)? }),
        }
    }

    fn enum_member(&self, object: &Expr, member: &Ident) -> Result<Option<Value>> {
        let ExprKind::Name(name) = &object.kind else { return Ok(None) };
        let Some(Value::Table(members)) = self.find_constant(&name.text) else { return Ok(None) };
        match members.get_named(&self.string(&member.text)) {
            None => self.fail(member.span, format!("invalid constant [{}.{}]", name.text, member.text)),
            value => Ok(value),
        }
    }

    pub(super) fn load_name(&mut self, name: &Ident) -> Result<Reg> {
        self.load_constant(self.string(&name.text).into(), name.span)
    }

    fn load_constant(&mut self, value: Value, span: Span) -> Result<Reg> {
        match value {
            Value::Int(value @ 0..=0x7FFF_FFFF) => {
                self.produce(&[], span, |dst| Op::Int { dst, value: value as i32 })
            }
            Value::Float(value) => self.produce(&[], span, |dst| Op::Float { dst, value }),
            _ => {
                let index = self.unit.code.constant(value);
                self.produce(&[], span, |dst| Op::Constant { dst, index })
            }
        }
    }

    fn literal(&mut self, literal: &Literal, span: Span) -> Result<Reg> {
        match *literal {
            Literal::Null => self.produce(&[], span, |dst| Op::Nulls { dst, count: 1 }),
            Literal::Bool(value) => self.produce(&[], span, |dst| Op::Bool { dst, value }),
            _ => self.load_constant(self.value_of(literal), span),
        }
    }

    fn compute(&mut self, expr: &'a Expr) -> Result<Reg> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Name(_) | ExprKind::Root(_) | ExprKind::Field(..) | ExprKind::Index(..) => {
                self.expression(expr)
            }
            ExprKind::Literal(literal) => self.literal(literal, span),
            ExprKind::Paren(inner) => self.expression(inner),
            ExprKind::Comma(items) => self.sequence(items),
            ExprKind::Parent(None) => self.produce(&[], span, |dst| Op::Parent { dst, object: 0 }),
            ExprKind::Parent(Some(object)) => {
                self.apply(object, span, |dst, object| Op::Parent { dst, object })
            }
            ExprKind::Unary(op, operand) => {
                self.apply(operand, span, |dst, src| Op::Unary { op: *op, dst, src })
            }
            ExprKind::VarArgCount => self.produce(&[], span, |dst| Op::VarArgCount { dst }),
            ExprKind::VarArg(index) => self.apply(index, span, |dst, index| Op::VarArg { dst, index }),
            ExprKind::Call(callee, arguments) => self.call(callee, arguments),
            ExprKind::Binary(first, rest) => self.binary(first, rest),
            ExprKind::And(operands) => self.logical(operands, false),
            ExprKind::Or(operands) => self.logical(operands, true),
            ExprKind::Ternary(parts) => self.ternary(parts),
            ExprKind::Assign { op, target, value } => self.assign(*op, target, value),
            &ExprKind::Step { ref target, by, postfix } => {
                let target = self.target(target)?;
                self.change(target, Change::Step { by, postfix }, span)
            }
            ExprKind::Delete(target) => match self.target(target)? {
                Target::Slot { object, key } => {
                    self.produce(&[object, key], span, |dst| Op::Delete { dst, object, key })
                }
                _ => self.fail(span, "cannot delete a local"),
            },
            ExprKind::Delegate { parent, table } => {
                let (parent, table) = (self.expression(parent)?, self.expression(table)?);
                self.produce(&[parent, table], span, |dst| Op::Delegate { dst, table, parent })
            }
            ExprKind::Array(items) => self.array(items, span),
            ExprKind::Table(members) => self.table(members, span),
            ExprKind::Function(function) => self.function(None, function),
            ExprKind::Class(class) => self.class(class, span),
        }
    }

    fn apply(&mut self, operand: &'a Expr, span: Span, op: impl FnOnce(Reg, Reg) -> Op) -> Result<Reg> {
        let src = self.expression(operand)?;
        self.produce(&[src], span, |dst| op(dst, src))
    }

    fn sequence(&mut self, items: &'a [Expr]) -> Result<Reg> {
        let mut last = 0;
        for item in items {
            self.unit.code.release(&[last]);
            last = self.expression(item)?;
        }
        Ok(last)
    }

    fn binary(&mut self, first: &'a Expr, rest: &'a [(BinaryOp, Expr)]) -> Result<Reg> {
        let mut left = self.expression(first)?;
        for &(op, ref operand) in rest {
            let right = self.expression(operand)?;
            left = self.produce(&[left, right], first.span.to(operand.span), |dst| match op {
                BinaryOp::Eq | BinaryOp::Ne => {
                    Op::Equal { expected: op == BinaryOp::Eq, dst, left, right: Operand::Register(right) }
                }
                _ => Op::Binary { op, dst, left, right },
            })?;
        }
        Ok(left)
    }

    pub(super) fn copy(&mut self, dst: Reg, src: Reg, span: Span) {
        if dst != src {
            self.emit(Op::Move { dst, src }, span);
        }
    }

    /// `a && b && c` counts as `a && (b && c)`: each level has a register, and hands its result back.
    fn logical(&mut self, operands: &'a [Expr], when: bool) -> Result<Reg> {
        let mut levels = Vec::new();
        let mut result = 0;
        for (index, operand) in operands.iter().enumerate() {
            result = self.expression(operand)?;
            if index + 1 < operands.len() {
                let test = result;
                let dst = self.produce(&[test], operand.span, |dst| Op::Decide { dst, test, when, to: 0 })?;
                levels.push((dst, self.unit.code.here() - 1, operand.span));
                self.copy(dst, test, operand.span);
            }
        }
        for (dst, jump, span) in levels.into_iter().rev() {
            self.unit.code.release(&[result]);
            self.unit.code.seal();
            self.copy(dst, result, span);
            self.unit.code.seal();
            self.unit.code.land(jump);
            result = dst;
        }
        Ok(result)
    }

    /// Emits a jump, still to be aimed, that is taken if the condition is false.
    pub(super) fn unless(&mut self, condition: &'a Expr) -> Result<u32> {
        let test = self.consume(condition)?;
        Ok(self.emit(Op::Branch { test, when: false, to: 0 }, condition.span))
    }

    fn ternary(&mut self, [condition, then, otherwise]: &'a [Expr; 3]) -> Result<Reg> {
        let to_otherwise = self.unless(condition)?;
        let dst = self.allocate(None, condition.span)?;
        let value = self.consume(then)?;
        self.copy(dst, value, then.span);
        let to_end = self.emit(Op::Jump { to: 0 }, then.span);
        self.unit.code.land(to_otherwise);
        let value = self.consume(otherwise)?;
        self.copy(dst, value, otherwise.span);
        self.unit.code.land(to_end);
        self.unit.code.seal();
        Ok(dst)
    }

    fn call(&mut self, function: &'a Expr, arguments: &'a [Expr]) -> Result<Reg> {
        let span = name_span(function);
        let (callee, this) = match self.target(function)? {
            Target::Slot { object, key } => {
                let method = |dst| Op::Method { dst, object, key: Operand::Register(key) };
                (self.produce(&[object, key], span, method)?, self.allocate(None, span)?)
            }
            Target::Local(callee) | Target::Fixed(callee) | Target::Value(callee) => {
                (callee, self.produce(&[], span, |dst| Op::Move { dst, src: 0 })?)
            }
        };
        for argument in arguments {
            let src = self.expression(argument)?;
            if self.unit.code.is_local(src) {
                self.produce(&[], argument.span, |dst| Op::Move { dst, src })?;
            }
        }
        self.unit.code.shrink_to(this.into());
        let count = arguments.len() as u8 + 1;
        self.produce(&[callee], span, |dst| Op::Call { dst, callee, this, count, is_tail: false })
    }

    fn assign(&mut self, op: AssignOp, place: &'a Expr, value: &'a Expr) -> Result<Reg> {
        let span = place.span;
        // The game takes `a && b = c` if `b` is a local, and assigns to the result of `a && b`.
        let ends_in_local = matches!(&place.last_operand().kind,
            ExprKind::Name(name) if self.unit.code.find_local(&name.text).is_some());
        if !place.is_place() && !ends_in_local {
            return self.fail(span, "can't assign expression");
        }
        let target = self.target(place)?;
        let value = self.expression(value)?;
        match (op, target) {
            (AssignOp::Compound(op), _) => self.change(target, Change::By(op, value), span),
            (_, Target::Fixed(_)) => self.fail(span, "free variables cannot be modified"),
            (AssignOp::Set, Target::Slot { object, key }) => {
                self.produce(&[object, key, value], span, |dst| Op::Set { dst, object, key, value })
            }
            (AssignOp::NewSlot, Target::Slot { object, key }) => self.new_slot(object, key, value, span),
            (AssignOp::NewSlot, _) => self.fail(span, "can't 'create' a local slot"),
            (AssignOp::Set, Target::Local(dst) | Target::Value(dst)) => {
                self.unit.code.release(&[value]);
                self.emit(Op::Move { dst, src: value }, span);
                Ok(dst)
            }
        }
    }

    pub(super) fn new_slot(&mut self, object: Reg, key: Reg, value: Reg, span: Span) -> Result<Reg> {
        self.produce(&[object, key, value], span, |dst| Op::NewSlot { dst, object, key, value })
    }

    fn change(&mut self, target: Target, change: Change, span: Span) -> Result<Reg> {
        if let Change::By(_, amount) = change {
            self.unit.code.release(&[amount]);
        }
        match target {
            Target::Slot { object, key } => {
                self.produce(&[object, key], span, |dst| Op::ChangeSlot { dst, object, key, change })
            }
            Target::Local(local) | Target::Fixed(local) | Target::Value(local) => {
                self.produce(&[local], span, |dst| Op::ChangeLocal { dst, local, change })
            }
        }
    }
}

/// What an error in reading or calling `expr` points at: in a chain over several lines, the last name.
fn name_span(expr: &Expr) -> Span {
    if let ExprKind::Field(_, name) = &expr.kind { name.span } else { expr.span }
}
