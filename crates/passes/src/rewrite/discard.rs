//! Dropping code: values that are not needed, and statements that are never reached.

use burnish_ir::shape::{any_stmt, blocks_of, declares, has_spread};
use burnish_ir::*;

use crate::context::Context;

impl Context<'_> {
    /// Takes an expression whose value is not needed, and returns the parts that must still run, in order:
    /// `[1, f(), g()]` gives `f()` and `g()`.
    pub fn side_effects(&mut self, expr: ExprId) -> Vec<ExprId> {
        let mut kept = Vec::new();
        self.add_side_effects(expr, &mut kept);
        kept
    }

    /// Whether part of `expr` can go if its value is not needed, so that [`Self::side_effects`] leaves less of it.
    pub fn can_trim(&self, expr: ExprId) -> bool {
        let model = self.model();
        match &self[expr] {
            Expr::Assign { .. } | Expr::Update { .. } => false,
            &Expr::Logical(_, _, right) => self.can_delete(right),
            &Expr::Conditional { then, otherwise, .. } => self.can_delete(then) || self.can_delete(otherwise),
            Expr::Sequence(items) => items.iter().any(|&item| self.can_delete(item)),
            // The keys of a class are strict code, and may use its name.
            Expr::Class(_) => self.can_delete(expr),
            Expr::Array(items) if has_spread(self.function(), items) => false,
            Expr::Call(call) if has_spread(self.function(), &call.args) => false,
            Expr::New(new) if has_spread(self.function(), &new.args) => false,
            Expr::Function(_) | Expr::Object(_) if self.model().holds_kept(Part::Expr(&expr)) => false,
            Expr::Object(properties) if properties.iter().any(|property| self.takes_name_from_key(property)) => {
                self.can_delete(expr)
            }
            _ => model.can_drop_own(expr),
        }
    }

    fn takes_name_from_key(&self, property: &Property) -> bool {
        let Property::Value(_, value) = *property else { return false };
        matches!(&self[value], Expr::Class(class) if class.name == FunctionName::FromKey)
    }

    /// Whether an expression can go altogether if its value is not needed.
    pub fn can_delete(&self, expr: ExprId) -> bool {
        self.model().can_drop(expr) && !self.model().holds_kept(Part::Expr(&expr))
    }

    fn add_side_effects(&mut self, expr: ExprId, kept: &mut Vec<ExprId>) {
        if !self.can_trim(expr) {
            return kept.push(expr);
        }
        match self[expr] {
            Expr::Class(_) => {}
            Expr::Logical(_, left, _) => self.add_side_effects(left, kept),
            Expr::Conditional { test, then, otherwise } => match (self.can_delete(then), self.can_delete(otherwise)) {
                (true, true) => self.add_side_effects(test, kept),
                (true, false) => kept.push(self.expr(Expr::Logical(LogicalOp::Or, test, otherwise))),
                (false, _) => kept.push(self.expr(Expr::Logical(LogicalOp::And, test, then))),
            },
            _ => self.needed_operands(expr).into_iter().for_each(|operand| self.add_side_effects(operand, kept)),
        }
    }

    /// The operands of `expr`. A call that is annotated as pure loses its callee too, if that is a path such as
    /// `a.b.c`.
    fn needed_operands(&self, expr: ExprId) -> Vec<ExprId> {
        let mut operands = Vec::new();
        self[expr].parts(&mut |part| {
            if let Part::Expr(&operand) = part {
                operands.push(operand);
            }
        });
        if self.model().is_annotated_pure(expr) && self.is_path(operands[0]) {
            operands.remove(0);
        }
        operands
    }

    fn is_path(&self, expr: ExprId) -> bool {
        match self[expr] {
            Expr::Member(Member { object, key: Key::Name(_) }) => self.is_path(object),
            Expr::Name(_) | Expr::This { .. } | Expr::Super => true,
            _ => false,
        }
    }

    /// Replaces an expression by a constant, keeping its side effects.
    pub fn fold_to(&mut self, expr: ExprId, value: Value) {
        let moved = self.detach(expr);
        let mut items = self.side_effects(moved);
        items.push(self.literal(value));
        self.replace_with_sequence(expr, items);
    }

    /// Whether `stmt` declares a function that unseen code uses. In a sloppy block, that also declares a variable
    /// outside the block.
    fn is_pinned_function(&self, stmt: &Stmt) -> bool {
        let is_pinned = |symbol| !self.symbol(symbol).pins.is_empty();
        matches!(stmt, Stmt::Function(name, _) if name.symbol().is_none_or(is_pinned))
    }

    /// Whether a block that never runs can go.
    pub fn can_delete_block(&self, block: BlockId) -> bool {
        !self.model().holds_kept(Part::Block(&block))
            && !any_stmt(self.function(), block, &|stmt| self.is_pinned_function(stmt))
    }

    pub fn can_delete_stmt(&self, stmt: StmtId) -> bool {
        let mut can = !self[stmt].declares() && !self.model().stmt_holds_kept(stmt);
        blocks_of(&self[stmt], |block| can = can && self.can_delete_block(block));
        can
    }

    /// The statements of a block, ready to stand in its parent: as they are, or in a scope of their own.
    pub fn unwrap_block(&mut self, body: BlockId) -> Vec<StmtId> {
        if declares(self.function(), &self[body]) {
            vec![self.stmt(Stmt::Block { label: None, body })]
        } else {
            self[body].clone()
        }
    }
}
