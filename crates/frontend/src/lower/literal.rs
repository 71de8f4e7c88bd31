//! Strings, templates, big integers and regular expressions.

use std::sync::Arc;

use burnish_ir::{Edition, Expr, JsString, RegExp, Template, Value};
use oxc::ast::ast;

use super::Lowerer;

/// In a string that has lone surrogates, oxc writes each as this character and four hexadecimal digits.
const SURROGATE_ESCAPE: char = '\u{FFFD}';

pub fn string(literal: &ast::StringLiteral<'_>) -> JsString {
    decode(&literal.value, literal.lone_surrogates)
}

fn decode(text: &str, has_lone_surrogates: bool) -> JsString {
    if !has_lone_surrogates {
        return text.into();
    }
    let mut pieces = text.split(SURROGATE_ESCAPE);
    let mut units: Vec<u16> = pieces.next().unwrap_or_default().encode_utf16().collect();
    for piece in pieces {
        let (digits, rest) = piece.split_at(4);
        units.push(u16::from_str_radix(digits, 16).expect("oxc writes four hexadecimal digits"));
        units.extend(rest.encode_utf16());
    }
    units.into()
}

impl<'a> Lowerer<'a> {
    pub(super) fn bigint(&mut self, literal: &ast::BigIntLiteral<'a>) -> Expr {
        self.newest.note(Edition::Es2020, "a BigInt literal", literal.span);
        Expr::Literal(Value::BigInt(Arc::new(literal.value.parse().expect("oxc gives decimal digits"))))
    }

    pub(super) fn regexp(&mut self, literal: &ast::RegExpLiteral<'a>) -> Expr {
        let regexp = RegExp { pattern: literal.regex.pattern.text.to_string(), flags: literal.regex.flags.to_string() };
        self.newest.note_regexp(&regexp, literal.span);
        Expr::RegExp(Box::new(regexp))
    }

    pub(super) fn template(&mut self, template: &ast::TemplateLiteral<'a>) -> Expr {
        self.newest.note(Edition::Es2015, "a template literal", template.span);
        let cooked = |quasi: &ast::TemplateElement<'a>| {
            decode(&quasi.value.cooked.expect("only tagged templates have bad escapes"), quasi.lone_surrogates)
        };
        let strings = template.quasis.iter().map(cooked).collect();
        Expr::Template(Box::new(Template { strings, substitutions: self.exprs(&template.expressions) }))
    }
}
