//! The world and the host's results, as the report's plain data.

use std::path::Path;

use coupler_host::{ScriptResult, State};
use coupler_report as report;
use coupler_script_api::Holding;
use coupler_world::World;

pub fn date(world: &World) -> String {
    world.clock().economy.ymd().to_string()
}

pub fn world(world: &World, savegame: Option<&Path>) -> report::World {
    report::World {
        savegame: savegame.map(|path| path.to_string_lossy().into_owned()),
        climate: format!("{:?}", world.settings().climate()).to_lowercase(),
        width: world.map().width(),
        height: world.map().height(),
        date: date(world),
        towns: world.economy().towns().len() as u64,
        industries: world.economy().industries().len() as u64,
        companies: world.companies().len() as u64,
        vehicles: world.transport().vehicles.values().filter(|vehicle| vehicle.is_primary).count() as u64,
    }
}

pub fn script(result: ScriptResult, log: Vec<report::LogLine>) -> report::Script {
    let done = result.calls.iter().filter(|(_, calls)| calls.done > 0);
    let failed = result.calls.iter().filter(|(_, calls)| calls.failed > 0);
    let cost = report::Cost {
        operations: result.operations,
        commands: result.commands(),
        failed_commands: result.failed_commands(),
        commands_by_method: done.map(|(method, calls)| (method.clone(), calls.done)).collect(),
        failed_by_method: failed.map(|(method, calls)| (method.clone(), calls.failed)).collect(),
        busy_ticks: result.busy_ticks,
        peak_memory: result.peak_memory as u64,
    };
    let work = result.work.into_iter().map(|work| report::Work {
        kind: work.kind.into(),
        count: work.entries.len() as u64,
        entries: work
            .entries
            .into_iter()
            .map(|it| report::Entry { subject: it.subject, text: it.text })
            .collect(),
    });
    report::Script {
        name: result.info.name,
        short_name: result.info.short_name,
        version: result.info.version.into(),
        api_version: result.info.api_version.to_string(),
        path: result.info.package.location().into(),
        state: match result.state {
            State::Running => report::State::Running,
            State::Finished => report::State::Finished,
            State::Dead => report::State::Dead,
        },
        settings: result.settings.into_iter().map(|(name, value)| (name, value.into())).collect(),
        capabilities: result
            .capabilities
            .iter()
            .map(|held| (held.capability.to_string(), holding(held)))
            .collect(),
        cost,
        work: work.collect(),
        log_lines: result.log_lines,
        log,
    }
}

fn holding(held: &Holding) -> report::Holding {
    let place = held.evidence.as_ref().map(|evidence| &evidence.place).or(held.declared_at.as_ref());
    report::Holding {
        mode: held.mode.to_string(),
        origin: format!("{:?}", held.origin).to_lowercase(),
        method: held.evidence.as_ref().map(|evidence| evidence.method.to_string()),
        file: place.map(|place| place.source.name().into()),
        line: place.map(|place| place.line()),
    }
}
