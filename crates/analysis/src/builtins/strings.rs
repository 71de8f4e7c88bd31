//! `String` and its methods on constants.

use burnish_ir::value::{MAX_STRING_LENGTH, to_integer, to_uint32};
use burnish_ir::{BinaryOp, JsString, Value};

use super::Operands;

pub(super) fn string(call: Operands<'_>) -> Option<Value> {
    Some(call.args.first().map(Value::to_js_string).unwrap_or_default().into())
}

pub(super) fn from_char_code(call: Operands<'_>) -> Option<Value> {
    let units: Option<Vec<_>> = call.args.iter().map(|code| Some(to_uint32(code.to_number()?) as u16)).collect();
    result(&units?)
}

pub(super) fn from_code_point(call: Operands<'_>) -> Option<Value> {
    let mut units = Vec::new();
    for code in call.args {
        let code = code.to_number().filter(|&code| f64::from(code as u32) == code)? as u32;
        match u16::try_from(code) {
            Ok(unit) => units.push(unit),
            Err(_) => units.extend_from_slice(char::from_u32(code)?.encode_utf16(&mut [0; 2])),
        }
    }
    result(&units)
}

pub(super) fn at(call: Operands<'_>) -> Option<Value> {
    let (text, index) = (this(call)?, call.integer(0)?);
    let index = if index < 0.0 { index + text.len() as f64 } else { index };
    tail(&text, index).get(..1).map_or(Some(Value::Undefined), result)
}

pub(super) fn char_at(call: Operands<'_>) -> Option<Value> {
    result(tail(&this(call)?, call.integer(0)?).get(..1).unwrap_or_default())
}

pub(super) fn char_code_at(call: Operands<'_>) -> Option<Value> {
    Some(tail(&this(call)?, call.integer(0)?).first().map_or(f64::NAN, |&unit| unit.into()).into())
}

pub(super) fn code_point_at(call: Operands<'_>) -> Option<Value> {
    Some(match char::decode_utf16(tail(&this(call)?, call.integer(0)?).iter().copied()).next() {
        Some(Ok(character)) => f64::from(u32::from(character)).into(),
        Some(Err(lone)) => f64::from(lone.unpaired_surrogate()).into(),
        None => Value::Undefined,
    })
}

pub(super) fn concat(call: Operands<'_>) -> Option<Value> {
    call.args.iter().try_fold(this(call)?.into(), |sum, next| Value::binary(BinaryOp::Add, &sum, next))
}

pub(super) fn ends_with(call: Operands<'_>) -> Option<Value> {
    let text = this(call)?;
    let end = clamp(&text, call.integer_or(1, f64::INFINITY)?);
    Some(text.units()[..end].ends_with(call.string(0).units()).into())
}

pub(super) fn starts_with(call: Operands<'_>) -> Option<Value> {
    let text = this(call)?;
    Some(text.units()[clamp(&text, call.integer(1)?)..].starts_with(call.string(0).units()).into())
}

pub(super) fn includes(call: Operands<'_>) -> Option<Value> {
    Some((index_of(call)?.as_int32()? >= 0).into())
}

pub(super) fn index_of(call: Operands<'_>) -> Option<Value> {
    let text = this(call)?;
    position(find(&text, &call.string(0), clamp(&text, call.integer(1)?)..=text.len()))
}

pub(super) fn last_index_of(call: Operands<'_>) -> Option<Value> {
    let (text, from) = (this(call)?, call.number(1)?);
    let from = if from.is_nan() { text.len() } else { clamp(&text, to_integer(from)) };
    position(find(&text, &call.string(0), (0..=from).rev()))
}

pub(super) fn is_well_formed(call: Operands<'_>) -> Option<Value> {
    Some(this(call)?.to_utf8().is_some().into())
}

pub(super) fn to_well_formed(call: Operands<'_>) -> Option<Value> {
    Some(String::from_utf16_lossy(this(call)?.units()).as_str().into())
}

pub(super) fn pad_end(call: Operands<'_>) -> Option<Value> {
    Some(this(call)?.concat(&padding(call)?).into())
}

pub(super) fn pad_start(call: Operands<'_>) -> Option<Value> {
    Some(padding(call)?.concat(&this(call)?).into())
}

pub(super) fn repeat(call: Operands<'_>) -> Option<Value> {
    let (text, count) = (this(call)?, buildable(call.integer(0)?)?);
    buildable((text.len() * count) as f64)?;
    result(&text.units().repeat(count))
}

pub(super) fn replace(call: Operands<'_>) -> Option<Value> {
    replace_up_to(call, 1)
}

pub(super) fn replace_all(call: Operands<'_>) -> Option<Value> {
    replace_up_to(call, usize::MAX)
}

pub(super) fn slice(call: Operands<'_>) -> Option<Value> {
    let text = this(call)?;
    let (start, end) = (relative(&text, call.integer(0)?), relative(&text, call.integer_or(1, f64::INFINITY)?));
    result(&text.units()[start..end.max(start)])
}

pub(super) fn substr(call: Operands<'_>) -> Option<Value> {
    let text = this(call)?;
    let rest = &text.units()[relative(&text, call.integer(0)?)..];
    result(&rest[..rest.len().min(call.integer_or(1, f64::INFINITY)? as usize)])
}

pub(super) fn substring(call: Operands<'_>) -> Option<Value> {
    let text = this(call)?;
    let (a, b) = (clamp(&text, call.integer(0)?), clamp(&text, call.integer_or(1, f64::INFINITY)?));
    result(&text.units()[a.min(b)..a.max(b)])
}

pub(super) fn to_lower_case(call: Operands<'_>) -> Option<Value> {
    Some(ascii(call)?.to_ascii_lowercase().as_str().into())
}

pub(super) fn to_upper_case(call: Operands<'_>) -> Option<Value> {
    Some(ascii(call)?.to_ascii_uppercase().as_str().into())
}

pub(super) fn trim(call: Operands<'_>) -> Option<Value> {
    result(this(call)?.trim())
}

pub(super) fn trim_end(call: Operands<'_>) -> Option<Value> {
    result(this(call)?.trim_end())
}

pub(super) fn trim_start(call: Operands<'_>) -> Option<Value> {
    result(this(call)?.trim_start())
}

fn this(call: Operands<'_>) -> Option<JsString> {
    (!call.this.is_nullish()).then(|| call.this.to_js_string())
}

/// The receiver, if its case does not depend on the engine's version of Unicode.
fn ascii(call: Operands<'_>) -> Option<String> {
    this(call)?.to_utf8().filter(|text| text.is_ascii())
}

fn result(units: &[u16]) -> Option<Value> {
    Some(JsString::from(units).into())
}

fn position(index: Option<usize>) -> Option<Value> {
    Some(index.map_or(-1.0, |index| index as f64).into())
}

/// The text from `index` on, which is empty if that is out of range.
fn tail(text: &JsString, index: f64) -> &[u16] {
    if index < 0.0 { &[] } else { &text.units()[clamp(text, index)..] }
}

fn clamp(text: &JsString, index: f64) -> usize {
    (index as usize).min(text.len())
}

/// Like [`clamp`], but a negative index counts from the end.
fn relative(text: &JsString, index: f64) -> usize {
    clamp(text, if index < 0.0 { index + text.len() as f64 } else { index })
}

fn find(text: &JsString, wanted: &JsString, mut starts: impl Iterator<Item = usize>) -> Option<usize> {
    starts.find(|&start| text.units()[start..].starts_with(wanted.units()))
}

/// `length` as an integer, if a folded string may be that long.
fn buildable(length: f64) -> Option<usize> {
    (0.0..=MAX_STRING_LENGTH as f64).contains(&length).then_some(length as usize)
}

fn padding(call: Operands<'_>) -> Option<JsString> {
    let missing = buildable(call.integer(0)?.max(0.0))?.saturating_sub(this(call)?.len());
    let filler = if call.is_missing(1) { " ".into() } else { call.string(1) };
    Some(filler.units().iter().copied().cycle().take(missing).collect::<Vec<_>>().into())
}

/// A replacement with `$` in it is left to the engine.
fn replace_up_to(call: Operands<'_>, limit: usize) -> Option<Value> {
    let (text, wanted, replacement) = (this(call)?, call.string(0), call.string(1));
    if replacement.units().contains(&b'$'.into()) {
        return None;
    }
    let (mut units, mut copied, mut from) = (Vec::new(), 0, 0);
    for _ in 0..limit {
        let Some(start) = find(&text, &wanted, from..=text.len()) else { break };
        units.extend_from_slice(&text.units()[copied..start]);
        units.extend_from_slice(replacement.units());
        buildable(units.len() as f64)?;
        copied = start + wanted.len();
        from = copied.max(start + 1);
    }
    units.extend_from_slice(&text.units()[copied..]);
    result(&units)
}
