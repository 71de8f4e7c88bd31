//! Arrays, maps, sets and iterators.
//!
//! All that a collection holds counts as its elements, in one node. A short array literal also keeps them apart by
//! position, and a map has a second node for its keys.

use super::calls::Call;
use super::graph::{Graph, Node, Operand, Use};
use super::keys::Field;
use super::marks::Flags;
use super::objects::{Access, ItemId, Kind};
use crate::builtins::Builtin;

/// What a method of a collection does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Method {
    /// Stores its arguments, as `push` does.
    Add,
    Splice,
    /// A map's `set`.
    Put,
    /// Gives an element, as `pop` does.
    Take,
    /// Gives an array of the elements and its arguments, as `concat` does.
    Copy,
    Reverse,
    /// These three give an iterator over the keys, the elements, or pairs of both.
    Keys,
    Values,
    Entries,
    Next,
    /// Calls back with each element and its key.
    Visit(Gives),
    Sort,
    Reduce,
    /// `Array.from` and `Array.of`.
    From,
    Of,
}

/// The result of a [`Method::Visit`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gives {
    Primitive,
    Element,
    Elements,
    /// An array of what the callback returns, or of the elements of that.
    Outcomes,
}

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

    /// Adds `item` to `result`, with its elements if it is an array.
    pub fn flatten(&mut self, item: ItemId, result: Node) {
        self.add_item(result, item);
        if self.kind(item) == Kind::Collection(Builtin::ARRAY_PROTOTYPE) {
            self.access_item(item, Field::Index, Access::Load(result));
        }
    }

    pub fn construct_collection(&mut self, class: Builtin, call: Call<'a>) {
        let (collection, elements) = self.collection(class.member("prototype").expect("it is a class"));
        let items = self.derived(self.argument(call, 0), Use::Iterate);
        if class.path().ends_with("Map") {
            let keys = self.slot(collection, Field::Key);
            self.apply(items, Use::Access(Field::At(0), Access::Load(keys)));
            self.apply(items, Use::Access(Field::At(1), Access::Load(elements)));
        } else {
            self.flow(items, elements);
        }
        self.flow(collection, call.result);
    }

    pub fn call_on_collection(&mut self, method: Method, call: Call<'a>) {
        let (this, first, result) = (call.this, self.argument(call, 0), call.result);
        let elements = match method {
            Method::From => self.derived(first, Use::Iterate),
            Method::Of => self.union(self.arguments(call)),
            Method::Add | Method::Put => self.node(),
            _ => self.load_field(this, Field::Index),
        };
        if matches!(method, Method::Splice | Method::Take | Method::Reverse | Method::Sort) {
            self.apply(this, Use::Shuffle);
        }
        if matches!(method, Method::Add | Method::Put | Method::Reverse | Method::Sort) {
            self.apply(this, Use::FlowOwn(result));
        }
        let held = match method {
            Method::Add | Method::Splice => {
                self.arguments(call).into_iter().for_each(|value| self.store(this, Operand::Number, value));
                self.add_marks(result, Flags::NUMBER);
                if method == Method::Add {
                    return;
                }
                elements
            }
            Method::Put => {
                self.store(this, Operand::Field(Field::Key), first);
                return self.store(this, Operand::Number, self.argument(call, 1));
            }
            Method::Take => return self.flow(elements, result),
            Method::Next => {
                self.escape(first);
                let (step, value) = (self.allocate(Kind::Plain), self.names.intern("value"));
                self.define(step, Field::Name(value), elements.into());
                return self.flow(step, result);
            }
            Method::Keys | Method::Values | Method::Entries => {
                let ((iterator, items), keys) =
                    (self.collection(Builtin::ARRAY_ITERATOR_PROTOTYPE), self.keys_in(this));
                let item = match method {
                    Method::Keys => keys,
                    Method::Values => elements.into(),
                    _ => self.tuple(&[keys, elements.into()]).into(),
                };
                self.flow(item, items);
                return self.flow(iterator, result);
            }
            Method::Copy => {
                let all = self.union(self.arguments(call).into_iter().chain([elements.into()]));
                self.derived(all, Use::Flatten)
            }
            Method::Reduce => {
                let start = if self.positional(call).len() > 1 { Operand::Nullish } else { elements.into() };
                [start, self.argument(call, 1)].into_iter().for_each(|value| self.flow(value, result));
                let next = self.call_back(call, 0, &[result.into(), elements.into(), Operand::Number, this]);
                return self.flow(next, result);
            }
            Method::Sort => {
                self.call_back(call, 0, &[elements.into(), elements.into()]);
                elements
            }
            Method::From if self.arguments(call).len() > 1 => {
                self.call_back(call, 1, &[elements.into(), Operand::Number])
            }
            Method::Visit(gives) => {
                let keys = self.keys_in(this);
                let outcomes = self.call_back(call, 0, &[elements.into(), keys, this]);
                match gives {
                    Gives::Primitive => return self.add_marks(result, Flags::NUMBER),
                    Gives::Element => return self.flow(elements, result),
                    Gives::Elements => elements,
                    Gives::Outcomes => self.derived(outcomes, Use::Flatten),
                }
            }
            Method::Reverse | Method::From | Method::Of => elements,
        };
        let array = self.array_of(held);
        self.flow(array, result);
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
