//! Templates: JSON with holes such as `<1>`.

use std::collections::BTreeSet;
use std::fmt;

use super::data::{Data, Key, MOST_BYTES, MOST_LEVELS, Path};

/// Displays as it is read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Template<Hole> {
    Hole(Hole),
    /// An integer, a boolean or a string.
    Fixed(Data),
    Array(Vec<Self>),
    Table(Vec<(String, Self)>),
}

impl Template<String> {
    /// Reads a table, keeping what stands between the angle brackets of each hole.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MOST_BYTES {
            return Err(format!("the template is longer than {} KiB", MOST_BYTES >> 10));
        }
        let mut parser = Parser { text, rest: text };
        if !parser.rest.trim_start().starts_with('{') {
            return Err(parser.expected("`{`, since a template is a table"));
        }
        let template = parser.value(MOST_LEVELS)?;
        if parser.rest.trim().is_empty() { Ok(template) } else { Err(parser.expected("the end")) }
    }
}

impl<Hole> Template<Hole> {
    pub fn fill<New, Error>(
        self,
        with: &mut impl FnMut(Hole) -> Result<Template<New>, Error>,
    ) -> Result<Template<New>, Error> {
        Ok(match self {
            Self::Hole(hole) => with(hole)?,
            Self::Fixed(data) => Template::Fixed(data),
            Self::Array(items) => {
                Template::Array(items.into_iter().map(|item| item.fill(with)).collect::<Result<_, _>>()?)
            }
            Self::Table(members) => Template::Table(
                members
                    .into_iter()
                    .map(|(name, member)| Ok((name, member.fill(with)?)))
                    .collect::<Result<_, _>>()?,
            ),
        })
    }

    /// Its holes and fixed values, with their paths.
    pub fn leaves(&self, path: &mut Path, visit: &mut impl FnMut(&Path, &Self)) {
        let mut inner = |key, member: &Self| {
            path.0.push(key);
            member.leaves(path, visit);
            path.0.pop();
        };
        match self {
            Self::Array(items) => {
                items.iter().enumerate().for_each(|(index, item)| inner(Key::Index(index), item))
            }
            Self::Table(members) => {
                members.iter().for_each(|(name, member)| inner(Key::Name(name.as_str().into()), member))
            }
            _ => visit(path, self),
        }
    }
}

impl<Hole: fmt::Display> fmt::Display for Template<Hole> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Hole(hole) => write!(f, "<{hole}>"),
            Self::Fixed(data) => data.fmt(f),
            Self::Array(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(","))
            }
            Self::Table(members) => {
                let member =
                    |(name, member): &(String, Self)| format!("{}:{member}", Data::Text(name.clone()));
                write!(f, "{{{}}}", members.iter().map(member).collect::<Vec<_>>().join(","))
            }
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn expected(&self, what: &str) -> String {
        let read = &self.text[..self.text.len() - self.rest.trim_start().len()];
        format!("expected {what} at character {} of the template", read.chars().count() + 1)
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).inspect(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn list<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn string(&mut self) -> Result<String, String> {
        let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
        let string =
            strings.next().and_then(Result::ok).ok_or_else(|| self.expected("a string in double quotes"))?;
        self.take(strings.byte_offset());
        Ok(string)
    }

    fn value(&mut self, levels: usize) -> Result<Template<String>, String> {
        self.rest = self.rest.trim_start();
        if levels == 0 && self.rest.starts_with(['{', '[']) {
            return Err(format!("the template is more than {MOST_LEVELS} levels deep"));
        }
        if self.eat("[") {
            return self.list("]", |parser| parser.value(levels - 1)).map(Template::Array);
        }
        if self.eat("{") {
            let mut names = BTreeSet::new();
            let member = |parser: &mut Self| {
                let name = parser.string()?;
                if !names.insert(name.clone()) {
                    return Err(format!("the template has `{name}` twice in one table"));
                }
                if parser.eat(":") {
                    Ok((name, parser.value(levels - 1)?))
                } else {
                    Err(parser.expected("`:`"))
                }
            };
            return self.list("}", member).map(Template::Table);
        }
        if self.eat("<") {
            let length = self.rest.find('>').ok_or_else(|| self.expected("a parameter and `>`"))?;
            return Ok(Template::Hole(self.take(length + 1)[..length].trim().to_owned()));
        }
        if self.rest.starts_with('"') {
            return Ok(Template::Fixed(Data::Text(self.string()?)));
        }
        let length =
            self.rest.find(|c: char| c.is_whitespace() || ",]}".contains(c)).unwrap_or(self.rest.len());
        let word = &self.rest[..length];
        let data = word.parse().map(Data::Boolean).ok().or_else(|| word.parse().map(Data::Integer).ok());
        let data = data.ok_or_else(|| {
            self.expected("an integer, a string, a boolean, an array, a table or a hole such as `<1>`")
        })?;
        self.take(length);
        Ok(Template::Fixed(data))
    }
}
