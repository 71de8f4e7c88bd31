//! *Records*, which are objects of plain data that a literal or a simple `new` makes, and the accesses to their fields.

use burnish_ir::shape::dense_elements;
use burnish_ir::*;
use smallvec::SmallVec;

use crate::context::{Context, is_open};

pub const MOST_FIELDS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Field {
    Name(Atom),
    Index(u32),
}

impl Field {
    pub const LENGTH: Self = Self::Name(Atom::LENGTH);

    pub fn key(self, cx: &mut Context<'_>) -> Key {
        match self {
            Self::Name(name) => Key::Name(name),
            Self::Index(index) => Key::Computed(cx.literal(f64::from(index))),
        }
    }
}

/// How to make an object again from the values of its fields.
#[derive(Clone, PartialEq)]
pub enum Layout {
    Object(Vec<Atom>),
    Array(u32),
    /// The variable that holds a class, what is known of its `new`, and the field in which each argument is stored.
    Instance(SymbolId, HeapFacts, Vec<Atom>),
}

impl Layout {
    pub fn of(cx: &Context<'_>, function: FuncId, source: ExprId) -> Option<Self> {
        let (model, code) = (cx.model_of(function), &cx.program().functions[function]);
        let Expr::New(new) = &code[source] else {
            let fields = entries(code, source)?;
            let name = |entry: &(Field, ExprId)| if let Field::Name(name) = entry.0 { Some(name) } else { None };
            return Some(match code[source] {
                Expr::Array(_) => Self::Array(fields.len() as u32),
                _ => Self::Object(fields.iter().filter_map(name).collect()),
            });
        };
        let Expr::Name(Name::Local(Local { symbol, early: false })) = code[new.callee] else { return None };
        let is_fixed = cx.bindings().is_stable(cx.program(), symbol)
            && cx.bindings().is_function_wide(cx.program(), symbol)
            && cx.symbol(symbol).pins.is_empty()
            && code.is_proved(source, Proved::REPEATABLE);
        let in_order =
            |(index, (name, value)): (usize, (Atom, Result<usize, Value>))| (value == Ok(index)).then_some(name);
        let names: Vec<Atom> =
            model.record_fields(source)?.into_iter().enumerate().map(in_order).collect::<Option<_>>()?;
        let proved =
            code.heap_facts(source).proved & (Proved::NON_ESCAPING | Proved::PROTOTYPE_UNOBSERVED | Proved::REPEATABLE);
        let facts = HeapFacts { kinds: Kinds::OBJECT, proved, target: model.target(source), ..HeapFacts::default() };
        is_fixed.then_some(Self::Instance(symbol, facts, names))
    }

    pub fn fields(&self) -> Vec<Field> {
        match self {
            Self::Object(names) | Self::Instance(_, _, names) => names.iter().copied().map(Field::Name).collect(),
            Self::Array(length) => (0..*length).map(Field::Index).collect(),
        }
    }

    /// The object whose fields, in order, have these values.
    pub fn build(&self, cx: &mut Context<'_>, values: Vec<ExprId>) -> ExprId {
        match self {
            Self::Array(_) => cx.expr(Expr::Array(values)),
            Self::Object(names) => {
                let properties = names.iter().zip(values).map(|(&name, value)| Property::Value(Key::Name(name), value));
                cx.expr(Expr::Object(properties.collect()))
            }
            &Self::Instance(class, facts, _) => {
                let new = New { callee: cx.read(class), args: values, annotations: Annotations::empty() };
                let new = cx.expr(Expr::New(Box::new(new)));

                cx.function_mut().set_heap_facts(new, facts);
                new
            }
        }
    }
}

/// The fields of an object that is made right here, by a literal or by a class that only stores its arguments.
pub fn own_fields(cx: &Context<'_>, source: ExprId) -> Option<SmallVec<[Field; 4]>> {
    match &cx[source] {
        Expr::New(_) => {
            Some(cx.model().record_fields(source)?.into_iter().map(|(name, _)| Field::Name(name)).collect())
        }
        Expr::Object(properties) if properties.len() <= MOST_FIELDS => {
            let field = |property: &Property| match *property {
                Property::Value(Key::Name(name), value) if !matches!(cx[value], Expr::Class(_)) => {
                    Some(Field::Name(name))
                }
                Property::Method(Key::Name(name), method) if is_detachable(cx, method) => Some(Field::Name(name)),
                _ => None,
            };
            properties.iter().map(field).collect()
        }
        _ => Some(entries(cx.function(), source)?.into_iter().map(|(field, _)| field).chain([Field::LENGTH]).collect()),
    }
}

/// Whether a call of a function does the same whatever its receiver is, and whatever it is a method of.
pub fn is_detachable(cx: &Context<'_>, id: FuncId) -> bool {
    let function = &cx.program().functions[id];
    let ignores_receiver = || !cx.bindings().uses_receiver(cx.program(), id) && is_open(function);
    match function.kind {
        FunctionKind::Arrow => true,
        FunctionKind::Plain | FunctionKind::Method => {
            cx.bindings().is_live(id) && function.arguments.is_none() && ignores_receiver()
        }
        _ => false,
    }
}

/// Takes apart an object that is made in place. Its operands go into `steps`, and each field's value is returned.
pub fn dismantle(cx: &mut Context<'_>, source: ExprId, steps: &mut Vec<ExprId>) -> Vec<(Field, Expr)> {
    let mut hold = |cx: &mut Context<'_>, value: ExprId| Expr::Name(Name::initialized(cx.hold(value, steps).symbol));
    match cx[source].clone() {
        Expr::New(new) => {
            let fields = cx.model().record_fields(source).expect("it has fields of its own");
            let operands: Vec<Expr> = [new.callee].iter().chain(&new.args).map(|&operand| hold(cx, operand)).collect();
            let argument = |position: usize| operands.get(position + 1).cloned().unwrap_or(Expr::UNDEFINED);
            fields
                .into_iter()
                .map(|(name, value)| (Field::Name(name), value.map_or_else(Expr::Literal, argument)))
                .collect()
        }
        Expr::Array(items) => {
            let length = (Field::LENGTH, Expr::Literal((items.len() as f64).into()));
            (0..).zip(items).map(|(index, item)| (Field::Index(index), hold(cx, item))).chain([length]).collect()
        }
        Expr::Object(properties) => {
            let entry = |property: Property| match property {
                Property::Value(Key::Name(name), value) => (Field::Name(name), hold(cx, value)),
                Property::Method(Key::Name(name), method) => {
                    let function = &mut cx.annotate().functions[method];
                    (function.kind, function.name) = (FunctionKind::Plain, FunctionName::Unobserved);
                    let value = cx.expr(Expr::Function(method));
                    (Field::Name(name), hold(cx, value))
                }
                _ => unreachable!("it has only named fields"),
            };
            properties.into_iter().map(entry).collect()
        }
        _ => unreachable!("it is made in place"),
    }
}

pub fn field_named(code: &Function, key: Key) -> Option<Field> {
    match key {
        Key::Name(name) => Some(Field::Name(name)),
        Key::Computed(index) => Some(Field::Index(code[index].literal()?.as_array_index()?)),
        Key::Private(_) => None,
    }
}

/// The fields and values of a literal of plain data.
pub fn entries(code: &Function, literal: ExprId) -> Option<SmallVec<[(Field, ExprId); 4]>> {
    match &code[literal] {
        Expr::Object(properties) if properties.len() <= MOST_FIELDS => {
            let entry = |property: &Property| match *property {
                Property::Value(Key::Name(name), value) if !matches!(code[value], Expr::Class(_)) => {
                    Some((Field::Name(name), value))
                }
                _ => None,
            };
            properties.iter().map(entry).collect()
        }
        _ => {
            let items = dense_elements(code, literal).filter(|items| items.len() <= MOST_FIELDS)?;
            Some((0..).map(Field::Index).zip(items.iter().copied()).collect())
        }
    }
}

/// The variable and the field that an expression reads or writes. A method call does not count, since it passes the
/// object as `this`.
pub fn field_access(cx: &Context<'_>, function: FuncId, expr: ExprId) -> Option<(SymbolId, Field)> {
    let code = &cx.program().functions[function];
    let member = code[expr].member().filter(|_| !matches!(code[expr], Expr::Call(_)))?;
    let Expr::Name(Name::Local(Local { symbol, early: false })) = code[member.object] else { return None };
    Some((symbol, field_named(code, member.key)?))
}

/// The accesses of the fields of a variable in a function, if it is read in no other way.
pub fn only_field_accesses(cx: &Context<'_>, function: FuncId, symbol: SymbolId) -> Option<Vec<(ExprId, Field)>> {
    let access = |expr| Some((expr, field_access(cx, function, expr).filter(|access| access.0 == symbol)?.1));
    let sites = &cx.bindings().census(function).outline.exprs;
    let accesses: Vec<_> = sites.iter().filter_map(|site| access(site.expr)).collect();
    (accesses.len() == cx.usage(symbol).reads as usize).then_some(accesses)
}
