//! What start-up code finds when it looks at an object, given all that can have happened by then.
//!
//! ```js
//! module.exports = { parse, print };
//! for (const key of Object.keys(module.exports)) …   // the later object, and just these two keys
//! ```
//!
//! An answer holds for the one time that its code runs, whatever becomes of the object afterwards.

use burnish_ir::*;

use super::calls::CallId;
use super::graph::*;
use super::values::TestId;

/// What a reflective call gives.
#[derive(Clone)]
pub enum Answer {
    Keys(Vec<Value>),
    Owns(bool),
}

impl Heap<'_> {
    /// The one plain object that a place holds by now, if every property that it may have has been seen to come.
    fn surveyed(&self, node: Node) -> Option<ObjectId> {
        let unsurveyed = Marks::SPREAD_INTO | Marks::PUBLISHED | Marks::OF_CLASS;
        let is_plain = |&object: &ObjectId| self.objects[object].shape == Shape::Plain;
        self.only_now(node).filter(|&object| {
            is_plain(&object) && self.objects[object].marks & (Marks::UNIQUE | unsurveyed) == Marks::UNIQUE
        })
    }

    /// Whether an object has a property by now, if that is known.
    fn owns_now(&self, object: ObjectId, field: Field) -> Option<bool> {
        let Some(slot) = self.slots.get(&(object, field)) else { return Some(false) };
        let is_missing = !slot.mutated && self.nodes[slot.values].items().next().is_none();
        (slot.definite || is_missing).then_some(slot.definite)
    }

    /// `object.field = value`, over a property that is there. Returns whether later loads will see just this value.
    pub fn overwrite_now(&mut self, object: Node, field: Field, value: Node) -> bool {
        let Some(object) = self.surveyed(object).filter(|&object| !self.is_marked(object, Marks::LOCKED)) else {
            return false;
        };
        let is_plain =
            |slot: &&mut Slot| slot.definite && !slot.may_be_special && !slot.is_untimed && !slot.is_accessor();
        let Some(slot) = self.slots.get_mut(&(object, field)).filter(is_plain) else { return false };
        (slot.mutated, slot.observed, slot.latest) = (true, true, Some(value));
        let values = slot.values;
        self.flow(value, values);
        self.note_write(object, field);
        self.overwritten.insert(field);
        true
    }

    /// The value that the last such store left in a property.
    pub fn load_now(&mut self, object: Node, field: Field) -> Option<Node> {
        self.overwritten.contains(&field).then(|| self.solve())?;
        let object = self.surveyed(object)?;
        let slot = self.slots.get_mut(&(object, field)).filter(|slot| !slot.is_untimed)?;
        slot.observed = true;
        self.tested_keys.extend(slot.latest.map(|_| field));
        slot.latest
    }

    /// Models a call of the built-in at `path`, if it asks what is known. The arguments include any receiver.
    pub fn ask_now(&mut self, call: CallId, path: &str, args: &[Node]) -> Option<Option<Answer>> {
        self.solve();
        let (object, result) = (self.surveyed(*args.first()?)?, self.calls[call].result);
        let is_named = |field: &Field| matches!(field, Field::Name(_) | Field::Text(_));
        match (path, &args[1..]) {
            ("Object.keys" | "Object.getOwnPropertyNames", []) => {
                let keys = self.keys_now(object, path == "Object.keys")?;
                self.list(object);
                let items: Vec<Node> = keys.iter().map(|key| self.literal(key)).collect();
                let array = self.array_of(&items);
                self.add(result, Item::Object(array));
                Some(Some(Answer::Keys(keys)))
            }
            ("Object.prototype.hasOwnProperty", &[key]) => {
                let field = self.field_now(key).filter(is_named)?;
                let owns = self.owns_now(object, field)?;
                self.tested_keys.insert(field);
                self.add(result, Item::Primitives(if owns { Kinds::TRUE } else { Kinds::FALSE }));
                Some(Some(Answer::Owns(owns)))
            }
            ("Object.getOwnPropertyDescriptor", &[key]) => {
                let field =
                    self.field_now(key).filter(is_named).filter(|&it| self.owns_now(object, it) == Some(true))?;
                let descriptor = self.descriptor_of(object, field);
                self.add(result, Item::Object(descriptor));
                Some(None)
            }
            _ => None,
        }
    }

    fn keys_now(&self, object: ObjectId, only_enumerable: bool) -> Option<Vec<Value>> {
        let mut keys = Vec::new();
        for &field in self.objects[object].fields.iter().filter(|field| field.is_public()) {
            if self.owns_now(object, field)? && !matches!(field, Field::Symbol(_)) {
                let is_listed = !only_enumerable || self.is_enumerable(object, field)?;
                keys.extend(is_listed.then(|| Value::from(self.spelling(field))));
            }
        }
        Some(keys)
    }

    fn is_enumerable(&self, object: ObjectId, field: Field) -> Option<bool> {
        let slot = &self.slots[&(object, field)];
        if slot.may_be_special || slot.is_accessor() {
            slot.enumerable.filter(|_| !slot.is_untimed)
        } else {
            Some(true)
        }
    }

    /// Whether a descriptor makes a new property enumerable, if that is known.
    pub fn grants_enumerable(&mut self, descriptor: ObjectId) -> Option<bool> {
        let Some(given) = self.attribute_now(descriptor, "enumerable")? else { return Some(false) };
        let may_be = |truthy| self.nodes[given].items().any(|item| self.sift(TestId::truthy(truthy), item).is_some());
        (may_be(true) != may_be(false)).then(|| may_be(true))
    }

    fn descriptor_of(&mut self, object: ObjectId, field: Field) -> ObjectId {
        let kinds = |known: bool| if known { Kinds::TRUE } else { Kinds::FALSE };
        let enumerable = self.primitives(self.is_enumerable(object, field).map_or(Kinds::BOOLEAN, kinds));
        self.list(object);
        let slot = self.observe(object, field);
        let (booleans, nothing) = (self.primitives(Kinds::BOOLEAN), self.primitives(Kinds::UNDEFINED));
        let accessor = |function: Option<ObjectId>| function.map_or(nothing, |function| self.objects[function].node);
        let own = if slot.is_accessor() {
            [("get", accessor(slot.getter)), ("set", accessor(slot.setter))]
        } else {
            [("value", slot.values), ("writable", booleans)]
        };
        let descriptor = self.allocate(Shape::Plain);
        for (name, given) in own.into_iter().chain([("enumerable", enumerable), ("configurable", booleans)]) {
            let field = self.field_spelt(name);
            let slot = self.slot(descriptor, field);
            slot.definite = true;
            let values = slot.values;
            self.flow(given, values);
        }
        descriptor
    }
}
