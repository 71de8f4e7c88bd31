//! The ways to make a typed array of numbers.

use burnish_ir::*;

use super::Step;
use crate::builtins::{Builtin, Operation};
use crate::heap::calls::CallId;
use crate::heap::graph::*;

pub fn is_numeric_array(class: Builtin) -> bool {
    class.parent() == Some(Builtin::TYPED_ARRAY) && !class.path().starts_with("Big")
}

impl Heap<'_> {
    /// `new Uint8Array(source)`.
    pub(super) fn construct_typed_array(&mut self, call: CallId) {
        let (array, source) = (self.returns_typed_array(call), self.argument(call, 0));
        self.add_use(source, Use::Native(Step::Initialize(array)));
    }

    pub(super) fn initialize_typed_array(&mut self, array: ObjectId, source: ObjectId) {
        if let Shape::Array(_) | Shape::TypedArray = self.objects[source].shape {
            let items = self.items_of(self.objects[source].node);
            self.add_use(items, Use::Convert);
        } else {
            // The source may be a buffer, which others share.
            [array, source].into_iter().for_each(|object| self.escape(object));
        }
    }

    /// Models `Uint8Array.from(items, callback)`, and returns whether the call is one of that.
    pub fn call_on_typed_class(&mut self, call: CallId, class: Builtin, name: &str) -> bool {
        let is_modelled = is_numeric_array(class)
            && Builtin::TYPED_ARRAY.member(name).is_some_and(|it| it.operation() == Operation::From)
            && self.facts.trust.inherits_intact(class, name)
            && matches!(self.count(call), Some(1 | 2));
        if is_modelled {
            let items = self.items_from(call);
            self.add_use(items, Use::Convert);
            self.returns_typed_array(call);
        }
        is_modelled
    }

    fn returns_typed_array(&mut self, call: CallId) -> ObjectId {
        let numbers = self.primitives(Kinds::NUMBER);
        self.returns_new(call, Shape::TypedArray, numbers)
    }
}
