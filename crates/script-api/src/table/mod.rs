//! The script API as a table: a typed view of the files in `data/`.

mod read;

use std::fmt;
use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::{ApiVersion, Audience, Dialect, Kind};

/// The error of a call that the script has no capability for. The game has no such error.
pub const ERR_CAPABILITY_MISSING: u32 = 255;

/// The table, read from the built-in data on first use.
pub fn table() -> &'static Table {
    static TABLE: LazyLock<Table> = LazyLock::new(read::built_in);
    &TABLE
}

#[derive(Debug, Default)]
pub struct Table {
    classes: Vec<Class>,
    methods: Vec<Method>,
    class_index: FxHashMap<&'static str, usize>,
    error_names: FxHashMap<u32, &'static str>,
}

#[derive(Debug)]
pub struct Class {
    pub name: &'static str,
    pub parent: Option<&'static str>,
    pub audience: Audience,
    /// Its own constants, without inherited ones.
    pub constants: Vec<Constant>,
    methods: Range<usize>,
}

#[derive(Debug)]
pub struct Constant {
    pub name: &'static str,
    pub value: ConstantValue,
    pub audience: Audience,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstantValue {
    Int(i64),
    Bool(bool),
}

/// A method, a metamethod or a constructor, which is named `constructor`. Displays as `Class.Name`.
#[derive(Debug)]
pub struct Method {
    /// Its index in [`Table::methods`].
    pub id: u32,
    pub class: &'static str,
    pub name: &'static str,
    pub is_static: bool,
    /// `None` if the method takes any arguments and checks them itself.
    pub params: Option<Vec<Param>>,
    /// `None` if it returns nothing.
    pub returns: Option<Type>,
    pub audience: Audience,
    pub effect: Effect,
    /// What a call without the capability returns; `None` is null.
    pub refused: Option<ConstantValue>,
}

#[derive(Debug)]
pub struct Param {
    pub name: &'static str,
    pub kind: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Int,
    Bool,
    Array,
    /// Only a string.
    Str,
    /// Any value, converted to a string.
    String,
    /// A string or a `GSText`. Any other value counts as no text.
    Text,
    Any,
    Instance(&'static str),
}

/// What a method can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Nothing in the game.
    None,
    /// Only what the script has for itself.
    Own,
    /// Something that cannot conflict.
    Free,
    Needs(&'static Kind),
}

impl Table {
    /// Every class, each after its parent.
    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    /// Every method, at the index of its ID.
    pub fn methods(&self) -> &[Method] {
        &self.methods
    }

    pub fn class(&self, name: &str) -> Option<&Class> {
        self.class_index.get(name).map(|&index| &self.classes[index])
    }

    /// A class's own methods, without inherited ones.
    pub fn methods_of(&self, class: &Class) -> &[Method] {
        &self.methods[class.methods.clone()]
    }

    /// A class and then its ancestors.
    pub fn lineage<'a>(&'a self, class: &'a Class) -> impl Iterator<Item = &'a Class> {
        std::iter::successors(Some(class), |class| self.class(class.parent?))
    }

    /// The method that its own class declares under a name such as `GSTown.GetName`.
    pub fn method(&self, full_name: &str) -> Option<&Method> {
        let (class, name) = full_name.split_once('.')?;
        self.methods_of(self.class(class)?).iter().find(|method| method.name == name)
    }

    /// The method that a script finds in a class, which may be inherited.
    pub fn find_method<'a>(&'a self, class: &'a Class, name: &str) -> Option<&'a Method> {
        self.lineage(class).flat_map(|class| self.methods_of(class)).find(|method| method.name == name)
    }

    /// The integer constant that its own class declares under a name such as `GSGoal.GOAL_INVALID`.
    pub fn constant(&self, full_name: &str) -> Option<i64> {
        let (class, name) = full_name.split_once('.')?;
        match self.class(class)?.constants.iter().find(|constant| constant.name == name)?.value {
            ConstantValue::Int(value) => Some(value),
            ConstantValue::Bool(_) => None,
        }
    }

    /// What `GSError.GetLastErrorString` answers for an error.
    pub fn error_name(&self, error: u32) -> Option<&'static str> {
        self.error_names.get(&error).copied()
    }
}

/// What `GSError.GetErrorCategory` answers for an error: one of the `ERR_CAT_` constants.
pub fn error_category(error: u32) -> u32 {
    error >> 8
}

impl Class {
    /// The parent that a script finds. API 15 puts `GSObject` above nearly every class that had none.
    pub fn parent_in(&self, dialect: Dialect) -> Option<&'static str> {
        let has_root = dialect.version > ApiVersion::BASE
            && !matches!(self.name, "GSObject" | "GSController" | "GSText");
        self.parent.or(has_root.then_some("GSObject"))
    }
}

impl Method {
    /// The number of arguments that the game insists on, counting `this`, or 0 if it checks none.
    pub fn arity(&self) -> i32 {
        self.params.as_ref().map_or(0, |params| params.len() as i32 + 1)
    }

    /// The types that the game insists on, starting with `this`, in Squirrel's notation.
    pub fn type_mask(&self) -> String {
        let Some(params) = &self.params else { return String::new() };
        let letters = params.iter().map(|param| match param.kind {
            Type::Int => 'i',
            Type::Bool => 'b',
            Type::Array => 'a',
            Type::Str => 's',
            Type::Instance(_) => 'x',
            Type::String | Type::Text | Type::Any => '.',
        });
        std::iter::once(if self.is_static { '.' } else { 'x' }).chain(letters).collect()
    }

    /// For a method of the bridge to NewGRFs, which of its arguments names the format.
    pub fn format_argument(&self) -> Option<usize> {
        let is_bridge = self.name.contains("NewGRF") && !self.audience.is_stock;
        is_bridge.then_some(usize::from(self.params.is_some()))
    }

    pub fn changes_state(&self) -> bool {
        self.effect != Effect::None
    }

    /// The kind of capability that a call needs.
    pub fn needs(&self) -> Option<&'static Kind> {
        match self.effect {
            Effect::Needs(kind) => Some(kind),
            _ => None,
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.class, self.name)
    }
}
