//! Built-ins that an engine may lack, and the code that tests for them.
//!
//! ```js
//! const hasOwn = Object.hasOwn || fallback;
//! try { BigInt(1); } catch { hasBigInt = false; }
//! ```
//!
//! Only the built-ins of ES5 are taken to exist. Neither the syntax of a file nor its target says more, since engines
//! gain syntax and built-ins at different times. So a look-up of a newer one may give `undefined`, and a use of it may
//! throw. That keeps each feature test, and keeps each use below the call that loads a polyfill.

use burnish_ir::*;

use super::{Effect, EffectModel};
use crate::builtins::Builtin;
use crate::scopes::{Site, Within};

impl EffectModel<'_> {
    /// The effect that a call has because the engine may lack `builtin`.
    pub(super) fn of_absence(self, builtin: Builtin) -> Effect {
        if builtin.may_be_missing() { Effect::THROWS } else { Effect::empty() }
    }

    /// Like [`Self::of_absence`], for a method that every engine with its class has, such as `Map.prototype.get`.
    pub(super) fn of_feature_test(self, call: ExprId) -> Effect {
        if self.has_handlers() && self.has_constant_operands(call) { Effect::THROWS } else { Effect::empty() }
    }

    /// Whether a path such as `Object.prototype`, if a pass wrote it in this function, would give the standard value. A
    /// `with`, an `eval` or a binding that keeps its name could shadow the global.
    pub fn can_name_builtin(self, path: &str) -> bool {
        let mut names = path.split('.').peekable();
        let global = names.peek().and_then(|name| self.program.atoms.find(name)).unwrap_or(Atom::EMPTY);
        self.facts.bindings.sees_global(self.id, global)
            && names.try_fold(Builtin::GLOBAL_OBJECT, |holder, name| self.facts.trust.member(holder, name)).is_some()
    }

    /// Whether a pass may write a call of this method on a non-escaping array, where the source has none.
    pub fn can_call_array_method(self, name: &str) -> bool {
        self.facts.trust.member(Builtin::ARRAY_PROTOTYPE, name).is_some_and(|it| it.since() <= self.facts.library)
    }

    /// Whether a call of an array's method may be there to see if the engine has it, and so must stay a call.
    pub fn may_test_array_method(self, site: Site, name: &str) -> bool {
        let is_caught = site.place.within.contains(Within::TRY) && site.place.loops == 0;
        Builtin::ARRAY_PROTOTYPE.member(name).is_none_or(Builtin::may_be_missing)
            && (is_caught || self.has_constant_operands(site.expr) || !self.can_name_builtin("Array"))
    }

    /// Whether a call uses only literals and built-ins, as a feature test such as `[1].includes(1)` does.
    fn has_constant_operands(self, call: ExprId) -> bool {
        let mut are_constant = true;
        self.function.walk(Part::Expr(&call), &mut |part| {
            if let Part::Expr(&expr) = *part
                && matches!(self.function[expr], Expr::Name(_) | Expr::This { .. })
            {
                are_constant &= self.builtin(expr).is_some();
            }
        });
        are_constant
    }
}
