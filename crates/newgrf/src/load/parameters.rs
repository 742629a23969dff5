//! Parameters: computing them with Action D, and writing them into the next sprite with Action 6.

use super::{Loader, Result, Stage, State};
use crate::reader::Reader;
use crate::resources::{Answer, GrmProfile, Operation, Question, Request};
use crate::variables::WIDE_TRAINS;
use crate::{Reason, RemarkKind, feature};

/// As an operand of Action D, the action's own data.
const DATA: u8 = 0xFF;
/// As the second operand, the data says where the first comes from. As the first then, a NewGRF's version.
const SPECIAL: u8 = 0xFE;
const ID_OFFSET: u8 = 0x99;
/// Searching a claim costs this much less than reading a byte.
const CLAIMS_PER_WORK: usize = 16;

impl Loader {
    /// A parameter below 80, and a variable from there.
    pub(super) fn variable(&self, number: u8) -> u32 {
        let (grf, environment) = (self.pass.origin.grf, &self.loaded.environment);
        match number {
            ..0x80 => self.loaded.grfs[grf].parameter(number),
            0x84 => match self.stage {
                Stage::Labels | Stage::Initialisation => 0,
                Stage::Reservation => 0x101,
                Stage::Activation => 0x201,
            },
            0x85 | 0x88 => 0,
            ID_OFFSET if environment.grm == GrmProfile::TtdPatch => self.pass.id_offset,
            _ => self.loaded.global_variable(grf, number - 0x80, &environment.today).unwrap_or(u32::MAX),
        }
    }

    /// Action 6.
    pub(super) fn patch_next(&mut self, mut body: Reader<'_>) -> Result {
        let (file, next) = (self.grf().file.clone(), self.pass.next);
        let Some(stored) = file.container.pseudo(next) else { return Ok(()) };
        let mut bytes = self.own().patched.remove(&next).unwrap_or_else(|| stored.to_vec());
        loop {
            let first = body.byte()?;
            if first == 0xFF {
                break;
            }
            let (size, offset) = (body.byte()?, usize::from(body.extended()?));
            let (adds, size) = (size & 0x80 != 0, usize::from(size & 0x7F));
            // An undefined parameter ends the whole list.
            if first < 0x80
                && (size == 0 || usize::from(first) + size.div_ceil(4) > self.grf().parameters.len())
            {
                break;
            }
            let end = bytes.len().min(offset + size);
            for (index, field) in (0..).zip(bytes.get_mut(offset..end).unwrap_or_default().chunks_mut(4)) {
                let mut old = [0; 4];
                old[..field.len()].copy_from_slice(field);
                let base = if adds { u32::from_le_bytes(old) } else { 0 };
                let value = base.wrapping_add(self.variable(first.wrapping_add(index)));
                field.copy_from_slice(&value.to_le_bytes()[..field.len()]);
            }
        }
        self.own().patched.insert(next, bytes);
        Ok(())
    }

    /// Action D.
    pub(super) fn compute(&mut self, mut body: Reader<'_>) -> Result {
        let [target, operator, first, second] = body.array()?;
        let data = body.dword().unwrap_or(0);
        let only_if_undefined = operator & 0x80 != 0;
        if only_if_undefined && usize::from(target) < self.grf().parameters.len() {
            return Ok(());
        }
        let (left, right) = if second == SPECIAL {
            let Some(value) = self.special(target, first, data)? else { return Ok(()) };
            (value, second.into())
        } else {
            let operand = |source| if source == DATA { data } else { self.variable(source) };
            (operand(first), operand(second))
        };
        if let Some(value) = operate(operator & 0x7F, left, right) {
            self.assign(target, value);
        }
        Ok(())
    }

    /// `None` leaves the target alone.
    fn special(&mut self, target: u8, number: u8, data: u32) -> Result<Option<u32>> {
        Ok(Some(match data.to_le_bytes() {
            [0xFF, 0xFF, 0, 0] => self.loaded.environment.patch_variable(number),
            [0xFF, feature, low, high] => {
                let (operation, count) = (Operation::from_number(number), u16::from_le_bytes([low, high]));
                let given = self.grf().parameter(target);
                return self.manage(Question { operation, feature, count, given });
            }
            _ => match self.ask(data, u32::MAX).filter(|&it| self.progress[it].state != State::Disabled) {
                Some(other) if number == SPECIAL => self.loaded.grfs[other].file.info.version,
                Some(other) => self.loaded.grfs[other].parameter(number),
                None => 0,
            },
        }))
    }

    fn manage(&mut self, question: Question) -> Result<Option<u32>> {
        let sprite = self.pass.origin.sprite;
        let is_game = self.loaded.environment.grm == GrmProfile::OpenTtd;
        let reserves_sprites =
            question.operation == Operation::Reserve && question.feature == feature::GLOBAL;
        let answer = match self.stage {
            Stage::Reservation if reserves_sprites || !is_game => {
                let answer = self.decide(question);
                self.own().answers.entry(sprite).or_default().push_back((question, answer));
                if is_game && matches!(answer, Answer::Value(_)) { Answer::Value(0) } else { answer }
            }
            // The game keeps one answer for each sprite, and has none if reservation did not pass here.
            Stage::Activation if is_game && reserves_sprites => {
                let earlier = self.own().answers.get(&sprite).and_then(|answers| answers.back());
                earlier.map_or(Answer::Value(0), |earlier| earlier.1)
            }
            // Asked again, a NewGRF would find its own claim in the way.
            Stage::Activation => match self.own().answers.get_mut(&sprite).and_then(|it| it.pop_front()) {
                Some((earlier, answer)) if is_repeat(earlier, question) => answer,
                _ => self.decide(question),
            },
            _ => Answer::Value(0),
        };
        match answer {
            Answer::Value(value) => Ok(Some(value)),
            Answer::Unchanged => Ok(None),
            Answer::Unavailable(_) if question.operation.never_fails() => Ok(Some(u32::MAX)),
            Answer::Unavailable(shortage) => Err(Reason::Resources(shortage)),
        }
    }

    fn decide(&mut self, question: Question) -> Answer {
        let (origin, grfs) = (self.pass.origin, &self.loaded.grfs);
        let claims = self.tables.claims.len();
        if question.operation != Operation::Reserve {
            self.pass.work += claims / CLAIMS_PER_WORK;
        }
        let answer = self.tables.answer(question, origin, |grf| grfs[grf].id().number());
        self.own().has_changed_the_game |= self.tables.claims.len() > claims;
        self.grf().requests.push(Request { sprite: origin.sprite, question, answer });
        answer
    }

    fn assign(&mut self, target: u8, value: u32) {
        match target {
            ..0x80 => {
                let (parameters, target) = (&mut self.grf().parameters, usize::from(target));
                parameters.resize(parameters.len().max(target + 1), 0);
                parameters[target] = value;
            }
            0x8E => self.grf().train_offset = value,
            0x8F => {
                let [first, second, third, _] = value.to_le_bytes().map(u16::from);
                let has_electric = self.loaded.environment.settings.disable_elrails == 0;
                self.loaded.rail_costs =
                    if has_electric { [first, second, third, third] } else { [first, first, second, third] };
            }
            ID_OFFSET => {
                if value != 0 {
                    self.remark(RemarkKind::IdOffset(value));
                }
                if self.loaded.environment.grm == GrmProfile::TtdPatch {
                    self.pass.id_offset = value;
                }
            }
            0x9E => {
                self.grf().has_wide_trains = value & WIDE_TRAINS != 0;
                self.loaded.misc_features = (value & !WIDE_TRAINS) as u8;
            }
            _ => {}
        }
    }
}

/// The operations that search ignore what their target held, which by now is their own earlier answer.
fn is_repeat(earlier: Question, now: Question) -> bool {
    let searches = matches!(now.operation, Operation::Reserve | Operation::Find | Operation::NoFailFind);
    earlier == Question { given: if searches { earlier.given } else { now.given }, ..now }
}

/// `None` for an unknown operator.
fn operate(operator: u8, left: u32, right: u32) -> Option<u32> {
    let (signed_left, signed_right) = (left as i32, right as i32);
    Some(match operator {
        0x00 => left,
        0x01 => left.wrapping_add(right),
        0x02 => left.wrapping_sub(right),
        0x03 | 0x04 => left.wrapping_mul(right),
        0x05 | 0x06 if signed_right >= 0 => left.wrapping_shl(right),
        0x05 => left.wrapping_shr(signed_right.unsigned_abs()),
        0x06 => signed_left.wrapping_shr(signed_right.unsigned_abs()) as u32,
        0x07 => left & right,
        0x08 => left | right,
        0x09..=0x0C if right == 0 => left,
        0x09 => left / right,
        0x0A => signed_left.wrapping_div(signed_right) as u32,
        0x0B => left % right,
        0x0C => signed_left.wrapping_rem(signed_right) as u32,
        _ => return None,
    })
}
