//! The scripts' side of the bridge to NewGRFs.

mod methods;
mod traffic;
mod values;

use coupler_diagnostics::Diagnostic;
use coupler_script_api::{Evidence, Inference};
use coupler_world::World;

pub(crate) use methods::bind;
pub use traffic::{Channel, Exchange, Route, Traffic};
pub(crate) use values::{Announced, LastKeys};

/// A warning for each format that a script sends and no NewGRF would hear.
pub(crate) fn undeclared_formats(script: &str, inference: &Inference, world: &World) -> Vec<Diagnostic> {
    let grfs = world.base_data().newgrfs().into_iter().flat_map(|loaded| &loaded.grfs);
    let all: Vec<_> = grfs.filter(|grf| grf.is_active()).map(|grf| &grf.file.bridge).collect();
    let announced: Vec<&str> = all.iter().flat_map(|it| it.board.values()).map(|it| &*it.format).collect();
    let asked: Vec<&str> = all.iter().flat_map(|it| it.inputs.keys()).map(|format| &**format).collect();
    let warn = |((format, _), Evidence { place, method, .. }): (&(String, u32), &Evidence)| {
        let (declared, other, purpose, effect) = match (method.class, method.changes_state()) {
            // Scripts may read each other's announcements, whether or not a NewGRF does.
            ("GSController", false) => return None,
            ("GSController", true) => {
                (&announced, &asked, "queries and triggers", "no NewGRF will read this")
            }
            _ => (&asked, &announced, "the board", "this call will fail"),
        };
        if declared.contains(&&**format) {
            return None;
        }
        let message =
            format!("{script} uses the format `{format}`, which no loaded NewGRF declares for that call");
        let help = match coupler_diagnostics::suggest(format, declared.iter().copied()) {
            _ if other.contains(&&**format) => format!("`{format}` is declared only for {purpose}"),
            Some(meant) => format!("did you mean `{meant}`?"),
            None => {
                "`coupler inspect` lists a NewGRF's formats, and `coupler bridge attach` adds them".to_owned()
            }
        };
        Some(Diagnostic::warning("undeclared-format", message).at(place.clone(), effect).help(help))
    };
    inference.formats.iter().filter_map(warn).collect()
}
