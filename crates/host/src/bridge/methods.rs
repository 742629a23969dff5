//! The methods through which scripts talk to NewGRFs.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use coupler_newgrf::GrfId;
use coupler_newgrf::bridge::{Data, Invalid, LONGEST_FORMAT};
use coupler_newgrf::callbacks::STEP_LIMIT;
use coupler_script_api::{Capability, Role};
use coupler_world::bridge::{Command, Entry, Failure, Target, Verdicts};
use coupler_world::{IndustryId, setting};

use super::traffic::{Call, Channel, EXCHANGES_KEPT, Reply};
use super::values::{self, Squirrel};
use crate::api::core::list::List;
use crate::api::effort::admit_text;
use crate::bind::prelude::*;
use crate::bind::printable;

const PRECONDITION_FAILED: u32 = 2;
const NEWGRF_SUPPLIED_ERROR: u32 = 5;
const FORMAT_UNDECLARED: u32 = 251;
const INVALID_INPUT: u32 = 252;
const CALLBACK_FAILED: u32 = 253;
const RESULT_UNDECLARED: u32 = 254;

pub(crate) fn bind(b: &mut Bindings) {
    b.bind("GSIndustry.GetNewGRFInfo", |cx: &mut Ctx, id: u16, format: Value, params: Value| {
        query(cx, Target::Industry(IndustryId(id)), &format, &params)
    });
    b.bind("GSIndustryType.GetNewGRFInfo", |cx: &mut Ctx, kind: u8, format: Value, params: Value| {
        query(cx, Target::Type(kind), &format, &params)
    });
    b.bind("GSNewGRF.GetNewGRFInfo", |cx: &mut Ctx, id: u32, format: Value, params: Value| {
        query(cx, Target::NewGrf(GrfId(id.to_be_bytes())), &format, &params)
    });
    b.bind("GSIndustry.SendNewGRFTrigger", trigger_one);
    b.bind("GSIndustry.SendNewGRFTriggers", trigger_group);
    b.bind("GSController.SetNewGRFInfo", announce);
    b.bind("GSController.GetNewGRFInfo", recall);
}

/// Sets the last error. What only the author can mend is also logged.
fn fail(cx: &mut Ctx, format: &str, failure: &Failure) {
    cx.script.last_error = match failure {
        Failure::NoTarget => PRECONDITION_FAILED,
        Failure::Undeclared => FORMAT_UNDECLARED,
        Failure::Invalid(_) | Failure::BoardFull => INVALID_INPUT,
        Failure::CallbackFailed | Failure::Runaway(_) => CALLBACK_FAILED,
        Failure::UndeclaredResult(_) => RESULT_UNDECLARED,
        Failure::Declined => NEWGRF_SUPPLIED_ERROR,
    };
    if matches!(failure, Failure::Runaway(_)) {
        // The script ends when the method returns, if this was too much.
        _ = cx.vm.exert(STEP_LIMIT as usize);
    }
    if matches!(cx.script.last_error, INVALID_INPUT | RESULT_UNDECLARED)
        || matches!(failure, Failure::Runaway(_))
    {
        let format = printable(format.as_bytes());
        let message = format!(
            "{} with format `{format}`: {}",
            cx.method_name(),
            printable(failure.to_string().as_bytes())
        );
        cx.log(Level::Warning, &message);
    }
}

fn record(
    cx: &mut Ctx,
    channel: Channel,
    target: Option<Target>,
    format: &str,
    request: Option<Data>,
    reply: Reply,
) {
    cx.shared.traffic.record(
        cx.world,
        Call { script: cx.script.index, channel, target, format },
        request,
        reply,
    );
}

/// A format's name, which is compared exactly.
fn name<'v>(cx: &Ctx, format: &'v Value) -> Answer<Cow<'v, str>> {
    let Value::Str(format) = format else {
        return Err(cx.throw("parameter 1 has an invalid type (expected a string)"));
    };
    admit_text(cx.vm, format.as_bytes().len())?;
    Ok(format.to_text())
}

fn query(cx: &mut Ctx, target: Target, format: &Value, params: &Value) -> Answer<Value> {
    let format = &*name(cx, format)?;
    let data = values::read(cx.vm, params).map_err(Failure::Invalid);
    let answer = data.as_ref().map_err(Failure::clone).and_then(|data| cx.world.query(target, format, data));
    let (table, reply) = match answer {
        Ok(answer) => {
            cx.script.last_error = 0;
            let table = Squirrel::make(cx.vm, &cx.script.last_keys, |builder| {
                answer.output.build(&answer.fields, builder)
            });
            (table, Reply::Answer { result: answer.result, fields: answer.fields })
        }
        Err(failure) => {
            fail(cx, format, &failure);
            (cx.vm.new_table().into(), Reply::Failed(failure))
        }
    };
    record(cx, Channel::Query, Some(target), format, data.ok(), reply);
    Ok(table)
}

/// Gives a command unless it is refused, in which case nothing changes and the script does not sleep.
fn submit(cx: &mut Ctx, command: Command) -> Answer<Result<(), Failure>> {
    cx.require_deity()?;
    match cx.world.examine(&command) {
        Ok(()) => cx.give(&coupler_world::Command::Bridge(command)).map(|_| Ok(())),
        refusal => Ok(refusal),
    }
}

/// In a network game a command waits for a frame, so a script gets no more than one in each.
fn finish(cx: &mut Ctx, result: Value) -> Answer<Value> {
    let frame = 1 + cx.world.settings().get(setting!("network.frame_freq")) as u32;
    cx.finish_paced(result.clone(), frame).map(|()| result)
}

/// `None` if the whole command is refused.
fn trigger(
    cx: &mut Ctx,
    industries: &[IndustryId],
    format: &Value,
    data: &Value,
) -> Answer<Option<Verdicts>> {
    let format = &*name(cx, format)?;
    let data = values::read(cx.vm, data).map_err(Failure::Invalid);
    let verdicts = match data.clone() {
        Ok(data) if cx.is_test_mode() => {
            cx.require_deity().map(|()| cx.world.try_trigger(industries, format, &data))?
        }
        Ok(data) => {
            let command =
                Command::Trigger { industries: industries.to_vec(), format: format.to_owned(), data };
            submit(cx, command)?.map(|()| cx.world.take_verdicts())
        }
        Err(failure) => Err(failure),
    };
    cx.script.last_error = 0;
    let refused = |failure: &Failure| industries.iter().map(|&id| (id, Err(failure.clone()))).collect();
    let all: Verdicts = verdicts.as_ref().map_or_else(refused, Clone::clone);
    if let Some(failure) =
        verdicts.as_ref().err().or(all.iter().find_map(|(_, verdict)| verdict.as_ref().err()))
    {
        fail(cx, format, failure);
    }
    if !cx.is_test_mode() {
        let kept = all.len().saturating_sub(EXCHANGES_KEPT);
        for (place, (id, verdict)) in all.into_iter().enumerate() {
            let request = data.as_ref().ok().filter(|_| place >= kept).cloned();
            record(cx, Channel::Trigger, Some(Target::Industry(id)), format, request, verdict.into());
        }
    }
    Ok(verdicts.ok())
}

fn trigger_one(cx: &mut Ctx, id: u16, format: Value, data: Value) -> Answer<Value> {
    let verdicts = trigger(cx, &[IndustryId(id)], &format, &data)?.ok_or(Stop::Declined)?;
    finish(cx, Value::Bool(verdicts.iter().all(|(_, verdict)| verdict.is_ok())))
}

fn trigger_group(cx: &mut Ctx, list: Value, format: Value, data: Value) -> Answer<Value> {
    let list = if let Value::Instance(list) = &list { list.payload::<List>() } else { None };
    let items = list.ok_or_else(|| cx.wrong_class("GSList"))?.items();
    let industries: Vec<_> = items.iter().filter_map(|&item| item.try_into().ok()).map(IndustryId).collect();
    let verdicts = trigger(cx, &industries, &format, &data)?;
    let succeeded: BTreeSet<i64> =
        verdicts.iter().flatten().filter(|(_, verdict)| verdict.is_ok()).map(|&(id, _)| id.into()).collect();
    let results =
        cx.new_list(items.into_iter().map(|item| (item, succeeded.contains(&item).into())).collect())?;
    if verdicts.is_some() {
        return finish(cx, results);
    }
    cx.script.figures.calls(cx.method).failed += 1;
    Ok(results)
}

fn format_of<'v>(cx: &Ctx, arguments: &'v [Value], counts: RangeInclusive<usize>) -> Answer<Cow<'v, str>> {
    let first = arguments.first().filter(|_| counts.contains(&arguments.len()));
    name(cx, first.ok_or_else(|| cx.throw("wrong number of parameters"))?)
}

fn grfid(number: i64) -> [u8; 4] {
    (number as u32).to_be_bytes()
}

/// The address and the visibility of an entry.
fn options(cx: &mut Ctx, options: Option<&Value>) -> Result<(Option<[u8; 4]>, bool), Invalid> {
    let wrong = || {
        Invalid::new("has options other than a table of `grfid`, an integer, and `visible_to_ai`, a boolean")
    };
    let options = options.map_or(Ok(Data::default()), |options| values::read(cx.vm, options));
    let Ok(Data::Table(options)) = options else { return Err(wrong()) };
    options.iter().try_fold((None, false), |(address, is_visible), option| match (&**option.0, option.1) {
        ("grfid", &Data::Integer(number)) => Ok((Some(grfid(number)), is_visible)),
        ("visible_to_ai", &Data::Boolean(flag)) => Ok((address, flag)),
        _ => Err(wrong()),
    })
}

fn announce(cx: &mut Ctx, Rest(arguments): Rest) -> Answer<Value> {
    let format = &*format_of(cx, &arguments, 2..=3)?;
    // A name that is too long is refused below.
    if format.len() <= LONGEST_FORMAT {
        cx.admit(Some(&printable(format.as_bytes())))?;
    }
    let (options, data) = (options(cx, arguments.get(2)), values::read(cx.vm, &arguments[1]));
    let address = options.as_ref().ok().and_then(|options| options.0);
    let target = address.map(|id| Target::NewGrf(GrfId(id)));
    let verdict = match (options, data.clone()) {
        // Its capability goes by the printable form, which must not stand for two formats.
        _ if printable(format.as_bytes()) != format => {
            Err(Failure::Invalid(Invalid::new("needs a format whose name is printable")))
        }
        _ if format == Capability::EVERY => {
            Err(Failure::Invalid(Invalid::new("needs a format other than `*`, which stands for all")))
        }
        (Ok((grfid, visible_to_ai)), Ok(data)) => {
            submit(cx, Command::Announce(Entry { format: format.to_owned(), grfid, data, visible_to_ai }))?
        }
        (Err(invalid), _) | (_, Err(invalid)) => Err(Failure::Invalid(invalid)),
    };
    if !cx.is_test_mode() {
        if let (Ok(()), Ok(data)) = (&verdict, &data) {
            cx.script.announced.set(format, address, values::memory_of(data));
        }
        record(cx, Channel::Board, target, format, data.ok(), verdict.clone().into());
    }
    verdict.map_err(|failure| fail(cx, format, &failure)).map_err(|()| Stop::Declined)?;
    finish(cx, Value::Bool(true))
}

/// To an AI, an entry that is not visible is not there.
fn recall(cx: &mut Ctx, Rest(arguments): Rest) -> Answer<Value> {
    let format = format_of(cx, &arguments, 1..=2)?;
    let address = match arguments.get(1) {
        None => None,
        Some(&Value::Int(number)) => Some(grfid(number)),
        Some(_) => return Err(cx.throw("parameter 2 has an invalid type (expected an integer)")),
    };
    let is_ai = cx.script.info.role == Role::Ai;
    let entry = cx.world.announcement(&format, address).filter(|entry| entry.visible_to_ai || !is_ai);
    cx.script.last_error = if entry.is_some() { 0 } else { FORMAT_UNDECLARED };
    let nothing = Data::default();
    Ok(Squirrel::make(cx.vm, &cx.script.last_keys, |builder| {
        entry.map_or(&nothing, |entry| &entry.data).build(builder)
    }))
}
