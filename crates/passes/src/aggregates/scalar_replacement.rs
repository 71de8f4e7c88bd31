//! `scalar-replacement`: an object or array that only its own function looks into becomes one variable for each field.
//!
//! ```js
//! p = { x: a, y: b };              x = a; y = b;
//! if (flip) p.x = -p.x;       →    if (flip) x = -x;
//! return p.x * p.y;                return x * y;
//! ```
//!
//! **Sound** because the variable is private, is only given literals of plain data, and is only used to read or write
//! a known field, so no other code ever has the object. A field that a literal lacks is one that no prototype has.
//!
//! **Pays** by the allocation, and by a load or store at each use.

use burnish_analysis::Role;
use burnish_ir::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::context::Context;
use crate::rewrite::shape::*;

const MOST_FIELDS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Name(Atom),
    Index(u32),
}

/// The uses of one variable that could be rewritten.
#[derive(Default)]
struct Uses {
    /// Each store, and the literals that it may store.
    stores: Vec<(ExprId, Vec<ExprId>)>,
    accesses: Vec<(ExprId, Field)>,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() {
        return;
    }
    let mut candidates: FxHashMap<SymbolId, Uses> = FxHashMap::default();
    for site in cx.sites().filter(|site| site.role == Role::Unused && site.place.is_open()) {
        if let Some((Local { symbol, .. }, value)) = store_in(cx.function(), site.expr)
            && matches!(cx[value], Expr::Object(_) | Expr::Array(_) | Expr::Conditional { .. } | Expr::Sequence(_))
            && cx.symbol(symbol).kind == SymbolKind::Var
            && cx.model().is_private(symbol)
        {
            let mut literals = Vec::new();
            outcomes(cx.function(), value, &mut literals);
            if literals.iter().all(|&literal| entries(cx.function(), literal).is_some()) {
                candidates.entry(symbol).or_default().stores.push((site.expr, literals));
            }
        }
    }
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
    for (fields, symbol, uses) in plans {
        if cx.rewrite(uses.stores[0].0, "replaced the object in {} by variables") {
            replace(cx, symbol, &fields, uses);
        }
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
    let field = match member.key {
        Key::Name(name) => Field::Name(name),
        Key::Computed(index) => Field::Index(code[index].literal()?.as_array_index()?),
        Key::Private(_) => return None,
    };
    Some((symbol, field))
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
    let is_sound = |literal: ExprId, field: Field| {
        let is_own =
            entries(cx.function(), literal).is_some_and(|entries| entries.iter().any(|entry| entry.0 == field));
        let is_index = |name: Atom| cx.program().atoms[name].starts_with(|first: char| first.is_ascii_digit());
        is_own
            || matches!((&cx[literal], field), (Expr::Object(_), Field::Name(name)) if cx.model().is_unclaimed_key(name) && !is_index(name))
    };
    let literals = uses.stores.iter().flat_map(|(_, literals)| literals);
    literals.into_iter().all(|&literal| fields.iter().all(|&field| is_sound(literal, field))).then_some(fields)
}

fn replace(cx: &mut Context<'_>, symbol: SymbolId, fields: &[Field], uses: Uses) {
    let name = cx.symbol(symbol).name;
    let variables: Vec<SymbolId> = fields.iter().map(|_| cx.temporary(name)).collect();
    for (access, field) in uses.accesses {
        let variable = Name::initialized(
            variables[fields.iter().position(|&known| known == field).expect("every field is listed")],
        );
        match &mut cx[access] {
            Expr::Assign { target, .. } | Expr::Update { target, .. } => *target = Target::Name(variable),
            read => *read = Expr::Name(variable),
        }
    }
    for (store, literals) in uses.stores {
        for literal in literals {
            // The values may read the fields that they are about to replace, so all are worked out first.
            let (mut steps, mut values) = (Vec::new(), vec![None; fields.len()]);
            for (field, value) in entries(cx.function(), literal).expect("checked before") {
                let held = cx.temporary(name);
                steps.push(cx.store(held, value));
                fields
                    .iter()
                    .position(|&known| known == field)
                    .into_iter()
                    .for_each(|index| values[index] = Some(held));
            }
            for (&variable, held) in variables.iter().zip(values) {
                let value = if let Some(held) = held { cx.read(held) } else { cx.expr(Expr::UNDEFINED) };
                steps.push(cx.store(variable, value));
            }
            cx.replace_with_sequence(literal, steps);
        }
        let (_, value) = store_in(cx.function(), store).expect("checked before");
        cx.replace_with(store, value);
    }
}
