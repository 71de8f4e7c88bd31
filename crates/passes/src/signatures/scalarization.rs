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

use super::rewriter::{self, Change};
use crate::aggregates::records::{Field, entries, only_field_accesses};
use crate::context::{Context, is_open};
use crate::rewrite::calls::{CallSite, known_calls};
use crate::rewrite::queries::{has_plain_parameters, is_simple_parameter};

const MOST_KEYS: usize = 8;

pub fn run(cx: &mut Context<'_>) {
    let has_room = |cx: &Context<'_>, id| {
        let function = &cx.program().functions[id];
        !function.params.is_empty() && is_open(function) && !function.is(FunctionFlags::GENERATOR)
    };
    let decide = |cx: &Context<'_>, id: FuncId, sites: &[CallSite]| {
        (0..cx.program().functions[id].params.len()).rev().find_map(|position| plan_for(cx, id, position, sites))
    };
    rewriter::change_all(cx, known_calls(cx, has_room), "split an options object of {} into parameters", decide);
}

fn plan_for(cx: &Context<'_>, id: FuncId, position: usize, sites: &[CallSite]) -> Option<Change> {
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
        .then_some(Change::SplitLiteral(position, keys))
}

/// Whether the parameter is only used for its fields, and nothing else in the signature runs.
fn can_move_into_body(cx: &Context<'_>, id: FuncId, position: usize) -> bool {
    let function = &cx.program().functions[id];
    let is_simple = |(index, param): (usize, &Element)| index == position || is_simple_parameter(param);
    let uses_fields = match &function.params[position].target {
        Target::Object(pattern) => {
            pattern.rest.is_none() && pattern.properties.iter().all(|(key, _)| matches!(key, Key::Name(_)))
        }
        target => target.symbol().is_some_and(|symbol| {
            let are_named = |all: Vec<(ExprId, Field)>| all.iter().all(|access| matches!(access.1, Field::Name(_)));
            cx.usage(symbol).writes == 1 && only_field_accesses(cx, id, symbol).is_some_and(are_named)
        }),
    };
    uses_fields && has_plain_parameters(cx, id) && function.params.iter().enumerate().all(is_simple)
}
