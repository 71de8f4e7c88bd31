//! Lists of statements: blocks are flattened, needless jumps go, and neighbours are joined.

use burnish_ir::*;

use super::{Compactor, Exit, MAX_NESTING};

impl Compactor<'_> {
    /// Rewrites a block that is a scope of its own.
    pub fn block(&mut self, block: BlockId, exit: Exit) {
        self.list(block, exit, true);
    }

    fn list(&mut self, block: BlockId, exit: Exit, is_scope: bool) {
        if self.function[block].is_empty() || self.depth >= MAX_NESTING {
            return;
        }
        self.depth += 1;
        let original = std::mem::take(&mut self.function[block]);
        let mut stmts = Vec::with_capacity(original.len());
        self.flatten(original, &mut stmts);
        if !self.has_completion_value {
            stmts.pop_if(|last| self.is_exit(*last, exit));
            self.share_final_jump(&mut stmts);
            if is_scope && self.function.kind != FunctionKind::TopLevel {
                self.invert_early_exit(&mut stmts, exit);
            }
        }
        stmts.retain(|&stmt| self.settle_declaration(stmt));
        let mut joined = Vec::with_capacity(stmts.len());
        for (index, &stmt) in stmts.iter().enumerate() {
            self.stmt(stmt, if index + 1 == stmts.len() { exit } else { Exit::Onward });
            if self.has_completion_value { joined.push(stmt) } else { self.append(&mut joined, stmt) }
        }
        self.function[block] = joined;
        self.depth -= 1;
    }

    /// Copies `stmts` to `flat`, without the braces of blocks that need none.
    fn flatten(&mut self, stmts: Vec<StmtId>, flat: &mut Vec<StmtId>) {
        for stmt in stmts {
            match self.function[stmt] {
                Stmt::Block { label: None, body } if self.can_dissolve(body) => {
                    let inner = std::mem::take(&mut self.function[body]);
                    self.flatten(inner, flat);
                }
                _ if self.has_completion_value => flat.push(stmt),
                _ => {
                    let tail = self.take_common_tail(stmt);
                    flat.push(stmt);
                    flat.extend(tail);
                }
            }
        }
    }

    pub fn can_dissolve(&self, block: BlockId) -> bool {
        !self.has_completion_value && self.function[block].iter().all(|&stmt| self.can_move_out(stmt))
    }

    /// Whether a statement is a jump to `exit`.
    pub fn is_exit(&self, id: StmtId, exit: Exit) -> bool {
        match self.function[id] {
            Stmt::Return(value) => exit == Exit::Return && value.is_none_or(|value| self.is_default_result(value)),
            Stmt::Continue(label) => exit == Exit::Continue(label),
            Stmt::Break(label) => exit == Exit::Break(label),
            _ => false,
        }
    }

    /// Whether returning this value is the same as returning none.
    fn is_default_result(&self, value: ExprId) -> bool {
        matches!(self.function[value], Expr::Literal(Value::Undefined))
            && !self.awaits_results()
            && self.function.kind != FunctionKind::FieldInitializer
    }

    /// An async generator awaits the operand of `return`, which takes a tick even for `undefined`.
    pub fn awaits_results(&self) -> bool {
        self.function.flags.contains(FunctionFlags::ASYNC | FunctionFlags::GENERATOR)
    }

    fn stmt(&mut self, id: StmtId, exit: Exit) {
        self.own_expressions(id);
        match &self.function[id] {
            &Stmt::Expr(expr) if !self.has_completion_value => self.as_effect(expr),
            &Stmt::Return(Some(value)) if self.is_default_result(value) => self.function[id] = Stmt::Return(None),
            &Stmt::Block { label, body } => {
                self.block(body, label.filter(|_| exit == Exit::Onward).map_or(exit, Exit::Break))
            }
            &Stmt::If { test, then, otherwise } => {
                self.as_test(test);
                self.block(then, exit);
                self.block(otherwise, exit);
                if !self.has_completion_value {
                    self.shorten_if(id);
                }
            }
            &Stmt::Loop(repeat) => self.function[id] = Stmt::Loop(self.repeat(repeat)),
            Stmt::ForEach(each) => {
                let can_be_let = each.declares == Some(DeclareKind::Const) && self.is_never_assigned(&each.target);
                self.block(each.body, Exit::Continue(each.label));
                if let (Stmt::ForEach(each), true) = (&mut self.function[id], can_be_let) {
                    each.declares = Some(DeclareKind::Let);
                }
            }
            Stmt::Switch(switch) => {
                let Switch { label, cases, .. } = Switch::clone(switch);
                self.merge_cases(&cases);
                for (index, case) in cases.iter().enumerate() {
                    self.list(
                        case.body,
                        if index + 1 == cases.len() { Exit::Break(label) } else { Exit::Onward },
                        false,
                    );
                }
            }
            Stmt::Try(attempt) => {
                let blocks = [Some(attempt.body), attempt.handler.as_ref().map(|it| it.body), attempt.finalizer];
                blocks.into_iter().flatten().for_each(|block| self.block(block, Exit::Onward));
                self.drop_unused_error(id);
            }
            &Stmt::With { body, .. } => self.block(body, Exit::Onward),
            _ => {}
        }
    }

    fn own_expressions(&mut self, id: StmtId) {
        self.function[id].parts(&mut |part| {
            if let Part::Expr(&expr) = part {
                self.operands.push(expr);
            }
        });
        while let Some(expr) = self.operands.pop() {
            self.expr(expr);
        }
    }

    fn repeat(&mut self, mut repeat: Loop) -> Loop {
        self.settle_loop_head(repeat.init);
        self.function[repeat.init].clone().into_iter().for_each(|stmt| self.own_expressions(stmt));
        repeat.test.into_iter().for_each(|test| self.as_test(test));
        repeat.update.into_iter().for_each(|update| self.as_effect(update));
        let is_true = |value: &Value| matches!(value, Value::Boolean(true) | Value::Number(1.0));
        if repeat.test.take_if(|test| self.function[*test].literal().is_some_and(is_true)).is_some() {
            repeat.body_first = false;
        }
        if !repeat.body_first && !self.has_completion_value {
            self.absorb_leading_break(&mut repeat);
        }
        self.block(repeat.body, Exit::Continue(repeat.label));
        repeat
    }

    /// Adds a statement to a finished list, joined with those before it where it can be.
    fn append(&mut self, list: &mut Vec<StmtId>, id: StmtId) {
        let after = self.drop_else_after_jump(id);
        while let Some(&previous) = list.last()
            && (self.absorb_expression(previous, id) || self.absorb_branch(previous, id))
        {
            list.pop();
        }
        list.push(id);
        after.into_iter().for_each(|stmt| self.append(list, stmt));
    }

    /// Moves the expression statement `previous` to the start of the statement `id`, if that starts with an expression.
    fn absorb_expression(&mut self, previous: StmtId, id: StmtId) -> bool {
        let Stmt::Expr(first) = self.function[previous] else { return false };
        let slot = match &self.function[id] {
            Stmt::Expr(slot) => *slot,
            // Node looks for re-exports only outside all brackets.
            _ if self.function.kind == FunctionKind::TopLevel => return false,
            Stmt::Return(Some(slot)) | Stmt::Throw(slot) | Stmt::If { test: slot, .. } => *slot,
            Stmt::Switch(switch) => switch.subject,
            Stmt::Loop(repeat) => match self.sole(repeat.init) {
                Some(Stmt::Expr(slot)) => *slot,
                _ => return false,
            },
            _ => return false,
        };
        let joined = self.sequence(first, slot);
        let holder = match &self.function[id] {
            Stmt::Loop(repeat) => self.function[repeat.init][0],
            _ => id,
        };
        self.function[holder].parts_mut(&mut |part| match part {
            PartMut::Expr(expr) if *expr == slot => *expr = joined,
            _ => {}
        });
        true
    }
}
