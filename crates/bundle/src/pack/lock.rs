//! `coupler.lock`: what a bundle must keep for the sake of games that were saved with its earlier builds.

use std::collections::BTreeMap;

use coupler_content::is_device;
use coupler_diagnostics::{Diagnostic, Place, Source};
use serde::{Deserialize, Serialize};

use super::name::Name;
use super::numbering::{Block, Numbering};

pub const LOCK_FILE: &str = "coupler.lock";
const FORMAT: u32 = 1;
const HEADER: &str = "\
# Written by `coupler bundle`, which reads it again when it rebuilds this bundle.
# Saved games need it to keep their texts and settings. Do not edit it.
";

#[derive(Clone, Debug, Default)]
pub struct Lock {
    pub name: Name,
    /// The members of the last build.
    pub members: Vec<String>,
    /// The other files of the last build.
    pub files: Vec<String>,
    /// Every script that has been a member, by its key.
    pub(super) keys: BTreeMap<String, String>,
    pub(super) numbering: Numbering,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    name: String,
    members: Vec<String>,
    files: Vec<String>,
    keys: BTreeMap<String, String>,
    strings: Vec<StoredBlock>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredBlock {
    script: Option<String>,
    first: u32,
    count: usize,
    languages: BTreeMap<String, String>,
}

impl Lock {
    /// `shown` names the file in errors.
    pub fn read(shown: &str, bytes: &[u8]) -> Result<Lock, Diagnostic> {
        let source = Source::new(shown, String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}'));
        let damaged = |why: &str| {
            Diagnostic::error("bad-lock", format!("cannot read {shown}: {why}"))
                .help("restore it, or delete that build; its saved games may then show wrong texts")
        };
        let malformed = |error: toml::de::Error| {
            damaged(error.message()).at(Place::new(&source, error.span().unwrap_or(0..0)), "")
        };
        let Version { format } = toml::from_str(source.text()).map_err(malformed)?;
        if format != FORMAT {
            let why = format!("it has format {format}, and this version of Coupler knows only {FORMAT}");
            return Err(damaged(&why).help("use a newer Coupler"));
        }
        let Stored { name, members, files, keys, strings, .. } =
            toml::from_str(source.text()).map_err(malformed)?;
        let is_key = |key: &String| {
            (1..=16).contains(&key.len())
                && key.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit())
        };
        if !keys.keys().all(is_key) {
            return Err(damaged("a key is not made of small letters and digits"));
        }
        let (mut numbering, mut next) = (Numbering::default(), 0);
        for StoredBlock { script, first, count, languages } in strings {
            let block = Block::read(script.as_deref(), &languages);
            if (first as usize, count) != (next, block.len()) || count == 0 {
                return Err(damaged(&format!("the strings from number {next} are not all there")));
            }
            next += count;
            numbering.blocks.push(block);
        }
        let name = Name::new(&name).map_err(|error| damaged(&error.message))?;
        Ok(Lock { name, members, files, keys, numbering })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let block = |(at, block): (usize, &Block)| StoredBlock {
            script: block.script.clone(),
            first: self.numbering.first(at),
            count: block.len(),
            languages: block.wording.files(),
        };
        let stored = Stored {
            format: FORMAT,
            name: self.name.to_string(),
            members: self.members.clone(),
            files: self.files.clone(),
            keys: self.keys.clone(),
            strings: self.numbering.blocks.iter().enumerate().map(block).collect(),
        };
        let text = toml::to_string_pretty(&stored).expect("strings, numbers and lists are valid TOML");
        format!("{HEADER}{text}").into_bytes()
    }

    /// Whether games that were saved with `other` read right with this one.
    pub fn serves(&self, other: &Lock) -> bool {
        self.numbering.serves(&other.numbering)
    }

    /// Takes in another copy's history. Returns false, and changes nothing, if the two have parted ways.
    pub fn absorb(&mut self, other: &Lock) -> bool {
        if !self.numbering.absorb(&other.numbering) {
            return false;
        }
        for (key, script) in &other.keys {
            if self.key_of(script).is_none() {
                self.keys.entry(key.clone()).or_insert_with(|| script.clone());
            }
        }
        true
    }

    fn key_of(&self, script: &str) -> Option<&String> {
        self.keys.iter().find(|(_, name)| name.eq_ignore_ascii_case(script)).map(|(key, _)| key)
    }

    /// The key that a script has had, or else a free one made of its short name.
    pub(super) fn key(&mut self, script: &str, short_name: &str) -> String {
        if let Some(key) = self.key_of(script) {
            return key.clone();
        }
        let stem = short_name.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_ascii_lowercase();
        let stem = if stem.is_empty() || is_device(&stem) { stem + "s" } else { stem };
        let mut key = stem.clone();
        for number in 2.. {
            if !self.keys.contains_key(&key) && !is_device(&key) {
                break;
            }
            key = format!("{stem}{number}");
        }
        self.keys.insert(key.clone(), script.to_owned());
        key
    }
}
