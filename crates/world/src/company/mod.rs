//! Companies and their books.

mod accounts;
mod bankruptcy;
mod command;

pub(crate) use accounts::{close_month, performance};
pub use command::{Command, MAX_LOAN_LIMIT};
pub(crate) use command::{check, execute};

use coupler_savegame::{Record, Result};
use serde::{Deserialize, Serialize};

use crate::landscape::Allowances;
use crate::{CompanyId, Cost, Event, LOAN_STEP, Money, TileIndex, World, names, setting};

/// How many past quarters a company keeps.
pub const QUARTERS_KEPT: usize = 24;
/// What a new company borrows, before inflation.
const FIRST_LOAN: Money = 100_000;
const LIVERY_SCHEMES: usize = 23;
/// How many colours there are to choose from.
pub(crate) const COLOURS: u8 = 16;

/// The lines of a company's accounts, in the game's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Expense {
    Construction,
    NewVehicles,
    TrainRunning,
    RoadRunning,
    AircraftRunning,
    ShipRunning,
    Property,
    TrainRevenue,
    RoadRevenue,
    AircraftRevenue,
    ShipRevenue,
    LoanInterest,
    Other,
}

impl Expense {
    pub const ALL: [Self; 13] = {
        use Expense::*;
        [
            Construction,
            NewVehicles,
            TrainRunning,
            RoadRunning,
            AircraftRunning,
            ShipRunning,
            Property,
            TrainRevenue,
            RoadRevenue,
            AircraftRevenue,
            ShipRevenue,
            LoanInterest,
            Other,
        ]
    };
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quarter {
    pub income: Money,
    /// Running costs, property and interest, as a negative amount.
    pub expenses: Money,
    /// Set when the quarter ends.
    pub value: Money,
    /// From 0 to 1000, set when the quarter ends.
    pub performance: i32,
    /// Units delivered, by cargo.
    pub delivered: Vec<u32>,
}

impl Quarter {
    fn load(record: &Record) -> Result<Self> {
        Ok(Self {
            income: record.int("income")?,
            expenses: record.int("expenses")?,
            value: record.int("company_value")?,
            performance: record.int("performance_history")?,
            delivered: record.ints("delivered_cargo")?,
        })
    }

    pub fn total_delivered(&self) -> i64 {
        self.delivered.iter().copied().map(i64::from).sum()
    }
}

/// A name that a player typed, or one that the game makes from a pattern and a seed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name {
    pub custom: Option<String>,
    pub(crate) pattern: u16,
    pub(crate) seed: u32,
}

impl Name {
    fn load(record: &Record, field: &str) -> Result<Self> {
        Ok(Self {
            custom: crate::load::custom_name(record, field)?,
            pattern: record.int(&format!("{field}_1"))?,
            seed: record.int(&format!("{field}_2"))?,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Company {
    pub name: Name,
    pub president: Name,
    pub president_is_female: bool,
    pub is_ai: bool,
    pub money: Money,
    pub loan: Money,
    /// A limit that a script has set for this company alone.
    pub own_max_loan: Option<Money>,
    pub headquarters: Option<TileIndex>,
    /// The primary and secondary colour of each livery scheme, where it does not follow the first.
    liveries: Vec<[Option<u8>; 2]>,
    pub renews_vehicles: bool,
    pub renew_months: i16,
    pub renew_money: u32,
    /// Whether a train that grows by a replacement loses wagons to keep its length.
    pub removes_wagons: bool,
    pub(crate) allowances: Allowances,
    pub this_quarter: Quarter,
    /// The most recent first.
    pub past_quarters: Vec<Quarter>,
    /// How many months in a row it could not have covered its debts.
    pub months_insolvent: u8,
}

impl Company {
    pub(crate) fn load(record: &Record) -> Result<Self> {
        let settings = record.child("settings")?;
        let colours = |(scheme, livery): (usize, &Record)| {
            let in_use = if scheme == 0 { 3 } else { livery.int::<u8>("in_use")? };
            let colour = |bit: u8, field| Ok(Some(livery.int(field)?).filter(|_| in_use & bit != 0));
            Ok([colour(1, "colour1")?, colour(2, "colour2")?])
        };
        let past = record.list("old_economy")?;
        // OpenTTD 15 names the style of a face. Before, its lowest bit was the sex.
        let president_is_female = match record.has("face_style") {
            true => matches!(record.text("face_style")?.as_str(), "default/face2" | "default/face4"),
            false => record.int::<u32>("face")? & 1 != 0,
        };
        Ok(Self {
            name: Name::load(record, "name")?,
            president: Name::load(record, "president_name")?,
            president_is_female,
            is_ai: record.flag("is_ai")?,
            money: record.int("money")?,
            loan: record.int("current_loan")?,
            own_max_loan: Some(record.int_or("max_loan", Money::MIN)?).filter(|&limit| limit != Money::MIN),
            headquarters: Some(TileIndex(record.int("location_of_HQ")?))
                .filter(|at| !matches!(at.0, 0 | u32::MAX)),
            liveries: record.list("liveries")?.iter().enumerate().map(colours).collect::<Result<_>>()?,
            renews_vehicles: settings.flag("settings.engine_renew")?,
            renew_months: settings.int("settings.engine_renew_months")?,
            renew_money: settings.int("settings.engine_renew_money")?,
            removes_wagons: settings.flag("settings.renew_keep_length")?,
            allowances: Allowances::load(record)?,
            this_quarter: Quarter::load(&record.child("cur_economy")?)?,
            past_quarters: past.iter().take(QUARTERS_KEPT).map(Quarter::load).collect::<Result<_>>()?,
            months_insolvent: record.int("months_of_bankruptcy")?,
        })
    }

    /// The primary or secondary colour of a livery scheme. The first scheme has the company's own.
    pub fn colour(&self, scheme: u8, is_secondary: bool) -> Option<u8> {
        let which = usize::from(is_secondary);
        self.liveries.get(usize::from(scheme))?[which].or(self.liveries[0][which])
    }

    fn book(&mut self, cost: Cost) {
        use Expense::*;
        self.money = self.money.saturating_sub(cost.amount);
        let line = match cost.expense {
            TrainRevenue | RoadRevenue | AircraftRevenue | ShipRevenue => &mut self.this_quarter.income,
            Construction | NewVehicles | Other => return,
            _ => &mut self.this_quarter.expenses,
        };
        *line = line.saturating_sub(cost.amount);
    }
}

/// Founds a company for the player if the savegame has none, as a single-player game does on loading.
pub(crate) fn seat_a_player(world: &mut World) {
    if world.companies.values().all(|company| company.is_ai) {
        found(world, false);
    }
}

/// Founds a company in the first free place, if there is one.
fn found(world: &mut World, is_ai: bool) -> Option<CompanyId> {
    let inflated = (FIRST_LOAN * world.market.price_inflation) >> 16;
    let loan = (inflated - inflated % LOAN_STEP).min(world.default_max_loan());
    let is_free = |colour: &u8| world.companies.values().all(|it| it.colour(0, false) != Some(*colour));
    let colour = (0..).find(is_free).unwrap_or_default();
    let company = Company {
        name: Name { custom: None, pattern: names::UNNAMED, seed: 0 },
        president: Name { custom: None, pattern: names::PERSON, seed: world.random.next_u32() },
        president_is_female: world.random.chance(1, 2),
        is_ai,
        money: loan,
        loan,
        own_max_loan: None,
        headquarters: None,
        liveries: (0..LIVERY_SCHEMES).map(|scheme| [(scheme == 0).then_some(colour); 2]).collect(),
        renews_vehicles: true,
        renew_months: 6,
        renew_money: 100_000,
        removes_wagons: false,
        allowances: Allowances::FULL,
        this_quarter: Quarter::default(),
        past_quarters: Vec::new(),
        months_insolvent: 0,
    };
    let id = world.companies.add(company)?;
    world.saved_ais.running.retain(|&(earlier, _)| earlier != id);
    world.events.push(Event::CompanyNew(id));
    Some(id)
}

impl World {
    pub fn max_loan(&self, company: &Company) -> Money {
        company.own_max_loan.unwrap_or_else(|| self.default_max_loan())
    }

    pub fn can_afford(&self, company: CompanyId, amount: Money) -> bool {
        amount <= 0
            || self.settings.is_on(setting!("difficulty.infinite_money"))
            || self.companies.get(company).is_some_and(|company| company.money >= amount)
    }

    /// Takes money from a company and enters it in its books.
    pub(crate) fn charge(&mut self, company: CompanyId, cost: Cost) {
        if let Some(company) = self.companies.get_mut(company) {
            company.book(cost);
        }
    }
}
