//! Rail types, and road and tram types.

use coupler_newgrf::Stage;
use coupler_newgrf::definitions::TrackType;
use coupler_newgrf::feature::{RAIL_TYPES, ROAD_TYPES, TRAM_TYPES};

use super::{Property, Sets};
use crate::transport::WayType;
use crate::{Date, Mode};

impl<'a> Sets<'a> {
    pub(super) fn tracks(self, mode: Mode) -> &'a [TrackType] {
        if mode == Mode::Rail { &self.loaded.rail_types } else { &self.loaded.road_types }
    }

    pub(super) fn way_types(self, mode: Mode) -> Vec<WayType> {
        let mut ways = WayType::originals(mode);
        for (number, track) in self.tracks(mode).iter().enumerate().skip(ways.len()) {
            let (own, like) = (1 << number, ways[usize::from(track.is_tram)].clone());
            ways.push(WayType {
                compatible: own,
                powered: own,
                introduces: own,
                introduced: None,
                flags: 0,
                ..like
            });
        }
        let features: &[u8] = if mode == Mode::Rail { &[RAIL_TYPES] } else { &[ROAD_TYPES, TRAM_TYPES] };
        for property in features.iter().flat_map(|&feature| self.properties(feature, Stage::Activation)) {
            if let Some(way) = ways.get_mut(usize::from(property.id)) {
                self.change_way(way, mode, property);
            }
        }
        if mode == Mode::Rail {
            // NewGRFs can also set these through a variable, so the loader keeps them.
            ways.iter_mut().zip(self.loaded.rail_costs).for_each(|(way, cost)| way.price = cost.into());
        }
        ways
    }

    fn change_way(self, way: &mut WayType, mode: Mode, property: Property) {
        let listed = |is_wanted: &dyn Fn(&TrackType) -> bool| -> u64 {
            let is_listed =
                |it: &TrackType| property.list().as_chunks().0.contains(&it.label.0) && is_wanted(it);
            self.tracks(mode)
                .iter()
                .enumerate()
                .filter(|(_, it)| is_listed(it))
                .map(|(number, _)| 1 << number)
                .sum()
        };
        match (property.number, mode) {
            // Scripts get a rail type's line in the menu, and a road type's name.
            (0x0A, Mode::Rail) | (0x1B, Mode::Road) => way.name = self.text(property),
            (0x0E, Mode::Rail) => way.compatible |= listed(&|_| true),
            (0x0F, _) => {
                way.powered |= listed(&|other| other.is_tram == way.is_tram);
                way.compatible |= way.powered;
            }
            (0x10, _) => way.flags = property.value() as u8,
            (0x13, _) => way.price = property.value().into(),
            (0x14, _) => way.speed = property.value() as u16,
            (0x17, _) => way.introduced = Some(Date(property.value().cast_signed())),
            (0x18, _) => way.requires |= listed(&|_| true),
            (0x19, _) => way.introduces |= listed(&|_| true),
            (0x1C, _) => way.upkeep = property.value().into(),
            _ => {}
        }
    }
}
