//! `jump-threading`: a path on which the next test is already decided jumps straight to the arm that it will take.
//!
//! ```js
//! ok = true;                               done: { no: {
//! if (x < 0) ok = false;                     if (x < 0) break no;
//! else if (x > 9) ok = false;         →      if (x > 9) break no;
//! if (ok) use(x); else skip();               use(x); break done;
//!                                          } skip(); }
//! ```
//!
//! **Sound** because the test reads only a private variable, whose type flow analysis gives at the end of each path,
//! and because no jump is added inside a `try`, whose `finally` could change the variable on the way.
//!
//! **Pays** by a store and a test on each such path. Inlined predicates leave this shape all the time.

use burnish_analysis::{Flow, Point, operators};
use burnish_ir::*;

use crate::context::Context;
use burnish_ir::shape::*;

/// Each threaded test nests what comes before it three levels deeper.
const LARGEST_SOURCE: u32 = 400;

/// A place from which control goes to the end of a statement.
#[derive(Clone, Copy)]
enum Exit {
    End(BlockId),
    Break(StmtId),
}

pub fn run(cx: &mut Context<'_>) {
    let id = cx.id();
    cx.annotate().functions[id].flags |= FunctionFlags::RESHAPED;
    thread_all(cx);
}

/// Threading one test may bare the next, and so may what is inlined later.
pub fn run_again(cx: &mut Context<'_>) {
    if cx.function().is(FunctionFlags::RESHAPED) && cx.costs.rethreads {
        thread_all(cx);
    }
}

fn thread_all(cx: &mut Context<'_>) {
    let has_candidate = |block: BlockId| cx[block].windows(2).any(|pair| is_candidate(cx, pair[0], pair[1]));
    if !cx.census().outline.blocks.iter().any(|site| has_candidate(site.block)) {
        return;
    }
    let flow = cx.flow();
    cx.rewrite_blocks(|cx, _, stmts, out| {
        let mut rest = stmts;
        while let [first, others @ ..] = rest {
            let threaded = others.first().and_then(|&second| thread(cx, &flow, *first, second));
            out.push(threaded.unwrap_or(*first));
            rest = &others[usize::from(threaded.is_some())..];
        }
    });
}

fn is_candidate(cx: &Context<'_>, source: StmtId, target: StmtId) -> bool {
    matches!(cx[source], Stmt::If { .. } | Stmt::Block { .. } | Stmt::Loop(_) | Stmt::Switch(_))
        && matches!(cx[target], Stmt::If { test, .. } if tested_variable(cx, test).is_some())
}

fn thread(cx: &mut Context<'_>, flow: &Flow, source: StmtId, target: StmtId) -> Option<StmtId> {
    let Stmt::If { test, then, otherwise } = cx[target] else { return None };
    let variable = tested_variable(cx, test)?;
    if !is_candidate(cx, source, target) || !stmt_is_within(cx.function(), source, LARGEST_SOURCE) {
        return None;
    }
    let mut exits = Vec::new();
    let all_found = find_exits(cx.function(), source, &mut exits);
    let outcome = |exit: Exit| {
        let point = match exit {
            Exit::End(block) => flow.end_of(block),
            Exit::Break(stmt) => flow.start_of(stmt),
        };
        outcome_at(cx, flow, test, variable, point?)
    };
    let known: Vec<(Exit, bool)> = exits.iter().filter_map(|&exit| Some((exit, outcome(exit)?))).collect();
    let all_known = all_found && known.len() == exits.len();
    // An `if` whose arms merely agree with the test gains only if the test goes altogether.
    let is_stored = cx.model().of_stmt(source).writes.contains(&variable);
    if known.is_empty() || !(all_known || is_stored) || !cx.rewrite(test, "threaded jumps over the test {}") {
        return None;
    }
    let [yes, no, done] = [cx.label(), cx.label(), cx.label()];
    for (exit, outcome) in known {
        let jump = Stmt::Break(match outcome {
            true => yes,
            false if cx[otherwise].is_empty() => done,
            false => no,
        });
        match exit {
            Exit::Break(stmt) => cx[stmt] = jump,
            Exit::End(block) => {
                let jump = cx.stmt(jump);
                cx[block].push(jump);
            }
        }
    }
    let mut stmts = vec![source];
    if !all_known {
        let (failed, jump) = (cx.not(test), cx.stmt(Stmt::Break(no)));
        stmts.push(cx.if_stmt(failed, vec![jump], Vec::new()));
    }
    let passed =
        [vec![cx.block_stmt(Some(yes), stmts)], cx.unwrap_block(then), vec![cx.stmt(Stmt::Break(done))]].concat();
    let both = [vec![cx.block_stmt(Some(no), passed)], cx.unwrap_block(otherwise)].concat();
    Some(cx.block_stmt(Some(done), both))
}

/// The variable of a test that is `x`, `!x` or a comparison of `x` with a literal, and has no effects.
fn tested_variable(cx: &Context<'_>, test: ExprId) -> Option<SymbolId> {
    let variable = match cx[test] {
        Expr::Unary(UnaryOp::Not, operand) => tested_variable(cx, operand),
        Expr::Binary(_, left, right) => cx[right].literal().and(cx[left].symbol()),
        ref other => other.symbol(),
    };
    variable.filter(|&symbol| cx.model().is_private(symbol) && cx.model().can_drop(test))
}

fn outcome_at(cx: &Context<'_>, flow: &Flow, test: ExprId, variable: SymbolId, point: Point) -> Option<bool> {
    let held = || flow.type_at(variable, point).filter(|ty| !ty.may_be(Kinds::UNASSIGNED));
    match cx[test] {
        Expr::Unary(UnaryOp::Not, operand) => outcome_at(cx, flow, operand, variable, point).map(|truthy| !truthy),
        Expr::Binary(op, _, right) => operators::binary(op, held()?, cx.type_of(right)).truthiness(),
        _ => held()?.truthiness(),
    }
}

/// Returns whether these are all the ways to the end of the statement.
fn find_exits(code: &Function, stmt: StmtId, exits: &mut Vec<Exit>) -> bool {
    let mut all_found = true;
    if let Some(label) = code[stmt].label() {
        blocks_of(&code[stmt], |block| all_found &= find_breaks(code, block, label, exits));
    }
    let mut of_block = |block: BlockId| match code[block].last() {
        _ if ends_abruptly(code, &code[block]) => true,
        Some(&last) if matches!(code[last], Stmt::If { .. } | Stmt::Block { .. }) => find_exits(code, last, exits),
        _ => {
            exits.push(Exit::End(block));
            true
        }
    };
    all_found
        & match code[stmt] {
            Stmt::If { then, otherwise, .. } => of_block(then) & of_block(otherwise),
            Stmt::Block { body, .. } => of_block(body),
            Stmt::Loop(Loop { test, .. }) => test.is_none(),
            _ => false,
        }
}

fn find_breaks(code: &Function, block: BlockId, label: LabelId, exits: &mut Vec<Exit>) -> bool {
    let mut all_found = true;
    for &stmt in &code[block] {
        match &code[stmt] {
            &Stmt::Break(to) if to == label => exits.push(Exit::Break(stmt)),
            Stmt::Try(_) => {
                all_found &= !any_stmt_in(code, stmt, &|inner| matches!(inner, Stmt::Break(to) if *to == label))
            }
            other => blocks_of(other, |inner| all_found &= find_breaks(code, inner, label, exits)),
        }
    }
    all_found
}
