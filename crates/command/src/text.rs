//! Bytes into text.

use std::borrow::Cow;

use anyhow::{Result, bail};
use burnish_core::{LineIndex, Position};

/// Decodes UTF-8, or what a byte order mark announces, and drops the mark. `name` is for the error.
pub fn decode<'a>(bytes: &'a [u8], name: &str) -> Result<Cow<'a, str>> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let Position { line, column } = LineIndex::new(&text[..offset]).position(offset as u32);
        bail!(
            "{name}:{}:{}: the bytes are not valid {}; save the file as UTF-8",
            line + 1,
            column + 1,
            encoding.name()
        );
    }
    Ok(text)
}
