//! The effects of code on the paths that stay in the function, leaving out those that end in `return` or `throw`.
//!
//! Checks that build an error and throw it may run any code, but nothing that follows them can tell.

use burnish_ir::shape::any_stmt;
use burnish_ir::*;

use super::{Effect, EffectModel, Effects};
use crate::scopes::Traits;

/// A longer block is not searched for jumps.
const LONGEST_EXIT: usize = 8;

impl EffectModel<'_> {
    pub(super) fn has_handlers(self) -> bool {
        self.facts.bindings.census(self.id).traits.contains(Traits::TRY)
    }

    /// Whether no code of this function runs after a block has.
    pub fn is_exit(self, block: BlockId) -> bool {
        self.ends_with(block, &|stmt| matches!(stmt, Stmt::Throw(_) | Stmt::Return(_)))
    }

    fn ends_with(self, block: BlockId, is_end: &dyn Fn(&Stmt) -> bool) -> bool {
        let (code, stmts) = (self.function, &self.function[block]);
        stmts.last().is_some_and(|&last| is_end(&code[last]))
            && stmts.len() <= LONGEST_EXIT
            && !self.has_handlers()
            && !any_stmt(code, block, &|stmt| stmt.is_jump() && !is_end(stmt))
    }

    /// What a statement does outside the blocks that are exits.
    pub fn of_non_exiting_paths(self, stmt: StmtId) -> Effects {
        let mut effects = Effects::default();
        self.add_unless(stmt, &|block| self.is_exit(block), Effect::EXITS, &mut effects);
        effects
    }

    /// What the function's body does. Writes on a path that ends in `throw` are reported only as
    /// [`Effect::WRITES_AS_IT_THROWS`], which matters only to a caller with a handler.
    pub(super) fn of_body(self) -> Effects {
        const FAILING: Effect = Effect::UNKNOWN.difference(Effect::VISIBLE_WRITES).union(Effect::WRITES_AS_IT_THROWS);
        if self.has_handlers() {
            return self.of_block(self.function.body);
        }
        let fails = |block| {
            self.ends_with(block, &|stmt| matches!(stmt, Stmt::Throw(_)))
                && self.of_block(block).flags.intersects(Effect::VISIBLE_WRITES)
        };
        let mut effects = Effects::default();
        self.function[self.function.body].iter().for_each(|&stmt| self.add_unless(stmt, &fails, FAILING, &mut effects));
        effects
    }

    fn add_unless(self, stmt: StmtId, is_left_out: &dyn Fn(BlockId) -> bool, instead: Effect, effects: &mut Effects) {
        *effects |= self.own_stmt(stmt);
        self.function[stmt].parts(&mut |part| match part {
            Part::Block(&block) if is_left_out(block) => effects.flags |= instead,
            Part::Block(&block) => {
                self.function[block].iter().for_each(|&inner| self.add_unless(inner, is_left_out, instead, effects))
            }
            part => self.add(part, effects),
        });
    }
}
