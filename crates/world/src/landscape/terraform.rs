//! Raising, lowering and levelling land.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use super::allowances::Work;
use super::plan::Plan;
use crate::command::ensure;
use crate::{CompanyId, ErrorCode, Money, Refusal, Shape, Side, Slope, TileIndex, World, price, setting};

/// New heights by the tile whose northern corner it is.
type Heights = BTreeMap<TileIndex, u8>;

/// From a tile's northern corner to its corners, in the order of a [`Shape`].
const CORNERS: [(i32, i32); 4] = [(1, 0), (1, 1), (0, 1), (0, 0)];

const LIMIT_REACHED: Refusal = Refusal::Error(ErrorCode::LimitReached);

impl World {
    /// Moves a corner by a level, and with it every corner that would be left two levels from its neighbour.
    fn shift(&self, heights: &mut Heights, start: TileIndex, by: i8) -> Result<(), Refusal> {
        let map = &self.map;
        let has_free_edges = self.settings.is_on(setting!("construction.freeform_edges"));
        // The game cannot move a corner that the same command has already dragged along.
        ensure(!heights.contains_key(&start), ErrorCode::Unknown)?;
        let mut pending = vec![start];
        while let Some(at) = pending.pop() {
            self.exert(400);
            let before = map.tile(at).height;
            let height = i64::from(before) + i64::from(by);
            ensure(height >= 0, ErrorCode::TileTooLow)?;
            ensure(
                height <= self.settings.get(setting!("construction.map_height_limit")),
                ErrorCode::Unknown,
            )?;
            ensure(has_free_edges || map.distance_from_edge(at) > 1, ErrorCode::TooCloseToEdge)?;
            if heights.insert(at, height as u8).is_none() {
                let is_left_behind = |&next: &TileIndex| map.tile(next).height.cmp(&before) == 0.cmp(&by);
                let neighbours = Side::ALL.into_iter().filter_map(|side| map.neighbour(at, side));
                pending.extend(neighbours.filter(is_left_behind));
            }
        }
        Ok(())
    }

    /// Refuses ground that would touch a bridge, leave it too high, or lay a tunnel bare.
    fn check_spans(&self, at: TileIndex, shape: Shape, is_upwards: bool) -> Result<(), Refusal> {
        if let Some(bridge) = self.map.bridge_height_above(at) {
            let tallest = self.settings.get(setting!("construction.max_bridge_height")) as u32;
            ensure(!is_upwards || bridge > shape.top().into(), ErrorCode::AreaNotClear)?;
            ensure(is_upwards || bridge <= u32::from(shape.bottom()) + tallest, ErrorCode::Unknown)?;
        }
        ensure(is_upwards || !self.map.has_tunnel_at(at, shape.bottom()), ErrorCode::ExcavationWouldDamage)
    }
}

impl Plan<'_> {
    pub fn terraform(&mut self, at: TileIndex, corners: Slope, is_upwards: bool) -> Result<(), Refusal> {
        let (world, map) = (self.world, &self.world.map);
        let mut heights = Heights::new();
        for (bit, (dx, dy)) in CORNERS.into_iter().enumerate() {
            // Past the end of a row, the game goes on with the next.
            let corner = TileIndex(at.0 + dx as u32 + dy as u32 * map.width());
            if corners.0 >> bit & 1 != 0 && corner.0 < map.size() {
                world.shift(&mut heights, corner, if is_upwards { 1 } else { -1 })?;
            }
        }
        let around = |&corner| CORNERS.into_iter().filter_map(move |(dx, dy)| map.offset(corner, -dx, -dy));
        let tiles: BTreeSet<_> = heights.keys().flat_map(around).filter(|&at| map.is_valid(at)).collect();
        let new_shape = |at| {
            let corners = CORNERS.map(|(dx, dy)| map.offset(at, dx, dy).unwrap_or(at));
            Shape(corners.map(|corner| heights.get(&corner).copied().unwrap_or(map.tile(corner).height)))
        };
        // An obstacle anywhere is reported before a town that loses patience on the way.
        let mut tired_town = Ok(());
        let ratings = self.changes.ratings.clone();
        for at in tiles {
            world.check_spans(at, new_shape(at), is_upwards)?;
            if let Err(refusal) = self.reshape(at, new_shape(at)) {
                self.with_ratings(ratings.clone()).reshape(at, new_shape(at))?;
                tired_town = tired_town.and(Err(refusal));
            }
        }
        tired_town?;
        ensure(heights.len() as u32 <= self.allowance(Work::Terraforming), ErrorCode::LimitReached)?;
        self.pay(price!("terraform"), heights.len() as i64);
        self.changes.work.push((Work::Terraforming, heights.len() as u32));
        self.changes.heights = heights;
        Ok(())
    }

    /// The game's estimate prices every step from the land as it is, so it is not what levelling costs.
    pub fn estimate_levelling(&mut self, from: TileIndex, to: TileIndex) -> Result<(), Refusal> {
        let (world, map) = (self.world, &self.world.map);
        let goal = map.tile(from).height;
        ensure(
            i64::from(goal) <= world.settings.get(setting!("construction.map_height_limit")),
            ErrorCode::Unknown,
        )?;
        let mut steps_left = self.allowance(Work::Terraforming);
        ensure(steps_left > 0, ErrorCode::LimitReached)?;
        let mut outcome = Err(ErrorCode::AreaAlreadyFlat.into());
        for at in map.tiles_in(map.area_between(from, to)) {
            let height = map.tile(at).height;
            for _ in 0..height.abs_diff(goal) {
                let mut step = self.with_ratings(self.changes.ratings.clone());
                match step.terraform(at, Slope(Slope::NORTH), height < goal) {
                    Ok(()) => outcome = Ok(()),
                    Err(LIMIT_REACHED) => return outcome.or(Err(LIMIT_REACHED)),
                    Err(refusal) => {
                        outcome = outcome.or(Err(refusal));
                        break;
                    }
                }
                steps_left -= 1;
                if steps_left == 0 {
                    return outcome;
                }
                self.cost = self.cost.saturating_add(step.cost);
                self.changes.ratings = step.changes.ratings;
            }
        }
        outcome
    }
}

/// Levels corner by corner, passing over those that cannot move, until the money or the allowance is spent.
pub(super) fn level(
    world: &mut World,
    company: CompanyId,
    from: TileIndex,
    to: TileIndex,
) -> Result<Money, Refusal> {
    let goal = world.map.tile(from).height;
    let mut spent: Result<Money, Refusal> = Err(ErrorCode::AreaAlreadyFlat.into());
    for at in world.map.tiles_in(world.map.area_between(from, to)) {
        while let way @ (Ordering::Less | Ordering::Greater) = world.map.tile(at).height.cmp(&goal) {
            let mut plan = Plan::new(world, Some(company));
            let step = match plan.terraform(at, Slope(Slope::NORTH), way == Ordering::Less) {
                Ok(()) => plan.finish(),
                Err(LIMIT_REACHED) => return spent.or(Err(LIMIT_REACHED)),
                Err(refusal) => {
                    spent = spent.or(Err(refusal));
                    break;
                }
            };
            let total = step.cost().saturating_add(*spent.as_ref().unwrap_or(&0));
            if !world.can_afford(company, total) {
                return spent.or(Err(ErrorCode::NotEnoughCash.into()));
            }
            step.carry_out(world);
            spent = Ok(total);
        }
    }
    spent
}
