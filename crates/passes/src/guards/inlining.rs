//! `guarded-inlining`: a call whose callee is only likely is inlined behind a test of its identity.
//!
//! ```js
//! class Vec { dot(o) { return this.x * o.x; } }   →   class Vec { … }  known = Vec.prototype.dot;
//! for (…) sum += a.dot(b);                            for (…) sum += (f = a.dot) === known
//!                                                       ? a.x * b.x : invoke.call.call(f, a, b);
//! ```
//!
//! The callee is the one that the profile saw, or else the only method of that name in the file. Where a variable is
//! called again and again, the code after the guard is split instead, so that one guard serves all those calls:
//!
//! ```js
//! for (…) visit(list[i]);    →    if (visit === known) for (…) total += list[i]; else for (…) visit(list[i]);
//! ```
//!
//! A method is looked up at each call, since the look-up may run a getter. [`super::instances`] lifts that out of loops.
//!
//! **Sound** because the method is looked up once, before the arguments run, and because [`super::identities`] sees to
//! it that a function which passes has this code and these variables. The pass runs after all that move code out of
//! branches, since what is proved of the callee's body holds only behind the guard.
//!
//! **Pays** by the call, less the test. A miss costs more than the call did, so the guess must be right nearly always.
//! A sloppy method that uses `this` also needs a test that its receiver is an object, which does not pay on QuickJS.

use burnish_analysis::{Place, Site, Stored, Traits};
use burnish_ir::shape::{all_exprs, has_spread};
use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::candidates::Candidates;
use super::identities::{Identities, Invoker, Known, class_of};
use super::{can_test, size_of_tail, split, tail_keeping};
use crate::context::Context;
use crate::context::costs::TypeTests;
use crate::inlining::decide::obstacle_in_body;
use crate::inlining::splice;
use crate::rewrite::statements::{Destination, Expansion};

/// Calls in the inlined code are guarded in turn, this many levels deep.
const ROUNDS: usize = 5;
const MOST_GUESSES: usize = 2;
/// The share of the calls that must pass a guard: where a miss goes through the invoker, and where it is a plain call.
const LEAST_HITS: f32 = 0.9;
const LEAST_HITS_IF_MISSES_ARE_CHEAP: f32 = 0.6;
/// How many nodes it pays to add to a function in one round.
const ALLOWANCE: u32 = 800;
/// The largest method with calls of its own that is inlined outside a loop.
const LARGEST_NON_LEAF: u32 = 80;
/// What a guard and the call behind it add.
const GUARD_SIZE: u32 = 12;
/// A callee with locals is inlined only at a site that runs in this share of its caller's calls, since each local makes
/// all of those slower.
const LEAST_SHARE_FOR_LOCALS: f32 = 0.3;

#[derive(Clone, Copy)]
struct Guess {
    callee: FuncId,
    share: f32,
    home: FuncId,
}

/// A guess, with the variables that its guard and its code need.
#[derive(Clone, Copy)]
struct Guard {
    guess: Guess,
    /// The variable that the callee is compared with. `None` if an earlier guard has already passed.
    known: Option<Known>,
    /// The own name of the callee's class, and what stands for it.
    class: Option<(SymbolId, SymbolId)>,
}

struct Plan {
    guards: Vec<Guard>,
    invoker: Option<Invoker>,
    place: Place,
}

struct Guarder {
    candidates: Candidates,
    identities: Identities,
    /// In the current function, the calls that a split has put behind a guard.
    passed: FxHashMap<ExprId, Guess>,
    room: u32,
}

pub fn run(cx: &mut Context<'_>) {
    if cx.costs.inline_guarded == 0 {
        return;
    }
    let (candidates, identities) = (Candidates::new(cx), Identities::new(cx));
    let mut guarder = Guarder { candidates, identities, passed: FxHashMap::default(), room: 0 };
    let mut functions = cx.functions();
    for _ in 0..ROUNDS {
        functions.retain(|&id| {
            let has_calls = cx.enter(id) && cx.has_open_blocks() && cx.census().traits.contains(Traits::CALL);
            has_calls && guarder.function(cx)
        });
    }
    guarder.identities.store(cx);
}

impl Guarder {
    /// Guards the calls of the current function. Returns whether it changed.
    fn function(&mut self, cx: &mut Context<'_>) -> bool {
        self.room = ALLOWANCE;
        self.passed.clear();
        self.split_tails(cx);
        cx.commit();
        let mut pending = FxHashMap::default();
        for site in frequent_calls(cx) {
            let Some(plan) = self.plan(cx, site) else { continue };
            let callees = || plan.guards.iter().map(|guard| guard.guess.callee);
            if !callees().all(|callee| splice::is_expression(&cx.program().functions[callee])) {
                let stores_last = callees().all(|id| !cx.bindings().census(id).traits.contains(Traits::CLEANUP));
                pending.insert(site.expr, Expansion { plan, stores_last });
            } else if cx.rewrite(site.expr, INLINED) {
                in_place(cx, site.expr, &plan);
            }
        }
        cx.expand(pending, INLINED, as_statements);
        cx.commit()
    }

    /// The callees that are worth a guard, and can stand at the site.
    fn guesses(&self, cx: &mut Context<'_>, site: Site) -> Vec<Guess> {
        let mut guesses = Vec::new();
        for (callee, share) in self.candidates.of(cx, site).into_iter().take(MOST_GUESSES) {
            let home = self.candidates.definitions.get(&callee).and_then(|&it| self.identities.home(cx, callee, it));
            match (self.objection(cx, site, callee), home) {
                (Some(reason), _) => cx.missed(site.expr, reason),
                (None, None) => cx.missed(site.expr, "not inlined: no guard here can tell the likely callee of {}"),
                (None, Some(home)) => guesses.push(Guess { callee, share, home }),
            }
        }
        let least = if can_look_up_again(cx, site.expr) { LEAST_HITS_IF_MISSES_ARE_CHEAP } else { LEAST_HITS };
        if !guesses.is_empty() && guesses.iter().map(|guess| guess.share).sum::<f32>() < least {
            cx.missed(site.expr, "not inlined: {} runs too many different functions");
            guesses.clear();
        }
        guesses
    }

    fn objection(&self, cx: &Context<'_>, site: Site, callee: FuncId) -> Option<&'static str> {
        let (code, census) = (&cx.program().functions[callee], cx.bindings().census(callee));
        let is_plain = matches!(code.kind, FunctionKind::Plain | FunctionKind::Method | FunctionKind::Arrow)
            && !code.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR)
            && census.children.is_empty()
            && !(code.kind == FunctionKind::Arrow && census.traits.contains(Traits::RECEIVER))
            && !census.traits.contains(Traits::UNIQUE_SITE);
        let limit = if site.place.is_hot() { cx.costs.inline_guarded } else { cx.costs.inline_guarded / 2 };
        let has_locals = || census.uses.iter().filter(|entry| !entry.foreign).count() > code.params.len();
        let needs_object =
            || cx[site.expr].member().is_some_and(|it| boxes_receiver(cx, callee) && !is_no_primitive(cx, it.object));
        let is_non_leaf =
            site.place.loops == 0 && cx[site.expr].member().is_some() && census.traits.contains(Traits::CALL);
        // The calls in a strict method can be guarded in turn with no test of their receivers.
        let is_small_strict_and_hot =
            site.place.is_hot() && census.size <= LARGEST_NON_LEAF && code.is(FunctionFlags::STRICT);
        if !is_plain {
            Some("not inlined: the likely callee of {} can suspend, makes closures or is tied to its place")
        } else if census.size > limit
            || !cx.is_hot_enough_for(site.expr, census.size + 2 * GUARD_SIZE)
            || census.size + GUARD_SIZE > self.room.min(cx.room(site.place))
        {
            Some("not inlined: the likely callee of {} is too large")
        } else if cx.costs.type_tests != TypeTests::All && needs_object() {
            Some("not inlined: a guard for {} would have to test its receiver too, which costs as much as the call")
        } else if is_non_leaf && !is_small_strict_and_hot {
            // Along chains of such methods, the larger frames and code cost more than the calls did.
            Some("not inlined: the likely callee of {} makes calls itself, and this one is in no loop")
        } else if cx.costs.frames_cost && cx.runs_in_fewer_than(site.expr, LEAST_SHARE_FOR_LOCALS) && has_locals() {
            Some("not inlined: the likely callee of {} has locals, and may not run")
        } else {
            obstacle_in_body(cx, site, callee, cx[site.expr].member().is_some())
        }
    }

    fn plan(&mut self, cx: &mut Context<'_>, site: Site) -> Option<Plan> {
        if let Some(&guess) = self.passed.get(&site.expr) {
            return Some(Plan {
                guards: vec![Guard { guess, known: None, class: None }],
                invoker: None,
                place: site.place,
            });
        }
        let guesses = Some(self.guesses(cx, site)).filter(|guesses| !guesses.is_empty())?;
        let invoker = if can_look_up_again(cx, site.expr) {
            None
        } else {
            let Some(invoker) = self.identities.invoker(cx) else {
                cx.missed(site.expr, "not inlined: a guard for {} needs `call`, which the file may change");
                return None;
            };
            Some(invoker)
        };
        let guard = |guess @ Guess { callee, home, .. }: Guess| {
            self.room = self.room.saturating_sub(cx.bindings().census(callee).size + GUARD_SIZE);
            let class = hidden_own_name(cx, callee).map(|name| (name, self.identities.class(cx, home, name)));
            Guard { guess, known: Some(self.identities.function(cx, home, callee)), class }
        };
        Some(Plan { guards: guesses.into_iter().map(guard).collect(), invoker, place: site.place })
    }

    /// Puts one guard before the statements that call a variable in a loop, or more than once.
    fn split_tails(&mut self, cx: &mut Context<'_>) {
        let mut calls: FxHashMap<ExprId, (SymbolId, Guess, Place)> = FxHashMap::default();
        for site in frequent_calls(cx) {
            if let Some(variable) = called_variable(cx, site.expr).filter(|&variable| can_test(cx, variable))
                && let [guess] = self.guesses(cx, site)[..]
                && hidden_own_name(cx, guess.callee).is_none()
            {
                calls.insert(site.expr, (variable, guess, site.place));
            }
        }
        if calls.is_empty() {
            return;
        }
        cx.rewrite_blocks(|cx, site, mut stmts, out| {
            while !stmts.is_empty() {
                let (stmt, length) = self.split_tail(cx, stmts, site.place, &mut calls).unwrap_or((stmts[0], 1));
                out.push(stmt);
                stmts = &stmts[length..];
            }
        });
    }

    /// Puts the first of `stmts` behind one guard. Returns the `if` that replaces them, and how many it replaces.
    fn split_tail(
        &mut self,
        cx: &mut Context<'_>,
        stmts: &[StmtId],
        place: Place,
        calls: &mut FxHashMap<ExprId, (SymbolId, Guess, Place)>,
    ) -> Option<(StmtId, usize)> {
        shape::copyable_size(cx.function(), stmts[0], super::LARGEST_TAIL)?;
        let (variable, guess, _) = *all_exprs(cx.function(), stmts[0]).iter().find_map(|expr| calls.get(expr))?;
        let tail = tail_keeping(cx, stmts, variable);
        let is_served =
            |expr: &ExprId| calls.get(expr).is_some_and(|it| (it.0, it.1.callee) == (variable, guess.callee));
        let exprs: Vec<Vec<ExprId>> = tail.iter().map(|&stmt| all_exprs(cx.function(), stmt)).collect();
        let length = exprs.iter().rposition(|exprs| exprs.iter().any(is_served))? + 1;
        let served: Vec<(usize, ExprId)> =
            exprs.concat().into_iter().enumerate().filter(|(_, it)| is_served(it)).collect();
        let pays = served.len() > 1 || calls[&served[0].1].2.loops > place.loops;
        let growth =
            exprs[..length].concat().len() as u32 + served.len() as u32 * cx.bindings().census(guess.callee).size;
        let room = self.room.checked_sub(growth).filter(|_| pays)?;
        let copy = (calls[&served[0].1].2, size_of_tail(cx, &tail[..length]));
        if !cx.rewrite_by_copying(served[0].1, copy, "split the code from {} on, so that one guard serves its calls") {
            return None;
        }
        self.room = room;
        let guard = self.identities.function(cx, guess.home, guess.callee).test(cx, variable);
        let (stmt, copy) = split(cx, guard, &tail[..length]);
        let copied: Vec<ExprId> = copy.into_iter().flat_map(|stmt| all_exprs(cx.function(), stmt)).collect();
        for (index, call) in served {
            self.passed.insert(copied[index], guess);
            calls.remove(&call);
            cx.function_mut().set_runs(call, Runs::new(0.0));
        }
        Some((stmt, length))
    }
}

const INLINED: &str = "inlined {} behind a guard";

/// The calls that may be worth a guard, operands first. The fallback call of a guard is left out: it has a count of 0,
/// with a profile or without.
fn frequent_calls(cx: &Context<'_>) -> Vec<Site> {
    let is_wanted = |site: &Site| {
        let Expr::Call(call) = &cx[site.expr] else { return false };
        site.place.is_frequent()
            && site.place.is_open()
            && call.annotations.is_empty()
            && cx.function().runs(site.expr).get() != Some(0.0)
            && !has_spread(cx.function(), &call.args)
    };
    cx.sites().filter(is_wanted).collect()
}

fn called_variable(cx: &Context<'_>, call: ExprId) -> Option<SymbolId> {
    let Expr::Call(call) = &cx[call] else { return None };
    if let Callee::Value(callee) = call.callee { cx[callee].symbol() } else { None }
}

/// Whether a call that fails its guard can be made in the ordinary way.
fn can_look_up_again(cx: &Context<'_>, call: ExprId) -> bool {
    cx[call].member().is_none() || cx.function().is_proved(call, Proved::PLAIN | Proved::CONSTANT)
}

/// The own name of a method's class, if the method uses it and the current function is outside that class.
fn hidden_own_name(cx: &Context<'_>, method: FuncId) -> Option<SymbolId> {
    let (bindings, own_name) = (cx.bindings(), class_of(cx, method)?.own_name?);
    let class = |id: FuncId| (bindings.info(id).parent, bindings.info(id).class);
    let is_inside = bindings.ancestors(cx.id()).any(|around| class(around) == class(method));
    (!is_inside && bindings.census(method).uses.iter().any(|entry| entry.symbol == own_name)).then_some(own_name)
}

/// Whether `receiver` is an object, or else makes the look-up throw. That holds for the `this` of a sloppy function,
/// and for copies of it.
fn is_no_primitive(cx: &Context<'_>, receiver: ExprId) -> bool {
    let stored_in = |symbol| {
        let definition = cx.bindings().only_definition(cx.program(), symbol).filter(|_| cx.model().is_private(symbol));
        definition.map(|definition| definition.stores)
    };
    let copies = std::iter::successors(cx[receiver].symbol().and_then(stored_in), |stored| match *stored {
        Stored::Copy(original) => stored_in(original),
        _ => None,
    });
    let source = if let Some(Stored::Expr(source)) = copies.take(2 * ROUNDS).last() { source } else { receiver };
    let owner = &cx.program().functions[cx.bindings().receiver_owner(cx.program(), cx.id())];
    let is_boxed = matches!(cx[source], Expr::This { .. }) && !owner.is(FunctionFlags::STRICT);
    is_boxed || cx.type_of(receiver).is(Kinds::ANY_OBJECT | Kinds::NULLISH)
}

/// Whether a function would get a primitive receiver wrapped in an object, and could tell. A load gives the same either
/// way, unless the file may have put a getter on a built-in.
fn boxes_receiver(cx: &Context<'_>, callee: FuncId) -> bool {
    let (code, sites) = (&cx.program().functions[callee], &cx.bindings().census(callee).outline.exprs);
    let is_this = |expr: ExprId| matches!(code[expr], Expr::This { .. });
    let is_load = |site: &&Site| match code[site.expr] {
        Expr::Member(Member { object, key: Key::Name(name) }) => {
            is_this(object) && cx.facts.trust.is_intact_everywhere(&cx.program().atoms[name])
        }
        _ => false,
    };
    !code.is(FunctionFlags::STRICT)
        && sites.iter().filter(|site| is_this(site.expr)).count() > sites.iter().filter(is_load).count()
}

/// A call whose operands are in variables, so that it can be written more than once.
struct Operands {
    /// The receiver, and the name of the method.
    method: Option<(SymbolId, Key)>,
    callee: SymbolId,
    args: Vec<SymbolId>,
    /// The receiver is an object, or else the look-up has failed.
    is_on_object: bool,
    runs: Runs,
    facts: HeapFacts,
}

impl Operands {
    /// Also returns the stores to the variables.
    fn evaluate(cx: &mut Context<'_>, id: ExprId) -> (Self, Vec<ExprId>) {
        let Expr::Call(call) = cx[id].clone() else { unreachable!("only calls are guarded") };
        let (mut steps, facts, runs) = (Vec::new(), cx.function().heap_facts(id), cx.function().runs(id));
        let mut keep = |cx: &mut Context<'_>, value: ExprId| {
            let variable = cx.temporary_for(value);
            steps.push(cx.store(variable, value));
            variable
        };
        let (method, callee, is_on_object) = match call.callee {
            Callee::Method(Member { object, key }) => {
                let is_on_object = is_no_primitive(cx, object);
                let receiver = keep(cx, object);
                let object = cx.read(receiver);
                let look_up = cx.expr(Expr::Member(Member { object, key }));
                let proved = facts.proved & (Proved::PLAIN | Proved::CONSTANT);
                cx.function_mut().set_heap_facts(look_up, HeapFacts { proved, ..HeapFacts::default() });
                (Some((receiver, key)), keep(cx, look_up), is_on_object)
            }
            Callee::Value(callee) => (None, keep(cx, callee), false),
            _ => unreachable!("no other call has candidates"),
        };
        let args = call.args.iter().map(|&arg| keep(cx, arg)).collect();
        (Self { method, callee, args, is_on_object, runs, facts }, steps)
    }

    /// The call as it was written. A method is looked up again, unless this is then inlined.
    fn call(&self, cx: &mut Context<'_>, runs: Runs) -> ExprId {
        let callee = match self.method {
            Some((receiver, key)) => {
                let object = cx.typed(Expr::Name(Name::initialized(receiver)), Type::ANY.without(Kinds::NULLISH));
                Callee::Method(Member { object, key })
            }
            None => Callee::Value(cx.read(self.callee)),
        };
        let args = self.args.iter().map(|&arg| cx.read(arg)).collect();
        let call = cx.call(callee, args);
        cx.function_mut().set_runs(call, runs);
        call
    }

    fn miss(&self, cx: &mut Context<'_>, invoker: Option<Invoker>) -> ExprId {
        let Some((invoker, (receiver, _))) = invoker.zip(self.method) else {
            let call = self.call(cx, Runs::new(0.0));
            cx.function_mut().set_heap_facts(call, HeapFacts { target: None, ..self.facts });
            return call;
        };
        let args = [self.callee, receiver].iter().chain(&self.args).map(|&arg| cx.read(arg)).collect();
        invoker.call(cx, args)
    }

    /// The guard. It also tests for an object if `callee` is sloppy, and so would get a primitive receiver boxed.
    fn test(&self, cx: &mut Context<'_>, callee: FuncId, known: Known) -> ExprId {
        let test = known.test(cx, self.callee);
        let may_box = boxes_receiver(cx, callee) && !self.is_on_object;
        let Some((receiver, _)) = self.method.filter(|_| may_box) else { return test };
        let is_object = cx.has_typeof(receiver, "object");
        cx.expr(Expr::Logical(LogicalOp::And, test, is_object))
    }

    /// The code for when the guard passes. `splice` inlines the call, and the own name of the callee's class is then
    /// replaced by the variable that stands for it.
    fn hit(&self, cx: &mut Context<'_>, guard: Guard, splice: impl FnOnce(&mut Context<'_>, ExprId)) -> ExprId {
        let call = self.call(cx, self.runs.scaled(guard.guess.share));
        splice(cx, call);
        if let Some((own_name, class)) = guard.class {
            let copied = (call.index()..cx.function().expr_count()).map(ExprId::new);
            cx.function_mut().names_mut(copied, std::iter::empty(), |local| {
                local.symbol = if local.symbol == own_name { class } else { local.symbol };
            });
        }
        call
    }
}

fn in_place(cx: &mut Context<'_>, call: ExprId, plan: &Plan) {
    let (operands, mut steps) = Operands::evaluate(cx, call);
    let mut otherwise = operands.miss(cx, plan.invoker);
    for &guard in plan.guards.iter().rev() {
        let then = operands.hit(cx, guard, |cx, call| splice::in_place(cx, call, guard.guess.callee, plan.place));
        otherwise = guard.known.map_or(then, |known| {
            let test = operands.test(cx, guard.guess.callee, known);
            cx.expr(Expr::Conditional { test, then, otherwise })
        });
    }
    steps.push(otherwise);
    cx.replace_with_sequence(call, steps);
}

fn as_statements(cx: &mut Context<'_>, call: ExprId, plan: Plan, destination: Destination, out: &mut Vec<StmtId>) {
    let (operands, steps) = Operands::evaluate(cx, call);
    out.extend(steps.into_iter().map(|step| cx.expr_stmt(step)));
    let miss = operands.miss(cx, plan.invoker);
    let mut otherwise = vec![destination.deliver(cx, miss)];
    for &guard in plan.guards.iter().rev() {
        let (callee, mut then) = (guard.guess.callee, Vec::new());
        operands.hit(cx, guard, |cx, call| splice::as_statements(cx, call, callee, plan.place, destination, &mut then));
        otherwise = match guard.known {
            Some(known) => {
                let test = operands.test(cx, callee, known);
                vec![cx.if_stmt(test, then, otherwise)]
            }
            None => then,
        };
    }
    out.extend(otherwise);
}
