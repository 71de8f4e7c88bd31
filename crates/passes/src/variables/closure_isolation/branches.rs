//! Part of `closure-isolation`: closures that are made in a branch capture copies that live in that branch.
//!
//! ```js
//! function check(value, ctx) {                     function check(value, ctx) {
//!   if (isAsync(value))                              if (isAsync(value)) {
//!     return value.then((v) => run(v, ctx));   →       const copy = ctx; return value.then((v) => run(v, copy));
//!   return run(value, ctx);                          }
//! }                                                  return run(value, ctx);
//!                                                  }
//! ```
//!
//! **Sound** because the variable never changes once it is assigned, and is assigned when the branch is entered.
//!
//! **Pays** on V8, which allocates the scope of a captured variable on every call, even if no closure is made. It is
//! done only if no variable of the function is then left captured. The copies are `const`, so it needs ES2015 syntax.

use burnish_analysis::{BlockKind, Child, Flow, Within};
use burnish_ir::*;

use super::{MOST_COPIES, captured_by, copyable_captures, give_copies, shares_receiver};
use crate::context::Context;

/// The scope of a block costs several times as much as that of a function. So with a profile, the branches may run in
/// only this share of the calls.
const MOST_SHARE: f32 = 0.2;

/// A block in a branch, the closures in it, and the variables that they capture.
struct Branch {
    block: BlockId,
    closures: Vec<ExprId>,
    captured: Vec<SymbolId>,
}

pub fn run(cx: &mut Context<'_>) {
    let is_wanted = cx.costs.eager_scopes && cx.is_open() && cx.program().edition >= Edition::Es2015;
    let captures = cx.census().uses.iter().any(|entry| !entry.foreign && cx.usage(entry.symbol).is_captured());
    if !is_wanted || !captures || cx.function().kind == FunctionKind::TopLevel {
        return;
    }
    let flow = cx.flow();
    let Some(branches) = branches(cx, &flow) else { return };
    let id = cx.id();
    if branches.is_empty() || !cx.rewrite(id, "gave the closures in the branches of {} their own copies") {
        return;
    }
    for Branch { block, closures, captured } in branches {
        give_copies(cx, (block, 0), &captured, &closures);
    }
}

/// The branches that hold all the capturing closures, if each can have copies.
fn branches(cx: &Context<'_>, flow: &Flow) -> Option<Vec<Branch>> {
    let capturing = || cx.census().children.iter().filter(|child| captured_by(cx, child.function).next().is_some());
    let is_apart = |child: &Child| {
        child.place.within.contains(Within::BRANCH) && child.place.loops == 0 && !shares_receiver(cx, child.function)
    };
    let mut left: Vec<FuncId> = capturing().map(|child| child.function).collect();
    if left.len() > MOST_COPIES || !capturing().all(is_apart) {
        return None;
    }
    let mut branches = Vec::new();
    let arms = cx
        .census()
        .outline
        .blocks
        .iter()
        .filter(|site| site.kind == BlockKind::Nested && site.place.within.contains(Within::BRANCH));
    for site in arms.filter(|site| !site.place.within.contains(Within::TRY)) {
        let Some(start) = cx[site.block].first().and_then(|&first| flow.start_of(first)) else { continue };
        let mut closures = Vec::new();
        for &stmt in
            cx[site.block].iter().filter(|&&stmt| matches!(cx[stmt], Stmt::Expr(_) | Stmt::Return(_) | Stmt::Throw(_)))
        {
            for expr in burnish_ir::shape::all_exprs(cx.function(), stmt) {
                if let Expr::Function(function) = cx[expr]
                    && left.contains(&function)
                {
                    left.retain(|&other| other != function);
                    closures.push(expr);
                }
            }
        }
        if !closures.is_empty() {
            let captured = copyable_captures(cx, flow, &closures, start)?;
            branches.push(Branch { block: site.block, closures, captured });
        }
    }
    let entries: f32 = branches.iter().filter_map(|branch| cx.runs_of_block(branch.block)).sum();
    let is_rare = cx.function().calls.get().is_none_or(|calls| entries <= calls * MOST_SHARE);
    (left.is_empty() && is_rare).then_some(branches)
}
