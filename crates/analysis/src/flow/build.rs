//! Builds the [`Graph`] of a function by walking its tree.

use burnish_ir::*;

use super::graph::*;
use crate::effects::{Effect, EffectModel};

pub fn build(model: EffectModel<'_>) -> Graph {
    let code = model.function;
    let outline = &model.facts.bindings.census(model.id).outline;
    let graph = Graph {
        nodes: IdVec::with_capacity(outline.blocks.len() * 2 - 1 + outline.exprs.len() / 16),
        events: Vec::with_capacity(model.facts.bindings.census(model.id).size as usize + code.params.len() + 2),
        stmt_starts: IdVec::filled(None, code.stmt_count()),
        block_ends: IdVec::filled(None, code.block_count()),
    };
    let mut builder =
        Builder { model, code, graph, here: Nodes::new(), frames: Vec::new(), handlers: 0, in_loop: None };
    builder.function();
    builder.graph
}

struct Builder<'a> {
    model: EffectModel<'a>,
    code: &'a Function,
    graph: Graph,
    /// The blocks from which control reaches the current point. They are joined when the next event is emitted.
    here: Nodes,
    frames: Vec<Frame>,
    /// How many of the frames are a `catch` or a `finally`.
    handlers: usize,
    in_loop: Option<NodeId>,
}

/// A statement that a jump may end at or must pass through.
enum Frame {
    Label {
        label: LabelId,
        breaks: Nodes,
        continues: Nodes,
    },
    Catch {
        entries: Nodes,
    },
    Finally {
        entries: Nodes,
        exits: Vec<Exit>,
    },
    /// Closing an iterator or disposing of a resource, which may throw.
    Cleanup,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Break(LabelId),
    Continue(LabelId),
    Return,
    Throw,
}

fn merged(mut a: Nodes, mut b: Nodes) -> Nodes {
    if a.len() < b.len() {
        std::mem::swap(&mut a, &mut b);
    }
    a.extend_from_slice(&b);
    a
}

impl Builder<'_> {
    fn function(&mut self) {
        self.here = [self.graph.add_node(Nodes::new(), None, None)].into_iter().collect();
        self.code.own_name.into_iter().for_each(|symbol| self.emit(Event::Write(symbol, Source::Any(Kinds::FUNCTION))));
        self.code.arguments.into_iter().for_each(|symbol| self.emit(Event::Write(symbol, Source::Any(Kinds::OBJECT))));
        for (index, param) in self.code.params.iter().enumerate() {
            let position = u16::try_from(index).ok();
            let source = position.map_or(Source::Any(Kinds::ANY), |at| Source::Argument(at, param.default.is_some()));
            self.element(param, source, Access::Initialize);
        }
        self.code.rest.iter().for_each(|rest| self.target(rest, Source::Any(Kinds::ARRAY), Access::Initialize));
        self.block(self.code.body);
        self.emit(Event::Return(None));
    }

    // Blocks and edges.

    fn leave(&mut self) -> Nodes {
        std::mem::take(&mut self.here)
    }

    fn join(&mut self, others: Nodes) {
        self.here = merged(self.leave(), others);
    }

    fn fresh(&mut self, from: Nodes, guard: Option<(ExprId, bool)>) -> NodeId {
        self.graph.add_node(from, guard, self.in_loop)
    }

    /// The block that takes the next event, or `None` in unreachable code.
    fn current(&mut self) -> Option<NodeId> {
        match self.here[..] {
            [] => None,
            [only] if only.index() + 1 == self.graph.nodes.len() && self.loop_of(only) == self.in_loop => Some(only),
            _ => Some(self.split()),
        }
    }

    fn loop_of(&self, node: NodeId) -> Option<NodeId> {
        let is_head = self.in_loop == Some(node) || self.graph.nodes[node].loop_end.is_some();
        if is_head { Some(node) } else { self.graph.nodes[node].in_loop }
    }

    fn split(&mut self) -> NodeId {
        let from = self.leave();
        let node = self.fresh(from, None);
        self.here.push(node);
        node
    }

    /// Ends the current block and returns it, as the source of an extra edge. Control also goes on in a new block.
    fn fork(&mut self) -> Nodes {
        let from = self.current();
        from.into_iter().for_each(|_| _ = self.split());
        from.into_iter().collect()
    }

    fn emit(&mut self, event: Event) {
        if self.current().is_some() {
            self.graph.events.push(event);
        }
    }

    /// Connects the blocks `from` to the target of `exit`, searching outwards through the frames below `depth`.
    fn unwind(&mut self, from: Nodes, exit: Exit, depth: usize) {
        if from.is_empty() {
            return;
        }
        for index in (0..depth).rev() {
            let arrivals = match (&mut self.frames[index], exit) {
                (Frame::Label { label, breaks, .. }, Exit::Break(target)) if *label == target => breaks,
                (Frame::Label { label, continues, .. }, Exit::Continue(target)) if *label == target => continues,
                (Frame::Catch { entries }, Exit::Throw) => entries,
                (Frame::Finally { entries, exits }, _) => {
                    exits.extend((!exits.contains(&exit)).then_some(exit));
                    entries
                }
                (Frame::Cleanup, _) if exit != Exit::Throw => {
                    self.unwind(from.clone(), Exit::Throw, index);
                    continue;
                }
                _ => continue,
            };
            return arrivals.extend(from);
        }
    }

    fn jump(&mut self, exit: Exit) {
        let from = if self.handlers > 0 { self.fork() } else { self.leave() };
        self.here.clear();
        if self.handlers > 0 || matches!(exit, Exit::Break(_) | Exit::Continue(_)) {
            self.unwind(from, exit, self.frames.len());
        }
    }

    fn may_exit(&mut self, exit: Exit) {
        if self.handlers > 0 {
            let from = self.fork();
            self.unwind(from, exit, self.frames.len());
        }
    }

    fn may_throw_if(&mut self, effect: impl FnOnce(EffectModel<'_>) -> Effect) {
        if self.handlers > 0 && effect(self.model).contains(Effect::THROWS) {
            self.may_exit(Exit::Throw);
        }
    }

    fn in_frame(&mut self, frame: Frame, inside: impl FnOnce(&mut Self)) -> Frame {
        let handles = usize::from(matches!(frame, Frame::Catch { .. } | Frame::Finally { .. }));
        self.frames.push(frame);
        self.handlers += handles;
        inside(self);
        self.handlers -= handles;
        self.frames.pop().expect("pushed above")
    }

    /// Returns the `break`s and `continue`s that name the label.
    fn labelled(&mut self, label: LabelId, inside: impl FnOnce(&mut Self)) -> (Nodes, Nodes) {
        match self.in_frame(Frame::Label { label, breaks: Nodes::new(), continues: Nodes::new() }, inside) {
            Frame::Label { breaks, continues, .. } => (breaks, continues),
            _ => unreachable!("frames are popped in order"),
        }
    }

    /// Builds a loop. `trip` walks one iteration and returns the edges that leave the loop.
    fn repeat(&mut self, trip: impl FnOnce(&mut Self) -> Nodes) {
        if self.here.is_empty() {
            return;
        }
        let head = self.split();
        let outer = self.in_loop.replace(head);
        let exits = trip(self);
        let back_edges = self.fork();
        self.graph.nodes[head].predecessors.extend(back_edges);
        self.graph.nodes[head].loop_end = self.graph.nodes.ids().next_back();
        (self.in_loop, self.here) = (outer, exits);
    }

    // Statements.

    fn hoist(&mut self, block: BlockId) {
        for &stmt in &self.code[block] {
            if let Stmt::Function(Name::Local(local), _) = self.code[stmt] {
                self.emit(Event::Write(local.symbol, Source::Any(Kinds::FUNCTION)));
            }
        }
    }

    fn block(&mut self, block: BlockId) {
        self.hoist(block);
        self.scope(&[block], |this| this.stmts(block));
    }

    /// Walks the scope that these blocks make up, and the disposal at its end.
    fn scope(&mut self, blocks: &[BlockId], inside: impl FnOnce(&mut Self)) {
        let disposes = |&stmt: &StmtId| {
            matches!(self.code[stmt], Stmt::Declare { kind: DeclareKind::Using | DeclareKind::AwaitUsing, .. })
        };
        if self.handlers > 0 && blocks.iter().any(|&block| self.code[block].iter().any(disposes)) {
            self.in_frame(Frame::Cleanup, inside);
            self.may_exit(Exit::Throw);
        } else {
            inside(self);
        }
    }

    fn stmts(&mut self, block: BlockId) {
        for &stmt in &self.code[block] {
            let Some(node) = self.current() else { return };
            self.graph.stmt_starts[stmt] = Some(self.graph.end(node));
            self.stmt(stmt);
        }
        if let [only] = self.here[..] {
            self.graph.block_ends[block] = Some(self.graph.end(only));
        }
    }

    fn stmt(&mut self, id: StmtId) {
        match &self.code[id] {
            Stmt::Declare { kind: DeclareKind::Var, value: None, .. } | Stmt::Function(..) | Stmt::Debugger => {}
            Stmt::Declare { kind, target, value } => {
                value.iter().for_each(|&value| self.expr(value));
                self.may_throw_if(|model| model.own_stmt(id).flags);
                self.target(
                    target,
                    value.map_or(Source::Any(Kinds::UNDEFINED), Source::Value),
                    Access::by(Some(*kind)),
                );
            }
            &Stmt::Block { label: Some(label), body } => {
                let (breaks, _) = self.labelled(label, |this| this.block(body));
                self.join(breaks);
            }
            &Stmt::If { test, then, otherwise } => {
                self.choice(test, |this| this.block(then), |this| this.block(otherwise))
            }
            Stmt::Loop(each) => self.scope(&[each.init], |this| this.plain_loop(each)),
            Stmt::ForEach(each) => self.for_each(each),
            Stmt::Switch(switch) => self.switch(switch),
            Stmt::Try(attempt) => self.try_stmt(attempt),
            &Stmt::With { object, body } => {
                self.expr(object);
                self.may_exit(Exit::Throw);
                self.block(body);
            }
            &Stmt::Break(label) => self.jump(Exit::Break(label)),
            &Stmt::Continue(label) => self.jump(Exit::Continue(label)),
            &Stmt::Return(value) => {
                value.into_iter().for_each(|value| self.expr(value));
                self.may_throw_if(|model| model.own_stmt(id).flags);
                self.emit(Event::Return(value));
                self.jump(Exit::Return);
            }
            &Stmt::Throw(value) => {
                self.expr(value);
                self.jump(Exit::Throw);
            }
            stmt @ (Stmt::Expr(_) | Stmt::Block { .. } | Stmt::Module(_)) => stmt.parts(&mut |part| match part {
                Part::Expr(&expr) => self.expr(expr),
                Part::Block(&block) => self.block(block),
                _ => {}
            }),
        }
    }

    fn plain_loop(&mut self, each: &Loop) {
        self.stmts(each.init);
        self.repeat(|this| {
            let test = |this: &mut Self| {
                let Some(test) = each.test else { return Nodes::new() };
                let (again, done) = this.test(test);
                this.here = again;
                done
            };
            let before = if each.body_first { Nodes::new() } else { test(this) };
            let (breaks, continues) = this.labelled(each.label, |this| this.block(each.body));
            this.join(continues);
            each.update.into_iter().for_each(|update| this.expr(update));
            let done = if each.body_first { test(this) } else { before };
            merged(done, breaks)
        });
    }

    fn for_each(&mut self, each: &ForEach) {
        self.expr(each.subject);
        let item = if each.kind == ForEachKind::In { Kinds::STRING } else { Kinds::ANY };
        self.repeat(|this| {
            this.may_exit(Exit::Throw);
            let done = this.fork();
            let mut jumps = Default::default();
            this.in_frame(Frame::Cleanup, |this| {
                this.target(&each.target, Source::Any(item), Access::by(each.declares));
                this.may_exit(Exit::Throw);
                jumps = this.labelled(each.label, |this| this.block(each.body));
            });
            let (breaks, continues): (Nodes, Nodes) = jumps;
            this.unwind(breaks.clone(), Exit::Throw, this.frames.len());
            this.join(continues);
            merged(done, breaks)
        });
    }

    fn switch(&mut self, switch: &Switch) {
        self.expr(switch.subject);
        let bodies: Vec<BlockId> = switch.cases.iter().map(|case| case.body).collect();
        bodies.iter().for_each(|&body| self.hoist(body));
        self.scope(&bodies, |this| {
            // A run of literals shares one fork, which keeps the dominator tree shallow.
            let mut fork = Nodes::new();
            let matches: Vec<Option<Nodes>> = (switch.cases.iter())
                .map(|case| {
                    this.expr(case.test?);
                    if fork.is_empty() || this.code[case.test?].literal().is_none() {
                        fork = this.fork();
                    }
                    Some(fork.clone())
                })
                .collect();
            let mut unmatched = this.leave();
            let (breaks, _) = this.labelled(switch.label, |this| {
                for (&body, matched) in bodies.iter().zip(matches) {
                    this.join(matched.unwrap_or_else(|| std::mem::take(&mut unmatched)));
                    this.stmts(body);
                }
            });
            this.join(merged(breaks, unmatched));
        });
    }

    fn try_stmt(&mut self, attempt: &Try) {
        let guarded = |this: &mut Self| {
            let Some(handler) = &attempt.handler else { return this.block(attempt.body) };
            let frame = this.in_frame(Frame::Catch { entries: Nodes::new() }, |this| this.block(attempt.body));
            let Frame::Catch { entries } = frame else { unreachable!("frames are popped in order") };
            let completed = std::mem::replace(&mut this.here, entries);
            handler.target.iter().for_each(|target| this.target(target, Source::Any(Kinds::ANY), Access::Initialize));
            this.block(handler.body);
            this.join(completed);
        };
        let Some(finalizer) = attempt.finalizer else { return guarded(self) };
        let frame = self.in_frame(Frame::Finally { entries: Nodes::new(), exits: Vec::new() }, guarded);
        let Frame::Finally { entries, exits } = frame else { unreachable!("frames are popped in order") };
        let completes = !self.here.is_empty();
        self.join(entries);
        self.block(finalizer);
        for exit in exits {
            let from = self.fork();
            self.unwind(from, exit, self.frames.len());
        }
        if !completes {
            self.here.clear();
        }
    }

    // Expressions.

    fn choice(&mut self, test: ExprId, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        let (passed, failed) = self.test(test);
        self.here = passed;
        then(self);
        let after = std::mem::replace(&mut self.here, failed);
        otherwise(self);
        self.join(after);
    }

    /// Walks a condition, and returns the edges on which it is truthy and those on which it is falsy.
    fn test(&mut self, id: ExprId) -> (Nodes, Nodes) {
        if self.here.is_empty() {
            return Default::default();
        }
        let outcomes = match self.code[id] {
            Expr::Unary(UnaryOp::Not, operand) => {
                let (passed, failed) = self.test(operand);
                (failed, passed)
            }
            Expr::Logical(LogicalOp::And, left, right) => {
                let failed;
                (self.here, failed) = self.test(left);
                let (passed, also_failed) = self.test(right);
                (passed, merged(failed, also_failed))
            }
            Expr::Logical(LogicalOp::Or, left, right) => {
                let passed;
                (passed, self.here) = self.test(left);
                let (also_passed, failed) = self.test(right);
                (merged(passed, also_passed), failed)
            }
            _ => return self.simple_test(id),
        };
        // The event of `!`, `&&` or `||` only combines the types of the operands, so it may fall in any block.
        self.graph.events.push(Event::Eval(id));
        outcomes
    }

    fn simple_test(&mut self, id: ExprId) -> (Nodes, Nodes) {
        self.expr(id);
        let from = self.leave();
        match self.code[id].literal().map(Value::is_truthy) {
            Some(true) => (from, Nodes::new()),
            Some(false) => (Nodes::new(), from),
            None => {
                let mut outcome =
                    |truthy| Nodes::from_elem(self.fresh(Nodes::from_slice(&from), Some((id, truthy))), 1);
                let failed = outcome(false);
                (outcome(true), failed)
            }
        }
    }

    fn maybe(&mut self, inside: impl FnOnce(&mut Self)) {
        let skipped = self.fork();
        inside(self);
        self.join(skipped);
    }

    fn expr(&mut self, id: ExprId) {
        match &self.code[id] {
            Expr::Literal(_) => {}
            &Expr::Name(Name::Local(local)) => {
                self.may_throw_if(|model| model.own(id).flags);
                return self.emit(Event::Read(id, local));
            }
            &Expr::Logical(LogicalOp::Coalesce, left, right) => {
                self.expr(left);
                self.maybe(|this| this.expr(right));
            }
            &Expr::Logical(op, left, right) => {
                let (passed, failed) = self.test(left);
                let skipped;
                (self.here, skipped) = if op == LogicalOp::And { (passed, failed) } else { (failed, passed) };
                self.expr(right);
                self.join(skipped);
            }
            &Expr::Conditional { test, then, otherwise } => {
                self.choice(test, |this| this.expr(then), |this| this.expr(otherwise))
            }
            Expr::Assign { op, target, value } => self.assignment(id, *op, target, Some(*value)),
            Expr::Update { target, .. } => self.assignment(id, AssignOp::Binary(BinaryOp::Add), target, None),
            expr => self.operation(id, expr),
        }
        self.emit(Event::Eval(id));
    }

    /// Walks an expression with no branches of its own. It may throw between its operands or after them, and an
    /// optional chain may end between them.
    fn operation(&mut self, id: ExprId, expr: &Expr) {
        let throws = self.handlers > 0 && self.model.own(id).flags.contains(Effect::THROWS);
        let callee = match expr {
            Expr::Call(call) => Some(&call.callee),
            Expr::Tagged(tagged) => Some(&tagged.callee),
            _ => None,
        };
        let is_chain =
            matches!(expr, Expr::Chain(_) | Expr::DeleteChain(_)) || matches!(callee, Some(Callee::Chain(_)));
        let mut first = true;
        expr.parts(&mut |part| match part {
            Part::Expr(&operand) => {
                let stores = !matches!(self.code[operand], Expr::Literal(_) | Expr::Name(_));
                if throws && stores {
                    self.may_exit(Exit::Throw);
                }
                if is_chain && !first {
                    self.maybe(|this| this.expr(operand));
                } else {
                    self.expr(operand);
                }
                first = false;
            }
            Part::Name(..) => first = false,
            _ => {}
        });
        if throws {
            self.may_exit(Exit::Throw);
        }
        match expr {
            Expr::Yield { .. } => self.may_exit(Exit::Return),
            Expr::Class(class) => class
                .own_name
                .into_iter()
                .for_each(|name| self.emit(Event::Write(name, Source::Any(Kinds::ANY_OBJECT)))),
            _ => {}
        }
    }

    fn reference(&mut self, member: &Member) {
        self.expr(member.object);
        if let Key::Computed(key) = member.key {
            self.expr(key);
        }
    }

    fn assignment(&mut self, id: ExprId, op: AssignOp, target: &Target, value: Option<ExprId>) {
        if let Target::Member(member) = target {
            self.reference(member);
        }
        if op != AssignOp::Plain || target.symbol().is_none() {
            self.may_throw_if(|model| model.own(id).flags);
        }
        if let (Target::Name(Name::Local(local)), false) = (target, op == AssignOp::Plain) {
            self.emit(Event::Read(id, *local));
        }
        let store = |this: &mut Self| {
            value.into_iter().for_each(|value| this.expr(value));
            this.may_throw_if(|model| model.own(id).flags);
            if !matches!(target, Target::Member(_)) {
                this.target(target, Source::Assignment(id), Access::Write);
            }
        };
        if matches!(op, AssignOp::Logical(_)) { self.maybe(store) } else { store(self) }
    }

    fn target(&mut self, target: &Target, source: Source, access: Access) {
        let unknown = Source::Any(Kinds::ANY);
        match target {
            &Target::Name(name) => {
                self.may_throw_if(|model| model.of_name(name, access).flags);
                let Some(symbol) = name.symbol() else { return };
                let fixed = matches!(self.model.program.symbols[symbol].kind, SymbolKind::Const | SymbolKind::OwnName);
                if access == Access::Initialize || !fixed {
                    self.emit(Event::Write(symbol, source));
                }
                return;
            }
            Target::Member(member) => self.reference(member),
            Target::Array(pattern) => {
                for element in pattern.elements.iter().flatten() {
                    self.may_exit(Exit::Throw);
                    self.element(element, unknown, access);
                }
                self.may_exit(Exit::Throw);
                pattern.rest.iter().for_each(|rest| self.target(rest, Source::Any(Kinds::ARRAY), access));
            }
            Target::Object(pattern) => {
                for (key, element) in &pattern.properties {
                    self.may_exit(Exit::Throw);
                    if let Key::Computed(key) = *key {
                        self.expr(key);
                        self.may_exit(Exit::Throw);
                    }
                    self.element(element, unknown, access);
                }
                self.may_exit(Exit::Throw);
                pattern.rest.iter().for_each(|rest| self.target(rest, Source::Any(Kinds::OBJECT), access));
            }
        }
        self.may_exit(Exit::Throw);
    }

    fn element(&mut self, element: &Element, source: Source, access: Access) {
        let Some(default) = element.default else { return self.target(&element.target, source, access) };
        if let Target::Name(_) = element.target {
            let given = self.fork();
            self.expr(default);
            self.target(&element.target, Source::Default(default), access);
            let defaulted = std::mem::replace(&mut self.here, given);
            self.target(&element.target, source, access);
            return self.join(defaulted);
        }
        let is_member = matches!(element.target, Target::Member(_));
        if is_member {
            self.target(&element.target, source, access);
        }
        self.maybe(|this| this.expr(default));
        if !is_member {
            self.target(&element.target, source, access);
        }
    }
}
