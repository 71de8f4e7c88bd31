//! `scalar-promotion`: a value in memory is kept in a local through a loop.
//!
//! That is a captured variable in [`variables`], and a field in [`fields`]. A *barrier* is a statement of the loop that
//! may reach the memory in some other way, so that the local must be synchronized with it there.

pub mod fields;
pub mod variables;

use burnish_ir::shape::stmt_is_within;
use burnish_ir::*;

use crate::context::Context;

/// The memory that is to be promoted.
trait Memory {
    /// Whether a statement is a barrier as a whole. `None` if it rules the loop out.
    fn is_barrier(&mut self, cx: &Context<'_>, stmt: StmtId) -> Option<bool>;

    /// Whether an expression may reach the memory in a way that promotion does not rewrite.
    fn is_reached_by(&self, cx: &Context<'_>, root: ExprId) -> bool;

    /// Whether a block can stay as it is, and go on using the memory.
    fn can_skip(&self, _: &Context<'_>, _: BlockId) -> bool {
        false
    }
}

/// The parts of a loop whose barriers are all in branches.
#[derive(Default)]
struct Survey {
    /// The expressions outside of barriers, each before its operands.
    exprs: Vec<ExprId>,
    barriers: Vec<(BlockId, StmtId)>,
}

/// Whether a statement is a loop with no declarations in its head, and of at most this size.
fn is_plain_loop(cx: &Context<'_>, stmt: StmtId, largest: u32) -> bool {
    matches!(cx[stmt], Stmt::Loop(Loop { init, .. }) if cx[init].is_empty())
        && stmt_is_within(cx.function(), stmt, largest)
}

impl Survey {
    fn of(cx: &Context<'_>, stmt: StmtId, memory: &mut impl Memory) -> Option<Self> {
        let mut survey = Self::default();
        survey.add(cx, stmt, None, memory).map(|()| survey)
    }

    /// `branch` is the statement's block, if not every trip runs it. Returns `None` if the loop does not qualify.
    fn add(&mut self, cx: &Context<'_>, id: StmtId, branch: Option<BlockId>, memory: &mut impl Memory) -> Option<()> {
        if memory.is_barrier(cx, id)? {
            self.barriers.push((branch?, id));
            return Some(());
        }
        let stmt = &cx[id];
        let is_branch = branch.is_some() || matches!(stmt, Stmt::If { .. } | Stmt::Switch(_));
        let mut qualifies = !matches!(stmt, Stmt::Loop(each) if !cx[each.init].is_empty());
        stmt.parts(&mut |part| match part {
            Part::Expr(root) => {
                qualifies &= !memory.is_reached_by(cx, *root);
                cx.function().walk(Part::Expr(root), &mut |part| {
                    if let Part::Expr(&expr) = *part {
                        self.exprs.push(expr);
                    }
                });
            }
            Part::Block(&block) if qualifies && !memory.can_skip(cx, block) => {
                let branch = is_branch.then_some(block);
                qualifies = cx[block].iter().all(|&inner| self.add(cx, inner, branch, memory).is_some());
            }
            _ => {}
        });
        qualifies.then_some(())
    }

    /// Replaces each barrier by what `surround` makes of it.
    fn synchronize(&self, cx: &mut Context<'_>, surround: impl Fn(&mut Context<'_>, StmtId) -> Vec<StmtId>) {
        for &(block, barrier) in &self.barriers {
            let index = cx[block].iter().position(|&stmt| stmt == barrier).expect("the survey found it there");
            let stmts = surround(cx, barrier);
            cx[block].splice(index..=index, stmts);
        }
    }
}
