//! Tests for the built-ins of ES5, which every engine passes. The polyfills behind them never run, and are not scanned.
//!
//! ```js
//! if (!Object.keys) Object.keys = function (object) { … };
//! Array.isArray = Array.isArray || function (value) { … };
//! ```
//!
//! That presumes that the rest of the file leaves the tested built-ins alone, which is checked afterwards.

use burnish_ir::*;

use super::Scanner;
use crate::builtins::Builtin;

/// A test that nests more deeply is not looked into.
const DEEPEST: u8 = 8;

impl Scanner<'_, '_> {
    /// The built-in of ES5 that a path such as `Object.keys` gives. It is recorded as presumed.
    fn presumed(&mut self, expr: ExprId) -> Option<Builtin> {
        let (holder, name) = match self.function[expr] {
            Expr::Name(Name::Global(name)) | Expr::TypeofName(Name::Global(name)) => (Builtin::GLOBAL_OBJECT, name),
            Expr::Member(Member { object, key: Key::Name(name) })
                if self.function[object].member().is_none_or(|it| self.is_global(it.object)) =>
            {
                (self.presumed(object)?, name)
            }
            _ => return None,
        };
        self.presumed_member(holder, name)
    }

    fn is_global(&self, expr: ExprId) -> bool {
        matches!(self.function[expr], Expr::Name(Name::Global(_)))
    }

    fn presumed_member(&mut self, holder: Builtin, name: Atom) -> Option<Builtin> {
        let member = holder.member(&self.graph.program.atoms[name]).filter(|member| !member.may_be_missing())?;
        self.graph.presumed.as_mut()?.push((holder, name));
        Some(member)
    }

    /// The outcome of `test`, if the presence of ES5's built-ins decides it before it has any effect.
    pub(super) fn outcome(&mut self, test: ExprId) -> Option<bool> {
        let known = self.graph.presumed.as_ref()?.len();
        let outcome = self.decide(test, DEEPEST);
        if let (None, Some(presumed)) = (outcome, &mut self.graph.presumed) {
            presumed.truncate(known);
        }
        outcome
    }

    fn decide(&mut self, test: ExprId, depth: u8) -> Option<bool> {
        let (code, depth) = (self.function, depth.checked_sub(1)?);
        match code[test] {
            Expr::Unary(UnaryOp::Not, operand) => self.decide(operand, depth).map(|outcome| !outcome),
            Expr::Logical(op @ (LogicalOp::And | LogicalOp::Or), left, right) => {
                let left = self.decide(left, depth)?;
                if left == (op == LogicalOp::Or) { Some(left) } else { self.decide(right, depth) }
            }
            Expr::Binary(op, left, right) if op.is_equality() => {
                let (subject, other) = if code[left].literal().is_some() { (right, left) } else { (left, right) };
                let are_equal = match (&code[subject], code[other].literal()?) {
                    (&Expr::Unary(UnaryOp::Typeof, operand), name) => self.has_type(operand, name)?,
                    (Expr::TypeofName(_), name) => self.has_type(subject, name)?,
                    (_, other) => self.presumed(subject).filter(|_| other.is_nullish()).map(|_| false)?,
                };
                Some(are_equal == matches!(op, BinaryOp::Eq | BinaryOp::StrictEq))
            }
            Expr::Name(_) | Expr::Member(_) => self.presumed(test).map(|_| true),
            _ => None,
        }
    }

    fn has_type(&mut self, operand: ExprId, name: &Value) -> Option<bool> {
        let is_function = self.presumed(operand)?.is_function();
        ["function", "undefined"].into_iter().find(|&known| *name == known.into()).and_then(|known| match known {
            "function" => is_function.then_some(true),
            _ => Some(false),
        })
    }

    /// Whether a store is `Holder.name = Holder.name || …`, which changes nothing.
    pub(super) fn keeps_builtin(&mut self, target: &Member, value: ExprId) -> bool {
        let (Expr::Logical(LogicalOp::Or, left, _), Key::Name(name)) = (&self.function[value], target.key) else {
            return false;
        };
        let stored = self.presumed(target.object).and_then(|holder| self.presumed_member(holder, name));
        stored.is_some_and(Builtin::is_function) && stored == self.presumed(*left)
    }
}
