//! Part of `layout-specialization`: an array that is made with its length gets `undefined` in place of its holes.
//!
//! ```js
//! buckets = new Array(size);    →    buckets = size <= 1048576 ? new Array(size).fill() : new Array(size);
//! ```
//!
//! **Sound** because the heap analysis finds no use of the array that can tell a hole from `undefined`.
//!
//! **Pays** on QuickJS, which turns an array into a hash table for good at the first store that leaves a hole before
//! it.

use burnish_analysis::builtins::Builtin;
use burnish_ir::*;

use crate::context::Context;

/// A longer array may be meant to stay sparse.
const LONGEST: f64 = 1_048_576.0;

pub fn run(cx: &mut Context<'_>) {
    let sites = std::mem::take(&mut cx.heap_report.summary.unseen_holes);
    if cx.costs.has_slow_holes && cx.facts.trust.member(Builtin::ARRAY_PROTOTYPE, "fill").is_some() {
        cx.edit_each(sites.into_iter().map(|site| (site, ())).collect(), |cx, new, ()| _ = fill(cx, new));
    }
}

fn fill(cx: &mut Context<'_>, expr: ExprId) -> Option<()> {
    let Expr::New(new) = cx[expr].clone() else { return None };
    let (&[length], Expr::Name(_)) = (&new.args[..], &cx[new.callee]) else { return None };
    let is_short = matches!(cx[length], Expr::Literal(Value::Number(length)) if length <= LONGEST);
    let is_number = cx.type_of(length).is(Kinds::NUMBER) && !matches!(cx[length], Expr::Literal(_) | Expr::Spread(_));
    let has_room = || cx.is_open() && cx.sites().any(|site| site.expr == expr && site.place.is_open());
    let qualifies = cx.model().builtin(new.callee) == Some(Builtin::ARRAY) && (is_short || (is_number && has_room()));
    if !qualifies || !cx.rewrite(expr, "filled the holes of {}") {
        return None;
    }
    let (mut steps, facts) = (Vec::new(), HeapFacts::default().with_value_of(cx.function().heap_facts(expr)));
    let held = (!is_short).then(|| cx.hold(length, &mut steps));
    let make = |cx: &mut Context<'_>| {
        let (callee, length) = (cx[new.callee].clone(), held.map_or(length, |held| cx.again(held)));
        let new = New { callee: cx.expr(callee), args: vec![length], annotations: new.annotations };
        cx.expr(Expr::New(Box::new(new)))
    };
    let fill = Member { object: make(cx), key: Key::Name(cx.intern("fill")) };
    let mut value = cx.call(Callee::Method(fill), Vec::new());
    if let Some(held) = held {
        let (test, otherwise) = (cx.compare(held.symbol, BinaryOp::Le, LONGEST), make(cx));
        value = cx.expr(Expr::Conditional { test, then: value, otherwise });
    }
    cx.function_mut().set_heap_facts(value, facts);
    steps.push(value);
    cx.replace_with_sequence(expr, steps);
    Some(())
}
