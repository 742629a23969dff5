//! A list of NewGRFs in text form, with what loading them must come to. `tests/README.md` has the format.
//!
//! The tests hold Coupler to a case, and the example `compare_loading` holds the real game to it.

use std::collections::BTreeSet;
use std::fs;

use coupler_newgrf::callbacks::{Image, Kind};
use coupler_newgrf::{
    Climate, Environment, GameVersion, Grf, GrfFile, Loaded, Selected, Settings, Today, load, nfo,
};

pub const VERSIONS: [GameVersion; 3] = [
    GameVersion { major: 13, minor: 0 },
    GameVersion { major: 14, minor: 1 },
    GameVersion { major: 15, minor: 1 },
];

pub struct Case {
    pub name: String,
    pub settings: Vec<(String, i64)>,
    pub members: Vec<Member>,
}

pub struct Member {
    /// Its GRFID, which is four letters.
    pub id: String,
    pub parameters: Vec<u32>,
    source: String,
    /// Whom each is for, if not for all, and what it says.
    expectations: Vec<(Option<String>, String)>,
}

/// What became of one NewGRF.
#[derive(Debug, Default)]
pub struct Outcome {
    pub is_active: bool,
    pub parameters: Vec<u32>,
    /// The sets that its layouts name in vain.
    pub undefined: BTreeSet<u16>,
    /// The real game is not asked for one.
    pub reason: Option<String>,
}

impl Outcome {
    pub fn of(loaded: &Loaded, index: usize) -> Self {
        let grf = &loaded.grfs[index];
        let (parameters, reason) = (grf.parameters.clone(), loaded.reason(index));
        Self { is_active: grf.is_active(), parameters, undefined: undefined_sets(grf), reason }
    }
}

fn undefined_sets(grf: &Grf) -> BTreeSet<u16> {
    let mut sets = BTreeSet::new();
    for (_, group) in grf.groups.iter() {
        let Kind::Layout(layout) = &group.kind else { continue };
        for sprite in layout.buildings.iter().chain([&layout.ground]) {
            if let Image::Set { number, sprites: None } = sprite.image {
                sets.insert(number);
            }
        }
    }
    sets
}

impl Case {
    pub fn all_written() -> Vec<Self> {
        let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap();
        let paths: BTreeSet<_> = folder.map(|entry| entry.unwrap().path()).collect();
        let read = |path: &std::path::PathBuf| {
            Self::parse(path.file_stem().unwrap().to_str().unwrap(), &fs::read_to_string(path).unwrap())
        };
        paths.iter().map(read).collect()
    }

    pub fn parse(name: &str, text: &str) -> Self {
        let mut case = Self { name: name.into(), settings: Vec::new(), members: Vec::new() };
        for line in text.lines().map(str::trim) {
            let mut words = line.split_whitespace().take_while(|&word| word != "//");
            match (words.next(), case.members.last_mut()) {
                (None, _) => {}
                (Some("set"), _) => {
                    case.settings
                        .push((words.next().unwrap().into(), words.next().unwrap().parse().unwrap()));
                }
                (Some("grf"), _) => case.members.push(Member {
                    id: words.next().unwrap().into(),
                    parameters: words.map(hexadecimal).collect(),
                    source: String::new(),
                    expectations: Vec::new(),
                }),
                (Some("=>"), Some(member)) => {
                    let mut words = words.peekable();
                    let reader = words.next_if(|word| !["active", "disabled"].contains(word));
                    member.expectations.push((reader.map(Into::into), words.collect::<Vec<_>>().join(" ")));
                }
                (_, Some(member)) => member.source += &format!("{line}\n"),
                (_, None) => panic!("{name}: `{line}` belongs to no NewGRF"),
            }
        }
        case
    }

    /// A new game on the smallest map, as `tools/run-in-openttd` starts one.
    pub fn environment(&self) -> Environment {
        use Climate::*;
        let set = |name: &str| self.settings.iter().find(|it| it.0 == name).map(|it| it.1);
        let side = |name| 1 << set(name).unwrap_or(6);
        let settings = Settings { generation_seed: 1, ..Settings::from_fn(set) };
        Environment {
            climate: [Temperate, Arctic, Tropic, Toyland]
                [set("game_creation.landscape").unwrap_or(0) as usize],
            today: Today::start_of(settings.starting_year as i32),
            map_size: (side("game_creation.map_x"), side("game_creation.map_y")),
            settings,
            ..Environment::default()
        }
    }

    pub fn load(&self, environment: &Environment) -> Loaded {
        let select = |member: &Member| Selected {
            parameters: Some(member.parameters.clone()),
            ..Selected::new(GrfFile::parse(format!("{}.grf", member.id), member.bytes()).unwrap())
        };
        load(&self.members.iter().map(select).collect::<Vec<_>>(), environment)
    }
}

impl Member {
    /// One that has no Action 8 gets one at its start.
    pub fn bytes(&self) -> Vec<u8> {
        let header = if self.source.contains("* 08 ") {
            String::new()
        } else {
            format!("* 08 08 \"{}\" 00 00", self.id)
        };
        nfo::assemble(&format!("{header} {}", self.source))
            .unwrap_or_else(|error| panic!("{}: {error}", self.id))
    }

    /// What is expected by the first of `readers` that has a line of its own, or else by all.
    pub fn expectation(&self, readers: &[&str]) -> Option<&str> {
        let mut readers = readers.iter().map(|&reader| Some(reader)).chain([None]);
        readers
            .find_map(|reader| self.expectations.iter().find(|it| it.0.as_deref() == reader))
            .map(|it| &*it.1)
    }
}

/// Whether an outcome is what a line that starts with `=>` asks for.
pub fn meets(outcome: &Outcome, expectation: &str) -> bool {
    let (status, facts) = expectation.split_once(' ').unwrap_or((expectation, ""));
    if status == "disabled" {
        return !outcome.is_active && outcome.reason.as_ref().is_none_or(|reason| reason.contains(facts));
    }
    let mut undefined = BTreeSet::new();
    let facts = facts.split_whitespace().map(|fact| fact.split_once('=').unwrap());
    let are_parameters_right = facts.fold(true, |so_far, (name, value)| {
        if name == "undefined" {
            undefined.insert(hexadecimal(value) as u16);
            return so_far;
        }
        so_far && *outcome.parameters.get(hexadecimal(name) as usize).unwrap_or(&0) == hexadecimal(value)
    });
    outcome.is_active && are_parameters_right && undefined == outcome.undefined
}

fn hexadecimal(digits: &str) -> u32 {
    u32::from_str_radix(digits, 16).unwrap_or_else(|_| panic!("`{digits}` is no hexadecimal number"))
}
