//! Statements.

use coupler_diagnostics::Span;
use coupler_squirrel_syntax::ast::{Expr, Ident, Stmt, StmtKind};

use super::{Compiler, Result};
use crate::code::{Op, Operand, Reg};

/// A loop or a switch, with the jumps out of it that are still to be aimed.
#[derive(Default)]
pub(super) struct Exit {
    is_loop: bool,
    /// The number of `try` blocks around it.
    open_tries: u16,
    breaks: Vec<u32>,
    continues: Vec<u32>,
}

impl<'a> Compiler<'a> {
    pub(super) fn statements(&mut self, statements: &'a [Stmt]) -> Result<()> {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt) -> Result<()> {
        let span = statement.span;
        match &statement.kind {
            StmtKind::Empty => Ok(()),
            StmtKind::Expr(expr) => self.consume(expr).map(drop),
            StmtKind::Block(body) => self.scoped(|c| c.block(body, span)),
            StmtKind::Local(locals) => {
                locals.iter().try_for_each(|(name, value)| self.local(name, value.as_ref()))
            }
            StmtKind::If { arms, otherwise } => self.if_chain(arms, otherwise.as_deref()),
            StmtKind::While { condition, body } => self.while_loop(condition, body),
            StmtKind::DoWhile { body, condition } => self.do_while(body, condition),
            StmtKind::For { init, condition, step, body } => self.scoped(|c| {
                init.iter().try_for_each(|init| c.statement(init))?;
                c.unit.code.seal();
                c.for_loop(condition.as_deref(), step.as_deref(), body, span)
            }),
            StmtKind::Foreach { key, value, container, body } => {
                self.scoped(|c| c.foreach(key.as_ref(), value, container, body))
            }
            StmtKind::Switch { subject, cases, default } => {
                self.scoped(|c| c.switch(subject, cases, default.as_deref()))
            }
            StmtKind::Break => self.leave(false, span),
            StmtKind::Continue => self.leave(true, span),
            StmtKind::Return(value) => {
                self.operand(value.as_ref()).map(|value| self.return_value(value, span))
            }
            StmtKind::Yield(value) => self.operand(value.as_ref()).map(|value| {
                self.unit.is_generator = true;
                self.emit(Op::Yield { value }, span);
            }),
            StmtKind::Throw(value) => {
                self.consume(value).map(|value| _ = self.emit(Op::Throw { value }, span))
            }
            StmtKind::Try { body, name, handler } => self.try_catch(body, name, handler),
            StmtKind::Function { path, function } => self.function_statement(path, function),
            StmtKind::Class { name, class } => self.class_statement(name, class),
            StmtKind::Const { name, value } => {
                self.constant(name, value);
                Ok(())
            }
            StmtKind::Enum { name, members } => {
                self.enumeration(name, members);
                Ok(())
            }
        }?;
        self.unit.code.seal();
        Ok(())
    }

    /// Forgets the locals that `body` declares. Only the end of a block also clears them.
    fn scoped<T>(&mut self, body: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let height = self.unit.code.height();
        let result = body(self);
        self.unit.code.shrink_to(height);
        result
    }

    fn block(&mut self, body: &'a [Stmt], span: Span) -> Result<()> {
        let first = self.unit.code.height();
        self.statements(body)?;
        self.unit.code.end_scope(first, Span { start: span.end - 1, ..span });
        Ok(())
    }

    fn operand(&mut self, value: Option<&'a Expr>) -> Result<Option<Reg>> {
        value.map(|value| self.consume(value)).transpose()
    }

    fn local(&mut self, name: &'a Ident, value: Option<&'a Expr>) -> Result<()> {
        match self.operand(value)? {
            Some(src) => self.allocate(Some(&name.text), name.span).map(|dst| self.copy(dst, src, name.span)),
            None => self.null_local(&name.text, name.span).map(drop),
        }
    }

    fn null_local(&mut self, name: &'a str, span: Span) -> Result<Reg> {
        let dst = self.allocate(Some(name), span)?;
        self.emit(Op::Nulls { dst, count: 1 }, span);
        Ok(dst)
    }

    fn return_value(&mut self, value: Option<Reg>, span: Span) {
        self.end_tries(self.unit.open_tries, span);
        if value.is_some() && !self.unit.is_file {
            self.unit.code.mark_tail_call();
        }
        self.emit(Op::Return { value }, span);
    }

    fn end_tries(&mut self, count: u16, span: Span) {
        if count > 0 {
            self.emit(Op::EndTry { count }, span);
        }
    }

    fn if_chain(&mut self, arms: &'a [(Expr, Stmt)], otherwise: Option<&'a Stmt>) -> Result<()> {
        let mut to_end = Vec::new();
        for (index, (condition, body)) in arms.iter().enumerate() {
            let to_next = self.unless(condition)?;
            self.scoped(|c| c.statement(body))?;
            if index + 1 < arms.len() || otherwise.is_some() {
                to_end.push(self.emit(Op::Jump { to: 0 }, condition.span));
            }
            self.unit.code.land(to_next);
        }
        otherwise.map(|body| self.scoped(|c| c.statement(body))).transpose()?;
        to_end.into_iter().for_each(|jump| self.unit.code.land(jump));
        Ok(())
    }

    /// Compiles what `break` can leave.
    fn breakable(&mut self, is_loop: bool, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<Exit> {
        self.unit.exits.push(Exit { is_loop, open_tries: self.unit.open_tries, ..Exit::default() });
        body(self)?;
        Ok(self.unit.exits.pop().unwrap_or_default())
    }

    fn loop_body(&mut self, body: &'a Stmt) -> Result<Exit> {
        self.latest_loop_base = self.unit.code.height();
        self.breakable(true, |c| c.scoped(|c| c.statement(body)))
    }

    /// Aims each `continue` at `next_turn`, and each `break` here.
    fn close(&mut self, exit: Exit, next_turn: u32) {
        exit.continues.into_iter().for_each(|jump| self.unit.code.aim(jump, next_turn));
        exit.breaks.into_iter().for_each(|jump| self.unit.code.land(jump));
    }

    fn leave(&mut self, is_continue: bool, span: Span) -> Result<()> {
        let Some(index) = self.unit.exits.iter().rposition(|exit| exit.is_loop || !is_continue) else {
            let word = if is_continue { "continue" } else { "break" };
            return self.fail(span, format!("'{word}' has to be in a loop block"));
        };
        self.end_tries(self.unit.open_tries - self.unit.exits[index].open_tries, span);
        self.unit.code.end_scope(self.latest_loop_base, span);
        let jump = self.emit(Op::Jump { to: 0 }, span);
        let exit = &mut self.unit.exits[index];
        if is_continue { &mut exit.continues } else { &mut exit.breaks }.push(jump);
        Ok(())
    }

    fn while_loop(&mut self, condition: &'a Expr, body: &'a Stmt) -> Result<()> {
        let start = self.unit.code.here();
        let to_end = self.unless(condition)?;
        let mut exit = self.loop_body(body)?;
        self.emit(Op::Jump { to: start }, condition.span);
        exit.breaks.push(to_end);
        self.close(exit, start);
        Ok(())
    }

    fn do_while(&mut self, body: &'a Stmt, condition: &'a Expr) -> Result<()> {
        let start = self.unit.code.here();
        let exit = self.loop_body(body)?;
        let next_turn = self.unit.code.here();
        let test = self.consume(condition)?;
        self.emit(Op::Branch { test, when: true, to: start }, condition.span);
        self.close(exit, next_turn);
        Ok(())
    }

    fn foreach(
        &mut self,
        key: Option<&'a Ident>,
        value: &'a Ident,
        items: &'a Expr,
        body: &'a Stmt,
    ) -> Result<()> {
        let span = items.span;
        let container = self.expression(items)?;
        // No script can spell the empty name.
        let key = self.null_local(key.map_or("", |key| &key.text), span)?;
        self.null_local(&value.text, span)?;
        self.null_local("", span)?;
        let start = self.emit(Op::Next { container, key, to: 0 }, span);
        let resumed = self.emit(Op::Resumed { generator: container, to: 0 }, span);
        let mut exit = self.loop_body(body)?;
        self.emit(Op::Jump { to: start }, span);
        exit.breaks.extend([start, resumed]);
        self.close(exit, start);
        Ok(())
    }

    fn switch(
        &mut self,
        subject: &'a Expr,
        cases: &'a [(Expr, Vec<Stmt>)],
        default: Option<&'a [Stmt]>,
    ) -> Result<()> {
        let left = self.expression(subject)?;
        let exit = self.breakable(false, |c| {
            let mut to_next_test = None;
            for (value, body) in cases {
                let fall_through = to_next_test.map(|previous| {
                    let jump = c.emit(Op::Jump { to: 0 }, value.span);
                    c.unit.code.land(previous);
                    jump
                });
                // The result replaces the case's value, even if that is a local.
                let dst = c.consume(value)?;
                c.emit(Op::Equal { expected: true, dst, left, right: Operand::Register(dst) }, value.span);
                to_next_test = Some(c.emit(Op::Branch { test: dst, when: false, to: 0 }, value.span));
                fall_through.into_iter().for_each(|jump| c.unit.code.land(jump));
                c.case_body(body)?;
            }
            to_next_test.into_iter().for_each(|jump| c.unit.code.land(jump));
            default.map_or(Ok(()), |body| c.case_body(body))
        })?;
        self.close(exit, 0);
        Ok(())
    }

    fn case_body(&mut self, body: &'a [Stmt]) -> Result<()> {
        self.latest_loop_base = self.unit.code.height();
        self.scoped(|c| c.statements(body))
    }

    fn try_catch(&mut self, body: &'a Stmt, name: &'a Ident, handler: &'a Stmt) -> Result<()> {
        let start = self.emit(Op::Try { thrown: 0, to: 0 }, body.span);
        self.unit.open_tries += 1;
        self.statement(body)?;
        self.unit.open_tries -= 1;
        self.end_tries(1, name.span);
        let to_end = self.emit(Op::Jump { to: 0 }, name.span);
        self.scoped(|c| {
            let thrown = c.allocate(Some(&name.text), name.span)?;
            c.unit.code.ops[start as usize] = Op::Try { thrown, to: c.unit.code.here() };
            c.statement(handler)
        })?;
        self.unit.code.land(to_end);
        Ok(())
    }

    /// A `for` after its first clause.
    fn for_loop(
        &mut self,
        condition: Option<&'a Expr>,
        step: Option<&'a Expr>,
        body: &'a Stmt,
        span: Span,
    ) -> Result<()> {
        let start = self.unit.code.here();
        let to_end = condition.map(|condition| self.unless(condition)).transpose()?;
        // The step is compiled where it stands, so that it sees the same constants, and runs after the body.
        let step_start = self.unit.code.here();
        self.operand(step)?;
        let step = self.unit.code.cut(step_start);
        self.unit.code.seal();
        let mut exit = self.loop_body(body)?;
        let next_turn = self.unit.code.here();
        self.unit.code.paste(step);
        self.emit(Op::Jump { to: start }, span);
        exit.breaks.extend(to_end);
        self.close(exit, next_turn);
        Ok(())
    }
}
