//! Looks for something in a piece of one function, without entering the functions inside it.

use coupler_squirrel_syntax::ast::{Expr, Function, Stmt};
use coupler_squirrel_syntax::visit::{Visitor, walk_expr, walk_stmt};

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Stmt(&'a Stmt),
    Expr(&'a Expr),
}

impl<'a> Node<'a> {
    /// Whether this node or one inside it passes the test.
    pub fn any(self, test: impl FnMut(Node<'a>) -> bool) -> bool {
        let mut search = Search { test, is_found: false };
        match self {
            Node::Stmt(stmt) => search.stmt(stmt),
            Node::Expr(expr) => search.expr(expr),
        }
        search.is_found
    }

    pub fn any_expr(self, mut test: impl FnMut(&'a Expr) -> bool) -> bool {
        self.any(|node| matches!(node, Node::Expr(expr) if test(expr)))
    }

    pub fn any_stmt(self, mut test: impl FnMut(&'a Stmt) -> bool) -> bool {
        self.any(|node| matches!(node, Node::Stmt(stmt) if test(stmt)))
    }
}

struct Search<F> {
    test: F,
    is_found: bool,
}

impl<'a, F: FnMut(Node<'a>) -> bool> Visitor<'a> for Search<F> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        self.is_found = self.is_found || (self.test)(Node::Stmt(stmt));
        if !self.is_found {
            walk_stmt(self, stmt);
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        self.is_found = self.is_found || (self.test)(Node::Expr(expr));
        if !self.is_found {
            walk_expr(self, expr);
        }
    }

    fn function(&mut self, _: &'a Function) {}
}
