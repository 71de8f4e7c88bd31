//! The unary and binary operators on primitives.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

use super::convert::is_too_long_for_bigint;
use super::{MAX_BIGINT_BITS, MAX_STRING_LENGTH, Value, number_to_bigint, string_to_bigint, to_int32, to_uint32};
use crate::{BinaryOp, UnaryOp};

impl Value {
    /// The result of `op operand`, unless it throws or is too large.
    pub fn unary(op: UnaryOp, operand: &Self) -> Option<Self> {
        Some(match (op, operand) {
            (UnaryOp::Void, _) => Self::Undefined,
            (UnaryOp::Typeof, _) => operand.type_of().into(),
            (UnaryOp::Not, _) => (!operand.is_truthy()).into(),
            (UnaryOp::Minus, Self::BigInt(value)) => (-within_limit(value)?).into(),
            (UnaryOp::BitNot, Self::BigInt(value)) => (!within_limit(value)?).into(),
            (UnaryOp::Plus, _) => operand.to_number()?.into(),
            (UnaryOp::Minus, _) => (-operand.to_number()?).into(),
            (UnaryOp::BitNot, _) => f64::from(!to_int32(operand.to_number()?)).into(),
        })
    }

    /// The result of `left op right`, unless it throws, may differ between engines or is too large.
    pub fn binary(op: BinaryOp, left: &Self, right: &Self) -> Option<Self> {
        let ordered = |accept: fn(Ordering) -> bool| Some(compare(left, right)?.is_some_and(accept).into());
        match (op, left, right) {
            (BinaryOp::StrictEq, ..) => Some(left.strictly_equals(right).into()),
            (BinaryOp::StrictNe, ..) => Some((!left.strictly_equals(right)).into()),
            (BinaryOp::Eq, ..) => Some(loosely_equal(left, right)?.into()),
            (BinaryOp::Ne, ..) => Some((!loosely_equal(left, right)?).into()),
            (BinaryOp::Lt, ..) => ordered(Ordering::is_lt),
            (BinaryOp::Le, ..) => ordered(Ordering::is_le),
            (BinaryOp::Gt, ..) => ordered(Ordering::is_gt),
            (BinaryOp::Ge, ..) => ordered(Ordering::is_ge),
            (BinaryOp::Add, Self::String(_), _) | (BinaryOp::Add, _, Self::String(_)) => concatenate(left, right),
            (_, Self::BigInt(a), Self::BigInt(b)) => {
                let result = bigint_arithmetic(op, within_limit(a)?, within_limit(b)?)?;
                within_limit(&result)?;
                Some(result.into())
            }
            _ => Some(number_arithmetic(op, left.to_number()?, right.to_number()?)?.into()),
        }
    }

    /// Whether this is a string or a BigInt above the evaluator's limits.
    pub fn is_huge(&self) -> bool {
        match self {
            Self::String(text) => text.len() > MAX_STRING_LENGTH,
            Self::BigInt(value) => within_limit(value).is_none(),
            _ => false,
        }
    }
}

fn within_limit(value: &BigInt) -> Option<&BigInt> {
    (value.bits() <= MAX_BIGINT_BITS).then_some(value)
}

fn concatenate(left: &Value, right: &Value) -> Option<Value> {
    if left.is_huge() || right.is_huge() {
        return None;
    }
    let (left, right) = (left.to_js_string(), right.to_js_string());
    (left.len() + right.len() <= MAX_STRING_LENGTH).then(|| left.concat(&right).into())
}

fn loosely_equal(left: &Value, right: &Value) -> Option<bool> {
    if left.is_nullish() || right.is_nullish() {
        return Some(left.is_nullish() && right.is_nullish());
    }
    Some(compare(left, right)? == Some(Ordering::Equal))
}

/// The order of two values: `Some(None)` if they are unordered, as with NaN, and `None` if it is not evaluated.
fn compare(left: &Value, right: &Value) -> Option<Option<Ordering>> {
    Some(match (left, right) {
        (Value::String(a), Value::String(b)) => Some(a.cmp(b)),
        (Value::BigInt(a), Value::BigInt(b)) => Some(a.cmp(b)),
        (Value::BigInt(_), Value::String(text)) if is_too_long_for_bigint(text) => return None,
        (Value::BigInt(a), Value::String(text)) => string_to_bigint(text).map(|b| a.as_ref().cmp(&b)),
        // QuickJS gets the order of a negative BigInt and a negative Number backwards.
        (Value::BigInt(a), _) if a.is_negative() && right.to_number()? < 0.0 => return None,
        (Value::BigInt(a), _) => compare_exactly(a, right.to_number()?),
        (_, Value::BigInt(_)) => compare(right, left)?.map(Ordering::reverse),
        _ => left.to_number()?.partial_cmp(&right.to_number()?),
    })
}

fn compare_exactly(integer: &BigInt, number: f64) -> Option<Ordering> {
    match number_to_bigint(number.trunc()) {
        Some(whole) => Some(integer.cmp(&whole).then(0.0.partial_cmp(&number.fract())?)),
        None => 0.0.partial_cmp(&number),
    }
}

fn number_arithmetic(op: BinaryOp, a: f64, b: f64) -> Option<f64> {
    Some(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Div => a / b,
        BinaryOp::Rem => a % b,
        BinaryOp::Pow => exact_power(a, b)?,
        BinaryOp::Shl => to_int32(a).wrapping_shl(to_uint32(b)).into(),
        BinaryOp::Shr => to_int32(a).wrapping_shr(to_uint32(b)).into(),
        BinaryOp::UShr => to_uint32(a).wrapping_shr(to_uint32(b)).into(),
        BinaryOp::BitAnd => (to_int32(a) & to_int32(b)).into(),
        BinaryOp::BitOr => (to_int32(a) | to_int32(b)).into(),
        BinaryOp::BitXor => (to_int32(a) ^ to_int32(b)).into(),
        _ => return None,
    })
}

/// A power that the specification fixes, or that is an integer or a power of two and so needs no rounding.
fn exact_power(base: f64, exponent: f64) -> Option<f64> {
    let has_fraction = exponent.is_finite() && exponent.fract() != 0.0;
    let sign = if base.is_sign_negative() && (exponent % 2.0).abs() == 1.0 { -1.0 } else { 1.0 };
    let magnitude = base.abs();
    let extreme = |grows: bool| Some(sign * if grows { f64::INFINITY } else { 0.0 });
    if exponent == 0.0 {
        Some(1.0)
    } else if base.is_nan() || exponent.is_nan() || (magnitude == 1.0 && exponent.is_infinite()) {
        Some(f64::NAN)
    } else if magnitude == 0.0 || magnitude.is_infinite() || exponent.is_infinite() {
        extreme((magnitude > 1.0) == (exponent > 0.0))
    } else if has_fraction {
        (base < 0.0).then_some(f64::NAN)
    } else {
        Some(sign * power_of_two(magnitude, exponent).or_else(|| small_integer_power(magnitude, exponent))?)
    }
}

/// The power of a base that is itself a power of two, if both are normal numbers.
fn power_of_two(base: f64, exponent: f64) -> Option<f64> {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    const BIAS: f64 = (f64::MAX_EXP - 1) as f64;
    let bits = base.to_bits();
    let scale = ((bits >> FRACTION_BITS) as f64 - BIAS) * exponent;
    (bits.trailing_zeros() >= FRACTION_BITS && (1.0 - BIAS..=BIAS).contains(&scale))
        .then(|| f64::from_bits(((scale + BIAS) as u64) << FRACTION_BITS))
}

fn small_integer_power(base: f64, exponent: f64) -> Option<f64> {
    let power = base.to_u64().filter(|_| base.fract() == 0.0)?.checked_pow(exponent.to_u32()?)?;
    (power <= 1 << f64::MANTISSA_DIGITS).then_some(power as f64)
}

/// The operands must be within [`MAX_BIGINT_BITS`]. The result has at most about twice that many bits.
fn bigint_arithmetic(op: BinaryOp, a: &BigInt, b: &BigInt) -> Option<BigInt> {
    let small = |count: &BigInt| count.magnitude().to_u32().filter(|&count| u64::from(count) <= MAX_BIGINT_BITS);
    Some(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Div if !b.is_zero() => a / b,
        BinaryOp::Rem if !b.is_zero() => a % b,
        BinaryOp::Pow if !b.is_negative() => {
            a.pow(small(b).filter(|&count| a.bits() * u64::from(count) <= 2 * MAX_BIGINT_BITS)?)
        }
        BinaryOp::Shl | BinaryOp::Shr if (op == BinaryOp::Shr) == b.is_negative() => a << small(b)?,
        BinaryOp::Shl | BinaryOp::Shr => a >> small(b)?,
        BinaryOp::BitAnd => a & b,
        BinaryOp::BitOr => a | b,
        BinaryOp::BitXor => a ^ b,
        _ => return None,
    })
}
