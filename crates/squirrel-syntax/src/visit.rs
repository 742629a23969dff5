//! A walk over a tree in source order.

use crate::ast::{Class, Expr, ExprKind, Function, Key, Member, Stmt, StmtKind};

/// Override what you look for, and call the matching `walk_` function to go on into its children.
pub trait Visitor<'a>: Sized {
    fn stmt(&mut self, stmt: &'a Stmt) {
        walk_stmt(self, stmt);
    }

    fn expr(&mut self, expr: &'a Expr) {
        walk_expr(self, expr);
    }

    fn function(&mut self, function: &'a Function) {
        walk_function(self, function);
    }
}

pub fn walk_stmt<'a>(visitor: &mut impl Visitor<'a>, stmt: &'a Stmt) {
    match &stmt.kind {
        StmtKind::Empty
        | StmtKind::Break
        | StmtKind::Continue
        | StmtKind::Const { .. }
        | StmtKind::Enum { .. } => {}
        StmtKind::Expr(expr) | StmtKind::Throw(expr) => visitor.expr(expr),
        StmtKind::Return(value) | StmtKind::Yield(value) => {
            value.iter().for_each(|value| visitor.expr(value))
        }
        StmtKind::Block(body) => body.iter().for_each(|stmt| visitor.stmt(stmt)),
        StmtKind::Local(locals) => {
            locals.iter().flat_map(|(_, value)| value).for_each(|value| visitor.expr(value))
        }
        StmtKind::If { arms, otherwise } => {
            for (condition, body) in arms {
                visitor.expr(condition);
                visitor.stmt(body);
            }
            otherwise.iter().for_each(|body| visitor.stmt(body));
        }
        StmtKind::While { condition: head, body } => {
            visitor.expr(head);
            visitor.stmt(body);
        }
        StmtKind::DoWhile { body, condition } => {
            visitor.stmt(body);
            visitor.expr(condition);
        }
        StmtKind::For { init, condition, step, body } => {
            init.iter().for_each(|init| visitor.stmt(init));
            condition.iter().chain(step).for_each(|clause| visitor.expr(clause));
            visitor.stmt(body);
        }
        StmtKind::Foreach { container, body, .. } => {
            visitor.expr(container);
            visitor.stmt(body);
        }
        StmtKind::Switch { subject, cases, default } => {
            visitor.expr(subject);
            for (value, body) in cases {
                visitor.expr(value);
                body.iter().for_each(|stmt| visitor.stmt(stmt));
            }
            default.iter().flatten().for_each(|stmt| visitor.stmt(stmt));
        }
        StmtKind::Try { body, handler, .. } => {
            visitor.stmt(body);
            visitor.stmt(handler);
        }
        StmtKind::Function { function, .. } => visitor.function(function),
        StmtKind::Class { name, class } => {
            visitor.expr(name);
            walk_class(visitor, class);
        }
    }
}

pub fn walk_expr<'a>(visitor: &mut impl Visitor<'a>, expr: &'a Expr) {
    match &expr.kind {
        ExprKind::Literal(_) | ExprKind::Name(_) | ExprKind::Root(_) | ExprKind::VarArgCount => {}
        ExprKind::Parent(object) => object.iter().for_each(|object| visitor.expr(object)),
        ExprKind::Field(inner, _)
        | ExprKind::Paren(inner)
        | ExprKind::Unary(_, inner)
        | ExprKind::Step { target: inner, .. }
        | ExprKind::Delete(inner)
        | ExprKind::VarArg(inner) => visitor.expr(inner),
        ExprKind::Index(first, second)
        | ExprKind::Assign { target: first, value: second, .. }
        | ExprKind::Delegate { parent: first, table: second } => {
            visitor.expr(first);
            visitor.expr(second);
        }
        ExprKind::Call(callee, arguments) => {
            visitor.expr(callee);
            arguments.iter().for_each(|argument| visitor.expr(argument));
        }
        ExprKind::Binary(first, rest) => {
            visitor.expr(first);
            rest.iter().for_each(|(_, operand)| visitor.expr(operand));
        }
        ExprKind::Comma(items) | ExprKind::And(items) | ExprKind::Or(items) | ExprKind::Array(items) => {
            items.iter().for_each(|item| visitor.expr(item));
        }
        ExprKind::Ternary(parts) => parts.iter().for_each(|part| visitor.expr(part)),
        ExprKind::Table(members) => walk_members(visitor, members),
        ExprKind::Function(function) => visitor.function(function),
        ExprKind::Class(class) => walk_class(visitor, class),
    }
}

pub fn walk_function<'a>(visitor: &mut impl Visitor<'a>, function: &'a Function) {
    function.params.iter().flat_map(|(_, default)| default).for_each(|default| visitor.expr(default));
    visitor.stmt(&function.body);
}

pub fn walk_class<'a>(visitor: &mut impl Visitor<'a>, class: &'a Class) {
    class.base.iter().for_each(|base| visitor.expr(base));
    class.attributes.iter().for_each(|attributes| walk_members(visitor, attributes));
    walk_members(visitor, &class.members);
}

pub fn walk_members<'a>(visitor: &mut impl Visitor<'a>, members: &'a [Member]) {
    for member in members {
        member.attributes.iter().for_each(|attributes| walk_members(visitor, attributes));
        if let Key::Computed(key) = &member.key {
            visitor.expr(key);
        }
        visitor.expr(&member.value);
    }
}
