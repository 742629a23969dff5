//! Where an industry may be built.

use crate::economy::{IndustryType, Plot, Trait, towns};
use crate::{
    Climate, ErrorCode, IndustryId, Owner, Refusal, Slope, TileIndex, TileKind, TownId, TropicZone,
    WaterKind, World, landscape, setting,
};

/// Industries that avoid each other must be further apart than this along one axis.
const RIVAL_DISTANCE: u32 = 14;

fn require(condition: bool, otherwise: ErrorCode) -> Result<(), ErrorCode> {
    if condition { Ok(()) } else { Err(otherwise) }
}

fn objection(refusal: Refusal) -> ErrorCode {
    match refusal {
        Refusal::Error(code) => code,
        Refusal::Unsupported(_) => ErrorCode::AreaNotClear,
    }
}

/// Gives the town that an industry with its northern tile at `at` would belong to, or the game's objection.
pub(super) fn survey(
    world: &World,
    kind: &IndustryType,
    at: TileIndex,
    layout: &[Plot],
    builder: Owner,
) -> Result<TownId, ErrorCode> {
    let town = host_town(world, kind, at).ok_or(ErrorCode::Unknown)?;
    let place = |plot: &Plot| {
        let on_map = world.map.offset(at, plot.offset.0, plot.offset.1).filter(|&at| world.map.is_valid(at));
        on_map.ok_or(ErrorCode::SiteUnsuitable)
    };
    for plot in layout {
        check_plot(world, kind, plot, place(plot)?, builder)?;
    }
    for &wanted in &kind.site_rules {
        check_trait(world, wanted, at)?;
    }
    for plot in layout {
        require(suits_slope(world, plot, place(plot)?), ErrorCode::SiteUnsuitable)?;
    }
    require(world.economy.industries().next_id().is_some(), ErrorCode::Unknown)?;
    Ok(town)
}

fn host_town(world: &World, kind: &IndustryType, at: TileIndex) -> Option<TownId> {
    let industries = &world.economy.industries;
    let mut neighbours = industries.places.within(world.map.xy(at), RIVAL_DISTANCE);
    let has_rival =
        neighbours.any(|id| industries.pool.get(id).is_some_and(|it| kind.avoids.contains(&it.kind)));
    let id = world.closest_town(at)?;
    let town = world.economy.towns().get(id)?;
    let is_too_small = kind.has(Trait::LargeTown) && town.population < 1200;
    let is_too_far = kind.has(Trait::NearTown) && world.map.distance_max(town.centre, at) > 9;
    let is_second = !world.settings.is_on(setting!("economy.multiple_industry_per_town"))
        && industries
            .by_type
            .range((kind.id, id, IndustryId(0))..)
            .next()
            .is_some_and(|it| (it.0, it.1) == (kind.id, id));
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
    let is_in_its_element = tile.water_class().is_some() == kind.has(Trait::Offshore);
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
    let snow_line = world.settings.get(setting!("game_creation.snow_line_height"));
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

fn suits_slope(world: &World, plot: &Plot, at: TileIndex) -> bool {
    let slope = world.map.slope(at);
    let part = plot.tile.and_then(|part| world.base_data().industry_tile(part));
    part.map_or(slope == Slope::FLAT, |part| part.suits(slope))
}
