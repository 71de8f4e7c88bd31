//! Finds all that a function does with an uncaptured variable that is given new objects.

use burnish_analysis::{Role, Site};
use burnish_ir::shape::*;
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::aggregates::records::{Field, field_named, own_fields};
use crate::context::Context;

/// How many copies from one variable to the next are followed back to a new object.
const LONGEST_CHAIN: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// An object that is made in place.
    Fresh,
    /// `null` or `undefined`.
    Missing,
    /// Any other value, such as an object that was made elsewhere.
    Foreign,
}

pub struct Access {
    pub expr: ExprId,
    pub object: ExprId,
    pub field: Field,
    /// The variable may hold no object there.
    pub may_fail: bool,
}

pub struct Uses {
    pub symbol: SymbolId,
    pub stores: Vec<Site>,
    /// The expressions whose values the stores may store.
    sources: Vec<(ExprId, Source)>,
    /// Some source may be `null` or `undefined`.
    may_be_missing: bool,
    pub accesses: Vec<Access>,
    /// The reads that only ask whether there is an object.
    pub tests: Vec<ExprId>,
    /// The other reads.
    pub escapes: Vec<Site>,
}

impl Uses {
    pub fn sources(&self) -> impl Iterator<Item = (ExprId, Source)> {
        self.sources.iter().copied()
    }

    pub fn fresh(&self) -> impl Iterator<Item = ExprId> {
        self.sources().filter(|source| source.1 == Source::Fresh).map(|source| source.0)
    }
}

/// The variables that are given a new object, directly or by a copy, and whose stores are all plain statements.
pub fn find(cx: &Context<'_>) -> Vec<Uses> {
    let mut found = stores(cx);
    if found.is_empty() {
        return Vec::new();
    }
    let (mut classified, mut closures) = (FxHashSet::default(), FxHashMap::default());
    // Parents come before their operands, so `o.x` is classified before the read of `o` in it.
    for site in cx.sites().rev().filter(|site| site.place.is_open()) {
        let expr = &cx[site.expr];
        if let Some(uses) = expr.symbol().and_then(|symbol| found.get_mut(&symbol)) {
            match site.role {
                _ if classified.contains(&site.expr) => {}
                Role::Value => uses.escapes.push(site),
                Role::Test | Role::Unused => uses.tests.push(site.expr),
            }
        } else if let Some(&Member { object, key }) = expr.member()
            && let Expr::Name(Name::Local(Local { symbol, early })) = cx[object]
            && let Some(uses) = found.get_mut(&symbol)
            && let Some(field) = field_named(cx.function(), key)
            && (!matches!(expr, Expr::Call(_))
                || *closures.entry((symbol, field)).or_insert_with(|| super::plan::calls_closure(cx, uses, field)))
        {
            let may_fail = early || (uses.may_be_missing && cx.type_of(object).may_be(Kinds::NULLISH));
            uses.accesses.push(Access { expr: site.expr, object, field, may_fail });
            classified.insert(object);
        } else if let &Expr::Binary(op, left, right) = expr
            && op.is_equality()
            && matches!(cx[right].literal(), Some(Value::Null | Value::Undefined))
            && let Some(uses) = cx[left].symbol().and_then(|symbol| found.get_mut(&symbol))
        {
            uses.tests.push(left);
            classified.insert(left);
        }
    }
    let is_complete = |uses: &Uses| {
        cx.usage(uses.symbol).reads as usize == uses.accesses.len() + uses.tests.len() + uses.escapes.len()
    };
    let mut found: Vec<Uses> = found.into_values().filter(is_complete).collect();
    found.sort_unstable_by_key(|uses| uses.symbol);
    found.iter_mut().for_each(|uses| uses.accesses.reverse());
    found
}

fn stores(cx: &Context<'_>) -> FxHashMap<SymbolId, Uses> {
    let mut found: FxHashMap<SymbolId, Uses> = FxHashMap::default();
    let mut values = Vec::new();
    let mut stores_fresh = |expr: ExprId| {
        let Some((local, value)) = store_in(cx.function(), expr) else { return false };
        outcomes(cx.function(), value, &mut values);
        let is_fresh = values.iter().any(|&it| matches!(cx[it], Expr::Object(_) | Expr::Array(_) | Expr::New(_)));
        values.clear();
        is_fresh && cx.model().is_private(local.symbol)
    };
    if !cx.census().outline.exprs.iter().any(|site| site.role == Role::Unused && stores_fresh(site.expr)) {
        return found;
    }
    for site in cx.sites().filter(|site| site.role == Role::Unused && site.place.is_open()) {
        if let Some((Local { symbol, .. }, value)) = store_in(cx.function(), site.expr)
            && cx.symbol(symbol).kind == SymbolKind::Var
            && cx.type_of(value).may_be(Kinds::ANY_OBJECT | Kinds::NULLISH)
            && cx.model().is_private(symbol)
        {
            let uses = found.entry(symbol).or_insert_with(|| Uses {
                symbol,
                stores: Vec::new(),
                sources: Vec::new(),
                may_be_missing: false,
                accesses: Vec::new(),
                tests: Vec::new(),
                escapes: Vec::new(),
            });
            outcomes(cx.function(), value, &mut values);
            uses.stores.push(site);
            for source in values.drain(..) {
                let kind = kind_of(cx, source);
                uses.may_be_missing |= kind != Source::Fresh && cx.type_of(source).may_be(Kinds::NULLISH);
                uses.sources.push((source, kind));
            }
        }
    }
    found.retain(|&symbol, uses| cx.usage(symbol).writes as usize == uses.stores.len());
    let mut given: FxHashSet<SymbolId> =
        found.values().filter(|uses| uses.fresh().next().is_some()).map(|uses| uses.symbol).collect();
    for _ in 0..LONGEST_CHAIN {
        let is_copy = |(source, _): (ExprId, Source)| cx[source].symbol().is_some_and(|symbol| given.contains(&symbol));
        let copies: Vec<SymbolId> =
            found.values().filter(|uses| uses.sources().any(is_copy)).map(|uses| uses.symbol).collect();
        given.extend(copies);
    }
    found.retain(|symbol, _| given.contains(symbol));
    found
}

fn kind_of(cx: &Context<'_>, source: ExprId) -> Source {
    if own_fields(cx, source).is_some() {
        Source::Fresh
    } else if matches!(cx[source].literal(), Some(Value::Null | Value::Undefined)) {
        Source::Missing
    } else {
        Source::Foreign
    }
}
