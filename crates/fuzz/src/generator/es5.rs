//! Rewrites a generated script in ES5 syntax, for which the compiler has other code: its output may not use `let`,
//! arrows or anything newer either.
//!
//! The result need not do what the original did. It only has to be valid, and to end.

use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast::ast::{ForStatementLeft, RegExpFlags};
use oxc::ast_visit::Visit;
use oxc::span::GetSpan;

use crate::program::Program;

/// Returns `None` if the program has syntax with no simple stand-in.
pub fn rewrite(program: &Program) -> Option<Program> {
    let allocator = Allocator::default();
    let mut rewriter = Rewriter { text: &program.text, edits: Vec::new(), is_stuck: false };
    rewriter.visit_program(&program.parse(&allocator)?);
    if rewriter.is_stuck {
        return None;
    }
    // The sort is stable, so insertions at one place keep the order in which nodes were entered and left.
    rewriter.edits.sort_by_key(|(start, end, _)| (*start, *end));
    let (mut text, mut copied) = (String::new(), 0);
    for (start, end, replacement) in rewriter.edits {
        text.extend([&program.text[copied..start as usize], &replacement]);
        copied = end as usize;
    }
    Some(program.with_text(text + &program.text[copied..])).filter(Program::is_valid)
}

struct Rewriter<'t> {
    text: &'t str,
    edits: Vec<(u32, u32, String)>,
    is_stuck: bool,
}

impl Rewriter<'_> {
    fn replace(&mut self, start: u32, end: u32, text: impl Into<String>) {
        self.edits.push((start, end, text.into()));
    }

    fn insert(&mut self, at: u32, text: impl Into<String>) {
        self.replace(at, at, text);
    }

    fn opens_block(&self, at: u32) -> bool {
        self.text[at as usize..].starts_with('{')
    }

    fn operator(&mut self, left: &impl GetSpan, operator: &str, right: &impl GetSpan) {
        let older = match operator {
            "??" => " || ",
            "**" => " * ",
            "&&=" | "||=" | "??=" | "**=" => " = ",
            _ => return,
        };
        self.replace(left.span().end, right.span().start, older);
    }

    fn has_no_stand_in(kind: AstKind) -> bool {
        match kind {
            AstKind::Function(function) => function.generator || function.r#async,
            AstKind::ArrowFunctionExpression(arrow) => arrow.r#async,
            AstKind::FormalParameter(parameter) => parameter.initializer.is_some(),
            AstKind::ObjectProperty(property) => property.computed || property.shorthand,
            AstKind::ObjectExpression(object) => object.properties.iter().any(|property| property.is_spread()),
            AstKind::VariableDeclaration(declaration) => declaration.kind.is_using(),
            AstKind::ForOfStatement(each) => !matches!(each.left, ForStatementLeft::VariableDeclaration(_)),
            AstKind::RegExpLiteral(literal) => {
                !(RegExpFlags::G | RegExpFlags::I | RegExpFlags::M).contains(literal.regex.flags)
            }
            AstKind::Class(_)
            | AstKind::ArrayPattern(_)
            | AstKind::ObjectPattern(_)
            | AstKind::ArrayAssignmentTarget(_)
            | AstKind::ObjectAssignmentTarget(_)
            | AstKind::FormalParameterRest(_)
            | AstKind::TaggedTemplateExpression(_)
            | AstKind::ChainExpression(_)
            | AstKind::NewTarget(_)
            | AstKind::Super(_) => true,
            _ => false,
        }
    }
}

impl<'a> Visit<'a> for Rewriter<'_> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        self.is_stuck |= Self::has_no_stand_in(kind);
        let span = kind.span();
        match kind {
            AstKind::VariableDeclaration(declaration) => {
                self.replace(span.start, span.start + declaration.kind.as_str().len() as u32, "var");
            }
            AstKind::ArrowFunctionExpression(arrow) => {
                let body = arrow.body.span().start;
                self.insert(span.start, "function ");
                self.replace(arrow.params.span.end, body, if self.opens_block(body) { " " } else { " { return " });
            }
            AstKind::ObjectProperty(property) if property.method => self.insert(property.key.span().end, ": function "),
            AstKind::CatchClause(clause) if clause.param.is_none() => self.insert(clause.body.span.start, "(unused) "),
            AstKind::SpreadElement(spread) => self.replace(span.start, spread.argument.span().start, ""),
            AstKind::BigIntLiteral(literal) => {
                self.replace(span.start, span.end, format!("BigInt('{}')", literal.value))
            }
            AstKind::BinaryExpression(node) => self.operator(&node.left, node.operator.as_str(), &node.right),
            AstKind::LogicalExpression(node) => self.operator(&node.left, node.operator.as_str(), &node.right),
            AstKind::AssignmentExpression(node) => self.operator(&node.left, node.operator.as_str(), &node.right),
            AstKind::TemplateLiteral(template) => {
                let (mut start, mut joint) = (span.start, "('' + ");
                for expression in &template.expressions {
                    self.replace(start, expression.span().start, joint);
                    (start, joint) = (expression.span().end, " + '-' + ");
                }
                self.replace(start, span.end, if template.expressions.is_empty() { "'text'" } else { ")" });
            }
            _ => {}
        }
    }

    fn leave_node(&mut self, kind: AstKind<'a>) {
        match kind {
            AstKind::ArrowFunctionExpression(arrow) if !self.opens_block(arrow.body.span().start) => {
                self.insert(arrow.span.end, "; }");
            }
            AstKind::ForOfStatement(each) => {
                let (left, right) = (each.left.span(), each.right.span());
                let item = left.source_text(self.text).rsplit(' ').next().unwrap_or_default();
                let (list, at) = (format!("list{}", left.start), format!("at{}", left.start));
                self.replace(left.end, right.start, format!(", {at} = 0, {list} = "));
                self.insert(right.end, format!("; {item} = {list}[{at}], {at}++ < {list}.length;"));
            }
            _ => {}
        }
    }
}
