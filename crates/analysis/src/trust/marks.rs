//! The values that the analysis always follows, as a set of bits.

use std::ops::{BitAnd, BitOr, Sub};
use std::sync::LazyLock;

use super::natives::Native;
use crate::builtins::Builtin;

/// A set of built-in objects, of functions that move or change values, and of keys that lead to built-ins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks(u128);

const FIRST_NATIVE: usize = 5;
const FIRST_HOLDER: usize = FIRST_NATIVE + Native::ALL.len();

/// The built-ins that hold others: all but plain functions. They are in order.
static HOLDERS: LazyLock<Vec<Builtin>> = LazyLock::new(|| {
    let holders: Vec<_> =
        Builtin::all().filter(|&it| !it.is_function() || is_constructor(it) || is_prototype(it)).collect();
    assert!(FIRST_HOLDER + holders.len() <= u128::BITS as usize, "too many built-in objects for one word");
    holders
});
static CONSTRUCTORS: LazyLock<Marks> = LazyLock::new(|| Marks::holders_where(is_constructor));
static PROTOTYPES: LazyLock<Marks> = LazyLock::new(|| Marks::holders_where(is_prototype));

fn is_constructor(builtin: Builtin) -> bool {
    builtin.member("prototype").is_some() || builtin.construct_model().is_some()
}

fn is_prototype(builtin: Builtin) -> bool {
    builtin.member("constructor").is_some() || builtin == Builtin::ARRAY_ITERATOR_PROTOTYPE
}

impl Marks {
    pub const NONE: Self = Self(0);
    /// The `constructor` of some value.
    pub const ANY_CONSTRUCTOR: Self = Self(1);
    pub const ANY_PROTOTYPE: Self = Self(1 << 1);
    /// What some value inherits from. For a class that is a constructor.
    pub const ANY_PARENT: Self = Self(Self::ANY_CONSTRUCTOR.0 | Self::ANY_PROTOTYPE.0);
    /// The strings that lead from an ordinary object to a built-in.
    pub const KEYS: [(&str, Self); 3] =
        [("constructor", Self(1 << 2)), ("prototype", Self(1 << 3)), ("__proto__", Self(1 << 4))];
    /// Everything that stands for a built-in object.
    pub const OBJECTS: Self = Self(u128::MAX << FIRST_HOLDER | Self::ANY_PARENT.0);

    /// The set of just this built-in, which is empty for a plain function.
    pub fn holder(builtin: Builtin) -> Self {
        HOLDERS.binary_search(&builtin).map_or(Self::NONE, |index| Self(1 << (FIRST_HOLDER + index)))
    }

    pub fn native(native: Native) -> Self {
        Self(1 << (FIRST_NATIVE + native as usize))
    }

    pub fn follows(builtin: Builtin) -> bool {
        !Self::holder(builtin).is_empty()
    }

    pub fn holders_where(test: impl Fn(Builtin) -> bool) -> Self {
        HOLDERS.iter().filter(|&&holder| test(holder)).fold(Self::NONE, |set, &holder| set | Self::holder(holder))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The built-in objects that are in the set by name.
    pub fn holders(self) -> impl Iterator<Item = Builtin> {
        indices(self.0 >> FIRST_HOLDER).map(|index| HOLDERS[index])
    }

    /// The built-in objects that a value with these marks may be.
    pub fn possible_holders(self) -> impl Iterator<Item = Builtin> {
        let expand = |any, all| if self.meets(any) { all } else { Self::NONE };
        (self | expand(Self::ANY_CONSTRUCTOR, *CONSTRUCTORS) | expand(Self::ANY_PROTOTYPE, *PROTOTYPES)).holders()
    }

    pub fn natives(self) -> impl Iterator<Item = Native> {
        indices((self - Self::OBJECTS).0 >> FIRST_NATIVE).map(|index| Native::ALL[index])
    }
}

fn indices(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(index)
    })
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Marks {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Marks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
