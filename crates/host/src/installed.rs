//! The Game Scripts that a search finds, and which of them cannot run together.

use std::collections::BTreeMap;

use coupler_content::Search;
use coupler_diagnostics::Diagnostic;
use coupler_script_api::{Capability, Mode, Policy};
use coupler_world::World;

use crate::addon::{Catalog, Info, Program};
use crate::capabilities::{Candidate, Capabilities};
use crate::run_save::Member;
use crate::script::memory_limit;

/// The version of a script that its name selects.
pub struct Installed {
    pub info: Info,
    /// The other versions that were found, lowest first.
    pub other_versions: Vec<i32>,
    /// What it holds when it runs alone.
    pub capabilities: Vec<(Capability, Mode)>,
    /// Why it cannot start.
    pub faults: Vec<Diagnostic>,
}

impl Installed {
    /// The capabilities over which the two conflict.
    pub fn clashes<'a>(&'a self, other: &'a Installed) -> impl Iterator<Item = &'a Capability> {
        self.capabilities.iter().flat_map(|(own, own_mode)| {
            let contested = other.capabilities.iter();
            let contested = contested.filter(|(_, mode)| [*mode, *own_mode].contains(&Mode::Exclusive));
            contested.filter_map(move |(theirs, _)| {
                if own.covers(theirs) { Some(theirs) } else { theirs.covers(own).then_some(own) }
            })
        })
    }
}

/// The Game Scripts in the order of their names, and warnings about what was passed over.
pub fn installed(search: Search, world: &World) -> (Vec<Installed>, Vec<Diagnostic>) {
    let catalog = Catalog::new(search, memory_limit(world));
    let mut by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for info in catalog.game_scripts() {
        by_name.entry(info.name.to_ascii_lowercase()).or_default().push(info);
    }
    let examine = |mut versions: Vec<&Info>| {
        versions.sort_by_key(|info| std::cmp::Reverse(info.version));
        versions.dedup_by_key(|info| info.version);
        let info = versions.remove(0);
        let program = Program::load(info, &catalog);
        let candidate = Candidate { info, program: &program, member: &Member::default() };
        let (held, found) = Capabilities::settle(&[candidate], &Policy::default());
        Installed {
            info: info.clone(),
            other_versions: versions.iter().rev().map(|info| info.version).collect(),
            capabilities: held.held(0).into_iter().map(|it| (it.capability.clone(), it.mode)).collect(),
            faults: program.diagnostics.into_iter().chain(found).filter(Diagnostic::is_error).collect(),
        }
    };
    (by_name.into_values().map(examine).collect(), catalog.passed_over())
}
