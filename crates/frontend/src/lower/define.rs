//! `--define`: replaces reads of global names such as `process.env.NODE_ENV` by expressions.
//!
//! This happens in oxc's tree, before it is bound for good, so a value can be any expression and means what it
//! would mean if it were written in that place.

use burnish_ir::Goal;
use oxc::allocator::{Allocator, CloneIn, TakeIn};
use oxc::ast::ast::{self, Expression};
use oxc::ast::builder::AstBuilder;
use oxc::ast_visit::{VisitJsMut, walk_js_mut};
use oxc::span::{GetSpan, Span};
use oxc::syntax::identifier::is_identifier_name;
use oxc::syntax::operator::UnaryOperator;

use super::bind::{self, Bound};
use super::call::SourceLink;
use crate::{Diagnostic, Language, Options, parse};

pub fn substitute<'a>(
    allocator: &'a Allocator,
    program: &mut ast::Program<'a>,
    goal: Goal,
    defines: &[(String, String)],
) -> Result<(), Vec<Diagnostic>> {
    if defines.is_empty() {
        return Ok(());
    }
    let defines: Result<_, _> = defines.iter().map(|(key, value)| Define::parse(allocator, key, value, goal)).collect();
    let defines = defines.map_err(|error| vec![error])?;
    Substitution {
        allocator,
        defines,
        bound: bind::bind(program, goal, bind::ExportPatterns::Ignored, Language::JavaScript),
    }
    .visit_program(program);
    Ok(())
}

struct Define<'k, 'a> {
    path: Vec<&'k str>,
    value: Expression<'a>,
}

impl<'k, 'a> Define<'k, 'a> {
    fn parse(allocator: &'a Allocator, key: &'k str, value: &str, goal: Goal) -> Result<Self, Diagnostic> {
        let path: Vec<_> = key.split('.').collect();
        let has_root = path.starts_with(&["import", "meta"])
            || matches!(parse_expression(allocator, path[0], goal), Ok(Expression::Identifier(_)));
        if !has_root || !path.iter().all(|part| is_identifier_name(part)) {
            return Err(Diagnostic::error(format!("cannot define `{key}`: it is not a name"))
                .with_help("a key is a name or names joined by dots, such as `DEBUG` or `process.env.NODE_ENV`"));
        }
        let value = parse_expression(allocator, value, goal).map_err(|reason| {
            Diagnostic::error(format!("cannot define `{key}` as `{value}`: {reason}"))
                .with_help("a value is a JavaScript expression, so a string needs quotes that the shell leaves alone")
        })?;
        Ok(Self { path, value })
    }
}

/// Parses `text` as the body of a strict arrow, so that what passes is valid wherever it is put.
fn parse_expression<'a>(allocator: &'a Allocator, text: &str, goal: Goal) -> Result<Expression<'a>, String> {
    let source = allocator.alloc_str(&format!("'use strict'; () => ({text}\n)"));
    let options = Options { goal: Some(goal), ..Options::default() };
    let mut parsed = parse::parse(allocator, source, &options).map_err(|errors| errors[0].message.to_string())?;
    if let [ast::Statement::ExpressionStatement(statement)] = &mut parsed.program.body[..]
        && let Expression::ArrowFunctionExpression(arrow) = &mut statement.expression
        && let ast::ArrowFunctionBody::ParenthesizedExpression(body) = &mut arrow.body
    {
        return Ok(body.expression.take_in(&allocator));
    }
    Err("it is not one expression".to_owned())
}

struct Substitution<'k, 'a> {
    allocator: &'a Allocator,
    defines: Vec<Define<'k, 'a>>,
    bound: Bound,
}

impl<'a> Substitution<'_, 'a> {
    fn spells(&self, expr: &Expression<'a>, path: &[&str]) -> bool {
        let member = match expr.without_parentheses() {
            Expression::Identifier(it) => return path == [it.name.as_str()] && self.bound.reference(it).is_free,
            Expression::ImportMeta(_) => return path == ["import", "meta"],
            Expression::ChainExpression(chain) => chain.expression.as_member_expression(),
            other => other.as_member_expression(),
        };
        member.zip(path.split_last()).is_some_and(|(member, (last, rest))| {
            member.static_property_name() == Some(last) && self.spells(member.object(), rest)
        })
    }

    /// The value for `expr`, if it is defined. Of two definitions of one key, the later counts.
    fn value_for(&self, expr: &Expression<'a>) -> Option<Expression<'a>> {
        let define = self.defines.iter().rfind(|define| self.spells(expr, &define.path))?;
        let mut value = define.value.clone_in(self.allocator);
        MoveTo(expr.span()).visit_expression(&mut value);
        Some(value)
    }

    /// `(0, value)`, which is not a reference and gives a function no name.
    fn detached(&self, value: Expression<'a>) -> Expression<'a> {
        let (builder, span) = (AstBuilder::new(self.allocator), value.span());
        let zero = Expression::new_numeric_literal(span, 0.0, None, ast::NumberBase::Decimal, &builder);
        Expression::new_sequence_expression(span, oxc::allocator::Vec::from_array_in([zero, value], &builder), &builder)
    }

    fn callee(&mut self, callee: &mut Expression<'a>) {
        match self.value_for(callee) {
            Some(value) => *callee = self.detached(value),
            None => self.visit_expression(callee),
        }
    }
}

impl<'a> VisitJsMut<'a> for Substitution<'_, 'a> {
    fn visit_expression(&mut self, it: &mut Expression<'a>) {
        if !matches!(it, Expression::ParenthesizedExpression(_))
            && let Some(value) = self.value_for(it)
        {
            *it = if value.is_anonymous_function_definition() { self.detached(value) } else { value };
            return;
        }
        walk_js_mut::walk_expression(self, it);
        // In `a?.b.c` with `a.b` defined, what is left is no longer a chain.
        if let Expression::ChainExpression(chain) = it
            && !SourceLink::all(chain).any(SourceLink::is_optional)
        {
            *it = match chain.expression.take_in(&self.allocator) {
                ast::ChainElement::CallExpression(call) => Expression::CallExpression(call),
                member => member.into_member_expression().into(),
            };
        }
    }

    fn visit_call_expression(&mut self, it: &mut ast::CallExpression<'a>) {
        self.callee(&mut it.callee);
        self.visit_arguments(&mut it.arguments);
    }

    fn visit_tagged_template_expression(&mut self, it: &mut ast::TaggedTemplateExpression<'a>) {
        self.callee(&mut it.tag);
        self.visit_template_literal(&mut it.quasi);
    }

    fn visit_unary_expression(&mut self, it: &mut ast::UnaryExpression<'a>) {
        let deletes_defined_name = it.operator == UnaryOperator::Delete && self.value_for(&it.argument).is_some();
        if !deletes_defined_name {
            self.visit_expression(&mut it.argument);
        }
    }
}

/// Gives all of a value the position of the name that it replaces.
struct MoveTo(Span);

impl VisitJsMut<'_> for MoveTo {
    fn visit_span(&mut self, it: &mut Span) {
        *it = self.0;
    }
}
