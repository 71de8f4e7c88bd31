//! Primitive values, regular expressions and templates.

use std::fmt::Write;

use burnish_ir::*;
use num_bigint::Sign;

use super::Printer;
use super::expr::Precedence;

/// Below this, an integer is as short in decimal as in any other form.
const PLAIN_INTEGER_LIMIT: f64 = 1000.0;
/// The positions of the decimal point, counted from the first digit, for which JavaScript itself uses no exponent.
const PLAIN_POINTS: std::ops::RangeInclusive<i32> = -5..=21;

/// A code point, or a lone surrogate.
type Unit = Result<char, u16>;

/// Whether `characters` start with `text`, which is in lower case, in any case.
fn starts_with(characters: impl Iterator<Item = char>, text: &str) -> bool {
    characters.take(text.len()).map(|character| character.to_ascii_lowercase()).eq(text.chars())
}

/// Whether these characters, after a `<`, would end an HTML script element.
pub fn starts_script_end(characters: impl Iterator<Item = char>) -> bool {
    starts_with(characters, "/script")
}

/// Whether these characters, after a `<`, would keep the closing tag from ending an HTML script element. That takes
/// `<!--` and then `<script`, but either may be in other text of the element.
pub fn opens_script(characters: impl Iterator<Item = char> + Clone) -> bool {
    starts_with(characters.clone(), "!--") || starts_with(characters, "script")
}

fn units(text: &JsString) -> impl Iterator<Item = Unit> + Clone {
    char::decode_utf16(text.units().iter().copied()).map(|unit| unit.map_err(|error| error.unpaired_surrogate()))
}

impl Printer<'_> {
    pub fn literal(&mut self, value: &Value, span: Span, level: Precedence) {
        match value {
            Value::Number(value) if self.is_written_with_point(*value, span) => self.out.word(&format!("{value:.1}")),
            Value::Undefined if self.context.verbatim && self.visible.undefined => self.out.word("undefined"),
            Value::Undefined => self.parenthesized_if(level > Precedence::Unary, |this| this.out.word("void 0")),
            Value::Null => self.out.word("null"),
            Value::Boolean(value) if self.is_terse() && level <= Precedence::Unary => {
                self.out.push(if *value { "!0" } else { "!1" });
            }
            Value::Boolean(value) => self.out.word(if *value { "true" } else { "false" }),
            Value::Number(value) => self.number(*value, level),
            Value::BigInt(value) => self.signed(value.sign() == Sign::Minus, level > Precedence::Unary, |this| {
                this.out.word(&format!("{}n", value.magnitude()));
            }),
            Value::String(text) => self.string(text),
        }
    }

    /// Whether a whole number must keep its decimal point, which gives it a type in asm.js.
    fn is_written_with_point(&self, value: f64, span: Span) -> bool {
        self.function.is(FunctionFlags::VERBATIM)
            && value.fract() == 0.0
            && value.is_sign_positive()
            && self.out.source.get(span.start as usize..span.end as usize).is_some_and(|text| text.contains('.'))
    }

    fn signed(&mut self, is_negative: bool, binds_tighter: bool, magnitude: impl FnOnce(&mut Self)) {
        self.parenthesized_if(is_negative && binds_tighter, |this| {
            if is_negative {
                this.out.operator("-");
            }
            magnitude(this);
        });
    }

    fn number(&mut self, value: f64, level: Precedence) {
        if value.is_nan() {
            return match self.visible.nan {
                true => self.out.word("NaN"),
                false => self.parenthesized_if(level > Precedence::Multiply, |this| this.out.word("0/0")),
            };
        }
        if value.is_infinite() && (self.is_terse() || !self.visible.infinity) {
            return self.parenthesized_if(level > Precedence::Multiply, |this| {
                this.signed(value < 0.0, false, |this| this.out.word("1/0"));
            });
        }
        self.signed(value.is_sign_negative(), level > Precedence::Unary, |this| match value.is_infinite() {
            true => this.out.word("Infinity"),
            false => this.magnitude(value.abs()),
        });
    }

    /// Prints a finite number that has no sign.
    pub fn magnitude(&mut self, value: f64) {
        if value < PLAIN_INTEGER_LIMIT && value.fract() == 0.0 {
            self.out.before_word();
            // Writing to a string cannot fail.
            let _ = write!(self.out.code, "{}", value as u32);
            return;
        }
        let text = spell_number(value, self.is_terse());
        if text.starts_with('.') { self.out.push(&text) } else { self.out.word(&text) }
    }

    pub fn string(&mut self, text: &JsString) {
        self.quoted(units(text));
    }

    pub fn quoted_text(&mut self, text: &str) {
        self.quoted(text.chars().map(Ok));
    }

    fn quoted(&mut self, text: impl Iterator<Item = Unit> + Clone) {
        let balance = |unit| i64::from(unit == Ok('"')) - i64::from(unit == Ok('\''));
        let quote = if text.clone().map(balance).sum::<i64>() > 0 { '\'' } else { '"' };
        self.out.code.push(quote);
        self.escaped(text, quote);
        self.out.code.push(quote);
    }

    fn escaped(&mut self, mut text: impl Iterator<Item = Unit> + Clone, quote: char) {
        let (code, may_be_export) = (&mut self.out.code, self.context.kept.is_some());
        while let Some(unit) = text.next() {
            let following = || text.clone().map(|unit| unit.unwrap_or(char::REPLACEMENT_CHARACTER));
            match unit {
                Ok(character) if character == quote || character == '\\' => code.extend(['\\', character]),
                Ok('$') if quote == '`' && following().next() == Some('{') => code.push_str("\\$"),
                Ok('<') if starts_script_end(following()) => code.push_str("<\\"),
                Ok('<') if opens_script(following()) => code.push_str("\\x3c"),
                // Tools look for this comment with no regard to strings.
                Ok(mark @ ('#' | '@')) if starts_with(following(), " sourcemappingurl=") => escape(code, mark as u16),
                Ok(character @ ' '..='~') => code.push(character),
                Ok('\n') => code.push_str(if quote == '`' { "\n" } else { "\\n" }),
                Ok('\r') => code.push_str("\\r"),
                Ok('\t') => code.push_str("\\t"),
                Ok('\u{8}') => code.push_str("\\b"),
                Ok('\u{b}') => code.push_str("\\v"),
                Ok('\u{c}') => code.push_str("\\f"),
                Ok('\0') if !following().next().is_some_and(|next| next.is_ascii_digit()) => code.push_str("\\0"),
                Ok(character) if !self.ascii_only && is_visible(character) => code.push(character),
                // Node misreads `\xe9` in the name of a CommonJS export.
                Ok(character @ '\u{80}'..='\u{ff}') if may_be_export => _ = write!(code, "\\u{:04x}", character as u32),
                Ok(character) => character.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| escape(code, unit)),
                Err(surrogate) => escape(code, surrogate),
            }
        }
    }

    pub fn template(&mut self, template: &Template) {
        self.template_parts(&template.strings, &template.substitutions, |this, text| this.escaped(units(text), '`'));
    }

    pub fn template_parts<T>(&mut self, strings: &[T], substitutions: &[ExprId], print: impl Fn(&mut Self, &T)) {
        self.out.push("`");
        for (index, text) in strings.iter().enumerate() {
            print(self, text);
            if let Some(&substitution) = substitutions.get(index) {
                self.out.push("${");
                self.expr(substitution, Precedence::Comma);
                self.out.push("}");
            }
        }
        self.out.push("`");
    }

    pub fn regexp(&mut self, regexp: &RegExp) {
        let ends_script = || starts_script_end("/".chars().chain(regexp.pattern.chars()));
        if self.out.code.ends_with('/') || (self.out.code.ends_with('<') && ends_script()) {
            self.out.separate();
        }
        self.out.code.extend(["/", &regexp.pattern, "/", &regexp.flags]);
        self.out.regexp_end = self.out.position();
    }
}

/// Whether a character can stand in a string as it is, without ending a line or getting lost in an editor. Chrome
/// refuses the files of an extension that hold a noncharacter.
fn is_visible(character: char) -> bool {
    let is_noncharacter = matches!(character, '\u{fdd0}'..='\u{fdef}') || u32::from(character) & 0xfffe == 0xfffe;
    !character.is_control() && !character.is_whitespace() && character != '\u{feff}' && !is_noncharacter
}

fn escape(code: &mut String, unit: u16) {
    // Writing to a string cannot fail.
    let _ = if unit <= 0xff { write!(code, "\\x{unit:02x}") } else { write!(code, "\\u{unit:04x}") };
}

/// Spells a positive, finite number as JavaScript would, or else as shortly as possible.
fn spell_number(value: f64, shortest: bool) -> String {
    let scientific = format!("{value:e}");
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let point = exponent.parse::<i32>().unwrap_or_default() + 1;
    if !shortest {
        return if PLAIN_POINTS.contains(&point) { value.to_string() } else { scientific };
    }
    let digits = mantissa.replace('.', "");
    let decimal = value.to_string().trim_start_matches('0').to_owned();
    let scaled = format!("{digits}e{}", point - digits.len() as i32);
    let hexadecimal = (value.fract() == 0.0 && value < u64::MAX as f64).then(|| format!("{:#x}", value as u64));
    [scaled]
        .into_iter()
        .chain(hexadecimal)
        .fold(decimal, |best, form| if form.len() < best.len() { form } else { best })
}
