//! `if` statements: into expressions, into each other, and into the tests of loops.

use burnish_ir::*;

use super::{Compactor, Exit};

impl Compactor<'_> {
    /// The test and the statement of an `if` that has one statement and no `else`.
    fn guarded_statement(&self, id: StmtId) -> Option<(ExprId, StmtId)> {
        let Stmt::If { test, then, otherwise } = self.function[id] else { return None };
        match (&self.function[then][..], &self.function[otherwise][..]) {
            (&[only], []) => Some((test, only)),
            _ => None,
        }
    }

    /// Where the end of the list leads to `exit` anyway, `if (a) return; rest` becomes `if (a); else { rest }`.
    pub fn invert_early_exit(&mut self, stmts: &mut Vec<StmtId>, exit: Exit) {
        let leaves = |&stmt: &StmtId| match self.function[stmt] {
            Stmt::If { then, otherwise, .. } if self.function[otherwise].is_empty() => {
                self.function[then].last().is_some_and(|&last| self.is_exit(last, exit))
            }
            _ => false,
        };
        let movable = stmts.iter().rev().take_while(|&&stmt| self.can_move_in(stmt)).count();
        let start = stmts.len() - movable;
        let Some(index) = stmts[start..].iter().position(leaves).map(|index| start + index) else { return };
        if let Stmt::If { otherwise, .. } = self.function[stmts[index]] {
            self.function[otherwise] = stmts.split_off(index + 1);
        }
    }

    /// `for (; a;) { if (b) break; rest }` becomes `for (; a && !b;) { rest }`.
    pub fn absorb_leading_break(&mut self, repeat: &mut Loop) {
        let body = &self.function[repeat.body];
        let Some((test, jump)) = body.first().and_then(|&first| self.guarded_statement(first)) else { return };
        if !self.is_exit(jump, Exit::Break(repeat.label)) || !body.iter().all(|&stmt| self.can_move_in(stmt)) {
            return;
        }
        self.function[repeat.body].remove(0);
        self.expr(test);
        self.as_test(test);
        let proceeds = self.negate(test);
        repeat.test = Some(repeat.test.map_or(proceeds, |first| self.logical(LogicalOp::And, first, proceeds)));
    }

    /// Rewrites an `if` whose arms are finished.
    pub fn shorten_if(&mut self, id: StmtId) {
        let Stmt::If { mut test, mut then, mut otherwise } = self.function[id] else { return };
        let has_else = !self.function[otherwise].is_empty();
        let is_chain = matches!(self.sole(otherwise), Some(Stmt::If { .. }));
        if has_else && (self.function[then].is_empty() || (!is_chain && self.negation_cost(test) < 0)) {
            if let (true, Some(&Stmt::Expr(effect))) = (self.function[then].is_empty(), self.sole(otherwise)) {
                return self.function[id] = Stmt::Expr(self.guarded(test, false, effect));
            }
            (test, then, otherwise) = (self.negate(test), otherwise, then);
        }
        let has_else = !self.function[otherwise].is_empty();
        self.function[id] = match (self.sole(then), self.sole(otherwise)) {
            _ if self.function[then].is_empty() => Stmt::Expr(test),
            (Some(&Stmt::Expr(effect)), _) if !has_else => Stmt::Expr(self.guarded(test, true, effect)),
            (Some(&Stmt::If { test: inner, then, otherwise: rest }), _)
                if !has_else && self.function[rest].is_empty() =>
            {
                Stmt::If { test: self.logical(LogicalOp::And, test, inner), then, otherwise }
            }
            (Some(_), Some(_)) => {
                let (first, second) = (self.function[then][0], self.function[otherwise][0]);
                self.merged_arms(test, first, second).unwrap_or(Stmt::If { test, then, otherwise })
            }
            _ => Stmt::If { test, then, otherwise },
        };
    }

    /// One statement that does `first` or `second` as `test` says, if they are of the same kind.
    fn merged_arms(&mut self, test: ExprId, first: StmtId, second: StmtId) -> Option<Stmt> {
        let (first, second, build): (_, _, fn(ExprId) -> Stmt) = match (&self.function[first], &self.function[second]) {
            (&Stmt::Expr(first), &Stmt::Expr(second)) => (Some(first), Some(second), Stmt::Expr),
            (&Stmt::Throw(first), &Stmt::Throw(second)) => (Some(first), Some(second), Stmt::Throw),
            (&Stmt::Return(first), &Stmt::Return(second)) if first.and(second).is_some() || !self.awaits_results() => {
                (first, second, |value| Stmt::Return(Some(value)))
            }
            _ => return None,
        };
        if ![first, second].into_iter().flatten().all(|arm| self.can_nest(arm)) {
            return None;
        }
        let [then, otherwise] = [first, second].map(|arm| arm.unwrap_or_else(|| self.add(Expr::UNDEFINED)));
        Some(build(self.conditional(test, then, otherwise)))
    }

    /// Takes the statements out of an `else` that the other arm never runs into.
    pub fn drop_else_after_jump(&mut self, id: StmtId) -> Vec<StmtId> {
        let Stmt::If { test, then, otherwise } = self.function[id] else { return Vec::new() };
        if self.function[otherwise].is_empty() {
            return Vec::new();
        }
        if self.ends_in_jump(then) && self.can_dissolve(otherwise) {
            return std::mem::take(&mut self.function[otherwise]);
        }
        if self.ends_in_jump(otherwise) && self.can_dissolve(then) && self.negation_cost(test) <= 1 {
            self.function[id] = Stmt::If { test: self.negate(test), then: otherwise, otherwise: then };
            return std::mem::take(&mut self.function[then]);
        }
        Vec::new()
    }

    fn ends_in_jump(&self, block: BlockId) -> bool {
        self.function[block].last().is_some_and(|&last| {
            matches!(self.function[last], Stmt::Return(_) | Stmt::Throw(_) | Stmt::Break(_) | Stmt::Continue(_))
        })
    }

    /// Moves `previous`, if it is a guarded jump, into the statement `id` that makes a jump of the same kind.
    pub fn absorb_branch(&mut self, previous: StmtId, id: StmtId) -> bool {
        let Some((test, jump)) = self.guarded_statement(previous) else { return false };
        if let Some((second, again)) = self.guarded_statement(id) {
            if !self.function[jump].is_jump() || !self.is_same_stmt(jump, again) {
                return false;
            }
            let either = self.logical(LogicalOp::Or, test, second);
            if let Stmt::If { test, .. } = &mut self.function[id] {
                *test = either;
            }
            return true;
        }
        matches!(self.function[jump], Stmt::Return(_) | Stmt::Throw(_))
            && self.merged_arms(test, jump, id).map(|merged| self.function[id] = merged).is_some()
    }
}
