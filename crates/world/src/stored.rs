//! A world as run saves and the state hash see it.
//!
//! Indexes and counts that follow from the rest are left out, and rebuilt here. A file can hold any value
//! of a field's type, so this is also where values that no game could reach are refused.

use std::sync::Arc;

use coupler_diagnostics::Diagnostic;
use coupler_newgrf::{Environment, Loaded};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::newgrfs::NewGrf;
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

/// Only for a world without NewGRFs. Any can be read as a [`Dormant`].
impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let damaged = |problem: String| Diagnostic::error("run-save-damaged", problem);
        let woken = Dormant::deserialize(deserializer)?.wake("the world", None, damaged);
        woken.map_err(|error| de::Error::custom(error.message))
    }
}

/// A stored world that waits for its NewGRFs.
pub struct Dormant(World);

impl<'de> Deserialize<'de> for Dormant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut world = World::deserialize(deserializer)?;
        world.clock.restore().map_err(de::Error::custom)?;
        Ok(Self(world))
    }
}

impl Dormant {
    /// In load order.
    pub fn newgrfs(&self) -> &[NewGrf] {
        self.0.newgrfs()
    }

    /// Tells it what its NewGRFs' files were called, in load order.
    pub fn name_newgrfs(&mut self, filenames: &[String]) {
        self.0.newgrfs.list.iter_mut().zip(filenames).for_each(|(it, name)| it.filename.clone_from(name));
    }

    /// What they saw when the world first loaded them.
    pub fn environment(&self) -> Environment {
        self.0.newgrf_environment()
    }

    /// Completes the world, given its NewGRFs. `name` is what messages call its file, and `damaged` words the
    /// refusal of a value that no game could hold.
    pub fn wake(
        self,
        name: &str,
        loaded: Option<Arc<Loaded>>,
        damaged: impl FnOnce(String) -> Diagnostic,
    ) -> Result<World, Diagnostic> {
        let Self(mut world) = self;
        world.newgrfs.require(name, loaded.as_deref())?;
        world.data = Arc::new(world.newgrfs.adopt(world.settings.climate(), loaded));
        world.newgrfs.require_industry_types(
            name,
            &world.data,
            world.economy.industries().values().map(|it| it.kind),
        )?;
        world.restore().map_err(damaged)?;
        Ok(world)
    }
}

impl World {
    fn restore(&mut self) -> Checked {
        self.market.check()?;
        crate::bridge::restore(self)?;
        self.transport.restore(&self.map)?;
        economy::restore(self)
    }
}
