//! The object literals whose layout the compiler may choose, since code only ever accesses their fields by name.

use burnish_ir::*;
use indexmap::IndexMap;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::access::FAR_INDEX;
use super::graph::*;
use super::natives::Step;
use crate::effects::is_inherited;
use crate::scopes::{Role, Site};

/// Literals whose objects reach the same accesses, and all those accesses. No other object reaches any of them.
#[derive(Default)]
pub struct RecordFamily {
    pub literals: Vec<RecordLiteral>,
    pub accesses: Vec<(FuncId, Site)>,
    /// Whether the family is one object at run time.
    pub is_singleton: bool,
}

pub struct RecordLiteral {
    pub function: FuncId,
    pub expr: ExprId,
    /// The fields that code reads or writes on its objects.
    pub accessed: Vec<Atom>,
}

/// Whether a use only moves an object, or asks for its type or identity.
pub fn passes_on(action: Use) -> bool {
    matches!(
        action,
        Use::Flow(..)
            | Use::Narrow(..)
            | Use::NarrowByField(..)
            | Use::AddIfPasses(..)
            | Use::Branch(..)
            | Use::CapturedRead(_)
            | Use::Typeof(_)
            | Use::Not(_)
            | Use::Operand { .. }
            | Use::Compare(_)
            | Use::Constructed(..)
            | Use::Present(..)
            | Use::Replace(_)
            | Use::EscapeIfAny(_)
            | Use::Call { .. }
    )
}

impl Heap<'_> {
    /// Marks an object as examined, unless this use is one that any representation of it would allow.
    pub fn note_use(&mut self, action: Use, object: ObjectId) {
        let is_examined = match self.objects[object].shape {
            _ if self.is_marked(object, Marks::EXAMINED) => false,
            Shape::Plain | Shape::Instance => !self.is_by_name(action),
            Shape::Array(_) => !self.overlooks_holes(action),
            _ => false,
        };
        if matches!(action, Use::Store { field: FAR_INDEX, .. }) && !self.stores_at_counter() {
            self.objects[object].marks |= Marks::SCATTERED;
        }
        if is_examined {
            self.objects[object].marks |= Marks::EXAMINED;
        }
    }

    fn stores_at_counter(&self) -> bool {
        let Cause::Code(context, Subject::Expr(store)) = self.causes[self.cause] else { return false };
        let code = &self.program.functions[self.contexts[context].function];
        let Some(&Member { key: Key::Computed(index), .. }) = code[store].member() else { return false };
        let counts = |symbol: SymbolId| self.facts.bindings.usage(symbol).self_reads > 0;
        matches!(code[index], Expr::Update { .. }) || code[index].symbol().is_some_and(counts)
    }

    /// Whether a use of an array does the same for a hole as for `undefined`.
    fn overlooks_holes(&self, action: Use) -> bool {
        match action {
            Use::Load { field, .. } | Use::Store { field, .. } => {
                matches!(field, Field::Index(_) | Field::Element | Field::Name(Atom::LENGTH))
            }
            Use::Method { field, .. } => matches!(self.spelling(field), "push" | "pop" | "join" | "includes" | "at"),
            Use::LoadWithin(_) | Use::StoreWithin(_) | Use::Append(_) | Use::Iterate(..) | Use::IsArray(_) => true,
            Use::Native(step) => matches!(step, Step::AppendAtStaleLength),
            _ => passes_on(action),
        }
    }

    fn is_by_name(&self, action: Use) -> bool {
        let current_expr = || match self.causes[self.cause] {
            Cause::Code(context, Subject::Expr(expr)) => {
                Some(&self.program.functions[self.contexts[context].function][expr])
            }
            _ => None,
        };
        let names = |expr: &Expr, field: Field| match (expr.member(), field) {
            (Some(&Member { key: Key::Name(key), .. }), Field::Name(name)) => key == name,
            _ => false,
        };
        match action {
            Use::Load { field, .. } | Use::Store { field, .. } | Use::Define { field, .. } => {
                current_expr().is_some_and(|expr| !matches!(expr, Expr::Call(_)) && names(expr, field))
            }
            Use::Method { call, field, .. } => {
                self.is_written_out(call) && current_expr().is_some_and(|expr| names(expr, field))
            }
            Use::Inherits(..) => matches!(current_expr(), Some(Expr::Binary(BinaryOp::Instanceof, ..))),
            _ => passes_on(action),
        }
    }

    pub fn record_families(&self, functions: &[FuncId]) -> Vec<RecordFamily> {
        let (mut literals, mut accesses) = (Vec::new(), Vec::new());
        for &id in functions.iter().filter(|&&id| self.functions[id].as_ref().is_some_and(|it| !it.contexts.is_empty()))
        {
            let code = &self.program.functions[id];
            for &site in &self.facts.bindings.census(id).outline.exprs {
                match (&code[site.expr], code[site.expr].member()) {
                    (Expr::Object(_), _) => literals.push((id, site, self.values_of(id, site.expr))),
                    (_, Some(member)) => accesses.push((id, site, self.values_of(id, member.object))),
                    _ => {}
                }
            }
        }
        // All that cannot be a record is in the set of the outside world.
        let mut sets = UnionFind::<usize>::new(self.objects.len());
        let mut is_record = IdVec::filled(false, self.objects.len());
        let unfit = Marks::EXAMINED
            | Marks::LISTED
            | Marks::INHERITED
            | Marks::LOCKED
            | Marks::HAS_ACCESSOR
            | Marks::SPREAD_INTO;
        for &object in literals.iter().flat_map(|literal| &literal.2.objects) {
            is_record[object] =
                self.is_private(object) && self.objects[object].marks & (unfit | Marks::LITERAL) == Marks::LITERAL;
        }
        let mut accessed: FxHashMap<ObjectId, Vec<Atom>> = FxHashMap::default();
        for (id, site, values) in literals.iter().chain(&accesses).filter(|entry| !entry.2.objects.is_empty()) {
            let code = &self.program.functions[*id];
            let member = code[site.expr].member();
            let name = member.and_then(|member| if let Key::Name(name) = member.key { Some(name) } else { None });
            let is_ordinary =
                |name: Atom| self.field_named(name) == Field::Name(name) && !is_inherited(&self.program.atoms[name]);
            let fits = member
                .is_none_or(|member| name.is_some_and(is_ordinary) && !matches!(code[member.object], Expr::Super))
                && self.type_of_values(values).is(Kinds::OBJECT | Kinds::NULLISH)
                && values.objects.iter().all(|&object| is_record[object]);
            let first = if fits { values.objects[0] } else { self.outside };
            values.objects.iter().for_each(|object| _ = sets.union(first.index(), object.index()));
            let only_checks = site.role == Role::Unused && matches!(code[site.expr], Expr::Member(_));
            for (name, &object) in name.filter(|_| fits && !only_checks).into_iter().cycle().zip(&values.objects) {
                let names = accessed.entry(object).or_default();
                names.extend((!names.contains(&name)).then_some(name));
            }
        }
        let mut families = IndexMap::<usize, RecordFamily>::default();
        let family_of = |values: &Values| {
            Some(sets.find(values.objects.first()?.index())).filter(|&set| set != sets.find(self.outside.index()))
        };
        for (function, site, values) in &literals {
            let Some(family) = family_of(values).map(|set| families.entry(set).or_default()) else { continue };
            let mut names: Vec<Atom> =
                values.objects.iter().filter_map(|it| accessed.get(it)).flatten().copied().collect();
            names.sort_unstable();
            names.dedup();
            family.is_singleton =
                family.literals.is_empty() && values.objects.iter().all(|&it| self.is_marked(it, Marks::UNIQUE));
            family.literals.push(RecordLiteral { function: *function, expr: site.expr, accessed: names });
        }
        for (function, site, values) in &accesses {
            family_of(values).into_iter().for_each(|set| families[&set].accesses.push((*function, *site)));
        }
        families.into_values().collect()
    }
}
