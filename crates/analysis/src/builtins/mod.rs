//! The standard built-ins: what they are called, what calling them does, and their results on constants.
//!
//! All of this describes an engine that nobody has changed; [`crate::trust`] says how far that holds for a file.
//! What tests and frameworks commonly replace is left out: `Promise`, `Date`, `Math.random` and every host API.

pub mod host;
mod math;
mod model;
mod numbers;
mod operation;
pub mod operators;
mod strings;
mod table;
mod uri;

use std::f64::consts;
use std::fmt;
use std::sync::LazyLock;

use burnish_ir::{Edition, Value};
use rustc_hash::FxHashMap;

pub use model::{Model, Returns, Usage};
pub(crate) use operation::{Arguments, Callback, Change, Gives, Items, Operation, Search, Signature};
pub(crate) use table::UNLISTED;
use table::{Entry, TABLE};

/// The well-known symbols that every engine has, so that no file can supply them.
#[rustfmt::skip]
pub(crate) const WELL_KNOWN: [&str; 11] = [
    "hasInstance", "isConcatSpreadable", "iterator", "match", "replace", "search", "species", "split", "toPrimitive",
    "toStringTag", "unscopables",
];

/// A standard object or function, named by a path to it. `parseInt` and `Number.parseInt` are two of these,
/// although they are one object.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Builtin(u16);

/// A constant such as `Math.PI`.
#[derive(Clone, Copy)]
pub struct StandardNumber {
    pub value: f64,
    /// The constant is newer than ES5.
    pub may_be_missing: bool,
}

/// Own data properties, by holder and name.
static MEMBERS: LazyLock<FxHashMap<(Builtin, &'static str), Builtin>> = LazyLock::new(|| {
    let by_path: FxHashMap<_, _> = Builtin::all().map(|builtin| (builtin.path(), builtin)).collect();
    let mut members = FxHashMap::default();
    for builtin in Builtin::all() {
        match builtin.path().rsplit_once('.') {
            Some((holder, name)) => {
                members.insert((by_path[holder], name), builtin);
                if name == "prototype" {
                    members.insert((builtin, "constructor"), by_path[holder]);
                }
            }
            None if builtin.path().starts_with('%') => {}
            None => {
                members.insert((Builtin::GLOBAL_OBJECT, builtin.path()), builtin);
            }
        }
    }
    members
});

impl Builtin {
    pub const GLOBAL_OBJECT: Self = Self::at("globalThis");
    pub const OBJECT: Self = Self::at("Object");
    pub const OBJECT_PROTOTYPE: Self = Self::at("Object.prototype");
    pub const FUNCTION: Self = Self::at("Function");
    pub const FUNCTION_PROTOTYPE: Self = Self::at("Function.prototype");
    pub const ARRAY: Self = Self::at("Array");
    pub const ARRAY_PROTOTYPE: Self = Self::at("Array.prototype");
    pub const STRING_PROTOTYPE: Self = Self::at("String.prototype");
    pub const NUMBER_PROTOTYPE: Self = Self::at("Number.prototype");
    pub const BOOLEAN_PROTOTYPE: Self = Self::at("Boolean.prototype");
    pub const BIGINT_PROTOTYPE: Self = Self::at("BigInt.prototype");
    pub const REGEXP: Self = Self::at("RegExp");
    pub const REGEXP_PROTOTYPE: Self = Self::at("RegExp.prototype");
    pub const MAP: Self = Self::at("Map");
    pub const MAP_PROTOTYPE: Self = Self::at("Map.prototype");
    pub const SET_PROTOTYPE: Self = Self::at("Set.prototype");
    pub const SYMBOL: Self = Self::at("Symbol");
    pub const TYPED_ARRAY: Self = Self::at("%TypedArray%");
    pub const TYPED_ARRAY_PROTOTYPE: Self = Self::at("%TypedArray%.prototype");
    pub const ERROR: Self = Self::at("Error");
    pub const ITERATOR_PROTOTYPE: Self = Self::at("%Iterator%.prototype");
    pub const ARRAY_ITERATOR_PROTOTYPE: Self = Self::at("%ArrayIteratorPrototype%");

    /// The built-in with this path. It is meant for constants, where a misspelt path fails the build.
    pub const fn at(path: &str) -> Self {
        let mut index = 0;
        while !same_bytes(TABLE[index].path.as_bytes(), path.as_bytes()) {
            index += 1;
        }
        Self(index as u16)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..TABLE.len() as u16).map(Self)
    }

    /// Its position in [`Self::all`].
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub fn global(name: &str) -> Option<Self> {
        Self::GLOBAL_OBJECT.member(name)
    }

    /// The object in an own data property. `None` does not mean that there is no such property.
    pub fn member(self, name: &str) -> Option<Self> {
        MEMBERS.get(&(self, name)).copied()
    }

    /// Each holder, with the name and the value of one of its members.
    pub(crate) fn properties() -> impl Iterator<Item = (Self, &'static str, Self)> {
        MEMBERS.iter().map(|(&(holder, name), &member)| (holder, name, member))
    }

    /// The built-in that this one inherits from.
    pub fn parent(self) -> Option<Self> {
        static PARENTS: LazyLock<Vec<Option<Builtin>>> =
            LazyLock::new(|| Builtin::all().map(Builtin::find_parent).collect());
        PARENTS[self.index()]
    }

    fn find_parent(self) -> Option<Self> {
        let superclass = |class: Self| match class {
            Self::ERROR | Self::ARRAY => None,
            _ if class.is_error_constructor() => Some(Self::ERROR),
            _ => (class.path().ends_with("Array") && class.construct_model().is_some()).then_some(Self::TYPED_ARRAY),
        };
        match (self, self.member("constructor")) {
            (Self::OBJECT_PROTOTYPE, _) => None,
            (Self::ARRAY_ITERATOR_PROTOTYPE, _) => Some(Self::ITERATOR_PROTOTYPE),
            (_, Some(class)) => superclass(class).unwrap_or(Self::OBJECT).member("prototype"),
            _ if self.is_function() => superclass(self).or(Some(Self::FUNCTION_PROTOTYPE)),
            _ => Some(Self::OBJECT_PROTOTYPE),
        }
    }

    /// This built-in, and then its prototype chain.
    pub fn chain(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |holder| holder.parent())
    }

    /// The number in an own property that cannot be changed.
    pub fn number(self, name: &str) -> Option<StandardNumber> {
        const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;
        let value = match (self.path(), name) {
            ("Math", "E") => consts::E,
            ("Math", "LN10") => consts::LN_10,
            ("Math", "LN2") => consts::LN_2,
            ("Math", "LOG10E") => consts::LOG10_E,
            ("Math", "LOG2E") => consts::LOG2_E,
            ("Math", "PI") => consts::PI,
            ("Math", "SQRT1_2") => consts::FRAC_1_SQRT_2,
            ("Math", "SQRT2") => consts::SQRT_2,
            ("Number", "EPSILON") => f64::EPSILON,
            ("Number", "MAX_SAFE_INTEGER") => MAX_SAFE_INTEGER,
            ("Number", "MIN_SAFE_INTEGER") => -MAX_SAFE_INTEGER,
            ("Number", "MAX_VALUE") => f64::MAX,
            ("Number", "MIN_VALUE") => f64::from_bits(1),
            ("Number", "NaN") => f64::NAN,
            ("Number", "NEGATIVE_INFINITY") => f64::NEG_INFINITY,
            ("Number", "POSITIVE_INFINITY") => f64::INFINITY,
            _ => return None,
        };
        Some(StandardNumber { value, may_be_missing: name == "EPSILON" || name.ends_with("SAFE_INTEGER") })
    }

    /// How code reaches this built-in, such as `Math.floor`. A name between `%` signs is not a global.
    pub fn path(self) -> &'static str {
        self.entry().path
    }

    /// The first edition that has it.
    pub fn since(self) -> Edition {
        self.entry().since
    }

    /// Whether an engine may lack it, so that a test for it must stay.
    pub fn may_be_missing(self) -> bool {
        self.since() > Edition::Es5
    }

    /// Whether `typeof` gives `"function"`. For all others it gives `"object"`.
    pub fn is_function(self) -> bool {
        self.entry().call.is_some()
    }

    pub fn is_error_constructor(self) -> bool {
        self.construct_model().is_some_and(|model| model.returns == Returns::Error)
    }

    /// Whether it is a function that does the same whatever `this` it gets.
    pub fn ignores_receiver(self) -> bool {
        self.call_model().is_some_and(|model| model.receiver == Usage::Ignores)
    }

    /// What a call does. Every function has a model, if only one that promises nothing.
    pub fn call_model(self) -> Option<Model> {
        self.entry().call
    }

    /// What `new` does. The model does not cover `super()`, which reads the `prototype` of another function.
    pub fn construct_model(self) -> Option<Model> {
        self.entry().construct
    }

    /// What a call does with objects.
    pub(crate) fn operation(self) -> Operation {
        self.entry().operation
    }

    /// The result of a call, unless it throws, is not a primitive, may differ between engines or is too large.
    pub fn evaluate(self, this: &Value, args: &[Value]) -> Option<Value> {
        let evaluate = self.entry().evaluate?;
        // Literals can be of any size, and no search through them should take quadratic time.
        if this.is_huge() || args.iter().any(Value::is_huge) {
            return None;
        }
        evaluate(Operands { this, args }).filter(|result| !result.is_huge())
    }

    /// Whether [`Self::evaluate`] has a result for some operands.
    pub fn has_evaluator(self) -> bool {
        self.entry().evaluate.is_some()
    }

    fn entry(self) -> &'static Entry {
        &TABLE[usize::from(self.0)]
    }
}

impl fmt::Debug for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.path())
    }
}

const fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    match (a, b) {
        ([], []) => true,
        ([x, a @ ..], [y, b @ ..]) => *x == *y && same_bytes(a, b),
        _ => false,
    }
}

/// The receiver and arguments of a call that is being evaluated. A conversion gives `None` where it throws.
#[derive(Clone, Copy)]
struct Operands<'a> {
    this: &'a Value,
    args: &'a [Value],
}

impl<'a> Operands<'a> {
    fn arg(self, index: usize) -> &'a Value {
        self.args.get(index).unwrap_or(&Value::Undefined)
    }

    fn is_missing(self, index: usize) -> bool {
        *self.arg(index) == Value::Undefined
    }

    fn number(self, index: usize) -> Option<f64> {
        self.arg(index).to_number()
    }

    fn integer(self, index: usize) -> Option<f64> {
        self.number(index).map(burnish_ir::value::to_integer)
    }

    fn integer_or(self, index: usize, default: f64) -> Option<f64> {
        if self.is_missing(index) { Some(default) } else { self.integer(index) }
    }

    fn string(self, index: usize) -> burnish_ir::JsString {
        self.arg(index).to_js_string()
    }
}
