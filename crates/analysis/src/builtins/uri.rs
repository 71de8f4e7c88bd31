//! The four URI functions on constants.

use burnish_ir::Value;

use super::Operands;

/// What is never escaped, besides letters and digits.
const MARKS: &[u8] = b"-_.!~*'()";
/// What gives a whole URI its structure, and so is neither escaped nor unescaped in one.
const SEPARATORS: &[u8] = b";/?:@&=+$,#";

pub(super) fn encode(call: Operands<'_>) -> Option<Value> {
    escape(call, SEPARATORS)
}

pub(super) fn encode_component(call: Operands<'_>) -> Option<Value> {
    escape(call, &[])
}

pub(super) fn decode(call: Operands<'_>) -> Option<Value> {
    unescape(call, SEPARATORS)
}

pub(super) fn decode_component(call: Operands<'_>) -> Option<Value> {
    unescape(call, &[])
}

fn escape(call: Operands<'_>, kept: &[u8]) -> Option<Value> {
    let mut escaped = String::new();
    for byte in call.string(0).to_utf8()?.bytes() {
        if byte.is_ascii_alphanumeric() || MARKS.contains(&byte) || kept.contains(&byte) {
            escaped.push(byte.into());
        } else {
            escaped += &format!("%{byte:02X}");
        }
    }
    Some(escaped.as_str().into())
}

fn unescape(call: Operands<'_>, kept: &[u8]) -> Option<Value> {
    let text = call.string(0).to_utf8()?;
    let mut pieces = text.as_bytes().split(|&byte| byte == b'%');
    let mut bytes = pieces.next()?.to_vec();
    for piece in pieces {
        let ([high, low], rest) = piece.split_first_chunk()?;
        let byte = (char::from(*high).to_digit(16)? * 16 + char::from(*low).to_digit(16)?) as u8;
        if kept.contains(&byte) {
            bytes.extend([b'%', *high, *low]);
        } else {
            bytes.push(byte);
        }
        bytes.extend(rest);
    }
    Some(str::from_utf8(&bytes).ok()?.into())
}
