//! The methods of `Test`, tried by the tests in `tests/authoring` on the scripts beside them.

use crate::support::{Outcome, coupler, root};

#[test]
fn tests_drive_the_world_and_read_it() {
    Outcome::of(coupler(&root()).args(["test", "tests/authoring"])).exits(0).prints(&["13 passed"]);
}
