//! `Math` on constants.

use burnish_ir::value::{to_int32, to_uint32};
use burnish_ir::{BinaryOp, Value};

use super::Operands;

/// A function whose every result the specification fixes.
pub(super) fn exact(call: Operands<'_>, function: fn(f64) -> f64) -> Option<Value> {
    Some(function(call.number(0)?).into())
}

/// A function that engines approximate. The specification fixes only its domain, its zeros and poles at 1 and
/// -1, and those of its results at zero and the infinities that are not a fraction of pi.
pub(super) fn approximate(call: Operands<'_>, function: fn(f64) -> f64) -> Option<Value> {
    let is_extreme = |number: f64| number == 0.0 || number.is_infinite();
    let argument = call.number(0)?;
    let result = function(argument);
    let is_fixed = result.is_nan()
        || (is_extreme(argument) && (is_extreme(result) || result.abs() == 1.0))
        || (argument.abs() == 1.0 && is_extreme(result));
    is_fixed.then(|| result.into())
}

pub(super) fn fround(number: f64) -> f64 {
    f64::from(number as f32)
}

/// `Math.round`, which rounds halves up. Adding 0.5 first would round twice.
pub(super) fn round(number: f64) -> f64 {
    let below = number.floor();
    (if number - below >= 0.5 { below + 1.0 } else { below }).copysign(number)
}

pub(super) fn sign(number: f64) -> f64 {
    if number == 0.0 { number } else { number.signum() }
}

pub(super) fn atan2(call: Operands<'_>) -> Option<Value> {
    let (y, x) = (call.number(0)?, call.number(1)?);
    let result = y.atan2(x);
    (result.is_nan() || (result == 0.0 && (y == 0.0 || x.is_infinite()))).then(|| result.into())
}

pub(super) fn pow(call: Operands<'_>) -> Option<Value> {
    Value::binary(BinaryOp::Pow, &call.number(0)?.into(), &call.number(1)?.into())
}

pub(super) fn clz32(call: Operands<'_>) -> Option<Value> {
    Some(f64::from(to_uint32(call.number(0)?).leading_zeros()).into())
}

pub(super) fn imul(call: Operands<'_>) -> Option<Value> {
    Some(f64::from(to_int32(call.number(0)?).wrapping_mul(to_int32(call.number(1)?))).into())
}

pub(super) fn hypot(call: Operands<'_>) -> Option<Value> {
    let numbers = numbers(call)?;
    if numbers.iter().any(|number| number.is_infinite()) {
        Some(f64::INFINITY.into())
    } else if numbers.iter().any(|number| number.is_nan()) {
        Some(f64::NAN.into())
    } else {
        numbers.iter().all(|&number| number == 0.0).then(|| 0.0.into())
    }
}

pub(super) fn max(call: Operands<'_>) -> Option<Value> {
    extremum(call, f64::NEG_INFINITY, |a, b| std::cmp::max_by(a, b, f64::total_cmp))
}

pub(super) fn min(call: Operands<'_>) -> Option<Value> {
    extremum(call, f64::INFINITY, |a, b| std::cmp::min_by(a, b, f64::total_cmp))
}

fn extremum(call: Operands<'_>, start: f64, pick: fn(f64, f64) -> f64) -> Option<Value> {
    let step = |a: f64, b: f64| if a.is_nan() || b.is_nan() { f64::NAN } else { pick(a, b) };
    Some(numbers(call)?.into_iter().fold(start, step).into())
}

fn numbers(call: Operands<'_>) -> Option<Vec<f64>> {
    call.args.iter().map(Value::to_number).collect()
}
