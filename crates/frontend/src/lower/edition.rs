//! Finds the edition of the language that the input needs, since the output may not need a later one.
//!
//! Spellings that output does not preserve, such as `0b1`, `1_000` or a trailing comma, do not count.

use burnish_ir::{Edition, RegExp};
use oxc::ast::ast::Expression;
use oxc::span::{GetSpan, Span};
use oxc::syntax::operator::LogicalOperator;

use crate::Diagnostic;

/// The first construct seen of the latest edition seen.
#[derive(Default)]
pub struct NewestSyntax {
    edition: Edition,
    /// The edition that the input's engine evidently has.
    pub supported: Edition,
    construct: &'static str,
    span: Span,
}

impl NewestSyntax {
    #[inline]
    pub fn note(&mut self, edition: Edition, construct: &'static str, span: Span) {
        self.supported = self.supported.max(edition);
        self.note_needed(edition, construct, span);
    }

    /// Bundlers leave `import()` and `import.meta` in code for any edition, so these say nothing of other syntax.
    fn note_needed(&mut self, edition: Edition, construct: &'static str, span: Span) {
        if edition > self.edition {
            *self = Self { edition, construct, span, ..*self };
        }
    }

    /// Notes the expressions that are dated by their kind alone.
    #[inline]
    pub fn note_expr(&mut self, expr: &Expression<'_>) {
        let (edition, construct) = match expr {
            Expression::ArrowFunctionExpression(_) => (Edition::Es2015, "an arrow function"),
            Expression::TaggedTemplateExpression(_) => (Edition::Es2015, "a tagged template"),
            Expression::NewTarget(_) => (Edition::Es2015, "`new.target`"),
            Expression::Super(_) => (Edition::Es2015, "`super`"),
            Expression::ImportMeta(_) => return self.note_needed(Edition::Es2020, "`import.meta`", expr.span()),
            Expression::ImportExpression(_) => return self.note_needed(Edition::Es2020, "`import()`", expr.span()),
            Expression::LogicalExpression(it) if it.operator == LogicalOperator::Coalesce => {
                (Edition::Es2020, "the `??` operator")
            }
            _ => return,
        };
        self.note(edition, construct, expr.span());
    }

    pub fn note_regexp(&mut self, regexp: &RegExp, span: Span) {
        for flag in regexp.flags.chars() {
            match flag {
                'u' => self.note(Edition::Es2015, "the regular expression flag `u`", span),
                'y' => self.note(Edition::Es2015, "the regular expression flag `y`", span),
                's' => self.note(Edition::Es2018, "the regular expression flag `s`", span),
                'd' => self.note(Edition::Es2022, "the regular expression flag `d`", span),
                'v' => self.note(Edition::Es2024, "the regular expression flag `v`", span),
                _ => {}
            }
        }
        let mut rest = regexp.pattern.as_bytes();
        let mut is_in_class = false;
        while !rest.is_empty() {
            match rest {
                [b'\\', b'p' | b'P', ..] if regexp.flags.contains('u') => {
                    self.note(Edition::Es2018, "a Unicode property escape", span);
                }
                [b'[' | b']', ..] => is_in_class = rest[0] == b'[',
                _ if is_in_class => {}
                [b'(', b'?', b'<', b'=' | b'!', ..] => self.note(Edition::Es2018, "a lookbehind", span),
                [b'(', b'?', b'<', ..] => self.note(Edition::Es2018, "a named capture group", span),
                [b'(', b'?', b'i' | b'm' | b's' | b'-', ..] => self.note(Edition::Es2025, "a pattern modifier", span),
                _ => {}
            }
            rest = rest.get(if rest[0] == b'\\' { 2 } else { 1 }..).unwrap_or_default();
        }
    }

    /// A warning, if the input needs more than `target`.
    pub fn warning(&self, target: Edition) -> Option<Diagnostic> {
        let name = |edition: Edition| format!("{edition:?}").replace("Es", "ES");
        (self.edition > target).then(|| {
            Diagnostic::warn(format!(
                "{} needs {}, but the target is {}",
                self.construct,
                name(self.edition),
                name(target)
            ))
            .with_label(self.span)
            .with_help("burnish does not lower syntax, so the output needs that edition too")
        })
    }
}
