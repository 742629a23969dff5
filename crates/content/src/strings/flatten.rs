//! Lays a text's parameters out in the single row that the game stores.
//!
//! A nested text's parameters follow it in that row, and codes take from the row in turn whoever the
//! parameters were meant for. Real scripts lean on this, so a mismatch is a log line and not an error.

use super::codes::{Code, Shows};
use super::{Complaint, Param, Strings, Text};

/// The length of the row before API 15. Missing parameters are zeros, up to that length.
pub const FIXED_ROW: usize = 20;
/// How far into the parameters any text may reach, which also bounds how deep texts nest.
const MAX_PARAMS: usize = 400;
/// Texts that nest `{STRING}`s can make the same parameters be visited over and over.
const MAX_VISITS: usize = 10_000;

/// A parameter in the row.
#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Int(i64),
    Raw(&'a str),
    String(u32),
}

struct Given<'a> {
    /// The string that the parameter was given to, and its place there. Padding has no owner.
    owner: Option<u32>,
    index: usize,
    cell: Cell<'a>,
    /// The first code that began with this parameter.
    taken_by: Option<&'static Code>,
    is_stored: bool,
}

pub struct Flattened<'a> {
    strings: &'a Strings,
    given: Vec<Given<'a>>,
    visits: usize,
    pub row: Vec<Cell<'a>>,
    pub complaints: Vec<Complaint>,
}

/// How far the codes of one string have got.
struct Progress<'a> {
    string: u32,
    name: &'a str,
    /// The index in `given` of the next parameter.
    next: usize,
    /// How many parameters the codes so far account for.
    count: usize,
}

impl<'a> Flattened<'a> {
    /// The error is the message with which the game kills the script.
    pub fn new(strings: &'a Strings, text: &'a Text) -> Result<Self, String> {
        let mut flat =
            Self { strings, given: Vec::new(), visits: 0, row: Vec::new(), complaints: Vec::new() };
        flat.gather(text);
        for index in 0..strings.fixed_row().unwrap_or(0).saturating_sub(flat.given.len()) {
            flat.given.push(Given {
                owner: None,
                index,
                cell: Cell::Int(0),
                taken_by: None,
                is_stored: false,
            });
        }
        if flat.walk(text.string, 0)? > strings.fixed_row().unwrap_or(MAX_PARAMS) {
            return Err(format!("{}: Too many parameters", strings.name(text.string)));
        }
        Ok(flat)
    }

    fn gather(&mut self, text: &'a Text) {
        let mut open = vec![(text.string, text.params.iter().enumerate())];
        while let Some((owner, params)) = open.last_mut() {
            let owner = Some(*owner);
            let Some((index, param)) = params.next() else {
                open.pop();
                continue;
            };
            let cell = match param {
                Param::Int(number) => Cell::Int(*number),
                Param::Raw(raw) => Cell::Raw(raw),
                Param::Text(inner) => {
                    open.push((inner.string, inner.params.iter().enumerate()));
                    Cell::String(inner.string)
                }
            };
            self.given.push(Given { owner, index, cell, taken_by: None, is_stored: false });
        }
    }

    /// Matches a string's codes with the parameters from `start` on, and says how many it accounts for.
    fn walk(&mut self, string: u32, start: usize) -> Result<usize, String> {
        let strings = self.strings;
        let mut at = Progress { string, name: strings.name(string), next: start, count: 0 };
        for slot in strings.entries.get(string as usize).iter().flat_map(|entry| &entry.template.slots) {
            match slot {
                Some(code) => at.count += self.match_code(code, &mut at)?,
                None => (at.next, at.count) = (at.next + 1, at.count + 1),
            }
        }
        Ok(at.count)
    }

    /// Takes the parameters of one code, and says how many that accounts for.
    fn match_code(&mut self, code: &'static Code, at: &mut Progress) -> Result<usize, String> {
        let first = self.take(at)?;
        if *self.given[first].taken_by.get_or_insert(code) != code {
            self.complain(false, at, 0, "Invalid parameter".into());
            return Ok(1);
        }
        let expects = |what| format!("{{{}}} expects {what}", code.name);
        match (code.shows, self.given[first].cell) {
            (Shows::RawString, Cell::Raw(_)) => {}
            (Shows::RawString, _) => self.complain(true, at, 0, expects("a raw string")),
            (Shows::String(own), Cell::String(inner)) => {
                let (own, used) = (own as usize, self.walk(inner, at.next)?);
                if used != own {
                    let inner = self.strings.name(inner);
                    let message = format!("{own} to be consumed, but {inner} consumes {used}");
                    self.complain(false, at, 0, expects(&message));
                    self.row.extend((used..own).map(|_| Cell::Int(0)));
                }
                at.next += own;
            }
            (Shows::String(_), _) => {
                self.complain(true, at, 0, expects("a GSText"));
                return Ok(1);
            }
            _ => {
                for within in 0..code.width() {
                    let index = if within == 0 { first } else { self.take(at)? };
                    if !matches!(self.given[index].cell, Cell::Int(_)) {
                        self.complain(true, at, within, expects("an integer"));
                    }
                }
            }
        }
        Ok(code.width())
    }

    /// Takes the next parameter, which enters the row the first time that it is taken.
    fn take(&mut self, at: &mut Progress) -> Result<usize, String> {
        self.visits += 1;
        if self.visits > MAX_VISITS || at.next > MAX_PARAMS {
            return Err(format!("{}: Too many parameters", at.name));
        }
        let Some(given) = self.given.get_mut(at.next) else {
            return Err(format!("{}({}): Not enough parameters", at.name, at.count + 1));
        };
        if !std::mem::replace(&mut given.is_stored, true) {
            self.row.push(given.cell);
        }
        if given.owner != Some(at.string) {
            let owner = self.strings.name(given.owner.unwrap_or(u32::MAX));
            let message = format!("Consumes {owner}({})", given.index + 1);
            self.complain(false, at, 0, message);
        }
        at.next += 1;
        Ok(at.next - 1)
    }

    fn complain(&mut self, is_error: bool, at: &Progress, within: usize, what: String) {
        let message = format!("{}({}): {what}", at.name, at.count + within + 1);
        self.complaints.push(Complaint { is_error, message });
    }
}
