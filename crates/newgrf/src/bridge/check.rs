//! What an author should know about a NewGRF's use of the bridge.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use coupler_diagnostics::Diagnostic;

use super::Declarations;
use super::numbers::{BOARD_VARIABLE, FEATURE_TEST, GENERIC_FEATURE, QUERY_CALLBACK, TRIGGER_CALLBACK};
use crate::callbacks::{Group, GroupId, Groups, Input, Kind, PRODUCTION, RANDOM_TRIGGER, Variable};
use crate::{Grf, Loaded, Selected};

/// nmlc holds intermediate values in these.
const NMLC_REGISTERS: RangeInclusive<u16> = 0x80..=0xFF;
/// Stands for every callback that a chain does not single out.
const ANY_OTHER_CALLBACK: u16 = u16::MAX;

fn warning(grf: &Grf, code: &'static str, sprite: u32, message: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::warning(code, format!("{}: sprite {sprite}: {message}", grf.file.filename))
}

/// The declarations that are not in force.
pub fn faults(loaded: &Loaded) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for grf in loaded.grfs.iter().filter(|grf| grf.is_active()) {
        for fault in &grf.file.bridge.faults {
            let note = "that declaration is disabled, and the NewGRF stays active";
            found.push(warning(grf, "bridge-declaration", fault.sprite, fault).note(note));
        }
        for late in grf.nodes.iter().filter(|node| node.id.0 == *b"JSON" && node.sprite > grf.file.header) {
            found.push(warning(
                grf,
                "bridge-declaration",
                late.sprite,
                "JSON: it is ignored, since it comes after Action 8",
            ));
        }
    }
    found
}

/// What works, but probably not as meant, or not in the stock game.
pub fn hazards(loaded: &Loaded) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let active = || loaded.grfs.iter().filter(|grf| grf.is_active());
    for grf in active() {
        found.extend(reserved_registers(&grf.file.filename, &grf.file.bridge));
        found.extend(undeclared_reads(grf));
    }
    if active().any(|grf| grf.groups.iter().any(|(_, group)| board_reads(group).next().is_some())) {
        let select = |grf: &Grf| Selected {
            file: grf.file.clone(),
            parameters: Some(grf.given.clone()),
            palette: Some(grf.palette),
        };
        let selection: Vec<_> = loaded.grfs.iter().map(select).collect();
        let stock = crate::load::load_without(Some(FEATURE_TEST.0), &selection, &loaded.environment);
        found.extend(stock.grfs.iter().filter(|grf| grf.is_active()).flat_map(unguarded_reads));
    }
    found
}

/// The registers that code from nmlc would overwrite. `file` is where they are declared.
pub fn reserved_registers(file: &str, bridge: &Declarations) -> Vec<Diagnostic> {
    let inputs = bridge.inputs.iter().flat_map(|(name, input)| {
        input.masks().map(move |mask| (format!("format `{name}` (JSON/CBIN/{})", input.index), mask.register))
    });
    let outputs = bridge.outputs.iter().flat_map(|(result, output)| {
        output.masks().map(move |mask| (format!("result {result} (JSON/CBOU/{result})"), mask.register))
    });
    let reserved: BTreeSet<_> =
        inputs.chain(outputs).filter(|used| NMLC_REGISTERS.contains(&used.1)).collect();
    let warn = |(what, register): (String, u16)| {
        let message = format!("{file}: {what} uses register 0x{register:X}, which nmlc keeps for itself");
        Diagnostic::warning("bridge-register", message)
            .help("code from nmlc may overwrite registers 0x80 to 0xFF at any step, so use 0x00 to 0x7F")
    };
    reserved.into_iter().map(warn).collect()
}

/// Each read of variable 76, with its parameter if that is fixed.
fn board_reads(group: &Group) -> impl Iterator<Item = Option<u8>> {
    let steps = if let Kind::Switch(switch) = &group.kind { Some(switch.steps.iter()) } else { None };
    steps.into_iter().flatten().filter_map(|step| match step.input {
        Input::Variable { variable: Variable::Board, parameter } => Some(Some(parameter)),
        Input::Indirect(Variable::Board) => Some(None),
        _ => None,
    })
}

fn undeclared_reads(grf: &Grf) -> Vec<Diagnostic> {
    let mut known: BTreeSet<u32> = grf.file.bridge.board.keys().copied().collect();
    let reads = grf
        .groups
        .iter()
        .flat_map(|(_, group)| board_reads(group).flatten().map(|index| (group.sprite, index)));
    // With no declarations at all, a guarded read is one of a NewGRF that has yet to have them attached.
    let reads = reads.filter(|&(_, index)| !grf.file.bridge.is_empty() && known.insert(index.into()));
    let warn = |(sprite, index)| {
        let message = format!(
            "it reads variable {BOARD_VARIABLE:X} with parameter {index}, and no JSON/VARI/{index} is in force"
        );
        warning(grf, "bridge-undeclared", sprite, message)
            .note("the variable is unavailable, so the switch takes its first range")
    };
    reads.map(warn).collect()
}

/// `grf` was loaded as in a game without the bridge.
fn unguarded_reads(grf: &Grf) -> Vec<Diagnostic> {
    let groups = &grf.groups;
    let reached: BTreeSet<GroupId> =
        groups.roots().iter().flat_map(|&root| reached_reads(groups, root)).collect();
    let warn = |id: GroupId| {
        let Kind::Switch(switch) = &groups[id].kind else { return None };
        let message =
            format!("it reads the board (variable {BOARD_VARIABLE:X}) with no fallback for the stock game");
        let note = format!(
            "OpenTTD stops the switch there and takes its first range, to {}",
            groups.target_text(switch.escape())
        );
        let help = format!("branch on the feature test `{}` first", FEATURE_TEST.0);
        Some(warning(grf, "bridge-no-fallback", groups[id].sprite, message).note(note).help(help))
    };
    reached.into_iter().filter_map(warn).collect()
}

/// The groups in which a callback of the stock game may read the board.
fn reached_reads(groups: &Groups, root: GroupId) -> Vec<GroupId> {
    let reads_board = |id: &GroupId| board_reads(&groups[*id]).next().is_some();
    if groups[root].feature == GENERIC_FEATURE || !groups.reachable(root, None).iter().any(reads_board) {
        return Vec::new();
    }
    let callbacks =
        groups.callbacks(root).into_iter().chain([PRODUCTION, RANDOM_TRIGGER, ANY_OTHER_CALLBACK]);
    callbacks
        .filter(|&callback| {
            ![QUERY_CALLBACK, TRIGGER_CALLBACK].contains(&callback) && groups.may_read_board(root, callback)
        })
        .flat_map(|callback| groups.effects(root, callback).groups.iter().copied().filter(reads_board))
        .collect()
}
