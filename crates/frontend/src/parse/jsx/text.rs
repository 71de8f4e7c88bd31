//! The strings that JSX text stands for.

use oxc::ast::ast::Expression;
use oxc::span::Span;
use oxc::syntax::identifier::is_white_space_single_line;
use oxc::syntax::line_terminator::is_line_terminator;
use oxc::syntax::xml_entities::XML_ENTITIES;

use crate::parse::build::Builder;

/// Text between tags loses the space around its line breaks, and the lines that are left are joined by one space.
pub fn join_lines(text: &str) -> String {
    let mut lines = text.split(is_line_terminator).enumerate().peekable();
    let mut joined = String::new();
    while let Some((index, mut line)) = lines.next() {
        if index > 0 {
            line = line.trim_start_matches(is_white_space_single_line);
        }
        if lines.peek().is_some() {
            line = line.trim_end_matches(is_white_space_single_line);
        }
        if !joined.is_empty() && !line.is_empty() {
            joined.push(' ');
        }
        joined.push_str(line);
    }
    joined
}

/// The text as a string literal, with its character references decoded.
pub fn literal<'a>(builder: &Builder<'a>, text: &str, span: Span) -> Expression<'a> {
    if !text.contains('&') {
        return Expression::new_string_literal(span, builder.text(text), None, builder);
    }
    let units = decode(text);
    let lone_surrogates = char::decode_utf16(units.iter().copied()).any(|decoded| decoded.is_err());
    let mut value = String::new();
    for decoded in char::decode_utf16(units) {
        // In a string that has lone surrogates, oxc writes each as U+FFFD and four digits, and so U+FFFD itself.
        match decoded {
            Ok('\u{FFFD}') if lone_surrogates => value.push_str("\u{FFFD}fffd"),
            Ok(character) => value.push(character),
            Err(lone) => value.push_str(&format!("\u{FFFD}{:04x}", lone.unpaired_surrogate())),
        }
    }
    Expression::new_string_literal_with_lone_surrogates(span, builder.text(&value), None, lone_surrogates, builder)
}

fn decode(text: &str) -> Vec<u16> {
    let mut parts = text.split('&');
    let mut units: Vec<u16> = parts.next().unwrap_or_default().encode_utf16().collect();
    for part in parts {
        let (code, rest) = character_reference(part).unwrap_or(('&'.into(), part));
        match char::from_u32(code) {
            Some(character) => units.extend_from_slice(character.encode_utf16(&mut [0; 2])),
            None => units.push(code as u16),
        }
        units.extend(rest.encode_utf16());
    }
    units
}

/// The code point of `amp;`, `#38;` or `#x26;` at the start of the text, and the text after it.
fn character_reference(text: &str) -> Option<(u32, &str)> {
    let (name, rest) = text.split_once(';')?;
    let code = match name.strip_prefix('#') {
        Some(number) if number.contains('+') => return None,
        Some(number) => {
            number.strip_prefix('x').map_or_else(|| number.parse(), |hex| u32::from_str_radix(hex, 16)).ok()?
        }
        None => u32::from(*XML_ENTITIES.get(name)?),
    };
    (code <= u32::from(char::MAX)).then_some((code, rest))
}
