//! What users are told about capabilities.

use coupler_diagnostics::{Diagnostic, Severity};

use super::{Applicant, Holder, Holding, Origin, Refusal};
use crate::{Capability, ComputedAccess, Evidence, Method};

/// More places than this in one message would bury the rest of the output.
const MAX_PLACES: usize = 5;

pub(super) fn conflict(capability: &Capability, holders: &[(&Holder, &Holding)]) -> Diagnostic {
    let names = and_list(holders.iter().map(|(holder, _)| holder.name.as_str()));
    let mut error = Diagnostic::error("capability-conflict", format!("{names} conflict over {capability}"));
    for (Holder { name, .. }, holding) in holders {
        let mode = holding.mode;
        if let Some(place) = &holding.declared_at {
            error = error.at(place.clone(), format!("{name} declares {} as {mode}", holding.capability));
        }
        if let Some(evidence) = holding.evidence.as_ref().filter(|_| holding.capability.covers(capability)) {
            error = with_evidence(error, evidence, format!("{name} needs {} ({mode})", holding.capability));
        }
        if holding.origin == Origin::Assumed {
            error = error.note(format!(
                "{name} declares nothing, so --assume-defaults gives it {} ({mode})",
                holding.capability
            ));
        }
    }
    let denials = holders
        .iter()
        .map(|(holder, _)| format!("`--deny {}`", quoted(format!("{}:{capability}", holder.short_name))));
    error.help(format!(
        "let them all hold it with `--share {}`, or take it from a script with {}",
        quoted(capability.to_string()),
        denials.collect::<Vec<_>>().join(" or ")
    ))
}

pub(super) fn undeclared(script: &str, capability: &Capability, evidence: &Evidence) -> Diagnostic {
    let message = format!("{script} can use {capability}, but does not declare it");
    let key =
        if capability.kind().is_family() { format!("[\"{capability}\"]") } else { capability.to_string() };
    with_evidence(
        Diagnostic::warning("undeclared-capability", message),
        evidence,
        "this call will fail".to_owned(),
    )
    .help(format!("add `{key} = \"{}\"` to GetCapabilities in info.nut", capability.kind().default_mode))
}

fn with_evidence(diagnostic: Diagnostic, evidence: &Evidence, label: String) -> Diagnostic {
    let diagnostic = diagnostic.at(evidence.place.clone(), label);
    match &evidence.via {
        Some(place) => diagnostic.at(place.clone(), format!("which leads to {}", evidence.method)),
        None => diagnostic,
    }
}

/// Reports what inference could not see. Nothing can come of that unless the script has company.
pub(super) fn computed(script: &Applicant, has_company: bool) -> Option<Diagnostic> {
    let places = &script.inference.computed;
    let severity = if has_company { Severity::Warning } else { Severity::Note };
    let message =
        format!("{} uses computed names, so it may need more capabilities than it holds", script.name);
    let mut report = Diagnostic::new(severity, "computed-access", message);
    for computed in places.iter().take(MAX_PLACES) {
        let label = match computed.what {
            ComputedAccess::Member(class) => format!("this can be any method of {class}"),
            ComputedAccess::FormatName => "this can announce any format".to_owned(),
            ComputedAccess::SettingName => "this can change any setting".to_owned(),
        };
        report = report.at(computed.place.clone(), label);
    }
    if places.len() > MAX_PLACES {
        report = report.note(format!("there are {} more such places", places.len() - MAX_PLACES));
    }
    let report = report.note("it gets a capability when it first needs it, unless that would conflict");
    (!places.is_empty()).then(|| report.help("declare its capabilities with GetCapabilities in info.nut"))
}

/// The Script Communication Protocol library talks to AIs through their signs, which every script sees.
pub(super) fn shared_protocol(scripts: &[Applicant]) -> Option<Diagnostic> {
    let is_protocol =
        |library: &str| library.rsplit('.').next().is_some_and(|name| name.eq_ignore_ascii_case("scplib"));
    let users: Vec<_> = scripts
        .iter()
        .filter_map(|script| {
            Some((&*script.name, &script.imports.iter().find(|(name, _)| is_protocol(name))?.1))
        })
        .collect();
    let names = and_list(users.iter().map(|&(name, _)| name));
    let warning = Diagnostic::warning(
        "shared-scp",
        format!("{names} each use the Script Communication Protocol (SCP)"),
    )
    .note("they will take each other's messages from AIs");
    let located = users.iter().fold(warning, |warning, &(name, place)| {
        warning.at(place.clone(), format!("{name} imports it here"))
    });
    (users.len() > 1).then_some(located)
}

impl Refusal {
    /// How the warning ends, after "which".
    pub fn reason(&self) -> String {
        match self {
            Refusal::Denied => "--deny took from this script".to_owned(),
            Refusal::Undeclared => "this script does not declare".to_owned(),
            Refusal::TooOld => "--assume-defaults does not give to this API version".to_owned(),
            Refusal::HeldBy(script) => format!("{script} holds"),
        }
    }

    /// The line for the script's log.
    pub fn warning(&self, method: &Method, capability: &Capability) -> String {
        let reason = self.reason();
        format!("{method} fails with ERR_CAPABILITY_MISSING: it needs {capability}, which {reason}")
    }
}

fn and_list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut names: Vec<_> = names.collect();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last.to_owned() } else { format!("{} and {last}", names.join(", ")) }
}

/// An argument as it has to be typed in a shell.
fn quoted(argument: String) -> String {
    let is_plain = argument.chars().all(|c| c.is_alphanumeric() || "_-.:/".contains(c));
    if is_plain { argument } else { format!("'{}'", argument.replace('\'', r"'\''")) }
}
