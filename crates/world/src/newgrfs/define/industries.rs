//! Industry types and their tiles.

use std::collections::BTreeMap;

use coupler_newgrf::definitions::{self, Layout, LayoutTile};
use coupler_newgrf::feature::{INDUSTRIES, INDUSTRY_TILES};

use super::{Sets, change, change_acceptance, slot_of};
use crate::Climate;
use crate::economy::{
    BaseData, IndustryTile, IndustryType, IndustryTypeId, Plot, Source, Trait, original_tiles, original_types,
};
use crate::newgrfs::numbering::{Claims, slot};
use crate::newgrfs::{Numbering, texts};

const MAX_TYPES: u16 = 240;
const MAX_TILES: u16 = 512;
/// A layout has this in place of a tile that must stay clear, so no tile gets the number.
const CLEAR: u16 = 0xFF;
/// What the game builds where a layout names a tile that it does not know.
const UNKNOWN: u16 = 0xFE;
/// In a list of types to keep away from: one of the NewGRF's own.
const OWN: u8 = 0x80;

/// The game's numbers, by GRF ID and local number.
type Numbers = BTreeMap<(u32, u16), u16>;

impl Sets<'_> {
    pub(super) fn define_industries(self, data: &mut BaseData, numbering: &mut Numbering) {
        let tile_numbers = self.define_tiles(data, &mut numbering.industry_tiles);
        let originals = original_types(self.climate, &data.cargoes);
        let kept = |(number, (kind, exists)): (usize, &(IndustryType, bool))| {
            (*exists && !self.is_removed(INDUSTRIES, number)).then(|| kind.clone())
        };
        data.industry_types = originals.iter().enumerate().map(kept).collect();

        // A new type takes the first number that no type has, even that of a removed original.
        let is_bid_for = |number: u16| {
            self.loaded
                .overrides
                .iter()
                .any(|it| it.feature == INDUSTRIES && u16::from(it.original) == number)
        };
        let is_open = |number: u16| data.industry_type(number as u8).is_none() && !is_bid_for(number);
        let mut allotment = numbering.industries.allot(0..MAX_TYPES);
        let mut numbered = Vec::new();
        for it in &self.loaded.industries {
            let claim = self.claim(it.defined.grf, it.id, it.substitute);
            if let Some(original) = self.overridden(INDUSTRIES, it.defined, it.id).min() {
                allotment.numbers.entry((claim.grfid, it.id)).or_insert(original.into());
            }
            numbered.extend(allotment.number(claim, is_open).map(|number| (number, it)));
        }
        data.extras.industries = allotment.into_table();
        for (number, definition) in numbered {
            let mut kind = self.industry(originals[usize::from(definition.substitute)].0.clone(), definition);
            kind.id = number as IndustryTypeId;
            let grfid = self.grfid(definition.defined.grf);
            let rival = |it: u8| match it {
                0xFF => None,
                OWN.. => data.industry_id(grfid, (it - OWN).into()),
                _ => Some(it),
            };
            change(
                &mut kind.avoids,
                definition.conflicts.map(|it| it.into_iter().filter_map(rival).collect::<Vec<_>>()),
            );
            if let Some(layouts) = &definition.layouts {
                kind.layouts =
                    layouts.iter().map(|it| layout(it, &originals, &tile_numbers, grfid)).collect();
            }
            for tile in kind.layouts.iter().flatten().filter_map(|plot| plot.tile) {
                if data.industry_tile_itself(tile).is_none() {
                    *slot(&mut data.industry_tiles, tile) = data.industry_tile_itself(0).cloned();
                }
            }
            *slot(&mut data.industry_types, number) = Some(kind);
        }
    }

    fn industry(self, mut kind: IndustryType, it: &definitions::Industry) -> IndustryType {
        change(&mut kind.name, it.name.map(|text| texts::name(self.loaded, text)));
        kind.station_name = it.station_name.and_then(|text| texts::around_town(self.loaded, text));
        change(&mut kind.life, it.life_type);
        change(&mut kind.chance, it.chance_in_game);
        change(&mut kind.chance_at_start, it.chance_at_start);
        change(&mut kind.batch, it.minimal_cargo);
        change(&mut kind.cost, it.cost);
        change(&mut kind.removal_cost, it.removal_cost);
        change(&mut kind.prospect, it.prospecting_chance);
        change(&mut kind.flags, it.flags);
        if self.climate != Climate::Temperate {
            kind.flags &= !(1 << Trait::Depletes as u32);
        }
        for at in 0..kind.inputs.len() {
            change(&mut kind.inputs[at], slot_of(it.accepts[at]));
            change(&mut kind.outputs[at], slot_of(it.produces[at]));
            change(&mut kind.rates[at], it.rates[at]);
            kind.multipliers[at]
                .iter_mut()
                .zip(it.multipliers[at])
                .for_each(|(own, given)| change(own, given));
        }
        let source = Some(Source { grf: it.defined.grf, local_id: it.id, root: it.group });
        IndustryType { site_rules: Vec::new(), callbacks: it.callbacks, source, ..kind }
    }

    fn define_tiles(self, data: &mut BaseData, claims: &mut Claims) -> Numbers {
        let originals = original_tiles(&data.cargoes);
        let tiles = &mut data.industry_tiles;
        tiles.extend(originals.iter().cloned().map(Some));
        let mut allotment = claims.allot(originals.len() as u16..MAX_TILES);
        for it in &self.loaded.industry_tiles {
            let claim = self.claim(it.defined.grf, it.id, it.substitute);
            let Some(number) = allotment.number(claim, |number| number != CLEAR) else { continue };
            *slot(tiles, number) = Some(tile(originals[usize::from(it.substitute)].clone(), it));
            for original in self.overridden(INDUSTRY_TILES, it.defined, it.id) {
                tiles[usize::from(original)].iter_mut().for_each(|tile| tile.overridden_by = Some(number));
            }
        }
        allotment.fill_gaps(tiles, |_, substitute| originals.get(usize::from(substitute)).cloned());
        allotment.numbers
    }
}

fn tile(mut tile: IndustryTile, it: &definitions::IndustryTile) -> IndustryTile {
    change_acceptance(&mut tile.accepts, &it.accepts, &it.acceptance);
    change(&mut tile.slopes_refused, it.slopes_refused);
    change(&mut tile.animation.frames, it.animation.map(|[frames, _]| frames));
    change(&mut tile.animation.status, it.animation.map(|[_, status]| status));
    change(&mut tile.animation.speed, it.animation_speed);
    tile.animation.triggers = it.animation_triggers;
    let source = Some(Source { grf: it.defined.grf, local_id: it.id, root: it.group });
    IndustryTile { regrows: None, callbacks: it.callbacks, flags: it.flags, source, ..tile }
}

fn layout(given: &Layout, originals: &[(IndustryType, bool)], tiles: &Numbers, grfid: u32) -> Vec<Plot> {
    let plot = |plot: &definitions::Plot| Plot {
        offset: (plot.offset.0.into(), plot.offset.1.into()),
        tile: match plot.tile {
            LayoutTile::Clear => None,
            LayoutTile::Original(number) => Some(number.into()),
            LayoutTile::Own(id) => Some(tiles.get(&(grfid, id)).copied().unwrap_or(UNKNOWN)),
            LayoutTile::Undefined(_) => Some(UNKNOWN),
        },
    };
    match *given {
        Layout::Borrowed { industry, layout } => {
            originals[usize::from(industry)].0.layouts[usize::from(layout)].clone()
        }
        Layout::Plots(ref plots) => plots.iter().map(plot).collect(),
    }
}
