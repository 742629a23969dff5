//! The texts of NewGRFs: their languages, their codes and where they are kept.

mod codes;
mod language;
mod render;

use rustc_hash::FxHashMap;

pub(crate) use language::ANY_LANGUAGE;
pub use language::Language;
pub use render::{Argument, Arguments};
pub(crate) use render::{message, plain};

/// A text as a NewGRF names it. Below C400 it is one of the original game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextId {
    /// The NewGRF's place in the load order.
    pub grf: usize,
    pub id: u16,
}

/// One text in every language that it is given in.
#[derive(Clone, Debug, Default)]
pub struct Translations(Vec<(u8, Box<[u8]>)>);

impl Translations {
    pub(crate) fn set(&mut self, language: u8, text: &[u8]) {
        match self.0.iter_mut().find(|entry| entry.0 == language) {
            Some(entry) => entry.1 = text.into(),
            None => self.0.push((language, text.into())),
        }
    }

    /// Without colours. `None` if no language that the game would fall back on has it.
    pub fn get(&self, language: Language) -> Option<String> {
        self.raw(language).map(plain)
    }

    fn raw(&self, language: Language) -> Option<&[u8]> {
        let ranked = self.0.iter().filter_map(|(id, text)| Some((language.rank(*id)?, text)));
        ranked.min_by_key(|entry| entry.0).map(|entry| &**entry.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Text(u16),
    /// The name of a vehicle, by feature and ID.
    Vehicle(u8, u16),
}

/// The texts of one NewGRF, in the languages that the user could be shown.
#[derive(Debug, Default)]
pub(crate) struct Strings(FxHashMap<Key, Translations>);

impl Strings {
    /// `given` is the language byte of a file of this `format`.
    pub fn add(&mut self, key: Key, given: u8, format: u8, text: &[u8], user: Language) {
        for language in Language::meant_by(given, format).filter(|&it| user.rank(it).is_some()) {
            self.0.entry(key).or_default().set(language, text);
        }
    }

    fn get(&self, key: Key, user: Language) -> Option<&[u8]> {
        self.0.get(&key)?.raw(user)
    }
}
