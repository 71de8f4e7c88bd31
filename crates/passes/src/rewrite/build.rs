//! Pieces of code that several passes build.

use burnish_ir::*;

use crate::context::Context;
use burnish_ir::shape::{all_stmts, is_same_jump};

impl Context<'_> {
    /// A copy of a statement of this function, which must have a [`burnish_ir::shape::copyable_size`].
    pub fn copy_stmt(&mut self, stmt: StmtId) -> StmtId {
        let id = self.id();
        Copier::new(self, id).stmt(stmt)
    }

    /// `symbol op value`.
    pub fn compare(&mut self, symbol: SymbolId, op: BinaryOp, value: impl Into<Value>) -> ExprId {
        let (read, literal) = (self.read(symbol), self.literal(value));
        self.expr(Expr::Binary(op, read, literal))
    }

    /// `typeof symbol === name`.
    pub fn has_typeof(&mut self, symbol: SymbolId, name: &str) -> ExprId {
        let read = self.read(symbol);
        let (actual, expected) = (self.expr(Expr::Unary(UnaryOp::Typeof, read)), self.literal(name));
        self.expr(Expr::Binary(BinaryOp::StrictEq, actual, expected))
    }

    /// `target = given === undefined ? default : given`.
    pub fn assign_element(&mut self, Element { target, default }: Element, given: SymbolId) -> ExprId {
        let mut value = self.read(given);
        if let Some(then) = default {
            let test = self.compare(given, BinaryOp::StrictEq, Value::Undefined);
            value = self.expr(Expr::Conditional { test, then, otherwise: value });
        }
        self.assign(target, value)
    }

    pub fn call(&mut self, callee: Callee, args: Vec<ExprId>) -> ExprId {
        self.expr(Expr::Call(Box::new(Call { callee, args, annotations: Annotations::empty() })))
    }

    /// `symbol.name`.
    pub fn member_of(&mut self, symbol: SymbolId, name: &str) -> Member {
        Member { object: self.read(symbol), key: Key::Name(self.intern(name)) }
    }

    /// Turns each `jump` in a block into a `break` to `label`.
    pub fn retarget(&mut self, block: BlockId, jump: &Stmt, label: LabelId) {
        let mut stmts = Vec::new();
        all_stmts(self.function(), block, &mut stmts);
        for stmt in stmts {
            if is_same_jump(&self[stmt], jump) {
                self[stmt] = Stmt::Break(label);
            }
        }
    }

    /// Makes this function's own code use other variables, as of its last commit. Nested functions are left as they are.
    pub fn rename(&mut self, replacement: impl Fn(SymbolId) -> Option<SymbolId>) {
        let outline = self.census().outline.clone();
        self.function_mut().names_mut(
            outline.exprs.iter().map(|site| site.expr),
            outline.blocks.iter().map(|site| site.block),
            |local| {
                local.symbol = replacement(local.symbol).unwrap_or(local.symbol);
            },
        );
    }

    /// Puts statements at the start of the function.
    pub fn prepend(&mut self, stmts: Vec<StmtId>) {
        let body = self.function().body;
        self[body].splice(0..0, stmts);
    }
}
