//! Cargoes. A NewGRF changes a slot, so what it does not set is left from the cargo that was there.

use coupler_newgrf::definitions::Cargo as Slot;

use super::{Sets, change};
use crate::CargoId;
use crate::economy::{Cargo, Source, TownEffect, original_cargoes};
use crate::newgrfs::texts;

fn effect(number: u8) -> TownEffect {
    match number {
        0x00 => TownEffect::Passengers,
        0x02 => TownEffect::Mail,
        0x05 => TownEffect::Goods,
        0x09 => TownEffect::Water,
        0x0B => TownEffect::Food,
        _ => TownEffect::None,
    }
}

/// What is in a slot that the climate does not use. The gaps among the first twelve have leftover figures.
fn vacant(id: CargoId) -> Cargo {
    let blank = Cargo { id, packing: 256, house_yield: 256, ..Cargo::default() };
    let leftover = |pay, fresh| Cargo {
        pay,
        fresh,
        freight: true,
        short_amount: "{WEIGHT_LONG}".into(),
        ..blank.clone()
    };
    match id.0 {
        8 => leftover(5120, (9, 255)),
        11 => leftover(5688, (0, 30)),
        _ => blank,
    }
}

impl Sets<'_> {
    pub(super) fn cargoes(self) -> Vec<Cargo> {
        let originals = original_cargoes(self.climate);
        if self.loaded.grfs.is_empty() {
            return originals;
        }
        let cargo = |(number, slot)| {
            let original = originals.iter().find(|it| it.id.0 == number).cloned();
            let cargo = self.cargo(original.unwrap_or_else(|| vacant(CargoId(number))), slot);
            Cargo { is_of_climate: originals.iter().any(|it| it.label == cargo.label), ..cargo }
        };
        self.loaded.cargoes.present().map(cargo).collect()
    }

    fn cargo(self, mut cargo: Cargo, slot: &Slot) -> Cargo {
        cargo.label = String::from_utf8_lossy(&slot.label.0).into_owned();
        change(&mut cargo.name, slot.name.map(|text| texts::name(self.loaded, text)));
        change(&mut cargo.amount, slot.quantity.map(|text| texts::wording(self.loaded, text)));
        change(&mut cargo.short_amount, slot.units.map(|text| texts::wording(self.loaded, text)));
        change(&mut cargo.classes, slot.classes);
        change(&mut cargo.classes_since_15, slot.classes.map(|_| 0u16));
        change(&mut cargo.freight, slot.is_freight);
        change(&mut cargo.weight, slot.weight);
        change(&mut cargo.town, slot.town_effect.map(effect));
        change(&mut cargo.house_yield, slot.town_production_multiplier);
        change(&mut cargo.packing, slot.capacity_multiplier);
        change(&mut cargo.pay, slot.payment.map(u32::cast_signed));
        change(&mut cargo.fresh.0, slot.transit_periods[0]);
        change(&mut cargo.fresh.1, slot.transit_periods[1]);
        cargo.made_as = match slot.town_production.map(effect) {
            Some(kind @ (TownEffect::Passengers | TownEffect::Mail)) => kind,
            Some(_) => TownEffect::None,
            None => Cargo::usual_making(&cargo.label),
        };
        cargo.callbacks = slot.callbacks;
        cargo.source = slot.owner.map(|grf| Source { grf, local_id: cargo.id.0.into(), root: slot.group });
        cargo
    }
}
