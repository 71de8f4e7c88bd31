//! Code that enumerates, tests or deletes the keys of an object.
//!
//! ```js
//! for (const name in prices) total += prices[name];   // `name` is one of the keys that `prices` is ever given
//! ```

use burnish_ir::*;

use super::graph::*;
use super::values::Constant;

impl Heap<'_> {
    /// The node for the keys of all the own properties that `object` ever has, if those are known. A number in it
    /// stands for [`Field::Element`].
    pub fn keys_of(&mut self, object: ObjectId) -> Option<Node> {
        if !self.lists_plainly(object) {
            return None;
        }
        Some(self.objects[object].keys.unwrap_or_else(|| {
            let keys = self.node();
            self.objects[object].keys = Some(keys);
            let unknown_keys = self.keys_of_entries(object);
            self.flow(unknown_keys, keys);
            for field in self.objects[object].fields.clone().into_iter().filter(|field| field.is_public()) {
                let values = self.slot(object, field).values;
                self.add_use(values, Use::Present(field, keys));
            }
            keys
        }))
    }

    pub fn add_key(&mut self, field: Field, keys: Node) {
        let key = match field {
            Field::Name(name) => self.item_of(&self.program.atoms[name].into()),
            Field::Text(key) | Field::Unique(key) => Item::Constant(key),
            Field::Symbol(symbol) => Item::Constant(self.intern(Constant::Symbol(symbol))),
            _ => Item::Primitives(Kinds::INT32),
        };
        self.add(keys, key);
    }

    pub fn spell_key(&mut self, key: Item, result: Node) {
        match key {
            Item::Constant(_) if self.kinds_of(key).contains(Kinds::SYMBOL) => {}
            Item::Constant(_) => self.add(result, key),
            _ => self.add(result, Item::Primitives(Kinds::STRING)),
        }
    }

    /// `Object.keys`, or with `inherits` a `for … in`.
    pub fn list_keys(&mut self, object: ObjectId, inherits: bool, result: Node) {
        self.access_object(Use::List, object);
        let chain = std::iter::successors(Some(object), |&holder| self.objects[holder].prototype.filter(|_| inherits));
        let mut is_known = !inherits || self.inherits_standard(Shape::Plain, Field::Any);
        for holder in chain.collect::<Vec<_>>() {
            match self.keys_of(holder) {
                Some(keys) => self.add_use(keys, Use::Spell(result)),
                None => is_known = false,
            }
        }
        self.add(result, Item::Primitives(if is_known { Kinds::empty() } else { Kinds::STRING }));
    }

    /// `Object.assign` stores each property of a source in its target.
    pub fn assign_all(&mut self, source: ObjectId, target: ObjectId) {
        match self.keys_of(source) {
            Some(keys) => self.add_use(keys, Use::Transfer(source, target)),
            None => [source, target].into_iter().for_each(|object| self.escape(object)),
        }
    }

    pub fn transfer(&mut self, key: Item, source: ObjectId, target: ObjectId) {
        for field in self.fields_for(key) {
            let value = self.slot(source, field).values;
            self.add_use(self.objects[target].node, Use::Store { field, value });
        }
    }

    /// `hasOwnProperty`. A test of one known name reveals nothing of the object's other keys, nor of their attributes.
    pub fn owns(&mut self, object: ObjectId, field: Field, result: Node) {
        let is_modelled = match self.objects[object].shape {
            Shape::Plain | Shape::Instance => true,
            Shape::Class(_) => !matches!(self.spelling(field), "length" | "name"),
            _ => false,
        };
        let is_sure = if is_modelled && matches!(field, Field::Name(_) | Field::Text(_)) && self.is_private(object) {
            self.tested_keys.insert(field);
            self.observe(object, field).definite
        } else {
            self.access_object(Use::List, object);
            false
        };
        self.add(
            result,
            Item::Primitives(if is_sure && !self.publishes_classes() { Kinds::TRUE } else { Kinds::BOOLEAN }),
        );
    }

    /// `delete object.field`. The property may now be missing, so the loads that found it also get what it shadowed.
    pub fn delete(&mut self, object: ObjectId, field: Field) {
        let field = if let Field::Index(_) = field { Field::Element } else { field };
        let is_modelled = matches!(self.objects[object].shape, Shape::Plain | Shape::Instance)
            && field.is_public()
            && !(self.tested_keys.contains(&field) && self.slot(object, field).definite)
            && !self.is_marked(object, Marks::INHERITED | Marks::PUBLISHED);
        if !is_modelled {
            return self.escape(object);
        }
        self.objects[object].marks |= Marks::LISTED;
        self.note_write(object, field);
        let slot = self.slot(object, field);
        (slot.definite, slot.mutated, slot.is_untimed, slot.may_be_special) = (false, true, true, true);
        let values = slot.values;
        match self.lookup(object, None, field) {
            Some(lookup) if !lookup.has_accessor() => self.load(object, None, field, values),
            _ => self.escape(object),
        }
    }
}
