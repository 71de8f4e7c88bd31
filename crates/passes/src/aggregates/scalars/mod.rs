//! `scalar-replacement`: an object or array that does not escape its function becomes one variable for each field.
//!
//! ```js
//! p = { x: a, y: b };              x = a; y = b;
//! if (flip) p.x = -p.x;       →    if (flip) x = -x;
//! return p.x * p.y;                return x * y;
//! ```
//!
//! The variable may be used only for known fields and in tests. A method call on it is an escape, unless the method
//! ignores `this` or is inlined first. With the heap analysis, the variable may also hold new instances of a class that
//! only stores its arguments, and objects from elsewhere, such as a shared constant.
//!
//! At -O3, [`sink`] does the same for an object that escapes on some paths, and makes it only there. Its fields must
//! never change, unless it escapes only by being returned:
//!
//! ```js
//! sum = ZERO;                                     tag = ZERO; x = tag.x;
//! for (…) sum = { x: sum.x + dx };           →    for (…) { x = x + dx; tag = true; }
//! return sum;                                     return tag === true ? tag = { x } : tag;
//! ```
//!
//! The *tag* stands for the variable. It is `true` for an object that has not been made, and otherwise the real value.
//!
//! **Sound** because the variable is not captured, so [`uses`] sees all that is done with it. An object that other code
//! can reach is read from variables only if those fields never change, and an object is made at most once.
//!
//! **Pays** by the allocation, and by a load or store at each use.

pub mod chains;
pub mod constructors;
mod literals;
mod plan;
pub mod singletons;
mod uses;

use burnish_ir::shape::store_in;
use burnish_ir::*;

use self::plan::{Plan, Positions};
use self::uses::Source;
use super::records::{Field, dismantle};
use crate::context::Context;
use crate::rewrite::build::Held;

pub fn run(cx: &mut Context<'_>) {
    if cx.is_open() {
        literals::name_short_lived(cx);
        cx.commit();
        literals::fold_lengths_and_spreads(cx);
        cx.commit();
        replace(cx, false, "replaced the object in {} by variables");
    }
}

/// Sinks allocations. This comes late, since a call to which an object escapes may yet be inlined.
pub fn sink(cx: &mut Context<'_>) {
    if cx.is_open() {
        replace(cx, true, "put off making the object in {} until it is handed on");
    }
}

fn replace(cx: &mut Context<'_>, sinks: bool, message: &str) {
    let candidates = uses::find(cx).into_iter().filter(|uses| uses.escapes.is_empty() != sinks);
    let positions = if sinks { plan::positions(cx) } else { Positions::default() };
    let plans: Vec<Plan> = candidates.filter_map(|uses| Plan::of(cx, uses, &positions)).collect();
    // A use can also be the source of another variable, so all uses are changed before any source moves.
    let mut replaced = Vec::new();
    for plan in plans {
        if cx.rewrite(plan.uses.stores[0].expr, message) {
            let name = cx.symbol(plan.uses.symbol).name;
            let variables = plan.fields.iter().map(|&field| (field, cx.temporary(name))).collect();
            let scalars = Scalars { variables, tag: plan.needs_tag().then(|| cx.temporary(name)) };
            scalars.replace_uses(cx, &plan);
            replaced.push((plan, scalars));
        }
    }
    for (plan, scalars) in &replaced {
        plan.uses
            .sources()
            .for_each(|(source, kind)| scalars.replace_source(cx, (source, kind), plan.layout.is_some()));
    }
    for (plan, scalars) in &replaced {
        for store in &plan.uses.stores {
            let (_, value) = store_in(cx.function(), store.expr).expect("found as a store");
            cx.forget_outcomes(value);
            cx.function_mut().forget_type(value);
            let value = scalars.tag.map_or(value, |tag| cx.store(tag, value));
            cx.replace_with(store.expr, value);
        }
    }
}

/// The variables that take the place of one object's variable.
struct Scalars {
    variables: Vec<(Field, SymbolId)>,
    tag: Option<SymbolId>,
}

impl Scalars {
    fn variable(&self, field: Field) -> Name {
        Name::initialized(self.variables.iter().find(|entry| entry.0 == field).expect("every field is listed").1)
    }

    /// The tag, as read in place of this read of the variable.
    fn tag_for(&self, cx: &Context<'_>, read: ExprId) -> Expr {
        let Expr::Name(Name::Local(local)) = cx[read] else { unreachable!("it reads the variable") };
        Expr::Name(Name::Local(Local { symbol: self.tag.expect("this use needs a tag"), ..local }))
    }

    fn replace_uses(&self, cx: &mut Context<'_>, plan: &Plan) {
        for access in &plan.uses.accesses {
            let variable = self.variable(access.field);
            let tag = access.may_fail.then(|| self.tag_for(cx, access.object));
            match cx[access.expr].clone() {
                Expr::Call(mut call) => {
                    call.callee = Callee::Value(cx.expr(Expr::Name(variable)));
                    cx.replace(access.expr, Expr::Call(call));
                }
                Expr::Assign { op, value, .. } => {
                    cx[access.expr] = Expr::Assign { op, target: Target::Name(variable), value }
                }
                Expr::Update { op, prefix, .. } => {
                    cx[access.expr] = Expr::Update { op, prefix, target: Target::Name(variable) }
                }
                _ => cx[access.expr] = Expr::Name(variable),
            }
            tag.into_iter().for_each(|tag| check_first(cx, access.expr, access.field, tag));
        }
        for &read in &plan.uses.tests {
            let tag = self.tag_for(cx, read);
            cx.replace(read, tag);
        }
        for escape in &plan.uses.escapes {
            self.materialize(cx, escape.expr, plan);
        }
    }

    /// `tag === true ? tag = { … } : tag`.
    fn materialize(&self, cx: &mut Context<'_>, read: ExprId, plan: &Plan) {
        let (tag, layout) = (self.tag_for(cx, read), plan.layout.as_ref().expect("an object that escapes has one"));
        let values = layout.fields().into_iter().map(|field| cx.expr(Expr::Name(self.variable(field)))).collect();
        let (object, tested) = (layout.build(cx, values), cx.expr(tag.clone()));
        let test = cx.binary(BinaryOp::StrictEq, tested, true);
        let then = cx.store(tag.symbol().expect("a tag is a variable"), object);
        let otherwise = cx.detach(read);
        cx[otherwise] = tag;
        cx.replace(read, Expr::Conditional { test, then, otherwise });
    }

    /// Makes a source store its fields in the variables, and give the tag. That is `true` for any object, unless
    /// the variable `escapes`.
    fn replace_source(&self, cx: &mut Context<'_>, (source, kind): (ExprId, Source), escapes: bool) {
        let mut steps = Vec::new();
        match kind {
            Source::Missing => return,
            // The values may read the variables, so all are worked out first.
            Source::Fresh => {
                let values = dismantle(cx, source, &mut steps);
                for &(field, variable) in &self.variables {
                    let value =
                        values.iter().rfind(|entry| entry.0 == field).map_or(Expr::UNDEFINED, |entry| entry.1.clone());
                    let value = cx.expr(value);
                    steps.push(cx.store(variable, value));
                }
                steps.extend(self.tag.map(|_| cx.literal(true)));
            }
            Source::Foreign => {
                let held = self.hold(cx, source, &mut steps);
                let mut loads = self.load_fields(cx, held.present());
                let gives_tag = self.tag.is_some() && !escapes;
                if gives_tag {
                    let made = cx.literal(true);
                    loads = cx.sequence(vec![loads, made]);
                }
                if held.ty.may_be(Kinds::NULLISH) {
                    let present = cx.again(held);
                    loads = cx.expr(Expr::Logical(LogicalOp::And, present, loads));
                }
                steps.push(loads);
                steps.extend(self.tag.filter(|_| !gives_tag).map(|_| cx.again(held)));
            }
        }
        cx.replace_with_sequence(source, steps);
    }

    /// Like [`Context::hold`], but a variable is not copied: the copy would be replaced in its turn, and so on for
    /// ever.
    fn hold(&self, cx: &mut Context<'_>, source: ExprId, steps: &mut Vec<ExprId>) -> Held {
        match cx[source] {
            Expr::Name(Name::Local(Local { symbol, early: false }))
                if self.variables.iter().all(|entry| entry.1 != symbol) =>
            {
                let facts = HeapFacts::default().with_value_of(cx.function().heap_facts(source));
                Held { symbol, ty: cx.type_of(source), facts }
            }
            _ => {
                let value = cx.detach(source);
                cx.hold(value, steps)
            }
        }
    }

    fn load_fields(&self, cx: &mut Context<'_>, object: Held) -> ExprId {
        let load = |&(field, variable): &(Field, SymbolId)| {
            let key = field.key(cx);
            let value = cx.plain_load(object, key);
            cx.store(variable, value)
        };
        let loads = self.variables.iter().map(load).collect();
        cx.sequence(loads)
    }
}

/// `x` becomes `tag ? x : tag.x`, which fails as the access would have.
fn check_first(cx: &mut Context<'_>, read: ExprId, field: Field, tag: Expr) {
    let (test, then, key) = (cx.expr(tag.clone()), cx.detach(read), field.key(cx));
    let object = cx.expr(tag);
    cx.function_mut().set_heap_facts(object, HeapFacts { kinds: Kinds::NULLISH, ..HeapFacts::default() });
    let otherwise = cx.expr(Expr::Member(Member { object, key }));
    // It gives no value, so it adds nothing to the kinds of the field.
    let (kinds, proved) = (cx.type_of(then).kinds(), Proved::PLAIN | Proved::CONSTANT);
    cx.function_mut().set_heap_facts(otherwise, HeapFacts { kinds, proved, ..HeapFacts::default() });
    cx.replace(read, Expr::Conditional { test, then, otherwise });
}
