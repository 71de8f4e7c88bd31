//! `loop-fusion`: an array that one loop fills and the next only goes through is never made.
//!
//! ```js
//! list = []; for (…) if (ok) list[list.length] = a;             sum = 0;
//! sum = 0; for (i = 0; i < list.length; i++) sum += list[i];  →  for (…) if (ok) sum += a;
//! ```
//!
//! **Sound** because nothing else uses the array, and the effect model lets the second loop's body, and the statements
//! between the loops, trade places with all of the first loop. Appending to an array that is still being built counts
//! as a store to its variable, since no other code has it yet.
//!
//! **Pays** by the array, by a loop, and because the items can then be replaced by their fields. It joins a chain such
//! as `filter`, `map` and `reduce`, once each has become a loop.

use burnish_analysis::{Effect, Effects, Stored};
use burnish_ir::shape::*;
use burnish_ir::*;

use crate::context::Context;

const LARGEST_LOOP: u32 = 1000;
/// How many statements may lie between the literal and the second loop.
const WINDOW: usize = 24;

/// `for (; index < limit; index++) body`.
#[derive(Clone, Copy)]
struct Consumer {
    each: Loop,
    index: SymbolId,
    limit: ExprId,
}

struct Plan {
    /// Positions in the block: of the literal, the first loop, the store of the length if there is one, and the second
    /// loop.
    literal: usize,
    producer: usize,
    length: Option<usize>,
    consumer: (usize, Consumer),
    append: (StmtId, ExprId),
    loads: Vec<ExprId>,
    /// The statements between the loops which go before the first.
    early: Vec<StmtId>,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.has_open_blocks() || !cx.facts.knows_heap {
        return;
    }
    cx.rewrite_blocks(|cx, _, stmts, out| {
        out.extend(stmts);
        // The counts of uses are out of date for the loops that have been fused, so the search resumes after them.
        let mut start = 0;
        while start < out.len() {
            match plan(cx, out, start) {
                Some(plan) if cx.rewrite(out[plan.consumer.0], "fused a loop with the one that fills its array") => {
                    start = fuse(cx, out, plan)
                }
                _ => start += 1,
            }
        }
    });
}

fn stored(cx: &Context<'_>, stmt: StmtId) -> Option<(SymbolId, ExprId)> {
    let (Local { symbol, .. }, value) = store_in(cx.function(), expr_of(cx.function(), stmt)?)?;
    (cx.symbol(symbol).kind == SymbolKind::Var && cx.model().is_private(symbol)).then_some((symbol, value))
}

/// The variable in which a statement stores a new, empty array, as its only store.
fn builder(cx: &Context<'_>, stmt: StmtId) -> Option<SymbolId> {
    let (array, _) =
        stored(cx, stmt).filter(|&(_, value)| matches!(&cx[value], Expr::Array(items) if items.is_empty()))?;
    (cx.usage(array).writes == 1).then_some(array)
}

fn reads_in(cx: &Context<'_>, stmt: StmtId, symbol: SymbolId) -> u32 {
    let mut count = 0;
    cx.function().walk_stmt(stmt, &mut |part| {
        count += u32::from(matches!(*part, Part::Name(name, access) if access.reads() && name.symbol() == Some(symbol)))
    });
    count
}

/// The value that an expression adds to the end of this array, and how often it reads the variable to do so.
fn appended(cx: &Context<'_>, expr: ExprId, array: SymbolId) -> Option<(ExprId, u32)> {
    if cx[cx[expr].member()?.object].symbol() != Some(array) {
        return None;
    }
    match (&cx[expr], method_call(cx.function(), expr)) {
        (&Expr::Assign { value, .. }, _) if cx.model().appends(expr) => Some((value, 2)),
        (_, Some((_, name, &[value]))) if &cx.program().atoms[name] == "push" => Some((value, 1)),
        _ => None,
    }
}

/// The statements in a loop that append to an array, if it does nothing else with the array.
fn appends_in(cx: &Context<'_>, each: StmtId, array: SymbolId) -> Option<Vec<(StmtId, ExprId)>> {
    let (mut stmts, mut appends, mut reads) = (Vec::new(), Vec::new(), 0);
    let Stmt::Loop(Loop { body, .. }) = cx[each] else { return None };
    all_stmts(cx.function(), body, &mut stmts);
    let is_head = |stmt: StmtId| {
        stmts.iter().any(|&outer| matches!(cx[outer], Stmt::Loop(inner) if cx[inner.init].contains(&stmt)))
    };
    for &stmt in &stmts {
        if let Some((value, count)) = expr_of(cx.function(), stmt).and_then(|expr| appended(cx, expr, array))
            && !is_head(stmt)
        {
            appends.push((stmt, value));
            reads += count;
        }
    }
    (reads == reads_in(cx, each, array)).then_some(appends)
}

fn is_length(cx: &Context<'_>, expr: ExprId, array: SymbolId) -> bool {
    let Expr::Member(Member { object, key: Key::Name(Atom::LENGTH) }) = cx[expr] else { return false };
    cx[object].symbol() == Some(array)
}

fn consumer(cx: &Context<'_>, stmt: StmtId) -> Option<Consumer> {
    let Stmt::Loop(each @ Loop { test: Some(test), update: Some(update), .. }) = cx[stmt] else { return None };
    let (&Expr::Binary(BinaryOp::Lt, left, limit), Expr::Update { op: UpdateOp::Increment, target, .. }) =
        (&cx[test], &cx[update])
    else {
        return None;
    };
    let index = cx[left].symbol().filter(|&index| target.symbol() == Some(index) && cx.usage(index).writes == 2)?;
    let stops = |stmt: &Stmt| matches!(stmt, Stmt::Break(label) if *label == each.label);
    (cx[each.init].is_empty() && !any_stmt(cx.function(), each.body, &stops)).then_some(Consumer { each, index, limit })
}

fn plan(cx: &Context<'_>, stmts: &[StmtId], literal: usize) -> Option<Plan> {
    let array = builder(cx, stmts[literal])?;
    let window = literal + 1..stmts.len().min(literal + WINDOW);
    let near = window.take_while(|&at| stmt_is_within(cx.function(), stmts[at], LARGEST_LOOP));
    let users: Vec<usize> = near.filter(|&at| reads_in(cx, stmts[at], array) > 0).collect();
    if users.iter().map(|&at| reads_in(cx, stmts[at], array)).sum::<u32>() != cx.usage(array).reads {
        return None;
    }
    let (producer, length, last) = match users[..] {
        [producer, last] => (producer, None, last),
        [producer, length, last] => (producer, Some(length), last),
        _ => return None,
    };
    let (&[append], consumer) = (&appends_in(cx, stmts[producer], array)?[..], consumer(cx, stmts[last])?) else {
        return None;
    };
    let counts_all = match length {
        Some(at) => stored(cx, stmts[at]).is_some_and(|(limit, value)| {
            let usage = cx.usage(limit);
            is_length(cx, value, array)
                && cx[consumer.limit].symbol() == Some(limit)
                && (usage.reads, usage.writes) == (1, 1)
        }),
        None => is_length(cx, consumer.limit, array),
    };
    let is_zero = |&stmt: &StmtId| {
        stored(cx, stmt).is_some_and(|(symbol, value)| {
            symbol == consumer.index && cx[value].literal().and_then(Value::as_int32) == Some(0)
        })
    };
    let is_item = |&expr: &ExprId| {
        let Expr::Member(Member { object, key: Key::Computed(key) }) = cx[expr] else { return false };
        cx[object].symbol() == Some(array) && cx[key].symbol() == Some(consumer.index)
    };
    let loads: Vec<ExprId> = all_exprs(cx.function(), stmts[last]).into_iter().filter(is_item).collect();
    let only_loads = loads.len() as u32 + u32::from(length.is_none()) == reads_in(cx, stmts[last], array);
    if !counts_all || !only_loads || !stmts[producer..last].iter().any(is_zero) {
        return None;
    }
    let mut plan = Plan { literal, producer, length, consumer: (last, consumer), append, loads, early: Vec::new() };
    plan.order(cx, stmts).then_some(plan)
}

impl Plan {
    /// Puts the statements between the loops in `early`. Returns whether they, and the second loop, can be reordered
    /// with the first loop.
    fn order(&mut self, cx: &Context<'_>, stmts: &[StmtId]) -> bool {
        let (first, second) = (stmts[self.producer], stmts[self.consumer.0]);
        let mut quiet = self.loads.clone();
        quiet.extend(expr_of(cx.function(), self.append.0));
        quiet.extend(self.length.is_none().then_some(self.consumer.1.limit));
        let (producing, mut consuming) = (effects_apart_from(cx, first, &quiet), Effects::default());
        for at in (self.producer + 1..self.consumer.0).filter(|&at| Some(at) != self.length) {
            self.early.push(stmts[at]);
            if cx[stmts[at]].declares() || !cx.model().of_stmt(stmts[at]).can_reorder(&producing) {
                return false;
            }
        }
        for at in self.literal + 1..self.consumer.0 {
            if let Some(array) = builder(cx, stmts[at])
                && stmts[at + 1..self.consumer.0].iter().all(|&stmt| reads_in(cx, stmt, array) == 0)
                && let Some(appends) = appends_in(cx, second, array)
            {
                quiet.extend(appends.iter().filter_map(|append| expr_of(cx.function(), append.0)));
            }
        }
        consuming |= effects_apart_from(cx, second, &quiet);
        // A consumer with no inner loop ends if the producer does. A loop's divergence also matters only if the other
        // loop throws, jumps out or makes a visible write.
        let is_silent =
            |effects: &Effects| !effects.flags.intersects(Effect::THROWS | Effect::JUMPS | Effect::VISIBLE_WRITES);
        let has_inner_loop = any_stmt(cx.function(), self.consumer.1.each.body, &|stmt| matches!(stmt, Stmt::Loop(_)));
        let mut producing = producing;
        if !has_inner_loop || is_silent(&producing) {
            consuming.flags -= Effect::DIVERGES;
        }
        if is_silent(&consuming) || is_counted(cx, first) {
            producing.flags -= Effect::DIVERGES;
        }
        producing.can_reorder(&consuming)
    }
}

/// Whether a loop has no loop in it, and counts up to a limit that it does not change.
fn is_counted(cx: &Context<'_>, stmt: StmtId) -> bool {
    consumer(cx, stmt).is_some_and(|Consumer { each, index, limit }| {
        let written = cx.model().of_block(each.body).writes;
        let holds_length = |symbol| {
            let stored = cx.bindings().only_definition(cx.program(), symbol).map(|store| store.stores);
            let Some(Stored::Expr(value)) = stored else { return false };
            let Expr::Member(Member { object, key: Key::Name(Atom::LENGTH) }) = cx[value] else { return false };
            cx.type_of(object).is(Kinds::ARRAY | Kinds::NULLISH)
        };
        let is_fixed_length = |limit| cx.model().is_private(limit) && !written.contains(&limit) && holds_length(limit);
        cx[limit].symbol().is_some_and(is_fixed_length)
            && cx.type_of(limit).is(Kinds::NUMBER)
            && !written.contains(&index)
            && !any_stmt(cx.function(), each.body, &|stmt| matches!(stmt, Stmt::Loop(_)))
    })
}

/// The effects of a loop, leaving out the jumps that stay in it and the own effects of the `quiet` expressions and of
/// their computed keys.
fn effects_apart_from(cx: &Context<'_>, each: StmtId, quiet: &[ExprId]) -> Effects {
    let (model, mut effects) = (cx.model(), Effects::default());
    let is_quiet = |expr: ExprId| {
        quiet.contains(&expr)
            || quiet.iter().any(|&append| {
                matches!(cx[append].member(), Some(member) if member.key == Key::Computed(expr))
                    && !matches!(cx[expr], Expr::Name(_))
            })
    };
    all_exprs(cx.function(), each)
        .into_iter()
        .filter(|&expr| !is_quiet(expr))
        .for_each(|expr| effects |= model.own(expr));
    let mut stmts = vec![each];
    blocks_of(&cx[each], |block| all_stmts(cx.function(), block, &mut stmts));
    let stays = |stmt: StmtId| match cx[stmt] {
        Stmt::Break(label) | Stmt::Continue(label) => stmts.iter().any(|&inner| cx[inner].label() == Some(label)),
        _ => false,
    };
    stmts.iter().filter(|&&stmt| !stays(stmt)).for_each(|&stmt| effects |= model.own_stmt(stmt));
    effects
}

/// Returns the position after the fused loop.
fn fuse(cx: &mut Context<'_>, stmts: &mut Vec<StmtId>, plan: Plan) -> usize {
    let ((last, Consumer { each, .. }), (append, value)) = (plan.consumer, plan.append);
    let (item, next) = (cx.named_temporary("item"), cx.label());
    plan.loads.iter().for_each(|&load| cx[load] = Expr::Name(Name::initialized(item)));
    cx.retarget(each.body, &Stmt::Continue(each.label), next);
    let (store, trip) = (cx.store_stmt(item, value), cx.stmt(Stmt::Block { label: Some(next), body: each.body }));
    let count = cx.expr_stmt(each.update.expect("a consumer counts"));
    cx[append] = Stmt::Block { label: None, body: cx.block(vec![store, trip, count]) };
    let fused = [&stmts[plan.literal + 1..plan.producer], &plan.early, &[stmts[plan.producer]]].concat();
    let end = plan.literal + fused.len();
    stmts.splice(plan.literal..=last, fused);
    end
}
