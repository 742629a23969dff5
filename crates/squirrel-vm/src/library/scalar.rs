//! The methods of numbers and strings.

use super::{Entry, arg, int, slice_bounds};
use crate::heap::Buffer;
use crate::value::number;
use crate::{Args, Host, Result, Value, Vm};

pub(super) const NUMBER: &[Entry] = &[
    ("tointeger", 1, "n|b", to_integer),
    ("tofloat", 1, "n|b", to_float),
    ("tochar", 1, "n|b", |vm, _, args| {
        Ok(vm.string([as_number(vm, args)?.to_int().unwrap_or(0) as u8]).into())
    }),
];

pub(super) const STRING: &[Entry] = &[
    ("len", 1, "s", |vm, _, args| Ok(Value::Int(arg!(vm, args, 0, Str).as_bytes().len() as i64))),
    ("tointeger", 1, "s", to_integer),
    ("tofloat", 1, "s", to_float),
    ("slice", -1, "snn", slice),
    ("find", -2, "ssn", find),
    ("tolower", 1, "s", |vm, _, args| translate(vm, args, u8::to_ascii_lowercase)),
    ("toupper", 1, "s", |vm, _, args| translate(vm, args, u8::to_ascii_uppercase)),
];

fn translate(vm: &Vm, args: Args, letter: impl Fn(&u8) -> u8) -> Result<Value> {
    let bytes = arg!(vm, args, 0, Str).as_bytes();
    Ok(vm.string(&*Buffer::from_fn(bytes.len(), |at| letter(&bytes[at]))).into())
}

fn as_number(vm: &Vm, args: Args) -> Result<Value> {
    match vm.arg(args, 0) {
        Value::Str(text) => {
            number::parse(text.until_zero(0)).ok_or_else(|| vm.error("cannot convert the string"))
        }
        &Value::Bool(value) => Ok(Value::Int(value.into())),
        other => Ok(other.clone()),
    }
}

fn to_integer(vm: &mut Vm, _: &mut dyn Host, args: Args) -> Result<Value> {
    Ok(as_number(vm, args)?.to_int().map_or(Value::Null, Value::Int))
}

fn to_float(vm: &mut Vm, _: &mut dyn Host, args: Args) -> Result<Value> {
    Ok(as_number(vm, args)?.to_float().map_or(Value::Null, Value::Float))
}

fn slice(vm: &mut Vm, _: &mut dyn Host, args: Args) -> Result<Value> {
    let bytes = arg!(vm, args, 0, Str).as_bytes();
    match slice_bounds(vm, args, bytes.len())? {
        (..0, _) => Err(vm.error("slice out of range")),
        (start, end) => Ok(vm.string(&bytes[start as usize..end as usize]).into()),
    }
}

fn find(vm: &mut Vm, _: &mut dyn Host, args: Args) -> Result<Value> {
    let (text, wanted, start) =
        (arg!(vm, args, 0, Str), arg!(vm, args, 1, Str).until_zero(0), int(vm, args, 2));
    let Some(rest) = text.at(start).map(|_| &text.as_bytes()[start as usize..]) else {
        return Ok(Value::Null);
    };
    let found = match *wanted {
        [letter] if rest.len() < 32 => rest.iter().position(|&byte| byte == letter),
        [letter] => memchr::memchr(letter, rest),
        _ => memchr::memmem::find(rest, wanted),
    };
    vm.heap().exert_on(found.unwrap_or(rest.len()));
    let found = found.filter(|&at| !rest[..at].contains(&0));
    Ok(found.map_or(Value::Null, |at| Value::Int(start + at as i64)))
}
