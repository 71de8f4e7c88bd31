//! Primitive JavaScript values, and the constant evaluator for conversions and operators.
//!
//! Each result is the one that the specification fixes. There is none where the operation throws, where engines
//! are free to differ, or where the result would be too large to write into a program.

mod convert;
mod operators;
mod string;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

pub use convert::{
    bigint_to_number, number_to_bigint, number_to_string, parse_float, parse_int, string_to_bigint, string_to_number,
    to_int32, to_integer, to_uint32,
};
pub use string::JsString;

/// The evaluator builds no string of more code units than this.
pub const MAX_STRING_LENGTH: usize = 8192;
/// The evaluator neither builds nor computes with a BigInt of more bits than this.
pub const MAX_BIGINT_BITS: u64 = 1024;

/// A primitive other than a symbol. Equality is that of `Object.is`: NaN equals itself, and 0 differs from -0.
#[derive(Clone, Debug)]
pub enum Value {
    Undefined,
    Null,
    Boolean(bool),
    Number(f64),
    BigInt(Arc<BigInt>),
    String(JsString),
}

impl Value {
    pub fn is_truthy(&self) -> bool {
        match self {
            Self::Undefined | Self::Null => false,
            Self::Boolean(value) => *value,
            Self::Number(value) => *value != 0.0 && !value.is_nan(),
            Self::BigInt(value) => !value.is_zero(),
            Self::String(value) => !value.is_empty(),
        }
    }

    pub fn is_nullish(&self) -> bool {
        matches!(self, Self::Undefined | Self::Null)
    }

    /// The result of `typeof`.
    pub fn type_of(&self) -> &'static str {
        match self {
            Self::Undefined => "undefined",
            Self::Null => "object",
            Self::Boolean(_) => "boolean",
            Self::Number(_) => "number",
            Self::BigInt(_) => "bigint",
            Self::String(_) => "string",
        }
    }

    /// The result of unary `+`, which throws on a BigInt.
    pub fn to_number(&self) -> Option<f64> {
        match self {
            Self::Undefined => Some(f64::NAN),
            Self::Null => Some(0.0),
            Self::Boolean(value) => Some(f64::from(*value)),
            Self::Number(value) => Some(*value),
            Self::BigInt(_) => None,
            Self::String(text) => Some(string_to_number(text)),
        }
    }

    /// The result of `String(value)`.
    pub fn to_js_string(&self) -> JsString {
        match self {
            Self::Undefined => "undefined".into(),
            Self::Null => "null".into(),
            Self::Boolean(true) => "true".into(),
            Self::Boolean(false) => "false".into(),
            Self::Number(value) => number_to_string(*value).as_str().into(),
            Self::BigInt(value) => value.to_string().as_str().into(),
            Self::String(text) => text.clone(),
        }
    }

    /// The result of `===`.
    pub fn strictly_equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a == b,
            _ => self == other,
        }
    }

    /// The value of a Number that is exactly an `i32`, which -0 is not.
    pub fn as_int32(&self) -> Option<i32> {
        let &Self::Number(value) = self else { return None };
        let integer = value as i32;
        (f64::from(integer).to_bits() == value.to_bits()).then_some(integer)
    }

    /// The array index that this value names as a property key: `1`, `"1"` and `1n` all name the same one.
    pub fn as_array_index(&self) -> Option<u32> {
        let index = match self {
            Self::Number(value) => Some(*value as u32).filter(|&index| f64::from(index) == *value),
            Self::BigInt(value) => value.to_u32(),
            Self::String(text) => canonical_u32(text.units()),
            Self::Undefined | Self::Null | Self::Boolean(_) => None,
        };
        index.filter(|&index| index != u32::MAX)
    }
}

/// The number that prints as exactly these digits.
fn canonical_u32(units: &[u16]) -> Option<u32> {
    if units.is_empty() || (units.len() > 1 && units[0] == u16::from(b'0')) {
        return None;
    }
    units.iter().try_fold(0u32, |sum, &unit| sum.checked_mul(10)?.checked_add(convert::digit(unit, 10)?))
}

impl From<f64> for Value {
    /// Every NaN becomes the same one, since processors disagree on the sign that arithmetic gives it.
    fn from(value: f64) -> Self {
        Self::Number(if value.is_nan() { f64::NAN } else { value })
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Boolean(value)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<JsString> for Value {
    fn from(text: JsString) -> Self {
        Self::String(text)
    }
}

impl From<BigInt> for Value {
    fn from(value: BigInt) -> Self {
        Self::BigInt(Arc::new(value))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Undefined, Self::Undefined) | (Self::Null, Self::Null) => true,
            (Self::Boolean(a), Self::Boolean(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()),
            (Self::BigInt(a), Self::BigInt(b)) => a == b,
            (Self::String(a), Self::String(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        match self {
            Self::Boolean(value) => value.hash(state),
            Self::Number(value) if !value.is_nan() => value.to_bits().hash(state),
            Self::BigInt(value) => value.hash(state),
            Self::String(value) => value.hash(state),
            Self::Undefined | Self::Null | Self::Number(_) => {}
        }
    }
}
