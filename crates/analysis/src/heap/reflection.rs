//! The built-ins that call, construct and define on behalf of their caller.

use burnish_ir::*;

use super::calls::{CallId, KEPT_ARGUMENTS};
use super::graph::*;
use super::natives::Step;
use crate::builtins::{Builtin, Operation};
use crate::effects::EffectModel;

/// The object and the key of `Object.defineProperty(object, "key", …)`.
pub fn defined_by<'a>(model: EffectModel<'a>, call: &Call) -> Option<(ExprId, &'a Value)> {
    let (&[object, key, _], Operation::Define) =
        (&call.args[..], model.builtin_callee(&call.callee, Type::ANY)?.operation())
    else {
        return None;
    };
    Some((object, model.constant(key)?))
}

impl Heap<'_> {
    /// Whether a store to these objects makes or changes an ordinary property, with nothing in the way.
    pub fn is_assignable(&mut self, values: &Values, key: &Value) -> bool {
        let key = self.item_of(key);
        let (&[field], true) =
            (&self.fields_for(key)[..], self.type_of_values(values).is(Kinds::OBJECT | Kinds::FUNCTION))
        else {
            return false;
        };
        let is_assignable = |&object: &ObjectId| {
            matches!(self.objects[object].shape, Shape::Plain | Shape::Instance | Shape::Function(_))
                && field != Field::Any
                && self
                    .lookup(object, None, field)
                    .is_some_and(|found| found.takes_stores() && !found.slots[0].may_be_special)
        };
        !values.objects.is_empty() && values.objects.iter().all(is_assignable)
    }

    /// Models a call of a reflective built-in, such as `apply` or `Object.create`. Returns whether `builtin` is one.
    pub fn call_reflective(&mut self, call: CallId, builtin: Builtin, this: Node) -> bool {
        let (result, count) = (self.calls[call].result, self.calls[call].args.len());
        let is_exact = self.calls[call].rest.is_none();
        let given = self.calls[call].args.clone();
        match (builtin.operation(), &given[..]) {
            (Operation::Call, _) => {
                let receiver = self.argument(call, 0);
                let inner = self.forwarded(call, given.into_iter().skip(1).collect(), self.calls[call].rest);
                self.add_use(this, Use::Call { call: inner, this: receiver });
            }
            (Operation::Apply, _) => {
                let (receiver, list) = (self.argument(call, 0), self.argument(call, 1));
                self.add_use(list, Use::Apply { call, callee: this, this: receiver });
            }
            (Operation::Bind, _) => self.add_use(this, Use::Bind(call)),
            (Operation::ReflectApply, &[callee, this, list]) => self.add_use(list, Use::Apply { call, callee, this }),
            (Operation::Construct, &[callee, list, ..]) if is_exact => {
                let inner = self.call_with_list(call, list, true);
                self.add_use(callee, Use::Construct(inner, given.get(2).copied()));
            }
            (Operation::Get, &[holder, key, receiver]) => {
                self.add_use(key, Use::Key(holder, Keyed::LoadFor(receiver, result)))
            }
            (Operation::IsArray, &[value, ..]) => self.add_use(value, Use::IsArray(result)),
            (Operation::GetPrototype, &[object, ..]) => self.add_use(object, Use::PrototypeOf(result)),
            (Operation::Create, &[prototype, ..]) if is_exact && (count == 1 || self.is_literal(given[1])) => {
                self.add_use(prototype, Use::Create(call))
            }
            (Operation::Define, &[object, key, descriptor]) => {
                self.add_use(key, Use::Key(object, Keyed::Describe(descriptor)));
                self.flow(object, result);
            }
            (Operation::DefineAll, &[object, table]) if self.is_literal(table) => {
                self.describe_all(object, table);
                self.flow(object, result);
            }
            (Operation::Lock, &[object, ..]) => {
                self.add_use(object, Use::Lock);
                self.flow(object, result);
            }
            (Operation::HasOwnProperty, &[key]) if is_exact => self.add_use(key, Use::Key(this, Keyed::Owns(result))),
            // An object with a tag of the file's own would have escaped, but it may inherit a standard one.
            (Operation::Classify, _) if self.facts.trust.is_intact_everywhere("@@toStringTag") => {
                self.add_use(this, Use::Native(Step::InspectPrototype));
                self.add(result, Item::Primitives(Kinds::STRING));
            }
            (Operation::From, _) => {
                return this == self.builtin(Builtin::ARRAY) && self.call_static(call, Operation::From);
            }
            _ => {
                let name = builtin.path().strip_prefix("Array.prototype.").and_then(|it| self.program.atoms.find(it));
                let Some(name) = name else { return false };
                self.add_use(this, Use::Borrow(call, Field::Name(name)));
            }
        }
        true
    }

    /// Whether `node` is that of an object literal.
    fn is_literal(&self, node: Node) -> bool {
        let made_here =
            |&object: &ObjectId| self.objects[object].node == node && self.objects[object].shape == Shape::Plain;
        self.nodes[node].objects.first().is_some_and(made_here)
    }

    /// A call whose arguments are the elements of a list.
    fn call_with_list(&mut self, call: CallId, list: Node, by_position: bool) -> CallId {
        let element = |heap: &mut Self, field| heap.derived(list, |result| Use::Load { field, start: None, result });
        let length = element(self, Field::Name(Atom::LENGTH));
        self.add_use(length, Use::Convert);
        if !by_position {
            let rest = self.derived(list, Use::LoadWithin);
            return self.forwarded(call, Vec::new(), Some(rest));
        }
        let args = (0..KEPT_ARGUMENTS).map(|index| self.derived(list, |to| Use::Argument(index, to))).collect();
        let rest = element(self, Field::Element);
        self.forwarded(call, args, Some(rest))
    }

    pub fn apply_list(&mut self, call: CallId, callee: Node, this: Node, list: Item) {
        let inner = match list {
            Item::Object(list) => {
                let by_position = self.objects[list].shape == Shape::Arguments;
                self.call_with_list(call, self.objects[list].node, by_position)
            }
            _ => self.forwarded(call, Vec::new(), None),
        };
        self.add_use(callee, Use::Call { call: inner, this });
    }

    /// The argument at a position of a list. A list that is no array may be shorter than its elements say.
    pub fn listed_argument(&mut self, list: ObjectId, index: u8, result: Node) {
        self.load(list, None, Field::Index(index), result);
        if !matches!(self.objects[list].shape, Shape::Array(_) | Shape::Arguments) {
            self.add(result, Item::Primitives(Kinds::UNDEFINED));
        }
    }

    /// A standard method of arrays, or one whose key is a symbol, with this receiver.
    pub fn call_borrowed(&mut self, call: CallId, field: Field, receiver: Item) {
        let Item::Object(object) = receiver else { return self.call_outside(call, self.unknown()) };
        let result = self.calls[call].result;
        let is_modelled = match (field, self.objects[object].shape) {
            (Field::Symbol(WellKnown::Iterator), Shape::Instance)
                if let Some(shape) = self.inherited_collection(object) =>
            {
                self.call_on_subclass(call, field, object, shape)
            }
            (Field::Symbol(WellKnown::Iterator), _) => self.iterator_of(call, object),
            (Field::Symbol(WellKnown::HasInstance), Shape::Function(_) | Shape::Class(_)) => {
                let left = self.argument(call, 0);
                self.has_ordinary_instance(object, left, result);
                true
            }
            (Field::Name(_), Shape::Arguments) if self.spelling(field) != "slice" => false,
            (Field::Name(name), Shape::Array(_) | Shape::Arguments) => {
                self.call_on_collection(call, name, object, self.objects[object].node)
            }
            _ => false,
        };
        if !is_modelled {
            self.call_outside(call, self.objects[object].node);
        } else if matches!((field, self.objects[object].shape), (Field::Name(_), Shape::Array(_))) {
            self.add_unknown(self.calls[call].callees);
        }
    }

    /// `Object.defineProperty` with a data descriptor, at a time that is not known.
    pub fn describe(&mut self, object: ObjectId, field: Field, descriptor: Node) {
        let is_ordinary = matches!(self.objects[object].shape, Shape::Plain | Shape::Instance | Shape::Function(_))
            && field != Field::Symbol(WellKnown::HasInstance)
            && self.lookup(object, None, field).is_some_and(|found| !found.has_accessor());
        let own = *self.slot(object, field);
        if !is_ordinary || !field.is_public() {
            self.escape(object);
            return self.add_use(descriptor, Use::Escape);
        }
        let [value, getter, setter] = ["value", "get", "set"].map(|name| self.attribute(descriptor, name));
        [getter, setter].into_iter().for_each(|accessor| self.add_use(accessor, Use::Escape));
        self.add_use(descriptor, Use::Native(Step::Describe(object)));
        self.protect_by(object, field, descriptor);
        let slot = self.slot(object, field);
        (slot.mutated, slot.is_untimed, slot.definitions) = (true, true, slot.definitions.saturating_add(1));
        self.flow(value, own.values);
    }

    /// A descriptor that has a `get` or a `set` makes an accessor, even if that is `undefined`. The object then
    /// escapes.
    pub fn check_for_accessors(&mut self, descriptor: ObjectId, object: ObjectId) {
        for name in ["get", "set"] {
            let field = self.field_spelt(name);
            match self.lookup(descriptor, None, field).filter(|lookup| lookup.is_data()) {
                Some(lookup) => {
                    lookup.slots.iter().for_each(|slot| self.add_use(slot.values, Use::EscapeIfAny(object)))
                }
                None => self.escape(object),
            }
        }
    }

    /// A field of a descriptor.
    pub fn attribute(&mut self, descriptor: Node, name: &str) -> Node {
        let field = self.field_spelt(name);
        self.derived(descriptor, |result| Use::Load { field, start: None, result })
    }

    /// `Object.defineProperties` with a literal, at a time that is not known.
    fn describe_all(&mut self, objects: Node, table: Node) {
        let literal = self.nodes[table].objects[0];
        if !self.is_own(literal) || !self.list(literal) || self.is_marked(literal, Marks::SPREAD_INTO) {
            return [objects, table].into_iter().for_each(|node| self.add_use(node, Use::ForceEscape));
        }
        for field in self.objects[literal].fields.clone().into_iter().filter(|field| field.is_public()) {
            let descriptor = self.slot(literal, field).values;
            self.add_use(objects, Use::Describe(field, descriptor));
        }
    }

    /// The properties that `Object.create` gives to its object.
    pub fn describe_new(&mut self, object: ObjectId, descriptors: Node) {
        let literal = self.nodes[descriptors].objects[0];
        self.add_use(descriptors, Use::List);
        for field in self.objects[literal].fields.clone().into_iter().filter(|field| field.is_public()) {
            let Slot { values, definite, .. } = *self.slot(literal, field);
            self.describe(object, field, values);
            let slot = self.slot(object, field);
            (slot.definite, slot.mutated) = (definite, !definite);
            if !definite {
                self.escape(object);
            }
        }
        if self.objects[literal].escaped || self.is_marked(literal, Marks::SPREAD_INTO) {
            self.escape(object);
            self.escape(literal);
        }
    }

    /// Models `new WeakMap()` and `new WeakSet()` with no arguments. Returns whether the call is one of those.
    pub fn construct_weak(&mut self, call: CallId, builtin: Builtin) -> bool {
        let shape = match builtin.path() {
            "WeakMap" => Shape::WeakMap,
            "WeakSet" => Shape::WeakSet,
            _ => return false,
        };
        let site = &self.calls[call];
        let is_modelled = site.args.is_empty() && site.rest.is_none();
        if is_modelled {
            let collection = self.allocate(shape);
            self.add(self.calls[call].result, Item::Object(collection));
        }
        is_modelled
    }
}
