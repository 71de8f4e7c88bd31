//! `for-of-lowering`: a loop over an array counts through it.
//!
//! ```js
//! for (const shape of shapes) draw(shape);   →   list = shapes; for (i = 0; i < list.length; i++) draw(list[i]);
//! ```
//!
//! **Sound** because the heap analysis proves a real array that outside code cannot reach, in a file that leaves
//! iteration alone. Its iterator would read the length before each element too, and does nothing when it is closed.
//!
//! **Pays** by the iterator and its results, and by the hidden `finally`.

use burnish_ir::*;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() || !cx.facts.knows_heap {
        return;
    }
    cx.rewrite_stmts(|cx, stmt, _| {
        let Stmt::ForEach(each) = &cx[stmt] else { return None };
        let pays = cx.costs.counts_through_arrays || matches!(cx[each.subject], Expr::Array(_));
        let each =
            (pays && cx.model().is_enclosed_array(each.subject) && cx.has_plain_head(each)).then(|| each.clone())?;
        cx.rewrite(stmt, "turned a loop over an array into a counted one").then(|| {
            let (list, index) = (cx.named_temporary("list"), cx.named_temporary("i"));
            let (item, limit) = (cx.element(list, index), cx.length_of(list));
            let trip = cx.trip(&each, item);
            [&[cx.store_stmt(list, each.subject)][..], &cx.counted_loop(each.label, index, limit, vec![trip])].concat()
        })
    });
}
