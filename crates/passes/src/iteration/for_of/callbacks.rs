//! The part of `for-of-lowering` that goes through a `Map` or a `Set` by its `forEach`.
//!
//! ```js
//! for (const size of sizes.values()) total += size;   →   sum = total;
//!                                                         sizes.forEach((size) => { sum += size; });
//!                                                         total = sum;
//! ```
//!
//! **Sound** because the heap analysis proves a real collection, whose `forEach` visits the same entries at the same
//! times as its iterators. The body never leaves the loop, other than by an exception that ends the function or that
//! finds none of its variables changed.
//!
//! **Pays** on an interpreter, where a call from a built-in costs much less than a step of an iterator and the object
//! that it gives. The callback works on copies, so that the rest of the function keeps its variables in registers.

use burnish_analysis::builtins::Builtin;
use burnish_analysis::{Flow, Traits};
use burnish_ir::shape::*;
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::collections::{Half, View, halves_read};
use crate::context::Context;
use crate::rewrite::hoisting::runs_once;
use crate::rewrite::stretches::{Survey, make_function, stays_within};

/// A larger body gains little by the step, and may lose more by reading its copies from a scope.
const LARGEST_BODY: u32 = 600;

struct Plan {
    view: View,
    /// The reads of the halves of an entry, if the entry itself is not needed.
    loads: Option<Vec<(ExprId, Half)>>,
    /// The variable of the loop, if it can be a parameter.
    own_item: Option<SymbolId>,
    /// The captured variables, which the callback uses as they are.
    shared: Vec<SymbolId>,
    /// The variables of which the callback gets a copy, and whether it changes each.
    copied: Vec<(SymbolId, bool)>,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.facts.knows_heap || cx.costs.slow_iterators.is_empty() || cx.program().edition < Edition::Es2015 {
        return;
    }
    for id in cx.functions() {
        if cx.bindings().census(id).traits.contains(Traits::LOOP) && cx.enter(id) && cx.is_open() {
            let mut plans = plan_innermost(cx);
            if plans.is_empty() {
                continue;
            }
            cx.rewrite_stmts(|cx, stmt, _| {
                let plan = plans.remove(&stmt)?;
                cx.rewrite(stmt, "turned a `for`-`of` loop into a call of `forEach`").then(|| plan.carry_out(cx, stmt))
            });
        }
    }
}

fn plan_innermost(cx: &mut Context<'_>) -> FxHashMap<StmtId, Plan> {
    let at_startup = runs_once(cx.program(), cx.bindings(), cx.id());
    let mut loops = Vec::new();
    for site in &cx.census().outline.blocks {
        let is_hot = site.place.is_open() && !site.place.is_cold() && (site.place.loops > 0 || !at_startup);
        for &stmt in cx[site.block].iter().filter(|_| is_hot) {
            if let Stmt::ForEach(each) = &cx[stmt]
                && let Some(view) =
                    View::of(cx, each.subject).filter(|view| cx.costs.slow_iterators.contains(view.kind))
            {
                loops.push((stmt, view));
            }
        }
    }
    if loops.is_empty() {
        return FxHashMap::default();
    }
    let flow = cx.flow();
    let carried = read_before_stored(&flow);
    let plan = |(stmt, view)| Some((stmt, Plan::of(cx, stmt, view, &carried)?));
    let mut plans: FxHashMap<StmtId, Plan> = loops.into_iter().filter_map(plan).collect();
    let planned: Vec<StmtId> = plans.keys().copied().collect();
    plans.retain(|&stmt, _| {
        let mut inner = Vec::new();
        blocks_of(&cx[stmt], |block| all_stmts(cx.function(), block, &mut inner));
        !inner.iter().any(|inner| planned.contains(inner))
    });
    plans
}

/// The variables that some path reads before any store. Of those that only a loop uses, these alone can carry a value
/// from one trip to the next.
fn read_before_stored(flow: &Flow) -> FxHashSet<SymbolId> {
    let mut found = FxHashSet::default();
    flow.for_each_read(|read, point| {
        let symbol = flow.value_read(read).map(|value| flow.symbol_of(value));
        let is_unsure = |ty: Type| ty.is_never() || ty.may_be(Kinds::UNASSIGNED);
        found.extend(symbol.filter(|&symbol| flow.type_at(symbol, point).is_none_or(is_unsure)));
    });
    found
}

impl Plan {
    fn of(cx: &Context<'_>, stmt: StmtId, view: View, carried: &FxHashSet<SymbolId>) -> Option<Self> {
        let (code, Stmt::ForEach(each)) = (cx.function(), &cx[stmt]) else { return None };
        let prototype = if view.kind == Proved::MAP { Builtin::MAP_PROTOTYPE } else { Builtin::SET_PROTOTYPE };
        let breaks = |stmt: &Stmt| matches!(stmt, Stmt::Break(label) if *label == each.label);
        let can_move = cx.has_plain_head(each)
            && cx.facts.trust.is_intact(prototype, "forEach")
            && stmt_is_within(code, stmt, LARGEST_BODY)
            && stays_within(code, &[stmt], false)
            && !any_stmt(code, each.body, &breaks);
        let item = each.target.symbol().filter(|_| can_move)?;
        let loads = halves_read(cx, stmt, item).filter(|_| view.half.is_none());

        let mut survey = Survey::of(code, &cx[each.body]);
        survey.note(code, &Part::Name(&Name::initialized(item), Access::Initialize));
        let (mut shared, mut copied) = (Vec::new(), Vec::new());
        for &(symbol, reads, writes, is_early) in &survey.uses {
            let (Symbol { owner, kind, .. }, usage) = (cx.symbol(symbol), cx.usage(symbol));
            let is_variable = matches!(kind, SymbolKind::Var | SymbolKind::Parameter);
            let is_inside = (reads, writes) == (usage.reads, usage.writes) && writes > 0;
            if *owner != cx.id() {
                continue;
            } else if matches!(kind, SymbolKind::Arguments | SymbolKind::OwnName) {
                return None;
            } else if !cx.model().is_private(symbol) {
                (is_variable || !is_inside).then(|| shared.push(symbol))?;
            } else if !is_inside || *kind == SymbolKind::Parameter || (is_variable && carried.contains(&symbol)) {
                let can_store = is_variable && !cx.census().traits.contains(Traits::TRY);
                let can_copy = (is_variable || !is_early) && (writes == 0 || can_store);
                can_copy.then(|| copied.push((symbol, writes > 0)))?;
            }
        }
        let is_own = cx.symbol(item).owner == cx.id()
            && cx.symbol(item).kind == SymbolKind::Var
            && !shared.contains(&item)
            && copied.iter().all(|copy| copy.0 != item);
        (!survey.is_tied).then_some(Self { view, loads, own_item: is_own.then_some(item), shared, copied })
    }

    fn carry_out(self, cx: &mut Context<'_>, stmt: StmtId) -> Vec<StmtId> {
        let Stmt::ForEach(each) = cx[stmt].clone() else { unreachable!("planned for such a loop") };
        let mut halves = ["value", "key"].map(|name| cx.named_temporary(name));
        if let Some((half, item)) = self.view.half.zip(self.own_item) {
            halves[usize::from(half == Half::Key)] = item;
        }
        let param = |half: Half| halves[usize::from(half == Half::Key)];
        self.loads.iter().flatten().for_each(|&(load, half)| cx[load] = Expr::Name(Name::initialized(param(half))));
        let takes_key = self.view.half != Some(Half::Value);
        let item = match self.view.half {
            Some(half) => cx.read(param(half)),
            None => {
                let pair = [Half::Key, Half::Value].map(|half| cx.read(param(half)));
                cx.expr(Expr::Array(pair.to_vec()))
            }
        };
        let trip = cx.trip(&each, item);
        let Stmt::Block { label: Some(label), body } = cx[trip] else { unreachable!("a trip is a labelled block") };
        if self.loads.is_some() || (self.view.half.is_some() && self.own_item.is_some()) {
            cx[body].remove(0);
        }
        let skips = any_stmt(cx.function(), body, &|stmt| matches!(stmt, Stmt::Break(it) if *it == label));
        let stmts = if skips { vec![trip] } else { cx[body].clone() };

        let (mut out, mut after, mut copies) = (Vec::new(), Vec::new(), Vec::new());
        let collection = cx.hold_in(self.view.collection, &mut out);
        for &(symbol, is_changed) in &self.copied {
            let (name, early) = (cx.symbol(symbol).name, matches!(cx.symbol(symbol).kind, SymbolKind::Var));
            let (copy, value) = (cx.temporary(name), cx.expr(Expr::Name(Name::Local(Local { symbol, early }))));
            out.push(cx.store_stmt(copy, value));
            if is_changed {
                let value = cx.read(copy);
                after.push(cx.store_stmt(symbol, value));
            }
            copies.push((symbol, copy));
        }

        let (from, callback) = (cx.id(), cx.new_function(FunctionKind::Arrow));
        let strictness = cx.function().flags & FunctionFlags::STRICT;
        let mut editor = Editor::new(cx.annotate(), callback);
        let mut copier = Copier::new(&mut editor, from);
        for (symbol, by) in copies.into_iter().chain(self.shared.iter().map(|&symbol| (symbol, symbol))) {
            copier.substitute(symbol, by);
        }
        let stmts = stmts.into_iter().map(|stmt| copier.stmt(stmt)).collect();
        let params: Vec<SymbolId> = halves[..=usize::from(takes_key)].iter().map(|&half| copier.symbol(half)).collect();
        make_function(&mut editor, params, strictness, stmts);

        let callback = cx.expr(Expr::Function(callback));
        let call = cx.call_method(collection, "forEach", vec![callback]);
        out.push(cx.expr_stmt(call));
        [out, after].concat()
    }
}
