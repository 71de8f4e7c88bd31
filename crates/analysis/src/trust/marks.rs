//! What the analysis knows of a value apart from the file's own objects: the built-ins that it may be, and its kind.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};
use std::sync::LazyLock;

use burnish_ir::Atom;

use super::keys::Field;
use crate::builtins::Builtin;

/// A set of the built-ins that hold others: the global object, namespaces, constructors and prototypes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Holders(u128);

/// A guess among more built-ins than this is too vague to act on. See [`Marks::without_vague_guess`].
const MOST_IN_A_GUESS: u32 = 4;

/// Every holder, sorted. The position of one is its bit in [`Holders`].
static HOLDERS: LazyLock<Vec<Builtin>> = LazyLock::new(|| {
    let holders: Vec<_> =
        Builtin::all().filter(|&it| !it.is_function() || is_constructor(it) || is_prototype(it)).collect();
    assert!(holders.len() <= u128::BITS as usize, "too many built-in objects for one word");
    holders
});
pub static CONSTRUCTORS: LazyLock<Holders> = LazyLock::new(|| Holders::all_where(is_constructor));
pub static PROTOTYPES: LazyLock<Holders> = LazyLock::new(|| Holders::all_where(is_prototype));
/// `Math`, `JSON` and `Reflect`.
pub static NAMESPACES: LazyLock<Holders> =
    LazyLock::new(|| Holders::all_where(|it| it != Builtin::GLOBAL_OBJECT) - *CONSTRUCTORS - *PROTOTYPES);

fn is_constructor(builtin: Builtin) -> bool {
    builtin.member("prototype").is_some() || builtin.construct_model().is_some()
}

fn is_prototype(builtin: Builtin) -> bool {
    builtin.member("constructor").is_some() || builtin == Builtin::ARRAY_ITERATOR_PROTOTYPE
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u8 {
        /// Any primitive, or an object that is not followed.
        const UNKNOWN = 1;
        /// The value may also be a built-in that has escaped.
        const ESCAPED = 1 << 1;
        /// The node's points-to set has overflowed, and it keeps no more items. Nor do the nodes that it flows to.
        const OVERFLOW = 1 << 2;
        /// A number, a BigInt or a boolean.
        const NUMBER = 1 << 3;
        /// A string or a symbol that names no member of a built-in.
        const OTHER_NAME = 1 << 4;
        /// The strings that lead from an ordinary object to a built-in.
        const CONSTRUCTOR_KEY = 1 << 5;
        const PROTO_KEY = 1 << 6;
        const PROTOTYPE_KEY = 1 << 7;

        const ANYTHING = Self::UNKNOWN.bits() | Self::ESCAPED.bits();
        const ANY_KEY = Self::CONSTRUCTOR_KEY.bits() | Self::PROTO_KEY.bits() | Self::PROTOTYPE_KEY.bits();
    }
}

impl Flags {
    /// What a property of an unknown object holds. The `prototype` of a function is a built-in only if the function is
    /// one, which is handled apart.
    pub fn of_unknown(field: Field) -> Self {
        if field == Field::Name(Atom::PROTOTYPE.into()) { Self::UNKNOWN } else { Self::ANYTHING }
    }

    pub const KEYS: [(&str, Self); 3] =
        [("constructor", Self::CONSTRUCTOR_KEY), ("__proto__", Self::PROTO_KEY), ("prototype", Self::PROTOTYPE_KEY)];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks {
    pub flags: Flags,
    /// The built-ins that have been followed here from where the file got them.
    pub followed: Holders,
    /// The built-ins that the value merely may be, as `x.constructor` may be any constructor if `x` is unknown.
    pub guessed: Holders,
}

impl Marks {
    pub fn followed(followed: Holders) -> Self {
        Self { followed, ..Self::default() }
    }

    pub fn guessed(guessed: Holders) -> Self {
        Self { guessed, ..Self::default() }
    }

    pub fn holders(self) -> Holders {
        self.followed | self.guessed
    }

    /// These marks, without a guess that says next to nothing, such as "any prototype".
    pub fn without_vague_guess(self) -> Self {
        Self { guessed: self.guessed.when(self.guessed.0.count_ones() <= MOST_IN_A_GUESS), ..self }
    }

    pub fn is_empty(self) -> bool {
        self.flags.is_empty() && self.holders().is_empty()
    }
}

impl From<Flags> for Marks {
    fn from(flags: Flags) -> Self {
        Self { flags, ..Self::default() }
    }
}

impl From<Builtin> for Marks {
    fn from(builtin: Builtin) -> Self {
        Self::followed(Holders::of(builtin))
    }
}

impl Holders {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);

    /// The set of just this built-in, which is empty for a plain function.
    pub fn of(builtin: Builtin) -> Self {
        static SETS: LazyLock<Vec<Holders>> = LazyLock::new(|| {
            let set_of = |builtin| HOLDERS.binary_search(&builtin).map_or(Holders::NONE, |index| Holders(1 << index));
            Builtin::all().map(set_of).collect()
        });
        SETS[builtin.index()]
    }

    pub fn all_where(test: impl Fn(Builtin) -> bool) -> Self {
        HOLDERS.iter().filter(|&&holder| test(holder)).map(|&holder| Self::of(holder)).collect()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn has(self, builtin: Builtin) -> bool {
        !self.is_empty() && self.meets(Self::of(builtin))
    }

    /// The set if the condition holds, and otherwise nothing.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    pub fn iter(self) -> impl Iterator<Item = Builtin> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            HOLDERS.get(index).copied()
        })
    }

    /// The holders that are the member `name` of a holder in this set.
    pub fn members(self, name: &str) -> Self {
        self.iter().filter_map(|holder| holder.member(name)).map(Self::of).collect()
    }

    /// The set, and the built-ins that inherit from any in it.
    pub fn with_heirs(self) -> Self {
        Self::all_where(|holder| holder.chain().any(|ancestor| self.has(ancestor)))
    }
}

impl FromIterator<Self> for Holders {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, Self::bitor)
    }
}

impl BitOr for Holders {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Holders {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Holders {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Holders {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        let (followed, guessed) = (self.followed | other.followed, self.guessed | other.guessed);
        Self { flags: self.flags | other.flags, followed, guessed }
    }
}

impl Sub for Marks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let (followed, guessed) = (self.followed - other.followed, self.guessed - other.guessed);
        Self { flags: self.flags - other.flags, followed, guessed }
    }
}
