//! The one budget from which all passes pay for the code that they copy.
//!
//! Each pass has its own limits on what is worth copying at one place. They do not bound the total, since a copy can be
//! copied again, and recursion through closures or queues is not always seen. So each function of the source has an
//! account in proportion to its size, which all its copies share, and the file has one too. Nothing is ever refunded.
//! Ordinary code stays well inside both, and so is optimized alike whatever it is bundled with.

use burnish_analysis::{Bindings, Place};
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::context::Context;
use crate::context::log::Subject;

/// How many nodes may be copied for each node of the source.
const NODES_PER_NODE: u32 = 8;

/// How many more nodes may be copied, whatever the size. Code that a profile shows to be hot has its own allowance.
#[derive(Clone, Copy)]
struct Allowance {
    ordinary: u32,
    hot: u32,
}

const PER_FUNCTION: Allowance = Allowance { ordinary: 2000, hot: 20_000 };
const PER_FILE: Allowance = Allowance { ordinary: 2000, hot: 80_000 };

#[derive(Clone, Copy, Default)]
struct Account {
    /// The number of nodes in the source of the function or the file.
    size: u32,
    spent: u32,
    spent_hot: u32,
    /// The function has moved to its only call, and its size has been credited there.
    has_moved: bool,
}

impl Account {
    fn room(&self, allowance: Allowance, is_hot: bool) -> u32 {
        let (allowance, spent) =
            if is_hot { (allowance.hot, self.spent_hot) } else { (allowance.ordinary, self.spent) };
        self.size.saturating_mul(NODES_PER_NODE).saturating_add(allowance).saturating_sub(spent)
    }

    fn spend(&mut self, nodes: u32, is_hot: bool) {
        let spent = if is_hot { &mut self.spent_hot } else { &mut self.spent };
        *spent = spent.saturating_add(nodes);
    }
}

#[derive(Default)]
pub struct Budget {
    file: Account,
    /// By [`origin`].
    functions: FxHashMap<Span, Account>,
}

impl Budget {
    pub fn new(program: &Program, bindings: &Bindings) -> Self {
        let mut budget = Self::default();
        for id in bindings.nested(program.top_level) {
            let size = bindings.census(id).size;
            budget.functions.entry(origin(program, bindings, id)).or_default().size += size;
            budget.file.size += size;
        }
        budget
    }
}

/// Where a function was written, which is the same for its copies. A function that a pass made counts as the one around
/// it.
fn origin(program: &Program, bindings: &Bindings, id: FuncId) -> Span {
    bindings.ancestors(id).map(|id| program.functions[id].span).find(|span| !span.is_empty()).unwrap_or_default()
}

impl Context<'_> {
    fn account_of(&mut self, id: FuncId) -> &mut Account {
        let origin = origin(self.program(), self.bindings(), id);
        self.budget.functions.entry(origin).or_default()
    }

    /// The nodes of a function and of all the functions in it.
    pub fn deep_size(&self, id: FuncId) -> u32 {
        self.bindings().nested(id).map(|inner| self.bindings().census(inner).size).sum()
    }

    /// How many more nodes may be copied to a place in the current function.
    pub fn room(&self, place: Place) -> u32 {
        let origin = origin(self.program(), self.bindings(), self.id());
        let account = self.budget.functions.get(&origin).copied().unwrap_or_default();
        account.room(PER_FUNCTION, place.is_hot()).min(self.budget.file.room(PER_FILE, place.is_hot()))
    }

    /// Pays for a copy, for which the pass has seen that there is [room](Self::room).
    pub fn spend(&mut self, place: Place, nodes: u32) {
        self.account_of(self.id()).spend(nodes, place.is_hot());
        self.budget.file.spend(nodes, place.is_hot());
    }

    /// How many more nodes may be copied at the cost of the file's account alone, as the helpers of start-up code are.
    pub fn room_in_file(&self) -> u32 {
        self.budget.file.room(PER_FILE, false)
    }

    pub fn spend_on_file(&mut self, nodes: u32) {
        self.budget.file.spend(nodes, false);
    }

    /// Like [`Self::rewrite`], for a rewrite that copies `nodes` nodes to `place`. Fails if the budget has no room.
    #[must_use]
    pub fn rewrite_by_copying(
        &mut self,
        subject: impl Into<Subject>,
        (place, nodes): (Place, u32),
        message: &str,
    ) -> bool {
        let is_allowed = nodes <= self.room(place) && self.rewrite(subject, message);
        if is_allowed {
            self.spend(place, nodes);
        }
        is_allowed
    }

    /// Adds the share of `callee` to the current function's account, as its code moves to its only call here.
    pub fn credit_move(&mut self, callee: FuncId) {
        let size = self.bindings().census(callee).size;
        let account = self.account_of(callee);
        if !std::mem::replace(&mut account.has_moved, true) {
            let credit = account.size.min(size);
            self.account_of(self.id()).size += credit;
        }
    }
}
