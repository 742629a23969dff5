//! Which company each AI plays.

use std::collections::BTreeSet;

use coupler_diagnostics::{Diagnostic, Severity};
use coupler_world::{AiRandom, CompanyId, Id, SavedScript, World};

use crate::run_save::{History, Member};

/// An AI's place in the game.
#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub company: CompanyId,
    /// Whether the company is to be founded when the run starts.
    pub is_new: bool,
    /// Where its random numbers start.
    pub random: AiRandom,
}

/// Hands out companies as AIs are selected.
pub(crate) struct Seating<'w> {
    world: &'w World,
    taken: BTreeSet<CompanyId>,
}

impl<'w> Seating<'w> {
    pub fn new(world: &'w World) -> Self {
        Self { world, taken: BTreeSet::new() }
    }

    /// The company that a member of a saved run plays, unless that has gone bankrupt.
    pub fn company_of(&self, member: &Member) -> Option<CompanyId> {
        member.company.filter(|&company| !member.is_bankrupt && self.world.companies().contains(company))
    }

    /// The savegame's AI for a company.
    pub fn saved_ai(&self, company: CompanyId) -> Option<&'w SavedScript> {
        self.saved_ais().find(|(own, _)| *own == company).map(|(_, ai)| ai)
    }

    /// Gives an AI the first company that it has played and that is still to be had, or else the first
    /// free place, as the game's `start_ai` does.
    pub fn seat(&mut self, name: &str, history: &mut History) -> Result<Seat, Diagnostic> {
        let of_the_run = history.members.iter().filter(|member| member.name.eq_ignore_ascii_case(name));
        let of_the_savegame = self.saved_ais().filter(|(_, ai)| ai.name.eq_ignore_ascii_case(name));
        let earlier = of_the_run.filter_map(|member| self.company_of(member));
        let earlier = earlier.chain(of_the_savegame.map(|&(company, _)| company));
        if let Some(company) = earlier.filter(|company| !self.taken.contains(company)).min() {
            return Ok(self.take(company));
        }
        let is_free = |id: &CompanyId| !self.world.companies().contains(*id) && !self.taken.contains(id);
        let company =
            (0..CompanyId::LIMIT).filter_map(CompanyId::from_index).find(is_free).ok_or_else(|| {
                Diagnostic::error("too-many-companies", format!("there is no company left for {name}"))
                    .note(format!("a game holds {} companies, and each AI needs its own", CompanyId::LIMIT))
            })?;
        // Whoever had this number before has no claim on the new company.
        for member in history.members.iter_mut().filter(|member| member.company == Some(company)) {
            let name_had = std::mem::take(&mut member.name);
            let is_bankrupt = !name_had.eq_ignore_ascii_case(name);
            *member = Member { name: name_had, company: Some(company), is_bankrupt, ..Member::default() };
        }
        Ok(self.take(company))
    }

    pub fn take(&mut self, company: CompanyId) -> Seat {
        self.taken.insert(company);
        let is_new = !self.world.companies().contains(company);
        Seat { company, is_new, random: self.world.saved_ais().random(company) }
    }

    /// A note that names the savegame's AIs that nobody has selected.
    pub fn note_on_idle_ais(&self) -> Option<Diagnostic> {
        let idle = self.saved_ais().filter(|(company, _)| !self.taken.contains(company));
        let idle: Vec<_> = idle.map(|(company, ai)| format!("{} (company {company})", ai.name)).collect();
        (!idle.is_empty()).then(|| {
            let names = idle.join(", ").replace(char::is_control, "?");
            Diagnostic::new(Severity::Note, "ais-not-run", format!("the savegame's AIs do not run: {names}"))
                .note("their companies stay, with all that they have built")
                .help("--ai NAME gives an AI its company and its saved data")
        })
    }

    fn saved_ais(&self) -> impl Iterator<Item = &'w (CompanyId, SavedScript)> + use<'w> {
        let world = self.world;
        world.saved_ais().running.iter().filter(|(company, _)| world.companies().contains(*company))
    }
}
