//! What is known of one function from the paths through it: which store each read sees, which stores are read,
//! and the types, ranges and constants of its values.
//!
//! A [`Flow`] describes the function as it was when analysed. A pass may go on asking about nodes that it has not
//! touched, as long as its edits leave the answers true.

mod bounds;
mod build;
mod constraints;
mod dominance;
mod graph;
mod inference;
mod lifetimes;
mod narrowing;
mod types;
mod values;

use std::sync::OnceLock;

use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::effects::EffectModel;
use crate::scopes::Traits;
pub(crate) use constraints::{Constraints, Test, is_listable};
use dominance::Dominance;
use graph::Graph;
pub use graph::Point;
pub(crate) use graph::{Event, NodeId, Source};
pub(crate) use inference::infer;
pub use lifetimes::Lifetime;
use types::Types;
pub(crate) use values::Origin;
pub use values::ValueId;
use values::Values;

/// How many events [`Flow::was_dereferenced`] searches.
const FURTHEST_ACCESS: usize = 256;

#[derive(Debug)]
pub struct Flow {
    pub(crate) graph: Graph,
    dominance: Dominance,
    pub(crate) values: Values,
    types: Types,
    /// The value that each identifier or assignment reads, and the one that it writes.
    accesses: IdVec<ExprId, (Option<ValueId>, Option<ValueId>)>,
    /// The constants that a type cannot hold: strings, fractions and BigInts.
    constants: FxHashMap<ValueId, Value>,
    constraints: OnceLock<Constraints>,
}

impl Flow {
    /// The graph and the values. [`Self::solve`] adds the types.
    pub(crate) fn untyped(model: EffectModel<'_>) -> Self {
        let graph = build::build(model);
        let dominance = Dominance::of(&graph);
        let values = Values::of(model, &graph, &dominance);
        let mut accesses =
            IdVec::filled((None, None), if values.variables.is_empty() { 0 } else { model.function.expr_count() });
        for (event, &value) in graph.events.iter().zip(&values.of_event) {
            let value @ Some(_) = value.filter(|&value| values.is_followed(value)) else { continue };
            match *event {
                Event::Read(expr, _) => accesses[expr].0 = value,
                Event::Write(_, Source::Assignment(expr)) => accesses[expr].1 = value,
                _ => {}
            }
        }
        let (types, constants, constraints) = Default::default();
        Self { graph, dominance, values, types, accesses, constants, constraints }
    }

    pub(crate) fn constraints(&self, model: EffectModel<'_>) -> &Constraints {
        self.constraints.get_or_init(|| Constraints::of(model, self))
    }

    pub(crate) fn solve(&mut self, model: EffectModel<'_>) {
        self.types.solve(model, &self.graph, &self.values);
        self.constants.clear();
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.types.is_solved
    }

    /// Whether [`Self::untyped`] would build the same flow again, given that the function has not changed. Exception
    /// edges depend on what is known of other code, and so does which variables are followed.
    pub(crate) fn is_reusable(&self, model: EffectModel<'_>) -> bool {
        !model.facts.bindings.census(model.id).traits.contains(Traits::TRY)
            && values::own_variables(model).eq(self.values.variables.values().map(|variable| variable.symbol))
    }

    /// The plain calls that are known to run one of the file's functions, as of the last solving.
    pub(crate) fn calls(&self) -> &[(ExprId, FuncId)] {
        &self.types.calls
    }

    pub(crate) fn returned(&self) -> Type {
        self.types.returned
    }

    pub(crate) fn events(&self) -> &[Event] {
        &self.graph.events
    }

    pub(crate) fn solved_type(&self, expr: ExprId) -> Type {
        self.types.exprs[expr]
    }

    pub(crate) fn kinds_of(&self, value: ValueId) -> Kinds {
        self.types.values[value].kinds() - Kinds::UNASSIGNED
    }

    /// Every store, and what it stores.
    pub(crate) fn stores(&self) -> impl Iterator<Item = (SymbolId, Source, Type)> {
        self.types.stores.iter().copied()
    }

    pub(crate) fn follows(&self, symbol: SymbolId) -> bool {
        self.values.by_symbol.get(&symbol).is_some_and(|&variable| self.values.variables[variable].followed)
    }

    /// Writes what was proved into the tree. Returns whether the type of any expression changed.
    pub(crate) fn annotate(&self, function: &mut Function) -> bool {
        let mut changed = false;
        // Unreachable code has the empty type, but nothing is gained by rewriting it on those grounds.
        let cautious = |ty: Type| if ty.is_never() { Type::ANY } else { ty };
        for &event in &self.graph.events {
            match event {
                Event::Eval(expr) => changed |= function.set_type(expr, cautious(self.types.exprs[expr])),
                Event::Read(expr, _) => {
                    if let Expr::Name(Name::Local(local)) = &mut function[expr] {
                        local.early = local.early
                            && self.accesses.get(expr).and_then(|access| access.0).is_none_or(|value| {
                                self.types.values[value].may_be(Kinds::UNASSIGNED)
                                    || self.types.values[value].is_never()
                            });
                        changed |= function.set_type(expr, cautious(self.types.exprs[expr]));
                    } else {
                        function.set_old_type(expr, cautious(self.types.old(expr)));
                    }
                }
                Event::Write(..) | Event::Return(_) => {}
            }
        }
        changed
    }

    pub(crate) fn find_constants(&mut self, model: EffectModel<'_>) {
        let stores_values = |(_, source, _): (_, Source, _)| source.value(model.function).is_some();
        if !self.stores().any(stores_values) {
            return;
        }
        for node in self.graph.nodes.ids() {
            let stores = self
                .graph
                .event_range(node)
                .filter(|&index| matches!(self.graph.events[index as usize], Event::Write(..)));
            let stored = stores.filter_map(|index| self.values.of_event[index as usize]);
            for value in self.values.of_node[node].iter().copied().chain(stored) {
                let constant = match &self.values.values[value].origin {
                    Origin::Store(source) => source.value(model.function).and_then(|expr| self.evaluate(model, expr)),
                    Origin::Join(inputs) => {
                        let mut all = inputs.iter().map(|&input| self.constant(input));
                        all.next().flatten().filter(|first| all.all(|other| other.as_ref() == Some(first)))
                    }
                    Origin::Entry | Origin::Narrowed(..) => None,
                };
                if let Some(constant) = constant.filter(|constant| Type::of_value(constant).constant().is_none()) {
                    self.constants.insert(value, constant);
                }
            }
        }
    }

    /// The value of an expression, if it is always the same primitive. The expression may still have effects.
    pub fn evaluate(&self, model: EffectModel<'_>, expr: ExprId) -> Option<Value> {
        match &model.function[expr] {
            Expr::Literal(value) => Some(value.clone()),
            &Expr::Name(Name::Local(local)) => {
                let followed = self.value_read(expr).and_then(|value| self.constant(value));
                followed
                    .or_else(|| model.facts.constant_in(local).cloned())
                    .or_else(|| model.function.type_of(expr).constant())
            }
            &Expr::Unary(op, operand) => Value::unary(op, &self.evaluate(model, operand)?),
            &Expr::Binary(op, left, right) => {
                let right = self.evaluate(model, right)?;
                Value::binary(op, &self.evaluate(model, left)?, &right)
            }
            Expr::Member(member) => model.builtin_constant(member),
            _ => None,
        }
    }

    pub fn constant(&self, value: ValueId) -> Option<Value> {
        self.types.values[value].constant().or_else(|| self.constants.get(&self.root(value)).cloned())
    }

    fn root(&self, value: ValueId) -> ValueId {
        self.values.values[value].root
    }

    /// The value that an identifier, or an assignment that needs the old one, reads. Two reads that see the same
    /// store give the same answer.
    pub fn value_read(&self, expr: ExprId) -> Option<ValueId> {
        self.accesses.get(expr)?.0.map(|value| self.root(value))
    }

    pub fn value_written(&self, assignment: ExprId) -> Option<ValueId> {
        self.accesses.get(assignment)?.1
    }

    pub fn symbol_of(&self, value: ValueId) -> SymbolId {
        self.values.variables[self.values.values[value].variable].symbol
    }

    /// The expression whose value was stored as it is, if one store made this value.
    pub fn source(&self, function: &Function, value: ValueId) -> Option<ExprId> {
        match self.values.values[value].origin {
            Origin::Store(source) => source.value(function),
            _ => None,
        }
    }

    /// How many reads in this function see `value`, unless it flows into a live join, whose reads may see other values.
    pub fn exclusive_reads(&self, value: ValueId) -> Option<u32> {
        let info = &self.values.values[value];
        (!info.joined).then_some(info.reads)
    }

    /// Where a statement starts, unless no path reaches it.
    pub fn start_of(&self, stmt: StmtId) -> Option<Point> {
        *self.graph.stmt_starts.get(stmt)?
    }

    /// Where a block ends, if it does so in one place.
    pub fn end_of(&self, block: BlockId) -> Option<Point> {
        *self.graph.block_ends.get(block)?
    }

    fn held(&self, symbol: SymbolId, point: Point) -> Option<ValueId> {
        let variable = *self.values.by_symbol.get(&symbol)?;
        Some(self.values.at(variable, self.dominance.time(point))).filter(|&value| self.values.is_followed(value))
    }

    pub fn value_at(&self, symbol: SymbolId, point: Point) -> Option<ValueId> {
        self.held(symbol, point).map(|value| self.root(value))
    }

    /// What a variable holds at a point. It includes [`Kinds::UNASSIGNED`] if it may hold nothing yet.
    pub fn type_at(&self, symbol: SymbolId, point: Point) -> Option<Type> {
        let value = self.held(symbol, point)?;
        // A join that nothing reads has not been solved.
        let root = &self.values.values[self.root(value)];
        (root.is_live() || !matches!(root.origin, Origin::Join(_))).then(|| self.types.values[value])
    }

    /// The expressions that are reached and where each gives its value, each after all those that dominate it.
    pub fn evaluations(&self) -> impl Iterator<Item = (ExprId, Point)> {
        self.graph.points().filter_map(|(point, event)| match event {
            Event::Eval(expr) | Event::Read(expr, _) => Some((expr, point)),
            Event::Write(..) | Event::Return(_) => None,
        })
    }

    /// Like [`Self::evaluations`], for the reads of variables only.
    pub fn for_each_read(&self, mut visit: impl FnMut(ExprId, Point)) {
        self.graph.points().for_each(|(point, event)| {
            if let Event::Read(expr, _) = event {
                visit(expr, point);
            }
        });
    }

    /// Whether every path to a point has accessed a property of the value that a variable holds there.
    pub fn was_dereferenced(&self, code: &Function, symbol: SymbolId, point: Point) -> bool {
        let Some(value) = self.value_at(symbol, point) else { return false };
        let looks_into = |expr: ExprId| {
            code[expr]
                .member()
                .is_some_and(|it| self.value_read(it.object) == Some(value) && code[it.object].symbol().is_some())
        };
        let above = |&node: &NodeId| Some(self.graph.nodes[node].dominator).filter(|&above| above != node);
        let events = std::iter::successors(Some(point.node), above).flat_map(|node| self.graph.event_range(node).rev());
        events
            .filter(|&event| event < point.event)
            .take(FURTHEST_ACCESS)
            .any(|event| matches!(self.graph.events[event as usize], Event::Eval(expr) if looks_into(expr)))
    }

    /// Whether every path to `later` goes through `earlier`.
    pub fn dominates(&self, earlier: Point, later: Point) -> bool {
        earlier.event <= later.event && self.dominance.dominates(earlier.node, later.node)
    }
}

impl Source {
    /// The expression whose value is stored as it is.
    pub(crate) fn value(self, function: &Function) -> Option<ExprId> {
        match self {
            Self::Value(value) => Some(value),
            Self::Assignment(id) => match function[id] {
                Expr::Assign { op: AssignOp::Plain, value, .. } => Some(value),
                _ => None,
            },
            Self::Default(_) | Self::Argument(..) | Self::Any(_) => None,
        }
    }
}
