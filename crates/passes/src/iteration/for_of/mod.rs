//! `for-of-lowering`: a loop over an array, its entries, an object's entries or a string counts through it.
//!
//! ```js
//! for (const shape of shapes) draw(shape);   →   list = shapes; for (i = 0; i < list.length; i++) draw(list[i]);
//! ```
//!
//! **Sound** because the heap analysis proves a real array that outside code cannot reach, in a file that leaves
//! iteration alone. Its iterator would read the length before each element too, and does nothing when it is closed.
//!
//! **Pays** by the iterator and its results, and by the hidden `finally`.

pub mod callbacks;
pub(super) mod collections;
pub mod generators;

use burnish_analysis::builtins::Builtin;
use burnish_ir::*;

use self::collections::{skip_if_missing, take_one_half};
use super::items::Items;
use crate::context::Context;
use crate::rewrite::build::Held;

/// The bits that tell the halves of a surrogate pair from other code units, and their values in each half.
const SURROGATE_MASK: f64 = 0xfc00 as f64;
const HALVES: [f64; 2] = [0xd800 as f64, 0xdc00 as f64];

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() || !cx.facts.knows_heap {
        return;
    }
    cx.rewrite_stmts(|cx, stmt, _| {
        let Stmt::ForEach(each) = &cx[stmt] else { return None };
        let each = cx.has_plain_head(each).then(|| each.clone())?;
        if let Some(stmts) = skip_if_missing(cx, stmt, &each) {
            return Some(stmts);
        }
        if take_one_half(cx, stmt, &each).is_some() {
            return None;
        }
        let items = Items::of_iterable(cx, each.subject);
        let is_string = cx.costs.counts_through_strings
            && cx.type_of(each.subject).is(Kinds::STRING)
            && cx.facts.trust.iteration_is_intact(Builtin::STRING_PROTOTYPE)
            && cx.facts.trust.inherits_intact(Builtin::STRING_PROTOTYPE, "charCodeAt");
        if (items.is_none() && !is_string) || !cx.rewrite(stmt, "turned a `for`-`of` loop into a counted one") {
            return None;
        }
        let (mut out, index) = (Vec::new(), cx.named_temporary("i"));
        let (list, item) = if let Some(items) = items {
            let items = items.open(cx, &mut out);
            (items.array(), items.at(cx, index))
        } else {
            let text = cx.hold_in(each.subject, &mut out);
            (text, code_point(cx, text, index))
        };
        let (limit, trip) = (cx.length_of(list), cx.trip(&each, item));
        out.extend(cx.counted_loop(each.label, index, limit, vec![trip]));
        Some(out)
    });
}

/// `text[i]`, or `text[i] + text[++i]` where those are a surrogate pair.
fn code_point(cx: &mut Context<'_>, text: Held, index: SymbolId) -> ExprId {
    let [leads, trails] = [0, 1].map(|offset| {
        let position = cx.compare(index, BinaryOp::Add, offset as f64);
        let unit = cx.call_method(text, "charCodeAt", vec![position]);
        let bits = cx.binary(BinaryOp::BitAnd, unit, SURROGATE_MASK);
        cx.binary(BinaryOp::StrictEq, bits, HALVES[offset])
    });
    let next = Expr::Update { op: UpdateOp::Increment, prefix: true, target: Target::Name(Name::initialized(index)) };
    let [first, second, otherwise] = [cx.read(index), cx.expr(next), cx.read(index)].map(|position| {
        let object = cx.again(text);
        let unit = cx.expr(Expr::Member(Member { object, key: Key::Computed(position) }));
        cx.function_mut().set_heap_facts(unit, HeapFacts { kinds: Kinds::STRING, ..HeapFacts::default() });
        unit
    });
    let (test, then) =
        (cx.expr(Expr::Logical(LogicalOp::And, leads, trails)), cx.expr(Expr::Binary(BinaryOp::Add, first, second)));
    cx.expr(Expr::Conditional { test, then, otherwise })
}
