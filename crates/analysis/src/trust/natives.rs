//! The built-in functions that move values about or change objects.
//!
//! Most are recognized by the name of the property that they are read from, whatever the object. That finds them
//! on every array and function, and covers the library functions that imitate them.

use burnish_ir::Atom;

use super::calls::{Call, CallId, Receiver};
use super::graph::{Callable, Graph, Operand};
use super::marks::Marks;
use super::scan::plain_key;
use crate::builtins::Builtin;

const REFLECT: Builtin = Builtin::at("Reflect");
const PROXY: Builtin = Builtin::at("Proxy");
const COLLECTIONS: [Builtin; 4] = [Builtin::ARRAY, Builtin::MAP, Builtin::at("Set"), Builtin::at("WeakMap")];

macro_rules! natives {
    ($($variant:ident $(= $($name:literal)|+)?,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Native { $($variant,)* }

        impl Native {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// What a property of this name may hold on any object.
            pub fn anywhere(name: &str) -> Option<Self> {
                match name {
                    $($($($name)|+ => Some(Self::$variant),)?)*
                    _ => None,
                }
            }
        }
    };
}

natives! {
    Call = "call",
    Apply = "apply",
    Bind = "bind",
    Insert = "push" | "unshift" | "splice" | "fill",
    Keep = "add" | "set" | "getOrInsert",
    Take = "pop" | "shift" | "at" | "get" | "deref",
    Copy = "slice" | "concat" | "reverse" | "flat" | "values" | "keys" | "toArray" | "toReversed" | "toSpliced"
        | "with" | "@@iterator",
    Entries = "entries",
    Next = "next",
    Visit = "forEach" | "some" | "every" | "findIndex" | "findLastIndex",
    Find = "find" | "findLast",
    Select = "filter" | "sort" | "toSorted",
    Map = "map" | "flatMap",
    Reduce = "reduce" | "reduceRight",
    Then = "then",
    ValueOf = "valueOf",
    Identity = "resolve" | "preventExtensions",
    Assign = "assign" | "defineProperties",
    Define = "defineProperty",
    DefineAccessor = "__defineGetter__" | "__defineSetter__",
    Delete = "deleteProperty",
    Lock = "freeze" | "seal",
    GetPrototype = "getPrototypeOf",
    SetPrototype = "setPrototypeOf",
    Describe = "getOwnPropertyDescriptor",
    DescribeAll = "getOwnPropertyDescriptors",
    Create,
    Collect,
    CollectEntries,
    Eval,
    ReflectApply,
    ReflectConstruct,
    ReflectGet,
    ReflectSet,
    RevocableProxy,
}

/// The functions whose names mean something else on other objects.
const HELD: [(Builtin, &str, Native); 12] = [
    (Builtin::GLOBAL_OBJECT, "eval", Native::Eval),
    (Builtin::OBJECT, "create", Native::Create),
    (Builtin::OBJECT, "entries", Native::CollectEntries),
    (Builtin::OBJECT, "fromEntries", Native::Collect),
    (Builtin::OBJECT, "values", Native::Collect),
    (Builtin::ARRAY, "from", Native::Collect),
    (Builtin::ARRAY, "of", Native::Collect),
    (PROXY, "revocable", Native::RevocableProxy),
    (REFLECT, "apply", Native::ReflectApply),
    (REFLECT, "construct", Native::ReflectConstruct),
    (REFLECT, "get", Native::ReflectGet),
    (REFLECT, "set", Native::ReflectSet),
];

impl Native {
    pub fn in_holder(holder: Builtin, name: &str) -> Option<Self> {
        HELD.into_iter().find(|&(object, key, _)| object == holder && key == name).map(|(.., native)| native)
    }

    pub fn depends_on_holder(name: &str) -> bool {
        HELD.iter().any(|&(_, key, _)| key == name)
    }

    /// The reflective functions in a holder, for a load with an unknown key.
    pub fn all_in(holder: Builtin) -> Marks {
        let natives: &[Self] = match holder {
            Builtin::OBJECT => &[Self::Assign, Self::Lock, Self::GetPrototype, Self::Describe, Self::Collect],
            REFLECT => &[Self::Assign, Self::GetPrototype, Self::Describe, Self::ReflectApply, Self::ReflectGet],
            Builtin::ARRAY_PROTOTYPE => &[Self::Insert, Self::Take, Self::Copy, Self::Map],
            Builtin::FUNCTION_PROTOTYPE => &[Self::Call, Self::Apply, Self::Bind],
            _ => &[],
        };
        natives.iter().fold(Marks::NONE, |set, &native| set | Marks::native(native))
    }
}

impl<'a> Graph<'a> {
    pub fn call_builtins(&mut self, callees: Marks, call: CallId) {
        let call = self.calls[call];
        for native in callees.natives() {
            self.call_native(native, call);
        }
        for holder in callees.holders() {
            match holder {
                Builtin::OBJECT => self.give(call, self.argument(call, 0)),
                Builtin::FUNCTION => self.compile_function(call),
                PROXY => self.proxy(call),
                _ if COLLECTIONS.contains(&holder) => self.collect(call, true),
                _ => {}
            }
        }
        if callees.meets(Marks::ANY_CONSTRUCTOR) {
            self.compile_function(call);
        }
    }

    fn call_native(&mut self, native: Native, call: Call) {
        let (this, first, second) = (call.this(), self.argument(call, 0), self.argument(call, 1));
        match native {
            Native::Call => self.pass_on(this, Call { receiver: first.into(), ..call.skip(1) }),
            Native::Apply => self.apply(this, first.into(), second, call),
            Native::ReflectApply => self.apply(first, second.into(), self.argument(call, 2), call),
            Native::ReflectConstruct => self.apply(first, Receiver::Given(None), second, call),
            Native::Bind => self.bind(call),
            Native::Eval => self.evaluate(call, false),

            Native::Insert | Native::Keep => self.insert(native, call),
            Native::Take | Native::Copy | Native::Entries | Native::Next => self.read_out(native, call),
            Native::Visit | Native::Find | Native::Select | Native::Map | Native::Reduce => self.visit(native, call),
            Native::Collect | Native::CollectEntries => self.collect(call, native == Native::CollectEntries),
            // A promise stands for its value.
            Native::Then => {
                let reaction = self.with_arguments(Call { receiver: Receiver::Missing, ..call }, &[this], None);
                self.pass_on(first, reaction);
            }
            Native::ValueOf => self.give(call, this),
            Native::Identity => self.give(call, first),

            Native::Assign => self.assign_properties(call),
            Native::Define => {
                self.define(first, second, self.argument(call, 2));
                self.give(call, first);
            }
            Native::DefineAccessor => self.define_accessor(this, first, second),
            Native::Delete => self.store(first, second, Operand::Other),
            Native::ReflectSet => {
                self.store(first, second, self.argument(call, 2));
                self.store(self.argument(call, 3), second, self.argument(call, 2));
            }
            Native::Lock => {
                self.locks.extend(first.node());
                self.give(call, first);
            }
            Native::SetPrototype => {
                self.store(first, Operand::Name(Atom::PROTO.into()), second);
                self.give(call, first);
            }
            Native::Create => {
                self.inherit_from(first);
                self.give_container(call, &[]);
            }
            Native::RevocableProxy => {
                let result = Some(self.load_named(Operand::Other, "proxy"));
                self.proxy(Call { result, ..call });
            }
            Native::GetPrototype | Native::ReflectGet => {
                let key = if native == Native::ReflectGet { second } else { Operand::Name(Atom::PROTO.into()) };
                let value = self.load(first, key);
                self.give(call, value);
            }
            Native::Describe | Native::DescribeAll => {
                let value = self.load(first, if native == Native::Describe { second } else { Operand::Other });
                self.give_record(call, value.into());
            }
        }
    }

    fn apply(&mut self, callee: Operand<'a>, receiver: Receiver, list: Operand<'a>, call: Call) {
        let spread = self.contents(list).node();
        let call = self.with_arguments(Call { receiver, ..call }, &[], spread);
        self.pass_on(callee, call);
    }

    fn bind(&mut self, call: Call) {
        let Some(callee) = call.this().node() else { return };
        let bound = self.calls.push(Call { receiver: self.argument(call, 0).into(), ..call.skip(1) });
        let function = self.allocate(Some(Callable::Bound(callee, bound)));
        self.give(call, function);
    }

    fn give_container(&mut self, call: Call, values: &[Operand<'a>]) {
        if call.result.is_some() {
            let container = self.container(values);
            self.give(call, container);
        }
    }

    /// Returns a property descriptor or the result of an iterator's step.
    fn give_record(&mut self, call: Call, value: Operand<'a>) {
        let key = Operand::Name(self.names.intern("value"));
        self.store(Operand::Other, key, value);
        self.give_container(call, &[value]);
    }

    /// Returns a container that also stands for the `[key, value]` pairs in it.
    fn give_pairs(&mut self, call: Call, values: &[Operand<'a>]) {
        let container = self.container(values);
        self.keep(container.into(), container.into());
        self.give(call, container);
    }

    fn insert(&mut self, native: Native, call: Call) {
        let this = call.this();
        self.all_arguments(call).into_iter().for_each(|argument| self.keep(this, argument));
        if native == Native::Insert {
            self.store(this, Operand::Number, Operand::Other);
        }
        self.give(call, this);
    }

    fn read_out(&mut self, native: Native, call: Call) {
        if native == Native::Next {
            self.flow(self.argument(call, 0), self.sent);
        }
        if call.result.is_none() {
            return;
        }
        let contents = self.contents(call.this());
        match native {
            Native::Take => self.give(call, contents),
            Native::Next => self.give_record(call, contents),
            Native::Entries => self.give_pairs(call, &[contents]),
            _ => {
                let mut values = self.arguments_and_their_contents(call);
                values.push(contents);
                self.give_container(call, &values);
            }
        }
    }

    fn arguments_and_their_contents(&mut self, call: Call) -> Vec<Operand<'a>> {
        self.all_arguments(call).into_iter().flat_map(|argument| [argument, self.contents(argument)]).collect()
    }

    fn collect(&mut self, call: Call, has_pairs: bool) {
        let mut values = self.arguments_and_their_contents(call);
        let &[_, element, ..] = values.as_slice() else { return self.give_pairs(call, &[]) };
        values.push(self.contents(element));
        if call.argument_count() > 1 {
            let mapped = self.node();
            let callback = self.with_arguments(Call { result: Some(mapped), ..call }, &[element], None);
            self.pass_on(self.argument(call, 1), Call { receiver: self.argument(call, 2).into(), ..callback });
            values.push(mapped.into());
        }
        if has_pairs { self.give_pairs(call, &values) } else { self.give_container(call, &values) }
    }

    /// An array or collection method that takes a callback.
    fn visit(&mut self, native: Native, call: Call) {
        let (this, second) = (call.this(), self.argument(call, 1));
        let (element, returned) = (self.contents(this), self.node());
        let (receiver, first) = match native {
            Native::Reduce => (Receiver::Missing, returned.into()),
            _ => (second.into(), element),
        };
        let callback = Call { receiver, result: Some(returned), ..call };
        let callback = self.with_arguments(callback, &[first, element, this], None);
        self.pass_on(self.argument(call, 0), callback);
        match native {
            Native::Find => self.give(call, element),
            Native::Select => self.give_container(call, &[element]),
            Native::Map => {
                let flattened = self.contents(returned.into());
                self.give_container(call, &[returned.into(), flattened]);
            }
            Native::Reduce => {
                self.flow(if let Operand::Nullish = second { element } else { second }, returned);
                self.give(call, returned);
            }
            _ => {}
        }
    }

    fn proxy(&mut self, call: Call) {
        let (target, traps) = (self.argument(call, 0), self.contents(self.argument(call, 1)));
        let trap = self.with_arguments(Call { receiver: Receiver::Given(None), ..call }, &[target], None);
        self.pass_on(traps, trap);
        self.give(call, target);
    }

    /// `Object.assign` and `Object.defineProperties`.
    fn assign_properties(&mut self, call: Call) {
        let target = self.argument(call, 0);
        for source in self.all_arguments(call.skip(1)) {
            match source.node().and_then(|source| self.keys_of_literals.get(&source).copied()) {
                Some(properties) => {
                    for key in properties.iter().filter_map(plain_key) {
                        let values = self.property(key.into()).values;
                        self.store(target, Operand::Name(key.into()), values.into());
                    }
                }
                None => self.store(target, Operand::Other, Operand::Other),
            }
            let values = self.contents(source);
            self.keep(target, values);
        }
        self.give(call, target);
    }

    fn define(&mut self, object: Operand<'a>, key: Operand<'a>, descriptor: Operand<'a>) {
        let parts = self.contents(descriptor);
        self.store(object, key, parts);
        let literal = descriptor.node().and_then(|descriptor| self.keys_of_literals.get(&descriptor));
        let is_accessor = |key: Atom| matches!(&self.program.atoms[key], "get" | "set");
        if literal.is_none_or(|properties| properties.iter().filter_map(plain_key).any(is_accessor)) {
            self.define_accessor(object, key, parts);
        }
    }

    /// Does what a getter or a setter would.
    pub fn define_accessor(&mut self, object: Operand<'a>, key: Operand<'a>, accessor: Operand<'a>) {
        let (stored, returned) = (self.load(object, key), self.node());
        let mut call = self.with_arguments(Call::PLAIN, &[stored.into()], None);
        (call.receiver, call.result) = (Receiver::Given(object.node()), Some(returned));
        self.call(accessor, call);
        self.store(object, key, returned.into());
    }
}
