//! What the whole-file heap analysis has proved of one expression.

use crate::{FuncId, Kinds, SymbolId};

/// The facts about one expression. Like its type, they stay true as it is moved and copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeapFacts {
    /// The value is of one of these kinds.
    pub kinds: Kinds,
    pub proved: Proved,
    /// The one function that a call or a getter runs. For `new`, a constructor that only stores its arguments.
    /// It is out of date once that function has been copied.
    pub target: Option<FuncId>,
    /// The variable at the root of a [`Proved::UNGUARDED`] load, as `a` is in `a.b.c`. `None` stands for `this`.
    pub root: Option<SymbolId>,
    /// For a member access, the regions that its object may be in, one bit for each. A region is a group of objects
    /// whose elements share an alias class. Each run of the heap analysis groups them anew.
    pub regions: u16,
    /// The alias classes that the expression may write, including through the code that it calls.
    pub writes: WriteSet,
}

/// An index into the effect model's table of sets of alias classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WriteSet(pub u16);

impl WriteSet {
    pub const ANYTHING: Self = Self(u16::MAX);
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Proved: u16 {
        /// The expression gives only non-escaping objects, so an array has only the standard methods.
        const NON_ESCAPING = 1;
        /// Every object that the expression gives is an array that has no holes and never shrinks.
        const FULL = 1 << 1;
        /// The member access or `instanceof` runs no code, and fails only on `null` or `undefined`.
        const PLAIN = 1 << 2;
        /// The property that the expression reads never changes.
        const CONSTANT = 1 << 3;
        /// The facts of this load hold for every object that the variable at its root ever holds, so also where no test
        /// guards it. The flag is void once the load has another root than [`HeapFacts::root`].
        const UNGUARDED = 1 << 4;
        /// No code ever enumerates the keys of an object that the expression gives, locks it or inherits from it.
        const NOT_ENUMERATED = 1 << 5;
        /// Where this `Object.defineProperty` makes an ordinary property, a store would do the same.
        const ASSIGNABLE = 1 << 6;
        /// The expression calls the standard `call` or `apply`, on functions that do not use `this`.
        const FORWARDS = 1 << 7;
        /// No property store that the callee makes during this call can fail.
        const STORES_SUCCEED = 1 << 8;
        /// No code ever gets the prototype from an object that the expression gives, or inherits from that object.
        const PROTOTYPE_UNOBSERVED = 1 << 9;
        /// Every object that the expression gives is a `Map`. The next two flags say the same for a `Set`, and for a
        /// typed array of numbers.
        const MAP = 1 << 10;
        const SET = 1 << 11;
        const TYPED_ARRAY = 1 << 12;
        /// This `new` would give its object the same prototype at any later time.
        const REPEATABLE = 1 << 13;
        /// Every object that the expression gives is an array that has no holes, though it may shrink.
        const DENSE = 1 << 14;
        /// The expression calls the standard `apply`.
        const APPLIES = 1 << 15;
        /// The receiver of this call of `has` is a `Map` in which no value is `undefined`. The bit is free, since this is no `new`.
        const NO_UNDEFINED_VALUE = Self::REPEATABLE.bits();
    }
}

impl Default for HeapFacts {
    fn default() -> Self {
        let (regions, writes) = (u16::MAX, WriteSet::ANYTHING);
        Self { kinds: Kinds::ANY, proved: Proved::empty(), target: None, root: None, regions, writes }
    }
}

impl HeapFacts {
    /// These facts, with what `other` says of the same value.
    pub fn with_value_of(self, other: Self) -> Self {
        let of_value =
            Proved::NON_ESCAPING | Proved::FULL | Proved::DENSE | Proved::MAP | Proved::SET | Proved::TYPED_ARRAY;
        Self { kinds: self.kinds & other.kinds, proved: self.proved | (other.proved & of_value), ..self }
    }
}
