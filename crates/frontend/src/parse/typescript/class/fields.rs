//! Parameter properties, and fields whose initializers move to the constructor.
//!
//! ```text
//! class A { b = f(); constructor(public a) {} }    class A { a; b = f(); constructor(a) { this.a = a } }
//!                useDefineForClassFields: false    class A { constructor(a) { this.a = a; this.b = f() } }
//!                            true, below ES2022    the same, with `Object.defineProperty` for each assignment
//! ```

use oxc::allocator::TakeIn;
use oxc::ast::ast::*;
use oxc::ast_visit::Visit;
use oxc::semantic::{ScopeId, Scoping};

use super::keys::{Members, define, initialize, saved_key};
use super::{Context, Statements, Surroundings, constructor, static_block};
use crate::Diagnostic;
use crate::parse::build::{Builder, class_element, statement};
use crate::parse::redirect::symbol_of;

/// How the names that [`instance_step`] makes begin.
const STEP_PREFIX: &str = "_initialized";

/// A private field that only evaluates `effect` for each instance, in its turn among the fields.
pub fn instance_step<'a>(builder: &Builder<'a>, effect: Expression<'a>) -> ClassElement<'a> {
    class_element!(builder, "#$0 = $1", builder.fresh_name(&STEP_PREFIX[1..]), effect)
}

fn is_step(field: &PropertyDefinition) -> bool {
    field.span.is_empty() && field.key.private_name().is_some_and(|name| name.starts_with(STEP_PREFIX))
}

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
    // For a target with no fields, a parameter property is declared as one only beside those that the source has.
    let declares_properties = !context.predates_fields() || class.body.body.iter().any(is_kept_field);
    let has_steps = instance_fields(class).any(is_step);
    let moves = if config.lowers_fields() && !is_order_unobservable(class, &names, first.is_some()) {
        true
    } else {
        // Private fields are always defined, but their values must keep their turn among those that move.
        let has_public_value = instance_fields(class).any(|it| it.value.is_some() && !it.key.is_private_identifier());
        !defines && (has_public_value || first.is_some() && !names.is_empty())
    };

    let mut statements = Vec::from_iter(first.take_if(|_| moves).map(|first| builder.evaluate(first)));
    statements.extend(names.iter().map(|&name| match defines && (moves || !declares_properties && !has_steps) {
        true => builder.evaluate(define(builder, "this", builder.string(name), builder.identifier(name))),
        false => statement!(builder, "this.$0 = $0", name),
    }));
    if moves || !defines {
        move_values(class, around, defines, moves, &mut statements);
    } else if declares_properties {
        class.body.body.splice(0..0, names.iter().map(|&name| class_element!(builder, "$0", name)));
    } else if has_steps {
        let declare =
            |&name| instance_step(builder, define(builder, "this", builder.string(name), builder.undefined()));
        class.body.body.splice(0..0, names.iter().map(declare));
    }
    if let Some(first) = first {
        class.body.body.insert(0, instance_step(builder, first));
    }
    if context.predates_fields() {
        let last = merge_steps(around, class);
        last.iter().for_each(|effect| refuse_shadowed_names(context, class, effect));
        statements.splice(0..0, last.into_iter().map(|effect| builder.evaluate(effect)));
    }
    if !statements.is_empty() {
        add_to_constructor(builder, class, statements);
    }
}

fn is_kept_field(element: &ClassElement) -> bool {
    match element {
        ClassElement::PropertyDefinition(field) => !field.r#static && !is_step(field),
        ClassElement::AccessorProperty(accessor) => !accessor.r#static,
        _ => false,
    }
}

/// Makes each [`instance_step`] part of the next field's value, and returns the effects of those that no field follows.
fn merge_steps<'a>(around: &mut Surroundings<'a, '_>, class: &mut Class<'a>) -> Vec<Expression<'a>> {
    let builder = around.builder;
    let mut effects = Vec::new();
    class.body.body.retain_mut(|element| match element {
        ClassElement::PropertyDefinition(field) if is_step(field) => {
            effects.extend(field.value.take());
            false
        }
        ClassElement::PropertyDefinition(field) if !field.r#static && !effects.is_empty() => {
            let mut value = field.value.take().unwrap_or_else(|| builder.undefined());
            if value.get_inner_expression().is_anonymous_function_definition() {
                value = builder.named(&saved_key(around, &mut field.key, true), value);
            }
            field.value = Some(builder.sequence(effects.drain(..).chain([value])));
            true
        }
        _ => true,
    });
    effects
}

/// Reports the names in `effect` that would mean the constructor's own variables once it has moved there.
fn refuse_shadowed_names<'a>(context: &Context<'a, '_>, class: &mut Class<'a>, effect: &Expression<'a>) {
    if let Some(constructor) = constructor(class).and_then(|function| function.scope_id.get()) {
        let (builder, scoping) = (context.builder, &context.declarations.scoping);
        ShadowedNames { builder, scoping, constructor }.visit_expression(effect);
    }
}

struct ShadowedNames<'a, 'b> {
    builder: &'b Builder<'a>,
    scoping: &'b Scoping,
    constructor: ScopeId,
}

impl<'a> Visit<'a> for ShadowedNames<'a, '_> {
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        let scoping = self.scoping;
        let is_outer =
            |symbol| scoping.scope_ancestors(self.constructor).any(|it| it == scoping.symbol_scope_id(symbol));
        if !it.span.is_empty()
            && scoping.get_binding(self.constructor, it.name).is_some()
            && symbol_of(scoping, it).is_none_or(is_outer)
        {
            let message =
                format!("for this target the value moves into the constructor, which has its own `{}`", it.name);
            self.builder.report(Diagnostic::error(message).with_help("Rename one of them").with_label(it.span));
        }
    }

    fn visit_ts_type(&mut self, _: &TSType<'a>) {}
}

fn instance_fields<'a, 'c>(class: &'c Class<'a>) -> impl Iterator<Item = &'c PropertyDefinition<'a>> {
    class.body.body.iter().filter_map(|element| match element {
        ClassElement::PropertyDefinition(field) if !field.r#static => Some(&**field),
        _ => None,
    })
}

/// Whether no code can observe if fields are set before or after the parameters' defaults and properties. Such fields
/// can stay in the class body, where engines run them faster.
fn is_order_unobservable(class: &mut Class, properties: &[&str], has_initializers: bool) -> bool {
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
            ClassElement::PropertyDefinition(mut field) if moves && is_step(&field) => {
                statements.extend(field.value.take().map(|effect| builder.evaluate(effect)));
            }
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
        let Statement::ExpressionStatement(it) = statement else { return false };
        it.expression.get_inner_expression().is_super_call_expression()
    });
    match call {
        Some(index) => Some((statements, index + 1)),
        None => statements.iter_mut().find_map(|statement| match statement {
            Statement::TryStatement(attempt) => after_super_call(&mut attempt.block.body),
            _ => None,
        }),
    }
}
