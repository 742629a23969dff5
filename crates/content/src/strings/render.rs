//! Turns a string and its row of parameters into plain text.

use super::codes::{CargoStyle, Code, Shows};
use super::flatten::Cell;
use super::plural::PluralRule;
use super::template::{Piece, Template};
use super::units::{self, Quantity};
use super::{Form, Named, Names, Strings, numbers};

/// Strings that repeat nested strings could otherwise grow without bound.
const MAX_PIECES: usize = 100_000;
const MAX_LENGTH: usize = 1 << 20;
const NO_CARGO: u8 = 0xff;

pub struct Renderer<'a> {
    strings: &'a Strings,
    names: &'a dyn Names,
    /// Each parameter, with the code that has read it: the game shows a parameter in one way only.
    row: Vec<(Cell<'a>, Option<&'static Code>)>,
    pieces_left: usize,
    form: Form,
    text: String,
}

impl<'a> Renderer<'a> {
    pub fn new(strings: &'a Strings, names: &'a dyn Names, row: &[Cell<'a>], form: Form) -> Self {
        let length = strings.fixed_row().unwrap_or(row.len());
        let padded = row.iter().copied().chain(std::iter::repeat(Cell::Int(0))).take(length);
        let row = padded.map(|cell| (cell, None)).collect();
        Self { strings, names, row, pieces_left: MAX_PIECES, form, text: String::new() }
    }

    /// Appends a string whose parameters begin at `start` in the row.
    pub fn string(&mut self, number: u32, start: usize) {
        match self.strings.pieces(number) {
            Some(pieces) => self.pieces(&pieces, start),
            None => self.text += "(undefined string)",
        }
    }

    /// The text, and the number of pieces that it took.
    pub fn finish(self) -> (String, usize) {
        (self.text, MAX_PIECES - self.pieces_left)
    }

    fn pieces(&mut self, pieces: &[Piece], start: usize) {
        let mut next = start;
        for piece in pieces {
            if self.pieces_left == 0 || self.text.len() > MAX_LENGTH {
                return;
            }
            self.pieces_left -= 1;
            let shown = match piece {
                Piece::Literal(text) => Some(text.clone()),
                Piece::Fixed(code, _) if self.form == Form::Name => Some(code.in_name().into()),
                Piece::Fixed(_, text) => Some((*text).into()),
                Piece::Seek(parameter) => {
                    next = start + parameter;
                    continue;
                }
                Piece::Plural { parameter, rule, words } => self
                    .row
                    .get(start + parameter)
                    .map(|(cell, _)| words[rule.form(number_in(*cell)).min(words.len() - 1)].clone()),
                Piece::Value(code) => self.value(code, &mut next),
            };
            self.text += shown.as_deref().unwrap_or("(invalid parameter)");
        }
    }

    /// Reads the next parameter: the first of `code`, or a later one of some code.
    fn read(&mut self, code: Option<&'static Code>, next: &mut usize) -> Option<Cell<'a>> {
        let (cell, read_as) = self.row.get_mut(*next)?;
        *next += 1;
        if read_as.is_some() && *read_as != code {
            return None;
        }
        *read_as = code;
        Some(*cell)
    }

    /// What a code shows, or `None` if it cannot have its parameters.
    fn value(&mut self, code: &'static Code, next: &mut usize) -> Option<String> {
        let cell = self.read(Some(code), next)?;
        let number = number_in(cell);
        let second = match code.shows {
            Shows::String(_) => 0,
            _ if code.width() == 2 => number_in(self.read(None, next)?),
            _ => 0,
        };
        let (names, in_name) = (self.names, self.form == Form::Name);
        Some(match code.shows {
            Shows::String(own) => match cell {
                Cell::String(_) if *next + own as usize > self.row.len() => "(too many parameters)".into(),
                Cell::String(inner) => {
                    self.string(inner, *next);
                    *next += own as usize;
                    String::new()
                }
                _ => String::new(),
            },
            Shows::RawString => match cell {
                Cell::Raw(raw) => raw.into(),
                _ => "(invalid RAW_STRING parameter)".into(),
            },
            Shows::Num => number.to_string(),
            Shows::Comma => numbers::grouped(number),
            Shows::Decimal => numbers::decimal(number, second),
            Shows::ZeroFill => format!("{number:0width$}", width = second.clamp(0, 64) as usize),
            Shows::Hex => format!("0x{number:X}"),
            Shows::Bytes => numbers::bytes(number),
            Shows::Date(style) => numbers::date(number as i32, style),
            // A loss is red: the colour is pushed, set and popped.
            Shows::Currency { short } if in_name && number < 0 => {
                format!("??{}?", units::money(number, short, names))
            }
            Shows::Currency { short } => units::money(number, short, names),
            Shows::Measure { quantity, long } => units::measure(number, quantity, long, names),
            Shows::Cargo(style) => self.cargo(number as u8, second, style),
            Shows::CargoList => self.cargo_list(number),
            // The first parameter is the kind of vehicle. Aircraft have a station's hangar for a depot.
            Shows::Name(Named::Depot) if number == 3 => {
                names.name(Named::Station, second).unwrap_or_else(|| "unknown station".into()) + " Hangar"
            }
            Shows::Name(Named::Depot) => names.name(Named::Depot, second).unwrap_or_default(),
            Shows::Name(Named::Station) => {
                names.name(Named::Station, number).unwrap_or_else(|| "unknown station".into())
            }
            Shows::Name(named) => names.name(named, number).unwrap_or_default(),
            Shows::CompanyNumber if names.is_human(number) => {
                format!("(Company {})", number.saturating_add(1))
            }
            Shows::StationFeatures => {
                let symbols = [(0, "[train]"), (1, "[lorry]"), (2, "[bus]"), (4, "[ship]"), (3, "[plane]")];
                let present = symbols.iter().filter(|(bit, _)| number >> bit & 1 == 1);
                present.map(|(_, symbol)| if in_name { "?" } else { symbol }).collect()
            }
            Shows::Colour if in_name => "?".into(),
            Shows::CompanyNumber | Shows::Colour => String::new(),
            Shows::Fixed(_) | Shows::Required(_) | Shows::Plural | Shows::Gender => return None,
        })
    }

    fn cargo(&self, id: u8, amount: i64, style: CargoStyle) -> String {
        let Some(cargo) = self.names.cargo(id.into()) else {
            return if id == NO_CARGO && style == CargoStyle::Long { "N/A".into() } else { String::new() };
        };
        let wording = match (style, cargo.short.as_str()) {
            (CargoStyle::Long, _) => &cargo.long,
            (CargoStyle::Short, _) => &cargo.short,
            (CargoStyle::Tiny, "{WEIGHT_LONG}") => return units::bare(amount, Quantity::Weight, self.names),
            (CargoStyle::Tiny, "{VOLUME_LONG}") => return units::bare(amount, Quantity::Volume, self.names),
            (CargoStyle::Tiny, _) => return numbers::grouped(amount),
        };
        let parsed = Template::parse(wording);
        match parsed.and_then(|template| template.compile(&template, PluralRule::default(), true)) {
            Ok(pieces) => {
                let mut inner = Renderer::new(self.strings, self.names, &[Cell::Int(amount)], self.form);
                inner.pieces(&pieces, 0);
                inner.text
            }
            Err(cause) => format!("({cause})"),
        }
    }

    fn cargo_list(&self, mask: i64) -> String {
        let cargoes = (0..64).filter(|id| mask >> id & 1 == 1).filter_map(|id| self.names.cargo(id));
        let mut names: Vec<String> = cargoes.map(|cargo| cargo.name).collect();
        // The game lists passengers, then mail, then freight by name.
        names.sort_by_cached_key(|name| (name != "Passengers", name != "Mail", name.clone()));
        if names.is_empty() { "Nothing".into() } else { names.join(", ") }
    }
}

/// What a parameter is worth where a number is expected.
fn number_in(cell: Cell) -> i64 {
    /// The game's number for a script's first string.
    const FIRST_SCRIPT_STRING: i64 = 0x10000;
    match cell {
        Cell::Int(number) => number,
        Cell::Raw(_) => 0,
        Cell::String(string) => FIRST_SCRIPT_STRING + i64::from(string),
    }
}
