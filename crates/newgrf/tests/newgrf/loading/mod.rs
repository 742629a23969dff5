//! Loading. What the real game can be asked is in `tests/cases`, and the rest is in the modules here.

mod case;
mod definitions;
mod files;
mod generated;
mod records;
mod texts;

use case::{Case, Outcome, VERSIONS, meets};
use coupler_newgrf::resources::GrmProfile;
use coupler_newgrf::{Environment, Loaded};

/// Loads NewGRFs that are written as in a case.
fn load(text: &str) -> Loaded {
    let case = Case::parse("test", text);
    case.load(&case.environment())
}

fn load_in(environment: Environment, text: &str) -> Loaded {
    Case::parse("test", text).load(&environment)
}

fn as_ttdpatch() -> Environment {
    Environment { grm: GrmProfile::TtdPatch, ..Environment::default() }
}

fn hold(case: &Case, environment: &Environment, readers: &[&str]) {
    let loaded = case.load(environment);
    for (index, member) in case.members.iter().enumerate() {
        let (outcome, name) =
            (Outcome::of(&loaded, index), format!("{} {} {readers:?}", case.name, member.id));
        let expected = member.expectation(readers).unwrap_or_else(|| panic!("{name} expects nothing"));
        assert!(meets(&outcome, expected), "{name}: expected `{expected}`, found {outcome:X?}");
    }
}

fn hold_in_each_version(case: &Case) {
    for version in VERSIONS {
        hold(case, &Environment { version, ..case.environment() }, &[&version.major.to_string(), "openttd"]);
    }
}

#[test]
fn cases_load_as_in_the_game() {
    Case::all_written().iter().for_each(hold_in_each_version);
}

#[test]
fn cases_load_as_in_the_design() {
    for case in Case::all_written() {
        hold(&case, &Environment { grm: GrmProfile::TtdPatch, ..case.environment() }, &["ttdpatch"]);
    }
}

#[test]
fn each_property_has_its_size_and_no_other_is_known() {
    generated::properties().iter().for_each(hold_in_each_version);
}

#[test]
fn no_two_newgrfs_hold_one_resource() {
    for grm in [GrmProfile::OpenTtd, GrmProfile::TtdPatch] {
        let case = generated::programs(2);
        let loaded = case.load(&Environment { grm, ..case.environment() });
        let mut held = std::collections::BTreeSet::new();
        for claim in &loaded.claims {
            assert!((0..claim.count.into()).all(|id: u32| held.insert((claim.feature, claim.first + id))));
        }
        assert!(held.len() > 20, "{held:?}");
    }
}
