//! JavaScript strings.

use std::sync::Arc;

/// A string of UTF-16 code units, which need not be well formed.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JsString(Arc<[u16]>);

impl JsString {
    pub fn units(&self) -> &[u16] {
        &self.0
    }

    /// The number of code units, which is its `length`.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn concat(&self, other: &Self) -> Self {
        Self(self.0.iter().chain(other.units()).copied().collect())
    }

    /// The text without the white space and line terminators at its start.
    pub fn trim_start(&self) -> &[u16] {
        &self.0[self.0.iter().take_while(|&&unit| is_space(unit)).count()..]
    }

    pub fn trim_end(&self) -> &[u16] {
        without_trailing_space(&self.0)
    }

    pub fn trim(&self) -> &[u16] {
        without_trailing_space(self.trim_start())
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

impl From<&[u16]> for JsString {
    fn from(units: &[u16]) -> Self {
        Self(units.into())
    }
}

impl PartialEq<str> for JsString {
    fn eq(&self, text: &str) -> bool {
        self.0.iter().copied().eq(text.encode_utf16())
    }
}

fn without_trailing_space(units: &[u16]) -> &[u16] {
    &units[..units.len() - units.iter().rev().take_while(|&&unit| is_space(unit)).count()]
}

/// White space or a line terminator. Rust's own set differs: it has U+0085 and lacks U+FEFF.
fn is_space(unit: u16) -> bool {
    matches!(
        unit,
        0x09..=0x0D | 0x20 | 0xA0 | 0x1680 | 0x2000..=0x200A | 0x2028 | 0x2029 | 0x202F | 0x205F | 0x3000 | 0xFEFF
    )
}
