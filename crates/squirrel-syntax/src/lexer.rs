//! Text to tokens.

use std::sync::Arc;

use coupler_diagnostics::{Diagnostic, Place, Source, Span};

use crate::SYNTAX_ERROR;
use crate::ast::Literal;
use crate::token::{KEYWORDS, Kind, SIGNS, Token};

pub(crate) type Result<T> = std::result::Result<T, Box<Diagnostic>>;

pub(crate) struct Lexer<'a> {
    source: &'a Arc<Source>,
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a Arc<Source>) -> Result<Self> {
        // The game stops reading at a zero byte.
        let text = source.text().split('\0').next().unwrap_or_default();
        let lexer = Self { source, text, at: 0 };
        match text.char_indices().find(|&(_, c)| c > '\u{FFFF}') {
            Some((at, c)) => Err(lexer.error(
                Span::from(at..at + c.len_utf8()),
                "Invalid character",
                "the game reads nothing above U+FFFF, even in a comment",
            )),
            None => Ok(lexer),
        }
    }

    pub fn slice(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    pub fn error(&self, span: Span, message: &str, label: &str) -> Box<Diagnostic> {
        Box::new(Diagnostic::error(SYNTAX_ERROR, message).at(Place::new(self.source, span), label))
    }

    fn fail<T>(&self, start: usize, message: &str) -> Result<T> {
        Err(self.error(Span::from(start..self.at), message, ""))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    fn take_char(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|c| self.at += c.len_utf8())
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    pub fn next_token(&mut self) -> Result<Token> {
        let starts_line = self.skip_blanks()?;
        let start = self.at;
        let kind = self.kind(start)?;
        Ok(Token { kind, span: Span::from(start..self.at), starts_line })
    }

    /// Skips white space and comments, and tells whether a line ended.
    fn skip_blanks(&mut self) -> Result<bool> {
        let mut line_ended = false;
        loop {
            line_ended |= self.take_while(|c| matches!(c, ' ' | '\t' | '\r' | '\n')).contains('\n');
            if self.eat("//") {
                self.take_while(|c| c != '\n');
            } else if self.eat("/*") {
                match self.rest().find("*/") {
                    Some(length) => self.at += length + 2,
                    None => return self.fail(self.at - 2, "missing \"*/\" in comment"),
                }
            } else {
                return Ok(line_ended);
            }
        }
    }

    fn kind(&mut self, start: usize) -> Result<Kind> {
        let Some(first) = self.rest().chars().next() else { return Ok(Kind::End) };
        if first.is_ascii_alphabetic() || first == '_' {
            let word = self.take_while(|c| c.is_ascii_alphanumeric() || c == '_');
            return Ok(KEYWORDS.binary_search(&word).map_or(Kind::Name, |at| Kind::Fixed(KEYWORDS[at])));
        }
        if first.is_ascii_digit() {
            return self.number(start).map(Kind::Literal);
        }
        if let Some(sign) = SIGNS.iter().find(|sign| self.eat(sign)) {
            if *sign == "." && self.eat(".") {
                return self.fail(start, "invalid token '..'");
            }
            return Ok(Kind::Fixed(sign));
        }
        self.take_char();
        let literal = match first {
            '"' => Literal::Str(self.quoted(start, '"')?.into()),
            '\'' => match self.quoted(start, '\'')?[..] {
                [byte] => Literal::Int(i64::from(byte as i8)),
                [] => return self.fail(start, "empty constant"),
                _ => return self.fail(start, "constant too long"),
            },
            '@' if self.eat("\"") => Literal::Str(self.verbatim(start)?.into()),
            '@' => return self.fail(start, "string expected"),
            _ if first.is_ascii_control() => return self.fail(start, "unexpected character(control)"),
            _ => return Ok(Kind::Stray),
        };
        Ok(Kind::Literal(literal))
    }

    fn number(&mut self, start: usize) -> Result<Literal> {
        if self.eat("0x") || self.eat("0X") {
            let digits = self.take_while(|c| c.is_ascii_hexdigit());
            if digits.len() > 16 {
                return self.fail(start, "too many digits for an Hex number");
            }
            return Ok(Literal::Int(wrapping_value(digits, 16)));
        }
        if let [b'0', b'0'..=b'7', ..] = self.rest().as_bytes() {
            let digits = self.take_while(|c| c.is_ascii_digit());
            if digits.contains(['8', '9']) {
                return self.fail(start, "invalid octal number");
            }
            return Ok(Literal::Int(wrapping_value(digits, 8)));
        }
        let digits = self.take_while(|c| c.is_ascii_digit());
        if !self.rest().starts_with(['.', 'e', 'E']) {
            return Ok(Literal::Int(wrapping_value(digits, 10)));
        }
        if self.eat(".") {
            self.take_while(|c| c.is_ascii_digit());
        }
        self.exponent(start)?;
        let value: f64 = self.text[start..self.at].parse().unwrap_or_default();
        // Further points and exponents belong to the token and mean nothing: `1.2.3` is 1.2.
        while !self.take_while(|c| c.is_ascii_digit() || c == '.').is_empty() | self.exponent(start)? {}
        Ok(Literal::Float(value as f32))
    }

    fn exponent(&mut self, start: usize) -> Result<bool> {
        if !self.eat("e") && !self.eat("E") {
            return Ok(false);
        }
        let _signed = self.eat("+") || self.eat("-");
        if self.take_while(|c| c.is_ascii_digit()).is_empty() {
            return self.fail(start, "exponent expected");
        }
        Ok(true)
    }

    fn quoted(&mut self, start: usize, quote: char) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        loop {
            bytes.extend(self.take_while(|c| c != quote && c != '\\' && c != '\n').bytes());
            match self.take_char() {
                Some('\\') => bytes.push(self.escape()?),
                Some('\n') => return self.fail(start, "newline in a constant"),
                Some(_) => return Ok(bytes),
                None => return self.fail(start, "unfinished string"),
            }
        }
    }

    fn escape(&mut self) -> Result<u8> {
        let start = self.at - 1;
        Ok(match self.take_char() {
            Some('0') => 0,
            Some('a') => 7,
            Some('b') => 8,
            Some('t') => b'\t',
            Some('n') => b'\n',
            Some('v') => 11,
            Some('f') => 12,
            Some('r') => b'\r',
            Some(c @ ('\\' | '"' | '\'')) => c as u8,
            Some('x') => {
                let length = self.rest().bytes().take(4).take_while(u8::is_ascii_hexdigit).count();
                if length == 0 {
                    return self.fail(start, "hexadecimal number expected");
                }
                // Only the low byte counts, and outside ASCII the game writes a question mark.
                let byte = wrapping_value(&self.rest()[..length], 16) as u8;
                self.at += length;
                if byte.is_ascii() { byte } else { b'?' }
            }
            _ => return self.fail(start, "unrecognised escaper char"),
        })
    }

    fn verbatim(&mut self, start: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        loop {
            bytes.extend(self.take_while(|c| c != '"').bytes());
            if !self.eat("\"") {
                return self.fail(start, "unfinished string");
            }
            if !self.eat("\"") {
                return Ok(bytes);
            }
            bytes.push(b'"');
        }
    }
}

fn wrapping_value(digits: &str, radix: u32) -> i64 {
    let digits = digits.chars().filter_map(|c| c.to_digit(radix));
    digits.fold(0, |sum: i64, digit| sum.wrapping_mul(radix.into()).wrapping_add(digit.into()))
}
