//! `GSGoal`: goals and questions.

use coupler_world::CompanyId;
use coupler_world::boards::{Command, Goal, GoalCommand, Question, Target};

use super::{COMPANY_INVALID, COMPANY_SELF, INVALID_ID, audience, command, create};
use crate::bind::prelude::*;

pub(super) fn bind(b: &mut Bindings) {
    b.bind("GSGoal.IsValidGoal", |cx: &mut Ctx, id: u16| goal(cx, id).is_ok());
    b.bind("GSGoal.IsValidGoalDestination", |cx: &mut Ctx, company: i32, kind: u8, number: u32| {
        let company = (company != COMPANY_INVALID).then_some(CompanyId(company as u8));
        // The game looks at 16 bits of the ID of an industry or a town.
        let number = if matches!(kind, 2 | 3) { number & 0xFFFF } else { number };
        destination(cx, company, kind, number).is_ok()
    });
    b.bind_or("GSGoal.New", INVALID_ID, new);
    b.bind("GSGoal.Remove", |cx: &mut Ctx, id: u16| {
        cx.require_deity()?;
        goal(cx, id)?;
        command(cx, Command::Goal(GoalCommand::Remove(id.into())))
    });
    b.bind("GSGoal.SetDestination", |cx: &mut Ctx, id: u16, kind: u8, number: u32| {
        cx.require_deity()?;
        let destination = destination(cx, goal(cx, id)?.company, kind, number)?;
        command(cx, Command::Goal(GoalCommand::SetDestination(id.into(), destination)))
    });
    b.bind("GSGoal.SetText", |cx: &mut Ctx, id: u16, text: TextArg| {
        deitys_goal(cx, id)?;
        let text = cx.required_text(&text)?;
        command(cx, Command::Goal(GoalCommand::SetText(id.into(), text)))
    });
    b.bind("GSGoal.SetProgress", |cx: &mut Ctx, id: u16, text: TextArg| {
        deitys_goal(cx, id)?;
        let text = cx.text(&text)?;
        command(cx, Command::Goal(GoalCommand::SetProgress(id.into(), text)))
    });
    b.bind("GSGoal.SetCompleted", |cx: &mut Ctx, id: u16, is_completed: bool| {
        deitys_goal(cx, id)?;
        command(cx, Command::Goal(GoalCommand::SetCompleted(id.into(), is_completed)))
    });
    b.bind("GSGoal.IsCompleted", |cx: &mut Ctx, id: u16| deitys_goal(cx, id).map(|goal| goal.is_completed));

    b.bind("GSGoal.Question", ask);
    // There are clients only in a network game.
    b.bind("GSGoal.QuestionClient", |cx: &mut Ctx, _: i64, _: i64, _: TextArg| cx.require(false));
    b.bind("GSGoal.CloseQuestion", |cx: &mut Ctx, id: i64| {
        cx.require_deity()?;
        command(cx, Command::CloseQuestion(in_range(id)?))
    });
}

fn goal<'c>(cx: &'c Ctx, id: u16) -> Answer<&'c Goal> {
    cx.world.boards().goals.get(cx.id(), id.into()).ok_or(Stop::PRECONDITION)
}

/// A goal, for a method that looks at the ID first and at the mode second.
fn deitys_goal<'c>(cx: &'c Ctx, id: u16) -> Answer<&'c Goal> {
    let goal = goal(cx, id)?;
    cx.require_deity().map(|()| goal)
}

fn destination(cx: &Ctx, company: Option<CompanyId>, kind: u8, number: u32) -> Answer<Target> {
    let target = match Target::from_link(kind, number) {
        Some(Target::Company(own)) if i32::from(own.0) == COMPANY_SELF => cx.company().map(Target::Company),
        target => target,
    };
    target.filter(|&target| Goal::may_lead_to(cx.world, cx.id(), company, target)).ok_or(Stop::PRECONDITION)
}

fn new(cx: &mut Ctx, company: i32, text: TextArg, kind: u8, number: u32) -> Answer<i64> {
    cx.require_deity()?;
    let text = cx.required_text(&text)?;
    let company = audience(cx, company)?;
    let destination = destination(cx, company, kind, number)?;
    create(cx, Command::Goal(GoalCommand::Create { company, text, destination }))
}

fn ask(cx: &mut Ctx, id: i64, company: i32, text: TextArg, kind: u32, buttons: i64) -> Answer<bool> {
    let company = audience(cx, company)?;
    cx.require_deity()?;
    let text = cx.required_text(&text)?;
    let question = Question { id: in_range(id)?, company, text, kind, buttons: in_range(buttons)? };
    cx.require(question.is_well_formed())?;
    command(cx, Command::Ask(question))
}

fn in_range<T: TryFrom<i64>>(number: i64) -> Answer<T> {
    number.try_into().map_err(|_| Stop::PRECONDITION)
}
