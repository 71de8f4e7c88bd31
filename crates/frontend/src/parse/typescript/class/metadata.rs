//! `emitDecoratorMetadata`: the constructors that stand for a decorated member's types at run time.

use oxc::ast::ast::*;
use oxc::span::{ContentEq, GetSpan};

use super::Context;
use crate::parse::build::expression;
use crate::parse::helpers::RECORD_TYPE;
use crate::parse::redirect::symbol_of;
use crate::parse::typescript::namespaces::path_as_value;
use crate::parse::typescript::types::{Evaluator, Type, primitive};

const OBJECT: RuntimeType = RuntimeType::Global("Object");

#[derive(Clone, Copy)]
enum RuntimeType<'a, 't> {
    Undefined,
    Global(&'static str),
    /// A class, or a name from elsewhere that may turn out to be one.
    Named(&'t TSTypeName<'a>),
}

impl RuntimeType<'_, '_> {
    fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Undefined, Self::Undefined) => true,
            (Self::Global(one), Self::Global(other)) => one == other,
            (Self::Named(one), Self::Named(other)) => one.content_eq(other),
            _ => false,
        }
    }
}

pub struct Metadata<'a, 'c>(pub &'c Context<'a, 'c>);

impl<'a> Metadata<'a, '_> {
    /// The decorators that record a member's types. `partner` is the other half of a getter and setter.
    pub fn of_member(&self, member: &ClassElement<'a>, partner: Option<&ClassElement<'a>>) -> Vec<Expression<'a>> {
        let builder = self.0.builder;
        let of_type = |annotation| self.record("design:type", self.annotated(annotation));
        let method = match member {
            ClassElement::PropertyDefinition(it) => return vec![of_type(it.type_annotation.as_deref())],
            ClassElement::AccessorProperty(it) => return vec![of_type(it.type_annotation.as_deref())],
            ClassElement::MethodDefinition(method) => method,
            _ => return Vec::new(),
        };
        if method.kind.is_accessor() {
            let half = |kind| {
                [Some(member), partner].into_iter().find_map(|element| match element {
                    Some(ClassElement::MethodDefinition(it)) if it.kind == kind => Some(&*it.value),
                    _ => None,
                })
            };
            let (getter, setter) = (half(MethodDefinitionKind::Get), half(MethodDefinitionKind::Set));
            let written = setter.and_then(|it| it.params.items.first()?.type_annotation.as_deref());
            let annotation = written.or(getter.and_then(|it| it.return_type.as_deref()));
            return vec![of_type(annotation), self.of_parameters(&setter.unwrap_or(&method.value).params)];
        }
        let result = match method.value.return_type.as_deref() {
            None if method.value.r#async => builder.identifier("Promise"),
            None => builder.undefined(),
            annotation => self.annotated(annotation),
        };
        vec![
            self.record("design:type", builder.identifier("Function")),
            self.of_parameters(&method.value.params),
            self.record("design:returntype", result),
        ]
    }

    pub fn of_parameters(&self, parameters: &FormalParameters<'a>) -> Expression<'a> {
        let rest = parameters.rest.iter().map(|rest| {
            self.value(match rest.type_annotation.as_ref().map(|it| &it.type_annotation) {
                Some(TSType::TSArrayType(array)) => Some(&array.element_type),
                Some(TSType::TSTypeReference(array)) => {
                    array.type_arguments.as_ref().filter(|it| it.params.len() == 1).map(|it| &it.params[0])
                }
                _ => None,
            })
        });
        let types = parameters.items.iter().map(|it| self.annotated(it.type_annotation.as_deref())).chain(rest);
        self.record("design:paramtypes", self.0.builder.array(types))
    }

    fn record(&self, key: &'static str, value: Expression<'a>) -> Expression<'a> {
        let builder = self.0.builder;
        expression!(builder, "$0($1, $2)", builder.helper(RECORD_TYPE), builder.string(key), value)
    }

    fn annotated(&self, annotation: Option<&TSTypeAnnotation<'a>>) -> Expression<'a> {
        self.value(annotation.map(|it| &it.type_annotation))
    }

    fn value(&self, written: Option<&TSType<'a>>) -> Expression<'a> {
        let builder = self.0.builder;
        match written.map_or(OBJECT, |it| self.classify(it)) {
            RuntimeType::Undefined => builder.undefined(),
            RuntimeType::Global(name) => builder.identifier(name),
            RuntimeType::Named(name) => {
                let (exists, path) = (self.exists(name), path_as_value(builder, name));
                expression!(builder, "$0 && typeof $1 === 'function' ? $1 : Object", exists, &path)
            }
        }
    }

    /// A test that the name can be read without an exception.
    fn exists(&self, name: &TSTypeName<'a>) -> Expression<'a> {
        let builder = self.0.builder;
        let TSTypeName::QualifiedName(name) = name else { return builder.boolean(true) };
        expression!(
            builder,
            "$0 && typeof $1 !== 'undefined'",
            self.exists(&name.left),
            path_as_value(builder, &name.left)
        )
    }

    /// Goes by how the type is written, as tsc does. Only a name is evaluated.
    fn classify<'t>(&self, written: &'t TSType<'a>) -> RuntimeType<'a, 't> {
        RuntimeType::Global(match written.without_parenthesized() {
            TSType::TSVoidKeyword(_)
            | TSType::TSUndefinedKeyword(_)
            | TSType::TSNullKeyword(_)
            | TSType::TSNeverKeyword(_) => {
                return RuntimeType::Undefined;
            }
            TSType::TSTypePredicate(predicate) if predicate.asserts => return RuntimeType::Undefined,
            TSType::TSTypePredicate(_) => "Boolean",
            TSType::TSFunctionType(_) | TSType::TSConstructorType(_) => "Function",
            TSType::TSArrayType(_) | TSType::TSTupleType(_) => "Array",
            TSType::TSTypeOperatorType(it) if it.operator == TSTypeOperatorOperator::Readonly => {
                return self.classify(&it.type_annotation);
            }
            TSType::TSUnionType(union) => return self.common(union.types.iter()),
            TSType::TSIntersectionType(it) if it.types.iter().any(|it| matches!(it, TSType::TSNeverKeyword(_))) => {
                return RuntimeType::Undefined;
            }
            TSType::TSIntersectionType(it) => {
                return self.common(it.types.iter().filter(|it| !matches!(it, TSType::TSUnknownKeyword(_))));
            }
            TSType::TSConditionalType(it) => return self.common([&it.true_type, &it.false_type].into_iter()),
            TSType::TSTypeReference(reference) => return self.classify_name(&reference.type_name),
            other => primitive(other).unwrap_or("Object"),
        })
    }

    /// The one runtime type that all of these have, or `Object`.
    fn common<'t>(&self, types: impl Iterator<Item = &'t TSType<'a>>) -> RuntimeType<'a, 't> {
        let counts = |written: &&TSType| match written.without_parenthesized() {
            TSType::TSNeverKeyword(_) => false,
            TSType::TSNullKeyword(_) | TSType::TSUndefinedKeyword(_) => self.0.config.has_strict_null_checks(),
            _ => true,
        };
        let types = types.filter(counts).map(|written| self.classify(written));
        types.reduce(|one, other| if one.is(other) { one } else { OBJECT }).unwrap_or(RuntimeType::Undefined)
    }

    fn classify_name<'t>(&self, name: &'t TSTypeName<'a>) -> RuntimeType<'a, 't> {
        match Evaluator::new(self.0).declared(name) {
            _ if self.is_parameter_of_method(name) => OBJECT,
            declared if declared.is_void() => RuntimeType::Undefined,
            declared if let Some(primitive) = declared.primitive() => RuntimeType::Global(primitive),
            Type::Array(_) => RuntimeType::Global("Array"),
            _ if self.may_be_constructor(name) => RuntimeType::Named(name),
            Type::Function(_) => RuntimeType::Global("Function"),
            _ => OBJECT,
        }
    }

    /// tsc looks names up from the class, where a method's own type parameters are not in scope.
    fn is_parameter_of_method(&self, name: &TSTypeName<'a>) -> bool {
        let scoping = &self.0.declarations.scoping;
        let TSTypeName::IdentifierReference(identifier) = name else { return false };
        symbol_of(scoping, identifier).is_some_and(|symbol| {
            let scope = scoping.get_reference(identifier.reference_id()).scope_id();
            scoping.symbol_flags(symbol).is_type_parameter()
                && scoping.symbol_scope_id(symbol) == scope
                && scoping.scope_flags(scope).is_function()
        })
    }

    /// Whether the name may also be that of a value, and the value a class.
    fn may_be_constructor(&self, name: &TSTypeName<'a>) -> bool {
        let declarations = &self.0.declarations;
        let scoping = &declarations.scoping;
        let first = name.get_identifier_reference().and_then(|first| symbol_of(scoping, first));
        if first.is_some_and(|first| scoping.symbol_flags(first).is_type_import()) {
            return false;
        }
        let Some(symbol) = declarations.symbol_named(name) else {
            // These two cannot be called with `new`.
            return !matches!(name, TSTypeName::IdentifierReference(it) if it.name == "Symbol" || it.name == "BigInt");
        };
        let flags = scoping.symbol_flags(symbol);
        if flags.is_variable() {
            // Reading a variable that is declared further down would throw.
            let later = scoping.symbol_redeclarations(symbol).iter().filter(|it| it.flags.is_variable());
            let is_ready = later.map(|it| it.span).all(|span| span.start < name.span().start);
            return is_ready && matches!(Evaluator::new(self.0).value(name), Type::Unknown | Type::Object(_));
        }
        flags.is_class() || flags.is_import() && declarations.is_value(declarations.entity(symbol))
    }
}
