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

pub mod arguments;
pub mod forwarding;
pub mod results;

use burnish_analysis::Stored;
use burnish_ir::shape::*;
use burnish_ir::*;

use super::rewriter::{self, Change, Passed};
use crate::aggregates::records::{Field, Layout, only_field_accesses};
use crate::context::{Context, is_open};
use crate::inlining::decide::stays_a_call;
use crate::rewrite::calls::{CallSite, direct_calls};
use crate::rewrite::queries::{has_plain_parameters, is_simple_parameter};

const MOST_FIELDS: usize = 4;
/// Each call site grows, so a function with more of them is left alone.
const MOST_CALLS: usize = 16;

pub fn run(cx: &mut Context<'_>) {
    let mut candidates = direct_calls(cx, |cx, id| {
        is_open(&cx.program().functions[id]) && cx.program().functions[id].arguments.is_none()
    });
    candidates.retain(|(_, sites)| sites.len() <= MOST_CALLS);
    rewriter::change_all(cx, candidates, "changed how {} takes its arguments", plan);
}

fn plan(cx: &Context<'_>, id: FuncId, sites: &[CallSite]) -> Option<Change> {
    let function = &cx.program().functions[id];
    if let Some(position) = (0..function.params.len()).rev().find(|&at| can_pass_default(cx, id, at, sites)) {
        let literal = || function[function.params[position].default?].literal().cloned().map(Passed::Literal);
        let passed = copied_position(function, position).map(Passed::Argument).or_else(literal);
        return Some(Change::PassDefault(position, passed.unwrap_or(Passed::Literal(Value::Undefined))));
    }
    let can_unpack = sites.iter().any(|site| site.may_repeat(cx))
        && stays_a_call(cx, id, sites)
        && !function.is(FunctionFlags::GENERATOR)
        && function.kind != FunctionKind::Constructor
        && function.params.iter().all(is_simple_parameter);
    let record = || {
        (0..function.params.len())
            .find_map(|position| Some(Change::SplitRecord(position, record_fields(cx, id, position, sites)?)))
    };
    can_unpack.then(|| rest_count(cx, id, sites).map(Change::SplitRest).or_else(record))?
}

/// Whether the default is a literal or an earlier parameter, and each call surely needs it or surely does not.
fn can_pass_default(cx: &Context<'_>, id: FuncId, position: usize, sites: &[CallSite]) -> bool {
    let function = &cx.program().functions[id];
    let Some(default) = function.params[position].default else { return false };
    let is_decided = |site: &CallSite| match site.args(cx.program()).get(position) {
        Some(&arg) => !cx.program().functions[site.caller].type_of(arg).may_be(Kinds::UNDEFINED),
        None if function[default].literal().is_some() => true,
        None => copied_position(function, position).is_some() && site.is_open(cx.program()),
    };
    sites.iter().all(is_decided) && has_plain_parameters(cx, id)
}

/// The earlier parameter that a default just copies, if nothing has changed that.
fn copied_position(function: &Function, position: usize) -> Option<usize> {
    let (copied, earlier) = (function[function.params[position].default?].symbol()?, &function.params[..position]);
    let found = earlier.iter().position(|param| param.target.symbol() == Some(copied));
    found.filter(|_| earlier.iter().all(is_simple_parameter))
}

/// The variable of a parameter, if it is not captured and only ever holds the argument.
fn unchanged_variable(cx: &Context<'_>, id: FuncId, param: &Target) -> Option<SymbolId> {
    param.symbol().filter(|&symbol| cx.model_of(id).is_private(symbol) && cx.usage(symbol).writes == 1)
}

fn rest_count(cx: &Context<'_>, id: FuncId, sites: &[CallSite]) -> Option<usize> {
    let function = &cx.program().functions[id];
    let rest = unchanged_variable(cx, id, function.rest.as_ref()?)?;
    let mut counts = sites.iter().map(|site| site.args(cx.program()).len().saturating_sub(function.params.len()));
    counts
        .next()
        .filter(|&first| first <= MOST_FIELDS && counts.all(|count| count == first) && cx.usage(rest).early == 0)
}

fn record_fields(cx: &Context<'_>, id: FuncId, position: usize, sites: &[CallSite]) -> Option<Vec<Field>> {
    let (code, mut fields) = (&cx.program().functions[id], Vec::new());
    for (access, field) in only_field_accesses(cx, id, unchanged_variable(cx, id, &code.params[position].target)?)? {
        let is_data = !matches!(field, Field::Name(name) if !cx.model().is_data_name(name));
        if !is_data || !code.is_proved(access, Proved::PLAIN | Proved::CONSTANT) {
            return None;
        }
        fields.extend((!fields.contains(&field)).then_some(field));
    }
    if !(1..=MOST_FIELDS).contains(&fields.len()) || !has_plain_parameters(cx, id) {
        return None;
    }
    let mut saves = false;
    for site in sites {
        let (model, arg) = (cx.model_of(site.caller), *site.args(cx.program()).get(position)?);
        let is_there = model.is_non_escaping_object(arg) && !model.function.type_of(arg).may_be(Kinds::NULLISH);
        if !is_there || !site.is_open(cx.program()) {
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
