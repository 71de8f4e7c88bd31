//! The depth of the code between one pair of brackets, added up from its operators.
//!
//! In `a.b.c + d.e.f + g` the additions lie on one path from the root, but only one run of dots does. So operators
//! are sorted into tiers. Those of one tier add up, and each of them ends the runs of all tighter tiers, of which
//! only the deepest counts.

/// How tightly a token binds, loosest first.
#[derive(Clone, Copy)]
pub enum Tier {
    /// What separates statements.
    List,
    /// The head of a statement that contains another.
    Statement,
    /// A comma, and the `<` of type arguments, which a comma does not close.
    Comma,
    /// `=`, `?`, `:` and `=>`.
    Assignment,
    Binary,
    /// A prefix operator, a member access or a call.
    Operand,
}

const TIERS: usize = Tier::Operand as usize + 1;

#[derive(Clone, Copy, Default)]
pub struct Depth {
    runs: [Run; TIERS],
}

#[derive(Clone, Copy, Default)]
struct Run {
    own: u32,
    /// The deepest of the operands so far.
    inner: u32,
}

impl Depth {
    /// Counts a token, and returns a lower bound on the depth so far.
    #[inline]
    pub fn add(&mut self, tier: Tier, links: u32) -> u32 {
        let mut ended = 0;
        for run in self.runs[tier as usize + 1..].iter_mut().rev() {
            ended = run.own + run.inner.max(ended);
            *run = Run::default();
        }
        let run = &mut self.runs[tier as usize];
        run.own += links;
        run.inner = run.inner.max(ended);
        run.own + run.inner
    }

    /// Like [`Self::add`], for a token that ends no run.
    pub fn raise(&mut self, tier: Tier, links: u32) -> u32 {
        let run = &mut self.runs[tier as usize];
        run.own += links;
        run.own
    }

    /// Counts an operand that has a depth of its own.
    pub fn enclose(&mut self, depth: u32) {
        let run = &mut self.runs[Tier::Operand as usize];
        run.inner = run.inner.max(depth);
    }

    /// Removes and returns what has been added to a tier since its run began.
    pub fn take(&mut self, tier: Tier) -> u32 {
        std::mem::take(&mut self.runs[tier as usize].own)
    }

    pub fn total(mut self) -> u32 {
        self.add(Tier::List, 0)
    }
}
