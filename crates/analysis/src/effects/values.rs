//! Which function or built-in an expression stands for.

use burnish_ir::*;

use super::EffectModel;
use crate::builtins::Builtin;

impl EffectModel<'_> {
    /// The function that a plain call runs, unless the call throws because its variable is not assigned yet.
    pub fn possible_callee(self, callee: &Callee) -> Option<FuncId> {
        let Callee::Value(callee) = *callee else { return None };
        match self.function[callee] {
            Expr::Function(function) => Some(function),
            Expr::Name(Name::Local(local)) => self.facts.bindings.function_in(self.program, local.symbol),
            _ => None,
        }
    }

    /// The function that a plain call runs.
    pub fn callee(self, callee: &Callee) -> Option<FuncId> {
        let is_early = |expr| matches!(self.function[expr], Expr::Name(Name::Local(Local { early: true, .. })));
        self.possible_callee(callee).filter(|_| !matches!(*callee, Callee::Value(expr) if is_early(expr)))
    }

    fn exists(self, builtin: &Builtin) -> bool {
        builtin.since() <= self.facts.library
    }

    pub fn global_builtin(self, name: Name) -> Option<Builtin> {
        let Name::Global(name) = name else { return None };
        self.facts.trust.global(&self.program.atoms[name]).filter(|builtin| self.exists(builtin))
    }

    /// The standard object or function that an expression surely gives.
    pub fn builtin(self, expr: ExprId) -> Option<Builtin> {
        self.builtin_within(expr, LONGEST_PATH)
    }

    fn builtin_within(self, expr: ExprId, steps: u8) -> Option<Builtin> {
        match self.function[expr] {
            Expr::Name(Name::Local(local)) => self.facts.builtin_in(local),
            Expr::Name(name) => self.global_builtin(name),
            Expr::Member(Member { object, key: Key::Name(name) }) => {
                self.property(self.builtin_within(object, steps.checked_sub(1)?)?, name)
            }
            _ => None,
        }
    }

    /// A standard property of a standard object.
    pub fn property(self, holder: Builtin, name: Atom) -> Option<Builtin> {
        self.facts.trust.member(holder, &self.program.atoms[name]).filter(|builtin| self.exists(builtin))
    }

    /// The built-in that a member access gives, if its object has this type.
    pub(super) fn builtin_member(self, member: &Member, object: Type) -> Option<Builtin> {
        let Key::Name(name) = member.key else { return None };
        let prototypes = [
            (Kinds::STRING, Builtin::STRING_PROTOTYPE),
            (Kinds::NUMBER, Builtin::NUMBER_PROTOTYPE),
            (Kinds::BOOLEAN, Builtin::BOOLEAN_PROTOTYPE),
            (Kinds::BIGINT, Builtin::BIGINT_PROTOTYPE),
        ];
        let prototype = prototypes.into_iter().find(|&(kinds, _)| object.is(kinds)).map(|(_, prototype)| prototype);
        self.property(prototype.or_else(|| self.builtin(member.object))?, name)
    }

    /// The value of a member access such as `Math.PI`.
    pub fn builtin_constant(self, member: &Member) -> Option<Value> {
        let Key::Name(name) = member.key else { return None };
        self.facts.trust.constant(self.builtin(member.object)?, &self.program.atoms[name])
    }

    /// The built-in that a call runs, if its receiver has this type.
    pub fn builtin_callee(self, callee: &Callee, receiver: Type) -> Option<Builtin> {
        match callee {
            Callee::Value(callee) => self.builtin(*callee).filter(|builtin| builtin.ignores_receiver()),
            Callee::Method(member) => self.builtin_member(member, receiver),
            _ => None,
        }
    }

    /// Whether a plain object that lacks this property neither inherits it nor is kept from gaining it.
    pub fn is_unclaimed_key(self, name: Atom) -> bool {
        let name = &self.program.atoms[name];
        let is_index = name.starts_with(|first: char| first.is_ascii_digit());
        !INHERITED.contains(&name)
            && self.facts.trust.is_intact(Builtin::OBJECT_PROTOTYPE, name)
            && (!is_index || self.facts.trust.has_no_new_indices(Builtin::OBJECT_PROTOTYPE))
    }
}

/// The most steps in a path to a built-in, as in `globalThis.Array.prototype.slice`.
const LONGEST_PATH: u8 = 3;

/// The properties of `Object.prototype`.
const INHERITED: [&str; 12] = [
    "__defineGetter__",
    "__defineSetter__",
    "__lookupGetter__",
    "__lookupSetter__",
    "__proto__",
    "constructor",
    "hasOwnProperty",
    "isPrototypeOf",
    "propertyIsEnumerable",
    "toLocaleString",
    "toString",
    "valueOf",
];
