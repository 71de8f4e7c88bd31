//! The targets of declarations and assignments. oxc has separate nodes for the two, and we have one.

use burnish_ir::{ArrayPattern, Edition, Element, FunctionName, Key, Name, ObjectPattern, Target};
use oxc::ast::ast::{self, AssignmentTarget, BindingPattern};
use oxc::span::GetSpan;

use super::Lowerer;
use super::expr::ANONYMOUS;

impl<'a> Lowerer<'a> {
    pub(super) fn binding(&mut self, pattern: &BindingPattern<'a>) -> Target {
        match pattern {
            BindingPattern::BindingIdentifier(identifier) => Target::Name(self.bound.declaration(identifier).name),
            BindingPattern::AssignmentPattern(pattern) => self.binding(&pattern.left),
            BindingPattern::ArrayPattern(array) => {
                self.note_pattern(array.span, None);
                let item = |item: &Option<_>| item.as_ref().map(|item| self.nested_binding(item));
                let elements = array.elements.iter().map(item).collect();
                let rest = array.rest.as_ref().map(|rest| self.binding(&rest.argument));
                Target::Array(Box::new(ArrayPattern { elements, rest }))
            }
            BindingPattern::ObjectPattern(object) => {
                self.note_pattern(object.span, object.rest.as_ref().map(|rest| rest.span));
                let property =
                    |it: &ast::BindingProperty<'a>| (self.key(&it.key, it.computed), self.nested_binding(&it.value));
                let properties = object.properties.iter().map(property).collect();
                let rest = object.rest.as_ref().map(|rest| self.binding(&rest.argument));
                Target::Object(Box::new(ObjectPattern { properties, rest }))
            }
        }
    }

    fn nested_binding(&mut self, pattern: &BindingPattern<'a>) -> Element {
        match pattern {
            BindingPattern::AssignmentPattern(pattern) => self.binding_with(&pattern.left, Some(&pattern.right)),
            _ => self.binding_with(pattern, None),
        }
    }

    /// A pattern with its default or its initializer.
    pub(super) fn binding_with(
        &mut self,
        pattern: &BindingPattern<'a>,
        value: Option<&ast::Expression<'a>>,
    ) -> Element {
        let name = match pattern {
            BindingPattern::BindingIdentifier(it) => FunctionName::Known(self.bound.declaration(it).atom),
            _ => ANONYMOUS,
        };
        Element { target: self.binding(pattern), default: value.map(|value| self.named_expr(value, name)) }
    }

    pub(super) fn target(&mut self, target: &AssignmentTarget<'a>) -> Target {
        match target {
            AssignmentTarget::ArrayAssignmentTarget(array) => {
                self.note_pattern(array.span, None);
                let item = |item: &Option<_>| item.as_ref().map(|item| self.nested_target(item));
                let elements = array.elements.iter().map(item).collect();
                let rest = array.rest.as_ref().map(|rest| self.target(&rest.target));
                Target::Array(Box::new(ArrayPattern { elements, rest }))
            }
            AssignmentTarget::ObjectAssignmentTarget(object) => {
                self.note_pattern(object.span, object.rest.as_ref().map(|rest| rest.span));
                let properties = object.properties.iter().map(|property| self.target_property(property)).collect();
                let rest = object.rest.as_ref().map(|rest| self.target(&rest.target));
                Target::Object(Box::new(ObjectPattern { properties, rest }))
            }
            _ => self.simple_target(target.to_simple_assignment_target()),
        }
    }

    pub(super) fn simple_target(&mut self, target: &ast::SimpleAssignmentTarget<'a>) -> Target {
        match target {
            ast::SimpleAssignmentTarget::AssignmentTargetIdentifier(it) => Target::Name(self.bound.reference(it).name),
            _ if let Some(member) = target.as_member_expression() => Target::Member(self.member(member)),
            _ => {
                self.unsupported(target.span());
                Target::Name(Name::Global(burnish_ir::Atom::EMPTY))
            }
        }
    }

    fn nested_target(&mut self, item: &ast::AssignmentTargetMaybeDefault<'a>) -> Element {
        match item {
            ast::AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => {
                let name = self.name_from_target(&it.binding, it.span);
                Element { target: self.target(&it.binding), default: Some(self.named_expr(&it.init, name)) }
            }
            _ => Element { target: self.target(item.to_assignment_target()), default: None },
        }
    }

    fn target_property(&mut self, property: &ast::AssignmentTargetProperty<'a>) -> (Key, Element) {
        match property {
            ast::AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => {
                let meaning = self.bound.reference(&it.binding);
                let default = it.init.as_ref().map(|init| self.named_expr(init, FunctionName::Known(meaning.atom)));
                (Key::Name(meaning.atom), Element { target: Target::Name(meaning.name), default })
            }
            ast::AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
                (self.key(&it.name, it.computed), self.nested_target(&it.binding))
            }
        }
    }

    /// The name that an assignment gives to an anonymous function. `(x) = function () {}` gives none, and since oxc
    /// drops those parentheses we look for them in the text.
    pub(super) fn name_from_target(&self, target: &AssignmentTarget<'a>, assignment: oxc::span::Span) -> FunctionName {
        let AssignmentTarget::AssignmentTargetIdentifier(identifier) = target else { return ANONYMOUS };
        let is_parenthesized = assignment.start < identifier.span.start
            && !assignment.is_empty()
            && self.source.as_bytes().get(assignment.start as usize) == Some(&b'(');
        if is_parenthesized { ANONYMOUS } else { FunctionName::Known(self.bound.reference(identifier).atom) }
    }

    fn note_pattern(&mut self, pattern: oxc::span::Span, object_rest: Option<oxc::span::Span>) {
        self.newest.note(Edition::Es2015, "destructuring", pattern);
        if let Some(rest) = object_rest {
            self.newest.note(Edition::Es2018, "a rest property", rest);
        }
    }
}
