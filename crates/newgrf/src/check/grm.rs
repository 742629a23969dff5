//! Uses of resource management that the design warns against, or that OpenTTD answers in its own way.

use std::collections::BTreeMap;

use coupler_diagnostics::Diagnostic;

use super::{Check, with_notes};
use crate::resources::{GrmProfile, Operation, Question, Request, resource_name};
use crate::{Environment, Grf, RemarkKind, feature, load};

fn describe(request: &Request) -> String {
    let Question { operation, feature, count, .. } = request.question;
    format!(
        "sprite {}: {operation} for {count} {}{}",
        request.sprite,
        resource_name(feature),
        if count == 1 { "" } else { "s" }
    )
}

fn can_disable(question: Question) -> bool {
    use Operation::*;
    matches!(
        (question.operation, question.feature),
        (Reserve | Find, _) | (Check | Mark, ..feature::GLOBAL | feature::CARGOES)
    )
}

/// Whether passing `test` shows that `claim` will succeed.
fn vouches_for(test: Question, claim: Question) -> bool {
    let end = |it: Question| u64::from(it.given) + u64::from(it.count);
    test.feature == claim.feature
        && match (test.operation, claim.operation) {
            (Operation::Find | Operation::NoFailFind, Operation::Reserve) => test.count >= claim.count,
            (Operation::Check | Operation::NoFailCheck, Operation::Mark) => {
                test.given <= claim.given && end(test) >= end(claim)
            }
            (Operation::Find | Operation::NoFailFind, Operation::Mark) => test.count >= claim.count,
            _ => false,
        }
}

pub(super) fn unsafe_uses(check: &Check<'_>, grf: usize) -> impl Iterator<Item = Diagnostic> {
    let (file, mut requests) = (check.file(grf), check.loaded.grfs[grf].requests.clone());
    // The game answers for sprites a stage before the rest, but the design's rule is about the file's order.
    requests.sort_by_key(|request| request.sprite);
    let objection = |request: &Request| {
        let searches = matches!(
            request.question.operation,
            Operation::Reserve | Operation::Find | Operation::NoFailFind
        );
        let why = match request.question.feature {
            ..=feature::AIRCRAFT if searches => "is unsafe, as the IDs may be others when a game is loaded",
            feature::CARGOES if searches => "is forbidden: check and mark both the slot and the bit",
            feature::GLOBAL if request.question.operation == Operation::GetOwner => "is forbidden",
            _ => return None,
        };
        Some(format!("{} {why}", describe(request)))
    };
    let message = format!("{file} uses resource management in a way that its design rules out");
    let ruled_out =
        with_notes(Diagnostic::warning("grm-unsafe", message), requests.iter().filter_map(objection));

    let is_claim = |request: &Request| request.question.operation.claims() && can_disable(request.question);
    let early = requests.iter().position(is_claim).and_then(|first| {
        let (tests, claim, later) = (&requests[..first], &requests[first], &requests[first + 1..]);
        // A NewGRF has a few tests. One that loops may have any number.
        let is_safe =
            |it: &Request| tests.iter().take(256).any(|test| vouches_for(test.question, it.question));
        let risks = later.iter().filter(|it| can_disable(it.question) && !is_safe(it));
        let message =
            format!("{file} claims resources at sprite {} before every check has passed", claim.sprite);
        let notes =
            risks.map(|it| format!("{} can still disable it, and the claim would stay", describe(it)));
        let help = "first check or find every kind of resource, and only then mark or reserve any";
        Some(with_notes(Diagnostic::warning("grm-early-claim", message), notes)?.help(help))
    });
    ruled_out.into_iter().chain(early)
}

fn id_offsets(grf: &Grf) -> impl Iterator<Item = String> {
    let offsets = grf.remarks.iter().filter(|remark| matches!(remark.kind, RemarkKind::IdOffset(_)));
    offsets.map(|remark| format!("sprite {}: {}", remark.sprite, remark.kind))
}

/// What an operation gives. Where sprites lie is no difference, as it changes with every release.
fn outcome(request: &Request) -> String {
    let Question { operation, feature, .. } = request.question;
    match (request.result(), operation) {
        (None, _) => "disables it".into(),
        (Some(_), Operation::Reserve | Operation::Find) if feature == feature::GLOBAL => "succeeds".into(),
        (Some(u32::MAX), _) => "gives -1".into(),
        (Some(_), Operation::Check | Operation::Mark) => "succeeds".into(),
        (Some(value), Operation::GetOwner) if value != 0 => {
            format!("gives {}", crate::GrfId::from_number(value))
        }
        (Some(value), _) => format!("gives {value:02X}"),
    }
}

/// Loads the list under the other profile too, if any NewGRF could tell.
pub(super) fn differences(check: &Check<'_>) -> Vec<Diagnostic> {
    let is_game = check.environment().grm == GrmProfile::OpenTtd;
    // This is all that most real sets do, and it needs no second load: what fits in OpenTTD fits in TTDPatch.
    let is_plain = |it: &Request| {
        let Question { operation, feature, .. } = it.question;
        is_game && (operation, feature) == (Operation::Reserve, feature::GLOBAL) && it.result().is_some()
    };
    let is_involved = |grf: &Grf| !grf.requests.iter().all(is_plain) || id_offsets(grf).next().is_some();
    if !check.loaded.grfs.iter().any(is_involved) {
        return Vec::new();
    }
    let grm = if is_game { GrmProfile::TtdPatch } else { GrmProfile::OpenTtd };
    let other = load(check.selection, &Environment { grm, ..check.environment().clone() });
    let (game, design) = if is_game { (check.loaded, &other) } else { (&other, check.loaded) };
    let compare = |(game, design): (&Grf, &Grf)| {
        let by_sprite: BTreeMap<_, _> = design.requests.iter().rev().map(|it| (it.sprite, it)).collect();
        let in_game: BTreeMap<_, _> = game.requests.iter().rev().map(|it| (it.sprite, it)).collect();
        let answers = in_game.into_iter().filter_map(|(sprite, request)| {
            let (ours, theirs) = (outcome(request), outcome(by_sprite.get(&sprite)?));
            (ours != theirs)
                .then(|| format!("{} {ours} in OpenTTD, and {theirs} in TTDPatch", describe(request)))
        });
        let active_in = if game.is_active() { "OpenTTD" } else { "TTDPatch" };
        let status =
            (game.is_active() != design.is_active()).then(|| format!("it is active only in {active_in}"));
        let message =
            format!("the two profiles of resource management treat {} differently", game.file.filename);
        let notes = status.into_iter().chain(answers).chain(id_offsets(game));
        Some(
            with_notes(Diagnostic::warning("grm-profiles-differ", message), notes)?
                .help("choose one with --grm"),
        )
    };
    game.grfs.iter().zip(&design.grfs).filter_map(compare).collect()
}
