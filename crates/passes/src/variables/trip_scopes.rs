//! Finds the code that must not move into a loop, because Hermes makes no scope for each trip.
//!
//! Beside its variables, a closure can depend on bindings that no declaration shows: the own name of a function
//! expression, the computed keys, private names and parent of a class, and the object in which a method finds `super`.
//! Hermes keeps those in the scope of the enclosing function, so all the closures that one loop makes share them:
//!
//! ```js
//! for (…) listen(function once() { remove(once); });   // every `once` is the last closure
//! ```
//!
//! So code that has them never moves into a loop. The rule holds for every tuning, since a library does not know its
//! engine.

use burnish_analysis::Traits;
use burnish_ir::*;

use crate::context::Context;

/// Whether a function's own code makes a class, a function in a block, or a closure that uses an implicit binding.
pub fn has_implicit_bindings(cx: &Context<'_>, id: FuncId) -> bool {
    let census = cx.bindings().census(id);
    // Hermes 0.12 makes the function of a block just once, on entry to the function around it.
    let is_block_function = |symbol| cx.symbol(symbol).kind == SymbolKind::BlockFunction;
    census.traits.contains(Traits::CLASS)
        || census.children.iter().any(|child| uses_implicit_binding(cx, child.function))
        || census.uses.iter().any(|entry| !entry.foreign && is_block_function(entry.symbol))
}

/// Whether `closure` uses `super`, or its own name as a value. One that only calls itself by that name does the same
/// whichever of its closures it finds.
fn uses_implicit_binding(cx: &Context<'_>, closure: FuncId) -> bool {
    let function = &cx.program().functions[closure];
    match function.kind {
        FunctionKind::Method | FunctionKind::Getter | FunctionKind::Setter => {
            cx.bindings().deep_traits(closure).contains(Traits::HOME)
        }
        _ => function.own_name.is_some_and(|name| {
            let usage = cx.usage(name);
            usage.reads > usage.calls || (usage.reads > 0 && function.arguments.is_some())
        }),
    }
}

/// Pins the `let` and `const` of each loop that has an implicit binding in the source. React Native's Babel preset
/// makes a function of a loop's body if a closure or a class uses one of them, and only that gives each trip a scope on
/// Hermes.
pub fn pin_loop_bindings(cx: &mut Context<'_>) {
    let traits = cx.census().traits;
    if !traits.contains(Traits::LOOP) || !has_implicit_bindings(cx, cx.id()) {
        return;
    }
    let outside_loops = cx.census().outline.blocks.iter().filter(|site| site.place.loops == 0);
    let stmts = outside_loops.flat_map(|site| &cx[site.block]).copied();
    let loops = stmts.filter(|&stmt| matches!(cx[stmt], Stmt::Loop(_) | Stmt::ForEach(_)));
    let symbols: Vec<SymbolId> = loops.flat_map(|stmt| bindings_to_pin(cx, stmt)).collect();
    for symbol in symbols {
        cx.symbol_mut(symbol).pins |= Pins::CAPTURED | Pins::READ | Pins::WRITTEN;
    }
}

/// Keeps a closure's first read of a binding that [`pin_loop_bindings`] has pinned, even in dead code.
pub fn keep_capture(cx: &mut Context<'_>) {
    let is_pinned = |symbol| cx.symbol(symbol).pins.contains(Pins::CAPTURED) && cx.symbol(symbol).owner != cx.id();
    let reads = cx.census().outline.exprs.iter().map(|site| site.expr);
    let has_one = cx.census().uses.iter().any(|entry| is_pinned(entry.symbol));
    if let Some(read) = reads.take_while(|_| has_one).find(|&read| cx[read].symbol().is_some_and(is_pinned)) {
        let name = cx[read].clone();
        let name = cx.expr(name);
        cx[read] = Expr::Kept(name);
    }
}

fn bindings_to_pin(cx: &Context<'_>, repeat: StmtId) -> Vec<SymbolId> {
    let (mut declared, mut has_class, mut has_closure) = (Vec::new(), false, false);
    cx.function().walk_stmt(repeat, &mut |part| match *part {
        Part::Expr(&expr) => has_class |= matches!(cx[expr], Expr::Class(_)),
        Part::Function(&closure) => has_closure |= uses_implicit_binding(cx, closure),
        Part::Name(name, Access::Initialize) => declared.extend(name.symbol()),
        _ => {}
    });
    declared.retain(|&symbol| {
        matches!(cx.symbol(symbol).kind, SymbolKind::Let | SymbolKind::Const | SymbolKind::BlockFunction)
    });
    let needs_scope = has_class || (has_closure && declared.iter().any(|&symbol| cx.usage(symbol).is_captured()));
    if needs_scope { declared } else { Vec::new() }
}
