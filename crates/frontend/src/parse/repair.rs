//! Parses valid JavaScript that oxc's parser refuses.
//!
//! | Refused                                    | Parsed as  | Ends up as                          |
//! |--------------------------------------------|------------|-------------------------------------|
//! | `a in b`, in `for (f = () => { … };;)`     | `a >= b`   | `a in b`                            |
//! | `#a in b`, in the same place               | `$a >= b`  | `#a in b`                           |
//! | `f() = 1` and the like, in sloppy code     | `f().a = 1`| `(f(), undeclaredName).a = 1`       |
//!
//! Where an error looks like one of these, a copy of the text is patched and parsed again. A walk of the tree then
//! undoes each patch that stands where the grammar allows the original, and any other patch gets its error back.

use oxc::allocator::{Allocator, TakeIn};
use oxc::ast::ast::*;
use oxc::ast::builder::AstBuilder;
use oxc::ast_visit::{VisitMut, walk_mut};
use oxc::diagnostics::LabeledSpan;
use oxc::parser::{Parser, ParserReturn};
use oxc::span::{GetSpan, SPAN, Span};
use oxc::syntax::identifier::is_identifier_part;
use oxc::syntax::line_terminator::is_line_terminator;

use crate::Diagnostic;

/// The parser stops at the first of these errors, so each costs a parse of the text before it. This bounds the sum.
const MAX_REPARSED_BYTES: usize = 1 << 30;

/// What makes a call into something that can be assigned to.
const PROPERTY: &str = ".a";

pub fn parse<'a>(
    allocator: &'a Allocator,
    source: &'a str,
    parser: impl for<'p> Fn(&'p Allocator, &'p str) -> Parser<'p>,
) -> ParserReturn<'a> {
    let parsed = parser(allocator, source).parse();
    let mut patched = Patched { source, patches: Vec::new() };
    if !patched.add_patch(&parsed.diagnostics) {
        return parsed;
    }
    let (mut scratch, mut reparsed) = (Allocator::default(), 0);
    while patched.add_patch(&parser(&scratch, &patched.text()).parse().diagnostics) {
        scratch.reset();
        reparsed += source.len();
        if reparsed > MAX_REPARSED_BYTES {
            break;
        }
    }
    let mut parsed = parser(allocator, allocator.alloc_str(&patched.text())).parse();
    if parsed.diagnostics.has_errors() {
        parsed.diagnostics = parsed.diagnostics.into_iter().map(|error| patched.error_in_source(error)).collect();
    } else {
        patched.restore_spans(&mut parsed.program);
        let (builder, is_strict) = (AstBuilder::new(allocator), parsed.program.source_type.is_module());
        let mut undeclared = String::from("invalidAssignmentTarget");
        while source.contains(&undeclared) {
            undeclared = format!("{undeclared}{}", undeclared.len());
        }
        let undeclared = allocator.alloc_str(&undeclared);
        let mut undo = Undo { builder, patches: patched.patches, undeclared, is_strict, allows_in: true };
        undo.visit_program(&mut parsed.program);
        parsed.diagnostics.extend(undo.patches.into_iter().map(|patch| patch.error));
    }
    parsed.program.source_text = source;
    parsed
}

/// Offsets are those of the source.
struct Patch {
    kind: Kind,
    /// Where the `in` starts, or the call ends.
    offset: u32,
    /// What the parser said without the patch.
    error: Diagnostic,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    In,
    /// With the offset of the `#`.
    PrivateIn(u32),
    Call,
}

struct Patched<'a> {
    source: &'a str,
    /// In the order of the source.
    patches: Vec<Patch>,
}

impl Patched<'_> {
    fn text(&self) -> String {
        let mut text = String::with_capacity(self.source.len() + self.patches.len() * PROPERTY.len());
        let mut copied = 0;
        let mut replace = |offset: u32, old: &str, new: &str| {
            text.extend([&self.source[copied..offset as usize], new]);
            copied = offset as usize + old.len();
        };
        for patch in &self.patches {
            match patch.kind {
                Kind::In => replace(patch.offset, "in", ">="),
                Kind::PrivateIn(hash) => {
                    replace(hash, "#", "$");
                    replace(patch.offset, "in", ">=");
                }
                Kind::Call => replace(patch.offset, "", PROPERTY),
            }
        }
        text + &self.source[copied..]
    }

    /// Adds a patch for one of the errors in the current text, and returns whether it found one.
    fn add_patch(&mut self, errors: &[Diagnostic]) -> bool {
        // `3in x` is wrong wherever it stands, and the patch would hide that.
        if errors.iter().any(|error| error.message == "Invalid characters after number") {
            return false;
        }
        let shift = self.shift();
        for error in errors {
            let Some((kind, offset)) = error.labels.iter().find_map(|label| {
                let span = shift.span(Span::sized(label.offset(), label.len()));
                self.diagnose(error, span)
            }) else {
                continue;
            };
            let index = self.patches.partition_point(|patch| patch.offset < offset);
            if self.patches.get(index).is_none_or(|patch| patch.offset != offset) {
                self.patches.insert(index, Patch { kind, offset, error: shift.error(error.clone()) });
                return true;
            }
        }
        false
    }

    fn diagnose(&self, error: &Diagnostic, span: Span) -> Option<(Kind, u32)> {
        if error.message == "Cannot assign to this expression" {
            return self.source.get(..span.end as usize)?.ends_with(')').then_some((Kind::Call, span.end));
        }
        let offset = |rest: &str| (self.source.len() - rest.len()) as u32;
        let (mut kind, mut rest) = (Kind::In, skip_trivia(self.source.get(span.start as usize..)?));
        if let Some(name) = rest.strip_prefix('#') {
            kind = Kind::PrivateIn(offset(rest));
            rest = skip_trivia(name.trim_start_matches(|it| is_identifier_part(it) || "\\{}".contains(it)));
        }
        (!rest.strip_prefix("in")?.starts_with(is_identifier_part)).then_some((kind, offset(rest)))
    }

    /// An error that a patch ran into is replaced by the one that the patch was for.
    fn error_in_source(&self, error: Diagnostic) -> Diagnostic {
        let error = self.shift().error(error);
        let is_hit = |patch: &&Patch| {
            error.labels.iter().any(|label| (label.offset()..=label.offset() + label.len()).contains(&patch.offset))
        };
        self.patches.iter().find(is_hit).map_or(error.clone(), |patch| patch.error.clone())
    }

    fn restore_spans(&self, program: &mut Program) {
        let mut shift = self.shift();
        shift.visit_program(program);
        for comment in &mut program.comments {
            (comment.span, comment.attached_to) = (shift.span(comment.span), shift.offset(comment.attached_to));
        }
    }

    fn shift(&self) -> Shift {
        let calls = self.patches.iter().filter(|patch| patch.kind == Kind::Call);
        Shift(calls.zip(0..).map(|(patch, earlier)| patch.offset + earlier * PROPERTY.len() as u32).collect())
    }
}

fn skip_trivia(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{FEFF}');
        if let Some((_, rest)) = text.strip_prefix("/*").and_then(|comment| comment.split_once("*/")) {
            text = rest;
        } else if text.starts_with("//") {
            text = text.trim_start_matches(|it| !is_line_terminator(it));
        } else {
            return text;
        }
    }
}

/// Maps offsets in the patched text to the source, given where in the patched text each insertion starts.
struct Shift(Vec<u32>);

impl Shift {
    fn offset(&self, offset: u32) -> u32 {
        let (earlier, length) = (self.0.partition_point(|&start| start < offset), PROPERTY.len() as u32);
        let end_of_last = earlier.checked_sub(1).map_or(0, |last| self.0[last] + length);
        offset.max(end_of_last) - earlier as u32 * length
    }

    fn span(&self, span: Span) -> Span {
        Span::new(self.offset(span.start), self.offset(span.end))
    }

    fn error(&self, mut error: Diagnostic) -> Diagnostic {
        for label in error.labels.iter_mut() {
            let span = self.span(Span::sized(label.offset(), label.len()));
            let make = if label.primary() { LabeledSpan::new_primary_with_span } else { LabeledSpan::new_with_span };
            *label = make(label.label().map(str::to_owned), span);
        }
        error
    }
}

impl VisitMut<'_> for Shift {
    fn visit_span(&mut self, span: &mut Span) {
        *span = self.span(*span);
    }
}

struct Undo<'a> {
    builder: AstBuilder<'a>,
    /// The patches not yet undone.
    patches: Vec<Patch>,
    /// Reading this name throws the ReferenceError, even where `ReferenceError` is shadowed.
    undeclared: &'a str,
    is_strict: bool,
    /// False in the first clause of a `for`, outside any function body or JSX.
    allows_in: bool,
}

impl<'a> Undo<'a> {
    /// The index of the first patch from `start` to `end`, both included.
    fn patch_in(&self, start: u32, end: u32, is_call: bool) -> Option<usize> {
        let first = self.patches.partition_point(|patch| patch.offset < start);
        let mut within = self.patches[first..].iter().take_while(|patch| patch.offset <= end);
        Some(first + within.position(|patch| (patch.kind == Kind::Call) == is_call)?)
    }

    fn restore_in(&mut self, binary: &mut BinaryExpression<'a>) -> Option<Expression<'a>> {
        let index = self.patch_in(binary.left.span().end, binary.right.span().start - 1, false)?;
        let builder = &self.builder;
        let restored = match (self.patches[index].kind, &binary.left) {
            (Kind::In, _) => {
                let (left, right) = (binary.left.take_in(builder), binary.right.take_in(builder));
                Expression::new_binary_expression(binary.span, left, BinaryOperator::In, right, builder)
            }
            (Kind::PrivateIn(hash), Expression::Identifier(name)) if name.span.start == hash => {
                let name = PrivateIdentifier::new(name.span, &name.name.as_str()[1..], builder);
                Expression::new_private_in_expression(binary.span, name, binary.right.take_in(builder), builder)
            }
            _ => return None,
        };
        self.patches.remove(index);
        Some(restored)
    }

    /// The call is made, and then the error is thrown before the value to assign is evaluated.
    fn restore_call(&mut self, target: Option<&mut SimpleAssignmentTarget<'a>>) {
        if !self.is_strict
            && let Some(SimpleAssignmentTarget::StaticMemberExpression(member)) = target
            && member.property.span.is_empty()
            && member.object.is_call_expression()
            && let Some(index) = self.patch_in(member.span.end, member.span.end, true)
        {
            self.patches.remove(index);
            let builder = &self.builder;
            let parts = [member.object.take_in(builder), Expression::new_identifier(SPAN, self.undeclared, builder)];
            member.object = Expression::new_sequence_expression(member.span, parts, builder);
        }
    }

    fn within(&mut self, is_strict: bool, allows_in: bool, walk: impl FnOnce(&mut Self)) {
        let outer = (self.is_strict, self.allows_in);
        (self.is_strict, self.allows_in) = (self.is_strict || is_strict, allows_in);
        walk(self);
        (self.is_strict, self.allows_in) = outer;
    }
}

impl<'a> VisitMut<'a> for Undo<'a> {
    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        let allows_in = self.allows_in || expression.is_jsx();
        self.within(false, allows_in, |this| walk_mut::walk_expression(this, expression));
        match expression {
            Expression::BinaryExpression(it) if allows_in && it.operator == BinaryOperator::GreaterEqualThan => {
                if let Some(restored) = self.restore_in(it) {
                    *expression = restored;
                }
            }
            Expression::AssignmentExpression(it) if !it.operator.is_logical() => {
                self.restore_call(it.left.as_simple_assignment_target_mut());
            }
            Expression::UpdateExpression(it) => self.restore_call(Some(&mut it.argument)),
            _ => {}
        }
    }

    fn visit_for_statement_init(&mut self, init: &mut ForStatementInit<'a>) {
        self.within(false, false, |this| walk_mut::walk_for_statement_init(this, init));
    }

    fn visit_for_statement_left(&mut self, left: &mut ForStatementLeft<'a>) {
        self.within(false, false, |this| walk_mut::walk_for_statement_left(this, left));
        self.restore_call(left.as_simple_assignment_target_mut());
    }

    fn visit_program(&mut self, program: &mut Program<'a>) {
        self.within(program.has_use_strict_directive(), true, |this| walk_mut::walk_program(this, program));
    }

    fn visit_function_body(&mut self, body: &mut FunctionBody<'a>) {
        self.within(body.has_use_strict_directive(), true, |this| walk_mut::walk_function_body(this, body));
    }

    fn visit_class(&mut self, class: &mut Class<'a>) {
        self.within(true, true, |this| walk_mut::walk_class(this, class));
    }
}
