//! The part of `inlining` that moves a value that is used once to its use.
//!
//! ```js
//! w = box.width; h = box.height; area = w * h;   →   area = box.width * box.height;
//! ```
//!
//! **Sound** because the value moves only over code that the effect model lets it trade places with, and into a branch
//! only if it has no effects.
//!
//! **Pays** by a store and a load, and removes the temporaries that other passes leave.

use burnish_analysis::{EffectModel, Effects, Flow, Stored, Usage, Use, ValueId};
use burnish_ir::shape::*;
use burnish_ir::*;

use crate::context::Context;

/// How many steps back a value is looked for, and how many nodes are searched for its use.
const WINDOW: usize = 6;
const SEARCH_LIMIT: u32 = 100;
/// A larger value stays, so that a long run of statements does not become one deep expression.
const LARGEST: u32 = 250;

/// A statement, or an item of a sequence.
#[derive(Clone, Copy)]
enum Step {
    Stmt(StmtId),
    Item(ExprId),
}

/// How the one read of a stored value is recognised.
#[derive(Clone, Copy)]
enum Read {
    Of(ValueId),
    Only(SymbolId),
}

pub fn run(cx: &mut Context<'_>) {
    let is_stored = |entry: &Use| entry.writes > 1 || entry.definition.stores != Stored::Unknown;
    let has_candidates = cx.census().uses.iter().any(|entry| is_stored(entry) && cx.model().is_private(entry.symbol));
    if !has_candidates && !cx.facts.knows_heap {
        return;
    }
    let flow = cx.flow_of_stores();
    for site in cx.sites() {
        let Expr::Sequence(items) = &cx[site.expr] else { continue };
        let (count, mut steps) = (items.len(), Vec::new());
        for item in items.clone() {
            absorb(cx, &flow, item, &mut steps);
            steps.push(Step::Item(item));
        }
        if steps.len() < count {
            let items =
                steps.into_iter().filter_map(|step| if let Step::Item(item) = step { Some(item) } else { None });
            cx.replace_with_sequence(site.expr, items.collect());
        }
    }
    let mut steps = Vec::new();
    cx.rewrite_blocks(|cx, _, stmts, out| {
        for &stmt in stmts {
            cx.model()
                .first_operand(innermost_first(cx.function(), stmt))
                .into_iter()
                .for_each(|root| absorb(cx, &flow, root, &mut steps));
            steps.push(Step::Stmt(stmt));
        }
        out.extend(steps.drain(..).filter_map(|step| if let Step::Stmt(stmt) = step { Some(stmt) } else { None }));
    });
}

/// The statement that runs first, through the blocks that open with it.
fn innermost_first(code: &Function, stmt: StmtId) -> StmtId {
    let inner =
        |&stmt: &StmtId| if let Stmt::Block { body, .. } = code[stmt] { code[body].first().copied() } else { None };
    std::iter::successors(Some(stmt), inner).take(WINDOW).last().unwrap_or(stmt)
}

/// Moves into `root` what it can of the values that the steps before it store.
fn absorb(cx: &mut Context<'_>, flow: &Flow, root: ExprId, steps: &mut Vec<Step>) {
    while let Some((index, value, read)) = (steps.len().saturating_sub(WINDOW)..steps.len()).rev().find_map(|index| {
        let (value, read) = single_use(cx, flow, steps[index])?;
        Some((index, value, place_for(cx.model(), flow, value, read, &steps[index + 1..], root)?))
    }) && cx.rewrite(read, "moved the value of {} to its only use")
    {
        let facts = cx.function().heap_facts(value).with_value_of(cx.function().heap_facts(read));
        cx.function_mut().set_heap_facts(value, facts);
        cx.replace_with(read, value);
        steps.remove(index);
    }
    while let Some(symbol) = steps.last().and_then(|&step| checked_again(cx.model(), step, root))
        && cx.rewrite(root, "dropped a check that {} makes anyway")
    {
        steps.pop();
        forget_check(cx, root, symbol);
    }
}

/// Marks the reads of `symbol` in `root` as possibly nullish again, once the check before them has gone.
fn forget_check(cx: &mut Context<'_>, root: ExprId, symbol: SymbolId) {
    let mut reads = Vec::new();
    cx.function().walk(Part::Expr(&root), &mut |part| match *part {
        Part::Expr(&expr) if cx[expr].symbol() == Some(symbol) => reads.push(expr),
        _ => {}
    });
    for read in reads {
        let (ty, facts) = (cx.type_of(read), cx.function().heap_facts(read));
        cx.function_mut().set_heap_facts(read, HeapFacts { kinds: facts.kinds | Kinds::NULLISH, ..facts });
        cx.function_mut().set_type(read, ty.with(Kinds::NULLISH));
    }
}

/// The variable `x`, if `step` is a load such as `x.p;` that only checks for a nullish `x`, and `root` makes the same
/// check before anything that could tell the difference.
fn checked_again(model: EffectModel<'_>, step: Step, root: ExprId) -> Option<SymbolId> {
    let code = model.function;
    let checked = |expr: ExprId| match &code[expr] {
        Expr::Member(member) if code.is_proved(expr, Proved::PLAIN) && code[member.object].symbol().is_some() => {
            let has_plain_key = !matches!(member.key, Key::Computed(key) if code[key].literal().is_none());
            code[member.object].symbol().filter(|_| has_plain_key && model.can_drop(member.object))
        }
        _ => None,
    };
    let check = match step {
        Step::Item(item) => item,
        Step::Stmt(stmt) => expr_of(code, stmt)?,
    };
    checked(check).filter(|&symbol| {
        let repeats = |expr: ExprId| checked(expr) == Some(symbol);
        has_within(code, root, &repeats, &mut { SEARCH_LIMIT })
            && !model.can_drop(check)
            && matches!(search(model, root, &repeats, &model.of(check)), Err(Some(_)))
    })
}

fn single_use(cx: &Context<'_>, flow: &Flow, step: Step) -> Option<(ExprId, Read)> {
    let store = match step {
        Step::Item(item) => item,
        Step::Stmt(stmt) => match cx[stmt] {
            Stmt::Expr(expr) => expr,
            Stmt::Declare { kind: DeclareKind::Let | DeclareKind::Const, ref target, value } => {
                let is_single = |symbol| matches!(cx.usage(symbol), Usage { reads: 1, writes: 1, early: 0, .. });
                return Some((
                    value?,
                    Read::Only(target.symbol().filter(|&symbol| is_single(symbol) && cx.model().is_private(symbol))?),
                ));
            }
            _ => return None,
        },
    };
    let (local, value) = store_in(cx.function(), store)?;
    let stored = flow.value_written(store).filter(|&stored| flow.exclusive_reads(stored) == Some(1))?;
    let can_throw = local.early && cx.symbol(local.symbol).kind != SymbolKind::Var;
    // When an assignment moves, another expression takes its id, and the flow's facts are not about that one.
    (cx.model().is_private(local.symbol) && !can_throw && flow.symbol_of(stored) == local.symbol)
        .then_some((value, Read::Of(stored)))
}

/// The read that `value` can take the place of.
fn place_for(
    model: EffectModel<'_>,
    flow: &Flow,
    value: ExprId,
    read: Read,
    between: &[Step],
    root: ExprId,
) -> Option<ExprId> {
    let code = model.function;
    let is_read = |expr: ExprId| match (read, code[expr].symbol()) {
        (Read::Of(stored), Some(symbol)) => flow.value_read(expr) == Some(stored) && flow.symbol_of(stored) == symbol,
        (Read::Only(only), Some(symbol)) => symbol == only,
        (_, None) => false,
    };
    if !has_within(code, root, &is_read, &mut { SEARCH_LIMIT })
        || !is_within(code, value, LARGEST)
        || is_named_by_place(model.program, &code[value])
    {
        return None;
    }
    let moved = model.of(value);
    let can_pass = |&step: &Step| match step {
        Step::Stmt(stmt) => stmt_is_within(code, stmt, LARGEST) && moved.can_reorder(&model.of_stmt(stmt)),
        Step::Item(item) => moved.can_reorder(&model.of(item)),
    };
    if between.iter().all(can_pass) { search(model, root, &is_read, &moved).err().flatten() } else { None }
}

fn has_within(code: &Function, expr: ExprId, is_read: &impl Fn(ExprId) -> bool, budget: &mut u32) -> bool {
    let mut found = is_read(expr);
    *budget = budget.saturating_sub(1);
    code[expr].parts(&mut |part| {
        found =
            found || matches!(part, Part::Expr(&operand) if *budget > 0 && has_within(code, operand, is_read, budget))
    });
    found
}

/// Walks an expression in the order of evaluation. It stops at the read, or with `None` at what `moved` cannot pass.
fn search(
    model: EffectModel<'_>,
    expr: ExprId,
    is_read: &impl Fn(ExprId) -> bool,
    moved: &Effects,
) -> Result<(), Option<ExprId>> {
    if is_read(expr) {
        return Err(Some(expr));
    }
    let operands = model.operands(expr);
    for operand in &operands {
        if !moved.can_reorder(&operand.before) {
            return Err(None);
        }
        search(model, operand.expr, is_read, moved)
            .map_err(|found| found.filter(|_| !operand.conditional || moved.can_drop()))?;
    }
    let mut count = 0;
    model.function[expr].parts(&mut |part| count += usize::from(matches!(part, Part::Expr(_))));
    if count == operands.len() && moved.can_reorder(&model.own(expr)) { Ok(()) } else { Err(None) }
}
