//! The one path by which cargo reaches towns and industries.

use serde::{Deserialize, Serialize};

use super::IndustryKind;
use crate::command::ensure;
use crate::{CargoId, CompanyId, ErrorCode, IndustryId, Refusal, TownId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Destination {
    Town(TownId),
    /// The industry's town counts the delivery too.
    Industry(IndustryId),
}

pub(super) fn check(
    world: &World,
    company: CompanyId,
    cargo: CargoId,
    to: Destination,
) -> Result<(), Refusal> {
    let accepted = match to {
        Destination::Town(town) => world.economy.towns().contains(town),
        Destination::Industry(industry) => world.economy.industries().get(industry).is_some_and(|industry| {
            industry.input(cargo).is_some() && industry.exclusive_supplier.is_none_or(|only| only == company)
        }),
    };
    ensure(accepted && world.base_data().cargo(cargo).is_some(), ErrorCode::Unknown)
}

pub(super) fn deliver(world: &mut World, cargo: CargoId, amount: u16, to: Destination) -> Option<()> {
    let (data, today) = (world.base_data(), world.clock.economy.date());
    let town = match to {
        Destination::Town(town) => town,
        Destination::Industry(id) => {
            let industry = world.economy.industries.pool.get_mut(id)?;
            industry.inputs.iter_mut().find(|input| input.cargo == cargo)?.last_accepted = today;
            if data.industry_type(industry.kind)?.kind == IndustryKind::Processing {
                for output in &mut industry.outputs {
                    output.waiting = output.waiting.saturating_add(amount);
                }
            }
            industry.town
        }
    };
    let received = &mut world.economy.towns.pool.get_mut(town)?.received[data.cargo(cargo)?.town as usize];
    received.this_month = received.this_month.wrapping_add(amount);
    Some(())
}
