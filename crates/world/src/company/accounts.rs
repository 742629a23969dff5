//! The monthly charges, the end of a quarter, and what a company is worth.

use super::{QUARTERS_KEPT, Quarter, bankruptcy};
use crate::transport::InfrastructureKind;
use crate::{Company, CompanyId, Cost, Expense, Money, Owner, World, price, setting};

/// A younger vehicle's profit does not count against its company.
const DAYS_TO_PROVE_ITSELF: i32 = 730;
/// The loan at which a company gets no points for thrift.
const HEAVY_LOAN: Money = 250_000;

/// A month begins on the economy's clock.
pub(crate) fn close_month(world: &mut World) {
    let month = Money::from(world.clock.economy.ymd().month);
    for id in world.companies.ids().collect::<Vec<_>>() {
        bankruptcy::check_solvency(world, id);
    }
    for id in world.companies.ids().collect::<Vec<_>>() {
        let upkeep = InfrastructureKind::ALL.map(|kind| world.upkeep(id, kind));
        world.charge(id, Cost::new(upkeep.into_iter().fold(0, Money::saturating_add), Expense::Property));
        if month % 3 == 1 {
            close_quarter(world, id);
        }
        let interest = world.companies.get(id).map_or(0, |company| interest(world, company, month));
        world.charge(id, Cost::new(interest, Expense::LoanInterest));
        world.charge(id, Cost::new(world.price(price!("station_value")) / 4, Expense::Other));
    }
}

/// A twelfth of the year's interest on the loan and on any overdraft, rounded so that the months add up.
fn interest(world: &World, company: &Company, month: Money) -> Money {
    let on = |debt: Money| debt.saturating_mul(world.market.interest_rate.into()) / 100;
    let overdraft = match world.settings.is_on(setting!("difficulty.infinite_money")) {
        true => 0,
        false => company.money.saturating_neg().max(0),
    };
    let yearly = on(company.loan) + on(overdraft);
    yearly * month / 12 - yearly * (month - 1) / 12
}

fn close_quarter(world: &mut World, id: CompanyId) -> Option<()> {
    let company = world.companies.get_mut(id)?;
    company.past_quarters.insert(0, std::mem::take(&mut company.this_quarter));
    company.past_quarters.truncate(QUARTERS_KEPT);
    let (performance, value) = (performance(world, id)?, world.company_value(id)?);
    crate::landscape::grow_headquarters(world, id, performance);
    let quarter = world.companies.get_mut(id)?.past_quarters.first_mut()?;
    (quarter.performance, quarter.value) = (performance, value);
    Some(())
}

/// The rating out of 1000: nine measures, each worth its points in proportion until it meets its target.
pub(crate) fn performance(world: &World, id: CompanyId) -> Option<i32> {
    let (company, owner) = (world.companies.get(id)?, Owner::Company(id));
    let vehicles = || world.transport.vehicles.values().filter(|it| it.owner == owner && it.is_primary);
    let served = world
        .transport
        .stations
        .values()
        .filter(|it| it.owner == owner && !it.is_waypoint() && it.is_served());
    let proven = vehicles().filter(|vehicle| vehicle.days_in_service > DAYS_TO_PROVE_ITSELF);
    let quarters = |count| company.past_quarters.iter().take(count);
    let profits = || quarters(12).map(|quarter| quarter.income.saturating_add(quarter.expenses));
    let cargoes = quarters(1).flat_map(|quarter| &quarter.delivered).filter(|&&amount| amount > 0);
    let measures: [(i64, i64, i64); 9] = [
        (vehicles().filter(|vehicle| vehicle.profit_last_year > 0).count() as i64, 120, 100),
        (served.map(|station| i64::from(station.facilities.0.count_ones())).sum(), 80, 100),
        (proven.map(|vehicle| vehicle.profit_last_year).min().unwrap_or(0), 10_000, 100),
        (profits().min().unwrap_or(0), 50_000, 50),
        (profits().max().unwrap_or(0), 100_000, 100),
        (quarters(4).map(Quarter::total_delivered).sum(), 40_000, 400),
        (cargoes.count() as i64, 8, 50),
        (company.money, 10_000_000, 50),
        (HEAVY_LOAN.saturating_sub(company.loan), HEAVY_LOAN, 50),
    ];
    Some(
        measures
            .into_iter()
            .map(|(value, target, points)| value.clamp(0, target) * points / target)
            .sum::<i64>() as i32,
    )
}

impl World {
    /// Stations, vehicles and money, less the loan. Never below 1.
    pub fn company_value(&self, id: CompanyId) -> Option<Money> {
        let (company, owner) = (self.companies.get(id)?, Owner::Company(id));
        let stations =
            self.scan(&self.transport.stations).values().filter(|it| it.owner == owner && !it.is_waypoint());
        let facilities: Money = stations.map(|station| Money::from(station.facilities.0.count_ones())).sum();
        let parts = self
            .scan(&self.transport.vehicles)
            .values()
            .filter(|it| it.owner == owner)
            .flat_map(|it| it.parts());
        let parts = parts.filter(|part| part.is_unit || part.is_two_headed);
        let vehicles = parts.map(|part| part.value.saturating_mul(3) >> 1).fold(0, Money::saturating_add);
        let assets = vehicles.saturating_add(facilities * 25 * self.price(price!("station_value")));
        Some(assets.saturating_sub(company.loan).saturating_add(company.money).max(1))
    }
}
