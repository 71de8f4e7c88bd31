//! Evaluates the types of one file, as far as decorator metadata needs: is an alias a string, an array, a function?
//!
//! ```text
//! type Brand<T> = T & { brand: true };   type Id = Brand<string>;              a string
//! const sizes = [1, 2] as const;         type Size = (typeof sizes)[number];   a number
//! ```
//!
//! What takes another file, or inference beyond literals, is [`Type::Unknown`].

use std::rc::Rc;

use burnish_ir::value::number_to_string;
use oxc::ast::ast::*;
use oxc::semantic::SymbolId;

use super::Context;
use super::constant::Constant;
use super::declarations::Entity;
use super::definitions::{Definition, Meaning};

/// How many names are followed for one type, and how deeply. These also end a circle of aliases.
const MAX_NAMES: u32 = 10_000;
const MAX_DEPTH: u32 = 100;

#[derive(Clone)]
pub enum Type<'a> {
    Unknown,
    /// `null`, `undefined` or `void`.
    Nullish,
    /// The name of the constructor, and the text of a literal type.
    Primitive(&'static str, Option<&'a str>),
    /// An array or a tuple. An array has one member, with the key `number`.
    Array(Members<'a>),
    Object(Members<'a>),
    /// With its return type, where that is written.
    Function(Option<Box<Lazy<'a>>>),
    /// Never nested, and never of one type. `never` is the empty one.
    Union(Vec<Type<'a>>),
}

/// The type of each key, and that of its value.
type Members<'a> = Vec<(Type<'a>, Lazy<'a>)>;

/// Members and type arguments are evaluated when they are asked for, since types may be recursive.
#[derive(Clone)]
pub enum Lazy<'a> {
    Known(Type<'a>),
    Written { written: &'a TSType<'a>, arguments: Arguments<'a>, is_optional: bool },
}

/// What the type parameters in scope stand for.
type Arguments<'a> = Rc<[(SymbolId, Lazy<'a>)]>;

const STRING: Type = Type::Primitive("String", None);
const NUMBER: Type = Type::Primitive("Number", None);

impl<'a> Type<'a> {
    /// The constructor of the one primitive type that all values of this type have.
    pub fn primitive(&self) -> Option<&'static str> {
        match self {
            Self::Primitive(name, _) => Some(name),
            Self::Union(all) => {
                all.first()?.primitive().filter(|&it| all.iter().all(|one| one.primitive() == Some(it)))
            }
            _ => None,
        }
    }

    pub fn is_void(&self) -> bool {
        matches!(self, Self::Nullish) || matches!(self, Self::Union(all) if all.is_empty())
    }

    fn alternatives(self) -> Vec<Self> {
        if let Self::Union(all) = self { all } else { vec![self] }
    }

    fn members(self) -> Option<Members<'a>> {
        if let Self::Array(members) | Self::Object(members) = self { Some(members) } else { None }
    }

    /// Whether this type, which is no union, is assignable to `other`, if that can be told without comparing objects.
    fn extends(&self, other: &Self) -> Option<bool> {
        match (self, other) {
            (_, Self::Union(all)) if all.iter().any(|one| self.extends(one) == Some(true)) => Some(true),
            (_, Self::Union(all)) => all.iter().all(|one| self.extends(one).is_some()).then_some(false),
            (Self::Primitive(name, text), Self::Primitive(other, literal)) => {
                Some(name == other && (literal.is_none() || text == literal))
            }
            (Self::Nullish, Self::Nullish) => Some(true),
            (Self::Unknown, _) | (_, Self::Unknown | Self::Object(_)) => None,
            (Self::Array(_), Self::Array(_)) | (Self::Function(_), Self::Function(_)) => None,
            _ => Some(false),
        }
    }
}

pub struct Evaluator<'a, 'c> {
    context: &'c Context<'a, 'c>,
    names: u32,
    depth: u32,
}

impl<'a, 'c> Evaluator<'a, 'c> {
    pub fn new(context: &'c Context<'a, 'c>) -> Self {
        Self { context, names: 0, depth: 0 }
    }

    /// The type that a name declares. Its type parameters stand for their constraints.
    pub fn declared(&mut self, name: &TSTypeName<'a>) -> Type<'a> {
        self.named(name, Meaning::Type, None, &Arguments::default())
    }

    /// `typeof name`.
    pub fn value(&mut self, name: &TSTypeName<'a>) -> Type<'a> {
        self.named(name, Meaning::Value, None, &Arguments::default())
    }

    fn evaluate(&mut self, written: &'a TSType<'a>, scope: &Arguments<'a>) -> Type<'a> {
        match written.without_parenthesized() {
            TSType::TSNeverKeyword(_) => Type::Union(Vec::new()),
            TSType::TSVoidKeyword(_) | TSType::TSUndefinedKeyword(_) | TSType::TSNullKeyword(_) => Type::Nullish,
            TSType::TSFunctionType(it) => function(Some(&it.return_type), scope),
            TSType::TSLiteralType(it) => match &it.literal {
                TSLiteral::StringLiteral(string) => Type::Primitive("String", Some(string.value.as_str())),
                TSLiteral::NumericLiteral(number) => self.number(number.value),
                TSLiteral::BooleanLiteral(it) => Type::Primitive("Boolean", Some(it.as_str())),
                _ => primitive(written).map_or(Type::Unknown, |name| Type::Primitive(name, None)),
            },
            TSType::TSArrayType(array) => Type::Array(vec![(NUMBER, lazy(&array.element_type, scope))]),
            TSType::TSTupleType(tuple) => {
                let elements = tuple.element_types.iter().map(|element| match element {
                    TSTupleElement::TSNamedTupleMember(named) => named.element_type.as_ts_type(),
                    _ => element.as_ts_type(),
                });
                self.tuple(elements.map(|it| it.map_or(Lazy::Known(Type::Unknown), |it| lazy(it, scope))).collect())
            }
            TSType::TSTypeLiteral(literal) => self.object(&literal.members, scope),
            TSType::TSUnionType(union) => {
                let all = union.types.iter().map(|it| self.evaluate(it, scope)).collect();
                self.union(all)
            }
            TSType::TSIntersectionType(intersection) => {
                let all: Vec<_> = intersection.types.iter().map(|it| self.evaluate(it, scope)).collect();
                all.into_iter().reduce(|one, other| self.intersect(one, other)).unwrap_or(Type::Unknown)
            }
            TSType::TSTypeOperatorType(it) => match (it.operator, self.evaluate(&it.type_annotation, scope)) {
                (TSTypeOperatorOperator::Keyof, operand) => self.keys(operand),
                (_, operand) => operand,
            },
            TSType::TSIndexedAccessType(it) => {
                let (object, key) = (self.evaluate(&it.object_type, scope), self.evaluate(&it.index_type, scope));
                self.index(object, &key)
            }
            TSType::TSConditionalType(it) => {
                let (checked, bound) = (self.evaluate(&it.check_type, scope), self.evaluate(&it.extends_type, scope));
                let verdicts: Vec<_> = checked.alternatives().iter().map(|one| one.extends(&bound)).collect();
                let branches = [(true, &it.true_type), (false, &it.false_type)].into_iter();
                let taken = branches.filter(|&(when, _)| verdicts.iter().any(|&verdict| verdict != Some(!when)));
                let all = taken.map(|(_, branch)| self.evaluate(branch, scope)).collect();
                self.union(all)
            }
            TSType::TSMappedType(it) if it.name_type.is_none() => {
                let keys = self.evaluate(&it.constraint, scope).alternatives().into_iter();
                let member = |key: Type<'a>| {
                    let bound = (it.key.symbol_id(), Lazy::Known(key.clone()));
                    let arguments = scope.iter().cloned().chain([bound]).collect();
                    let is_optional = it.optional.is_some_and(|it| it != TSMappedTypeModifierOperator::Minus);
                    Some((key, Lazy::Written { written: it.type_annotation.as_ref()?, arguments, is_optional }))
                };
                Type::Object(keys.filter_map(member).collect())
            }
            TSType::TSTypeQuery(query) => match query.expr_name.as_ts_type_name() {
                Some(name) => self.value(name),
                None => Type::Unknown,
            },
            TSType::TSTypeReference(it) => {
                let given: Vec<_> =
                    it.type_arguments.iter().flat_map(|it| &it.params).map(|it| lazy(it, scope)).collect();
                self.named(&it.type_name, Meaning::Type, Some(&given), scope)
            }
            other => primitive(other).map_or(Type::Unknown, |name| Type::Primitive(name, None)),
        }
    }

    fn force(&mut self, lazy: &Lazy<'a>) -> Type<'a> {
        match lazy {
            Lazy::Known(known) => known.clone(),
            Lazy::Written { written, arguments, is_optional } => {
                let mut all = vec![self.limited(|this| this.evaluate(written, arguments))];
                all.extend(is_optional.then_some(Type::Nullish));
                self.union(all)
            }
        }
    }

    fn limited(&mut self, evaluate: impl FnOnce(&mut Self) -> Type<'a>) -> Type<'a> {
        if self.names >= MAX_NAMES || self.depth >= MAX_DEPTH {
            return Type::Unknown;
        }
        (self.names, self.depth) = (self.names + 1, self.depth + 1);
        let result = evaluate(self);
        self.depth -= 1;
        result
    }

    fn named(
        &mut self,
        name: &TSTypeName<'a>,
        meaning: Meaning,
        given: Option<&[Lazy<'a>]>,
        scope: &Arguments<'a>,
    ) -> Type<'a> {
        let declarations = &self.context.declarations;
        let entity = declarations.lookup_type_name(name);
        if let Some(Entity::Container(container)) = entity
            && declarations.containers[container].is_enum
        {
            let members = &declarations.containers[container].members;
            let members = members.iter().map(|(name, member)| (string(name), self.enum_member(*member)));
            return match meaning {
                Meaning::Value => Type::Object(members.map(|(key, value)| (key, Lazy::Known(value))).collect()),
                Meaning::Type if members.len() == 0 => NUMBER,
                Meaning::Type => self.union(members.map(|(_, value)| value).collect()),
            };
        }
        match (declarations.symbol_named(name), name) {
            (Some(symbol), _) => match scope.iter().find(|(parameter, _)| *parameter == symbol) {
                Some((_, argument)) => self.force(argument),
                None => self.limited(|this| this.symbol(symbol, meaning, given)),
            },
            // A member of an enum, or a property of a value.
            (None, TSTypeName::QualifiedName(path)) => {
                let owner = self.value(&path.left);
                self.index(owner, &string(path.right.name.as_str()))
            }
            (None, TSTypeName::IdentifierReference(global)) if meaning == Meaning::Type => {
                self.standard(&global.name, given.unwrap_or_default())
            }
            _ => Type::Unknown,
        }
    }

    fn symbol(&mut self, symbol: SymbolId, meaning: Meaning, given: Option<&[Lazy<'a>]>) -> Type<'a> {
        let mut parts = Vec::new();
        let outermost = Arguments::default();
        for definition in self.context.definitions.of(symbol, meaning) {
            match *definition {
                Definition::Alias(alias) => {
                    return self.evaluate(&alias.type_annotation, &bind(alias.type_parameters.as_deref(), given));
                }
                // Only the primitive types show through a constraint.
                Definition::Constraint(constraint) => {
                    return match self.evaluate(constraint, &outermost) {
                        Type::Array(members) => Type::Object(members),
                        Type::Function(_) => Type::Unknown,
                        other => other,
                    };
                }
                Definition::Import(name) => return self.named(name, meaning, given, &outermost),
                Definition::Annotation(written) => return self.evaluate(written, &outermost),
                Definition::Initializer(value) => return self.expression(value, false),
                Definition::Function(result) => return function(result, &outermost),
                Definition::Field { key, written, is_optional } => {
                    let value =
                        written.map(|written| Lazy::Written { written, arguments: outermost.clone(), is_optional });
                    parts.push(Type::Object(vec![(self.key(key), value.unwrap_or(Lazy::Known(Type::Unknown)))]));
                }
                Definition::Method(key) => {
                    parts.push(Type::Object(vec![(self.key(key), Lazy::Known(Type::Function(None)))]));
                }
                Definition::Interface(interface) => {
                    let scope = bind(interface.type_parameters.as_deref(), given);
                    parts.push(self.object(&interface.body.body, &scope));
                    for base in &interface.extends {
                        let given: Vec<_> =
                            base.type_arguments.iter().flat_map(|it| &it.params).map(|it| lazy(it, &scope)).collect();
                        parts.push(self.named(&base.type_name, Meaning::Type, Some(&given), &scope));
                    }
                }
            }
        }
        if parts.is_empty() {
            Type::Unknown
        } else if parts.iter().any(|part| matches!(part, Type::Function(_))) {
            Type::Function(None)
        } else {
            Type::Object(parts.into_iter().filter_map(Type::members).flatten().collect())
        }
    }

    /// The generic types of the standard library that can give something other than an object.
    fn standard(&mut self, name: &str, given: &[Lazy<'a>]) -> Type<'a> {
        match (name, given) {
            ("Array" | "ReadonlyArray", _) => Type::Array(given.iter().map(|it| (NUMBER, it.clone())).collect()),
            ("Uppercase" | "Lowercase" | "Capitalize" | "Uncapitalize", [_]) => STRING,
            ("Record", [keys, value]) => {
                Type::Object(self.force(keys).alternatives().into_iter().map(|key| (key, value.clone())).collect())
            }
            ("Readonly" | "Required" | "Partial" | "Awaited" | "NoInfer", [operand]) => match self.force(operand) {
                Type::Function(_) if !matches!(name, "Awaited" | "NoInfer") => Type::Unknown,
                other => other,
            },
            ("Pick" | "Omit", [operand, keys]) => {
                let (Some(mut members), keys) = (self.force(operand).members(), self.force(keys)) else {
                    return Type::Unknown;
                };
                members.retain(|(key, _)| key.extends(&keys) != Some(name == "Omit"));
                Type::Object(members)
            }
            ("ReturnType", [operand]) => match self.force(operand) {
                Type::Function(Some(result)) => self.force(&result),
                _ => Type::Unknown,
            },
            ("NonNullable", [operand]) => self.standard("Exclude", &[operand.clone(), Lazy::Known(Type::Nullish)]),
            ("Exclude" | "Extract", [operand, filter]) => {
                let (mut all, filter) = (self.force(operand).alternatives(), self.force(filter));
                all.retain(|one| one.extends(&filter) != Some(name == "Exclude"));
                self.union(all)
            }
            _ => Type::Unknown,
        }
    }

    /// The type of a literal. Under `as const`, an array is a tuple.
    fn expression(&mut self, value: &'a Expression<'a>, is_const: bool) -> Type<'a> {
        match value.without_parentheses() {
            Expression::TSAsExpression(it) if it.type_annotation.is_const_type_reference() => {
                self.expression(&it.expression, true)
            }
            Expression::TSAsExpression(it) => self.evaluate(&it.type_annotation, &Arguments::default()),
            Expression::TSSatisfiesExpression(it) => self.expression(&it.expression, is_const),
            Expression::BooleanLiteral(_) => Type::Primitive("Boolean", None),
            Expression::BigIntLiteral(_) => Type::Primitive("BigInt", None),
            Expression::FunctionExpression(_) | Expression::ArrowFunctionExpression(_) => Type::Function(None),
            Expression::CallExpression(call) if call.callee.is_specific_member_access("Object", "freeze") => {
                let frozen = call.arguments.first().and_then(Argument::as_expression);
                frozen.map_or(Type::Unknown, |frozen| self.expression(frozen, is_const))
            }
            Expression::ArrayExpression(array) => {
                let element = |it: &'a ArrayExpressionElement<'a>| {
                    Lazy::Known(it.as_expression().map_or(Type::Unknown, |it| self.expression(it, is_const)))
                };
                let elements: Vec<_> = array.elements.iter().map(element).collect();
                if is_const {
                    self.tuple(elements)
                } else {
                    Type::Array(elements.into_iter().map(|it| (NUMBER, it)).collect())
                }
            }
            Expression::ObjectExpression(object) => {
                let member = |it: &'a ObjectPropertyKind<'a>| match it.as_property() {
                    Some(it) if it.kind == PropertyKind::Init => {
                        (self.key(&it.key), Lazy::Known(self.expression(&it.value, is_const)))
                    }
                    _ => (Type::Unknown, Lazy::Known(Type::Unknown)),
                };
                Type::Object(object.properties.iter().map(member).collect())
            }
            value => match Constant::of(self.context.builder, &self.context.declarations, value) {
                Some(constant) => self.enum_member(Entity::Constant(constant)),
                None => Type::Unknown,
            },
        }
    }

    fn object(&self, signatures: &'a [TSSignature<'a>], scope: &Arguments<'a>) -> Type<'a> {
        let mut members = Vec::new();
        for signature in signatures {
            match signature {
                TSSignature::TSCallSignatureDeclaration(it) => return function(it.return_type.as_deref(), scope),
                TSSignature::TSPropertySignature(it) => {
                    let value = it.type_annotation.as_ref().map_or(Lazy::Known(Type::Unknown), |annotation| {
                        let written = &annotation.type_annotation;
                        Lazy::Written { written, arguments: scope.clone(), is_optional: it.optional }
                    });
                    members.push((self.key(&it.key), value));
                }
                TSSignature::TSMethodSignature(it) => {
                    let value = if it.kind == TSMethodSignatureKind::Method {
                        function(it.return_type.as_deref(), scope)
                    } else {
                        Type::Unknown
                    };
                    members.push((self.key(&it.key), Lazy::Known(value)));
                }
                TSSignature::TSIndexSignature(it) => {
                    let key = primitive(&it.parameter.type_annotation.type_annotation);
                    let key = key.map_or(Type::Unknown, |name| Type::Primitive(name, None));
                    members.push((key, lazy(&it.type_annotation.type_annotation, scope)));
                }
                TSSignature::TSConstructSignatureDeclaration(_) => {}
            }
        }
        Type::Object(members)
    }

    /// `keyof`, which for a union gives the keys that all of it has.
    fn keys(&self, operand: Type<'a>) -> Type<'a> {
        let keys = operand.alternatives().into_iter().map(|one| {
            let Type::Object(members) = one else { return Type::Unknown };
            // An index signature for strings takes numbers too.
            let keys = members.into_iter().flat_map(|(key, _)| match key {
                Type::Primitive("String", None) => vec![STRING, NUMBER],
                key => vec![key],
            });
            self.union(keys.collect())
        });
        keys.reduce(|one, other| self.intersect(one, other)).unwrap_or(Type::Unknown)
    }

    fn index(&mut self, object: Type<'a>, keys: &Type<'a>) -> Type<'a> {
        let mut all = Vec::new();
        for object in object.alternatives() {
            let members = object.members().unwrap_or_default();
            for key in keys.clone().alternatives() {
                let found =
                    members.iter().filter(|(own, _)| [own.extends(&key), key.extends(own)].contains(&Some(true)));
                let found: Vec<_> = found.map(|(_, value)| self.force(value)).collect();
                all.extend(if found.is_empty() { vec![Type::Unknown] } else { found });
            }
        }
        self.union(all)
    }

    fn union(&self, all: Vec<Type<'a>>) -> Type<'a> {
        let mut all: Vec<_> = all.into_iter().flat_map(Type::alternatives).collect();
        if !self.context.config.has_strict_null_checks() {
            let nullish = all.extract_if(.., |one| one.is_void()).last();
            all.extend(nullish.filter(|_| all.is_empty()));
        }
        match all.len() {
            1 => all.remove(0),
            length if length > MAX_NAMES as usize => Type::Unknown,
            _ => Type::Union(all),
        }
    }

    /// A primitive with a brand is still that primitive.
    fn intersect(&self, one: Type<'a>, other: Type<'a>) -> Type<'a> {
        match (one, other) {
            (Type::Union(one), Type::Union(other)) if one.len() * other.len() > MAX_NAMES as usize => Type::Unknown,
            (Type::Union(all), other) | (other, Type::Union(all)) => {
                self.union(all.into_iter().map(|one| self.intersect(one, other.clone())).collect())
            }
            (one @ (Type::Primitive(..) | Type::Nullish), other @ (Type::Primitive(..) | Type::Nullish)) => {
                match (one.extends(&other), other.extends(&one)) {
                    (Some(true), _) => one,
                    (_, Some(true)) => other,
                    _ => Type::Union(Vec::new()),
                }
            }
            (Type::Nullish, Type::Object(_)) | (Type::Object(_), Type::Nullish) => Type::Union(Vec::new()),
            (primitive @ Type::Primitive(..), _) | (_, primitive @ Type::Primitive(..)) => primitive,
            (one, other) => match [one, other].map(Type::members) {
                [None, None] => Type::Unknown,
                both => Type::Object(both.into_iter().flatten().flatten().take(MAX_NAMES as usize).collect()),
            },
        }
    }

    fn tuple(&self, elements: Vec<Lazy<'a>>) -> Type<'a> {
        Type::Array(elements.into_iter().zip(0..).map(|(it, index)| (self.number(index.into()), it)).collect())
    }

    fn enum_member(&self, member: Entity<'a>) -> Type<'a> {
        match member {
            Entity::Constant(Constant::String(text)) => string(text),
            Entity::Constant(Constant::SomeString) => STRING,
            Entity::Constant(Constant::Number(number)) => self.number(number),
            _ => NUMBER,
        }
    }

    fn key(&self, key: &PropertyKey<'a>) -> Type<'a> {
        match key {
            PropertyKey::StaticIdentifier(name) => string(name.name.as_str()),
            PropertyKey::StringLiteral(name) => string(name.value.as_str()),
            PropertyKey::NumericLiteral(number) => self.number(number.value),
            _ => Type::Unknown,
        }
    }

    fn number(&self, value: f64) -> Type<'a> {
        Type::Primitive("Number", Some(self.context.builder.text(&number_to_string(value))))
    }
}

/// The constructor for a type that is written as a primitive, or as a literal of one.
pub fn primitive(written: &TSType) -> Option<&'static str> {
    Some(match written.without_parenthesized() {
        TSType::TSBooleanKeyword(_) => "Boolean",
        TSType::TSStringKeyword(_) | TSType::TSTemplateLiteralType(_) => "String",
        TSType::TSNumberKeyword(_) => "Number",
        TSType::TSBigIntKeyword(_) => "BigInt",
        TSType::TSSymbolKeyword(_) => "Symbol",
        TSType::TSLiteralType(literal) => match &literal.literal {
            TSLiteral::BooleanLiteral(_) => "Boolean",
            TSLiteral::StringLiteral(_) | TSLiteral::TemplateLiteral(_) => "String",
            TSLiteral::BigIntLiteral(_) => "BigInt",
            TSLiteral::UnaryExpression(negative) if negative.argument.is_big_int_literal() => "BigInt",
            TSLiteral::NumericLiteral(_) | TSLiteral::UnaryExpression(_) => "Number",
        },
        _ => return None,
    })
}

fn string(text: &str) -> Type<'_> {
    Type::Primitive("String", Some(text))
}

fn function<'a>(result: Option<&'a TSTypeAnnotation<'a>>, scope: &Arguments<'a>) -> Type<'a> {
    Type::Function(result.map(|result| Box::new(lazy(&result.type_annotation, scope))))
}

fn lazy<'a>(written: &'a TSType<'a>, scope: &Arguments<'a>) -> Lazy<'a> {
    Lazy::Written { written, arguments: scope.clone(), is_optional: false }
}

/// Pairs type parameters with the arguments given, or with their defaults.
fn bind<'a>(parameters: Option<&'a TSTypeParameterDeclaration<'a>>, given: Option<&[Lazy<'a>]>) -> Arguments<'a> {
    let (Some(parameters), Some(given)) = (parameters, given) else { return Arguments::default() };
    let mut bound = Vec::new();
    for (index, parameter) in parameters.params.iter().enumerate() {
        let default = || Some(lazy(parameter.default.as_ref()?, &bound.clone().into()));
        let argument = given.get(index).cloned().or_else(default);
        bound.extend(argument.map(|argument| (parameter.name.symbol_id(), argument)));
    }
    bound.into()
}
