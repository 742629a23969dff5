//! One string in a form that can be written out again, and that no version of the game refuses.

use std::fmt::Write;

use super::super::codes::{Code, Shows};
use super::super::plural::PluralRule;
use super::super::template::{Piece, Template, Token};

/// OpenTTD 13 and 14 quit when this many bytes follow the name of a code.
const MAX_WORDS_LENGTH: usize = 98;
/// The most parameters in a string, and in OpenTTD 13 also the most changes of font.
const MAX_CODES: usize = 32;

#[derive(Clone, Debug)]
enum Part {
    Literal(String),
    Code {
        code: &'static Code,
        slot: Option<usize>,
    },
    /// `within` says which of the slot's parameters is counted.
    Plural {
        slot: usize,
        within: usize,
        words: Vec<String>,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Phrase {
    parts: Vec<Part>,
}

impl Phrase {
    /// `template` is `english` itself or a translation of it. Codes that the game would refuse are left out,
    /// and the first such cause is returned too.
    pub fn new(template: &Template, english: &Template) -> (Phrase, Option<String>) {
        let (mut parts, mut fault, mut next_slot) = (Vec::new(), None, 0);
        let mut fonts = 0;
        for token in &template.tokens {
            match token {
                Token::Literal(text) => parts.push(Part::Literal(text.clone())),
                Token::Code { code, .. } if code.shows == Shows::Gender => {
                    fault.get_or_insert("{G} needs genders, and a script's languages have none".to_owned());
                }
                Token::Code { code, words, .. } if code.shows == Shows::Plural => {
                    match english.plural(words, next_slot, PluralRule::default(), true) {
                        Ok(Piece::Plural { parameter, words, .. }) => {
                            let slots = 0..english.slots.len();
                            let slot = slots.rev().find(|&slot| english.first_parameter(slot) <= parameter);
                            let slot = slot.unwrap_or_default();
                            let within = parameter - english.first_parameter(slot);
                            parts.push(Part::Plural { slot, within, words });
                        }
                        other => fault = fault.or(other.err()),
                    }
                }
                Token::Code { code, slot, .. } => {
                    if code.width() > 0 {
                        next_slot = slot.unwrap_or(next_slot) + 1;
                    }
                    let is_font = matches!(code.shows, Shows::Required(_));
                    fonts += usize::from(is_font);
                    if !is_font || fonts <= MAX_CODES {
                        parts.push(Part::Code { code, slot: *slot });
                    }
                }
            }
        }
        (Phrase { parts }, fault)
    }

    /// How many words each of its `{P}` has.
    pub fn plurals(&self) -> impl Iterator<Item = usize> {
        self.parts.iter().filter_map(|part| match part {
            Part::Plural { words, .. } => Some(words.len()),
            _ => None,
        })
    }

    /// The first release of OpenTTD that knows all its codes.
    pub fn since(&self) -> u8 {
        let since = |part: &Part| if let Part::Code { code, .. } = part { code.since() } else { 0 };
        self.parts.iter().map(since).max().unwrap_or_default()
    }

    /// A game that does not know a code ends the string there, and then refuses a `{P}` that counts a later
    /// parameter. This settles on one word for each `{P}` that comes before what it counts.
    pub fn without_looking_ahead(&self) -> Phrase {
        let (mut seen, mut next_slot) = (Vec::new(), 0);
        let settle = |part: &Part| match part {
            Part::Code { code, slot } if code.width() > 0 => {
                seen.push(slot.unwrap_or(next_slot));
                next_slot = slot.unwrap_or(next_slot) + 1;
                part.clone()
            }
            Part::Plural { slot, words, .. } if !seen.contains(slot) => {
                Part::Literal(words.last().cloned().unwrap_or_default())
            }
            _ => part.clone(),
        };
        Phrase { parts: self.parts.iter().map(settle).collect() }
    }

    /// The text for a language file. `forms` says which of its own words each form of that file's plural rule
    /// gets. The last word stands in for missing ones, as in the game.
    pub fn write(&self, forms: &[usize], is_translation: bool) -> String {
        let mut text = String::new();
        for part in &self.parts {
            match part {
                Part::Literal(literal) => text += &literal.replace('{', "{{}"),
                Part::Code { code, slot } => {
                    let name = if is_translation { code.translated_name() } else { code.name };
                    let slot = slot.map(|slot| format!("{slot}:")).unwrap_or_default();
                    _ = write!(text, "{{{slot}{name}}}");
                }
                Part::Plural { slot, within, words } => {
                    let word = |form: usize| words.get(form).or(words.last()).map_or("", String::as_str);
                    let is_plain = |word: &str| !word.is_empty() && !word.contains(' ');
                    let spell = |&form: &usize| match word(form) {
                        word if is_plain(word) => format!(" {word}"),
                        word => format!(" \"{word}\""),
                    };
                    let inside = format!("{slot}:{within}{}", forms.iter().map(spell).collect::<String>());
                    if inside.len() <= MAX_WORDS_LENGTH {
                        _ = write!(text, "{{P {inside}}}");
                    } else {
                        text += &word(usize::MAX).replace('{', "{{}");
                    }
                }
            }
        }
        text
    }

    /// The same with at most `room` bytes of plain text and one word for each `{P}`. Its parameters stay.
    pub fn shortened(&self, mut room: usize) -> Phrase {
        let mut shorten = |text: &str| {
            let kept: String = text[..text.floor_char_boundary(room)].replace('{', "(");
            room -= kept.len();
            Part::Literal(kept)
        };
        let mut kept = 0;
        let parts = self.parts.iter().filter_map(|part| match part {
            Part::Literal(text) => Some(shorten(text)),
            Part::Plural { words, .. } => Some(shorten(words.last()?)),
            Part::Code { code, .. } => {
                let is_needed = code.width() > 0 || matches!(code.shows, Shows::Required(_));
                kept += usize::from(is_needed);
                (is_needed && kept <= MAX_CODES).then(|| part.clone())
            }
        });
        Phrase { parts: parts.collect() }
    }
}
