//! The types of a function's expressions and variables, found by running its events until nothing widens.

use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::graph::*;
use super::values::{Origin, ValueId, Values};
use crate::builtins::Builtin;
use crate::builtins::operators::{self, result_of};
use crate::effects::EffectModel;

/// After this many passes over a loop, a variable whose type still widens may be anything.
const MAX_TRIPS: u32 = 8;

#[derive(Debug, Default)]
pub struct Types {
    pub exprs: IdVec<ExprId, Type>,
    /// What each assignment that reads its variable finds there.
    olds: FxHashMap<ExprId, Type>,
    pub values: IdVec<ValueId, Type>,
    /// Each store in the graph, in order, with what it stores.
    pub stores: Vec<(SymbolId, Source, Type)>,
    /// Each call of one of the file's functions, in order.
    pub calls: Vec<(ExprId, FuncId)>,
    pub returned: Type,
    pub is_solved: bool,
}

impl Types {
    /// Solves from scratch, reusing the tables' allocations.
    pub fn solve(&mut self, model: EffectModel<'_>, graph: &Graph, values: &Values) {
        self.exprs.refill(Type::NEVER, model.function.expr_count());
        self.values.refill(Type::NEVER, values.values.len());
        for (value, _) in values.values.iter().take_while(|(_, info)| matches!(info.origin, Origin::Entry)) {
            self.values[value] = Type::of(Kinds::UNASSIGNED);
        }
        self.olds.clear();
        self.stores.clear();
        self.calls.clear();
        (self.returned, self.is_solved) = (Type::NEVER, true);
        Solver { model, code: model.function, graph, values, types: self }.solve();
    }

    pub fn old(&self, assignment: ExprId) -> Type {
        self.olds.get(&assignment).copied().unwrap_or(Type::NEVER)
    }
}

struct Solver<'a> {
    model: EffectModel<'a>,
    code: &'a Function,
    graph: &'a Graph,
    values: &'a Values,
    types: &'a mut Types,
}

impl Solver<'_> {
    fn solve(&mut self) {
        let mut next = 0;
        while next < self.graph.nodes.len() {
            let first = NodeId::new(next);
            let region = next..self.graph.nodes[first].loop_end.unwrap_or(first).index() + 1;
            let (stores, calls, returned) = (self.types.stores.len(), self.types.calls.len(), self.types.returned);
            for trip in 0.. {
                self.types.stores.truncate(stores);
                self.types.calls.truncate(calls);
                self.types.returned = returned;
                region.clone().for_each(|node| self.run(NodeId::new(node)));
                let heads = region.clone().map(NodeId::new).filter(|&node| self.graph.nodes[node].loop_end.is_some());
                if !heads.fold(false, |widened, head| self.widen(head, trip >= MAX_TRIPS) | widened) {
                    break;
                }
            }
            next = region.end;
        }
    }

    fn joined(&self, inputs: &[ValueId]) -> Type {
        inputs.iter().fold(Type::NEVER, |ty, &input| ty.join(self.types.values[input]))
    }

    /// Widens the joins at a loop's head by the types on its back edges. Returns whether any of them changed.
    fn widen(&mut self, head: NodeId, give_up: bool) -> bool {
        let mut widened = false;
        for &value in &self.values.of_node[head] {
            if let Origin::Join(inputs) = &self.values.values[value].origin {
                let before = self.types.values[value];
                let after = if give_up { Type::of(Kinds::all()) } else { before.widen(self.joined(inputs)) };
                self.types.values[value] = after;
                widened |= after != before;
            }
        }
        widened
    }

    fn run(&mut self, node: NodeId) {
        for &value in &self.values.of_node[node] {
            self.types.values[value] = match &self.values.values[value].origin {
                Origin::Join(inputs) if self.graph.nodes[node].loop_end.is_some() => {
                    self.types.values[value].widen(self.joined(inputs))
                }
                Origin::Join(inputs) => self.joined(inputs),
                Origin::Narrowed(of, condition) => {
                    condition.narrow(self.types.values[*of], |other| self.types.exprs[other])
                }
                Origin::Entry | Origin::Store(_) => unreachable!("a block starts with joins and narrowings"),
            };
        }
        for index in self.graph.event_range(node).map(|index| index as usize) {
            let value = || self.values.of_event[index].filter(|&value| self.values.is_followed(value));
            match self.graph.events[index] {
                Event::Eval(expr) => {
                    let ty = self.eval(expr);
                    self.types.exprs[expr] = self.within_heap_facts(expr, ty);
                }
                Event::Read(expr, local) => {
                    let value = value();
                    let held = value
                        .map_or_else(|| self.model.facts.variable_type(local.symbol), |value| self.types.values[value]);
                    let ty = self.read(local, held, value.is_some());
                    if matches!(self.code[expr], Expr::Name(_)) {
                        self.types.exprs[expr] = self.within_heap_facts(expr, ty);
                    } else {
                        self.types.olds.insert(expr, ty);
                    }
                }
                Event::Write(symbol, source) => {
                    let ty = self.stored(source);
                    self.types.stores.push((symbol, source, ty));
                    value().into_iter().for_each(|value| self.types.values[value] = ty);
                }
                Event::Return(result) => {
                    let ty = result.map_or(Type::UNDEFINED, |result| self.types.exprs[result]);
                    self.types.returned = self.types.returned.join(ty);
                }
            }
        }
    }

    fn within_heap_facts(&self, expr: ExprId, ty: Type) -> Type {
        let kinds = self.code.heap_facts(expr).kinds;
        if kinds == Kinds::ANY {
            return ty;
        }
        // Type inference and the heap analysis may give one object different kinds. The heap analysis is the more
        // precise.
        let objects = if ty.may_be(Kinds::ANY_OBJECT) { kinds & Kinds::ANY_OBJECT } else { Kinds::empty() };
        ty.only(kinds - Kinds::ANY_OBJECT).with(objects)
    }

    fn read(&self, local: Local, held: Type, followed: bool) -> Type {
        let symbol = &self.model.program.symbols[local.symbol];
        if symbol.pins.contains(Pins::WRITTEN) {
            return Type::ANY;
        }
        let unassigned = local.early && (!followed || held.may_be(Kinds::UNASSIGNED));
        let assigned = held.without(Kinds::UNASSIGNED);
        if unassigned && symbol.kind == SymbolKind::Var { assigned.with(Kinds::UNDEFINED) } else { assigned }
    }

    fn stored(&self, source: Source) -> Type {
        match source {
            Source::Any(kinds) => Type::of(kinds),
            Source::Value(expr) | Source::Default(expr) => self.types.exprs[expr],
            Source::Argument(position, has_default) => {
                let argument = self.model.facts.argument_type(self.model.id, position.into());
                if has_default { argument.without(Kinds::UNDEFINED) } else { argument }
            }
            Source::Assignment(id) => match self.code[id] {
                Expr::Assign { op: AssignOp::Binary(op), value, .. } => {
                    operators::binary(op, self.old(id), self.types.exprs[value])
                }
                Expr::Assign { value, .. } => self.types.exprs[value],
                Expr::Update { op, .. } => {
                    let op = if op == UpdateOp::Increment { BinaryOp::Add } else { BinaryOp::Sub };
                    operators::binary(op, operators::to_numeric(self.old(id)), Type::integers(1, 1).with(Kinds::BIGINT))
                }
                _ => unreachable!("the source is an assignment"),
            },
        }
    }

    fn old(&self, assignment: ExprId) -> Type {
        match &self.code[assignment] {
            Expr::Assign { target, .. } | Expr::Update { target, .. } if target.symbol().is_some() => {
                self.types.old(assignment)
            }
            _ => self.code.old_type(assignment),
        }
    }

    fn eval(&mut self, id: ExprId) -> Type {
        let of = |expr: ExprId| self.types.exprs[expr];
        match &self.code[id] {
            Expr::Literal(value) => Type::of_value(value),
            Expr::Template(_) | Expr::TypeofName(_) => Type::STRING,
            Expr::Array(_) => Type::of(Kinds::ARRAY),
            Expr::Object(_) | Expr::RegExp(_) => Type::of(Kinds::OBJECT),
            Expr::Function(_) => Type::of(Kinds::FUNCTION),
            Expr::Class(class) if class.decorators.is_empty() => Type::of(Kinds::FUNCTION),
            Expr::HasPrivate(..) | Expr::Delete(_) | Expr::DeleteChain(_) => Type::BOOLEAN,
            &Expr::Unary(op, operand) => operators::unary(op, of(operand)),
            &Expr::Binary(op, left, right) => operators::binary(op, of(left), of(right)),
            &Expr::Logical(op, left, right) => op.result(of(left), of(right)),
            &Expr::Conditional { then, otherwise, .. } => of(then).join(of(otherwise)),
            Expr::Sequence(items) => items.last().map_or(Type::ANY, |&last| of(last)),
            &Expr::Assign { op: AssignOp::Logical(op), value, .. } => op.result(self.old(id), of(value)),
            Expr::Assign { .. } | Expr::Update { prefix: true, .. } => self.stored(Source::Assignment(id)),
            Expr::Update { .. } => operators::to_numeric(self.old(id)),
            Expr::Name(_) => self.builtin(id),
            Expr::Member(member) => self.member(id, member),
            Expr::Call(call) => self.call(id, call),
            Expr::New(new) => {
                let model = self.model.builtin(new.callee).and_then(Builtin::construct_model);
                model.map_or(Type::ANY, result_of).only(Kinds::ANY_OBJECT)
            }
            _ => Type::ANY,
        }
    }

    fn builtin(&self, id: ExprId) -> Type {
        let Some(builtin) = self.model.builtin(id) else { return Type::ANY };
        let ty = Type::of(if builtin.is_function() { Kinds::FUNCTION } else { Kinds::OBJECT });
        if builtin.may_be_missing() { ty.with(Kinds::UNDEFINED) } else { ty }
    }

    fn member(&self, id: ExprId, member: &Member) -> Type {
        let object = self.types.exprs[member.object];
        if object.is_never() {
            Type::NEVER
        } else if member.key == Key::Name(Atom::LENGTH) && object.is(Kinds::STRING | Kinds::ARRAY) {
            Type::integers(0, if object.is(Kinds::STRING) { i32::MAX.into() } else { u32::MAX.into() })
        } else if self.model.builtin(member.object).is_none() {
            Type::ANY
        } else if let Some(number) = self.model.standard_number(member) {
            let ty = Type::of_value(&number.value.into());
            if number.may_be_missing { ty.with(Kinds::UNDEFINED) } else { ty }
        } else {
            self.builtin(id)
        }
    }

    fn call(&mut self, id: ExprId, call: &Call) -> Type {
        if let Some(function) = self.model.possible_callee(&call.callee) {
            self.types.calls.push((id, function));
            return self.model.facts.return_type(function);
        }
        let receiver =
            if let Callee::Method(member) = call.callee { self.types.exprs[member.object] } else { Type::ANY };
        if receiver.is_never() {
            return Type::NEVER;
        }
        self.model.builtin_callee(&call.callee, receiver).and_then(Builtin::call_model).map_or(Type::ANY, result_of)
    }
}
