//! Strong updates: start-up code sees only the value that it last stored over a property.
//!
//! ```js
//! module.exports = { parse, print };
//! use(module.exports);                 // the later object, and not the one that it replaced
//! ```
//!
//! If nothing has looked at the earlier value, no code ever sees it. That is how TypeScript's `exports.f = void 0`
//! ends.

use super::graph::*;

impl Heap<'_> {
    /// The only value of `node` so far, if it is a singleton plain object or function whose properties are all tracked.
    fn tracked_singleton(&self, node: Node) -> Option<ObjectId> {
        let untracked = Marks::SPREAD_INTO | Marks::PUBLISHED | Marks::OF_CLASS;
        let is_plain = |&object: &ObjectId| matches!(self.objects[object].shape, Shape::Plain | Shape::Function(_));
        self.only_now(node).filter(|&object| {
            is_plain(&object) && self.objects[object].marks & (Marks::UNIQUE | untracked) == Marks::UNIQUE
        })
    }

    /// `object.field = value`, over a property that is there. Returns whether later loads will see just this value.
    pub fn overwrite_now(&mut self, object: Node, field: Field, value: Node) -> bool {
        let Some(object) = self.tracked_singleton(object).filter(|&object| !self.is_marked(object, Marks::LOCKED))
        else {
            return false;
        };
        let is_plain =
            |slot: &&mut Slot| slot.definite && !slot.may_be_read_only && !slot.is_untimed && !slot.is_accessor();
        let Some(&mut Slot { mut values, observed, .. }) = self.slots.get_mut(&(object, field)).filter(is_plain) else {
            return false;
        };
        let is_unseen = !observed && !self.is_marked(object, Marks::LISTED) && !self.throws_own_objects();
        if is_unseen && self.objects[object].shape == Shape::Plain {
            values = self.node();
            self.connect_slot(object, field, values);
        }
        let slot = self.slot(object, field);
        (slot.values, slot.mutated, slot.observed, slot.latest) = (values, true, true, Some(value));
        self.flow(value, values);
        self.note_write(object, field);
        self.overwritten.insert(field);
        true
    }

    /// The value that the last strong update left in a property, if no untimed store may have replaced it.
    pub fn load_now(&mut self, object: Node, field: Field) -> Option<Node> {
        if !self.overwritten.contains(&field) {
            return None;
        }
        self.solve();
        let object = self.tracked_singleton(object)?;
        let slot = self.slots.get_mut(&(object, field)).filter(|slot| !slot.is_untimed)?;
        slot.observed = true;
        self.tested_keys.extend(slot.latest.map(|_| field));
        slot.latest
    }
}
