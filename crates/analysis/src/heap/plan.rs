//! What the analysis needs of a function's flow, worked out once for all of its contexts.

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::access::index_field;
use super::graph::*;
use super::values::{Test, TestId};
use crate::effects::EffectModel;
use crate::flow::{Flow, NodeId, Point, ValueId};
use crate::scopes::Traits;

/// Further tests of one value narrow nothing.
const MOST_GUARDS: usize = 64;

#[derive(Default)]
pub struct Plan {
    pub successors: IdVec<NodeId, SmallVec<[NodeId; 2]>>,
    /// For each block, the statements in it that bind or pass on a value, each with the event before which it is
    /// scanned.
    pub stmts: IdVec<NodeId, Vec<(u32, StmtId)>>,
    pub guards: FxHashMap<ValueId, Vec<Guard>>,
    /// Accesses to an element below its array's length, and each `new Array(n)` that a loop fills at once.
    pub within_bounds: FxHashSet<ExprId>,
    /// If the function runs at most once: the expressions that make objects, and are in no loop.
    pub unrepeated: FxHashSet<ExprId>,
    /// If it runs at most once: the operands whose parent is scanned after them, but does part of its work before them.
    /// In `o.f(g())`, `o.f` is loaded before `g()` runs.
    pub out_of_turn: FxHashSet<ExprId>,
    /// In a constructor: the loads of fields that it has not yet stored.
    pub early_loads: Vec<ExprId>,
}

/// Wherever `from` dominates, a value or its field has passed a test.
#[derive(Clone, Copy)]
pub struct Guard {
    pub from: Point,
    pub field: Option<Field>,
    pub test: TestId,
}

struct Planner<'p, 'a> {
    heap: &'p mut Heap<'a>,
    model: EffectModel<'a>,
    flow: &'a Flow,
    plan: Plan,
}

impl Plan {
    pub fn of<'a>(heap: &mut Heap<'a>, model: EffectModel<'a>, flow: &'a Flow) -> Self {
        let mut plan = Self { within_bounds: flow.accesses_within_bounds(model), ..Self::default() };
        plan.successors.grow_to(flow.graph.nodes.len());
        plan.stmts.grow_to(flow.graph.nodes.len());
        let (code, outline) = (model.function, &model.facts.bindings.census(model.id).outline);
        if model.facts.bindings.runs_at_most_once(model.program, model.id) && !code.is(FunctionFlags::ISOLATED) {
            let makes = outline
                .exprs
                .iter()
                .filter(|site| matches!(code[site.expr], Expr::Object(_) | Expr::Call(_) | Expr::New(_)));
            plan.unrepeated.extend(makes.filter(|site| site.place.loops == 0).map(|site| site.expr));
        }
        if model.facts.bindings.runs_at_most_once(model.program, model.id) {
            plan.out_of_turn = operands_out_of_turn(model);
        }
        if model.facts.bindings.census(model.id).traits.contains(Traits::RECEIVER | Traits::THROW) {
            plan.early_loads = model.facts.bindings.constructor_prologue(model.program, model.id).early_loads;
        }
        let mut planner = Planner { heap, model, flow, plan };
        for (block, node) in flow.graph.nodes.iter() {
            node.predecessors.iter().for_each(|&from| planner.plan.successors[from].push(block));
            node.guard.into_iter().for_each(|(test, outcome)| planner.test(flow.graph.start(block), test, outcome));
        }
        for &stmt in outline.blocks.iter().flat_map(|site| &code[site.block]) {
            match (&code[stmt], flow.start_of(stmt)) {
                (Stmt::Switch(switch), _) => planner.switch(switch),
                (
                    Stmt::Declare { .. }
                    | Stmt::ForEach(_)
                    | Stmt::Try(_)
                    | Stmt::Throw(_)
                    | Stmt::Module(_)
                    | Stmt::With { .. },
                    Some(start),
                ) => planner.plan.stmts[start.node].push((start.event, stmt)),
                _ => {}
            }
        }
        planner.plan.stmts.values_mut().for_each(|stmts| stmts.sort_unstable());
        planner.plan
    }
}

fn operands_out_of_turn(model: EffectModel<'_>) -> FxHashSet<ExprId> {
    let (code, mut found) = (model.function, FxHashSet::default());
    let exprs = model.facts.bindings.census(model.id).outline.exprs.iter().map(|site| site.expr);
    let mut parents: Vec<ExprId> = exprs.filter(|&expr| !waits_for_operands(model, expr)).collect();
    while let Some(parent) = parents.pop() {
        code[parent].parts(&mut |part| {
            if let Part::Expr(&operand) = part
                && found.insert(operand)
            {
                parents.push(operand);
            }
        });
    }
    found
}

/// Whether an expression looks at no object until its last operand has run.
fn waits_for_operands(model: EffectModel<'_>, expr: ExprId) -> bool {
    let code = model.function;
    match &code[expr] {
        Expr::Assign { op: AssignOp::Plain, target, .. } => match *target {
            Target::Member(Member { key: Key::Computed(key), .. }) => {
                code.type_of(key).is(Kinds::ANY - Kinds::ANY_OBJECT)
            }
            _ => matches!(target, Target::Name(_) | Target::Member(_)),
        },
        Expr::Call(call) => {
            let is_at_hand = match call.callee {
                Callee::Method(Member { object, key: Key::Name(_) }) => model.builtin(object).is_some(),
                _ => matches!(call.callee, Callee::Value(_)),
            };
            is_at_hand && !shape::has_spread(code, &call.args)
        }
        Expr::New(new) => !shape::has_spread(code, &new.args),
        Expr::Array(items) => !shape::has_spread(code, items),
        Expr::Object(properties) => properties
            .iter()
            .all(|it| matches!(it, Property::Value(Key::Name(_), _) | Property::Method(Key::Name(_), _))),
        Expr::Sequence(_) | Expr::Logical(..) | Expr::Conditional { .. } => true,
        Expr::Unary(..) | Expr::Binary(..) | Expr::Member(_) => true,
        _ => false,
    }
}

impl Planner<'_, '_> {
    fn test(&mut self, from: Point, test: ExprId, outcome: bool) {
        let code = self.model.function;
        match code[test] {
            Expr::Binary(op, left, right) if op.is_equality() => {
                let is_equal = outcome == matches!(op, BinaryOp::Eq | BinaryOp::StrictEq);
                let is_strict = matches!(op, BinaryOp::StrictEq | BinaryOp::StrictNe);
                for (subject, other) in [(left, right), (right, left)] {
                    code[other]
                        .literal()
                        .into_iter()
                        .for_each(|value| self.comparison(from, subject, value, is_strict, is_equal));
                }
            }
            Expr::Binary(BinaryOp::BitAnd, subject, mask) => {
                let mask = code[mask].literal().and_then(Value::as_int32);
                mask.into_iter().for_each(|mask| self.guard(from, subject, Test::Bits(mask, outcome)));
            }
            Expr::Binary(BinaryOp::Le, subject, bound) if matches!(code[subject], Expr::Member(_)) => {
                let bound = code[bound].literal().and_then(Value::as_int32);
                bound.into_iter().for_each(|bound| self.guard(from, subject, Test::AtMost(bound, outcome)));
            }
            Expr::Call(ref call) => {
                let builtin = self.model.builtin_callee(&call.callee, Type::ANY);
                if let (Some("Array.isArray"), &[subject]) = (builtin.map(|it| it.path()), &call.args[..]) {
                    self.guard_by(from, subject, TestId::array(outcome));
                }
            }
            _ => self.guard_by(from, test, TestId::truthy(outcome)),
        }
    }

    fn comparison(&mut self, from: Point, subject: ExprId, value: &Value, is_strict: bool, is_equal: bool) {
        let of_kinds =
            |kinds: Kinds| Test::Kinds(if is_equal { kinds } else { (Kinds::ANY - kinds) | Kinds::UNKNOWN_OBJECT });
        if let (&Expr::Unary(UnaryOp::Typeof, operand), Value::String(name)) = (&self.model.function[subject], value) {
            return self.guard(from, operand, of_kinds(Type::with_typeof(&name.to_utf8().unwrap_or_default()).kinds()));
        }
        let test = match (self.heap.item_of(value), value) {
            (_, Value::Undefined | Value::Null) if !is_strict => of_kinds(Kinds::NULLISH | Kinds::UNKNOWN_OBJECT),
            (Item::Primitives(kinds), Value::Undefined | Value::Null | Value::Boolean(_)) if is_strict => {
                of_kinds(kinds)
            }
            (Item::Constant(constant), _) if is_strict && is_equal => Test::Among(vec![constant]),
            (Item::Constant(constant), _) if is_strict => Test::NotAmong(vec![constant]),
            _ => return,
        };
        self.guard(from, subject, test);
    }

    fn switch(&mut self, switch: &Switch) {
        let code = self.model.function;
        let mut label = |test: ExprId| match self.heap.item_of(code[test].literal()?) {
            Item::Constant(constant) => Some(constant),
            _ => None,
        };
        let labels: Option<Vec<_>> = switch.cases.iter().filter_map(|case| case.test).map(&mut label).collect();
        let Some(all) = labels.filter(|all| all.len() <= MOST_GUARDS) else { return };
        let (mut labels, mut reaching, mut has_default) = (all.iter().copied(), Vec::new(), false);
        for case in &switch.cases {
            reaching.extend(case.test.and_then(|_| labels.next()));
            has_default |= case.test.is_none();
            if let Some(from) = code[case.body].first().and_then(|&first| self.flow.start_of(first)) {
                let others = all.iter().copied().filter(|label| !reaching.contains(label));
                let test = if has_default { Test::NotAmong(others.collect()) } else { Test::Among(reaching.clone()) };
                self.guard(from, switch.subject, test);
            }
            if shape::ends_abruptly(code, &code[case.body]) {
                (reaching, has_default) = (Vec::new(), false);
            }
        }
    }

    fn guard(&mut self, from: Point, subject: ExprId, test: Test) {
        let test = self.heap.tests.push(test);
        self.guard_by(from, subject, test);
    }

    fn guard_by(&mut self, from: Point, subject: ExprId, test: TestId) {
        let code = self.model.function;
        let (holder, field) = match code[subject] {
            Expr::Sequence(ref items) => return self.guard_by(from, items[items.len() - 1], test),
            Expr::Assign { op: AssignOp::Plain, value, .. } => {
                self.guard_by(from, value, test);
                (subject, None)
            }
            Expr::Member(Member { object, key: Key::Name(name) }) => (object, Some(self.heap.field_named(name))),
            Expr::Member(Member { object, key: Key::Computed(key) }) => {
                let Some(number @ Value::Number(_)) = code[key].literal() else { return };
                (object, Some(index_field(number)))
            }
            _ => (subject, None),
        };
        let value = match code[holder] {
            Expr::Name(_) => self.flow.value_read(holder),
            Expr::Assign { op: AssignOp::Plain, .. } => self.flow.value_written(holder),
            _ => None,
        };
        if let Some(guards) = value.map(|value| self.plan.guards.entry(value).or_default())
            && guards.len() < MOST_GUARDS
        {
            guards.push(Guard { from, field, test });
        }
    }
}
