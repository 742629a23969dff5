//! Gives a world the industries of NewGRFs that have been added to it.
//!
//! Types that the NewGRFs leave alone keep their industries. The others lose theirs, and get what a new map would
//! have: one of each that is not optional, and their share of the rest.

use std::collections::BTreeSet;

use super::building;
use super::openings::{self, Plan};
use super::site::Occasion;
use crate::economy::{BaseData, IndustryType, IndustryTypeId, Trait};
use crate::{World, setting};

/// Industries on 256 x 256 tiles, by `difficulty.industry_density`. The next value is a number of one's own.
const DENSITIES: [u32; 6] = [0, 0, 10, 25, 55, 80];
const SITES_FOR_THE_FIRST: u32 = 10_000;

/// What an industry of a type depends on. IDs can come to mean other things, so cargoes go by label.
fn identity<'d>(data: &'d BaseData, kind: &IndustryType) -> impl PartialEq + use<'d> {
    let source = kind.source.and_then(|source| Some((data.grf(source.grf)?.id().number(), source.local_id)));
    let cargoes =
        [kind.inputs, kind.outputs].map(|slots| slots.map(|slot| Some((slot?, &data.cargo(slot?)?.label))));
    (source, cargoes)
}

/// Runs once the world's base data has been replaced. `old` is what it had.
pub(crate) fn adopt(world: &mut World, old: &BaseData) {
    let data = world.data();
    let is_as_before = |kind: &&IndustryType| {
        old.industry_type(kind.id).is_some_and(|before| identity(old, before) == identity(&data, kind))
    };
    let kept: BTreeSet<IndustryTypeId> = data.industry_types().filter(is_as_before).map(|it| it.id).collect();
    let before: Vec<_> =
        world.economy.industries().iter().map(|(id, industry)| (id, industry.kind)).collect();
    for &(id, _) in before.iter().filter(|(_, kind)| !kept.contains(kind)) {
        building::demolish(world, id);
    }
    let label = |data: &BaseData, cargo| data.cargo(cargo).map(|cargo| cargo.label.clone());
    world.economy.industries.made_by_closed.retain(|&cargo, _| label(old, cargo) == label(&data, cargo));
    super::stored::index(world);

    let chances: Vec<_> = data.industry_types().map(|kind| (kind.id, chance(world, kind))).collect();
    let new = |id| data.industry_type(id).filter(|_| !kept.contains(&id));
    let mut left = total(world).max(before.len() as u32);
    for &(id, _) in chances.iter().filter(|(_, chance)| *chance > 0) {
        if data.industry_type(id).is_some_and(|kind| !kind.has(Trait::Optional)) {
            left = left.saturating_sub(1);
            new(id).map(|kind| building::open_anywhere(world, kind, Occasion::NewMap, SITES_FOR_THE_FIRST));
        }
    }
    for _ in 0..left {
        if let Some(kind) = openings::draw(&chances, &mut world.random).and_then(new) {
            building::open_anywhere(world, kind, Occasion::NewMap, openings::SITES_TRIED);
        }
    }
    if kept.len() != data.industry_types().count() || kept.len() != old.industry_types().count() {
        world.economy.industries.plan = Plan::wanting(world.economy.industries().len() as u32);
    }
}

/// How many industries a new map with these settings would have.
fn total(world: &World) -> u32 {
    let density = DENSITIES.get(world.settings.get(setting!("difficulty.industry_density")) as usize);
    let custom = || world.settings.get(setting!("game_creation.custom_industry_number")) as u32;
    density.map_or_else(custom, |&figure| openings::for_map(world, figure))
}

fn chance(world: &World, kind: &IndustryType) -> u32 {
    let is_barren = world.economy.industries().is_empty() && !openings::may_open(world) && total(world) == 0;
    if kind.layouts.is_empty() || (is_barren && !world.economy.industries.plan.wants_any()) {
        return 0;
    }
    building::chance(world, kind, Occasion::NewMap, kind.chance_at_start)
}
