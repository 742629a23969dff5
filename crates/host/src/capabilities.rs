//! Which script may change what: settled from the scripts' code, and enforced at each call.

use std::collections::BTreeSet;

use coupler_diagnostics::{Diagnostic, Place};
use coupler_script_api::{
    Applicant, Capability, Declaration, Grants, Holding, Method, Origin, Policy, SettingNames, infer,
};
use coupler_world::Setting;

use crate::addon;
use crate::run_save::Member;

/// How many one script may declare or hold. It can make up any number of formats, and each is a capability.
pub(crate) const MAX_CAPABILITIES: usize = 5000;

/// The game's settings, which scripts can name with or without their group.
pub(crate) struct GameSettings;

impl SettingNames for GameSettings {
    fn full_name(&self, name: &str) -> Option<String> {
        Setting::find(name).map(|setting| setting.name().to_owned())
    }

    fn all(&self) -> Vec<String> {
        Setting::all().map(|setting| setting.name().to_owned()).collect()
    }
}

/// Reads the name of a capability, as in `--share` and `--deny`.
pub(crate) fn parse(name: &str) -> Result<Capability, Box<Diagnostic>> {
    Capability::parse(name, &GameSettings)
}

/// A script that is to start, with its code.
pub(crate) struct Candidate<'a> {
    pub info: &'a addon::Info,
    pub program: &'a addon::Program,
    pub member: &'a Member,
}

impl Candidate<'_> {
    fn applicant(&self) -> Applicant {
        let Candidate { info, program, member } = self;
        Applicant {
            name: info.name.clone(),
            short_name: info.short_name.clone(),
            api: info.api_version,
            declaration: info.capabilities.as_ref().map(|entries| Declaration::new(entries, &info.source)),
            inference: infer(&program.code(), &GameSettings),
            acquired: member.acquired.iter().flat_map(|name| parse(name)).collect(),
            imports: program.imports.iter().map(|it| (it.library.import_name(), it.place.clone())).collect(),
        }
    }
}

/// A call that lacks its capability.
pub(crate) struct Refused {
    /// The line for the script's log, the first time that this method is refused.
    pub warning: Option<String>,
}

/// The capabilities of all the scripts in a game, which are known by their positions in the load order.
#[derive(Clone, Default)]
pub(crate) struct Capabilities {
    grants: Grants,
    /// Each script with a method that it has been warned about.
    warned: BTreeSet<(usize, u32)>,
}

impl Capabilities {
    /// If any diagnostic is an error, the scripts must not start.
    pub fn settle(candidates: &[Candidate], policy: &Policy) -> (Self, Vec<Diagnostic>) {
        let applicants: Vec<_> = candidates.iter().map(Candidate::applicant).collect();
        let (grants, diagnostics) = Grants::settle(&applicants, policy, &GameSettings);
        (Self { grants, warned: BTreeSet::new() }, diagnostics)
    }

    pub fn grants(&self) -> &Grants {
        &self.grants
    }

    /// What a script holds now, with what it was granted while running.
    pub fn held(&self, script: usize) -> Vec<&Holding> {
        self.grants.held(script).collect()
    }

    /// The names of what a script was granted while running.
    pub fn acquired(&self, script: usize) -> BTreeSet<String> {
        let late = self.grants.held(script).filter(|held| held.origin == Origin::Late);
        late.map(|held| held.capability.to_string()).collect()
    }

    /// Decides whether a call may go ahead. `member` is its first argument, if it needs one of a family.
    pub fn admit(
        &mut self,
        script: usize,
        method: &'static Method,
        member: Option<&str>,
        caller: impl FnOnce() -> Option<Place>,
    ) -> Result<(), Refused> {
        let capability = match member {
            Some(name) => method.needs().and_then(|family| Capability::member(family, name, &GameSettings)),
            None => method.needs().map(Capability::of),
        };
        let Some(capability) = capability else { return Ok(()) };
        self.grants.request(script, &capability, method, caller).map_err(|refusal| Refused {
            warning: self.warned.insert((script, method.id)).then(|| refusal.warning(method, &capability)),
        })
    }
}
