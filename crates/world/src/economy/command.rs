//! The commands that change towns and industries.

use serde::{Deserialize, Serialize};

use super::{
    ControlFlags, Goal, GrowthRate, IndustryTypeId, MAX_EXPANSION, NewTown, PRODUCTION_LEVELS, RATINGS,
    TownAction, TownEffect, flows, industries, towns,
};
use crate::command::ensure;
use crate::{
    CompanyId, Cost, ErrorCode, Id, IndustryId, Issuer, Refusal, Text, TileIndex, TownId, World, boards,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// `None` brings back the generated name.
    RenameTown {
        town: TownId,
        name: Option<String>,
    },
    SetTownText {
        town: TownId,
        text: Option<Text>,
    },
    SetCargoGoal {
        town: TownId,
        effect: TownEffect,
        goal: Goal,
    },
    SetGrowthRate {
        town: TownId,
        rate: GrowthRate,
    },
    /// Takes this many steps of growth at once. A step builds a house or a piece of street.
    ExpandTown {
        town: TownId,
        steps: u32,
    },
    SetRating {
        town: TownId,
        company: CompanyId,
        rating: i16,
    },
    TownAction {
        town: TownId,
        action: TownAction,
    },
    FoundTown(NewTown),
    SetIndustryText {
        industry: IndustryId,
        text: Option<Text>,
    },
    SetControlFlags {
        industry: IndustryId,
        flags: ControlFlags,
    },
    SetProductionLevel {
        industry: IndustryId,
        level: u8,
    },
    SetExclusiveSupplier {
        industry: IndustryId,
        company: Option<CompanyId>,
    },
    SetExclusiveConsumer {
        industry: IndustryId,
        company: Option<CompanyId>,
    },
    /// Tries every layout, starting after number `layout`.
    BuildIndustry {
        kind: IndustryTypeId,
        at: TileIndex,
        layout: u8,
        /// For a NewGRF's random bits.
        seed: u32,
    },
    /// Looks for a site anywhere. The command succeeds, and is paid for, even if none is found.
    ProspectIndustry {
        kind: IndustryTypeId,
    },
    Flow(flows::Command),
}

pub(crate) fn check(world: &World, issuer: Issuer, command: &Command) -> Result<Cost, Refusal> {
    let has_town = |town| world.economy.towns().contains(town);
    let has_industry = |industry| world.economy.industries().contains(industry);
    let company = issuer.company.ok_or(ErrorCode::Unknown);
    if let Command::SetTownText { text, .. } | Command::SetIndustryText { text, .. } = command {
        boards::check_note(world, issuer, text)?;
    }
    let is_valid = match *command {
        Command::TownAction { town, action } => return towns::check_action(world, company?, town, action),
        Command::FoundTown(ref plan) => return towns::check_founding(world, issuer, plan),
        Command::BuildIndustry { kind, at, layout, seed } => {
            return industries::check_building(world, issuer, kind, at, layout, seed);
        }
        Command::ProspectIndustry { kind } => return industries::check_prospecting(world, issuer, kind),
        Command::Flow(ref command) => return flows::check(world, issuer, command).map(|()| Cost::FREE),
        // The rest is for the deity alone, and free.
        Command::RenameTown { town, ref name } => {
            name.as_deref().map_or(Ok(()), |name| towns::check_name(world, name))?;
            has_town(town)
        }
        Command::SetTownText { town, .. } | Command::SetGrowthRate { town, .. } => has_town(town),
        Command::SetCargoGoal { town, effect, .. } => {
            has_town(town) && world.base_data().cargo_for(effect).is_some()
        }
        Command::ExpandTown { steps, .. } if steps > MAX_EXPANSION => {
            let what = format!("expanding a town by more than {MAX_EXPANSION} houses at once");
            return Err(Refusal::Unsupported(what));
        }
        Command::ExpandTown { town, .. } => has_town(town),
        Command::SetRating { town, company, rating } => {
            has_town(town) && world.companies.contains(company) && RATINGS.contains(&rating)
        }
        Command::SetIndustryText { industry, .. } | Command::SetControlFlags { industry, .. } => {
            has_industry(industry)
        }
        Command::SetProductionLevel { industry, level } => {
            has_industry(industry) && PRODUCTION_LEVELS.contains(&level)
        }
        Command::SetExclusiveSupplier { industry, company }
        | Command::SetExclusiveConsumer { industry, company } => {
            has_industry(industry) && company.is_none_or(|company| world.companies.contains(company))
        }
    };
    ensure(is_valid && issuer.is_deity(), ErrorCode::Unknown).map(|()| Cost::FREE)
}

/// Returns the ID of what the command created.
pub(crate) fn execute(world: &mut World, issuer: Issuer, command: &Command) -> Result<Option<u32>, Refusal> {
    Ok(match *command {
        Command::FoundTown(ref plan) => towns::found(world, plan).map(|town| town.0.into()),
        Command::BuildIndustry { kind, at, layout, seed } => {
            industries::build(world, issuer, kind, at, layout, seed).map(|industry| industry.0.into())
        }
        Command::ProspectIndustry { kind } => {
            industries::prospect(world, issuer, kind).map(|industry| industry.0.into())
        }
        Command::Flow(ref command) => flows::execute(world, command).map(|flow| flow.0),
        _ => change(world, issuer, command).ok_or(ErrorCode::Unknown).map(|()| None)?,
    })
}

/// Carries out a command that creates nothing. `None` means that it names something that is not there.
fn change(world: &mut World, issuer: Issuer, command: &Command) -> Option<()> {
    let data = world.data();
    let (towns, industries) = (&mut world.economy.towns.pool, &mut world.economy.industries.pool);
    match *command {
        Command::RenameTown { town, ref name } => world.economy.towns.rename(town, name.clone())?,
        Command::SetTownText { town, ref text } => {
            towns.get_mut(town)?.notes.set(issuer.script, text.clone())
        }
        Command::SetCargoGoal { town, effect, goal } => {
            towns.get_mut(town)?.goals[effect as usize] = goal;
            towns.get_mut(town)?.goals_set_by = issuer.script;
            towns::review_growth(world, town);
        }
        Command::SetGrowthRate { town, rate } => {
            towns.get_mut(town)?.growth_set_by = issuer.script;
            towns::set_growth_rate(world, town, rate);
        }
        Command::ExpandTown { town, steps } => towns::expand(world, town, steps),
        Command::SetRating { town, company, rating } => {
            towns.get_mut(town)?.standings[company.index()].rating = rating;
        }
        Command::TownAction { town, action } => towns::perform(world, issuer.company?, town, action)?,
        Command::SetIndustryText { industry, ref text } => {
            industries.get_mut(industry)?.notes.set(issuer.script, text.clone());
        }
        Command::SetControlFlags { industry, flags } => industries.get_mut(industry)?.control = flags,
        Command::SetProductionLevel { industry, level } => {
            let industry = industries.get_mut(industry)?;
            industry.control.0 |= ControlFlags::EXTERNAL_LEVEL;
            industry.set_level(data.industry_type(industry.kind)?, level);
        }
        Command::SetExclusiveSupplier { industry, company } => {
            industries.get_mut(industry)?.exclusive_supplier = company;
        }
        Command::SetExclusiveConsumer { industry, company } => {
            industries.get_mut(industry)?.exclusive_consumer = company;
        }
        Command::FoundTown(_)
        | Command::BuildIndustry { .. }
        | Command::ProspectIndustry { .. }
        | Command::Flow(_) => {
            return None;
        }
    }
    if let Command::SetTownText { text, .. } | Command::SetIndustryText { text, .. } = command {
        boards::record_note(world, issuer, text);
    }
    Some(())
}
