//! Arithmetic, comparison and conversion to text.

use std::rc::Rc;
use std::slice::from_ref;

use coupler_squirrel_syntax::ast::BinaryOp;

use super::access::find_raw;
use super::{Host, Vm};
use crate::heap::Heap;
use crate::value::{Meta, number};
use crate::{Error, Result, Str, Value};

/// Arithmetic on integers, which wraps. None if the division is impossible, or `op` is no arithmetic.
#[inline(always)]
pub(super) fn on_integers(op: BinaryOp, a: i64, b: i64) -> Option<i64> {
    Some(match op {
        BinaryOp::Add => a.wrapping_add(b),
        BinaryOp::Sub => a.wrapping_sub(b),
        BinaryOp::Mul => a.wrapping_mul(b),
        BinaryOp::Div => a.checked_div(b)?,
        BinaryOp::Mod => a.checked_rem(b)?,
        BinaryOp::BitAnd => a & b,
        BinaryOp::BitOr => a | b,
        BinaryOp::BitXor => a ^ b,
        BinaryOp::ShiftLeft => a.wrapping_shl(b as u32),
        BinaryOp::ShiftRight => a.wrapping_shr(b as u32),
        BinaryOp::ShiftRightUnsigned => (a as u64).wrapping_shr(b as u32) as i64,
        _ => return None,
    })
}

/// Arithmetic on two numbers. None as for [`on_integers`], and for other values.
#[inline(always)]
pub(super) fn on_numbers(op: BinaryOp, a: &Value, b: &Value) -> Option<Value> {
    if let (&Value::Int(a), &Value::Int(b)) = (a, b) {
        return on_integers(op, a, b).map(Value::Int);
    }
    let (a, b) = (a.to_float()?, b.to_float()?);
    let result = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Div => a / b,
        BinaryOp::Mod => a % b,
        _ => return None,
    };
    Some(Value::Float(number::settle_nan(result, [a, b], number::INVALID)))
}

fn below(is_below: bool) -> i64 {
    if is_below { -1 } else { 1 }
}

/// The order of two values, where no metamethod has a say. Floats that are not identical and not ordered count as
/// above.
pub(super) fn plain_order(a: &Value, b: &Value) -> Option<i64> {
    Some(match (a, b) {
        _ if a.equals(b) => 0,
        (Value::Int(a), Value::Int(b)) => below(a < b),
        (Value::Int(_) | Value::Float(_), Value::Int(_) | Value::Float(_)) => {
            below(a.to_float() < b.to_float())
        }
        (Value::Str(a), Value::Str(b)) => a.until_zero(0).cmp(b.until_zero(0)) as i64,
        (Value::Bool(_), &Value::Bool(b)) => below(b),
        (Value::Null, _) | (_, Value::Null) => below(a.is_null()),
        _ => return None,
    })
}

/// A value in an error message: at most 50 characters.
pub(super) fn describe(value: &Value) -> Vec<u8> {
    match value {
        Value::Str(text) => {
            let text = text.until_zero(0);
            let mut starts = text.iter().enumerate().filter(|&(_, byte)| byte & 0xC0 != 0x80);
            text[..starts.nth(50).map_or(text.len(), |(at, _)| at)].to_vec()
        }
        Value::Int(value) => value.to_string().into(),
        Value::Float(value) => number::format_float_long(*value).into(),
        _ => value.type_name().into(),
    }
}

/// Room for the text of a value that has no `_tostring`.
#[derive(Default)]
struct Spelling {
    digits: itoa::Buffer,
    other: Option<String>,
}

impl Spelling {
    /// The text, and the value again if it is a string.
    #[inline(always)]
    fn of<'a>(&'a mut self, value: &'a Value) -> (&'a [u8], Option<&'a Str>) {
        match value {
            Value::Str(text) => (text.as_bytes(), Some(text)),
            &Value::Int(value) => (self.digits.format(value).as_bytes(), None),
            _ => (self.other.insert(rare_text(value)).as_bytes(), None),
        }
    }
}

fn rare_text(value: &Value) -> String {
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Float(value) => number::format_float(*value),
        _ => format!("({} : 0x{:08X})", value.type_name(), value.serial()),
    }
}

/// The texts of two values that have no `_tostring`, as one string.
#[inline(always)]
pub(super) fn concatenate(heap: &Rc<Heap>, a: &Value, b: &Value) -> Result<Value> {
    let (mut first, mut second) = (Spelling::default(), Spelling::default());
    let parts = [first.of(a), second.of(b)];
    heap.ensure_room(parts[0].0.len() + parts[1].0.len())?;
    Ok(Str::joined(heap, parts).into())
}

impl Vm {
    pub(super) fn binary(
        &mut self,
        host: &mut dyn Host,
        op: BinaryOp,
        a: &Value,
        b: &Value,
    ) -> Result<Value> {
        let (sign, meta) = match op {
            BinaryOp::Add => ('+', Meta::Add),
            BinaryOp::Sub => ('-', Meta::Sub),
            BinaryOp::Mul => ('*', Meta::Mul),
            BinaryOp::Div => ('/', Meta::Div),
            BinaryOp::Mod => ('%', Meta::Modulo),
            BinaryOp::Eq => return Ok(a.equals(b).into()),
            BinaryOp::Ne => return Ok((!a.equals(b)).into()),
            BinaryOp::Lt => return Ok((self.compare(host, a, b)? < 0).into()),
            BinaryOp::Le => return Ok((self.compare(host, a, b)? <= 0).into()),
            BinaryOp::Gt => return Ok((self.compare(host, a, b)? > 0).into()),
            BinaryOp::Ge => return Ok((self.compare(host, a, b)? >= 0).into()),
            BinaryOp::In => return Ok(find_raw(b, a).is_some().into()),
            BinaryOp::InstanceOf => return self.instance_of(a, b),
            _ => return self.bitwise(op, a, b),
        };
        if let Some(result) = on_numbers(op, a, b) {
            return Ok(result);
        }
        if let (&Value::Int(a), &Value::Int(b)) = (a, b) {
            return Err(match (b, op) {
                (0, BinaryOp::Div) => self.error("division by zero"),
                (0, _) => self.error("modulo by zero"),
                _ => Error::fatal(format!("{a} {sign} {b} overflows, which crashes the game")),
            });
        }
        if op == BinaryOp::Add && (matches!(a, Value::Str(_)) || matches!(b, Value::Str(_))) {
            return self.join(host, a, b);
        }
        self.metamethod(host, a, meta, from_ref(b))?.ok_or_else(|| {
            self.error(format!("arith op {sign} on between '{}' and '{}'", a.type_name(), b.type_name()))
        })
    }

    fn bitwise(&self, op: BinaryOp, a: &Value, b: &Value) -> Result<Value> {
        if let (&Value::Int(a), &Value::Int(b)) = (a, b)
            && let Some(result) = on_integers(op, a, b)
        {
            return Ok(result.into());
        }
        Err(self.error(format!("bitwise op between '{}' and '{}'", a.type_name(), b.type_name())))
    }

    fn instance_of(&self, instance: &Value, class: &Value) -> Result<Value> {
        if let (Value::Instance(instance), Value::Class(class)) = (instance, class) {
            return Ok(instance.class().extends(class).into());
        }
        let (first, second) = (class.type_name(), instance.type_name());
        Err(self.error(format!("cannot apply instanceof between a {first} and a {second}")))
    }

    pub(super) fn negate(&mut self, host: &mut dyn Host, operand: &Value) -> Result<Value> {
        match *operand {
            Value::Int(value) => Ok(value.wrapping_neg().into()),
            Value::Float(value) => Ok((-value).into()),
            _ => self
                .metamethod(host, operand, Meta::Negate, &[])?
                .ok_or_else(|| self.error(format!("attempt to negate a {}", operand.type_name()))),
        }
    }

    /// Negative, zero or positive as `a` is below, equal to or above `b`.
    pub(crate) fn compare(&mut self, host: &mut dyn Host, a: &Value, b: &Value) -> Result<i64> {
        Ok(match plain_order(a, b) {
            Some(order) => order,
            _ if a.tag() == b.tag() => match self.metamethod(host, a, Meta::Compare, from_ref(b))? {
                Some(Value::Int(order)) => order,
                Some(_) => return Err(self.error("_cmp must return an integer")),
                None => below(a.serial() < b.serial()),
            },
            _ => {
                return Err(self.error(
                    [b"comparison between '", &*describe(a), b"' and '", &describe(b), b"'"].concat(),
                ));
            }
        })
    }

    /// What `_tostring` makes of a value, or else the value itself.
    #[inline]
    fn presentable(&mut self, host: &mut dyn Host, value: &Value) -> Result<Value> {
        if !matches!(value, Value::Table(_) | Value::Instance(_)) {
            return Ok(value.clone());
        }
        Ok(match self.metamethod(host, value, Meta::ToString, &[])? {
            Some(text @ Value::Str(_)) => text,
            _ => value.clone(),
        })
    }

    /// The text of a value, as `tostring()` gives it.
    pub fn to_str(&mut self, host: &mut dyn Host, value: &Value) -> Result<Str> {
        Ok(match self.presentable(host, value)? {
            Value::Str(text) => text,
            other => Str::new(&self.heap, Spelling::default().of(&other).0),
        })
    }

    fn join(&mut self, host: &mut dyn Host, a: &Value, b: &Value) -> Result<Value> {
        let (a, b) = (self.presentable(host, a)?, self.presentable(host, b)?);
        concatenate(&self.heap, &a, &b)
    }
}
