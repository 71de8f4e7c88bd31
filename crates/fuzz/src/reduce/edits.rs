//! Lists the ways to make a program shorter along the lines of its syntax tree.
//!
//! An edit need not leave the program valid: the reducer parses each result before it runs anything.

use std::ops::Range;

use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast::ast::Expression;
use oxc::ast_visit::{Visit, walk};
use oxc::span::{GetSpan, Span};

use crate::program::Program;

/// How many levels above itself a node is tried as a replacement.
const HOIST_LEVELS: usize = 5;

/// Replaces `range` with the text of `kept`, which lies inside it, and then `suffix`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    range: Range<usize>,
    kept: Range<usize>,
    suffix: &'static str,
}

impl Edit {
    pub fn apply(&self, text: &str) -> String {
        [&text[..self.range.start], &text[self.kept.clone()], self.suffix, &text[self.range.end..]].concat()
    }

    fn saving(&self) -> usize {
        (self.range.len() - self.kept.len()).saturating_sub(self.suffix.len())
    }

    /// Moves this edit to where its text is after another was made. Returns false if the two overlap.
    pub fn follow(&mut self, made: &Edit) -> bool {
        let shift = if self.range.end <= made.range.start {
            0
        } else if self.range.start >= made.range.end {
            made.saving()
        } else if made.kept.start <= self.range.start && self.range.end <= made.kept.end {
            made.kept.start - made.range.start
        } else {
            return false;
        };
        self.range = self.range.start - shift..self.range.end - shift;
        self.kept = self.kept.start - shift..self.kept.end - shift;
        true
    }
}

/// Every edit that shortens the program, with the one that saves most last.
pub fn list(program: &Program) -> Vec<Edit> {
    let allocator = Allocator::default();
    let mut lister = Lister { text: &program.text, edits: Vec::new(), open: Vec::new(), expressions: Vec::new() };
    if let Some(tree) = program.parse(&allocator) {
        lister.visit_program(&tree);
        tree.comments.iter().for_each(|comment| lister.replace(range(comment.span), ""));
    }
    lister.squeeze_spaces();
    let mut edits = lister.edits;
    edits.retain(|edit| edit.saving() > 0);
    edits.sort_by_key(|edit| (edit.saving(), edit.range.start, edit.kept.start, edit.suffix));
    edits.dedup();
    edits
}

struct Lister<'t> {
    text: &'t str,
    edits: Vec<Edit>,
    open: Vec<OpenNode>,
    /// The expressions around the current node.
    expressions: Vec<Range<usize>>,
}

struct OpenNode {
    range: Range<usize>,
    is_statement: bool,
    children: Vec<Range<usize>>,
}

fn range(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

impl Lister<'_> {
    fn replace(&mut self, range: Range<usize>, suffix: &'static str) {
        self.edits.push(Edit { kept: range.start..range.start, range, suffix });
    }

    fn hoist_over_statements(&mut self, kept: &Range<usize>, suffix: &'static str) {
        let statements = self.open.iter().rev().filter(|node| node.is_statement).take(HOIST_LEVELS);
        self.edits.extend(statements.map(|node| Edit { range: node.range.clone(), kept: kept.clone(), suffix }));
    }

    /// Deletes single children and runs of 2, 4, 8 and so on, with or without what separates them from the rest.
    fn delete_runs(&mut self, children: &[Range<usize>]) {
        for size in (0..).map(|power| 1 << power).take_while(|size| size / 2 < children.len()) {
            for first in (0..children.len()).step_by(size) {
                let after = (first + size).min(children.len());
                let (start, end) = (children[first].start, children[after - 1].end);
                self.replace(start..end, "");
                if let Some(next) = children.get(after) {
                    self.replace(start..next.start, "");
                }
                if let Some(previous) = children[..first].last() {
                    self.replace(previous.end..end, "");
                }
            }
        }
    }

    fn squeeze_spaces(&mut self) {
        let mut start = 0;
        for run in self.text.as_bytes().chunk_by(|a, b| a.is_ascii_whitespace() && b.is_ascii_whitespace()) {
            if run.len() > 1 {
                self.replace(start..start + run.len(), if run.contains(&b'\n') { "\n" } else { " " });
            }
            start += run.len();
        }
    }
}

impl<'a> Visit<'a> for Lister<'_> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        let range = range(kind.span());
        let is_statement = kind.is_statement()
            || matches!(kind, AstKind::VariableDeclaration(_) | AstKind::ExportDeclaration(_))
            || matches!(kind, AstKind::Function(function) if function.is_declaration())
            || matches!(kind, AstKind::Class(class) if class.is_declaration());
        if is_statement {
            self.hoist_over_statements(&range, "");
            self.replace(range.clone(), "{}");
        }
        if matches!(kind, AstKind::BlockStatement(_) | AstKind::FunctionBody(_))
            && self.text[range.clone()].starts_with('{')
        {
            let inside = range.start + 1..range.end - 1;
            self.hoist_over_statements(&inside, "");
            self.edits.push(Edit { range: range.clone(), kept: inside, suffix: "" });
        }
        // A shorthand property has two nodes for one piece of text.
        let siblings = self.open.last_mut().map(|parent| &mut parent.children);
        if let Some(siblings) = siblings.filter(|siblings| siblings.last().is_none_or(|last| last.end <= range.start)) {
            siblings.push(range.clone());
        }
        self.open.push(OpenNode { range, is_statement, children: Vec::new() });
    }

    fn leave_node(&mut self, _kind: AstKind<'a>) {
        let node = self.open.pop().expect("every node left was entered");
        self.delete_runs(&node.children);
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        let range = range(expression.span());
        self.replace(range.clone(), "0");
        self.replace(range.clone(), "1");
        if !expression.is_literal() {
            self.hoist_over_statements(&range, ";");
        }
        let around = self.expressions.iter().rev().take(HOIST_LEVELS);
        self.edits.extend(around.map(|outer| Edit { range: outer.clone(), kept: range.clone(), suffix: "" }));
        self.expressions.push(range);
        walk::walk_expression(self, expression);
        self.expressions.pop();
    }
}
