//! Builds a tree of tests that finds a number among integer keys, and breaks to that key's label. Likelier values take
//! fewer tests.
//!
//! Every key is still matched by `===`, so the weights decide only how fast that is.

use burnish_ir::*;

use crate::context::Context;

/// Up to this many keys are tried one after another.
const LEAF: usize = 3;
/// A key with this share of the remaining weight is tried before any halving.
const SHARE_TO_GO_FIRST: f32 = 0.4;
/// This share of the runs is spread over all keys, so that those which the profile never saw are not far away.
const SHARE_FOR_UNSEEN: f32 = 0.1;

#[derive(Clone, Copy)]
pub struct Key {
    pub value: i32,
    pub label: LabelId,
    pub runs: f32,
}

/// A key, or a gap between keys.
#[derive(Clone, Copy)]
struct Range {
    lowest: f64,
    label: Option<LabelId>,
    weight: f32,
}

pub fn in_turn(cx: &mut Context<'_>, subject: SymbolId, keys: &[Key]) -> Vec<StmtId> {
    keys.iter().map(|key| test(cx, subject, key.value.into(), key.label)).collect()
}

/// A weighted binary search. The `unmatched` runs, which match no key, are taken to lie evenly in the gaps.
pub fn by_halves(cx: &mut Context<'_>, subject: SymbolId, mut keys: Vec<Key>, unmatched: f32) -> Vec<StmtId> {
    keys.sort_unstable_by_key(|key| key.value);
    let runs = (keys.iter().map(|key| key.runs).sum::<f32>() + unmatched).max(1.0);
    let width_after =
        |index: usize| keys.get(index + 1).map_or(1.0, |next| (next.value.abs_diff(keys[index].value) - 1) as f32);
    let all_gaps: f32 = (0..keys.len()).map(width_after).sum();
    let mut ranges = Vec::new();
    for (index, key) in keys.iter().enumerate() {
        let (lowest, gap) = (f64::from(key.value), unmatched * width_after(index) / all_gaps);
        ranges.push(Range {
            lowest,
            label: Some(key.label),
            weight: key.runs + runs * SHARE_FOR_UNSEEN / keys.len() as f32,
        });
        ranges.extend((gap > 0.0).then_some(Range { lowest: lowest + 1.0, label: None, weight: gap }));
    }
    halve(cx, subject, ranges)
}

fn halve(cx: &mut Context<'_>, subject: SymbolId, mut ranges: Vec<Range>) -> Vec<StmtId> {
    let weigh = |ranges: &[Range]| ranges.iter().map(|range| range.weight).sum::<f32>();
    let mut stmts = Vec::new();
    loop {
        let (keys, total): (Vec<Range>, _) =
            (ranges.iter().copied().filter(|it| it.label.is_some()).collect(), weigh(&ranges));
        let Some(&Range { lowest, label: Some(label), weight }) =
            keys.iter().rev().max_by(|a, b| a.weight.total_cmp(&b.weight))
        else {
            return stmts;
        };
        let is_leaf = keys.len() == 1 || (keys.len() <= LEAF && 2.0 * weigh(&keys) >= total);
        if !is_leaf && weight < total * SHARE_TO_GO_FIRST {
            break;
        }
        stmts.push(test(cx, subject, lowest, label));
        ranges.retain(|range| range.lowest != lowest);
    }
    let half = weigh(&ranges) / 2.0;
    let centres = ranges
        .iter()
        .scan(0.0, |below, range| Some(std::mem::replace(below, *below + range.weight) + range.weight / 2.0));
    let middle = centres.take_while(|&centre| centre < half).count().clamp(1, ranges.len() - 1);
    let high = ranges.split_off(middle);
    let is_low = cx.compare(subject, BinaryOp::Lt, high[0].lowest);
    let (low, high) = (halve(cx, subject, ranges), halve(cx, subject, high));
    stmts.push(cx.if_stmt(is_low, low, high));
    stmts
}

fn test(cx: &mut Context<'_>, subject: SymbolId, key: f64, label: LabelId) -> StmtId {
    let (matches, jump) = (cx.compare(subject, BinaryOp::StrictEq, key), cx.stmt(Stmt::Break(label)));
    cx.if_stmt(matches, vec![jump], Vec::new())
}
