//! Writes the code of the runs that are laid out.
//!
//! All copies are made first, from code that is still as it was traced. What was found is then written in them, callees
//! first. Last, each object that other code now names is stored in a variable of the root where it is made, and so is
//! each function that a run has to itself, beside the closure that it stands for and so in the same scope.

use std::collections::BTreeMap;

use burnish_analysis::interpreter::*;
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{Layout, Placement, trip_parts};
use crate::context::Context;

/// The code of one run, and its node for each node that was traced.
struct Code {
    function: FuncId,
    exprs: FxHashMap<ExprId, ExprId>,
    stmts: FxHashMap<StmtId, StmtId>,
    blocks: FxHashMap<BlockId, BlockId>,
    functions: FxHashMap<FuncId, FuncId>,
    /// The run's body, and for a trip the update of its loop.
    parts: (BlockId, Option<ExprId>),
    /// For a trip of a `for`-`in` or `for`-`of` loop, what gets its item.
    target: Option<Target>,
}

/// What is stored where an object is made.
#[derive(Default)]
struct Names {
    object: Option<SymbolId>,
    functions: Vec<(SymbolId, RunId)>,
}

struct Writer<'w, 'a> {
    cx: &'w mut Context<'a>,
    trace: &'w Trace,
    layout: &'w Layout,
    root: FuncId,
    code: FxHashMap<RunId, Code>,
    names: BTreeMap<ObjectId, Names>,
    /// The functions that use their receiver.
    methods: FxHashSet<FuncId>,
}

/// Writes the code of each run that is laid out. Returns the functions that now hold those runs.
pub fn write(cx: &mut Context<'_>, trace: &Trace, layout: &Layout) -> Vec<FuncId> {
    let (root, functions) = (cx.id(), layout.runs().map(|run| trace.runs[run].function));
    let uses_receiver = |&id: &FuncId| {
        cx.program().functions[id].kind != FunctionKind::Arrow && cx.bindings().uses_receiver(cx.program(), id)
    };
    let methods = functions.filter(uses_receiver).collect();
    let mut writer = Writer { cx, trace, layout, root, code: FxHashMap::default(), names: BTreeMap::new(), methods };
    layout.runs().for_each(|run| writer.make_code(run));
    layout.runs().rev().for_each(|run| writer.write_findings(run));
    writer.drop_pure_annotations();
    writer.store_names();
    let mut functions: Vec<FuncId> = layout.runs().map(|run| writer.code[&run].function).collect();
    functions.sort_unstable();
    functions.dedup();
    let live: Vec<FuncId> = functions.iter().copied().filter(|&id| cx.bindings().is_live(id)).collect();
    cx.commit_all(&live);
    cx.enter(root);
    functions
}

/// The nodes of some code, in an order that is the same for its copies.
fn nodes_of(code: &Function, (body, update): (BlockId, Option<ExprId>)) -> (Vec<ExprId>, Vec<BlockId>, Vec<FuncId>) {
    let (mut exprs, mut blocks, mut functions) = (Vec::new(), Vec::new(), Vec::new());
    for part in update.iter().map(Part::Expr).chain([Part::Block(&body)]) {
        code.walk(part, &mut |part| match *part {
            Part::Expr(&expr) => exprs.push(expr),
            Part::Block(&block) => blocks.push(block),
            Part::Function(&function) => functions.push(function),
            _ => {}
        });
    }
    (exprs, blocks, functions)
}

impl Writer<'_, '_> {
    fn make_code(&mut self, id: RunId) {
        let (run, mut target) = (&self.trace.runs[id], None);
        let body_of = |cx: &Context<'_>, function: FuncId| (cx.program().functions[function].body, None);
        let (function, traced, own) = match run.kind {
            RunKind::Root => (run.function, body_of(self.cx, run.function), body_of(self.cx, run.function)),
            RunKind::Call(closure) => {
                let maker = &self.code[&self.trace.objects[closure].maker];
                let mut function = maker.functions[&run.function];
                if let Some(Placement::Copied(_)) = self.layout.placements[id] {
                    self.cx.switch_to(maker.function);
                    function = Copier::new(self.cx, maker.function).function(function);
                }
                (function, body_of(self.cx, run.function), body_of(self.cx, function))
            }
            RunKind::Trip(stmt) => {
                let outer = &self.code[&run.caller.expect("a trip is in a run")];
                self.cx.switch_to(outer.function);
                let own = copy_trip(self.cx, outer.stmts[&stmt], &mut target);
                (outer.function, trip_parts(&self.cx.program().functions[run.function][stmt]), own)
            }
        };
        let (source, copy) = (&self.cx.program().functions[run.function], &self.cx.program().functions[function]);
        let (from, to) = (nodes_of(source, traced), nodes_of(copy, own));
        let blocks = from.1.into_iter().zip(to.1);
        let stmts = blocks.clone().flat_map(|(from, to)| source[from].iter().copied().zip(copy[to].iter().copied()));
        let (exprs, functions) = (from.0.into_iter().zip(to.0).collect(), from.2.into_iter().zip(to.2).collect());
        self.code.insert(
            id,
            Code { function, exprs, stmts: stmts.collect(), blocks: blocks.collect(), functions, parts: own, target },
        );
    }

    fn write_findings(&mut self, run: RunId) {
        let trace = self.trace;
        self.cx.switch_to(self.code[&run].function);
        for finding in &trace.runs[run].findings {
            let (layout, code) = (self.layout, &self.code[&run]);
            let is_laid_out =
                |trips: &Trips| trips.runs.first().is_some_and(|first| layout.placements[first.0].is_some());
            match *finding {
                Finding::Value(expr, ref value, is_pure) if layout.can_write(trace, value) => {
                    self.fold(code.exprs[&expr], value, is_pure)
                }
                Finding::Descriptor(expr, ref attributes, is_pure)
                    if attributes.iter().all(|(_, value)| layout.can_write(trace, value)) =>
                {
                    self.describe(code.exprs[&expr], attributes, is_pure)
                }
                Finding::Text(call, ref text) if layout.can_write(trace, &Datum::Constant(text.clone())) => {
                    let (call, text) = (code.exprs[&call], self.cx.literal(text.clone()));
                    self.put_after(call, text, false);
                }
                Finding::Test(test, outcome, is_pure) => {
                    let (test, outcome) = (code.exprs[&test], self.cx.literal(outcome));
                    self.put_after(test, outcome, is_pure);
                }
                Finding::Logical(expr, goes_on) => settle_logical(self.cx, code.exprs[&expr], goes_on),
                Finding::Call { call, run: callee, forwards, has_pure_callee }
                    if layout.placements[callee].is_some_and(|it| it != Placement::InPlace) =>
                {
                    self.redirect(code.exprs[&call], callee, forwards, has_pure_callee)
                }
                Finding::Loop(stmt, ref trips) if is_laid_out(trips) => self.unroll(code.stmts[&stmt], trips),
                Finding::ForEach(call, ref trips) if is_laid_out(trips) => self.unroll_calls(code.exprs[&call], trips),
                _ => {}
            }
        }
    }

    fn names_of(&mut self, object: ObjectId) -> &mut Names {
        self.names.entry(object).or_default()
    }

    fn variable(&mut self, owner: FuncId, name: &str) -> SymbolId {
        let name = self.cx.intern(name);
        self.cx.variable_of(owner, name)
    }

    fn value(&mut self, value: &Datum) -> ExprId {
        match *value {
            Datum::Constant(ref value) => self.cx.literal(value.clone()),
            Datum::Object(object) => {
                let variable = self.names_of(object).object.unwrap_or_else(|| self.variable(self.root, "made"));
                self.names_of(object).object = Some(variable);
                self.cx.read(variable)
            }
            Datum::Unknown | Datum::Builtin(_) => unreachable!("it can be written"),
        }
    }

    /// Replaces an expression by others. They keep their ids, by which later findings and origins refer to them.
    fn replace(&mut self, expr: ExprId, mut items: Vec<ExprId>) {
        if items.len() == 1 {
            items.insert(0, self.cx.expr(Expr::UNDEFINED));
        }
        self.cx.replace(expr, Expr::Sequence(items));
        self.cx.function_mut().set_heap_facts(expr, HeapFacts::default());
    }

    fn put_after(&mut self, expr: ExprId, value: ExprId, is_pure: bool) {
        let kept = (!is_pure).then(|| self.cx.detach(expr));
        self.replace(expr, kept.into_iter().chain([value]).collect());
    }

    fn fold(&mut self, expr: ExprId, value: &Datum, is_pure: bool) {
        let (span, mut items) = (self.cx.span_of(expr), Vec::new());
        self.cx.at(span);
        if !is_pure {
            self.cx[expr]
                .parts(&mut |part| items.extend(if let Part::Expr(&operand) = part { Some(operand) } else { None }));
        }
        items.push(self.value(value));
        self.replace(expr, items);
    }

    fn describe(&mut self, expr: ExprId, attributes: &[(&str, Datum)], is_pure: bool) {
        let span = self.cx.span_of(expr);
        self.cx.at(span);
        let property =
            |(name, value): &(&str, Datum)| Property::Value(Key::Name(self.cx.intern(name)), self.value(value));
        let literal = Expr::Object(attributes.iter().map(property).collect());
        let literal = self.cx.expr(literal);
        self.put_after(expr, literal, is_pure);
    }

    /// A read of the variable that will hold the function of a run.
    fn function_of(&mut self, run: RunId) -> ExprId {
        let RunKind::Call(closure) = self.trace.runs[run].kind else { unreachable!("it is a call") };
        let (maker, caller) = (self.trace.objects[closure].maker, self.trace.runs[run].caller.expect("a call has one"));
        let owner = if self.trace.is_within(caller, maker) { self.code[&maker].function } else { self.root };
        let variable = self.variable(owner, "step");
        self.names_of(closure).functions.push((variable, run));
        self.cx.read(variable)
    }

    fn call(&mut self, callee: Callee, args: Vec<ExprId>) -> ExprId {
        self.cx.expr(Expr::Call(Box::new(Call { callee, args, annotations: Annotations::MEANT_TO_INLINE })))
    }

    fn redirect(&mut self, expr: ExprId, run: RunId, forwards: bool, has_pure_callee: bool) {
        let (Expr::Call(call), span) = (self.cx[expr].clone(), self.cx.span_of(expr)) else {
            unreachable!("it is a call")
        };
        self.cx.at(span);
        let (function, mut args) = (self.function_of(run), call.args);
        let by_call = Callee::Method(Member { object: function, key: Key::Name(self.cx.intern("call")) });
        let uses_receiver = self.methods.contains(&self.trace.runs[run].function);
        let (mut items, callee) = match call.callee {
            Callee::Value(callee) => (vec![callee], Callee::Value(function)),
            Callee::Method(Member { object, .. }) => match (forwards, uses_receiver) {
                (true, true) => (vec![object], by_call),
                (true, false) => (vec![object, args.remove(0)], Callee::Value(function)),
                (false, true) => {
                    // The receiver may be what makes the function.
                    let mut steps = Vec::new();
                    let receiver = self.cx.hold(object, &mut steps);
                    args.insert(0, self.cx.again(receiver));
                    (steps, by_call)
                }
                (false, false) => (vec![object], Callee::Value(function)),
            },
            _ => unreachable!("no other call is entered"),
        };
        if has_pure_callee && (forwards || !uses_receiver || matches!(callee, Callee::Value(_))) {
            items.remove(0);
        }
        items.push(self.call(callee, args));
        self.replace(expr, items);
    }

    /// The store of `subject` in a list variable if that is needed, the item of each trip, and that variable.
    fn items(&mut self, subject: ExprId, trips: &Trips, needs_list: bool) -> (Option<ExprId>, Vec<ExprId>, SymbolId) {
        let list = self.cx.named_temporary("list");
        let is_constant = |trip: &(RunId, Datum)| matches!(trip.1, Datum::Constant(_));
        let is_needed = needs_list || !trips.has_pure_subject || !trips.runs.iter().all(is_constant);
        let item = |(index, (_, item)): (usize, &(RunId, Datum))| {
            if matches!(item, Datum::Constant(_)) || self.layout.can_write(self.trace, item) {
                return self.value(item);
            }
            let member = Member { object: self.cx.read(list), key: Key::Computed(self.cx.literal(index as f64)) };
            self.cx.expr(Expr::Member(member))
        };
        let items = trips.runs.iter().enumerate().map(item).collect();
        (is_needed.then(|| self.cx.store(list, subject)), items, list)
    }

    fn unroll_calls(&mut self, expr: ExprId, trips: &Trips) {
        let (subject, _, args) = shape::method_call(self.cx.function(), expr).expect("it is a call of `forEach`");
        let (callback, span) = (args[0], self.cx.span_of(expr));
        self.cx.at(span);
        let params = self.cx.program().functions[self.code[&trips.runs[0].0].function].params.len();
        let (first, items, list) = self.items(subject, trips, params > 2);
        let mut steps: Vec<ExprId> = first.into_iter().chain([callback]).collect();
        for (index, (item, &(run, _))) in items.into_iter().zip(&trips.runs).enumerate() {
            let args = [item, self.cx.literal(index as f64), self.cx.read(list)].into_iter().take(params).collect();
            let callee = Callee::Value(self.function_of(run));
            steps.push(self.call(callee, args));
        }
        steps.push(self.cx.expr(Expr::UNDEFINED));
        self.replace(expr, steps);
    }

    fn unroll(&mut self, stmt: StmtId, trips: &Trips) {
        let (label, span) = (self.cx[stmt].label().expect("a loop has one"), self.cx.function().stmt_span(stmt));
        self.cx.at(span);
        let (mut stmts, items, declares) = match self.cx[stmt].clone() {
            Stmt::Loop(repeat) => (vec![], Err(repeat.init), None),
            Stmt::ForEach(each) => {
                let (first, items, _) = self.items(each.subject, trips, false);
                (first.into_iter().map(|step| self.cx.expr_stmt(step)).collect(), Ok(items), each.declares)
            }
            _ => unreachable!("it is a loop"),
        };
        for (index, &(trip, _)) in trips.runs.iter().enumerate() {
            let ((body, update), next, mut steps) = (self.code[&trip].parts, self.cx.label(), Vec::new());
            if let (Ok(items), Some(target)) = (&items, self.code[&trip].target.clone()) {
                steps.push(match declares {
                    Some(kind) => self.cx.stmt(Stmt::Declare { kind, target, value: Some(items[index]) }),
                    None => {
                        let store = self.cx.assign(target, items[index]);
                        self.cx.expr_stmt(store)
                    }
                });
            }
            self.cx.retarget(body, &Stmt::Continue(label), next);
            steps.push(self.cx.stmt(Stmt::Block { label: Some(next), body }));
            steps.extend(update.map(|update| self.cx.expr_stmt(update)));
            stmts.push(self.cx.block_stmt(None, steps));
        }
        let body = items.err().unwrap_or_else(|| self.cx.block(Vec::new()));
        self.cx[body].append(&mut stmts);
        self.cx[stmt] = Stmt::Block { label: Some(label), body };
    }

    /// Takes the purity annotations off the calls and functions that now store a variable of the root, so that they are
    /// not dropped.
    fn drop_pure_annotations(&mut self) {
        let mut storing = FxHashSet::default();
        for &object in self.names.keys() {
            let runs =
                std::iter::successors(Some(self.trace.objects[object].maker), |&run| self.trace.runs[run].caller);
            runs.take_while(|&run| storing.insert(run)).for_each(drop);
        }
        for run in self.layout.runs().filter(|run| storing.contains(run)) {
            let code = &self.code[&run];
            self.cx.switch_to(code.function);
            self.cx.function_mut().flags -= FunctionFlags::NO_SIDE_EFFECTS;
            for finding in &self.trace.runs[run].findings {
                if let Finding::Call { call, run: callee, .. } = finding
                    && storing.contains(callee)
                {
                    // The call may by now stand at the start of a sequence.
                    let call = code.exprs[call];
                    let call = if let Expr::Sequence(items) = &self.cx[call] { items[0] } else { call };
                    if let Expr::Call(call) = &mut self.cx[call] {
                        call.annotations -= Annotations::PURE;
                    }
                }
            }
        }
    }

    fn store_names(&mut self) {
        let (mut before, mut after) = (FxHashMap::<_, Vec<StmtId>>::default(), FxHashMap::default());
        let mut blocks = Vec::new();
        for (object, names) in std::mem::take(&mut self.names) {
            let (run, origin) = (self.trace.objects[object].maker, self.trace.objects[object].origin);
            let (function, origin) = (self.code[&run].function, self.code[&run].place(origin.expect("it has a place")));
            self.cx.switch_to(function);
            let stores: Vec<ExprId> =
                names.functions.iter().map(|&(variable, run)| self.store_function(variable, run, origin)).collect();
            match origin {
                Origin::Expr(expr) | Origin::Member(expr) => {
                    let value = self.cx.detach(expr);
                    let value = names.object.map_or(value, |variable| self.cx.store(variable, value));
                    self.replace(expr, stores.into_iter().chain([value]).collect());
                }
                Origin::Stored(block, stmt) | Origin::Declared(block, stmt) => {
                    let copy = names.object.map(|variable| {
                        let holder = variable_of(self.cx.function(), stmt);
                        let value = self.cx.read(holder);
                        self.cx.store_stmt(variable, value)
                    });
                    let is_hoisted = matches!(origin, Origin::Declared(..));
                    let earlier =
                        before.entry((function, if is_hoisted { self.cx[block][0] } else { stmt })).or_default();
                    earlier.extend(stores.into_iter().map(|store| self.cx.expr_stmt(store)));
                    if is_hoisted {
                        earlier.extend(copy);
                    } else {
                        after.extend(copy.map(|copy| ((function, stmt), copy)));
                    }
                    blocks.push((function, block));
                }
            }
        }
        blocks.sort_unstable();
        blocks.dedup();
        for (function, block) in blocks {
            self.cx.switch_to(function);
            for stmt in self.cx.take_block(block) {
                let stmts = before.remove(&(function, stmt)).into_iter().flatten().chain([stmt]);
                self.cx[block].extend(stmts.chain(after.remove(&(function, stmt))));
            }
        }
    }

    fn store_function(&mut self, variable: SymbolId, run: RunId, origin: Origin) -> ExprId {
        let id = self.code[&run].function;
        if self.layout.placements[run] == Some(Placement::Moved) {
            leave_stub(self.cx, id, origin);
        }
        let function = &mut self.cx.annotate().functions[id];
        if function.kind == FunctionKind::Method {
            function.kind = FunctionKind::Plain;
        }
        function.name = FunctionName::Unobserved;
        function.flags -= FunctionFlags::NO_SIDE_EFFECTS;
        let value = self.cx.expr(Expr::Function(id));
        self.cx.store(variable, value)
    }
}

impl Code {
    fn place(&self, origin: Origin) -> Origin {
        match origin {
            Origin::Expr(expr) => Origin::Expr(self.exprs[&expr]),
            Origin::Member(literal) => Origin::Member(self.exprs[&literal]),
            Origin::Stored(block, stmt) => Origin::Stored(self.blocks[&block], self.stmts[&stmt]),
            Origin::Declared(block, stmt) => Origin::Declared(self.blocks[&block], self.stmts[&stmt]),
        }
    }
}

/// Copies what each trip of a loop runs, with bindings of its own.
fn copy_trip(cx: &mut Context<'_>, stmt: StmtId, target: &mut Option<Target>) -> (BlockId, Option<ExprId>) {
    let (id, (body, update)) = (cx.id(), trip_parts(&cx[stmt]));
    let bindings = lexical_bindings(cx.program(), cx.function(), stmt);
    let fresh = |symbol: SymbolId| {
        let copy = cx.symbol(symbol).clone();
        (symbol, cx.annotate().symbols.push(copy))
    };
    let symbols: Vec<_> = bindings.into_iter().map(fresh).collect();
    let traced = if let Stmt::ForEach(each) = &cx[stmt] { Some(each.target.clone()) } else { None };
    let mut copier = Copier::new(cx, id);
    symbols.into_iter().for_each(|(symbol, own)| copier.substitute(symbol, own));
    *target = traced.map(|target| copier.element(Element { target, default: None }).target);
    let (update, stmts) = (update.map(|update| copier.expr(update)), copier.stmts(body));
    (cx.block(stmts), update)
}

fn settle_logical(cx: &mut Context<'_>, expr: ExprId, goes_on: bool) {
    let Expr::Logical(_, left, right) = cx[expr] else { unreachable!("it is a logical operator") };
    cx[expr] = match goes_on {
        true => Expr::Sequence(vec![left, right]),
        // Other passes know whether the right operand can be deleted.
        false => Expr::Conditional { test: cx.literal(true), then: left, otherwise: right },
    };
}

/// The variable that a statement declares or stores to.
fn variable_of(code: &Function, stmt: StmtId) -> SymbolId {
    let stored = || Some(shape::store_in(code, shape::expr_of(code, stmt)?)?.0.symbol);
    let declared = match &code[stmt] {
        Stmt::Function(name, _) => name.symbol(),
        Stmt::Declare { target, .. } => target.symbol(),
        _ => None,
    };
    declared.or_else(stored).expect("it is the origin of an object")
}

/// Puts an empty function in the place of one that moves. The object may still have properties, but nothing calls it.
fn leave_stub(cx: &mut Context<'_>, id: FuncId, origin: Origin) {
    let Function { kind, name, span, flags, .. } = cx.program().functions[id];
    let mut stub = Function::new(kind, span);
    (stub.name, stub.flags) = (name, flags & FunctionFlags::STRICT);
    let stub = cx.annotate().functions.push(stub);
    let mut swap = |part: PartMut<'_>| match part {
        PartMut::Function(function) if *function == id => *function = stub,
        _ => {}
    };
    let exprs = match origin {
        Origin::Expr(expr) | Origin::Member(expr) => {
            let mut exprs = Vec::new();
            cx.function().walk(Part::Expr(&expr), &mut |part| {
                exprs.extend(if let Part::Expr(&it) = *part { Some(it) } else { None })
            });
            exprs
        }
        Origin::Stored(_, stmt) | Origin::Declared(_, stmt) => {
            cx[stmt].parts_mut(&mut swap);
            shape::all_exprs(cx.function(), stmt)
        }
    };
    exprs.into_iter().for_each(|expr| cx[expr].parts_mut(&mut swap));
}
