//! Asking a NewGRF, and the callback that queries and triggers have in common.

use coupler_newgrf::bridge::numbers::{GENERIC_FEATURE, QUERY_CALLBACK};
use coupler_newgrf::bridge::{Data, Output};
use coupler_newgrf::callbacks::{Call, Environment, Evaluator, GroupId, Runaway};
use coupler_newgrf::{Grf, GrfId};

use super::Failure;
use crate::economy::{self, IndustryTypeId, Subject};
use crate::{IndustryId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Industry(IndustryId),
    /// As in the purchase list, with no industry.
    Type(IndustryTypeId),
    NewGrf(GrfId),
}

/// What a NewGRF answers. `output.build` or `output.data` makes the JSON from `fields`.
#[derive(Clone, Debug)]
pub struct Answer<'w> {
    pub result: u16,
    pub output: &'w Output,
    pub fields: Vec<u32>,
}

/// Data that is ready for one NewGRF.
pub(crate) struct Request<'a> {
    pub format: &'a str,
    pub data: &'a Data,
    pub index: u32,
    pub registers: &'a [(u16, u32)],
}

impl Request<'_> {
    /// Runs the query or the trigger callback. A trace shows how the data became registers.
    #[inline]
    pub fn send(
        &self,
        callback: u16,
        evaluator: &mut Evaluator,
        (grf, root): (&Grf, GroupId),
        environment: &mut impl Environment,
    ) -> Result<Option<u16>, Runaway> {
        evaluator.note(|_| {
            let Self { format, data, index, registers } = self;
            let heading = format!("the script sends {data} in the format `{format}` (JSON/CBIN/{index})");
            [heading].into_iter().chain(registers.iter().copied().map(register_line)).collect()
        });
        evaluator.give(self.registers);
        Ok(evaluator
            .run(&grf.groups, root, Call { callback, var10: self.index, var18: 0 }, environment)?
            .value())
    }

    /// The same for a query, whose result picks the answer.
    #[inline]
    pub fn ask<'w>(
        &self,
        evaluator: &mut Evaluator,
        (grf, root): (&'w Grf, GroupId),
        environment: &mut impl Environment,
    ) -> Result<Result<Answer<'w>, Failure>, Runaway> {
        let result = self.send(QUERY_CALLBACK, evaluator, (grf, root), environment)?;
        let answer = result.ok_or(Failure::CallbackFailed).and_then(|result| {
            let output =
                grf.file.bridge.outputs.get(&result.into()).ok_or(Failure::UndeclaredResult(result))?;
            Ok(Answer { result, output, fields: output.read(evaluator.registers()) })
        });
        evaluator.note(|registers| match &answer {
            Ok(Answer { result, output, fields }) => {
                let mut read: Vec<_> =
                    output.masks().map(|it| (it.register, registers.get(it.register.into()))).collect();
                read.dedup();
                let last = format!("the script gets {} (JSON/CBOU/{result})", output.data(fields));
                read.into_iter().map(register_line).chain([last]).collect()
            }
            Err(failure) => vec![format!("the script gets an empty table: {failure}")],
        });
        Ok(answer)
    }
}

fn register_line((register, value): (u16, u32)) -> String {
    format!("  register[{register:02X}] = {} (0x{value:X})", value.cast_signed())
}

/// A NewGRF as a whole, which sees global variables and the board.
struct Whole<'w> {
    world: &'w World,
    grf: usize,
}

impl Environment for Whole<'_> {
    fn global(&self, number: u8) -> Option<u32> {
        self.world.global_variable(self.grf, number)
    }

    fn board(&self, index: u32) -> Option<u32> {
        self.world.board_variable(self.grf, index)
    }
}

impl World {
    /// What the callback stores is seen within it, and then dropped.
    pub fn query(&self, target: Target, format: &str, data: &Data) -> Result<Answer<'_>, Failure> {
        let (grf, input) = self.input(target, format)?;
        let registers = &data.check().and_then(|()| input.registers(data)).map_err(Failure::Invalid)?;
        let request = Request { format, data, index: input.index, registers };
        match target {
            Target::Industry(id) => economy::query_industry(self, Subject::Industry(id), &request),
            Target::Type(kind) => economy::query_industry(self, Subject::Type(kind), &request),
            Target::NewGrf(_) => self.query_whole(grf, &request),
        }
    }

    /// As with the game's generic callbacks, the last chain comes first, and one that fails hands on.
    fn query_whole(&self, place: usize, request: &Request) -> Result<Answer<'_>, Failure> {
        let grf = self.data.grf(place).ok_or(Failure::NoTarget)?;
        let roots = grf.generic_callbacks.iter().rev().filter(|chain| chain.0 == GENERIC_FEATURE);
        economy::evaluate_whole(self, place, |evaluator| {
            let mut whole = Whole { world: self, grf: place };
            let mut answers = roots.map(|&(_, root)| {
                request.ask(evaluator, (grf, root), &mut whole).unwrap_or_else(|it| Err(Failure::Runaway(it)))
            });
            answers
                .find(|answer| !matches!(answer, Err(Failure::CallbackFailed)))
                .unwrap_or(Err(Failure::CallbackFailed))
        })
    }
}
