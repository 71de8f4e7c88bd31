//! Which calls can be inlined, and which of those are worth it.

use burnish_analysis::{Child, Place, Site, Traits, Within};
use burnish_ir::shape::{any_stmt, has_spread};
use burnish_ir::*;

use super::splice;
use crate::context::Context;
use crate::context::costs::Costs;
use crate::rewrite::calls::CallSite;
use crate::rewrite::hoisting::runs_once;
use crate::variables::trip_scopes::has_implicit_bindings;

/// No callee is inlined that is larger than this, with the functions in it.
const LARGEST: u32 = 2000;
/// No module joins a function that has this many variables, since engines search through them as they parse.
const MOST_VARIABLES: usize = 3000;
/// Engines give up on code that nests about a thousand levels deep.
const DEEPEST: u8 = 120;
/// A function may grow by `GROWTH_FACTOR` nodes for each that it had, plus `GROWTH_ALLOWANCE`.
const GROWTH_FACTOR: u32 = 2;
const GROWTH_ALLOWANCE: u32 = 500;
/// Each local makes every call of a function slower, so a callee that may not run brings no more than this.
const MOST_CONDITIONAL_LOCALS: usize = 10;
/// With a profile, a call counts as one that may not run if it runs in less than this share of its caller's calls.
const CONDITIONAL_SHARE: f32 = 0.3;
/// A callee that evaluates fewer expressions than this in an average call is inlined even into a large caller.
const BRIEF_STEPS: f32 = 100.0;

/// The calls in the current function that should be inlined, in the order of evaluation, each with its callee.
pub fn calls_to_inline(cx: &mut Context<'_>) -> Vec<(Site, FuncId)> {
    let (id, mut chosen, mut copied) = (cx.id(), Vec::new(), 0);
    cx.growth.grow_to(id.index() + 1);
    let allowance = cx.census().size.saturating_sub(cx.growth[id]) * GROWTH_FACTOR + GROWTH_ALLOWANCE;
    for site in cx.sites().filter(|site| site.place.is_open()) {
        let named = match &cx[site.expr] {
            Expr::Call(call) => cx.model().possible_callee(&call.callee),
            Expr::Member(_) if cx.facts.knows_heap => None,
            _ => continue,
        };
        let Some(callee) = named.or_else(|| cx.model().function_run_by(site.expr)) else { continue };
        let suspends = cx.program().functions[callee].is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR);
        let obstacle = || if suspends { Some("not inlined: {} can suspend") } else { obstacle(cx, site, callee) };
        let verdict = growth_if_worthwhile(cx, site, callee).and_then(|growth| obstacle().map_or(Ok(growth), Err));
        let pays = |growth| growth == 0 || cx.growth[id] + growth <= allowance * limit_factor(cx, site.place);
        match verdict.map(|growth| (growth, nodes_copied(cx, callee))) {
            Ok((growth, nodes)) if pays(growth) && (nodes == 0 || copied + nodes <= cx.room(site.place)) => {
                cx.growth[id] += growth;
                copied += nodes;
                chosen.push((site, callee));
            }
            Ok(_) => cx.missed(site.expr, "not inlined: {} would make its caller too large"),
            Err(reason) => cx.missed(site.expr, reason),
        }
    }
    chosen
}

/// What inlining a function takes from the budget: nothing if it is sure to be gone afterwards.
pub fn nodes_copied(cx: &Context<'_>, callee: FuncId) -> u32 {
    if is_only_call(cx, callee) { 0 } else { cx.deep_size(callee) }
}

fn is_only_call(cx: &Context<'_>, callee: FuncId) -> bool {
    let (program, bindings) = (cx.program(), cx.bindings());
    bindings.is_only_called(program, callee)
        && bindings.holder(program, callee).is_none_or(|holder| cx.usage(holder).calls == 1)
}

/// Whether any of `sites`, which are all the calls of `id`, is unlikely ever to be inlined.
pub fn stays_a_call(cx: &Context<'_>, id: FuncId, sites: &[CallSite]) -> bool {
    let (size, costs) = (cx.bindings().census(id).size, &cx.costs);
    sites.iter().any(|site| {
        let limit = costs.inline_in_loop.max(if sites.len() == 1 { costs.inline_sole_in_loop } else { 0 });
        size > limit || cx.bindings().ancestors(site.caller).any(|around| around == id)
    })
}

/// By how much the program grows, if the call is worth inlining.
fn growth_if_worthwhile(cx: &Context<'_>, site: Site, callee: FuncId) -> Result<u32, &'static str> {
    const TOO_LARGE: &str = "not inlined: {} is too large for how often it is likely to run";
    let (bindings, costs) = (cx.bindings(), &cx.costs);
    let (annotations, args) =
        if let Expr::Call(call) = &cx[site.expr] { (call.annotations, call.args.len()) } else { Default::default() };
    if is_module(cx, site, callee, annotations) {
        return Ok(0);
    }
    let size = bindings
        .nested(callee)
        .try_fold(0, |size, id| Some(size + bindings.census(id).size).filter(|&size| size <= LARGEST))
        .ok_or(TOO_LARGE)?;
    let (census, is_sole) = (bindings.census(callee), is_only_call(cx, callee) || cx.called_once.contains(&callee));
    let growth = if is_sole { 0 } else { size };
    if census.outline.exprs.iter().any(|inner| inner.place.depth.saturating_add(site.place.depth) > DEEPEST) {
        return Err("not inlined: {} would nest too deeply");
    }
    if annotations.contains(Annotations::NO_INLINE) {
        return Err("not inlined: {} is annotated so");
    }
    if costs.keeps_size && !annotations.contains(Annotations::INLINE) && !may_inline_at_same_size(cx, site, callee) {
        return Err("not inlined: {} is not known to be hot, and the code is to keep its size");
    }
    if !cx.is_all_for_size && (cx.is_enabling_call)(cx, site, callee) {
        return Ok(0);
    }
    // Inlining would lose the `@__PURE__` annotation, by which the call can still be dropped, here or by a bundler.
    if cx.model().is_annotated_pure(site.expr)
        && site.place.loops == 0
        && runs_once(cx.program(), bindings, cx.id())
        && !costs.for_size
    {
        return Err("not inlined: {} is annotated as pure, and runs once");
    }
    if annotations.intersects(Annotations::INLINE | Annotations::MEANT_TO_INLINE) || size <= costs.inline_tiny {
        return Ok(growth);
    }
    let locals = census.uses.iter().filter(|entry| !entry.foreign).count();
    if cx.function().is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR) && site.place.loops == 0 && locals > args {
        return Err("not inlined: {} has locals that would stay alive while its caller waits");
    }
    if costs.for_size {
        let is_expression = splice::is_expression(&cx.program().functions[callee]);
        let is_no_longer =
            is_expression && size as usize <= args + 2 && census.uses.iter().all(|entry| entry.reads <= 1);
        return (is_no_longer || (is_sole && is_expression)).then_some(0).ok_or(TOO_LARGE);
    }
    let calls_back = calls_back(cx, callee);
    // The profile may show that a call outside any loop is hot, or that one inside is not.
    let in_loop = site.place.is_frequent()
        || (site.place.loops > 0 && census.traits.contains(Traits::LOOP))
        || (calls_back && cx.facts.knows_heap && has_hot_code(cx, callee));
    let at_startup = runs_once(cx.program(), bindings, cx.id());
    // The closures of code that runs once can be inlined themselves.
    let frees_closures = is_sole && !census.children.is_empty() && bindings.runs_at_most_once(cx.program(), cx.id());
    // A call that the profile shows not to be hot may still keep an object from becoming variables in hot code.
    let is_counted = site.place.within.contains(Within::COUNTED);
    let is_seldom = match is_counted && cx.facts.knows_heap {
        true => !site.place.is_hot() && !is_sole && !in_loop && !hands_on_new_object(cx, site),
        false => site.place.is_cold(),
    };
    if is_seldom || (at_startup && !in_loop && !frees_closures) {
        return Err("not inlined: {} seldom runs");
    }
    if !is_sole && !in_loop && makes_closures_for_others(cx, callee) {
        return Err("not inlined: {} mostly makes closures, which would only be copied");
    }
    let is_entered_once = at_startup || bindings.runs_at_most_once(cx.program(), cx.id());
    if is_entered_once && census.traits.contains(Traits::LOOP) && !costs.loops_in_startup_code {
        return Err("not inlined: {} has a loop, which is compiled better in a function of its own");
    }
    let is_too_large_for_loops = cx.census().size + size > costs.largest_loop_function;
    if census.traits.contains(Traits::LOOP) && !calls_back && is_too_large_for_loops && !is_brief(cx, callee) {
        return Err("not inlined: {} has a loop, which runs faster in a small function");
    }
    let is_conditional =
        (!in_loop && site.place.within.contains(Within::BRANCH)) || cx.runs_in_fewer_than(site.expr, CONDITIONAL_SHARE);
    if costs.frames_cost && is_conditional && locals > MOST_CONDITIONAL_LOCALS {
        return Err("not inlined: {} has many locals, and may not run");
    }
    if site.place.loops == 0 && site.place.within.contains(Within::BRANCH) && outgrows_its_callers(cx, size) {
        return Err("not inlined: {} may not run, and its caller is better inlined as it is");
    }
    let limit = if in_loop { costs.inline_in_loop * limit_factor(cx, site.place) } else { costs.inline_small };
    let sole_limit = if in_loop { costs.inline_sole_in_loop } else { costs.inline_sole };
    let is_hot_enough = cx.is_hot_enough_for(site.expr, size) || calls_back || hands_on_new_object(cx, site);
    ((size <= limit && (is_sole || is_hot_enough)) || (is_sole && size <= sole_limit))
        .then_some(growth)
        .ok_or(TOO_LARGE)
}

/// Whether a call takes an object or a closure that the current function may have made.
fn hands_on_new_object(cx: &Context<'_>, site: Site) -> bool {
    let is_new = |value: ExprId| {
        let is_local = |symbol| cx.symbol(symbol).owner == cx.id() && cx.symbol(symbol).kind != SymbolKind::Parameter;
        cx.type_of(value).may_be(Kinds::ANY_OBJECT)
            && cx.function().is_proved(value, Proved::NON_ESCAPING)
            && cx[value].symbol().map_or(!matches!(cx[value], Expr::Member(_) | Expr::This { .. }), is_local)
    };
    let args = if let Expr::Call(call) = &cx[site.expr] { &call.args[..] } else { &[] };
    args.iter().copied().chain(cx[site.expr].member().map(|member| member.object)).any(is_new)
}

/// Whether a call may be inlined under `--keep-size`. Most loops of an application go through a few items, so with no
/// profile only those that compute are taken to be hot: the callee is small, does arithmetic and calls nothing.
fn may_inline_at_same_size(cx: &Context<'_>, site: Site, callee: FuncId) -> bool {
    let (code, census) = (&cx.program().functions[callee], cx.bindings().census(callee));
    let computes = |inner: &Site| match code[inner.expr] {
        Expr::Binary(op, ..) => !op.is_equality() && !matches!(op, BinaryOp::In | BinaryOp::Instanceof),
        _ => false,
    };
    site.place.is_hot()
        || (site.place.is_frequent()
            && census.size <= cx.costs.inline_in_loop
            && census.outline.exprs.iter().any(computes)
            && !census.traits.contains(Traits::CALL))
}

/// Whether `callee` is the body of a module. That moves to its only call whatever its size, so that its methods and
/// those of other modules share a scope.
fn is_module(cx: &Context<'_>, site: Site, callee: FuncId, annotations: Annotations) -> bool {
    let is_wanted = annotations == Annotations::MEANT_TO_INLINE
        || (annotations.is_empty() && (cx.is_enabling_call)(cx, site, callee));
    let is_module = is_wanted
        && !cx.is_all_for_size
        && cx.facts.knows_heap
        && cx.bindings().runs_at_most_once(cx.program(), callee);
    let census = cx.bindings().census(callee);
    let is_shallow =
        || census.outline.exprs.iter().all(|inner| inner.place.depth.saturating_add(site.place.depth) <= DEEPEST);
    is_module && is_shallow() && cx.census().uses.len() + census.uses.len() <= MOST_VARIABLES
}

/// Whether the profile shows that a call of a function does so little that the call itself is much of its cost.
fn is_brief(cx: &Context<'_>, id: FuncId) -> bool {
    let (code, sites) = (&cx.program().functions[id], &cx.bindings().census(id).outline.exprs);
    let steps = || sites.iter().filter_map(|site| code.runs(site.expr).get()).sum::<f32>();
    code.calls.get().is_some_and(|calls| steps() < calls * BRIEF_STEPS)
}

/// The factor by which the limits on size are multiplied at `place`.
fn limit_factor(cx: &Context<'_>, place: Place) -> u32 {
    if place.is_hot() { cx.costs.inline_hot_factor } else { 1 }
}

/// Whether a function, or a closure in it, calls one of its own variables, as it would a callback.
fn calls_back(cx: &Context<'_>, id: FuncId) -> bool {
    cx.bindings().census(id).uses.iter().any(|entry| !entry.foreign && cx.usage(entry.symbol).calls > 0)
}

pub fn has_hot_code(cx: &Context<'_>, id: FuncId) -> bool {
    let is_hot = |inner| cx.bindings().census(inner).outline.exprs.iter().any(|site| site.place.is_hot());
    cx.hints().is_some() && cx.bindings().nested(id).any(is_hot)
}

/// Whether the current function is small enough to be inlined at its several calls, or at those in loops, but would not
/// be if it grew by `growth`.
fn outgrows_its_callers(cx: &Context<'_>, growth: u32) -> bool {
    let (size, Costs { inline_small, inline_in_loop, .. }) = (cx.census().size, cx.costs);
    let outgrows = (size <= inline_small / 2 && size + growth > inline_small)
        || (size <= inline_in_loop && size + growth > inline_in_loop && growth > inline_small / 2);
    outgrows && cx.bindings().is_only_called(cx.program(), cx.id()) && !is_only_call(cx, cx.id())
}

/// Whether most of a function's code is in the closures that it makes.
fn makes_closures_for_others(cx: &Context<'_>, id: FuncId) -> bool {
    let bindings = cx.bindings();
    bindings.nested(id).skip(1).map(|inner| bindings.census(inner).size).sum::<u32>() > bindings.census(id).size
}

/// The reason why inlining `id` at `site` would be wrong, if there is one.
pub fn obstacle(cx: &Context<'_>, site: Site, id: FuncId) -> Option<&'static str> {
    let (model, member) = (cx.model(), cx[site.expr].member());
    let (is_named, args) = match &cx[site.expr] {
        Expr::Call(call) => (model.callee(&call.callee).is_some(), &call.args[..]),
        _ => (false, &[][..]),
    };
    if model.function_run_by(site.expr) != Some(id) {
        Some("not inlined: {} may be called before it is assigned")
    } else if has_spread(cx.function(), args) || member.is_some_and(|member| matches!(member.key, Key::Computed(_))) {
        Some("not inlined: {} has a spread or a computed name")
    } else if !is_named && !shares_outer_variables(cx, id) {
        Some("not inlined: {} may be a closure over other variables than those in scope here")
    } else {
        obstacle_in_body(cx, site, id, member.is_some())
    }
}

/// Why a function's code cannot stand at a site from which it is called, with a receiver or without.
pub fn obstacle_in_body(cx: &Context<'_>, site: Site, id: FuncId, has_receiver: bool) -> Option<&'static str> {
    if cx.keeps_frames {
        return Some("not inlined: {} must keep its stack frame");
    }
    let (program, bindings) = (cx.program(), cx.bindings());
    let (callee, traits, deep) = (&program.functions[id], bindings.census(id).traits, bindings.deep_traits(id));
    let own_uses = || bindings.census(id).uses.iter().filter(|entry| !entry.foreign);
    let closed = FunctionFlags::FIXED_SCOPES | FunctionFlags::VERBATIM | FunctionFlags::ISOLATED;
    let names = [callee.own_name, bindings.holder(program, id)];
    let uses_itself = bindings
        .nested(id)
        .flat_map(|id| &bindings.census(id).uses)
        .any(|entry| names.contains(&Some(entry.symbol)) && (entry.reads > 0 || cx.usage(entry.symbol).writes > 1));
    let changes_mode = callee.is(FunctionFlags::STRICT) != cx.function().is(FunctionFlags::STRICT);
    let calls_callee = |inner: FuncId| {
        let (code, sites) = (&program.functions[inner], &bindings.census(inner).outline.exprs);
        sites.iter().any(|site| code.heap_facts(site.expr).target == Some(id))
    };
    let calls_itself = bindings.ancestors(cx.id()).any(|around| around == id) || bindings.nested(id).any(calls_callee);
    let keeps_trip_scope = bindings
        .nested(id)
        .flat_map(|id| &bindings.census(id).uses)
        .map(|entry| cx.symbol(entry.symbol))
        .any(|symbol| symbol.pins.contains(Pins::CAPTURED) && Some(symbol.owner) == bindings.info(id).parent);
    let uses_receiver = bindings.uses_receiver(program, id);
    let keeps_receiver = if callee.kind == FunctionKind::Arrow {
        bindings.receiver_owner(program, id) == bindings.receiver_owner(program, cx.id())
    } else {
        has_receiver && !deep.contains(Traits::HOME)
    };
    let lends_receiver = has_receiver
        && bindings.census(id).children.iter().any(|child| {
            program.functions[child.function].kind == FunctionKind::Arrow
                && bindings.uses_receiver(program, child.function)
        });
    let captures = lends_receiver || bindings.captured(program, id).next().is_some();
    // Inlining turns `function f() { … f() … }` into `f = function () { … f() … }`, whose text no longer binds `f`.
    let declares_leaking_recursion = bindings.census(id).children.iter().any(|child| {
        let names_itself = |name| {
            bindings.nested(child.function).flat_map(|id| &bindings.census(id).uses).any(|entry| entry.symbol == name)
        };
        !bindings.is_only_called(program, child.function)
            && !program.functions[child.function].is(FunctionFlags::NON_ESCAPING)
            && callee[callee.body]
                .iter()
                .any(|&stmt| matches!(callee[stmt], Stmt::Function(_, function) if function == child.function))
            && bindings.holder(program, child.function).is_some_and(names_itself)
    });
    let is_return = |stmt: &Stmt| matches!(stmt, Stmt::Return(_));
    let has_return = |block| any_stmt(callee, block, &is_return);
    let overrides_result = |stmt: &Stmt| matches!(stmt, Stmt::Try(it) if it.finalizer.is_some_and(has_return));
    let is_repeated_or_conditional =
        site.place.loops > 0 || (site.place.within.contains(Within::BRANCH) && cx.costs.eager_scopes);
    Some(if uses_itself || calls_itself {
        "not inlined: {} is recursive"
    } else if callee.arguments.is_some() {
        "not inlined: {} uses `arguments`"
    } else if cx.function().is(closed)
        || bindings.nested(id).any(|id| program.functions[id].is(closed))
        || !callee.pinned_vars.is_empty()
    {
        "not inlined: {} is bound to its place by `eval`, `with` or a directive"
    } else if deep.intersects(Traits::ANCHORED_NAME | Traits::KEPT) || !sees_free_variables(cx, id) {
        "not inlined: {} uses a name that may mean something else here"
    } else if uses_receiver && !keeps_receiver {
        "not inlined: {} has its own `this`"
    } else if deep.contains(Traits::PRIVATE_NAME) && !sees_private_names(cx, id) {
        "not inlined: {} uses a private name"
    } else if deep.contains(Traits::UNIQUE_SITE) && !is_only_call(cx, id) {
        "not inlined: {} has a tagged template or an `import()`"
    } else if changes_mode
        && depends_on_mode(
            cx,
            id,
            cx.function().is_proved(site.expr, Proved::STORES_SUCCEED)
                && cx.model().function_run_by(site.expr) == Some(id),
        )
    {
        "not inlined: {} differs from its caller in strictness"
    } else if traits.contains(Traits::CLEANUP) && any_stmt(callee, callee.body, &overrides_result) {
        "not inlined: {} returns from a `finally`"
    } else if declares_leaking_recursion {
        "not inlined: {} declares a recursive function that may be sent as text"
    } else if (captures && is_repeated_or_conditional) || (site.place.loops > 0 && has_implicit_bindings(cx, id)) {
        "not inlined: {} makes closures that need a scope for each call"
    } else if keeps_trip_scope {
        "not inlined: {} is what gives each trip of its loop a scope on Hermes"
    } else if own_uses().any(|entry| entry.early && cx.symbol(entry.symbol).kind == SymbolKind::Parameter)
        || (captures && !callee.has_simple_params())
    {
        "not inlined: {} has parameters that may be read before they are set"
    } else {
        return None;
    })
}

/// Whether strict and sloppy code differ for this function. A store to a plain property cannot fail in either.
pub fn depends_on_mode(cx: &Context<'_>, id: FuncId, stores_succeed: bool) -> bool {
    let (code, census) = (&cx.program().functions[id], cx.bindings().census(id));
    // `f.caller` tells a strict caller from a sloppy one.
    let may_ask_for_caller = cx.program().atoms.find("caller").is_some() && census.traits.contains(Traits::CALL);
    let may_fail = |site: &Site| match &code[site.expr] {
        Expr::Assign { target: Target::Member(_), .. } | Expr::Update { target: Target::Member(_), .. } => {
            !stores_succeed && !code.is_proved(site.expr, Proved::PLAIN)
        }
        _ => false,
    };
    // A closure with simple parameters can be given `"use strict"`, but nothing can make one sloppy in strict code.
    let can_say_its_mode = |child: &Child| {
        code.is(FunctionFlags::STRICT)
            && (child.class.is_some() || cx.program().functions[child.function].has_simple_params())
    };
    may_ask_for_caller
        || census.traits.contains(Traits::MODE_DEPENDENT)
        || census.outline.exprs.iter().any(may_fail)
        || !census.children.iter().all(can_say_its_mode)
}

fn sees_private_names(cx: &Context<'_>, id: FuncId) -> bool {
    let (bindings, info) = (cx.bindings(), cx.bindings().info(id));
    let is_in_same_class =
        |around: FuncId| (bindings.info(around).parent, bindings.info(around).class) == (info.parent, info.class);
    if info.class.is_some() {
        // A class in between could hide those of an outer class.
        bindings.ancestors(cx.id()).find(|&around| bindings.info(around).class.is_some()).is_some_and(is_in_same_class)
    } else {
        info.parent == Some(cx.id()) && info.place.is_open()
    }
}

/// Whether all closures of `id` capture the same outer variables, and the current function can name those.
pub fn shares_outer_variables(cx: &Context<'_>, id: FuncId) -> bool {
    shares_outer_variables_but(cx, id, None)
}

/// Like [`shares_outer_variables`], for a caller that will put another variable in the place of `replaced`.
pub fn shares_outer_variables_but(cx: &Context<'_>, id: FuncId, replaced: Option<SymbolId>) -> bool {
    let (program, bindings) = (cx.program(), cx.bindings());
    let depth = bindings.info(id).depth;
    let is_visible = |owner: FuncId| {
        let mut around = bindings.ancestors(cx.id()).take_while(|&around| around != owner);
        around.all(|around| {
            bindings.info(around).parent.is_some() && !bindings.info(around).place.within.contains(Within::SIGNATURE)
        })
    };
    let mut outer = bindings
        .nested(id)
        .flat_map(|id| &bindings.census(id).uses)
        .filter(|entry| bindings.info(cx.symbol(entry.symbol).owner).depth < depth && Some(entry.symbol) != replaced);
    let borrows_receiver = program.functions[id].kind == FunctionKind::Arrow && bindings.uses_receiver(program, id);
    !borrows_receiver
        && outer.all(|entry| {
            let owner = cx.symbol(entry.symbol).owner;
            bindings.runs_at_most_once(program, owner)
                && bindings.is_function_wide(program, entry.symbol)
                && is_visible(owner)
        })
}

/// Whether wherever the callee can be named, the variables that it captures can be, and are the same ones.
fn sees_free_variables(cx: &Context<'_>, id: FuncId) -> bool {
    let (program, bindings) = (cx.program(), cx.bindings());
    let info = bindings.info(id);
    let Some(holder) = bindings.holder(program, id) else { return true };
    let is_scoped = cx.symbol(holder).kind != SymbolKind::Var && !info.place.within.contains(Within::LOOP_INIT);
    let uses = bindings.nested(id).flat_map(|id| &bindings.census(id).uses);
    is_scoped
        || uses
            .filter(|entry| Some(cx.symbol(entry.symbol).owner) == info.parent)
            .all(|entry| bindings.is_function_wide(program, entry.symbol))
}
