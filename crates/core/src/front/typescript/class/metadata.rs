//! `emitDecoratorMetadata`: the constructors that stand for a decorated member's types at run time.

use oxc::ast::ast::*;
use oxc::span::ContentEq;

use super::Context;
use crate::front::build::expression;
use crate::front::helpers::RECORD_TYPE;
use crate::front::redirect::symbol_of;
use crate::front::typescript::declarations::Entity;
use crate::front::typescript::namespaces::path_as_value;

/// How many aliases are followed for one type, which also ends a circle of them.
const MAX_ALIASES: u32 = 64;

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
        match written.map_or(OBJECT, |it| self.classify(it, &mut { MAX_ALIASES })) {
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

    fn classify<'t>(&'t self, written: &'t TSType<'a>, budget: &mut u32) -> RuntimeType<'a, 't> {
        RuntimeType::Global(match written.without_parenthesized() {
            TSType::TSVoidKeyword(_)
            | TSType::TSUndefinedKeyword(_)
            | TSType::TSNullKeyword(_)
            | TSType::TSNeverKeyword(_) => {
                return RuntimeType::Undefined;
            }
            TSType::TSTypePredicate(predicate) if predicate.asserts => return RuntimeType::Undefined,
            TSType::TSBooleanKeyword(_) | TSType::TSTypePredicate(_) => "Boolean",
            TSType::TSStringKeyword(_) | TSType::TSTemplateLiteralType(_) => "String",
            TSType::TSNumberKeyword(_) => "Number",
            TSType::TSBigIntKeyword(_) => "BigInt",
            TSType::TSSymbolKeyword(_) => "Symbol",
            TSType::TSFunctionType(_) | TSType::TSConstructorType(_) => "Function",
            TSType::TSArrayType(_) | TSType::TSTupleType(_) => "Array",
            TSType::TSLiteralType(literal) => match &literal.literal {
                TSLiteral::BooleanLiteral(_) => "Boolean",
                TSLiteral::StringLiteral(_) | TSLiteral::TemplateLiteral(_) => "String",
                TSLiteral::BigIntLiteral(_) => "BigInt",
                TSLiteral::UnaryExpression(negative) if negative.argument.is_big_int_literal() => "BigInt",
                TSLiteral::NumericLiteral(_) | TSLiteral::UnaryExpression(_) => "Number",
            },
            TSType::TSTypeOperatorType(it) if it.operator == TSTypeOperatorOperator::Readonly => {
                return self.classify(&it.type_annotation, budget);
            }
            TSType::TSUnionType(union) => return self.common(union.types.iter(), budget),
            TSType::TSIntersectionType(intersection) => return self.common(intersection.types.iter(), budget),
            TSType::TSConditionalType(it) => return self.common([&it.true_type, &it.false_type].into_iter(), budget),
            TSType::TSTypeReference(reference) => return self.classify_name(&reference.type_name, budget),
            _ => "Object",
        })
    }

    /// The one runtime type that all of these have, or `Object`.
    fn common<'t>(&'t self, types: impl Iterator<Item = &'t TSType<'a>>, budget: &mut u32) -> RuntimeType<'a, 't> {
        let counts = |written: &&TSType| match written.without_parenthesized() {
            TSType::TSNeverKeyword(_) => false,
            TSType::TSNullKeyword(_) | TSType::TSUndefinedKeyword(_) => self.0.config.has_strict_null_checks(),
            _ => true,
        };
        let types = types.filter(counts).map(|written| self.classify(written, budget));
        types.reduce(|one, other| if one.is(other) { one } else { OBJECT }).unwrap_or(RuntimeType::Undefined)
    }

    fn classify_name<'t>(&'t self, name: &'t TSTypeName<'a>, budget: &mut u32) -> RuntimeType<'a, 't> {
        let declarations = &self.0.declarations;
        let first = name.get_identifier_reference().and_then(|first| symbol_of(&declarations.scoping, first));
        if let Some(symbol) = first {
            let flags = declarations.scoping.symbol_flags(symbol);
            if let Some(aliased) =
                declarations.aliases.get(&symbol).filter(|_| !name.is_qualified_name() && *budget > 0)
            {
                *budget -= 1;
                let aliased = self.classify(aliased, budget);
                return if matches!(aliased, RuntimeType::Named(_)) { OBJECT } else { aliased };
            }
            if flags.is_type_import() {
                return OBJECT;
            }
            if declarations.callable.contains(&symbol) && !flags.is_class() {
                return RuntimeType::Global("Function");
            }
        }
        let of_member = |member: &Entity| match member {
            Entity::Constant(constant) if constant.is_string() => RuntimeType::Global("String"),
            _ => RuntimeType::Global("Number"),
        };
        match declarations.lookup_type_name(name) {
            Some(Entity::Container(container)) if declarations.containers[container].is_enum => {
                let members = declarations.containers[container].members.values().map(of_member);
                members
                    .reduce(|one, other| if one.is(other) { one } else { OBJECT })
                    .unwrap_or(RuntimeType::Global("Number"))
            }
            Some(member @ Entity::Constant(_)) => of_member(&member),
            Some(entity) if !declarations.is_value(entity) => OBJECT,
            _ => RuntimeType::Named(name),
        }
    }
}
