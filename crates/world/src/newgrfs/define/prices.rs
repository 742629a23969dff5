//! The multipliers of base prices.
//!
//! A NewGRF that has vehicles or objects changes their prices for its own alone. Any other price it changes for the
//! whole game, where the last NewGRF to do so wins.

use coupler_newgrf::{GrfId, Stage, feature};

use super::Sets;
use crate::Price;
use crate::economy::BaseData;

/// A property's value for no change. Each step from it doubles or halves.
const NEUTRAL: i32 = 8;
const MAX_SHIFT: i32 = 16;
const VEHICLE_FEATURES: u32 = 0xF;

impl Sets<'_> {
    pub(super) fn define_prices(self, data: &mut BaseData) {
        let grfs = &self.loaded.grfs;
        let kinships: Vec<_> = Price::kinships().collect();
        let mut shifts = vec![vec![None; kinships.len()]; grfs.len()];
        for property in self.properties(feature::GLOBAL, Stage::Activation).filter(|it| it.number == 0x08) {
            if let Some(shift) = shifts[property.grf].get_mut(usize::from(property.id)) {
                *shift = Some((property.value() as i32 - NEUTRAL).min(MAX_SHIFT));
            }
        }

        // An add-on and the set whose vehicles it changes have the same prices for them: the later one's.
        let mut features: Vec<_> = grfs.iter().map(|grf| grf.features).collect();
        let base_of = |grf| self.loaded.position(GrfId::from_number(self.engine_owner(grf))).unwrap_or(grf);
        for base in 0..grfs.len() {
            let family: Vec<_> = (0..grfs.len()).filter(|&grf| grf == base || base_of(grf) == base).collect();
            let shared = family.iter().fold(0, |all, &grf| all | features[grf]) & VEHICLE_FEATURES;
            for &(price, ..) in kinships.iter().filter(|it| it.1.is_some_and(|it| shared >> it & 1 != 0)) {
                let last = family.iter().rev().find_map(|&grf| shifts[grf][price.number()]);
                family.iter().for_each(|&grf| shifts[grf][price.number()] = last);
            }
            family.iter().for_each(|&grf| features[grf] |= shared);
        }

        data.extras.price_shifts = vec![0; kinships.len()];
        for (grf, shifts) in shifts.iter_mut().enumerate() {
            for &(price, feature, parent) in &kinships {
                let inherited =
                    parent.filter(|_| self.format(grf) < 8).and_then(|parent| shifts[parent.number()]);
                shifts[price.number()] = shifts[price.number()].or(inherited);
                let Some(shift) = shifts[price.number()] else { continue };
                if feature.is_some_and(|feature| features[grf] >> feature & 1 != 0) {
                    data.extras.own_price_shifts.insert((grf, price.number()), shift);
                } else {
                    data.extras.price_shifts[price.number()] = shift;
                }
            }
        }
    }
}
