//! Work that is put off: `await`, generators and bound functions.
//!
//! Nothing is assumed of `Promise`, whose `then` may be given an async function's result. So that result escapes.

use burnish_ir::*;

use super::calls::CallId;
use super::graph::*;

/// The fields of a generator for what it returns, and for the arguments of its `next` and its `return`. What it yields
/// are its elements.
pub const RETURNED: Field = Field::Index(0);
pub const SENT: Field = Field::Index(1);
const ENDED_WITH: Field = Field::Index(2);

impl Heap<'_> {
    /// What `await` gives for a value. An object with a `then` escapes, to stand for whatever that may do.
    pub fn await_item(&mut self, item: Item, result: Node) {
        let Item::Object(object) = item else { return self.add(result, item) };
        match self.objects[object].shape {
            Shape::Array(_) if self.inherits_all(object, &["then"]) => {}
            Shape::Plain | Shape::Instance => {
                let then = self.field_spelt("then");
                match self.lookup(object, None, then).filter(|lookup| lookup.is_data()) {
                    Some(lookup) => {
                        lookup.slots.iter().for_each(|slot| self.add_use(slot.values, Use::EscapeIfAny(object)))
                    }
                    None => self.escape(object),
                }
            }
            _ => {
                self.escape(object);
                self.add_unknown(result);
            }
        }
        self.add(result, item);
    }

    /// Adds the arguments of a generator's `next` or `return` to `result`. A loop passes none.
    pub fn receive(&mut self, generator: ObjectId, method: Field, result: Node) {
        let given = if generator == self.outside { self.unknown() } else { self.slot(generator, method).values };
        self.flow(given, result);
        self.add(result, Item::Primitives(Kinds::UNDEFINED));
    }

    /// `yield* iterable` in the generator `outer`.
    pub fn delegate_to(&mut self, iterable: ObjectId, outer: ObjectId, result: Node) {
        let Object { shape, node, .. } = self.objects[iterable];
        if matches!(shape, Shape::Plain | Shape::Instance) {
            let iterator = self.invoke_method(node, Field::Symbol(WellKnown::Iterator));
            self.add_use(iterator, Use::Drain(outer, result));
        } else {
            self.connect_delegate(iterable, outer, result);
        }
    }

    /// Like [`Self::delegate_to`], for an iterator. Any but a standard one or a generator escapes, since it gets what
    /// the caller of `outer` sends, and that caller gets its results.
    pub fn drain(&mut self, iterator: ObjectId, outer: ObjectId, result: Node) {
        if !matches!(self.objects[iterator].shape, Shape::Iterator | Shape::Generator) {
            self.escape(iterator);
        }
        self.connect_delegate(if self.objects[iterator].escaped { self.outside } else { iterator }, outer, result);
    }

    fn connect_delegate(&mut self, inner: ObjectId, outer: ObjectId, result: Node) {
        let (items, returned, node) =
            (self.elements(outer), self.slot(outer, RETURNED).values, self.objects[outer].node);
        let [sent, ended_with] = [SENT, ENDED_WITH].map(|method| self.derived(node, |to| Use::Receive(method, to)));
        self.add_use(self.objects[inner].node, Use::Iterate(None, items));
        self.add(result, Item::Primitives(Kinds::UNDEFINED));
        let last = match self.objects[inner].shape {
            Shape::Generator => {
                self.pass_to(inner, SENT, sent);
                self.pass_to(inner, ENDED_WITH, ended_with);
                self.slot(inner, RETURNED).values
            }
            shape if shape == Shape::Outside || shape.is_standard() => {
                [sent, ended_with].into_iter().for_each(|given| self.add_use(given, Use::Escape));
                self.unknown()
            }
            _ => return,
        };
        // Where the caller's `return` is passed on, the inner result ends the outer generator too.
        [result, returned].into_iter().for_each(|to| self.flow(last, to));
    }

    fn pass_to(&mut self, generator: ObjectId, method: Field, given: Node) {
        for field in [method].into_iter().chain((method == ENDED_WITH).then_some(RETURNED)) {
            let values = self.slot(generator, field).values;
            self.flow(given, values);
        }
    }

    /// A call of a generator's `next`, or else of its `return`.
    pub fn resume(&mut self, call: CallId, generator: ObjectId, is_next: bool) {
        let (given, steps) = (self.argument(call, 0), self.steps_of(generator));
        self.pass_to(generator, if is_next { SENT } else { ENDED_WITH }, given);
        self.flow(steps, self.calls[call].result);
    }

    /// `target.bind(…)`.
    pub fn bind_function(&mut self, call: CallId, target: Item) {
        let Item::Object(target) = target else { return };
        let Object { shape, prototype, node, .. } = self.objects[target];
        let (Shape::Function(function), None, None) = (shape, prototype, self.calls[call].rest) else {
            return self.call_outside(call, node);
        };
        // The new function inherits from what its target does.
        self.objects[target].marks |= Marks::PROTOTYPE_OBSERVED;
        let (bound, given) = (self.made(call, Shape::Bound(call, function)), self.arguments_from(call, 0));
        // The target and the bound arguments escape with the bound function.
        [node, given].into_iter().for_each(|held| self.append(bound, held));
        self.add(self.calls[call].result, Item::Object(bound));
    }

    pub fn call_bound(&mut self, call: CallId, binding: CallId, function: FuncId) {
        let (this, target) = (self.argument(binding, 0), self.function(function));
        let args = self.calls[binding].args.iter().skip(1).chain(&self.calls[call].args).copied().collect();
        let inner = self.forwarded(call, args, self.calls[call].rest);
        self.add_use(target, Use::Call { call: inner, this });
    }
}
