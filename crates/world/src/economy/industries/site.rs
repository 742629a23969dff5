//! Where an industry may be built.

use super::Industry;
use super::callbacks::numbers::{LOCATION, SLOPE};
use super::callbacks::{About, consult};
use crate::economy::{IndustryType, Plot, Trait, towns};
use crate::{
    Climate, ErrorCode, Owner, Refusal, Slope, TileIndex, TileKind, TownId, TropicZone, WaterKind, World,
    landscape, setting,
};

/// Industries that avoid each other must be further apart than this along one axis.
const RIVAL_DISTANCE: u32 = 14;
/// In property 0D of a tile.
const LAND_OR_WATER: u8 = 0x20;

fn require(condition: bool, otherwise: ErrorCode) -> Result<(), ErrorCode> {
    if condition { Ok(()) } else { Err(otherwise) }
}

fn objection(refusal: Refusal) -> ErrorCode {
    match refusal {
        Refusal::Error(code) => code,
        Refusal::Unsupported(_) => ErrorCode::AreaNotClear,
    }
}

/// Why an industry is to be built. The values are those that callbacks are told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    NewMap,
    /// Also what the deity builds.
    Chance,
    Funding,
    Prospecting,
}

/// An industry that is looking for a site.
#[derive(Clone, Copy)]
pub(super) struct Venture<'k> {
    pub kind: &'k IndustryType,
    pub founder: Owner,
    /// Who clears the land.
    pub builder: Owner,
    pub occasion: Occasion,
    /// Its random bits, and those of the callback that judges its site, come from this.
    pub seed: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Site {
    pub north: TileIndex,
    pub layout: usize,
    pub town: TownId,
}

/// Judges a layout with its northern tile at `north`, and gives the game's objection if it has one.
pub(super) fn survey(
    world: &World,
    venture: Venture,
    north: TileIndex,
    town: TownId,
    layout: usize,
) -> Result<Site, ErrorCode> {
    world.exert(100);
    let Venture { kind, builder, occasion, seed, .. } = venture;
    let plots = &kind.layouts[layout];
    let place = |plot: &Plot| {
        let on_map =
            world.map.offset(north, plot.offset.0, plot.offset.1).filter(|&at| world.map.is_valid(at));
        on_map.ok_or(ErrorCode::SiteUnsuitable)
    };
    for plot in plots {
        check_plot(world, kind, plot, place(plot)?, builder)?;
    }
    let planned = Industry { layout: layout as u8, ..venture.plan(world, north, town) };
    // The first number that the game's generator gives from the seed.
    let site_bits = seed.rotate_right(3).wrapping_sub(1);
    let about = About { industry: Some(&planned), at: Some(north), site_bits, ..About::kind(world, kind) };
    if !kind.uses(LOCATION) {
        kind.site_rules.iter().try_for_each(|&wanted| check_trait(world, wanted, north))?;
    } else if let Some(result) = consult(about, LOCATION, occasion as u32) {
        verdict(about, result)?;
    }
    let mut slopes_suit = true;
    for plot in plots {
        let Some(part) = plot.tile.and_then(|part| world.base_data().industry_tile(part)) else { continue };
        let about = About { at: Some(place(plot)?), part: Some(part), ..about };
        match consult(about, SLOPE, (occasion as u32) << 8 | layout as u32) {
            Some(result) if about.version() < 7 => require(result != 0, ErrorCode::SiteUnsuitable)?,
            Some(result) => verdict(about, result)?,
            None => slopes_suit &= part.suits(world.map.slope(place(plot)?)),
        }
    }
    require(slopes_suit, ErrorCode::SiteUnsuitable)?;
    require(world.economy.industries().next_id().is_some(), ErrorCode::Unknown)?;
    Ok(Site { north, layout, town })
}

/// What a callback says of a site. Its reasons are its own texts, or the game's, for which scripts have no codes.
fn verdict(about: About, result: u16) -> Result<(), ErrorCode> {
    match result {
        0x400 => Ok(()),
        ..0x400 if about.has_text(result) => Err(ErrorCode::NewGrfSupplied),
        ..0x400 | 0x402..=0x408 => Err(ErrorCode::Unknown),
        _ => Err(ErrorCode::SiteUnsuitable),
    }
}

/// The town that an industry would belong to, unless the type may not stand there in any layout.
pub(super) fn host_town(world: &World, kind: &IndustryType, at: TileIndex) -> Option<TownId> {
    world.exert(300);
    let industries = &world.economy.industries;
    let mut neighbours = industries.directory.within(world.map.xy(at), RIVAL_DISTANCE);
    let has_rival =
        neighbours.any(|id| industries.pool.get(id).is_some_and(|it| kind.avoids.contains(&it.kind)));
    let id = world.closest_town(at)?;
    let town = world.economy.towns().get(id)?;
    let is_too_small = kind.has(Trait::LargeTown) && town.population < 1200;
    let is_too_far = kind.has(Trait::NearTown) && world.map.distance_max(town.centre, at) > 9;
    let is_second = !world.settings.is_on(setting!("economy.multiple_industry_per_town"))
        && industries.directory.in_town(kind.id, id).next().is_some();
    (!has_rival && !is_second && !is_too_small && !is_too_far).then_some(id)
}

fn check_plot(
    world: &World,
    kind: &IndustryType,
    plot: &Plot,
    at: TileIndex,
    builder: Owner,
) -> Result<(), ErrorCode> {
    let tile = world.map.tile(at);
    if plot.tile.is_none() {
        let is_open_water = tile.water_kind() == Some(WaterKind::Open) && world.map.slope(at) == Slope::FLAT;
        return require(is_open_water, ErrorCode::SiteUnsuitable);
    }
    landscape::check_vacant(world, at).map_err(objection)?;
    let part = plot.tile.and_then(|part| world.base_data().industry_tile(part));
    let is_in_its_element = part.is_some_and(|part| part.slopes_refused & LAND_OR_WATER != 0)
        || tile.water_class().is_some() == kind.has(Trait::Offshore);
    require(is_in_its_element && !tile.has_bridge_above(), ErrorCode::SiteUnsuitable)?;
    if kind.has(Trait::InTown) || kind.has(Trait::LargeTown) {
        return require(tile.kind() == TileKind::House, ErrorCode::Unknown);
    }
    let gives_way = match tile.kind() {
        TileKind::Clear | TileKind::Trees => true,
        TileKind::Water => matches!(tile.water_kind(), Some(WaterKind::Open | WaterKind::Coast)),
        TileKind::House => kind.has(Trait::NearTown),
        // The deity may take up anyone's half road, but what opens by itself may not.
        _ if builder == Owner::Town && towns::is_road_end(tile) => {
            return require(tile.owner().company().is_none(), ErrorCode::OwnedByAnotherCompany);
        }
        _ if towns::is_road_end(tile) && tile.owner().company().is_none() => true,
        _ => return landscape::check_makes_way(world, builder.company(), at).map_err(objection),
    };
    require(gives_way, ErrorCode::AreaNotClear)
}

fn check_trait(world: &World, wanted: Trait, at: TileIndex) -> Result<(), ErrorCode> {
    let (zone, height) = (world.map.tile(at).tropic_zone(), i64::from(world.map.min_height(at)));
    let snow_line = i64::from(*world.snow_lines().end());
    let has_snow = world.settings.climate() == Climate::Arctic;
    match wanted {
        Trait::AboveSnow => require(!has_snow || height >= snow_line + 2, ErrorCode::Unknown),
        Trait::BelowSnow => require(!has_snow || height + 2 < snow_line, ErrorCode::SiteUnsuitable),
        Trait::Desert => require(zone == TropicZone::Desert, ErrorCode::Unknown),
        Trait::NotDesert => require(zone != TropicZone::Desert, ErrorCode::SiteUnsuitable),
        Trait::Rainforest => require(zone == TropicZone::Rainforest, ErrorCode::Unknown),
        Trait::Lowland => require(height <= 4, ErrorCode::Unknown),
        Trait::NearEdge => require(is_near_edge(world, at), ErrorCode::Unknown),
        Trait::SeaLevel => require(world.map.tile(at).height == 0, ErrorCode::Unknown),
        _ => Ok(()),
    }
}

/// The limit is for sides of 256 tiles, and grows with longer ones.
fn is_near_edge(world: &World, at: TileIndex) -> bool {
    let limit = world.settings.get(setting!("game_creation.oil_refinery_limit"));
    let void_rows = world.settings.get(setting!("construction.freeform_edges"));
    let is_near = |position: u32, side: u32| {
        let (position, side) = (i64::from(position) + 1, i64::from(side));
        (position - void_rows).min(side - 2 - position) < limit * (side / 256).max(1)
    };
    let (x, y) = world.map.xy(at);
    is_near(x, world.map.width()) || is_near(y, world.map.height())
}
