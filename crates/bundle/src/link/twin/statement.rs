//! The statements of a twin. One that cannot wait is copied, and costs what it does in the original.

use coupler_squirrel_syntax::ast::{Expr, ExprKind, Ident, Stmt, StmtKind};

use super::{Around, Writer};
use crate::link::loops::body_of;
use crate::link::rewrite::{hush, unhush};
use crate::link::search::Node;
use crate::link::survey::call_in;

impl<'a> Writer<'a> {
    /// Writes a body without braces of its own.
    pub(super) fn statements(&mut self, body: &'a Stmt) {
        match &body.kind {
            StmtKind::Block(list) => list.iter().for_each(|stmt| self.statement(stmt)),
            _ => self.statement(body),
        }
    }

    fn block(&mut self, body: &'a Stmt) {
        self.braces(|it| it.statements(body));
    }

    fn within(&mut self, around: Around, write: impl FnOnce(&mut Self)) {
        self.around.push(around);
        write(self);
        self.around.pop();
    }

    fn can_be_copied(&self, stmt: &'a Stmt) -> bool {
        let (waiting, unit) = (self.cx.waiting, self.cx.index);
        let may_have_modes = waiting.has_modes(self.function);
        !waiting
            .any_call(unit, Node::Stmt(stmt), |callee| waiting.may_wait(callee) || waiting.is_command(callee))
            && !Node::Stmt(stmt).any_stmt(|inner| {
                waiting.polls(unit, inner)
                    || may_have_modes && matches!(inner.kind, StmtKind::Break | StmtKind::Continue)
            })
    }

    fn copy(&mut self, stmt: &'a Stmt) {
        self.put(&self.source.piece(stmt.span));
        self.put(&format!("{} ", ";".repeat(terminators(stmt))));
        if let StmtKind::Local(locals) = &stmt.kind {
            locals.iter().for_each(|(name, _)| self.declare(name));
        }
    }

    fn statement(&mut self, stmt: &'a Stmt) {
        self.reach(stmt.span.start);
        if self.can_be_copied(stmt) {
            return self.copy(stmt);
        }
        match &stmt.kind {
            StmtKind::Expr(expr) => self.effect(expr),
            StmtKind::Local(locals) => {
                locals.iter().for_each(|(name, value)| self.local(name, value.as_ref()))
            }
            StmtKind::Block(_) => self.block(stmt),
            StmtKind::If { arms, otherwise } => self.branches(arms, otherwise.as_deref()),
            StmtKind::Switch { subject, cases, default } => self.switch(subject, cases, default.as_deref()),
            StmtKind::Try { body, name, handler } => self.try_catch(stmt.span.start, body, name, handler),
            StmtKind::Return(Some(value)) => self.result(stmt, value),
            StmtKind::Throw(value) => self.headed(value, |it, value| it.put(&format!("throw {value}; "))),
            StmtKind::Break | StmtKind::Continue => self.jump(stmt),
            _ if body_of(stmt).is_some() => self.repetition(stmt),
            _ => self.copy(stmt),
        }
        // A command has taken a tick, and others may have woken meanwhile.
        if matches!(stmt.kind, StmtKind::Expr(_) | StmtKind::Local(_)) && self.gives_command(Node::Stmt(stmt))
        {
            self.poll();
        }
    }

    /// Writes a statement that starts by evaluating `head`, which `write` is given the text of.
    fn headed(&mut self, head: &'a Expr, write: impl FnOnce(&mut Self, String)) {
        if !self.waits(head) {
            return write(self, self.source.piece(head.span));
        }
        self.braces(|it| {
            let head = it.value(head);
            write(it, head);
        });
    }

    fn effect(&mut self, expr: &'a Expr) {
        self.headed(expr, |it, rest| it.put(&format!("{rest}; ")));
    }

    fn local(&mut self, name: &Ident, value: Option<&'a Expr>) {
        let own = self.cx.name(name);
        let is_namesake = |part: &Expr| match &part.kind {
            ExprKind::Name(other) => other.text == name.text,
            ExprKind::Function(function) => function.free.iter().any(|other| other.text == name.text),
            _ => false,
        };
        match value {
            None => self.put(&format!("local {own}; ")),
            Some(value) if !self.waits(value) => {
                self.put(&format!("local {own} = {}; ", self.source.piece(value.span)))
            }
            // The value still has to see what the name meant before.
            Some(value) if Node::Expr(value).any_expr(is_namesake) => {
                let held = self.temporary("null");
                self.headed(value, |it, value| it.put(&format!("{held} = {value}; ")));
                self.put(&format!("local {own} = {held}; {held} = null; "));
            }
            Some(value) => {
                self.put(&format!("local {own}; "));
                self.headed(value, |it, value| it.put(&format!("{own} = {value}; ")));
            }
        }
        self.declare(name);
    }

    fn branches(&mut self, arms: &'a [(Expr, Stmt)], otherwise: Option<&'a Stmt>) {
        let Some((first, _)) = arms.first() else { return };
        if self.gives_command(Node::Expr(first)) {
            self.poll();
        }
        // The arms up to the next whose condition waits form one chain, and the rest go into its `else`.
        let length = arms.iter().skip(1).take_while(|(condition, _)| !self.waits(condition)).count() + 1;
        let (chain, rest) = arms.split_at(length);
        self.headed(first, |it, first| {
            for (position, (condition, body)) in chain.iter().enumerate() {
                if position == 0 {
                    it.put(&format!("if ({first}) "));
                } else {
                    it.reach(condition.span.start);
                    it.put(&format!("else if ({}) ", it.source.piece(condition.span)));
                }
                it.block(body);
            }
            if let Some((next, _)) = rest.first() {
                it.put("else ");
                it.reach(next.span.start);
                it.braces(|it| it.branches(rest, otherwise));
            } else if let Some(otherwise) = otherwise {
                it.put("else ");
                it.block(otherwise);
            }
            it.put(&format!("{} ", ";".repeat(length)));
        });
    }

    fn switch(&mut self, subject: &'a Expr, cases: &'a [(Expr, Vec<Stmt>)], default: Option<&'a [Stmt]>) {
        self.headed(subject, |it, subject| {
            it.put(&format!("switch ({subject}) {{ "));
            let cases = cases.iter().map(|(value, body)| (Some(value), &body[..]));
            for (value, body) in cases.chain(default.map(|body| (None, body))) {
                it.put(&value.map_or("default: ".to_owned(), |value| {
                    format!("case {}: ", it.source.piece(value.span))
                }));
                it.within(Around::Switch(it.boxed.len()), |it| {
                    it.scoped(|it| body.iter().for_each(|stmt| it.statement(stmt)));
                });
            }
            it.put("} ");
        });
    }

    fn try_catch(&mut self, start: u32, body: &'a Stmt, name: &Ident, handler: &'a Stmt) {
        self.put(&format!("{{ {} try ", hush(start)));
        self.within(Around::Try(start), |it| it.block(body));
        self.put(&format!("catch ({}) ", self.cx.name(name)));
        self.braces(|it| {
            it.put(&unhush(start));
            it.statements(handler);
        });
        self.put(&format!("{} }} ", unhush(start)));
    }

    fn result(&mut self, stmt: &'a Stmt, value: &'a Expr) {
        if !self.waits(value) {
            self.poll();
            return self.copy(stmt);
        }
        let (waiting, hushed) = (self.cx.waiting, self.outermost_try());
        let callee = call_in(value).map(|(callee, _)| self.callee(callee)).filter(|_| hushed.is_none());
        self.braces(|it| {
            let rest = match call_in(value) {
                Some((tree, args)) if callee.is_some_and(|callee| waiting.hands_over(callee)) => {
                    it.tail_call(tree, args)
                }
                _ => it.value(value),
            };
            if callee.is_some_and(|callee| !waiting.keeps_frame(it.function, callee)) {
                return it.put(&format!("return {rest}; "));
            }
            let result = it.temporary(&format!("({rest})"));
            it.put(&format!("{} return {result}; ", hushed.map(unhush).unwrap_or_default()));
        });
    }

    /// The game ends a jump's locals from the latest loop in the file on, which in a twin may be one of its own.
    fn jump(&mut self, stmt: &'a Stmt) {
        let kept = self.around.iter().rev().find_map(|around| match (around, &stmt.kind) {
            (Around::Loop(boxed), _) | (Around::Switch(boxed), StmtKind::Break) => Some(*boxed),
            _ => None,
        });
        let ended = &self.boxed[kept.unwrap_or(self.boxed.len())..];
        let ends: String = ended.iter().rev().map(|name| format!("{name} = null; ")).collect();
        self.put(&ends);
        self.copy(stmt);
    }

    fn repetition(&mut self, stmt: &'a Stmt) {
        let piece = |expr: Option<&Expr>| expr.map(|expr| self.source.piece(expr.span)).unwrap_or_default();
        match &stmt.kind {
            StmtKind::Foreach { key, value, container, .. } => self.headed(container, |it, container| {
                let names: Vec<_> = key.iter().chain([value]).map(|name| it.cx.name(name)).collect();
                it.put(&format!("foreach ({} in {container}) ", names.join(", ")));
                it.round(stmt, |_| {});
            }),
            StmtKind::While { condition, .. } if self.waits(condition) => {
                self.put("for (;;) ");
                self.round(stmt, |it| it.leave_unless(condition));
            }
            StmtKind::While { condition, .. } => {
                self.put(&format!("while ({}) ", piece(Some(condition))));
                self.round(stmt, |_| {});
            }
            StmtKind::DoWhile { condition, .. } if self.waits(condition) => {
                self.braces(|it| it.unrolled(stmt, |it| it.leave_unless(condition), None));
            }
            StmtKind::DoWhile { condition, .. } => {
                let end = format!("while ({}); ", piece(Some(condition)));
                self.put("do ");
                self.round(stmt, |_| {});
                self.put(&end);
            }
            StmtKind::For { init, condition, step, .. } => {
                let (condition, step) = (condition.as_deref(), step.as_deref());
                let head = format!("for (; {}; {}) ", piece(condition), piece(step));
                self.braces(|it| {
                    init.iter().for_each(|init| it.statement(init));
                    if condition.into_iter().chain(step).any(|clause| it.waits(clause)) {
                        return it.unrolled(
                            stmt,
                            |it| step.into_iter().for_each(|step| it.effect(step)),
                            condition,
                        );
                    }
                    it.put(&head);
                    it.round(stmt, |_| {});
                });
            }
            _ => {}
        }
    }

    /// A loop whose clauses wait. They move to the top of its body, where `continue` also comes to them.
    fn unrolled(
        &mut self,
        stmt: &'a Stmt,
        between_rounds: impl FnOnce(&mut Self),
        condition: Option<&'a Expr>,
    ) {
        let is_later = self.temporary("false");
        self.put(&format!("for (;; {is_later} = true) "));
        self.round(stmt, |it| {
            it.put(&format!("if ({is_later}) "));
            it.braces(between_rounds);
            it.put("; ");
            condition.into_iter().for_each(|condition| it.leave_unless(condition));
        });
    }

    /// The body of a loop, after what `start` writes.
    fn round(&mut self, stmt: &'a Stmt, start: impl FnOnce(&mut Self)) {
        self.within(Around::Loop(self.boxed.len()), |it| {
            it.braces(|it| {
                if it.cx.waiting.polls(it.cx.index, stmt) {
                    it.poll();
                }
                start(it);
                body_of(stmt).into_iter().for_each(|body| it.statements(body));
            });
        });
    }

    fn leave_unless(&mut self, condition: &'a Expr) {
        self.headed(condition, |it, condition| it.put(&format!("if (!({condition})) break; ")));
    }
}

/// How many semicolons end a statement for sure. Each `if` and `else` at its end wants one of its own.
fn terminators(stmt: &Stmt) -> usize {
    match &stmt.kind {
        StmtKind::If { arms, otherwise } => {
            let last = otherwise.as_deref().or(arms.last().map(|(_, body)| body));
            arms.len() + last.map_or(0, terminators)
        }
        _ => body_of(stmt).map_or(1, terminators),
    }
}
