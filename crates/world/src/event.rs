//! What the world tells scripts.

use serde::{Deserialize, Serialize};

use crate::{CompanyId, EngineId, ScriptId, boards, economy};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    CompanyNew(CompanyId),
    CompanyInTrouble(CompanyId),
    /// The company no longer exists.
    CompanyBankrupt(CompanyId),
    CompanyRenamed(CompanyId, String),
    PresidentRenamed(CompanyId, String),
    /// An engine that AIs may build has gone on sale.
    EngineAvailable(EngineId),
    Economy(economy::Event),
    Board(boards::Event),
}

impl Event {
    /// The one script that the event is for, or `None` if every script gets it.
    pub fn recipient(&self) -> Option<ScriptId> {
        match self {
            Self::Board(event) => event.recipient(),
            _ => None,
        }
    }
}
