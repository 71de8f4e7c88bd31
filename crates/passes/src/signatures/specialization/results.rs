//! Part of `signature-specialization`: a function that always returns a new record returns its fields instead.
//!
//! ```js
//! function divide(a, b) { … return { q, r }; }        function divide(a, b) { … rest = r; return q; }
//! p = divide(n, 7); use(p.q, p.r);               →    p = { q: divide(n, 7), r: rest }; use(p.q, p.r);
//! ```
//!
//! The literal at the call is then removed by `scalar-replacement`. Every result must have the same layout, and the
//! function must be recursive or too large to inline.
//!
//! **Sound** because all calls are known, and each makes an equal object at once. No code runs between the stores to
//! the shared variables and their reads, since the function has nothing to clean up and does not suspend. No call
//! is annotated as pure, which would let it be dropped with those stores.
//!
//! **Pays** by an allocation at each call whose result is used only for its fields.

use burnish_analysis::Traits;
use burnish_ir::shape::*;
use burnish_ir::*;
use rustc_hash::FxHashSet;

use crate::aggregates::records::{Layout, only_field_accesses};
use crate::context::{Context, is_open};
use crate::inlining::decide::stays_a_call;
use crate::rewrite::calls::{CallSite, direct_calls};
use crate::rewrite::hoisting::Homes;
use crate::signatures::rewriter::{self, Change, results};

const MOST_FIELDS: usize = 6;
/// The record is written out at each call.
const MOST_CALLS: usize = 8;

pub fn run(cx: &mut Context<'_>) {
    let candidates = direct_calls(cx, |cx, id| layout_returned(cx, id).is_some());
    if candidates.is_empty() {
        return;
    }
    let homes = Homes::new(cx);
    let mut edited = FxHashSet::default();
    for (id, sites) in candidates {
        // A function that has changed is left to the next round, since its calls may have moved.
        let is_free = !edited.contains(&id) && sites.iter().all(|site| !edited.contains(&site.caller));
        if is_free
            && let Some(layout) = layout_returned(cx, id)
            && let Some(home) = home_for(cx, &homes, id, &sites, &layout)
            && stays_a_call(cx, id, &sites)
            && !sites.iter().any(|site| cx.model_of(site.caller).is_annotated_pure(site.call))
            && pays(cx, &sites)
        {
            edited.extend(sites.iter().map(|site| site.caller).chain([id]));
            let name = cx.intern("returned");
            let shared = layout.fields().iter().skip(1).map(|_| cx.variable_of(home, name)).collect();
            let change = Change::SplitResult(layout, shared);
            rewriter::apply(cx, &[(id, sites, change)], "made {} return the fields of its result");
        }
    }
}

fn layout_returned(cx: &Context<'_>, id: FuncId) -> Option<Layout> {
    let (code, traits) = (&cx.program().functions[id], cx.bindings().census(id).traits);
    let qualifies = traits.intersects(Traits::OBJECT | Traits::ARRAY | Traits::NEW)
        && !traits.contains(Traits::CLEANUP)
        && !code.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR | FunctionFlags::NO_SIDE_EFFECTS)
        && !matches!(code.kind, FunctionKind::Constructor | FunctionKind::DerivedConstructor)
        && is_open(code);
    let mut layouts = qualifies.then(|| results(code))??.into_iter().map(|result| Layout::of(cx, id, result));
    let layout = layouts.next().flatten().filter(|first| layouts.all(|other| other.as_ref() == Some(first)))?;
    let fields = layout.fields();
    let are_distinct = fields.iter().enumerate().all(|(index, field)| !fields[..index].contains(field));
    ((1..=MOST_FIELDS).contains(&fields.len()) && are_distinct).then_some(layout)
}

/// A function whose variables the callee and all its callers share.
fn home_for(cx: &Context<'_>, homes: &Homes, id: FuncId, sites: &[CallSite], layout: &Layout) -> Option<FuncId> {
    let (program, bindings) = (cx.program(), cx.bindings());
    let home = homes.around(cx, id).skip(1).find(|&home| bindings.runs_at_most_once(program, home))?;
    let sees = |user: FuncId, owner: FuncId| homes.around(cx, user).any(|around| around == owner);
    let sees_class = |user: FuncId| match *layout {
        Layout::Instance(class, ..) => {
            let owner = cx.symbol(class).owner;
            bindings.runs_at_most_once(program, owner) && sees(user, owner)
        }
        _ => true,
    };
    sites.iter().all(|site| site.place.is_open() && sees(site.caller, home) && sees_class(site.caller)).then_some(home)
}

/// Whether the result of some call that runs often is used only for its fields.
fn pays(cx: &Context<'_>, sites: &[CallSite]) -> bool {
    let only_uses_fields = |site: &CallSite| {
        let (code, census) = (&cx.program().functions[site.caller], cx.bindings().census(site.caller));
        let takes_apart = |expr: ExprId| match &code[expr] {
            Expr::Member(member) => member.object == site.call,
            Expr::Assign { target: Target::Array(_) | Target::Object(_), value, .. } => *value == site.call,
            _ => store_in(code, expr).is_some_and(|(local, value)| {
                value == site.call && only_field_accesses(cx, site.caller, local.symbol).is_some()
            }),
        };
        site.may_repeat(cx) && census.outline.exprs.iter().any(|other| takes_apart(other.expr))
    };
    sites.len() <= MOST_CALLS && sites.iter().any(only_uses_fields)
}
