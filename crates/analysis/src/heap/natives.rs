//! What built-ins do with the objects that they are given. One that is not listed here hands them to the outside.

use burnish_ir::*;

use super::calls::CallId;
use super::graph::*;
use crate::builtins::{Builtin, Model, Usage};
use crate::operators::result_of;

impl Heap<'_> {
    /// The object of this shape that a built-in makes at a call.
    fn made(&mut self, call: CallId, shape: Shape) -> ObjectId {
        self.calls[call].made.iter().find(|made| made.0 == shape).map(|made| made.1).unwrap_or_else(|| {
            let object = self.allocate(shape);
            self.calls[call].made.push((shape, object));
            object
        })
    }

    /// The call returns a new object with these elements.
    fn returns_new(&mut self, call: CallId, shape: Shape, elements: Node) -> ObjectId {
        let object = self.made(call, shape);
        self.append(object, elements);
        self.add(self.calls[call].result, Item::Object(object));
        object
    }

    fn returns(&mut self, call: CallId, value: Node) {
        self.add_use(value, Use::Flow(self.calls[call].result, Kinds::ANY));
    }

    fn returns_kinds(&mut self, call: CallId, kinds: Kinds) {
        self.add(self.calls[call].result, Item::Primitives(kinds));
    }

    fn converts_arguments(&mut self, call: CallId, from: usize) {
        let args = self.arguments_from(call, from);
        self.add_use(args, Use::Convert);
    }

    fn items_of(&mut self, iterable: Node) -> Node {
        let items = self.node();
        self.add_use(iterable, Use::Iterate(None, items));
        items
    }

    fn count(&self, call: CallId) -> Option<usize> {
        self.calls[call].rest.is_none().then_some(self.calls[call].args.len())
    }

    /// A function that only looks at its arguments or converts them, and gives a primitive.
    fn call_simple(&mut self, call: CallId, model: Model) -> bool {
        let usages = || model.arguments.iter().chain([&model.rest]);
        let result = result_of(model);
        let is_simple = !model.writes_heap
            && !result.may_be(Kinds::ANY_OBJECT)
            && usages()
                .all(|usage| matches!(usage, Usage::Ignores | Usage::Inspects | Usage::ToNumber | Usage::ToString));
        if is_simple {
            if usages().any(|usage| matches!(usage, Usage::ToNumber | Usage::ToString)) {
                let looked_at = if model.rest == Usage::Ignores && self.count(call).is_some() {
                    model.arguments.len()
                } else {
                    usize::MAX
                };
                let args: Vec<Node> =
                    self.calls[call].args.iter().take(looked_at).copied().chain(self.calls[call].rest).collect();
                args.into_iter().for_each(|arg| self.add_use(arg, Use::Convert));
            }
            self.returns_kinds(call, result.kinds());
        }
        is_simple
    }

    pub fn call_builtin(&mut self, call: CallId, builtin: Builtin) {
        if !builtin.call_model().is_some_and(|model| self.call_simple(call, model))
            && !self.call_static(call, builtin.path())
        {
            self.call_outside(call, self.unknown());
        }
    }

    /// Returns whether the function is modelled. It is known to be called on its own holder, or not to care.
    pub fn call_static(&mut self, call: CallId, path: &str) -> bool {
        let (first, second) = (self.argument(call, 0), self.argument(call, 1));
        let (strings, undefined, numbers) =
            (self.primitives(Kinds::STRING), self.primitives(Kinds::UNDEFINED), self.primitives(Kinds::NUMBER));
        match (path, self.count(call)) {
            ("JSON.stringify", Some(1)) => {
                self.add_use(first, Use::Serialize);
                self.returns_kinds(call, Kinds::STRING | Kinds::UNDEFINED);
            }
            ("Object.keys", _) => {
                self.add_use(first, Use::List);
                self.returns_new(call, Shape::Array(0), strings);
            }
            ("Object.values" | "Object.entries", _) => {
                let mut items = self.node();
                self.add_use(first, Use::Enumerate(items));
                if path == "Object.entries" {
                    let pair = self.tuple(&[strings, items]);
                    items = self.objects[pair].node;
                }
                self.returns_new(call, Shape::Array(0), items);
            }
            ("Array.from", Some(count @ (1 | 2))) => {
                let items = self.items_of(first);
                let mapped = if count == 2 { self.invoke(second, undefined, vec![items, numbers]) } else { items };
                // The second argument may turn out to be `undefined`.
                let elements = self.union([mapped]);
                if count == 2 && self.may_be_missing(call, 1) {
                    self.flow(items, elements);
                }
                self.returns_new(call, Shape::Array(0), elements);
            }
            ("Map.groupBy", Some(2)) if !self.reflects => {
                let items = self.items_of(first);
                let (keys, group) =
                    (self.invoke(second, undefined, vec![items, numbers]), self.made(call, Shape::Array(0)));
                self.append(group, items);
                let map = self.returns_new(call, Shape::Map, self.objects[group].node);
                let slot = self.slot(map, Field::Key).values;
                self.flow(keys, slot);
            }
            _ => return false,
        }
        true
    }

    /// Whether an argument is anything but a function that is written right there.
    fn may_be_missing(&self, call: CallId, position: usize) -> bool {
        let node = self.calls[call].args[position];
        !self.nodes[node]
            .objects
            .first()
            .is_some_and(|&object| self.objects[object].node == node && object != self.outside)
    }

    pub fn construct_builtin(&mut self, call: CallId, builtin: Builtin) {
        let first = self.argument(call, 0);
        match (builtin.path(), self.count(call)) {
            ("Array", Some(0 | 1)) => {
                let (holes, given) = (self.primitives(HOLE), self.filtered(first, Kinds::ANY - Kinds::NUMBER));
                let elements = self.union([holes, given]);
                self.returns_new(call, Shape::Array(0), elements);
            }
            ("Set", Some(_)) if !self.reflects => {
                let items = self.items_of(first);
                self.returns_new(call, Shape::Set, items);
            }
            ("Map", Some(_)) if !self.reflects => {
                let (pairs, values) = (self.items_of(first), self.node());
                let map = self.returns_new(call, Shape::Map, values);
                let keys = self.slot(map, Field::Key).values;
                self.access(pairs, Field::Index(0), keys, false);
                self.access(pairs, Field::Index(1), values, false);
            }
            // Given anything but a length, it may be a view of memory that others share.
            (path, Some(1)) if is_numeric_array(path) && !self.reflects => {
                let (array, other) = (self.made(call, Shape::TypedArray), self.filtered(first, Kinds::ANY_OBJECT));
                self.add(self.calls[call].result, Item::Object(array));
                self.add_use(other, Use::SpreadInto(array));
                self.add_use(other, Use::Escape);
            }
            _ => self.call_outside(call, self.unknown()),
        }
    }

    pub fn call_on_primitives(&mut self, call: CallId, field: Field, kinds: Kinds) {
        let prototypes = [(Kinds::STRING, Builtin::STRING_PROTOTYPE), (Kinds::NUMBER, Builtin::NUMBER_PROTOTYPE)];
        let name = if let Field::Name(name) = field { &self.program.atoms[name] } else { "" };
        let mut left = kinds & (Kinds::ANY - Kinds::NULLISH);
        for (own, prototype) in prototypes.into_iter().filter(|&(own, _)| kinds.intersects(own)) {
            if prototype.member(name).and_then(Builtin::call_model).is_some_and(|model| self.call_simple(call, model)) {
                left -= own;
            } else if (own, name, self.count(call)) == (Kinds::STRING, "split", Some(1)) {
                // Only an object can take the call over.
                let (separator, strings) = (self.argument(call, 0), self.primitives(Kinds::STRING));
                let takers = self.filtered(separator, Kinds::ANY_OBJECT);
                let parts = self.returns_new(call, Shape::Array(0), strings);
                self.add_use(takers, Use::SpreadInto(parts));
                self.add_use(takers, Use::Escape);
                left -= own;
            }
        }
        self.add_unknown(self.calls[call].callees);
        if !left.is_empty() {
            self.call_outside(call, self.unknown());
        }
    }

    /// Returns whether this is a modelled method of an array, a map or a set.
    pub fn call_on_collection(&mut self, call: CallId, field: Field, object: ObjectId) -> bool {
        let Field::Name(name) = field else { return false };
        let name = &self.program.atoms[name];
        let is_modelled = match self.objects[object].shape {
            Shape::Array(_) => self.call_on_array(call, name, object) || self.call_back_from_array(call, name, object),
            Shape::Map | Shape::Set => self.call_on_map(call, name, object),
            Shape::TypedArray => self.call_on_typed_array(call, name, object),
            _ => false,
        };
        if is_modelled {
            self.add_unknown(self.calls[call].callees);
        }
        is_modelled
    }

    fn call_on_array(&mut self, call: CallId, name: &str, array: ObjectId) -> bool {
        let (elements, this) = (self.elements(array), self.objects[array].node);
        let (all, first) = (self.arguments_from(call, 0), self.argument(call, 0));
        match name {
            "push" | "unshift" => {
                if name == "unshift" {
                    self.shuffle(array, false);
                }
                self.append(array, all);
                self.returns_kinds(call, Kinds::NUMBER);
            }
            "pop" | "shift" | "at" => {
                if name == "at" {
                    self.converts_arguments(call, 0)
                } else {
                    self.shuffle(array, true)
                }
                self.returns(call, elements);
                self.returns_kinds(call, Kinds::UNDEFINED);
            }
            "slice" | "splice" => {
                for position in 0..2 {
                    let bound = self.argument(call, position);
                    self.add_use(bound, Use::Convert);
                }
                if name == "splice" {
                    let added = self.arguments_from(call, 2);
                    self.shuffle(array, true);
                    self.append(array, added);
                }
                self.returns_new(call, Shape::Array(0), elements);
            }
            "reverse" | "fill" => {
                self.shuffle(array, false);
                if name == "fill" {
                    self.append(array, first);
                    self.converts_arguments(call, 1);
                }
                self.returns(call, this);
            }
            "sort" | "toSorted" if self.count(call).is_some() => {
                let (items, undefined) = (self.filtered(elements, Kinds::ANY), self.primitives(Kinds::UNDEFINED));
                let order = self.invoke(first, undefined, vec![items, items]);
                self.add_use(order, Use::Convert);
                if self.count(call) == Some(0) || self.may_be_missing(call, 0) {
                    self.add_use(items, Use::Convert);
                }
                if name == "toSorted" {
                    self.returns_new(call, Shape::Array(0), items);
                } else {
                    self.shuffle(array, false);
                    self.returns(call, this);
                }
            }
            "includes" | "indexOf" | "lastIndexOf" => {
                self.converts_arguments(call, 1);
                self.returns_kinds(call, if name == "includes" { Kinds::BOOLEAN } else { Kinds::NUMBER });
            }
            "join" => {
                [all, elements].into_iter().for_each(|node| self.add_use(node, Use::Convert));
                self.returns_kinds(call, Kinds::STRING);
            }
            "flat" if self.count(call) == Some(0) => {
                let flat = self.node();
                self.add_use(elements, Use::Flatten(flat));
                self.returns_new(call, Shape::Array(0), flat);
            }
            "entries" => {
                let indices = self.primitives(Kinds::NUMBER);
                let pairs = self.entries_of(array, indices, elements);
                self.returns_new(call, Shape::Iterator, pairs);
            }
            _ => return false,
        }
        true
    }

    fn call_back_from_array(&mut self, call: CallId, name: &str, array: ObjectId) -> bool {
        let is_reduction = matches!(name, "reduce" | "reduceRight");
        let skips_holes = is_reduction || matches!(name, "forEach" | "map" | "filter" | "flatMap" | "some" | "every");
        let Some(count) = self
            .count(call)
            .filter(|_| skips_holes || matches!(name, "find" | "findLast" | "findIndex" | "findLastIndex"))
        else {
            return false;
        };
        let (elements, callback, second) = (self.elements(array), self.argument(call, 0), self.argument(call, 1));
        let (index, undefined) = (self.primitives(Kinds::NUMBER), self.primitives(Kinds::UNDEFINED));
        // The callback may shrink the array, and the searches then read past its end.
        let items = self.filtered(elements, Kinds::ANY);
        if !skips_holes {
            self.flow(undefined, items);
        }
        let mut args = vec![items, index, self.objects[array].node];
        if is_reduction {
            let total = self.union([if count > 1 { second } else { items }]);
            args.insert(0, total);
            let next = self.invoke(callback, undefined, args);
            self.flow(next, total);
            self.returns(call, total);
            return true;
        }
        let outcome = self.invoke(callback, second, args);
        match name {
            "forEach" => self.returns_kinds(call, Kinds::UNDEFINED),
            "some" | "every" => self.returns_kinds(call, Kinds::BOOLEAN),
            "findIndex" | "findLastIndex" => self.returns_kinds(call, Kinds::NUMBER),
            "find" | "findLast" => self.returns(call, items),
            "filter" => _ = self.returns_new(call, Shape::Array(0), items),
            "map" => {
                let mapped = self.returns_new(call, Shape::Array(0), outcome);
                let (holes, kept) = (self.filtered(elements, HOLE), self.elements(mapped));
                self.flow(holes, kept);
            }
            _ => {
                let flat = self.node();
                self.add_use(outcome, Use::Flatten(flat));
                self.returns_new(call, Shape::Array(0), flat);
            }
        }
        true
    }

    fn call_on_map(&mut self, call: CallId, name: &str, object: ObjectId) -> bool {
        let is_map = self.objects[object].shape == Shape::Map;
        let (values, this) = (self.elements(object), self.objects[object].node);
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
            ("entries", true) => {
                let pairs = self.entries_of(object, keys, values);
                self.returns_new(call, Shape::Iterator, pairs);
            }
            _ => return false,
        }
        // A key of -0 is kept as 0.
        let zeros = self.filtered(keys, Kinds::OTHER_NUMBER);
        let (op, right) = (BinaryOp::BitOr, self.primitives(Kinds::INT32));
        self.add_use(zeros, Use::Operand { op, left: zeros, right, result: keys });
        true
    }

    fn call_on_typed_array(&mut self, call: CallId, name: &str, array: ObjectId) -> bool {
        match name {
            "fill" | "subarray" | "slice" => {
                self.converts_arguments(call, 0);
                self.returns(call, self.objects[array].node);
            }
            "set" => {
                let (source, read) = (self.argument(call, 0), self.node());
                [Field::Name(Atom::LENGTH), Field::Element]
                    .into_iter()
                    .for_each(|field| self.access(source, field, read, false));
                self.add_use(read, Use::Convert);
                self.converts_arguments(call, 1);
                self.returns_kinds(call, Kinds::UNDEFINED);
            }
            _ => return false,
        }
        true
    }
}

fn is_numeric_array(path: &str) -> bool {
    path.ends_with("Array") && ["Int", "Uint", "Float"].iter().any(|prefix| path.starts_with(prefix))
}
