//! Which string has which number.
//!
//! A savegame holds its goals, pages and town texts as string numbers with parameters, and reads the language
//! files anew when it loads. So a number keeps its meaning for good: strings come in blocks, and a block is
//! never moved or removed. Scripts calculate with their numbers, so one whose strings have changed gets a whole
//! new block.

use std::collections::{BTreeMap, HashSet};

use coupler_content::{File, Joined, Section, Wording};
use coupler_script_api::table;

/// The most that the game takes from one script.
pub const MAX_STRINGS: usize = 65_535;

const HEADING: &str = "Coupler: from number ";
const OF_SCRIPT: &str = ", the strings of script";
const OF_BUNDLE: &str = ", the bundle's own strings";
/// Stands between a string's name and its number where the name alone will not do.
const RENAMED: &str = "__";

#[derive(Clone, Debug)]
pub struct Block {
    /// The name of the script that they are from. The bundle's own have none.
    pub script: Option<String>,
    pub wording: Wording,
}

impl Block {
    pub fn new(script: Option<&str>, wording: Wording) -> Block {
        // It must fit into a comment of a language file.
        let brief = |name: &str| name[..name.floor_char_boundary(200)].replace(char::is_control, "?");
        Block { script: script.map(|name| brief(name).trim().to_owned()), wording }
    }

    /// Reads texts that the game has accepted or that a bundle wrote, by language.
    pub fn read<'a>(
        script: Option<&str>,
        texts: impl IntoIterator<Item = (&'a String, &'a String)>,
    ) -> Block {
        // The empty line keeps a byte order mark what it is to the game: part of a name.
        let file = |(language, text): (&String, &String)| File {
            path: format!("{language}.txt"),
            name: String::new(),
            bytes: format!("\n{text}").into_bytes(),
        };
        Block::new(script, Wording::read(&texts.into_iter().map(file).collect::<Vec<_>>()).0)
    }

    pub fn len(&self) -> usize {
        self.wording.names().len()
    }

    /// Whether texts that were made with `other` read right with this one.
    fn serves(&self, other: &Block) -> bool {
        let owner = |block: &Block| block.script.as_ref().map(|name| name.to_ascii_lowercase());
        owner(self) == owner(other) && self.wording.starts_with(&other.wording)
    }

    fn fits(&self, other: &Block) -> bool {
        self.len() == other.len() && self.serves(other)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Numbering {
    pub blocks: Vec<Block>,
}

impl Numbering {
    /// The numbering of a savegame, from the language files that it holds.
    pub fn of_savegame(script: &str, languages: &BTreeMap<String, String>) -> Numbering {
        let mut blocks = match Numbering::is_joined(languages) {
            true => split(languages),
            false => vec![Block::read(Some(script), languages)],
        };
        blocks.retain(|block| block.len() > 0);
        Numbering { blocks }
    }

    /// Whether a bundle wrote these language files.
    pub fn is_joined(languages: &BTreeMap<String, String>) -> bool {
        let first =
            languages.get("english").and_then(|text| text.lines().find(|line| !line.starts_with("##")));
        first.is_some_and(|line| read_heading(line).is_some())
    }

    pub fn len(&self) -> usize {
        self.blocks.iter().map(Block::len).sum()
    }

    /// The number of a block's first string.
    pub fn first(&self, block: usize) -> u32 {
        self.blocks.iter().take(block).map(Block::len).sum::<usize>() as u32
    }

    /// Whether every number of `other` means the same here.
    pub fn serves(&self, other: &Numbering) -> bool {
        let Some((last, before)) = other.blocks.split_last() else { return true };
        self.blocks.get(before.len()).is_some_and(|own| own.serves(last))
            && self.blocks.iter().zip(before).all(|(own, other)| own.fits(other))
    }

    /// Goes on to serve `other` too, unless they give one number two meanings.
    pub fn absorb(&mut self, other: &Numbering) -> bool {
        if !self.serves(other) && other.serves(self) {
            self.blocks.clone_from(&other.blocks);
        }
        self.serves(other)
    }

    /// Puts a script's present strings in the place of the same ones, or else at the end. Returns the block.
    pub fn place(&mut self, block: Block) -> Option<usize> {
        if block.len() == 0 {
            return None;
        }
        let at = self.blocks.iter().position(|own| own.fits(&block)).unwrap_or(self.blocks.len());
        self.blocks.splice(at..self.blocks.len().min(at + 1), [block]);
        Some(at)
    }

    /// The language files. Strings keep their names, which the game's warnings quote, where they can. The blocks
    /// in `in_use` have the first choice.
    pub fn files(&self, in_use: &[usize], oldest_game: u8) -> Vec<Joined> {
        let mut taken = HashSet::new();
        let mut names = vec![Vec::new(); self.blocks.len()];
        let retired = (0..self.blocks.len()).filter(|block| !in_use.contains(block));
        for block in in_use.iter().copied().chain(retired) {
            let numbered = self.blocks[block].wording.names().iter().zip(self.first(block)..);
            names[block].extend(numbered.map(|(name, number)| {
                match is_harmless(name) && taken.insert(name) {
                    true => name.clone(),
                    false => format!("{name}{RENAMED}{number}"),
                }
            }));
        }
        let sections = self.blocks.iter().zip(&names).enumerate().map(|(at, (block, names))| {
            let whose =
                block.script.as_ref().map_or(OF_BUNDLE.to_owned(), |name| format!("{OF_SCRIPT} {name}"));
            Section { heading: format!("{HEADING}{}{whose}", self.first(at)), wording: &block.wording, names }
        });
        Wording::join(&sections.collect::<Vec<_>>(), oldest_game)
    }
}

/// The game makes each name a member of `GSText`, where it would replace a method.
fn is_harmless(name: &str) -> bool {
    let is_member = table().class("GSText").is_some_and(|class| {
        table().find_method(class, name).is_some() || class.constants.iter().any(|it| it.name == name)
    });
    name.starts_with(|c: char| c.is_ascii_uppercase()) && !is_member && original_name(name) == name
}

fn original_name(name: &str) -> &str {
    let renamed = name.rsplit_once(RENAMED).filter(|(_, number)| number.parse::<u32>().is_ok());
    renamed.map_or(name, |(original, _)| original)
}

/// The first number and the script of the block that a line heads.
fn read_heading(line: &str) -> Option<(u32, Option<&str>)> {
    let rest = line.strip_prefix("# ")?.strip_prefix(HEADING)?;
    let (first, whose) = rest.split_at(rest.find(',')?);
    Some((first.parse().ok()?, whose.strip_prefix(OF_SCRIPT)))
}

/// Takes a bundle's language files apart at their headings.
fn split(languages: &BTreeMap<String, String>) -> Vec<Block> {
    let mut blocks: BTreeMap<_, BTreeMap<String, String>> = BTreeMap::new();
    for (language, text) in languages {
        let pragma = text.lines().next().filter(|line| line.starts_with("##")).unwrap_or_default();
        let mut heading = None;
        for line in text.lines() {
            if let Some(next) = read_heading(line) {
                heading = Some(next);
            } else if let (Some(heading), Some((name, text))) = (heading, line.split_once(':')) {
                let file = blocks.entry(heading).or_default().entry(language.clone());
                let name = original_name(name.trim_end());
                *file.or_insert_with(|| format!("{pragma}\n")) += &format!("{name}:{text}\n");
            }
        }
    }
    blocks.iter().map(|((_, script), texts)| Block::read(*script, texts)).collect()
}
