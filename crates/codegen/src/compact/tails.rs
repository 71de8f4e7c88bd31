//! Tail merging: paths that end in the same code share one copy of it.

use burnish_ir::shape::disposes;
use burnish_ir::*;

use super::Compactor;

/// How many levels of `if` are looked into.
const PLAIN_DEPTH: u8 = 4;

impl Compactor<'_> {
    /// Takes out the statements with which both arms of an `if` end, and returns them.
    pub fn take_common_tail(&mut self, id: StmtId) -> Vec<StmtId> {
        let Stmt::If { then, otherwise, .. } = self.function[id] else { return Vec::new() };
        let pairs = self.function[then].iter().rev().zip(self.function[otherwise].iter().rev());
        let count = pairs.take_while(|&(&first, &second)| self.is_same_stmt(first, second)).count();
        if count == 0 || disposes(self.function, then) || disposes(self.function, otherwise) {
            return Vec::new();
        }
        let [start, other_start] = [then, otherwise].map(|arm| self.function[arm].len() - count);
        self.function[otherwise].truncate(other_start);
        self.function[then].split_off(start)
    }

    /// `if (a) { b; return x } c; return x` becomes `if (a) b; else c; return x`.
    pub fn share_final_jump(&mut self, stmts: &mut Vec<StmtId>) {
        while let Some((&jump, before)) = stmts.split_last().filter(|(last, _)| self.function[**last].is_jump()) {
            let Some(index) = before.iter().rposition(|&stmt| !self.is_plain_effect(stmt)) else { return };
            let Stmt::If { then, otherwise, .. } = self.function[before[index]] else { return };
            let Some((&last, rest)) = self.function[then].split_last() else { return };
            if !self.function[otherwise].is_empty()
                || !self.is_same_stmt(last, jump)
                || !rest.iter().all(|&stmt| self.is_plain_effect(stmt))
            {
                return;
            }
            self.function[then].pop();
            self.function[otherwise] = stmts.drain(index + 1..stmts.len() - 1).collect();
        }
    }

    /// Whether a statement will be part of an expression.
    fn is_plain_effect(&self, id: StmtId) -> bool {
        self.is_plain_effect_within(id, PLAIN_DEPTH)
    }

    fn is_plain_effect_within(&self, id: StmtId, depth: u8) -> bool {
        match self.function[id] {
            Stmt::Expr(_) => true,
            Stmt::If { then, otherwise, .. } if depth > 0 => [then, otherwise]
                .iter()
                .flat_map(|&arm| &self.function[arm])
                .all(|&stmt| self.is_plain_effect_within(stmt, depth - 1)),
            _ => false,
        }
    }

    /// A case that does the same as the next one falls through to it.
    pub fn merge_cases(&mut self, cases: &[Case]) {
        let bodies: Vec<BlockId> =
            cases.iter().map(|case| case.body).filter(|&body| !self.function[body].is_empty()).collect();
        for pair in bodies.windows(2) {
            let jumps = self.function[pair[0]].last().is_some_and(|&last| self.function[last].is_jump());
            if jumps && self.is_same_block(pair[0], pair[1]) {
                self.function[pair[0]].clear();
            }
        }
    }
}
