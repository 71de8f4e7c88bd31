//! Proves that accesses come after the first store to their binding, and clears [`Local::early`] on them.
//!
//! Within a function, a store covers all that follows it up to the end of the branch or loop body that it is in.
//! A nested function is covered if it cannot run outside that interval, either because it is made there, or because
//! it is kept in a variable that is only read there:
//!
//! ```js
//! function area(r) { return PI * r * r; }  // made first, but `area` is read only after `PI` is stored
//! var PI = 3.14;
//! use(area);
//! ```
//!
//! A read by another nested function counts from when that function can run. A copy into another such variable counts
//! from when that variable is read.

use burnish_ir::*;

use crate::scopes::{Bindings, Traits};

/// The accesses that are proved to come after the first store, for each function that has any.
pub struct Initialization(Vec<FunctionProof>);

struct FunctionProof {
    function: FuncId,
    /// The proved accesses to the function's own symbols.
    own: Vec<(Node, SymbolId)>,
    /// The outer symbols that are assigned whenever the function runs.
    covered: Vec<SymbolId>,
}

impl Initialization {
    pub fn of(program: &Program, bindings: &Bindings) -> Self {
        let functions: Vec<FuncId> = bindings.nested(program.top_level).collect();
        let has_early_access = |id: FuncId| {
            bindings.census(id).uses.iter().any(|entry| !entry.foreign && bindings.usage(entry.symbol).early > 0)
        };
        let (timeline, mut proved) = Timeline::of(program, bindings, &functions, has_early_access);

        let mut all = Vec::new();
        for_each_with_path(bindings, &functions, |id, path| {
            let early =
                bindings.census(id).uses.iter().filter(|entry| entry.foreign && entry.early).map(|entry| entry.symbol);
            let covered: Vec<SymbolId> = early
                .filter(|&symbol| timeline.covers(symbol, branch_to(&program.symbols[symbol], bindings, path)))
                .collect();
            if !covered.is_empty() || !proved[id].is_empty() {
                all.push(FunctionProof { function: id, own: std::mem::take(&mut proved[id]), covered });
            }
        });
        Self(all)
    }

    /// Clears the marks, and returns the functions that had any to clear.
    pub fn record(self, program: &mut Program, bindings: &mut Bindings) -> Vec<FuncId> {
        let mut code: IdVec<FuncId, _> = program.functions.values_mut().map(Some).collect();
        let work = self.0.into_iter().filter_map(|proved| Some((code[proved.function].take()?, proved))).collect();
        let changed = parallel::map(work, |(code, FunctionProof { function, own, mut covered })| {
            covered.sort_unstable();
            clear(code, bindings, function, &own, &covered);
            function
        });
        bindings.refresh_all(program, &changed, true);
        changed
    }
}

/// The function declarations at the top of a function that need no hoisting, since no code reads them before control
/// has passed them.
pub fn needless_hoisting(program: &Program, bindings: &Bindings) -> Vec<(FuncId, StmtId)> {
    let functions: Vec<FuncId> = bindings.nested(program.top_level).collect();
    let declarations = |id: FuncId| {
        let code = &program.functions[id];
        code[code.body].iter().filter_map(move |&stmt| match code[stmt] {
            Stmt::Function(name, function) => Some((id, stmt, name.symbol()?, function)),
            _ => None,
        })
    };
    let (timeline, _) = Timeline::of(program, bindings, &functions, |id| declarations(id).next().is_some());
    let all = functions.iter().flat_map(|&id| declarations(id));
    all.filter(|&(.., symbol, function)| timeline.passed[function] <= timeline.released[symbol.index()].first)
        .map(|(id, stmt, ..)| (id, stmt))
        .collect()
}

/// Visits functions, which must come parents first, each with the list of those around it and itself.
fn for_each_with_path(bindings: &Bindings, functions: &[FuncId], mut visit: impl FnMut(FuncId, &[FuncId])) {
    let mut path = Vec::new();
    for &id in functions {
        path.truncate(bindings.info(id).depth as usize);
        path.push(id);
        visit(id, &path);
    }
}

/// The child of the symbol's owner through which `path` leads.
fn branch_to(symbol: &Symbol, bindings: &Bindings, path: &[FuncId]) -> FuncId {
    path[bindings.info(symbol.owner).depth as usize + 1]
}

/// Whether other files can read a variable, but only once the top level has ended.
fn is_waiting_export(program: &Program, symbol: SymbolId) -> bool {
    let Symbol { pins, owner, .. } = program.symbols[symbol];
    program.starts_in_order && pins == Pins::READ && owner == program.top_level
}

/// A node that has a name in it.
#[derive(Clone, Copy)]
enum Node {
    Expr(ExprId),
    Stmt(StmtId),
}

fn clear(function: &mut Function, bindings: &Bindings, id: FuncId, own: &[(Node, SymbolId)], covered: &[SymbolId]) {
    fn clear_if(part: PartMut<'_>, proved: impl Fn(SymbolId) -> bool) {
        if let PartMut::Name(Name::Local(local), _) = part {
            local.early &= !proved(local.symbol);
        }
    }
    for &(node, symbol) in own {
        match node {
            Node::Expr(expr) => function[expr].parts_mut(&mut |part| clear_if(part, |s| s == symbol)),
            Node::Stmt(stmt) => function[stmt].parts_mut(&mut |part| clear_if(part, |s| s == symbol)),
        }
    }
    if covered.is_empty() {
        return;
    }
    let outline = &bindings.census(id).outline;
    let (exprs, blocks) = (outline.exprs.iter().map(|site| site.expr), outline.blocks.iter().map(|site| site.block));
    function
        .names_mut(exprs, blocks, |local| local.early = local.early && covered.binary_search(&local.symbol).is_err());
}

/// An interval of one function's code, in ticks of a clock that advances as the code is walked.
#[derive(Clone, Copy)]
struct Interval {
    first: u32,
    last: u32,
}

impl Interval {
    const EMPTY: Self = Self { first: u32::MAX, last: 0 };

    fn include(&mut self, time: u32) {
        (self.first, self.last) = (self.first.min(time), self.last.max(time));
    }

    fn contains(self, other: Self) -> bool {
        self.first <= self.last && self.first <= other.first && other.last <= self.last
    }
}

/// When each symbol is assigned, and when each function can be called. The nodes of `released` and `edges` are the
/// symbols, and after them the functions.
struct Timeline {
    now: u32,
    /// What the first store to each symbol covers.
    assigned: IdVec<SymbolId, Interval>,
    is_open: IdVec<SymbolId, bool>,
    made: IdVec<FuncId, Interval>,
    /// When control passes the declaration of each function.
    passed: IdVec<FuncId, u32>,
    /// For each node, the interval in which its value is *released*: handed to code that could call it.
    released: Vec<Interval>,
    /// Releasing the first node releases the second.
    edges: Vec<(usize, usize)>,
}

/// Single accesses to a function's own symbols that come after the first store.
type ProvedAccesses = IdVec<FuncId, Vec<(Node, SymbolId)>>;

impl Timeline {
    /// Builds the timeline for the symbols of the functions that pass `is_wanted`.
    fn of(
        program: &Program,
        bindings: &Bindings,
        functions: &[FuncId],
        is_wanted: impl Fn(FuncId) -> bool,
    ) -> (Self, ProvedAccesses) {
        let mut timeline = Self::new(program);
        let mut proved = IdVec::filled(Vec::new(), program.functions.len());
        for &id in functions.iter().filter(|&&id| is_wanted(id)) {
            let mut walk =
                Walk { program, bindings, id, timeline: &mut timeline, open: Vec::new(), proved: Vec::new() };
            walk.function();
            proved[id] = walk.proved;
        }
        for_each_with_path(bindings, functions, |id, path| {
            for entry in bindings.census(id).uses.iter().filter(|entry| entry.foreign && entry.reads > 0) {
                let branch = branch_to(&program.symbols[entry.symbol], bindings, path);
                timeline.edges.push((timeline.node_of(branch), entry.symbol.index()));
            }
        });
        timeline.propagate();
        (timeline, proved)
    }

    fn new(program: &Program) -> Self {
        let (symbols, functions) = (program.symbols.len(), program.functions.len());
        Self {
            now: 0,
            assigned: IdVec::filled(Interval::EMPTY, symbols),
            is_open: IdVec::filled(false, symbols),
            made: IdVec::filled(Interval::EMPTY, functions),
            passed: IdVec::filled(u32::MAX, functions),
            released: vec![Interval::EMPTY; symbols + functions],
            edges: Vec::new(),
        }
    }

    fn node_of(&self, function: FuncId) -> usize {
        self.assigned.len() + function.index()
    }

    fn tick(&mut self) -> u32 {
        self.now += 1;
        self.now
    }

    /// Records that `node` is released whenever `holder` is, or now if it has no holder.
    fn release(&mut self, node: usize, holder: Option<SymbolId>) {
        match holder {
            Some(holder) => self.edges.push((holder.index(), node)),
            None => self.released[node].include(self.now),
        }
    }

    /// Propagates release times along the edges. One pass takes the earliest first and another the latest first, so
    /// that each visits a node once.
    fn propagate(&mut self) {
        self.edges.sort_unstable();
        let mut times: Vec<(u32, usize)> = Vec::new();
        for (node, interval) in self.released.iter().enumerate().filter(|(_, interval)| interval.first <= interval.last)
        {
            times.extend([(interval.first, node), (interval.last, node)]);
        }
        times.sort_unstable();
        for _ in 0..2 {
            let mut seen = vec![false; self.released.len()];
            let mut stack = Vec::new();
            for &(time, source) in &times {
                stack.push(source);
                while let Some(node) = stack.pop() {
                    if !std::mem::replace(&mut seen[node], true) {
                        self.released[node].include(time);
                        let edges = &self.edges[self.edges.partition_point(|edge| edge.0 < node)..];
                        stack.extend(edges.iter().take_while(|edge| edge.0 == node).map(|edge| edge.1));
                    }
                }
            }
            times.reverse();
        }
    }

    fn covers(&self, symbol: SymbolId, function: FuncId) -> bool {
        let assigned = self.assigned[symbol];
        assigned.contains(self.made[function]) || assigned.contains(self.released[self.node_of(function)])
    }
}

struct Walk<'a> {
    program: &'a Program,
    bindings: &'a Bindings,
    id: FuncId,
    timeline: &'a mut Timeline,
    /// The symbols that are surely assigned here, in the order of their stores.
    open: Vec<SymbolId>,
    proved: Vec<(Node, SymbolId)>,
}

impl<'a> Walk<'a> {
    fn code(&self) -> &'a Function {
        &self.program.functions[self.id]
    }

    fn owns(&self, symbol: SymbolId) -> bool {
        self.program.symbols[symbol].owner == self.id
    }

    fn function(&mut self) {
        self.code().signature_parts(&mut |part| self.part(part, None));
        self.block(self.code().body);
        if self.id == self.program.top_level {
            for symbol in self.program.symbols.ids().filter(|&symbol| is_waiting_export(self.program, symbol)) {
                self.timeline.release(symbol.index(), None);
            }
        }
    }

    fn assign(&mut self, symbol: SymbolId) {
        // An import cycle can run this module before the one that it imports from.
        let provable = self.owns(symbol) && self.program.symbols[symbol].kind != SymbolKind::Import;
        if provable && !std::mem::replace(&mut self.timeline.is_open[symbol], true) {
            self.open.push(symbol);
            if self.timeline.assigned[symbol].last == 0 {
                self.timeline.assigned[symbol] = Interval { first: self.timeline.tick(), last: u32::MAX };
            }
        }
    }

    /// Walks code that may be skipped or cut short, so that its stores cover nothing after it.
    fn branch(&mut self, inside: impl FnOnce(&mut Self)) {
        let outer = self.open.len();
        inside(self);
        for symbol in self.open.drain(outer..) {
            self.timeline.is_open[symbol] = false;
            let last = &mut self.timeline.assigned[symbol].last;
            *last = self.timeline.now.min(*last);
        }
        self.timeline.tick();
    }

    /// The symbol of `name`, if it is stored once and, until the top level ends, its value can be reached only by reads
    /// in this file.
    fn holder(&self, name: Name) -> Option<SymbolId> {
        let is_unseen =
            |symbol| self.program.symbols[symbol].pins.is_empty() || is_waiting_export(self.program, symbol);
        let is_private = |symbol| self.owns(symbol) && is_unseen(symbol);
        name.symbol().filter(|&symbol| is_private(symbol) && self.bindings.is_stable(self.program, symbol))
    }

    fn hoist(&mut self, block: BlockId) {
        let code = self.code();
        let declarations = || code[block].iter().map(|&stmt| &code[stmt]).filter(|stmt| stmt.declares());
        for stmt in declarations() {
            if let Stmt::Function(Name::Local(local), _) = stmt {
                self.assign(local.symbol);
            }
        }
        for stmt in declarations() {
            match stmt {
                Stmt::Function(name, function) => self.make(*function, self.holder(*name)),
                Stmt::Module(item) if matches!(**item, ModuleItem::DefaultFunction(_)) => {
                    stmt.parts(&mut |part| self.part(part, None));
                }
                _ => {}
            }
        }
    }

    fn make(&mut self, function: FuncId, holder: Option<SymbolId>) {
        self.timeline.made[function].include(self.timeline.now);
        self.timeline.release(self.timeline.node_of(function), holder);
    }

    fn block(&mut self, block: BlockId) {
        self.hoist(block);
        self.code()[block].iter().for_each(|&stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, id: StmtId) {
        let stmt = &self.code()[id];
        let parts = |this: &mut Self| stmt.parts(&mut |part| this.part(part, Some(Node::Stmt(id))));
        match stmt {
            &Stmt::Function(_, function) => self.timeline.passed[function] = self.timeline.tick(),
            &Stmt::Expr(expr) => {
                self.expr(expr, None, self.id == self.program.top_level && self.program.goal == Goal::Script);
                self.assign_stores(expr);
            }
            Stmt::Declare { kind, target, value } => {
                // Disposal calls the value without a read of the variable.
                let disposed = matches!(kind, DeclareKind::Using | DeclareKind::AwaitUsing);
                let holder =
                    if let (Target::Name(name), false) = (target, disposed) { self.holder(*name) } else { None };
                value.iter().for_each(|&value| self.expr(value, holder, true));
                target.parts(Access::by(Some(*kind)), &mut |part| self.part(part, Some(Node::Stmt(id))));
                if value.is_some() {
                    self.assign_variables(target);
                }
            }
            &Stmt::Block { label: None, body } => self.block(body),
            &Stmt::Loop(Loop { init, test, update, body, .. }) => {
                self.block(init);
                for expr in [test, update].into_iter().flatten() {
                    self.expr(expr, None, true);
                }
                self.branch(|this| this.block(body));
            }
            Stmt::ForEach(each) => self.branch(|this| {
                this.expr(each.subject, None, true);
                each.target.parts(Access::by(each.declares), &mut |part| this.part(part, Some(Node::Stmt(id))));
                this.assign_variables(&each.target);
                this.block(each.body);
            }),
            Stmt::Switch(switch) => self.branch(|this| {
                this.expr(switch.subject, None, true);
                switch.cases.iter().for_each(|case| this.hoist(case.body));
                for case in &switch.cases {
                    case.test.into_iter().for_each(|test| this.expr(test, None, true));
                    this.branch(|this| this.code()[case.body].iter().for_each(|&stmt| this.stmt(stmt)));
                }
            }),
            Stmt::Try(_) => self.branch(parts),
            _ => parts(self),
        }
    }

    /// Marks as assigned the variables that an expression statement surely stores to.
    fn assign_stores(&mut self, expr: ExprId) {
        match &self.code()[expr] {
            Expr::Assign { op: AssignOp::Plain, target, value } => {
                self.assign_stores(*value);
                self.assign_variables(target);
            }
            Expr::Sequence(items) => items.iter().for_each(|&item| self.assign_stores(item)),
            Expr::Call(call) if matches!(call.callee, Callee::Value(_)) => {
                call.args.iter().for_each(|&arg| self.assign_stores(arg))
            }
            _ => {}
        }
    }

    fn assign_variables(&mut self, target: &Target) {
        target.leaves(&mut |leaf| {
            if let Some(symbol) = leaf.symbol().filter(|&symbol| self.program.symbols[symbol].kind == SymbolKind::Var) {
                self.assign(symbol);
            }
        });
    }

    fn part(&mut self, part: Part<'_>, node: Option<Node>) {
        match part {
            Part::Expr(&expr) => self.expr(expr, None, true),
            Part::Block(&block) => self.branch(|this| this.block(block)),
            Part::Function(&function) => self.make(function, None),
            Part::Name(&Name::Local(local), Access::Initialize) => self.assign(local.symbol),
            Part::Name(&Name::Local(local), access) => self.access(local, access, node, None),
            Part::Implicit(&symbol) => self.assign(symbol),
            Part::Name(..) | Part::Label(_) => {}
        }
    }

    fn access(&mut self, Local { symbol, early }: Local, access: Access, node: Option<Node>, holder: Option<SymbolId>) {
        if !self.owns(symbol) {
            return;
        }
        if access.reads() {
            self.timeline.release(symbol.index(), holder);
        }
        if early && self.timeline.is_open[symbol] {
            self.proved.extend(node.map(|node| (node, symbol)));
        }
    }

    /// `holder` is the variable that receives the value, if the value goes nowhere else.
    fn expr(&mut self, id: ExprId, holder: Option<SymbolId>, used: bool) {
        let parts = |this: &mut Self| this.code()[id].parts(&mut |part| this.part(part, Some(Node::Expr(id))));
        match &self.code()[id] {
            Expr::Literal(_) => {}
            &Expr::Name(Name::Local(local)) => self.access(local, Access::Read, Some(Node::Expr(id)), holder),
            &Expr::Function(function) => self.make(function, holder),
            &Expr::Assign { op: AssignOp::Plain, target: Target::Name(name @ Name::Local(local)), value } if !used => {
                self.expr(value, self.holder(name), true);
                self.access(local, Access::Write, Some(Node::Expr(id)), None);
            }
            Expr::Array(items) => items.iter().for_each(|&item| self.expr(item, holder, true)),
            Expr::Object(properties) => properties.iter().for_each(|property| self.property(property, holder)),
            Expr::Class(class) => self.class(class, holder),
            _ => parts(self),
        }
    }

    fn property(&mut self, property: &Property, holder: Option<SymbolId>) {
        match *property {
            Property::Value(Key::Name(_), value) => self.expr(value, holder, true),
            Property::Method(Key::Name(_), function) => self.make(function, holder),
            _ => property.parts(&mut |part| self.part(part, None)),
        }
    }

    fn class(&mut self, class: &Class, holder: Option<SymbolId>) {
        let decorated =
            !class.decorators.is_empty() || class.members.iter().any(|member| !member.decorators.is_empty());
        let mut members = Vec::new();
        class.parts(&mut |part| match part {
            Part::Expr(&expr) => self.expr(expr, None, true),
            Part::Function(&function) => members.push(function),
            _ => {}
        });
        let mut runs_now = Vec::new();
        for member in class.members.iter().filter(|member| member.is_static) {
            match member.kind {
                ClassMemberKind::Field(_, value) | ClassMemberKind::AutoAccessor(_, value) => runs_now.extend(value),
                ClassMemberKind::StaticBlock(block) => runs_now.push(block),
                ClassMemberKind::Method(..) => {}
            }
        }
        let leaks_this = runs_now.iter().any(|&code| self.bindings.deep_traits(code).contains(Traits::RECEIVER));
        let holder = holder.filter(|_| !decorated && !leaks_this);
        self.branch(|this| {
            class.own_name.into_iter().filter(|_| !decorated).for_each(|symbol| this.assign(symbol));
            runs_now.iter().for_each(|&code| this.make(code, None));
            let own_name = class.own_name.filter(|&symbol| this.program.symbols[symbol].pins.is_empty());
            for function in members {
                this.make(function, holder.filter(|_| own_name == class.own_name));
                own_name.into_iter().for_each(|symbol| this.make(function, Some(symbol)));
            }
        });
    }
}
