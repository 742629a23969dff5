//! The only way in which anything but time changes a world.
//!
//! Each kind of command has two functions. `check` sees the world read-only and says what the
//! command would cost or why it is refused. `execute` runs only after `check` has agreed.

use serde::{Deserialize, Serialize};

use crate::{
    CompanyId, Expense, Money, ScriptId, World, boards, bridge, company, economy, game, landscape, transport,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Game(game::Command),
    Company(company::Command),
    Transport(transport::Command),
    Economy(economy::Command),
    Board(boards::Command),
    Bridge(bridge::Command),
    Landscape(landscape::Command),
}

/// Who gives a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Issuer {
    /// `None` for the user.
    pub script: Option<ScriptId>,
    /// The company that acts and pays. `None` is the deity, for whom everything is free.
    pub company: Option<CompanyId>,
}

impl Issuer {
    pub const USER: Self = Self { script: None, company: None };

    pub fn deity(script: ScriptId) -> Self {
        Self { script: Some(script), company: None }
    }

    pub fn is_deity(self) -> bool {
        self.company.is_none()
    }
}

/// What a command costs. Income is negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    pub amount: Money,
    pub expense: Expense,
}

impl Cost {
    pub const FREE: Self = Self::new(0, Expense::Other);

    pub const fn new(amount: Money, expense: Expense) -> Self {
        Self { amount, expense }
    }
}

/// A command that went through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub cost: Money,
    /// The ID of what it created. A test creates nothing.
    pub new_id: Option<u32>,
}

/// A command that changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    /// The game refuses it too.
    Error(ErrorCode),
    /// The game might do it, but Coupler does not model this. Says what "this" is.
    Unsupported(String),
}

impl From<ErrorCode> for Refusal {
    fn from(code: ErrorCode) -> Self {
        Self::Error(code)
    }
}

/// Refuses with `code` unless `condition` holds.
pub(crate) fn ensure(condition: bool, code: ErrorCode) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(code.into()) }
}

/// Why the game refuses a command. The numbers are those of `GSError.GetLastError`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ErrorCode {
    /// Every refusal for which the script API has no code of its own.
    Unknown = 1,
    /// A NewGRF refuses, in words of its own.
    NewGrfSupplied = 5,
    NotEnoughCash = 0x101,
    LocalAuthorityRefuses,
    AlreadyBuilt,
    AreaNotClear,
    OwnedByAnotherCompany,
    NameIsNotUnique,
    FlatLandRequired,
    LandSlopedWrong,
    VehicleInTheWay,
    SiteUnsuitable,
    TooCloseToEdge,
    CannotBuildOnWater = 0x501,
    TileTooHigh = 0x601,
    TileTooLow,
    AreaAlreadyFlat,
    ExcavationWouldDamage,
    LimitReached,
    TooManySigns = 0x701,
    RoadWorksInProgress = 0x901,
    VehicleIsDestroyed = 0x209,
    VehicleInFlight = 0x20B,
    VehicleNoPower,
}

impl ErrorCode {
    pub fn number(self) -> i64 {
        self as i64
    }
}

impl World {
    /// Says how a command would end, without changing anything. Lack of money does not fail a test.
    pub fn test(&self, issuer: Issuer, command: &Command) -> Result<Outcome, Refusal> {
        Ok(Outcome { cost: self.check(issuer, command)?.amount, new_id: None })
    }

    /// Carries out a command and charges the acting company.
    pub fn apply(&mut self, issuer: Issuer, command: &Command) -> Result<Outcome, Refusal> {
        let mut cost = self.check(issuer, command)?;
        ensure(
            issuer.company.is_none_or(|company| self.can_afford(company, cost.amount))
                || matches!(command, Command::Landscape(command) if command.stops_when_broke()),
            ErrorCode::NotEnoughCash,
        )?;
        let new_id = match command {
            Command::Game(command) => game::execute(self, command),
            Command::Company(command) => company::execute(self, issuer, command),
            Command::Transport(command) => transport::execute(self, issuer, command),
            Command::Economy(command) => economy::execute(self, issuer, command)?,
            Command::Bridge(command) => bridge::execute(self, command),
            Command::Board(command) => boards::execute(self, issuer, command)?,
            Command::Landscape(command) => {
                cost = landscape::execute(self, issuer, command)?;
                None
            }
        };
        self.note(issuer, command);
        if let Some(company) = issuer.company {
            self.charge(company, cost);
        }
        Ok(Outcome { cost: cost.amount, new_id })
    }

    fn check(&self, issuer: Issuer, command: &Command) -> Result<Cost, Refusal> {
        ensure(issuer.company.is_none_or(|company| self.companies.contains(company)), ErrorCode::Unknown)?;
        match command {
            Command::Game(command) => game::check(self, issuer, command),
            Command::Company(command) => company::check(self, issuer, command),
            Command::Transport(command) => transport::check(self, issuer, command),
            Command::Economy(command) => economy::check(self, issuer, command),
            Command::Bridge(command) => bridge::check(self, issuer, command),
            Command::Board(command) => boards::check(self, issuer, command),
            Command::Landscape(command) => landscape::check(self, issuer, command),
        }
    }
}
