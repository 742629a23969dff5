//! Statements. Where a semicolon or a line break is needed differs from place to place, as in the game.

use super::Parser;
use crate::ast::{Expr, Stmt, StmtKind};
use crate::lexer::Result;

impl Parser<'_> {
    pub(super) fn statement(&mut self) -> Result<Stmt> {
        let parse: fn(&mut Self) -> Result<StmtKind> = match self.fixed() {
            ";" => |_| Ok(StmtKind::Empty),
            "{" => Self::block,
            "local" => Self::locals,
            "if" => Self::if_chain,
            "while" => |p| Ok(StmtKind::While { condition: p.condition()?, body: p.body()? }),
            "do" => Self::do_while,
            "for" => Self::for_loop,
            "foreach" => Self::foreach,
            "switch" => Self::switch,
            "break" => |_| Ok(StmtKind::Break),
            "continue" => |_| Ok(StmtKind::Continue),
            "return" => |p| p.result().map(StmtKind::Return),
            "yield" => |p| p.result().map(StmtKind::Yield),
            "throw" => |p| p.comma_expression().map(StmtKind::Throw),
            "try" => Self::try_catch,
            "function" => Self::function_statement,
            "class" => Self::class_statement,
            "const" => Self::constant,
            "enum" => Self::enumeration,
            _ => return self.expression_statement(),
        };
        let start = self.advance()?.span;
        let kind = self.nested(parse)?;
        Ok(Stmt { kind, span: self.since(start) })
    }

    fn expression_statement(&mut self) -> Result<Stmt> {
        let expr = self.comma_expression()?;
        Ok(Stmt { span: expr.span, kind: StmtKind::Expr(expr) })
    }

    fn body(&mut self) -> Result<Box<Stmt>> {
        self.statement().map(Box::new)
    }

    fn statements(&mut self) -> Result<Vec<Stmt>> {
        let mut statements = Vec::new();
        while !matches!(self.fixed(), "}" | "case" | "default") {
            statements.push(self.statement()?);
            if !self.follows("}") && !self.follows(";") {
                self.end_statement()?;
            }
        }
        Ok(statements)
    }

    fn block(&mut self) -> Result<StmtKind> {
        let statements = self.statements()?;
        self.expect("}")?;
        Ok(StmtKind::Block(statements))
    }

    fn locals(&mut self) -> Result<StmtKind> {
        let mut locals = Vec::new();
        loop {
            locals.push((self.name()?, self.after("=", Self::expression)?));
            if !self.eat(",")? {
                return Ok(StmtKind::Local(locals));
            }
        }
    }

    fn condition(&mut self) -> Result<Expr> {
        self.expect("(")?;
        let condition = self.comma_expression()?;
        self.expect(")")?;
        Ok(condition)
    }

    fn result(&mut self) -> Result<Option<Expr>> {
        if self.at_statement_end() { Ok(None) } else { self.comma_expression().map(Some) }
    }

    fn if_chain(&mut self) -> Result<StmtKind> {
        let mut arms = Vec::new();
        let otherwise = loop {
            arms.push((self.condition()?, self.statement()?));
            if !self.at("else") {
                self.end_statement()?;
            }
            if !self.eat("else")? {
                break None;
            }
            if !self.eat("if")? {
                break Some(self.body()?);
            }
        };
        // Each `else` wants its own end of statement.
        for _ in usize::from(otherwise.is_none())..arms.len() {
            self.end_statement()?;
        }
        Ok(StmtKind::If { arms, otherwise })
    }

    fn do_while(&mut self) -> Result<StmtKind> {
        let body = self.body()?;
        self.expect("while")?;
        Ok(StmtKind::DoWhile { body, condition: self.condition()? })
    }

    fn for_loop(&mut self) -> Result<StmtKind> {
        self.expect("(")?;
        let init = match self.fixed() {
            ";" => None,
            "local" => Some(self.body()?),
            _ => Some(Box::new(self.expression_statement()?)),
        };
        self.expect(";")?;
        let condition = self.clause_until(";")?;
        let step = self.clause_until(")")?;
        Ok(StmtKind::For { init, condition, step, body: self.body()? })
    }

    fn clause_until(&mut self, end: &str) -> Result<Option<Box<Expr>>> {
        let clause = if self.at(end) { None } else { Some(Box::new(self.comma_expression()?)) };
        self.expect(end)?;
        Ok(clause)
    }

    fn foreach(&mut self) -> Result<StmtKind> {
        self.expect("(")?;
        let first = self.name()?;
        let (key, value) = match self.after(",", Self::name)? {
            Some(second) => (Some(first), second),
            None => (None, first),
        };
        self.expect("in")?;
        let container = Box::new(self.expression()?);
        self.expect(")")?;
        Ok(StmtKind::Foreach { key, value, container, body: self.body()? })
    }

    fn switch(&mut self) -> Result<StmtKind> {
        let subject = self.condition()?;
        self.expect("{")?;
        let mut cases = Vec::new();
        while self.eat("case")? {
            cases.push((self.expression()?, self.case_body()?));
        }
        let default = self.after("default", Self::case_body)?;
        self.expect("}")?;
        Ok(StmtKind::Switch { subject, cases, default })
    }

    fn case_body(&mut self) -> Result<Vec<Stmt>> {
        self.expect(":")?;
        self.statements()
    }

    fn try_catch(&mut self) -> Result<StmtKind> {
        let body = self.body()?;
        self.expect("catch")?;
        self.expect("(")?;
        let name = self.name()?;
        self.expect(")")?;
        Ok(StmtKind::Try { body, name, handler: self.body()? })
    }
}
