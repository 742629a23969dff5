//! The methods of tables, classes, instances and weak references.

use super::{Entry, arg};
use crate::{Args, Host, Result, Value, Vm};

pub(super) const TABLE: &[Entry] = &[
    ("len", 1, "t", |vm, _, args| Ok(Value::Int(arg!(vm, args, 0, Table).len() as i64))),
    ("rawin", 2, "t", raw_in),
    ("rawget", 2, "t", |vm, _, args| raw_get(vm, args).ok_or_else(|| vm.error("the index doesn't exist"))),
    ("rawset", 3, "t", |vm, _, args| {
        if vm.arg(args, 1).is_null() {
            return Err(vm.error("null key"));
        }
        let (key, value) = (vm.take_arg(args, 1), vm.take_arg(args, 2));
        arg!(vm, args, 0, Table).insert(key, value);
        Ok(Value::Null)
    }),
    ("rawdelete", 2, "t", |vm, _, args| {
        Ok(arg!(vm, args, 0, Table).remove(vm.arg(args, 1)).unwrap_or_default())
    }),
    ("clear", 1, ".", clear),
];

pub(super) const CLASS: &[Entry] = &[
    ("rawin", 2, "y", raw_in),
    ("instance", 1, "y", |vm, _, args| Ok(arg!(vm, args, 0, Class).instantiate().into())),
    ("getattributes", 2, "y.", |vm, _, args| attributes(vm, args, |attributes| attributes.clone())),
    ("setattributes", 3, "y..", |vm, _, args| {
        attributes(vm, args, |attributes| std::mem::replace(attributes, vm.arg(args, 2).clone()))
    }),
];

pub(super) const INSTANCE: &[Entry] = &[
    ("rawin", 2, "x", raw_in),
    ("getclass", 1, "x", |vm, _, args| Ok(arg!(vm, args, 0, Instance).class().clone().into())),
];

pub(super) const WEAK: &[Entry] = &[("ref", 1, "r", |vm, _, args| Ok(arg!(vm, args, 0, Weak).target()))];

fn raw_get(vm: &Vm, args: Args) -> Option<Value> {
    match vm.arg(args, 0) {
        Value::Table(table) => table.get(vm.arg(args, 1)),
        Value::Class(class) => class.get(vm.arg(args, 1)),
        Value::Instance(instance) => instance.get(vm.arg(args, 1)),
        _ => None,
    }
}

fn raw_in(vm: &mut Vm, _: &mut dyn Host, args: Args) -> Result<Value> {
    Ok(raw_get(vm, args).is_some().into())
}

pub(super) fn clear(vm: &mut Vm, _: &mut dyn Host, args: Args) -> Result<Value> {
    match vm.arg(args, 0) {
        Value::Table(table) => table.clear(),
        Value::Array(array) => drop(array.edit(std::mem::take)),
        _ => return Err(vm.error("clear only works on table and array")),
    }
    Ok(Value::Null)
}

fn attributes(vm: &Vm, args: Args, action: impl FnOnce(&mut Value) -> Value) -> Result<Value> {
    arg!(vm, args, 0, Class).with_attributes(vm.arg(args, 1), action).ok_or_else(|| vm.error("wrong index"))
}
