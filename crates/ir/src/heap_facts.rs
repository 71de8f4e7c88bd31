//! What the whole-file heap analysis has proved of one expression.

use crate::{FuncId, Kinds, SymbolId};

/// Like a type, it stays true as the expression is moved and copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeapFacts {
    /// The value is of one of these kinds.
    pub kinds: Kinds,
    pub proved: Proved,
    /// The one function that a call or a getter runs. For `new`, a constructor that only stores its arguments.
    /// It is out of date once that function has been copied.
    pub target: Option<FuncId>,
    /// The variable of which [`Proved::UNGUARDED`] speaks, or none for `this`.
    pub root: Option<SymbolId>,
    /// The regions of the heap that hold the object of its member access, one bit for each. Each analysis divides the
    /// heap anew.
    pub regions: u16,
    /// The parts of the heap that it may write, with all the code that it runs.
    pub writes: WriteSet,
}

/// An index into the effect model's table of sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WriteSet(pub u16);

impl WriteSet {
    pub const ANYTHING: Self = Self(u16::MAX);
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Proved: u16 {
        /// No object that it gives can be reached by outside code, so an array has only the standard methods.
        const NON_ESCAPING = 1;
        /// Every object that it gives is an array that has no holes and never shrinks.
        const FULL = 1 << 1;
        /// Its member access, or its `instanceof`, runs no code, and fails only on `null` or `undefined`.
        const PLAIN = 1 << 2;
        /// The property that it reads never changes.
        const CONSTANT = 1 << 3;
        /// What is proved of this load holds for every object that the variable at its root ever has, so also where no
        /// test guards it. It is void once the load has another root.
        const UNGUARDED = 1 << 4;
        /// No code ever goes through the keys of an object that it gives, locks it or inherits from it.
        const UNLISTED = 1 << 5;
        /// Where this `Object.defineProperty` makes an ordinary property, a store would do the same.
        const ASSIGNABLE = 1 << 6;
        /// It is the standard `call` or `apply`, on functions that have no use for a receiver.
        const FORWARDS = 1 << 7;
        /// No store to a property that its callee makes on behalf of this call can fail.
        const STORES_SUCCEED = 1 << 8;
        /// No code ever looks past an object that it gives, at its prototype.
        const ALOOF = 1 << 9;
        /// Every object that it gives is a `Map`, or else a `Set`, or else a typed array of numbers.
        const MAP = 1 << 10;
        const SET = 1 << 11;
        const TYPED_ARRAY = 1 << 12;
        /// This `new` would give its object the same prototype at any later time.
        const REPEATABLE = 1 << 13;
        /// Every object that it gives is an array that has no holes, though it may shrink.
        const DENSE = 1 << 14;
        /// It is a call of the standard `apply`.
        const APPLIES = 1 << 15;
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
