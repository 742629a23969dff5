//! Putting industries on the map and taking them off it.

use super::site::survey;
use super::{ControlFlags, Industry, Input, NORMAL_LEVEL, Output};
use crate::command::ensure;
use crate::economy::{
    Event, IndustryKind, IndustryType, IndustryTypeId, Monthly, Notes, Plot, clearing, stations, towns,
};
use crate::{
    Area, CompanyId, Cost, Date, ErrorCode, Expense, IndustryId, Issuer, Money, Owner, Refusal, Slope,
    TileIndex, TownId, World, boards, price, setting,
};

/// Values of the setting `construction.raw_industry_construction`, which binds companies only.
const BUILT_LIKE_OTHERS: i64 = 1;
const PROSPECTED: i64 = 2;

const SITES_PROSPECTED: u32 = 5000;

impl World {
    /// What a company pays for an industry, or `None` if it may not have this type built.
    pub fn industry_cost(&self, kind: &IndustryType) -> Option<Money> {
        (self.may_build(false, kind) || self.may_prospect(false, kind)).then(|| cost(self, kind).amount)
    }

    /// Whether the deity, or else a company, may build a type at a place of its choice.
    pub fn may_build(&self, is_deity: bool, kind: &IndustryType) -> bool {
        is_deity || kind.kind() != IndustryKind::Raw || raw_rule(self) == BUILT_LIKE_OTHERS
    }

    pub fn may_prospect(&self, is_deity: bool, kind: &IndustryType) -> bool {
        is_deity || (kind.kind() == IndustryKind::Raw && raw_rule(self) == PROSPECTED)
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

fn builder(issuer: Issuer) -> Owner {
    issuer.company.map_or(Owner::Deity, Owner::Company)
}

/// The first layout after number `after` that fits a place, or the objection to the last one tried.
fn fit<'k>(
    world: &World,
    kind: &'k IndustryType,
    at: TileIndex,
    after: usize,
    tries: usize,
    builder: Owner,
) -> Result<(&'k [Plot], TownId), ErrorCode> {
    let mut objection = ErrorCode::SiteUnsuitable;
    for layout in kind.layouts.iter().cycle().skip(after + 1).take(tries) {
        match survey(world, kind, at, layout, builder) {
            Ok(town) => return Ok((layout, town)),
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
) -> Result<Cost, Refusal> {
    let kind = world.base_data().industry_type(kind).ok_or(ErrorCode::Unknown)?;
    ensure(world.may_build(issuer.is_deity(), kind) && world.map.is_valid(at), ErrorCode::Unknown)?;
    fit(world, kind, at, layout.into(), kind.layouts.len(), builder(issuer))?;
    Ok(cost(world, kind))
}

pub(in crate::economy) fn check_prospecting(
    world: &World,
    issuer: Issuer,
    kind: IndustryTypeId,
) -> Result<Cost, Refusal> {
    let kind = world.base_data().industry_type(kind).ok_or(ErrorCode::Unknown)?;
    ensure(world.may_prospect(issuer.is_deity(), kind), ErrorCode::Unknown)?;
    Ok(cost(world, kind))
}

pub(in crate::economy) fn build(
    world: &mut World,
    issuer: Issuer,
    kind: IndustryTypeId,
    at: TileIndex,
    layout: u8,
) -> Option<IndustryId> {
    let data = world.data();
    let kind = data.industry_type(kind)?;
    let (layout, town) = fit(world, kind, at, layout.into(), kind.layouts.len(), builder(issuer)).ok()?;
    open(world, kind, at, layout, town, issuer.company)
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
    open_anywhere(world, kind, issuer.company, SITES_PROSPECTED, kind.layouts.len())
}

/// Opens an industry on the first of some random sites that one of some layouts fits.
pub(super) fn open_anywhere(
    world: &mut World,
    kind: &IndustryType,
    founder: Option<CompanyId>,
    sites: u32,
    layouts: usize,
) -> Option<IndustryId> {
    let (at, (layout, town)) = (0..sites).find_map(|_| {
        let at = TileIndex(world.random.below(world.map.size()));
        let after = world.random.below(kind.layouts.len() as u32) as usize;
        Some((at, fit(world, kind, at, after, layouts, Owner::Town).ok()?))
    })?;
    open(world, kind, at, layout, town, founder)
}

fn open(
    world: &mut World,
    kind: &IndustryType,
    north: TileIndex,
    layout: &[Plot],
    town: TownId,
    founder: Option<CompanyId>,
) -> Option<IndustryId> {
    let id = world.economy.industries().next_id()?;
    let (mut area, mut clears_company_road) = (Area::single(north), false);
    for (part, (dx, dy)) in layout.iter().filter_map(|plot| Some((plot.tile?, plot.offset))) {
        let at = world.map.offset(north, dx, dy)?;
        clears_company_road |= world.map.tile(at).owner().company().is_some();
        towns::demolish_house(world, at);
        world.map.set_tile(at, world.map.tile(at).with_industry(id, part));
        world.economy.visits.add(at);
        (area.width, area.height) = (area.width.max(dx as u32 + 1), area.height.max(dy as u32 + 1));
    }
    if clears_company_road {
        world.transport.recount_infrastructure(&world.map);
    }
    // In the smooth economy an industry starts with between half and one and a half of the usual rate.
    let varies = world.settings.is_on(setting!("economy.type"));
    let output = |(cargo, usual): (_, u8)| {
        let rate =
            if varies { (u32::from(usual) * (128 + world.random.below(256)) / 256) as u8 } else { usual };
        Output { cargo, rate, waiting: 0, supply: Monthly::default() }
    };
    let industry = Industry {
        kind: kind.id,
        area,
        town,
        station: None,
        inputs: kind.takes().map(|cargo| Input { cargo, waiting: 0, last_accepted: Date(0) }).collect(),
        outputs: kind.makes().map(output).collect(),
        level: NORMAL_LEVEL,
        control: ControlFlags::default(),
        exclusive_supplier: None,
        exclusive_consumer: None,
        founder,
        built: world.clock.calendar.date(),
        last_production_year: world.clock.economy.ymd().year,
        notes: Notes::default(),
        beat: world.random.next_u32() as u16,
    };
    world.economy.industries.enlist(&world.map, id, industry);
    world.announce(Event::IndustryOpened(id));
    Some(id)
}

pub(in crate::economy) fn demolish(world: &mut World, id: IndustryId) -> Option<()> {
    crate::economy::flows::forget_industry(world, id);
    let industry = world.economy.industries.delist(&world.map, id)?;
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
