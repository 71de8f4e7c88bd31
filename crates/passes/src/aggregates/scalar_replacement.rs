//! `scalar-replacement`: an object or array that only its own function looks into becomes one variable for each field.
//!
//! ```js
//! p = { x: a, y: b };              x = a; y = b;
//! if (flip) p.x = -p.x;       →    if (flip) x = -x;
//! return p.x * p.y;                return x * y;
//! ```
//!
//! **Sound** because the variable is private, is only given new objects of plain data, and is only used to read or
//! write a known field, so no other code ever has the object. A field that a literal lacks is one that no prototype has.
//!
//! **Pays** by the allocation, and by a load or store at each use.

use burnish_analysis::builtins::Builtin;
use burnish_analysis::{Definition, Role, Stored};
use burnish_ir::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::context::Context;
use burnish_ir::shape::*;

const MOST_FIELDS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Name(Atom),
    Index(u32),
}

/// The uses of one variable that could be rewritten.
#[derive(Default)]
struct Uses {
    /// Each store, and the expressions whose value it may store.
    stores: Vec<(ExprId, Vec<ExprId>)>,
    accesses: Vec<(ExprId, Field)>,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() {
        return;
    }
    name_short_lived(cx);
    cx.commit();
    settle_lengths(cx);
    cx.commit();
    let mut candidates: FxHashMap<SymbolId, Uses> = FxHashMap::default();
    for site in cx.sites().filter(|site| site.role == Role::Unused && site.place.is_open()) {
        if let Some((Local { symbol, .. }, value)) = store_in(cx.function(), site.expr)
            && cx.symbol(symbol).kind == SymbolKind::Var
            && cx.type_of(value).may_be(Kinds::ANY_OBJECT)
            && cx.model().is_private(symbol)
        {
            let mut sources = Vec::new();
            outcomes(cx.function(), value, &mut sources);
            candidates.entry(symbol).or_default().stores.push((site.expr, sources));
        }
    }
    candidates.retain(|_, uses| uses.sources().any(|source| own_fields(cx, source).is_some()));
    if candidates.is_empty() {
        return;
    }
    for site in cx.sites().filter(|site| site.place.is_open()) {
        if let Some((symbol, field)) = field_access(cx, cx.id(), site.expr) {
            candidates.entry(symbol).and_modify(|uses| uses.accesses.push((site.expr, field)));
        }
    }
    let mut candidates: Vec<(SymbolId, Uses)> = candidates.into_iter().collect();
    candidates.sort_unstable_by_key(|&(symbol, _)| symbol);
    let plans: Vec<_> = candidates
        .into_iter()
        .filter_map(|(symbol, uses)| Some((fields_of(cx, symbol, &uses)?, symbol, uses)))
        .collect();
    // An access can also be the source of another variable, so all accesses are changed before any source moves.
    let mut stores = Vec::new();
    for (fields, symbol, uses) in plans {
        if cx.rewrite(uses.stores[0].0, "replaced the object in {} by variables") {
            let variables = replace_accesses(cx, symbol, fields, &uses.accesses);
            stores.extend(uses.stores.into_iter().map(|store| (store, variables.clone())));
        }
    }
    for ((store, sources), variables) in stores {
        sources.into_iter().for_each(|source| replace_source(cx, source, &variables));
        let (_, value) = store_in(cx.function(), store).expect("checked before");
        cx.replace_with(store, value);
    }
}

impl Uses {
    fn sources(&self) -> impl Iterator<Item = ExprId> {
        self.stores.iter().flat_map(|(_, sources)| sources).copied()
    }
}

/// `({ x: a }).x` becomes `(t = { x: a }, t.x)`.
fn name_short_lived(cx: &mut Context<'_>) {
    for site in cx.sites().filter(|site| site.place.is_open()) {
        let Expr::Member(member @ Member { object, .. }) = cx[site.expr] else { continue };
        let Some(field) = field_named(cx.function(), member.key).filter(|_| cx[object].symbol().is_none()) else {
            continue;
        };
        let mut sources = Vec::new();
        outcomes(cx.function(), object, &mut sources);
        let has_field = |source: ExprId| own_fields(cx, source).is_some_and(|fields| fields.contains(&field));
        if sources.into_iter().all(has_field) && cx.rewrite(site.expr, "named the object of {}") {
            let (store, _) = cx.spill(object);
            let read = cx.detach(site.expr);
            cx.replace_with_sequence(site.expr, vec![store, read]);
        }
    }
}

/// Folds the length of an array literal that is only read, so that a loop over it can be unrolled.
fn settle_lengths(cx: &mut Context<'_>) {
    let mut loads: FxHashMap<SymbolId, (u32, Vec<ExprId>)> = FxHashMap::default();
    for site in cx.sites() {
        if let Expr::Member(Member { object, key }) = cx[site.expr]
            && let Expr::Name(Name::Local(Local { symbol, early: false })) = cx[object]
            && cx.type_of(object).is(Kinds::ARRAY)
        {
            let (count, lengths) = loads.entry(symbol).or_default();
            lengths.extend((key == Key::Name(Atom::LENGTH)).then_some(site.expr));
            let is_element =
                matches!(key, Key::Computed(index) if cx.model().is_index(cx.type_of(index), Builtin::ARRAY_PROTOTYPE));
            *count += u32::from(is_element || key == Key::Name(Atom::LENGTH));
        }
    }
    let mut folds = Vec::new();
    for (symbol, (count, lengths)) in loads {
        if let Some(Definition { stores: Stored::Expr(literal), leaks: false, .. }) =
            cx.bindings().only_definition(cx.program(), symbol)
            && cx.model().is_private(symbol)
            && cx.usage(symbol).reads == count
            && let Some(elements) = dense_elements(cx.function(), literal)
        {
            folds.extend(lengths.into_iter().map(|length| (length, elements.len())));
        }
    }
    folds.sort_unstable();
    for (length, count) in folds {
        if cx.rewrite(length, "folded {}") {
            cx.replace(length, Expr::Literal((count as f64).into()));
        }
    }
}

/// The fields of an object that is made right here, by a literal or by a class that only stores its arguments.
fn own_fields(cx: &Context<'_>, source: ExprId) -> Option<SmallVec<[Field; 4]>> {
    match cx[source] {
        Expr::New(_) => {
            Some(cx.model().record_fields(source)?.into_iter().map(|(name, _)| Field::Name(name)).collect())
        }
        _ => Some(entries(cx.function(), source)?.into_iter().map(|(field, _)| field).collect()),
    }
}

fn field_named(code: &Function, key: Key) -> Option<Field> {
    match key {
        Key::Name(name) => Some(Field::Name(name)),
        Key::Computed(index) => Some(Field::Index(code[index].literal()?.as_array_index()?)),
        Key::Private(_) => None,
    }
}

/// The fields and values of a literal of plain data.
pub fn entries(code: &Function, literal: ExprId) -> Option<SmallVec<[(Field, ExprId); 4]>> {
    match &code[literal] {
        Expr::Object(properties) if properties.len() <= MOST_FIELDS => {
            let entry = |property: &Property| match *property {
                Property::Value(Key::Name(name), value) if !matches!(code[value], Expr::Class(_)) => {
                    Some((Field::Name(name), value))
                }
                _ => None,
            };
            properties.iter().map(entry).collect()
        }
        _ => {
            let items = dense_elements(code, literal).filter(|items| items.len() <= MOST_FIELDS)?;
            Some((0..).map(Field::Index).zip(items.iter().copied()).collect())
        }
    }
}

/// The variable and the field that an expression reads or writes. A call would hand the object on as `this`.
pub fn field_access(cx: &Context<'_>, function: FuncId, expr: ExprId) -> Option<(SymbolId, Field)> {
    let code = &cx.program().functions[function];
    let member = code[expr].member().filter(|_| !matches!(code[expr], Expr::Call(_)))?;
    let Expr::Name(Name::Local(Local { symbol, early: false })) = code[member.object] else { return None };
    Some((symbol, field_named(code, member.key)?))
}

/// The fields that are used, if the variable can be replaced by them.
fn fields_of(cx: &mut Context<'_>, symbol: SymbolId, uses: &Uses) -> Option<Vec<Field>> {
    let usage = cx.usage(symbol);
    if usage.reads as usize != uses.accesses.len() || usage.writes as usize != uses.stores.len() {
        return None;
    }
    // In `o.x = (o = {}, 1)` the store goes to the object before.
    let rebinds = |access: ExprId| matches!(cx[access], Expr::Assign { value, .. } if cx.model().of(value).writes.contains(&symbol));
    let mut fields = Vec::new();
    for &(access, field) in &uses.accesses {
        if rebinds(access) || fields.len() > MOST_FIELDS {
            return None;
        }
        fields.extend((!fields.contains(&field)).then_some(field));
    }
    // An object from elsewhere is as good as a copy of its fields, if they never change.
    let are_constant =
        uses.accesses.iter().all(|&(access, _)| cx.function().is_proved(access, Proved::PLAIN | Proved::CONSTANT));
    let is_absent = |source: ExprId, field: Field| {
        let is_index = |name: Atom| cx.program().atoms[name].starts_with(|first: char| first.is_ascii_digit());
        matches!((&cx[source], field), (Expr::Object(_), Field::Name(name)) if cx.model().is_unclaimed_key(name) && !is_index(name))
    };
    let is_sound = |source: ExprId| match own_fields(cx, source) {
        Some(own) => fields.iter().all(|&field| own.contains(&field) || is_absent(source, field)),
        None => are_constant && cx.type_of(source).is(Kinds::ANY_OBJECT) && cx[source].symbol() != Some(symbol),
    };
    uses.sources().all(is_sound).then_some(fields)
}

fn replace_accesses(
    cx: &mut Context<'_>,
    symbol: SymbolId,
    fields: Vec<Field>,
    accesses: &[(ExprId, Field)],
) -> Vec<(Field, SymbolId)> {
    let name = cx.symbol(symbol).name;
    let variables: Vec<(Field, SymbolId)> = fields.into_iter().map(|field| (field, cx.temporary(name))).collect();
    for &(access, field) in accesses {
        let variable =
            Name::initialized(variables.iter().find(|entry| entry.0 == field).expect("every field is listed").1);
        match &mut cx[access] {
            Expr::Assign { target, .. } | Expr::Update { target, .. } => *target = Target::Name(variable),
            read => *read = Expr::Name(variable),
        }
    }
    variables
}

/// Makes a source store its fields in the variables. The values may read those, so all are worked out first.
fn replace_source(cx: &mut Context<'_>, source: ExprId, variables: &[(Field, SymbolId)]) {
    let mut steps = Vec::new();
    let mut hold = |cx: &mut Context<'_>, value: ExprId| {
        let held = cx.temporary_for(value);
        steps.push(cx.store(held, value));
        held
    };
    let values: Vec<(Field, Expr)> =
        if let (Expr::New(new), Some(fields)) = (&cx[source], cx.model().record_fields(source)) {
            let operands: Vec<SymbolId> =
                [&[new.callee], &new.args[..]].concat().into_iter().map(|operand| hold(cx, operand)).collect();
            let argument = |position: usize| {
                operands.get(position + 1).map_or(Expr::UNDEFINED, |&held| Expr::Name(Name::initialized(held)))
            };
            fields
                .into_iter()
                .map(|(name, value)| (Field::Name(name), value.map_or_else(Expr::Literal, argument)))
                .collect()
        } else if let Some(entries) = entries(cx.function(), source) {
            entries.into_iter().map(|(field, value)| (field, Expr::Name(Name::initialized(hold(cx, value))))).collect()
        } else {
            let value = cx.detach(source);
            let held = hold(cx, value);
            let load = |&(field, _): &(Field, SymbolId)| {
                let key = match field {
                    Field::Name(name) => Key::Name(name),
                    Field::Index(index) => Key::Computed(cx.literal(f64::from(index))),
                };
                (field, Expr::Member(Member { object: cx.read(held), key }))
            };
            variables.iter().map(load).collect()
        };
    for &(field, variable) in variables {
        let value =
            cx.expr(values.iter().rfind(|entry| entry.0 == field).map_or(Expr::UNDEFINED, |entry| entry.1.clone()));
        steps.push(cx.store(variable, value));
    }
    cx.replace_with_sequence(source, steps);
}
