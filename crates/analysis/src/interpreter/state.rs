//! Variables, escapes, and what is forgotten at joins of control flow.

use std::rc::Rc;

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::extensions::Extensions;
use super::objects::{Kind, Object};
use super::{Datum, Finding, ObjectId, Run, RunId, RunKind};
use crate::effects::{EffectModel, Facts};

/// The budget of a root: this many steps for each of its nodes, and `SPARE_STEPS` more.
const STEPS_PER_NODE: usize = 12;
const SPARE_STEPS: usize = 20_000;
/// Code that is run again is followed for this many steps past the last one that set something up.
const MOST_IDLE_STEPS: usize = 600;

/// A variable of one run.
type Cell = (RunId, SymbolId);

#[derive(Clone)]
struct Binding {
    /// `None` where the variable may be in its temporal dead zone, or its value has been forgotten.
    value: Option<Datum>,
    /// Code that is not interpreted may read the variable, or also write it.
    is_read_outside: bool,
    is_written_outside: bool,
}

enum Written {
    Variable(Cell),
    Object(ObjectId),
    Builtin,
}

/// A point at which control flow forks, given as the numbers of writes, runs and objects so far.
#[derive(Clone, Copy)]
pub struct Fork {
    writes: usize,
    runs: usize,
    objects: usize,
}

/// Where a jump goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Break(LabelId),
    Continue(LabelId),
    Return,
}

struct JumpTarget {
    exit: Exit,
    /// The point of the first jump to this target. All that is written afterwards is on other paths.
    first_jump: Option<Fork>,
    /// The join of the values that the jumps carry. `None` if there has been no jump.
    value: Option<Datum>,
}

pub struct Interpreter<'a> {
    pub program: &'a Program,
    pub facts: &'a Facts,
    pub runs: IdVec<RunId, Run>,
    pub objects: IdVec<ObjectId, Object>,
    pub run: RunId,
    /// Whether execution can get here.
    pub is_live: bool,
    /// Counts the steps that may have had an effect. Code had none if it left this count as it was.
    pub effects: usize,
    /// How deeply the interpreter has recursed.
    pub depth: u32,
    /// The functions that have been entered.
    pub entered: FxHashSet<FuncId>,
    pub extensions: Extensions,
    bindings: FxHashMap<Cell, Binding>,
    /// A log of all writes, each with the value that it replaced.
    writes: Vec<(Written, Datum)>,
    jump_targets: Vec<JumpTarget>,
    /// For each function, the outer variables that it uses, and whether it writes them.
    free_variables: FxHashMap<FuncId, Rc<[(SymbolId, bool)]>>,
    steps: usize,
    most_steps: usize,
    /// The step at which repeated code began or last set something up, while such code runs.
    last_progress: Option<usize>,
}

impl<'a> Interpreter<'a> {
    pub fn new(program: &'a Program, facts: &'a Facts, root: FuncId) -> Self {
        let size: usize = facts.bindings.nested(root).map(|id| facts.bindings.census(id).size as usize).sum();
        let mut interpreter = Self {
            program,
            facts,
            runs: IdVec::default(),
            objects: IdVec::default(),
            run: RunId::new(0),
            is_live: true,
            effects: 0,
            depth: 0,
            entered: FxHashSet::default(),
            extensions: Extensions::default(),
            bindings: FxHashMap::default(),
            writes: Vec::new(),
            jump_targets: Vec::new(),
            free_variables: FxHashMap::default(),
            steps: 0,
            most_steps: size * STEPS_PER_NODE + SPARE_STEPS,
            last_progress: None,
        };
        interpreter.new_run(root, RunKind::Root, None, Datum::Unknown);
        interpreter
    }

    pub fn code(&self) -> &'a Function {
        &self.program.functions[self.runs[self.run].function]
    }

    pub fn model(&self) -> EffectModel<'a> {
        EffectModel::new(self.program, self.facts, self.runs[self.run].function)
    }

    pub fn new_run(&mut self, function: FuncId, kind: RunKind, scope: Option<RunId>, this: Datum) -> RunId {
        let caller = (kind != RunKind::Root).then_some(self.run);
        self.runs.push(Run {
            function,
            kind,
            caller,
            findings: Vec::new(),
            does_setup: false,
            is_query: false,
            scope,
            this,
        })
    }

    pub fn within<T>(&mut self, run: RunId, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.run, run);
        let result = work(self);
        self.run = before;
        result
    }

    /// Takes one step, which may take others.
    pub fn step<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        (self.steps, self.depth) = (self.steps + 1, self.depth + 1);
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Runs code that has run before, or is about to again.
    pub fn repeating<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let is_outermost = self.last_progress.is_none();
        self.last_progress.get_or_insert(self.steps);
        let result = work(self);
        self.last_progress = self.last_progress.filter(|_| !is_outermost);
        result
    }

    pub fn may_repeat(&self) -> bool {
        self.steps < self.most_steps && self.last_progress.is_none_or(|step| self.steps - step < MOST_IDLE_STEPS)
    }

    pub fn note_setup(&mut self) {
        self.runs[self.run].does_setup = true;
        self.last_progress = self.last_progress.and(Some(self.steps));
    }

    pub fn findings(&mut self) -> &mut Vec<Finding> {
        &mut self.runs[self.run].findings
    }

    /// Runs `work`, and also returns whether it had no effect.
    pub fn with_purity<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let before = self.effects;
        let result = work(self);
        (result, self.effects == before)
    }

    /// The variable that `symbol` names in the run `scope`. `None` for one from outside the root.
    fn cell(&self, scope: RunId, symbol: SymbolId) -> Option<Cell> {
        let has_it = |&run: &RunId| match self.runs[run].kind {
            RunKind::Trip(_) => self.bindings.contains_key(&(run, symbol)),
            _ => self.runs[run].function == self.program.symbols[symbol].owner,
        };
        std::iter::successors(Some(scope), |&run| self.runs[run].scope).find(has_it).map(|run| (run, symbol))
    }

    fn binding(&mut self, cell: Cell) -> &mut Binding {
        let Symbol { kind, pins, .. } = self.program.symbols[cell.1];
        self.bindings.entry(cell).or_insert_with(|| Binding {
            value: (kind == SymbolKind::Var).then_some(Datum::UNDEFINED),
            is_read_outside: if kind == SymbolKind::Arguments { pins != Pins::NAME } else { !pins.is_empty() },
            is_written_outside: pins.contains(Pins::WRITTEN),
        })
    }

    /// Gives the current trip of a loop its own binding of `symbol`.
    pub fn declare(&mut self, symbol: SymbolId) {
        self.binding((self.run, symbol));
    }

    pub fn read(&mut self, local: Local) -> Datum {
        let Some(cell) = self.cell(self.run, local.symbol) else {
            self.effects += usize::from(local.early);
            return self.facts.builtin_in(local).map_or(Datum::Unknown, Datum::Builtin);
        };
        match self.binding(cell).clone() {
            Binding { value: Some(value), is_written_outside: false, .. } => value,
            _ => self.unknown_effect(),
        }
    }

    pub fn write(&mut self, symbol: SymbolId, value: Datum) {
        self.effects += 1;
        let Some(cell) = self.cell(self.run, symbol) else { return self.escape(&value) };
        let binding = self.binding(cell);
        let (old, is_seen) = (binding.value.replace(value.clone()), binding.is_read_outside);
        self.writes.push((Written::Variable(cell), old.unwrap_or(Datum::Unknown)));
        if is_seen {
            self.escape(&value);
        }
    }

    /// Forgets the value of a variable that may or may not have been written. The old value escapes.
    pub fn forget(&mut self, symbol: SymbolId) {
        let old = self.peek(symbol);
        self.give_up([&old]);
        self.note_possible_write(symbol);
        self.cell(self.run, symbol).into_iter().for_each(|cell| self.binding(cell).value = None);
    }

    /// The last value known for a variable, with no effect counted. Unlike [`Self::read`], it ignores writes by code
    /// that is not interpreted.
    pub fn peek(&mut self, symbol: SymbolId) -> Datum {
        self.cell(self.run, symbol).and_then(|cell| self.binding(cell).value.clone()).unwrap_or(Datum::Unknown)
    }

    /// Logs that a variable may be written on the way to a `throw`, which concerns only a handler further out.
    pub fn note_possible_write(&mut self, symbol: SymbolId) {
        let old = self.peek(symbol);
        self.writes.extend(self.cell(self.run, symbol).map(|cell| (Written::Variable(cell), old)));
    }

    pub fn note_write(&mut self, object: ObjectId, replaced: Datum) {
        self.effects += 1;
        self.writes.push((Written::Object(object), replaced));
    }

    pub fn note_write_to_builtin(&mut self) {
        self.effects += 1;
        self.writes.push((Written::Builtin, Datum::Unknown));
    }

    pub fn this(&self) -> Datum {
        self.runs[self.run].this.clone()
    }

    /// Notes a step that may have run any code.
    pub fn unknown_effect(&mut self) -> Datum {
        (self.effects, self.extensions.are_known) = (self.effects + 1, false);
        Datum::Unknown
    }

    /// Stands for an operation that is not modelled: its operands escape, and its result is unknown.
    pub fn give_up<'d>(&mut self, operands: impl IntoIterator<Item = &'d Datum>) -> Datum {
        operands.into_iter().for_each(|operand| self.escape(operand));
        self.unknown_effect()
    }

    pub fn escape(&mut self, datum: &Datum) {
        if matches!(datum, Datum::Object(_)) {
            self.escape_all(vec![datum.clone()]);
        }
    }

    fn escape_all(&mut self, mut pending: Vec<Datum>) {
        while let Some(datum) = pending.pop() {
            let Datum::Object(id) = datum else { continue };
            let object = &mut self.objects[id];
            if std::mem::replace(&mut object.has_escaped, true) {
                continue;
            }
            object.take_contents(&mut pending);
            let maker = object.maker;
            match object.kind.clone() {
                Kind::Function(function) => self.expose(maker, function, &mut pending),
                Kind::Class(members) => members.iter().for_each(|&code| self.expose(maker, code, &mut pending)),
                Kind::Arguments(callee, _) => pending.push(Datum::Object(callee)),
                Kind::Plain | Kind::Array(_) => {}
            }
        }
    }

    /// Notes that code which is not interpreted may call a closure of `function`. Adds what it can reach to `escaping`.
    fn expose(&mut self, scope: RunId, function: FuncId, escaping: &mut Vec<Datum>) {
        for &(symbol, is_written) in self.free_variables(function).iter() {
            let Some(cell) = self.cell(scope, symbol) else { continue };
            let binding = self.binding(cell);
            binding.is_read_outside = true;
            binding.is_written_outside |= is_written;
            escaping.extend(binding.value.clone());
        }
        let is_arrow = self.program.functions[function].kind == FunctionKind::Arrow;
        if is_arrow && self.facts.bindings.uses_receiver(self.program, function) {
            escaping.push(self.runs[scope].this.clone());
        }
    }

    fn free_variables(&mut self, function: FuncId) -> Rc<[(SymbolId, bool)]> {
        let (program, bindings) = (self.program, &self.facts.bindings);
        let find = || {
            let is_free =
                |symbol: SymbolId| bindings.info(program.symbols[symbol].owner).depth < bindings.info(function).depth;
            let uses = bindings.nested(function).flat_map(|inner| &bindings.census(inner).uses);
            uses.filter(|entry| entry.foreign && is_free(entry.symbol)).map(|it| (it.symbol, it.writes > 0)).collect()
        };
        self.free_variables.entry(function).or_insert_with(find).clone()
    }

    /// Passes over code without interpreting it. It may run any number of times, in part or in whole.
    pub fn skip(&mut self, part: Part<'_>) -> Datum {
        let (code, mut escaping) = (self.code(), Vec::new());
        code.walk(part, &mut |part| match *part {
            Part::Name(&Name::Local(local), access) if access.writes() => self.forget(local.symbol),
            Part::Name(&Name::Local(local), _) => escaping.push(self.peek(local.symbol)),
            Part::Function(&function) => self.expose(self.run, function, &mut escaping),
            Part::Expr(&expr) if matches!(code[expr], Expr::This { .. } | Expr::Super) => escaping.push(self.this()),
            _ => {}
        });
        self.escape_all(escaping);
        self.unknown_effect()
    }

    /// Like [`Self::skip`], for a statement, which may also jump.
    pub fn skip_stmt(&mut self, stmt: StmtId) {
        let code = self.code();
        code[stmt].parts(&mut |part| _ = self.skip(part));
        let mut stmts = vec![stmt];
        shape::blocks_of(&code[stmt], |block| shape::all_stmts(code, block, &mut stmts));
        for stmt in stmts {
            match code[stmt] {
                Stmt::Break(label) => self.may_jump(Exit::Break(label), Datum::UNDEFINED),
                Stmt::Continue(label) => self.may_jump(Exit::Continue(label), Datum::UNDEFINED),
                Stmt::Return(_) => self.may_jump(Exit::Return, Datum::Unknown),
                _ => {}
            }
        }
    }

    pub fn fork(&self) -> Fork {
        Fork { writes: self.writes.len(), runs: self.runs.len(), objects: self.objects.len() }
    }

    /// Forgets the variables and objects that were written since `fork`. Those made after it are left alone: they
    /// matter only if something older holds them, and then escape with that. Every overwritten value escapes, since it
    /// may still be there on another path.
    pub fn forget_since(&mut self, fork: Fork) {
        let mut escaping = Vec::new();
        for (written, replaced) in &self.writes[fork.writes..] {
            escaping.push(replaced.clone());
            match *written {
                Written::Variable(cell) if cell.0.index() < fork.runs => {
                    escaping.extend(self.bindings.get_mut(&cell).and_then(|binding| binding.value.take()))
                }
                Written::Object(object) if object.index() < fork.objects => escaping.push(Datum::Object(object)),
                Written::Builtin => self.extensions.are_known = false,
                _ => {}
            }
        }
        self.escape_all(escaping);
    }

    /// The join of the values of two paths.
    pub fn either(&mut self, a: Datum, b: Datum) -> Datum {
        if a == b { a } else { self.give_up([&a, &b]) }
    }

    pub fn jump(&mut self, exit: Exit, value: Datum) {
        self.may_jump(exit, value);
        self.is_live = false;
    }

    fn may_jump(&mut self, exit: Exit, value: Datum) {
        let frame = self.jump_targets.iter().rposition(|target| target.exit == Exit::Return).unwrap_or(0);
        let Some(at) = (frame..self.jump_targets.len()).rfind(|&at| self.jump_targets[at].exit == exit) else { return };
        let value = match self.jump_targets[at].value.take() {
            Some(other) => self.either(other, value),
            None => value,
        };
        let (now, target) = (self.fork(), &mut self.jump_targets[at]);
        target.first_jump.get_or_insert(now);
        target.value = Some(value);
    }

    /// Runs code that jumps may leave by `exit`. Returns the join of their values, and of `undefined` if the code
    /// reaches its end.
    pub fn with_jump_target(&mut self, exit: Exit, work: impl FnOnce(&mut Self)) -> Datum {
        self.jump_targets.push(JumpTarget { exit, first_jump: None, value: None });
        work(self);
        if self.is_live {
            self.may_jump(exit, Datum::UNDEFINED);
        }
        let target = self.jump_targets.pop().expect("pushed above");
        target.first_jump.into_iter().for_each(|fork| self.forget_since(fork));
        self.is_live = target.value.is_some();
        target.value.unwrap_or(Datum::Unknown)
    }
}
