//! Sprites, the groups that choose among them, and the actions that attach groups to things.

use std::sync::Arc;

use super::{Loader, Result, Stage};
use crate::callbacks::{Context, GroupId, SpriteSet};
use crate::definitions::{Changed, Graphics};
use crate::reader::Reader;
use crate::sprite_sets::SpriteSets;
use crate::{Loaded, Reason, Replacement, SetBlock, SetForm, feature};

/// Defining a set costs this much less than reading a byte.
const SETS_PER_WORK: usize = 16;

/// What an Action 2 sees of the loader.
struct View<'a> {
    loaded: &'a Loaded,
    grf: usize,
    sets: &'a SpriteSets,
}

impl Context for View<'_> {
    fn version(&self) -> u8 {
        self.loaded.grfs[self.grf].format
    }

    fn has_sprite_sets(&self, feature: u8) -> bool {
        self.sets.has_any(feature)
    }

    fn sprite_set(&self, feature: u8, set: u16) -> Option<SpriteSet> {
        self.sets.get(feature, set)
    }

    fn cargo(&self, index: u8) -> Option<u8> {
        self.loaded.cargo(self.grf, index)
    }
}

impl Loader {
    /// Actions 1, 5, A, 11 and 12. The reader has already moved past their sprites.
    pub(super) fn take_sprites(&mut self, action: u8, mut body: Reader<'_>) -> Result {
        let sprite = self.pass.origin.sprite;
        let wanted = self.pass.next - sprite - 1;
        if action == 0x11 && self.stage != Stage::Labels && self.own().sounds == 0 {
            self.own().sounds = wanted as u16;
        }
        if self.stage != Stage::Activation {
            return Ok(());
        }
        let found = self.grf().file.container.sprite_count() - sprite - 1;
        if wanted > found {
            return Err(Reason::MissingSprites { wanted, found });
        }
        match action {
            0x01 => self.define_sets(SetBlock::read(body, sprite)?),
            // With this bit, an offset follows the count.
            0x05 if body.byte()? & 0x80 != 0 => drop((body.extended()?, body.extended()?)),
            0x0A => {
                let mut sprite = sprite + 1;
                for _ in 0..body.byte()? {
                    let (count, first) = (body.byte()?, self.shifted(body.word()?).into());
                    self.grf().replacements.push(Replacement { first, count, sprite });
                    sprite += u32::from(count);
                }
            }
            0x12 => self.tables.cursor = self.tables.cursor.saturating_add(wanted),
            _ => {}
        }
        Ok(())
    }

    fn define_sets(&mut self, block: SetBlock) {
        if !self.knows(block.feature) {
            return;
        }
        self.pass.work += usize::from(block.sets) / SETS_PER_WORK;
        self.pass.sets.define(&block);
        self.grf().sprite_sets.push(block);
        if !matches!(block.form, SetForm::FeatureBit { .. }) {
            self.tables.cursor = self.tables.cursor.saturating_add(block.sprites());
        }
    }

    /// Action 2.
    pub(super) fn define_group(&mut self, body: Reader<'_>) -> Result {
        if !self.knows({ body }.byte()?) {
            return Ok(());
        }
        let origin = self.pass.origin;
        let view = View { loaded: &self.loaded, grf: origin.grf, sets: &self.pass.sets };
        let defined = self.progress[origin.grf].groups.define(origin.sprite, body.rest(), &view);
        defined.map_err(|error| Reason::Group(error.to_string()))
    }

    /// Action 3.
    pub(super) fn attach_groups(&mut self, mut body: Reader<'_>) -> Result {
        use feature::*;
        let [feature, count] = body.array()?;
        if !self.knows(feature) {
            return Ok(());
        }
        if count == 0 {
            body.byte()?;
            let group = self.own().groups.root(body.word()?);
            self.grf().generic_callbacks.extend(group.map(|group| (feature, group)));
            return Ok(());
        }
        // The game reads no further if the NewGRF has set no property of things that need defining.
        let is_predefined =
            matches!(feature, TRAINS..=AIRCRAFT | CANALS | CARGOES | RAIL_TYPES | ROAD_TYPES | TRAM_TYPES);
        let is_read =
            is_predefined || self.grf().uses(feature) && !matches!(feature, BRIDGES | GLOBAL | SOUNDS);
        self.grf().features |= 1 << feature;
        if !is_read {
            return Ok(());
        }
        let is_livery_override = is_vehicle(feature) && count & 0x80 != 0;
        let count = if is_livery_override { count & 0x7F } else { count };
        let ids: Vec<u16> = (0..count).map(|_| Ok(self.shifted(body.extended()?))).collect::<Result<_>>()?;
        let mut graphics = Graphics { is_livery_override, ..Graphics::default() };
        for _ in 0..body.byte()? {
            let (cargo, group) = (body.byte()?, self.own().groups.root(body.word()?));
            graphics.by_cargo.extend(group.map(|group| (cargo, group)));
        }
        graphics.default = self.own().groups.root(body.word()?);
        let graphics = Arc::new(graphics);
        for id in ids {
            let is_defined = self.own().defined.contains_key(&(feature, id));
            match (feature, graphics.default) {
                (TRAINS..=AIRCRAFT, _) => self.record(feature, id, Changed::Graphics(graphics.clone())),
                (AIRPORTS | OBJECTS, _) if is_defined => {
                    self.record(feature, id, Changed::Graphics(graphics.clone()));
                }
                (_, Some(group)) => self.attach(feature, id, group),
                _ => {}
            }
        }
        Ok(())
    }

    fn attach(&mut self, feature: u8, id: u16, group: GroupId) {
        let (grf, group) = (self.pass.origin.grf, Some(group));
        match (feature, self.own().defined.get(&(feature, id)).copied()) {
            (feature::HOUSES, Some(place)) => self.loaded.houses[place].group = group,
            (feature::INDUSTRIES, Some(place)) => self.loaded.industries[place].group = group,
            (feature::INDUSTRY_TILES, Some(place)) => self.loaded.industry_tiles[place].group = group,
            (feature::CARGOES, _) => {
                if let Some(cargo) = self.loaded.cargoes.slots.get_mut(usize::from(id)) {
                    (cargo.owner, cargo.group) = (Some(grf), group);
                }
            }
            _ => {}
        }
    }
}
