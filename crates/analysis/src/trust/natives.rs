//! The built-in functions that are followed.
//!
//! Any other is an unknown value, whose arguments escape. So a function must be here only if it can give a built-in
//! that it was not given. The rest are here to keep their arguments from escaping.

use burnish_ir::{Atom, Key, Property};

use super::calls::{Call, CallKind};
use super::graph::{Graph, Operand};
use super::marks::Marks;
use crate::builtins::Builtin;

const MATH: Builtin = Builtin::at("Math");
const REFLECT: Builtin = Builtin::at("Reflect");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Native {
    Apply,
    Assign,
    Call,
    /// Its second argument is often `this.constructor`.
    CaptureStack,
    Construct,
    Create,
    Define,
    /// `getOwnPropertyDescriptor`.
    Describe,
    Eval,
    /// `Math.min` or `Math.max`, which are often applied with `Math` as the receiver.
    Extreme,
    Get,
    GetPrototype,
    /// It neither changes its arguments nor hands on anything that they hold.
    Inspect,
    /// What `Function("return this")` makes.
    ReturnThis,
    SetPrototype,
}

const HELD: [(Builtin, &str, Native); 26] = [
    (Builtin::GLOBAL_OBJECT, "eval", Native::Eval),
    (Builtin::ARRAY, "isArray", Native::Inspect),
    (Builtin::ERROR, "captureStackTrace", Native::CaptureStack),
    (Builtin::OBJECT, "assign", Native::Assign),
    (Builtin::OBJECT, "create", Native::Create),
    (Builtin::OBJECT, "defineProperty", Native::Define),
    (Builtin::OBJECT, "getOwnPropertyDescriptor", Native::Describe),
    (Builtin::OBJECT, "getOwnPropertyNames", Native::Inspect),
    (Builtin::OBJECT, "getOwnPropertySymbols", Native::Inspect),
    (Builtin::OBJECT, "getPrototypeOf", Native::GetPrototype),
    (Builtin::OBJECT, "hasOwn", Native::Inspect),
    (Builtin::OBJECT, "is", Native::Inspect),
    (Builtin::OBJECT, "keys", Native::Inspect),
    (Builtin::OBJECT, "setPrototypeOf", Native::SetPrototype),
    (Builtin::OBJECT_PROTOTYPE, "hasOwnProperty", Native::Inspect),
    (Builtin::OBJECT_PROTOTYPE, "propertyIsEnumerable", Native::Inspect),
    (MATH, "max", Native::Extreme),
    (MATH, "min", Native::Extreme),
    (REFLECT, "construct", Native::Construct),
    (REFLECT, "get", Native::Get),
    (REFLECT, "setPrototypeOf", Native::SetPrototype),
    (REFLECT, "defineProperty", Native::Define),
    (REFLECT, "getOwnPropertyDescriptor", Native::Describe),
    (REFLECT, "getPrototypeOf", Native::GetPrototype),
    (REFLECT, "has", Native::Inspect),
    (REFLECT, "ownKeys", Native::Inspect),
];

impl Native {
    #[rustfmt::skip]
    pub const ALL: [Self; 15] = [
        Self::Apply, Self::Assign, Self::Call, Self::CaptureStack, Self::Construct, Self::Create, Self::Define,
        Self::Describe, Self::Eval, Self::Extreme, Self::Get, Self::GetPrototype, Self::Inspect, Self::ReturnThis,
        Self::SetPrototype,
    ];

    pub fn in_holder(holder: Builtin, name: &str) -> Option<Self> {
        HELD.iter().find(|&&(object, key, _)| object == holder && key == name).map(|&(.., native)| native)
    }

    pub fn is_named(name: &str) -> bool {
        HELD.iter().any(|&(_, key, _)| key == name)
    }

    pub fn all_in(holder: Builtin) -> Marks {
        HELD.iter().map(|&(object, _, native)| Marks::native(native).when(object == holder)).collect()
    }
}

/// The keys of an object literal, if all are written as names.
fn plain_keys(object: Operand<'_>) -> Option<Vec<Atom>> {
    let Operand::Object(properties) = object else { return None };
    let key = |property: &Property| match *property {
        Property::Value(Key::Name(name), _) | Property::Method(Key::Name(name), _) => Some(name),
        _ => None,
    };
    properties.iter().map(key).collect()
}

impl<'a> Graph<'a> {
    pub fn call_marks(&mut self, callees: Marks, call: Call<'a>) {
        for native in callees.natives() {
            self.call_native(native, call);
        }
        let mut others = callees & (Marks::HOLDERS | Marks::UNKNOWN);
        if others.meets(Marks::HOLDERS) {
            if others.has(Builtin::OBJECT) {
                self.give(call, self.argument(call, 0));
                self.give(call, Operand::Unknown);
            }
            if others.has(Builtin::FUNCTION) {
                self.compile_function(call);
            }
            others = others - Marks::holder(Builtin::OBJECT);
        }
        if !others.is_empty() {
            self.call_unknown(call);
        }
    }

    fn call_native(&mut self, native: Native, call: Call<'a>) {
        let (first, second) = (self.argument(call, 0), self.argument(call, 1));
        let forwarded = Call { this: first, kind: CallKind::Plain, ..call.skip(1) };
        match native {
            Native::Call => self.call(call.this, forwarded),
            Native::Apply => {
                let arguments = self.listed(second);
                self.call(call.this, Call { arguments, has_spread: true, ..forwarded });
            }
            Native::Construct => self.construct(call),
            Native::Get => {
                let value = self.load(first, second);
                self.give(call, value);
                self.escape_arguments(call.skip(2));
            }
            Native::SetPrototype => {
                self.store(first, Operand::Name(Atom::PROTO.into()), Operand::Unknown);
                self.inherit_from(second);
                self.give(call, first);
                self.give(call, Operand::Unknown);
            }
            Native::Assign => self.assign_properties(call),
            Native::CaptureStack => self.escape(first),
            Native::Create => {
                self.inherit_from(first);
                self.call_unknown(call.skip(1));
            }
            Native::Define => self.define(call),
            // A standard accessor gives no more than a load of its key does.
            Native::Describe => {
                let value = self.load(first, second);
                self.escape(value);
                self.give(call, Operand::Unknown);
            }
            Native::Eval => self.evaluate(call, false),
            Native::Extreme | Native::Inspect => self.give(call, Operand::Unknown),
            Native::ReturnThis => {
                self.give(call, self.global_object);
                self.give(call, call.this);
            }
            Native::GetPrototype => {
                let parent = self.load(first, Operand::Name(Atom::PROTO.into()));
                self.give(call, parent);
            }
        }
    }

    /// The leading arguments in a list. Those that are not known one by one escape.
    fn listed(&mut self, list: Operand<'a>) -> (u32, u32) {
        let start = self.arguments.len() as u32;
        match list {
            Operand::Arguments(function) => {
                self.arguments.extend(self.signatures[function].params.iter().map(|&it| Operand::from(it)))
            }
            _ => self.escape(list),
        }
        (start, self.arguments.len() as u32)
    }

    /// Only `new.target` and a proxy's trap can see the third argument. The new object inherits from its `prototype`.
    fn construct(&mut self, call: Call<'a>) {
        let (callee, list, new_target) = (self.argument(call, 0), self.argument(call, 1), self.argument(call, 2));
        let spared = if self.sees_new_target || self.program.atoms.find("Proxy").is_some() {
            Marks::NONE
        } else {
            Marks::HOLDERS
        };
        self.escape_unless(new_target, spared);
        let arguments = self.listed(list);
        self.call(
            callee,
            Call { this: Operand::Nullish, kind: CallKind::Construct, arguments, has_spread: true, ..call },
        );
    }

    fn assign_properties(&mut self, call: Call<'a>) {
        let (target, sources) = (self.argument(call, 0), call.skip(1));
        let keys: Option<Vec<_>> = self.positional(sources).iter().map(|&source| plain_keys(source)).collect();
        match keys.filter(|_| !call.has_spread) {
            Some(keys) => {
                keys.concat()
                    .into_iter()
                    .for_each(|key| self.store(target, Operand::Name(key.into()), Operand::Unknown));
            }
            None => self.escape(target),
        }
        self.escape_arguments(sources);
        self.give(call, target);
    }

    /// An accessor gets the object as its receiver, so only a plain value keeps the object from escaping.
    fn define(&mut self, call: Call<'a>) {
        let (object, descriptor) = (self.argument(call, 0), self.argument(call, 2));
        let is_accessor = |&key: &Atom| matches!(&self.program.atoms[key], "get" | "set");
        if plain_keys(descriptor).is_some_and(|keys| !keys.iter().any(is_accessor)) {
            self.store(object, self.argument(call, 1), Operand::Unknown);
        } else {
            self.escape(object);
            self.escape(descriptor);
        }
        self.give(call, object);
        self.give(call, Operand::Unknown);
    }
}
