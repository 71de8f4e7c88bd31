//! The comments that survive: legal notices, notes for other tools, and annotations.

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Printer;
use super::literal::starts_script_end;
use crate::LegalComments;

/// The comments in the parentheses of each call, with the index of the argument that each stands before.
pub type Hints<'a> = FxHashMap<Span, Vec<(usize, &'a str)>>;

pub fn hints_by_call(program: &Program) -> Hints<'_> {
    let mut hints = Hints::default();
    for comment in &program.comments {
        if let CommentKind::Argument { call, index } = comment.kind {
            hints.entry(call).or_default().push((index, &comment.text));
        }
    }
    hints
}

#[derive(Default)]
pub struct Comments<'a> {
    policy: LegalComments,
    /// The legal comments still to be printed, last first.
    legal: Vec<&'a Comment>,
    /// The magic comments still to be printed, by the offset of their expression.
    magic: FxHashMap<u32, Vec<&'a str>>,
}

impl<'a> Comments<'a> {
    pub fn new(program: &'a Program, policy: LegalComments) -> Self {
        let mut comments = Self { policy, legal: Vec::new(), magic: FxHashMap::default() };
        for comment in &program.comments {
            match comment.kind {
                CommentKind::Legal if policy != LegalComments::None => comments.legal.push(comment),
                CommentKind::Magic { before } => comments.magic.entry(before).or_default().push(&comment.text),
                _ => {}
            }
        }
        comments.legal.reverse();
        comments
    }

    /// Whether any comment may still have to be printed in the midst of the code.
    pub fn are_pending(&self) -> bool {
        !self.magic.is_empty() || (self.policy == LegalComments::Inline && !self.legal.is_empty())
    }

    #[inline]
    pub fn has_magic(&self, span: Span) -> bool {
        !self.magic.is_empty() && !span.is_empty() && self.magic.contains_key(&span.start)
    }
}

impl Printer<'_> {
    pub fn opening_comments(&mut self) {
        if let Some(hashbang) = &self.program.hashbang {
            self.out.push("#!");
            self.out.push(hashbang.strip_prefix("#!").unwrap_or(hashbang));
            self.out.end_line();
        }
        self.comment_lines(CommentKind::Header);
        if let Some(&first) = self.function[self.function.body].first() {
            self.legal_comments_before(self.function.stmt_span(first));
        }
    }

    /// Ends the file, and returns the legal comments if they belong in another.
    pub fn closing_comments(&mut self) -> Option<String> {
        let mut seen = FxHashSet::default();
        let remaining = std::mem::take(&mut self.comments.legal);
        let legal = remaining.iter().rev().map(|comment| comment.text.as_str()).filter(|&text| seen.insert(text));
        let external = if self.comments.policy == LegalComments::External {
            Some(legal.flat_map(|text| [text, "\n"]).collect::<String>()).filter(|text| !text.is_empty())
        } else {
            legal.for_each(|text| self.comment_line(text));
            None
        };
        self.comment_lines(CommentKind::Trailer);
        self.out.end_line();
        external
    }

    /// Prints the legal comments that the source has before the statement at `span`.
    #[inline]
    pub fn legal_comments_before(&mut self, span: Span) {
        if self.comments.policy != LegalComments::Inline {
            return;
        }
        while let Some(comment) = self.comments.legal.pop_if(|comment| comment.span.start < span.start) {
            self.out.new_line();
            self.comment(&comment.text);
        }
    }

    /// Prints the magic comments on the expression at `span`, and then the expression.
    pub fn with_magic_comments(&mut self, span: Span, print: impl FnOnce(&mut Self)) {
        let comments = self.comments.magic.remove(&span.start).unwrap_or_default();
        let breaks_line = |text: &&str| text.starts_with("//") || text.contains(['\n', '\r', '\u{2028}', '\u{2029}']);
        let before = self.out.code.trim_end();
        let would_end_statement = ["return", "throw", "yield"].iter().any(|keyword| before.ends_with(keyword));
        self.parenthesized_if(would_end_statement && comments.iter().any(breaks_line), |this| {
            comments.iter().for_each(|text| this.leading_comment(text));
            print(this);
        });
    }

    /// Prints the hints that stand before an argument of the call at `call`.
    pub fn argument_hints(&mut self, call: Span, argument: usize) {
        for (_, text) in self.hints.get(&call).into_iter().flatten().filter(|(index, _)| *index == argument) {
            self.leading_comment(text);
        }
    }

    /// Whether [`Self::annotate`] would print anything.
    pub fn is_annotated(&self, annotations: Annotations) -> bool {
        !self.out.compact && !annotations.is_empty()
    }

    pub fn annotate(&mut self, annotations: Annotations) {
        let spellings = [
            (Annotations::PURE, "/* @__PURE__ */"),
            (Annotations::INLINE, "/* @__INLINE__ */"),
            (Annotations::NO_INLINE, "/* @__NOINLINE__ */"),
        ];
        for (annotation, text) in spellings {
            if self.is_annotated(annotations & annotation) {
                self.leading_comment(text);
            }
        }
    }

    pub fn annotate_function(&mut self, function: &Function) {
        if !self.out.compact && function.is(FunctionFlags::NO_SIDE_EFFECTS) {
            self.leading_comment("/* @__NO_SIDE_EFFECTS__ */");
        }
    }

    /// Prints a comment before an expression, which then still counts as first in its statement.
    fn leading_comment(&mut self, text: &str) {
        let before = self.out.position();
        self.comment(text);
        self.out.space();
        for start in [&mut self.statement_start, &mut self.arrow_body_start, &mut self.default_export_start] {
            if *start == before {
                *start = self.out.position();
            }
        }
    }

    fn comment_lines(&mut self, kind: CommentKind) {
        for comment in self.program.comments.iter().filter(|comment| comment.kind == kind) {
            self.comment_line(&comment.text);
        }
    }

    fn comment_line(&mut self, text: &str) {
        self.out.end_line();
        self.comment(text);
        self.out.end_line();
    }

    fn comment(&mut self, text: &str) {
        if self.out.code.ends_with('/') {
            self.out.separate();
        }
        for (offset, character) in text.char_indices() {
            self.out.code.push(character);
            if character == '<' && starts_script_end(text[offset + 1..].chars()) {
                self.out.push("\\");
            }
        }
        if !text.starts_with("/*") {
            self.out.end_line();
        }
    }
}
