//! Finds industries by place, type and town, so that no search grows with their number as a map does.

use std::collections::{BTreeMap, BTreeSet};

use super::Industry;
use crate::economy::IndustryTypeId;
use crate::economy::places::Places;
use crate::{IndustryId, Map, TownId};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Directory {
    /// In ascending order.
    ids: Vec<IndustryId>,
    places: Places<IndustryId>,
    /// Only the types that have an industry.
    by_type: BTreeMap<IndustryTypeId, Places<IndustryId>>,
    by_town: BTreeSet<(IndustryTypeId, TownId, IndustryId)>,
}

impl Directory {
    pub fn add(&mut self, map: &Map, id: IndustryId, industry: &Industry) {
        let place = map.xy(industry.area.north);
        self.ids.insert(self.ids.partition_point(|&other| other < id), id);
        self.places.insert(place, id);
        self.by_type.entry(industry.kind).or_default().insert(place, id);
        self.by_town.insert((industry.kind, industry.town, id));
    }

    pub fn remove(&mut self, map: &Map, id: IndustryId, industry: &Industry) {
        let place = map.xy(industry.area.north);
        self.ids.retain(|&other| other != id);
        self.places.remove(place, id);
        self.by_type.entry(industry.kind).or_default().remove(place, id);
        self.by_type.retain(|_, places| places.len() > 0);
        self.by_town.remove(&(industry.kind, industry.town, id));
    }

    pub fn ids(&self) -> &[IndustryId] {
        &self.ids
    }

    /// Those whose northern tile is at most `reach` tiles away along both axes.
    pub fn within(&self, place: (u32, u32), reach: u32) -> impl Iterator<Item = IndustryId> {
        self.places.within(place, reach)
    }

    pub fn of_type(&self, kind: IndustryTypeId) -> impl Iterator<Item = IndustryId> {
        self.by_type.get(&kind).into_iter().flat_map(Places::things)
    }

    pub fn in_town(&self, kind: IndustryTypeId, town: TownId) -> impl Iterator<Item = IndustryId> {
        self.by_town.range((kind, town, IndustryId(0))..=(kind, town, IndustryId(u16::MAX))).map(|it| it.2)
    }

    pub fn count(&self, kind: IndustryTypeId) -> usize {
        self.by_type.get(&kind).map_or(0, Places::len)
    }

    /// How many there are of each type that has any.
    pub fn census(&self) -> BTreeMap<IndustryTypeId, u32> {
        self.by_type.iter().map(|(&kind, places)| (kind, places.len() as u32)).collect()
    }

    /// The Manhattan distance to the nearest industry of a type, but for one.
    pub fn distance(
        &self,
        kind: IndustryTypeId,
        from: (u32, u32),
        except: Option<IndustryId>,
    ) -> Option<u32> {
        Some(self.by_type.get(&kind)?.nearest_except(from, except)?.0)
    }
}
