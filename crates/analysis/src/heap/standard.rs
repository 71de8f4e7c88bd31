//! What the heap analysis may take the standard prototypes to do, given what the file writes on them.
//!
//! A polyfill costs only the objects that look up its name: those escape. A kind of object whose basic steps have been
//! changed, as arrays' are by a new `Symbol.iterator`, escapes as soon as it is made.

use burnish_ir::*;

use super::graph::*;
use crate::builtins::Builtin;
use crate::effects::{EffectModel, Facts};

/// Which kinds of object behave as the language says.
#[derive(Clone, Copy)]
pub struct Standards {
    arrays: bool,
    arguments: bool,
    maps: bool,
    typed_arrays: bool,
    iterators: bool,
    /// No primitive inherits an element, an accessor, or another way to iterate.
    pub primitives: bool,
    pub strings: bool,
    /// The file may give a built-in function a `call` or an `apply` of its own.
    pub may_replace_forwarders: bool,
    /// By the contract, a computed key may be `__proto__`.
    pub has_prototype_key: bool,
}

fn classes(ending: &str) -> impl Iterator<Item = Builtin> {
    Builtin::all().filter(move |class| class.path().ends_with(ending)).filter_map(|class| class.member("prototype"))
}

impl Standards {
    pub fn of(program: &Program, facts: &Facts, functions: &[FuncId]) -> Self {
        let trust = &facts.trust;
        let keeps =
            |prototype: Builtin, names: &[&str]| names.iter().all(|name| trust.inherits_intact(prototype, name));
        let makes_own_kind = |prototype: Builtin| {
            keeps(prototype, &["constructor"])
                && prototype.member("constructor").is_some_and(|class| keeps(class, &["@@species"]))
        };
        let iterates = |prototype: Builtin| trust.iteration_is_intact(prototype);
        let primitives = [
            Builtin::STRING_PROTOTYPE,
            Builtin::NUMBER_PROTOTYPE,
            Builtin::BOOLEAN_PROTOTYPE,
            Builtin::BIGINT_PROTOTYPE,
        ];
        let primitives = || primitives.into_iter().chain(Builtin::SYMBOL.member("prototype"));
        Self {
            arrays: trust.array_iteration_is_intact()
                && makes_own_kind(Builtin::ARRAY_PROTOTYPE)
                && keeps(Builtin::ARRAY_PROTOTYPE, &["@@isConcatSpreadable"]),
            arguments: trust.has_no_new_indices(Builtin::OBJECT_PROTOTYPE),
            maps: [Builtin::MAP_PROTOTYPE, Builtin::SET_PROTOTYPE]
                .into_iter()
                .all(|it| iterates(it) && keeps(it, &["add", "set"])),
            typed_arrays: classes("Array")
                .filter(|&it| it != Builtin::ARRAY_PROTOTYPE)
                .all(|it| iterates(it) && makes_own_kind(it) && keeps(it, &["0", "length"])),
            iterators: iterates(Builtin::ARRAY_ITERATOR_PROTOTYPE),
            primitives: primitives().flat_map(Builtin::chain).all(|it| trust.is_untouched(it)),
            strings: iterates(Builtin::STRING_PROTOTYPE) && primitives().all(|it| keeps(it, &["0"])),
            may_replace_forwarders: trust.may_write_on_functions()
                && functions.iter().any(|&id| may_define_forwarder(EffectModel::new(program, facts, id))),
            has_prototype_key: spells_prototype_key(program, facts, functions),
        }
    }

    pub fn holds_for(self, shape: Shape) -> bool {
        match shape {
            Shape::Array(_) => self.arrays,
            Shape::Arguments => self.arguments,
            Shape::Map | Shape::Set => self.maps,
            Shape::TypedArray => self.typed_arrays,
            Shape::Iterator | Shape::Generator => self.iterators,
            _ => true,
        }
    }
}

impl Shape {
    /// The standard prototype from which objects of this shape finally inherit.
    pub fn standard_prototype(self) -> Builtin {
        match self {
            Self::Array(_) => Builtin::ARRAY_PROTOTYPE,
            Self::Map => Builtin::MAP_PROTOTYPE,
            Self::Set => Builtin::SET_PROTOTYPE,
            Self::WeakMap => const { Builtin::at("WeakMap.prototype") },
            Self::WeakSet => const { Builtin::at("WeakSet.prototype") },
            Self::TypedArray => Builtin::TYPED_ARRAY_PROTOTYPE,
            Self::RegExp => Builtin::REGEXP_PROTOTYPE,
            Self::Iterator | Self::Generator => Builtin::ARRAY_ITERATOR_PROTOTYPE,
            Self::Builtin(builtin) => builtin,
            _ if self.kinds() == Kinds::FUNCTION => Builtin::FUNCTION_PROTOTYPE,
            _ => Builtin::OBJECT_PROTOTYPE,
        }
    }
}

impl Heap<'_> {
    /// Whether objects of this shape inherit what the standard says under a key, if anything.
    pub fn inherits_standard(&self, shape: Shape, field: Field) -> bool {
        let (trust, prototype) = (&self.facts.trust, shape.standard_prototype());
        let name = match field {
            Field::Name(_) | Field::Text(_) => self.spelling(field),
            Field::Symbol(WellKnown::Iterator) => "@@iterator",
            Field::Symbol(WellKnown::HasInstance) => "@@hasInstance",
            Field::Unique(_) => "@@",
            Field::Index(_) | Field::Element => "0",
            Field::Private(_) | Field::Key => return true,
            Field::Any | Field::Uninherited => return prototype.chain().all(|holder| trust.is_untouched(holder)),
        };
        trust.inherits_intact(prototype, name)
    }

    /// Whether `object` inherits what the standard says under all these names. Its chain may end in the prototype of
    /// iterators.
    pub fn inherits_all(&self, object: ObjectId, names: &[&str]) -> bool {
        let last = self.chain(object).last().unwrap_or(object);
        let prototype = self.objects[last].shape.standard_prototype();
        names.iter().all(|name| self.facts.trust.inherits_intact(prototype, name))
    }
}

/// Whether a function has `call` or `apply` as a string, or as a key that it gives a value.
fn may_define_forwarder(model: EffectModel<'_>) -> bool {
    let is_forwarder =
        |key: Key| matches!(key, Key::Name(name) if matches!(&model.program.atoms[name], "call" | "apply"));
    let stores_one = |target: &Target| {
        let mut found = false;
        target.leaves(&mut |leaf| found |= matches!(leaf, Target::Member(member) if is_forwarder(member.key)));
        found
    };
    let defines_one = |expr: &Expr| match expr {
        Expr::Literal(Value::String(text)) => text == "call" || text == "apply",
        Expr::Object(properties) => properties
            .iter()
            .any(|it| matches!(*it, Property::Value(key, _) | Property::Method(key, _) if is_forwarder(key))),
        Expr::Class(class) => class.members.iter().filter_map(ClassMember::key).any(is_forwarder),
        Expr::Assign { target, .. } => stores_one(target),
        _ => false,
    };
    let code = model.function;
    model.facts.bindings.census(model.id).outline.exprs.iter().any(|site| defines_one(&code[site.expr]))
        || shape::any_stmt(code, code.body, &|stmt| matches!(stmt, Stmt::ForEach(each) if stores_one(&each.target)))
}

/// Whether `__proto__` can be put together from the strings of the file, other than those that are only compared.
fn spells_prototype_key(program: &Program, facts: &Facts, functions: &[FuncId]) -> bool {
    const KEY: &str = "__proto__";
    let mut pieces = Vec::new();
    for &id in functions {
        let (code, mut own) = (&program.functions[id], Vec::new());
        let outline = &facts.bindings.census(id).outline;
        for site in &outline.exprs {
            match code[site.expr] {
                Expr::Literal(Value::String(ref text)) if text.len() <= KEY.len() => {
                    own.extend(text.to_utf8().filter(|text| KEY.contains(text)).map(|text| (site.expr, text)))
                }
                Expr::Binary(op, left, right) if op.is_equality() => own.retain(|it| it.0 != left && it.0 != right),
                _ => {}
            }
        }
        for &stmt in
            outline.blocks.iter().filter(|_| !own.is_empty()).flat_map(|site| &code[site.block]).collect::<Vec<_>>()
        {
            if let Stmt::Switch(switch) = &code[stmt] {
                own.retain(|piece| switch.cases.iter().all(|case| case.test != Some(piece.0)));
            }
        }
        pieces.extend(own.into_iter().map(|piece| piece.1));
    }
    let mut is_reached = [false; KEY.len() + 1];
    for start in 0..KEY.len() {
        if start == 0 || is_reached[start] {
            pieces
                .iter()
                .filter(|piece| KEY[start..].starts_with(*piece))
                .for_each(|it| is_reached[start + it.len()] = true);
        }
    }
    is_reached[KEY.len()]
}
