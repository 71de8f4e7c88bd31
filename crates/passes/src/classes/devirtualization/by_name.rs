//! Part of `devirtualization`: under `--assume whole-program`, a method with a unique name that is only ever called
//! becomes a plain function.
//!
//! ```js
//! class Ray { pointAt(t) { return this.start + t; } }   →   function pointAt(self, t) { return self.start + t; }
//! show(unknown().pointAt(2));                               show(pointAt(unknown(), 2));
//! ```
//!
//! **Sound** because, under that assumption, a call by such a name finds that method, and nothing else can run it.
//!
//! **Pays** as `devirtualization` does, where the heap analysis has lost track of the receiver. The arguments then no
//! longer escape either.

use burnish_analysis::members::{calls_by_name, only_called};
use burnish_ir::FunctionFlags;

use crate::context::Context;

/// Marks the methods that are only called as non-escaping. No code can send their text to a worker, so they may come to
/// name the new functions.
pub fn mark_non_escaping(cx: &mut Context<'_>) {
    cx.analyse(|facts, program| {
        only_called(program, facts)
            .into_iter()
            .for_each(|id| program.functions[id].flags |= FunctionFlags::NON_ESCAPING);
    });
}

/// Does nothing while `devirtualization` has work left, since that can do more where the receivers are known.
pub fn run(cx: &mut Context<'_>) {
    if !cx.is_devirtualization_pending {
        cx.commit();
        let dispatches = calls_by_name(cx.program(), &cx.facts);
        super::rewrite(cx, &dispatches, "made the methods that have names of their own plain functions");
    }
}
