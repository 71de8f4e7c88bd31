//! Work that is put off: `await`, generators and bound functions.
//!
//! Nothing is assumed of `Promise`, whose `then` may be given an async function's result. So that result escapes.

use burnish_ir::*;

use super::calls::CallId;
use super::graph::*;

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

    /// Adds the items of `yield* iterable` to `items`.
    pub fn delegate_to(&mut self, iterable: ObjectId, items: Node) {
        let Object { shape, node, .. } = self.objects[iterable];
        if matches!(shape, Shape::Plain | Shape::Instance) {
            let iterator = self.invoke_method(node, Field::Symbol(WellKnown::Iterator));
            self.add_use(iterator, Use::Drain(items));
        } else {
            self.add_use(node, Use::Iterate(None, items));
        }
    }

    /// Adds the items of a `yield*`'s iterator to `items`. Any but a standard iterator or a generator escapes, since it
    /// gets what the generator's caller sends, and that caller gets its results.
    pub fn drain(&mut self, iterator: ObjectId, items: Node) {
        if !matches!(self.objects[iterator].shape, Shape::Iterator | Shape::Generator) {
            self.escape(iterator);
        }
        self.add_use(self.objects[iterator].node, Use::Iterate(None, items));
    }

    /// A call of a generator's `next` or `return`. What the generator is sent, and what it returns, escapes.
    pub fn resume(&mut self, call: CallId, generator: ObjectId) {
        let (sent, steps) = (self.arguments_from(call, 0), self.steps_of(generator));
        self.add_use(sent, Use::Escape);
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
