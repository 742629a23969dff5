//! Rewrites the members' Squirrel so that they can take turns in one VM, and adds the runtime.
//! `docs/bundle-internals.md` explains the design.

mod edits;
mod input;
mod joins;
mod layout;
mod loops;
mod manifest;
mod member;
mod names;
mod rewrite;
mod search;
mod survey;
mod twin;
mod waiting;

use coupler_diagnostics::Diagnostic;
use coupler_script_api::ApiVersion;

pub use input::{File, Library, Member, Plan, Slot};
pub use joins::own_strings;
use names::{Renames, Shared};
use survey::Survey;
use waiting::Waiting;

/// What the bundle's `CreateInstance()` names.
pub const MAIN_CLASS: &str = "CouplerBundle";

/// The key that tells the runtime that a savegame's data is another script's. Its value is a table of that
/// script's `name` and `version`, and `has_data`.
pub const ADOPTION_KEY: &str = "coupler.adopted";

/// The key that all data saved by a bundle has.
pub const SAVED_KEY: &str = "coupler.bundle";

macro_rules! runtime {
    ($($name:literal)*) => { [$((concat!("runtime/", $name), include_str!(concat!("../../runtime/", $name)))),*] };
}

const MAIN: &str = include_str!("../../runtime/main.nut");
const RUNTIME: &[(&str, &str)] = &runtime!(
    "LICENSE.txt" "base.nut" "capabilities.nut" "commands.nut" "compat.nut" "events.nut" "libraries.nut" "life.nut"
    "member.nut" "modes.nut" "monitors.nut" "names.nut" "owners.nut" "pause.nut" "personal.nut" "questions.nut"
    "saving.nut" "scheduler.nut" "step.nut" "texts.nut" "twins.nut"
);

/// All the Squirrel of a bundle except its `info.nut`.
#[derive(Default)]
pub struct Linked {
    /// Paths from the top of the bundle, with their bytes.
    pub files: Vec<(String, Vec<u8>)>,
    /// If any is an error, the files must not be used.
    pub diagnostics: Vec<Diagnostic>,
}

impl Linked {
    fn add(&mut self, path: impl Into<String>, text: &str) {
        self.files.push((path.into(), encode(text)));
    }
}

/// The API version that the bundle declares: its members' highest. But only the game can make texts as lenient
/// as they were before API 15, and the methods of 15 are there whatever is declared. So a mix declares 14.
pub fn api_version(members: &[Member]) -> ApiVersion {
    let versions = || members.iter().map(|member| member.api_version);
    let highest = versions().max().unwrap_or(ApiVersion::BASE);
    if versions().any(|version| version <= ApiVersion::BASE) {
        highest.min(ApiVersion::BASE)
    } else {
        highest
    }
}

pub fn link(plan: &Plan) -> Linked {
    let units: Vec<_> = plan.members.iter().map(layout::units).collect();
    let members = || plan.members.iter().zip(&units);
    let surveys: Vec<_> = members().map(|(member, units)| Survey::of(units, &member.libraries)).collect();
    let shared = Shared::of(&surveys);
    let renames: Vec<_> =
        plan.members.iter().zip(&surveys).map(|(it, survey)| Renames::new(it, survey, &shared)).collect();

    let mut linked = Linked::default();
    linked.add("main.nut", MAIN);
    RUNTIME.iter().for_each(|&(path, text)| linked.add(path, text));
    linked.add("runtime/manifest.nut", &manifest::manifest(plan, &surveys, &renames, &shared));
    let mut first_function = 0;
    for ((member, units), (survey, renames)) in members().zip(surveys.iter().zip(&renames)) {
        linked
            .add(layout::member_folder(member) + "/strings.nut", &manifest::strings(member, survey, renames));
        member::link(units, &Waiting::of(survey), renames, first_function, &mut linked);
        first_function += survey.functions.len();
    }
    linked
}

/// The bytes of a Squirrel file. Without a byte order mark the game would read it as Latin-1.
pub(crate) fn encode(text: &str) -> Vec<u8> {
    [if text.is_ascii() { "" } else { "\u{FEFF}" }, text].concat().into_bytes()
}

/// A Squirrel string with this text, on one line. The game's lexer knows no character past U+FFFF.
pub(crate) fn quote(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\0'..' ' => format!("\\x{:04X}", u32::from(letter)),
        '\u{10000}'.. => "?".to_owned(),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
