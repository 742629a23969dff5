//! What NewGRFs can read of a town.

use super::Town;
use crate::economy::{Monthly, Supply, TownEffect};
use crate::{TownId, World, setting};

/// Growth is told in periods of this many ticks.
const PERIOD: u32 = 70;

impl World {
    /// A town's variable, other than its storage. `None` if there is no such variable.
    pub(crate) fn town_variable(&self, id: TownId, number: u8) -> Option<u32> {
        let town = self.economy.towns().get(id)?;
        // An even number is a figure, and the next one that figure's second byte.
        let pair = |figure: u32| if number.is_multiple_of(2) { figure } else { figure >> 8 & 0xFF };
        let word = |figure: u32| pair(figure.min(0xFFFF));
        let nth = |first: u8| usize::from(number - first) / 2;
        let companies = |has: fn(&super::Standing) -> bool| {
            town.standings.iter().rev().fold(0, |bits, standing| bits << 1 | u32::from(has(standing)))
        };
        Some(match number {
            0x40 if self.settings.get(setting!("economy.larger_towns")) == 0 => 2,
            0x40 => town.is_city.into(),
            0x41 => id.0.into(),
            0x80 | 0x81 => pair(town.centre.0),
            0x82 | 0x83 => word(town.population),
            0x8A => {
                let left =
                    town.growth.due().map(|due| due.saturating_sub(self.economy.towns.ticks + 1) as u32);
                left.unwrap_or(town.growth.counter.into()) / PERIOD
            }
            0x92 => {
                let flags =
                    [town.growth.is_custom, town.landmarks[1], town.landmarks[0], town.growth.is_growing];
                flags.into_iter().fold(0, |bits, flag| bits << 1 | u32::from(flag))
            }
            0x93 => 0,
            0x94..=0x9D => word(town.zone_radius_squared(nth(0x94))),
            0x9E..=0xAD => pair(i32::from(town.standings[nth(0x9E)].rating).cast_unsigned()),
            0xAE => companies(|standing| standing.is_rated),
            0xB2 => companies(|standing| standing.has_statue),
            0xB6 => word(town.houses),
            0xB9 => u32::from(town.growth.interval) / PERIOD,
            0xBA..=0xC9 => {
                let Monthly { this_month, last_month } = self.town_supply(town, nth(0xBA) % 2);
                let figures = [this_month, last_month].map(|it| [it.produced, it.transported]);
                word(figures.as_flattened()[nth(0xBA) / 2])
            }
            0xCA | 0xCB => {
                let Supply { produced, transported } =
                    self.town_supply(town, usize::from(number % 2)).last_month;
                (u64::from(transported) * 256 / (u64::from(produced) + 1)) as u32 & 0xFF
            }
            0xCC..=0xD3 => {
                let received = town.received[[TownEffect::Food, TownEffect::Water][nth(0xCC) % 2] as usize];
                pair([received.this_month, received.last_month][nth(0xCC) / 2].into())
            }
            0xD4 => town.road_works_months.into(),
            0xD5 => town.funded_months.into(),
            _ => return None,
        })
    }

    /// Of passengers (0) or of mail (1).
    fn town_supply(&self, town: &Town, which: usize) -> Monthly<Supply> {
        let cargo = self.base_data().cargo_labelled(["PASS", "MAIL"][which]);
        cargo.and_then(|cargo| town.supplied.get(&cargo.id)).copied().unwrap_or_default()
    }
}
