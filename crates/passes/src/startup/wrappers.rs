//! Part of `inlining`: a wrapper that is called once, where it is written, is inlined with the closures that it makes.
//!
//! ```js
//! var Point = function () {                          Point = function Point(x) { this.x = x; };
//!   function Point(x) { this.x = x; }           →    Point.prototype.flip = function () { … };
//!   Point.prototype.flip = function () { … };
//!   return Point;
//! }();
//! ```
//!
//! A function that the wrapper declares, and that names itself, first gets a name of its own for that, so that its text
//! gains no free variable.
//!
//! **Sound** because the variable never holds anything else, so the function's own name means the same.
//!
//! **Pays** because a method can be inlined only where the variables that it uses are in scope.

use burnish_analysis::Site;
use burnish_ir::*;

use crate::context::{Context, is_open};

fn is_wrapper(cx: &Context<'_>, id: FuncId) -> bool {
    let bindings = cx.bindings();
    let is_in_open_function = bindings.info(id).parent.is_some_and(|parent| is_open(&cx.program().functions[parent]));
    cx.facts.knows_heap
        && is_in_open_function
        && !bindings.census(id).children.is_empty()
        && bindings.info(id).called_at_once
        && bindings.runs_at_most_once(cx.program(), id)
}

/// Whether `callee` is a wrapper that should be inlined. A module's wrapper that is annotated as pure stays, so that a
/// bundler can still drop it, unless its value is non-escaping.
pub fn is_worth_inlining(cx: &Context<'_>, site: Site, callee: FuncId) -> bool {
    let may_be_dropped = cx.program().goal != Goal::Script
        && cx.model().is_annotated_pure(site.expr)
        && !cx.function().is_proved(site.expr, Proved::NON_ESCAPING);
    is_wrapper(cx, callee) && !may_be_dropped
}

pub fn run(cx: &mut Context<'_>) {
    for id in cx.functions() {
        if !cx.enter(id) || !is_wrapper(cx, id) || !cx.is_open() {
            continue;
        }
        let declared = cx[cx.function().body].iter().filter_map(|&stmt| match cx[stmt] {
            Stmt::Function(name, function) => name.symbol().zip(Some(function)),
            _ => None,
        });
        for (symbol, function) in declared.collect::<Vec<_>>() {
            bind_own_name(cx, symbol, function);
        }
    }
}

fn bind_own_name(cx: &mut Context<'_>, symbol: SymbolId, id: FuncId) {
    let (program, bindings) = (cx.program(), cx.bindings());
    let uses_it = |&user: &FuncId| bindings.census(user).uses.iter().any(|entry| entry.symbol == symbol);
    let users: Vec<FuncId> = bindings.nested(id).filter(uses_it).collect();
    let qualifies = !users.is_empty()
        && bindings.function_in(program, symbol) == Some(id)
        && cx.symbol(symbol).pins.is_empty()
        && program.functions[id].own_name.is_none()
        && !program.functions[id].is(FunctionFlags::NON_ESCAPING)
        && !bindings.is_only_called(program, id)
        && bindings
            .nested(id)
            .all(|inner| !program.functions[inner].is(FunctionFlags::VERBATIM | FunctionFlags::FIXED_SCOPES));
    if qualifies && cx.enter(id) && cx.rewrite(id, "gave {} a name of its own") {
        let name = cx.symbol(symbol).name;
        let own_name = cx.temporary(name);
        cx.symbol_mut(own_name).kind = SymbolKind::OwnName;
        cx.function_mut().own_name = Some(own_name);
        for user in users {
            cx.enter(user);
            cx.rename(|used| (used == symbol).then_some(own_name));
        }
    }
}
