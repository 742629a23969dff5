//! Which of a NewGRF's languages the user is shown.

const FILE: &str = include_str!("../../data/languages.tsv");

/// The language of a text that is meant for everyone.
pub(crate) const ANY_LANGUAGE: u8 = 0x7F;
const AMERICAN: u8 = 0;
const ENGLISH: u8 = 1;
/// Before GRF version 7, a language byte has a bit for each language up to this one.
const SPANISH: u8 = 4;
const BOTH_ENGLISHES: u8 = 1 << AMERICAN | 1 << ENGLISH;

/// A language, by the number that NewGRFs use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language(pub u8);

impl Default for Language {
    fn default() -> Self {
        Self(ENGLISH)
    }
}

impl Language {
    /// From the name in openttd.cfg (`german.lng`, `german`) or a locale (`de`, `de_AT.UTF-8`, `pt-BR`).
    pub fn named(name: &str) -> Option<Self> {
        let name = name.split(['.', '@']).next()?.replace('-', "_").to_lowercase();
        let stem = name.split('_').next()?;
        let rows = FILE.lines().filter(|line| !line.starts_with('#'));
        let ranked = rows.filter_map(|row| {
            let row = row.to_lowercase();
            let [number, locale, file] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
            let number = u8::from_str_radix(number, 16).ok()?;
            let is_exact = name == locale || name == file;
            (is_exact || locale.split('_').next() == Some(stem)).then_some((
                !is_exact,
                number != ENGLISH,
                number,
            ))
        });
        ranked.min().map(|(_, _, number)| Self(number))
    }

    /// How well a text in a language suits this user: the lower the better, and `None` not at all.
    pub(super) fn rank(self, language: u8) -> Option<u8> {
        match language {
            _ if language == self.0 => Some(0),
            ANY_LANGUAGE => Some(1),
            AMERICAN | ENGLISH => Some(2),
            _ => None,
        }
    }

    /// The languages of a text whose file is of this `format`.
    pub(crate) fn meant_by(given: u8, format: u8) -> impl Iterator<Item = u8> {
        let one = if format >= 7 { Some(given) } else { (given & BOTH_ENGLISHES != 0).then_some(ENGLISH) };
        one.into_iter().chain((ENGLISH + 1..=SPANISH).filter(move |it| one.is_none() && given >> it & 1 != 0))
    }

    /// Whether an Action B is for this user. One that is not has no effect, even if it is fatal.
    pub(crate) fn is_addressed(self, given: u8, format: u8) -> bool {
        match self.0 {
            _ if format >= 7 => given == self.0 || given == ANY_LANGUAGE,
            own @ 2..=SPANISH => given >> own & 1 != 0,
            _ => given & BOTH_ENGLISHES != 0,
        }
    }
}
