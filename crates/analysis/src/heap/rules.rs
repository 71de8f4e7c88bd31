//! The [`Rules`] by which the solver adds values to nodes, applies uses to them, and lets objects escape.

use burnish_ir::*;

use super::graph::*;
use super::values::{ConstantId, TestId};
use crate::solver::{self, Graph, Rules};

/// A node's constants beyond this many are known by their kind alone.
const MOST_CONSTANTS: usize = 10;
/// The limit for strings and symbols, which are worth more as the keys of records and tables.
const MOST_STRINGS: usize = 32;
/// A points-to set takes this many times as many functions as other objects, since a dispatch table may have one for
/// each byte.
const ROOM_FOR_FUNCTIONS: usize = 4;

impl Rules for Heap<'_> {
    type Set = Contents;
    type Use = (Use, CauseId);

    fn graph(&mut self) -> &mut Graph<Contents, Self::Use> {
        &mut self.nodes
    }

    fn apply_batch(&mut self, node: Node, (action, cause): Self::Use, (from, to): (Extent, Extent)) {
        self.cause = cause;
        for index in (from.objects..to.objects).rev() {
            let item = self.charge(action, self.nodes[node].objects[usize::from(index)]);
            self.apply(action, item);
        }
        for index in (from.constants..to.constants).rev() {
            self.apply(action, Item::Constant(self.nodes[node].constants[usize::from(index)]));
        }
        if to.primitives != from.primitives {
            self.apply(action, Item::Primitives(to.primitives - from.primitives));
        }
    }

    fn urgent_step(&mut self) -> bool {
        let Some(object) = self.pending_escapes.pop() else { return false };
        self.propagate_escape(object);
        true
    }

    fn deferred_step(&mut self) -> bool {
        if let Some((call, this, function, cause)) = self.pending_calls.pop() {
            self.cause = cause;
            self.call_function(call, this, function);
        } else if let Some((context, block)) = self.pending_blocks.pop() {
            self.scan_block(context, block);
        } else {
            return self.recheck_filtered_reads();
        }
        true
    }
}

impl Heap<'_> {
    pub fn solve(&mut self) {
        self.with_cause(self.cause, solver::solve);
    }

    /// Charges a step to the current context's budget, and returns the item to work on. Once the budget is spent, each
    /// object that the context would work on escapes instead.
    fn charge(&mut self, action: Use, object: ObjectId) -> Item {
        let item = Item::Object(object);
        if matches!(action, Use::Flow(..) | Use::Escape) {
            return item;
        }
        let Cause::Code(context, _) = self.causes[self.cause] else { return item };
        let steps_left = &mut self.contexts[context].steps_left;
        *steps_left = steps_left.saturating_sub(1);
        if *steps_left > 0 {
            return item;
        }
        self.with_cause(CauseId::overflow(), |heap| heap.escape(object));
        Item::Object(self.outside)
    }

    /// Makes `object` escape: outside code may do anything to it.
    pub fn escape(&mut self, object: ObjectId) {
        let info = &mut self.objects[object];
        if !info.shape.is_standard() && !std::mem::replace(&mut info.escaped, true) {
            info.escaped_by = self.cause;
            self.pending_escapes.push(object);
            self.escaped.push(object);
        }
    }

    /// Whether an `--assume` promise lets a class keep its methods when outside code gets it. Only rewrites for speed
    /// rely on that.
    pub fn publishes_classes(&self) -> bool {
        self.facts.assumptions.sealed_classes || (self.facts.members.is_some() && self.facts.finds_layouts)
    }

    /// Outside code gets `object`, which escapes unless it belongs to a class that can be published instead.
    fn hand_out(&mut self, object: ObjectId) {
        if !(self.publishes_classes() && self.is_marked(object, Marks::OF_CLASS)) {
            return self.escape(object);
        }
        if !self.is_marked(object, Marks::PUBLISHED) {
            self.publish(object);
            for relative in self.objects[object].escapes_with.clone() {
                if let Shape::Function(method) = self.objects[relative].shape {
                    self.publish(relative);
                    self.called_from_outside(method);
                } else {
                    self.hand_out(relative);
                }
            }
        }
    }

    /// Outside code may change the object's fields, and add to them.
    fn publish(&mut self, object: ObjectId) {
        self.objects[object].marks |= Marks::PUBLISHED | Marks::LISTED | Marks::LOCKED;
        self.objects[object].fields.clone().into_iter().for_each(|field| self.expose_slot(object, field));
        self.objects[object].copies.clone().into_iter().for_each(|copy| self.escape(copy));
        self.objects[object].keys.into_iter().for_each(|keys| self.add(keys, Item::Primitives(Kinds::STRING)));
    }

    fn propagate_escape(&mut self, object: ObjectId) {
        self.cause = self.causes.push(Cause::EscapeOf(object));
        for holder in std::mem::take(&mut self.objects[object].holders) {
            self.add_unknown(holder);
        }
        if let Shape::Function(function) = self.objects[object].shape {
            self.called_from_outside(function);
        }
        self.objects[object].fields.clone().into_iter().for_each(|field| self.expose_slot(object, field));
        self.objects[object].escapes_with.clone().into_iter().for_each(|relative| self.escape(relative));
    }

    /// Outside code can read the field, and write it.
    pub(super) fn expose_slot(&mut self, object: ObjectId, field: Field) {
        let Slot { values, getter, setter, .. } = self.slots[&(object, field)];
        if self.objects[object].escaped {
            let cause = self.causes.push(Cause::EscapeOf(object));
            return self.with_cause(cause, |heap| {
                heap.add_use(values, Use::Escape);
                [getter, setter].into_iter().flatten().for_each(|accessor| heap.escape(accessor));
            });
        }
        if self.holds_data(object, field) {
            self.slot(object, field).mutated = true;
            // The slot for any key only sums up the others, methods among them.
            if field != Field::Any {
                self.add_use(values, Use::Escape);
            }
            self.add_unknown(values);
        }
    }

    /// Adds a value to a points-to set.
    pub fn add(&mut self, node: Node, item: Item) {
        match self.current(item) {
            Item::Primitives(kinds) if self.nodes[node].primitives.contains(kinds) => {}
            Item::Primitives(kinds) => {
                self.nodes[node].values.primitives |= kinds;
                self.nodes.enqueue(node);
            }
            Item::Constant(constant) => self.add_constant(node, constant),
            Item::Object(object) => self.add_object(node, object),
        }
    }

    fn add_constant(&mut self, node: Node, constant: ConstantId) {
        let (values, kinds) = (&mut self.nodes[node].values, self.constants.kinds(constant));
        if values.primitives.contains(kinds) || values.constants.contains(&constant) {
            return;
        }
        let most = if (Kinds::STRING | Kinds::SYMBOL).contains(kinds) { MOST_STRINGS } else { MOST_CONSTANTS };
        if values.constants.len() < most {
            values.constants.push(constant);
        } else {
            values.primitives |= kinds;
        }
        self.nodes.enqueue(node);
    }

    fn add_object(&mut self, node: Node, object: ObjectId) {
        let objects = &mut self.nodes[node].values.objects;
        if objects.contains(&object) {
            return;
        }
        if object != self.outside {
            let is_function = matches!(self.objects[object].shape, Shape::Function(_));
            if objects.len() >= self.facts.limits.objects * if is_function { ROOM_FOR_FUNCTIONS } else { 1 } {
                self.with_cause(CauseId::overflow(), |heap| heap.escape(object));
                return self.add_unknown(node);
            }
            self.objects[object].holders.push(node);
        }
        objects.push(object);
        self.nodes.enqueue(node);
    }

    /// An object that has escaped counts as the outside world.
    fn current(&self, item: Item) -> Item {
        match item {
            Item::Object(object) if self.objects[object].escaped => Item::Object(self.outside),
            item => item,
        }
    }

    fn pass(&mut self, item: Item, kinds: Kinds, to: Node) {
        match item {
            Item::Primitives(found) => {
                let read = if found.contains(HOLE) && !kinds.contains(HOLE) { found | Kinds::UNDEFINED } else { found };
                self.add(to, Item::Primitives(read & kinds));
            }
            Item::Constant(constant) if kinds.intersects(self.constants.kinds(constant)) => self.add(to, item),
            Item::Object(_) if kinds.intersects(Kinds::ANY_OBJECT) => self.add(to, item),
            Item::Object(object) if object == self.outside => self.add(to, Item::Primitives(kinds - HOLE)),
            _ => {}
        }
    }

    fn apply(&mut self, action: Use, item: Item) {
        if let Item::Object(object) = item {
            self.note_use(action, object);
            self.check_use_of_collection(action, object);
        }
        match (action, self.current(item)) {
            (Use::Flow(to, kinds), item) => self.pass(item, kinds, to),
            (Use::Narrow(test, to), item) => self.narrow(test, item).into_iter().for_each(|item| self.add(to, item)),
            (Use::NarrowByField(field, test, to), item) => self.narrow_by_field(field, test, item, to),
            (Use::AddIfPasses(test, object, to), item) => {
                self.narrow(test, item).into_iter().for_each(|_| self.add(to, Item::Object(object)))
            }
            (Use::Branch(context, block, truthy), item) => {
                self.narrow(TestId::truthy(truthy), item).into_iter().for_each(|_| self.open(context, block))
            }
            (Use::CapturedRead(read), item) => self.read_captured(read, item),
            (Use::Escape, Item::Object(object)) => self.hand_out(object),
            (Use::ForceEscape, Item::Object(object)) => self.escape(object),
            (Use::Escape | Use::ForceEscape, _) => {}
            (Use::EscapeIfAny(object), _) => self.escape(object),
            (Use::Protect(object, field, is_read_only), _) => self.protect(object, field, is_read_only),
            (Use::ListLike(object, items), _) => self.read_as_list(object, items),
            (Use::Native(step), item) => self.take_step(step, item),
            (Use::Typeof(result), item) => self.type_name(item, result),
            (Use::Not(result), item) => self.answer(TestId::truthy(false), TestId::truthy(true), item, result),
            (Use::IsArray(result), item) => self.answer(TestId::array(true), TestId::array(false), item, result),
            (Use::Operand { op, left, right, result }, _) => self.operate_on(op, left, right, result),
            (Use::Key(object, keyed), item) => self.use_key(object, keyed, item),
            (Use::Present(field, keys), _) => self.add_key(field, keys),
            (Use::Spell(result), item) => self.spell_key(item, result),
            (Use::Transfer(source, target), item) => self.transfer(item, source, target),
            (Use::Await(result), item) => self.await_item(item, result),
            (Use::Extend(definition), item) => self.define_class(definition, Some(item)),
            (Use::Expect(field, class), item) => self.expect_key(field, class, item),
            (Use::Compare(other), item) if !(Kinds::NULLISH | Kinds::ANY_OBJECT).contains(self.kinds_of(item)) => {
                self.add_use(other, Use::Convert)
            }
            (Use::Compare(_) | Use::Examine, _) => {}
            (Use::Replace(instance), Item::Object(other)) if other != instance => {
                [instance, other].into_iter().for_each(|object| self.escape(object))
            }
            (Use::Replace(_), _) => {}
            (Use::Bind(call), item) => self.bind_function(call, item),
            (Use::Flatten(result), item @ Item::Constant(_)) => self.add(result, item),
            (action, Item::Constant(constant)) => self.apply(action, Item::Primitives(self.constants.kinds(constant))),
            (Use::Call { call, this }, item) => self.call(call, this, item),
            (Use::Method { call, field, start }, item) => self.call_method(call, field, start, item),
            (Use::Inherit(call, field, is_of_maps), item) => self.call_inherited(call, field, is_of_maps, item),
            (Use::Borrow(call, field), item) => self.call_borrowed(call, field, item),
            (Use::Apply { call, callee, this }, item) => self.apply_list(call, callee, this, item),
            (Use::Construct(call, new_target), item) => self.construct(call, new_target, item),
            (Use::Instantiate(call, function), item) => self.instantiate(call, function, item),
            (Use::Constructed(instance, result), item) => self.constructed(instance, result, item),
            (Use::Create(call), item) => self.create(call, item),
            (Use::PrototypeOf(result), item) => self.prototype_of(item, result),
            (Use::Instanceof { left, result }, item) => self.instance_of(left, item, result),
            (Use::Ancestor { left, result }, item) => self.descends_from(left, item, result),
            (Use::Inherits(prototype, result), item) => self.inherits(item, prototype, result),
            (action, Item::Primitives(kinds)) => self.access_primitives(action, kinds),
            (action, Item::Object(object)) => self.access_object(action, object),
        }
    }
}
