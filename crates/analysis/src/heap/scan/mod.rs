//! Constraint generation: turns each block of a context into constraint nodes and uses, once it is found reachable.

mod call;
mod expr;
mod store;

use burnish_ir::*;
use rustc_hash::FxHashSet;

use super::access::index_field;
use super::captured::{CapturedRead, ReadState};
use super::contexts::{Context, ContextId};
use super::graph::*;
use super::plan::Plan;
use super::startup::Timing;
use super::values::TestId;
use crate::effects::EffectModel;
use crate::flow::{Constraints, Event, Flow, NodeId, Origin, Point, Source, ValueId};
use crate::scopes::Within;

pub struct Scanner<'s, 'a> {
    pub heap: &'s mut Heap<'a>,
    pub code: &'a Function,
    pub flow: &'a Flow,
    model: EffectModel<'a>,
    constraints: &'a Constraints,
    plan: &'a Plan,
    id: ContextId,
    timing: Timing,
    /// Joins whose inputs are still to be connected.
    joins: Vec<ValueId>,
}

impl<'s, 'a> Scanner<'s, 'a> {
    pub fn new(heap: &'s mut Heap<'a>, id: ContextId) -> Self {
        let function = heap.contexts[id].function;
        let model = EffectModel::new(heap.program, heap.facts, function);
        let flow = heap.flows[function].as_deref().expect("every function has its flow");
        let (code, constraints, plan) = (model.function, flow.constraints(model), &heap.plans[function]);
        Self { heap, code, flow, model, constraints, plan, id, timing: Timing::Unknown, joins: Vec::new() }
    }

    fn context(&mut self) -> &mut Context {
        &mut self.heap.contexts[self.id]
    }

    fn timing_of(&self, expr: ExprId) -> Timing {
        if self.plan.out_of_turn.contains(&expr) { Timing::Unknown } else { self.timing }
    }

    fn at(&mut self, subject: Subject) {
        self.heap.cause = self.heap.causes.push(Cause::Code(self.id, subject));
    }

    pub fn block(&mut self, block: NodeId, timing: Timing) {
        let (graph, constraints) = (&self.flow.graph, self.constraints);
        self.timing = timing;
        if block.index() == 0 {
            self.enter();
        }
        let mut stmts = constraints.stmts[block].iter().peekable();
        for event in graph.event_range(block) {
            while let Some(&(_, stmt)) = stmts.next_if(|&&(start, _)| start <= event) {
                self.stmt(stmt);
            }
            self.event(Point { node: block, event });
        }
        stmts.for_each(|&(_, stmt)| self.stmt(stmt));
        for &next in &constraints.successors[block] {
            match graph.nodes[next].guard {
                Some((test, outcome)) => {
                    let test = self.of(test);
                    self.heap.add_use(test, Use::Branch(self.id, next, outcome));
                }
                None => self.heap.open(self.id, next),
            }
        }
    }

    fn event(&mut self, point: Point) {
        let (expr, node) = match self.flow.graph.events[point.event as usize] {
            Event::Eval(expr) if !self.is_combined_on_demand(expr) => {
                self.at(Subject::Expr(expr));
                (expr, self.expr(expr))
            }
            Event::Read(expr, local) if matches!(self.code[expr], Expr::Name(_)) => {
                (expr, self.read(expr, local, point, self.code.type_of(expr)))
            }
            Event::Read(assignment, local) => {
                let old = self.read(assignment, local, point, Type::ANY);
                let found = self.found(assignment);
                return self.heap.flow(old, found);
            }
            Event::Return(value) => {
                let (value, returned) = (self.of_or_undefined(value), self.context().returned);
                self.context().may_return = true;
                return self.heap.flow(value, returned);
            }
            Event::Eval(_) | Event::Write(..) => return,
        };
        match self.context().exprs[expr] {
            Some(awaited) => self.heap.flow(node, awaited),
            None => self.context().exprs[expr] = Some(node),
        }
    }

    /// Whether `expr` is `&&`, `||`, `??` or `!`, which the control-flow graph evaluates in no particular block.
    fn is_combined_on_demand(&self, expr: ExprId) -> bool {
        matches!(self.code[expr], Expr::Logical(..) | Expr::Unary(UnaryOp::Not, _))
    }

    /// The node for the values of an expression, which need not have been reached yet.
    pub fn of(&mut self, expr: ExprId) -> Node {
        if let Some(known) = self.context().exprs[expr] {
            return known;
        }
        let node = match self.code[expr] {
            Expr::Logical(op, left, right) => {
                let (left, right) = (self.of(left), self.of(right));
                let stops = match op {
                    LogicalOp::Coalesce => self.heap.filtered(left, Kinds::ANY - Kinds::NULLISH),
                    _ => self.heap.narrowed(left, TestId::truthy(op == LogicalOp::Or)),
                };
                self.heap.union([stops, right])
            }
            Expr::Unary(UnaryOp::Not, operand) => {
                let operand = self.of(operand);
                self.heap.derived(operand, Use::Not)
            }
            _ => self.heap.node(),
        };
        *self.context().exprs[expr].insert(node)
    }

    fn of_or_undefined(&mut self, expr: Option<ExprId>) -> Node {
        match expr {
            Some(expr) => self.of(expr),
            None => self.heap.primitives(Kinds::UNDEFINED),
        }
    }

    fn found(&mut self, expr: ExprId) -> Node {
        let Heap { contexts, nodes, .. } = &mut *self.heap;
        *contexts[self.id].found.entry(expr).or_insert_with(|| nodes.push(Contents::default()))
    }

    fn apply(&mut self, expr: ExprId, action: Use) {
        let node = self.of(expr);
        self.heap.add_use(node, action);
    }

    fn enter(&mut self) {
        self.at(Subject::Entry);
        let (code, outline) = (self.code, &self.model.facts.bindings.census(self.model.id).outline);
        let function = self.heap.state(self.model.id).object;
        let Context { ref params, rest, arguments, .. } = *self.context();
        let params = params.clone();
        for (name, object) in code.own_name.zip(Some(function)).into_iter().chain(code.arguments.zip(arguments)) {
            let variable = self.variable(name);
            self.heap.add(variable, Item::Object(object));
        }
        code.params.iter().zip(params).for_each(|(param, value)| self.element(param, value));
        code.rest.iter().zip(rest).for_each(|(target, rest)| self.target(target, self.heap.objects[rest].node));
        // Function declarations are hoisted, so they take effect even if their statements are never reached.
        for &stmt in outline.blocks.iter().flat_map(|site| &code[site.block]) {
            match code[stmt] {
                Stmt::Function(name, function) => {
                    self.at(Subject::Stmt(stmt));
                    let function = self.heap.function(function);
                    self.target(&Target::Name(name), function);
                }
                Stmt::Module(ref item) if matches!(**item, ModuleItem::DefaultFunction(_)) => self.stmt(stmt),
                _ => {}
            }
        }
        let completing: FxHashSet<ExprId> = outline
            .exprs
            .iter()
            .filter(|site| site.place.within.contains(Within::COMPLETION))
            .map(|site| site.expr)
            .collect();
        let stmts = outline.blocks.iter().filter(|_| !completing.is_empty()).flat_map(|site| &code[site.block]);
        for expr in stmts.filter_map(|&stmt| shape::expr_of(code, stmt)).filter(|expr| completing.contains(expr)) {
            self.at(Subject::Expr(expr));
            self.escape(expr);
        }
    }

    fn stmt(&mut self, id: StmtId) {
        self.at(Subject::Stmt(id));
        let unknown = self.heap.unknown();
        match &self.code[id] {
            Stmt::Declare { kind: DeclareKind::Var, value: None, .. } => {}
            &Stmt::Declare { kind, ref target, value } => {
                let value = self.of_or_undefined(value);
                if matches!(kind, DeclareKind::Using | DeclareKind::AwaitUsing) {
                    self.dispose_of(value);
                }
                self.target(target, value);
            }
            Stmt::ForEach(each) => {
                let subject = self.of(each.subject);
                let item = match (each.kind, each.declares) {
                    (ForEachKind::In, _) => self.heap.derived(subject, |keys| Use::Keys(true, keys)),
                    (_, Some(DeclareKind::Using | DeclareKind::AwaitUsing)) => {
                        self.dispose_of(subject);
                        unknown
                    }
                    (ForEachKind::AwaitOf, _) => {
                        self.heap.add_use(subject, Use::Escape);
                        unknown
                    }
                    (ForEachKind::Of, _) => self.items(subject, None),
                };
                self.target(&each.target, item);
            }
            Stmt::Try(attempt) => {
                for target in attempt.handler.iter().flat_map(|handler| &handler.target) {
                    let thrown = self.context().thrown;
                    let caught = self.heap.union([unknown, thrown]);
                    self.target(target, caught);
                }
            }
            &Stmt::Throw(value) => {
                let (value, thrown) = (self.of(value), self.context().thrown);
                self.heap.flow(value, thrown);
            }
            &Stmt::With { object, .. } => self.apply(object, Use::ForceEscape),
            stmt => stmt.parts(&mut |part| self.escape_part(part)),
        }
    }

    /// A disposal that fails wraps what was being thrown in an error of the engine's, which is not followed.
    fn dispose_of(&mut self, resource: Node) {
        self.heap.add_use(resource, Use::Escape);
        let thrown = self.context().thrown;
        self.heap.add_use(thrown, Use::Escape);
    }

    /// All that is ever stored in a variable.
    fn variable(&mut self, symbol: SymbolId) -> Node {
        if !self.model.is_private(symbol) || self.model.program.symbols[symbol].kind == SymbolKind::Import {
            return Heap::shared_variable(symbol);
        }
        let Heap { contexts, nodes, .. } = &mut *self.heap;
        *contexts[self.id].variables.entry(symbol).or_insert_with(|| nodes.push(Contents::default()))
    }

    /// Whether `symbol` gets strong updates at start-up: it is a `var` that inner functions write, in a function that
    /// runs at most once.
    fn is_timed(&self, symbol: SymbolId) -> bool {
        let (program, bindings) = (self.model.program, &self.model.facts.bindings);
        let Symbol { kind, owner, pins, .. } = program.symbols[symbol];
        bindings.usage(symbol).foreign_writes > 0
            && kind == SymbolKind::Var
            && pins.is_empty()
            && bindings.runs_at_most_once(program, owner)
    }

    /// What start-up code last stored in a [timed](Self::is_timed) variable, if `read` surely sees that.
    fn latest(&mut self, read: ExprId, symbol: SymbolId) -> Option<Node> {
        if self.timing_of(read) == Timing::Unknown || !self.is_timed(symbol) {
            return None;
        }
        self.heap.solve();
        *self.heap.latest.get(&symbol)?
    }

    fn read(&mut self, expr: ExprId, Local { symbol, early }: Local, point: Point, ty: Type) -> Node {
        let info = &self.model.program.symbols[symbol];
        let is_followed = !matches!(info.kind, SymbolKind::Import) && info.pins.is_empty();
        let held = match self.flow.value_read(expr).filter(|_| is_followed) {
            Some(value) => self.value_at(value, point),
            None if let Some(latest) = self.latest(expr, symbol) => latest,
            None if is_followed
                && ty.may_be(Kinds::ANY_OBJECT)
                && self.model.facts.bindings.usage(symbol).foreign_writes > 0 =>
            {
                let result = self.heap.node();
                let read = self.heap.captured_reads.push(CapturedRead {
                    context: self.id,
                    symbol,
                    point,
                    result,
                    state: ReadState::NothingWithheld,
                });
                self.heap.add_use(Heap::shared_variable(symbol), Use::CapturedRead(read));
                result
            }
            None => self.variable(symbol),
        };
        let read = self.heap.filtered(held, ty.kinds());
        if early && info.kind == SymbolKind::Var {
            self.heap.add(read, Item::Primitives(ty.kinds() & Kinds::UNDEFINED));
        }
        read
    }

    fn value_at(&mut self, value: ValueId, point: Point) -> Node {
        let node = self.guarded(value, point);
        while let Some(join) = self.joins.pop() {
            let Origin::Join(inputs) = &self.flow.values.values[join].origin else { unreachable!("only joins wait") };
            for &input in inputs {
                let info = &self.flow.values.values[input];
                let (from, to) = (self.guarded(info.root, info.point), self.value(join));
                let from = self.heap.filtered(from, self.flow.kinds_of(input));
                self.heap.flow(from, to);
            }
        }
        node
    }

    /// The node of an SSA value, narrowed by the tests that dominate `point`.
    fn guarded(&mut self, value: ValueId, point: Point) -> Node {
        let mut node = self.value(value);
        let guards = self.constraints.guards.get(&value).into_iter().flatten();
        for guard in guards.filter(|guard| self.flow.dominates(guard.from, point)) {
            let test = self.heap.tests.push(&guard.test);
            let field = guard.key.map(|key| match key {
                Key::Computed(index) => index_field(self.code[index].literal().expect("a guard's key is constant")),
                _ => self.heap.field_of(key),
            });
            node = match field {
                Some(field) => self.heap.derived(node, |to| Use::NarrowByField(field, test, to)),
                None => self.heap.narrowed(node, test),
            };
        }
        node
    }

    fn value(&mut self, value: ValueId) -> Node {
        if let Some(&known) = self.context().values.get(&value) {
            return known;
        }
        let node = match self.flow.values.values[value].origin {
            Origin::Entry => self.heap.node(),
            Origin::Join(_) => {
                self.joins.push(value);
                self.heap.node()
            }
            Origin::Store(Source::Assignment(expr) | Source::Value(expr) | Source::Default(expr)) => self.of(expr),
            Origin::Store(Source::Argument(position, false)) => self.context().params[usize::from(position)],
            Origin::Store(_) => self.variable(self.flow.symbol_of(value)),
            Origin::Narrowed(..) => unreachable!("a root is not narrowed"),
        };
        self.context().values.insert(value, node);
        node
    }
}
