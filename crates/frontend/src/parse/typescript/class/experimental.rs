//! `experimentalDecorators`: calls that follow the class, for its instance members, its static members, then itself.
//!
//! ```text
//! @a class C { @b m() {} }      let C = class C { m() {} };
//!                               decorateMember([b], C.prototype, "m", false); C = decorateClass([a], C);
//! ```

use oxc::allocator::{ArenaVec, TakeIn};
use oxc::ast::ast::*;
use oxc::ast_visit::Visit;
use oxc::span::{ContentEq, GetSpan};

use super::keys::{constant_key, saved_key};
use super::metadata::Metadata;
use super::{Context, Surroundings, constructor, is_declared_field, redirect_own_name, static_block};
use crate::Diagnostic;
use crate::parse::build::{Builder, expression, statement};
use crate::parse::helpers::{DECORATE_CLASS, DECORATE_MEMBER, DECORATE_PARAMETER};

pub fn compile<'a>(context: &Context<'a, '_>, class: &mut Class<'a>, around: &mut Surroundings<'a, '_>) {
    let builder = context.builder;
    let metadata = (context.config.emit_decorator_metadata == Some(true)).then_some(Metadata(context));
    let mut own = take_decorators(builder, &mut class.decorators);
    if let Some(function) = constructor(class) {
        own.extend(take_parameter_decorators(builder, &mut function.params));
        if let Some(metadata) = metadata.as_ref().filter(|_| !own.is_empty()) {
            own.push(metadata.of_parameters(&function.params));
        }
    }
    let mut alias = None;
    if !own.is_empty() {
        redirect_own_name(context, class, || *alias.get_or_insert_with(|| around.temporary("self", None)));
    }
    decorate_members(class, around, metadata.as_ref());
    if !own.is_empty() {
        let (helper, variable) = (builder.helper(DECORATE_CLASS), around.variable);
        around.after.push(statement!(builder, "$0 = $1($2, $0)", variable, helper, builder.array(own)));
    }
    if let Some(alias) = alias {
        class.body.body.insert(0, static_block(builder, [statement!(builder, "$0 = this", alias)]));
        around.after.push(statement!(builder, "$0 = $1", alias, around.variable));
    }
    if class.is_expression() && !around.is_empty() {
        let error = Diagnostic::error("with `experimentalDecorators`, only class declarations can have decorators");
        builder.report(error.with_label(class.span));
    }
}

fn decorate_members<'a>(class: &mut Class<'a>, around: &mut Surroundings<'a, '_>, metadata: Option<&Metadata<'a, '_>>) {
    let builder = around.builder;
    let elements = &mut class.body.body;
    let mut decorated = Vec::new();
    let mut private_names = PrivateNames(false);
    for index in 0..elements.len() {
        let mut decorators = member_decorators(builder, elements, index);
        if decorators.is_empty() {
            continue;
        }
        decorators.iter().for_each(|decorator| private_names.visit_expression(decorator));
        if let Some(metadata) = metadata {
            decorators.extend(metadata.of_member(&elements[index], partner(elements, index).map(|it| &elements[it])));
        }
        let element = &mut elements[index];
        let is_field = matches!(element, ClassElement::PropertyDefinition(_));
        decorated.push((element.r#static(), is_field, builder.array(decorators), member_key(around, element)));
    }
    decorated.sort_by_key(|&(is_static, ..)| is_static);
    // Decorators that use the class's private names can only be evaluated inside it.
    let target = if private_names.0 { expression!(builder, "this") } else { builder.identifier(around.variable) };
    let calls = decorated.into_iter().map(|(is_static, is_field, decorators, key)| {
        let owner = if is_static { builder.copy(&target) } else { builder.member(builder.copy(&target), "prototype") };
        let helper = builder.helper(DECORATE_MEMBER);
        statement!(builder, "$0($1, $2, $3, $4)", helper, decorators, owner, key, builder.boolean(is_field))
    });
    if private_names.0 {
        elements.push(static_block(builder, calls));
    } else {
        around.after.extend(calls);
    }
}

fn member_key<'a>(around: &mut Surroundings<'a, '_>, element: &mut ClassElement<'a>) -> Expression<'a> {
    let builder = around.builder;
    let is_erased = is_declared_field(element);
    let key = match element {
        ClassElement::MethodDefinition(it) => &mut it.key,
        ClassElement::PropertyDefinition(it) => &mut it.key,
        ClassElement::AccessorProperty(it) => &mut it.key,
        _ => unreachable!("nothing else has decorators"),
    };
    if key.is_private_identifier() {
        let error = Diagnostic::error("with `experimentalDecorators`, a member named with `#` cannot have decorators");
        builder.report(error.with_label(key.span()));
    }
    if is_erased {
        constant_key(builder, key).unwrap_or_else(|| key.take_in(builder).into_expression())
    } else {
        saved_key(around, key, false)
    }
}

fn member_decorators<'a>(
    builder: &Builder<'a>,
    elements: &mut [ClassElement<'a>],
    index: usize,
) -> Vec<Expression<'a>> {
    let mut decorators = match &mut elements[index] {
        ClassElement::PropertyDefinition(it) => return take_decorators(builder, &mut it.decorators),
        ClassElement::AccessorProperty(it) => return take_decorators(builder, &mut it.decorators),
        ClassElement::MethodDefinition(it) => take_decorators(builder, &mut it.decorators),
        _ => return Vec::new(),
    };
    // A getter and its setter are one property, which takes the decorators of the setter's parameter.
    let partner = if decorators.is_empty() { None } else { partner(elements, index) };
    for index in std::iter::once(index).chain(partner) {
        if let ClassElement::MethodDefinition(method) = &mut elements[index] {
            decorators.extend(take_parameter_decorators(builder, &mut method.value.params));
        }
    }
    decorators
}

/// The setter of a getter, or the getter of a setter.
fn partner(elements: &[ClassElement], index: usize) -> Option<usize> {
    let ClassElement::MethodDefinition(own) = &elements[index] else { return None };
    if !own.kind.is_accessor() {
        return None;
    }
    elements.iter().position(|element| {
        matches!(element, ClassElement::MethodDefinition(other) if other.kind.is_accessor()
            && other.kind != own.kind && other.r#static == own.r#static && other.key.content_eq(&own.key))
    })
}

fn take_decorators<'a>(builder: &Builder<'a>, decorators: &mut ArenaVec<'a, Decorator<'a>>) -> Vec<Expression<'a>> {
    decorators.take_in(builder).into_iter().map(|decorator| decorator.expression).collect()
}

fn take_parameter_decorators<'a>(builder: &Builder<'a>, parameters: &mut FormalParameters<'a>) -> Vec<Expression<'a>> {
    let rest = parameters.rest.iter_mut().map(|rest| &mut rest.decorators);
    let lists = parameters.items.iter_mut().map(|parameter| &mut parameter.decorators).chain(rest);
    let mut wrapped = Vec::new();
    for (position, list) in lists.enumerate() {
        for decorator in take_decorators(builder, list) {
            let helper = builder.helper(DECORATE_PARAMETER);
            wrapped.push(expression!(builder, "$0($1, $2)", helper, decorator, builder.number(position as f64)));
        }
    }
    wrapped
}

struct PrivateNames(bool);

impl<'a> Visit<'a> for PrivateNames {
    fn visit_private_identifier(&mut self, _: &PrivateIdentifier<'a>) {
        self.0 = true;
    }
}
