//! Part of `inlining`: a function or a literal that is named only once is written where it is used.
//!
//! ```js
//! function add(n) { … }                       …
//! var defaults = { step: 1 };            →    proto.add = function add(n) { … };
//! …                                           configure({ step: 1 });
//! proto.add = add; configure(defaults);
//! ```
//!
//! **Sound** because the use is in the same function and in no loop, so it runs at most once for each definition, and
//! because making the value does nothing but allocate and read variables that never change.
//!
//! **Pays** by a name, which is two mentions that compress badly and makes other names longer. Nothing is made more
//! often than before: a definition never moves into another function.

use burnish_analysis::{Effect, Site, Usage, Within};
use burnish_ir::shape::{is_named_by_place, is_within, store_in};
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::context::Context;

/// Limits on the size of a value and the depth of its use keep a run of definitions from becoming one deep expression.
const LARGEST: u32 = 400;
const DEEPEST_USE: u8 = 60;

pub fn run(cx: &mut Context<'_>) {
    let is_single = |cx: &Context<'_>, symbol| {
        matches!(cx.usage(symbol), Usage { reads: 1, writes: 1, early: 0, .. })
            && cx.symbol(symbol).kind != SymbolKind::Parameter
            && cx.model().is_private(symbol)
    };
    if !cx.has_open_blocks() || !cx.census().uses.iter().any(|entry| !entry.foreign && is_single(cx, entry.symbol)) {
        return;
    }
    let can_take = |Site { place, .. }: &Site| {
        place.is_open() && place.loops == 0 && place.depth <= DEEPEST_USE && !place.within.contains(Within::LOOP_INIT)
    };
    // Hermes 0.12 loses the stores of a function that is called where it is written, in a `try`, if it throws.
    let is_call_in_try = |site: &Site| {
        site.place.within.contains(Within::TRY) && cx[site.expr].symbol().is_some_and(|it| cx.usage(it).calls > 0)
    };
    let reads: FxHashMap<SymbolId, ExprId> = (cx.sites().filter(|site| can_take(site) && !is_call_in_try(site)))
        .filter_map(|site| Some((cx[site.expr].symbol().filter(|&symbol| is_single(cx, symbol))?, site.expr)))
        .collect();
    let body = cx.function().body;
    let mut stmts = cx[body].clone();
    stmts.retain(|&stmt| sink(cx, stmt, &reads).is_none());
    cx.set_block(body, stmts);
}

/// Moves the definition in `stmt` to its only read. `stmt` must be directly in the function's body, so that all it
/// names is in scope throughout.
fn sink(cx: &mut Context<'_>, stmt: StmtId, reads: &FxHashMap<SymbolId, ExprId>) -> Option<()> {
    const MESSAGE: &str = "moved the definition of {} to its only use";
    let (symbol, value) = match cx[stmt] {
        Stmt::Function(name, function) => {
            let (symbol, read) = reads.get_key_value(&name.symbol()?)?;
            let can_move = can_move_function(cx, function) && !cx.model().stmt_holds_kept(stmt);
            return (can_move && cx.rewrite(*symbol, MESSAGE)).then(|| cx[*read] = Expr::Function(function));
        }
        Stmt::Expr(store) => store_in(cx.function(), store).map(|(local, value)| (local.symbol, value))?,
        Stmt::Declare { kind: DeclareKind::Let | DeclareKind::Const, ref target, value } => (target.symbol()?, value?),
        _ => return None,
    };
    let read = *reads.get(&symbol)?;
    (can_move(cx, value) && cx.rewrite(symbol, MESSAGE)).then(|| cx.replace_with(read, value))
}

fn can_move_function(cx: &Context<'_>, id: FuncId) -> bool {
    let function = &cx.program().functions[id];
    // An arrow has no syntax for a name, and gets one only from the place where it is written.
    let needs_its_place = function.kind == FunctionKind::Arrow && is_named_by_place(cx.program(), &Expr::Function(id));
    !needs_its_place && !function.is(FunctionFlags::ISOLATED | FunctionFlags::VERBATIM)
}

fn can_move(cx: &Context<'_>, value: ExprId) -> bool {
    let is_made_here = match cx[value] {
        Expr::Function(function) => can_move_function(cx, function),
        Expr::Object(_) | Expr::Array(_) | Expr::RegExp(_) => true,
        _ => false,
    };
    let reads_only_constants = || {
        let mut all = true;
        cx.function().walk(Part::Expr(&value), &mut |part| {
            if let Part::Name(&Name::Local(Local { symbol, early }), _) = *part {
                all &= !early && cx.bindings().is_stable(cx.program(), symbol);
            }
        });
        all
    };
    is_made_here
        && is_within(cx.function(), value, LARGEST)
        && cx.can_delete(value)
        && Effect::ALLOCATES.contains(cx.model().of(value).flags)
        && reads_only_constants()
}
