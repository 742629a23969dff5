//! `main-class`: `CreateInstance` names no class that the game can start.

use coupler_diagnostics::{Diagnostic, suggest};

use super::offering;
use crate::Subject;
use crate::names::{Base, Names};

const CODE: &str = "main-class";

pub(crate) fn unstartable(subject: &Subject, names: &Names) -> Option<Diagnostic> {
    if !subject.is_complete || names.has_computed_globals {
        return None;
    }
    let class = subject.main_class;
    let named_here = |found: Diagnostic| {
        found
            .at(subject.main_class_place.clone(), "this names the main class")
            .note("the script dies at its start")
    };
    if !names.is_global(class) {
        let found = named_here(Diagnostic::error(CODE, format!("the script has no class `{class}`")));
        let is_controller = |base| matches!(base, Base::Named("GSController" | "AIController"));
        let controllers =
            names.classes.iter().filter(|(_, it)| is_controller(it.base)).map(|(&name, _)| name);
        return Some(match controllers.min() {
            Some(controller) => found.help(format!("did you mean `{controller}`?")),
            None => offering(found, class, names.classes.keys().copied()),
        });
    }
    names.sole_class(class)?;
    let family = names.family(class)?;
    let may_start = names.is_global("Start")
        || names.has_computed_members && names.strings.contains("Start")
        || ["Start", "_get"].iter().any(|name| family.members.contains(name));
    (!may_start).then(|| {
        let found = named_here(Diagnostic::error(CODE, format!("the class {class} has no Start()")));
        found.help(match suggest("Start", family.members.iter().copied()) {
            Some(close) => format!("rename `{close}` to `Start`, which the game calls"),
            None => "add `function Start()`, which the game calls".into(),
        })
    })
}
