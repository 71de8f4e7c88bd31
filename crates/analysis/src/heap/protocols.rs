//! The language's implicit operations on an object: conversion, serialization, spreading and iteration.

use burnish_ir::*;

use super::calls::CallId;
use super::deferred::RETURNED;
use super::graph::*;
use super::values::TestId;

/// An array literal of up to this many elements has a field for each.
const LONGEST_TUPLE: usize = 8;
/// A copy with more fields escapes, or a chain of spreads would cost the square of its length.
const MOST_COPIED_FIELDS: usize = 96;

impl Heap<'_> {
    /// Notes that `object` is enumerated. Returns whether [`Field::Any`] covers all of its own properties.
    pub fn lists_plainly(&mut self, object: ObjectId) -> bool {
        matches!(self.objects[object].shape, Shape::Plain | Shape::Instance)
            && !self.is_marked(object, Marks::PUBLISHED)
            && self.list(object)
    }

    pub fn copy(&mut self, object: ObjectId, copy: ObjectId) {
        if !self.lists_plainly(object) {
            return [object, copy].into_iter().for_each(|object| self.escape(object));
        }
        if self.first_time(Once::Copied, object, copy) {
            self.objects[object].copies.push(copy);
            if self.is_marked(object, Marks::DICTIONARY) {
                self.copy_entries(object, copy);
            }
            for field in self.objects[object].fields.clone().into_iter().filter(|field| field.is_public()) {
                let values = self.slot(object, field).values;
                self.copy_field(values, copy, field);
            }
        }
    }

    pub fn copy_field(&mut self, values: Node, copy: ObjectId, field: Field) {
        if self.objects[copy].fields.len() > MOST_COPIED_FIELDS {
            self.with_cause(CauseId::overflow(), |heap| heap.escape(copy));
        }
        if self.objects[copy].escaped {
            return self.add_use(values, Use::Escape);
        }
        let copied = self.slot(copy, field).values;
        self.flow(values, copied);
    }

    pub fn enumerate(&mut self, object: ObjectId, result: Node) {
        if self.lists_plainly(object) {
            let all = self.slot(object, Field::Any).values;
            self.flow(all, result);
        } else {
            self.escape(object);
            self.add_unknown(result);
        }
    }

    /// Calls a method of the object if it has one, and returns the result. The standard one must be harmless.
    fn call_if_present(&mut self, object: ObjectId, name: &str, args: Vec<Node>) -> Node {
        let (field, callee) = (self.field_spelt(name), self.node());
        let mut next = Some(object);
        while let Some(holder) = next {
            self.objects[holder].marks |= Marks::PROTOTYPE_OBSERVED;
            let slot = self.slot(holder, field);
            slot.observed = true;
            let Slot { values, getter, .. } = *slot;
            self.flow(values, callee);
            getter.into_iter().for_each(|_| self.escape(object));
            next = self.objects[holder].prototype;
        }
        // The call is analysed once for all the code that needs it, so it is attributed to none.
        self.with_cause(CauseId::outside(), |heap| heap.invoke(callee, heap.objects[object].node, args))
    }

    pub fn convert(&mut self, object: ObjectId) {
        if !self.first_time(Once::Converted, object, object) {
            return;
        }
        let is_standard = self.inherits_all(object, &["toString", "valueOf", "@@toPrimitive", "@@toStringTag"]);
        match self.objects[object].shape {
            Shape::Plain | Shape::Instance if is_standard => {
                self.look_up_untracked_symbol(object);
                ["valueOf", "toString"].into_iter().for_each(|name| _ = self.call_if_present(object, name, Vec::new()))
            }
            Shape::Array(_) if is_standard && self.inherits_all(object, &["join"]) => {
                let elements = self.elements(object);
                self.add_use(elements, Use::Convert);
            }
            // The text of a function can be run elsewhere.
            _ => self.escape(object),
        }
    }

    pub fn serialize(&mut self, object: ObjectId) {
        if !self.first_time(Once::Serialized, object, object) {
            return;
        }
        let shape = self.objects[object].shape;
        let contents = match shape {
            _ if !self.inherits_all(object, &["toJSON"]) => return self.escape(object),
            Shape::Array(_) => self.elements(object),
            _ if self.lists_plainly(object) => {
                let key = self.primitives(Kinds::STRING);
                let replacement = self.call_if_present(object, "toJSON", vec![key]);
                self.add_use(replacement, Use::Serialize);
                self.slot(object, Field::Any).values
            }
            _ => return self.escape(object),
        };
        self.add_use(contents, Use::Serialize);
    }

    pub fn iterate(&mut self, object: ObjectId, position: Option<u8>, result: Node) {
        let items = match (self.objects[object].shape, position) {
            (Shape::Array(_), Some(index)) => return self.load(object, None, Field::Index(index), result),
            (Shape::Plain | Shape::Instance, _) => self.items_by_protocol(object),
            _ => self.standard_items(object).unwrap_or_else(|| {
                self.escape(object);
                self.unknown()
            }),
        };
        self.add_use(items, Use::Flow(result, Kinds::ANY));
        self.add(result, Item::Primitives(position.map_or(Kinds::empty(), |_| Kinds::UNDEFINED)));
    }

    fn standard_items(&mut self, object: ObjectId) -> Option<Node> {
        Some(match self.objects[object].shape {
            Shape::Array(_) | Shape::Set | Shape::Iterator | Shape::Generator => self.elements(object),
            Shape::Arguments if self.standards.holds_for(Shape::Array(0)) => self.elements(object),
            Shape::TypedArray => self.primitives(Kinds::NUMBER),
            Shape::Map => {
                let (keys, values) = (self.slot(object, Field::Key).values, self.elements(object));
                self.entries_of(object, keys, values)
            }
            _ => return None,
        })
    }

    /// What an object of the file's own gives when it is iterated over, or else copied as a list by `Array.from`.
    fn items_by_protocol(&mut self, object: ObjectId) -> Node {
        let (this, key) = (self.objects[object].node, Field::Symbol(WellKnown::Iterator));
        let [next, close, done, value] = ["next", "return", "done", "value"].map(|name| self.field_spelt(name));
        let iterator = self.invoke_method(this, key);
        self.invoke_method(iterator, close);
        let steps = self.invoke_method(iterator, next);
        self.derived(steps, |result| Use::Load { field: done, start: None, result });
        let going = self.derived(steps, |to| Use::NarrowByField(done, TestId::truthy(false), to));
        let items = self.derived(going, |result| Use::Load { field: value, start: None, result });
        let method = self.derived(this, |result| Use::Load { field: key, start: None, result });
        let missing = self.filtered(method, Kinds::NULLISH);
        self.add_use(missing, Use::ListLike(object, items));
        items
    }

    /// Reads the length and the elements of an object that is no array.
    pub fn read_as_list(&mut self, object: ObjectId, items: Node) {
        let length = self.node();
        self.load(object, None, Field::Name(Atom::LENGTH), length);
        self.add_use(length, Use::Convert);
        self.load(object, None, Field::Element, items);
    }

    /// The `Symbol.iterator` method of a standard collection. Returns whether the call is modelled.
    ///
    /// One abstract function stands for them all: on another kind of collection, each throws or gives no items.
    pub fn iterator_of(&mut self, call: CallId, object: ObjectId) -> bool {
        let is_collection = !matches!(self.objects[object].shape, Shape::Iterator | Shape::Generator);
        let Some(items) = self.standard_items(object).filter(|_| is_collection) else { return false };
        let iterator = self.allocate(Shape::Iterator);
        self.append(iterator, items);
        self.add(self.calls[call].result, Item::Object(iterator));
        true
    }

    /// The results of `next`, for a standard iterator or a generator.
    pub fn steps_of(&mut self, iterator: ObjectId) -> Node {
        let steps = self.slot(iterator, Field::Key).values;
        if self.first_time(Once::Stepped, iterator, iterator) {
            let items = self.elements(iterator);
            let last = [self.slot(iterator, RETURNED).values, self.primitives(Kinds::UNDEFINED)];
            let last = self.union(last);
            for (done, value) in [(Kinds::FALSE, items), (Kinds::TRUE, last)] {
                let step = self.allocate(Shape::Plain);
                for (name, given) in [("done", self.primitives(done)), ("value", value)] {
                    let field = self.field_spelt(name);
                    let slot = self.slot(step, field);
                    slot.definite = true;
                    let values = slot.values;
                    self.add_use(given, Use::Flow(values, Kinds::ANY));
                }
                self.add(steps, Item::Object(step));
            }
        }
        steps
    }

    /// The node for the `[key, value]` pairs that iterating over `collection` gives. It is the collection's
    /// [`Field::Any`].
    pub fn entries_of(&mut self, collection: ObjectId, keys: Node, values: Node) -> Node {
        let is_new = !self.slots.contains_key(&(collection, Field::Any));
        let pairs = self.slot(collection, Field::Any).values;
        if is_new {
            let pair = self.tuple(&[keys, values]);
            self.add(pairs, Item::Object(pair));
        }
        pairs
    }

    /// A new array with these elements in this order.
    pub fn array_of(&mut self, items: &[Node]) -> ObjectId {
        if items.len() <= LONGEST_TUPLE { self.tuple(items) } else { self.list_of(items) }
    }

    /// A new array with these elements at any positions.
    pub fn list_of(&mut self, items: &[Node]) -> ObjectId {
        let array = self.allocate(Shape::Array(0));
        items.iter().for_each(|&item| self.append(array, item));
        array
    }

    pub fn tuple(&mut self, items: &[Node]) -> ObjectId {
        let tuple = self.allocate(Shape::Array(items.len() as u8));
        for (index, &item) in (0..).zip(items) {
            let position = self.slot(tuple, Field::Index(index)).values;
            self.add_use(item, Use::Flow(position, Kinds::ANY));
        }
        tuple
    }
}
