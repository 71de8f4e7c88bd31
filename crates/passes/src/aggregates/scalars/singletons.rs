//! Part of `scalar-replacement`: the fields of an object that there is only one of become variables.
//!
//! ```js
//! var cpu = { pc: 0, a: 0 };                       var cpu = (pc = 0, a = 0, {});
//! function step(self) { self.a += self.pc++; }  →  function step(self) { a += pc++; }
//! ```
//!
//! **Sound** because the literal is evaluated once, each access to such a field can reach no other object, and the
//! object's fields are only accessed by name.
//!
//! **Pays** on an interpreter, where a variable is read several times as fast as a field. A JIT boxes the numbers in
//! variables.

use burnish_analysis::{RecordFamily, Role, Site, Within};
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::{Context, is_open};
use crate::rewrite::hoisting::Homes;

/// Engines limit the variables of one function.
const MOST_VARIABLES: usize = 4000;

pub fn run(cx: &mut Context<'_>) {
    let families = cx.heap_report.summary.records.extract_if(.., |family| family.is_singleton).collect::<Vec<_>>();
    if !cx.costs.promotes_singletons || families.is_empty() {
        return;
    }
    let (homes, mut counts) = (Homes::new(cx), FxHashMap::<FuncId, usize>::default());
    let (mut literals, mut accesses) = (Vec::new(), Vec::new());
    for family in &families {
        let Some((home, fields)) = plan(cx, &homes, family) else { continue };
        let (literal, count) = (&family.literals[0], counts.entry(home).or_default());
        if *count + fields.len() > MOST_VARIABLES
            || !cx.enter(literal.function)
            || !cx.rewrite(literal.expr, "made variables of the fields of {}")
        {
            continue;
        }
        *count += fields.len();
        let variables: Vec<(Atom, SymbolId)> =
            fields.into_iter().map(|name| (name, variable_for(cx, home, name))).collect();
        let by_name: FxHashMap<Atom, SymbolId> = variables.iter().copied().collect();
        let edit = |&(function, site): &(FuncId, Site)| {
            Some(((function, site.expr), *by_name.get(&name_at(cx, function, site))?))
        };
        accesses.extend(family.accesses.iter().filter_map(edit));
        literals.push(((literal.function, literal.expr), variables));
    }
    if !literals.is_empty() {
        cx.edit_each(accesses, |cx, access, &variable| promote_access(cx, access, variable));
        cx.edit_each(literals, |cx, literal, variables| promote_literal(cx, literal, variables));
        cx.facts.renamed_fields(std::iter::empty());
        cx.analyse(burnish_analysis::Analyses::prove_initialization);
    }
}

fn variable_for(cx: &mut Context<'_>, home: FuncId, field: Atom) -> SymbolId {
    let name =
        format!("the_{}", cx.program().atoms[field].replace(|letter: char| !letter.is_ascii_alphanumeric(), "_"));
    let name = cx.intern(&name);
    cx.variable_of(home, name)
}

fn name_at(cx: &Context<'_>, function: FuncId, site: Site) -> Atom {
    match cx.program().functions[function][site.expr].member() {
        Some(&Member { key: Key::Name(name), .. }) => name,
        _ => unreachable!("a record is accessed by name"),
    }
}

/// The function that gets the variables, and the fields that they stand for.
fn plan(cx: &Context<'_>, homes: &Homes, family: &RecordFamily) -> Option<(FuncId, Vec<Atom>)> {
    let (program, literal) = (cx.program(), &family.literals[0]);
    let Expr::Object(properties) = &program.functions[literal.function][literal.expr] else { return None };
    let can_hold = |&id: &FuncId| is_open(&program.functions[id]) && cx.bindings().runs_at_most_once(program, id);
    let home = homes.outward(cx, literal.function).filter(can_hold).last().filter(|_| cx.can_edit(literal.function))?;
    let mut staying: FxHashSet<Atom> = FxHashSet::default();
    for property in properties {
        match *property {
            Property::Value(Key::Name(_), value)
                if !shape::is_named_by_place(program, &program.functions[literal.function][value]) => {}
            Property::Value(Key::Name(name), _) | Property::Method(Key::Name(name), _) => _ = staying.insert(name),
            _ => return None,
        }
    }
    let mut busy = FxHashSet::default();
    for &(function, site) in &family.accesses {
        let (code, name) = (&program.functions[function], name_at(cx, function, site));
        let may_be_missing = code.type_of(code[site.expr].member()?.object).may_be(Kinds::NULLISH);
        let can_change = match code[site.expr] {
            // It would pass the object as `this`.
            Expr::Call(_) => false,
            // Such a store fails only after its value has been evaluated.
            Expr::Assign { op: AssignOp::Plain, value, .. } if may_be_missing => cx.model_of(function).can_drop(value),
            _ => true,
        };
        let is_editable = cx.can_edit(function) && !site.place.within.contains(Within::KEPT);
        if !can_change || !is_editable || !homes.outward(cx, function).any(|around| around == home) {
            staying.insert(name);
        }
        let repeats = site.place.loops > 0 || !cx.bindings().runs_at_most_once(program, function);
        busy.extend(
            (repeats && (site.role != Role::Unused || !matches!(code[site.expr], Expr::Member(_)))).then_some(name),
        );
    }
    let fields: Vec<Atom> =
        literal.accessed.iter().copied().filter(|it| busy.contains(it) && !staying.contains(it)).collect();
    (!fields.is_empty()).then_some((home, fields))
}

fn promote_access(cx: &mut Context<'_>, access: ExprId, variable: SymbolId) {
    let (member, facts) = (*cx[access].member().expect("it is an access"), cx.function().heap_facts(access));
    let (ty, name) = (cx.type_of(access), Name::Local(Local { symbol: variable, early: true }));
    let receiver = if cx.type_of(member.object).may_be(Kinds::NULLISH) { check(cx, member) } else { member.object };
    let promoted = match cx[access].clone() {
        Expr::Assign { op, value, .. } => Expr::Assign { op, target: Target::Name(name), value },
        Expr::Update { op, prefix, .. } => Expr::Update { op, prefix, target: Target::Name(name) },
        _ => Expr::Name(name),
    };
    let (promoted, old) = (cx.typed(promoted, ty), cx.function().old_type(access));
    cx.function_mut().set_old_type(promoted, old);
    cx.function_mut().set_heap_facts(promoted, HeapFacts::default().with_value_of(facts));
    cx.replace_with_sequence(access, vec![receiver, promoted]);
}

/// The nullish check of an access: `object || object.key`, which throws as the access would have, and otherwise looks
/// nothing up. If `object` cannot be repeated, just `object.key`.
fn check(cx: &mut Context<'_>, member: Member) -> ExprId {
    let load = cx.expr(Expr::Member(member));
    cx.prove(load, Proved::PLAIN | Proved::CONSTANT);
    let again @ (Expr::Name(_) | Expr::This { .. }) = cx[member.object].clone() else { return load };
    let again = cx.expr(again);
    cx.expr(Expr::Logical(LogicalOp::Or, again, load))
}

fn promote_literal(cx: &mut Context<'_>, literal: ExprId, variables: &[(Atom, SymbolId)]) {
    let Expr::Object(properties) = cx[literal].clone() else { unreachable!("it is a literal") };
    let (mut unset, mut kept, mut waiting) =
        (variables.iter().copied().collect::<FxHashMap<_, _>>(), Vec::new(), Vec::new());
    let all = unset.clone();
    for property in properties {
        match property {
            Property::Value(Key::Name(name), value) if let Some(&variable) = all.get(&name) => {
                unset.remove(&name);
                waiting.push(cx.store(variable, value));
            }
            Property::Value(key, value) => {
                waiting.push(value);
                kept.push(Property::Value(key, cx.sequence(std::mem::take(&mut waiting))));
            }
            method => kept.push(method),
        }
    }
    for &(_, variable) in variables.iter().filter(|entry| unset.contains_key(&entry.0)) {
        let nothing = cx.expr(Expr::UNDEFINED);
        waiting.push(cx.store(variable, nothing));
    }
    // The last stores must come after the values that stay, so they go in a field that nothing reads.
    if !waiting.is_empty() && kept.iter().any(|property| matches!(property, Property::Value(..))) {
        kept.push(Property::Value(Key::Name(variables[0].0), cx.sequence(std::mem::take(&mut waiting))));
    }
    waiting.push(cx.expr(Expr::Object(kept)));
    cx.replace_with_sequence(literal, waiting);
}
