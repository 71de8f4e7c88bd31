//! `tree-shaking`: removes the definitions that no reachable code needs.
//!
//! ```js
//! class Texture { static load() { return decode(); } }
//! Texture.DEFAULT = null;                                  →
//! function decode() { return new Texture(); }
//! class Mesh { draw() { … } clone() { … } }                    class Mesh { draw() { … } }   // under `whole-program`
//! show(new Mesh()).draw();                                     show(new Mesh()).draw();
//! ```
//!
//! **Sound** because such a definition has no effect but a store that no reachable code reads.
//!
//! **Pays** in size and start-up. It marks from the top level, since counting references would take a round for each
//! link in a chain, and never free a cycle.

use burnish_analysis::Unreachable;
use burnish_ir::*;
use rustc_hash::FxHashSet;

use crate::context::Context;
use crate::context::log::Subject;

/// Removes all the dead definitions, or none if the fuel runs out: one that stayed could name one that has gone.
pub fn run(cx: &mut Context<'_>) {
    cx.commit();
    let Unreachable { stmts, methods, values } = Unreachable::of(cx.program(), &cx.facts);
    let is_allowed = stmts.iter().all(|&(id, _, stmt)| {
        cx.enter(id) && cx.rewrite(subject_of(cx.function(), stmt), "removed {}, which no reachable code needs")
    }) && methods.iter().all(|&(id, _, method)| {
        cx.enter(id) && cx.rewrite(method, "removed {}, a method whose name no reachable code reads")
    }) && values.iter().all(|&(id, _, value)| {
        cx.enter(id) && cx.rewrite(value, "removed {}, a method whose name no reachable code reads")
    });
    if !is_allowed {
        return;
    }
    let dead_stmts: FxHashSet<(FuncId, StmtId)> = stmts.iter().map(|&(id, _, stmt)| (id, stmt)).collect();
    let dead_methods: FxHashSet<FuncId> = methods.iter().map(|&(.., method)| method).collect();
    let blocks: FxHashSet<(FuncId, BlockId)> = stmts.iter().map(|&(id, block, _)| (id, block)).collect();
    let functions = &mut cx.annotate().functions;
    for (id, block) in blocks {
        functions[id][block].retain(|&stmt| !dead_stmts.contains(&(id, stmt)));
    }
    let dead_values: FxHashSet<(FuncId, ExprId)> = values.iter().map(|&(id, _, value)| (id, value)).collect();
    let holders: FxHashSet<(FuncId, ExprId)> =
        methods.iter().map(|it| (it.0, it.1)).chain(values.iter().map(|it| (it.0, it.1))).collect();
    for &(id, holder) in &holders {
        match &mut functions[id][holder] {
            Expr::Class(class) => {
                class.members.retain(|member| member.code().is_none_or(|code| !dead_methods.contains(&code)))
            }
            Expr::Object(entries) => entries.retain(|entry| match *entry {
                Property::Method(_, method) => !dead_methods.contains(&method),
                Property::Value(_, value) => !dead_values.contains(&(id, value)),
                _ => true,
            }),
            _ => unreachable!("nothing else has members"),
        }
    }
    let mut edited: Vec<FuncId> = stmts.iter().map(|it| it.0).chain(holders.iter().map(|it| it.0)).collect();
    edited.sort_unstable();
    edited.dedup();
    cx.commit_all(&edited);
}

fn subject_of(code: &Function, stmt: StmtId) -> Subject {
    match code[stmt] {
        Stmt::Function(_, function) => function.into(),
        Stmt::Declare { ref target, .. } => target.symbol().map_or(stmt.into(), Subject::from),
        Stmt::Expr(expr) => expr.into(),
        _ => stmt.into(),
    }
}
