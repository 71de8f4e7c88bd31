//! Writes a profile on the tree: a count on every node, and [`Hints`] for the rest.

use burnish_analysis::Bindings;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::coverage::Coverage;
use super::format::{Edge, Record};
use super::keys::{Keyed, keys};
use super::points::{Counted, Points, TYPE_BITS, is_early_exit};
use super::{Counts, Profile};

/// The hot code is the smallest set of expressions that does this share of the work.
const HOT_SHARE: f64 = 0.99;
/// Nothing is hot that ran fewer times than this.
const FEWEST_HOT_RUNS: f32 = 100.0;
/// A function counts as never run if all its counts are this many times below the threshold for hot code.
const IDLE_FACTOR: f32 = 50.0;
/// A matching function with less text than this does not show that a profile is of this file, since unrelated files
/// share short functions.
const DISTINCTIVE_LENGTH: usize = 40;

/// How much of a file a profile describes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ProfileMatch {
    /// The top level counts as one.
    pub functions: usize,
    pub matched: usize,
    /// More functions matched than would by chance.
    pub is_related: bool,
    /// The profile has coverage of a file of this name, but with other contents.
    pub has_stale_coverage: bool,
}

/// Writes the profile's counts and hints on `program`. A profile of an unrelated file leaves the tree as it was.
pub fn apply(program: &mut Program, profile: &Profile, source: &str, name: &str) -> (ProfileMatch, Counts) {
    let bindings = Bindings::of(program);
    let keyed = keys(program, &bindings, source);
    let functions: Vec<FuncId> = keyed.iter().map(|function| function.id).collect();
    let coverage = Coverage::find(&profile.coverage, program, &functions, source, name);
    let spans = keyed.iter().map(|it| (it.key.as_str(), program.functions[it.id].span)).collect();
    let mut hinter = Hinter { hints: Hints::default(), spans };
    let mut found =
        ProfileMatch { functions: keyed.len(), has_stale_coverage: coverage.is_stale, ..Default::default() };
    let mut counted = Vec::new();
    for &Keyed { id, ref key, length } in &keyed {
        let points = Points::of(program, id, &bindings.census(id).outline);
        let fits = |record: &&Record| [0, points.counted.len()].contains(&record.counts.len());
        let (own, covered) =
            (profile.functions.get(key).filter(fits), coverage.record(&program.functions[id], id, &points));
        counted.push((program.functions[id].span, None));
        if own.is_none() && covered.is_none() {
            continue;
        }
        found.matched += 1;
        found.is_related |= length >= DISTINCTIVE_LENGTH || covered.is_some() || found.matched == found.functions;
        if covered.is_none() && own.is_some_and(|record| record.uncounted) {
            continue;
        }
        let count = |index| {
            own.iter()
                .copied()
                .chain(&covered)
                .filter_map(|it| it.counts.get(index))
                .fold(0.0, |sum, &n| sum + n as f32)
        };
        propagate_counts(&mut program.functions[id], &points, count, &mut counted);
        hinter.add(program, id, &points, own);
    }
    if !found.is_related {
        functions.iter().for_each(|&id| program.functions[id].scale_runs(f32::NAN));
        return (found, Vec::new());
    }
    (hinter.hints.hot, hinter.hints.work) = weigh(program, &functions);
    zero_idle_functions(program, &bindings, &functions, hinter.hints.hot / IDLE_FACTOR);
    program.hints = Some(hinter.hints);
    (found, counted)
}

/// Gives every node of a function its count.
fn propagate_counts(code: &mut Function, points: &Points, count: impl Fn(usize) -> f32, counted: &mut Counts) {
    for (index, point) in points.counted.iter().enumerate() {
        let runs = Runs::new(count(index));
        match *point {
            Counted::Entry => code.calls = runs,
            Counted::Stmt(stmt, _) => code.set_stmt_runs(stmt, runs),
            Counted::Expr(expr, _) => code.set_runs(expr, runs),
        }
    }
    counted.push((code.span, Some(count(0))));
    let (calls, body, mut defaults) = (code.calls, code.body, Vec::new());
    code.signature_parts(&mut |part| defaults.extend(if let Part::Expr(&expr) = part { Some(expr) } else { None }));
    let mut propagator = Propagator { code, counted };
    defaults.into_iter().for_each(|default| propagator.expr(default, calls));
    propagator.block(body, calls);
}

struct Propagator<'a> {
    code: &'a mut Function,
    counted: &'a mut Counts,
}

impl Propagator<'_> {
    fn block(&mut self, block: BlockId, mut runs: Runs) {
        for index in 0..self.code[block].len() {
            let stmt = self.code[block][index];
            runs = self.code.stmt_runs(stmt).get().map_or(runs, Runs::new);
            self.code.set_stmt_runs(stmt, runs);
            self.counted.push((self.code.stmt_span(stmt), runs.get()));
            // The test and the update of a loop run about as often as its body.
            let repeated = match self.code[stmt] {
                Stmt::Loop(Loop { body, .. }) => self.code[body].first().and_then(|&it| self.code.stmt_runs(it).get()),
                _ => None,
            };
            let left = self.give_rest_to_else(stmt, runs);
            self.code[stmt].clone().parts(&mut |part| match part {
                Part::Expr(&expr) => self.expr(expr, Runs::new(repeated.unwrap_or(0.0).max(runs.get().unwrap_or(0.0)))),
                Part::Block(&inner) => self.block(inner, runs),
                _ => {}
            });
            runs = left.filter(|_| is_early_exit(self.code, stmt)).unwrap_or(runs);
        }
    }

    /// Returns how often the test of an `if` failed, and gives that count to its `else`.
    fn give_rest_to_else(&mut self, stmt: StmtId, runs: Runs) -> Option<Runs> {
        let Stmt::If { then, otherwise, .. } = self.code[stmt] else { return None };
        let left = Runs::new((runs.get()? - self.code.stmt_runs(*self.code[then].first()?).get()?).max(0.0));
        self.code[otherwise].first().copied().into_iter().for_each(|first| self.code.set_stmt_runs(first, left));
        Some(left)
    }

    fn expr(&mut self, expr: ExprId, around: Runs) {
        let own = self.code.runs(expr).get();
        self.counted.extend(own.map(|runs| (self.code.expr_span(expr), Some(runs))));
        let runs = own.map_or(around, Runs::new);
        self.code.set_runs(expr, runs);
        crate::probes::operands(self.code, expr).into_iter().for_each(|operand| self.expr(operand, runs));
    }
}

struct Hinter<'a> {
    hints: Hints,
    /// Where the function with each key is.
    spans: FxHashMap<&'a str, Span>,
}

impl Hinter<'_> {
    fn add(&mut self, program: &Program, id: FuncId, points: &Points, record: Option<&Record>) {
        let code = &program.functions[id];
        let Some(record) = record else {
            // Coverage counts the runs of a handler, but does not say which function threw.
            for &(attempt, body, _) in &points.handlers {
                let caught = code[body].first().and_then(|&first| code.stmt_runs(first).get());
                self.hints.throwers.extend(caught.map(|runs| (code.stmt_span(attempt), vec![(Span::default(), runs)])));
            }
            return;
        };
        for (&(symbol, _), seen) in points.typed.iter().zip(&record.types) {
            let kinds = TYPE_BITS.iter().filter(|(bit, _)| seen & bit != 0).map(|&(_, kinds)| kinds);
            *self.hints.kinds.entry(program.symbols[symbol].span).or_default() |= kinds.collect();
        }
        for (index, mut callees) in self.grouped(&record.calls) {
            let Some(call) = points.calls.get(index).map(|site| site.expr) else { continue };
            callees
                .iter_mut()
                .for_each(|(_, count)| *count = Runs::new(*count).share_of(code.runs(call)).unwrap_or(0.0));
            self.hints.callees.insert(code.expr_span(call), callees);
        }
        for (index, throwers) in self.grouped(&record.catches) {
            self.hints.throwers.extend(points.handlers.get(index).map(|handler| (code.stmt_span(handler.0), throwers)));
        }
    }

    /// For each call or handler, the functions that are still in the file, with their summed counts, largest first.
    fn grouped(&self, edges: &[Edge]) -> Vec<(usize, Vec<(Span, f32)>)> {
        let known = |(index, key, count): &Edge| Some((*index, *self.spans.get(key.as_str())?, *count));
        let mut edges: Vec<_> = edges.iter().filter_map(known).collect();
        edges.sort_unstable();
        let group = |edges: &[(usize, Span, u64)]| {
            let sum = |same: &[(usize, Span, u64)]| (same[0].1, same.iter().map(|edge| edge.2 as f32).sum());
            let mut functions: Vec<(Span, f32)> = edges.chunk_by(|a, b| a.1 == b.1).map(sum).collect();
            functions.sort_by(|a, b| b.1.total_cmp(&a.1));
            (edges[0].0, functions)
        };
        edges.chunk_by(|a, b| a.0 == b.0).map(group).collect()
    }
}

fn counts(code: &Function) -> impl Iterator<Item = f32> {
    (0..code.expr_count()).filter_map(|index| code.runs(ExprId::new(index)).get())
}

/// The least count of the hot code, and the work of all the code. Each run of each expression is taken to be the same work.
fn weigh(program: &Program, functions: &[FuncId]) -> (f32, f32) {
    let mut all: Vec<f32> =
        functions.iter().flat_map(|&id| counts(&program.functions[id])).filter(|&n| n > 0.0).collect();
    all.sort_unstable_by(|a, b| b.total_cmp(a));
    let work: f64 = all.iter().map(|&count| f64::from(count)).sum();
    let mut left = work * HOT_SHARE;
    let last = all.into_iter().find(|&count| {
        left -= f64::from(count);
        left <= 0.0
    });
    (last.unwrap_or(0.0).max(FEWEST_HOT_RUNS), work as f32)
}

/// Zeroes the counts in each function in which nothing, nested functions included, ran `least` times. Its number of
/// calls is kept.
fn zero_idle_functions(program: &mut Program, bindings: &Bindings, functions: &[FuncId], least: f32) {
    let mut is_busy = IdVec::filled(false, program.functions.len());
    for &id in functions.iter().rev() {
        let code = &mut program.functions[id];
        is_busy[id] = code.calls.get().is_none()
            || counts(code).any(|count| count >= least)
            || bindings.census(id).children.iter().any(|child| is_busy[child.function]);
        if !is_busy[id] {
            let calls = code.calls;
            code.scale_runs(0.0);
            code.calls = calls;
        }
    }
}
