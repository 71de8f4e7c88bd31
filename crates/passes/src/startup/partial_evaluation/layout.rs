//! Decides which runs of a trace are *laid out*, that is, get code of their own. A run is one call, or one trip of a
//! loop.

use burnish_analysis::Traits;
use burnish_analysis::builtins::Builtin;
use burnish_analysis::interpreter::*;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::context::Context;

/// The largest function that is copied for a call, with the functions in it.
const LARGEST_COPY: u32 = 400;
/// The most nodes in all the copies of one closure, or of one loop's body.
const MOST_COPIED: u32 = 60_000;
/// A helper's own code mostly folds away, but the closures that it makes stay. If they have more nodes than this, it is a
/// *factory*, and fewer copies pay.
const LARGEST_SLIGHT_CLOSURES: u32 = 100;
const MOST_COPIED_OF_A_FACTORY: u32 = 6000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placement {
    /// The run's function has no other run, and is called by name or where it stands.
    InPlace,
    /// The run's function has no other run, and moves to a variable.
    Moved,
    /// The run gets a copy, of this many nodes.
    Copied(u32),
}

pub struct Layout {
    /// `None` for a run that goes on sharing its code.
    pub placements: IdVec<RunId, Option<Placement>>,
    pub copied: u32,
}

/// How a run is reached from its caller: by a call, or as one trip of a group.
#[derive(Clone, Copy)]
struct Link<'t> {
    /// The runs that are laid out all together or not at all.
    group: &'t [(RunId, Datum)],
    call: Option<ExprId>,
}

impl Layout {
    pub fn of(cx: &Context<'_>, trace: &Trace) -> Self {
        let (links, mut calls) = (links(trace), FxHashMap::<ObjectId, Vec<RunId>>::default());
        for (id, run) in trace.runs.iter() {
            if let RunKind::Call(closure) = run.kind {
                calls.entry(closure).or_default().push(id);
            }
        }
        let mut possible: IdVec<RunId, Option<Placement>> = IdVec::default();
        for (id, run) in trace.runs.iter() {
            let has_prerequisites = needs(trace, id).all(|needed| possible[needed].is_some());
            let placement = match (run.kind, links.get(&id).filter(|_| has_prerequisites)) {
                (RunKind::Root, _) => Some(Placement::InPlace),
                (RunKind::Call(closure), Some(link)) => place_call(cx, trace, id, link, calls[&closure].len()),
                (RunKind::Trip(_), Some(link)) if link.group[0].0 != id => possible[link.group[0].0],
                (RunKind::Trip(stmt), Some(link)) => place_trips(cx, run.function, stmt, link.group.len()),
                (_, None) => None,
            };
            possible.push(placement);
        }

        let mut placements = IdVec::filled(None, possible.len());
        // A function that has no other run costs nothing to lay out, and the closures in it are then known to be the
        // only ones.
        let is_free = |id: RunId| {
            matches!(possible[id], Some(Placement::InPlace | Placement::Moved))
                && !cx.bindings().census(trace.runs[id].function).children.is_empty()
        };
        let mut wanted: Vec<RunId> = trace.runs.ids().filter(|&id| trace.runs[id].does_setup || is_free(id)).collect();
        while let Some(id) = wanted.pop() {
            if placements[id].is_some() || possible[id].is_none() {
                continue;
            }
            placements[id] = possible[id];
            wanted.extend(needs(trace, id));
            // The first of a group brings in the others.
            let group = links.get(&id).map_or(&[][..], |link| link.group);
            let is_first = group.first().is_some_and(|first| first.0 == id);
            wanted.extend(group.iter().take(if is_first { usize::MAX } else { 1 }).map(|trip| trip.0));
            // With its other calls laid out too, the shared function is gone, and no longer merges the values of its
            // callers.
            if let RunKind::Call(closure) = trace.runs[id].kind
                && !trace.objects[closure].has_escaped
            {
                wanted.extend(calls.remove(&closure).into_iter().flatten());
            }
        }
        let size =
            |placement: &Option<Placement>| if let Some(Placement::Copied(size)) = *placement { size } else { 0 };
        Self { copied: placements.values().map(size).sum(), placements }
    }

    pub fn runs(&self) -> impl DoubleEndedIterator<Item = RunId> {
        (0..self.placements.len()).map(RunId::new).filter(|&id| self.placements[id].is_some())
    }

    /// Whether an object is made by code that has just one run, so that it can be given a name there.
    pub fn can_name(&self, trace: &Trace, object: ObjectId) -> bool {
        let object = &trace.objects[object];
        self.placements[object.maker].is_some() && !matches!(object.origin, None | Some(Origin::Member(_)))
    }

    pub fn changes_code(&self, trace: &Trace) -> bool {
        let is_written = |finding: &Finding| match *finding {
            Finding::Value(_, ref value, _) => self.can_write(trace, value),
            Finding::Text(_, ref text) => self.can_write(trace, &Datum::Constant(text.clone())),
            Finding::Test(..) | Finding::Logical(..) => true,
            _ => false,
        };
        self.runs()
            .any(|id| self.placements[id] != Some(Placement::InPlace) || trace.runs[id].findings.iter().any(is_written))
    }

    pub fn can_write(&self, trace: &Trace, value: &Datum) -> bool {
        /// A longer constant is not written out again.
        const LONGEST_LITERAL: usize = 80;
        match *value {
            Datum::Constant(ref value) => shape::literal_length(value) <= LONGEST_LITERAL,
            Datum::Object(object) => self.can_name(trace, object),
            Datum::Unknown | Datum::Builtin(_) => false,
        }
    }
}

/// The runs that must have code of their own before this one can: its caller, and the one that made its closure.
fn needs(trace: &Trace, id: RunId) -> impl Iterator<Item = RunId> {
    let run = &trace.runs[id];
    let maker = if let RunKind::Call(closure) = run.kind { Some(trace.objects[closure].maker) } else { None };
    run.caller.into_iter().chain(maker)
}

fn links(trace: &Trace) -> FxHashMap<RunId, Link<'_>> {
    let mut links = FxHashMap::default();
    for finding in trace.runs.values().flat_map(|run| &run.findings) {
        match finding {
            &Finding::Call { call, run, .. } => _ = links.insert(run, Link { group: &[], call: Some(call) }),
            Finding::Loop(_, trips) | Finding::ForEach(_, trips) => {
                links.extend(trips.runs.iter().map(|trip| (trip.0, Link { group: &trips.runs, call: None })))
            }
            _ => {}
        }
    }
    links
}

fn place_call(cx: &Context<'_>, trace: &Trace, id: RunId, link: &Link<'_>, calls: usize) -> Option<Placement> {
    let (program, bindings, run) = (cx.program(), cx.bindings(), &trace.runs[id]);
    let RunKind::Call(closure) = run.kind else { unreachable!("it is a call") };
    let (function, closure) = (&program.functions[run.function], &trace.objects[closure]);
    let caller = cx.model_of(trace.runs[run.caller?].function);
    // A bundler can still drop a module's call that is promised to be pure, unless the module keeps its value to
    // itself.
    let may_be_dropped =
        |call: ExprId| caller.is_annotated_pure(call) && !caller.function.is_proved(call, Proved::NON_ESCAPING);
    let is_opted_out = |call: ExprId| match &caller.function[call] {
        Expr::Call(call) => call.annotations.contains(Annotations::NO_INLINE),
        _ => false,
    };
    if link.call.is_some_and(|call| is_opted_out(call) || (program.goal != Goal::Script && may_be_dropped(call))) {
        return None;
    }
    // A copy would be another `arguments.callee`.
    if function.arguments.is_some() {
        return None;
    }
    let is_exclusive = calls == 1 && !closure.has_escaped;
    let is_named = |call: ExprId| {
        let Expr::Call(call) = &caller.function[call] else { return false };
        let (&Callee::Value(callee) | &Callee::Method(Member { object: callee, .. })) = &call.callee else {
            return false;
        };
        let is_only_use = |symbol: SymbolId| (cx.usage(symbol).writes, cx.usage(symbol).reads) == (1, 1);
        let maker = cx.model_of(trace.runs[closure.maker].function);
        let holds = |symbol: SymbolId| {
            let mut stores = bindings
                .census(maker.id)
                .outline
                .exprs
                .iter()
                .filter_map(|site| shape::store_in(maker.function, site.expr));
            bindings.function_in(program, symbol) == Some(run.function)
                || stores.any(|(local, value)| {
                    local.symbol == symbol && matches!(maker.function[value], Expr::Function(it) if it == run.function)
                })
        };
        bindings.is_only_called(program, run.function)
            || caller.function[callee].symbol().is_some_and(|it| is_only_use(it) && holds(it))
    };
    if is_exclusive && link.call.is_some_and(is_named) {
        return Some(Placement::InPlace);
    }
    let can_be_given_receiver = cx.facts.trust.is_intact(Builtin::FUNCTION_PROTOTYPE, "call");
    let is_unnamed = function.own_name.is_none_or(|name| cx.usage(name).reads == 0);
    if closure.origin.is_none() || !is_unnamed || !can_be_given_receiver {
        return None;
    }
    if is_exclusive {
        return Some(Placement::Moved);
    }
    let size = size_of_copy(cx, run.function).filter(|&size| size <= LARGEST_COPY)?;
    let is_factory = size - bindings.census(run.function).size > LARGEST_SLIGHT_CLOSURES;
    let most = if is_factory { MOST_COPIED_OF_A_FACTORY } else { MOST_COPIED };
    (size as usize * calls <= most as usize).then_some(Placement::Copied(size))
}

fn size_of_copy(cx: &Context<'_>, id: FuncId) -> Option<u32> {
    let add = |size: u32, inner: FuncId| {
        let census = cx.bindings().census(inner);
        let is_copyable = !census.traits.intersects(Traits::UNIQUE_SITE | Traits::KEPT);
        Some(size + census.size).filter(|&size| is_copyable && size <= LARGEST_COPY)
    };
    cx.bindings().nested(id).try_fold(0, add)
}

fn place_trips(cx: &Context<'_>, function: FuncId, stmt: StmtId, trips: usize) -> Option<Placement> {
    let (code, mut size) = (&cx.program().functions[function], Some(0));
    let mut count = |part: &Part<'_>| {
        let more = match *part {
            Part::Expr(&expr) if matches!(code[expr], Expr::Tagged(_) | Expr::Import(_) | Expr::Kept(_)) => None,
            Part::Function(&inner) => size_of_copy(cx, inner),
            _ => Some(1),
        };
        size = size.zip(more).map(|(size, more)| size + more);
    };
    let (body, update) = trip_parts(&code[stmt]);
    update.iter().map(Part::Expr).chain([Part::Block(&body)]).for_each(|part| code.walk(part, &mut count));
    let is_free = lexical_bindings(cx.program(), code, stmt).iter().all(|&symbol| cx.symbol(symbol).pins.is_empty());
    let size = size.filter(|&size| is_free && size <= LARGEST_COPY && size as usize * trips <= MOST_COPIED as usize)?;
    Some(Placement::Copied(size))
}

/// The code that each trip of a loop runs, apart from its test.
pub fn trip_parts(stmt: &Stmt) -> (BlockId, Option<ExprId>) {
    match stmt {
        Stmt::Loop(repeat) => (repeat.body, repeat.update),
        Stmt::ForEach(each) => (each.body, None),
        _ => unreachable!("it is a loop"),
    }
}
