//! The world and the host's results, as the report's plain data.

use std::path::Path;

use coupler_host::{ScriptResult, Session, State};
use coupler_report as report;
use coupler_script_api::Holding;
use coupler_world::World;
use coupler_world::boards::Site;
use coupler_world::economy::flows::{Ended, Flow};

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

/// The hash reads the whole map, and only JSON shows it.
pub fn run(session: &Session, seed: u64, wants_hash: bool) -> report::Run {
    let world = session.world();
    let state_hash = wants_hash.then(|| world.state_hash().to_string());
    report::Run { seed, ticks: session.ticks(), end_date: date(world), paused: world.is_paused(), state_hash }
}

/// The running flows, and then those that have ended.
pub fn flows(world: &World) -> Vec<report::Flow> {
    let describe = |flow: &Flow, ended: Option<&Ended>| {
        let (haul, (tiles, days)) = (flow.haul, flow.journey());
        let cargo = world.base_data().cargo(haul.cargo)?;
        let [from, to] = match ended {
            Some(ended) => ended.names.clone(),
            None => [world.site_name(haul.from)?, world.site_name(haul.to)?],
        };
        Some(report::Flow {
            estimated: flow.is_estimate(),
            company: haul.company.0,
            cargo: cargo.label.clone(),
            cargo_name: cargo.name.clone(),
            from: site(haul.from, from),
            to: site(haul.to, to),
            amount: haul.amount,
            tiles,
            days,
            delivered: flow.total.delivered,
            income: flow.total.income,
            ended: ended.map(|ended| world.clock().economy.calendar().split(ended.on).to_string()),
        })
    };
    let flows = world.economy().flows();
    let ended = flows.ended().iter().map(|ended| describe(&ended.flow, Some(ended)));
    flows.running().values().map(|flow| describe(flow, None)).chain(ended).flatten().collect()
}

pub fn sites(world: &World) -> Vec<report::Site> {
    world.sites().filter_map(|it| Some(site(it, world.site_name(it)?))).collect()
}

pub fn texts(session: &Session) -> Vec<report::SiteText> {
    let named = |(at, text)| Some(report::SiteText { site: site(at, session.world().site_name(at)?), text });
    session.site_texts().into_iter().filter_map(named).collect()
}

pub fn site(site: Site, name: String) -> report::Site {
    let kind = if matches!(site, Site::Town(_)) { "town" } else { "industry" };
    report::Site { kind, id: site.parts().1, name }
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
        company: result.company.map(|company| company.0),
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
