//! Reflection on the objects of a class that can be written as plain accesses, as transpilers use it for private
//! fields.

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::*;
use super::reflection::defined_by;
use crate::builtins::Builtin;
use crate::effects::EffectModel;
use crate::scopes::{Role, Site};

/// A call that can be replaced.
pub enum PlainReflection {
    /// `Object.defineProperty(this, "name", { value })`, for which `this.name = value` would do.
    Store { object: ExprId, name: String, value: ExprId },
    /// `hasOwnProperty.call(object, "name")`, which is true if it does not fail.
    Owned { object: ExprId, name: String },
}

impl Heap<'_> {
    pub fn plain_reflection(&self, functions: &[FuncId]) -> Vec<(FuncId, ExprId, PlainReflection)> {
        let (mut found, mut writers) = (Vec::new(), None);
        for &id in functions {
            let model = EffectModel::new(self.program, self.facts, id);
            for site in self.facts.bindings.census(id).outline.exprs.iter().filter(|site| site.place.is_open()) {
                let Expr::Call(call) = &model.function[site.expr] else { continue };
                let plain =
                    self.owned(model, site.expr, call).or_else(|| self.store_for(model, site, call, &mut writers));
                found.extend(plain.map(|plain| (id, site.expr, plain)));
            }
        }
        found
    }

    fn owned(&self, model: EffectModel<'_>, expr: ExprId, call: &Call) -> Option<PlainReflection> {
        let (Callee::Method(callee), &[object, key]) = (&call.callee, &call.args[..]) else { return None };
        let name = text_of(model, key)?;
        let is = |values: Values, builtin| {
            values.only_object().is_some_and(|it| self.objects[it].shape == Shape::Builtin(builtin))
        };
        let (receivers, field) = (self.values_of(model.id, object), self.known_field(&name)?);
        let has_it = |&it: &ObjectId| {
            matches!(self.objects[it].shape, Shape::Plain | Shape::Instance | Shape::Class(_))
                && self.is_private(it)
                && self.slots.get(&(it, field)).is_some_and(|slot| slot.definite && !slot.is_accessor())
        };
        let is_query =
            is(self.values_of(model.id, callee.object), const { Builtin::at("Object.prototype.hasOwnProperty") })
                && is(self.found(model.id, expr), const { Builtin::at("Function.prototype.call") })
                && matches!(callee.key, Key::Name(_))
                && !matches!(model.function[object], Expr::Spread(_));
        let are_objects = self.type_of_values(&receivers).is(Kinds::OBJECT | Kinds::FUNCTION | Kinds::NULLISH);
        (is_query && are_objects && !receivers.objects.is_empty() && receivers.objects.iter().all(has_it))
            .then_some(PlainReflection::Owned { object, name })
    }

    fn known_field(&self, name: &str) -> Option<Field> {
        let spelt =
            || self.constants.spellings.iter().find(|entry| **entry.1 == *name).map(|entry| Field::Text(*entry.0));
        self.program
            .atoms
            .find(name)
            .map(|name| self.field_named(name))
            .or_else(spelt)
            .filter(|&it| it != Field::Element)
    }

    /// The store that can replace `Object.defineProperty(this, …)` in a constructor, if that defines the property once
    /// for each object and no code can observe its attributes.
    fn store_for(
        &self,
        model: EffectModel<'_>,
        site: &Site,
        call: &Call,
        writers: &mut Option<FxHashMap<(ObjectId, Field), FxHashSet<CauseId>>>,
    ) -> Option<PlainReflection> {
        let (code, (object, _)) = (model.function, defined_by(model, call)?);
        let constructs = matches!(code.kind, FunctionKind::Constructor | FunctionKind::DerivedConstructor);
        let is_plain_statement = site.role == Role::Unused && site.place.loops == 0;
        if !constructs || !is_plain_statement || !matches!(code[object], Expr::This { .. }) {
            return None;
        }
        let (name, Expr::Object(attributes)) = (text_of(model, call.args[1])?, &code[call.args[2]]) else {
            return None;
        };
        let (mut value, mut is_writable) = (None, false);
        for attribute in attributes {
            let Property::Value(Key::Name(attribute), given) = *attribute else { return None };
            match (&self.program.atoms[attribute], code[given].literal()) {
                ("value", _) if value.is_none() && !shape::is_named_by_place(self.program, &code[given]) => {
                    value = Some(given)
                }
                ("writable", Some(flag)) => is_writable = flag.is_truthy(),
                ("enumerable" | "configurable", Some(_)) => {}
                _ => return None,
            }
        }
        let writers = writers.get_or_insert_with(|| self.writers());
        let (field, objects) = (self.known_field(&name)?, self.values_of(model.id, object).objects);
        let takes_it = |&it: &ObjectId| {
            let is_in_the_way = |holder: ObjectId| {
                self.is_marked(holder, Marks::LOCKED)
                    || self.slots.get(&(holder, field)).is_some_and(|slot| slot.is_accessor() || slot.may_be_read_only)
            };
            self.is_private(it)
                && self.objects[it].shape == Shape::Instance
                && !self.is_marked(it, Marks::LISTED | Marks::LOCKED | Marks::INHERITED)
                && !self.chain(it).skip(1).any(is_in_the_way)
                && self
                    .slots
                    .get(&(it, field))
                    .is_some_and(|slot| slot.definitions == 1 && (is_writable || !slot.definite))
                && (is_writable || writers.get(&(it, field)).is_some_and(|causes| causes.len() == 1))
        };
        let is_ordinary = field != Field::Name(Atom::PROTO) && self.inherits_standard(Shape::Instance, field);
        (is_ordinary && !objects.is_empty() && objects.iter().all(takes_it)).then_some(PlainReflection::Store {
            object,
            name,
            value: value?,
        })
    }
}

fn text_of(model: EffectModel<'_>, key: ExprId) -> Option<String> {
    if let Value::String(text) = model.constant(key)? { text.to_utf8() } else { None }
}
