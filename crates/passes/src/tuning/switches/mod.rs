//! `switch-lowering`: a long `switch` finds its case without trying them all.
//!
//! ```js
//! switch (tag) {                       var cases = new Map([["a", 0], ["area", 1], …]);
//!   case "a": …                   →    switch (cases.get(tag)) {
//!   case "area": …                       case 0: …
//! }                                      case 1: …
//!                                      }
//! ```
//!
//! That suits an engine with jump tables for dense integers. For one with none, and where no map can be kept,
//! integers are found by halving their range, with a `break` to the start of each case. A profile puts the likely
//! values fewer tests away. Where it shows that the first few cases nearly always match, they are tried in turn in that
//! way, to keep V8 from making its table.
//!
//! **Sound** because the cases are literals other than NaN, on which a `Map` agrees with `===`, and the first of two
//! equal ones still wins. The file leaves `Map` alone, and only numbers are compared by `<`.
//!
//! **Pays** once there are so many cases that half of them cost more than the look-up.

mod search_tree;

use burnish_analysis::Traits;
use burnish_analysis::builtins::Builtin;
use burnish_ir::shape::{declares, depth_of};
use burnish_ir::*;
use rustc_hash::FxHashSet;

use self::search_tree::Key;
use crate::context::Context;
use crate::context::costs::Switches;
use crate::control::block_ordering::usual_tests;
use crate::rewrite::hoisting::{Hoisted, Homes};

/// V8 makes no table for fewer cases.
const FEWEST_IN_TABLE: usize = 6;
/// The checks before V8 jumps through a table cost as much as this many tests.
const TABLE_CHECKS: f32 = 5.0;
const FEWEST_FOR_MAP: usize = 16;
const FEWEST_FOR_SEARCH: usize = 10;
/// With a profile, a `switch` stays if it finds its case in fewer tests than this on average.
const FEWEST_USUAL_TESTS: f32 = 6.0;
/// Each case nests the search one block deeper.
const MOST_FOR_SEARCH: usize = 200;
/// Engines make a jump table if the integers span at most this many values for each case.
const DENSE_SPREAD: usize = 3;

pub fn run(cx: &mut Context<'_>) {
    if cx.costs.switches == Switches::Well {
        return;
    }
    let (homes, mut hoisted) = (Homes::new(cx), Hoisted::default());
    for id in cx.functions() {
        if cx.bindings().census(id).traits.contains(Traits::SWITCH) && cx.enter(id) && cx.is_open() {
            cx.rewrite_stmts(|cx, stmt, place| {
                let keys = keys_of(cx, stmt).filter(|keys| keys.len() >= FEWEST_IN_TABLE && !place.is_cold())?;
                let are_strings = || keys.iter().all(|(key, _)| matches!(key, Value::String(_)));
                if cx.costs.switches == Switches::DenseOrStrings && are_strings() {
                    return None;
                }
                let integers: Option<Vec<i64>> = keys.iter().map(|(key, _)| key.as_int32().map(i64::from)).collect();
                let spread = integers.and_then(|all| Some((all.iter().max()? - all.iter().min()?) as usize));
                let is_fast = spread.is_some_and(|spread| {
                    cx.costs.switches == Switches::Linearly || spread <= DENSE_SPREAD * keys.len()
                });
                if let Some(tests) = usual_tests(cx, stmt).filter(|&tests| tests < FEWEST_USUAL_TESTS) {
                    let has_checks = is_fast && cx.costs.switches == Switches::DenseAfterChecks;
                    return (has_checks && place.is_hot() && tests < TABLE_CHECKS)
                        .then(|| jump(cx, stmt, Search::InTurn))?;
                }
                let home = homes
                    .best(cx, id, false)
                    .filter(|&home| !is_fast && keys.len() >= FEWEST_FOR_MAP && has_map(cx, home));
                let is_mapped = home.is_some_and(|home| look_up(cx, stmt, keys, home, &mut hoisted));
                let is_linear = cx.costs.switches == Switches::Linearly || !(is_fast || is_mapped);
                (is_linear && (is_mapped || spread.is_some()))
                    .then(|| jump(cx, stmt, Search::ByHalves { is_mapped }))?
            });
        }
    }
    hoisted.store(cx);
}

fn has_map(cx: &Context<'_>, home: FuncId) -> bool {
    let trust = &cx.facts.trust;

    cx.facts.library >= Edition::Es2015
        && cx.model_of(home).can_name_builtin("Map")
        && trust.array_iteration_is_intact()
        && ["get", "set"].into_iter().all(|name| trust.member(Builtin::MAP_PROTOTYPE, name).is_some())
}

/// The distinct literals of a `switch` that has only literals, each with the index of the case where its code starts.
fn keys_of(cx: &Context<'_>, stmt: StmtId) -> Option<Vec<(Value, usize)>> {
    let Stmt::Switch(switch) = &cx[stmt] else { return None };
    let (mut keys, mut seen, starts) = (Vec::new(), FxHashSet::default(), starts_of(cx, &switch.cases));
    for (index, case) in switch.cases.iter().enumerate() {
        let Some(test) = case.test else { continue };
        let key = cx[test].literal().filter(|key| key.as_int32().is_some() || matches!(key, Value::String(_)))?;
        keys.extend(seen.insert(key).then(|| (key.clone(), starts[index])));
    }
    Some(keys)
}

/// For each case, the one where its code starts.
fn starts_of(cx: &Context<'_>, cases: &[Case]) -> Vec<usize> {
    let mut starts: Vec<usize> = (0..cases.len()).collect();
    for index in (1..cases.len()).rev().filter(|&index| cx[cases[index - 1].body].is_empty()) {
        starts[index - 1] = starts[index];
    }
    starts
}

/// Makes the `switch` one over the dense numbers that a map gives.
fn look_up(cx: &mut Context<'_>, stmt: StmtId, keys: Vec<(Value, usize)>, home: FuncId, hoisted: &mut Hoisted) -> bool {
    let Stmt::Switch(mut switch) = cx[stmt].clone() else { return false };
    if !cx.rewrite(stmt, "replaced the tests of a `switch` by a map") {
        return false;
    }
    let mut starts: Vec<usize> = keys.iter().map(|&(_, start)| start).collect();
    starts.dedup();
    let entries: Vec<(Value, f64)> =
        keys.into_iter().map(|(key, start)| (key, starts.partition_point(|&other| other < start) as f64)).collect();
    let name = cx.intern("cases");
    let table = hoisted.add(cx, home, name, |cx| {
        let pairs = entries.into_iter().map(|(key, number)| {
            let pair = vec![cx.literal(key), cx.literal(number)];
            cx.expr(Expr::Array(pair))
        });
        let pairs = Expr::Array(pairs.collect());
        let (callee, args) = (cx.builtin_at("Map"), vec![cx.expr(pairs)]);
        cx.expr(Expr::New(Box::new(New { callee, args, annotations: Annotations::empty() })))
    });
    let get = cx.member_of(table, "get");
    switch.subject = cx.call(Callee::Method(get), vec![switch.subject]);
    let mut cases: Vec<Case> = Vec::new();
    for (index, case) in switch.cases.iter().enumerate() {
        match (starts.binary_search(&index), case.test) {
            (Ok(number), test) => {
                cases.extend(test.is_none().then(|| Case { test, body: cx.block(Vec::new()) }));
                cases.push(Case { test: Some(cx.literal(number as f64)), body: case.body });
            }
            (Err(_), Some(_)) if cx[case.body].is_empty() => {}
            (Err(_), test) => cases.push(Case { test: test.map(|_| cx.literal(-1.0)), body: case.body }),
        }
    }
    cx[stmt] = Stmt::Switch(Box::new(Switch { cases, ..*switch }));
    true
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Search {
    InTurn,
    ByHalves { is_mapped: bool },
}

/// Replaces a `switch` over integers by nested blocks, the innermost of which breaks to the right one.
fn jump(cx: &mut Context<'_>, stmt: StmtId, search: Search) -> Option<Vec<StmtId>> {
    let keys: Vec<(i32, usize)> =
        keys_of(cx, stmt)?.into_iter().map(|(key, start)| Some((key.as_int32()?, start))).collect::<Option<_>>()?;
    let Stmt::Switch(switch) = cx[stmt].clone() else { return None };
    let bodies = switch.cases.iter().filter(|case| !cx[case.body].is_empty());
    let fits = bodies.clone().count() <= MOST_FOR_SEARCH
        && bodies.into_iter().all(|case| !declares(cx.function(), &cx[case.body]));
    // An inner `switch` may already have become nested blocks.
    let is_shallow = depth_of(cx.function(), stmt) <= MOST_FOR_SEARCH;
    let message = match search {
        Search::InTurn => "made a `switch` try its likeliest cases before any table",
        Search::ByHalves { .. } if keys.len() < FEWEST_FOR_SEARCH => return None,
        Search::ByHalves { .. } => "replaced the tests of a `switch` by a binary search",
    };
    if !fits || !is_shallow || !cx.rewrite(stmt, message) {
        return None;
    }
    let starts = starts_of(cx, &switch.cases);
    let labels: Vec<LabelId> = switch.cases.iter().map(|_| cx.label()).collect();
    let default = switch.cases.iter().position(|case| case.test.is_none());
    let otherwise = default.map_or(switch.label, |index| labels[starts[index]]);
    let is_comparable = search != Search::ByHalves { is_mapped: false } || cx.type_of(switch.subject).is(Kinds::NUMBER);
    let subject = cx.temporary_for(switch.subject);
    let mut stmts = vec![cx.store_stmt(subject, switch.subject)];
    let weigh = |&(value, start): &(i32, usize)| {
        let sharing = keys.iter().filter(|key| key.1 == start).count() as f32;
        Key { value, label: labels[start], runs: cx.runs_of_block(switch.cases[start].body).unwrap_or(0.0) / sharing }
    };
    let keys: Vec<Key> = keys.iter().map(weigh).collect();
    let tree = if search == Search::InTurn {
        search_tree::in_turn(cx, subject, &keys)
    } else {
        let unmatched = cx.runs_of_stmt(stmt).unwrap_or(0.0) - keys.iter().map(|key| key.runs).sum::<f32>();
        search_tree::by_halves(cx, subject, keys, unmatched.max(0.0))
    };
    if is_comparable {
        stmts.extend(tree);
    } else {
        let is_number = cx.has_typeof(subject, "number");
        stmts.push(cx.if_stmt(is_number, tree, Vec::new()));
    }
    stmts.push(cx.stmt(Stmt::Break(otherwise)));
    for (index, case) in switch.cases.iter().enumerate() {
        if starts[index] == index {
            stmts = [&[cx.block_stmt(Some(labels[index]), stmts)], &cx[case.body][..]].concat();
        }
    }
    Some(vec![cx.block_stmt(Some(switch.label), stmts)])
}
