//! Describes a Game Script, an AI or a library. Of its code only `info.nut` or `library.nut` runs.

use std::path::Path;

use coupler_content::{Kind, Package, Search};
use coupler_diagnostics::Diagnostic;
use coupler_host::{Info, Selection, Verdict};
use coupler_report::Report;
use coupler_report::inspection::{self, Inspection};
use coupler_script_api::Role;
use coupler_world::World;

use super::Options;
use crate::results;

/// Far more than any description needs.
const MEMORY_LIMIT: usize = 64 << 20;

pub fn inspect(options: &Options, report: &mut Report) -> Result<Vec<Diagnostic>, Diagnostic> {
    let path = Path::new(&options.file);
    let package = path.exists().then(|| Package::open(path)).transpose()?;
    if let Some(library) = package.as_ref().filter(|it| it.kind() == Kind::Library) {
        let files =
            library.files().into_iter().filter(|file| file.to_lowercase().ends_with(".nut")).collect();
        return Ok(match Info::read(library, MEMORY_LIMIT) {
            Ok(info) => {
                report.inspection = Some(Inspection::Script(describe(&info, Vec::new(), files)));
                Vec::new()
            }
            Err(fault) => vec![fault],
        });
    }
    let (search, world) = (Search::new(options.content.clone()), World::builtin());
    let check = |selection| {
        coupler_host::check(&Selection { is_new_game: true, ..selection }, search.clone(), &world)
    };
    let name = || vec![options.file.clone()];
    let mut checked = match package {
        Some(package) => check(Selection { packages: vec![package], ..Selection::default() }),
        None => check(Selection { scripts: name(), ..Selection::default() }),
    };
    if checked.verdict == Verdict::BadInput {
        let as_ai = Some(check(Selection { ais: name(), ..Selection::default() }));
        checked = as_ai.filter(|it| it.verdict != Verdict::BadInput).unwrap_or(checked);
    }
    if let Some(error) =
        checked.diagnostics.iter().find(|it| it.is_error() && checked.verdict == Verdict::BadInput)
    {
        let mut error = error.clone();
        if error.code == "script-not-found" {
            error.message =
                format!("`{}` is no file, and no installed NewGRF or script has that name", options.file);
        }
        return Err(error);
    }
    report.scripts =
        checked.results().into_iter().map(|result| results::script(result, Vec::new())).collect();
    report.inspection = checked.code().first().map(|code| {
        let imports =
            code.libraries.iter().map(|it| format!("{} {}", it.info.import_name(), it.info.version));
        let files = code.own.files.iter().map(|file| file.path.clone());
        Inspection::Script(describe(&code.own.info, imports.collect(), files.collect()))
    });
    Ok(checked.diagnostics)
}

fn describe(info: &Info, imports: Vec<String>, files: Vec<String>) -> inspection::Package {
    let role = if info.role == Role::Ai { "AI" } else { "Game Script" };
    let settings = info.settings.iter().map(|it| inspection::Setting {
        name: it.name.clone(),
        description: it.description.clone(),
        min: it.min,
        max: it.max,
        default: it.default,
        value_names: it.labels.clone(),
    });
    let language =
        |file: String| Some(file.rsplit('/').next()?.to_lowercase().strip_suffix(".txt")?.to_owned());
    inspection::Package {
        kind: if info.package.kind() == Kind::Library { format!("{role} library") } else { role.into() },
        name: info.name.clone(),
        short_name: info.short_name.clone(),
        author: info.author.clone(),
        description: info.description.clone(),
        date: info.date.clone(),
        url: info.url.clone(),
        version: info.version,
        min_version: info.oldest_loadable,
        api_version: info.api_version.to_string(),
        path: info.package.location().into(),
        settings: settings.collect(),
        imports,
        languages: info.package.list("lang").into_iter().filter_map(language).collect(),
        files,
    }
}
