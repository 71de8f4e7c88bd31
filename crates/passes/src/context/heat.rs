//! Queries of the profile's execution counts, beyond whether a place is hot or cold.

use burnish_analysis::Traits;
use burnish_ir::*;

use crate::context::Context;

/// How many nodes may be copied to any hot site, and how many more to one that would run once for each step of the program.
const NODES_FOR_FREE: f32 = 20.0;
const NODES_FOR_ALL_WORK: f32 = 1e6;

impl Context<'_> {
    /// Whether a profile, if there is one, lets a callee of `nodes` nodes be copied to a site. A larger one needs a hotter
    /// site, since it saves one call whatever its size.
    pub fn is_hot_enough_for(&self, expr: ExprId, nodes: u32) -> bool {
        let share = || Some(self.function().runs(expr).get()? / self.hints()?.work.max(1.0));
        share().is_none_or(|share| nodes as f32 <= NODES_FOR_FREE + share * NODES_FOR_ALL_WORK)
    }

    pub fn hints(&self) -> Option<&Hints> {
        self.program().hints.as_ref()
    }

    /// Whether the current function has a loop, or code that a profile shows to be hot.
    pub fn has_repeated_code(&self) -> bool {
        self.census().traits.contains(Traits::LOOP) || self.has_hot_code()
    }

    pub fn has_hot_code(&self) -> bool {
        self.hints().is_some() && self.census().outline.exprs.iter().any(|site| site.place.is_hot())
    }

    /// How often a block was entered, going by its first statement that has a count.
    pub fn runs_of_block(&self, block: BlockId) -> Option<f32> {
        self.hints()?;
        self[block].iter().find_map(|&stmt| self.runs_of_stmt(stmt))
    }

    /// How often a statement ran. One that a pass made has no count, but its first operand may.
    pub fn runs_of_stmt(&self, stmt: StmtId) -> Option<f32> {
        let code = self.function();
        code.stmt_runs(stmt).get().or_else(|| code.runs(self.model().first_operand(stmt)?).get())
    }

    /// Whether an expression runs in less than this share of the calls of its function.
    pub fn runs_in_fewer_than(&self, expr: ExprId, share: f32) -> bool {
        self.function().runs(expr).share_of(self.function().calls).is_some_and(|actual| actual < share)
    }

    /// Multiplies the counts of a statement and of everything in it by `share`.
    pub fn scale_runs(&mut self, stmt: StmtId, share: f32) {
        let mut stmts = vec![stmt];
        shape::blocks_of(&self[stmt], |block| shape::all_stmts(self.function(), block, &mut stmts));
        let code = self.function_mut();
        stmts.into_iter().for_each(|stmt| code.set_stmt_runs(stmt, code.stmt_runs(stmt).scaled(share)));
        shape::all_exprs(code, stmt).into_iter().for_each(|expr| code.set_runs(expr, code.runs(expr).scaled(share)));
    }
}
