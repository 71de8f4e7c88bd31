//! The part of `closure-isolation` that spares each trip of a loop its scope.
//!
//! ```js
//! for (const key of keys) {                        for (var key of keys) {
//!   if (isAsync(key)) later(() => run(key));   →     if (isAsync(key)) { const copy = key; later(() => run(copy)); }
//!   else run(key);                                   else run(key);
//! }                                                }
//! ```
//!
//! **Sound** because the binding never changes, and each closure that uses it is made after its declaration.
//!
//! **Pays** because `let-to-var` can then take the binding. V8 allocates a scope on every trip for one that is
//! captured, and QuickJS checks it at each use and closes it after each trip.

use burnish_analysis::{BlockKind, Traits};
use burnish_ir::shape::all_exprs;
use burnish_ir::*;

use super::{captured_by, give_copies};
use crate::context::Context;

/// With a profile, a branch that runs on more of the trips than this saves too little.
const MOST_SHARE: f32 = 0.5;
const LARGEST_STATEMENT: u32 = 2000;

/// Where a closure is made: the closure, its statement, and the block of that statement in an arm of an `if`.
#[derive(Clone, Copy)]
struct ClosureSite {
    block: BlockId,
    stmt: StmtId,
    closure: ExprId,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.has_open_blocks() || !cx.census().traits.contains(Traits::LEXICAL) || cx.census().children.is_empty() {
        return;
    }
    let mut copies: Vec<(ClosureSite, Vec<SymbolId>)> = Vec::new();
    for (symbol, scope) in loop_bindings(cx) {
        let Some(sites) = closure_sites(cx, symbol, &scope) else { continue };
        if cx.rewrite(sites[0].stmt, "gave the closures of a branch a copy of a loop's binding") {
            for site in sites {
                match copies.iter_mut().find(|entry| entry.0.closure == site.closure) {
                    Some((_, symbols)) => symbols.push(symbol),
                    None => copies.push((site, vec![symbol])),
                }
            }
        }
    }
    for (ClosureSite { block, stmt, closure }, symbols) in copies {
        let position = cx[block].iter().position(|&other| other == stmt).expect("it was found in this block");
        give_copies(cx, (block, position), &symbols, &[closure]);
    }
}

/// The captured bindings that each trip of a loop makes anew and that never change, with the statements that follow
/// each.
fn loop_bindings(cx: &Context<'_>) -> Vec<(SymbolId, Vec<StmtId>)> {
    let mut found = Vec::new();
    for site in
        cx.census().outline.blocks.iter().filter(|site| site.kind != BlockKind::LoopInit && !site.place.is_cold())
    {
        for (position, &stmt) in cx[site.block].iter().enumerate() {
            let (kind, target, scope) = match &cx[stmt] {
                Stmt::Declare { kind, target, .. } if site.place.loops > 0 => {
                    (Some(*kind), target, &cx[site.block][position + 1..])
                }
                Stmt::ForEach(each) => (each.declares, &each.target, &cx[each.body][..]),
                Stmt::Loop(repeat) => {
                    found.extend(counter_of(cx, repeat).map(|counter| (counter, cx[repeat.body].clone())));
                    continue;
                }
                _ => continue,
            };
            let is_fixed = |&symbol: &SymbolId| {
                let usage = cx.usage(symbol);
                usage.is_captured() && (usage.writes, usage.early) == (1, 0) && cx.symbol(symbol).pins.is_empty()
            };
            if matches!(kind, Some(DeclareKind::Let | DeclareKind::Const)) {
                target.leaves(&mut |leaf| found.extend(leaf.symbol().filter(is_fixed).map(|it| (it, scope.to_vec()))));
            }
        }
    }
    found
}

/// The captured `let` of a loop's head, if only the update changes it. The update acts on the next trip's binding, so
/// no closure sees a change.
fn counter_of(cx: &Context<'_>, repeat: &Loop) -> Option<SymbolId> {
    let (Expr::Update { target, .. } | Expr::Assign { target, .. }) = &cx[repeat.update?] else { return None };
    let (counter, usage) = target.symbol().map(|symbol| (symbol, cx.usage(symbol)))?;
    let declares_it = |&stmt: &StmtId| match &cx[stmt] {
        Stmt::Declare { kind: DeclareKind::Let, target, .. } => target.symbol() == Some(counter),
        _ => false,
    };
    let is_fixed = usage.is_captured() && (usage.writes, usage.early) == (2, 0) && cx.symbol(counter).pins.is_empty();
    (is_fixed && cx[repeat.init].iter().any(declares_it)).then_some(counter)
}

/// Where the closures that use a binding are made, if all are in branches of its scope that are often skipped.
fn closure_sites(cx: &Context<'_>, symbol: SymbolId, scope: &[StmtId]) -> Option<Vec<ClosureSite>> {
    let uses_it = |function: FuncId| captured_by(cx, function).any(|other| other == symbol);
    let trips = scope.iter().find_map(|&stmt| cx.runs_of_stmt(stmt));
    let (mut sites, mut pending) = (Vec::new(), scope.iter().map(|&stmt| (stmt, None)).collect::<Vec<_>>());
    while let Some((stmt, arm)) = pending.pop() {
        let is_rare = |block| cx.runs_of_block(block).zip(trips).is_none_or(|(runs, all)| runs <= all * MOST_SHARE);
        match (&cx[stmt], arm) {
            (&Stmt::If { then, otherwise, .. }, _) => [then, otherwise]
                .into_iter()
                .for_each(|block| pending.extend(cx[block].iter().map(|&it| (it, Some(block))))),
            (&Stmt::Block { body, .. }, _) => pending.extend(cx[body].iter().map(|&it| (it, arm.and(Some(body))))),
            (Stmt::Expr(_) | Stmt::Return(_) | Stmt::Throw(_), Some(block))
                if shape::stmt_is_within(cx.function(), stmt, LARGEST_STATEMENT) && is_rare(block) =>
            {
                let is_user = |&expr: &ExprId| matches!(cx[expr], Expr::Function(function) if uses_it(function));
                let closures = all_exprs(cx.function(), stmt).into_iter().filter(is_user);
                sites.extend(closures.map(|closure| ClosureSite { block, stmt, closure }));
            }
            _ => {}
        }
    }
    let users = cx.census().children.iter().filter(|child| uses_it(child.function)).count();
    (users > 0 && sites.len() == users).then_some(sites)
}
