//! Takings among the cargo slots, which all NewGRFs share and the last to write decides.

use std::collections::{BTreeMap, BTreeSet};

use super::Check;
use super::takings::{Kind, Takings};
use crate::callbacks::{self, PRODUCTION};
use crate::definitions::{Cargo, CargoRef};
use crate::{Label, Origin};

const BIT_NUMBER: u8 = 0x08;
const LABEL: u8 = 0x17;

/// All that one NewGRF did to one slot.
#[derive(Clone, Copy)]
struct Turn {
    /// The sprite that last changed which cargo is there, or else its first.
    origin: Origin,
    before: Option<Label>,
    after: Option<Label>,
    /// Whether it said which cargo is there, and did not merely adjust one.
    is_definition: bool,
}

fn turns(cargo: &Cargo) -> impl Iterator<Item = Turn> {
    cargo.edits.chunk_by(|a, b| a.origin.grf == b.origin.grf).map(|edits| Turn {
        origin: edits.iter().rfind(|edit| edit.before != edit.after).unwrap_or(&edits[0]).origin,
        before: edits[0].before,
        after: edits[edits.len() - 1].after,
        is_definition: edits.iter().any(|edit| matches!(edit.property, BIT_NUMBER | LABEL)),
    })
}

pub(super) fn find(check: &Check<'_>, takings: &mut Takings) {
    let mut removers = BTreeMap::new();
    let mut definers = BTreeMap::new();
    for (slot, cargo) in check.loaded.cargoes.slots.iter().enumerate() {
        let mut holder: Option<(Origin, Label)> = None;
        for turn in turns(cargo) {
            if let Some((defined, label)) = holder {
                let (kind, deed) = match turn.after {
                    Some(new) if new == label => (Kind::CargoProperties, "changes".into()),
                    Some(new) => (Kind::Cargo, format!("puts {new} in place of")),
                    None => (Kind::Cargo, "removes".into()),
                };
                let (by, from) = (check.place(turn.origin), check.place(defined));
                takings.add(
                    kind,
                    turn.origin.grf,
                    defined.grf,
                    format!("slot {slot:02X}: {by} {deed} {label}, from {from}"),
                );
            }
            if let Some(label) = turn.before.filter(|_| turn.before != turn.after) {
                removers.insert(label, (turn.origin, slot));
            }
            if turn.is_definition && (holder.is_none() || turn.before != turn.after) {
                holder = turn.after.map(|label| (turn.origin, label));
            }
        }
        let Some((defined, label)) = holder else { continue };
        let &mut (first, lower) = definers.entry(label).or_insert((defined, slot));
        let (winner, loser) = (check.place(first), check.place(defined));
        let detail = format!(
            "label {label}: {winner} has it in slot {lower:02X}, so slot {slot:02X} from {loser} is not used"
        );
        takings.add(Kind::Cargo, first.grf, defined.grf, detail);
    }
    missing(check, &removers, takings);
}

/// `removers` says who last took each label out of a slot.
fn missing(check: &Check<'_>, removers: &BTreeMap<Label, (Origin, usize)>, takings: &mut Takings) {
    let mut users: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut seen = BTreeSet::new();
    for (grf, user, cargo) in needs(check) {
        // Before version 7 a file names slots, and so gets whatever has come to stand there.
        let by_slot = cargo.slot.filter(|_| check.loaded.grfs[grf].format < 7);
        let meant = by_slot.map(|slot| {
            let cargo = &check.loaded.cargoes.slots[usize::from(slot)];
            turns(cargo).find(|turn| turn.origin.grf == grf).map_or(cargo.original, |turn| turn.after)
        });
        let is_lost = meant.map_or(cargo.slot.is_none(), |meant| meant != cargo.label);
        if let Some(label) = meant.unwrap_or(cargo.label).filter(|_| is_lost)
            && seen.insert((grf, label, user.clone()))
        {
            users.entry((grf, label)).or_default().push((user, Origin { grf, sprite: cargo.sprite }));
        }
    }
    for ((grf, label), users) in users {
        let Some(&(remover, slot)) = removers.get(&label) else { continue };
        let (user, origin) = &users[0];
        let others = if users.len() > 1 { format!(", and {} more", users.len() - 1) } else { String::new() };
        let (by, at) = (check.place(remover), check.place(*origin));
        let detail =
            format!("{label}: {by} removes it from slot {slot:02X}; {user} needs it at {at}{others}");
        takings.add(Kind::MissingCargo, remover.grf, grf, detail);
    }
}

/// Every cargo that an industry, its production, a tile or a house names.
fn needs(check: &Check<'_>) -> Vec<(usize, String, CargoRef)> {
    let (loaded, mut needs) = (check.loaded, Vec::new());
    for industry in &loaded.industries {
        let (grf, name) = (industry.defined.grf, check.industry(industry));
        let own = &loaded.grfs[grf];
        let chain = industry.group.into_iter().flat_map(|root| own.groups.reachable(root, Some(PRODUCTION)));
        let produced = chain.flat_map(|group| absent_from(&own.groups[group])).map(|(sprite, index)| {
            CargoRef { slot: None, label: own.cargo_table.get(usize::from(index)).copied(), sprite }
        });
        needs.extend(
            check.cargoes_of(industry).concat().into_iter().chain(produced).map(|it| (grf, name.clone(), it)),
        );
    }
    let tiles = loaded.industry_tiles.iter().map(|it| ("industry tile", it.defined.grf, it.id, &it.accepts));
    let houses = loaded.houses.iter().map(|it| ("house", it.defined.grf, it.id, &it.accepts));
    for (kind, grf, id, accepts) in tiles.chain(houses) {
        let named = accepts.iter().flatten().filter(|cargo| cargo.label.is_some());
        needs.extend(named.map(|&cargo| (grf, format!("{kind} {id:02X}"), cargo)));
    }
    needs
}

/// The group's sprite with each entry of the cargo table that it produces or uses up, but the game lacks.
pub(super) fn absent_from(group: &callbacks::Group) -> Vec<(u32, u8)> {
    let callbacks::Kind::Production(production) = &group.kind else { return Vec::new() };
    let absent = production.inputs.iter().chain(&production.outputs).filter_map(|term| match term.cargo {
        callbacks::Cargo::Absent { index } => Some((group.sprite, index)),
        _ => None,
    });
    absent.collect()
}
