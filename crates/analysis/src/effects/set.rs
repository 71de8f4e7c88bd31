//! What a piece of code may do, and when two such pieces can trade places.

use std::ops::BitOrAssign;

use burnish_ir::{Atom, SymbolId};
use smallvec::SmallVec;

/// The heap is divided into this many alias classes, each with a bit for reading it and one for writing it.
const ALIAS_CLASSES: u32 = 56;
/// This many alias classes are for elements and lengths, one for each region. Field names share the others, which can
/// only overstate a conflict.
const ELEMENT_ALIAS_CLASSES: u32 = 16;
const FIRST_READ: u32 = 16;
const ALL_ALIAS_CLASSES: u128 = (1 << ALIAS_CLASSES) - 1;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Effect: u128 {
        const THROWS = 1;
        /// It may never finish.
        const DIVERGES = 1 << 1;
        /// It may leave by `break`, `continue` or `return`.
        const JUMPS = 1 << 2;
        /// It makes an object, so two runs give different values.
        const ALLOCATES = 1 << 3;
        /// On its way to throwing, and only then, it may write anything.
        const WRITES_AS_IT_THROWS = 1 << 4;
        /// All properties, elements and globals. An effect may have just some of these bits.
        const READS_HEAP = ALL_ALIAS_CLASSES << FIRST_READ;
        const WRITES_HEAP = ALL_ALIAS_CLASSES << (FIRST_READ + ALIAS_CLASSES);
        /// Any variable that a function other than this one can read, or write.
        const READS_CAPTURED = 1 << 6;
        const WRITES_CAPTURED = 1 << 7;
        /// It reads a variable in [`Effects::reads`] that another function can write.
        const READS_EXPOSED = 1 << 8;
        /// It writes a variable in [`Effects::writes`] that another function, or a handler in this one, can use.
        const WRITES_EXPOSED = 1 << 9;

        /// It may run any code, or let any code run while it waits.
        const UNKNOWN = Self::THROWS.bits() | Self::DIVERGES.bits() | Self::ALLOCATES.bits()
            | Self::READS_HEAP.bits() | Self::WRITES_HEAP.bits()
            | Self::READS_CAPTURED.bits() | Self::WRITES_CAPTURED.bits();
    }
}

impl Effect {
    pub const EXITS: Self = Self::THROWS.union(Self::DIVERGES).union(Self::JUMPS);
    pub const VISIBLE_WRITES: Self = Self::WRITES_HEAP.union(Self::WRITES_CAPTURED).union(Self::WRITES_EXPOSED);

    /// Whether the effect includes running unknown code, even if the heap analysis has narrowed down what that writes.
    pub fn runs_unknown_code(self) -> bool {
        self.contains(Self::UNKNOWN - Self::WRITES_HEAP)
    }

    /// The effects that this one must keep its order with.
    fn conflicts(self) -> Self {
        [
            (Self::EXITS, Self::EXITS | Self::VISIBLE_WRITES),
            (
                Self::WRITES_CAPTURED,
                Self::READS_CAPTURED | Self::WRITES_CAPTURED | Self::READS_EXPOSED | Self::WRITES_EXPOSED,
            ),
            (Self::WRITES_EXPOSED, Self::READS_CAPTURED),
        ]
        .into_iter()
        .filter(|&(mine, _)| self.intersects(mine))
        .fold(self.stale_reads() | (self & Self::WRITES_HEAP), |all, (_, theirs)| all | theirs)
    }

    /// Reading the fields with this name.
    pub(crate) fn reading_field(name: Atom) -> Self {
        Self::from_bits_retain(
            1 << (FIRST_READ + ELEMENT_ALIAS_CLASSES + name.index() as u32 % (ALIAS_CLASSES - ELEMENT_ALIAS_CLASSES)),
        )
    }

    /// Reading the elements, or the length, of the objects in these regions.
    pub(crate) fn reading_elements(regions: u16) -> Self {
        Self::from_bits_retain(u128::from(regions) << FIRST_READ)
    }

    /// This effect, with any access to elements extended to all regions, so that it holds however the heap is divided.
    pub(crate) fn in_all_regions(self) -> Self {
        let elements = Self::reading_elements(u16::MAX);
        let kinds = [elements, elements.and_writing() - elements];
        kinds.into_iter().filter(|&all| self.intersects(all)).fold(self, |effect, all| effect | all)
    }

    /// This effect, plus a write to each alias class that it reads.
    pub(crate) fn and_writing(self) -> Self {
        self | Self::from_bits_retain((self & Self::READS_HEAP).bits() << ALIAS_CLASSES)
    }

    /// The reads of the heap whose outcome this may change.
    pub fn stale_reads(self) -> Self {
        Self::from_bits_retain((self & Self::WRITES_HEAP).bits() >> ALIAS_CLASSES)
    }
}

/// An [`Effect`], with the variables that the code itself names. A variable that never changes is not listed outside
/// its owner.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    pub flags: Effect,
    pub reads: SmallVec<[SymbolId; 4]>,
    pub writes: SmallVec<[SymbolId; 4]>,
}

impl Effects {
    /// Whether nothing could tell if the code had not run.
    pub fn can_drop(&self) -> bool {
        self.writes.is_empty() && !self.flags.intersects(Effect::EXITS | Effect::VISIBLE_WRITES)
    }

    /// Whether running the code again gives the same value, if nothing has been stored in between.
    pub fn can_repeat(&self) -> bool {
        self.can_drop() && !self.flags.contains(Effect::ALLOCATES)
    }

    /// Whether two pieces of code with these effects can run in either order.
    pub fn can_reorder(&self, other: &Self) -> bool {
        !self.disturbs(other) && !other.disturbs(self)
    }

    fn disturbs(&self, other: &Self) -> bool {
        self.flags.conflicts().intersects(other.flags)
            || (self.flags.contains(Effect::JUMPS) && !other.writes.is_empty())
            || self.writes.iter().any(|symbol| other.reads.contains(symbol) || other.writes.contains(symbol))
    }
}

impl From<Effect> for Effects {
    fn from(flags: Effect) -> Self {
        Self { flags, ..Self::default() }
    }
}

impl BitOrAssign for Effects {
    fn bitor_assign(&mut self, other: Self) {
        self.flags |= other.flags;
        self.reads.extend(other.reads);
        self.writes.extend(other.writes);
    }
}
