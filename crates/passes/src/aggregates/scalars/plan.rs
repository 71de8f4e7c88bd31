//! Whether a variable can be replaced by its fields, and whether that pays.

use burnish_analysis::Site;
use burnish_analysis::builtins::Builtin;
use burnish_ir::shape::*;
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::uses::{Access, Source, Uses};
use crate::aggregates::records::{Field, Layout, MOST_FIELDS, is_detachable, own_fields};
use crate::context::Context;

/// The object is written out at each place where it escapes.
const MOST_ESCAPES: usize = 3;
/// How many statements after a store are searched for an escape, and how large each may be.
const FARTHEST_ESCAPE: usize = 24;
const LARGEST_STATEMENT: u32 = 1000;

/// The block and the index of each expression statement and `return`, by its expression.
pub type Positions = FxHashMap<ExprId, (BlockId, usize)>;

pub fn positions(cx: &Context<'_>) -> Positions {
    let mut positions = Positions::default();
    for site in &cx.census().outline.blocks {
        for (index, &stmt) in cx[site.block].iter().enumerate() {
            if let Stmt::Expr(expr) | Stmt::Return(Some(expr)) = cx[stmt] {
                positions.insert(expr, (site.block, index));
            }
        }
    }
    positions
}

pub struct Plan {
    pub uses: Uses,
    pub fields: Vec<Field>,
    /// What all the new objects look like, if they are ever made.
    pub layout: Option<Layout>,
}

impl Plan {
    pub fn of(cx: &Context<'_>, uses: Uses, positions: &Positions) -> Option<Self> {
        let layout = if uses.escapes.is_empty() { None } else { Some(sinkable_layout(cx, &uses, positions)?) };
        let mut fields = layout.as_ref().map(Layout::fields).unwrap_or_default();
        let used = FieldUse::all(cx, &uses)?;
        for &FieldUse { field, .. } in &used {
            fields.extend((!fields.contains(&field)).then_some(field));
        }
        let can_rewrite = fields.len() <= MOST_FIELDS + 1
            && uses.accesses.iter().all(|access| can_rewrite(cx, &uses, access))
            && used.iter().all(|field| field.fits_a_variable(cx, &uses));
        if !can_rewrite {
            return None;
        }
        let are_constant = are_constant(cx, &uses);
        // An object from elsewhere is as good as a copy of its fields, if they never change.
        let is_sound = |(source, kind): (ExprId, Source)| match kind {
            Source::Fresh => used.iter().all(|field| is_accounted_for(cx, source, field)),
            Source::Missing => true,
            Source::Foreign => {
                are_constant
                    && cx.model().is_non_escaping_object(source)
                    && fields.iter().all(|&field| !matches!(field, Field::Name(name) if !cx.model().is_data_name(name)))
                    && cx[source].symbol() != Some(uses.symbol)
                    && !matches!(cx[source], Expr::Assign { .. })
            }
        };
        if !uses.sources().all(is_sound) {
            return None;
        }
        let plan = Self { uses, fields, layout };
        (!cx.costs.for_size || !plan.needs_tag()).then_some(plan)
    }

    pub fn needs_tag(&self) -> bool {
        let Uses { tests, escapes, accesses, .. } = &self.uses;
        !tests.is_empty() || !escapes.is_empty() || accesses.iter().any(|access| access.may_fail)
    }
}

fn are_constant(cx: &Context<'_>, uses: &Uses) -> bool {
    uses.accesses.iter().all(|access| cx.function().is_proved(access.expr, Proved::PLAIN | Proved::CONSTANT))
}

/// All that is done with one field. Each source is checked against these, which are few, and not against each access.
#[derive(Clone, Copy)]
struct FieldUse {
    field: Field,
    is_read: bool,
    is_stored: bool,
    is_called: bool,
}

impl FieldUse {
    /// The use of each field, or `None` if there are too many. One more is allowed for an array's `length`.
    fn all(cx: &Context<'_>, uses: &Uses) -> Option<Vec<Self>> {
        let mut all: Vec<Self> = Vec::new();
        for &Access { expr, field, .. } in &uses.accesses {
            let index = all.iter().position(|used| used.field == field).unwrap_or(all.len());
            if index == all.len() {
                if index > MOST_FIELDS {
                    return None;
                }
                all.push(Self { field, is_read: false, is_stored: false, is_called: false });
            }
            match cx[expr] {
                Expr::Member(_) => all[index].is_read = true,
                Expr::Call(_) => all[index].is_called = true,
                _ => all[index].is_stored = true,
            }
        }
        Some(all)
    }

    fn fits_a_variable(&self, cx: &Context<'_>, uses: &Uses) -> bool {
        let is_data = || uses.fresh().all(|source| method_in(cx, source, self.field).is_none());
        let can_store = uses.escapes.is_empty() && !self.is_called;
        (!self.is_stored || can_store) && (!(self.is_read || self.is_stored) || is_data())
    }
}

fn can_rewrite(cx: &Context<'_>, uses: &Uses, access: &Access) -> bool {
    match cx[access.expr] {
        Expr::Member(_) => true,
        _ if access.may_fail => false,
        // In `o.x = (o = {}, 1)` the store goes to the old object.
        Expr::Assign { value, .. } => !cx.model().of(value).writes.contains(&uses.symbol),
        _ => true,
    }
}

fn method_in(cx: &Context<'_>, source: ExprId, field: Field) -> Option<FuncId> {
    let Expr::Object(properties) = &cx[source] else { return None };
    properties.iter().find_map(|property| match *property {
        Property::Method(Key::Name(name), method) if Field::Name(name) == field => Some(method),
        _ => None,
    })
}

/// Whether every object has a function in this field that makes no use of its receiver.
pub fn calls_closure(cx: &Context<'_>, uses: &Uses, field: Field) -> bool {
    let function_in = |source: ExprId| {
        let Expr::Object(properties) = &cx[source] else { return None };
        let defines_field = |property: &&Property| match **property {
            Property::Value(Key::Name(name), _) | Property::Method(Key::Name(name), _) => Field::Name(name) == field,
            _ => false,
        };
        match *properties.iter().rfind(defines_field)? {
            Property::Value(_, value) => cx.model().callee(&Callee::Value(value)),
            Property::Method(_, method) => Some(method),
            _ => None,
        }
    };
    uses.sources()
        .all(|(source, kind)| kind == Source::Fresh && function_in(source).is_some_and(|id| is_detachable(cx, id)))
}

/// Whether a new object has the field, or surely lacks it and inherits none.
fn is_accounted_for(cx: &Context<'_>, source: ExprId, used: &FieldUse) -> bool {
    let has_it = own_fields(cx, source).is_some_and(|own| own.contains(&used.field));
    match (&cx[source], used.field) {
        (Expr::Array(_), Field::LENGTH) => !used.is_stored,
        _ if has_it => true,
        (Expr::Array(_), Field::Index(_)) => {
            !used.is_stored && cx.model().is_index(Type::integers(0, 0), Builtin::ARRAY_PROTOTYPE)
        }
        (Expr::Object(_), Field::Name(name)) => {
            cx.model().is_unclaimed_key(name)
                && !cx.program().atoms[name].starts_with(|first: char| first.is_ascii_digit())
        }
        _ => false,
    }
}

/// The one layout of the new objects, if it is sound and pays to make them only where they escape.
fn sinkable_layout(cx: &Context<'_>, uses: &Uses, positions: &Positions) -> Option<Layout> {
    if uses.escapes.len() > MOST_ESCAPES {
        return None;
    }
    let mut layouts = uses.fresh().map(|source| Layout::of(cx, cx.id(), source));
    let layout = layouts.next().flatten().filter(|first| layouts.all(|other| other.as_ref() == Some(first)))?;
    let fresh: FxHashSet<ExprId> = uses.fresh().collect();
    let is_fresh = |store: &&Site| {
        let mut sources = Vec::new();
        store_in(cx.function(), store.expr)
            .into_iter()
            .for_each(|(_, value)| outcomes(cx.function(), value, &mut sources));
        sources.iter().any(|source| fresh.contains(source))
    };
    let is_rarer =
        |escape: &Site| uses.stores.iter().filter(is_fresh).any(|store| is_rarer(cx, *escape, *store, positions));
    let is_returned = |escape: &Site| is_last_use(cx, escape.expr, positions);
    // Even where the object is made as often as before, the loads from it go.
    let saves_loads = !uses.accesses.is_empty()
        && uses.sources().all(|(_, kind)| kind == Source::Fresh)
        && uses.escapes.len() <= uses.stores.len()
        && uses.escapes.iter().all(|escape| uses.stores.iter().all(|store| escape.place.loops <= store.place.loops));
    ((saves_loads || uses.escapes.iter().all(is_rarer))
        && (are_constant(cx, uses) || uses.escapes.iter().all(is_returned)))
    .then_some(layout)
}

/// Whether an expression is all that a `return` gives, so that no more code of this function runs.
fn is_last_use(cx: &Context<'_>, read: ExprId, positions: &Positions) -> bool {
    positions.get(&read).is_some_and(|&(block, index)| {
        let is_last = index + 1 == cx[block].len() && matches!(cx[cx[block][index]], Stmt::Return(_));
        is_last && (block == cx.function().body || cx.model().is_exit(block))
    })
}

/// Whether `escape` likely runs less often than `store`: it is in fewer loops, or follows it in a branch or past a jump
/// that may skip it.
fn is_rarer(cx: &Context<'_>, escape: Site, store: Site, positions: &Positions) -> bool {
    if escape.place.loops != store.place.loops {
        return escape.place.loops < store.place.loops;
    }
    let code = cx.function();
    let following = positions.get(&store.expr).map(|&(block, index)| &code[block][index + 1..]);
    let mut may_be_skipped = false;
    for &stmt in following.unwrap_or_default().iter().take(FARTHEST_ESCAPE) {
        if stmt_is_within(code, stmt, LARGEST_STATEMENT) && all_exprs(code, stmt).contains(&escape.expr) {
            return may_be_skipped
                || cx.model().first_operand(stmt).is_none_or(|root| !always_runs(cx, root, escape.expr));
        }
        may_be_skipped |= any_stmt_in(code, stmt, &|stmt| stmt.is_jump() && !matches!(stmt, Stmt::Throw(_)));
    }
    false
}

fn always_runs(cx: &Context<'_>, root: ExprId, sought: ExprId) -> bool {
    root == sought
        || cx.model().operands(root).iter().any(|operand| !operand.conditional && always_runs(cx, operand.expr, sought))
}
