//! Describes a savegame or a run save. Its list of NewGRFs is shown even if they cannot be found.

use std::path::Path;

use coupler_content::Config;
use coupler_content::newgrf::md5_text;
use coupler_diagnostics::Diagnostic;
use coupler_host::History;
use coupler_report::Report;
use coupler_report::inspection::{Company, Inspection, NeededNewGrf, SavedGame, SavedScript};
use coupler_world::{Setting, World};

use super::Options;
use crate::args::Selection;
use crate::newgrfs::NewGrfs;
use crate::results;
use crate::saved::Saved;

pub fn inspect(options: &Options, path: &Path, report: &mut Report) -> Result<Vec<Diagnostic>, Diagnostic> {
    let saved = Saved::read(path)?;
    let needed = saved.newgrfs().iter().map(|it| NeededNewGrf {
        grfid: it.id().to_string(),
        md5: md5_text(it.md5),
        filename: it.filename.clone(),
        version: it.version,
        parameters: it.params.clone(),
    });
    let mut game = SavedGame {
        path: path.to_string_lossy().into_owned(),
        version: saved.version(),
        seed: saved.history().map(History::seed),
        ticks: saved.history().map(History::ticks),
        newgrfs: needed.collect(),
        scripts: saved.history().map(run_scripts).unwrap_or_default(),
        ..SavedGame::default()
    };
    let selection = Selection { savegame: Some(path.into()), ..options.selection() };
    let content: Vec<_> = options.content.iter().cloned().chain(saved.earlier_content()).collect();
    let found =
        NewGrfs::find(&selection, &Config::default(), &content, Some(&saved), options.language.as_deref());
    let outcome = found.and_then(|mut newgrfs| {
        let (world, _) = saved.into_world(&mut newgrfs)?;
        describe(&world, &mut game);
        report.world = Some(results::world(&world, Some(path)));
        let diagnostics;
        (report.newgrfs, diagnostics) = newgrfs.results(false);
        Ok(diagnostics)
    });
    report.inspection = Some(Inspection::Savegame(game));
    outcome
}

fn run_scripts(history: &History) -> Vec<SavedScript> {
    let scripts = history.scripts().map(|it| SavedScript {
        name: it.name.into(),
        company: it.company.map(|company| company.0),
        version: Some(it.version),
        settings: it.settings.clone(),
        has_data: it.has_data,
    });
    scripts.collect()
}

fn describe(world: &World, game: &mut SavedGame) {
    game.paused = world.is_paused();
    if game.version.is_some() {
        let ais = world.saved_ais().running.iter().map(|(company, ai)| (Some(company.0), ai));
        let scripts = world.saved_script().map(|script| (None, script)).into_iter().chain(ais);
        game.scripts.extend(scripts.map(|(company, it)| SavedScript {
            name: it.name.clone(),
            company,
            version: it.version,
            settings: it.settings.iter().cloned().collect(),
            has_data: it.data.is_some(),
        }));
    }
    let companies = world
        .companies()
        .iter()
        .filter_map(|(id, _)| Some(Company { id: id.0, name: world.company_name(id)? }));
    game.companies = companies.collect();
    for kind in world.economy().industries().iter().filter_map(|(id, _)| world.industry_type(id)) {
        *game.industries.entry(kind.name.clone()).or_default() += 1;
    }
    let settings = Setting::all().map(|setting| (setting.definition(), world.settings().get(setting)));
    game.settings =
        settings.filter(|(it, value)| it.default != *value).map(|(it, value)| (it.name, value)).collect();
}
