//! Mathematical functions, with what the game charges for them.
//!
//! Each system's C library rounds in its own way. So that runs repeat on all of them, `libm` computes with double
//! precision, and the result is rounded once.

use super::{Entry, install, int};
use crate::value::number::{INVALID, settle_nan};
use crate::{Args, Result, Value, Vm};

const CHEAP: i64 = 1;
const DEAR: i64 = 100;

/// The C library's answer where an argument is out of range, for some functions. The others give [`INVALID`].
const UNDEFINED: f32 = INVALID.abs();

fn cheap(vm: &mut Vm, args: Args, function: fn(f32) -> f32) -> Result<Value> {
    vm.charge(CHEAP);
    Ok(function(float(vm, args, 1)).into())
}

fn unary(vm: &mut Vm, args: Args, function: fn(f64) -> f64, invalid: f32) -> Result<Value> {
    vm.charge(DEAR);
    let x = float(vm, args, 1);
    Ok(settle_nan(function(x.into()) as f32, [x, x], invalid).into())
}

fn binary(vm: &mut Vm, args: Args, function: fn(f64, f64) -> f64) -> Result<Value> {
    vm.charge(DEAR);
    let (x, y) = (float(vm, args, 1), float(vm, args, 2));
    Ok(settle_nan(function(x.into(), y.into()) as f32, [x, y], INVALID).into())
}

fn float(vm: &Vm, args: Args, index: usize) -> f32 {
    vm.arg(args, index).to_float().unwrap_or(0.0)
}

const MATH: &[Entry] = &[
    ("min", 3, ".ii", |vm, _, args| Ok(int(vm, args, 1).min(int(vm, args, 2)).into())),
    ("max", 3, ".ii", |vm, _, args| Ok(int(vm, args, 1).max(int(vm, args, 2)).into())),
    ("sqrt", 2, ".n", |vm, _, args| unary(vm, args, f64::sqrt, INVALID)),
    ("sin", 2, ".n", |vm, _, args| unary(vm, args, libm::sin, INVALID)),
    ("cos", 2, ".n", |vm, _, args| unary(vm, args, libm::cos, INVALID)),
    ("asin", 2, ".n", |vm, _, args| unary(vm, args, libm::asin, UNDEFINED)),
    ("acos", 2, ".n", |vm, _, args| unary(vm, args, libm::acos, UNDEFINED)),
    ("log", 2, ".n", |vm, _, args| unary(vm, args, libm::log, INVALID)),
    ("log10", 2, ".n", |vm, _, args| unary(vm, args, libm::log10, UNDEFINED)),
    ("tan", 2, ".n", |vm, _, args| unary(vm, args, libm::tan, INVALID)),
    ("atan", 2, ".n", |vm, _, args| unary(vm, args, libm::atan, INVALID)),
    ("atan2", 3, ".nn", |vm, _, args| binary(vm, args, libm::atan2)),
    ("pow", 3, ".nn", |vm, _, args| binary(vm, args, libm::pow)),
    ("floor", 2, ".n", |vm, _, args| cheap(vm, args, f32::floor)),
    ("ceil", 2, ".n", |vm, _, args| cheap(vm, args, f32::ceil)),
    ("exp", 2, ".n", |vm, _, args| unary(vm, args, libm::exp, INVALID)),
    ("fabs", 2, ".n", |vm, _, args| cheap(vm, args, f32::abs)),
    // The game cuts the argument to 32 bits.
    ("abs", 2, ".n", |vm, _, args| Ok(i64::from((int(vm, args, 1) as i32).wrapping_abs()).into())),
];

pub(crate) fn install_math(vm: &Vm) {
    install(vm.heap(), &vm.root(), MATH);
    vm.root().insert(vm.string("PI").into(), std::f32::consts::PI.into());
}
