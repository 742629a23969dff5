//! Where the design for industries with many cargoes and the game would treat an industry differently.

use std::collections::BTreeSet;

use coupler_diagnostics::Diagnostic;

use super::cargoes::absent_from;
use super::{Check, with_notes};
use crate::callbacks::{self, Call, Evaluator, Group, Input, Kind, PRODUCTION, Scope, Variable};
use crate::definitions::{CargoRef, Industry, MAX_CARGOES};
use crate::{IndustryProfile, Loaded};

const MANY_CARGOES: u32 = 0x40000;
const WAITING_CARGO: u8 = 0x69;
const END_OF_LIST: u16 = 0xFF;

/// The callback that lists one side's cargoes, its bit in the mask, and how many it may list without the flag.
const SIDES: [(u16, u16, usize, &str); 2] = [(0x14B, 1 << 12, 3, "inputs"), (0x14C, 1 << 13, 2, "outputs")];

/// A call about a type of industry, when none has been built.
struct NoIndustry<'a>(&'a Loaded, usize);

impl callbacks::Environment for NoIndustry<'_> {
    fn global(&self, number: u8) -> Option<u32> {
        self.0.global_variable(self.1, number, &self.0.environment.today)
    }
}

/// The inputs and outputs that callbacks 14B and 14C list without an industry, by the NewGRF's numbers, up to
/// one more than is allowed. `None` for a side that has no callback.
pub fn answered_cargoes(loaded: &Loaded, industry: &Industry) -> [Option<Vec<u8>>; 2] {
    let grf = industry.defined.grf;
    SIDES.map(|(callback, bit, ..)| {
        let root = industry.group.filter(|_| industry.callbacks & bit != 0)?;
        let mut evaluator = Evaluator::default();
        let answers = (0..=MAX_CARGOES as u32).map_while(|place| {
            let call = Call { callback, var10: place, var18: 0 };
            let value = evaluator
                .run(&loaded.grfs[grf].groups, root, call, &mut NoIndustry(loaded, grf))
                .ok()?
                .value()?;
            (value & 0xFF != END_OF_LIST).then_some(value as u8)
        });
        Some(answers.collect())
    })
}

pub(super) fn differences(check: &Check<'_>, grf: usize) -> Option<Diagnostic> {
    let industries = check.loaded.industries.iter().filter(|industry| industry.defined.grf == grf);
    let notes = industries.flat_map(|industry| {
        let notes = [lists(check, industry), chains(check, industry)].concat();
        notes.into_iter().map(|note| format!("{}: {note}", check.industry(industry)))
    });
    let message = format!(
        "OpenTTD treats industries of {} otherwise than the design for many cargoes",
        check.file(grf)
    );
    let is_design = check.environment().industries == IndustryProfile::Design
        || check.loaded.grfs[grf].passed("many_cargo_callbacks");
    let help = if is_design {
        "Coupler follows the design here, but the game will not"
    } else {
        "to follow the design, pass --industries design"
    };
    Some(with_notes(Diagnostic::warning("many-cargo", message), notes)?.help(help))
}

fn has(list: &[CargoRef], slot: Option<u8>) -> bool {
    list.iter().any(|cargo| cargo.slot == slot)
}

fn label(check: &Check<'_>, grf: usize, number: u8) -> String {
    let listed = check.loaded.grfs[grf].cargo_table.get(usize::from(number));
    listed.map_or(format!("cargo {number:02X}"), ToString::to_string)
}

fn lists(check: &Check<'_>, industry: &Industry) -> Vec<String> {
    let (grf, mut notes) = (industry.defined.grf, Vec::new());
    let has_flag = industry.flags.is_some_and(|flags| flags & MANY_CARGOES != 0);
    let sprite = industry.group.map_or(0, |root| check.loaded.grfs[grf].groups[root].sprite);
    let sides =
        SIDES.into_iter().zip(check.cargoes_of(industry)).zip(answered_cargoes(check.loaded, industry));
    for (((callback, _, few, side), listed), answers) in sides {
        let (answers, most) = (answers.unwrap_or_default(), if has_flag { MAX_CARGOES } else { few });
        let subject = format!("callback {callback:X} at sprite {sprite}");
        let slot = |number| check.loaded.cargo(grf, number);
        if let Some(&unlisted) =
            answers.iter().take(most).find(|&&it| slot(it).is_some() && !has(&listed, slot(it)))
        {
            let label = label(check, grf, unlisted);
            notes.push(format!("{subject} gives {label}, which its properties do not list, so the game drops that and later {side}"));
        }
        if answers.len() > most {
            notes.push(format!("{subject} gives more than {most} {side}: the game stops asking, and the design calls it an error"));
        }
    }
    notes
}

fn chains(check: &Check<'_>, industry: &Industry) -> Vec<String> {
    let (grf, Some(root)) = (industry.defined.grf, industry.group) else { return Vec::new() };
    let groups = &check.loaded.grfs[grf].groups;
    let mut sides = check.cargoes_of(industry).map(|side| side.iter().map(|it| it.slot).collect::<Vec<_>>());
    for (side, answers) in sides.iter_mut().zip(answered_cargoes(check.loaded, industry)) {
        side.extend(answers.into_iter().flatten().map(|number| check.loaded.cargo(grf, number)));
    }
    let is_only_input =
        |slot: Option<u8>| slot.is_some() && sides[0].contains(&slot) && !sides[1].contains(&slot);
    let mut named = BTreeSet::new();
    let asked = groups.reachable(root, None).into_iter().flat_map(|group| waiting_cargoes(&groups[group]));
    let stocks =
        asked.filter(|&(_, number)| is_only_input(check.loaded.cargo(grf, number)) && named.insert(number));
    let mut notes: Vec<_> = stocks
        .map(|(sprite, number)| {
            let label = label(check, grf, number);
            format!("sprite {sprite} reads variable 69 for the input {label}, which is 0 in the game; 6F has the stock")
        })
        .collect();
    let mut absent =
        groups.reachable(root, Some(PRODUCTION)).into_iter().flat_map(|it| absent_from(&groups[it]));
    notes.extend(absent.next().map(|(sprite, number)| {
        let label = label(check, grf, number);
        format!("the production at sprite {sprite} names {label}, which is not in the game, so the game drops all of it")
    }));
    notes
}

/// The group's sprite with each cargo that it reads variable 69 for.
fn waiting_cargoes(group: &Group) -> Vec<(u32, u8)> {
    let Kind::Switch(switch) = &group.kind else { return Vec::new() };
    let reads =
        switch.steps.iter().filter(|_| switch.scope == Scope::Own).filter_map(|step| match step.input {
            Input::Variable { variable: Variable::Object(WAITING_CARGO), parameter } => {
                Some((group.sprite, parameter))
            }
            _ => None,
        });
    reads.collect()
}
