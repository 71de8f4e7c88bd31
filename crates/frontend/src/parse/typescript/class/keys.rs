//! The keys of class members, for code that needs one again or elsewhere. Each is still evaluated once, in order.

use oxc::allocator::{ArenaBox, TakeIn};
use oxc::ast::ast::*;

use super::{Surroundings, static_block};
use crate::parse::build::{Builder, class_element, expression, statement};
use crate::parse::helpers::TO_KEY;

/// The key as a value, if evaluating it does nothing. That of `#a` is `"#a"`.
pub fn constant_key<'a>(builder: &Builder<'a>, key: &PropertyKey<'a>) -> Option<Expression<'a>> {
    match key {
        PropertyKey::StaticIdentifier(name) => Some(builder.string(name.name.as_str())),
        PropertyKey::PrivateIdentifier(name) => Some(builder.string(builder.text(&format!("#{}", name.name)))),
        PropertyKey::StringLiteral(_) | PropertyKey::NumericLiteral(_) | PropertyKey::BigIntLiteral(_) => {
            Some(builder.copy(key.to_expression()))
        }
        _ => None,
    }
}

/// An expression for the key that can be repeated. A computed key is changed to save its value, after converting it to
/// a string or symbol if `converts`.
pub fn saved_key<'a>(around: &mut Surroundings<'a, '_>, key: &mut PropertyKey<'a>, converts: bool) -> Expression<'a> {
    let builder = around.builder;
    constant_key(builder, key).unwrap_or_else(|| {
        let saved = around.temporary("key", None);
        let mut value = key.take_in(builder).into_expression();
        if converts {
            value = expression!(builder, "$0($1)", builder.helper(TO_KEY), value);
        }
        *key = expression!(builder, "$0 = $1", saved, value).into();
        builder.identifier(saved)
    })
}

/// A variable, or `this`.
fn object<'a>(builder: &Builder<'a>, name: &'a str) -> Expression<'a> {
    if name == "this" { expression!(builder, "this") } else { builder.identifier(name) }
}

/// `receiver.#a` or `receiver[key]`, for the member whose key is `key` and was saved as `saved`.
pub fn access<'a>(
    builder: &Builder<'a>,
    receiver: &'a str,
    key: &PropertyKey<'a>,
    saved: &Expression<'a>,
) -> Expression<'a> {
    let object = object(builder, receiver);
    match key {
        PropertyKey::PrivateIdentifier(name) => expression!(builder, "$0.#$1", object, name.name.as_str()),
        _ => builder.index(object, builder.copy(saved)),
    }
}

/// Gives a field its first value from outside the class body. With `defines`, a public one is defined and not assigned.
pub fn initialize<'a>(
    around: &mut Surroundings<'a, '_>,
    receiver: &'a str,
    field: &mut PropertyDefinition<'a>,
    defines: bool,
) -> Option<Statement<'a>> {
    let builder = around.builder;
    let defines = defines && !field.key.is_private_identifier();
    let value = field.value.take().or_else(|| defines.then(|| builder.undefined()))?;
    let saved = saved_key(around, &mut field.key, false);
    Some(if defines {
        builder.evaluate(define(builder, receiver, builder.copy(&saved), builder.named(&saved, value)))
    } else {
        statement!(builder, "$0 = $1", access(builder, receiver, &field.key, &saved), value)
    })
}

pub fn define<'a>(
    builder: &Builder<'a>,
    receiver: &'a str,
    key: Expression<'a>,
    value: Expression<'a>,
) -> Expression<'a> {
    expression!(
        builder,
        "Object.defineProperty($0, $1, { value: $2, writable: true, enumerable: true, configurable: true })",
        object(builder, receiver),
        key,
        value
    )
}

/// Rebuilds a class body, with expressions to evaluate between its computed keys.
pub struct Members<'a, 'b> {
    builder: &'b Builder<'a>,
    pub elements: Vec<ClassElement<'a>>,
    /// What is to be evaluated before the next computed key.
    pub pending: Vec<Expression<'a>>,
}

impl<'a, 'b> Members<'a, 'b> {
    pub fn new(builder: &'b Builder<'a>) -> Self {
        Self { builder, elements: Vec::new(), pending: Vec::new() }
    }

    pub fn push(&mut self, mut element: ClassElement<'a>) {
        let key = match &mut element {
            ClassElement::MethodDefinition(it) if it.computed => Some(&mut it.key),
            ClassElement::PropertyDefinition(it) if it.computed => Some(&mut it.key),
            ClassElement::AccessorProperty(it) if it.computed => Some(&mut it.key),
            _ => None,
        };
        if let Some(key) = key {
            self.pending.push(key.take_in(self.builder).into_expression());
            *key = self.builder.sequence(self.pending.drain(..)).into();
        }
        self.elements.push(element);
    }

    /// Keeps what is needed of a field whose value has moved: all of a private one, or the effects of a key.
    pub fn push_emptied(&mut self, field: ArenaBox<'a, PropertyDefinition<'a>>) {
        if field.key.is_private_identifier() {
            self.push(ClassElement::PropertyDefinition(field));
        } else if field.key.as_expression().is_some_and(|key| !key.is_literal() && !key.is_identifier_reference()) {
            self.pending.push(field.unbox().key.into_expression());
        }
    }

    /// What is still pending runs as the key of a last method, which is deleted before anything can see it. Only a key
    /// has both the class's private names and the `this`, `await` and `yield` of the code around the class.
    pub fn finish(mut self, class: &mut Class<'a>) {
        let builder = self.builder;
        if !self.pending.is_empty() {
            let key = builder.string("(pending keys)");
            self.push(class_element!(builder, "static [$0]() {}", &key));
            self.elements.insert(0, static_block(builder, [statement!(builder, "delete this[$0]", key)]));
        }
        class.body.body = builder.list(self.elements);
    }
}
