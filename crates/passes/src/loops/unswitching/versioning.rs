//! Part of `loop-unswitching`: a loop gets a second copy for when its invariants are numbers, so that `licm` can move
//! them.
//!
//! ```js
//! for (…) sum += i & (w * 4 - 1);   →   if (typeof w === "number") for (…) sum += i & (w * 4 - 1);
//!                                       else for (…) sum += i & (w * 4 - 1);
//! ```
//!
//! **Sound** because both arms are the same loop, and `typeof` of an assigned variable has no effects.
//!
//! **Pays** when the arithmetic that can then move outweighs the test. It doubles the loop, so only small inner ones
//! qualify.

use burnish_ir::shape::*;
use burnish_ir::*;

use crate::context::Context;
use crate::loops::invariants::Invariants;

const LARGEST_LOOP: u32 = 160;
const MOST_GUARDS: usize = 4;
/// How many more operators the guards must allow to be hoisted out of every trip.
const LEAST_GAIN: u32 = 2;

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() {
        return;
    }
    let flow = cx.flow();
    cx.rewrite_stmts(|cx, stmt, place| {
        let start = flow
            .start_of(stmt)
            .filter(|_| !place.is_cold() && is_small_inner_loop(cx.function(), stmt, LARGEST_LOOP))?;
        let may_be_number = |symbol: &SymbolId| {
            flow.type_at(*symbol, start)
                .is_some_and(|ty| ty.may_be(Kinds::NUMBER) && !ty.is(Kinds::NUMBER) && !ty.may_be(Kinds::UNASSIGNED))
        };
        let gain = |numbers: &[SymbolId]| {
            let invariants =
                Invariants::of(cx, &flow, stmt, start, numbers).map(|found| found.outermost).unwrap_or_default();
            invariants.iter().filter(|invariant| !invariant.conditional).map(|invariant| invariant.weight).sum::<u32>()
        };
        let effects = cx.model().of_stmt(stmt);
        let mut guarded: Vec<SymbolId> = effects
            .reads
            .iter()
            .copied()
            .filter(|symbol| !effects.writes.contains(symbol))
            .filter(may_be_number)
            .collect();
        guarded.sort_unstable();
        guarded.dedup();
        let best = Some(gain(&guarded)).filter(|&best| best >= gain(&[]) + LEAST_GAIN)?;
        for index in (0..guarded.len()).rev() {
            let symbol = guarded.remove(index);
            if gain(&guarded) < best {
                guarded.insert(index, symbol);
            }
        }
        let copy = (place, copyable_size(cx.function(), stmt, LARGEST_LOOP)?);
        (guarded.len() <= MOST_GUARDS
            && cx.rewrite_by_copying(stmt, copy, "copied a loop for when its invariants are numbers"))
        .then(|| {
            let tests: Vec<ExprId> = guarded.into_iter().map(|symbol| cx.has_typeof(symbol, "number")).collect();
            let test = cx.all_of(tests);
            let copy = cx.copy_stmt(stmt);
            vec![cx.if_stmt(test, vec![stmt], vec![copy])]
        })
    });
}
