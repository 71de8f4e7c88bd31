//! Loops. Trips are followed while it is known that there is another. The rest of the loop is then skipped.

use burnish_ir::*;

use super::state::{Exit, Interpreter};
use super::{Datum, Finding, RunKind, Trips};
use crate::builtins::Builtin;

const MOST_TRIPS: usize = 1024;

/// The bindings of which each trip of a loop has its own, other than those of a `for (let …;;)`.
pub fn lexical_bindings(program: &Program, code: &Function, stmt: StmtId) -> Vec<SymbolId> {
    let mut symbols = Vec::new();
    let mut note = |part: &Part<'_>| match *part {
        Part::Name(&Name::Local(Local { symbol, .. }), Access::Initialize) | Part::Implicit(&symbol) => {
            symbols.push(symbol)
        }
        _ => {}
    };
    match &code[stmt] {
        Stmt::Loop(repeat) => repeat
            .update
            .iter()
            .map(Part::Expr)
            .chain([Part::Block(&repeat.body)])
            .for_each(|part| code.walk(part, &mut note)),
        Stmt::ForEach(each) => {
            each.target.parts(Access::by(each.declares), &mut |part| code.walk(part, &mut note));
            code.walk(Part::Block(&each.body), &mut note);
        }
        _ => unreachable!("it is a loop"),
    }
    symbols.retain(|&symbol| !matches!(program.symbols[symbol].kind, SymbolKind::Var | SymbolKind::Parameter));
    symbols
}

impl Interpreter<'_> {
    /// Runs trips for as long as `next` gives an item. `Some(None)` ends the loop. `None` means that `next` cannot
    /// tell, and `give_up` then skips the rest.
    fn trips(
        &mut self,
        (id, label): (StmtId, LabelId),
        mut trips: Trips,
        mut next: impl FnMut(&mut Self, usize) -> Option<Option<Datum>>,
        trip: impl Fn(&mut Self, Datum),
        give_up: impl Fn(&mut Self),
    ) {
        let (function, bindings) = (self.runs[self.run].function, lexical_bindings(self.program, self.code(), id));
        let all = |this: &mut Self| {
            while this.is_live {
                let item = match (trips.runs.len() < MOST_TRIPS && this.may_repeat())
                    .then(|| next(this, trips.runs.len()))
                    .flatten()
                {
                    Some(Some(item)) => item,
                    Some(None) => break,
                    None => return give_up(this),
                };
                let run = this.new_run(function, RunKind::Trip(id), Some(this.run), this.this());
                trips.runs.push((run, item.clone()));
                this.within(run, |this| {
                    bindings.iter().for_each(|&symbol| this.declare(symbol));
                    this.step(|this| trip(this, item));
                });
            }
            this.findings().push(Finding::Loop(id, trips));
        };
        self.with_jump_target(Exit::Break(label), |this| this.repeating(all));
    }

    pub fn counted_loop(&mut self, id: StmtId, repeat: Loop) {
        let code = self.code();
        // Each trip has its own copy of a `let` in the head. That is not modelled, and only a closure could tell.
        let mut is_simple = !shape::disposes(code, repeat.init);
        code.walk(Part::Block(&repeat.init), &mut |part| {
            if let Part::Name(&Name::Local(Local { symbol, .. }), Access::Initialize) = *part {
                let is_variable = self.program.symbols[symbol].kind == SymbolKind::Var;
                is_simple &= is_variable || !self.facts.bindings.usage(symbol).is_captured();
            }
        });
        if !is_simple || code[repeat.init].iter().any(|&stmt| matches!(code[stmt], Stmt::Function(..))) {
            return self.skip_stmt(id);
        }
        code[repeat.init].iter().for_each(|&stmt| self.stmt(stmt));
        let next = |this: &mut Self, done: usize| {
            let Some(test) = repeat.test.filter(|_| done > 0 || !repeat.body_first) else {
                return Some(Some(Datum::UNDEFINED));
            };
            // The test's findings would not hold for the other trips, so they go to a run that is never written out.
            let run = this.new_run(this.runs[this.run].function, RunKind::Trip(id), Some(this.run), this.this());
            let (value, is_pure) = this.with_purity(|this| this.within(run, |this| this.expr(test)));
            Some(value.is_truthy().filter(|_| is_pure)?.then_some(Datum::UNDEFINED))
        };
        let trip = |this: &mut Self, _| {
            this.with_jump_target(Exit::Continue(repeat.label), |this| this.block(repeat.body));
            repeat.update.into_iter().for_each(|update| _ = this.expr(update));
        };
        self.trips((id, repeat.label), Trips::default(), next, trip, |this| this.skip_stmt(id));
    }

    pub fn for_each(&mut self, id: StmtId, each: &ForEach) {
        let disposes = matches!(each.declares, Some(DeclareKind::Using | DeclareKind::AwaitUsing));
        let bindings = &self.facts.bindings;
        // The subject is in the temporal dead zone of what the loop declares, as in `for (let x of x)`.
        let is_settled =
            |symbol| each.declares.is_none_or(|kind| kind == DeclareKind::Var) || bindings.usage(symbol).early == 0;
        let (&Target::Name(name), true) = (&each.target, each.target.symbol().is_some_and(is_settled)) else {
            return self.skip_stmt(id);
        };
        if disposes || each.kind == ForEachKind::AwaitOf {
            return self.skip_stmt(id);
        }
        let (subject, has_pure_subject) = self.with_purity(|this| this.expr(each.subject));
        let keys = (each.kind == ForEachKind::In).then(|| self.enumerable_keys(&subject));
        let next = |this: &mut Self, done: usize| match &keys {
            // Engines differ on keys that are added meanwhile.
            Some(keys) => {
                let (keys, count) = keys.as_ref()?;
                if this.objects[this.known(&subject)?].properties.len() != *count {
                    return None;
                }
                this.ends_in_standard(&subject).then(|| keys.get(done).map(|key| Datum::Constant(key.as_str().into())))
            }
            None => Some(
                this.elements(&subject).filter(|_| this.facts.trust.array_iteration_is_intact())?.get(done).cloned(),
            ),
        };
        let trip = |this: &mut Self, item| {
            match each.declares {
                Some(_) => this.initialize(&each.target, item),
                None => this.assign_name(name, item),
            }
            this.with_jump_target(Exit::Continue(each.label), |this| this.block(each.body));
        };
        let give_up = |this: &mut Self| {
            this.escape(&subject);
            this.skip_stmt(id);
        };
        self.trips((id, each.label), Trips { has_pure_subject, ..Trips::default() }, next, trip, give_up);
    }

    /// Whether an object inherits no key that `for`-`in` would list.
    fn ends_in_standard(&self, object: &Datum) -> bool {
        self.known(object).is_some_and(|object| match self.objects[object].prototype {
            Datum::Builtin(Builtin::OBJECT_PROTOTYPE) => self.facts.trust.is_untouched(Builtin::OBJECT_PROTOTYPE),
            ref other => *other == Datum::Constant(Value::Null),
        })
    }

    /// The enumerable own keys of an object, and the number of all its own properties.
    fn enumerable_keys(&self, object: &Datum) -> Option<(Vec<String>, usize)> {
        Some((self.keys(object, true)?, self.objects[self.known(object)?].properties.len()))
    }

    pub fn for_each_call(&mut self, id: ExprId, array: &Datum, callback: &Datum, has_pure_subject: bool) -> Datum {
        let length = self.elements(array).map(<[Datum]>::len).filter(|_| self.is_function(callback));
        let call = |this: &mut Self, index: usize| {
            let item = this.elements(array).filter(|_| this.is_live && this.may_repeat())?.get(index)?.clone();
            let args = vec![item.clone(), Datum::Constant((index as f64).into()), array.clone()];
            Some((this.invoke(callback, Datum::UNDEFINED, args).1?, item))
        };
        let runs =
            length.and_then(|length| self.repeating(|this| (0..length).map(|index| call(this, index)).collect()));
        let Some(runs) = runs else { return self.give_up([array, callback]) };
        self.findings().push(Finding::ForEach(id, Trips { runs, has_pure_subject }));
        Datum::UNDEFINED
    }
}
