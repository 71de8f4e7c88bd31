//! Part of `layout-specialization`: objects whose fields are only ever accessed by name get a fixed slot for each field.
//! They become arrays, or objects that all have the same keys in the same order.
//!
//! ```js
//! node = { key, next: null };        node = [key, null];   or   node = { $0: key, $1: null };
//! while (node.next) …           →    while (node[1]) …          while (node.$1) …
//! ```
//!
//! [`rename`] first gives the fields names that no other object has, while the heap analysis is fresh. Other passes go
//! on treating them as fields. [`lower`] turns those names into slots last of all.
//!
//! **Sound** because no access to such an object can reach an object outside its family of literals, and no code lists
//! its keys, converts it or asks whether it is an array.
//!
//! **Pays** on QuickJS, which builds the shape of an object key by key, and makes an array three times as fast. Hermes
//! caches one shape for each name in a function, so there every access to a family of one shape is a hit.

use std::rc::Rc;

use burnish_analysis::{RecordFamily, Role, Within};
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::costs::Records;
use crate::context::{Context, Slot};

/// A literal that would have more unused slots than this beside each used one stays an object.
const MOST_PADDING: usize = 3;

pub fn rename(cx: &mut Context<'_>) {
    let families = std::mem::take(&mut cx.heap_report.summary.records);
    let (mut literals, mut accesses, mut key_count) = (Vec::new(), Vec::new(), 0);
    for family in families.iter().filter(|_| cx.costs.records != Records::AsWritten).collect::<Vec<_>>() {
        let Some(slots) = plan(cx, family) else { continue };
        if !cx.enter(family.literals[0].function)
            || !cx.rewrite(family.literals[0].expr, "gave the fields of {} fixed slots")
        {
            continue;
        }
        let mut names = Vec::new();
        for &(name, index) in &slots {
            let text = cx.program().atoms[name].to_owned();
            names.push((name, cx.unused_field(&text), index));
        }
        let keys = (cx.costs.records == Records::OneShape).then(|| {
            let width = slots.iter().map(|slot| slot.1 + 1).max().unwrap_or(0);
            (0..width).map(|_| short_key(cx, &mut key_count)).collect::<Rc<[Atom]>>()
        });
        cx.slots.extend(names.iter().map(|&(_, new, index)| (new, Slot { index, keys: keys.clone() })));
        let check = cx.unused_field("check");
        cx.slots.insert(check, Slot { index: 0, keys });
        let renamed = Rc::new(names.into_iter().map(|(old, new, _)| (old, new)).collect::<FxHashMap<_, _>>());
        literals.extend(family.literals.iter().map(|it| ((it.function, it.expr), (renamed.clone(), &it.accessed))));
        accesses
            .extend(family.accesses.iter().map(|&(function, site)| ((function, site.expr), (renamed.clone(), check))));
    }
    if literals.is_empty() {
        return;
    }
    cx.edit_each(accesses, |cx, access, (renamed, check)| {
        // A load of a name that no literal has only checks its object.
        if let Some(Member { key: Key::Name(name), .. }) = cx[access].member_mut() {
            *name = renamed.get(name).copied().unwrap_or(*check);
        }
    });
    cx.edit_each(literals, |cx, literal, (renamed, accessed)| {
        let mut fields = fields_of(cx.function(), literal).expect("it was planned so");
        let missing: Vec<Atom> =
            accessed.iter().copied().filter(|name| fields.iter().all(|it| it.0 != *name)).collect();
        fields.extend(missing.into_iter().map(|name| (name, cx.expr(Expr::UNDEFINED))));
        cx[literal] = Expr::Object(
            fields.into_iter().map(|(name, value)| Property::Value(Key::Name(renamed[&name]), value)).collect(),
        );
    });
    cx.facts.renamed_fields(std::iter::empty());
}

/// The next of the keys `$0`, `$1` and so on. No other family has it, so none takes over its inline cache.
fn short_key(cx: &mut Context<'_>, count: &mut u32) -> Atom {
    *count += 1;
    cx.intern(&format!("${:x}", *count - 1))
}

fn fields_of(code: &Function, literal: ExprId) -> Option<Vec<(Atom, ExprId)>> {
    let Expr::Object(properties) = &code[literal] else { return None };
    let field =
        |it: &Property| if let Property::Value(Key::Name(name), value) = *it { Some((name, value)) } else { None };
    properties.iter().map(field).collect()
}

/// A slot for each name. Two names share one unless some object has both.
fn plan(cx: &Context<'_>, family: &RecordFamily) -> Option<Vec<(Atom, u32)>> {
    let mut objects: Vec<Vec<Atom>> = Vec::new();
    for literal in &family.literals {
        let code = &cx.program().functions[literal.function];
        let fields = fields_of(code, literal.expr).filter(|_| cx.can_edit(literal.function))?;
        if fields.iter().any(|field| shape::is_named_by_place(cx.program(), &code[field.1])) {
            return None;
        }
        let mut names: Vec<Atom> = fields.iter().map(|field| field.0).collect();
        names.extend(literal.accessed.iter().filter(|name| fields.iter().all(|field| field.0 != **name)));
        objects.push(names);
    }
    let is_editable = |&(function, site): &(FuncId, burnish_analysis::Site)| {
        cx.can_edit(function) && !site.place.within.contains(Within::KEPT)
    };
    if !family.accesses.iter().all(is_editable) || objects.iter().any(Vec::is_empty) {
        return None;
    }
    objects.sort_by_key(Vec::len);
    objects.dedup();
    let (mut slots, mut order) = (FxHashMap::<Atom, u32>::default(), Vec::new());
    for &name in objects.iter().flatten() {
        if !slots.contains_key(&name) {
            let fellows = objects.iter().filter(|names| names.contains(&name)).flatten();
            let taken: FxHashSet<u32> = fellows.filter_map(|fellow| slots.get(fellow).copied()).collect();
            let slot = (0..).find(|slot| !taken.contains(slot))?;
            slots.insert(name, slot);
            order.push((name, slot));
        }
    }
    let widest = slots.values().copied().max().filter(|_| cx.costs.records == Records::OneShape);
    let is_dense = |names: &Vec<Atom>| {
        names.iter().all(|name| (widest.unwrap_or(slots[name]) as usize) < names.len() * (MOST_PADDING + 1))
    };
    objects.iter().all(is_dense).then_some(order)
}

/// Turns the renamed fields into indices. This runs last, since the recorded types say that these objects are not
/// arrays.
pub fn lower(cx: &mut Context<'_>) {
    let slots = std::mem::take(&mut cx.slots);
    if slots.is_empty() {
        return;
    }
    cx.edit_every_function(|cx| {
        for site in cx.census().outline.clone().exprs.iter() {
            let span = cx.span_of(site.expr);
            cx.at(span);
            if let Some(&Member { object, key: Key::Name(name) }) = cx[site.expr].member()
                && let Some(Slot { index, keys }) = slots.get(&name)
            {
                let key = match keys {
                    Some(keys) => Key::Name(keys[*index as usize]),
                    None => Key::Computed(cx.literal(f64::from(*index))),
                };
                *cx[site.expr].member_mut().expect("it is an access") = Member { object, key };
                // A load that only checks its object now reads the first slot, which may well change.
                if site.role == Role::Unused {
                    let facts = cx.function().heap_facts(site.expr);
                    let proved = facts.proved - Proved::CONSTANT;
                    cx.function_mut().set_heap_facts(site.expr, HeapFacts { proved, ..facts });
                }
            } else if let Some(fields) = fields_of(cx.function(), site.expr)
                && let Some(Slot { keys, .. }) = fields.first().and_then(|field| slots.get(&field.0))
            {
                let elements = fields.into_iter().map(|(name, value)| (slots[&name].index, value)).collect();
                lower_literal(cx, site.expr, elements, keys.as_deref(), cx.is_open() && site.place.is_open());
            }
        }
    });
}

fn lower_literal(
    cx: &mut Context<'_>,
    literal: ExprId,
    mut elements: Vec<(u32, ExprId)>,
    keys: Option<&[Atom]>,
    has_variables: bool,
) {
    let is_fixed = |cx: &Context<'_>, value: ExprId| cx[value].literal().is_some();
    let varying = || elements.iter().filter(|element| !is_fixed(cx, element.1));
    let are_reads = varying().all(|it| matches!(cx[it.1], Expr::Name(Name::Local(Local { early: false, .. }))));
    let mut steps = Vec::new();
    // `{ x: f(), x: 1 }` still calls `f`.
    let repeats_a_key = elements.iter().map(|element| element.0).collect::<FxHashSet<u32>>().len() < elements.len();
    if !are_reads && (repeats_a_key || !varying().is_sorted_by(|a, b| a.0 < b.0)) {
        if !has_variables {
            // An object with the keys in another order does as well, if more slowly.
            let property = |(slot, value): (u32, ExprId)| {
                let key = keys.map_or_else(|| cx.intern(&slot.to_string()), |keys| keys[slot as usize]);
                Property::Value(Key::Name(key), value)
            };
            return cx[literal] = Expr::Object(elements.into_iter().map(property).collect());
        }
        for element in &mut elements {
            if !is_fixed(cx, element.1) {
                let held = cx.hold(element.1, &mut steps);
                element.1 = cx.again(held);
            }
        }
    }
    let used = elements.iter().map(|element| element.0 as usize + 1).max().unwrap_or(0);
    let mut items = vec![None; keys.map_or(used, <[Atom]>::len)];
    elements.into_iter().for_each(|(slot, value)| items[slot as usize] = Some(value));
    let items = items.into_iter().map(|item| item.unwrap_or_else(|| cx.expr(Expr::UNDEFINED)));
    let record = match keys {
        Some(keys) => {
            Expr::Object(keys.iter().zip(items).map(|(&key, it)| Property::Value(Key::Name(key), it)).collect())
        }
        None => Expr::Array(items.collect()),
    };
    steps.push(cx.expr(record));
    cx.replace_with_sequence(literal, steps);
}
