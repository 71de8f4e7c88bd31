//! `arrow-conversion`: a function that is only called is written as an arrow.
//!
//! ```js
//! var limit = 9;                                   var limit = 9,
//! function isLow(n) { return n < limit; }     →      isLow = n => n < limit;
//! ```
//!
//! **Sound** because it has no use for `this` or `arguments`, no code gets it as a value, and no call can run before
//! the place where it is written.
//!
//! **Pays** in size. The function stays where it is, since code compresses best beside its neighbours in the source.

use burnish_analysis::{Child, Traits, needless_hoisting};
use burnish_ir::*;
use rustc_hash::FxHashSet;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    if cx.program().edition < Edition::Es2015 {
        return;
    }
    cx.commit();
    let mut declarations = needless_hoisting(cx.program(), cx.bindings());
    declarations.retain(
        |&(id, stmt)| matches!(cx.program().functions[id][stmt], Stmt::Function(_, it) if can_be_arrow(cx, it)),
    );
    for group in declarations.chunk_by(|a, b| a.0 == b.0) {
        if cx.enter(group[0].0) && cx.is_open() {
            group.iter().for_each(|&(_, stmt)| convert(cx, stmt));
        }
    }
}

fn can_be_arrow(cx: &Context<'_>, id: FuncId) -> bool {
    let (program, bindings) = (cx.program(), cx.bindings());
    let (function, mut names) = (&program.functions[id], FxHashSet::default());
    let has_distinct_params =
        function.params.iter().filter_map(|param| param.target.symbol()).all(|it| names.insert(it));
    let is_literal_method_with_super = |child: &Child| {
        bindings.info(child.function).class.is_none() && bindings.deep_traits(child.function).contains(Traits::HOME)
    };
    bindings.is_only_called(program, id)
        && has_distinct_params
        // Hermes 0.12 has async functions, and no async arrows.
        && !function.is(FunctionFlags::ASYNC)
        && !function.is(FunctionFlags::GENERATOR | FunctionFlags::FIXED_SCOPES | FunctionFlags::EAGER)
        && !bindings.uses_receiver(program, id)
        // A tool that lowers such code to ES5 may put its temporaries outside an arrow, where all calls share them.
        && !bindings.census(id).children.iter().any(is_literal_method_with_super)
        && !bindings.deep_traits(id).intersects(Traits::ANCHORED_NAME | Traits::KEPT)
}

fn convert(cx: &mut Context<'_>, stmt: StmtId) {
    let Stmt::Function(Name::Local(Local { symbol, .. }), id) = cx[stmt] else { return };
    if cx.symbol(symbol).kind == SymbolKind::Var && cx.rewrite(id, "wrote {} as an arrow") {
        let function = &mut cx.annotate().functions[id];
        (function.kind, function.name) = (FunctionKind::Arrow, FunctionName::Unobserved);
        let arrow = cx.expr(Expr::Function(id));
        cx[stmt] = Stmt::Expr(cx.store(symbol, arrow));
    }
}
