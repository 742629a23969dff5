//! One string of a language file: its codes, the parameters they take, and its form for rendering.

use std::ops::Range;

use coupler_diagnostics::suggest;

use super::codes::{Code, Shows};
use super::plural::PluralRule;

const MAX_SLOTS: usize = 32;

/// Why the game refuses a string, and with it every string of the script.
pub type Refusal = String;

#[derive(Clone, Debug)]
pub enum Token {
    Literal(String),
    Code { code: &'static Code, slot: Option<usize>, words: String },
}

/// A string as written.
#[derive(Clone, Debug, Default)]
pub struct Template {
    pub tokens: Vec<Token>,
    /// The code that takes each position. `{2:NUM}` can leave gaps.
    pub slots: Vec<Option<&'static Code>>,
    /// A mistake at which the game ends the string, and goes on: what it is, and the bytes it covers.
    pub cut_short: Option<(String, Range<usize>)>,
}

/// A step in rendering a string.
#[derive(Clone, Debug)]
pub enum Piece {
    Literal(String),
    /// A code without parameters, and its text.
    Fixed(&'static Code, &'static str),
    /// Go on from this parameter.
    Seek(usize),
    Value(&'static Code),
    Plural {
        parameter: usize,
        rule: PluralRule,
        words: Vec<String>,
    },
}

impl Template {
    pub fn parse(text: &str) -> Result<Template, Refusal> {
        let mut template = Template::default();
        let mut next_slot = 0;
        let mut rest = text;
        while let Some((literal, after)) = rest.split_once('{') {
            template.tokens.push(Token::Literal(literal.to_owned()));
            let brace = text.len() - after.len() - 1;
            let (slot, after) = split_slot(after)?;
            let (inside, tail) = after.split_once('}').map_or((after, None), |(a, b)| (a, Some(b)));
            let (name, words) = inside.split_at(inside.find([' ', '=', '.']).unwrap_or(inside.len()));
            let (Some(code), Some(tail)) = (Code::find(name), tail) else {
                template.cut_short =
                    Some((explain_bad_code(name), brace..text.len() - tail.map_or(0, str::len)));
                return Ok(template);
            };
            if words.starts_with('.') {
                return Err(format!("{{{inside}}} asks for a case, and a script's languages have none"));
            }
            if code.width() > 0 {
                next_slot = template.claim(slot.unwrap_or(next_slot), code)? + 1;
            } else if slot.is_some() {
                return Err(format!("{{{name}}} takes no parameter, so it cannot have a position"));
            }
            template.tokens.push(Token::Code { code, slot, words: words.to_owned() });
            rest = tail;
        }
        template.tokens.push(Token::Literal(rest.to_owned()));
        Ok(template)
    }

    fn claim(&mut self, slot: usize, code: &'static Code) -> Result<usize, Refusal> {
        if slot >= MAX_SLOTS {
            return Err(format!("a string has at most {MAX_SLOTS} codes with parameters"));
        }
        self.slots.resize(self.slots.len().max(slot + 1), None);
        match self.slots[slot].replace(code) {
            Some(other) if other != code => {
                Err(format!("position {slot} is both {{{}}} and {{{}}}", other.name, code.name))
            }
            _ => Ok(slot),
        }
    }

    /// Whether the game accepts this as a translation of `english`.
    pub fn translates(&self, english: &Template) -> bool {
        let mut own: Vec<_> = self.required_codes().collect();
        let repeats_all = english
            .required_codes()
            .all(|name| own.iter().position(|&other| other == name).map(|at| own.swap_remove(at)).is_some());
        let expected = english.slots.iter().map(|slot| slot.map(Code::translated_name));
        repeats_all && self.slots.iter().map(|slot| slot.map(|code| code.name)).eq(expected)
    }

    /// The codes that [`Self::translates`] compares. With `translated`, as a translation must write them.
    pub fn list_codes(&self, translated: bool) -> String {
        let name = |code: &'static Code| if translated { code.translated_name() } else { code.name };
        let codes = self.slots.iter().flatten().copied().map(name).chain(self.required_codes());
        let codes: Vec<_> = codes.map(|name| format!("{{{name}}}")).collect();
        if codes.is_empty() { "no codes".to_owned() } else { codes.join(" ") }
    }

    fn required_codes(&self) -> impl Iterator<Item = &'static str> {
        self.tokens.iter().filter_map(|token| match token {
            Token::Code { code, .. } if matches!(code.shows, Shows::Required(_)) => Some(code.name),
            _ => None,
        })
    }

    /// The steps that render this string. Parameters have the types that `english` gives them.
    /// English that stands in for a missing translation is `lenient` about the number of plural words.
    pub fn compile(
        &self,
        english: &Template,
        rule: PluralRule,
        lenient: bool,
    ) -> Result<Vec<Piece>, Refusal> {
        let mut pieces = Vec::new();
        let mut next_slot = 0;
        for token in &self.tokens {
            let (code, slot, words) = match token {
                Token::Literal(text) if text.is_empty() => continue,
                Token::Literal(text) => {
                    pieces.push(Piece::Literal(text.clone()));
                    continue;
                }
                Token::Code { code, slot, words } => (code, slot, words),
            };
            match code.shows {
                Shows::Fixed(text) | Shows::Required(text) => pieces.push(Piece::Fixed(code, text)),
                Shows::Gender => return Err("{G} needs genders, and a script's languages have none".into()),
                Shows::Plural => pieces.push(english.plural(words, next_slot, rule, lenient)?),
                _ => {
                    if let Some(slot) = slot.filter(|&slot| slot != next_slot) {
                        pieces.push(Piece::Seek(english.first_parameter(slot)));
                        next_slot = slot;
                    }
                    pieces.push(Piece::Value(english.slot(next_slot as i64)?));
                    next_slot += 1;
                }
            }
        }
        Ok(pieces)
    }

    fn slot(&self, slot: i64) -> Result<&'static Code, Refusal> {
        let code = usize::try_from(slot).ok().and_then(|slot| *self.slots.get(slot)?);
        code.ok_or_else(|| format!("there is no parameter at position {slot}"))
    }

    pub fn first_parameter(&self, slot: usize) -> usize {
        self.slots.iter().take(slot).map(|code| code.map_or(1, Code::width)).sum()
    }

    /// Reads `{P [SLOT[:PARAMETER]] WORD...}`. A signed slot counts from the next one.
    pub fn plural(
        &self,
        text: &str,
        next_slot: usize,
        rule: PluralRule,
        lenient: bool,
    ) -> Result<Piece, Refusal> {
        let text = text.trim_start();
        let (slot, text) = match split_number(text) {
            Some((step, rest)) if text.starts_with(['+', '-']) => (next_slot as i64 + step, rest),
            Some(numbered) => numbered,
            None => (next_slot as i64 - 1, text),
        };
        let code = self.slot(slot).map_err(|_| "{P} has no number to count".to_owned())?;
        let (within, text) = match text.strip_prefix(':').and_then(split_number) {
            Some((within, rest)) => (usize::try_from(within).ok(), rest),
            None => (code.counted_parameter(), text),
        };
        let within = within.filter(|&within| within < code.width());
        let within = within.ok_or_else(|| format!("{{P}} cannot count a {{{}}}", code.name))?;
        let words = split_words(text);
        if words.is_empty() || (words.len() != rule.forms() && !lenient) {
            return Err(format!(
                "{{P}} needs {} words in this language, and has {}",
                rule.forms(),
                words.len()
            ));
        }
        Ok(Piece::Plural { parameter: self.first_parameter(slot as usize) + within, rule, words })
    }
}

fn explain_bad_code(name: &str) -> String {
    if Code::find(name).is_some() {
        return format!("{{{name} has no closing brace");
    }
    match suggest(name, Code::names().filter(|known| known.len() > 1)) {
        Some(known) => format!("unknown code {{{name}}} (did you mean {{{known}}}?)"),
        None => format!("unknown code {{{name}}}"),
    }
}

/// Takes the `2:` off `2:NUM}`.
fn split_slot(text: &str) -> Result<(Option<usize>, &str), Refusal> {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok((None, text));
    }
    split_number(text)
        .and_then(|(slot, rest)| Some((Some(slot as usize), rest.strip_prefix(':')?)))
        .ok_or_else(|| "a position needs a colon and a code after it, as in {1:NUM}".to_owned())
}

fn split_number(text: &str) -> Option<(i64, &str)> {
    let rest = text.strip_prefix(['+', '-']).unwrap_or(text).trim_start_matches(|c: char| c.is_ascii_digit());
    let number: i32 = text[..text.len() - rest.len()].parse().ok()?;
    Some((number.into(), rest))
}

/// Words apart from each other by spaces, or in double quotes. The game looks at the first five.
fn split_words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut rest = text.trim_start_matches(' ');
    while !rest.is_empty() && words.len() < 5 {
        let (from, end) = rest.strip_prefix('"').map_or((rest, ' '), |quoted| (quoted, '"'));
        let (word, after) = from.split_once(end).unwrap_or((from, ""));
        words.push(word.to_owned());
        rest = after.trim_start_matches(' ');
    }
    words
}
