//! A record of the commands that a world was given, from which a second world reaches the same state.

use serde::{Deserialize, Serialize};

use crate::{Command, Issuer, Refusal, World};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    /// The calls of [`World::tick`] since the journal began, those in a pause included.
    pub ticks: u64,
    /// Oldest first. Tests and refused commands change nothing, and are left out.
    pub commands: Vec<Given>,
}

/// A command that was carried out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Given {
    /// How many of the journal's ticks came before it.
    pub tick: u64,
    pub issuer: Issuer,
    pub command: Command,
}

impl World {
    /// Records every tick and command from now on.
    pub fn start_journal(&mut self) {
        self.journal = Some(Journal::default());
    }

    pub fn journal(&self) -> Option<&Journal> {
        self.journal.as_ref()
    }

    #[inline]
    pub(crate) fn note_tick(&mut self) {
        if let Some(journal) = &mut self.journal {
            journal.ticks += 1;
        }
    }

    pub(crate) fn note(&mut self, issuer: Issuer, command: &Command) {
        if let Some(journal) = &mut self.journal {
            journal.commands.push(Given { tick: journal.ticks, issuer, command: command.clone() });
        }
    }

    /// Goes through a journal's ticks and commands, dropping the events. It stops at a command that is
    /// refused, which means that this is not the world that the journal began with.
    pub fn replay<'j>(&mut self, journal: &'j Journal) -> Result<(), (&'j Given, Refusal)> {
        let mut commands = journal.commands.iter().peekable();
        for tick in 0..=journal.ticks {
            if tick > 0 {
                self.tick();
            }
            while let Some(given) = commands.next_if(|given| given.tick <= tick) {
                self.apply(given.issuer, &given.command).map_err(|refusal| (given, refusal))?;
            }
            self.events.clear();
        }
        Ok(())
    }
}
