//! When industries are due, if a setting has their production callbacks called more or less often than they beat.

use std::collections::BTreeSet;

use super::{BEAT, Industries};
use crate::IndustryId;

/// It follows from the industries' counters, and is no part of a world's state.
#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    /// The ticks between two callbacks that it was drawn up for, and 0 if it is not kept.
    interval: u16,
    /// Ticks since then.
    now: u64,
    /// When to look at an industry next. One that has closed is dropped then.
    entries: BTreeSet<(u64, IndustryId)>,
}

impl PartialEq for Agenda {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Agenda {
    pub fn add(&mut self, id: IndustryId) {
        self.entries.extend((self.interval != 0).then_some((0, id)));
    }

    /// Must be called on every tick on which [`Industries::due_at`] is not.
    #[inline]
    pub fn set_aside(&mut self) {
        self.interval = 0;
    }
}

impl Industries {
    /// Those whose counter is now a multiple of `interval` or of the beat, in the order of their IDs.
    pub(super) fn due_at(&mut self, interval: u16) -> Vec<IndustryId> {
        let agenda = &mut self.agenda;
        if agenda.interval != interval {
            *agenda = Agenda { interval, now: 0, entries: self.pool.ids().map(|id| (0, id)).collect() };
        }
        agenda.now += 1;
        let wait = |counter: u16| u64::from((counter % interval).min(counter % BEAT));
        let mut due = Vec::new();
        while let Some(&(tick, id)) = agenda.entries.first()
            && tick <= agenda.now
        {
            agenda.entries.pop_first();
            if let Some(industry) = self.pool.get(id) {
                let counter = industry.beat.wrapping_sub(self.counted);
                due.extend((wait(counter) == 0).then_some(id));
                agenda.entries.insert((agenda.now + 1 + wait(counter.wrapping_sub(1)), id));
            }
        }
        due.sort_unstable();
        due.dedup();
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::World;

    #[test]
    fn it_finds_what_looking_at_every_industry_finds() {
        let mut world = World::builtin();
        let industries = &mut world.economy.industries;
        for tick in 0..70_000_u32 {
            industries.counted = tick as u16;
            if tick % 1000 == 999 {
                let id = IndustryId((tick / 1000 % 9) as u16);
                let mut industry = industries.delist(&world.map, id).unwrap();
                industry.beat = industry.beat.wrapping_add(tick as u16);
                industries.enlist(&world.map, &world.data, id, industry);
            }
            let interval = match tick {
                ..300 => 8,
                300..5000 => 1706,
                5000..5100 => BEAT,
                _ => 170,
            };
            if interval == BEAT {
                industries.agenda.set_aside();
                continue;
            }
            let is_due = |beat: u16| {
                [interval, BEAT].iter().any(|&every| beat.wrapping_sub(tick as u16).is_multiple_of(every))
            };
            let due: Vec<_> =
                industries.pool.iter().filter(|(_, it)| is_due(it.beat)).map(|it| it.0).collect();
            assert_eq!(industries.due_at(interval), due, "tick {tick}");
        }
    }
}
