//! Replacing expressions by statements, wherever in a statement they stand.

use burnish_ir::shape::store_in;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::expose;
use crate::context::Context;

/// What becomes of a value that statements compute.
#[derive(Clone, Copy)]
pub enum Destination {
    Nowhere,
    Variable(SymbolId),
    /// The function returns it.
    Return,
}

impl Destination {
    pub fn deliver(self, cx: &mut Context<'_>, value: ExprId) -> StmtId {
        match self {
            Self::Nowhere => cx.expr_stmt(value),
            Self::Variable(result) => cx.store_stmt(result, value),
            Self::Return => cx.stmt(Stmt::Return(Some(value))),
        }
    }
}

/// How to replace one expression.
pub struct Expansion<T> {
    pub plan: T,
    /// Nothing can fail once the value is delivered, so it may go straight into a variable of the program's.
    pub stores_last: bool,
}

type Expand<T> = fn(&mut Context<'_>, ExprId, T, Destination, &mut Vec<StmtId>);

struct Expander<T> {
    pending: FxHashMap<ExprId, Expansion<T>>,
    message: &'static str,
    expand: Expand<T>,
}

impl Context<'_> {
    /// Exposes each pending expression, and has `expand` push the statements that deliver its value.
    pub fn expand<T>(&mut self, pending: FxHashMap<ExprId, Expansion<T>>, message: &'static str, expand: Expand<T>) {
        if !pending.is_empty() {
            let mut expander = Expander { pending, message, expand };
            self.rewrite_blocks(|cx, _, stmts, out| stmts.iter().for_each(|&stmt| expander.stmt(cx, stmt, out)));
        }
    }
}

impl<T> Expander<T> {
    fn plan(&self, cx: &Context<'_>, root: ExprId) -> Option<Result<expose::Exposure, ExprId>> {
        expose::plan(cx.model(), root, &|expr| self.pending.contains_key(&expr))
    }

    /// Pushes a statement, after the expansions of the pending expressions in it.
    fn stmt(&mut self, cx: &mut Context<'_>, stmt: StmtId, out: &mut Vec<StmtId>) {
        self.move_test_into_body(cx, stmt);
        while let Some(root) = cx.model().first_operand(stmt)
            && let Some(plan) = self.plan(cx, root)
        {
            let exposure = match plan {
                Ok(exposure) => exposure,
                Err(call) => {
                    cx.missed(
                        call,
                        "not expanded: {} needs statements, and they cannot run before the rest of this one",
                    );
                    self.pending.remove(&call);
                    continue;
                }
            };
            let expr = exposure.expr;
            let is_pending = self.pending.contains_key(&expr);
            if !cx.rewrite(
                expr,
                if is_pending { self.message } else { "turned {} into an `if`, to make room for statements" },
            ) {
                break;
            }
            if !cx.expose(&exposure, out) {
                continue;
            }
            let expansion = self.pending.remove(&expr);
            let direct =
                direct_destination(cx, stmt, root, expr, expansion.as_ref().map(|expansion| expansion.stores_last));
            let destination = direct.unwrap_or_else(|| Destination::Variable(cx.temporary_for(expr)));
            match expansion {
                Some(expansion) => (self.expand)(cx, expr, expansion.plan, destination, out),
                None => self.branch(cx, expr, destination, out),
            }
            match destination {
                Destination::Variable(result) if direct.is_none() => cx[expr] = Expr::Name(Name::initialized(result)),
                _ => return,
            }
        }
        out.push(stmt);
    }

    /// Turns a conditional operator into an `if`, and expands in its parts.
    fn branch(&mut self, cx: &mut Context<'_>, expr: ExprId, destination: Destination, out: &mut Vec<StmtId>) {
        let mut arm = |cx: &mut Context<'_>, value: ExprId, out: &mut Vec<StmtId>| {
            let stmt = destination.deliver(cx, value);
            self.stmt(cx, stmt, out);
        };
        let (mut then, mut otherwise) = (Vec::new(), Vec::new());
        let test = match cx[expr] {
            Expr::Conditional { test, then: first, otherwise: second } => {
                arm(cx, first, &mut then);
                arm(cx, second, &mut otherwise);
                test
            }
            Expr::Logical(op, left, right) => {
                let held =
                    if let Destination::Variable(result) = destination { result } else { cx.temporary_for(left) };
                out.push(cx.store_stmt(held, left));
                arm(cx, right, if op == LogicalOp::Or { &mut otherwise } else { &mut then });
                if op == LogicalOp::Coalesce { is_nullish(cx, held) } else { cx.read(held) }
            }
            _ => unreachable!("only these operators are exposed for a call in them"),
        };
        out.push(cx.if_stmt(test, then, otherwise));
    }

    /// `while (f()) …` becomes `for (;;) { if (!f()) break; … }`, which has room for statements.
    fn move_test_into_body(&mut self, cx: &mut Context<'_>, stmt: StmtId) {
        if let Stmt::Loop(each @ Loop { test: Some(test), body_first: false, .. }) = cx[stmt]
            && matches!(self.plan(cx, test), Some(Ok(_)))
            && cx.rewrite(test, "moved the test {} into its loop, to make room for statements")
        {
            let (failed, leave) = (cx.not(test), cx.stmt(Stmt::Break(each.label)));
            let check = cx.if_stmt(failed, vec![leave], Vec::new());
            let mut stmts = Vec::new();
            self.stmt(cx, check, &mut stmts);
            stmts.extend(cx.unwrap_block(each.body));
            cx[stmt] = Stmt::Loop(Loop { test: None, body: cx.block(stmts), ..each });
        }
    }
}

/// Where the value of `expr` goes, if its statement only drops, returns or stores that value. `stores_last` is `None`
/// if `expr` is a conditional or logical operator.
fn direct_destination(
    cx: &Context<'_>,
    stmt: StmtId,
    root: ExprId,
    expr: ExprId,
    stores_last: Option<bool>,
) -> Option<Destination> {
    match cx[stmt] {
        Stmt::Expr(_) if root == expr => Some(Destination::Nowhere),
        Stmt::Return(_) if root == expr && stores_last.is_some() && !cx.model().awaits_returns() => {
            Some(Destination::Return)
        }
        Stmt::Expr(_) => {
            let (Local { symbol, .. }, value) = store_in(cx.function(), root)?;
            let is_plain = cx.model().is_private(symbol) && cx.symbol(symbol).kind == SymbolKind::Var;
            (value == expr && stores_last? && is_plain).then_some(Destination::Variable(symbol))
        }
        _ => None,
    }
}

/// `symbol === null || symbol === undefined`. The shorter `== null` would also be true of `document.all`.
fn is_nullish(cx: &mut Context<'_>, symbol: SymbolId) -> ExprId {
    let [null, undefined] = [Value::Null, Value::Undefined].map(|value| cx.compare(symbol, BinaryOp::StrictEq, value));
    cx.expr(Expr::Logical(LogicalOp::Or, null, undefined))
}
