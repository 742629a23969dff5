//! Which of a type's tile callbacks can matter.
//!
//! Nearly all of a set's calls animate tiles and draw their random bits, which only pictures depend on. The chains
//! show where anything else does, and the rest are skipped. A tile sees no frames or bits but its own industry's.

use std::collections::BTreeSet;

use coupler_newgrf::bridge::numbers::{QUERY_CALLBACK, TRIGGER_CALLBACK};
use coupler_newgrf::callbacks::{Effects, RANDOM_TRIGGER, Scope};

use super::callbacks::numbers::{
    ACCEPTED_AMOUNTS, ACCEPTED_CARGOES, AUTOSLOPE, Callback, FRAME_LENGTH, NEXT_FRAME, OF_INDUSTRIES,
    START_OR_STOP,
};
use crate::economy::{BaseData, IndustryTile, IndustryType, Source};

const OWN: usize = Scope::Own as usize;
const RELATED: usize = Scope::Related as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Needs {
    pub animation: bool,
    pub triggers: bool,
    /// No tile moves more often than once in two to the power of this many ticks.
    pub pace: u8,
    /// Whether callbacks decide what its tiles accept.
    pub has_fickle_tiles: bool,
}

/// What some callbacks read of the state that tiles' callbacks change.
#[derive(Clone, Copy, Default)]
struct Reads {
    frames: bool,
    tile_bits: bool,
    industry_bits: bool,
}

impl Reads {
    fn add_industry(&mut self, effects: &Effects, scope: usize) {
        self.frames |= effects.reads[scope].contains(0x63);
        self.tile_bits |= effects.reads[scope].contains(0x61);
        self.industry_bits |= effects.reads_random[scope];
    }

    fn add_tile(&mut self, effects: &Effects) {
        self.frames |= effects.reads[OWN].contains(0x44) || effects.reads[OWN].contains(0x61);
        self.tile_bits |= effects.reads_random[OWN];
        self.add_industry(effects, RELATED);
    }
}

fn effects(data: &BaseData, source: Option<Source>, callback: u16) -> Option<&Effects> {
    let source = source?;
    Some(data.grf(source.grf)?.groups.effects(source.root?, callback))
}

impl Needs {
    pub fn of(data: &BaseData, kind: &IndustryType) -> Self {
        let numbers: BTreeSet<_> = kind.layouts.iter().flatten().filter_map(|plot| plot.tile).collect();
        let parts: Vec<_> = numbers.into_iter().filter_map(|number| data.industry_tile(number)).collect();
        let of_tiles = |callback: u16, is_on: &dyn Fn(&IndustryTile) -> bool| -> Vec<&Effects> {
            parts
                .iter()
                .filter(|part| is_on(part))
                .filter_map(|it| effects(data, it.source, callback))
                .collect()
        };
        let switched = |callback: Callback| of_tiles(callback.number, &|part| part.uses(callback));
        let accepting = [switched(ACCEPTED_AMOUNTS), switched(ACCEPTED_CARGOES)].concat();
        let starting = of_tiles(START_OR_STOP, &|part| part.animation.triggers != 0);
        let animating = [starting, switched(NEXT_FRAME), switched(FRAME_LENGTH)].concat();
        let triggered = of_tiles(RANDOM_TRIGGER, &|_| true);

        let mut seen = Reads::default();
        let own = OF_INDUSTRIES.into_iter().filter(|&callback| kind.uses(callback)).map(|it| it.number);
        for callback in own.chain([QUERY_CALLBACK, TRIGGER_CALLBACK]) {
            effects(data, kind.source, callback).inspect(|effects| seen.add_industry(effects, OWN));
        }
        accepting.iter().chain(&switched(AUTOSLOPE)).for_each(|effects| seen.add_tile(effects));

        let mut needs = Self { has_fickle_tiles: !accepting.is_empty(), ..Self::default() };
        // Either kind of callback that has to run may read what the other changes.
        for _ in 0..2 {
            needs.animation = seen.frames || animating.iter().any(|it| it.stores[RELATED]);
            animating.iter().filter(|_| needs.animation).for_each(|effects| seen.add_tile(effects));
            let changes_what_is_seen = |it: &&Effects| {
                it.stores[RELATED]
                    || seen.tile_bits
                    || (seen.industry_bits && it.reseeds && it.reads_random[RELATED])
            };
            needs.triggers = triggered.iter().any(changes_what_is_seen);
            triggered.iter().filter(|_| needs.triggers).for_each(|effects| seen.add_tile(effects));
        }
        needs.pace = parts.iter().map(|part| part.pace()).min().unwrap_or(0);
        needs
    }
}
