//! Who holds which capability: settled before the start, and extended while scripts run.

mod declaration;
mod messages;

use std::collections::{BTreeMap, BTreeSet};

use coupler_diagnostics::{Diagnostic, Place};
use serde::Serialize;

use crate::{ApiVersion, Capability, Evidence, Inference, Kind, Method, Mode, SettingNames, table};

pub use declaration::Declaration;

/// The user's say: `--share`, `--deny` and `--assume-defaults`.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    pub share: Vec<Capability>,
    /// Each with the script's position in the load order.
    pub deny: Vec<(usize, Capability)>,
    pub assume_defaults: bool,
}

impl Policy {
    fn shares(&self, capability: &Capability) -> bool {
        self.share.iter().any(|shared| shared.covers(capability))
    }

    fn denies(&self, script: usize, capability: &Capability) -> bool {
        self.deny.iter().any(|(from, denied)| *from == script && denied.covers(capability))
    }
}

/// A script that is about to start.
#[derive(Clone, Debug)]
pub struct Applicant {
    pub name: String,
    pub short_name: String,
    pub api: ApiVersion,
    /// `None` if its `info.nut` has no `GetCapabilities`.
    pub declaration: Option<Declaration>,
    pub inference: Inference,
    /// What it was granted while running, before the game was saved. It keeps that unless it now conflicts.
    pub acquired: Vec<Capability>,
    /// Each library that it or its libraries import, by name.
    pub imports: Vec<(String, Place)>,
}

/// Why a script holds a capability.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Declared,
    Inferred,
    /// By `--assume-defaults`.
    Assumed,
    /// Granted at a call that inference had not seen.
    Late,
}

#[derive(Clone, Debug)]
pub struct Holding {
    pub capability: Capability,
    /// Shared, if the user shares it.
    pub mode: Mode,
    pub origin: Origin,
    /// Where the code uses it, if that is known.
    pub evidence: Option<Evidence>,
    /// Where `info.nut` declares it.
    pub declared_at: Option<Place>,
}

/// Why a call may not go ahead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Denied,
    Undeclared,
    /// Under `--assume-defaults`, the script's API version is older than the capability.
    TooOld,
    /// The script of this name holds it.
    HeldBy(String),
}

#[derive(Clone, Debug)]
struct Holder {
    name: String,
    short_name: String,
    /// Why it gets nothing beyond what it started with, if so.
    limit: Option<Refusal>,
    holdings: BTreeMap<Capability, Holding>,
}

/// The capabilities of all the scripts in a game, which are known by their positions in the load order.
#[derive(Clone, Debug, Default)]
pub struct Grants {
    holders: Vec<Holder>,
    policy: Policy,
}

impl Grants {
    /// Gives each script its capabilities. If any diagnostic is an error, the scripts must not start.
    pub fn settle(
        applicants: &[Applicant],
        policy: &Policy,
        settings: &dyn SettingNames,
    ) -> (Grants, Vec<Diagnostic>) {
        let mut grants = Grants { holders: Vec::new(), policy: policy.clone() };
        let mut diagnostics = Vec::new();
        for (script, applicant) in applicants.iter().enumerate() {
            let (origin, limit, wanted) = match &applicant.declaration {
                Some(declaration) => (
                    Origin::Declared,
                    Some(Refusal::Undeclared),
                    declaration.read(applicant, settings, &mut diagnostics),
                ),
                None if policy.assume_defaults => {
                    (Origin::Assumed, Some(Refusal::TooOld), blanket(applicant.api))
                }
                None => {
                    diagnostics.extend(messages::computed(applicant, applicants.len() > 1));
                    (
                        Origin::Inferred,
                        None,
                        applicant.inference.uses.keys().cloned().map(Want::usual).collect(),
                    )
                }
            };
            let (name, short_name) = (applicant.name.clone(), applicant.short_name.clone());
            grants.holders.push(Holder { name, short_name, limit, holdings: BTreeMap::new() });
            for want in wanted.into_iter().filter(|want| !policy.denies(script, &want.capability)) {
                let uses = &applicant.inference.uses;
                let covered = || Some(uses.iter().find(|(used, _)| want.capability.covers(used))?.1);
                let evidence = uses.get(&want.capability).or_else(covered).cloned();
                grants.give(script, want, origin, evidence);
            }
        }
        for (script, applicant) in applicants.iter().enumerate() {
            applicant
                .acquired
                .iter()
                .for_each(|capability| drop(grants.acquire(script, capability, || None)));
        }
        diagnostics.extend(grants.conflicts());
        diagnostics.extend(messages::shared_protocol(applicants));
        (grants, diagnostics)
    }

    /// What a script holds now, in the order of the names.
    pub fn held(&self, script: usize) -> impl Iterator<Item = &Holding> {
        self.holders.get(script).into_iter().flat_map(|holder| holder.holdings.values())
    }

    /// How many capabilities a script holds.
    pub fn count(&self, script: usize) -> usize {
        self.holders.get(script).map_or(0, |holder| holder.holdings.len())
    }

    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// Why a script gets nothing beyond what it holds, if so.
    pub fn limit(&self, script: usize) -> Option<&Refusal> {
        self.holders.get(script)?.limit.as_ref()
    }

    /// Decides a call of `method` that needs `capability`. A script that declares nothing gets the capability
    /// now, unless that would conflict.
    pub fn request(
        &mut self,
        script: usize,
        capability: &Capability,
        method: &'static Method,
        caller: impl FnOnce() -> Option<Place>,
    ) -> Result<(), Refusal> {
        self.acquire(script, capability, || caller().map(|place| Evidence { place, method, via: None }))
    }

    fn acquire(
        &mut self,
        script: usize,
        capability: &Capability,
        evidence: impl FnOnce() -> Option<Evidence>,
    ) -> Result<(), Refusal> {
        if self.policy.denies(script, capability) {
            return Err(Refusal::Denied);
        }
        if self.holding(script, capability).is_some() {
            return Ok(());
        }
        if let Some(limit) = &self.holders[script].limit {
            return Err(limit.clone());
        }
        let want = Want::usual(capability.clone());
        let clashes = |holding: &Holding| want.mode == Mode::Exclusive || holding.mode == Mode::Exclusive;
        let rival = self.holders_of(capability).find(|(_, holding)| clashes(holding));
        if let Some((rival, _)) = rival.filter(|_| !self.policy.shares(capability)) {
            return Err(Refusal::HeldBy(rival.name.clone()));
        }
        self.give(script, want, Origin::Late, evidence());
        Ok(())
    }

    fn give(&mut self, script: usize, want: Want, origin: Origin, evidence: Option<Evidence>) {
        let Want { capability, mode, declared_at } = want;
        let mode = if self.policy.shares(&capability) { Mode::Shared } else { mode };
        let holding = Holding { capability: capability.clone(), mode, origin, evidence, declared_at };
        self.holders[script].holdings.insert(capability, holding);
    }

    fn holding(&self, script: usize, capability: &Capability) -> Option<&Holding> {
        let holdings = &self.holders[script].holdings;
        let holding = holdings.get(capability).or_else(|| holdings.get(&Capability::of(capability.kind())));
        holding.filter(|_| !self.policy.denies(script, capability))
    }

    fn holders_of(&self, capability: &Capability) -> impl Iterator<Item = (&Holder, &Holding)> {
        let holders = self.holders.iter().enumerate();
        holders.filter_map(|(script, holder)| Some((holder, self.holding(script, capability)?)))
    }

    fn conflicts(&self) -> Vec<Diagnostic> {
        let held: BTreeSet<_> = self.holders.iter().flat_map(|holder| holder.holdings.keys()).collect();
        let conflict = |capability| {
            let holders: Vec<_> = self.holders_of(capability).collect();
            let clashes = holders.len() > 1 && holders.iter().any(|(_, held)| held.mode == Mode::Exclusive);
            clashes.then(|| messages::conflict(capability, &holders))
        };
        held.into_iter().filter(|capability| !self.policy.shares(capability)).filter_map(conflict).collect()
    }
}

/// A capability that a script asks for.
struct Want {
    capability: Capability,
    mode: Mode,
    declared_at: Option<Place>,
}

impl Want {
    fn usual(capability: Capability) -> Self {
        Self { mode: capability.kind().default_mode, capability, declared_at: None }
    }
}

/// Every capability that the methods of an API version need.
fn blanket(api: ApiVersion) -> Vec<Want> {
    let kinds: BTreeSet<&Kind> = table().methods().iter().filter_map(Method::needs).collect();
    kinds.into_iter().filter(|kind| kind.since <= api).map(Capability::of).map(Want::usual).collect()
}
