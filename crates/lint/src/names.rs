//! What a program defines, by name.

use coupler_diagnostics::Place;
use coupler_script_api::{Audience, Class as ApiClass, Dialect, table};
use coupler_squirrel_syntax::ast::Function;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::tree::Arity;

/// Inheritance is followed this far, which also ends the cycles that equal names can suggest.
const MAX_ANCESTORS: usize = 32;

/// A function that is written out, with the place of its name.
#[derive(Clone)]
pub(crate) struct Definition<'a> {
    pub function: &'a Function,
    pub place: Place,
}

/// Every slot of one name, in whatever table or class.
#[derive(Default)]
pub(crate) struct Slot<'a> {
    pub is_defined: bool,
    /// Whether the root table may have it, or any class.
    pub is_global: bool,
    /// The functions that it is given: one of each arity.
    pub functions: Vec<Definition<'a>>,
    /// How many classes it is given.
    pub classes: usize,
    /// Whether it is also given something other than a function or a class.
    pub has_other_values: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) enum Base<'a> {
    #[default]
    None,
    Named(&'a str),
    Computed,
}

/// The classes of one name.
#[derive(Default)]
pub(crate) struct Class<'a> {
    pub base: Base<'a>,
    /// With the definition of each that is a function.
    pub members: FxHashMap<&'a str, Option<Definition<'a>>>,
}

/// A class without a base in the program, together with all that extend it.
#[derive(Default)]
pub(crate) struct Family<'a> {
    pub members: FxHashSet<&'a str>,
    pub api_base: Option<&'static ApiClass>,
}

/// A member that Squirrel code puts into a class of the API.
#[derive(Clone, Copy)]
pub(crate) enum Addition {
    /// By an adapter for an older version, in place of the method of that name.
    Adapter(Arity),
    Other,
}

#[derive(Default)]
pub(crate) struct Names<'a> {
    pub slots: FxHashMap<&'a str, Slot<'a>>,
    pub classes: FxHashMap<&'a str, Class<'a>>,
    pub enums: FxHashSet<&'a str>,
    /// By their oldest class. One whose ancestry is not known is left out.
    pub families: FxHashMap<&'a str, Family<'a>>,
    pub additions: FxHashMap<(&'static str, &'a str), Addition>,
    /// The classes of the API that get members of computed names.
    pub open_api_classes: FxHashSet<&'static str>,
    /// Every string in the code, any of which may name a slot.
    pub strings: FxHashSet<&'a str>,
    /// The names that the code looks for with `in` before it relies on them.
    pub tested: FxHashSet<&'a str>,
    /// The methods that are called through their class or passed around, and so may get any `this`.
    pub borrowed: FxHashSet<&'a str>,
    /// Whether `this` gets slots of computed names, so that any bare name may exist.
    pub has_computed_globals: bool,
    /// Whether anything else does, so that any member may exist.
    pub has_computed_members: bool,
    /// Whether the script itself, and not just a library, defines a `_get`.
    pub has_own_getter: bool,
}

impl<'a> Names<'a> {
    pub fn is_defined(&self, name: &str) -> bool {
        self.slots.get(name).is_some_and(|slot| slot.is_defined)
    }

    pub fn is_global(&self, name: &str) -> bool {
        self.slots.get(name).is_some_and(|slot| slot.is_global)
    }

    /// The class of that name, if the name stands for nothing else.
    pub fn sole_class(&self, name: &str) -> Option<&Class<'a>> {
        let slot = self.slots.get(name)?;
        let is_sole = slot.classes == 1 && slot.functions.is_empty() && !slot.has_other_values;
        self.classes.get(name).filter(|_| is_sole)
    }

    /// A class and its ancestors in the program, each with its name.
    pub fn lineage(&self, class: &str) -> impl Iterator<Item = (&'a str, &Class<'a>)> {
        let find = |name: &str| self.classes.get_key_value(name).map(|(&name, class)| (name, class));
        let base = move |(_, class): &(&str, &Class<'a>)| match class.base {
            Base::Named(base) => find(base),
            _ => None,
        };
        std::iter::successors(find(class), base).take(MAX_ANCESTORS)
    }

    pub fn family(&self, class: &str) -> Option<&Family<'a>> {
        self.families.get(self.lineage(class).last()?.0)
    }
}

/// The class of the table that a script of this kind spells so, in whichever version.
pub(crate) fn api_class(name: &str, dialect: Dialect) -> Option<&'static ApiClass> {
    let stem = name.strip_prefix(dialect.role.prefix())?;
    let found = ["GS", "AI"].iter().filter_map(|prefix| table().class(&format!("{prefix}{stem}")));
    found.min_by_key(|class| !class.audience.includes(dialect))
}

/// The members of a class of the API and its ancestors, in any version.
pub(crate) fn members(class: &'static ApiClass) -> impl Iterator<Item = (&'static str, Audience)> {
    table().lineage(class).flat_map(|class| {
        let methods = table().methods_of(class).iter().map(|it| (it.name, it.audience));
        methods.chain(class.constants.iter().map(|it| (it.name, it.audience)))
    })
}
