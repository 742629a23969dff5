//! Turns the scripts that `host` has checked into what the bundler takes.

use coupler_bundle::link::{File, MAIN_CLASS};
use coupler_bundle::{Script, Work};
use coupler_diagnostics::Diagnostic;
use coupler_host::{Checked, Code, Info, SourceFile, Sources};

pub fn is_bundle(info: &Info) -> bool {
    info.class == MAIN_CLASS
}

pub fn script(code: Code) -> Result<Script, Diagnostic> {
    let Code { own, libraries, chosen, denied, .. } = code;
    let info = &own.info;
    if is_bundle(info) {
        let error = Diagnostic::error("nested-bundle", format!("{} is a bundle already", info.name));
        return Err(error.help("select its scripts instead: --config with its coupler.toml does that"));
    }
    Ok(Script {
        short_name: info.short_name.clone(),
        oldest_loadable: info.oldest_loadable,
        api_version: info.api_version,
        settings: info.settings.clone(),
        chosen: chosen.into_iter().map(|(name, value)| (name.to_owned(), value)).collect(),
        denied: denied.iter().cloned().collect(),
        libraries: libraries.into_iter().map(|library| (library.info.import_name(), work(library))).collect(),
        work: work(own),
    })
}

/// A warning if the lints are sure that a member dies, which in the game would go unnoticed among the others.
pub fn doom(checked: &Checked, name: &str) -> Option<Diagnostic> {
    // The bundler mends language files, and itself names the methods that the game lacks.
    let is_fatal = |it: &Diagnostic| it.is_error() && !matches!(it.code, "unknown-string" | "unknown-method");
    let first = checked.lint(|info| info.name == name).into_iter().find(is_fatal)?;
    let warning =
        Diagnostic::warning("member-dies", format!("{name} is likely to die in the game: {}", first.message));
    let help = "the other scripts go on without it; `coupler check` shows all of its mistakes";
    Some(Diagnostic { labels: first.labels, ..warning }.help(help))
}

fn work(Sources { info, files }: Sources) -> Work {
    let Info { package, name, version, author, description, date, url, class, .. } = info;
    let files =
        files.into_iter().map(|SourceFile { path, source, tree }| File { path, source, tree }).collect();
    Work { package, name, version, author, description, date, url, class, files }
}
