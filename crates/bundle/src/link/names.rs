//! Keeps the members' names apart. Slots of the root table are swapped at run time. Constants cannot be, since the
//! compiler has one table of them for the whole VM, so they are renamed, and so are classes of the API that a
//! member has its own form of.

use std::collections::{BTreeMap, BTreeSet};

use coupler_squirrel_vm::Vm;
use rustc_hash::FxHashMap;

use super::Member;
use super::survey::{Names, Survey, is_api_class};

/// What a name becomes in one member's code.
pub struct Renames<'a> {
    key: &'a str,
    constants: FxHashMap<&'a str, Constant>,
    /// Its own name for each class of the API that it changes.
    pub patches: BTreeMap<&'a str, String>,
}

struct Constant {
    /// The unit and offset before which the bare name means something else, if it can.
    from: Option<(usize, u32)>,
    /// Whether `::NAME` means something else.
    is_also_global: bool,
}

/// How a name is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Bare,
    Rooted,
    /// After `instanceof`, where the game's own class is the one that all such objects share.
    Type,
}

impl<'a> Renames<'a> {
    pub fn new(member: &'a Member, survey: &Survey<'a>, shared: &Shared) -> Self {
        let is_contested = |name: &str| shared.users.get(name).is_some_and(|&users| users > 1);
        let constants = survey.constants.iter().filter(|(name, _)| is_contested(name)).map(|(&name, &at)| {
            let is_also_global = survey.globals.contains(name) || shared.is_the_games(name);
            let from = (is_also_global || survey.members.contains(name)).then_some(at);
            (name, Constant { from, is_also_global })
        });
        let mut renames = Self { key: &member.key, constants: constants.collect(), patches: BTreeMap::new() };
        let patched = survey.patched.iter().filter(|&&class| class != "GSText");
        renames.patches = patched.map(|&class| (class, renames.own(class))).collect();
        renames
    }

    /// A name that no other member has.
    pub fn own(&self, name: &str) -> String {
        format!("_coupler_{}_{name}", self.key)
    }

    pub fn get(&self, name: &str, form: Form, unit: usize, offset: u32) -> Option<String> {
        let is_renamed = match self.constants.get(name) {
            Some(constant) if form == Form::Rooted => !constant.is_also_global,
            Some(constant) => constant.from.is_none_or(|from| from <= (unit, offset)),
            None => form != Form::Type && (name == "GSText" || self.patches.contains_key(name)),
        };
        is_renamed.then(|| self.own(name))
    }
}

/// What the members' names have to do with each other's.
pub struct Shared<'a> {
    /// How many members have each name, other than as a local or after a dot.
    users: FxHashMap<&'a str, usize>,
    /// The slots of the root table that more than one member may touch. `None` stands for all.
    pub contested: Option<BTreeSet<&'a str>>,
    /// Has the functions that the game gives every script.
    library: Vm,
}

impl<'a> Shared<'a> {
    pub fn of(surveys: &[Survey<'a>]) -> Self {
        let (mut users, mut touching) = (FxHashMap::default(), FxHashMap::<_, usize>::default());
        for survey in surveys {
            let global = || survey.globals.iter().chain(&survey.rooted).copied();
            let all: Names =
                global().chain(survey.bare.iter().chain(survey.constants.keys()).copied()).collect();
            all.into_iter().for_each(|name| *users.entry(name).or_default() += 1);
            let touched: Names = global().chain(survey.bare.difference(&survey.members).copied()).collect();
            touched.into_iter().for_each(|name| *touching.entry(name).or_default() += 1);
        }
        let defined = surveys.iter().flat_map(|survey| survey.globals.iter().copied());
        let is_unknown = surveys.len() > 1 && surveys.iter().any(|survey| survey.computes_globals);
        let contested = (!is_unknown).then(|| defined.filter(|name| touching[name] > 1).collect());
        let mut library = Vm::new(usize::MAX);
        library.install_math();
        Self { users, contested, library }
    }

    fn is_the_games(&self, name: &str) -> bool {
        is_api_class(name)
            || matches!(name, "require" | "import")
            || self.library.root().get(&self.library.string(name).into()).is_some()
    }

    /// The game's own slots of the root table that a member may replace.
    pub fn shadowed_by(&self, survey: &Survey<'a>) -> BTreeSet<&'a str> {
        let replaced = survey.globals.iter().chain(survey.assigned.difference(&survey.members)).copied();
        replaced.filter(|name| self.is_the_games(name)).collect()
    }
}
