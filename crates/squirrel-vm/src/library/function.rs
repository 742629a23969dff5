//! The methods of functions and generators.

use std::rc::Rc;

use super::{Entry, arg};
use crate::value::{Intrinsic, NativeData, Status};
use crate::{Args, Closure, Host, Native, Result, Value, Vm, WeakRef};

/// The forms with a `p` differ in the game only in that it logs no stack trace for their errors.
pub(super) const FUNCTION: &[Entry] = &[
    ("call", -1, "c", call),
    ("pcall", -1, "c", call),
    ("acall", 2, "ca", call_with_array),
    ("pacall", 2, "ca", call_with_array),
    ("bindenv", 2, "cx|y|t", bind),
    ("getinfos", 1, "c", describe),
];

pub(super) const GENERATOR: &[Entry] = &[("getstatus", 1, "g", |vm, _, args| {
    let status = match arg!(vm, args, 0, Generator).status() {
        Status::Suspended => "suspended",
        Status::Running => "running",
        Status::Dead => "dead",
    };
    Ok(vm.string(status).into())
})];

fn call(vm: &mut Vm, host: &mut dyn Host, args: Args) -> Result<Value> {
    let values: Vec<_> = (1..args.len()).map(|index| vm.take_arg(args, index)).collect();
    apply(vm, host, args, &values)
}

fn call_with_array(vm: &mut Vm, host: &mut dyn Host, args: Args) -> Result<Value> {
    let values = arg!(vm, args, 1, Array).items().clone();
    vm.exert(values.len())?;
    apply(vm, host, args, &values)
}

fn apply(vm: &mut Vm, host: &mut dyn Host, args: Args, values: &[Value]) -> Result<Value> {
    let (this, rest) = values.split_first().ok_or_else(|| vm.error("wrong number of parameters"))?;
    vm.call(host, &vm.arg(args, 0).clone(), this, rest)
}

fn bind(vm: &mut Vm, _: &mut dyn Host, args: Args) -> Result<Value> {
    let bound = WeakRef::to(vm.arg(args, 1));
    match vm.arg(args, 0) {
        Value::Closure(Closure(data)) => {
            Ok(Closure::new(vm.heap(), Rc::clone(&data.proto), data.captured.clone(), bound).into())
        }
        Value::Native(Native(data)) => Ok(Native(
            vm.heap().alloc(NativeData { bound, intrinsic: Intrinsic::None, ..(**data).clone() }, 0),
        )
        .into()),
        _ => Err(vm.error("the target is not a closure")),
    }
}

fn describe(vm: &mut Vm, _: &mut dyn Host, args: Args) -> Result<Value> {
    let table = vm.new_table();
    let add = |key: &str, value: Value| table.insert(vm.string(key).into(), value);
    if let Value::Closure(closure) = vm.arg(args, 0) {
        let proto = closure.proto();
        let params = proto.params.iter().cloned().chain(proto.is_variadic.then(|| vm.string("...")));
        add("native", false.into());
        add("name", proto.name.clone().map_or(Value::Null, Value::from));
        add("src", vm.string(proto.source.name()).into());
        add("parameters", vm.new_array(params.map(Value::from).collect()).into());
        add("varargs", proto.is_variadic.into());
    } else {
        let native = &arg!(vm, args, 0, Native).0;
        let masks: Vec<_> = native.masks.iter().map(|&mask| Value::Int((mask as i32).into())).collect();
        add("native", true.into());
        add("name", native.name.clone().into());
        add("paramscheck", Value::Int(native.arity.into()));
        add("typecheck", if masks.is_empty() { Value::Null } else { vm.new_array(masks).into() });
    }
    Ok(table.into())
}
