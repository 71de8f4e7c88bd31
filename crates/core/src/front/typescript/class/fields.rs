//! Parameter properties, and fields that are assigned rather than defined (`useDefineForClassFields: false`).
//!
//! ```text
//! class A { b = 1; constructor(public a) {} }      class A { a; b = 1; constructor(a) { this.a = a } }
//!                                       assigned:  class A { constructor(a) { this.a = a; this.b = 1 } }
//! ```

use oxc::allocator::TakeIn;
use oxc::ast::ast::*;

use super::keys::{Members, access, saved_key};
use super::{Context, Statements, Surroundings, constructor, static_block};
use crate::Diagnostic;
use crate::front::build::{Builder, class_element, statement};

pub fn compile<'a>(context: &Context<'a, '_>, class: &mut Class<'a>, around: &mut Surroundings<'a, '_>) {
    let builder = context.builder;
    let parameters = constructor(class).into_iter().flat_map(|function| &function.params.items);
    let names: Vec<&str> = parameters
        .filter(|it| it.has_modifier())
        .filter_map(|it| Some(it.pattern.get_identifier_name()?.as_str()))
        .collect();
    let mut assignments: Vec<Statement> = names.iter().map(|&name| statement!(builder, "this.$0 = $0", name)).collect();
    if context.config.defines_class_fields() {
        class.body.body.splice(0..0, names.iter().map(|&name| class_element!(builder, "$0", name)));
    } else {
        assign_fields(class, around, &mut assignments);
    }
    if !assignments.is_empty() {
        add_to_constructor(builder, class, assignments);
    }
}

fn assign_fields<'a>(class: &mut Class<'a>, around: &mut Surroundings<'a, '_>, assignments: &mut Vec<Statement<'a>>) {
    let builder = around.builder;
    // Private fields are always defined, but their values must keep their turn among those that move.
    let moves_private_values = !assignments.is_empty()
        || class.body.body.iter().any(|element| {
            matches!(element, ClassElement::PropertyDefinition(it)
                if !it.r#static && it.value.is_some() && !it.key.is_private_identifier())
        });
    let mut members = Members::new(builder);
    for element in class.body.body.take_in(builder) {
        let ClassElement::PropertyDefinition(mut field) = element else {
            members.push(element);
            continue;
        };
        let is_private = field.key.is_private_identifier();
        let moves = !is_private || moves_private_values && !field.r#static;
        if let Some(value) = field.value.take_if(|_| moves) {
            let saved = saved_key(around, &mut field.key, false);
            let assignment = statement!(builder, "$0 = $1", access(builder, "this", &field.key, &saved), value);
            if field.r#static {
                members.push(static_block(builder, [assignment]));
            } else {
                assignments.push(assignment);
            }
        }
        members.push_emptied(field);
    }
    members.finish(class);
}

fn add_to_constructor<'a>(builder: &Builder<'a>, class: &mut Class<'a>, assignments: Vec<Statement<'a>>) {
    let is_derived = class.heritage_expression().is_some_and(|base| !base.get_inner_expression().is_null());
    let Some(function) = constructor(class) else {
        let assignments = builder.list(assignments);
        return class.body.body.push(if is_derived {
            class_element!(builder, "constructor() { super(...arguments); $0 }", assignments)
        } else {
            class_element!(builder, "constructor() { $0 }", assignments)
        });
    };
    let span = function.params.span;
    let body = &mut function.body.as_mut().expect("signatures are gone").statements;
    match if is_derived { after_super_call(body) } else { Some((body, 0)) } {
        Some((statements, index)) => drop(statements.splice(index..index, assignments)),
        None => {
            let error =
                Diagnostic::error("this constructor must call `super` in a statement of its own, outside any block");
            builder.report(error.with_help("The class's properties are assigned after that call").with_label(span));
        }
    }
}

fn after_super_call<'a, 's>(statements: &'s mut Statements<'a>) -> Option<(&'s mut Statements<'a>, usize)> {
    let call = statements.iter().position(|statement| {
        matches!(statement, Statement::ExpressionStatement(it) if it.expression.get_inner_expression().is_super_call_expression())
    });
    match call {
        Some(index) => Some((statements, index + 1)),
        None => statements.iter_mut().find_map(|statement| match statement {
            Statement::TryStatement(attempt) => after_super_call(&mut attempt.block.body),
            _ => None,
        }),
    }
}
