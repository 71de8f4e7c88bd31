//! `cse-gvn`: a value that was computed on every path to here is reused.
//!
//! ```js
//! left = (y * width + x) * 4;             left = (t = y * width + x) * 4;
//! if (edge) mark(y * width + x);     →    if (edge) mark(t);
//! ```
//!
//! This covers operators and built-ins on proved primitives, and the loads of a length or of a property that the heap
//! analysis proves plain.
//!
//! **Sound** because two expressions get one number only if they apply the same operation to the same values, and
//! the effect model says that the operation runs no code and reads nothing that may have changed in between. If the
//! repeat could throw, the first evaluation would already have.
//!
//! **Pays** when it saves more than the store that it adds, so a single operator must come up three times.

use std::hash::{Hash, Hasher};

use burnish_analysis::builtins::Builtin;
use burnish_analysis::{Effect, EffectModel, Flow, Point, ValueId};
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use smallvec::SmallVec;

use crate::context::Context;

/// What reuse must save, in operators.
const LEAST_SAVING: u32 = 2;
const LOAD_WEIGHT: u32 = 2;
const CALL_WEIGHT: u32 = 4;
/// How many earlier evaluations (*leaders*) of one value are tried, and how many temporaries a function may gain.
const MOST_LEADERS: usize = 8;
const MOST_TEMPORARIES: usize = 64;

type Number = u32;

#[derive(PartialEq, Eq, Hash)]
enum Shape {
    Literal(Value),
    Held(ValueId),
    Stable(SymbolId),
    Builtin(Builtin),
    Unary(UnaryOp, Number),
    Binary(BinaryOp, Number, Number),
    This,
    /// A load, with the version of the heap that it sees.
    Property(Key, Number, u32),
    Element(Number, Number, u32),
    Call(Builtin, SmallVec<[Number; 3]>),
}

#[derive(Default)]
struct Numbering {
    numbers: FxHashMap<Shape, Number>,
    versions: IdVec<ExprId, u32>,
    /// The value number of each expression, and its cost in operators.
    of: IdVec<ExprId, Option<(Number, u32)>>,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() {
        return;
    }
    let (model, code) = (cx.model(), cx.function());
    let is_work = |&expr: &ExprId| match code[expr] {
        Expr::Unary(op, _) => {
            !matches!(op, UnaryOp::Not | UnaryOp::Void | UnaryOp::Typeof) && is_repeatable(model, expr)
        }
        Expr::Binary(op, ..) => !op.is_equality() && !op.is_ordering() && is_repeatable(model, expr),
        Expr::Member(_) => is_repeatable(model, expr),
        Expr::Call(ref call) => builtin_called(cx, call).is_some() && is_repeatable(model, expr),
        _ => false,
    };
    let work: Vec<ExprId> = cx.census().outline.exprs.iter().map(|site| site.expr).filter(is_work).collect();
    // The flow takes time to find, and most functions repeat nothing.
    let mut outlines = FxHashSet::default();
    if work.iter().all(|&expr| outlines.insert(outline_of(cx, expr))) {
        return;
    }
    let flow = cx.flow();
    let (model, code) = (cx.model(), cx.function());
    let closed: FxHashSet<ExprId> =
        cx.census().outline.exprs.iter().filter(|site| !site.place.is_open()).map(|site| site.expr).collect();
    let has_loads = work.iter().any(|&expr| matches!(code[expr], Expr::Member(_)));
    let versions = if has_loads { model.heap_versions() } else { IdVec::filled(0, code.expr_count()) };
    let mut numbering =
        Numbering { versions, of: IdVec::filled(None, cx.function().expr_count()), ..Numbering::default() };
    let mut leaders: FxHashMap<Number, SmallVec<[(ExprId, Point); 2]>> = FxHashMap::default();
    let mut repeats = Vec::new();
    for (expr, point) in flow.evaluations() {
        if let Some((number, 1..)) = numbering.number(cx, &flow, expr).filter(|_| !closed.contains(&expr)) {
            let earlier = leaders.entry(number).or_default();
            match earlier.iter().rev().take(MOST_LEADERS).find(|&&(_, first)| flow.dominates(first, point)) {
                Some(&(leader, _)) => repeats.push((expr, leader)),
                None => earlier.push((expr, point)),
            }
        }
    }
    let groups = outermost_repeats(cx, repeats);
    let weight = |leader: ExprId| numbering.of[leader].map_or(0, |(_, weight)| weight);
    let worthwhile =
        groups.chunk_by(|a, b| a.0 == b.0).filter(|group| weight(group[0].0) * group.len() as u32 >= LEAST_SAVING);
    for group in worthwhile.take(MOST_TEMPORARIES) {
        if cx.rewrite(group[0].0, "reused the value of {}") {
            let temporary = cx.remember(group[0].0);
            group.iter().for_each(|&(_, repeat)| cx[repeat] = Expr::Name(Name::initialized(temporary)));
        }
    }
}

/// A hash of an operation and of the operands that are literals or variables. Wherever a value is computed twice, two
/// expressions have the same outline.
fn outline_of(cx: &Context<'_>, expr: ExprId) -> u64 {
    let mut hasher = FxHasher::default();
    let operands: &[ExprId] = match cx[expr] {
        Expr::Unary(op, operand) => {
            op.hash(&mut hasher);
            &[operand]
        }
        Expr::Binary(op, left, right) => {
            op.hash(&mut hasher);
            &[left, right]
        }
        Expr::Call(ref call) => {
            builtin_called(cx, call).map(|(builtin, _)| builtin).hash(&mut hasher);
            &call.args
        }
        Expr::Member(Member { key: key @ (Key::Name(_) | Key::Private(_)), .. }) => {
            key.hash(&mut hasher);
            &[]
        }
        _ => &[],
    };
    operands.iter().for_each(|&operand| (cx[operand].literal(), cx[operand].symbol()).hash(&mut hasher));
    hasher.finish()
}

/// The built-in that a call runs, with the receiver of a method call or the callee of a plain one.
fn builtin_called(cx: &Context<'_>, call: &Call) -> Option<(Builtin, ExprId)> {
    let (Callee::Method(Member { object, .. }) | Callee::Value(object)) = call.callee else { return None };
    Some((cx.model().builtin_callee(&call.callee, cx.type_of(object))?, object))
}

fn is_repeatable(model: EffectModel<'_>, expr: ExprId) -> bool {
    let is_load = matches!(model.function[expr], Expr::Member(_));
    (if is_load { Effect::THROWS | Effect::READS_HEAP } else { Effect::THROWS }).contains(model.own(expr).flags)
}

/// The repeats that are not part of a larger one, as pairs of leader and repeat, sorted.
fn outermost_repeats(cx: &Context<'_>, repeats: Vec<(ExprId, ExprId)>) -> Vec<(ExprId, ExprId)> {
    let mut inner = FxHashSet::default();
    let mut kept = Vec::new();
    for (repeat, leader) in repeats.into_iter().rev() {
        if !inner.contains(&repeat) {
            cx.function().walk(Part::Expr(&repeat), &mut |part| {
                inner.extend(if let Part::Expr(&expr) = *part { Some(expr) } else { None })
            });
            kept.push((leader, repeat));
        }
    }
    kept.retain(|(leader, _)| !inner.contains(leader));
    kept.sort_unstable();
    kept
}

impl Numbering {
    /// The number of what was stored in the variable that is read.
    fn of_source(&self, cx: &Context<'_>, flow: &Flow, read: ExprId) -> Option<(Number, u32)> {
        self.of[flow.source(cx.function(), flow.value_read(read)?)?]
    }

    fn number(&mut self, cx: &Context<'_>, flow: &Flow, expr: ExprId) -> Option<(Number, u32)> {
        let (model, mut weight) = (cx.model(), 0);
        let mut operand = |id: ExprId| self.of[id].inspect(|(_, own)| weight += own).map(|(number, _)| number);
        let (shape, own_weight) = match &cx[expr] {
            Expr::Literal(value) => (Shape::Literal(value.clone()), 0),
            Expr::Name(_) if let Some((number, _)) = self.of_source(cx, flow, expr) => {
                self.of[expr] = Some((number, 0));
                return self.of[expr];
            }
            &Expr::Name(Name::Local(Local { symbol, early })) => {
                let is_fixed =
                    || !early && cx.symbol(symbol).owner != cx.id() && cx.bindings().is_stable(cx.program(), symbol);
                (flow.value_read(expr).map(Shape::Held).or_else(|| is_fixed().then_some(Shape::Stable(symbol)))?, 0)
            }
            Expr::Name(_) => (Shape::Builtin(model.builtin(expr)?), 0),
            // `!` and `void` cost almost nothing, so they are not worth a temporary.
            Expr::Unary(UnaryOp::Not | UnaryOp::Void, _) => return None,
            &Expr::Unary(op, inner) => (Shape::Unary(op, operand(inner)?), u32::from(op != UnaryOp::Typeof)),
            &Expr::Binary(op, left, right) => {
                (Shape::Binary(op, operand(left)?, operand(right)?), u32::from(!op.is_equality() && !op.is_ordering()))
            }
            Expr::This { early: false } => (Shape::This, 0),
            &Expr::Member(Member { object, key: Key::Computed(key) }) => {
                (Shape::Element(operand(object)?, operand(key)?, self.versions[expr]), LOAD_WEIGHT)
            }
            &Expr::Member(Member { object, key }) => {
                (Shape::Property(key, operand(object)?, self.versions[expr]), LOAD_WEIGHT)
            }
            Expr::Call(call) => {
                let (builtin, receiver) = builtin_called(cx, call)?;
                (
                    Shape::Call(
                        builtin,
                        [receiver].iter().chain(&call.args).map(|&id| operand(id)).collect::<Option<_>>()?,
                    ),
                    CALL_WEIGHT,
                )
            }
            _ => return None,
        };
        if !matches!(cx[expr], Expr::Name(_) | Expr::Literal(_)) && !is_repeatable(model, expr) {
            return None;
        }
        let next = self.numbers.len() as Number;
        self.of[expr] = Some((*self.numbers.entry(shape).or_insert(next), weight + own_weight));
        self.of[expr]
    }
}
