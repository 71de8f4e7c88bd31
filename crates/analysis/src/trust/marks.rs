//! What the analysis follows of a value, as a set of bits.

use std::ops::{BitAnd, BitOr, Sub};
use std::sync::LazyLock;

use super::natives::Native;
use crate::builtins::Builtin;

/// A set of built-in objects, of modelled built-in functions, and of keys that lead to built-ins.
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
pub static CONSTRUCTORS: LazyLock<Marks> = LazyLock::new(|| Marks::holders_where(is_constructor));
pub static PROTOTYPES: LazyLock<Marks> = LazyLock::new(|| Marks::holders_where(is_prototype));

pub const TYPED_ARRAY: Builtin = Builtin::at("%TypedArray%");

/// Each built-in that others inherit from, with all that may.
static HEIRS: LazyLock<Vec<(Marks, Marks)>> = LazyLock::new(|| {
    let errors = Marks::holders_where(Builtin::is_error_constructor);
    let typed_arrays = Marks::holders_where(|it| it != Builtin::ARRAY && it.path().ends_with("Array"));
    let mut heirs = vec![
        (Marks::holder(Builtin::OBJECT_PROTOTYPE), Marks::HOLDERS | Marks::NATIVES),
        (Marks::holder(Builtin::FUNCTION_PROTOTYPE), *CONSTRUCTORS | Marks::NATIVES),
        (Marks::holder(Builtin::ITERATOR_PROTOTYPE), Marks::holder(Builtin::ARRAY_ITERATOR_PROTOTYPE)),
    ];
    for (parent, children) in [(Marks::holder(Builtin::ERROR), errors), (Marks::holder(TYPED_ARRAY), typed_arrays)] {
        heirs.extend([(parent, children), (parent.members("prototype"), children.members("prototype"))]);
    }
    heirs
});

fn is_constructor(builtin: Builtin) -> bool {
    builtin.member("prototype").is_some() || builtin.construct_model().is_some()
}

fn is_prototype(builtin: Builtin) -> bool {
    builtin.member("constructor").is_some() || builtin == Builtin::ARRAY_ITERATOR_PROTOTYPE
}

impl Marks {
    pub const NONE: Self = Self(0);
    /// A value that is not followed: a primitive, an ordinary object, or anything that has escaped.
    pub const UNKNOWN: Self = Self(1);
    /// One of the file's functions that is still followed here, but has escaped too, so it may have any properties.
    pub const ESCAPED_FUNCTION: Self = Self(1 << 1);
    /// The strings that lead from an ordinary object to a built-in. Each also stands for an array literal that has it.
    pub const KEYS: [(&str, Self); 3] =
        [("constructor", Self(1 << 2)), ("__proto__", Self(1 << 3)), ("prototype", Self::PROTOTYPE_KEY)];
    pub const PROTOTYPE_KEY: Self = Self(1 << 4);
    pub const ANY_KEY: Self = Self(0b111 << 2);
    pub const NATIVES: Self = Self((1 << FIRST_HOLDER) - (1 << FIRST_NATIVE));
    pub const HOLDERS: Self = Self(u128::MAX << FIRST_HOLDER);

    /// The set of just this built-in, which is empty for a plain function.
    pub fn holder(builtin: Builtin) -> Self {
        HOLDERS.binary_search(&builtin).map_or(Self::NONE, |index| Self(1 << (FIRST_HOLDER + index)))
    }

    pub const fn native(native: Native) -> Self {
        Self(1 << (FIRST_NATIVE + native as usize))
    }

    pub fn holders_where(test: impl Fn(Builtin) -> bool) -> Self {
        HOLDERS.iter().filter(|&&holder| test(holder)).map(|&holder| Self::holder(holder)).collect()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn has(self, builtin: Builtin) -> bool {
        self.meets(Self::holder(builtin))
    }

    /// The set if the condition holds, and otherwise nothing.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    pub fn holders(self) -> impl Iterator<Item = Builtin> {
        indices(self.0 >> FIRST_HOLDER).map_while(|index| HOLDERS.get(index).copied())
    }

    pub fn natives(self) -> impl Iterator<Item = Native> {
        indices((self & Self::NATIVES).0 >> FIRST_NATIVE).map(|index| Native::ALL[index])
    }

    /// The holders that those in the set have under this name.
    pub fn members(self, name: &str) -> Self {
        self.holders().filter_map(|holder| holder.member(name)).map(Self::holder).collect()
    }

    /// The set, and the built-ins that inherit from any in it.
    pub fn with_heirs(self) -> Self {
        self | HEIRS.iter().map(|&(parent, heirs)| heirs.when(self.meets(parent))).collect()
    }
}

fn indices(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(index)
    })
}

impl FromIterator<Self> for Marks {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, Self::bitor)
    }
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
