//! What the built-in functions do with their operands. One with no [`Operation`] is unknown code, whose arguments
//! escape.

use burnish_ir::Atom;

use super::calls::{Call, CallId, CallKind};
use super::conversions::Intent;
use super::graph::{Graph, Node, Operand, Use};
use super::keys::Field;
use super::marks::{CONSTRUCTORS, Flags, Marks};
use super::objects::{Access, Kind};
use crate::builtins::{Builtin, Operation};

/// Whether a member with the name of such a function is taken to be that function even on an object that is only
/// guessed to be its holder, as in `x.getPrototypeOf(y)`.
pub fn is_reflective(operation: Operation) -> bool {
    use Operation::*;
    matches!(operation, Assign | Define | TryDefine | DefineAll | Eval | GetPrototype | SetPrototype | TrySetPrototype)
}

impl<'a> Graph<'a> {
    pub fn call_marks(&mut self, callees: Marks, id: CallId) {
        let call = self.calls.all[id];
        if callees.flags.contains(Flags::UNKNOWN) {
            self.call_unknown(id);
        }
        if callees.holders().has(Builtin::FUNCTION) && call.kind != CallKind::Hook {
            self.compile_function(call, callees.followed.has(Builtin::FUNCTION));
        }
        for class in (callees.followed & *CONSTRUCTORS).when(call.kind != CallKind::Hook).iter() {
            self.call_constructor(class, id);
        }
    }

    fn call_constructor(&mut self, class: Builtin, id: CallId) {
        let call = self.calls.all[id];
        let first = self.argument(call, 0);
        match class.path() {
            "Object" => {
                let made = self.allocate(Kind::Plain);
                [first, made.into()].into_iter().for_each(|value| self.flow(value, call.result));
            }
            "Array" => {
                self.arguments(call).into_iter().for_each(|value| self.fill_instance(call, Field::Index, value));
                let elements = self.load_field(call.this, Field::Index);
                self.fill_instance(call, Field::Entry, elements.into());
                self.call_native(Operation::Of, id);
            }
            "Map" | "Set" | "WeakMap" | "WeakSet" => self.construct_collection(class, call),
            "String" => self.call_native(Operation::StringifyArguments, id),
            "Function" => self.arguments(call).into_iter().for_each(|text| self.stringify(text, Intent::Plain)),
            "Symbol" => self.call_native(Operation::NewSymbol, id),
            "Number" | "Boolean" | "BigInt" => self.add_marks(call.result, Flags::NUMBER),
            "RegExp" => {
                let regexp = self.singleton(Kind::RegExp);
                self.flow(regexp, call.result);
            }
            // What is done to a proxy is done to its target.
            "Proxy" => {
                self.flow(first, call.result);
                self.call_unknown(id);
            }
            _ => self.call_unknown(id),
        }
    }

    pub fn call_native(&mut self, operation: Operation, id: CallId) {
        let call = self.calls.all[id];
        let [first, second, third] = [0, 1, 2].map(|index| self.argument(call, index));
        let (this, result) = (call.this, call.result);
        let plain = Call { kind: CallKind::Plain, ..call };
        match operation {
            Operation::Call => self.forward(this, Call { this: first, kind: CallKind::Plain, ..call.skip(1) }),
            Operation::Apply => self.apply_list(this, second, Call { this: first, kind: CallKind::Plain, ..call }),
            Operation::ReflectApply => self.apply_list(first, third, Call { this: second, ..plain }),
            Operation::Bind => {
                let bound = self.allocate(Kind::Bound(id));
                self.flow(bound, result);
            }
            Operation::Construct => {
                self.apply_list(first, second, Call { this: Operand::Nullish, kind: CallKind::Construct, ..call });
                // The new object inherits from the `prototype` of the third argument.
                let prototype = self.load_named(third, "prototype");
                self.apply(result, Use::SetParentOfOwn(prototype));
                self.escape(third);
            }
            Operation::Get => {
                self.access(first, second, Access::Load(result));
                self.escape(third);
            }
            Operation::TrySet => {
                [first, self.argument(call, 3)].into_iter().for_each(|object| self.store(object, second, third));
                self.add_marks(result, Flags::NUMBER);
            }
            Operation::Assign => {
                let sources = self.union(self.arguments(call.skip(1)));
                self.apply(first, Use::Extend(sources));
                self.flow(first, result);
            }
            Operation::Create => {
                let made = self.derive(first);
                self.define_all(made.into(), second);
                self.flow(made, result);
            }
            Operation::Define | Operation::TryDefine => {
                self.define_by(first, second, third, plain);
                self.flow(first, result);
            }
            Operation::DefineAll => {
                self.define_all(first, second);
                self.flow(first, result);
            }
            Operation::DefineAccessor => {
                let accessor = self.node_of(second);
                self.define_accessor(this, first, accessor, plain);
            }
            Operation::Describe => {
                let value = self.load(first, second);
                let descriptor = self.descriptor_of(value);
                self.flow(descriptor, result);
            }
            Operation::DescribeAll => {
                let table = self.allocate(Kind::Plain);
                let [constructor, prototype] =
                    [Atom::CONSTRUCTOR, Atom::PROTOTYPE].map(|name| Field::Name(name.into()));
                for field in [Field::Any, constructor, prototype] {
                    let values = self.load_field(first, field);
                    let descriptor = self.descriptor_of(values);
                    // A listing of the table gives these too.
                    [field, Field::Any].into_iter().for_each(|key| self.store(table, Operand::Field(key), descriptor));
                }
                self.flow(table, result);
            }
            Operation::GetPrototype => self.apply(first, Use::Parent(result)),
            Operation::GetPrototypeOfReceiver => {
                self.apply(this, Use::Parent(result));
                self.call_unknown(id);
            }
            Operation::LookUpGetter => {
                let getter = self.singleton(Kind::Native(Operation::GetPrototypeOfReceiver));
                self.flow(getter, result);
            }
            Operation::SetPrototype | Operation::TrySetPrototype => {
                let parent = self.node_of(second);
                self.apply(first, Use::SetParent(parent));
                self.flow(first, result);
            }
            Operation::Lock | Operation::TryLock => {
                self.apply(first, Use::Lock);
                self.flow(first, result);
            }
            Operation::Keys | Operation::OwnNames | Operation::OwnKeys | Operation::Values | Operation::Entries => {
                let mut items = Operand::Node(self.derived(first, Use::Keys));
                if matches!(operation, Operation::Values | Operation::Entries) {
                    let values = self.load_field(first, Field::Any).into();
                    items = if operation == Operation::Entries { self.tuple(&[items, values]).into() } else { values };
                }
                let array = self.array_of(items);
                self.flow(array, result);
            }
            Operation::FromEntries => {
                let (pairs, made) = (self.derived(first, Use::Iterate), self.allocate(Kind::Plain));
                let values = self.load_field(pairs, Field::At(1));
                self.store(made, Operand::Unknown, values);
                self.flow(made, result);
            }
            Operation::Eval => self.evaluate(call),
            Operation::ReturnThis => {
                self.add_marks(result, Builtin::GLOBAL_OBJECT);
                self.flow(this, result);
            }
            Operation::Identity => self.flow(this, result),
            Operation::Inspect
            | Operation::HasOwn
            | Operation::HasOwnProperty
            | Operation::IsEnumerable
            | Operation::IsArray
            | Operation::Classify => self.add_marks(result, Flags::UNKNOWN),
            Operation::Stringify | Operation::Join => {
                let value =
                    if operation == Operation::Join { self.load_field(this, Field::Index).into() } else { this };
                self.stringify(value, Intent::Plain);
                self.add_marks(result, Flags::UNKNOWN);
            }
            Operation::StringifyArguments | Operation::Test | Operation::Exec => {
                self.arguments(call).into_iter().for_each(|value| self.stringify(value, Intent::Ambiguous));
                self.add_marks(result, Flags::UNKNOWN);
            }
            Operation::Serialize => {
                if !matches!(second, Operand::Nullish) {
                    let (contents, result) = (self.union([first]), self.node());
                    self.add_use(contents, Use::Access(Field::Any, Access::Load(contents)));
                    let arguments = self.list(&[Operand::Unknown, contents.into()]);
                    self.forward(
                        second,
                        Call { this: contents.into(), kind: CallKind::Hook, arguments, rest: None, result, ..call },
                    );
                }
                self.add_marks(result, Flags::UNKNOWN);
            }
            Operation::Unknown
            | Operation::Character
            | Operation::CodePoint
            | Operation::Search(_)
            | Operation::GroupBy
            | Operation::CopyFrom => self.call_unknown(id),
            Operation::NewSymbol => self.add_marks(result, Flags::OTHER_NAME),
            Operation::Method(signature) => self.call_on_collection(signature, plain),
            Operation::From | Operation::Of => self.make_array(operation, plain),
            Operation::Next => self.step_iterator(plain),
        }
    }

    fn apply_list(&mut self, callee: Operand<'a>, list: Operand<'a>, call: Call<'a>) {
        let rest = Some(self.load_field(list, Field::Index));
        self.forward(callee, Call { arguments: (0, 0), rest, ..call });
    }

    fn descriptor_of(&mut self, value: Node) -> Operand<'a> {
        let (descriptor, getter) =
            (self.allocate(Kind::Plain), self.singleton(Kind::Native(Operation::GetPrototypeOfReceiver)));
        for (name, value) in [("value", value.into()), ("get", getter.into()), ("set", Operand::Unknown)] {
            let name = self.names.intern(name);
            self.define(descriptor, Field::Name(name), value);
        }
        descriptor.into()
    }

    fn define_all(&mut self, object: Operand<'a>, table: Operand<'a>) {
        if !matches!(table, Operand::Nullish) {
            let (keys, descriptors) = (self.derived(table, Use::Keys), self.load_field(table, Field::Any));
            let (result, arguments) = (self.node(), (0, 0));
            let call =
                Call { this: object, kind: CallKind::Plain, arguments, rest: None, result, context: None, forwards: 0 };
            self.define_by(object, keys.into(), descriptors.into(), call);
        }
    }

    fn define_by(&mut self, object: Operand<'a>, key: Operand<'a>, descriptor: Operand<'a>, call: Call<'a>) {
        let [value, getter, setter] = ["value", "get", "set"].map(|name| self.load_named(descriptor, name));
        let accessors = self.union([getter.into(), setter.into()]);
        self.store(object, key, value);
        self.define_accessor(object, key, accessors, call);
    }

    /// Loads and stores are not modelled as calls of accessors. So an object with an accessor escapes, and what the
    /// accessor returns is taken to be stored under its key.
    fn define_accessor(&mut self, object: Operand<'a>, key: Operand<'a>, accessors: Node, call: Call<'a>) {
        let (objects, result) = (self.node_of(object), self.node());
        let own = self.derived(objects, Use::FlowOwn);
        self.add_use(accessors, Use::HookAll(own));
        let this = self.derived(objects, Use::Heirs).into();
        self.escape(accessors);
        self.forward(accessors, Call { this, kind: CallKind::Hook, arguments: (0, 0), rest: None, result, ..call });
        self.store(objects, key, result);
    }
}
