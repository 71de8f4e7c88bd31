//! Code that runs once, and the properties that it defines before anything looks for them.
//!
//! ```js
//! function Point(x) { this.x = x; }
//! Point.prototype.flip = function () { … };   // every `flip` of a point is this function
//! ```
//!
//! The top level, and the functions whose only call is there, are analysed in order. At each fixed point, the solver's
//! state covers all that can have happened by then, callbacks of outside code included. Suppose that a step surely runs
//! before all later ones, and defines a property of a singleton object that nothing has yet looked up. Then every
//! look-up finds that property.

use burnish_ir::*;

use super::calls::CallId;
use super::contexts::ContextId;
use super::graph::*;
use super::scan::Scanner;
use super::values::TestId;
use crate::builtins::Operation;
use crate::flow::NodeId;

/// When a block runs, compared with those that have not been scanned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    Unknown,
    /// At most once, and if so at this point in the order.
    NowOrNever,
    /// Exactly once, and before all those blocks.
    Sure,
}

impl Heap<'_> {
    /// Analyses a function that runs once, now. `enter` gives it its arguments.
    pub fn run_in_order(&mut self, id: FuncId, enter: impl FnOnce(&mut Self, ContextId)) -> ContextId {
        let context = self.start(id, |heap, context| heap.contexts[context].turn = Some((0, 0)));
        enter(self, context);
        let graph = &self.flows[id].as_ref().expect("every function has its flow").graph;
        let cause = self.cause;
        for (block, node) in graph.nodes.iter() {
            self.solve();
            let has_returned = self.contexts[context].may_return;
            let Some((next, last)) = &mut self.contexts[context].turn else { unreachable!("it is being run") };
            *next = block.index() + 1;
            // A later block is already reachable only if some path may bypass this one.
            let timing = match node.in_loop.or(node.loop_end) {
                Some(_) => Timing::Unknown,
                None if *last <= block.index() && !has_returned => Timing::Sure,
                None => Timing::NowOrNever,
            };
            if self.contexts[context].is_open[block] {
                Scanner::new(self, context).block(block, timing);
            }
        }
        (self.contexts[context].turn, self.cause) = (None, cause);
        context
    }

    pub fn scan_block(&mut self, context: ContextId, block: NodeId) {
        Scanner::new(self, context).block(block, Timing::Unknown);
    }

    /// Whether `call` is the current expression itself, and not a call that the language or a built-in makes for it.
    pub fn is_written_out(&self, call: CallId) -> bool {
        let Cause::Code(context, Subject::Expr(expr)) = self.causes[self.cause] else { return false };
        self.contexts[context].found.get(&expr) == Some(&self.calls[call].callees)
    }

    /// Whether `call` is the current expression itself, and runs at most once.
    pub fn is_unrepeated(&self, call: CallId) -> bool {
        let Cause::Code(context, Subject::Expr(expr)) = self.causes[self.cause] else { return false };
        self.is_written_out(call) && self.plans[self.contexts[context].function].unrepeated.contains(&expr)
    }

    /// The only value of `node` so far, if that is an object which has not escaped.
    pub fn only_now(&self, node: Node) -> Option<ObjectId> {
        self.nodes[node].only_object().filter(|&object| !self.objects[object].escaped)
    }

    /// Whether outside code may catch an object that has not escaped otherwise.
    pub fn throws_own_objects(&self) -> bool {
        self.nodes[self.thrown].objects.iter().any(|&object| self.is_own(object))
    }

    /// The only value of `node` so far, if that is a singleton object which can gain properties.
    ///
    /// A handler of what has been thrown so far may look those properties up, though this step never ran. So the thrown
    /// objects escape here, and not only when the top level is over.
    pub fn unique_now(&mut self, node: Node) -> Option<ObjectId> {
        let object = self.only_now(node).filter(|&object| self.is_marked(object, Marks::UNIQUE))?;
        if self.throws_own_objects() {
            self.nodes[self.thrown].objects.clone().into_iter().for_each(|thrown| self.escape(thrown));
            self.solve();
            return self.unique_now(node);
        }
        let is_ordinary = match self.objects[object].shape {
            // What a generator makes depends on its properties.
            Shape::Function(id) => !self.program.functions[id].is(FunctionFlags::GENERATOR),
            shape => matches!(shape, Shape::Plain | Shape::Instance | Shape::Class(_)),
        };
        let relevant = Marks::UNIQUE | Marks::LOCKED | Marks::DICTIONARY;
        (is_ordinary && self.objects[object].marks & relevant == Marks::UNIQUE).then_some(object)
    }

    /// The field that `key` names, if its only value so far is a constant.
    pub fn field_now(&mut self, key: Node) -> Option<Field> {
        let items: Vec<Item> = self.nodes[key].items().collect();
        let [key @ Item::Constant(_)] = items[..] else { return None };
        self.fields_for(key).pop().filter(|&field| field != Field::Any)
    }

    fn can_define(&mut self, object: ObjectId, field: Field) -> bool {
        let is_named =
            matches!(field, Field::Name(_) | Field::Text(_) | Field::Unique(_) | Field::Symbol(WellKnown::Iterator));
        let is_special = |name: &&str| self.spelling(field) == *name;
        let is_function = self.objects[object].shape.kinds() == Kinds::FUNCTION;
        let special =
            if is_function { &["__proto__", "arguments", "caller", "length", "name"][..] } else { &["__proto__"] };
        is_named
            && !special.iter().any(is_special)
            && !self.is_inherited_getter(object, field)
            && self.inherits_standard(self.objects[object].shape, field)
            && !self.slot(object, field).observed
    }

    /// `object.field = value`. Returns whether that has defined the property.
    pub fn store_now(&mut self, object: Node, field: Field, value: Node) -> bool {
        if field == Field::Name(Atom::PROTO) {
            return self.only_now(object).is_some_and(|it| self.inherits_prototype_setter(it))
                && self.inherit_now(object, value).map(|object| self.note_write(object, Field::Any)).is_some();
        }
        let Some(object) = self.unique_now(object).filter(|&object| self.can_define(object, field)) else {
            return false;
        };
        let is_free = |holder: ObjectId| {
            let is_taken = |slot: &Slot| slot.may_be_read_only || slot.is_accessor();
            !self.objects[holder].shape.is_standard()
                && !self.is_marked(holder, Marks::LOCKED)
                && !self.slots.get(&(holder, field)).is_some_and(is_taken)
        };
        let can = self.chain(object).all(is_free);
        if can {
            self.define(object, field, value);
        }
        can
    }

    fn inherits_prototype_setter(&self, object: ObjectId) -> bool {
        let key = Field::Name(Atom::PROTO);
        let is_in_the_way =
            |holder: ObjectId| self.is_marked(holder, Marks::NULL_PROTOTYPE) || self.slots.contains_key(&(holder, key));
        self.inherits_standard(self.objects[object].shape, key) && !self.chain(object).any(is_in_the_way)
    }

    /// Defines a property. Its slot counts as mutated, so that no load of it is moved before this step.
    fn define(&mut self, object: ObjectId, field: Field, value: Node) {
        self.note_write(object, field);
        let slot = self.make_definite(object, field);
        (slot.mutated, slot.latest) = (true, slot.latest.and(Some(value)));
        let values = slot.values;
        self.flow(value, values);
    }

    /// Marks a field definite, and keeps the object's fields in the order of their definition.
    fn make_definite(&mut self, object: ObjectId, field: Field) -> &mut Slot {
        let slot = self.slot(object, field);
        if !slot.definite && self.objects[object].fields.last() != Some(&field) {
            self.objects[object].fields.retain(|&other| other != field);
            self.objects[object].fields.push(field);
        }
        let slot = self.slot(object, field);
        slot.definite = true;
        slot
    }

    /// Returns whether the call is one of a built-in that has now defined something.
    pub fn call_now(&mut self, call: CallId, callee: Node) -> bool {
        let Some(Shape::Builtin(builtin)) = self.only_now(callee).map(|callee| self.objects[callee].shape) else {
            return false;
        };
        let args = self.calls[call].args.clone();
        if matches!(builtin.operation(), Operation::Define | Operation::DefineAll | Operation::SetPrototype) {
            args.iter().for_each(|&arg| self.add_use(arg, Use::Examine));
        }
        let object = match (builtin.operation(), &args[..]) {
            (Operation::Define, &[object, key, descriptor]) => {
                self.field_now(key).and_then(|field| self.describe_now(object, field, descriptor))
            }
            (Operation::DefineAll, &[object, table]) => self.describe_all_now(object, table),
            (Operation::Assign, &[target, ref sources @ ..]) => {
                // This only shows which properties are there afterwards. The call is still to be connected.
                sources.iter().try_for_each(|&source| self.assign_now(target, source));
                None
            }
            (Operation::SetPrototype, &[object, prototype]) => self.inherit_now(object, prototype),
            _ => None,
        };
        object.into_iter().for_each(|object| self.note_write(object, Field::Any));
        object.map(|object| self.add(self.calls[call].result, Item::Object(object))).is_some()
    }

    /// The fields that a plain object has so far, with their values, if all are definite and ordinary.
    fn fields_now(&mut self, object: Node) -> Option<Vec<(Field, Node)>> {
        let is_known = |&it: &ObjectId| {
            self.objects[it].shape == Shape::Plain && !self.is_marked(it, Marks::SPREAD_INTO | Marks::OF_CLASS)
        };
        let object = self.only_now(object).filter(is_known)?;
        if !self.list(object) {
            return None;
        }
        let slots = self.objects[object].fields.iter().filter(|field| field.is_public());
        let slots = slots.map(|&field| (field, self.slots[&(object, field)]));
        let present = slots.filter(|(_, slot)| slot.definite || slot.mutated || !self.type_of(slot.values).is_never());
        present.map(|(field, slot)| (slot.definite && !slot.may_be_special).then_some((field, slot.values))).collect()
    }

    fn assign_now(&mut self, target: Node, source: Node) -> Option<()> {
        // A setter could look for the properties that are still to come.
        self.only_now(target)
            .filter(|&it| !self.chain(it).any(|holder| self.is_marked(holder, Marks::HAS_ACCESSOR)))?;
        let fields = self.fields_now(source).filter(|all| all.iter().all(|it| it.0 != Field::Name(Atom::PROTO)))?;
        fields.into_iter().for_each(|(field, value)| _ = self.store_now(target, field, value));
        Some(())
    }

    /// If one of the definitions is not followed, the call is left to let its object escape.
    fn describe_all_now(&mut self, object: Node, table: Node) -> Option<ObjectId> {
        let descriptors = self.fields_now(table)?;
        descriptors.into_iter().try_for_each(|(field, it)| self.describe_now(object, field, it).map(drop))?;
        self.only_now(object)
    }

    pub fn inherit_now(&mut self, object: Node, prototype: Node) -> Option<ObjectId> {
        let (object, parent) = (self.unique_now(object)?, self.only_now(prototype)?);
        if self.is_marked(object, Marks::OF_CLASS | Marks::NULL_PROTOTYPE) {
            return None;
        }
        let prototype = match (self.objects[object].shape, self.objects[parent].shape) {
            (Shape::Function(_), Shape::Function(_)) => Some(parent),
            (Shape::Plain, _) => self.as_prototype(Item::Object(parent))?,
            _ => return None,
        };
        let is_cycle = prototype.is_some_and(|parent| self.chain(parent).any(|it| it == object));
        (!is_cycle && !self.is_marked(object, Marks::PROTOTYPE_OBSERVED | Marks::LISTED)).then(|| {
            self.set_prototype(object, prototype);
            self.objects[object].marks |= Marks::PROTOTYPE_SET;
            self.objects[object].marks -= Marks::LITERAL;
            object
        })
    }

    fn describe_now(&mut self, object: Node, field: Field, descriptor: Node) -> Option<ObjectId> {
        let (object, literal) = (self.unique_now(object)?, self.only_now(descriptor)?);
        for name in ["enumerable", "configurable", "writable"] {
            let attribute = self.field_spelt(name);
            self.lookup(literal, None, attribute).filter(|lookup| lookup.is_data())?;
        }
        let [value, getter, setter] = ["value", "get", "set"].map(|name| self.attribute_now(literal, name));
        let (value, getter, setter) = (value?, self.accessor(getter?)?, self.accessor(setter?)?);
        let is_prototype =
            matches!((self.objects[object].shape, field), (Shape::Function(_), Field::Name(Atom::PROTOTYPE)));
        let slot = *self.slot(object, field);
        let completes_pair = !slot.observed
            && value.is_none()
            && (slot.getter.is_some(), slot.setter.is_some()) == (setter.is_some(), getter.is_some())
            && getter.is_some() != setter.is_some();
        if completes_pair {
            let slot = self.slot(object, field);
            (slot.getter, slot.setter) = (slot.getter.or(getter), slot.setter.or(setter));
            return Some(object);
        }
        if slot.is_accessor() {
            return None;
        }
        if getter.or(setter).is_some() {
            let is_new = !slot.definite && !slot.mutated && !is_prototype && !self.is_marked(object, Marks::LISTED);
            if !is_new || !self.can_define(object, field) {
                return None;
            }
            self.objects[object].marks |= Marks::HAS_ACCESSOR;
            let slot = self.make_definite(object, field);
            (slot.getter, slot.setter) = (getter, setter);
            return Some(object);
        }
        match value {
            None if slot.definite || is_prototype => {}
            Some(value) if self.can_define(object, field) => self.define(object, field, value),
            _ => return None,
        }
        self.protect_by(object, field, descriptor);
        Some(object)
    }

    /// The node of a descriptor's own field `name`. `Some(None)` if it has no such field, and `None` if that is not
    /// known.
    pub fn attribute_now(&mut self, descriptor: ObjectId, name: &str) -> Option<Option<Node>> {
        self.objects[descriptor].marks |= Marks::EXAMINED;
        let field = self.field_spelt(name);
        let lookup = self.lookup(descriptor, None, field).filter(|lookup| lookup.is_data())?;
        match lookup.slots[..] {
            [slot] if slot.definite => Some(Some(slot.values)),
            [slot] if self.type_of(slot.values).is_never() => Some(None),
            _ => None,
        }
    }

    fn accessor(&self, attribute: Option<Node>) -> Option<Option<ObjectId>> {
        let is_function = |&object: &ObjectId| matches!(self.objects[object].shape, Shape::Function(_));
        attribute.map_or(Some(None), |node| self.only_now(node).filter(is_function).map(Some))
    }

    /// Notes the attributes that a descriptor may take away from a property.
    pub fn protect_by(&mut self, object: ObjectId, field: Field, descriptor: Node) {
        for name in ["writable", "enumerable", "configurable"] {
            let attribute = self.attribute(descriptor, name);
            let withheld = self.narrowed(attribute, TestId::truthy(false));
            self.add_use(withheld, Use::Protect(object, field, name == "writable"));
        }
    }
}
