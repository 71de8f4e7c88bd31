//! `closure-hoisting`: an inner function that is only called is made once, outside, and is passed what it captured.
//!
//! ```js
//! function score(a, b) {                           var weigh = function (x, a) { return x > a ? x - a : 0; };
//!   function weigh(x) { return x > a ? x - a : 0; }   →
//!   return weigh(b) + weigh(3);                    function score(a, b) { return weigh(b, a) + weigh(3, a); }
//! }
//! ```
//!
//! **Sound** because nothing sees the function's identity, and what it captured cannot change while it runs: only
//! the outer function stores to those variables, and the inner one neither suspends nor makes closures.
//!
//! **Pays** by a closure, and often a heap scope, on each call of the outer function.

use burnish_analysis::Traits;
use burnish_ir::*;

use crate::context::{Context, is_open};
use crate::rewrite::calls::{CallSite, known_calls};
use crate::rewrite::hoisting::{Homes, runs_once};
use crate::signatures::rewriter::append_parameters;

const MOST_CAPTURED: usize = 4;

struct Plan {
    home: FuncId,
    holder: SymbolId,
    captured: Vec<SymbolId>,
}

pub fn run(cx: &mut Context<'_>) {
    let homes = Homes::new(cx);
    let is_inner = |cx: &Context<'_>, id| {
        let info = cx.bindings().info(id);
        info.census.children.is_empty()
            && info.parent.is_some_and(|parent| !runs_once(cx.program(), cx.bindings(), parent))
    };
    let plans: Vec<_> = known_calls(cx, is_inner)
        .into_iter()
        .filter_map(|(id, sites)| Some((id, plan(cx, &homes, id, &sites)?, sites)))
        .collect();
    let mut stores: Vec<(FuncId, SymbolId, FuncId)> = Vec::new();
    let mut edits = Vec::new();
    for (id, Plan { home, holder, captured }, sites) in plans {
        if !cx.enter(id) || !cx.rewrite(id, "hoisted {} out of the function that calls it") {
            continue;
        }
        let (name, count) = (cx.symbol(holder).name, cx.function().params.len());
        let variable = cx.variable_of(home, name);
        let names = captured.iter().map(|&symbol| cx.symbol(symbol).name).collect();
        let params = append_parameters(cx, names);
        cx.rename(|symbol| captured.iter().position(|&other| other == symbol).map(|index| params[index]));
        let passed = |site: CallSite| if site.caller == id { params.clone() } else { captured.clone() };
        edits.extend(sites.into_iter().map(|site| (site.location(), (variable, count, passed(site)))));
        stores.push((home, variable, id));
    }
    // The copies are made last, and the originals must stay in the tree until then.
    cx.edit_each(edits, |cx, expr, (variable, count, captured)| {
        let Expr::Call(mut call) = cx[expr].clone() else { unreachable!("known calls are plain") };
        call.args.resize_with(*count, || cx.expr(Expr::UNDEFINED));
        call.args.extend(captured.iter().map(|&symbol| cx.read(symbol)));
        call.callee = Callee::Value(cx.read(*variable));
        cx[expr] = Expr::Call(call);
    });
    let mut hoisted = crate::rewrite::hoisting::Hoisted::default();
    for (home, variable, id) in stores {
        hoisted.fill(home, variable, move |cx| {
            let copy = Copier::new(cx, home).function(id);
            cx.expr(Expr::Function(copy))
        });
    }
    hoisted.store(cx);
}

fn plan(cx: &Context<'_>, homes: &Homes, id: FuncId, sites: &[CallSite]) -> Option<Plan> {
    let (program, bindings) = (cx.program(), cx.bindings());
    let (function, info) = (&program.functions[id], bindings.info(id));
    let (parent, holder) = (info.parent?, bindings.holder(program, id)?);
    let home = homes.best(cx, parent, false)?;
    let is_movable = is_open(function)
        && function.has_simple_params()
        && function.own_name.is_none_or(|name| cx.usage(name).reads == 0)
        && !function.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR)
        && !info.census.traits.intersects(
            Traits::RECEIVER | Traits::PRIVATE_NAME | Traits::ANCHORED_NAME | Traits::UNIQUE_SITE | Traits::KEPT,
        )
        && cx.usage(holder).early == 0;
    let can_extend = |site: &CallSite| {
        [parent, id].contains(&site.caller) && site.place.is_open() && site.args(program).len() <= function.params.len()
    };
    let mut captured = Vec::new();
    for entry in info.census.uses.iter().filter(|entry| entry.foreign && entry.symbol != holder) {
        let Symbol { owner, pins, .. } = *cx.symbol(entry.symbol);
        let is_passed =
            owner == parent && pins.is_empty() && !entry.early && cx.usage(entry.symbol).foreign_writes == 0;
        let is_seen = bindings.info(owner).depth < bindings.info(home).depth
            || (owner == home && bindings.is_function_wide(program, entry.symbol));
        // A function that is passed along could not be hoisted itself.
        let can_pass = is_passed
            && bindings.is_function_wide(program, entry.symbol)
            && bindings.function_in(program, entry.symbol).is_none();
        if can_pass {
            captured.push(entry.symbol);
        } else if !is_seen {
            return None;
        }
    }
    (is_movable && captured.len() <= MOST_CAPTURED && sites.iter().all(can_extend)).then_some(Plan {
        home,
        holder,
        captured,
    })
}
