//! `--profile-generate`: counts what runs, at the [`Points`] of the code as it was written.
//!
//! ```js
//! function area(shape) {          function area(shape) {
//!   if (!shape) return 0;           var probe = …;  probe[7]++;  probe[0] && probe.called(3);
//!   return shape.size();     →      if (!shape) { probe[8]++; return 0; }
//! }                                 return probe[0] = 9, shape.size();
//!                                 }
//! ```
//!
//! A file has one array of numbers. A call stores its own slot number in slot 0, and the next function to start takes
//! that call site for its caller. A `throw` and a handler use slot 1 likewise. `counters.js` is the runtime.

use std::hash::BuildHasher;

use burnish_analysis::builtins::Builtin;
use burnish_analysis::{Bindings, Outline, Place, Site};
use burnish_ir::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde_json::json;

use super::{Prober, install, operands, watchable};
use crate::format::VERSION;
use crate::keys::keys;
use crate::points::{Counted, Points, TYPE_BITS, holds_calls};

const RUNTIME: &str = include_str!("counters.js");
/// The object that probes use where there is no runtime. Marks are stored in it too, so it needs the methods that a set
/// mark causes to be called.
const STAND_IN: &str = "{ __proto__: null, called: function () {}, caught: function () {} }";

const LAST_CALL: usize = 0;
const LAST_THROW: usize = 1;
const FIRST_FREE_SLOT: usize = 2;
/// A call has a slot for its latest callee, and one for how often in a row that ran.
const SLOTS_PER_CALL: usize = 2;
/// The types of parameters are recorded on one call in this many. A prime keeps out of step with most programs.
const SAMPLING_PERIOD: f64 = 17.0;

pub fn add(program: &mut Program, source: &str, file_name: &str) {
    let bindings = Bindings::of(program);
    let watchable: FxHashSet<FuncId> = watchable(program, &bindings).into_iter().collect();
    let keyed = keys(program, &bindings, source);
    let points = |id: FuncId| watchable.contains(&id).then(|| Points::of(program, id, &bindings.census(id).outline));
    let all_points: Vec<Points> = keyed.iter().map(|function| points(function.id).unwrap_or_default()).collect();
    let shape = |points: &Points| [points.counted.len(), points.typed.len(), points.calls.len(), points.handlers.len()];
    let table: Vec<_> = keyed.iter().zip(&all_points).map(|(it, points)| (&it.key, shape(points))).collect();
    let name = format!("file{:x}", FxBuildHasher.hash_one((source, &table)));
    let lookup = format!(r#"(typeof __burnishProfile === "function" && __burnishProfile.{name} || {STAND_IN})"#);
    let (mut next_slot, mut handles) = (FIRST_FREE_SLOT, IdVec::filled(None, program.functions.len()));
    for (index, (function, points)) in keyed.iter().zip(&all_points).enumerate() {
        if !watchable.contains(&function.id) {
            continue;
        }
        let lent = lender(program, &bindings, function.id).and_then(|lender| handles[lender]);
        let mut prober = Prober::new(program, function.id, &lookup);
        handles[function.id] = prober.share_handle(lent);
        let counter = Counter { prober, number: index + 1, next_slot: &mut next_slot, added: FxHashMap::default() };
        counter.function(points, &bindings);
    }
    let head = format!(r#"{{"burnishProfile":{VERSION},"file":{},"functions":{{"#, json!(file_name));
    install(program, RUNTIME, &format!("{}, {}, {}", json!(name), json!(head), json!(table)));
}

/// An enclosing function whose handle on the runtime `id` can share. `id` must use one of its variables already, since
/// a function with no free variables may be sent to a worker as text.
fn lender(program: &Program, bindings: &Bindings, id: FuncId) -> Option<FuncId> {
    // The text of a function or a class binds its own name, and finds some `arguments` wherever it is run.
    let is_free = |symbol: SymbolId| {
        let Symbol { name, kind, .. } = program.symbols[symbol];
        kind != SymbolKind::Arguments
            && bindings.class_in(program, symbol).is_none()
            && bindings.ancestors(id).all(|around| program.functions[around].name != FunctionName::Known(name))
    };
    let used = bindings.census(id).uses.iter().find(|entry| entry.foreign && is_free(entry.symbol))?;
    let owner = program.symbols[used.symbol].owner;
    // An import cycle can call a module's functions before its first statement has run.
    let starts_late = owner == program.top_level && program.goal == Goal::Module;
    let mut between = bindings.ancestors(id).take_while(|&around| around != owner);
    (!starts_late && between.all(|around| bindings.info(around).place.is_open())).then_some(owner)
}

struct Counter<'a> {
    prober: Prober<'a>,
    /// The function's place in the table, from 1.
    number: usize,
    next_slot: &'a mut usize,
    /// The probes that go before and after each statement.
    added: FxHashMap<StmtId, [Vec<ExprId>; 2]>,
}

impl Counter<'_> {
    /// Slots are given out in the order of the table.
    fn function(mut self, points: &Points, bindings: &Bindings) {
        let outline = &bindings.census(self.prober.editor.id()).outline;
        let calls = holds_calls(self.prober.editor.function(), outline);
        let (counts, types) = (self.slots(points.counted.len()), self.slots(points.typed.len()));
        let (sites, handlers) = (self.slots(points.calls.len() * SLOTS_PER_CALL), self.slots(points.handlers.len()));
        let marked: Vec<bool> = points.calls.iter().map(|site| self.has_unknown_callee(site.expr, bindings)).collect();
        for (index, &site) in points.calls.iter().enumerate().filter(|&(index, _)| marked[index]) {
            self.mark_call(site, sites + index * SLOTS_PER_CALL, &calls);
        }
        let mut of_params = Vec::new();
        for (slot, &point) in (counts..).zip(&points.counted) {
            self.count(point, slot);
        }
        for (slot, &(symbol, store)) in (types..).zip(&points.typed) {
            let probe = self.record_type(symbol, slot, store.unwrap_or((StmtId::new(0), Place::default())).1);
            store.map_or(&mut of_params, |(stmt, _)| &mut self.added.entry(stmt).or_default()[1]).push(probe);
        }
        let entry = self.entry(counts, of_params);
        self.mark_throws(outline);
        self.insert(outline);
        for (slot, &(_, body, place)) in (handlers..).zip(&points.handlers) {
            let report = self.report(place, LAST_THROW, "caught", slot);
            let report = self.statement(report);
            self.prober.editor[body].insert(0, report);
        }
        self.prober.finish(entry);
    }

    fn slots(&mut self, count: usize) -> usize {
        std::mem::replace(self.next_slot, *self.next_slot + count)
    }

    fn slot(&mut self, place: Place, slot: usize) -> Member {
        Member { object: self.prober.runtime(place), key: Key::Computed(self.prober.editor.literal(slot as f64)) }
    }

    fn increment(&mut self, place: Place, slot: usize) -> ExprId {
        let target = Target::Member(self.slot(place, slot));
        self.prober.editor.expr(Expr::Update { op: UpdateOp::Increment, prefix: true, target })
    }

    fn set(&mut self, place: Place, slot: usize, number: usize) -> ExprId {
        let (target, value) = (self.slot(place, slot), self.prober.editor.literal(number as f64));
        self.prober.editor.assign(Target::Member(target), value)
    }

    /// `probe[mark] && probe.method(number)`.
    fn report(&mut self, place: Place, mark: usize, method: &str, number: usize) -> ExprId {
        let (mark, object) = (self.slot(place, mark), self.prober.runtime(place));
        let editor = &mut self.prober.editor;
        let (is_marked, key) = (editor.expr(Expr::Member(mark)), Key::Name(editor.intern(method)));
        let args = vec![editor.literal(number as f64)];
        let call = self.prober.call(Callee::Method(Member { object, key }), args);
        self.prober.editor.expr(Expr::Logical(LogicalOp::And, is_marked, call))
    }

    /// Evaluates `first` before an expression.
    fn precede(&mut self, expr: ExprId, first: ExprId) {
        self.prober.wrap(expr, |prober, value| prober.editor.sequence(vec![first, value]));
    }

    /// The runtime counts the top level itself. A getter or a setter is not what a call runs.
    fn entry(&mut self, slot: usize, types: Vec<ExprId>) -> Vec<ExprId> {
        let (code, place) = (self.prober.editor.function(), Place::default());
        match code.kind {
            FunctionKind::TopLevel => Vec::new(),
            FunctionKind::FieldInitializer => {
                if let Stmt::Return(Some(value)) = code[code[code.body][0]] {
                    self.count(Counted::Expr(value, place), slot);
                }
                Vec::new()
            }
            FunctionKind::Getter | FunctionKind::Setter => vec![self.count_and_sample(slot, types)],
            _ => vec![self.count_and_sample(slot, types), self.report(place, LAST_CALL, "called", self.number)],
        }
    }

    /// `++probe[slot] % period === 1 && samples`.
    fn count_and_sample(&mut self, slot: usize, samples: Vec<ExprId>) -> ExprId {
        let count = self.increment(Place::default(), slot);
        if samples.is_empty() {
            return count;
        }
        let editor = &mut self.prober.editor;
        let (period, first) = (editor.literal(SAMPLING_PERIOD), editor.literal(1.0));
        let phase = editor.expr(Expr::Binary(BinaryOp::Rem, count, period));
        let (is_due, samples) = (editor.expr(Expr::Binary(BinaryOp::StrictEq, phase, first)), editor.sequence(samples));
        editor.expr(Expr::Logical(LogicalOp::And, is_due, samples))
    }

    fn count(&mut self, point: Counted, slot: usize) {
        match point {
            Counted::Stmt(stmt, place) => {
                let increment = self.increment(place, slot);
                self.added.entry(stmt).or_default()[0].push(increment);
            }
            Counted::Expr(expr, place) if self.prober.can_wrap(expr) => {
                let increment = self.increment(place, slot);
                self.precede(expr, increment);
            }
            Counted::Entry | Counted::Expr(..) => {}
        }
    }

    /// `probe[slot] |= typeof x === "number" ? 1 : typeof x === "string" ? 2 : 4`.
    fn record_type(&mut self, symbol: SymbolId, slot: usize, place: Place) -> ExprId {
        let (target, [number, string, other]) = (Target::Member(self.slot(place, slot)), TYPE_BITS.map(|it| it.0));
        let editor = &mut self.prober.editor;
        let mut value = editor.literal(f64::from(other));
        for (name, bit) in [("string", string), ("number", number)] {
            let read = editor.read(symbol);
            let (actual, name) = (editor.expr(Expr::Unary(UnaryOp::Typeof, read)), editor.literal(name));
            let (test, then) =
                (editor.expr(Expr::Binary(BinaryOp::StrictEq, actual, name)), editor.literal(f64::from(bit)));
            value = editor.expr(Expr::Conditional { test, then, otherwise: value });
        }
        editor.expr(Expr::Assign { op: AssignOp::Binary(BinaryOp::BitOr), target, value })
    }

    fn has_unknown_callee(&self, call: ExprId, bindings: &Bindings) -> bool {
        let (program, code) = (self.prober.editor.program(), self.prober.editor.function());
        let Expr::Call(call) = &code[call] else { return false };
        let (Callee::Value(root) | Callee::Method(Member { object: root, .. })) = call.callee else { return false };
        let is_forwarder = |name: Atom| Builtin::FUNCTION_PROTOTYPE.member(&program.atoms[name]).is_some();
        match (&code[root], matches!(call.callee, Callee::Value(_))) {
            (&Expr::Name(Name::Global(name)), _) => Builtin::global(&program.atoms[name]).is_none(),
            (Expr::Name(Name::Local(local)), true) => bindings.function_behind(program, local.symbol).is_none(),
            (Expr::Function(_) | Expr::Super, _) => false,
            _ => !matches!(call.callee, Callee::Method(Member { key: Key::Name(name), .. }) if is_forwarder(name)),
        }
    }

    /// Stores the call's slot number in [`LAST_CALL`], after any operand that makes a call of its own. The callee of
    /// `(0, exports.name)(…)` counts as one, since a bundler's exports are getters.
    fn mark_call(&mut self, Site { expr, place, .. }: Site, slot: usize, calls: &IdVec<ExprId, bool>) {
        let code = self.prober.editor.function();
        let may_get = |operand: ExprId| match &code[operand] {
            Expr::Sequence(items) => items.last().is_some_and(|&last| matches!(code[last], Expr::Member(_))),
            _ => false,
        };
        let last = operands(code, expr).into_iter().rfind(|&operand| calls[operand] || may_get(operand));
        let (is_plain, mark) = (self.prober.editor[expr].member().is_none(), self.set(place, LAST_CALL, slot));
        match last {
            None => self.precede(expr, mark),
            Some(operand) if self.prober.is_open(place) => self.prober.follow(operand, mark),
            Some(_) => {}
        }
        // A built-in leaves the mark for the next function. For a method, its name gives that away later.
        if is_plain && self.prober.is_open(place) {
            let clear = self.set(place, LAST_CALL, 0);
            self.prober.follow(expr, clear);
        }
    }

    fn mark_throws(&mut self, outline: &Outline) {
        for site in &outline.blocks {
            for stmt in self.prober.editor[site.block].clone() {
                if let Stmt::Throw(value) = self.prober.editor[stmt] {
                    let mark = self.set(site.place, LAST_THROW, self.number);
                    self.precede(value, mark);
                }
            }
        }
    }

    /// A probe as a statement. At the top level it is `void probe`, which at the start of a branch leaves a script's
    /// completion value as it was.
    fn statement(&mut self, mut probe: ExprId) -> StmtId {
        let editor = &mut self.prober.editor;
        if editor.function().kind == FunctionKind::TopLevel {
            probe = editor.expr(Expr::Unary(UnaryOp::Void, probe));
        }
        editor.expr_stmt(probe)
    }

    fn insert(&mut self, outline: &Outline) {
        for site in &outline.blocks {
            let mut stmts = Vec::new();
            for stmt in self.prober.editor.take_block(site.block) {
                let [before, after] = self.added.remove(&stmt).unwrap_or_default();
                stmts.extend(before.into_iter().map(|probe| self.statement(probe)));
                stmts.push(stmt);
                stmts.extend(after.into_iter().map(|probe| self.statement(probe)));
            }
            self.prober.editor[site.block] = stmts;
        }
    }
}
