//! `block-ordering`: among tests that exclude each other, the likeliest are made first.
//!
//! ```js
//! switch (op) {                              switch (op) {
//!   case 0: throw new Error("reserved");       case 1: return add();
//!   case 1: return add();               →      case 2: return sub();
//!   case 2: return sub();                      case 0: throw new Error("reserved");
//! }                                          }
//! ```
//!
//! The same goes for a chain of `else if`, and for a run of `if` statements that each end in a jump. A profile says how
//! likely each arm is. Without one, only a path that throws is taken to be rare. In hot code, the only arm of an `if`
//! that ran also goes first, on engines where that is faster.
//!
//! **Sound** because the tests compare one value with distinct literals, so they have no effects and at most one
//! passes, and because only arms that nothing falls into or out of are moved.
//!
//! **Pays** where an engine tries the tests one after another.

use burnish_analysis::Place;
use burnish_ir::shape::{declares, ends_abruptly};
use burnish_ir::*;
use rustc_hash::FxHashSet;

use crate::context::Context;
use crate::context::costs::HotArm;

/// A profile changes an order only if the new one makes at most this share of the tests.
const WORTHWHILE: f32 = 0.9;

pub fn run(cx: &mut Context<'_>) {
    let links = chain_links(cx);
    cx.rewrite_blocks(|cx, site, stmts, out| {
        let subject = |stmt: StmtId| leaving_arm(cx, stmt).map(|arm| arm.subject);
        let runs: Vec<&[StmtId]> = stmts.chunk_by(|&a, &b| subject(a).is_some() && subject(a) == subject(b)).collect();
        for run in runs {
            match *run {
                [only] if links.contains(&only) => {}
                [only] => {
                    order_cases(cx, only);
                    order_tests(cx, &chain_from(cx, only));
                    put_hot_arm_first(cx, only, site.place);
                }
                _ => _ = order_tests(cx, run),
            }
        }
        out.extend(stmts);
    });
}

/// How likely an arm is to run, and how many tests it has.
#[derive(Clone, Copy)]
struct Likelihood {
    runs: Option<f32>,
    throws: bool,
    tests: usize,
}

impl Likelihood {
    fn of(cx: &Context<'_>, block: BlockId, tests: usize) -> Self {
        let throws = cx[block].last().is_some_and(|&last| matches!(cx[last], Stmt::Throw(_)));
        Self { runs: cx.runs_of_block(block), throws, tests }
    }
}

/// How many tests are made in all, if the arms are tried in this order.
fn cost(arms: impl Iterator<Item = Likelihood>) -> f32 {
    let add = |(tests, sum): (usize, f32), arm: Likelihood| {
        (tests + arm.tests, sum + (tests + arm.tests) as f32 * arm.runs.unwrap_or(0.0))
    };
    arms.fold((0, 0.0), add).1
}

/// A better order for the arms, as indices, and the remark for it.
fn better_order(arms: &[Likelihood]) -> Option<(Vec<usize>, &'static str)> {
    let mut order: Vec<usize> = (0..arms.len()).collect();
    if arms.iter().any(|arm| arm.runs.is_some_and(|runs| runs > 0.0)) {
        let worth = |index: usize| arms[index].runs.unwrap_or(0.0) / arms[index].tests.max(1) as f32;
        order.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
        let pays = cost(order.iter().map(|&index| arms[index])) < cost(arms.iter().copied()) * WORTHWHILE;
        return pays.then_some((order, "ordered tests by how often they pass"));
    }
    order.sort_by_key(|&index| arms[index].throws && arms[index].tests > 0);
    let moves = !arms.iter().filter(|arm| arm.tests > 0).is_sorted_by_key(|arm| arm.throws);
    moves.then_some((order, "moved tests that lead to a `throw` last"))
}

/// How many tests a `switch` makes on average, if the profile says.
pub fn usual_tests(cx: &Context<'_>, stmt: StmtId) -> Option<f32> {
    let Stmt::Switch(switch) = &cx[stmt] else { return None };
    let (default, mut arms): (Vec<&Case>, Vec<_>) = switch.cases.iter().partition(|case| case.test.is_none());
    arms.extend(default);
    let likelihoods = || arms.iter().map(|case| Likelihood::of(cx, case.body, 1));
    let runs = cx.function().stmt_runs(stmt).get().filter(|&runs| runs > 0.0)?;
    let unmatched = (runs - likelihoods().filter_map(|arm| arm.runs).sum::<f32>()).max(0.0);
    Some((cost(likelihoods()) + unmatched * arms.len() as f32) / runs)
}

/// Whether no value equals two of these literals.
fn are_distinct(cx: &Context<'_>, tests: impl IntoIterator<Item = ExprId>) -> bool {
    let mut seen = FxHashSet::default();
    tests
        .into_iter()
        .all(|test| cx[test].literal().is_some_and(|value| *value != Value::Number(-0.0) && seen.insert(value)))
}

/// A variable, and whether it is its `typeof` that is compared.
type Subject = (SymbolId, bool);

/// An `if` whose test is like `x === 1 || x === 2`.
struct Arm {
    subject: Subject,
    literals: Vec<ExprId>,
    test: ExprId,
    then: BlockId,
    otherwise: BlockId,
}

fn arm(cx: &Context<'_>, stmt: StmtId) -> Option<Arm> {
    let Stmt::If { test, then, otherwise } = cx[stmt] else { return None };
    let (mut pending, mut compared) = (vec![test], Vec::new());
    while let Some(next) = pending.pop() {
        match cx[next] {
            Expr::Logical(LogicalOp::Or, left, right) => pending.extend([right, left]),
            Expr::Binary(BinaryOp::StrictEq, left, right) if cx[right].literal().is_some() => {
                compared.push((subject_of(cx, left)?, right));
            }
            _ => return None,
        }
    }
    let (subject, literals) = (compared[0].0, compared.iter().map(|&(_, literal)| literal).collect());
    compared.iter().all(|&(other, _)| other == subject).then_some(Arm { subject, literals, test, then, otherwise })
}

fn subject_of(cx: &Context<'_>, expr: ExprId) -> Option<Subject> {
    let read = if let Expr::Unary(UnaryOp::Typeof, operand) = cx[expr] { operand } else { expr };
    let Expr::Name(Name::Local(Local { symbol, early: false })) = cx[read] else { return None };
    Some((symbol, read != expr))
}

/// The arm of an `if` that has no `else`, and that ends in a jump.
fn leaving_arm(cx: &Context<'_>, stmt: StmtId) -> Option<Arm> {
    arm(cx, stmt).filter(|arm| cx[arm.otherwise].is_empty() && ends_abruptly(cx.function(), &cx[arm.then]))
}

/// The `else if` of a statement, if both test the same thing.
fn next_link(cx: &Context<'_>, stmt: StmtId) -> Option<StmtId> {
    let first = arm(cx, stmt)?;
    let [next] = cx[first.otherwise][..] else { return None };
    (arm(cx, next)?.subject == first.subject).then_some(next)
}

/// The statements that are in a chain of `else if` and do not start it.
fn chain_links(cx: &Context<'_>) -> FxHashSet<StmtId> {
    let stmts = cx.census().outline.blocks.iter().flat_map(|site| &cx[site.block]);
    stmts.filter_map(|&stmt| next_link(cx, stmt)).collect()
}

fn chain_from(cx: &Context<'_>, stmt: StmtId) -> Vec<StmtId> {
    std::iter::successors(Some(stmt), |&stmt| next_link(cx, stmt)).collect()
}

/// Reorders the tests of some `if` statements, each with its `then` block. The `else` blocks stay where they are.
fn order_tests(cx: &mut Context<'_>, stmts: &[StmtId]) -> Option<()> {
    let arms: Vec<Arm> = stmts.iter().map(|&stmt| arm(cx, stmt)).collect::<Option<_>>()?;
    let likelihoods: Vec<Likelihood> =
        arms.iter().map(|arm| Likelihood::of(cx, arm.then, arm.literals.len())).collect();
    let (order, message) = better_order(&likelihoods)?;
    let literals = arms.iter().flat_map(|arm| &arm.literals).copied();
    (are_distinct(cx, literals) && cx.rewrite(stmts[0], message)).then(|| {
        for ((&stmt, place), index) in stmts.iter().zip(&arms).zip(order) {
            let Arm { test, then, .. } = arms[index];
            // What was known of the variable at each test came from the tests before it.
            cx.forget_types(test);
            cx[stmt] = Stmt::If { test, then, otherwise: place.otherwise };
        }
    })
}

fn order_cases(cx: &mut Context<'_>, stmt: StmtId) -> Option<()> {
    let Stmt::Switch(switch) = &cx[stmt] else { return None };
    let leaves = |case: &Case| ends_abruptly(cx.function(), &cx[case.body]);
    let groups: Vec<&[Case]> = switch.cases.split_inclusive(leaves).collect();
    let likelihood = |group: &&[Case]| {
        let last =
            Likelihood::of(cx, group[group.len() - 1].body, group.iter().filter(|case| case.test.is_some()).count());
        // A `default` is reached after all the tests, wherever it stands.
        let is_tested = group.iter().all(|case| case.test.is_some());
        let runs = group.iter().filter_map(|case| cx.runs_of_block(case.body)).reduce(f32::max);
        Likelihood { runs: runs.filter(|_| is_tested), ..last }
    };
    let (order, message) = better_order(&groups.iter().map(likelihood).collect::<Vec<_>>())?;
    let (label, last) = (switch.label, *switch.cases.last()?);
    let is_plain = switch.cases.iter().all(|case| !declares(cx.function(), &cx[case.body]));
    let cases: Vec<Case> = order.into_iter().flat_map(|index| groups[index]).copied().collect();
    let last_leaves = leaves(&last);
    (is_plain && are_distinct(cx, cases.iter().filter_map(|case| case.test)) && cx.rewrite(stmt, message)).then(|| {
        if !last_leaves {
            let leave = cx.stmt(Stmt::Break(label));
            cx[last.body].push(leave);
        }
        if let Stmt::Switch(switch) = &mut cx[stmt] {
            switch.cases = cases;
        }
    })
}

/// Swaps the arms of an `if` whose first arm never ran, if the opposite test costs nothing more.
fn put_hot_arm_first(cx: &mut Context<'_>, stmt: StmtId, place: Place) -> Option<()> {
    let Stmt::If { test, then, otherwise } = cx[stmt] else { return None };
    let Expr::Binary(op, left, right) = cx[test] else { return None };
    let (opposite, is_lopsided) = (op.negated()?, cx.runs_of_block(then)? == 0.0 && cx.runs_of_block(otherwise)? > 0.0);
    let pays = cx.costs.hot_arm == HotArm::First && place.is_hot() && is_lopsided;
    (pays && cx.rewrite(stmt, "put the hot arm first")).then(|| {
        cx.replace(test, Expr::Binary(opposite, left, right));
        cx[stmt] = Stmt::If { test, then: otherwise, otherwise: then };
    })
}
