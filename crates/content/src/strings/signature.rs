//! What a string asks of the code that uses it.

use coupler_diagnostics::Place;

use super::Strings;
use super::codes::{Code, Shows};

/// What one parameter of a `GSText` must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Integer,
    RawString,
    /// A text that has this many parameters, with those of its own nested texts.
    Text(usize),
    /// No code has this position.
    Anything,
}

/// A string of `lang/english.txt`.
pub struct Signature<'a> {
    pub name: &'a str,
    pub place: &'a Place,
    /// Each parameter, with the name of the code that takes it.
    pub parameters: Vec<(&'static str, Takes)>,
    /// The `N` of the `{STRINGN}` that it fits into.
    pub width: usize,
}

impl Strings {
    pub fn signature(&self, string: u32) -> Option<Signature<'_>> {
        let entry = self.entries.get(string as usize)?;
        let slots = &entry.template.slots;
        let parameters = slots.iter().flat_map(|slot| match slot {
            None => vec![("", Takes::Anything)],
            Some(Code { name, shows: Shows::String(own) }) => vec![(*name, Takes::Text((*own).into()))],
            Some(Code { name, shows: Shows::RawString }) => vec![(*name, Takes::RawString)],
            Some(code) => vec![(code.name, Takes::Integer); code.width()],
        });
        let width = slots.iter().map(|slot| slot.map_or(1, Code::width)).sum();
        Some(Signature { name: &entry.name, place: &entry.place, parameters: parameters.collect(), width })
    }
}
