//! Action 0: finds each property's value and hands it to the thing that it is for.

use super::property_sizes::{self, Size};
use super::tracks::TRACK_TYPES;
use super::{Loader, Result, Stage};
use crate::definitions::{
    CARGO_SLOTS, Changed, House, Industry, IndustryTile, Layout, LayoutTile, Override, Removal, Source,
};
use crate::feature::*;
use crate::reader::Reader;
use crate::{Reason, Remark, RemarkKind};

/// The property that brings a thing into being.
const DEFINE: u8 = 0x08;
/// As a substitute, it switches off the original that has the ID.
const REMOVE: u8 = 0xFF;
const ORIGINAL_SOUNDS: u32 = 73;
const BADGE_TABLE: u8 = 0x18;
const SNOW_LINE: u8 = 0x10;
const SNOW_DAYS: usize = 12 * 32;
/// The oldest release that is modelled.
const OLDEST: u8 = 13;

/// How many originals a feature has, if its things start from one.
fn originals(feature: u8) -> Option<u8> {
    match feature {
        HOUSES => Some(110),
        INDUSTRY_TILES => Some(175),
        INDUSTRIES => Some(37),
        AIRPORTS => Some(10),
        AIRPORT_TILES => Some(74),
        _ => None,
    }
}

impl Loader {
    pub(super) fn set_properties(&mut self, mut body: Reader<'_>) -> Result {
        let feature = body.byte()?;
        let is_reserving = self.stage == Stage::Reservation;
        if is_reserving && !matches!(feature, GLOBAL | CARGOES | RAIL_TYPES | ROAD_TYPES | TRAM_TYPES) {
            return Ok(());
        }
        let [properties, count] = body.array()?;
        let first = body.extended()?;
        let first = if feature == GLOBAL { first } else { self.shifted(first) };
        // Before OpenTTD 15, reservation keeps only the low byte of an ID.
        let is_cut = is_reserving && self.loaded.environment.version.major < 15;
        let first = u32::from(if is_cut { first & 0xFF } else { first });
        if !is_reserving {
            if !self.knows(feature) || matches!(feature, CARGOES | SIGNALS) {
                return Ok(());
            }
            self.grf().features |= 1 << feature;
        }
        for _ in 0..properties {
            let Ok(property) = body.byte() else { break };
            self.pass.work += usize::from(count);
            let end = first + u32::from(count);
            if !self.may_end_at(feature, end) {
                return Err(Reason::InvalidId { feature, id: end.saturating_sub(1) });
            }
            if feature == GLOBAL && self.set_table(property, first, count, &mut body)? {
                continue;
            }
            for id in first..end {
                self.set_property(feature, id as u16, property, count, &mut body)?;
            }
        }
        Ok(())
    }

    /// Whether the IDs of a feature reach up to `end`, which is past the last.
    fn may_end_at(&mut self, feature: u8, end: u32) -> bool {
        let major = self.loaded.environment.version.major;
        end <= match feature {
            STATIONS | OBJECTS if major < 14 => 255,
            STATIONS | ROAD_STOPS => 0xFFFE,
            CANALS => 9,
            BRIDGES => 13,
            HOUSES if major >= 15 => 4096,
            HOUSES | INDUSTRY_TILES | AIRPORT_TILES => 255,
            INDUSTRIES | AIRPORTS => 128,
            CARGOES => CARGO_SLOTS as u32,
            SOUNDS if self.own().sounds == 0 || end < ORIGINAL_SOUNDS => return false,
            SOUNDS => ORIGINAL_SOUNDS + u32::from(self.own().sounds),
            OBJECTS => 64_000,
            RAIL_TYPES | ROAD_TYPES | TRAM_TYPES => TRACK_TYPES as u32,
            BADGES => 0xFFFE,
            _ => u32::MAX,
        }
    }

    /// False if the property is not a translation table.
    fn set_table(&mut self, property: u8, first: u32, count: u8, body: &mut Reader<'_>) -> Result<bool> {
        // The table of badges, whose labels nothing here needs, can be continued where it ends.
        if property == BADGE_TABLE && self.loaded.environment.version.knows(BADGES) {
            if first != 0 && first != self.own().badges {
                return Err(Reason::InvalidId { feature: GLOBAL, id: first });
            }
            self.own().badges = first + u32::from(count);
        }
        let grf = self.grf();
        let table = match property {
            0x09 => &mut grf.cargo_table,
            0x12 => &mut grf.rail_table,
            0x16 => &mut grf.road_table,
            0x17 => &mut grf.tram_table,
            _ => return Ok(false),
        };
        if first != 0 {
            return Err(Reason::InvalidId { feature: GLOBAL, id: first });
        }
        *table = (0..count).map(|_| Ok(body.label()?)).collect::<Result<_>>()?;
        Ok(true)
    }

    fn size_of(&mut self, feature: u8, property: u8) -> Result<Size> {
        let version = self.loaded.environment.version;
        let (size, since) =
            property_sizes::find(feature, property).ok_or(Reason::UnknownProperty { feature, property })?;
        if since > version.major {
            return Err(Reason::NewerProperty { feature, property, since, version });
        }
        if since > self.own().needs.map_or(OLDEST, |(newest, _)| newest) {
            let kind = RemarkKind::NewerProperty { feature, property, since };
            self.own().needs = Some((since, Remark { sprite: self.pass.origin.sprite, kind }));
        }
        Ok(size)
    }

    fn set_property(
        &mut self,
        feature: u8,
        id: u16,
        property: u8,
        count: u8,
        body: &mut Reader<'_>,
    ) -> Result {
        let mut size = self.size_of(feature, property)?;
        if (feature, property, self.stage) == (GLOBAL, SNOW_LINE, Stage::Activation) {
            return self.set_snow_line(count, body);
        }
        let place = self.own().defined.get(&(feature, id)).copied();
        if place.is_none() && property != DEFINE {
            match feature {
                STATIONS | AIRPORTS | AIRPORT_TILES | BADGES => {
                    return Err(Reason::InvalidId { feature, id: id.into() });
                }
                HOUSES | INDUSTRY_TILES | INDUSTRIES | OBJECTS | ROAD_STOPS => {
                    // Passing over layouts, the game forgets their length field and reads it as tiles.
                    if size == Size::IndustryLayouts {
                        size = Size::UnsizedLayouts;
                    }
                    self.remark(RemarkKind::Undefined { feature, id });
                    return size.take(body).map(drop);
                }
                _ => {}
            }
        }
        let bytes = size.take(body)?;
        let is_recorded = match feature {
            RAIL_TYPES | ROAD_TYPES | TRAM_TYPES => return self.set_track(feature, id, property, bytes),
            CARGOES => {
                self.own().has_changed_the_game = true;
                let cargo = &mut self.loaded.cargoes.slots[usize::from(id)];
                return cargo.set(property, Reader::new(bytes), self.pass.origin);
            }
            // Prices, and the NewGRFs whose vehicles another may change.
            GLOBAL => {
                matches!((property, self.stage), (0x08, Stage::Activation) | (0x11, Stage::Reservation))
            }
            TRAINS..=AIRCRAFT | BRIDGES => true,
            CANALS | SOUNDS => false,
            _ => {
                match place {
                    _ if property == DEFINE => self.define(feature, id, bytes[0]),
                    Some(place) => self.change(feature, id, place, property, Reader::new(bytes))?,
                    None => {}
                }
                // Of a station, scripts can see which tiles have no track.
                matches!((feature, property), (AIRPORTS | OBJECTS, _) | (STATIONS, 0x15 | 0x1E))
            }
        };
        if is_recorded {
            self.record(feature, id, Changed::Property { number: property, bytes: bytes.into() });
        }
        Ok(())
    }

    /// Only the first table counts. The game does not even pass over another, and reads on inside it.
    fn set_snow_line(&mut self, count: u8, body: &mut Reader<'_>) -> Result {
        if count > 1 || self.loaded.snow_line.is_some() {
            return Ok(());
        }
        self.own().has_changed_the_game = true;
        let levels = 1 + self.loaded.environment.settings.height_limit();
        let (scale, no_snow) = if self.grf().format >= 8 { (256, 0xFF) } else { (128, 0x80) };
        let height = |&it: &u8| if it >= no_snow { 0xFF } else { (u32::from(it) * levels / scale) as u8 };
        self.loaded.snow_line = Some(body.take(SNOW_DAYS)?.iter().map(height).collect());
        Ok(())
    }

    /// Only the first definition of an ID counts.
    fn define(&mut self, feature: u8, id: u16, substitute: u8) {
        let defined = self.pass.origin;
        if let Some(originals) = originals(feature).filter(|&originals| substitute >= originals) {
            if substitute == REMOVE && id < originals.into() && matches!(feature, HOUSES | INDUSTRIES) {
                self.own().has_changed_the_game = true;
                self.loaded.removals.push(Removal { origin: defined, feature, original: id as u8 });
            }
            return;
        }
        if self.own().defined.contains_key(&(feature, id)) {
            return;
        }
        fn add<T>(list: &mut Vec<T>, item: T) -> usize {
            list.push(item);
            list.len() - 1
        }
        let it = &mut self.loaded;
        let place = match feature {
            HOUSES => add(&mut it.houses, House { defined, id, substitute, ..House::default() }),
            INDUSTRIES => {
                add(&mut it.industries, Industry { defined, id, substitute, ..Industry::default() })
            }
            INDUSTRY_TILES => add(
                &mut it.industry_tiles,
                IndustryTile { defined, id, substitute, ..IndustryTile::default() },
            ),
            _ => 0,
        };
        self.own().has_changed_the_game = true;
        self.own().defined.insert((feature, id), place);
    }

    fn change(&mut self, feature: u8, id: u16, place: usize, property: u8, mut value: Reader<'_>) -> Result {
        let (origin, it) = (self.pass.origin, &mut self.loaded);
        let grf = &it.grfs[origin.grf];
        let source =
            Source { origin, format: grf.format, cargo_table: &grf.cargo_table, cargoes: &it.cargoes };
        match (feature, property) {
            (HOUSES, 0x15) | (INDUSTRY_TILES | INDUSTRIES, 0x09) => self.bid(feature, id, value.byte()?),
            (INDUSTRIES, 0x0A) => self.loaded.industries[place].layouts = Some(self.read_layouts(id, value)?),
            (HOUSES, _) => it.houses[place].set(property, value, &source, it.environment.climate)?,
            (INDUSTRY_TILES, _) => it.industry_tiles[place].set(property, value, &source)?,
            (INDUSTRIES, _) => it.industries[place].set(property, value, &source)?,
            _ => {}
        }
        Ok(())
    }

    fn bid(&mut self, feature: u8, id: u16, original: u8) {
        if originals(feature).is_none_or(|originals| original >= originals) {
            return;
        }
        let origin = self.pass.origin;
        let (winner, its_id) = *self.overridden.entry((feature, original)).or_insert((origin, id));
        let has_won = (winner.grf, its_id) == (origin.grf, id);
        if !has_won || winner == origin {
            let lost_to = (!has_won).then_some(winner);
            self.loaded.overrides.push(Override { origin, feature, original, id, lost_to });
        }
    }

    fn read_layouts(&mut self, industry: u16, mut value: Reader<'_>) -> Result<Vec<Layout>> {
        let [count, ..] = value.array::<5>()?;
        let mut layouts = Vec::new();
        for _ in 0..count {
            let mut layout = Layout::read(&mut value, self.grf().format)?;
            if !layout.is_valid()? {
                self.remark(RemarkKind::InvalidLayout(industry));
                continue;
            }
            if let Layout::Plots(plots) = &mut layout {
                for plot in plots {
                    if let LayoutTile::Own(id) = plot.tile
                        && !self.own().defined.contains_key(&(INDUSTRY_TILES, id))
                    {
                        plot.tile = LayoutTile::Undefined(id);
                        self.remark(RemarkKind::UndefinedTile(id));
                    }
                }
            }
            layouts.push(layout);
        }
        Ok(layouts)
    }
}
