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
//! In that form a variable is scoped to its function and needs no declaration, so code that uses it can move freely.
//!
//! **Sound** because every access is proved to come after the declaration, a constant is never assigned, and no
//! closure could see that each trip of a loop had a binding of its own.
//!
//! **Pays** on QuickJS, which marks and checks a lexical binding at each use, and by what it lets other passes do.

use burnish_analysis::{Place, Usage, Within};
use burnish_ir::*;

use crate::context::Context;

/// Turns `var` declarations into assignments, and moves them out of the heads of loops. This needs no analysis, and so
/// runs before any. The variables of a script's top level are globals, and stay as they are.
pub fn normalize(program: &mut Program) {
    let Program { functions, symbols, goal, top_level, .. } = program;
    let is_editable = |id: FuncId, function: &Function| {
        !function.is(FunctionFlags::VERBATIM) && (id != *top_level || *goal != Goal::Script)
    };
    let functions = functions.iter_mut().filter(|(id, function)| is_editable(*id, function)).collect();
    parallel::map(functions, |(_, function)| drop_var_keywords(function, symbols));
}

fn drop_var_keywords(code: &mut Function, symbols: &IdVec<SymbolId, Symbol>) {
    let is_free = |target: &Target| all_symbols(target, |symbol| symbols[symbol].pins.is_empty());
    let can_go = |stmt: &Stmt| matches!(stmt, Stmt::Declare { kind: DeclareKind::Var, target, .. } if is_free(target));
    let mut heads = IdVec::filled(false, code.block_count());
    for stmt in (0..code.stmt_count()).map(StmtId::new) {
        match &mut code[stmt] {
            Stmt::Loop(Loop { init, .. }) => heads[*init] = true,
            Stmt::ForEach(each) if is_free(&each.target) => _ = each.declares.take_if(|kind| *kind == DeclareKind::Var),
            _ => {}
        }
    }
    let free_head = |code: &Function, stmt: StmtId| match code[stmt] {
        Stmt::Loop(Loop { init, .. }) => {
            let goes = |&stmt: &StmtId| can_go(&code[stmt]) || matches!(code[stmt], Stmt::Expr(_));
            (!code[init].is_empty() && code[init].iter().all(goes)).then_some(init)
        }
        _ => None,
    };
    for block in heads.ids().filter(|&block| !heads[block]) {
        if !code[block].iter().any(|&stmt| can_go(&code[stmt]) || free_head(code, stmt).is_some()) {
            continue;
        }
        let mut stmts = Vec::with_capacity(code[block].len() + 1);
        for stmt in std::mem::take(&mut code[block]) {
            free_head(code, stmt).into_iter().for_each(|init| stmts.append(&mut code[init]));
            stmts.push(stmt);
        }
        stmts.retain(|&stmt| !can_go(&code[stmt]) || declaration_to_store(code, stmt));
        code[block] = stmts;
    }
}

/// Returns `false` for a declaration with no value, which leaves nothing to do.
fn declaration_to_store(code: &mut Function, stmt: StmtId) -> bool {
    let Stmt::Declare { ref target, value: Some(value), .. } = code[stmt] else { return false };
    let store = Expr::Assign { op: AssignOp::Plain, target: target.clone(), value };
    let (store, ty) = (code.add_expr(store, code.stmt_span(stmt)), code.type_of(value));
    code.set_type(store, ty);
    code[stmt] = Stmt::Expr(store);
    true
}

/// Drops the own name of a function expression if nothing uses that binding.
pub fn drop_own_name(cx: &mut Context<'_>) {
    let is_unused =
        |name| matches!(cx.usage(name), Usage { reads: 0, writes: 1, .. }) && cx.symbol(name).pins.is_empty();
    if cx.function().own_name.is_some_and(is_unused) && cx.is_open() {
        cx.function_mut().own_name = None;
    }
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

const TURNED: &str = "turned a lexical declaration into `var`";

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() {
        return;
    }
    let can_go = |cx: &Context<'_>, kind, target: &Target, place| {
        matches!(kind, DeclareKind::Let | DeclareKind::Const)
            && all_symbols(target, |symbol| can_be_var(cx, symbol, place))
    };
    cx.rewrite_stmts(|cx, stmt, place| match &cx[stmt] {
        Stmt::Declare { kind, target, .. } => {
            (can_go(cx, *kind, target, place) && cx.rewrite(stmt, TURNED)).then(|| vec![to_assignment(cx, stmt)])
        }
        &Stmt::Loop(Loop { init, .. }) => {
            let goes = |&stmt: &StmtId| match &cx[stmt] {
                Stmt::Declare { kind, target, .. } => can_go(cx, *kind, target, place.repeated()),
                _ => true,
            };
            let first = *cx[init].first()?;
            let declares = matches!(cx[first], Stmt::Declare { .. });
            (cx[init].iter().all(goes) && (!declares || cx.rewrite(first, TURNED)))
                .then(|| cx.take_block(init).into_iter().map(|stmt| to_assignment(cx, stmt)).chain([stmt]).collect())
        }
        Stmt::ForEach(each) => {
            let (kind, target) = (each.declares?, each.target.clone());
            if can_go(cx, kind, &target, place.repeated()) && cx.rewrite(stmt, TURNED) {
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

fn make_variables(cx: &mut Context<'_>, target: &Target) {
    target.leaves(&mut |leaf| {
        if let Some(symbol) =
            leaf.symbol().filter(|&symbol| matches!(cx.symbol(symbol).kind, SymbolKind::Let | SymbolKind::Const))
        {
            cx.symbol_mut(symbol).kind = SymbolKind::Var;
        }
    });
}

fn to_assignment(cx: &mut Context<'_>, stmt: StmtId) -> StmtId {
    let Stmt::Declare { target, value, .. } = cx[stmt].clone() else { return stmt };
    let span = cx.function().stmt_span(stmt);
    cx.at(span);
    make_variables(cx, &target);
    let value = value.unwrap_or_else(|| cx.expr(Expr::UNDEFINED));
    cx[stmt] = Stmt::Expr(cx.assign(target, value));
    stmt
}
