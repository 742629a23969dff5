//! Parts a stored text into words and the codes that stand for values.

use crate::reader::{Overrun, Reader};

/// A text that starts with this thorn is UTF-8, and has its codes at E000. Others are Latin-1.
const UNICODE_MARK: &[u8] = "Þ".as_bytes();
/// Added to the second byte of a code that starts with 9A.
pub const EXTENDED: u16 = 0x9A00;

#[derive(Debug)]
pub enum Piece {
    Words(String),
    /// Takes a value from the arguments, or rearranges them.
    Code(u16),
    Include(u16),
    Push(u16),
    Choice(Choice),
}

/// Alternatives by number, gender or case. Key 0 is the default.
#[derive(Debug, Default)]
pub struct Choice {
    /// The argument whose number decides. `None` for genders and cases, which take the default.
    pub counted: Option<u8>,
    pub forms: Vec<(u8, Vec<Piece>)>,
}

/// Colours, sizes and icons are left out.
pub fn parse(text: &[u8]) -> Vec<Piece> {
    let unmarked = text.strip_prefix(UNICODE_MARK);
    let mut parser = Parser {
        reader: Reader::new(unmarked.unwrap_or(text)),
        is_unicode: unmarked.is_some(),
        pieces: Vec::new(),
        choice: None,
    };
    // A code that is cut short ends the text, as its last byte does.
    while parser.step().is_ok() {}
    parser.pieces
}

struct Parser<'a> {
    reader: Reader<'a>,
    is_unicode: bool,
    pieces: Vec<Piece>,
    choice: Option<Choice>,
}

impl Parser<'_> {
    fn target(&mut self) -> &mut Vec<Piece> {
        let form = self.choice.as_mut().and_then(|choice| choice.forms.last_mut());
        form.map_or(&mut self.pieces, |form| &mut form.1)
    }

    fn write(&mut self, letter: char) {
        match self.target().last_mut() {
            Some(Piece::Words(words)) => words.push(letter),
            _ => self.target().push(Piece::Words(letter.into())),
        }
    }

    /// The next character of a UTF-8 text. A byte that starts none is a code there too.
    fn character(&mut self) -> Option<char> {
        let rest = self.reader.rest();
        let length = (rest.first().filter(|_| self.is_unicode)?.leading_ones() as usize).max(1);
        let letter = str::from_utf8(rest.get(..length)?).ok()?.chars().next()?;
        self.reader.take(length).ok().map(|_| letter)
    }

    fn step(&mut self) -> Result<(), Overrun> {
        let code = match self.character() {
            Some(letter @ ('\0'..' ' | '\u{E000}'..='\u{E0FF}')) => letter as u32 as u8,
            Some(letter) => {
                let is_reserved = letter.is_control() || ('\u{E100}'..'\u{E300}').contains(&letter);
                self.write(if is_reserved { '?' } else { letter });
                return Ok(());
            }
            None => self.reader.byte()?,
        };
        match code {
            0x00 => return Err(Overrun),
            0x01 | 0x1F => {
                self.reader.take(if code == 0x01 { 1 } else { 2 })?;
                self.write(' ');
            }
            0x0D => self.write('\n'),
            0x0A | 0x0E | 0x0F | 0x88..=0x98 | 0xB4..=0xB8 => {}
            0x81 => {
                let id = self.reader.word()?;
                self.target().push(Piece::Include(id));
            }
            0x7B..=0x87 => self.target().push(Piece::Code(code.into())),
            0x9A => self.extended()?,
            _ => self.write(latin(code)),
        }
        Ok(())
    }

    fn extended(&mut self) -> Result<(), Overrun> {
        match self.reader.byte()? {
            0x03 => {
                let word = self.reader.word()?;
                self.target().push(Piece::Push(word));
            }
            0x0E | 0x0F => drop(self.reader.byte()?),
            code @ (0x10 | 0x11) => {
                let key = if code == 0x10 { self.reader.byte()? } else { 0 };
                if let Some(choice) = &mut self.choice {
                    choice.forms.push((key, Vec::new()));
                }
            }
            0x12 => self.pieces.extend(self.choice.take().map(Piece::Choice)),
            code @ 0x13..=0x15 => {
                let argument = if code == 0x14 { 0 } else { self.reader.byte()? };
                let counted = (code == 0x15).then_some(argument & 0x7F);
                self.choice.get_or_insert(Choice { counted, forms: Vec::new() });
            }
            code => self.target().push(Piece::Code(EXTENDED | u16::from(code))),
        }
        Ok(())
    }
}

/// Latin-1, with the original game's symbols in some places.
fn latin(code: u8) -> char {
    match code {
        0x9E => '€',
        0x9F => 'Ÿ',
        0xA0 | 0xBC => '▲',
        0xAA | 0xBD => '▼',
        0xAC => '✓',
        0xAD => '✗',
        0xAF => '▶',
        _ if char::from(code).is_control() => '?',
        _ => code.into(),
    }
}
