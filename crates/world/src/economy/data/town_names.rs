//! Town names from seeds.
//!
//! Each built-in generator is a small grammar in `data/economy/town-names`. A rule is a row of draws, and a
//! draw uses some bits of the seed to land on one slot of its `from` list:
//!
//! | Entry | Slots | Landing there |
//! |---|---|---|
//! | `7` | seven | adds nothing |
//! | `"list"` | one for each word | adds the word; `"word>rule"` then runs the rule |
//! | `[7, "rule"]` | seven | runs the rule |
//!
//! Draws consume nothing, so two that read the same bits always agree. A name starts at the rule `name`.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::Deserialize;

macro_rules! grammars {
    ($($name:literal)*) => {
        [$(include_str!(concat!("../../../data/economy/town-names/", $name, ".toml"))),*]
    };
}

pub(crate) const NAME_GENERATORS: usize = 21;

/// In the order of the setting `game_creation.town_name`.
const SOURCES: [&str; NAME_GENERATORS] = grammars!(
    "english" "french" "german" "english-additional" "latin-american" "silly" "swedish" "dutch" "finnish"
    "polish" "slovak" "norwegian" "hungarian" "austrian" "romanian" "czech" "swiss" "danish" "turkish"
    "italian" "catalan"
);

/// The name that a built-in generator makes of a seed, or `None` if there is no such generator.
pub fn generated_name(generator: usize, seed: u32) -> Option<String> {
    // A game seldom uses more than one, so each is parsed on first use.
    static GRAMMARS: [OnceLock<Grammar>; SOURCES.len()] = [const { OnceLock::new() }; SOURCES.len()];
    Some(GRAMMARS.get(generator)?.get_or_init(|| super::parse(SOURCES[generator])).name(seed))
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Grammar {
    rules: BTreeMap<String, Vec<Draw>>,
    words: BTreeMap<String, Vec<String>>,
    /// Replacements for the start of a finished name.
    #[serde(default)]
    starts: Vec<(String, String)>,
    /// Replacements anywhere in a finished name, in order.
    #[serde(default)]
    joins: Vec<(String, String)>,
}

#[derive(Debug, Clone, Deserialize)]
struct Draw {
    #[serde(flatten)]
    bits: Bits,
    from: Vec<Entry>,
    /// How many consecutive numbers each slot takes.
    width: Option<u32>,
    /// Puts the word in front of the name so far, for an adjective that must agree with a later noun.
    #[serde(default)]
    before: bool,
}

/// How the seed, shifted right by this many bits, becomes a slot.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Bits {
    /// Its low 16 bits, as a fraction of the slots.
    Scale(u32),
    /// Its remainder by the number of slots.
    Modulo(u32),
}

#[derive(Debug, Clone, Deserialize)]
#[serde(untagged)]
enum Entry {
    Blank(u32),
    Words(String),
    Rule(u32, String),
}

impl Grammar {
    fn name(&self, seed: u32) -> String {
        let mut name = String::new();
        self.run("name", seed, &mut name);
        if let Some((from, to)) = self.starts.iter().find(|(from, _)| name.starts_with(from)) {
            name.replace_range(..from.len(), to);
        }
        self.joins.iter().fold(name, |name, (from, to)| name.replace(from, to))
    }

    fn run(&self, rule: &str, seed: u32, name: &mut String) {
        for draw in &self.rules[rule] {
            let (word, next) = self.land(draw, seed);
            name.insert_str(if draw.before { 0 } else { name.len() }, word);
            if let Some(next) = next {
                self.run(next, seed, name);
            }
        }
    }

    /// The word that a draw adds and the rule that it runs.
    fn land<'a>(&'a self, draw: &'a Draw, seed: u32) -> (&'a str, Option<&'a str>) {
        let width = draw.width.unwrap_or(1);
        let range = width * draw.from.iter().map(|entry| self.slots(entry)).sum::<u32>();
        let mut slot = match draw.bits {
            Bits::Scale(shift) => (((seed >> shift) & 0xFFFF) * range) >> 16,
            Bits::Modulo(shift) => (seed >> shift) % range,
        } / width;
        for entry in &draw.from {
            match (slot.checked_sub(self.slots(entry)), entry) {
                (Some(rest), _) => slot = rest,
                (None, Entry::Blank(_)) => break,
                (None, Entry::Rule(_, rule)) => return ("", Some(rule)),
                (None, Entry::Words(list)) => {
                    let word = &self.words[list][slot as usize];
                    return word.split_once('>').map_or((word, None), |(word, rule)| (word, Some(rule)));
                }
            }
        }
        ("", None)
    }

    fn slots(&self, entry: &Entry) -> u32 {
        match entry {
            Entry::Blank(slots) | Entry::Rule(slots, _) => *slots,
            Entry::Words(list) => self.words[list].len() as u32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Seeds of towns that OpenTTD 14.1 generated, with the names that its script API gave them.
    const NAMED_BY_THE_GAME: &str = include_str!("../../../tests/data/town-names.tsv");

    #[test]
    fn every_generator_names_seeds_as_the_game_does() {
        let mut seen = [false; SOURCES.len()];
        for line in NAMED_BY_THE_GAME.lines() {
            let mut fields = line.split('\t');
            let generator: usize = fields.next().unwrap().parse().unwrap();
            for town in fields {
                let (seed, name) = town.split_once(' ').unwrap();
                let seed = u32::from_str_radix(seed, 16).unwrap();
                assert_eq!(
                    generated_name(generator, seed).unwrap(),
                    name,
                    "generator {generator}, seed {seed:x}"
                );
                seen[generator] = true;
            }
        }
        assert_eq!(seen, [true; SOURCES.len()]);
        assert_eq!(generated_name(SOURCES.len(), 0), None);
    }

    #[test]
    fn grammars_name_only_rules_and_lists_that_they_have() {
        for source in SOURCES {
            let grammar: Grammar = super::super::parse(source);
            for entry in grammar.rules.values().flatten().flat_map(|draw| &draw.from) {
                assert!(grammar.slots(entry) > 0, "{entry:?}");
                if let Entry::Rule(_, rule) = entry {
                    assert!(grammar.rules.contains_key(rule), "{rule}");
                }
            }
            for (_, rule) in grammar.words.values().flatten().filter_map(|word| word.split_once('>')) {
                assert!(grammar.rules.contains_key(rule), "{rule}");
            }
        }
    }
}
