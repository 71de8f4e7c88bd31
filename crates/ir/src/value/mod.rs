//! Primitive JavaScript values.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_bigint::BigInt;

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

/// A string of UTF-16 code units, which need not be well formed.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JsString(Arc<[u16]>);

impl JsString {
    pub fn units(&self) -> &[u16] {
        &self.0
    }

    /// The same text in UTF-8, unless it has a lone surrogate.
    pub fn to_utf8(&self) -> Option<String> {
        String::from_utf16(&self.0).ok()
    }
}

impl From<&str> for JsString {
    fn from(text: &str) -> Self {
        Self(text.encode_utf16().collect())
    }
}

impl From<Vec<u16>> for JsString {
    fn from(units: Vec<u16>) -> Self {
        Self(units.into())
    }
}

impl PartialEq<str> for JsString {
    fn eq(&self, text: &str) -> bool {
        self.0.iter().copied().eq(text.encode_utf16())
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
