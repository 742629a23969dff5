//! Functions, classes, tables and constants.

use coupler_diagnostics::Span;

use super::Parser;
use crate::ast::{Class, Expr, ExprKind, Function, Key, Literal, Member, StmtKind};
use crate::lexer::Result;
use crate::token::Kind;

/// Every name in a function is sought among these, one by one.
const MAX_FREE_VARIABLES: usize = 1000;

impl Parser<'_> {
    pub(super) fn function_statement(&mut self) -> Result<StmtKind> {
        let start = self.previous;
        let mut path = vec![self.name()?];
        while self.eat("::")? {
            path.push(self.name()?);
        }
        Ok(StmtKind::Function { path, function: self.function(start)? })
    }

    /// A function from its parameter list on.
    pub(super) fn function(&mut self, start: Span) -> Result<Box<Function>> {
        let (mut params, mut variadic, mut has_defaults) = (Vec::new(), false, false);
        self.expect("(")?;
        while !self.eat(")")? {
            if self.at("...") {
                if has_defaults {
                    return self
                        .fail("function with default parameters cannot have variable number of parameters");
                }
                self.advance()?;
                self.expect(")")?;
                variadic = true;
                break;
            }
            let (name, default) = (self.name()?, self.after("=", Self::expression)?);
            if has_defaults && default.is_none() {
                return self.fail("expected '='");
            }
            has_defaults = default.is_some();
            params.push((name, default));
            self.list_separator()?;
        }
        let mut free = Vec::new();
        if self.eat(":")? {
            self.expect("(")?;
            while !self.eat(")")? {
                if free.len() == MAX_FREE_VARIABLES {
                    return self.fail(&format!("past the limit of {MAX_FREE_VARIABLES} free variables"));
                }
                free.push(self.name()?);
                self.list_separator()?;
            }
        }
        let body = self.statement()?;
        Ok(Box::new(Function { params, variadic, free, body, span: self.since(start) }))
    }

    fn list_separator(&mut self) -> Result<()> {
        if self.eat(",")? || self.at(")") { Ok(()) } else { self.fail("expected ')' or ','") }
    }

    pub(super) fn class_statement(&mut self) -> Result<StmtKind> {
        let name = self.operand()?;
        if !name.is_place() {
            return Err(self.lexer.error(name.span, "invalid class name", ""));
        }
        Ok(StmtKind::Class { name, class: self.class()? })
    }

    /// A class from after its name.
    pub(super) fn class(&mut self) -> Result<Box<Class>> {
        let base = self.after("extends", Self::expression)?;
        let attributes = self.attributes()?;
        self.expect("{")?;
        let mut members = Vec::new();
        while !self.eat("}")? {
            let (attributes, is_static) = (self.attributes()?, self.eat("static")?);
            members.push(Member { attributes, is_static, ..self.member()? });
            self.eat(";")?;
        }
        Ok(Box::new(Class { base, attributes, members }))
    }

    fn attributes(&mut self) -> Result<Option<Vec<Member>>> {
        self.after("</", |p| p.slots("/>"))
    }

    pub(super) fn slots(&mut self, end: &str) -> Result<Vec<Member>> {
        let mut members = Vec::new();
        while !self.eat(end)? {
            members.push(self.member()?);
            self.eat(",")?;
        }
        Ok(members)
    }

    fn member(&mut self) -> Result<Member> {
        let start = self.token.span;
        let (key, value) = if self.eat("function")? || self.at("constructor") {
            let name = self.name()?;
            let function = self.nested(|p| p.function(start))?;
            (Key::Name(name), Expr { span: function.span, kind: ExprKind::Function(function) })
        } else {
            let key = if self.eat("[")? {
                let key = self.comma_expression()?;
                self.expect("]")?;
                Key::Computed(key)
            } else {
                Key::Name(self.name()?)
            };
            self.expect("=")?;
            (key, self.expression()?)
        };
        Ok(Member { key, value, is_static: false, attributes: None })
    }

    pub(super) fn constant(&mut self) -> Result<StmtKind> {
        let name = self.name()?;
        self.expect("=")?;
        let value = self.scalar()?;
        self.end_statement()?;
        Ok(StmtKind::Const { name, value })
    }

    pub(super) fn enumeration(&mut self) -> Result<StmtKind> {
        let name = self.name()?;
        self.expect("{")?;
        let mut members = Vec::new();
        // Only members without a value are counted.
        let mut count = 0;
        while !self.eat("}")? {
            let (member, value) = (self.name()?, self.after("=", Self::scalar)?);
            count += i64::from(value.is_none());
            members.push((member, value.unwrap_or(Literal::Int(count - 1))));
            self.eat(",")?;
        }
        Ok(StmtKind::Enum { name, members })
    }

    fn scalar(&mut self) -> Result<Literal> {
        let value = match (self.eat("-")?, &self.token.kind) {
            (false, Kind::Literal(value)) => value.clone(),
            (true, Kind::Literal(Literal::Int(value))) => Literal::Int(value.wrapping_neg()),
            (true, Kind::Literal(Literal::Float(value))) => Literal::Float(-value),
            (true, _) => return self.fail("scalar expected : integer,float"),
            (false, _) => return self.fail("scalar expected : integer,float or string"),
        };
        self.advance()?;
        Ok(value)
    }
}
