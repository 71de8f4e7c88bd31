//! What the scan needs to know of a function beside its [`Constraints`](crate::flow::Constraints). This depends on
//! types and on other functions, so it is worked out again for each run of the analysis.

use burnish_ir::*;
use rustc_hash::FxHashSet;

use crate::effects::EffectModel;
use crate::flow::Flow;
use crate::scopes::Traits;

#[derive(Default)]
pub struct Plan {
    /// Accesses to an element below its array's length, and each `new Array(n)` that a loop fills at once.
    pub within_bounds: FxHashSet<ExprId>,
    /// If the function runs at most once: the expressions that make objects, and are in no loop.
    pub unrepeated: FxHashSet<ExprId>,
    /// If it runs at most once: the operands whose parent is scanned after them, but does part of its work before them.
    /// In `o.f(g())`, `o.f` is loaded before `g()` runs.
    pub out_of_turn: FxHashSet<ExprId>,
    /// In a constructor: the loads of fields that it has not yet stored.
    pub early_loads: Vec<ExprId>,
}

impl Plan {
    pub fn of(model: EffectModel<'_>, flow: &Flow) -> Self {
        let mut plan = Self { within_bounds: flow.accesses_within_bounds(model), ..Self::default() };
        let (code, outline) = (model.function, &model.facts.bindings.census(model.id).outline);
        if model.facts.bindings.runs_at_most_once(model.program, model.id) && !code.is(FunctionFlags::ISOLATED) {
            let makes = outline
                .exprs
                .iter()
                .filter(|site| matches!(code[site.expr], Expr::Object(_) | Expr::Call(_) | Expr::New(_)));
            plan.unrepeated.extend(makes.filter(|site| site.place.loops == 0).map(|site| site.expr));
        }
        if model.facts.bindings.runs_at_most_once(model.program, model.id) {
            plan.out_of_turn = operands_out_of_turn(model);
        }
        if model.facts.bindings.census(model.id).traits.contains(Traits::RECEIVER | Traits::THROW) {
            plan.early_loads = model.facts.bindings.constructor_prologue(model.program, model.id).early_loads;
        }
        plan
    }
}

fn operands_out_of_turn(model: EffectModel<'_>) -> FxHashSet<ExprId> {
    let (code, mut found) = (model.function, FxHashSet::default());
    let exprs = model.facts.bindings.census(model.id).outline.exprs.iter().map(|site| site.expr);
    let mut parents: Vec<ExprId> = exprs.filter(|&expr| !waits_for_operands(model, expr)).collect();
    while let Some(parent) = parents.pop() {
        code[parent].parts(&mut |part| {
            if let Part::Expr(&operand) = part
                && found.insert(operand)
            {
                parents.push(operand);
            }
        });
    }
    found
}

/// Whether an expression looks at no object until its last operand has run.
fn waits_for_operands(model: EffectModel<'_>, expr: ExprId) -> bool {
    let code = model.function;
    match &code[expr] {
        Expr::Assign { op: AssignOp::Plain, target, .. } => match *target {
            Target::Member(Member { key: Key::Computed(key), .. }) => {
                code.type_of(key).is(Kinds::ANY - Kinds::ANY_OBJECT)
            }
            _ => matches!(target, Target::Name(_) | Target::Member(_)),
        },
        Expr::Call(call) => {
            let is_at_hand = match call.callee {
                Callee::Method(Member { object, key: Key::Name(_) }) => model.builtin(object).is_some(),
                _ => matches!(call.callee, Callee::Value(_)),
            };
            is_at_hand && !shape::has_spread(code, &call.args)
        }
        Expr::New(new) => !shape::has_spread(code, &new.args),
        Expr::Array(items) => !shape::has_spread(code, items),
        Expr::Object(properties) => properties
            .iter()
            .all(|it| matches!(it, Property::Value(Key::Name(_), _) | Property::Method(Key::Name(_), _))),
        Expr::Sequence(_) | Expr::Logical(..) | Expr::Conditional { .. } => true,
        Expr::Unary(..) | Expr::Binary(..) | Expr::Member(_) => true,
        _ => false,
    }
}
