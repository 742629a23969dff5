//! A world as run saves and the state hash see it.
//!
//! Indexes and counts that follow from the rest are left out, and rebuilt here. A file can hold any value
//! of a field's type, so this is also where values that no game could reach are refused.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Area, Map, World, economy};

/// What is wrong with a stored world.
pub(crate) type Checked = Result<(), String>;

pub(crate) fn require(condition: bool, problem: &str) -> Checked {
    if condition { Ok(()) } else { Err(problem.to_owned()) }
}

/// Whether an area has a corner on the map and a size that a savegame could give it.
pub(crate) fn is_plausible(map: &Map, area: Area) -> bool {
    area.north.0 < map.size() && [area.width, area.height].iter().all(|side| (1..=255).contains(side))
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // The derived function, as in `deserialize`.
        World::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut world = World::deserialize(deserializer)?;
        world.restore().map_err(de::Error::custom)?;
        Ok(world)
    }
}

impl World {
    fn restore(&mut self) -> Checked {
        self.data = economy::BaseData::of(self.settings.climate()).into();
        self.clock.restore()?;
        self.market.check()?;
        self.transport.restore(&self.map)?;
        economy::restore(self)
    }
}
