//! Where code came from: its range in the source, and the calls through which it was inlined.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use crate::{IdVec, InliningId};

/// A range of bytes in the source text. Code with no counterpart there has the default, empty span.
///
/// Spans compare and hash by their range alone, so every copy of a node finds the same profile data and comments.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    /// The inlined calls through which the code reached its current function, if it was written in another.
    pub inlined: Option<InliningId>,
}

impl Span {
    pub fn new(start: u32, end: u32) -> Self {
        Self { start, end, inlined: None }
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Span {}

impl PartialOrd for Span {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Span {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.start, self.end).cmp(&(other.start, other.end))
    }
}

impl Hash for Span {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.start, self.end).hash(state);
    }
}

/// A call that was replaced by the body of its callee.
#[derive(Clone, Copy, Debug)]
pub struct InlinedCall {
    pub site: Span,
    pub callee: Span,
}

/// The chain of inlined calls that leads to some code: those that lead to `call.site`, then `call`, then `inner`.
/// Chains share their parts, so recording one takes constant time however long it is.
#[derive(Clone, Copy, Debug)]
pub struct Inlining {
    pub call: InlinedCall,
    /// The calls through which the code had already been inlined into the callee.
    pub inner: Option<InliningId>,
}

/// The calls of a chain, outermost first.
pub fn inlined_calls(
    inlinings: &IdVec<InliningId, Inlining>,
    mut next: Option<InliningId>,
) -> impl Iterator<Item = InlinedCall> {
    let mut pending = Vec::new();
    std::iter::from_fn(move || {
        while let Some(id) = next {
            pending.push(inlinings[id]);
            next = inlinings[id].call.site.inlined;
        }
        let Inlining { call, inner } = pending.pop()?;
        next = inner;
        Some(call)
    })
}
