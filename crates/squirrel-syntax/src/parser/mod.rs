//! Tokens to a tree, by recursive descent. Parsing ends at the first error, as in the game.

mod definition;
mod expression;
mod statement;

use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Source, Span};

use crate::ast::{File, Ident};
use crate::lexer::{Lexer, Result};
use crate::token::{Kind, Token};

/// How deep statements and expressions may nest, so that no walk over a tree overflows the stack. Chains
/// of operators and of `else if` do not nest.
pub const MAX_NESTING: usize = 250;
/// A token takes up to a hundred times its own size in the tree. Real scripts have under half a million.
pub const MAX_TOKENS: usize = 5_000_000;

pub fn parse(source: &Arc<Source>) -> std::result::Result<File, Diagnostic> {
    let file = || {
        let mut lexer = Lexer::new(source)?;
        let token = lexer.next_token()?;
        Parser { lexer, token, previous: Span::default(), depth: 0, tokens: 0, open_braces: 0 }.file()
    };
    file().map_err(|error| *error)
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    token: Token,
    previous: Span,
    depth: usize,
    tokens: usize,
    open_braces: isize,
}

impl Parser<'_> {
    fn file(&mut self) -> Result<File> {
        let mut body = Vec::new();
        while self.token.kind != Kind::End {
            body.push(self.statement()?);
            if !self.follows("}") {
                self.end_statement()?;
            }
        }
        Ok(File { body, tokens: self.tokens })
    }

    fn advance(&mut self) -> Result<Token> {
        self.tokens += 1;
        if self.tokens > MAX_TOKENS {
            let message = format!("the file is past the limit of {MAX_TOKENS} tokens");
            return Err(
                Diagnostic { code: "limit", ..*self.lexer.error(self.token.span, &message, "") }.into()
            );
        }
        let next = self.lexer.next_token()?;
        self.open_braces += isize::from(self.at("{")) - isize::from(self.at("}"));
        self.previous = self.token.span;
        Ok(std::mem::replace(&mut self.token, next))
    }

    /// The current keyword or sign, or the empty string at any other token.
    fn fixed(&self) -> &'static str {
        if let Kind::Fixed(text) = self.token.kind { text } else { "" }
    }

    fn at(&self, text: &str) -> bool {
        self.fixed() == text
    }

    /// Whether `text` stands before the current token, on its line.
    fn follows(&self, text: &str) -> bool {
        !self.token.starts_line && self.lexer.slice(self.previous) == text
    }

    fn eat(&mut self, text: &str) -> Result<bool> {
        let found = self.at(text);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text)? { Ok(()) } else { self.fail(&format!("expected '{text}'")) }
    }

    /// Parses something if `text` introduces it.
    fn after<T>(&mut self, text: &str, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        if self.eat(text)? { parse(self).map(Some) } else { Ok(None) }
    }

    fn fail<T>(&self, message: &str) -> Result<T> {
        let found = match self.token.kind {
            Kind::End if self.open_braces > 0 => "the file ends here, and a `{` is still open",
            Kind::End => "the file ends here",
            Kind::Stray if self.lexer.slice(self.token.span) == "#" => "comments start with // or /*",
            Kind::Name if ["var", "let", "int", "auto"].iter().any(|word| self.follows(word)) => {
                "variables are declared with `local`"
            }
            _ if message.starts_with("end of statement") && (self.follows(";") || self.follows("}")) => {
                "the game wants a line break before this"
            }
            _ => "",
        };
        Err(self.lexer.error(self.token.span, message, found))
    }

    fn name(&mut self) -> Result<Ident> {
        if self.token.kind != Kind::Name && !self.at("constructor") {
            return self.fail("expected 'IDENTIFIER'");
        }
        self.word()
    }

    /// The current token as a name, even if it is a keyword.
    fn word(&mut self) -> Result<Ident> {
        let span = self.advance()?.span;
        Ok(Ident { text: self.lexer.slice(span).into(), span })
    }

    fn at_statement_end(&self) -> bool {
        self.token.starts_line || self.token.kind == Kind::End || self.at("}") || self.at(";")
    }

    fn end_statement(&mut self) -> Result<()> {
        if self.eat(";")? || self.at_statement_end() {
            return Ok(());
        }
        self.fail("end of statement expected (; or lf)")
    }

    fn since(&self, start: Span) -> Span {
        start.to(self.previous)
    }

    fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return self.fail(&format!("nested past the limit of {MAX_NESTING} levels"));
        }
        Ok(())
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.descend()?;
        let result = parse(self);
        self.depth = depth;
        result
    }
}
