//! `Number`, `BigInt` and the functions that parse and format them, on constants.

use std::ops::RangeInclusive;

use burnish_ir::Value;
use burnish_ir::value::{self, BigInt, MAX_BIGINT_BITS};

use super::Operands;

const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;
/// The most digits that `toFixed` and its relatives can be asked for.
const MAX_DIGITS: usize = 100;
/// No Number has more digits than this, so formatting with so many does not round.
const ALL_DIGITS: usize = 1100;

pub(super) fn number(call: Operands<'_>) -> Option<Value> {
    match call.args.first() {
        None => Some(0.0.into()),
        Some(Value::BigInt(integer)) => Some(value::bigint_to_number(integer).into()),
        Some(other) => Some(other.to_number()?.into()),
    }
}

pub(super) fn parse_float(call: Operands<'_>) -> Option<Value> {
    Some(value::parse_float(&call.string(0)).into())
}

pub(super) fn parse_int(call: Operands<'_>) -> Option<Value> {
    Some(value::parse_int(&call.string(0), value::to_int32(call.number(1)?))?.into())
}

/// A test such as `Number.isFinite`, which is false of anything but a Number.
pub(super) fn test(call: Operands<'_>, holds: fn(f64) -> bool) -> Option<Value> {
    Some(matches!(call.arg(0), &Value::Number(number) if holds(number)).into())
}

pub(super) fn is_integer(number: f64) -> bool {
    number.fract() == 0.0
}

pub(super) fn is_safe(number: f64) -> bool {
    is_integer(number) && number.abs() <= MAX_SAFE_INTEGER
}

pub(super) fn number_to_string(call: Operands<'_>) -> Option<Value> {
    let number = this_number(call)?;
    let radix = radix(call)?;
    if radix == 10 || !number.is_finite() {
        return Some(call.this.to_js_string().into());
    }
    // In other radixes, engines choose how many digits to give a number that may have been rounded.
    let integer = value::number_to_bigint(number).filter(|_| is_safe(number))?;
    Some(integer.to_str_radix(radix).as_str().into())
}

pub(super) fn to_fixed(call: Operands<'_>) -> Option<Value> {
    let number = this_number(call)?;
    let places = within(call.integer(0)?, 0..=MAX_DIGITS)?;
    if number.is_nan() || number.abs() >= 1e21 {
        return Some(call.this.to_js_string().into());
    }
    let exact = format!("{:.ALL_DIGITS$}", number.abs());
    let digits = round_half_up(&exact, exact.find('.')? + places);
    Some(signed(number, &with_point(&digits, digits.len() - places)))
}

pub(super) fn to_exponential(call: Operands<'_>) -> Option<Value> {
    // With no argument, engines may choose between equally short spellings.
    let number = this_number(call).filter(|number| number.is_finite() && !call.is_missing(0))?;
    let (digits, exponent) = significant_digits(number, within(call.integer(0)?, 0..=MAX_DIGITS)? + 1)?;
    Some(signed(number, &scientific(&digits, exponent)))
}

pub(super) fn to_precision(call: Operands<'_>) -> Option<Value> {
    let number = this_number(call).filter(|number| number.is_finite())?;
    if call.is_missing(0) {
        return Some(call.this.to_js_string().into());
    }
    let (digits, exponent) = significant_digits(number, within(call.integer(0)?, 1..=MAX_DIGITS)?)?;
    let text = match usize::try_from(exponent) {
        Ok(exponent) if exponent < digits.len() => with_point(&digits, exponent + 1),
        Err(_) if exponent >= -6 => format!("0.{}{digits}", "0".repeat(exponent.unsigned_abs() as usize - 1)),
        _ => scientific(&digits, exponent),
    };
    Some(signed(number, &text))
}

pub(super) fn bigint(call: Operands<'_>) -> Option<Value> {
    match call.arg(0) {
        &Value::Number(number) => Some(value::number_to_bigint(number)?.into()),
        other => Some(to_bigint(other)?.into()),
    }
}

pub(super) fn as_int_n(call: Operands<'_>) -> Option<Value> {
    let (unsigned, modulus) = low_bits(call)?;
    Some(if &unsigned * 2 >= modulus { unsigned - modulus } else { unsigned }.into())
}

pub(super) fn as_uint_n(call: Operands<'_>) -> Option<Value> {
    Some(low_bits(call)?.0.into())
}

pub(super) fn bigint_to_string(call: Operands<'_>) -> Option<Value> {
    let Value::BigInt(integer) = call.this else { return None };
    Some(integer.to_str_radix(radix(call)?).as_str().into())
}

/// The bits that `asIntN` and `asUintN` keep, and the power of two above them.
fn low_bits(call: Operands<'_>) -> Option<(BigInt, BigInt)> {
    let modulus = BigInt::from(1) << within(call.integer(0)?, 0..=MAX_BIGINT_BITS as usize)?;
    Some((to_bigint(call.arg(1))? & (&modulus - 1), modulus))
}

fn to_bigint(value: &Value) -> Option<BigInt> {
    match value {
        Value::Boolean(truth) => Some(u8::from(*truth).into()),
        Value::BigInt(integer) => Some(integer.as_ref().clone()),
        Value::String(text) => value::string_to_bigint(text),
        Value::Undefined | Value::Null | Value::Number(_) => None,
    }
}

fn this_number(call: Operands<'_>) -> Option<f64> {
    if let &Value::Number(number) = call.this { Some(number) } else { None }
}

fn radix(call: Operands<'_>) -> Option<u32> {
    Some(within(call.integer_or(0, 10.0)?, 2..=36)? as u32)
}

fn within(integer: f64, range: RangeInclusive<usize>) -> Option<usize> {
    Some(integer as usize).filter(|count| integer >= 0.0 && range.contains(count))
}

/// The first `count` digits of the magnitude, rounded, and the power of ten of the first.
fn significant_digits(number: f64, count: usize) -> Option<(String, i32)> {
    let exact = format!("{:.ALL_DIGITS$e}", number.abs());
    let (mantissa, exponent) = exact.split_once('e')?;
    let mut digits = round_half_up(mantissa, count);
    let exponent = exponent.parse::<i32>().ok()? + i32::from(digits.len() > count);
    digits.truncate(count);
    Some((digits, exponent))
}

/// The first `count` digits of an exact decimal, or one more after a carry. Rust's own rounding sends halves to even.
fn round_half_up(exact: &str, count: usize) -> String {
    let mut digits: Vec<u8> = exact.bytes().filter(u8::is_ascii_digit).take(count + 1).collect();
    if digits.pop().is_some_and(|next| next >= b'5') {
        let nines = digits.iter().rev().take_while(|&&digit| digit == b'9').count();
        digits[count - nines..].fill(b'0');
        match (count - nines).checked_sub(1) {
            Some(last) => digits[last] += 1,
            None => digits.insert(0, b'1'),
        }
    }
    digits.into_iter().map(char::from).collect()
}

fn with_point(digits: &str, position: usize) -> String {
    match digits.split_at(position) {
        (whole, "") => whole.to_owned(),
        (whole, fraction) => format!("{whole}.{fraction}"),
    }
}

fn scientific(digits: &str, exponent: i32) -> String {
    format!("{}e{exponent:+}", with_point(digits, 1))
}

fn signed(number: f64, magnitude: &str) -> Value {
    if number < 0.0 { format!("-{magnitude}").as_str().into() } else { magnitude.into() }
}
