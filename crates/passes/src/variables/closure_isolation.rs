//! `closure-isolation`: closures that are made in a branch capture copies that live in that branch.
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

use burnish_analysis::{BlockKind, Flow, Within};
use burnish_ir::*;

use crate::context::Context;

const MOST_COPIES: usize = 8;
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

/// Declares copies of some variables at a position in a block, and makes some closures use those.
pub fn give_copies(
    cx: &mut Context<'_>,
    (block, position): (BlockId, usize),
    captured: &[SymbolId],
    closures: &[ExprId],
) {
    let (id, mut copies) = (cx.id(), Vec::new());
    for &symbol in captured {
        let (name, value) = (cx.symbol(symbol).name, cx.read(symbol));
        let copy = cx.temporary(name);
        cx.symbol_mut(copy).kind = SymbolKind::Const;
        let declaration = cx.stmt(Stmt::Declare {
            kind: DeclareKind::Const,
            target: Target::Name(Name::initialized(copy)),
            value: Some(value),
        });
        cx[block].insert(position, declaration);
        copies.push((symbol, copy));
    }
    for &closure in closures {
        let Expr::Function(function) = cx[closure] else { unreachable!("only function expressions are listed") };
        let mut copier = Copier::new(cx, id);
        copies.iter().for_each(|&(symbol, copy)| copier.substitute(symbol, copy));
        cx[closure] = Expr::Function(copier.function(function));
    }
}

/// The variables of the current function that `closure` uses. The list may have duplicates.
pub fn captured_by<'c>(cx: &'c Context<'_>, closure: FuncId) -> impl Iterator<Item = SymbolId> + 'c {
    let uses = cx.bindings().nested(closure).flat_map(|id| &cx.bindings().census(id).uses);
    uses.map(|entry| entry.symbol).filter(|&symbol| cx.symbol(symbol).owner == cx.id())
}

/// The branches that hold all the capturing closures, if each can have copies.
fn branches(cx: &Context<'_>, flow: &Flow) -> Option<Vec<Branch>> {
    let (program, bindings) = (cx.program(), cx.bindings());
    let captured_by = |function: FuncId| captured_by(cx, function);
    let mut left: Vec<FuncId> = cx
        .census()
        .children
        .iter()
        .filter(|child| captured_by(child.function).next().is_some())
        .map(|child| child.function)
        .collect();
    let is_apart = |child: &burnish_analysis::Child| {
        !left.contains(&child.function) || child.place.within.contains(Within::BRANCH) && child.place.loops == 0
    };
    let shares_receiver =
        |&id: &FuncId| program.functions[id].kind == FunctionKind::Arrow && bindings.uses_receiver(program, id);
    if left.len() > MOST_COPIES || !cx.census().children.iter().all(is_apart) || left.iter().any(shares_receiver) {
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
        let is_settled = |symbol| {
            bindings.is_stable(program, symbol)
                && bindings.is_function_wide(program, symbol)
                && cx.symbol(symbol).pins.is_empty()
                && flow.type_at(symbol, start).is_some_and(|ty| !ty.may_be(Kinds::UNASSIGNED))
        };
        let mut branch = Branch { block: site.block, closures: Vec::new(), captured: Vec::new() };
        for &stmt in
            cx[site.block].iter().filter(|&&stmt| matches!(cx[stmt], Stmt::Expr(_) | Stmt::Return(_) | Stmt::Throw(_)))
        {
            for expr in burnish_ir::shape::all_exprs(cx.function(), stmt) {
                if let Expr::Function(function) = cx[expr]
                    && left.contains(&function)
                {
                    if !captured_by(function).all(is_settled) {
                        return None;
                    }
                    left.retain(|&other| other != function);
                    branch.closures.push(expr);
                    branch.captured.extend(captured_by(function));
                }
            }
        }
        branch.captured.sort_unstable();
        branch.captured.dedup();
        branches.extend((!branch.closures.is_empty()).then_some(branch));
    }
    let entries: f32 = branches.iter().filter_map(|branch| cx.runs_of_block(branch.block)).sum();
    let is_rare = cx.function().calls.get().is_none_or(|calls| entries <= calls * MOST_SHARE);
    (left.is_empty() && is_rare && branches.iter().all(|branch| branch.captured.len() <= MOST_COPIES))
        .then_some(branches)
}
