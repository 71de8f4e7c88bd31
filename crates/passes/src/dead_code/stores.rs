//! `dead-store-elimination`: a store that no read can see goes.
//!
//! ```js
//! state = "starting";           prepare();
//! state = prepare();       →    state = "ready";
//! state = "ready";
//! ```
//!
//! **Sound** because no closure or unseen code uses the variable, and the function's flow graph has an edge to a
//! handler from everything that can throw. A store that can itself throw stays.
//!
//! **Pays** by one instruction, and by whatever computed the value.

use burnish_analysis::{Effect, Role, Use, ValueId};
use burnish_ir::shape::{is_named_by_place, store_in};
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    let is_assigned = |entry: &Use| entry.writes > u32::from(entry.outermost) && cx.model().is_private(entry.symbol);
    if !cx.census().uses.iter().any(is_assigned) {
        return;
    }
    let flow = cx.flow_of_stores();
    // The walk goes backwards, since removing a dead store removes its reads, which can make an earlier store dead.
    let mut lost_reads: FxHashMap<ValueId, u32> = FxHashMap::default();
    for site in cx.sites().rev() {
        let (Expr::Assign { target, .. } | Expr::Update { target, .. }) = &cx[site.expr] else { continue };
        let Some(symbol) = target.symbol().filter(|&symbol| cx.model().is_private(symbol)) else { continue };
        let value = store_in(cx.function(), site.expr).map(|(_, value)| value);
        let copies_itself =
            value.is_some_and(|value| matches!(cx[value], Expr::Name(name) if name == Name::initialized(symbol)));
        let is_dead = |stored| flow.exclusive_reads(stored) == Some(lost_reads.get(&stored).copied().unwrap_or(0));
        if !copies_itself && !flow.value_written(site.expr).is_some_and(is_dead) {
            continue;
        }
        let mut reads = Vec::new();
        let deleted = value.filter(|&value| !copies_itself && site.role == Role::Unused && cx.can_delete(value));
        deleted.iter().for_each(|value| {
            cx.function().walk(Part::Expr(value), &mut |part| {
                if let Part::Expr(&expr) = *part {
                    reads.extend(flow.value_read(expr));
                }
            });
        });
        if drop_store(cx, site.expr, site.role == Role::Unused) && deleted.is_some() {
            cx.replace(site.expr, Expr::UNDEFINED);
            reads.into_iter().for_each(|read| *lost_reads.entry(read).or_default() += 1);
        }
    }
}

/// For size, removes an `x = undefined` that is in no loop and is the first mention of `x`. This runs last, since an
/// earlier pass could still move that code into a loop.
pub fn drop_needless_clearing(cx: &mut Context<'_>) {
    if cx.is_all_for_size {
        cx.edit_every_function(drop_first_clearing);
    }
}

fn drop_first_clearing(cx: &mut Context<'_>) {
    let (code, outline) = (cx.function(), &cx.census().outline);
    let cleared = |expr: ExprId| {
        let (local, _) = store_in(code, expr).filter(|&(_, value)| code[value].literal() == Some(&Value::Undefined))?;
        let Symbol { kind, owner, pins, .. } = *cx.symbol(local.symbol);
        (kind == SymbolKind::Var && owner == cx.id() && pins.is_empty()).then_some(local.symbol)
    };
    // If the parameters are not simple, a `var` starts with the value of the parameter of the same name.
    if !code.has_simple_params() || outline.exprs.iter().all(|site| cleared(site.expr).is_none()) {
        return;
    }
    // A function mentions its free variables where it is made.
    let mentions = |part: &Part<'_>, seen: &mut FxHashSet<SymbolId>| match *part {
        Part::Name(name, _) => seen.extend(name.symbol()),
        Part::Function(&inner) => {
            let uses = cx.bindings().nested(inner).flat_map(|id| &cx.bindings().census(id).uses);
            seen.extend(uses.map(|entry| entry.symbol));
        }
        _ => {}
    };
    let mut seen = FxHashSet::default();
    // Functions are declared, and the tests of all cases run, before the statements around them.
    for &stmt in outline.blocks.iter().flat_map(|site| &code[site.block]) {
        match &code[stmt] {
            Stmt::Function(..) | Stmt::Module(_) => code.walk_stmt(stmt, &mut |part| mentions(part, &mut seen)),
            Stmt::Switch(switch) => {
                for test in switch.cases.iter().filter_map(|case| case.test) {
                    code.walk(Part::Expr(&test), &mut |part| mentions(part, &mut seen));
                }
            }
            _ => {}
        }
    }
    let mut firsts = FxHashSet::default();
    code.walk_all(&mut |part| match *part {
        Part::Expr(&expr) if cleared(expr).is_some_and(|symbol| seen.insert(symbol)) => _ = firsts.insert(expr),
        _ => mentions(part, &mut seen),
    });
    cx.rewrite_stmts(|cx, stmt, place| {
        let is_needless = place.loops == 0 && firsts.contains(&shape::expr_of(cx.function(), stmt)?);
        (is_needless && cx.rewrite(stmt, "removed a store of what the variable holds already")).then(Vec::new)
    });
}

/// Takes the store out of an assignment to a variable, unless the assignment does more than store.
pub fn drop_store(cx: &mut Context<'_>, assignment: ExprId, is_unused: bool) -> bool {
    if cx.model().own(assignment).flags.intersects(Effect::UNKNOWN) {
        return false;
    }
    let value = match cx[assignment] {
        Expr::Assign { op: AssignOp::Plain, value, .. } => {
            let loses_name = is_named_by_place(cx.program(), &cx[value]) && !(is_unused && cx.can_delete(value));
            if loses_name { return false } else { Some(value) }
        }
        Expr::Assign { op: AssignOp::Binary(_), value, .. } if is_unused => Some(value),
        Expr::Update { .. } if is_unused => None,
        _ => return false,
    };
    let drops = cx.rewrite(assignment, "removed the dead store {}");
    if drops {
        cx.replace_with_sequence(assignment, value.into_iter().collect());
    }
    drops
}
