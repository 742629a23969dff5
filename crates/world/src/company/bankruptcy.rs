//! A company that cannot cover its debts: the warning, and its end.

use crate::{CompanyId, Event, World, boards, economy, landscape, setting};

/// The months of insolvency in which the game warns of a company, and closes it.
const MONTH_OF_WARNING: u8 = 4;
const MONTH_OF_CLOSURE: u8 = 10;

/// Runs at the start of each month.
pub(super) fn check_solvency(world: &mut World, id: CompanyId) -> Option<()> {
    let company =
        world.companies.get(id).filter(|_| !world.settings.is_on(setting!("difficulty.infinite_money")))?;
    let is_solvent = company.money.saturating_sub(company.loan) >= world.max_loan(company).saturating_neg();
    // A single player may play on whatever the debt.
    let is_players = world.companies.iter().find(|(_, it)| !it.is_ai).is_some_and(|(first, _)| first == id);
    let months = &mut world.companies.get_mut(id)?.months_insolvent;
    *months = if is_solvent { 0 } else { months.wrapping_add(1) };
    let months = *months;
    match months {
        MONTH_OF_WARNING => world.events.push(Event::CompanyInTrouble(id)),
        MONTH_OF_CLOSURE.. if !is_players && world.companies.len() > 1 => close(world, id),
        _ => {}
    }
    Some(())
}

/// Leaves nothing that names the company, since a new one may get its ID.
pub(super) fn close(world: &mut World, id: CompanyId) {
    world.transport.forget_company(&world.map, id);
    landscape::forfeit(world, id);
    world.transport.recount_infrastructure(&world.map);
    economy::forget_company(world, id);
    boards::forget_company(world, id);
    world.saved_ais.running.retain(|(company, _)| *company != id);
    world.companies.remove(id);
    world.events.push(Event::CompanyBankrupt(id));
}
