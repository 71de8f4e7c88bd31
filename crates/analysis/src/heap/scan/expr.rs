//! The values of expressions other than calls and stores.

use burnish_ir::*;

use super::Scanner;
use crate::builtins::Builtin;
use crate::heap::access::{FAR_INDEX, index_field};
use crate::heap::classes::Definition;
use crate::heap::deferred::SENT;
use crate::heap::graph::*;
use crate::heap::natives;
use crate::heap::startup::Timing;
use crate::heap::tables::{is_in_no_inherited_name, rules_out_inherited};
use crate::scopes::Traits;

/// How many abstract objects one literal of the source may make, over all its contexts and inlined copies.
const MOST_OBJECTS_OF_A_LITERAL: usize = 24;

impl Scanner<'_, '_> {
    pub(super) fn expr(&mut self, id: ExprId) -> Node {
        match &self.code[id] {
            Expr::Literal(value) => self.heap.literal(value),
            Expr::HasPrivate(..) => self.heap.primitives(Kinds::BOOLEAN),
            Expr::Hole => self.heap.primitives(HOLE),
            &Expr::Name(name) => self.global(name),
            &Expr::TypeofName(name) => {
                let value = self.global(name);
                self.heap.derived(value, Use::Typeof)
            }
            Expr::This { .. } | Expr::Super => self.receiver(),
            Expr::NewTarget => {
                let this = self.this();
                self.heap.add_use(this, Use::Escape);
                let function = self.heap.state(self.receiver_owner()).object;
                self.heap.escape(function);
                self.heap.unknown()
            }
            Expr::Template(template) => {
                template.substitutions.iter().for_each(|&item| self.convert(item));
                let is_uninherited = template.strings.iter().any(is_in_no_inherited_name)
                    || template.substitutions.iter().any(|&item| rules_out_inherited(self.code, item));
                if is_uninherited { self.heap.uninherited_text() } else { self.heap.primitives(Kinds::STRING) }
            }
            Expr::RegExp(_) => self.heap.new_regexp(),
            Expr::Array(items) => self.array(items),
            Expr::Object(properties) => self.object(id, properties),
            &Expr::Function(function) => self.heap.function(function),
            Expr::Class(class) => self.class(id, class),
            Expr::Member(member) => self.load(id, member),
            Expr::Chain(chain) => self.chain(chain),
            Expr::Call(call) => self.call(id, call),
            Expr::New(new) => self.construct(id, new),
            &Expr::Unary(op, operand) => self.unary(op, operand),
            &Expr::Binary(op, left, right) => {
                let value = self.binary(op, left, right);
                let is_text = op == BinaryOp::Add && self.code.type_of(id).is(Kinds::STRING);
                if is_text && rules_out_inherited(self.code, id) { self.heap.uninherited_text() } else { value }
            }
            &Expr::Conditional { then, otherwise, .. } => {
                let arms = [self.of(then), self.of(otherwise)];
                self.heap.union(arms)
            }
            Expr::Sequence(items) => self.of(items[items.len() - 1]),
            Expr::Assign { op, target, value } => {
                let value = self.of(*value);
                self.assign(id, *op, target, value)
            }
            Expr::Update { target, .. } => {
                let one = self.heap.primitives(Kinds::NUMBER | Kinds::BIGINT);
                self.assign(id, AssignOp::Binary(BinaryOp::Sub), target, one)
            }
            &Expr::Spread(operand) => {
                let iterable = self.of(operand);
                self.items(iterable, None)
            }
            &Expr::Yield { value, delegate } => self.yielded(id, value, delegate),
            &Expr::Await(operand) => {
                let operand = self.of(operand);
                self.heap.derived(operand, Use::Await)
            }
            Expr::Delete(Target::Member(member)) if !matches!(self.code[member.object], Expr::Super) => {
                self.delete(member)
            }
            Expr::ImportMeta
            | Expr::Import(_)
            | Expr::Delete(_)
            | Expr::DeleteChain(_)
            | Expr::Tagged(_)
            | Expr::Kept(_) => self.give_up(id),
            Expr::Logical(..) => unreachable!("it is combined on demand"),
        }
    }

    pub(super) fn escape(&mut self, expr: ExprId) {
        self.apply(expr, Use::Escape);
        // In a borrowed method, `this` is unrelated to the class that `super` looks into, so that must escape too.
        if let Expr::Super = self.code[expr]
            && let Some(home) = self.heap.state(self.receiver_owner()).home
        {
            self.heap.escape(home);
        }
    }

    pub(super) fn escape_part(&mut self, part: Part<'_>) {
        match part {
            Part::Expr(&expr) => self.escape(expr),
            Part::Function(&function) => {
                let object = self.heap.state(function).object;
                self.heap.escape(object);
            }
            _ => {}
        }
    }

    /// Makes all the operands of an expression escape, because it is not modelled.
    fn give_up(&mut self, id: ExprId) -> Node {
        self.code[id].parts(&mut |part| match part {
            // The expression may delete a property, or redefine a method.
            Part::Expr(&operand) => {
                self.escape(operand);
                self.apply(operand, Use::ForceEscape);
            }
            part => self.escape_part(part),
        });
        self.heap.unknown()
    }

    fn convert(&mut self, expr: ExprId) {
        if self.code.type_of(expr).may_be(Kinds::ANY_OBJECT) {
            self.apply(expr, Use::Convert);
        }
    }

    fn global(&mut self, name: Name) -> Node {
        match name {
            Name::Global(name) => self.heap.standard_member(Builtin::GLOBAL_OBJECT, Field::Name(name)),
            _ => self.heap.unknown(),
        }
    }

    /// The function whose `this` the current function uses.
    pub(super) fn receiver_owner(&self) -> FuncId {
        self.model.facts.bindings.receiver_owner(self.model.program, self.model.id)
    }

    pub(super) fn this(&mut self) -> Node {
        if self.code.kind == FunctionKind::Arrow {
            self.heap.state(self.receiver_owner()).this
        } else {
            self.context().this
        }
    }

    /// A sloppy function gets an object of the outside world's in place of a primitive.
    fn receiver(&mut self) -> Node {
        let this = self.this();
        if self.model.program.functions[self.receiver_owner()].is(FunctionFlags::STRICT) {
            return this;
        }
        let objects = self.heap.filtered(this, Kinds::ANY_OBJECT);
        let primitives = self.heap.filtered(this, Kinds::ANY - Kinds::ANY_OBJECT);
        self.heap.add_use(primitives, Use::Load { field: Field::Any, start: Some(self.heap.outside), result: objects });
        objects
    }

    fn unary(&mut self, op: UnaryOp, operand: ExprId) -> Node {
        if matches!(op, UnaryOp::Plus | UnaryOp::Minus | UnaryOp::BitNot) {
            self.convert(operand);
        }
        let (zero, operand) = (self.heap.primitives(Kinds::NUMBER | Kinds::BIGINT), self.of(operand));
        match op {
            UnaryOp::Minus | UnaryOp::BitNot => self.heap.operate(BinaryOp::Sub, operand, zero),
            UnaryOp::Typeof => self.heap.derived(operand, Use::Typeof),
            _ => self.heap.primitives(crate::builtins::operators::unary(op, Type::ANY).kinds()),
        }
    }

    fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Node {
        let is_nullish = |operand: ExprId| self.code.type_of(operand).is(Kinds::NULLISH);
        match op {
            BinaryOp::StrictEq | BinaryOp::StrictNe => {}
            BinaryOp::Eq | BinaryOp::Ne if is_nullish(left) || is_nullish(right) => {}
            BinaryOp::Eq | BinaryOp::Ne => {
                for (operand, other) in [(left, right), (right, left)] {
                    if self.code.type_of(other).may_be(Kinds::ANY_OBJECT) {
                        let other = self.of(other);
                        self.apply(operand, Use::Compare(other));
                    }
                }
            }
            BinaryOp::In if self.code[left].literal().is_some() => {
                let key = self.code[left].literal().map(|key| self.heap.item_of(key));
                let fields = key.map(|key| self.heap.fields_for(key)).unwrap_or_default();
                self.heap.tested_keys.extend(fields);
                self.apply(right, Use::Native(natives::Step::InspectPrototype));
            }
            BinaryOp::In => {
                self.convert(left);
                self.apply(right, Use::List);
            }
            BinaryOp::Instanceof => {
                let (left, right) = (self.of(left), self.of(right));
                return self.heap.derived(right, |result| Use::Instanceof { left, result });
            }
            _ => [left, right].into_iter().for_each(|operand| self.convert(operand)),
        }
        let converts = op == BinaryOp::Add && self.code[right].literal() == Some(&"".into());
        let (left, right) = (self.of(left), self.of(right));
        if converts {
            // This is how code makes a key of a value, and a string stays the one that it is.
            let [strings, others] =
                [Kinds::STRING, Kinds::ANY - Kinds::STRING].map(|kinds| self.heap.filtered(left, kinds));
            let converted = self.heap.operate(op, others, right);
            return self.heap.union([strings, converted]);
        }
        self.heap.operate(op, left, right)
    }

    pub(super) fn items(&mut self, iterable: Node, position: Option<u8>) -> Node {
        self.heap.derived(iterable, |items| Use::Iterate(position, items))
    }

    fn array(&mut self, items: &[ExprId]) -> Node {
        let values: Vec<Node> = items.iter().map(|&item| self.of(item)).collect();
        let has_positions = items.iter().all(|&item| !matches!(self.code[item], Expr::Spread(_) | Expr::Hole));
        let array = if has_positions { self.heap.array_of(&values) } else { self.heap.list_of(&values) };
        self.heap.objects[array].node
    }

    fn object(&mut self, id: ExprId, properties: &[Property]) -> Node {
        if !self.is_modelled(properties) {
            return self.give_up(id);
        }
        let object = self.literal_object(id, properties);
        let node = self.heap.objects[object].node;
        self.heap.objects[object].marks |= Marks::LITERAL;
        self.heap.objects[object].marks.set(Marks::UNIQUE, self.plan.unrepeated.contains(&id));
        // The prototype comes first, since whether the object can be a dictionary depends on it.
        let is_prototype = |property: &&Property| matches!(property, Property::Prototype(_));
        for property in properties.iter().filter(is_prototype).chain(properties.iter().filter(|it| !is_prototype(it))) {
            let (key, value) = match *property {
                Property::Value(key, value) => (key, self.of(value)),
                Property::Method(key, method) if self.is_accessor(method) => {
                    self.heap.define_accessor(object, self.heap.field_of(key), method);
                    continue;
                }
                Property::Method(key, method) => (key, self.heap.function(method)),
                Property::Prototype(prototype) => {
                    self.set_literal_prototype(id, object, prototype);
                    continue;
                }
                Property::Spread(source) => {
                    self.heap.objects[object].marks |= Marks::SPREAD_INTO;
                    self.apply(source, Use::SpreadInto(object));
                    continue;
                }
            };
            let Some(field) = self.field(key).or_else(|| self.heap.declared_field(self.model.id, key)) else {
                // Where a definition differs from a store, as under `__proto__`, the store makes the object escape.
                self.access(node, key, value, true);
                self.heap.objects[object].marks |= Marks::SPREAD_INTO;
                continue;
            };
            let field = if let Field::Index(_) = field { Field::Element } else { field };
            let slot = self.heap.slot(object, field);
            slot.definite = field != Field::Element && !slot.may_be_special;
            let values = slot.values;
            self.heap.flow(value, values);
        }
        node
    }

    /// The abstract object of a literal. Past the limit, the last one is reused, so that no points-to set overflows.
    fn literal_object(&mut self, id: ExprId, properties: &[Property]) -> ObjectId {
        let name =
            |property: &Property| if let Property::Value(Key::Name(name), _) = *property { Some(name) } else { None };
        let (span, names) = (self.code.expr_span(id), properties.iter().map(name).collect::<Option<Vec<_>>>());
        let Some(names) = names.filter(|_| !span.is_empty() && !self.plan.unrepeated.contains(&id)) else {
            return self.heap.allocate(Shape::Plain);
        };
        match self.heap.literals.get(&(span, names.clone())).copied() {
            Some((MOST_OBJECTS_OF_A_LITERAL, last)) => last,
            known => {
                let object = self.heap.allocate(Shape::Plain);
                self.heap.literals.insert((span, names), (known.map_or(1, |(count, _)| count + 1), object));
                object
            }
        }
    }

    /// `__proto__: prototype` in a literal.
    fn set_literal_prototype(&mut self, literal: ExprId, object: ObjectId, prototype: ExprId) {
        if self.code[prototype].literal() == Some(&Value::Null) {
            self.heap.objects[object].marks -= Marks::LITERAL;
            return self.heap.objects[object].marks |= Marks::NULL_PROTOTYPE;
        }
        let (node, prototype) = (self.heap.objects[object].node, self.of(prototype));
        let is_timed = self.timing_of(literal) != Timing::Unknown;
        if is_timed {
            self.heap.solve();
        }
        if !is_timed || self.heap.inherit_now(node, prototype).is_none() {
            self.heap.escape(object);
            self.heap.add_use(prototype, Use::ForceEscape);
        }
    }

    fn is_accessor(&self, method: FuncId) -> bool {
        self.model.program.functions[method].kind != FunctionKind::Method
    }

    /// Whether a literal is modelled. No method may use `super`, and no other property may be able to replace an
    /// accessor, whose key must be a name.
    fn is_modelled(&self, properties: &[Property]) -> bool {
        let kind_of = |method: FuncId| self.model.program.functions[method].kind;
        let may_replace = |key: Key, accessor: FuncId, other: &Property| match *other {
            Property::Method(own, method) if own == key && self.is_accessor(method) => {
                method != accessor && kind_of(method) == kind_of(accessor)
            }
            _ => !matches!(other.key(), Some(own @ Key::Name(_)) if own != key),
        };
        properties.iter().all(|property| match *property {
            Property::Method(_, method) if self.model.facts.bindings.deep_traits(method).contains(Traits::HOME) => {
                false
            }
            Property::Method(key, method) if self.is_accessor(method) => {
                matches!(self.heap.field_of(key), Field::Name(_))
                    && !properties.iter().any(|other| may_replace(key, method, other))
            }
            _ => true,
        })
    }

    fn delete(&mut self, member: &Member) -> Node {
        let object = self.of(member.object);
        match (self.field(member.key), member.key) {
            (Some(field), _) => self.heap.add_use(object, Use::Delete(field)),
            (None, Key::Computed(key)) => self.apply(key, Use::Key(object, Keyed::Delete)),
            (None, _) => unreachable!("other keys are known"),
        }
        self.heap.primitives(Kinds::BOOLEAN)
    }

    fn class(&mut self, id: ExprId, class: &Class) -> Node {
        if self.timing_of(id) != Timing::Unknown {
            self.heap.solve();
        }
        let keys = class
            .members
            .iter()
            .filter_map(|member| if let Key::Computed(key) = member.key()? { Some(key) } else { None });
        let keys: Vec<(ExprId, Node)> = keys.map(|key| (key, self.of(key))).collect();
        let result = self.heap.node();
        self.code[id].parts(&mut |part| match part {
            Part::Expr(&operand) if Some(operand) != class.extends && keys.iter().all(|key| key.0 != operand) => {
                self.apply(operand, Use::ForceEscape)
            }
            Part::Implicit(&own_name) => {
                let variable = self.variable(own_name);
                self.heap.flow(result, variable);
            }
            _ => {}
        });
        let (site, is_in_order) = ((self.model.id, id), self.timing_of(id) == Timing::Sure);
        let definition = self.heap.classes.definitions.push(Definition { site, keys, result, is_in_order });
        match class.extends {
            Some(parent) => self.apply(parent, Use::Extend(definition)),
            None => self.heap.define_class(definition, None),
        }
        if is_in_order {
            self.heap.run_statics_in_order(site);
        }
        result
    }

    /// The field that a key surely names.
    pub(super) fn field(&self, key: Key) -> Option<Field> {
        let Key::Computed(key) = key else { return Some(self.heap.field_of(key)) };
        let number = self.code[key].literal().filter(|value| matches!(value, Value::Number(_)));
        number.map(index_field).or_else(|| self.code.type_of(key).is(Kinds::NUMBER).then_some(Field::Element))
    }

    /// For `super.x`, the object at which the look-up starts. If that is not known, `this` escapes.
    pub(super) fn start(&mut self, member: &Member) -> Option<ObjectId> {
        matches!(self.code[member.object], Expr::Super).then(|| {
            let home = self.heap.state(self.receiver_owner()).home.filter(|_| self.field(member.key).is_some());
            home.unwrap_or_else(|| {
                self.escape(member.object);
                self.apply(member.object, Use::ForceEscape);
                self.heap.outside
            })
        })
    }

    pub(super) fn access(&mut self, object: Node, key: Key, other: Node, stores: bool) {
        match (self.field(key), key) {
            (Some(Field::Element), Key::Computed(_)) if stores => self.heap.access(object, FAR_INDEX, other, stores),
            (Some(field), _) => self.heap.access(object, field, other, stores),
            (None, Key::Computed(key)) => {
                self.apply(key, Use::Key(object, if stores { Keyed::Store(other) } else { Keyed::Load(other) }))
            }
            (None, _) => unreachable!("other keys are known"),
        }
    }

    pub(super) fn load(&mut self, id: ExprId, member: &Member) -> Node {
        let (object, result) = (self.of(member.object), self.heap.node());
        let unfinished = self.context().constructs.filter(|_| self.plan.early_loads.contains(&id));
        if let Some((instance, field)) = unfinished.zip(self.field(member.key)) {
            // The load must not move past the store.
            self.heap.slot(instance, field).mutated = true;
            let start = self.heap.objects[instance].prototype;
            self.heap.add_use(object, Use::Load { field, start, result });
            return result;
        }
        if self.timing_of(id) != Timing::Unknown
            && matches!(self.code[id], Expr::Member(_))
            && !matches!(self.code[member.object], Expr::Super)
            && let Some(latest) = self.field(member.key).and_then(|field| self.heap.load_now(object, field))
        {
            self.heap.flow(latest, result);
            return result;
        }
        match (self.start(member), self.field(member.key)) {
            (start @ Some(_), Some(field)) => self.heap.add_use(object, Use::Load { field, start, result }),
            _ if self.plan.within_bounds.contains(&id) => self.heap.add_use(object, Use::LoadWithin(result)),
            _ => self.access(object, member.key, result, false),
        }
        result
    }

    fn yielded(&mut self, id: ExprId, value: Option<ExprId>, delegate: bool) -> Node {
        let Some(generator) = self.context().generator else { return self.give_up(id) };
        let value = self.of_or_undefined(value);
        if delegate {
            return self.heap.derived(value, |result| Use::Delegate(generator, result));
        }
        self.heap.append(generator, value);
        self.heap.derived(self.heap.objects[generator].node, |result| Use::Receive(SENT, result))
    }
}
