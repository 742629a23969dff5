//! Turns a stored text and its arguments into what a person reads.

use std::collections::VecDeque;
use std::fmt;

use super::codes::{self, Choice, EXTENDED, Piece};
use super::{Key, TextId};
use crate::{Loaded, Today};

/// Texts can include each other, even themselves. Past these bounds the rest is shown as an ellipsis.
const MAX_DEPTH: usize = 16;
const MAX_WORK: usize = 1 << 18;
/// IDs below this are the original game's.
const FIRST_OWN: u16 = 0xC400;

/// Where the codes of a text get their values.
#[derive(Clone, Copy, Debug)]
pub enum Arguments<'a> {
    /// Registers from 100 on, which the codes consume byte by byte.
    Stack(&'a [u32]),
    /// Every code reads this number, as in the name of an amount of cargo.
    Amount(i64),
}

/// A value in a text whose wording is up to the game. Displays in the units in which it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    Number(i64),
    Money(i64),
    /// Days since the year 0.
    Date {
        days: i64,
        is_short: bool,
    },
    Speed(i64),
    Power(i64),
    Force(i64),
    /// In thousands of litres.
    Volume {
        amount: i64,
        is_short: bool,
    },
    Weight {
        amount: i64,
        is_short: bool,
    },
    Station(u16),
    /// The slot is `None` for a cargo that is not in the game.
    CargoName {
        slot: Option<u8>,
    },
    /// With the cargo's name and unit, with its unit alone, or neither.
    CargoAmount {
        slot: Option<u8>,
        amount: i64,
        has_name: bool,
        has_unit: bool,
    },
    /// A text of the original game.
    Original(u16),
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(number) | Self::CargoAmount { amount: number, .. } => write!(f, "{number}"),
            Self::Money(amount) => write!(f, "£{amount}"),
            Self::Date { days, .. } => write!(f, "day {days}"),
            Self::Speed(speed) => write!(f, "{speed} km/h"),
            Self::Power(power) => write!(f, "{power} hp"),
            Self::Force(force) => write!(f, "{force} N"),
            Self::Volume { amount, .. } => write!(f, "{} l", amount.saturating_mul(1000)),
            Self::Weight { amount, .. } => write!(f, "{amount} t"),
            Self::Station(id) => write!(f, "station {id}"),
            Self::CargoName { slot: Some(slot) } => write!(f, "cargo {slot}"),
            Self::CargoName { slot: None } => f.write_str("an absent cargo"),
            Self::Original(id) => write!(f, "(the game's text {id:04X})"),
        }
    }
}

impl Loaded {
    /// A text that takes no arguments, such as a name. `None` if the NewGRF does not define it.
    pub fn text(&self, text: TextId) -> Option<String> {
        self.render(text, Arguments::Stack(&[]), &mut |argument| argument.to_string())
    }

    /// A text with its arguments, each of which `show` puts into words.
    pub fn render(
        &self,
        text: TextId,
        arguments: Arguments<'_>,
        show: &mut dyn FnMut(Argument) -> String,
    ) -> Option<String> {
        Some(Renderer::new(Some((self, text.grf)), arguments, show).finish(self.stored(text)?))
    }

    /// The name that a NewGRF gives one of its vehicles.
    pub fn vehicle_name(&self, grf: usize, feature: u8, id: u16) -> Option<String> {
        let text = self.grfs.get(grf)?.strings.get(Key::Vehicle(feature, id), self.environment.language)?;
        let mut show = |argument: Argument| argument.to_string();
        Some(Renderer::new(Some((self, grf)), Arguments::Stack(&[]), &mut show).finish(text))
    }

    fn stored(&self, TextId { grf, id }: TextId) -> Option<&[u8]> {
        let id = match id {
            ..FIRST_OWN => return None,
            // Texts that include a callback's text name it 400 higher.
            0xD400..0xD800 => id - 0x400,
            _ => id,
        };
        self.grfs.get(grf)?.strings.get(Key::Text(id), self.environment.language)
    }
}

/// A text that stands alone.
pub(crate) fn plain(text: &[u8]) -> String {
    message(text, &[], &[])
}

/// A text of Action B, whose codes take the `words` and the `numbers` in turn.
pub(crate) fn message(text: &[u8], words: &[&str], numbers: &[u32]) -> String {
    let mut show = |argument: Argument| argument.to_string();
    let mut renderer = Renderer::new(None, Arguments::Stack(numbers), &mut show);
    renderer.words = words;
    renderer.finish(text)
}

struct Renderer<'a> {
    source: Option<(&'a Loaded, usize)>,
    amount: Option<i64>,
    stack: VecDeque<u8>,
    words: &'a [&'a str],
    show: &'a mut dyn FnMut(Argument) -> String,
    /// The values read so far, on which plurals depend.
    read: Vec<i64>,
    work: usize,
    output: String,
}

impl<'a> Renderer<'a> {
    fn new(
        source: Option<(&'a Loaded, usize)>,
        arguments: Arguments<'_>,
        show: &'a mut dyn FnMut(Argument) -> String,
    ) -> Self {
        let (amount, stack) = match arguments {
            Arguments::Stack(registers) => (None, registers.iter().flat_map(|it| it.to_le_bytes()).collect()),
            Arguments::Amount(amount) => (Some(amount), VecDeque::new()),
        };
        Self { source, amount, stack, words: &[], show, read: Vec::new(), work: 0, output: String::new() }
    }

    fn finish(mut self, text: &[u8]) -> String {
        self.write(&codes::parse(text), 0);
        self.output
    }

    fn write(&mut self, pieces: &[Piece], depth: usize) {
        for piece in pieces {
            match piece {
                Piece::Words(words) => self.output.push_str(words),
                Piece::Code(code) => self.code(*code, depth),
                Piece::Include(id) => self.include(*id, depth),
                Piece::Push(word) => word.to_be_bytes().into_iter().for_each(|it| self.stack.push_front(it)),
                Piece::Choice(choice) => self.write(self.choose(choice), depth),
            }
        }
    }

    /// Plurals go by the rule of English, the language of everything around the text.
    fn choose<'c>(&self, choice: &'c Choice) -> &'c [Piece] {
        let form = |key| choice.forms.iter().find(|form| form.0 == key);
        let number = |index: u8| self.read.get(usize::from(index)).or(self.read.last()).copied();
        let counted = choice.counted.and_then(|index| self.amount.or(number(index)));
        counted.and_then(|count| form(if count == 1 { 1 } else { 2 })).or(form(0)).map_or(&[], |form| &form.1)
    }

    fn include(&mut self, id: u16, depth: usize) {
        match self.source.and_then(|(loaded, grf)| loaded.stored(TextId { grf, id })) {
            Some(_) if depth >= MAX_DEPTH || self.work >= MAX_WORK => self.output.push('…'),
            Some(text) => {
                self.work += text.len() + 1;
                self.write(&codes::parse(text), depth + 1);
            }
            None if id >= FIRST_OWN => self.output.push_str("(undefined string)"),
            None if id != 0 => self.argument(Argument::Original(id)),
            None => {}
        }
    }

    fn argument(&mut self, argument: Argument) {
        self.output.push_str(&(self.show)(argument));
    }

    fn pop(&mut self, bytes: u32) -> u64 {
        (0..bytes).fold(0, |value, at| value | u64::from(self.stack.pop_front().unwrap_or(0)) << (8 * at))
    }

    fn take(&mut self, bytes: u32, is_signed: bool) -> i64 {
        let (raw, spare) = (self.pop(bytes) as i64, 64 - 8 * bytes);
        let value = self.amount.unwrap_or(if is_signed { raw << spare >> spare } else { raw });
        self.read.push(value);
        value
    }

    fn cargo(&mut self) -> Option<u8> {
        let number = u8::try_from(self.take(2, false)).ok()?;
        self.source.and_then(|(loaded, grf)| loaded.cargo(grf, number))
    }

    fn code(&mut self, code: u16, depth: usize) {
        let argument = match code {
            0x7B => Argument::Number(self.take(4, true)),
            0x7C => Argument::Number(self.take(2, true)),
            0x7D => Argument::Number(self.take(1, true)),
            0x7E => Argument::Number(self.take(2, false)),
            0x7F => Argument::Money(self.take(4, true)),
            0x80 if self.source.is_none() => {
                return self.output.push_str(self.words.split_off_first().unwrap_or(&""));
            }
            0x80 => {
                let id = self.take(2, false) as u16;
                return self.include(id, depth);
            }
            0x82 | 0x83 => {
                let days = self.take(2, false).saturating_add(Today::start_of(1920).date.into());
                Argument::Date { days, is_short: code == 0x83 }
            }
            0x84 => Argument::Speed(self.take(2, false)),
            0x85 => {
                self.pop(2);
                return;
            }
            // The fourth word comes to the top.
            0x86 => {
                self.stack.resize(self.stack.len().max(8), 0);
                let fourth = [7, 6].map(|at| self.stack.remove(at).unwrap_or(0));
                return fourth.into_iter().for_each(|byte| self.stack.push_front(byte));
            }
            0x87 => Argument::Volume { amount: self.take(2, true), is_short: false },
            _ => return self.extended((code - EXTENDED) as u8),
        };
        self.argument(argument);
    }

    fn extended(&mut self, code: u8) {
        let argument = match code {
            0x01 => Argument::Money(self.take(8, true)),
            0x06..=0x08 | 0x0B => {
                let value = self.take(1 << (code - 6).min(3), false);
                return self.output.push_str(&format!("{value:X}"));
            }
            0x0C => Argument::Station(self.take(2, false) as u16),
            0x0D | 0x1A => Argument::Weight { amount: self.take(2, false), is_short: code == 0x1A },
            0x16 | 0x17 => Argument::Date { days: self.take(4, false), is_short: code == 0x17 },
            0x18 => Argument::Power(self.take(2, false)),
            0x19 => Argument::Volume { amount: self.take(2, true), is_short: true },
            0x1B..=0x1D => Argument::CargoAmount {
                slot: self.cargo(),
                amount: self.take(2, false),
                has_name: code == 0x1B,
                has_unit: code != 0x1D,
            },
            0x1E => Argument::CargoName { slot: self.cargo() },
            0x21 => Argument::Force(self.take(4, false)),
            _ => return,
        };
        self.argument(argument);
    }
}
