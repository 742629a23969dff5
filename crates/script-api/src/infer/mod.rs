//! Which capabilities a script's code can use.
//!
//! All of a script's own code counts. Of its libraries, only the top level and the functions that the
//! script can reach do. The analysis goes by names: [`collect`] notes what each function mentions, [`flow`]
//! works out which classes and strings a name may hold, and [`reach`] follows the mentions. What it misses
//! is granted when the script calls it.

mod collect;
mod flow;
mod reach;

use std::collections::BTreeMap;
use std::sync::Arc;

use coupler_diagnostics::{Place, Source};
use coupler_squirrel_syntax::ast;

use crate::{Capability, Method, SettingNames};

/// A source file with its tree.
#[derive(Clone, Copy, Debug)]
pub struct ParsedFile<'a> {
    pub source: &'a Arc<Source>,
    pub tree: &'a ast::File,
}

/// Everything that one script loads.
#[derive(Clone, Debug, Default)]
pub struct Program<'a> {
    /// `main.nut` and what it requires.
    pub own_files: Vec<ParsedFile<'a>>,
    /// The files of what it imports, directly or through other libraries.
    pub library_files: Vec<ParsedFile<'a>>,
    pub imports: Vec<Import<'a>>,
}

/// A call of `import`.
#[derive(Clone, Copy, Debug)]
pub struct Import<'a> {
    pub call: &'a Place,
    /// The name that the call gives to the library's class, which may be empty.
    pub alias: &'a str,
    /// That class's name within the library.
    pub class: &'a str,
}

/// A place where a method that needs a capability is named or called.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub place: Place,
    pub method: &'static Method,
    /// If the place is in a library, where the script's own code leads there.
    pub via: Option<Place>,
}

/// A place where the code chooses at run time what it changes.
#[derive(Clone, Debug)]
pub struct Computed {
    pub place: Place,
    pub what: ComputedAccess,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ComputedAccess {
    /// A member of this class, which has methods that need capabilities.
    Member(&'static str),
    SettingName,
    /// The format of an announcement to NewGRFs.
    FormatName,
}

#[derive(Clone, Debug, Default)]
pub struct Inference {
    /// Each capability with its first use, which is in the script's own code if there is one there.
    pub uses: BTreeMap<Capability, Evidence>,
    pub computed: Vec<Computed>,
    /// Each format that is given to a method of the bridge, by its name and the method's ID.
    pub formats: BTreeMap<(String, u32), Evidence>,
}

/// Finds what a program can use, in time proportional to its size.
pub fn infer(program: &Program, settings: &dyn SettingNames) -> Inference {
    reach::follow(collect::collect(program), settings)
}
