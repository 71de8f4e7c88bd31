//! What a profile saw. It may be stale or wrong, so it decides only what pays, and never what is allowed.

use rustc_hash::FxHashMap;

use crate::{Kinds, Span};

/// How often a piece of code ran. New code has no count, and is taken to run as often as the code around it.
#[derive(Clone, Copy, Debug)]
pub struct Runs(f32);

impl Default for Runs {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

impl Runs {
    pub const UNKNOWN: Self = Self(f32::NAN);

    pub fn new(count: f32) -> Self {
        Self(count)
    }

    pub fn get(self) -> Option<f32> {
        self.0.is_finite().then_some(self.0)
    }

    /// The count for a copy that takes this share of the runs.
    pub fn scaled(self, share: f32) -> Self {
        Self(self.0 * share)
    }

    /// The part of `whole` that these runs are, if both are known.
    pub fn share_of(self, whole: Self) -> Option<f32> {
        Self((self.0 / whole.0).clamp(0.0, 1.0)).get()
    }
}

/// The profile's data other than counts, which are on the nodes. Code is identified by its span, which stays with it as
/// it is moved and copied.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// Code that ran this often is hot.
    pub hot: f32,
    /// How many expressions were evaluated in all.
    pub work: f32,
    /// For a call, the functions that it ran, commonest first, each with its share of the calls.
    pub callees: FxHashMap<Span, Vec<(Span, f32)>>,
    /// For a `try`, the functions whose throws its handler caught, each with a count. An empty span is any function.
    pub throwers: FxHashMap<Span, Vec<(Span, f32)>>,
    /// For a variable, the kinds of value that it was given.
    pub kinds: FxHashMap<Span, Kinds>,
}
