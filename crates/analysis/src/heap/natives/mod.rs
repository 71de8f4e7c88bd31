//! What built-ins do with the objects that they are given. One that is not modelled hands them to the outside.

mod collections;
mod statics;
mod text;
mod typed_arrays;

use burnish_ir::*;

use super::calls::CallId;
use super::graph::*;
use crate::builtins::operators::result_of;
use crate::builtins::{Model, Search, Usage};

/// What a built-in does with each value of an argument, where that depends on the value.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// The value is an argument of `concat`, which makes this array.
    Concatenate(ObjectId),
    /// The value is the literal in `Object.assign({ … }, …sources)`, and this node has the sources.
    SpreadFrom(Node),
    /// The value is a source of `Object.assign` into this literal.
    SpreadTo(ObjectId),
    /// Like `SpreadFrom` and `SpreadTo`, for a target that is no literal.
    AssignFrom(Node),
    AssignTo(ObjectId),
    /// The value is the pattern of a search in a string.
    Search(CallId, Search),
    /// The value is the second argument of `replace`, whose pattern has at least this many groups.
    Replace(u8),
    /// The value is the argument of the constructor of this typed array.
    Initialize(ObjectId),
    /// The value may be the receiver of `__lookupGetter__`.
    ExposeAccessors,
    /// The value may become an accessor of the objects in this node.
    DefineOn(Node),
    /// The outcome depends on the value's prototype chain, as that of `"key" in value` does.
    InspectPrototype,
    /// The value is the descriptor of a property of this object.
    Describe(ObjectId),
    /// The value is converted by a method of this array that has already read the length, so `valueOf` may shrink the
    /// array under it.
    Interrupt(ObjectId),
    /// The value is the `a` of `a[a.length] = f()`, where `f` may change the length.
    AppendAtStaleLength,
}

impl Heap<'_> {
    pub fn take_step(&mut self, step: Step, item: Item) {
        match (step, item) {
            (Step::Concatenate(result), _) => self.concatenate(result, item),
            (Step::SpreadFrom(sources), Item::Object(target)) if target != self.outside => {
                self.objects[target].marks |= Marks::SPREAD_INTO | Marks::LISTED;
                self.add_use(sources, Use::Native(Step::SpreadTo(target)))
            }
            (Step::AssignFrom(sources), Item::Object(target)) if self.is_own(target) => {
                self.add_use(sources, Use::Native(Step::AssignTo(target)))
            }
            (Step::SpreadFrom(sources) | Step::AssignFrom(sources), _) => self.add_use(sources, Use::Escape),
            (Step::SpreadTo(target), _) => self.spread_to(target, item),
            (Step::AssignTo(target), Item::Object(source)) => self.assign_all(source, target),
            (Step::AssignTo(target), _) if self.kinds_of(item).intersects(Kinds::STRING) => self.escape(target),
            (Step::AssignTo(_), _) => {}
            (Step::Search(call, search), _) => self.search(call, search, item),
            (Step::Replace(groups), _) => self.replace_by(item, groups),
            (Step::Initialize(array), Item::Object(source)) => self.initialize_typed_array(array, source),
            (Step::ExposeAccessors, Item::Object(object)) => self.expose_accessors(object),
            (Step::DefineOn(objects), _) => self.add_use(objects, Use::ForceEscape),
            (Step::Initialize(_) | Step::ExposeAccessors, _) => {}
            (Step::InspectPrototype, Item::Object(object)) => self.inspect(object),
            (Step::Describe(object), Item::Object(descriptor)) => self.check_for_accessors(descriptor, object),
            (Step::Interrupt(array), Item::Object(_)) | (Step::AppendAtStaleLength, Item::Object(array)) => {
                self.interrupt(array)
            }
            (Step::InspectPrototype | Step::Describe(_) | Step::Interrupt(_) | Step::AppendAtStaleLength, _) => {}
        }
    }

    /// The object of this shape that a built-in makes at a call.
    pub fn made(&mut self, call: CallId, shape: Shape) -> ObjectId {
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

    /// Models a built-in that only inspects or converts its arguments, and gives a primitive. Returns whether `model`
    /// is one.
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

    /// Whether a callback may be `undefined`, which is assumed unless the argument is a function or object written in
    /// place.
    fn may_be_missing(&self, call: CallId, position: usize) -> bool {
        let node = self.calls[call].args[position];
        !self.nodes[node]
            .objects
            .first()
            .is_some_and(|&object| self.objects[object].node == node && object != self.outside)
    }
}
