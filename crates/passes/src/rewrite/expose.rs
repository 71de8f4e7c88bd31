//! Making an expression that is deep in a statement the first thing that the statement does, so that it can be
//! replaced by statements. Operands that run before it and cannot wait are stored in temporaries first:
//!
//! ```js
//! total += a[i] * f(x);   →   t = total; u = a[i];  /* f(x) is now first */  total = t + u * f(x);
//! ```

use burnish_analysis::{EffectModel, Effects};
use burnish_ir::*;

use crate::context::Context;

/// How many nodes of a statement are searched.
const SEARCH_LIMIT: u32 = 200;

/// How to expose an expression.
pub struct Exposure {
    /// The expression sought, or the outermost operator that may skip it.
    pub expr: ExprId,
    /// The operands to store beforehand, last first.
    spills: Vec<ExprId>,
    /// A compound assignment that reads its target too early, and has to be taken apart first.
    split: Option<ExprId>,
}

/// Plans to expose the first expression under `root` that is `wanted`. Gives `Err` with that expression if something
/// that cannot be stored comes before it, such as the look-up of a method.
pub fn plan(
    model: EffectModel<'_>,
    root: ExprId,
    wanted: &impl Fn(ExprId) -> bool,
) -> Option<Result<Exposure, ExprId>> {
    let mut path = Vec::new();
    let found = search(model, root, wanted, &mut path, &mut { SEARCH_LIMIT })?;
    Some(first_step(model, found, &path).ok_or(found))
}

/// In `a && f()`, the `&&` is exposed first, but only if `f()` can then be exposed in its branch.
fn first_step(model: EffectModel<'_>, found: ExprId, path: &[(ExprId, usize)]) -> Option<Exposure> {
    let Some(branch) = path.iter().position(|&(parent, index)| model.operands(parent)[index].conditional) else {
        return spills_for(model, found, path);
    };
    let operator = Some(path[branch].0).filter(|&operator| !matches!(model.function[operator], Expr::Assign { .. }))?;
    first_step(model, found, &path[branch + 1..])?;
    spills_for(model, operator, &path[..branch])
}

fn search(
    model: EffectModel<'_>,
    expr: ExprId,
    wanted: &impl Fn(ExprId) -> bool,
    path: &mut Vec<(ExprId, usize)>,
    budget: &mut u32,
) -> Option<ExprId> {
    *budget = budget.checked_sub(1)?;
    if wanted(expr) {
        return Some(expr);
    }
    for (index, operand) in model.operands(expr).iter().enumerate() {
        path.push((expr, index));
        if let Some(found) = search(model, operand.expr, wanted, path, budget) {
            return Some(found);
        }
        path.pop();
    }
    None
}

fn spills_for(model: EffectModel<'_>, expr: ExprId, path: &[(ExprId, usize)]) -> Option<Exposure> {
    let mut exposure = Exposure { expr, spills: Vec::new(), split: None };
    let mut moved: Effects = model.of(expr);
    for &(parent, index) in path.iter().rev() {
        for (position, operand) in model.operands(parent)[..=index].iter().enumerate().rev() {
            if position < index {
                let effects = model.of(operand.expr);
                if !effects.can_reorder(&moved) {
                    exposure.spills.push(Some(operand.expr).filter(|&operand| can_store(&model.function[operand]))?);
                    moved |= effects;
                }
            }
            if !operand.before.can_reorder(&moved) {
                exposure.split = Some(Some(parent).filter(|&parent| can_split(model, parent))?);
                moved |= operand.before.clone();
            }
        }
    }
    Some(exposure)
}

fn can_store(expr: &Expr) -> bool {
    !matches!(expr, Expr::Spread(_) | Expr::Super | Expr::Class(_))
}

fn can_split(model: EffectModel<'_>, expr: ExprId) -> bool {
    match &model.function[expr] {
        Expr::Assign { op: AssignOp::Binary(_), target: Target::Name(Name::Local(_)), .. } => true,
        Expr::Assign { op: AssignOp::Binary(_), target: Target::Member(member), .. } => {
            can_store(&model.function[member.object]) && model.of_key(member.key).is_empty()
        }
        _ => false,
    }
}

impl Context<'_> {
    /// Carries out a plan, and pushes the statements that must come first. Returns `false` if it only took a step
    /// towards that, so that a new plan is needed.
    pub fn expose(&mut self, exposure: &Exposure, out: &mut Vec<StmtId>) -> bool {
        if let Some(assignment) = exposure.split {
            self.split_assignment(assignment);
            return false;
        }
        for &operand in exposure.spills.iter().rev() {
            let (store, _) = self.spill(operand);
            out.push(self.expr_stmt(store));
        }
        true
    }

    /// Replaces an expression by a read of a new temporary. Returns the store that must come first, and the temporary.
    pub fn spill(&mut self, expr: ExprId) -> (ExprId, SymbolId) {
        let temporary = self.temporary_for(expr);
        let value = self.detach(expr);
        let store = self.store(temporary, value);
        self[expr] = Expr::Name(Name::initialized(temporary));
        let (ty, facts) = (self.type_of(value), HeapFacts::default().with_value_of(self.function().heap_facts(value)));
        for holder in [expr, store] {
            self.function_mut().set_type(holder, ty);
            self.function_mut().set_heap_facts(holder, facts);
        }
        (store, temporary)
    }

    /// Turns `expr` into `t = expr`, and returns the new temporary `t`.
    pub fn remember(&mut self, expr: ExprId) -> SymbolId {
        let (store, temporary) = self.spill(expr);
        self.replace_with(expr, store);
        temporary
    }

    /// A new variable, named after the value that it is for.
    pub fn temporary_for(&mut self, expr: ExprId) -> SymbolId {
        let name = match self[expr] {
            Expr::Name(Name::Local(local)) if self.symbol(local.symbol).pins.is_empty() => {
                self.symbol(local.symbol).name
            }
            _ => self.intern("t"),
        };
        self.temporary(name)
    }

    /// `o.p += v` becomes `(t = o).p = t.p + v`.
    fn split_assignment(&mut self, id: ExprId) {
        let Expr::Assign { op: AssignOp::Binary(op), target, value } = self[id].clone() else {
            unreachable!("checked by the plan")
        };
        let old = match &target {
            Target::Name(name) => Expr::Name(*name),
            Target::Member(member) => {
                let mut again = |expr| {
                    let (ty, temporary) = (self.type_of(expr), self.remember(expr));
                    self.typed(Expr::Name(Name::initialized(temporary)), ty)
                };
                let object = again(member.object);
                let key = if let Key::Computed(key) = member.key { Key::Computed(again(key)) } else { member.key };
                Expr::Member(Member { object, key })
            }
            Target::Array(_) | Target::Object(_) => unreachable!("a pattern takes no operator"),
        };
        let old = self.expr(old);
        let value = self.expr(Expr::Binary(op, old, value));
        self[id] = Expr::Assign { op: AssignOp::Plain, target, value };
    }
}
