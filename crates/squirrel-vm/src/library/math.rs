//! Mathematical functions, with what the game charges for them.

use super::{Entry, install, int};
use crate::{Args, Result, Value, Vm};

const CHEAP: i64 = 1;
const DEAR: i64 = 100;

fn unary(vm: &mut Vm, args: Args, ops: i64, function: fn(f32) -> f32) -> Result<Value> {
    vm.charge(ops);
    Ok(function(float(vm, args, 1)).into())
}

fn binary(vm: &mut Vm, args: Args, function: fn(f32, f32) -> f32) -> Result<Value> {
    vm.charge(DEAR);
    Ok(function(float(vm, args, 1), float(vm, args, 2)).into())
}

fn float(vm: &Vm, args: Args, index: usize) -> f32 {
    vm.arg(args, index).to_float().unwrap_or(0.0)
}

const MATH: &[Entry] = &[
    ("min", 3, ".ii", |vm, _, args| Ok(int(vm, args, 1).min(int(vm, args, 2)).into())),
    ("max", 3, ".ii", |vm, _, args| Ok(int(vm, args, 1).max(int(vm, args, 2)).into())),
    ("sqrt", 2, ".n", |vm, _, args| unary(vm, args, DEAR, f32::sqrt)),
    ("sin", 2, ".n", |vm, _, args| unary(vm, args, DEAR, f32::sin)),
    ("cos", 2, ".n", |vm, _, args| unary(vm, args, DEAR, f32::cos)),
    ("asin", 2, ".n", |vm, _, args| unary(vm, args, DEAR, f32::asin)),
    ("acos", 2, ".n", |vm, _, args| unary(vm, args, DEAR, f32::acos)),
    ("log", 2, ".n", |vm, _, args| unary(vm, args, DEAR, f32::ln)),
    ("log10", 2, ".n", |vm, _, args| unary(vm, args, DEAR, f32::log10)),
    ("tan", 2, ".n", |vm, _, args| unary(vm, args, DEAR, f32::tan)),
    ("atan", 2, ".n", |vm, _, args| unary(vm, args, DEAR, f32::atan)),
    ("atan2", 3, ".nn", |vm, _, args| binary(vm, args, f32::atan2)),
    ("pow", 3, ".nn", |vm, _, args| binary(vm, args, f32::powf)),
    ("floor", 2, ".n", |vm, _, args| unary(vm, args, CHEAP, f32::floor)),
    ("ceil", 2, ".n", |vm, _, args| unary(vm, args, CHEAP, f32::ceil)),
    ("exp", 2, ".n", |vm, _, args| unary(vm, args, DEAR, f32::exp)),
    ("fabs", 2, ".n", |vm, _, args| unary(vm, args, CHEAP, f32::abs)),
    // The game cuts the argument to 32 bits.
    ("abs", 2, ".n", |vm, _, args| Ok(i64::from((int(vm, args, 1) as i32).wrapping_abs()).into())),
];

pub(crate) fn install_math(vm: &Vm) {
    install(vm.heap(), &vm.root(), MATH);
    vm.root().insert(vm.string("PI").into(), std::f32::consts::PI.into());
}
