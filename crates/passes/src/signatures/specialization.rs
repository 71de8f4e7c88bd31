//! `signature-specialization`: a function whose calls are all known takes its arguments in the form that it uses.
//!
//! ```js
//! function f(a, b = a) { … }        f(x)                  →   function f(a, b) { … }    f(t = x, t)
//! function g(...all) { … }          g(x, y)               →   function g(p, q) { all = [p, q]; … }
//! function h(ray) { … ray.at … }    h({ at }); h(other)   →   function h(at) { … at … }   h(at); h(other.at)
//! ```
//!
//! This covers methods and constructors, whose calls only the heap analysis knows. A default must be a literal or an
//! earlier parameter. Rest arguments and records are split only for a function that will not be inlined.
//!
//! **Sound** because every call is changed with the function, and nothing reads its `length`. The fields of a record
//! are read at the call only if they never change, and the record is never nullish.
//!
//! **Pays** by a test or an allocation for each call. A constructor with no defaults may be one that only stores.

use burnish_analysis::Stored;
use burnish_ir::shape::*;
use burnish_ir::*;

use crate::aggregates::records::{Field, Layout, field_access};
use crate::aggregates::spreads::list_mut;
use crate::context::{Context, is_open};
use crate::inlining::decide::stays_a_call;
use crate::rewrite::calls::{CallSite, direct_calls};
use crate::rewrite::hoisting::runs_once;
use crate::rewrite::queries::has_plain_parameters;

const MOST_FIELDS: usize = 4;
/// Each call site grows, so a function with more of them is left alone.
const MOST_CALLS: usize = 16;

enum Change {
    /// The parameter loses its default, which the calls that need it now pass: the argument at an earlier position
    /// (`Ok`), or a literal (`Err`).
    Default(usize, Result<usize, Value>),
    /// The rest parameter becomes this many plain parameters.
    Rest(usize),
    /// The parameter becomes these fields.
    Record(usize, Vec<Field>),
}

pub fn run(cx: &mut Context<'_>) {
    let mut planned = direct_calls(cx, |cx, id| {
        is_open(&cx.program().functions[id]) && cx.program().functions[id].arguments.is_none()
    });
    planned.retain(|(_, sites)| sites.len() <= MOST_CALLS);
    let plans: Vec<_> =
        planned.into_iter().filter_map(|(id, sites)| Some((id, plan(cx, id, &sites)?, sites))).collect();
    let mut edits = Vec::new();
    for (id, change, sites) in &plans {
        if cx.enter(*id) && cx.rewrite(*id, "changed how {} takes its arguments") {
            change_parameters(cx, change);
            cx.facts.changed_signature(*id);
            edits.extend(sites.iter().map(|site| (site, change)));
        }
    }
    edits.sort_by_key(|(site, _)| site.caller);
    for group in edits.chunk_by(|a, b| a.0.caller == b.0.caller) {
        if cx.enter(group[0].0.caller) {
            group.iter().for_each(|(site, change)| change_arguments(cx, site.call, change));
        }
    }
}

fn plan(cx: &Context<'_>, id: FuncId, sites: &[CallSite]) -> Option<Change> {
    let function = &cx.program().functions[id];
    let default =
        (0..function.params.len()).rev().find(|&position| can_pass_default(cx, id, position, sites)).map(|position| {
            let literal = function.params[position].default.and_then(|default| function[default].literal());
            Change::Default(
                position,
                copied_position(function, position).ok_or(literal.cloned().unwrap_or(Value::Undefined)),
            )
        });
    let is_hot = |site: &CallSite| site.place.loops > 0 || !runs_once(cx.program(), cx.bindings(), site.caller);
    let can_unpack = sites.iter().any(is_hot)
        && stays_a_call(cx, id, sites)
        && !function.is(FunctionFlags::GENERATOR)
        && function.kind != FunctionKind::Constructor
        && function.params.iter().all(|param| param.default.is_none() && param.target.symbol().is_some());
    let record = || {
        (0..function.params.len())
            .find_map(|position| Some(Change::Record(position, record_fields(cx, id, position, sites)?)))
    };
    default.or_else(|| can_unpack.then(|| rest_count(cx, id, sites).map(Change::Rest).or_else(record))?)
}

/// Whether the default is a literal or an earlier parameter, and each call surely needs it or surely does not.
fn can_pass_default(cx: &Context<'_>, id: FuncId, position: usize, sites: &[CallSite]) -> bool {
    let function = &cx.program().functions[id];
    let Some(default) = function.params[position].default else { return false };
    let is_decided = |site: &CallSite| match site.args(cx.program()).get(position) {
        Some(&arg) => !cx.program().functions[site.caller].type_of(arg).may_be(Kinds::UNDEFINED),
        None if function[default].literal().is_some() => true,
        None => {
            copied_position(function, position).is_some()
                && site.place.is_open()
                && is_open(&cx.program().functions[site.caller])
        }
    };
    sites.iter().all(is_decided) && has_plain_parameters(cx, id)
}

/// The earlier parameter that a default just copies, if nothing has changed that.
fn copied_position(function: &Function, position: usize) -> Option<usize> {
    let (copied, earlier) = (function[function.params[position].default?].symbol()?, &function.params[..position]);
    let is_plain = |param: &Element| param.default.is_none() && param.target.symbol().is_some();
    earlier.iter().position(|param| param.target.symbol() == Some(copied)).filter(|_| earlier.iter().all(is_plain))
}

fn rest_count(cx: &Context<'_>, id: FuncId, sites: &[CallSite]) -> Option<usize> {
    let function = &cx.program().functions[id];
    let rest = function
        .rest
        .as_ref()?
        .symbol()
        .filter(|&rest| cx.model_of(id).is_private(rest) && cx.usage(rest).writes == 1)?;
    let mut counts = sites.iter().map(|site| site.args(cx.program()).len().saturating_sub(function.params.len()));
    counts
        .next()
        .filter(|&first| first <= MOST_FIELDS && counts.all(|count| count == first) && cx.usage(rest).early == 0)
}

fn record_fields(cx: &Context<'_>, id: FuncId, position: usize, sites: &[CallSite]) -> Option<Vec<Field>> {
    let (code, mut fields, mut reads) = (&cx.program().functions[id], Vec::new(), 0);
    let symbol = code.params[position]
        .target
        .symbol()
        .filter(|&symbol| cx.model_of(id).is_private(symbol) && cx.usage(symbol).writes == 1)?;
    for site in &cx.bindings().census(id).outline.exprs {
        if let Some((_, field)) = field_access(cx, id, site.expr).filter(|access| access.0 == symbol) {
            let is_data = !matches!(field, Field::Name(name) if !cx.model().is_data_name(name));
            if !is_data || !code.is_proved(site.expr, Proved::PLAIN | Proved::CONSTANT) {
                return None;
            }
            fields.extend((!fields.contains(&field)).then_some(field));
            reads += 1;
        }
    }
    if cx.usage(symbol).reads != reads || !(1..=MOST_FIELDS).contains(&fields.len()) || !has_plain_parameters(cx, id) {
        return None;
    }
    let mut saves = false;
    for site in sites {
        let (model, arg) = (cx.model_of(site.caller), *site.args(cx.program()).get(position)?);
        let is_there = model.is_non_escaping_object(arg) && !model.function.type_of(arg).may_be(Kinds::NULLISH);
        if !is_there || !site.place.is_open() || !is_open(model.function) {
            return None;
        }
        saves |= is_new(cx, site.caller, arg);
    }
    saves.then_some(fields)
}

/// Whether an argument is a new record, or a variable that is given one. Only the profit depends on this.
fn is_new(cx: &Context<'_>, caller: FuncId, arg: ExprId) -> bool {
    let (model, mut sources) = (cx.model_of(caller), Vec::new());
    let private = model.function[arg].symbol().filter(|&symbol| model.is_private(symbol));
    let stored = private.and_then(|symbol| cx.bindings().only_definition(cx.program(), symbol));
    let value = if let Some(Stored::Expr(value)) = stored.map(|store| store.stores) { value } else { arg };
    outcomes(model.function, value, &mut sources);
    sources.into_iter().all(|source| Layout::of(cx, caller, source).is_some())
}

fn new_parameter(cx: &mut Context<'_>, like: SymbolId) -> SymbolId {
    let name = cx.symbol(like).name;
    let symbol = cx.temporary(name);
    cx.symbol_mut(symbol).kind = SymbolKind::Parameter;
    symbol
}

fn change_parameters(cx: &mut Context<'_>, change: &Change) {
    let element = |&symbol: &SymbolId| Element { target: Target::Name(Name::initialized(symbol)), default: None };
    match change {
        &Change::Default(position, _) => cx.function_mut().params[position].default = None,
        &Change::Rest(count) => {
            let rest = cx.function_mut().rest.take().and_then(|rest| rest.symbol()).expect("planned for a named rest");
            let params: Vec<SymbolId> = (0..count).map(|_| new_parameter(cx, rest)).collect();
            cx.function_mut().params.extend(params.iter().map(element));
            cx.symbol_mut(rest).kind = SymbolKind::Var;
            let items = Expr::Array(params.into_iter().map(|param| cx.read(param)).collect());
            let items = cx.expr(items);
            let store = cx.store_stmt(rest, items);
            cx.prepend(vec![store]);
        }
        Change::Record(position, fields) => {
            let record = cx.function().params[*position].target.symbol().expect("planned for a named parameter");
            let params: Vec<SymbolId> = fields.iter().map(|_| new_parameter(cx, record)).collect();
            for site in cx.sites() {
                if let Some((_, field)) = field_access(cx, cx.id(), site.expr).filter(|access| access.0 == record) {
                    let at = fields.iter().position(|&other| other == field).expect("every field is listed");
                    cx[site.expr] = Expr::Name(Name::initialized(params[at]));
                }
            }
            cx.function_mut().params.splice(*position..=*position, params.iter().map(element));
        }
    }
}

fn change_arguments(cx: &mut Context<'_>, call: ExprId, change: &Change) {
    let (mut args, span) = (list_mut(&mut cx[call]).clone(), cx.span_of(call));
    cx.at(span);
    match change {
        Change::Default(position, default) if args.len() <= *position => {
            args.resize_with(*position, || cx.expr(Expr::UNDEFINED));
            let value = match default.clone() {
                Ok(copied) => {
                    let mut store = Vec::new();
                    let held = cx.hold(args[copied], &mut store);
                    args[copied] = store[0];
                    cx.again(held)
                }
                Err(literal) => cx.literal(literal),
            };
            args.push(value);
        }
        Change::Default(..) | Change::Rest(_) => {}
        Change::Record(position, fields) => {
            let mut steps = Vec::new();
            let record = cx.hold(args[*position], &mut steps);
            let load = |field: &Field| {
                let key = field.key(cx);
                let load = cx.plain_load(record, key);
                let steps = [std::mem::take(&mut steps), vec![load]].concat();
                cx.sequence(steps)
            };
            let loads: Vec<ExprId> = fields.iter().map(load).collect();
            args.splice(*position..=*position, loads);
        }
    }
    *list_mut(&mut cx[call]) = args;
}
