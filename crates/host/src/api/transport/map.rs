//! `GSMap`, and what `GSTile` says about land and water.

use coupler_world::{
    Climate, Ground, Map, Owner, Price, RoadLayer, Slope, Tile, TileIndex, TileKind, WaterClass, WaterKind,
    World, price,
};

use super::view::{View, mode, view};
use crate::api::measures::distance;
use crate::bind::prelude::*;

const SLOPE_INVALID: i64 = 0xFFFF;
const TERRAIN_SNOW: u8 = 3;
const CORNERS: u32 = 0x0F;
const HALF_TILE: u32 = 0x20;

/// In the order of `GSTile.BuildType`.
const BUILD_PRICES: [Price; 9] = [
    price!("build_foundation"),
    price!("terraform"),
    price!("build_trees"),
    price!("clear_grass"),
    price!("clear_rough"),
    price!("clear_rocks"),
    price!("clear_fields"),
    price!("clear_house"),
    price!("clear_water"),
];

/// A tile argument, if it is on the map.
pub(super) fn valid(map: &Map, tile: u32) -> Option<TileIndex> {
    Some(TileIndex(tile)).filter(|&at| map.is_valid(at))
}

/// Binds a question about one tile. What is off the map is void, and passes no test.
pub(super) fn tile_test(b: &mut Bindings, method: &str, test: impl Fn(Tile) -> bool + 'static) {
    b.bind(method, move |cx: &mut Ctx, tile: u32| test(cx.world.map().tile(TileIndex(tile))));
}

/// Binds a number about one tile, which is `missing` off the map or where `read` has none.
pub(super) fn tile_number<N: Into<i64>>(
    b: &mut Bindings,
    method: &str,
    missing: i64,
    read: impl Fn(&Map, TileIndex) -> Option<N> + 'static,
) {
    b.bind(method, move |cx: &mut Ctx, tile: u32| {
        let map = cx.world.map();
        valid(map, tile).and_then(|at| read(map, at)).map_or(missing, N::into)
    });
}

/// The entry of a table of prices, or -1 past its ends.
pub(super) fn listed_price(world: &World, prices: &[Price], index: i32) -> i64 {
    usize::try_from(index).ok().and_then(|index| prices.get(index)).map_or(-1, |&price| world.price(price))
}

pub(super) fn bind(b: &mut Bindings) {
    bind_geometry(b);
    bind_ground(b);
    bind_slopes(b);
}

fn bind_geometry(b: &mut Bindings) {
    tile_test(b, "GSMap.IsValidTile", |tile| tile.kind() != TileKind::Void);
    b.bind("GSMap.GetMapSize", |cx: &mut Ctx| cx.world.map().size());
    b.bind("GSMap.GetMapSizeX", |cx: &mut Ctx| cx.world.map().width());
    b.bind("GSMap.GetMapSizeY", |cx: &mut Ctx| cx.world.map().height());
    tile_number(b, "GSMap.GetTileX", -1, |map, at| Some(map.xy(at).0));
    tile_number(b, "GSMap.GetTileY", -1, |map, at| Some(map.xy(at).1));
    tile_number(b, "GSMap.DistanceFromEdge", -1, |map, at| Some(map.distance_from_edge(at)));
    // Scripts pass negative numbers to get offsets between tiles.
    b.bind("GSMap.GetTileIndex", |cx: &mut Ctx, x: u32, y: u32| {
        y.wrapping_mul(cx.world.map().width()).wrapping_add(x)
    });
    for (method, measure) in [
        ("GSMap.DistanceManhattan", Map::distance_manhattan as fn(&Map, _, _) -> _),
        ("GSMap.DistanceMax", Map::distance_max),
        ("GSMap.DistanceSquare", Map::distance_square),
        ("GSTile.GetDistanceManhattanToTile", Map::distance_manhattan),
        ("GSTile.GetDistanceSquareToTile", Map::distance_square),
    ] {
        b.bind(method, move |cx: &mut Ctx, from: u32, to: u32| distance(cx.world.map(), from, to, measure));
    }
}

fn bind_ground(b: &mut Bindings) {
    let is_open =
        |tile: Tile, class| tile.water_kind() == Some(WaterKind::Open) && tile.water_class() == Some(class);
    tile_test(b, "GSTile.IsSeaTile", move |tile| is_open(tile, WaterClass::Sea));
    tile_test(b, "GSTile.IsRiverTile", move |tile| is_open(tile, WaterClass::River));
    tile_test(b, "GSMarine.IsCanalTile", move |tile| is_open(tile, WaterClass::Canal));
    tile_test(b, "GSTile.IsWaterTile", |tile| tile.kind() == TileKind::Water && !tile.is_coast());
    tile_test(b, "GSTile.IsCoastTile", Tile::is_coast);
    tile_test(b, "GSTile.IsStationTile", |tile| tile.kind() == TileKind::Station);
    tile_test(b, "GSTile.IsHouseTile", |tile| tile.kind() == TileKind::House);
    tile_test(b, "GSTile.HasTreeOnTile", |tile| tile.kind() == TileKind::Trees);
    tile_test(b, "GSTile.IsFarmTile", |tile| tile.ground() == Some(Ground::Fields));
    tile_test(b, "GSTile.IsRockTile", |tile| tile.ground_under_snow() == Some(Ground::Rocks));
    tile_test(b, "GSTile.IsRoughTile", |tile| tile.ground_under_snow() == Some(Ground::Rough));
    tile_test(b, "GSTile.IsSnowTile", |tile| tile.ground() == Some(Ground::Snow));
    tile_test(b, "GSTile.IsDesertTile", |tile| tile.ground() == Some(Ground::Desert));
    b.bind("GSTile.GetTerrainType", |cx: &mut Ctx, tile: u32| {
        valid(cx.world.map(), tile).map_or(0, |at| terrain_type(cx.world, at))
    });
    b.bind("GSTile.GetOwner", |cx: &mut Ctx, tile: u32| {
        let owner = cx.world.map().tile(TileIndex(tile)).owner().company();
        owner.filter(|&company| cx.world.companies().contains(company)).map_or(-1, i64::from)
    });
    b.bind("GSTile.HasTransportType", |cx: &mut Ctx, tile: u32, transport: i32| {
        mode(transport).is_some_and(|mode| cx.world.map().carries(TileIndex(tile), mode))
    });
    b.bind("GSTile.IsBuildable", |cx: &mut Ctx, tile: u32| is_buildable(view(cx), TileIndex(tile)));
    b.bind("GSTile.IsBuildableRectangle", is_buildable_rectangle);
    b.bind("GSTile.GetBuildCost", |cx: &mut Ctx, what: i32| listed_price(cx.world, &BUILD_PRICES, what));
}

fn bind_slopes(b: &mut Bindings) {
    tile_number(b, "GSTile.GetSlope", SLOPE_INVALID, |map, at| Some(map.slope(at).0));
    tile_number(b, "GSTile.GetMinHeight", -1, |map, at| Some(map.min_height(at)));
    tile_number(b, "GSTile.GetMaxHeight", -1, |map, at| Some(map.max_height(at)));
    b.bind("GSTile.GetCornerHeight", |cx: &mut Ctx, tile: u32, corner: u32| {
        let map = cx.world.map();
        valid(map, tile).and_then(|at| map.corners(at).get(corner as usize).copied()).map_or(-1, i64::from)
    });
    b.bind("GSTile.IsSteepSlope", |_: &mut Ctx, slope: u32| {
        u8::try_from(slope).is_ok_and(|it| Slope(it).is_steep())
    });
    b.bind("GSTile.IsHalftileSlope", |_: &mut Ctx, slope: u32| slope <= 0xFF && slope & HALF_TILE != 0);
    b.bind("GSTile.GetComplementSlope", |_: &mut Ctx, slope: u32| match slope {
        ..=CORNERS => i64::from(slope ^ CORNERS),
        _ => SLOPE_INVALID,
    });
}

fn terrain_type(world: &World, at: TileIndex) -> u8 {
    let snow_line = world.snow_line();
    match world.settings().climate() {
        Climate::Tropic => world.map().tile(at).tropic_zone() as u8,
        Climate::Arctic if world.map().is_snowy(at, snow_line) => TERRAIN_SNOW,
        _ => 0,
    }
}

/// Whether building would clear the tile without being asked. That goes for a stub of road, too.
fn is_buildable(view: View, at: TileIndex) -> bool {
    let tile = view.world.map().tile(at);
    let is_spare_stub = || {
        let owner = tile.road_owner(RoadLayer::Road);
        tile.is_plain_road()
            && tile.road_bits(RoadLayer::Road).is_power_of_two()
            && tile.road_type(RoadLayer::Tram).is_none()
            && (owner == Owner::Town || owner == view.company().map_or(Owner::Deity, Owner::Company))
    };
    view.is_valid()
        && (matches!(tile.kind(), TileKind::Clear | TileKind::Trees) || tile.is_coast() || is_spare_stub())
}

fn is_buildable_rectangle(cx: &mut Ctx, tile: u32, width: i64, height: i64) -> Answer<bool> {
    let Some(north) = valid(cx.world.map(), tile).filter(|_| width >= 0 && height >= 0) else {
        return Ok(false);
    };
    if width == 0 || height == 0 {
        return Ok(true);
    }
    let view = view(cx);
    // The void at the map's far edges is not buildable, so the part on the map decides.
    let side = |length: i64| u32::try_from(length).unwrap_or(u32::MAX);
    let area = coupler_world::Area { north, width: side(width), height: side(height) };
    let mut visited = 0;
    let is_all_buildable =
        view.world.map().tiles_in(area).inspect(|_| visited += 1).all(|at| is_buildable(view, at));
    cx.vm.exert(5 * visited)?;
    Ok(is_all_buildable)
}
