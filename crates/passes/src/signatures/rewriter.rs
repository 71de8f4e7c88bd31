//! Changes the signature of a function, together with all of its calls.
//!
//! A pass finds the calls through [`crate::rewrite::calls`], proves that a [`Change`] is sound, and hands it over.

use burnish_ir::shape::{all_stmts, ends_abruptly, outcomes};
use burnish_ir::*;

use crate::aggregates::records::{Field, Layout, dismantle, entries, field_access};
use crate::context::Context;
use crate::rewrite::build::{append_parameter, insert_parameter};
use crate::rewrite::calls::{CallSite, forwarded};
use crate::rewrite::queries::list_mut;

/// How a new signature differs from the old one. A `usize` is the position of a parameter, unless noted.
pub enum Change {
    /// The marked parameters go. The side effects of their arguments stay.
    Drop(Vec<bool>),
    /// The parameter loses its default, which the calls that need it now pass.
    PassDefault(usize, Passed),
    /// `this` becomes the first parameter, and each `call` or `apply` a plain call.
    PassReceiver,
    /// The parameter becomes one for each key of the literals that the calls pass. The body rebuilds the object.
    SplitLiteral(usize, Vec<Atom>),
    /// The parameter becomes one for each of these fields, which the calls load.
    SplitRecord(usize, Vec<Field>),
    /// The rest parameter becomes this many plain ones. The body rebuilds the array.
    SplitRest(usize),
    /// The function returns the first field of its result, and stores the others in these variables. The calls rebuild
    /// the record.
    SplitResult(Layout, Vec<SymbolId>),
}

/// What a call passes in place of a default.
pub enum Passed {
    /// Its argument at an earlier position.
    Argument(usize),
    Literal(Value),
}

/// Asks `decide` about each of these functions, and then makes all the changes that it gives.
pub fn change_all(
    cx: &mut Context<'_>,
    candidates: Vec<(FuncId, Vec<CallSite>)>,
    message: &str,
    decide: impl Fn(&Context<'_>, FuncId, &[CallSite]) -> Option<Change>,
) {
    let plan = |(id, sites): (FuncId, Vec<CallSite>)| decide(cx, id, &sites).map(|change| (id, sites, change));
    let plans: Vec<_> = candidates.into_iter().filter_map(plan).collect();
    apply(cx, &plans, message);
}

/// Changes each function and then its calls, as one rewrite that `message` describes.
pub fn apply(cx: &mut Context<'_>, plans: &[(FuncId, Vec<CallSite>, Change)], message: &str) {
    let mut edits = Vec::new();
    for (id, sites, change) in plans {
        if cx.enter(*id) && cx.rewrite(*id, message) {
            change_function(cx, change);
            edits.extend(sites.iter().map(|site| (site.location(), change)));
        }
    }
    cx.edit_each(edits, |cx, call, change| change_call(cx, call, change));
    cx.commit();
}

fn change_function(cx: &mut Context<'_>, change: &Change) {
    let id = cx.id();
    match change {
        Change::Drop(dead) => {
            let mut flags = dead.iter();
            cx.function_mut().params.retain(|_| flags.next() == Some(&false));
        }
        &Change::PassDefault(position, _) => cx.function_mut().params[position].default = None,
        Change::PassReceiver => add_receiver(cx),
        Change::SplitLiteral(position, keys) => {
            let name = cx.intern("option");
            let (old, params) = split_parameter(cx, *position, name, keys.len());
            let properties =
                keys.iter().zip(params).map(|(&key, param)| Property::Value(Key::Name(key), cx.read(param)));
            let object = Expr::Object(properties.collect());
            bind_in_body(cx, old.target, object);
        }
        Change::SplitRecord(position, fields) => {
            let record = cx.function().params[*position].target.symbol().expect("planned for a named parameter");
            let name = cx.symbol(record).name;
            let (_, params) = split_parameter(cx, *position, name, fields.len());
            for site in cx.sites() {
                if let Some((_, field)) = field_access(cx, id, site.expr).filter(|access| access.0 == record) {
                    let at = fields.iter().position(|&other| other == field).expect("every field is listed");
                    cx[site.expr] = Expr::Name(Name::initialized(params[at]));
                }
            }
        }
        &Change::SplitRest(count) => {
            let rest = cx.function_mut().rest.take().and_then(|rest| rest.symbol()).expect("planned for a named rest");
            let names = vec![cx.symbol(rest).name; count];
            let items = append_parameters(cx, names).into_iter().map(|param| cx.read(param)).collect();
            cx.symbol_mut(rest).kind = SymbolKind::Var;
            bind_in_body(cx, Target::Name(Name::initialized(rest)), Expr::Array(items));
        }
        Change::SplitResult(layout, shared) => {
            return_fields(cx, layout, shared);
            return cx.facts.changed_result(id);
        }
    }
    cx.facts.changed_signature(id);
}

/// Gives the current function more parameters, and leaves its calls as they are.
pub fn append_parameters(cx: &mut Context<'_>, names: Vec<Atom>) -> Vec<SymbolId> {
    let id = cx.id();
    cx.facts.changed_signature(id);
    names.into_iter().map(|name| append_parameter(cx, name)).collect()
}

/// Makes `this` the first parameter of the current function, and leaves its calls as they are.
pub fn add_receiver(cx: &mut Context<'_>) {
    let (id, name) = (cx.id(), cx.intern("self"));
    let receiver = insert_parameter(cx, 0, name);
    cx.facts.changed_signature(id);
    for inner in cx.sharing_receiver(id) {
        cx.enter(inner);
        for site in cx.census().outline.clone().exprs.iter() {
            if matches!(cx[site.expr], Expr::This { .. }) {
                cx[site.expr] = Expr::Name(Name::initialized(receiver));
            }
        }
    }
}

/// Replaces a parameter by `count` new ones. Returns the old one, whose names are now plain variables, and those.
pub fn split_parameter(cx: &mut Context<'_>, position: usize, name: Atom, count: usize) -> (Element, Vec<SymbolId>) {
    let old = cx.function_mut().params.remove(position);
    old.target.leaves(&mut |leaf| leaf.symbol().into_iter().for_each(|it| cx.symbol_mut(it).kind = SymbolKind::Var));
    (old, (position..position + count).map(|at| insert_parameter(cx, at, name)).collect())
}

/// Sets a former parameter in the first statement.
fn bind_in_body(cx: &mut Context<'_>, old: Target, value: Expr) {
    let value = cx.expr(value);
    let store = cx.assign(old, value);
    let store = cx.expr_stmt(store);
    cx.prepend(vec![store]);
}

/// The expressions that may give a function's result, unless it may return nothing.
pub fn results(code: &Function) -> Option<Vec<ExprId>> {
    let (mut stmts, mut results) = (Vec::new(), Vec::new());
    ends_abruptly(code, &code[code.body]).then(|| all_stmts(code, code.body, &mut stmts))?;
    for stmt in stmts {
        if let Stmt::Return(value) = code[stmt] {
            outcomes(code, value?, &mut results);
        }
    }
    Some(results)
}

fn return_fields(cx: &mut Context<'_>, layout: &Layout, shared: &[SymbolId]) {
    let mut stmts = Vec::new();
    all_stmts(cx.function(), cx.function().body, &mut stmts);
    for stmt in stmts {
        if let Stmt::Return(Some(value)) = cx[stmt] {
            cx.forget_outcomes(value);
        }
    }
    for result in results(cx.function()).expect("planned for a function with results") {
        let mut steps = Vec::new();
        let mut values =
            dismantle(cx, result, &mut steps).into_iter().take(layout.fields().len()).map(|(_, value)| value);
        let first = values.next().expect("a record has a field");
        for (value, &variable) in values.zip(shared) {
            let value = cx.expr(value);
            steps.push(cx.store(variable, value));
        }
        steps.push(cx.expr(first));
        cx.replace_with_sequence(result, steps);
    }
}

fn change_call(cx: &mut Context<'_>, call: ExprId, change: &Change) {
    // The call may have gone with a dropped argument of another.
    if !matches!(cx[call], Expr::Call(_) | Expr::New(_)) {
        return;
    }
    let mut args = list_mut(&mut cx[call]).clone();
    match change {
        Change::Drop(dead) => args = live_arguments(cx, args, dead),
        Change::PassDefault(position, passed) if args.len() <= *position => {
            args.resize_with(*position, || cx.expr(Expr::UNDEFINED));
            let value = match *passed {
                Passed::Argument(copied) => {
                    let mut store = Vec::new();
                    let held = cx.hold(args[copied], &mut store);
                    args[copied] = store[0];
                    cx.again(held)
                }
                Passed::Literal(ref literal) => cx.literal(literal.clone()),
            };
            args.push(value);
        }
        Change::PassReceiver => return call_directly(cx, call),
        Change::SplitLiteral(position, keys) if *position < args.len() => {
            let given = entries(cx.function(), args[*position]).unwrap_or_default();
            let value = |&key: &Atom| {
                let entry = given.iter().find(|entry| entry.0 == Field::Name(key));
                entry.map_or_else(|| cx.expr(Expr::UNDEFINED), |entry| entry.1)
            };
            args.splice(position..=position, keys.iter().map(value));
        }
        Change::SplitRecord(position, fields) => {
            let mut steps = Vec::new();
            let record = cx.hold(args[*position], &mut steps);
            let load = |field: &Field| {
                let key = field.key(cx);
                steps.push(cx.plain_load(record, key));
                cx.sequence(std::mem::take(&mut steps))
            };
            args.splice(position..=position, fields.iter().map(load));
        }
        Change::SplitResult(layout, shared) => return rebuild_result(cx, call, layout, shared),
        Change::PassDefault(..) | Change::SplitLiteral(..) | Change::SplitRest(_) => {}
    }
    *list_mut(&mut cx[call]) = args;
}

fn live_arguments(cx: &mut Context<'_>, old_args: Vec<ExprId>, dead: &[bool]) -> Vec<ExprId> {
    let (mut args, mut pending) = (Vec::new(), Vec::new());
    for (position, arg) in old_args.into_iter().enumerate() {
        if dead.get(position) == Some(&false) {
            pending.push(arg);
            args.push(cx.sequence(std::mem::take(&mut pending)));
        } else {
            pending.extend(cx.side_effects(arg));
        }
    }
    if !pending.is_empty() {
        let feeds_parameter = args.len() < dead.iter().filter(|&&dead| !dead).count();
        pending.extend(feeds_parameter.then(|| cx.expr(Expr::UNDEFINED)));
        args.push(cx.sequence(pending));
    }
    args
}

/// `f.call(x, a)` becomes `f(x, a)`.
fn call_directly(cx: &mut Context<'_>, expr: ExprId) {
    let (callee, receiver, args) = forwarded(cx.program(), cx.function(), expr).expect("planned for such a call");
    let (call, facts) =
        (cx.call(Callee::Value(callee), [vec![receiver], args].concat()), cx.function().heap_facts(expr));
    cx.function_mut().set_heap_facts(call, HeapFacts::default().with_value_of(facts));
    cx.replace_with(expr, call);
}

fn rebuild_result(cx: &mut Context<'_>, call: ExprId, layout: &Layout, shared: &[SymbolId]) {
    let (facts, first) = (cx.function().heap_facts(call), cx.detach(call));
    cx.function_mut().forget_type(first);
    let proved = facts.proved & (Proved::PLAIN | Proved::CONSTANT);
    cx.function_mut().set_heap_facts(first, HeapFacts { proved, target: facts.target, ..HeapFacts::default() });
    // The class is read after the call, as the function read it.
    let mut steps = Vec::new();
    let first = cx.hold(first, &mut steps).symbol;
    let values = [first].iter().chain(shared).map(|&variable| cx.read(variable)).collect();
    steps.push(layout.build(cx, values));
    cx.replace_with_sequence(call, steps);
}
