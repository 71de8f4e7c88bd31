//! Whether an expression can be evaluated where it would not have been.

use burnish_ir::*;

use super::{Effect, EffectModel, Effects};
use crate::builtins::{Builtin, operators};

impl EffectModel<'_> {
    /// The type that expression `id` would have at another point, or `None` if it cannot be moved there. `operand`
    /// answers the same for its operands. What was proved at its present position is not used, since a test may guard
    /// it.
    ///
    /// It can be moved if it can neither fail nor be observed, and if the code that it moves over, whose effects are
    /// `passed`, cannot change what it reads. A variable's type at the new point comes from `variable`.
    pub fn speculate(
        self,
        id: ExprId,
        passed: &Effects,
        operand: &dyn Fn(ExprId) -> Option<Type>,
        variable: &dyn Fn(Local) -> Option<Type>,
    ) -> Option<Type> {
        let expr = &self.function[id];
        let mut all_move = true;
        expr.parts(&mut |part| all_move &= !matches!(part, Part::Expr(&inner) if operand(inner).is_none()));
        if !all_move {
            return None;
        }
        let type_of = |inner| operand(inner).unwrap_or_default();
        let ty = match expr {
            Expr::Literal(value) => return Some(Type::of_value(value)),
            &Expr::Name(name) => {
                let read = self.of_name(name, Access::Read);
                return match name {
                    _ if !read.can_repeat() || !read.can_reorder(passed) => None,
                    Name::Local(local) => variable(local),
                    Name::Global(_) | Name::Dynamic(_) => Some(Type::of(Kinds::ANY_OBJECT)),
                };
            }
            &Expr::Unary(op, inner) => operators::unary(op, type_of(inner)),
            Expr::Binary(BinaryOp::Instanceof | BinaryOp::In, ..) => return None,
            &Expr::Binary(op, left, right) => operators::binary(op, type_of(left), type_of(right)),
            Expr::This { early: false } => Type::of(self.function.heap_facts(id).kinds),
            Expr::Member(_) if self.target(id).is_some() => return None,
            Expr::Member(member) if self.function.is_unguarded(id) => {
                let kinds = self.function.heap_facts(id).kinds;
                match member.key {
                    // The index may be out of bounds there.
                    Key::Computed(key)
                        if self.function[key].literal().is_none() || !self.function.is_proved(id, Proved::CONSTANT) =>
                    {
                        let is_index = type_of(key).is(Kinds::NUMBER) || self.function[key].literal().is_some();
                        is_index.then(|| Type::of(kinds | Kinds::UNDEFINED))?
                    }
                    _ => Type::of(kinds),
                }
            }
            Expr::Member(_) if self.function.is_proved(id, Proved::PLAIN) => return None,
            Expr::Member(member) if member.key == Key::Name(Atom::LENGTH) => Type::NUMBER,
            Expr::Member(_) => Type::ANY,
            Expr::Call(call) => {
                let receiver =
                    if let Callee::Method(member) = call.callee { type_of(member.object) } else { Type::ANY };
                operators::result_of(self.builtin_callee(&call.callee, receiver).and_then(Builtin::call_model)?)
            }
            _ => return None,
        };
        let effect = self.operation(id, &type_of);
        ((effect - Effect::READS_HEAP).is_empty() && Effects::from(effect).can_reorder(passed)).then_some(ty)
    }
}
