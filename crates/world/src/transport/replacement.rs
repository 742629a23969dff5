//! The rules by which companies replace one engine with another. No vehicle visits a depot to follow them.

use std::collections::BTreeMap;

use coupler_savegame::{Result, Savegame};
use serde::{Deserialize, Serialize};

use super::{Build, Entry};
use crate::command::ensure;
use crate::{CompanyId, EngineId, ErrorCode, GroupId, Id, Refusal, World};

/// The most rules that a game holds.
const MAX_RULES: usize = 64_000;

/// The vehicles that a rule is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    All,
    Ungrouped,
    Group(GroupId),
}

impl Scope {
    /// Reads the number that savegames and scripts have for it.
    pub fn from_number(number: u16) -> Self {
        match number {
            0xFFFD => Self::All,
            0xFFFE => Self::Ungrouped,
            _ => Self::Group(GroupId(number)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Rule {
    pub company: CompanyId,
    pub scope: Scope,
    pub from: EngineId,
    pub to: EngineId,
}

/// Each company's rules, the oldest first.
pub(super) fn load(save: &Savegame) -> Result<Vec<Rule>> {
    let mut links = BTreeMap::new();
    for record in save.records("ERNW")? {
        let record = record?;
        let engines = (EngineId(record.int("from")?), EngineId(record.int("to")?));
        links.insert(record.index(), (engines, record.int("group_id")?, record.reference("next")?));
    }
    let mut rules = Vec::new();
    for record in save.records("PLYR")? {
        let record = record?;
        let Some(company) = CompanyId::from_index(record.index() as usize) else { continue };
        let mut next = record.child("settings")?.reference("engine_renew_list")?;
        while let Some(((from, to), scope, after)) = next.and_then(|index| links.remove(&index)) {
            rules.push(Rule { company, scope: Scope::from_number(scope), from, to });
            next = after;
        }
    }
    rules.reverse();
    Ok(rules)
}

impl World {
    /// The place of the newest rule that covers a scope. A group follows the rules of those above it.
    fn rule_for(&self, company: CompanyId, scope: Scope, engine: EngineId) -> Option<usize> {
        self.exert(self.transport.rules.len());
        self.transport.rules.iter().rposition(|rule| {
            (rule.company, rule.from) == (company, engine)
                && match (scope, rule.scope) {
                    (Scope::Group(group), Scope::Group(ancestor)) => self.group_is_within(group, ancestor),
                    _ => scope == rule.scope,
                }
        })
    }

    /// The engine that takes another's place among some of a company's vehicles.
    pub fn replacement(&self, company: CompanyId, scope: Scope, engine: EngineId) -> Option<EngineId> {
        let is_protected = matches!(scope, Scope::Group(group)
            if self.transport.groups.get(group).is_none_or(|group| group.is_protected_from_replacement));
        let for_all = || self.rule_for(company, Scope::All, engine).filter(|_| !is_protected);
        Some(self.transport.rules[self.rule_for(company, scope, engine).or_else(for_all)?].to)
    }

    /// Whether one engine can do the work of another.
    fn can_replace(&self, from: EngineId, to: EngineId) -> std::result::Result<bool, Refusal> {
        let (old, new) = self.catalogue(from).zip(self.catalogue(to)).ok_or(ErrorCode::Unknown)?;
        let ways = |it: Entry| Some(self.way_type(it.model.mode(), self.engine_way(it.model)?)?.compatible);
        let is_alike = match (old.model.build, new.model.build) {
            (Build::Aircraft(a), Build::Aircraft(b)) => a & 1 == b & 1,
            (a, b) => {
                std::mem::discriminant(&a) == std::mem::discriminant(&b)
                    && ways(old).zip(ways(new)).is_none_or(|(old, new)| old & new != 0)
            }
        };
        let (old, new) = (old.cargoes()?, new.cargoes()?);
        Ok(is_alike && (old == 0 || new == 0 || old & new != 0))
    }
}

pub(super) fn check(
    world: &World,
    company: CompanyId,
    (scope, from): (Scope, EngineId),
    to: Option<EngineId>,
) -> std::result::Result<(), Refusal> {
    let mode = world.transport.engines.get(from).ok_or(ErrorCode::Unknown)?.mode;
    if let Scope::Group(group) = scope {
        ensure(super::group::own(world, company, group)?.mode == mode, ErrorCode::Unknown)?;
    }
    let rules = &world.transport.rules;
    world.exert(rules.len());
    let is_possible = match to {
        Some(to) => {
            world.transport.engines.get(to).is_some_and(|engine| engine.mode == mode)
                && world.is_buildable(to, Some(company))
                && world.can_replace(from, to)?
                && (rules.len() < MAX_RULES || world.rule_for(company, scope, from).is_some())
        }
        None => rules.iter().any(|rule| (rule.company, rule.scope, rule.from) == (company, scope, from)),
    };
    ensure(is_possible, ErrorCode::Unknown)
}

/// As in the game, a rule that a group has from one above it is changed there.
pub(super) fn set(
    world: &mut World,
    company: CompanyId,
    (scope, from): (Scope, EngineId),
    to: Option<EngineId>,
) {
    let (place, rules) = (world.rule_for(company, scope, from), &mut world.transport.rules);
    match (to, place) {
        (Some(to), Some(place)) => rules[place].to = to,
        (Some(to), None) => rules.push(Rule { company, scope, from, to }),
        (None, _) => rules.retain(|rule| (rule.company, rule.scope, rule.from) != (company, scope, from)),
    }
}
