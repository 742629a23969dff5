//! The callbacks that scripts start through the bridge.

use coupler_newgrf::bridge::numbers::*;
use coupler_newgrf::callbacks::Evaluator;

use super::numbers::RANDOM_CHANGE;
use super::watch::{newgrf_name, title};
use super::{About, Explanation, Subject, Tools, TraceRequest, commit, evaluate};
use crate::bridge::{Answer, Failure, Request};
use crate::economy::industries::{animation, changes};
use crate::{IndustryId, World};

pub(crate) fn query_industry<'w>(
    world: &'w World,
    subject: Subject,
    request: &Request,
) -> Result<Answer<'w>, Failure> {
    let about = About::of(world, subject).ok_or(Failure::NoTarget)?;
    let answer = evaluate(about, QUERY_CALLBACK, |run| {
        request.ask(run.evaluator, (run.view.grf, run.root), &mut run.view)
    });
    answer.unwrap_or(Err(Failure::CallbackFailed))
}

/// The result of the trigger callback, which is neither acted on nor kept.
pub(crate) fn try_trigger(world: &World, id: IndustryId, request: &Request) -> Option<u16> {
    evaluate(About::industry(world, id)?, TRIGGER_CALLBACK, |run| {
        let result =
            request.send(TRIGGER_CALLBACK, run.evaluator, (run.view.grf, run.root), &mut run.view)?;
        run.evaluator.note(|_| {
            let has = |bit| result.is_some_and(|result| result & bit != 0);
            let asked = [
                (CHANGE_PRODUCTION, "callback 29 is asked for"),
                (ANIMATE_TILES, "the tiles' animation is triggered"),
            ];
            let asked = asked.into_iter().filter(|it| has(it.0)).map(|it| it.1.to_owned());
            asked.chain([format!("the script gets {}", has(REPORT_SUCCESS))]).collect()
        });
        Ok(result)
    })?
}

pub(crate) fn trigger_industry(world: &mut World, id: IndustryId, request: &Request) -> Option<u16> {
    About::industry(world, id)?;
    let result = try_trigger(world, id, request);
    commit(world);
    if result? & CHANGE_PRODUCTION != 0 && About::industry(world, id)?.uses(RANDOM_CHANGE) {
        changes::review(world, id, RANDOM_CHANGE);
    }
    if result? & ANIMATE_TILES != 0 {
        animation::cue_industry(world, id, ANIMATION_TRIGGER);
    }
    result
}

/// Lends the evaluator to a query to a whole NewGRF, and explains that query if a trace is waiting for one.
pub(crate) fn evaluate_whole<T>(world: &World, grf: usize, work: impl FnOnce(&mut Evaluator) -> T) -> T {
    let mut tools = world.economy.industries.bench.tools();
    let Tools { evaluator, watch, .. } = &mut **tools;
    let fits = |wanted: &mut TraceRequest| {
        let any = TraceRequest { callback: QUERY_CALLBACK, from: wanted.from, ..TraceRequest::default() };
        *wanted == any && world.clock.economy.date() >= wanted.from
    };
    if watch.wanted.take_if(fits).is_some() {
        evaluator.start_trace();
    }
    let outcome = work(evaluator);
    if let Some(trace) = evaluator.take_trace() {
        watch.explained = Some(Explanation {
            newgrf: newgrf_name(world, grf),
            callback: QUERY_CALLBACK,
            title: title(QUERY_CALLBACK),
            subject: "the NewGRF as a whole".to_owned(),
            date: world.clock.economy.ymd(),
            is_staged: false,
            trace,
        });
    }
    outcome
}
