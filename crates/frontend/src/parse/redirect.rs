//! Moves variables elsewhere: `x` becomes `N.x` in a namespace, and `exports.x` in CommonJS.

use oxc::allocator::{ArenaBox, TakeIn};
use oxc::ast::ast::*;
use oxc::ast_visit::{VisitMut, walk_mut};
use oxc::semantic::{Scoping, SymbolId};
use oxc::span::{GetSpanMut, SPAN};

use super::build::{Builder, into_target};

/// What an identifier of the source refers to. One that we made refers to nothing.
pub fn symbol_of(scoping: &Scoping, identifier: &IdentifierReference) -> Option<SymbolId> {
    scoping.get_reference(identifier.reference_id.get()?).symbol_id()
}

/// Replaces each use of a variable for which `place` gives another variable or a property.
pub struct Redirect<'a, 'b, F> {
    pub builder: &'b Builder<'a>,
    /// Whether `f()` becomes `(0, o.f)()` rather than `o.f()`.
    pub hides_receiver: bool,
    pub place: F,
}

impl<'a, F: FnMut(&IdentifierReference<'a>) -> Option<Expression<'a>>> Redirect<'a, '_, F> {
    fn place_of(&mut self, identifier: &IdentifierReference<'a>) -> Option<Expression<'a>> {
        let mut place = (self.place)(identifier)?;
        *place.span_mut() = identifier.span;
        Some(place)
    }

    fn redirect_callee(&mut self, callee: &mut Expression<'a>) {
        if self.hides_receiver
            && let Expression::Identifier(identifier) = callee.without_parentheses()
            && let Some(place) = self.place_of(identifier)
        {
            *callee = self.builder.sequence([self.builder.number(0.0), place]);
        }
    }
}

impl<'a, F: FnMut(&IdentifierReference<'a>) -> Option<Expression<'a>>> VisitMut<'a> for Redirect<'a, '_, F> {
    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        if let Expression::Identifier(identifier) = expression
            && let Some(place) = self.place_of(identifier)
        {
            *expression = place;
        } else {
            walk_mut::walk_expression(self, expression);
        }
    }

    fn visit_call_expression(&mut self, call: &mut CallExpression<'a>) {
        self.redirect_callee(&mut call.callee);
        walk_mut::walk_call_expression(self, call);
    }

    fn visit_tagged_template_expression(&mut self, call: &mut TaggedTemplateExpression<'a>) {
        self.redirect_callee(&mut call.tag);
        walk_mut::walk_tagged_template_expression(self, call);
    }

    fn visit_object_property(&mut self, property: &mut ObjectProperty<'a>) {
        walk_mut::walk_object_property(self, property);
        if property.shorthand && !property.value.is_identifier_reference() {
            property.shorthand = false;
            // Written out in full, this one key would set the prototype.
            if property.key.is_specific_static_name("__proto__") {
                property.key = self.builder.string("__proto__").into();
                property.computed = true;
            }
        }
    }

    fn visit_simple_assignment_target(&mut self, target: &mut SimpleAssignmentTarget<'a>) {
        if let SimpleAssignmentTarget::AssignmentTargetIdentifier(identifier) = target
            && let Some(place) = self.place_of(identifier)
        {
            *target = into_target(place);
        } else {
            walk_mut::walk_simple_assignment_target(self, target);
        }
    }

    fn visit_assignment_target_property(&mut self, property: &mut AssignmentTargetProperty<'a>) {
        walk_mut::walk_assignment_target_property(self, property);
        let builder = self.builder;
        if let AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(shorthand) = property
            && let Some(place) = self.place_of(&shorthand.binding)
        {
            let key = PropertyKey::new_static_identifier(shorthand.binding.span, shorthand.binding.name, builder);
            let target = with_default(builder, into_target(place).into(), shorthand.init.take());
            *property =
                AssignmentTargetProperty::new_assignment_target_property_property(SPAN, key, target, false, builder);
        }
    }
}

/// Turns the declarators of `let a = 1, [b] = c` into `owner.a = 1; [owner.b] = c`.
pub fn assign_to_properties<'a>(
    builder: &Builder<'a>,
    declaration: &mut VariableDeclaration<'a>,
    owner: &'a str,
) -> impl Iterator<Item = Statement<'a>> {
    declaration.declarations.take_in(builder).into_iter().filter_map(move |declarator| {
        let (span, value) = (declarator.span, declarator.init?);
        let target = pattern_as_target(builder, declarator.id, owner);
        let assignment =
            Expression::new_assignment_expression(span, AssignmentOperator::Assign, target, value, builder);
        Some(Statement::new_expression_statement(span, assignment, builder))
    })
}

fn pattern_as_target<'a>(builder: &Builder<'a>, pattern: BindingPattern<'a>, owner: &'a str) -> AssignmentTarget<'a> {
    let element = |pattern| match pattern {
        BindingPattern::AssignmentPattern(pattern) => {
            let AssignmentPattern { left, right, .. } = pattern.unbox();
            with_default(builder, pattern_as_target(builder, left, owner), Some(right))
        }
        pattern => pattern_as_target(builder, pattern, owner).into(),
    };
    let rest = |rest: ArenaBox<'a, BindingRestElement<'a>>| {
        AssignmentTargetRest::boxed(SPAN, pattern_as_target(builder, rest.unbox().argument, owner), builder)
    };
    match pattern {
        BindingPattern::BindingIdentifier(binding) => {
            into_target(builder.member(builder.identifier(owner), binding.name.as_str())).into()
        }
        BindingPattern::ArrayPattern(array) => {
            let array = array.unbox();
            let elements = builder.list(array.elements.into_iter().map(|item| item.map(element)));
            AssignmentTarget::new_array_assignment_target(array.span, elements, array.rest.map(rest), builder)
        }
        BindingPattern::ObjectPattern(object) => {
            let object = object.unbox();
            let properties = builder.list(object.properties.into_iter().map(|property| {
                let BindingProperty { span, key, value, computed, .. } = property;
                let target = element(value);
                AssignmentTargetProperty::new_assignment_target_property_property(span, key, target, computed, builder)
            }));
            AssignmentTarget::new_object_assignment_target(object.span, properties, object.rest.map(rest), builder)
        }
        BindingPattern::AssignmentPattern(_) => unreachable!("only an element of a pattern has a default"),
    }
}

fn with_default<'a>(
    builder: &Builder<'a>,
    target: AssignmentTarget<'a>,
    default: Option<Expression<'a>>,
) -> AssignmentTargetMaybeDefault<'a> {
    match default {
        Some(value) => AssignmentTargetMaybeDefault::new_assignment_target_with_default(SPAN, target, value, builder),
        None => target.into(),
    }
}
