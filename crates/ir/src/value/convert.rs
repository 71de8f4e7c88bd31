//! Conversions between numbers, BigInts and strings.

use num_bigint::{BigInt, BigUint};
use num_traits::{FromPrimitive, ToPrimitive};

use super::{JsString, MAX_BIGINT_BITS};

const TWO_TO_THE_32: f64 = 4_294_967_296.0;
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// The result of `String(number)`.
pub fn number_to_string(number: f64) -> String {
    ryu_js::Buffer::new().format(number).to_owned()
}

/// The result of `number | 0`.
pub fn to_int32(number: f64) -> i32 {
    to_uint32(number) as i32
}

/// The result of `number >>> 0`.
pub fn to_uint32(number: f64) -> u32 {
    // The remainder is exact, and is NaN for an infinity, which the cast turns into 0.
    (number % TWO_TO_THE_32) as i64 as u32
}

/// The integer or infinity that built-ins take `number` for. It is never -0.
pub fn to_integer(number: f64) -> f64 {
    if number.is_nan() { 0.0 } else { number.trunc() + 0.0 }
}

/// The result of `Number(value)`: the nearest Number, with ties to even.
pub fn bigint_to_number(value: &BigInt) -> f64 {
    value.to_f64().expect("a BigInt that is too large converts to an infinity")
}

/// The result of `BigInt(number)`, which throws unless the number is an integer.
pub fn number_to_bigint(number: f64) -> Option<BigInt> {
    BigInt::from_f64(number).filter(|_| number.fract() == 0.0)
}

/// The result of `+text`.
pub fn string_to_number(text: &JsString) -> f64 {
    let units = text.trim();
    if units.is_empty() {
        return 0.0;
    }
    if let Some((radix, digits)) = split_radix(units) {
        return natural(digits, radix).map_or(f64::NAN, |value| bigint_to_number(&value));
    }
    match leading_decimal(units) {
        Some((number, length)) if length == units.len() => number,
        _ => f64::NAN,
    }
}

/// The result of `BigInt(text)`, unless that throws or the text is too long to be worth reading.
pub fn string_to_bigint(text: &JsString) -> Option<BigInt> {
    if is_too_long_for_bigint(text) {
        return None;
    }
    let units = text.trim();
    if units.is_empty() {
        return Some(BigInt::ZERO);
    }
    if let Some((radix, digits)) = split_radix(units) {
        return natural(digits, radix);
    }
    let (negative, digits) = split_sign(units);
    natural(digits, 10).map(|value| if negative { -value } else { value })
}

/// Whether the text might spell a BigInt above the limit. No digit stands for more than four bits.
pub(super) fn is_too_long_for_bigint(text: &JsString) -> bool {
    text.len() as u64 * 4 > MAX_BIGINT_BITS
}

/// The result of `parseFloat(text)`.
pub fn parse_float(text: &JsString) -> f64 {
    leading_decimal(text.trim_start()).map_or(f64::NAN, |(number, _)| number)
}

/// The result of `parseInt(text, radix)`, unless it is so large that engines may round it differently.
pub fn parse_int(text: &JsString, radix: i32) -> Option<f64> {
    let (negative, units) = split_sign(text.trim_start());
    let (radix, units) = match (radix, split_radix(units)) {
        (0 | 16, Some((16, digits))) => (16, digits),
        (0, _) => (10, units),
        (2..=36, _) => (radix.unsigned_abs(), units),
        _ => return Some(f64::NAN),
    };
    let mut digits = units.iter().map_while(|&unit| digit(unit, radix)).peekable();
    if digits.peek().is_none() {
        return Some(f64::NAN);
    }
    let magnitude = digits.try_fold(0, |sum, digit| {
        Some(sum * u64::from(radix) + u64::from(digit)).filter(|&sum| sum <= MAX_SAFE_INTEGER)
    })? as f64;
    Some(if negative { -magnitude } else { magnitude })
}

pub(super) fn digit(unit: u16, radix: u32) -> Option<u32> {
    char::from_u32(unit.into())?.to_digit(radix)
}

/// Reads one or more digits, and nothing else.
fn natural(units: &[u16], radix: u32) -> Option<BigInt> {
    let digits: Vec<u8> = units.iter().map(|&unit| Some(digit(unit, radix)? as u8)).collect::<Option<_>>()?;
    BigUint::from_radix_be(&digits, radix).filter(|_| !digits.is_empty()).map(BigInt::from)
}

fn ascii_at(units: &[u16], index: usize) -> Option<u8> {
    u8::try_from(*units.get(index)?).ok()
}

/// Splits off `0x`, `0o` or `0b`.
fn split_radix(units: &[u16]) -> Option<(u32, &[u16])> {
    let radix = match (ascii_at(units, 0)?, ascii_at(units, 1)?) {
        (b'0', b'x' | b'X') => 16,
        (b'0', b'o' | b'O') => 8,
        (b'0', b'b' | b'B') => 2,
        _ => return None,
    };
    Some((radix, &units[2..]))
}

/// Splits off a sign, and says whether it was a minus.
fn split_sign(units: &[u16]) -> (bool, &[u16]) {
    match ascii_at(units, 0) {
        Some(sign @ (b'+' | b'-')) => (sign == b'-', &units[1..]),
        _ => (false, units),
    }
}

fn skip_digits(units: &[u16]) -> &[u16] {
    &units[units.iter().take_while(|&&unit| digit(unit, 10).is_some()).count()..]
}

/// The longest decimal number that `units` starts with, and the length of its spelling.
fn leading_decimal(units: &[u16]) -> Option<(f64, usize)> {
    const INFINITY: &str = "Infinity";
    let (_, unsigned) = split_sign(units);
    let rest = if unsigned.iter().copied().take(INFINITY.len()).eq(INFINITY.encode_utf16()) {
        &unsigned[INFINITY.len()..]
    } else {
        skip_exponent(skip_fraction(skip_digits(unsigned)))
    };
    let length = units.len() - rest.len();
    // Rust reads what is left just as JavaScript does, and refuses it if the mantissa has no digit.
    Some((String::from_utf16_lossy(&units[..length]).parse().ok()?, length))
}

fn skip_fraction(units: &[u16]) -> &[u16] {
    if ascii_at(units, 0) == Some(b'.') { skip_digits(&units[1..]) } else { units }
}

fn skip_exponent(units: &[u16]) -> &[u16] {
    if !matches!(ascii_at(units, 0), Some(b'e' | b'E')) {
        return units;
    }
    let (_, digits) = split_sign(&units[1..]);
    let rest = skip_digits(digits);
    if rest.len() < digits.len() { rest } else { units }
}
