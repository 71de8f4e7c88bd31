//! `method-resolution`: under `--assume whole-program`, a method with a name of its own becomes a plain function.
//!
//! ```js
//! class Ray { pointAt(t) { return this.origin + t; } }     →    function pointAt(self, t) { return self.origin + t; }
//! show(unknown().pointAt(2));                                   show(pointAt(unknown(), 2));
//! ```
//!
//! **Sound** because, by the promise, a call by such a name finds that method, and nothing else can run it.
//!
//! **Pays** as `devirtualization` does, where the heap analysis has lost track of the receiver. The arguments then no longer
//! escape either.

use burnish_analysis::members::{calls_by_name, only_called};
use burnish_ir::FunctionFlags;

use crate::context::Context;

/// No code can send the text of a method that is only called to a worker, so such a method may come to call the new functions.
pub fn mark_non_escaping(cx: &mut Context<'_>) {
    cx.analyse(|facts, program| {
        only_called(program, facts)
            .into_iter()
            .for_each(|id| program.functions[id].flags |= FunctionFlags::NON_ESCAPING);
    });
}

/// It waits for `devirtualization`, which can do more for the methods whose receivers are known.
pub fn run(cx: &mut Context<'_>) {
    if !cx.has_work_left {
        cx.commit();
        let dispatches = calls_by_name(cx.program(), &cx.facts);
        super::rewrite(cx, &dispatches, "made the methods that have names of their own plain functions");
    }
}
