//! `control-flow-simplification`: branches whose test is known, empty arms, needless blocks and jumps, and loops that
//! run once or never all go.
//!
//! ```js
//! if (ok) { return a; } else { log(); }                →   if (ok) return a; log();
//! switch (2) { case 1: a(); case 2: b(); break; }      →   b();
//! ```
//!
//! **Sound** because a test that is dropped keeps its effects, and because bindings and jump targets are ids, so
//! that moving a statement cannot change what it refers to. A declaration stays in a scope that holds all its uses.
//!
//! **Pays** a little by itself. Mostly it keeps one shape for the other passes to look for.

use burnish_analysis::{BlockKind, BlockSite, completion_start};
use burnish_ir::shape::*;
use burnish_ir::*;

use super::jumps;
use crate::context::Context;

/// The largest arms and tests that are joined into one expression.
const SMALL_ARM: u32 = 40;
/// How deep in a statement's first operands a sequence is looked for.
const SEQUENCE_DEPTH: usize = 8;

pub fn run(cx: &mut Context<'_>) {
    cx.rewrite_blocks(|cx, site, stmts, out| {
        for &stmt in stmts {
            push_simplified(cx, site, stmt, stmts.len() == 1, out);
        }
        if site.kind == BlockKind::Body && cx.function().kind != FunctionKind::TopLevel {
            jumps::drop_final_return(cx, out);
        }
    });
    fold_completion(cx);
}

fn push_simplified(cx: &mut Context<'_>, site: BlockSite, stmt: StmtId, is_alone: bool, out: &mut Vec<StmtId>) {
    lift_sequence(cx, stmt, out);
    let replacement = match cx[stmt] {
        Stmt::Expr(expr) if !cx.costs.for_size => branch_of(cx, expr),
        Stmt::Block { label, body } => simplify_block(cx, site, stmt, label, body, is_alone),
        Stmt::If { test, then, otherwise } => simplify_if(cx, stmt, test, then, otherwise),
        Stmt::Loop(each) => simplify_loop(cx, stmt, each),
        Stmt::ForEach(ref each) => {
            let (body, label) = (each.body, each.label);
            jumps::drop_final(cx, body, &Stmt::Continue(label));
            None
        }
        Stmt::Switch(_) => simplify_switch(cx, stmt),
        Stmt::Try(_) => simplify_try(cx, stmt),
        _ => None,
    };
    match replacement {
        Some(stmts) => out.extend(stmts),
        None => out.push(stmt),
    }
}

fn effects_of(cx: &mut Context<'_>, expr: ExprId) -> Vec<StmtId> {
    cx.side_effects(expr).into_iter().map(|item| cx.expr_stmt(item)).collect()
}

/// `x = (a, b)` becomes `a; x = b`.
fn lift_sequence(cx: &mut Context<'_>, stmt: StmtId, out: &mut Vec<StmtId>) {
    loop {
        let model = cx.model();
        let firsts = std::iter::successors(model.first_operand(stmt), |&expr| match cx[expr] {
            Expr::Sequence(_) | Expr::Literal(_) | Expr::Name(_) => None,
            _ => model
                .operands(expr)
                .first()
                .filter(|first| !first.conditional && first.before.reads.is_empty() && first.before.flags.is_empty())
                .map(|first| first.expr),
        });
        let Some(sequence) = firsts.take(SEQUENCE_DEPTH).last() else { return };
        let Expr::Sequence(items) = &cx[sequence] else { return };
        let mut items = items.clone();
        if !cx.rewrite(sequence, "turned a sequence into statements") {
            return;
        }
        let last = items.pop().expect("a sequence has items");
        out.extend(items.into_iter().map(|item| cx.expr_stmt(item)));
        cx.replace_with(sequence, last);
    }
}

/// `a && b;` becomes `if (a) b;`, which has no value to carry.
fn branch_of(cx: &mut Context<'_>, expr: ExprId) -> Option<Vec<StmtId>> {
    let (test, arms) = match cx[expr] {
        Expr::Logical(LogicalOp::And, test, then) => (test, [Some(then), None]),
        Expr::Logical(LogicalOp::Or, test, otherwise) => (test, [None, Some(otherwise)]),
        Expr::Conditional { test, then, otherwise } => (test, [Some(then), Some(otherwise)]),
        _ => return None,
    };
    // Other tools look for `0 && (module.exports = {})`.
    (!cx.model().holds_kept(Part::Expr(&expr)) && cx.rewrite(expr, "turned {} into an `if`")).then(|| {
        let [then, otherwise] = arms.map(|arm| arm.map(|arm| cx.expr_stmt(arm)).into_iter().collect());
        vec![cx.if_stmt(test, then, otherwise)]
    })
}

fn simplify_block(
    cx: &mut Context<'_>,
    site: BlockSite,
    stmt: StmtId,
    label: Option<LabelId>,
    body: BlockId,
    is_alone: bool,
) -> Option<Vec<StmtId>> {
    if let Some(label) = label {
        jumps::drop_breaks(cx, body, label);
        if jumps_to(cx.function(), body, label) || !cx.rewrite(stmt, "dropped an unused label") {
            return None;
        }
        cx[stmt] = Stmt::Block { label: None, body };
    }
    // A block with declarations otherwise stays, so that its captured variables cost nothing until it is entered.
    // In code that runs once they cost nothing anyway, and other code can then come to use them.
    let runs_once =
        || cx.facts.knows_heap && site.place.loops == 0 && cx.bindings().runs_at_most_once(cx.program(), cx.id());
    let scope_can_go = || {
        cx.has_open_blocks()
            && !disposes(cx.function(), body)
            && site.kind != BlockKind::Case
            && (is_alone || cx.costs.for_size || runs_once())
    };
    ((!declares(cx.function(), &cx[body]) || scope_can_go()) && cx.rewrite(stmt, "merged a block into its parent"))
        .then(|| cx[body].clone())
}

fn simplify_if(
    cx: &mut Context<'_>,
    stmt: StmtId,
    test: ExprId,
    then: BlockId,
    otherwise: BlockId,
) -> Option<Vec<StmtId>> {
    if let Some(taken) = taken_arm(cx, test, then, otherwise) {
        return cx
            .rewrite(test, "settled the test {}")
            .then(|| [effects_of(cx, test), cx.unwrap_block(taken)].concat());
    }
    let negated = if let Expr::Unary(UnaryOp::Not, operand) = cx[test] { Some(operand) } else { None };
    match (cx[then].is_empty(), cx[otherwise].is_empty()) {
        (true, true) => cx.rewrite(stmt, "dropped an empty `if`").then(|| effects_of(cx, test)),
        (true, false) => cx.rewrite(stmt, "inverted an `if` with an empty arm").then(|| {
            let test = negated.unwrap_or_else(|| cx.not(test));
            cx[stmt] = Stmt::If { test, then: otherwise, otherwise: then };
            vec![stmt]
        }),
        (false, true) => join_tests(cx, stmt, test, then),
        (false, false) => join_arms(cx, stmt, test, then, otherwise).or_else(|| {
            (ends_abruptly(cx.function(), &cx[then]) && cx.rewrite(stmt, "dropped the `else` after a jump")).then(
                || {
                    let empty = cx.block(Vec::new());
                    cx[stmt] = Stmt::If { test, then, otherwise: empty };
                    [vec![stmt], cx.unwrap_block(otherwise)].concat()
                },
            )
        }),
    }
}

fn taken_arm(cx: &Context<'_>, test: ExprId, then: BlockId, otherwise: BlockId) -> Option<BlockId> {
    let (taken, skipped) = if cx.type_of(test).truthiness()? { (then, otherwise) } else { (otherwise, then) };
    cx.can_delete_block(skipped).then_some(taken)
}

/// `if (a) if (b) c;` becomes `if (a && b) c;`.
fn join_tests(cx: &mut Context<'_>, stmt: StmtId, test: ExprId, then: BlockId) -> Option<Vec<StmtId>> {
    let &[inner] = &cx[then][..] else { return None };
    let Stmt::If { test: second, then, otherwise } = cx[inner] else { return None };
    (cx[otherwise].is_empty() && is_within(cx.function(), second, SMALL_ARM) && cx.rewrite(stmt, "joined two tests"))
        .then(|| {
            let test = cx.expr(Expr::Logical(LogicalOp::And, test, second));
            cx[stmt] = Stmt::If { test, then, otherwise };
            vec![stmt]
        })
}

/// `if (c) x = a; else x = b;` becomes `x = c ? a : b;`.
fn join_arms(
    cx: &mut Context<'_>,
    stmt: StmtId,
    test: ExprId,
    then: BlockId,
    otherwise: BlockId,
) -> Option<Vec<StmtId>> {
    let store = |block: BlockId| match cx[block][..] {
        [only] => store_in(cx.function(), expr_of(cx.function(), only)?),
        _ => None,
    };
    let ((mut local, then), (other, otherwise)) = (store(then)?, store(otherwise)?);
    let is_simple =
        |arm: ExprId| is_within(cx.function(), arm, SMALL_ARM) && !is_named_by_place(cx.program(), &cx[arm]);
    local.early |= other.early;
    (local.symbol == other.symbol && is_simple(then) && is_simple(otherwise) && cx.rewrite(stmt, "joined two stores"))
        .then(|| {
            let value = cx.expr(Expr::Conditional { test, then, otherwise });
            let store = cx.assign(Target::Name(Name::Local(local)), value);
            vec![cx.expr_stmt(store)]
        })
}

fn simplify_loop(cx: &mut Context<'_>, stmt: StmtId, each: Loop) -> Option<Vec<StmtId>> {
    jumps::drop_final(cx, each.body, &Stmt::Continue(each.label));
    let Some(test) = each.test else {
        return single_trip(cx, stmt, each).or_else(|| take_test_from_body(cx, stmt, each));
    };
    let truthy = cx[test].literal()?.is_truthy();
    if truthy {
        cx.rewrite(test, "dropped a test that always passes")
            .then(|| cx[stmt] = Stmt::Loop(Loop { test: None, body_first: false, ..each }));
        return None;
    }
    if each.body_first {
        return cx.rewrite(stmt, "dropped a loop that runs once").then(|| {
            cx.retarget(each.body, &Stmt::Continue(each.label), each.label);
            vec![cx.stmt(Stmt::Block { label: Some(each.label), body: each.body })]
        });
    }
    let can_delete = cx.can_delete_block(each.body) && !cx.model().stmt_holds_kept(stmt);
    (can_delete && cx.rewrite(stmt, "dropped a loop that never runs")).then(|| cx.unwrap_block(each.init))
}

/// `for (;; i++) return;` becomes `return;`. This also avoids a bug in QuickJS, which loses a jump target if such a
/// loop opens a `default` that comes before other cases.
fn single_trip(cx: &mut Context<'_>, stmt: StmtId, each: Loop) -> Option<Vec<StmtId>> {
    let goes_on = |stmt: &Stmt| matches!(*stmt, Stmt::Continue(label) if label == each.label);
    (cx[each.init].is_empty()
        && ends_abruptly(cx.function(), &cx[each.body])
        && !any_stmt(cx.function(), each.body, &goes_on)
        && !cx.model().stmt_holds_kept(stmt)
        && cx.rewrite(stmt, "dropped a loop that runs once"))
    .then(|| vec![cx.stmt(Stmt::Block { label: Some(each.label), body: each.body })])
}

/// `for (;;) { if (c) break; … }` becomes `while (!c) { … }`.
fn take_test_from_body(cx: &mut Context<'_>, stmt: StmtId, each: Loop) -> Option<Vec<StmtId>> {
    let Stmt::If { test, then, otherwise } = cx[*cx[each.body].first()?] else { return None };
    let leaves = matches!(cx[then][..], [only] if matches!(cx[only], Stmt::Break(label) if label == each.label));
    (leaves
        && cx[otherwise].is_empty()
        && !declares(cx.function(), &cx[each.body])
        && cx.rewrite(stmt, "moved a test into the head of its loop"))
    .then(|| {
        cx[each.body].remove(0);
        cx[stmt] = Stmt::Loop(Loop { test: Some(cx.not(test)), ..each });
        vec![stmt]
    })
}

/// A `switch` on a constant becomes a block that starts at the matching case.
fn simplify_switch(cx: &mut Context<'_>, stmt: StmtId) -> Option<Vec<StmtId>> {
    let Stmt::Switch(switch) = &cx[stmt] else { return None };
    let (label, last) = (switch.label, switch.cases.last().map(|case| case.body));
    let Some(subject) = cx[switch.subject].literal() else {
        last.into_iter().for_each(|last| jumps::drop_final(cx, last, &Stmt::Break(label)));
        return None;
    };
    let may_match =
        |case: &Case| case.test.is_some_and(|test| cx[test].literal().is_none_or(|test| test.strictly_equals(subject)));
    let start = match switch.cases.iter().position(may_match) {
        Some(found) => cx[switch.cases[found].test?].literal().and(Some(found))?,
        None => switch.cases.iter().position(|case| case.test.is_none()).unwrap_or(switch.cases.len()),
    };
    let (skipped, run) = switch.cases.split_at(start);
    let can_skip = |case: &Case| cx.can_delete_block(case.body) && !declares(cx.function(), &cx[case.body]);
    let stmts: Vec<StmtId> = run.iter().flat_map(|case| &cx[case.body]).copied().collect();
    (skipped.iter().all(can_skip) && cx.rewrite(stmt, "settled a `switch` on a constant"))
        .then(|| vec![cx.block_stmt(Some(label), stmts)])
}

fn simplify_try(cx: &mut Context<'_>, stmt: StmtId) -> Option<Vec<StmtId>> {
    let Stmt::Try(attempt) = &cx[stmt] else { return None };
    let Try { body, handler, finalizer } = (**attempt).clone();
    if cx[body].is_empty() && handler.as_ref().is_none_or(|handler| cx.can_delete_block(handler.body)) {
        return cx
            .rewrite(stmt, "dropped an empty `try`")
            .then(|| finalizer.map(|block| cx.unwrap_block(block)).unwrap_or_default());
    }
    (cx[finalizer?].is_empty() && cx.rewrite(stmt, "dropped an empty `finally`")).then(|| match handler {
        Some(_) => vec![cx.stmt(Stmt::Try(Box::new(Try { body, handler, finalizer: None })))],
        None => cx.unwrap_block(body),
    })
}

/// Folds an `if` with a constant test at the end of a script. An `if` also resets the completion value, so `undefined;`
/// goes before the arm that is taken.
fn fold_completion(cx: &mut Context<'_>) {
    let body = cx.function().body;
    for index in completion_start(cx.program(), cx.id())..cx[body].len() {
        let stmt = cx[body][index];
        if let Stmt::If { test, then, otherwise } = cx[stmt]
            && cx[test].literal().is_some()
            && let Some(taken) = taken_arm(cx, test, then, otherwise)
            && cx.rewrite(test, "settled the test {}")
        {
            let reset = cx.expr(Expr::UNDEFINED);
            let stmts = [vec![cx.expr_stmt(reset)], cx.unwrap_block(taken)].concat();
            cx[body].splice(index..=index, stmts);
            return;
        }
    }
}
