//! `let-to-var`, and the normal form of variables that the other passes work on.
//!
//! ```js
//! for (let i = 0; i < n; i++) {        i = 0;
//!   const v = list[i];            →    for (; i < n; i++) {       // output declares `var i, v`
//!   let seen;                            v = list[i];
//! }                                      seen = void 0;
//!                                      }
//! ```
//!
//! A variable has no scope but its function and needs no declaration, so code that uses it can move freely.
//!
//! **Sound** because every access is proved to come after the declaration, a constant is never assigned, and no
//! closure could see that each trip of a loop had a binding of its own.
//!
//! **Pays** on QuickJS, which marks and checks a lexical binding at each use, and by what it lets other passes do.

use burnish_analysis::{Place, Usage, Within};
use burnish_ir::*;

use crate::context::Context;

/// Turns `var` declarations into assignments, and moves them out of the heads of loops. A function keeps no binding for
/// a name that it does not use.
pub fn normalize(cx: &mut Context<'_>) {
    let is_unused =
        |name| matches!(cx.usage(name), Usage { reads: 0, writes: 1, .. }) && cx.symbol(name).pins.is_empty();
    if cx.function().own_name.is_some_and(is_unused) && cx.is_open() {
        cx.function_mut().own_name = None;
    }
    rewrite_declarations(cx, &mut |cx, kind, target, _| {
        kind == DeclareKind::Var && all_symbols(target, |symbol| cx.symbol(symbol).pins.is_empty())
    });
}

pub fn let_to_var(cx: &mut Context<'_>) {
    if !cx.is_open() {
        return;
    }
    rewrite_declarations(cx, &mut |cx, kind, target, place| {
        matches!(kind, DeclareKind::Let | DeclareKind::Const)
            && all_symbols(target, |symbol| can_be_var(cx, symbol, place))
    });
}

fn can_be_var(cx: &Context<'_>, symbol: SymbolId, place: Place) -> bool {
    let (usage, Symbol { kind, pins, .. }) = (cx.usage(symbol), cx.symbol(symbol));
    // In a branch, a lexical binding puts off the cost of its scope until the branch is taken.
    let is_idle = place.within.contains(Within::BRANCH) && cx.costs.eager_scopes;
    let can_share = !usage.is_captured() || (cx.costs.captured_as_var && place.loops == 0 && !is_idle);
    pins.is_empty() && usage.early == 0 && (*kind == SymbolKind::Let || usage.writes == 1) && can_share
}

fn all_symbols(target: &Target, test: impl Fn(SymbolId) -> bool) -> bool {
    let mut all = true;
    target.leaves(&mut |leaf| all &= leaf.symbol().is_some_and(&test));
    all
}

type Test<'t> = dyn FnMut(&Context<'_>, DeclareKind, &Target, Place) -> bool + 't;

fn rewrite_declarations(cx: &mut Context<'_>, can_go: &mut Test<'_>) {
    cx.rewrite_stmts(|cx, stmt, place| match &cx[stmt] {
        Stmt::Declare { kind, target, .. } => (can_go(cx, *kind, target, place) && allowed(cx, stmt, *kind))
            .then(|| to_assignment(cx, stmt).into_iter().collect()),
        &Stmt::Loop(Loop { init, .. }) => {
            let goes = |&stmt: &StmtId| match &cx[stmt] {
                Stmt::Declare { kind, target, .. } => can_go(cx, *kind, target, place.repeated()),
                _ => true,
            };
            let first = *cx[init].first()?;
            let kind = if let Stmt::Declare { kind, .. } = cx[first] { kind } else { DeclareKind::Var };
            (cx[init].iter().all(goes) && allowed(cx, first, kind)).then(|| {
                cx.take_block(init).into_iter().filter_map(|stmt| to_assignment(cx, stmt)).chain([stmt]).collect()
            })
        }
        Stmt::ForEach(each) => {
            let (kind, target) = (each.declares?, each.target.clone());
            if can_go(cx, kind, &target, place.repeated()) && allowed(cx, stmt, kind) {
                make_variables(cx, &target);
                if let Stmt::ForEach(each) = &mut cx[stmt] {
                    each.declares = None;
                }
            }
            None
        }
        _ => None,
    });
}

/// Dropping the keyword `var` is only a change of form, and does not count as a rewrite.
fn allowed(cx: &mut Context<'_>, stmt: StmtId, kind: DeclareKind) -> bool {
    kind == DeclareKind::Var || cx.rewrite(stmt, "turned a lexical declaration into `var`")
}

fn make_variables(cx: &mut Context<'_>, target: &Target) {
    target.leaves(&mut |leaf| {
        if let Some(symbol) =
            leaf.symbol().filter(|&symbol| matches!(cx.symbol(symbol).kind, SymbolKind::Let | SymbolKind::Const))
        {
            cx.symbol_mut(symbol).kind = SymbolKind::Var;
        }
    });
}

fn to_assignment(cx: &mut Context<'_>, stmt: StmtId) -> Option<StmtId> {
    let Stmt::Declare { kind, target, value } = cx[stmt].clone() else { return Some(stmt) };
    let span = cx.function().stmt_span(stmt);
    cx.at(span);
    make_variables(cx, &target);
    let value = value.or_else(|| (kind != DeclareKind::Var).then(|| cx.expr(Expr::UNDEFINED)))?;
    cx[stmt] = Stmt::Expr(cx.assign(target, value));
    Some(stmt)
}
