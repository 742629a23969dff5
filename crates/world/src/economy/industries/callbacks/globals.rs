//! What callbacks know of the game as a whole, and of their own NewGRF.

use coupler_newgrf::{IndustryProfile, Today};

use crate::World;
use crate::economy::{BaseData, Trait};

/// The feature test by which one NewGRF asks for the design's rules.
const DESIGN: &str = "many_cargo_callbacks";

impl World {
    /// A variable below 40, as a NewGRF sees it.
    pub(crate) fn global_variable(&self, grf: usize, number: u8) -> Option<u32> {
        let (dial, ticks) = (&self.clock.calendar, self.clock.ticks as u16);
        let crate::Ymd { year, month, day } = dial.ymd();
        let today =
            Today { date: dial.date().0, year, month, day, fraction: dial.tick_of_day() as u16, ticks };
        self.base_data().newgrfs()?.global_variable(grf, number, &today)
    }
}

impl BaseData {
    /// Whether a NewGRF's industries follow the many-cargo design, and not the game.
    pub fn follows_design(&self, grf: usize) -> bool {
        let is_asked = self.newgrfs().is_some_and(|it| it.environment.industries == IndustryProfile::Design);
        let mut types = self.industry_types().filter(|kind| kind.source.is_some_and(|it| it.grf == grf));
        self.grf(grf).is_some_and(|it| it.passed(DESIGN))
            || (is_asked && types.any(|kind| kind.has(Trait::ManyCargoes)))
    }

    /// What a message calls an entry of a NewGRF's cargo table.
    pub(in crate::economy) fn cargo_entry_name(&self, grf: usize, index: u8) -> String {
        let label = self.grf(grf).and_then(|grf| grf.cargo_table.get(usize::from(index)));
        label.map_or_else(|| format!("cargo {index:02X}"), ToString::to_string)
    }
}
