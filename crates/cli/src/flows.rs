//! Puts the flows and deliveries of a configuration file into the world.

use std::collections::BTreeMap;

use coupler_content::flows::{Delivery as Booking, Flow, Site as Written, SiteKind};
use coupler_content::{Config, Located};
use coupler_diagnostics::{Diagnostic, suggest};
use coupler_world::boards::Site;
use coupler_world::economy::flows::{Command, Delivery, Haul, Obstacle};
use coupler_world::economy::{self, Cargo};
use coupler_world::{CompanyId, IndustryId, Issuer, TownId, World};

const CODE: &str = "bad-flow";
/// How many alternatives a message offers.
const EXAMPLES: usize = 3;

/// A saved run may have flows already. Those that the file still declares go on as they are, or stay ended,
/// whatever has become of their names and IDs. A file that does not mention flows changes none.
pub fn declare(world: &mut World, config: &Config) -> Result<(), Diagnostic> {
    if let Some(are_used) = config.estimate_flows {
        give(world, Command::UseEstimates(are_used))?;
    }
    if !config.deliveries.is_empty() {
        let names = Names::of(world);
        for booking in &config.deliveries {
            give(world, Command::Book { ticks: booking.tick, delivery: names.delivery(world, booking)? })?;
        }
    }
    let Some(declared) = &config.flows else { return Ok(()) };
    let flows = world.economy().flows();
    let ended = flows.ended().iter().map(|ended| (None, &ended.flow));
    let mut earlier = BTreeMap::<_, Vec<_>>::new();
    for (id, flow) in ended.chain(flows.running().iter().map(|(id, flow)| (Some(id), flow))) {
        if let Some(label) = &flow.label {
            earlier.entry(label.clone()).or_default().push(id);
        }
    }
    let names = Names::of(world);
    for flow in declared {
        let label = label(flow);
        if earlier.get_mut(&label).and_then(Vec::pop).is_none() {
            let haul = names.haul(world, flow)?;
            give(world, Command::Add { haul, days: flow.days, label: Some(label) })?;
        }
    }
    earlier.into_values().flatten().flatten().try_for_each(|id| give(world, Command::Remove(id)))
}

fn give(world: &mut World, command: Command) -> Result<(), Diagnostic> {
    let outcome =
        world.apply(Issuer::USER, &coupler_world::Command::Economy(economy::Command::Flow(command)));
    outcome.map(drop).map_err(|_| Diagnostic::error("limit", "the world has no room for more flows"))
}

/// A declaration as one line.
fn label(flow: &Flow) -> String {
    let site = |site: &Located<Written>| match &site.value {
        Written::Numbered(kind, number) => format!("{} {number}", noun(Some(*kind))),
        Written::Named(kind, name) => format!("{} \"{name}\"", noun(*kind)),
    };
    let optional = |word, number: Option<u16>| number.map(|it| format!(", {word} {it}")).unwrap_or_default();
    let (company, days) = (optional("company", flow.company.value), optional("days", flow.days));
    let (amount, cargo) = (flow.amount.value, &flow.cargo.value);
    format!("{amount} {cargo} from {} to {}{company}{days}", site(&flow.from), site(&flow.to))
}

fn noun(kind: Option<SiteKind>) -> &'static str {
    match kind {
        Some(SiteKind::Town) => "town",
        Some(SiteKind::Industry) => "industry",
        None => "town or industry",
    }
}

fn kind(site: Site) -> SiteKind {
    match site {
        Site::Town(_) => SiteKind::Town,
        Site::Industry(_) => SiteKind::Industry,
    }
}

/// A site as the file could give it, such as `{ town = 3 }`.
fn by_number(site: Site) -> String {
    format!("`{{ {} = {} }}`", noun(Some(kind(site))), site.parts().1)
}

fn error<T>(at: &Located<T>, message: String) -> Diagnostic {
    at.blame(Diagnostic::error(CODE, message))
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// The towns and industries of a world.
struct Names {
    by_site: BTreeMap<Site, String>,
    by_lower_case: BTreeMap<String, Vec<Site>>,
}

impl Names {
    fn of(world: &World) -> Self {
        let by_site: BTreeMap<_, _> =
            world.sites().filter_map(|site| Some((site, world.site_name(site)?))).collect();
        let mut by_lower_case = BTreeMap::<_, Vec<_>>::new();
        by_site
            .iter()
            .for_each(|(&site, name)| by_lower_case.entry(name.to_lowercase()).or_default().push(site));
        Self { by_site, by_lower_case }
    }

    fn haul(&self, world: &World, flow: &Flow) -> Result<Haul, Diagnostic> {
        let cargo = cargo(world, &flow.cargo)?;
        let (from, to) = (self.site(&flow.from)?, self.site(&flow.to)?);
        let company = company(world, &flow.company);
        let haul = Haul { company, cargo: cargo.id, from, to, amount: flow.amount.value.into() };
        let what = cargo.name.to_lowercase();
        Err(match haul.obstacle(world) {
            None => return Ok(haul),
            Some(Obstacle::NoSuchCompany) => no_such_company(world, &flow.company),
            Some(Obstacle::NotProduced) => error(
                &flow.from,
                format!("{} makes no {what}", self.by_site[&from]),
            )
            .help(self.nearest(world, from, |site| world.produces(site, cargo.id))),
            Some(Obstacle::NotAccepted) => self.not_accepted(world, &flow.to, to, cargo),
            Some(Obstacle::SameIndustry) => error(&flow.to, "an industry takes nothing from itself".into()),
            Some(Obstacle::TooMuch) => error(&flow.amount, "this is more than a flow can carry".into()),
        })
    }

    fn delivery(&self, world: &World, booking: &Booking) -> Result<Delivery, Diagnostic> {
        let (cargo, to) = (cargo(world, &booking.cargo)?, self.site(&booking.to)?);
        let (company, amount) = (company(world, &booking.company), booking.amount.into());
        let delivery = Delivery { company, cargo: cargo.id, from: None, to, amount, days: None };
        match delivery.obstacle(world) {
            None => Ok(delivery),
            Some(Obstacle::NoSuchCompany) => Err(no_such_company(world, &booking.company)),
            Some(_) => Err(self.not_accepted(world, &booking.to, to, cargo)),
        }
    }

    fn not_accepted(&self, world: &World, written: &Located<Written>, to: Site, cargo: &Cargo) -> Diagnostic {
        error(written, format!("{} does not accept {}", self.by_site[&to], cargo.name.to_lowercase()))
            .help(self.nearest(world, to, |site| world.accepts(site, cargo.id)))
    }

    fn site(&self, written: &Located<Written>) -> Result<Site, Diagnostic> {
        let (wanted, name) = match &written.value {
            &Written::Numbered(wanted, number) => return self.numbered(written, wanted, number),
            Written::Named(wanted, name) => (*wanted, name.trim()),
        };
        let fits = |site: &Site| wanted.is_none_or(|wanted| wanted == kind(*site));
        let namesakes = self.by_lower_case.get(&name.to_lowercase()).into_iter().flatten().copied();
        let namesakes: Vec<_> = namesakes.filter(fits).collect();
        match namesakes[..] {
            [site] => Ok(site),
            [] => {
                let known =
                    || self.by_site.iter().filter(|(site, _)| fits(site)).map(|(_, name)| name.as_str());
                let part = name.to_lowercase();
                let containing = listed(
                    known()
                        .filter(|it| it.to_lowercase().contains(&part))
                        .take(EXAMPLES)
                        .map(|it| format!("`{it}`")),
                );
                let help = match suggest(name, known()) {
                    Some(close) => format!("did you mean `{close}`?"),
                    None if !containing.is_empty() => format!("names with that in them include {containing}"),
                    None => "`coupler check --format json` lists the towns and industries".into(),
                };
                Err(error(written, format!("no {} is called `{name}`", noun(wanted))).help(help))
            }
            _ => Err(error(written, format!("{} places are called `{name}`", namesakes.len()))
                .help(format!("choose one of {}", listed(namesakes.into_iter().map(by_number))))),
        }
    }

    fn numbered(
        &self,
        written: &Located<Written>,
        wanted: SiteKind,
        number: u16,
    ) -> Result<Site, Diagnostic> {
        let site = match wanted {
            SiteKind::Town => Site::Town(TownId(number)),
            SiteKind::Industry => Site::Industry(IndustryId(number)),
        };
        if self.by_site.contains_key(&site) {
            return Ok(site);
        }
        let help = match self.by_site.keys().rfind(|&&site| kind(site) == wanted) {
            Some(last) => format!("the highest ID is {}", last.parts().1),
            None => "the world has none at all".into(),
        };
        Err(error(written, format!("there is no {} {number}", noun(Some(wanted)))).help(help))
    }

    /// Advice on the sites around an unsuitable one that would do.
    fn nearest(&self, world: &World, around: Site, suits: impl Fn(Site) -> bool) -> String {
        let distance =
            |site| Some(world.map().distance_manhattan(world.site_tile(site)?, world.site_tile(around)?));
        let mut sites: Vec<_> = self.by_site.iter().collect();
        sites.sort_by_cached_key(|&(&site, _)| distance(site));
        let suitable = sites.into_iter().filter(|&(&site, _)| suits(site)).take(EXAMPLES);
        match listed(suitable.map(|(&site, name)| format!("{name} {}", by_number(site)))) {
            none if none.is_empty() => "nothing in this world does".into(),
            some => format!("the nearest that do: {some}"),
        }
    }
}

/// Without a number it is the first human company.
fn company(world: &World, written: &Located<Option<u16>>) -> CompanyId {
    let first = world.companies().iter().min_by_key(|(_, company)| company.is_ai).map(|(id, _)| id);
    let given = written.value.map(|number| CompanyId(number.try_into().unwrap_or(u8::MAX)));
    given.or(first).unwrap_or_default()
}

fn no_such_company(world: &World, written: &Located<Option<u16>>) -> Diagnostic {
    error(written, format!("there is no company {}", written.value.unwrap_or_default()))
        .help(format!("the world has {}", listed(world.companies().ids().map(|id| id.to_string()))))
}

fn cargo<'w>(world: &'w World, written: &Located<String>) -> Result<&'w Cargo, Diagnostic> {
    let (cargoes, text) = (world.base_data().cargoes(), written.value.trim());
    let spellings = |cargo: &'w Cargo| [cargo.label.as_str(), cargo.name.as_str()];
    let found = cargoes.iter().find(|&cargo| spellings(cargo).iter().any(|it| it.eq_ignore_ascii_case(text)));
    found.ok_or_else(|| {
        let help = match suggest(text, cargoes.iter().flat_map(spellings)) {
            Some(close) => format!("did you mean `{close}`?"),
            None => format!("this game has {}", listed(cargoes.iter().map(|cargo| cargo.label.clone()))),
        };
        error(written, format!("there is no cargo `{text}`")).help(help)
    })
}
