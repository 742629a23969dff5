//! Rebuilds what a run save leaves out of the transport network.

use super::Transport;
use crate::Map;
use crate::stored::{Checked, require};

impl Transport {
    pub(crate) fn restore(&mut self, map: &Map) -> Checked {
        for area in self.stations.values().filter_map(|station| Some(station.airport.as_ref()?.area)) {
            require((1..=255).contains(&area.width.max(area.height)), "an airport is of no possible size")?;
        }
        for at in map.indices() {
            if let Some(id) = map.tile(at).station() {
                let missing = || format!("tile {at} is part of station {id}, which does not exist");
                self.stations.get_mut(id).ok_or_else(missing)?.tiles.push(at);
            }
        }
        self.recount_infrastructure(map);
        Ok(())
    }
}
