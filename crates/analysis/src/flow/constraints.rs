//! The constraints of a function that hold in every context: the order of its blocks and statements, and the tests that
//! its values have passed. The heap analysis instantiates them for each context.
//!
//! They are gathered once for each [`Flow`], and so are kept for as long as the function stays as it is.

use burnish_ir::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Flow, NodeId, Point, ValueId};
use crate::builtins::Operation;
use crate::effects::EffectModel;

/// Further tests of one value narrow nothing.
const MOST_GUARDS: usize = 64;

#[derive(Debug)]
pub struct Constraints {
    pub successors: IdVec<NodeId, SmallVec<[NodeId; 2]>>,
    /// For each block, the statements in it that bind or pass on a value, each with the event that follows it.
    pub stmts: IdVec<NodeId, Vec<(u32, StmtId)>>,
    pub guards: FxHashMap<ValueId, Vec<Guard>>,
}

/// Wherever `from` dominates, a value has passed a test, or its property under `key` has.
#[derive(Debug)]
pub struct Guard {
    pub from: Point,
    /// A name, or a number as a literal.
    pub key: Option<Key>,
    pub test: Test,
}

#[derive(Clone, Debug)]
pub enum Test {
    Truthy(bool),
    Kinds(Kinds),
    /// The value is one of these, which are all [listable](is_listable).
    Among(Vec<Value>),
    NotAmong(Vec<Value>),
    /// `(value & mask) != 0` has this outcome.
    Bits(i32, bool),
    /// `value <= bound` has this outcome.
    AtMost(i32, bool),
    /// `value instanceof variable` has this outcome.
    Instance(SymbolId, bool),
}

/// Whether a set of values may list this one: a string, or a number that is strictly equal to itself and to no other.
pub fn is_listable(value: &Value) -> bool {
    match *value {
        Value::Number(number) => !number.is_nan() && (number != 0.0 || number.is_sign_positive()),
        Value::String(_) => !value.is_huge(),
        _ => false,
    }
}

struct Finder<'a> {
    model: EffectModel<'a>,
    flow: &'a Flow,
    guards: FxHashMap<ValueId, Vec<Guard>>,
}

impl Constraints {
    pub(super) fn of(model: EffectModel<'_>, flow: &Flow) -> Self {
        let (code, blocks) = (model.function, flow.graph.nodes.len());
        let (mut successors, mut stmts) = (IdVec::filled(SmallVec::new(), blocks), IdVec::filled(Vec::new(), blocks));
        let mut finder = Finder { model, flow, guards: FxHashMap::default() };
        for (block, node) in flow.graph.nodes.iter() {
            node.predecessors.iter().for_each(|&from| successors[from].push(block));
            node.guard.into_iter().for_each(|(test, outcome)| finder.test(flow.graph.start(block), test, outcome));
        }
        for &stmt in model.facts.bindings.census(model.id).outline.blocks.iter().flat_map(|site| &code[site.block]) {
            match (&code[stmt], flow.start_of(stmt)) {
                (Stmt::Switch(switch), _) => finder.switch(switch),
                (
                    Stmt::Declare { .. }
                    | Stmt::ForEach(_)
                    | Stmt::Try(_)
                    | Stmt::Throw(_)
                    | Stmt::Module(_)
                    | Stmt::With { .. },
                    Some(start),
                ) => stmts[start.node].push((start.event, stmt)),
                _ => {}
            }
        }
        stmts.values_mut().for_each(|stmts| stmts.sort_unstable());
        Self { successors, stmts, guards: finder.guards }
    }
}

impl Finder<'_> {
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
            Expr::Binary(BinaryOp::Instanceof, subject, class) => {
                let holder = code[class].symbol();
                holder.into_iter().for_each(|holder| self.guard(from, subject, Test::Instance(holder, outcome)));
            }
            Expr::Call(ref call) => {
                let builtin = self.model.builtin_callee(&call.callee, Type::ANY);
                if let (Some(Operation::IsArray), &[subject]) = (builtin.map(|it| it.operation()), &call.args[..]) {
                    let kinds = if outcome { Kinds::ARRAY } else { Kinds::ANY - Kinds::ARRAY };
                    self.guard(from, subject, Test::Kinds(kinds));
                }
            }
            _ => self.guard(from, test, Test::Truthy(outcome)),
        }
    }

    fn comparison(&mut self, from: Point, subject: ExprId, value: &Value, is_strict: bool, is_equal: bool) {
        let of_kinds =
            |kinds: Kinds| Test::Kinds(if is_equal { kinds } else { (Kinds::ANY - kinds) | Kinds::UNKNOWN_OBJECT });
        if let (&Expr::Unary(UnaryOp::Typeof, operand), Value::String(name)) = (&self.model.function[subject], value) {
            return self.guard(from, operand, of_kinds(Type::with_typeof(&name.to_utf8().unwrap_or_default()).kinds()));
        }
        let test = match value {
            Value::Undefined | Value::Null if !is_strict => of_kinds(Kinds::NULLISH | Kinds::UNKNOWN_OBJECT),
            _ if !is_strict => return,
            Value::Undefined | Value::Null | Value::Boolean(_) => of_kinds(Type::of_value(value).kinds()),
            _ if !is_listable(value) => return,
            _ if is_equal => Test::Among(vec![value.clone()]),
            _ => Test::NotAmong(vec![value.clone()]),
        };
        self.guard(from, subject, test);
    }

    fn switch(&mut self, switch: &Switch) {
        let code = self.model.function;
        let label = |test: ExprId| code[test].literal().filter(|value| is_listable(value));
        let labels: Option<Vec<&Value>> = switch.cases.iter().filter_map(|case| case.test).map(label).collect();
        let Some(all) = labels.filter(|all| all.len() <= MOST_GUARDS) else { return };
        let (mut labels, mut reaching, mut has_default) = (all.iter().copied().cloned(), Vec::new(), false);
        for case in &switch.cases {
            reaching.extend(case.test.and_then(|_| labels.next()));
            has_default |= case.test.is_none();
            if let Some(from) = code[case.body].first().and_then(|&first| self.flow.start_of(first)) {
                let others = all.iter().copied().filter(|label| !reaching.contains(*label)).cloned();
                let test = if has_default { Test::NotAmong(others.collect()) } else { Test::Among(reaching.clone()) };
                self.guard(from, switch.subject, test);
            }
            if shape::ends_abruptly(code, &code[case.body]) {
                (reaching, has_default) = (Vec::new(), false);
            }
        }
    }

    fn guard(&mut self, from: Point, subject: ExprId, test: Test) {
        let code = self.model.function;
        let (holder, key) = match code[subject] {
            Expr::Sequence(ref items) => return self.guard(from, items[items.len() - 1], test),
            Expr::Assign { op: AssignOp::Plain, value, .. } => {
                self.guard(from, value, test.clone());
                (subject, None)
            }
            Expr::Member(Member { object, key: key @ Key::Name(_) }) => (object, Some(key)),
            Expr::Member(Member { object, key: key @ Key::Computed(index) }) => {
                let Some(Value::Number(_)) = code[index].literal() else { return };
                (object, Some(key))
            }
            _ => (subject, None),
        };
        let value = match code[holder] {
            Expr::Name(_) => self.flow.value_read(holder),
            Expr::Assign { op: AssignOp::Plain, .. } => self.flow.value_written(holder),
            _ => None,
        };
        if let Some(guards) = value.map(|value| self.guards.entry(value).or_default())
            && guards.len() < MOST_GUARDS
        {
            guards.push(Guard { from, key, test });
        }
    }
}
