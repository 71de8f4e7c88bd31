//! The part of `for-of-lowering` for maps, which cannot be counted through.
//!
//! ```js
//! for (const [, size] of sizes) …   →   for (const size of sizes.values()) …
//! ```
//!
//! **Sound** because the heap analysis proves a real `Map`, whose three iterators visit the same entries at the same
//! times, and the loop only ever reads one half of each pair.
//!
//! **Pays** by a pair for each entry.

use burnish_analysis::builtins::Builtin;
use burnish_ir::shape::{all_exprs, method_call};
use burnish_ir::*;

use crate::context::Context;

const HALVES: [&str; 2] = ["keys", "values"];

/// Makes a loop that reads only the keys or only the values of a map go through `keys()` or `values()`, in place.
pub fn take_one_half(cx: &mut Context<'_>, stmt: StmtId, each: &ForEach) -> Option<()> {
    let map = match method_call(cx.function(), each.subject) {
        Some((map, name, [])) if &cx.program().atoms[name] == "entries" => map,
        _ => each.subject,
    };
    let pair = each.target.symbol().filter(|&pair| cx.model().is_private(pair) && cx.usage(pair).writes == 1)?;
    if !cx.model().is_non_escaping_collection(map, Proved::MAP) {
        return None;
    }
    let half_read = |expr: ExprId| match cx[expr] {
        Expr::Member(Member { object, key: Key::Computed(key) }) if cx[object].symbol() == Some(pair) => {
            Some((expr, cx[key].literal()?.as_array_index()? as usize))
        }
        _ => None,
    };
    let loads: Vec<(ExprId, usize)> = all_exprs(cx.function(), stmt).into_iter().filter_map(half_read).collect();
    let half = loads.first()?.1;
    let is_all = cx.usage(pair).reads as usize == loads.len() && loads.iter().all(|load| load.1 == half);
    let name = HALVES.get(half).filter(|name| cx.facts.trust.is_intact(Builtin::MAP_PROTOTYPE, name));
    let name = name.filter(|_| is_all && cx.rewrite(stmt, "took only one half of each entry of a map"))?;
    let (item, member) = (cx.named_temporary("item"), Member { object: map, key: Key::Name(cx.intern(name)) });
    loads.into_iter().for_each(|(load, _)| cx[load] = Expr::Name(Name::initialized(item)));
    let (subject, target) = (cx.call(Callee::Method(member), Vec::new()), Target::Name(Name::initialized(item)));
    cx[stmt] = Stmt::ForEach(Box::new(ForEach { subject, target, declares: None, ..each.clone() }));
    Some(())
}
