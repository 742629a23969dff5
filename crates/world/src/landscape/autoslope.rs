//! What becomes of a tile whose ground moves: it gets foundations, is cleared, or is in the way.

use super::ObjectKind;
use super::demolition::Intent;
use super::plan::Plan;
use crate::command::ensure;
use crate::{
    Deck, ErrorCode, Mode, Refusal, Shape, Side, StationPart, Tile, TileIndex, TileKind, price, setting,
};

/// The piece of track that cuts off each corner, in the order of a [`Shape`].
const CORNER_TRACKS: [u8; 4] = [0x10, 0x08, 0x20, 0x04];

/// The corner that a tile's only piece of track cuts off.
fn corner_of(tracks: u8) -> Option<usize> {
    CORNER_TRACKS.iter().position(|&track| track == tracks)
}

/// What a tile's tracks lie on.
#[derive(PartialEq)]
enum TrackBed {
    Whole(Deck),
    /// The height of a lone piece across a corner, whatever the rest of the tile is like.
    Corner(u8),
    /// Two parallel pieces: one at this corner and height, and the other a level lower.
    Stepped(usize, u8),
}

fn track_bed(shape: Shape, tracks: u8) -> Option<TrackBed> {
    let leaves = |side: Side| side.tracks() & tracks != 0;
    let peak = (0..4).find(|&corner| shape.0[corner] == shape.top())?;
    let has_peak = shape.is_steep() || shape.has_one_raised_corner();
    match corner_of(tracks) {
        Some(corner) if has_peak && corner == (peak + 2) % 4 => Some(TrackBed::Corner(shape.top() - 1)),
        Some(_) => shape.deck(leaves).map(|_| TrackBed::Corner(shape.top())),
        None if has_peak && tracks == CORNER_TRACKS[peak] | CORNER_TRACKS[(peak + 2) % 4] => {
            Some(TrackBed::Stepped(peak, shape.top()))
        }
        None => shape.deck(leaves).map(TrackBed::Whole),
    }
}

/// Whether foundations can keep what is on a tile as it is. Those under ways need building on slopes.
fn is_kept(tile: Tile, old: Shape, new: Shape, builds_on_slopes: bool) -> bool {
    let keeps_top = old.top() == new.top();
    let keeps_doors =
        |sides: &[Side]| builds_on_slopes && keeps_top && sides.iter().all(|&it| new.is_high(it));
    let (front, back) = (tile.facing(), tile.facing().opposite());
    match tile.kind() {
        TileKind::House => keeps_top && !new.is_steep(),
        TileKind::Industry => keeps_top && !new.is_steep() && !old.is_steep(),
        TileKind::Object => {
            matches!(
                tile.object(),
                Some((ObjectKind::Statue | ObjectKind::Headquarters | ObjectKind::NewGrf, _))
            ) && keeps_top
                && !new.is_steep()
                && !old.is_steep()
        }
        TileKind::Road | TileKind::Rail if tile.depot().is_some() => keeps_doors(&[front]),
        TileKind::Road if tile.is_level_crossing() => keeps_doors(&Side::ALL),
        TileKind::Road => {
            let deck = |shape: Shape| shape.deck(|side| tile.all_road_bits() & side.road_bit() != 0);
            builds_on_slopes && deck(new).is_some() && deck(new) == deck(old)
        }
        TileKind::Rail => {
            let bed = |shape| track_bed(shape, tile.tracks());
            // Track with the sea beside it must be able to stand on a level foundation.
            let stays_dry = !tile.has_wet_track_bed()
                || new.is_steep()
                || (!new.is_flat() && new.deck(|side| side.tracks() & tile.tracks() != 0).is_some());
            builds_on_slopes && stays_dry && bed(new).is_some() && bed(new) == bed(old)
        }
        TileKind::Station => match tile.station_part() {
            Some(StationPart::Airport) => keeps_doors(&[]),
            _ if tile.tracks() != 0 || tile.is_drive_through() => keeps_doors(&[front, back]),
            _ => tile.is_road_stop() && keeps_doors(&[front]),
        },
        TileKind::TunnelOrBridge => {
            let can_be_propped = tile.is_bridge_head() && tile.span_mode() != Some(Mode::Water);
            builds_on_slopes && can_be_propped && new.bridge_deck(front) == old.bridge_deck(front)
        }
        _ => false,
    }
}

/// Whether only the corner across from a lone piece of track moves, which the track does not rest on.
fn is_beside_track(tile: Tile, old: Shape, new: Shape) -> bool {
    corner_of(tile.tracks()).is_some_and(|corner| {
        old.ramp().is_none() && (0..4).all(|it| it == (corner + 2) % 4 || old.0[it] == new.0[it])
    })
}

impl Plan<'_> {
    pub fn reshape(&mut self, at: TileIndex, new: Shape) -> Result<(), Refusal> {
        let (map, settings) = (&self.world.map, &self.world.settings);
        let (tile, old) = (map.tile(at), map.shape(at));
        let is_kept = settings.is_on(setting!("construction.autoslope"))
            && is_kept(tile, old, new, settings.is_on(setting!("construction.build_on_slopes")))
            && !self.world.forbids_autoslope(at);
        if tile.is_plain_rail() {
            if map.is_half_flooded(at) {
                self.require_no_ship(at)?;
            }
            if corner_of(tile.tracks()).is_some() {
                self.put(at, tile.with_bare_track_bed());
            }
            if is_beside_track(tile, old, new) {
                self.pay(price!("clear_water"), map.is_half_flooded(at).into());
                return Ok(());
            }
            ensure(is_kept, ErrorCode::AreaNotClear)?;
        }
        if let Some(model) = self.world.newgrf_object(tile).filter(|model| is_kept && model.minds_slopes) {
            return Err(Refusal::Unsupported(
                self.world.object_refusal("moving the land under", Some(model)),
            ));
        }
        if is_kept && self.world.house(at).map_or(Ok(true), |house| house.allows_reshaping())? {
            self.pay(price!("build_foundation"), 1);
        } else if !(matches!(tile.object(), Some((ObjectKind::Land, _))) && self.owns(tile.owner())) {
            self.clear(at, Intent::Reshape)?;
        }
        Ok(())
    }
}
