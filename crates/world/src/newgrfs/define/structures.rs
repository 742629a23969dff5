//! Bridges, stations, airports and objects.

use std::collections::{BTreeMap, BTreeSet};

use coupler_newgrf::definitions::{Change, Changed};
use coupler_newgrf::feature::{AIRPORTS, BRIDGES, OBJECTS, STATIONS};
use coupler_newgrf::{Stage, TextId};

use super::{Property, Sets, change};
use crate::MAX_YEAR;
use crate::economy::BaseData;
use crate::landscape::ObjectModel;
use crate::newgrfs::numbering::{Claims, slot};
use crate::transport::{AirportModel, BridgeModel};

/// The property that brings a thing into being.
const DEFINE: u8 = 0x08;
const MAX_AIRPORTS: u16 = 128;
const MAX_OBJECTS: u16 = 64_000;

impl Sets<'_> {
    pub(super) fn bridges(self) -> Vec<BridgeModel> {
        let mut bridges = BridgeModel::originals();
        for property in self.properties(BRIDGES, Stage::Activation) {
            let (Some(bridge), value) = (bridges.get_mut(usize::from(property.id)), property.value()) else {
                continue;
            };
            match property.number {
                0x08 => bridge.first_year = if value == 0 { 0 } else { 1920 + value as i32 },
                0x09 => bridge.shortest = value.into(),
                0x0A => bridge.longest = if value > 16 { 0xFFFF } else { value.into() },
                0x0B | 0x13 => bridge.price = value.into(),
                0x0C => bridge.speed = if value == 0 { 0xFFFF } else { value },
                0x0F => bridge.first_year = value.cast_signed().clamp(0, MAX_YEAR),
                0x11 | 0x12 => {
                    let name = self.loaded.text(TextId { grf: property.grf, id: value as u16 });
                    change(&mut bridge.names[usize::from(property.number - 0x11)], name);
                }
                _ => {}
            }
        }
        bridges
    }

    pub(super) fn blocked_platforms(self) -> BTreeMap<(u32, u16), Vec<bool>> {
        const BLOCKED: u8 = 0x04;
        let tiles = |property: Property| match (property.number, property.bytes) {
            (0x15, _) => (0..8).map(|tile| property.value() >> tile & 1 != 0).collect(),
            // OpenTTD 15 has a byte of flags for each tile, after a count of one byte or three.
            (_, [0xFF, _, _, flags @ ..] | [_, flags @ ..] | flags) => {
                flags.iter().map(|it| it & BLOCKED != 0).collect()
            }
        };
        self.properties(STATIONS, Stage::Activation)
            .map(|it| ((self.grfid(it.grf), it.id), tiles(it)))
            .collect()
    }

    /// A NewGRF's airport is a copy of an original, and the first copy of each takes its place.
    pub(super) fn airports(self, claims: &mut Claims) -> Vec<Option<AirportModel>> {
        let mut originals = AirportModel::originals();
        let (mut drafts, mut heirs) = (BTreeMap::new(), BTreeMap::new());
        for property in self.properties(AIRPORTS, Stage::Activation) {
            let (key, substitute) = ((property.grf, property.id), property.value() as u8);
            match (property.number, drafts.get_mut(&key)) {
                (DEFINE, _) if substitute == 0xFF => {
                    originals
                        .get_mut(usize::from(property.id))
                        .into_iter()
                        .for_each(|it| it.is_offered = false);
                }
                (DEFINE, None) if usize::from(substitute) < originals.len() => {
                    let copy =
                        AirportModel { is_offered: true, ..originals[usize::from(substitute)].clone() };
                    drafts.insert(key, (substitute, copy));
                    heirs.entry(substitute).or_insert(key);
                }
                (_, Some((_, airport))) => change_airport(airport, property),
                _ => {}
            }
        }
        let mut airports: Vec<_> = originals.iter().cloned().map(Some).collect();
        let mut allotment = claims.allot(originals.len() as u16..MAX_AIRPORTS);
        for (key @ (grf, id), (substitute, airport)) in drafts {
            let Some(number) = allotment.number(self.claim(grf, id, substitute), |_| true) else { continue };
            *slot(&mut airports, number) = Some(airport);
            if let Some(original) =
                airports[usize::from(substitute)].as_mut().filter(|_| heirs[&substitute] == key)
            {
                original.overridden_by = Some(number as u8);
            }
        }
        allotment.fill_gaps(&mut airports, |_, substitute| originals.get(usize::from(substitute)).cloned());
        airports
    }

    pub(super) fn define_objects(self, data: &mut BaseData, claims: &mut Claims) {
        // Each with its climates and its flags.
        let mut drafts = BTreeMap::<_, (ObjectModel, u32, u32)>::new();
        for property in self.properties(OBJECTS, Stage::Activation) {
            let (object, climates, flags) = drafts.entry((property.grf, property.id)).or_insert_with(|| {
                (ObjectModel { views: 1, grf: Some(property.grf), ..ObjectModel::default() }, 0, 0)
            });
            match (property.number, property.value()) {
                (0x0A, _) => object.name = self.text(property),
                (0x0B, given) => *climates = given,
                (0x10, given) => *flags = given,
                (0x15, callbacks) => object.minds_slopes = callbacks & 0x20 != 0,
                (0x17, views) => object.views = if matches!(views, 2 | 4) { views as u8 } else { 1 },
                _ => {}
            }
        }
        data.objects = ObjectModel::originals().into_iter().map(Some).collect();
        let mut allotment = claims.allot(data.objects.len() as u16..MAX_OBJECTS);
        // An object counts only once it has graphics.
        let is_drawn = |it: &&Change| {
            it.feature == OBJECTS && matches!(&it.what, Changed::Graphics(it) if it.default.is_some())
        };
        let drawn: BTreeSet<_> =
            self.loaded.changes.iter().filter(is_drawn).map(|it| (it.origin.grf, it.id)).collect();
        for ((grf, id), (object, climates, flags)) in
            drafts.into_iter().filter(|(key, _)| drawn.contains(key))
        {
            const EDITOR_ONLY: u32 = 0x01;
            const GIVES_WAY: u32 = 0x04;
            let is_offered = climates >> self.climate as u32 & 1 != 0 && flags & EDITOR_ONLY == 0;
            if let Some(number) = allotment.number(self.claim(grf, id, 0), |_| true) {
                let gives_way = flags & GIVES_WAY != 0;
                *slot(&mut data.objects, number) = Some(ObjectModel { is_offered, gives_way, ..object });
            }
        }
        data.extras.objects = allotment.into_table();
    }
}

fn change_airport(airport: &mut AirportModel, property: Property) {
    let value = property.value();
    match property.number {
        0x0A => _ = fit_layouts(airport, property.bytes),
        0x0C => {
            let last = if value >> 16 == 0xFFFF { MAX_YEAR } else { (value >> 16) as i32 };
            airport.years_on_sale = (value & 0xFFFF) as i32..=last;
        }
        0x0E => airport.catchment = value.clamp(1, 10),
        0x0F => airport.noise = value,
        0x11 => airport.upkeep = value.into(),
        _ => {}
    }
}

/// Grows an airport to hold each of its layouts, which are a direction and a list of tiles.
fn fit_layouts(airport: &mut AirportModel, bytes: &[u8]) -> Option<()> {
    const END: [u8; 2] = [0x00, 0x80];
    const OWN_TILE: u8 = 0xFE;
    const CLEAR: u8 = 0xFF;
    let (&[count, ..], mut rest) = bytes.split_first_chunk::<5>()?;
    for layout in 0..count {
        let is_turned = rest.split_off_first()? & 2 != 0;
        if layout == 0 {
            (airport.is_turned, airport.plots) = (is_turned, Some(Vec::new()));
        }
        while let offset = *rest.split_off(..2)?.as_array::<2>()?
            && offset != END
        {
            let tile = *rest.split_off_first()?;
            rest.split_off(..if tile == OWN_TILE { 2 } else { 0 })?;
            if let Some(plots) = airport.plots.as_mut().filter(|_| layout == 0) {
                plots.push((offset[0].into(), offset[1].into()));
            }
            let [x, y] =
                offset.map(|it| if tile == CLEAR && it >= 0x80 { 0 } else { u32::from(it.wrapping_add(1)) });
            let (x, y) = if is_turned { (y, x) } else { (x, y) };
            (airport.width, airport.height) = (airport.width.max(x), airport.height.max(y));
        }
    }
    Some(())
}
