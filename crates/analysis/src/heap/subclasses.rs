//! Classes that extend `Map` or `Set`. Each instance is an ordinary one, and keeps its entries in a collection that no
//! code sees.
//!
//! ```js
//! class Counter extends Map { add(key) { this.set(key, (this.get(key) ?? 0) + 1); } }
//! ```

use burnish_ir::*;

use super::access::Lookup;
use super::calls::CallId;
use super::graph::*;
use super::records::passes_on;
use crate::builtins::Operation;

impl Heap<'_> {
    /// The kind of collection that a class is if it extends `parent`, provided that this is modelled.
    pub fn collection_of(&self, parent: Item) -> Option<Shape> {
        let Item::Object(parent) = parent else { return None };
        match self.objects[parent].shape {
            _ if !self.standards.holds_for(Shape::Map) => None,
            Shape::Builtin(class) if class.path() == "Map" => Some(Shape::Map),
            Shape::Builtin(class) if class.path() == "Set" => Some(Shape::Set),
            _ => None,
        }
    }

    /// The kind of collection that `object` is, if its prototype chain ends in a subclass of `Map` or `Set`.
    pub fn inherited_collection(&self, object: ObjectId) -> Option<Shape> {
        if self.classes.collections.is_empty() {
            return None;
        }
        self.classes.collections.get(&self.chain(object).last()?).copied()
    }

    /// Runs the `Map` or `Set` constructor for `instance`. Any arguments escape, with the instance, since the
    /// constructor would pass them to the subclass's own `set` or `add`.
    pub fn construct_collection(&mut self, call: CallId, instance: ObjectId) {
        if !self.calls[call].args.is_empty() || self.calls[call].rest.is_some() {
            self.escape(instance);
            self.call_outside(call, self.unknown());
        }
    }

    /// Makes an instance of such a subclass escape if `action` is not modelled for it. Other files may have given the
    /// standard prototype any method, which the language would call.
    pub fn check_use_of_collection(&mut self, action: Use, object: ObjectId) {
        let is_modelled = match action {
            Use::Load { .. } | Use::Store { .. } | Use::Define { .. } | Use::Method { .. } | Use::Key(..) => true,
            Use::Borrow(..) | Use::Inherit(..) | Use::Iterate(..) | Use::Inherits(..) | Use::Escape => true,
            _ => passes_on(action),
        };
        if !is_modelled && self.inherited_collection(object).is_some() {
            self.escape(object);
        }
    }

    /// Whether a key is that of a standard getter, which takes no store.
    pub fn is_inherited_getter(&self, object: ObjectId, field: Field) -> bool {
        self.spelling(field) == "size" && self.inherited_collection(object).is_some()
    }

    /// The end of a look-up that has come to the standard prototype.
    pub fn lookup_in_collections(&mut self, shape: Shape, field: Field, mut lookup: Lookup) -> Option<Lookup> {
        let method = shape.standard_prototype().member(self.spelling(field));
        match field {
            _ if !self.inherits_standard(shape, field) || field == Field::Name(Atom::PROTO) => return None,
            Field::Name(_) if self.spelling(field) == "size" => {
                (lookup.also, lookup.is_uncertain) = (Kinds::NUMBER | Kinds::UNDEFINED, true)
            }
            Field::Name(name) if method.is_some_and(|it| matches!(it.operation(), Operation::Method(_))) => {
                lookup.standard = Some(self.standard(Shape::Inherited(name, shape == Shape::Map)))
            }
            Field::Name(_) | Field::Text(_) => lookup.standard = Some(self.unknown()),
            Field::Symbol(WellKnown::Iterator) => lookup.standard = Some(self.protocol(WellKnown::Iterator)),
            Field::Private(_) => lookup.is_uncertain = true,
            _ => return None,
        }
        Some(lookup)
    }

    /// Calls a standard method of `Map`, or else of `Set`, on `receiver`.
    pub fn call_inherited(&mut self, call: CallId, field: Field, is_of_maps: bool, receiver: Item) {
        let shape = if is_of_maps { Shape::Map } else { Shape::Set };
        let is_modelled = matches!(receiver, Item::Object(object) if self.objects[object].shape == Shape::Instance
            && self.inherited_collection(object) == Some(shape)
            && self.call_on_subclass(call, field, object, shape));
        if !is_modelled {
            let receiver = self.node_of(receiver);
            self.call_outside(call, receiver);
        }
    }

    /// Returns whether the method is modelled.
    pub fn call_on_subclass(&mut self, call: CallId, field: Field, instance: ObjectId, shape: Shape) -> bool {
        let entries = self.classes.entries.get(&instance).copied().unwrap_or_else(|| {
            let entries = self.allocate(shape);
            self.classes.entries.insert(instance, entries);
            self.relate(instance, entries);
            entries
        });
        match field {
            Field::Name(name) => self.call_on_collection(call, name, entries, self.objects[instance].node),
            _ => field == Field::Symbol(WellKnown::Iterator) && self.iterator_of(call, entries),
        }
    }
}
