//! The functions that every script has: those in the root table, and the methods of each type.

mod array;
mod base;
mod function;
mod math;
mod object;
mod scalar;

use std::rc::Rc;

pub(crate) use base::install_base;
pub(crate) use math::install_math;

use crate::heap::Heap;
use crate::value::{Body, Builtin, Tag};
use crate::{Args, Native, Result, Str, Table, Value, Vm, WeakRef};

/// A name, an arity and types as for [`Vm::new_native`], and the function.
type Entry = (&'static str, i32, &'static str, Builtin);

/// Gets the argument that a function's type mask has let through. `bindenv` can get past the mask.
macro_rules! arg {
    ($vm:expr, $args:expr, $index:expr, $variant:ident) => {
        match $vm.arg($args, $index) {
            Value::$variant(value) => value,
            other => return Err($vm.error(format!("wrong argument type '{}'", other.type_name()))),
        }
    };
}
use arg;

const FOR_ALL: &[Entry] = &[
    ("tostring", 1, ".", |vm, host, args| vm.to_str(host, &vm.arg(args, 0).clone()).map(Value::from)),
    ("weakref", 1, "", |vm, _, args| {
        Ok(WeakRef::to(vm.arg(args, 0)).map_or_else(|| vm.arg(args, 0).clone(), Value::from))
    }),
];

/// The built-in methods of each type.
pub(crate) struct Methods {
    number: Table,
    string: Table,
    table: Table,
    array: Table,
    function: Table,
    generator: Table,
    class: Table,
    instance: Table,
    weak: Table,
}

impl Methods {
    pub fn new(heap: &Rc<Heap>) -> Self {
        let table = |entries: &[Entry]| {
            // Room to spare keeps the chains short. No script can see the order.
            let table = Table::new(heap, entries.len() * 4);
            install(heap, &table, FOR_ALL);
            install(heap, &table, entries);
            table
        };
        Self {
            number: table(scalar::NUMBER),
            string: table(scalar::STRING),
            table: table(object::TABLE),
            array: table(array::ARRAY),
            function: table(function::FUNCTION),
            generator: table(function::GENERATOR),
            class: table(object::CLASS),
            instance: table(object::INSTANCE),
            weak: table(object::WEAK),
        }
    }

    pub fn tables(&self) -> [&Table; 9] {
        let Self { number, string, table, array, function, generator, class, instance, weak } = self;
        [number, string, table, array, function, generator, class, instance, weak]
    }

    #[inline(always)]
    pub fn of(&self, value: &Value) -> Option<&Table> {
        self.of_tag(Tag::ALL[value.tag() as usize])
    }

    #[inline(always)]
    pub fn of_tag(&self, tag: Tag) -> Option<&Table> {
        Some(match tag {
            Tag::Null => return None,
            Tag::Int | Tag::Float | Tag::Bool => &self.number,
            Tag::Str => &self.string,
            Tag::Table => &self.table,
            Tag::Array => &self.array,
            Tag::Closure | Tag::Native => &self.function,
            Tag::Generator => &self.generator,
            Tag::Class => &self.class,
            Tag::Instance => &self.instance,
            Tag::Weak => &self.weak,
        })
    }
}

fn install(heap: &Rc<Heap>, table: &Table, entries: &[Entry]) {
    for &(name, arity, types, function) in entries {
        let native = Native::new(heap, name, Body::Builtin(function), arity, types);
        table.insert(Str::new(heap, name.as_bytes()).into(), native.into());
    }
}

/// A numeric argument, or zero if it was left out.
fn int(vm: &Vm, args: Args, index: usize) -> i64 {
    vm.arg(args, index).to_int().unwrap_or(0)
}

/// The start and end that `slice` was given, where negative ones count from the end. The start may still be
/// negative.
fn slice_bounds(vm: &Vm, args: Args, length: usize) -> Result<(i64, i64)> {
    let length = length as i64;
    let resolve = |index: i64| if index < 0 { index + length } else { index };
    let start = resolve(int(vm, args, 1));
    match if args.len() > 2 { resolve(int(vm, args, 2)) } else { length } {
        end if end < start => Err(vm.error("wrong indexes")),
        end if end > length => Err(vm.error("slice out of range")),
        end => Ok((start, end)),
    }
}
