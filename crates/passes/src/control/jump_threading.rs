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
//! The test must directly follow the paths that decide it. In a chain such as `ok && more(x)`, the first test is
//! threaded, and the others follow it.
//!
//! **Sound** because the test reads only one uncaptured variable, whose type flow analysis gives at the end of each
//! path, and because no jump is added inside a `try`, whose `finally` could change the variable on the way.
//!
//! **Pays** by a store and a test on each such path. Inlined predicates leave this shape all the time.

use burnish_analysis::{Flow, Point, operators};
use burnish_ir::shape::*;
use burnish_ir::*;

use crate::context::Context;

/// The largest statement that jumps are threaded out of. Each threaded test nests it three levels deeper.
const LARGEST_SOURCE: u32 = 400;
const LONGEST_CHAIN: usize = 8;

/// A place from which control goes to the end of a statement.
#[derive(Clone, Copy)]
enum Exit {
    End(BlockId),
    Break(StmtId),
}

struct Threading {
    /// The statement before the `if`.
    source: StmtId,
    /// The part of the test that runs first.
    first: ExprId,
    /// The exits of the source that decide the first test, and how.
    known: Vec<(Exit, bool)>,
    all_known: bool,
}

/// The blocks that a test leaves if it holds, and if it fails.
#[derive(Clone, Copy)]
struct Arms {
    yes: LabelId,
    no: LabelId,
    /// The outcome whose block ends with the test, and so needs no jump.
    falls_to: bool,
}

impl Arms {
    fn label(self, outcome: bool) -> LabelId {
        if outcome { self.yes } else { self.no }
    }

    fn choose(self, cx: &mut Context<'_>, test: ExprId) -> StmtId {
        let jumps = if self.falls_to { cx.not(test) } else { test };
        let jump = cx.stmt(Stmt::Break(self.label(!self.falls_to)));
        cx.if_stmt(jumps, vec![jump], Vec::new())
    }
}

pub fn run(cx: &mut Context<'_>) {
    let id = cx.id();
    cx.annotate().functions[id].flags |= FunctionFlags::RESHAPED;
    thread_all(cx);
}

/// Threads again in a function that [`run`] has visited: threading one test may expose the next, and so may inlining.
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
        && matches!(cx[target], Stmt::If { test, .. } if tested_variable(cx, first_test(cx, test)).is_some())
}

fn thread(cx: &mut Context<'_>, flow: &Flow, source: StmtId, target: StmtId) -> Option<StmtId> {
    let Stmt::If { test, then, otherwise } = cx[target] else { return None };
    let first = first_test(cx, test);
    let variable = tested_variable(cx, first)?;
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
        outcome_at(cx, flow, first, variable, point?)
    };
    let known: Vec<(Exit, bool)> = exits.iter().filter_map(|&exit| Some((exit, outcome(exit)?))).collect();
    let all_known = all_found && known.len() == exits.len();
    // An `if` whose arms merely agree with the test gains only if the test goes altogether.
    let is_stored = cx.model().of_stmt(source).writes.contains(&variable);
    let pays = !known.is_empty() && (is_stored || (all_known && first == test));
    if !pays || !cx.rewrite(first, "threaded jumps over the test {}") {
        return None;
    }
    let [yes, no, done] = [cx.label(), cx.label(), cx.label()];
    let arms = Arms { yes, no: if cx[otherwise].is_empty() { done } else { no }, falls_to: true };
    let stmts = branch(cx, &Threading { source, first, known, all_known }, test, arms);
    let passed =
        [vec![cx.block_stmt(Some(yes), stmts)], cx.unwrap_block(then), vec![cx.stmt(Stmt::Break(done))]].concat();
    let both = [vec![cx.block_stmt(Some(no), passed)], cx.unwrap_block(otherwise)].concat();
    Some(cx.block_stmt(Some(done), both))
}

/// The source and then `test`, as statements that jump to the arms.
fn branch(cx: &mut Context<'_>, threading: &Threading, test: ExprId, arms: Arms) -> Vec<StmtId> {
    match cx[test] {
        _ if test == threading.first => {
            for &(exit, outcome) in &threading.known {
                let jump = Stmt::Break(arms.label(outcome));
                match exit {
                    Exit::Break(stmt) => cx[stmt] = jump,
                    Exit::End(block) => {
                        let jump = cx.stmt(jump);
                        cx[block].push(jump);
                    }
                }
            }
            std::iter::once(threading.source).chain((!threading.all_known).then(|| arms.choose(cx, test))).collect()
        }
        Expr::Unary(_, chain) => {
            branch(cx, threading, chain, Arms { yes: arms.no, no: arms.yes, falls_to: !arms.falls_to })
        }
        Expr::Logical(op, left, right) => {
            let next = cx.label();
            let of_left = match op {
                LogicalOp::And => Arms { yes: next, no: arms.no, falls_to: true },
                _ => Arms { yes: arms.yes, no: next, falls_to: false },
            };
            let before = branch(cx, threading, left, of_left);
            vec![cx.block_stmt(Some(next), before), arms.choose(cx, right)]
        }
        _ => unreachable!("only a chain leads to its first test"),
    }
}

/// The part of a chain of `&&`, `||` and `!` that runs first.
fn first_test(cx: &Context<'_>, test: ExprId) -> ExprId {
    let inner = |&test: &ExprId| match cx[test] {
        Expr::Logical(LogicalOp::And | LogicalOp::Or, left, _) => Some(left),
        Expr::Unary(UnaryOp::Not, chain) if matches!(cx[chain], Expr::Logical(..)) => Some(chain),
        _ => None,
    };
    std::iter::successors(Some(test), inner).take(LONGEST_CHAIN).last().unwrap_or(test)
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

/// Collects the exits of `stmt`, and returns whether they are all the ways to its end.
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
