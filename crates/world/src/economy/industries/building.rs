//! Who may have an industry built, the search for its site, and taking it off the map.

use super::callbacks::numbers::AVAILABILITY;
use super::callbacks::{self, About, aside};
use super::opening_day::open;
use super::site::{Occasion, Site, Venture, host_town, survey};
use crate::command::ensure;
use crate::economy::{IndustryKind, IndustryType, IndustryTypeId, clearing, stations};
use crate::{
    Cost, ErrorCode, Expense, IndustryId, Issuer, Money, Owner, Refusal, Slope, TileIndex, World, boards,
    price, setting,
};

/// Values of the setting `construction.raw_industry_construction`, which binds companies only.
const BUILT_LIKE_OTHERS: i64 = 1;
const PROSPECTED: i64 = 2;

const SITES_PROSPECTED: u32 = 5000;
/// From version 8 on, callback 22 leaves the chance as it is with this result.
const USUAL_CHANCE: u16 = 0x100;

impl World {
    /// What a company pays for an industry, or `None` if companies may have no raw industries built.
    pub fn industry_cost(&self, kind: &IndustryType) -> Option<Money> {
        (kind.kind() != IndustryKind::Raw || raw_rule(self) != 0).then(|| cost(self, kind).amount)
    }

    /// Whether the deity, or else a company, may build a type at a place of its choice.
    pub fn may_build(&self, is_deity: bool, kind: &IndustryType) -> bool {
        (is_deity || kind.kind() != IndustryKind::Raw || raw_rule(self) == BUILT_LIKE_OTHERS)
            && is_available(self, is_deity, kind)
    }

    pub fn may_prospect(&self, is_deity: bool, kind: &IndustryType) -> bool {
        (is_deity || (kind.kind() == IndustryKind::Raw && raw_rule(self) == PROSPECTED))
            && is_available(self, is_deity, kind)
    }
}

fn is_available(world: &World, is_deity: bool, kind: &IndustryType) -> bool {
    chance(world, kind, if is_deity { Occasion::Chance } else { Occasion::Funding }, 1) != 0
}

/// A type's chance of being built, as its NewGRF changes it.
pub(super) fn chance(world: &World, kind: &IndustryType, occasion: Occasion, usual: u32) -> u32 {
    let about = About::kind(world, kind);
    match callbacks::consult(about, AVAILABILITY, occasion as u32) {
        Some(1..) if about.version() < 8 => 0,
        Some(result @ ..USUAL_CHANCE) if about.version() >= 8 => result.into(),
        Some(result) if result > USUAL_CHANCE => {
            about.unknown_result(AVAILABILITY, result);
            usual
        }
        _ => usual,
    }
}

fn raw_rule(world: &World) -> i64 {
    world.settings.get(setting!("construction.raw_industry_construction"))
}

fn cost(world: &World, kind: &IndustryType) -> Cost {
    let is_dear = kind.kind() == IndustryKind::Raw && raw_rule(world) == BUILT_LIKE_OTHERS;
    let base = world.price(if is_dear { price!("build_industry_raw") } else { price!("build_industry") });
    Cost::new(base.saturating_mul(kind.cost) >> 8, Expense::Other)
}

fn funded(kind: &IndustryType, issuer: Issuer, seed: u32) -> Venture<'_> {
    let founder = issuer.company.map_or(Owner::Deity, Owner::Company);
    let occasion = if issuer.is_deity() { Occasion::Chance } else { Occasion::Funding };
    Venture { kind, founder, builder: founder, occasion, seed }
}

/// The first of some layouts after number `after` that fits a place, or the objection to the last one tried.
fn fit(
    world: &World,
    venture: Venture,
    at: TileIndex,
    after: usize,
    tries: usize,
) -> Result<Site, ErrorCode> {
    let mut objection = ErrorCode::Unknown;
    let town = host_town(world, venture.kind, at).ok_or(objection)?;
    for layout in (0..venture.kind.layouts.len()).cycle().skip(after + 1).take(tries) {
        match survey(world, venture, at, town, layout) {
            Ok(site) => return Ok(site),
            Err(error) => objection = error,
        }
    }
    Err(objection)
}

pub(in crate::economy) fn check_building(
    world: &World,
    issuer: Issuer,
    kind: IndustryTypeId,
    at: TileIndex,
    layout: u8,
    seed: u32,
) -> Result<Cost, Refusal> {
    let kind = world.base_data().industry_type(kind).ok_or(ErrorCode::Unknown)?;
    ensure(world.may_build(issuer.is_deity(), kind) && world.map.is_valid(at), ErrorCode::Unknown)?;
    fit(world, funded(kind, issuer, seed), at, layout.into(), kind.layouts.len())?;
    Ok(cost(world, kind))
}

pub(in crate::economy) fn check_prospecting(
    world: &World,
    issuer: Issuer,
    kind: IndustryTypeId,
) -> Result<Cost, Refusal> {
    let kind = world.base_data().industry_type(kind).ok_or(ErrorCode::Unknown)?;
    ensure(world.may_prospect(issuer.is_deity(), kind) && !kind.layouts.is_empty(), ErrorCode::Unknown)?;
    Ok(cost(world, kind))
}

pub(in crate::economy) fn build(
    world: &mut World,
    issuer: Issuer,
    kind: IndustryTypeId,
    at: TileIndex,
    layout: u8,
    seed: u32,
) -> Option<IndustryId> {
    let data = world.data();
    let venture = funded(data.industry_type(kind)?, issuer, seed);
    let site = fit(world, venture, at, layout.into(), venture.kind.layouts.len()).ok()?;
    open(world, venture, site)
}

pub(in crate::economy) fn prospect(
    world: &mut World,
    issuer: Issuer,
    kind: IndustryTypeId,
) -> Option<IndustryId> {
    let data = world.data();
    let kind = data.industry_type(kind)?;
    if !issuer.is_deity() && world.random.next_u32() > kind.prospect {
        return None;
    }
    let occasion = if issuer.is_deity() { Occasion::Chance } else { Occasion::Prospecting };
    let venture = Venture { builder: Owner::Town, occasion, ..funded(kind, issuer, aside(world, 0)) };
    let site = (0..SITES_PROSPECTED).find_map(|_| try_somewhere(world, venture, kind.layouts.len()))?;
    open(world, venture, site)
}

fn try_somewhere(world: &mut World, venture: Venture, layouts: usize) -> Option<Site> {
    let at = TileIndex(world.random.below(world.map.size()));
    let after = world.random.below(venture.kind.layouts.len() as u32) as usize;
    fit(world, venture, at, after, layouts).ok()
}

/// Opens an industry that nobody asked for, on the first of some random sites that a random layout fits.
pub(super) fn open_anywhere(
    world: &mut World,
    kind: &IndustryType,
    occasion: Occasion,
    sites: u32,
) -> Option<IndustryId> {
    let (venture, site) = (0..sites).find_map(|_| {
        let venture =
            Venture { kind, founder: Owner::Nobody, builder: Owner::Town, occasion, seed: aside(world, 0) };
        Some((venture, try_somewhere(world, venture, 1)?))
    })?;
    open(world, venture, site)
}

pub(in crate::economy) fn demolish(world: &mut World, id: IndustryId) -> Option<()> {
    crate::economy::flows::forget_industry(world, id);
    let industry = world.economy.industries.delist(&world.map, id)?;
    super::add_totals(&mut world.economy.industries.made_by_closed, &industry);
    for at in world.map.tiles_in(industry.area) {
        let tile = world.map.tile(at);
        if tile.industry() == Some(id) || (tile.station().is_some() && tile.station() == industry.station) {
            match tile.water_class().filter(|_| world.map.slope(at) == Slope::FLAT) {
                Some(class) => world.map.set_tile(at, tile.flooded(class)),
                None => clearing::strip(world, at),
            }
        }
    }
    boards::forget_industry(world, id);
    if let Some(station) = industry.station {
        stations::remove_offshore(world, station);
    }
    Some(())
}
