//! Action F: town names, put together from lists of parts by the bits of a seed.

use std::collections::BTreeMap;

use crate::reader::Reader;
use crate::text::{self, Translations};
use crate::{Language, Reason};

/// Lists can use each other without end. No real name takes a hundredth of this.
const MAX_STEPS: usize = 10_000;
/// In an ID, the list makes whole names. In a weight, the entry is another list.
const FLAG: u8 = 0x80;

/// A set of names that a player can choose.
#[derive(Clone, Debug)]
pub struct TownNameStyle {
    pub name: Translations,
    pub sprite: u32,
    list: u8,
}

#[derive(Clone, Debug)]
enum Entry {
    Words(String),
    List(u8),
}

/// One of several weighted entries.
#[derive(Clone, Debug)]
struct Part {
    first_bit: u8,
    bits: u8,
    entries: Vec<(u8, Entry)>,
}

impl Part {
    fn choose(&self, seed: u32) -> Option<&Entry> {
        let mut rest: u32 = self.entries.iter().map(|entry| u32::from(entry.0)).sum();
        let field = seed.wrapping_shr(self.first_bit.into()) & (1u32.wrapping_shl(self.bits.into()) - 1);
        let roll = field.wrapping_mul(rest).wrapping_shr(self.bits.into());
        // Low rolls go to the last entries.
        self.entries.iter().find_map(|(weight, entry)| {
            rest -= u32::from(*weight);
            (rest <= roll).then_some(entry)
        })
    }
}

/// All that a NewGRF's Action Fs define.
#[derive(Clone, Debug, Default)]
pub struct TownNames {
    /// A savegame names a style by the GRFID and its place here.
    pub styles: Vec<TownNameStyle>,
    lists: BTreeMap<u8, Vec<Part>>,
}

impl TownNames {
    /// `None` if there is no such style, or if its lists never come to an end for this seed.
    pub fn generate(&self, style: usize, seed: u32) -> Option<String> {
        let parts = |list: u8| self.lists.get(&list).map_or(&[][..], Vec::as_slice).iter();
        let mut open = vec![parts(self.styles.get(style)?.list)];
        let mut name = String::new();
        for _ in 0..MAX_STEPS {
            let Some(innermost) = open.last_mut() else { return Some(name) };
            match innermost.next().map(|part| part.choose(seed)) {
                Some(Some(Entry::Words(words))) if name.len() > MAX_STEPS.saturating_sub(words.len()) => {
                    break;
                }
                Some(Some(Entry::Words(words))) => name.push_str(words),
                Some(Some(Entry::List(list))) => open.push(parts(*list)),
                Some(None) => {}
                None => drop(open.pop()),
            }
        }
        None
    }

    /// A list that is defined again gets more parts.
    pub(crate) fn define(&mut self, mut reader: Reader<'_>, sprite: u32, format: u8) -> Result<(), Reason> {
        let id = reader.byte()?;
        let list = id & !FLAG;
        if id & FLAG != 0 {
            let (mut name, mut language) = (Translations::default(), reader.byte()?);
            // Zero is a language only in first place. Later it ends the names.
            loop {
                let words = reader.text();
                Language::meant_by(language & !FLAG, format).for_each(|it| name.set(it, words));
                language = reader.byte()?;
                if language == 0 {
                    break;
                }
            }
            self.styles.push(TownNameStyle { name, sprite, list });
        }
        for _ in 0..reader.byte()? {
            let [count, first_bit, bits] = reader.array()?;
            let entries = (0..count).map(|_| self.read_entry(&mut reader, list)).collect::<Result<_, _>>()?;
            self.lists.entry(list).or_default().push(Part { first_bit, bits, entries });
        }
        Ok(())
    }

    fn read_entry(&mut self, reader: &mut Reader<'_>, within: u8) -> Result<(u8, Entry), Reason> {
        let weight = reader.byte()?;
        if weight & FLAG == 0 {
            return Ok((weight, Entry::Words(text::plain(reader.text()).replace('\n', ""))));
        }
        let list = reader.byte()?;
        if list != within && !self.lists.contains_key(&list) {
            *self = Self::default();
            return Err(Reason::TownNameList(list));
        }
        Ok((weight & !FLAG, Entry::List(list)))
    }
}
