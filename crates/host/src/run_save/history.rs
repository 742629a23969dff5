//! The scripts of a run, present and absent, as they pass from one session to the next.

use std::collections::{BTreeMap, BTreeSet};

use coupler_content::{Package, Strings};
use coupler_script_api::ApiVersion;
use coupler_world::{CompanyId, Id, SavedScript, ScriptId, ScriptValue};
use serde::{Deserialize, Serialize};

use crate::Info;

const ENGLISH: &str = "lang/english.txt";

/// Everything about a run that is not in its world.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    pub(crate) seed: u64,
    /// The scripts' ticks in all sessions so far.
    pub(crate) ticks: u64,
    /// By [`ScriptId`]. None is ever removed, so an owner in the world means the same script for good.
    pub(crate) members: Vec<Member>,
    /// The scripts of the latest session, in load order.
    pub(crate) order: Vec<ScriptId>,
    /// The script that took over the savegame's goals, pages and pause.
    pub(crate) heir: Option<ScriptId>,
    pub(crate) share: BTreeSet<String>,
    pub(crate) assume_defaults: bool,
    /// The folders that the user had searched for add-ons, as they were written.
    pub content: Vec<String>,
    /// The files of the world's NewGRFs, as the user or the savegame named them.
    pub(crate) newgrfs: Vec<String>,
}

/// One script. Its name and its company tell it from the others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Member {
    pub name: String,
    /// The company that an AI plays. A Game Script has none.
    pub company: Option<CompanyId>,
    /// Whether that company is gone, and its number has passed to another.
    pub is_bankrupt: bool,
    /// The version that ran last, and where it was.
    pub version: i32,
    pub location: String,
    pub settings: BTreeMap<String, i32>,
    /// The capabilities that the user took from it.
    pub denied: BTreeSet<String>,
    /// The capabilities that this version was granted while running.
    #[serde(default)]
    pub acquired: BTreeSet<String>,
    /// Only a `Save()` that works replaces this.
    pub data: Option<SavedData>,
    /// Where its stream of random numbers stands. `None` starts it from the seed.
    pub random: Option<u64>,
    /// Whether it has had a turn in this game, in Coupler or in OpenTTD.
    pub has_started: bool,
    /// Whether it was to be told of the existing companies, and has not had a turn since.
    pub meets_companies: bool,
    /// Whether its pause is set aside until it returns.
    pub owes_pause: bool,
    pub editions: Vec<Edition>,
}

/// What `Save()` returned, and in which version of the script.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedData {
    pub version: i32,
    pub value: ScriptValue,
}

/// One numbering of a script's strings. Texts name strings by number, so they are read with the
/// language file that they were written under.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Edition {
    english: String,
    has_many_params: bool,
}

/// What a run save shows of one of its scripts.
pub struct Participant<'a> {
    pub name: &'a str,
    pub company: Option<CompanyId>,
    pub version: i32,
    pub settings: &'a BTreeMap<String, i32>,
    pub has_data: bool,
}

impl History {
    /// The seed that the run's random streams started from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether any script ran in the latest session.
    pub fn has_scripts(&self) -> bool {
        !self.order.is_empty()
    }

    /// The scripts' ticks in all its sessions.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Every script that has taken part, in the order in which they joined.
    pub fn scripts(&self) -> impl Iterator<Item = Participant<'_>> {
        self.members.iter().map(|Member { name, company, version, settings, data, .. }| Participant {
            name,
            company: *company,
            version: *version,
            settings,
            has_data: data.is_some(),
        })
    }

    pub(crate) fn member(&self, id: ScriptId) -> &Member {
        &self.members[id.index()]
    }

    pub(crate) fn member_mut(&mut self, id: ScriptId) -> &mut Member {
        &mut self.members[id.index()]
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = (ScriptId, &Member)> {
        (0..=u16::MAX).map(ScriptId).zip(&self.members)
    }

    /// The ID of a script, which is new if the script is. One that `in_savegame` names starts with what that
    /// holds. `None` if the IDs have run out.
    pub(crate) fn enrol(
        &mut self,
        name: &str,
        company: Option<CompanyId>,
        in_savegame: Option<&SavedScript>,
    ) -> Option<ScriptId> {
        let is_same = |member: &Member| member.company == company && member.name.eq_ignore_ascii_case(name);
        if let Some(index) = self.members.iter().position(is_same) {
            return ScriptId::from_index(index);
        }
        let id = ScriptId::from_index(self.members.len())?;
        let mut member = Member { name: name.to_owned(), company, ..Member::default() };
        if let Some(saved) = in_savegame.filter(|saved| saved.name.eq_ignore_ascii_case(name)) {
            member.has_started = true;
            member.settings = saved.settings.iter().cloned().collect();
            member.data =
                saved.version.zip(saved.data.clone()).map(|(version, value)| SavedData { version, value });
        }
        self.members.push(member);
        Some(id)
    }

    /// Says what is wrong with a history from a file.
    pub(super) fn check(&self) -> Result<(), String> {
        if self.members.len() > ScriptId::LIMIT {
            return Err(format!("it has more than {} scripts", ScriptId::LIMIT));
        }
        if let Some(id) = self.order.iter().chain(&self.heir).find(|id| id.index() >= self.members.len()) {
            return Err(format!("it refers to script {id}, which it does not hold"));
        }
        let mut seen = BTreeSet::new();
        match self.members.iter().find(|it| !seen.insert((it.name.to_ascii_lowercase(), it.company))) {
            Some(twin) => Err(format!("it holds the script {:?} twice", twin.name)),
            None => Ok(()),
        }
    }
}

impl Member {
    /// Records the language file that the script has now, and returns the number of its edition. A file
    /// that only rewords strings or adds some at the end stays the same edition.
    pub fn publish(&mut self, info: &Info, strings: &Strings) -> u32 {
        let english = info.package.read(ENGLISH).map(|file| file.bytes).unwrap_or_default();
        let current = Edition {
            english: String::from_utf8(english).unwrap_or_default(),
            has_many_params: info.api_version > ApiVersion::BASE,
        };
        let is_extended = |old: &Edition| {
            let mut names = strings.names();
            old.strings().names().all(|name| names.next() == Some(name))
        };
        let same = self.editions.iter().position(|old| *old == current);
        let number =
            same.or_else(|| self.editions.iter().rposition(is_extended)).unwrap_or(self.editions.len());
        match self.editions.get_mut(number) {
            Some(old) => *old = current,
            None => self.editions.push(current),
        }
        number as u32
    }
}

impl Edition {
    pub fn strings(&self) -> Strings {
        let mut strings =
            Strings::load(&Package::from_memory("run save", &[(ENGLISH, self.english.as_bytes())])).0;
        if self.has_many_params {
            strings.allow_many_params();
        }
        strings
    }
}
