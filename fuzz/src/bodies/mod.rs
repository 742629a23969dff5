//! Each module has the `seeds` of one target, made from the repository's fixtures, and its `run`. That may refuse
//! any input, and must neither panic nor hang. It says whether the input was sound enough to reach its last stage.

pub mod api;
pub mod bridge;
mod fixtures;
pub mod language;
pub mod newgrf;
mod play;
pub mod run_save;
pub mod savegame;
pub mod script;
pub mod squirrel;

pub struct Target {
    pub name: &'static str,
    pub seeds: fn() -> Vec<Vec<u8>>,
    pub run: fn(&[u8]) -> bool,
}

macro_rules! targets {
    ($($name:ident),*) => {
        &[$(Target { name: stringify!($name), seeds: $name::seeds, run: $name::run }),*]
    };
}

pub const TARGETS: &[Target] = targets![api, bridge, language, newgrf, run_save, savegame, script, squirrel];

/// Renders messages as the command would, which slices the source at their places.
fn show(diagnostics: impl IntoIterator<Item = coupler_diagnostics::Diagnostic>) {
    diagnostics.into_iter().take(8).for_each(|diagnostic| drop(diagnostic.to_string()));
}
