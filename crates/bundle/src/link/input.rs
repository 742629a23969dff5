//! What the linker needs to know of the scripts that it joins.

use std::sync::Arc;

use coupler_diagnostics::Source;
use coupler_script_api::{ApiVersion, Grants};
use coupler_squirrel_syntax::ast;

/// The scripts of a bundle, with what has been settled between them.
pub struct Plan<'a> {
    /// In load order.
    pub members: &'a [Member],
    /// Their capabilities, in the same order.
    pub grants: &'a Grants,
    /// The number of the first of [`own_strings`](super::own_strings) in the bundle's language file.
    pub first_own_string: u32,
}

/// One script of a bundle.
pub struct Member {
    /// What `GetName()` returns. Saved data and owners go by it.
    pub name: String,
    pub short_name: String,
    /// ASCII letters and digits that no other member has, in any letter case. Its code goes to `members/KEY`.
    pub key: String,
    pub version: i32,
    /// The oldest version whose saved data this one accepts.
    pub oldest_loadable: i32,
    pub api_version: ApiVersion,
    /// The name of the main class.
    pub class: String,
    /// Every file of its own that it may load, `main.nut` among them.
    pub files: Vec<File>,
    /// What it or its libraries import.
    pub libraries: Vec<Library>,
    /// Each setting's own name, and its name in the bundle.
    pub settings: Vec<(String, String)>,
    /// The names of its strings, in order.
    pub strings: Vec<String>,
    /// For each of them, the parameters that its English text takes.
    pub string_slots: Vec<Vec<Slot>>,
    /// The number of the first of them in the bundle's language file. The others follow it.
    pub first_string: u32,
}

/// A code that takes parameters, or a position that `{2:NUM}` skips, which takes one.
#[derive(Clone, Copy)]
pub struct Slot {
    /// How many it takes: 2 for `{CARGO_LONG}`, 3 for `{STRING2}`.
    pub width: u8,
    /// Whether it is `{STRING}` or one of `{STRING1}` to `{STRING7}`.
    pub is_text: bool,
}

pub struct Library {
    /// `category.name`, as `import` is given it, in any letter case.
    pub name: String,
    pub version: i32,
    pub class: String,
    /// Every file that it may load, `main.nut` among them.
    pub files: Vec<File>,
}

pub struct File {
    /// From the top of its package, with `/` between folders.
    pub path: String,
    pub source: Arc<Source>,
    pub tree: ast::File,
}
