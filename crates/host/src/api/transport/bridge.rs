//! `GSBridge` and `GSTunnel`, as far as they only read.

use coupler_world::transport::BridgeModel;
use coupler_world::{Map, Mode, Side, Tile, TileIndex, World, setting};

use super::map::{tile_number, tile_test};
use super::view::mode;
use crate::bind::prelude::*;

fn bridge(world: &World, id: u32) -> Option<&BridgeModel> {
    world.bridge_models().find(|&(number, _)| number == id).map(|(_, model)| model)
}

/// The lengths that a bridge can have, heads included.
fn lengths(world: &World, model: &BridgeModel) -> std::ops::RangeInclusive<i64> {
    model.shortest + 2
        ..=model.longest.min(world.settings().get(setting!("construction.max_bridge_length"))) + 2
}

/// Where a tunnel dug into a slope would come out.
fn tunnel_exit(map: &Map, from: TileIndex) -> Option<TileIndex> {
    // The two raised corners of a slope that rises towards each side.
    const RISING: [u8; 4] = [0b1100, 0b0110, 0b0011, 0b1001];
    let towards = Side::ALL.into_iter().find(|&side| map.slope(from).0 == RISING[side as usize])?;
    map.ray(from, towards)
        .take_while(|&at| map.is_valid(at))
        .find(|&at| map.min_height(at) == map.min_height(from))
}

pub(super) fn bind(b: &mut Bindings) {
    tile_test(b, "GSBridge.IsBridgeTile", Tile::is_bridge_head);
    tile_test(b, "GSTunnel.IsTunnelTile", Tile::is_tunnel_mouth);
    tile_number(b, "GSBridge.GetBridgeID", -1, |map, at| map.tile(at).bridge_type());
    tile_number(b, "GSBridge.GetBridgeType", -1, |map, at| map.tile(at).bridge_type());
    tile_number(b, "GSBridge.GetOtherBridgeEnd", -1, |map, at| {
        map.tile(at).bridge_type().and_then(|_| map.other_end(at))
    });
    tile_number(b, "GSTunnel.GetOtherTunnelEnd", -1, |map, at| match map.tile(at).is_tunnel_mouth() {
        true => map.other_end(at),
        false => tunnel_exit(map, at),
    });
    b.bind("GSBridge.IsValidBridge", |cx: &mut Ctx, id: u32| bridge(cx.world, id).is_some());
    b.bind("GSBridge.GetMaxSpeed", |cx: &mut Ctx, id: u32| {
        bridge(cx.world, id).map_or(-1, |it| i64::from(it.speed))
    });
    b.bind("GSBridge.GetMinLength", |cx: &mut Ctx, id: u32| {
        bridge(cx.world, id).map_or(-1, |it| *lengths(cx.world, it).start())
    });
    b.bind("GSBridge.GetMaxLength", |cx: &mut Ctx, id: u32| {
        bridge(cx.world, id).map_or(-1, |it| *lengths(cx.world, it).end())
    });
    b.bind("GSBridge.GetPrice", |cx: &mut Ctx, id: u32, length: i64| {
        bridge(cx.world, id)
            .map_or(-1, |it| cx.world.bridge_price(it, length.clamp(0, i32::MAX.into()) as u32))
    });
    b.bind("GSBridge.GetName", |cx: &mut Ctx, id: u32, vehicles: i32| -> Answer<_> {
        let carried = mode(vehicles).filter(|&mode| mode != Mode::Air).ok_or(Stop::PRECONDITION)?;
        Ok(bridge(cx.world, id).map(|model| match carried {
            Mode::Rail | Mode::Road => model.names[carried as usize].clone(),
            _ => "Aqueduct".into(),
        }))
    });
    b.list("GSBridgeList", |cx: &mut Ctx| cx.world.bridge_models().map(|(id, _)| id).collect::<Vec<_>>());
    b.list("GSBridgeList_Length", |cx: &mut Ctx, length: i64| {
        let fitting =
            cx.world.bridge_models().filter(|(_, model)| lengths(cx.world, model).contains(&length));
        fitting.map(|(id, _)| id).collect::<Vec<_>>()
    });
}
