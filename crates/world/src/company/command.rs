//! Commands that change a company's money, loan, names, colours and policies.

use serde::{Deserialize, Serialize};

use super::{COLOURS, Company, Name};
use crate::command::ensure;
use crate::names::is_valid_name;
use crate::{CompanyId, Cost, ErrorCode, Event, Expense, Issuer, LOAN_STEP, Money, Refusal, World};

/// The most that a script may let a company borrow.
pub const MAX_LOAN_LIMIT: Money = 2_000_000_000;

/// Those that name a company are the deity's. The others act on the issuer's company.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    ChangeBalance {
        company: CompanyId,
        delta: Money,
        expense: Expense,
    },
    /// `None` returns to the game's limit.
    SetMaxLoan {
        company: CompanyId,
        limit: Option<Money>,
    },
    /// The user's. Its outcome has the new company.
    FoundForAi,
    SetLoan(Money),
    Rename(String),
    RenamePresident(String),
    SetPresidentFemale(bool),
    /// `None` makes a scheme follow the company's own colour again.
    Paint {
        scheme: u8,
        is_secondary: bool,
        colour: Option<u8>,
    },
    SetRenewing(bool),
    /// This and the next are brought into the game's range.
    SetRenewMonths(i16),
    SetRenewMoney(u32),
    SetWagonRemoval(bool),
    /// The user's: a new player's company.
    Found,
    /// The user's: the company goes bankrupt at once.
    Close(CompanyId),
}

pub(crate) fn check(world: &World, issuer: Issuer, command: &Command) -> Result<Cost, Refusal> {
    let own = || issuer.company.and_then(|id| Some((id, world.companies.get(id)?))).ok_or(ErrorCode::Unknown);
    let as_deity =
        |company| ensure(issuer.is_deity() && world.companies.contains(company), ErrorCode::Unknown);
    match command {
        Command::ChangeBalance { company, .. } => as_deity(*company)?,
        Command::SetMaxLoan { company, limit } => {
            as_deity(*company)?;
            ensure(limit.is_none_or(|limit| (0..=MAX_LOAN_LIMIT).contains(&limit)), ErrorCode::Unknown)?;
        }
        Command::Close(company) => {
            as_deity(*company).and(ensure(issuer == Issuer::USER, ErrorCode::Unknown))?
        }
        Command::FoundForAi | Command::Found => {
            ensure(issuer == Issuer::USER && world.companies.next_id().is_some(), ErrorCode::Unknown)?;
        }
        Command::SetLoan(loan) => {
            let (id, company) = own()?;
            let change = loan.saturating_sub(company.loan);
            ensure(*loan >= 0 && change != 0 && change % LOAN_STEP == 0, ErrorCode::Unknown)?;
            ensure(change < 0 || *loan <= world.max_loan(company), ErrorCode::Unknown)?;
            ensure(world.can_afford(id, change.saturating_neg()), ErrorCode::Unknown)?;
            ensure(company.money.checked_add(change).is_some(), ErrorCode::Unknown)?;
        }
        Command::Rename(name) => own().map_err(Refusal::from).and(check_name(world, name, |it| &it.name))?,
        Command::RenamePresident(name) => {
            own().map_err(Refusal::from).and(check_name(world, name, |it| &it.president))?;
        }
        &Command::Paint { scheme, is_secondary, colour } => {
            let (id, company) = own()?;
            let is_colour = colour.map_or(scheme != 0, |colour| colour < COLOURS);
            let is_taken = (scheme, is_secondary) == (0, false)
                && world.companies.iter().any(|(other, it)| other != id && it.colour(0, false) == colour);
            ensure(company.colour(scheme, false).is_some() && is_colour && !is_taken, ErrorCode::Unknown)?;
        }
        Command::SetPresidentFemale(_)
        | Command::SetRenewing(_)
        | Command::SetRenewMonths(_)
        | Command::SetRenewMoney(_)
        | Command::SetWagonRemoval(_) => own().map(drop)?,
    }
    Ok(Cost::FREE)
}

fn check_name(world: &World, name: &str, field: fn(&Company) -> &Name) -> Result<(), Refusal> {
    ensure(is_valid_name(name), ErrorCode::Unknown)?;
    let is_taken = world.companies.values().any(|company| field(company).custom.as_deref() == Some(name));
    ensure(!is_taken, ErrorCode::NameIsNotUnique)
}

pub(crate) fn execute(world: &mut World, issuer: Issuer, command: &Command) -> Option<u32> {
    match command {
        Command::ChangeBalance { company, delta, expense } => {
            world.charge(*company, Cost::new(delta.saturating_neg(), *expense));
        }
        Command::SetMaxLoan { company, limit } => {
            world.companies.get_mut(*company)?.own_max_loan = limit.map(|limit| limit - limit % LOAN_STEP);
        }
        Command::FoundForAi => return super::found(world, true).map(|company| company.0.into()),
        Command::Found => return super::found(world, false).map(|company| company.0.into()),
        Command::Close(company) => super::bankruptcy::close(world, *company),
        Command::SetLoan(loan) => {
            let company = world.companies.get_mut(issuer.company?)?;
            company.money += loan.saturating_sub(company.loan);
            company.loan = *loan;
        }
        &Command::SetPresidentFemale(is_female) => {
            world.companies.get_mut(issuer.company?)?.president_is_female = is_female
        }
        &Command::Paint { scheme, is_secondary, colour } => {
            let liveries = &mut world.companies.get_mut(issuer.company?)?.liveries;
            liveries.get_mut(usize::from(scheme))?[usize::from(is_secondary)] = colour;
        }
        &Command::SetRenewing(is_on) => world.companies.get_mut(issuer.company?)?.renews_vehicles = is_on,
        &Command::SetRenewMonths(months) => {
            world.companies.get_mut(issuer.company?)?.renew_months = months.clamp(-12, 12)
        }
        &Command::SetRenewMoney(money) => {
            world.companies.get_mut(issuer.company?)?.renew_money = money.min(2_000_000)
        }
        &Command::SetWagonRemoval(is_on) => world.companies.get_mut(issuer.company?)?.removes_wagons = is_on,
        Command::Rename(name) => rename(world, issuer.company?, name.clone())?,
        Command::RenamePresident(name) => {
            let after_president = format!("{name} Transport");
            let is_free = check_name(world, &after_president, |company| &company.name).is_ok();
            let company = world.companies.get_mut(issuer.company?)?;
            company.president.custom = Some(name.clone());
            if company.name.is_unnamed() && is_free {
                rename(world, issuer.company?, after_president);
            }
            world.events.push(Event::PresidentRenamed(issuer.company?, name.clone()));
        }
    }
    None
}

fn rename(world: &mut World, company: CompanyId, name: String) -> Option<()> {
    world.companies.get_mut(company)?.name.custom = Some(name.clone());
    world.events.push(Event::CompanyRenamed(company, name));
    Some(())
}

impl Name {
    fn is_unnamed(&self) -> bool {
        self.custom.is_none() && self.pattern == crate::names::UNNAMED
    }
}
