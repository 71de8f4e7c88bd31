//! Sets of run-time values.

use crate::Value;

bitflags::bitflags! {
    /// Disjoint classes of values.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Kinds: u16 {
        const UNDEFINED = 1;
        const NULL = 1 << 1;
        const FALSE = 1 << 2;
        const TRUE = 1 << 3;
        /// A number that is exactly a signed 32-bit integer, and not -0.
        const INT32 = 1 << 4;
        const OTHER_NUMBER = 1 << 5;
        const STRING = 1 << 6;
        const BIGINT = 1 << 7;
        const SYMBOL = 1 << 8;
        /// An object known to be neither callable nor `document.all`.
        const OBJECT = 1 << 9;
        /// A real array, so its `length` is a plain number.
        const ARRAY = 1 << 10;
        const FUNCTION = 1 << 11;
        /// An object of which nothing is known. It may be a proxy, or the falsy `document.all`.
        const UNKNOWN_OBJECT = 1 << 12;
        /// Not a value: the state of a variable before its first store.
        const UNASSIGNED = 1 << 13;

        const NULLISH = Self::UNDEFINED.bits() | Self::NULL.bits();
        const BOOLEAN = Self::FALSE.bits() | Self::TRUE.bits();
        const NUMBER = Self::INT32.bits() | Self::OTHER_NUMBER.bits();
        const ANY_OBJECT =
            Self::OBJECT.bits() | Self::ARRAY.bits() | Self::FUNCTION.bits() | Self::UNKNOWN_OBJECT.bits();
        const ANY = Self::UNASSIGNED.bits() - 1;
    }
}

/// The values that an expression or a variable may have: some kinds, and bounds on those that are `INT32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    kinds: Kinds,
    min: i32,
    max: i32,
}

impl Type {
    pub const NEVER: Self = Self::of(Kinds::empty());
    pub const ANY: Self = Self::of(Kinds::ANY);
    pub const UNDEFINED: Self = Self::of(Kinds::UNDEFINED);
    pub const BOOLEAN: Self = Self::of(Kinds::BOOLEAN);
    pub const INT32: Self = Self::of(Kinds::INT32);
    pub const NUMBER: Self = Self::of(Kinds::NUMBER);
    pub const STRING: Self = Self::of(Kinds::STRING);

    pub const fn of(kinds: Kinds) -> Self {
        if kinds.contains(Kinds::INT32) {
            Self { kinds, min: i32::MIN, max: i32::MAX }
        } else {
            Self { kinds, min: i32::MAX, max: i32::MIN }
        }
    }

    /// The integers from `min` to `max`.
    pub fn integers(min: i64, max: i64) -> Self {
        let (low, high) = (min.max(i32::MIN.into()), max.min(i32::MAX.into()));
        let within =
            if low <= high { Self { kinds: Kinds::INT32, min: low as i32, max: high as i32 } } else { Self::NEVER };
        if min <= max && (low != min || high != max) { within.with(Kinds::OTHER_NUMBER) } else { within }
    }

    pub fn of_value(value: &Value) -> Self {
        if let Some(integer) = value.as_int32() {
            return Self::integers(integer.into(), integer.into());
        }
        Self::of(match value {
            Value::Undefined => Kinds::UNDEFINED,
            Value::Null => Kinds::NULL,
            Value::Boolean(false) => Kinds::FALSE,
            Value::Boolean(true) => Kinds::TRUE,
            Value::Number(_) => Kinds::OTHER_NUMBER,
            Value::BigInt(_) => Kinds::BIGINT,
            Value::String(_) => Kinds::STRING,
        })
    }

    /// `true` or `false`, or both if the answer is unknown.
    pub fn of_answer(answer: Option<bool>) -> Self {
        answer.map_or(Self::BOOLEAN, |answer| Self::of_value(&answer.into()))
    }

    /// The values for which `typeof` may give `name`.
    pub fn with_typeof(name: &str) -> Self {
        TYPEOF.iter().find(|(text, _)| *text == name).map_or(Self::NEVER, |&(_, kinds)| Self::of(kinds))
    }

    /// What `typeof` may give.
    pub fn typeof_names(self) -> impl Iterator<Item = &'static str> {
        TYPEOF.into_iter().filter(move |&(_, kinds)| self.may_be(kinds)).map(|(name, _)| name)
    }

    pub fn kinds(self) -> Kinds {
        self.kinds
    }

    pub fn is_never(self) -> bool {
        self.kinds.is_empty()
    }

    pub fn may_be(self, kinds: Kinds) -> bool {
        self.kinds.intersects(kinds)
    }

    /// Whether every value is of one of these kinds.
    pub fn is(self, kinds: Kinds) -> bool {
        kinds.contains(self.kinds)
    }

    /// The bounds, if every value is a 32-bit integer.
    pub fn range(self) -> Option<(i64, i64)> {
        (self.kinds == Kinds::INT32).then_some((self.min.into(), self.max.into()))
    }

    pub fn join(self, other: Self) -> Self {
        Self { kinds: self.kinds | other.kinds, min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn meet(self, other: Self) -> Self {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        let kinds = self.kinds & other.kinds;
        if min <= max { Self { kinds, min, max } } else { Self::of(kinds - Kinds::INT32) }
    }

    /// Like [`Self::join`], but a bound that moves jumps to 0 or to the limit, so that loops converge in a few steps.
    pub fn widen(self, next: Self) -> Self {
        let mut joined = self.join(next);
        if self.may_be(Kinds::INT32) {
            if joined.min < self.min {
                joined.min = if joined.min >= 0 { 0 } else { i32::MIN };
            }
            if joined.max > self.max {
                joined.max = i32::MAX;
            }
        }
        joined
    }

    pub fn with(self, kinds: Kinds) -> Self {
        self.join(Self::of(kinds))
    }

    pub fn only(self, kinds: Kinds) -> Self {
        self.meet(Self::of(kinds))
    }

    pub fn without(self, kinds: Kinds) -> Self {
        self.only(!kinds)
    }

    /// Drops the 32-bit integers outside these bounds, and keeps all other values.
    pub fn bounded(self, min: i64, max: i64) -> Self {
        self.without(Kinds::INT32).join(self.meet(Self::integers(min, max)).only(Kinds::INT32))
    }

    /// The values that may be truthy, or those that may be falsy.
    pub fn when(self, truthy: bool) -> Self {
        if !truthy {
            return self
                .without(Kinds::TRUE | Kinds::SYMBOL | Kinds::OBJECT | Kinds::ARRAY | Kinds::FUNCTION)
                .bounded(0, 0);
        }
        let (min, max) = (i64::from(self.min), i64::from(self.max));
        self.without(Kinds::NULLISH | Kinds::FALSE).bounded(min + i64::from(min == 0), max - i64::from(max == 0))
    }

    /// Whether the values are truthy, if they agree.
    pub fn truthiness(self) -> Option<bool> {
        let (truthy, falsy) = (!self.when(true).is_never(), !self.when(false).is_never());
        (truthy != falsy).then_some(truthy)
    }

    /// The value, if there is only one.
    pub fn constant(self) -> Option<Value> {
        match self.kinds {
            Kinds::UNDEFINED => Some(Value::Undefined),
            Kinds::NULL => Some(Value::Null),
            Kinds::FALSE => Some(false.into()),
            Kinds::TRUE => Some(true.into()),
            Kinds::INT32 if self.min == self.max => Some(f64::from(self.min).into()),
            _ => None,
        }
    }
}

impl Default for Type {
    fn default() -> Self {
        Self::ANY
    }
}

const TYPEOF: [(&str, Kinds); 8] = [
    ("undefined", Kinds::UNDEFINED.union(Kinds::UNKNOWN_OBJECT)),
    ("boolean", Kinds::BOOLEAN),
    ("number", Kinds::NUMBER),
    ("string", Kinds::STRING),
    ("bigint", Kinds::BIGINT),
    ("symbol", Kinds::SYMBOL),
    ("function", Kinds::FUNCTION.union(Kinds::UNKNOWN_OBJECT)),
    ("object", Kinds::NULL.union(Kinds::ANY_OBJECT).difference(Kinds::FUNCTION)),
];
