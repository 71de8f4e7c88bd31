//! `propagation`: a read of a variable becomes the constant, or the other variable, that it is known to hold.
//!
//! ```js
//! var size = 8, copy = input;        var size = 8, copy = input;
//! use(copy * size);             →    use(input * 8);
//! ```
//!
//! The original may also be `this`, or the inner variable of `a = b = f()`.
//!
//! **Sound** because flow analysis says which store each read sees, and for a captured variable that has one store,
//! that the read comes after it. A copy is used only if the original still holds the same value and is in scope.
//!
//! **Pays** by feeding the other passes, and by leaving the stores dead.

use burnish_analysis::{Flow, Point, Stored, Traits, Use};
use burnish_ir::shape::{literal_length, store_in};
use burnish_ir::*;
use rustc_hash::FxHashSet;

use crate::context::Context;

/// A longer literal is repeated only if it has few uses.
const SHORT_LITERAL: usize = 32;
/// For size, a literal longer than `TINY_LITERAL` is repeated only if its copies total at most `MOST_REPEATED`.
const TINY_LITERAL: usize = 6;
const MOST_REPEATED: usize = 96;
/// About how long a minified name is, and a declaration apart from its value.
const NAME_LENGTH: usize = 2;
const DECLARATION_LENGTH: usize = 4;
/// The longest chain of copies that is followed in one run.
const LONGEST_CHAIN: usize = 16;

pub fn run(cx: &mut Context<'_>) {
    // The flow takes time to find, and in code that is to keep its size only a known constant is worth that.
    let is_constant = |entry: &Use| cx.facts.constant_in(Local { symbol: entry.symbol, early: false }).is_some();
    if cx.costs.keeps_size && !cx.has_repeated_code() && !cx.census().uses.iter().any(is_constant) {
        return;
    }
    let flow = cx.flow();
    let mut edits = Vec::new();
    flow.for_each_read(|expr, point| {
        if let Expr::Name(Name::Local(local)) = cx[expr]
            && let Some(replacement) = replacement(cx, &flow, expr, local, point)
            && cx.model().can_drop(expr)
        {
            edits.push((expr, replacement));
        }
    });
    if !edits.is_empty() && cx.census().traits.contains(Traits::KEPT) {
        let open: FxHashSet<ExprId> = cx.sites().map(|site| site.expr).collect();
        edits.retain(|(expr, _)| open.contains(expr));
    }
    for (expr, replacement) in edits {
        if cx.rewrite(
            expr,
            if replacement.literal().is_some() { "replaced {} by its value" } else { "replaced {} by what it copies" },
        ) {
            cx[expr] = replacement;
        }
    }
    cx.commit_leaves();
}

fn replacement(cx: &Context<'_>, flow: &Flow, expr: ExprId, local: Local, point: Point) -> Option<Expr> {
    if let Some(value) = flow.evaluate(cx.model(), expr) {
        return is_worth_repeating(cx, local.symbol, &value).then_some(Expr::Literal(value));
    }
    if let Some(source) = flow.value_read(expr).and_then(|value| flow.source(cx.function(), value))
        && let this @ Expr::This { early: false } = &cx[source]
        && !cx.costs.for_size
    {
        return Some(this.clone());
    }
    let original = copied_here(cx, flow, expr, point).or_else(|| aliased(cx, local))?;
    Some(Expr::Name(Name::initialized(original)))
}

pub fn is_worth_repeating(cx: &Context<'_>, symbol: SymbolId, value: &Value) -> bool {
    let reads = cx.usage(symbol).reads as usize;
    let stays = !cx.symbol(symbol).pins.is_empty();
    if !cx.costs.for_size {
        return !matches!(value, Value::String(_) | Value::BigInt(_))
            || reads <= 2
            || literal_length(value) <= SHORT_LITERAL;
    }
    // These decide branches, and so tend to remove far more than they add.
    let decides = matches!(value, Value::Boolean(_) | Value::Null | Value::Undefined);
    let length = literal_length(value);
    // A repeated literal compresses better than a name, unless its copies are very long in all.
    let compresses = !stays && length <= SHORT_LITERAL && (length <= TINY_LITERAL || reads * length <= MOST_REPEATED);
    decides || compresses || reads * length <= reads * NAME_LENGTH + if stays { 0 } else { length + DECLARATION_LENGTH }
}

/// The variable from which the value of `read` was copied, if that variable still holds the value at `point`.
fn copied_here(cx: &Context<'_>, flow: &Flow, read: ExprId, point: Point) -> Option<SymbolId> {
    let copies = std::iter::successors(Some(read), |&read| {
        let value =
            flow.value_read(read).filter(|_| cx[read].symbol().is_some()).or_else(|| flow.value_written(read))?;
        flow.source(cx.function(), value)
            .filter(|&source| cx[source].symbol().is_some() || store_in(cx.function(), source).is_some())
    });
    let usable = |source: ExprId| {
        let (symbol, value) = match cx[source] {
            Expr::Name(Name::Local(Local { symbol, early: false })) => (symbol, flow.value_read(source)),
            _ => (store_in(cx.function(), source)?.0.symbol, Some(flow.value_written(source)?)),
        };
        let unchanged = match value {
            Some(value) => flow.value_at(symbol, point) == Some(value),
            None => cx.symbol(symbol).owner != cx.id() && cx.bindings().is_stable(cx.program(), symbol),
        };
        // On most engines a captured variable is slower to read than a local copy of it.
        let is_cheap = cx.costs.for_size
            || cx.costs.reads_scopes_quickly
            || !cx.usage(symbol).is_captured()
            || cx.bindings().function_in(cx.program(), symbol).is_some();
        (unchanged && is_cheap && is_visible_throughout(cx, symbol, cx.id())).then_some(symbol)
    };
    copies.skip(1).take(LONGEST_CHAIN).filter_map(usable).last().filter(|&symbol| Some(symbol) != cx[read].symbol())
}

/// The variable that a captured one is a copy of, if neither ever changes.
fn aliased(cx: &Context<'_>, local: Local) -> Option<SymbolId> {
    let (program, bindings) = (cx.program(), cx.bindings());
    if local.early || !cx.usage(local.symbol).is_captured() {
        return None;
    }
    let originals = std::iter::successors(Some(local.symbol), |&alias| {
        let Stored::Copy(original) = bindings.only_definition(program, alias)?.stores else { return None };
        let both_stable = bindings.is_stable(program, alias) && bindings.is_stable(program, original);
        (both_stable && is_visible_throughout(cx, original, cx.symbol(alias).owner)).then_some(original)
    });
    originals.skip(1).take(LONGEST_CHAIN).last().filter(|&original| original != local.symbol)
}

/// Whether a variable that some code in a function can see can be named anywhere in that function.
fn is_visible_throughout(cx: &Context<'_>, symbol: SymbolId, function: FuncId) -> bool {
    let Symbol { owner, pins, .. } = *cx.symbol(symbol);
    !pins.contains(Pins::NAME) && (owner != function || cx.bindings().is_function_wide(cx.program(), symbol))
}
