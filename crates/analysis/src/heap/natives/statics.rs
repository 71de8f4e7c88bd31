//! Constructors, and the functions of `Object`, `Array`, `JSON` and their like.

use burnish_ir::*;

use super::Step;
use super::typed_arrays::is_numeric_array;
use crate::builtins::{Builtin, Operation};
use crate::effects::EffectModel;
use crate::heap::calls::CallId;
use crate::heap::graph::*;
use crate::heap::values::Constant;

impl Heap<'_> {
    pub fn call_builtin(&mut self, call: CallId, builtin: Builtin) {
        if builtin == Builtin::ARRAY {
            return self.construct_builtin(call, builtin);
        }
        if builtin == Builtin::SYMBOL && self.is_unrepeated(call) {
            self.converts_arguments(call, 0);
            let symbol = self.intern(Constant::Unique(call));
            return self.add(self.calls[call].result, Item::Constant(symbol));
        }
        if !builtin.call_model().is_some_and(|model| self.call_simple(call, model))
            && !self.call_static(call, builtin.operation())
        {
            self.call_outside(call, self.unknown());
        }
    }

    /// Models a call of a static function, and returns whether it could. The receiver must be the
    /// function's own holder, or be ignored.
    pub fn call_static(&mut self, call: CallId, operation: Operation) -> bool {
        let (first, second) = (self.argument(call, 0), self.argument(call, 1));
        let (strings, undefined, numbers) =
            (self.primitives(Kinds::STRING), self.primitives(Kinds::UNDEFINED), self.primitives(Kinds::NUMBER));
        match (operation, self.count(call)) {
            (Operation::Serialize, Some(1)) => {
                self.add_use(first, Use::Serialize);
                self.returns_kinds(call, Kinds::STRING | Kinds::UNDEFINED);
            }
            (Operation::Of, _) => {
                let items = self.arguments_from(call, 0);
                self.returns_new(call, Shape::Array(0), items);
            }
            (Operation::HasOwn, _) => {
                self.add_use(first, Use::List);
                self.add_use(second, Use::Convert);
                self.returns_kinds(call, Kinds::BOOLEAN);
            }
            (Operation::FromEntries, _) => {
                let (pairs, object) = (self.items_of(first), self.made(call, Shape::Plain));
                let [keys, values] = [0, 1].map(|index| {
                    self.derived(pairs, |result| Use::Load { field: Field::Index(index), start: None, result })
                });
                self.add_use(keys, Use::Key(self.objects[object].node, Keyed::Store(values)));
                self.returns(call, self.objects[object].node);
            }
            (Operation::Assign, _) => {
                let sources = self.arguments_from(call, 1);
                let is_spread = self.starts_with_literal() && self.inherits_standard(Shape::Plain, Field::Any);
                self.add_use(
                    first,
                    Use::Native(if is_spread { Step::SpreadFrom(sources) } else { Step::AssignFrom(sources) }),
                );
                // A primitive is wrapped in a new object.
                let [objects, wrapped] = [Kinds::ANY_OBJECT, Kinds::ANY - Kinds::ANY_OBJECT - Kinds::NULLISH]
                    .map(|kinds| self.filtered(first, kinds));
                self.add_use(wrapped, Use::Load { field: Field::Any, start: Some(self.outside), result: objects });
                self.returns(call, objects);
            }
            (Operation::Keys, _) => {
                let keys = self.derived(first, |keys| Use::Keys(false, keys));
                self.returns_new(call, Shape::Array(0), keys);
            }
            (Operation::OwnNames, _) => {
                self.add_use(first, Use::List);
                self.returns_new(call, Shape::Array(0), strings);
            }
            (Operation::Values | Operation::Entries, _) => {
                let mut items = self.node();
                self.add_use(first, Use::Enumerate(items));
                if operation == Operation::Entries {
                    let keys = self.derived(first, |keys| Use::Keys(false, keys));
                    let pair = self.tuple(&[keys, items]);
                    items = self.objects[pair].node;
                }
                self.returns_new(call, Shape::Array(0), items);
            }
            (Operation::From, Some(1 | 2)) => {
                let elements = self.items_from(call);
                self.returns_new(call, Shape::Array(0), elements);
            }
            (Operation::GroupBy, Some(2)) => {
                let items = self.items_of(first);
                let (keys, group) =
                    (self.invoke(second, undefined, vec![items, numbers]), self.made(call, Shape::Array(0)));
                self.append(group, items);
                let map = self.returns_new(call, Shape::Map, self.objects[group].node);
                let slot = self.slot(map, Field::Key).values;
                self.flow(keys, slot);
                self.normalize_zero(slot);
            }
            _ => return false,
        }
        true
    }

    pub fn construct_builtin(&mut self, call: CallId, builtin: Builtin) {
        let first = self.argument(call, 0);
        match (builtin.path(), self.count(call)) {
            ("Array", Some(0 | 1)) => {
                let (holes, given) = (self.primitives(HOLE), self.filtered(first, Kinds::ANY - Kinds::NUMBER));
                let elements = self.union([holes, given]);
                self.returns_new(call, Shape::Array(0), elements);
            }
            ("Array", Some(_)) => {
                let items = self.arguments_from(call, 0);
                self.returns_new(call, Shape::Array(0), items);
            }
            ("Object", Some(0)) => {
                let object = self.made(call, Shape::Plain);
                self.objects[object].marks |= Marks::LITERAL;
                self.returns(call, self.objects[object].node);
            }
            ("RegExp", _) => {
                self.converts_arguments(call, 0);
                let regexp = self.new_regexp();
                self.returns(call, regexp);
            }
            // The constructor would pass its items to a `set` or `add` that the file may have replaced.
            ("Map" | "Set", _) if !self.standards.holds_for(Shape::Map) => self.call_outside(call, self.unknown()),
            ("Set", Some(_)) => {
                let items = self.items_of(first);
                self.normalize_zero(items);
                self.returns_new(call, Shape::Set, items);
            }
            ("Map", Some(_)) => {
                let (pairs, values) = (self.items_of(first), self.node());
                let map = self.returns_new(call, Shape::Map, values);
                let keys = self.slot(map, Field::Key).values;
                self.normalize_zero(keys);
                self.access(pairs, Field::Index(0), keys, false);
                self.access(pairs, Field::Index(1), values, false);
            }
            (_, Some(1)) if is_numeric_array(builtin) => self.construct_typed_array(call),
            _ => self.call_outside(call, self.unknown()),
        }
    }

    /// The elements that `Array.from(items, callback)` gives its result.
    pub(super) fn items_from(&mut self, call: CallId) -> Node {
        let (source, callback) = (self.argument(call, 0), self.argument(call, 1));
        let items = self.items_of(source);
        if self.count(call) == Some(1) {
            return self.union([items]);
        }
        let (undefined, numbers) = (self.primitives(Kinds::UNDEFINED), self.primitives(Kinds::NUMBER));
        let mapped = self.invoke(callback, undefined, vec![items, numbers]);
        // The second argument may turn out to be `undefined`.
        self.union([mapped].into_iter().chain(self.may_be_missing(call, 1).then_some(items)))
    }

    /// Whether the first argument of the current call is a literal of plain data, which no other code has yet.
    fn starts_with_literal(&self) -> bool {
        let Cause::Code(context, Subject::Expr(expr)) = self.causes[self.cause] else { return false };
        let code = &self.program.functions[self.contexts[context].function];
        let is_plain = |property: &Property| matches!(property, Property::Value(Key::Name(_), _));
        let model = EffectModel::new(self.program, self.facts, self.contexts[context].function);
        let Expr::Call(call) = &code[expr] else { return false };
        let is_literal =
            |&first: &ExprId| matches!(&code[first], Expr::Object(properties) if properties.iter().all(is_plain));
        model.builtin_callee(&call.callee, Type::ANY).is_some_and(|it| it.operation() == Operation::Assign)
            && call.args.first().is_some_and(is_literal)
    }

    /// `Object.assign` to a literal is a spread into it, unless a source has a `__proto__` of its own.
    pub(super) fn spread_to(&mut self, target: ObjectId, source: Item) {
        if let Item::Object(source) = source {
            let prototype = self.slot(source, Field::Name(Atom::PROTO)).values;
            self.add_use(prototype, Use::EscapeIfAny(target));
        }
        let source = self.node_of(source);
        self.add_use(source, Use::SpreadInto(target));
    }
}
