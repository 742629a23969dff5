//! Expressions, by precedence climbing.

use coupler_diagnostics::Span;

use super::Parser;
use crate::ast::{AssignOp, BinaryOp, Expr, ExprKind, Literal, UnaryOp};
use crate::lexer::Result;
use crate::token::Kind;

/// An operator with its strength. Unlike C, all comparisons are equally strong.
fn binary_operator(sign: &str) -> Option<(BinaryOp, u8)> {
    Some(match sign {
        "in" => (BinaryOp::In, 1),
        "instanceof" => (BinaryOp::InstanceOf, 1),
        "|" => (BinaryOp::BitOr, 2),
        "^" => (BinaryOp::BitXor, 3),
        "&" => (BinaryOp::BitAnd, 4),
        "==" => (BinaryOp::Eq, 5),
        "!=" => (BinaryOp::Ne, 5),
        "<" => (BinaryOp::Lt, 5),
        "<=" => (BinaryOp::Le, 5),
        ">" => (BinaryOp::Gt, 5),
        ">=" => (BinaryOp::Ge, 5),
        "<<" => (BinaryOp::ShiftLeft, 6),
        ">>" => (BinaryOp::ShiftRight, 6),
        ">>>" => (BinaryOp::ShiftRightUnsigned, 6),
        "+" => (BinaryOp::Add, 7),
        "-" => (BinaryOp::Sub, 7),
        "*" => (BinaryOp::Mul, 8),
        "/" => (BinaryOp::Div, 8),
        "%" => (BinaryOp::Mod, 8),
        _ => return None,
    })
}

fn assignment_operator(sign: &str) -> Option<AssignOp> {
    match sign {
        "=" => Some(AssignOp::Set),
        "<-" => Some(AssignOp::NewSlot),
        "+=" | "-=" | "*=" | "/=" | "%=" => binary_operator(&sign[..1]).map(|(op, _)| AssignOp::Compound(op)),
        _ => None,
    }
}

fn unary_operator(sign: &str) -> Option<UnaryOp> {
    Some(match sign {
        "-" => UnaryOp::Negate,
        "!" => UnaryOp::Not,
        "~" => UnaryOp::Complement,
        "typeof" => UnaryOp::TypeOf,
        "resume" => UnaryOp::Resume,
        "clone" => UnaryOp::Clone,
        _ => return None,
    })
}

fn step_of(sign: &str) -> i8 {
    if sign == "++" { 1 } else { -1 }
}

impl Parser<'_> {
    fn node(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    /// One item, or several with `separator` between them.
    fn chain(
        &mut self,
        separator: &str,
        item: fn(&mut Self) -> Result<Expr>,
        kind: fn(Vec<Expr>) -> ExprKind,
    ) -> Result<Expr> {
        let first = item(self)?;
        if !self.at(separator) {
            return Ok(first);
        }
        let start = first.span;
        let mut items = vec![first];
        while self.eat(separator)? {
            items.push(item(self)?);
        }
        Ok(self.node(start, kind(items)))
    }

    pub(super) fn comma_expression(&mut self) -> Result<Expr> {
        self.chain(",", Self::expression, ExprKind::Comma)
    }

    pub(super) fn expression(&mut self) -> Result<Expr> {
        self.nested(|p| {
            let first = p.chain("||", |p| p.chain("&&", |p| p.binary(0), ExprKind::And), ExprKind::Or)?;
            match assignment_operator(p.fixed()) {
                Some(op) => p.assignment(op, first),
                None if p.eat("?")? => p.ternary(first),
                None => Ok(first),
            }
        })
    }

    fn assignment(&mut self, op: AssignOp, target: Expr) -> Result<Expr> {
        if !target.last_operand().is_place() {
            return self.fail("can't assign expression");
        }
        self.advance()?;
        let value = Box::new(self.expression()?);
        Ok(self.node(target.span, ExprKind::Assign { op, target: Box::new(target), value }))
    }

    fn ternary(&mut self, condition: Expr) -> Result<Expr> {
        let then = self.expression()?;
        self.expect(":")?;
        let otherwise = self.expression()?;
        Ok(self.node(condition.span, ExprKind::Ternary(Box::new([condition, then, otherwise]))))
    }

    /// An operand and the operators after it that are stronger than `floor`.
    fn binary(&mut self, floor: u8) -> Result<Expr> {
        let first = self.operand()?;
        let mut rest = Vec::new();
        while let Some((op, strength)) =
            binary_operator(self.fixed()).filter(|&(_, strength)| strength > floor)
        {
            self.advance()?;
            rest.push((op, self.nested(|p| p.binary(strength))?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.node(first.span, ExprKind::Binary(Box::new(first), rest))
        })
    }

    /// A primary expression with its fields, indexes, calls and `++`.
    pub(super) fn operand(&mut self) -> Result<Expr> {
        let depth = self.depth;
        let mut expr = self.primary()?;
        while matches!(self.fixed(), "." | "[" | "(") {
            self.descend()?;
            expr = self.suffix(Box::new(expr))?;
        }
        self.depth = depth;
        if matches!(self.fixed(), "++" | "--") && expr.is_place() && !self.token.starts_line {
            let by = step_of(self.fixed());
            self.advance()?;
            expr = self.node(expr.span, ExprKind::Step { target: Box::new(expr), by, postfix: true });
        }
        Ok(expr)
    }

    fn suffix(&mut self, object: Box<Expr>) -> Result<Expr> {
        let start = object.span;
        if self.at("[") && self.token.starts_line {
            return self.fail("cannot brake deref/or comma needed after [exp]=exp slot declaration");
        }
        let kind = if self.eat("(")? {
            ExprKind::Call(object, self.arguments()?)
        } else if self.at("[") {
            ExprKind::Index(object, self.subscript()?)
        } else {
            self.expect(".")?;
            if self.eat("parent")? { self.parent_of(object)? } else { ExprKind::Field(object, self.name()?) }
        };
        Ok(self.node(start, kind))
    }

    fn parent_of(&mut self, object: Box<Expr>) -> Result<ExprKind> {
        if assignment_operator(self.fixed()).is_some() || matches!(self.fixed(), "(" | "++" | "--") {
            return self.fail("parent cannot be set");
        }
        Ok(ExprKind::Parent(Some(object)))
    }

    fn subscript(&mut self) -> Result<Box<Expr>> {
        self.expect("[")?;
        let key = self.expression()?;
        self.expect("]")?;
        Ok(Box::new(key))
    }

    /// Commas between arguments are optional.
    fn arguments(&mut self) -> Result<Vec<Expr>> {
        let mut arguments = Vec::new();
        while !self.eat(")")? {
            arguments.push(self.expression()?);
            if self.eat(",")? && self.at(")") {
                return self.fail("expression expected, found ')'");
            }
        }
        Ok(arguments)
    }

    fn primary(&mut self) -> Result<Expr> {
        let start = self.token.span;
        let kind = match &self.token.kind {
            Kind::Name | Kind::Fixed("this" | "constructor") => ExprKind::Name(self.word()?),
            Kind::Literal(literal) => {
                let literal = literal.clone();
                self.advance()?;
                ExprKind::Literal(literal)
            }
            _ => self.introduced()?,
        };
        Ok(self.node(start, kind))
    }

    /// An expression that starts with a keyword or a sign.
    fn introduced(&mut self) -> Result<ExprKind> {
        let sign = self.fixed();
        if let Some(op) = unary_operator(sign) {
            self.advance()?;
            return Ok(ExprKind::Unary(op, self.inner_operand()?));
        }
        let parse: fn(&mut Self) -> Result<ExprKind> = match sign {
            "null" => |_| Ok(ExprKind::Literal(Literal::Null)),
            "true" => |_| Ok(ExprKind::Literal(Literal::Bool(true))),
            "false" => |_| Ok(ExprKind::Literal(Literal::Bool(false))),
            "parent" => |_| Ok(ExprKind::Parent(None)),
            "vargc" => |_| Ok(ExprKind::VarArgCount),
            "vargv" => |p| p.subscript().map(ExprKind::VarArg),
            "::" => |p| p.name().map(ExprKind::Root),
            "(" => Self::parenthesised,
            "[" => Self::array,
            "{" => |p| p.slots("}").map(ExprKind::Table),
            "function" => |p| p.function(p.previous).map(ExprKind::Function),
            "class" => |p| p.class().map(ExprKind::Class),
            "++" | "--" => Self::prefix_step,
            "delete" => Self::delete,
            "delegate" => Self::delegate,
            _ => return self.fail("expression expected"),
        };
        self.advance()?;
        parse(self)
    }

    fn inner_operand(&mut self) -> Result<Box<Expr>> {
        self.nested(Self::operand).map(Box::new)
    }

    fn parenthesised(&mut self) -> Result<ExprKind> {
        let inner = self.comma_expression()?;
        self.expect(")")?;
        Ok(ExprKind::Paren(Box::new(inner)))
    }

    fn array(&mut self) -> Result<ExprKind> {
        let mut items = Vec::new();
        while !self.eat("]")? {
            items.push(self.expression()?);
            self.eat(",")?;
        }
        Ok(ExprKind::Array(items))
    }

    fn prefix_step(&mut self) -> Result<ExprKind> {
        let by = step_of(self.lexer.slice(self.previous));
        Ok(ExprKind::Step { target: self.inner_operand()?, by, postfix: false })
    }

    fn delete(&mut self) -> Result<ExprKind> {
        let target = self.inner_operand()?;
        if !target.is_place() {
            return Err(self.lexer.error(target.span, "can't delete an expression", ""));
        }
        Ok(ExprKind::Delete(target))
    }

    fn delegate(&mut self) -> Result<ExprKind> {
        let parent = Box::new(self.comma_expression()?);
        self.expect(":")?;
        Ok(ExprKind::Delegate { parent, table: Box::new(self.comma_expression()?) })
    }
}
