//! `param-scalarization`: an options object that every call writes out becomes separate arguments.
//!
//! ```js
//! function scale(x, { factor, limit = 9 }) {        function scale(x, a, b) {
//!   …                                                 ({ factor, limit = 9 } = { factor: a, limit: b }); …
//! }                                            →    }
//! scale(n, { factor: 3, limit: max });              scale(n, 3, max);
//! scale(n, { factor: 2 });                          scale(n, 2, void 0);
//! ```
//!
//! The literal that is rebuilt inside is then removed by `scalar-replacement`.
//!
//! **Sound** because all calls are known, their values keep their order or commute, and the function only reads and
//! writes known fields of the object, so that it cannot tell a missing field from an undefined one.
//!
//! **Pays** by an allocation on each call.

use burnish_ir::*;

use crate::aggregates::records::{Field, entries, field_access};
use crate::context::{Context, is_open};
use crate::rewrite::calls::{CallSite, known_calls};
use crate::rewrite::queries::has_plain_parameters;

const MOST_KEYS: usize = 8;

#[derive(Clone)]
struct Plan {
    position: usize,
    keys: Vec<Atom>,
}

pub fn run(cx: &mut Context<'_>) {
    let has_room = |cx: &Context<'_>, id| {
        let function = &cx.program().functions[id];
        !function.params.is_empty() && is_open(function) && !function.is(FunctionFlags::GENERATOR)
    };
    let plan = |(id, sites): (FuncId, Vec<CallSite>)| {
        let plan = (0..cx.program().functions[id].params.len())
            .rev()
            .find_map(|position| plan_for(cx, id, position, &sites))?;
        Some((id, sites, plan))
    };
    let plans: Vec<_> = known_calls(cx, has_room).into_iter().filter_map(plan).collect();
    let mut edits = Vec::new();
    for (id, sites, plan) in plans {
        if cx.enter(id) && cx.rewrite(id, "split an options object of {} into parameters") {
            split_parameter(cx, &plan);
            edits.extend(sites.into_iter().map(|site| (site, plan.clone())));
        }
    }
    cx.edit_calls(edits, |cx, mut call, Plan { position, keys }| {
        let given = call.args.get(*position).and_then(|&literal| entries(cx.function(), literal)).unwrap_or_default();
        if *position < call.args.len() {
            let value = |&key: &Atom| {
                given
                    .iter()
                    .find(|entry| entry.0 == Field::Name(key))
                    .map_or_else(|| cx.expr(Expr::UNDEFINED), |entry| entry.1)
            };
            call.args.splice(position..=position, keys.iter().map(value));
        }
        call
    });
}

fn plan_for(cx: &Context<'_>, id: FuncId, position: usize, sites: &[CallSite]) -> Option<Plan> {
    let function = &cx.program().functions[id];
    let param = &function.params[position];
    let defaults_to_empty = param
        .default
        .is_some_and(|default| matches!(&function[default], Expr::Object(properties) if properties.is_empty()));
    let mut literals = Vec::new();
    for site in sites {
        let code = &cx.program().functions[site.caller];
        match site.args(cx.program()).get(position) {
            Some(&arg) if matches!(code[arg], Expr::Object(_)) => literals.push((site.caller, entries(code, arg)?)),
            None if defaults_to_empty => literals.push((site.caller, Default::default())),
            _ => return None,
        }
    }
    let mut keys = Vec::new();
    literals.sort_by_key(|(_, entries)| std::cmp::Reverse(entries.len()));
    for (field, _) in literals.iter().flat_map(|(_, entries)| entries) {
        let (&Field::Name(key), ..=MOST_KEYS) = (field, keys.len()) else { return None };
        keys.extend((!keys.contains(&key)).then_some(key));
    }
    let fits = |(caller, entries): &(FuncId, smallvec::SmallVec<[(Field, ExprId); 4]>)| {
        let model = cx.model_of(*caller);
        let rank = |field: Field| keys.iter().position(|&key| Field::Name(key) == field);
        let in_order = entries.iter().enumerate().all(|(index, &(field, value))| {
            let can_follow = |&(other, later): &(Field, ExprId)| {
                rank(field) < rank(other) || (field != other && model.of(value).can_reorder(&model.of(later)))
            };
            entries[index + 1..].iter().all(can_follow)
        });
        in_order
            && keys
                .iter()
                .all(|&key| entries.iter().any(|entry| entry.0 == Field::Name(key)) || model.is_unclaimed_key(key))
    };
    ((1..=MOST_KEYS).contains(&keys.len()) && literals.iter().all(fits) && can_move_into_body(cx, id, position))
        .then_some(Plan { position, keys })
}

/// Whether the parameter is only used for its fields, and nothing else in the signature runs.
fn can_move_into_body(cx: &Context<'_>, id: FuncId, position: usize) -> bool {
    let (function, census) = (&cx.program().functions[id], cx.bindings().census(id));
    let is_simple = |(index, param): (usize, &Element)| {
        index == position || (param.default.is_none() && param.target.symbol().is_some())
    };
    let uses_fields = match &function.params[position].target {
        Target::Object(pattern) => {
            pattern.rest.is_none() && pattern.properties.iter().all(|(key, _)| matches!(key, Key::Name(_)))
        }
        target => target.symbol().is_some_and(|symbol| {
            let is_field =
                |expr| matches!(field_access(cx, id, expr), Some((object, Field::Name(_))) if object == symbol);
            let fields = census.outline.exprs.iter().filter(|site| is_field(site.expr)).count();
            let usage = cx.usage(symbol);
            usage.reads as usize == fields && usage.writes == 1
        }),
    };
    uses_fields && has_plain_parameters(cx, id) && function.params.iter().enumerate().all(is_simple)
}

fn split_parameter(cx: &mut Context<'_>, Plan { position, keys }: &Plan) {
    let name = cx.intern("option");
    let (mut params, mut properties) = (Vec::new(), Vec::new());
    for &key in keys {
        let symbol = cx.temporary(name);
        cx.symbol_mut(symbol).kind = SymbolKind::Parameter;
        params.push(Element { target: Target::Name(Name::initialized(symbol)), default: None });
        properties.push(Property::Value(Key::Name(key), cx.read(symbol)));
    }
    let old = cx.function_mut().params.splice(position..=position, params).next().expect("the parameter exists");
    old.target
        .leaves(&mut |leaf| leaf.symbol().into_iter().for_each(|symbol| cx.symbol_mut(symbol).kind = SymbolKind::Var));
    let object = cx.expr(Expr::Object(properties));
    let store = cx.assign(old.target, object);
    let store = cx.expr_stmt(store);
    cx.prepend(vec![store]);
    let id = cx.id();
    cx.facts.changed_signature(id);
}
