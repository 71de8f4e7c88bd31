//! What the built-in functions do with their operands. One that is not listed is unknown code, whose arguments escape.

use burnish_ir::Atom;

use self::Native::Collection;
use super::calls::{Call, CallId, CallKind};
use super::collections::{Gives, Method};
use super::conversions::Intent;
use super::graph::{Graph, Node, Operand, Use};
use super::keys::Field;
use super::marks::{CONSTRUCTORS, Flags, Marks};
use super::objects::{Access, Kind};
use crate::builtins::Builtin;

/// The model of a built-in function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Native {
    Call,
    Apply,
    Bind,
    ReflectApply,
    Construct,
    Get,
    /// `Reflect.set` and `Reflect.deleteProperty`.
    Set,
    Assign,
    Create,
    Define,
    DefineAll,
    /// `__defineGetter__` and `__defineSetter__`.
    DefineAccessor,
    /// `getOwnPropertyDescriptor`.
    Describe,
    DescribeAll,
    GetPrototype,
    /// `__lookupGetter__`, which may give the getter of `__proto__`.
    LookUpGetter,
    GetPrototypeOfReceiver,
    SetPrototype,
    /// `Object.freeze` and its like.
    Lock,
    Keys,
    Values,
    Entries,
    FromEntries,
    Eval,
    /// What `Function("return this")` makes.
    ReturnThis,
    /// Gives its receiver.
    Identity,
    /// Neither changes its operands nor passes on anything that they hold.
    Inspect,
    /// Like `Inspect`, but turns its receiver into a string.
    Stringify,
    /// Like `Inspect`, but turns the elements of its receiver into strings.
    Join,
    /// Like `Inspect`, but turns its arguments into strings.
    StringifyArguments,
    NewSymbol,
    /// `JSON.stringify`, whose replacer sees all that its argument holds.
    Serialize,
    /// Not modelled, and so unknown code.
    Opaque,
    Collection(Method),
}

/// The natives that each built-in holds.
#[rustfmt::skip]
pub const HELD: &[(&str, &[&str], Native)] = &[
    ("globalThis", &["eval"], Native::Eval),
    ("globalThis", &["Blob", "btoa", "encodeURI", "encodeURIComponent"], Native::StringifyArguments),
    ("Function.prototype", &["call"], Native::Call),
    ("Function.prototype", &["apply"], Native::Apply),
    ("Function.prototype", &["bind"], Native::Bind),
    ("Function.prototype", &["toString"], Native::Stringify),
    ("Object", &["assign"], Native::Assign),
    ("Object", &["create"], Native::Create),
    ("Object", &["defineProperty"], Native::Define),
    ("Object", &["defineProperties"], Native::DefineAll),
    ("Object", &["getOwnPropertyDescriptor"], Native::Describe),
    ("Object", &["getOwnPropertyDescriptors"], Native::DescribeAll),
    ("Object", &["getPrototypeOf"], Native::GetPrototype),
    ("Object", &["setPrototypeOf"], Native::SetPrototype),
    ("Object", &["freeze", "preventExtensions", "seal"], Native::Lock),
    ("Object", &["getOwnPropertyNames", "getOwnPropertySymbols", "keys"], Native::Keys),
    ("Object", &["values"], Native::Values),
    ("Object", &["entries"], Native::Entries),
    ("Object", &["fromEntries"], Native::FromEntries),
    ("Object", &["hasOwn", "isExtensible", "isFrozen", "isSealed"], Native::Inspect),
    ("Object.prototype", &["hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toString"], Native::Inspect),
    ("Object.prototype", &["valueOf"], Native::Identity),
    ("Object.prototype", &["__defineGetter__", "__defineSetter__"], Native::DefineAccessor),
    ("Object.prototype", &["__lookupGetter__"], Native::LookUpGetter),
    ("Reflect", &["apply"], Native::ReflectApply),
    ("Reflect", &["construct"], Native::Construct),
    ("Reflect", &["get"], Native::Get),
    ("Reflect", &["deleteProperty", "set"], Native::Set),
    ("Reflect", &["defineProperty"], Native::Define),
    ("Reflect", &["getOwnPropertyDescriptor"], Native::Describe),
    ("Reflect", &["getPrototypeOf"], Native::GetPrototype),
    ("Reflect", &["setPrototypeOf"], Native::SetPrototype),
    ("Reflect", &["preventExtensions"], Native::Lock),
    ("Reflect", &["ownKeys"], Native::Keys),
    ("Reflect", &["has", "isExtensible"], Native::Inspect),
    ("Error", &["captureStackTrace"], Native::Inspect),
    ("JSON", &["stringify"], Native::Serialize),
    ("Symbol", &["for"], Native::NewSymbol),
    ("String", &["raw"], Native::StringifyArguments),
    ("String.prototype", &["concat"], Native::StringifyArguments),
    ("RegExp.prototype", &["exec", "test"], Native::StringifyArguments),
    ("Array", &["from"], Collection(Method::From)),
    ("Array", &["of"], Collection(Method::Of)),
    ("Array.prototype", &["fill", "push", "unshift"], Collection(Method::Add)),
    ("Array.prototype", &["splice"], Collection(Method::Splice)),
    ("Array.prototype", &["at", "pop", "shift"], Collection(Method::Take)),
    ("Array.prototype", &["concat", "flat", "slice", "toReversed", "toSpliced", "with"], Collection(Method::Copy)),
    ("Array.prototype", &["copyWithin", "reverse"], Collection(Method::Reverse)),
    ("Array.prototype", &["keys"], Collection(Method::Keys)),
    ("Array.prototype", &["@@iterator", "values"], Collection(Method::Values)),
    ("Array.prototype", &["entries"], Collection(Method::Entries)),
    ("Array.prototype", &["every", "findIndex", "findLastIndex", "forEach", "some"], visit(Gives::Primitive)),
    ("Array.prototype", &["find", "findLast"], visit(Gives::Element)),
    ("Array.prototype", &["filter"], visit(Gives::Elements)),
    ("Array.prototype", &["flatMap", "map"], visit(Gives::Outcomes)),
    ("Array.prototype", &["sort", "toSorted"], Collection(Method::Sort)),
    ("Array.prototype", &["reduce", "reduceRight"], Collection(Method::Reduce)),
    ("Array.prototype", &["includes", "indexOf", "lastIndexOf"], Native::Inspect),
    ("Array.prototype", &["join", "toString"], Native::Join),
    ("%ArrayIteratorPrototype%", &["next"], Collection(Method::Next)),
    ("Map.prototype", &["set"], Collection(Method::Put)),
    ("Map.prototype", &["get"], Collection(Method::Take)),
    ("Map.prototype", &["keys"], Collection(Method::Keys)),
    ("Map.prototype", &["values"], Collection(Method::Values)),
    ("Map.prototype", &["@@iterator", "entries"], Collection(Method::Entries)),
    ("Map.prototype", &["forEach"], visit(Gives::Primitive)),
    ("Map.prototype", &["clear", "delete", "has"], Native::Inspect),
    ("Set.prototype", &["add"], Collection(Method::Add)),
    ("Set.prototype", &["@@iterator", "keys", "values"], Collection(Method::Values)),
    ("Set.prototype", &["entries"], Collection(Method::Entries)),
    ("Set.prototype", &["forEach"], visit(Gives::Primitive)),
    ("Set.prototype", &["clear", "delete", "has"], Native::Inspect),
    ("WeakMap.prototype", &["set"], Collection(Method::Put)),
    ("WeakMap.prototype", &["get"], Collection(Method::Take)),
    ("WeakMap.prototype", &["delete", "has"], Native::Inspect),
    ("WeakSet.prototype", &["add", "delete", "has"], Native::Inspect),
];

const fn visit(gives: Gives) -> Native {
    Collection(Method::Visit(gives))
}

impl Native {
    /// Whether a member of this function's name is taken to be this function even on an object that is only guessed to
    /// be its holder, as in `x.getPrototypeOf(y)`.
    pub fn is_reflective(self) -> bool {
        matches!(
            self,
            Self::Assign | Self::Define | Self::DefineAll | Self::Eval | Self::GetPrototype | Self::SetPrototype
        )
    }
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
            "Array" => self.call_on_collection(Method::Of, call),
            "Map" | "Set" | "WeakMap" | "WeakSet" => self.construct_collection(class, call),
            "String" => self.call_native(Native::StringifyArguments, id),
            "Function" => self.arguments(call).into_iter().for_each(|text| self.stringify(text, Intent::Plain)),
            "Symbol" => self.call_native(Native::NewSymbol, id),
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

    pub fn call_native(&mut self, native: Native, id: CallId) {
        let call = self.calls.all[id];
        let [first, second, third] = [0, 1, 2].map(|index| self.argument(call, index));
        let (this, result) = (call.this, call.result);
        let plain = Call { kind: CallKind::Plain, ..call };
        match native {
            Native::Call => self.forward(this, Call { this: first, kind: CallKind::Plain, ..call.skip(1) }),
            Native::Apply => self.apply_list(this, second, Call { this: first, kind: CallKind::Plain, ..call }),
            Native::ReflectApply => self.apply_list(first, third, Call { this: second, ..plain }),
            Native::Bind => {
                let bound = self.allocate(Kind::Bound(id));
                self.flow(bound, result);
            }
            Native::Construct => {
                self.apply_list(first, second, Call { this: Operand::Nullish, kind: CallKind::Construct, ..call });
                // The new object inherits from the `prototype` of the third argument.
                let prototype = self.load_named(third, "prototype");
                self.apply(result, Use::SetParentOfOwn(prototype));
                self.escape(third);
            }
            Native::Get => {
                self.access(first, second, Access::Load(result));
                self.escape(third);
            }
            Native::Set => {
                [first, self.argument(call, 3)].into_iter().for_each(|object| self.store(object, second, third));
                self.add_marks(result, Flags::NUMBER);
            }
            Native::Assign => {
                let sources = self.union(self.arguments(call.skip(1)));
                self.apply(first, Use::Extend(sources));
                self.flow(first, result);
            }
            Native::Create => {
                let made = self.derive(first);
                self.define_all(made.into(), second);
                self.flow(made, result);
            }
            Native::Define => {
                self.define_by(first, second, third, plain);
                self.flow(first, result);
            }
            Native::DefineAll => {
                self.define_all(first, second);
                self.flow(first, result);
            }
            Native::DefineAccessor => {
                let accessor = self.node_of(second);
                self.define_accessor(this, first, accessor, plain);
            }
            Native::Describe => {
                let value = self.load(first, second);
                let descriptor = self.descriptor_of(value);
                self.flow(descriptor, result);
            }
            Native::DescribeAll => {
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
            Native::GetPrototype => self.apply(first, Use::Parent(result)),
            Native::GetPrototypeOfReceiver => {
                self.apply(this, Use::Parent(result));
                self.call_unknown(id);
            }
            Native::LookUpGetter => {
                let getter = self.singleton(Kind::Native(Native::GetPrototypeOfReceiver));
                self.flow(getter, result);
            }
            Native::SetPrototype => {
                let parent = self.node_of(second);
                self.apply(first, Use::SetParent(parent));
                self.flow(first, result);
            }
            Native::Lock => {
                self.apply(first, Use::Lock);
                self.flow(first, result);
            }
            Native::Keys | Native::Values | Native::Entries => {
                let keys = Operand::Node(self.derived(first, Use::Keys));
                let values = if native == Native::Keys { keys } else { self.load_field(first, Field::Any).into() };
                let items = if native == Native::Entries { self.tuple(&[keys, values]).into() } else { values };
                let array = self.array_of(items);
                self.flow(array, result);
            }
            Native::FromEntries => {
                let (pairs, made) = (self.derived(first, Use::Iterate), self.allocate(Kind::Plain));
                let values = self.load_field(pairs, Field::At(1));
                self.store(made, Operand::Unknown, values);
                self.flow(made, result);
            }
            Native::Eval => self.evaluate(call),
            Native::ReturnThis => {
                self.add_marks(result, Builtin::GLOBAL_OBJECT);
                self.flow(this, result);
            }
            Native::Identity => self.flow(this, result),
            Native::Inspect => self.add_marks(result, Flags::UNKNOWN),
            Native::Stringify | Native::Join => {
                let value = if native == Native::Join { self.load_field(this, Field::Index).into() } else { this };
                self.stringify(value, Intent::Plain);
                if native == Native::Join {
                    self.stringify(first, Intent::Ambiguous);
                }
                self.add_marks(result, Flags::UNKNOWN);
            }
            Native::StringifyArguments => {
                self.arguments(call).into_iter().for_each(|value| self.stringify(value, Intent::Ambiguous));
                self.add_marks(result, Flags::UNKNOWN);
            }
            Native::Serialize => {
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
            Native::Opaque => self.call_unknown(id),
            Native::NewSymbol => self.add_marks(result, Flags::OTHER_NAME),
            Collection(method) => self.call_on_collection(method, plain),
        }
    }

    fn apply_list(&mut self, callee: Operand<'a>, list: Operand<'a>, call: Call<'a>) {
        let rest = Some(self.load_field(list, Field::Index));
        self.forward(callee, Call { arguments: (0, 0), rest, ..call });
    }

    fn descriptor_of(&mut self, value: Node) -> Operand<'a> {
        let (descriptor, getter) =
            (self.allocate(Kind::Plain), self.singleton(Kind::Native(Native::GetPrototypeOfReceiver)));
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
