//! Arrays, maps, sets and iterators.
//!
//! All that a collection holds counts as its elements, in one node. A short array literal also keeps them apart by
//! position, and a map has a second node for its keys.

use super::calls::{Call, CallKind};
use super::conversions::Intent;
use super::graph::{Graph, Node, Operand, Use};
use super::keys::Field;
use super::marks::Flags;
use super::objects::{Access, ItemId, Kind};
use crate::builtins::{Builtin, Callback, Change, Gives, Items, Operation, Signature};

impl<'a> Graph<'a> {
    /// A new collection with this prototype, and the node for its elements.
    pub fn collection(&mut self, prototype: Builtin) -> (ItemId, Node) {
        let item = self.allocate(Kind::Collection(prototype));
        (item, self.slot(item, Field::Index))
    }

    /// A new array of these values.
    pub fn array_of(&mut self, values: impl Into<Operand<'a>>) -> ItemId {
        let (array, elements) = self.collection(Builtin::ARRAY_PROTOTYPE);
        self.flow(values, elements);
        array
    }

    /// A new array with these values in this order.
    pub fn tuple(&mut self, values: &[Operand<'a>]) -> ItemId {
        let (array, elements) = self.collection(Builtin::ARRAY_PROTOTYPE);
        values.iter().for_each(|&value| self.flow(value, elements));
        if values.len() > 1 && Field::at(values.len() - 1) != Field::Index {
            self.objects.items[array].positions = values.len() as u8;
            values.iter().enumerate().for_each(|(position, &value)| self.define(array, Field::at(position), value));
        }
        array
    }

    /// After this, any element of an array may be at any position.
    pub fn shuffle(&mut self, array: ItemId) {
        let positions = std::mem::take(&mut self.objects.items[array].positions);
        for position in 0..positions {
            let (elements, slot) = (self.slot(array, Field::Index), self.slot(array, Field::At(position)));
            self.flow(elements, slot);
        }
    }

    /// Adds to `result` what iterating over `item` yields at `position`, or anywhere for [`Field::Index`].
    pub fn iterate(&mut self, item: ItemId, position: Field, result: Node) {
        let kind = self.kind(item);
        match kind {
            Kind::Collection(Builtin::MAP_PROTOTYPE) => {
                let entry = self.slot(item, Field::Entry);
                if self.calls.first_time(item, entry) {
                    let pair = [Field::Key, Field::Index].map(|field| Operand::Node(self.slot(item, field)));
                    let pair = self.tuple(&pair);
                    self.flow(pair, entry);
                }
                self.flow(entry, result);
            }
            Kind::Collection(_) => self.access_item(item, position, Access::Load(result)),
            Kind::Name(..) => self.add_marks(result, Flags::UNKNOWN),
            // The steps of an iterator of the file's own are not followed.
            _ => {
                self.escape_item(item);
                self.access_item(item, Field::Index, Access::Load(result));
            }
        }
    }

    /// Adds `item` to `result`, with its elements if it may be an array or ask to be spread.
    pub fn flatten(&mut self, item: ItemId, result: Node) {
        self.add_item(result, item);
        let field = match self.kind(item) {
            Kind::Collection(Builtin::ARRAY_PROTOTYPE) => Field::Index,
            Kind::Plain if self.program.atoms.find("isConcatSpreadable").is_some() => Field::Index,
            Kind::Plain if self.objects.items[item].parent.is_some() => Field::Entry,
            _ => return,
        };
        self.access_item(item, field, Access::Load(result));
    }

    pub fn construct_collection(&mut self, class: Builtin, call: Call<'a>) {
        let (collection, elements) = self.collection(class.member("prototype").expect("it is a class"));
        let items = self.derived(self.argument(call, 0), Use::Iterate);
        let is_map = class.path().ends_with("Map");
        let keys = if is_map { self.slot(collection, Field::Key) } else { elements };
        if is_map {
            self.apply(items, Use::Access(Field::At(0), Access::Load(keys)));
            self.apply(items, Use::Access(Field::At(1), Access::Load(elements)));
        } else {
            self.flow(items, elements);
        }
        self.fill_instance(call, Field::Key, keys.into());
        self.fill_instance(call, Field::Index, elements.into());
        self.flow(collection, call.result);
    }

    /// When a subclass calls the constructor of a collection, its instance gets the contents.
    pub fn fill_instance(&mut self, call: Call<'a>, field: Field, values: Operand<'a>) {
        if call.kind != CallKind::Plain {
            self.store(call.this, Operand::Field(field), values);
        }
    }

    /// `Array.from` or `Array.of`.
    pub fn make_array(&mut self, operation: Operation, call: Call<'a>) {
        let arguments = self.arguments(call);
        let elements = if operation == Operation::Of {
            self.union(arguments)
        } else {
            let items = self.derived(self.argument(call, 0), Use::Iterate);
            if arguments.len() > 1 { self.call_back(call, 1, &[items.into(), Operand::Number]) } else { items }
        };
        let array = self.array_of(elements);
        self.flow(array, call.result);
    }

    pub fn step_iterator(&mut self, call: Call<'a>) {
        self.escape(self.argument(call, 0));
        let items = self.load_field(call.this, Field::Index);
        let (step, value) = (self.allocate(Kind::Plain), self.names.intern("value"));
        self.define(step, Field::Name(value), items.into());
        self.flow(step, call.result);
    }

    pub fn call_on_collection(&mut self, signature: Signature, call: Call<'a>) {
        let (this, first, result) = (call.this, self.argument(call, 0), call.result);
        let positional = self.positional(call).len();
        let is_kept = |position: usize| signature.keeps.contains(position) || position >= positional;
        let kept: Vec<Operand<'a>> = match signature.keeps.is_empty() {
            true => Vec::new(),
            false => self.arguments(call).into_iter().enumerate().filter(|it| is_kept(it.0)).map(|it| it.1).collect(),
        };
        if signature.keeps_key {
            self.store(this, Operand::Field(Field::Key), first);
        }
        if let Some(change) = signature.change {
            kept.iter().for_each(|&value| self.store(this, Operand::Number, value));
            if change != Change::Append {
                self.apply(this, Use::Shuffle);
            }
        }
        if signature.converts_elements {
            let elements = self.load_field(this, Field::Index);
            self.stringify(elements.into(), Intent::Plain);
            self.stringify(first, Intent::Ambiguous);
            return self.add_marks(result, Flags::UNKNOWN);
        }
        let outcomes = signature.callback.map(|callback| self.run_callback(callback, call));
        match signature.gives {
            Gives::Total => {}
            Gives::Primitive => self.add_marks(result, Flags::NUMBER),
            Gives::Receiver | Gives::View => self.flow(this, result),
            Gives::Element => self.apply(this, Use::Access(Field::Index, Access::Load(result))),
            Gives::Array(items) | Gives::Iterator(items) => {
                let is_array = matches!(signature.gives, Gives::Array(_));
                let prototype = if is_array { Builtin::ARRAY_PROTOTYPE } else { Builtin::ARRAY_ITERATOR_PROTOTYPE };
                let ((made, elements), items) = (self.collection(prototype), self.items_given(items, call, outcomes));
                kept.into_iter().chain([items]).for_each(|value| self.flow(value, elements));
                self.flow(made, result);
            }
        }
    }

    /// Returns the node of what the callback returns. That of a reduction is the call's result.
    fn run_callback(&mut self, callback: Callback, call: Call<'a>) -> Node {
        let (this, elements) = (call.this, self.load_field(call.this, Field::Index).into());
        match callback {
            Callback::Visit | Callback::Find => {
                let keys = self.keys_in(this);
                self.call_back(call, 0, &[elements, keys, this])
            }
            Callback::Compare => self.call_back(call, 0, &[elements, elements]),
            Callback::Reduce => {
                let start = if self.positional(call).len() > 1 { Operand::Nullish } else { elements };
                let next = self.call_back(call, 0, &[call.result.into(), elements, Operand::Number, this]);
                [start, self.argument(call, 1), next.into()].into_iter().for_each(|it| self.flow(it, call.result));
                call.result
            }
        }
    }

    fn items_given(&mut self, items: Items, call: Call<'a>, outcomes: Option<Node>) -> Operand<'a> {
        let source = match (items, outcomes) {
            (Items::Keys, _) => return self.keys_in(call.this),
            (Items::Outcomes | Items::FlattenedOutcomes, Some(outcomes)) => outcomes,
            _ => self.load_field(call.this, Field::Index),
        };
        match items {
            Items::Entries => {
                let keys = self.keys_in(call.this);
                self.tuple(&[keys, source.into()]).into()
            }
            Items::Concatenation => {
                self.arguments(call).into_iter().for_each(|value| self.apply(value, Use::Flatten(source)));
                self.apply(call.this, Use::FlowUnlessArray(source));
                source.into()
            }
            Items::Flattened => {
                self.add_use(source, Use::Flatten(source));
                source.into()
            }
            Items::FlattenedOutcomes => self.derived(source, Use::Flatten).into(),
            _ => source.into(),
        }
    }

    /// The keys of a map, the elements of a set, or the indices of an array.
    fn keys_in(&mut self, collection: Operand<'a>) -> Operand<'a> {
        let keys = self.load_field(collection, Field::Key);
        self.add_marks(keys, Flags::NUMBER);
        keys.into()
    }

    /// Calls the argument at a position, with the next one as its receiver. Returns the result.
    fn call_back(&mut self, call: Call<'a>, position: usize, arguments: &[Operand<'a>]) -> Node {
        let (this, arguments, result) = (self.argument(call, position + 1), self.list(arguments), self.node());
        self.forward(self.argument(call, position), Call { this, arguments, rest: None, result, ..call });
        result
    }
}
