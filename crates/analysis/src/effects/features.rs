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
    /// The effect that a call has because the engine may lack `builtin`. If the engine of `--tune` has it, the call is
    /// taken to throw only where it looks like a feature test.
    pub(super) fn of_absence(self, builtin: Builtin, call: ExprId) -> Effect {
        let is_vouched_for =
            || builtin.since() <= self.facts.library && !self.has_handlers() && !self.has_constant_operands(call);
        if builtin.may_be_missing() && !is_vouched_for() { Effect::THROWS } else { Effect::empty() }
    }

    /// Like [`Self::of_absence`], for a method that every engine with its class has, such as `Map.prototype.get`.
    pub(super) fn of_feature_test(self, call: ExprId) -> Effect {
        if self.has_handlers() && self.has_constant_operands(call) { Effect::THROWS } else { Effect::empty() }
    }

    /// Whether code that takes the place of a call of this built-in must still fail where the engine lacks it.
    pub fn must_check_for(self, builtin: Builtin) -> bool {
        builtin.may_be_missing() && builtin.since() > self.facts.library
    }

    /// Whether a pass may write a call of this method on a non-escaping array, where the source has none.
    pub fn can_call_array_method(self, name: &str) -> bool {
        self.facts.trust.member(Builtin::ARRAY_PROTOTYPE, name).is_some_and(|it| it.since() <= self.facts.library)
    }

    /// Whether a call of an array's method may be there to see if the engine has it, and so must stay a call.
    pub fn may_test_array_method(self, site: Site, name: &str) -> bool {
        let is_caught = site.place.within.contains(Within::TRY) && site.place.loops == 0;
        Builtin::ARRAY_PROTOTYPE.member(name).is_none_or(Builtin::may_be_missing)
            && (is_caught || self.has_constant_operands(site.expr) || self.facts.trust.global("Array").is_none())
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
