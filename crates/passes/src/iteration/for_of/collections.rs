//! The part of `for-of-lowering` for maps and sets, which cannot be counted through.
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

/// A half of an entry. Both halves of a set's entry are the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Half {
    Key,
    Value,
}

/// What iterating over a non-escaping `Map` or `Set`, or over one of its iterators, gives.
#[derive(Clone, Copy)]
pub struct View {
    pub collection: ExprId,
    /// [`Proved::MAP`] or [`Proved::SET`].
    pub kind: Proved,
    /// `None` for pairs.
    pub half: Option<Half>,
}

impl View {
    pub fn of(cx: &Context<'_>, subject: ExprId) -> Option<Self> {
        let (collection, method) = match method_call(cx.function(), subject) {
            Some((object, name, [])) if ["keys", "values", "entries"].contains(&&cx.program().atoms[name]) => {
                (object, Some(&cx.program().atoms[name]))
            }
            _ => (subject, None),
        };
        let (kind, prototype) = [(Proved::MAP, Builtin::MAP_PROTOTYPE), (Proved::SET, Builtin::SET_PROTOTYPE)]
            .into_iter()
            .find(|&(kind, _)| cx.model().is_non_escaping_collection(collection, kind))?;
        let half = match (method, kind == Proved::MAP) {
            (Some("entries"), _) | (None, true) => None,
            (Some("keys"), true) => Some(Half::Key),
            _ => Some(Half::Value),
        };
        let trust = &cx.facts.trust;
        (trust.iteration_is_intact(prototype) && method.is_none_or(|name| trust.is_intact(prototype, name)))
            .then_some(Self { collection, kind, half })
    }
}

/// The loads of `pair[0]` and `pair[1]` in a loop that binds `pair`, if nothing else uses it.
pub fn halves_read(cx: &Context<'_>, stmt: StmtId, pair: SymbolId) -> Option<Vec<(ExprId, Half)>> {
    let half_read = |expr: ExprId| match cx[expr] {
        Expr::Member(Member { object, key: Key::Computed(key) }) if cx[object].symbol() == Some(pair) => {
            Some((expr, *[Half::Key, Half::Value].get(cx[key].literal()?.as_array_index()? as usize)?))
        }
        _ => None,
    };
    let Stmt::ForEach(each) = &cx[stmt] else { return None };
    let exprs = cx[each.body].iter().flat_map(|&stmt| all_exprs(cx.function(), stmt));
    let (loads, usage) = (exprs.filter_map(half_read).collect::<Vec<_>>(), cx.usage(pair));
    (cx.model().is_private(pair) && usage.writes == 1 && usage.reads as usize == loads.len()).then_some(loads)
}

/// Makes a loop that reads only the keys or only the values of a map go through `keys()` or `values()`, in place.
pub fn take_one_half(cx: &mut Context<'_>, stmt: StmtId, each: &ForEach) -> Option<()> {
    let view = View::of(cx, each.subject).filter(|view| view.kind == Proved::MAP && view.half.is_none())?;
    let loads = halves_read(cx, stmt, each.target.symbol()?)?;
    let half = loads.first()?.1;
    let name = if half == Half::Key { "keys" } else { "values" };
    let applies = loads.iter().all(|load| load.1 == half) && cx.facts.trust.is_intact(Builtin::MAP_PROTOTYPE, name);
    (applies && cx.rewrite(stmt, "took only one half of each entry of a map")).then_some(())?;
    let (item, key) = (cx.named_temporary("item"), Key::Name(cx.intern(name)));
    loads.into_iter().for_each(|(load, _)| cx[load] = Expr::Name(Name::initialized(item)));
    let subject = cx.call(Callee::Method(Member { object: view.collection, key }), Vec::new());
    let target = Target::Name(Name::initialized(item));
    cx[stmt] = Stmt::ForEach(Box::new(ForEach { subject, target, declares: None, ..each.clone() }));
    Some(())
}

/// `for (x of set ?? []) …` becomes `if (held = set) for (x of held) …`, which has only one kind of subject.
pub fn skip_if_missing(cx: &mut Context<'_>, stmt: StmtId, each: &ForEach) -> Option<Vec<StmtId>> {
    let Expr::Logical(LogicalOp::Coalesce | LogicalOp::Or, given, otherwise) = cx[each.subject] else { return None };
    let applies = matches!(&cx[otherwise], Expr::Array(items) if items.is_empty())
        && cx.facts.trust.array_iteration_is_intact()
        && (cx.model().is_non_escaping_array(given) || View::of(cx, given).is_some_and(|it| it.collection == given));
    (applies && cx.rewrite(stmt, "skipped a loop where it would go through an empty array")).then(|| {
        let mut out = Vec::new();
        let held = cx.hold_in(given, &mut out);
        let (test, subject) = (cx.again(held), cx.again(held.present()));
        let each = cx.stmt(Stmt::ForEach(Box::new(ForEach { subject, ..each.clone() })));
        out.push(cx.if_stmt(test, vec![each], Vec::new()));
        out
    })
}
