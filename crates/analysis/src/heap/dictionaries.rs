//! Dictionaries: plain objects that are stored to under unknown keys.
//!
//! ```js
//! const byName = Object.create(null);
//! byName[user.name] = user;             // every property of `byName` may now hold a user, and no user escapes
//! ```

use super::graph::*;

impl Heap<'_> {
    /// The node for all that is stored in a plain object under unknown keys.
    pub fn entries(&mut self, object: ObjectId) -> Node {
        self.slot(object, Field::Key).values
    }

    /// The node for those keys.
    pub fn keys_of_entries(&mut self, object: ObjectId) -> Node {
        self.slot(object, Field::Uninherited).values
    }

    /// Makes `object` a dictionary, and returns whether that is modelled: no setter may be able to intercept a store.
    fn make_dictionary(&mut self, object: ObjectId) -> bool {
        if self.is_marked(object, Marks::DICTIONARY) {
            return true;
        }
        let inherits_no_setter = self.is_marked(object, Marks::NULL_PROTOTYPE)
            || (self.inherits_standard(Shape::Plain, Field::Any) && !self.standards.has_prototype_key);
        let is_modelled = self.objects[object].shape == Shape::Plain
            && self.objects[object].prototype.is_none()
            && !self.is_marked(object, Marks::HAS_ACCESSOR | Marks::INHERITED | Marks::OF_CLASS)
            && inherits_no_setter;
        if is_modelled {
            self.objects[object].marks |=
                Marks::DICTIONARY | Marks::LISTED | Marks::PROTOTYPE_OBSERVED | Marks::SPREAD_INTO;
            let (entries, all) = (self.entries(object), self.slot(object, Field::Any).values);
            self.flow(entries, all);
            for field in self.objects[object].fields.clone().into_iter().filter(|field| field.is_public()) {
                self.share_entries(object, field);
            }
            self.objects[object].copies.clone().into_iter().for_each(|copy| self.copy_entries(object, copy));
        }
        is_modelled
    }

    /// Lets `field` hold all that is stored under unknown keys, since any of them may name it.
    pub fn share_entries(&mut self, dictionary: ObjectId, field: Field) {
        let (entries, slot) = (self.entries(dictionary), self.slot(dictionary, field));
        (slot.mutated, slot.is_untimed) = (true, true);
        let values = slot.values;
        self.flow(entries, values);
    }

    pub fn store_entry(&mut self, object: ObjectId, key: Node, value: Node) {
        if self.make_dictionary(object) {
            let (keys, entries) = (self.keys_of_entries(object), self.entries(object));
            self.flow(key, keys);
            self.flow(value, entries);
        } else {
            self.escape(object);
            self.add_use(value, Use::Escape);
        }
    }

    pub fn copy_entries(&mut self, dictionary: ObjectId, copy: ObjectId) {
        let (keys, entries) = (self.keys_of_entries(dictionary), self.entries(dictionary));
        self.store_entry(copy, keys, entries);
    }

    /// `delete object[key]` with an unknown key. Any definite property may be missing from now on.
    pub fn delete_entry(&mut self, object: ObjectId) {
        if !self.make_dictionary(object) {
            return self.escape(object);
        }
        self.note_write(object, Field::Any);
        for field in self.objects[object].fields.clone().into_iter().filter(|field| field.is_public()) {
            if self.slot(object, field).definite {
                self.delete(object, field);
            }
        }
    }

    /// The language looks up a symbol that has no [`Field`], such as `Symbol.toPrimitive`. A dictionary may have any
    /// key, so `object` escapes if it has entries.
    pub fn look_up_untracked_symbol(&mut self, object: ObjectId) {
        if self.objects[object].shape == Shape::Plain {
            let entries = self.entries(object);
            self.add_use(entries, Use::EscapeIfAny(object));
        }
    }
}
