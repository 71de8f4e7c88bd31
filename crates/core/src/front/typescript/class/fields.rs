//! Parameter properties, and fields whose initializers move to the constructor.
//!
//! ```text
//! class A { b = f(); constructor(public a) {} }    class A { a; b = f(); constructor(a) { this.a = a } }
//!                useDefineForClassFields: false    class A { constructor(a) { this.a = a; this.b = f() } }
//!                            true, below ES2022    the same, with `Object.defineProperty` for each assignment
//! ```

use oxc::allocator::TakeIn;
use oxc::ast::ast::*;

use super::keys::{Members, define, initialize};
use super::{Context, Statements, Surroundings, constructor, static_block};
use crate::Diagnostic;
use crate::front::build::{Builder, class_element, statement};

/// `first` is to be evaluated for each instance before any of its properties is set.
pub fn compile<'a>(
    context: &Context<'a, '_>,
    class: &mut Class<'a>,
    around: &mut Surroundings<'a, '_>,
    mut first: Option<Expression<'a>>,
) {
    let (builder, config) = (context.builder, context.config);
    let parameters = constructor(class).into_iter().flat_map(|function| &function.params.items);
    let names: Vec<&str> = parameters
        .filter(|it| it.has_modifier())
        .filter_map(|it| Some(it.pattern.get_identifier_name()?.as_str()))
        .collect();
    let defines = config.defines_class_fields();
    let moves = if config.lowers_fields() && !is_order_hidden(class, &names, first.is_some()) {
        true
    } else {
        // Private fields are always defined, but their values must keep their turn among those that move.
        let has_public_value = instance_fields(class).any(|it| it.value.is_some() && !it.key.is_private_identifier());
        !defines && (has_public_value || first.is_some() && !names.is_empty())
    };

    let mut statements = Vec::from_iter(first.take_if(|_| moves).map(|first| builder.evaluate(first)));
    statements.extend(names.iter().map(|&name| match defines && moves {
        true => define(builder, "this", builder.string(name), builder.identifier(name)),
        false => statement!(builder, "this.$0 = $0", name),
    }));
    if moves || !defines {
        move_values(class, around, defines, moves, &mut statements);
    } else {
        class.body.body.splice(0..0, names.iter().map(|&name| class_element!(builder, "$0", name)));
    }
    if let Some(first) = first {
        class.body.body.insert(0, class_element!(builder, "#$0 = $1", builder.fresh_name("initialized"), first));
    }
    if !statements.is_empty() {
        add_to_constructor(builder, class, statements);
    }
}

fn instance_fields<'a, 'c>(class: &'c Class<'a>) -> impl Iterator<Item = &'c PropertyDefinition<'a>> {
    class.body.body.iter().filter_map(|element| match element {
        ClassElement::PropertyDefinition(field) if !field.r#static => Some(&**field),
        _ => None,
    })
}

/// Whether nothing can tell that fields are set before the parameters' defaults and properties, and not after them.
/// Such fields can stay in the class body, where engines run them faster.
fn is_order_hidden(class: &mut Class, properties: &[&str], has_initializers: bool) -> bool {
    // A derived class sets its fields when `super` returns, which is after the defaults either way.
    let is_base = class.heritage.is_none();
    let has_active_parameter = is_base
        && constructor(class).into_iter().flat_map(|function| &function.params.items).any(|parameter| {
            !parameter.pattern.is_binding_identifier() || !parameter.initializer.as_deref().is_none_or(is_inert)
        });
    let has_active_field = has_initializers || instance_fields(class).any(|it| !it.value.as_ref().is_none_or(is_inert));
    // A base class may give a proxy, which sees each property defined.
    !has_active_parameter && (properties.is_empty() || is_base && !has_active_field)
}

/// Whether evaluating the expression reads nothing and runs no code.
fn is_inert(value: &Expression) -> bool {
    match value.get_inner_expression() {
        Expression::ArrayExpression(array) => array.elements.is_empty(),
        Expression::ObjectExpression(object) => object.properties.is_empty(),
        value => value.is_literal() || value.is_function(),
    }
}

/// Moves the values of instance fields to `statements`, if `moves`, and those of assigned static fields to blocks.
fn move_values<'a>(
    class: &mut Class<'a>,
    around: &mut Surroundings<'a, '_>,
    defines: bool,
    moves: bool,
    statements: &mut Vec<Statement<'a>>,
) {
    let builder = around.builder;
    let mut members = Members::new(builder);
    for element in class.body.body.take_in(builder) {
        match element {
            ClassElement::PropertyDefinition(mut field) if !field.r#static => {
                if moves {
                    statements.extend(initialize(around, "this", &mut field, defines));
                }
                members.push_emptied(field);
            }
            ClassElement::PropertyDefinition(mut field) if !defines && !field.key.is_private_identifier() => {
                if let Some(assignment) = initialize(around, "this", &mut field, false) {
                    members.push(static_block(builder, [assignment]));
                }
                members.push_emptied(field);
            }
            element => members.push(element),
        }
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
