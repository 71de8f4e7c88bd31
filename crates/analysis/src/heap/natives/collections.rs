//! The methods of maps and sets.

use burnish_ir::*;

use crate::heap::calls::CallId;
use crate::heap::graph::*;

impl Heap<'_> {
    pub fn call_on_map(&mut self, call: CallId, name: &str, object: ObjectId, this: Node) -> bool {
        let is_map = self.objects[object].shape == Shape::Map;
        let values = self.elements(object);
        let keys = if is_map { self.slot(object, Field::Key).values } else { values };
        let (first, second) = (self.argument(call, 0), self.argument(call, 1));
        match (name, is_map) {
            ("has" | "delete", _) => self.returns_kinds(call, Kinds::BOOLEAN),
            ("clear", _) => self.returns_kinds(call, Kinds::UNDEFINED),
            ("get", true) => {
                self.returns(call, values);
                self.returns_kinds(call, Kinds::UNDEFINED);
            }
            ("set", true) | ("add", false) => {
                self.flow(first, keys);
                if is_map {
                    self.flow(second, values);
                }
                self.returns(call, this);
            }
            ("keys" | "values", _) => {
                _ = self.returns_new(call, Shape::Iterator, if name == "keys" { keys } else { values })
            }
            ("forEach", _) => {
                self.invoke(first, second, vec![values, keys, this]);
                self.returns_kinds(call, Kinds::UNDEFINED);
            }
            ("entries", _) => {
                let pairs = self.entries_of(object, keys, values);
                self.returns_new(call, Shape::Iterator, pairs);
            }
            _ => return false,
        }
        self.normalize_zero(keys);
        true
    }

    /// A key of -0 is kept as 0.
    pub(super) fn normalize_zero(&mut self, keys: Node) {
        let zeros = self.filtered(keys, Kinds::OTHER_NUMBER);
        let (op, right) = (BinaryOp::BitOr, self.primitives(Kinds::INT32));
        self.add_use(zeros, Use::Operand { op, left: zeros, right, result: keys });
    }
}
