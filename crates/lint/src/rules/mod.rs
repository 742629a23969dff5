//! The rules, a file for each kind of mistake. `docs/lints.md` explains them by their codes.

mod api;
mod arguments;
pub(crate) mod main_class;
pub(crate) mod reloading;
pub(crate) mod saving;
mod settings;
pub(crate) mod texts;
mod undefined;

use coupler_diagnostics::{Diagnostic, suggest};

/// Offers the closest of some names, if one is close.
fn offering<'n>(found: Diagnostic, name: &str, known: impl IntoIterator<Item = &'n str>) -> Diagnostic {
    // Any two very short names are close.
    match suggest(name, known).filter(|_| name.len() > 2) {
        Some(close) => found.help(format!("did you mean `{close}`?")),
        None => found,
    }
}
