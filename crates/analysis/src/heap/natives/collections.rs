//! The methods of arrays, typed arrays, maps and sets, by their [`Signature`]s.

use burnish_ir::*;

use super::Step;
use crate::builtins::operators::result_of;
use crate::builtins::{Arguments, Builtin, Callback, Change, Gives, Items, Operation, Signature};
use crate::heap::calls::CallId;
use crate::heap::graph::*;

/// A call of a method on one collection.
#[derive(Clone, Copy)]
struct MethodCall {
    call: CallId,
    collection: ObjectId,
    /// The collection, or the instance of a [subclass](crate::heap::subclasses) that keeps its entries there.
    this: Node,
}

impl Heap<'_> {
    /// Models a call of the standard method `name` of a collection or a regular expression. Returns whether it could.
    pub fn call_on_collection(&mut self, call: CallId, name: Atom, collection: ObjectId, this: Node) -> bool {
        let prototype = match self.objects[collection].shape {
            Shape::Arguments => Builtin::ARRAY_PROTOTYPE,
            shape => shape.standard_prototype(),
        };
        let Some(method) = prototype.member(&self.program.atoms[name]) else { return false };
        let is_replaced = self.objects[collection].shape == Shape::TypedArray
            && !self.facts.trust.is_intact_everywhere(&self.program.atoms[name]);
        match method.operation() {
            _ if is_replaced => return false,
            Operation::Method(signature) if self.has_clear_arguments(call, signature) => {
                self.follow_signature(MethodCall { call, collection, this }, method, signature)
            }
            Operation::CopyFrom => self.copy_from_list(call, collection),
            Operation::Test | Operation::Exec => self.match_by_regexp(call, collection, method.operation()),
            _ => return false,
        }
        true
    }

    /// Whether the number of arguments is known, where that decides what the method does.
    fn has_clear_arguments(&self, call: CallId, signature: Signature) -> bool {
        match signature {
            Signature { gives: Gives::Array(Items::Flattened), .. } => self.count(call) == Some(0),
            Signature { callback: Some(Callback::Compare | Callback::Reduce), .. } => self.count(call).is_some(),
            _ => true,
        }
    }

    fn follow_signature(&mut self, site: MethodCall, method: Builtin, signature: Signature) {
        let MethodCall { call, collection, this } = site;
        let elements = self.elements(collection);
        if let Some(converted) = self.arguments_in(call, signature.converts) {
            self.add_use(converted, Use::Convert);
            if signature.change.is_some() || matches!(signature.gives, Gives::Array(_)) {
                self.add_use(converted, Use::Native(Step::Interrupt(collection)));
            }
        }
        if signature.converts_elements {
            self.add_use(elements, Use::Convert);
        }
        let outcomes = signature.callback.map(|callback| self.run_callback(site, callback));
        let mut keeper = collection;
        if signature.gives == Gives::View {
            outcomes.into_iter().for_each(|outcomes| self.add_use(outcomes, Use::Convert));
        }
        match signature.gives {
            Gives::Primitive => {
                self.returns_kinds(call, result_of(method.call_model().expect("a method is a function")).kinds())
            }
            Gives::Receiver | Gives::View => self.returns(call, this),
            Gives::Element => {
                self.returns(call, elements);
                self.returns_kinds(call, Kinds::UNDEFINED);
            }
            Gives::Total => outcomes.into_iter().for_each(|total| self.returns(call, total)),
            Gives::Array(items) => keeper = self.returns_items(site, Shape::Array(0), items, outcomes),
            Gives::Iterator(items) => keeper = self.returns_items(site, Shape::Iterator, items, outcomes),
        }
        if let Some(change) = signature.change {
            keeper = collection;
            self.change(collection, change);
        }
        if let Some(kept) = self.arguments_in(call, signature.keeps) {
            self.append(keeper, kept);
            if signature.keeps_key {
                let (key, keys) = (self.argument(call, 0), self.keys_in(collection));
                self.flow(key, keys);
                self.normalize_zero(keys);
            }
        }
    }

    fn change(&mut self, collection: ObjectId, change: Change) {
        self.note_write(collection, Field::Element);
        match change {
            Change::Append => {}
            Change::Rearrange => self.shuffle(collection, false),
            Change::Remove => self.shrink(collection),
        }
    }

    /// The values of some arguments, or `None` if none of them can be there.
    fn arguments_in(&mut self, call: CallId, Arguments { start, end }: Arguments) -> Option<Node> {
        let Some(end) = end else { return Some(self.arguments_from(call, start.into())) };
        let given: Vec<Node> = (start..end).map(|position| self.argument(call, position.into())).collect();
        match given[..] {
            [] => None,
            [only] => Some(only),
            _ => Some(self.union(given)),
        }
    }

    fn keys_in(&mut self, collection: ObjectId) -> Node {
        match self.objects[collection].shape {
            Shape::Map | Shape::WeakMap => self.slot(collection, Field::Key).values,
            Shape::Set => self.elements(collection),
            _ => self.primitives(Kinds::NUMBER),
        }
    }

    /// The elements of a collection, with `undefined` for a hole.
    fn elements_read(&mut self, collection: ObjectId) -> Node {
        let elements = self.elements(collection);
        self.filtered(elements, Kinds::ANY)
    }

    /// Returns the node of what the callback returns, which for a reduction has the initial value too.
    fn run_callback(&mut self, MethodCall { call, collection, this }: MethodCall, callback: Callback) -> Node {
        let (function, second) = (self.argument(call, 0), self.argument(call, 1));
        let (items, keys) = (self.elements_read(collection), self.keys_in(collection));
        let undefined = self.primitives(Kinds::UNDEFINED);
        match callback {
            Callback::Visit => self.invoke(function, second, vec![items, keys, this]),
            Callback::Find => {
                // The callback may shrink the array, and the search then reads past its end.
                self.flow(undefined, items);
                self.invoke(function, second, vec![items, keys, this])
            }
            Callback::Compare => {
                self.interrupt(collection);
                if self.count(call) == Some(0) || self.may_be_missing(call, 0) {
                    self.add_use(items, Use::Convert);
                }
                let order = self.invoke(function, undefined, vec![items, items]);
                self.add_use(order, Use::Convert);
                order
            }
            Callback::Reduce => {
                let total = self.union([if self.count(call) > Some(1) { second } else { items }]);
                let next = self.invoke(function, undefined, vec![total, items, keys, this]);
                self.flow(next, total);
                total
            }
        }
    }

    /// The call returns a new array or iterator of these items.
    fn returns_items(&mut self, site: MethodCall, shape: Shape, items: Items, outcomes: Option<Node>) -> ObjectId {
        let MethodCall { call, collection, .. } = site;
        let elements = self.elements(collection);
        let outcomes = || outcomes.expect("the signature has a callback");
        let contents = match items {
            Items::Elements => self.elements_read(collection),
            Items::Section | Items::Concatenation => elements,
            Items::Flattened => self.derived(elements, Use::Flatten),
            Items::Keys => self.keys_in(collection),
            Items::Entries => {
                let keys = self.keys_in(collection);
                self.entries_of(collection, keys, elements)
            }
            Items::Outcomes => {
                let holes = [self.filtered(elements, HOLE), self.vacated(collection)];
                self.union(holes.into_iter().chain([outcomes()]))
            }
            Items::FlattenedOutcomes => self.derived(outcomes(), Use::Flatten),
        };
        let made = self.returns_new(call, shape, contents);
        if items == Items::Concatenation {
            let all = self.arguments_from(call, 0);
            self.add_use(all, Use::Native(Step::Concatenate(made)));
        }
        made
    }

    /// `typedArray.set(list, offset)`.
    fn copy_from_list(&mut self, call: CallId, array: ObjectId) {
        let (source, read) = (self.argument(call, 0), self.node());
        [Field::Name(Atom::LENGTH), Field::Element]
            .into_iter()
            .for_each(|field| self.access(source, field, read, false));
        self.add_use(read, Use::Convert);
        self.converts_arguments(call, 1);
        self.change(array, Change::Rearrange);
        self.returns_kinds(call, Kinds::UNDEFINED);
    }

    /// A key of -0 is kept as 0.
    pub(super) fn normalize_zero(&mut self, keys: Node) {
        let zeros = self.filtered(keys, Kinds::OTHER_NUMBER);
        let (op, right) = (BinaryOp::BitOr, self.primitives(Kinds::INT32));
        self.add_use(zeros, Use::Operand { op, left: zeros, right, result: keys });
    }

    /// Adds one argument of `concat` to its result. No object of the file's own asks to be spread, or it would have
    /// escaped.
    pub(super) fn concatenate(&mut self, result: ObjectId, item: Item) {
        let added = match item {
            Item::Object(object) if object == self.outside || self.objects[object].shape.is_standard() => {
                let either = [self.unknown(), self.primitives(HOLE)];
                self.union(either)
            }
            Item::Object(object) if matches!(self.objects[object].shape, Shape::Array(_)) => self.elements(object),
            Item::Object(object) if !self.inherits_all(object, &["@@isConcatSpreadable"]) => {
                return [object, result].into_iter().for_each(|it| self.escape(it));
            }
            Item::Object(object) => {
                // A dictionary may ask to be spread.
                if self.objects[object].shape == Shape::Plain {
                    let entries = self.entries(object);
                    self.add_use(entries, Use::EscapeIfAny(result));
                }
                self.objects[object].node
            }
            item => self.node_of(item),
        };
        self.append(result, added);
    }
}
