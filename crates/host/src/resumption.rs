//! How a script's saved settings, data and texts meet the version of it that runs now.

use coupler_diagnostics::{Diagnostic, Severity};

use crate::run_save::Member;
use crate::selection::Prepared;

/// Gives a script what was kept for it. The answer is a warning if it does not take its data.
pub(crate) fn restore(script: &mut Prepared, member: &mut Member) -> Option<Diagnostic> {
    if member.version != script.info.version {
        member.acquired.clear();
    }
    member.settings.iter().for_each(|(name, &value)| script.settings.restore(name, value.into()));
    let data = member.data.as_ref()?;
    if script.info.can_load(data.version) {
        script.to_load = Some((data.version, data.value.clone()));
        return None;
    }
    let (info, version) = (&script.info, data.version);
    let message = format!("{} starts without its saved data, which is from version {version}", info.name);
    let note =
        format!("version {0} loads the data of versions {1} to {0}", info.version, info.oldest_loadable);
    Some(Diagnostic::warning("saved-data-dropped", message).note(note))
}

/// Records a script as it is about to start. The answer is a note if its strings have new numbers.
pub(crate) fn record(script: &mut Prepared, member: &mut Member) -> Option<Diagnostic> {
    let info = &script.info;
    member.name.clone_from(&info.name);
    member.version = info.version;
    member.location = info.package.location().to_owned();
    member.settings = script.settings.iter().map(|(name, value)| (name.to_owned(), value)).collect();
    // An AI has no texts.
    if script.seat.is_some() {
        return None;
    }
    let known = member.editions.len();
    script.edition = member.publish(info, &script.strings);
    (known > 0 && member.editions.len() > known).then(|| {
        let message = format!("{} numbers its strings differently from when the run was saved", info.name);
        Diagnostic::new(Severity::Note, "strings-renumbered", message)
            .note(
                "its earlier texts keep their wording here, where the game would show other strings for them",
            )
            .help("add new strings at the end of lang/english.txt, and remove none")
    })
}
