//! Trust in the built-ins that is won by trying it out.
//!
//! Helpers for classes and generators handle prototypes and receivers in ways that [`Trust::of`] cannot tell from
//! patching a built-in. Once they are dissolved, and with what the heap analysis proves, it can. So the file is simplified
//! as if it patched no more than it plainly does, and the result is then examined.
//!
//! **Sound** because both files behave alike until a built-in is first changed against that hope. The simplified one
//! keeps every store to what may be a built-in, so it would make that change too, and the examination would find it.
//! Then the attempt is thrown away.

use burnish_analysis::Facts;
use burnish_analysis::trust::Trust;
use burnish_ir::*;

/// A larger file is not worth simplifying twice: it is all but sure to hand some built-in to code that is not followed.
const LARGEST: usize = 40_000;
pub const MOST_ATTEMPTS: usize = 2;

/// The trust to try first, if the heap analysis needs more than the file has been given.
pub fn first_hope(program: &Program, facts: &Facts) -> Option<Trust> {
    let size: usize = facts.bindings.nested(program.top_level).map(|id| facts.bindings.census(id).size as usize).sum();
    let is_worth_trying = size <= LARGEST && !facts.trust.bears_heap_analysis() && facts.can_follow_names(program);
    is_worth_trying.then(|| facts.trust.if_nothing_escaped()).filter(Trust::bears_heap_analysis)
}

/// Says after each round whether an attempt should go on. It should not once the same code has twice been to blame.
pub fn patience(hope: &Trust, mut blamed: Option<Span>) -> impl FnMut(&Program) -> bool {
    move |program| {
        let found = Trust::of(program);
        found.includes(hope) || std::mem::replace(&mut blamed, found.lost_at) != found.lost_at
    }
}
