//! Selecting, checking and inspecting NewGRFs. The files are assembled from `tests/newgrfs`, whose statuses
//! `tests/newgrfs/run` holds against the game.

mod checking;
mod finding;
mod inspecting;

use serde_json::Value;

use crate::support::{Outcome, Sandbox, root};

fn assembled(name: &str) -> Vec<u8> {
    let source = std::fs::read_to_string(root().join(format!("tests/newgrfs/{name}.nfo"))).unwrap();
    coupler_newgrf::nfo::assemble(&source).unwrap()
}

/// A sandbox with `NAME.grf` for each of the names.
fn with(names: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names.split(' ') {
        sandbox.write(&format!("{name}.grf"), assembled(name));
    }
    sandbox
}

/// One field of each NewGRF in the results.
fn column(outcome: &Outcome, field: &str) -> Value {
    outcome.json()["newgrfs"].as_array().unwrap().iter().map(|grf| grf[field].clone()).collect()
}
