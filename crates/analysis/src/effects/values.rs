//! Which function or built-in an expression stands for.

use burnish_ir::*;

use super::EffectModel;
use crate::builtins::{Builtin, StandardNumber, WELL_KNOWN};
use crate::scopes::PrologueStore;

impl<'a> EffectModel<'a> {
    /// The value of a literal, or of a variable that has been given its only one.
    pub fn constant(self, expr: ExprId) -> Option<&'a Value> {
        match self.function[expr] {
            Expr::Name(Name::Local(local)) => self.facts.constant_in(local),
            ref other => other.literal(),
        }
    }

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

    /// The one function that the heap analysis found a call, a getter or a `new` to run.
    pub fn target(self, expr: ExprId) -> Option<FuncId> {
        let is_current =
            |&id: &FuncId| self.facts.bindings.is_live(id) && !self.program.functions[id].is(FunctionFlags::COPIED);
        self.function.heap_facts(expr).target.filter(is_current)
    }

    /// The function that a call or a getter runs, by whichever analysis knows.
    pub fn function_run_by(self, expr: ExprId) -> Option<FuncId> {
        match &self.function[expr] {
            Expr::Call(call) => self.callee(&call.callee).or_else(|| self.target(expr)),
            Expr::Member(_) => self.target(expr),
            _ => None,
        }
    }

    /// For `new` of a class that only stores its arguments: each field, with the position of the argument (`Ok`) or the
    /// literal (`Err`) that it gets.
    pub fn record_fields(self, expr: ExprId) -> Option<Vec<(Atom, Result<usize, Value>)>> {
        let Expr::New(new) = &self.function[expr] else { return None };
        let constructor = self.target(expr).filter(|_| !shape::has_spread(self.function, &new.args))?;
        let (code, opening) =
            (&self.program.functions[constructor], self.facts.bindings.constructor_prologue(self.program, constructor));
        let field = |store: &PrologueStore| {
            let (Key::Name(name), value) = (store.key, &code[store.value]) else { return None };
            let position = || code.params.iter().position(|param| param.target.symbol() == value.symbol()).map(Ok);
            Some((name, value.literal().cloned().map(Err).or_else(position)?))
        };
        opening.is_whole_record.then(|| opening.stores.iter().map(field).collect())?
    }

    /// Whether an expression gives a real array that has only the standard methods, or else `null` or `undefined`.
    /// A type of [`Kinds::ARRAY`] says less of the array, which outside code may have changed, but rules out those two.
    pub fn is_non_escaping_array(self, expr: ExprId) -> bool {
        self.function.is_proved(expr, Proved::NON_ESCAPING)
            && self.function.type_of(expr).is(Kinds::ARRAY | Kinds::NULLISH)
    }

    /// Whether an expression gives `null`, `undefined`, or a non-escaping object that is no function.
    pub fn is_non_escaping_object(self, expr: ExprId) -> bool {
        self.function.is_proved(expr, Proved::NON_ESCAPING)
            && self.function.type_of(expr).is(Kinds::OBJECT | Kinds::ARRAY | Kinds::NULLISH)
    }

    /// Whether an expression gives `null`, `undefined`, or a non-escaping collection of this kind.
    pub fn is_non_escaping_collection(self, expr: ExprId, kind: Proved) -> bool {
        self.is_non_escaping_object(expr) && self.function.is_proved(expr, kind)
    }

    /// Whether an expression surely gives a symbol, as `Symbol.iterator` does.
    pub fn is_symbol(self, expr: ExprId) -> bool {
        self.function.type_of(expr).is(Kinds::SYMBOL)
            || matches!(self.function[expr], Expr::Member(Member { object, key: Key::Name(name) })
                if self.builtin(object) == Some(const { Builtin::at("Symbol") })
                    && WELL_KNOWN.contains(&&self.program.atoms[name]))
    }

    /// Whether no non-escaping object has a getter of this name.
    pub fn is_data_name(self, name: Atom) -> bool {
        !self.facts.getter_names.contains(&name)
    }

    /// Whether an assignment is `a[a.length] = value`.
    pub fn appends(self, assignment: ExprId) -> bool {
        let code = self.function;
        let Expr::Assign {
            op: AssignOp::Plain,
            target: Target::Member(Member { object, key: Key::Computed(key) }),
            ..
        } = code[assignment]
        else {
            return false;
        };
        matches!(code[key], Expr::Member(Member { object: measured, key: Key::Name(Atom::LENGTH) })
            if code[object].symbol().is_some() && code[object].symbol() == code[measured].symbol())
    }

    /// Whether evaluating `value` in `a[a.length] = value` cannot change `a.length`.
    pub fn append_keeps_length(self, append: ExprId) -> bool {
        let Expr::Assign { value, .. } = self.function[append] else { return false };
        !self.of(value).flags.stale_reads().intersects(self.elements(append))
    }

    pub fn global_builtin(self, name: Name) -> Option<Builtin> {
        let Name::Global(name) = name else { return None };
        self.facts.trust.global(&self.program.atoms[name])
    }

    /// The standard object or function that an expression gives, if the engine has it: see [`Builtin::may_be_missing`].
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
        self.facts.trust.member(holder, &self.program.atoms[name])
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
        self.standard_number(member).filter(|number| !number.may_be_missing).map(|number| number.value.into())
    }

    pub(crate) fn standard_number(self, member: &Member) -> Option<StandardNumber> {
        let Key::Name(name) = member.key else { return None };
        self.builtin(member.object)?.number(&self.program.atoms[name])
    }

    /// The built-in that a call runs, if its receiver has this type.
    pub fn builtin_callee(self, callee: &Callee, receiver: Type) -> Option<Builtin> {
        match callee {
            Callee::Value(callee) => self.builtin(*callee).filter(|builtin| builtin.ignores_receiver()),
            Callee::Method(member) => self.builtin_member(member, receiver),
            _ => None,
        }
    }

    /// The built-in that a call runs on its first argument: a static function, or a method that is borrowed by `call`.
    pub fn reflective_callee(self, callee: &Callee) -> Option<Builtin> {
        match *callee {
            Callee::Method(Member { object, key: Key::Name(name) }) if &self.program.atoms[name] == "call" => {
                let is_standard = self.facts.trust.is_intact(Builtin::FUNCTION_PROTOTYPE, "call");
                self.builtin(object).filter(|method| is_standard && method.path().contains(".prototype."))
            }
            _ => self.builtin_callee(callee, Type::ANY).filter(|builtin| builtin.ignores_receiver()),
        }
    }

    /// Whether `Object.prototype` has no property `name`, so that a plain object neither inherits it nor has a store to
    /// it intercepted.
    pub fn is_unclaimed_key(self, name: Atom) -> bool {
        let name = &self.program.atoms[name];
        let is_index = name.starts_with(|first: char| first.is_ascii_digit());
        !is_inherited(name)
            && self.facts.trust.is_intact(Builtin::OBJECT_PROTOTYPE, name)
            && (!is_index || self.facts.trust.has_no_new_indices(Builtin::OBJECT_PROTOTYPE))
    }
}

/// Whether every plain object has this property.
pub(crate) fn is_inherited(name: &str) -> bool {
    INHERITED.contains(&name)
}

/// The most steps in a path to a built-in, as in `globalThis.Array.prototype.slice`.
const LONGEST_PATH: u8 = 3;

/// The properties of `Object.prototype`.
pub const INHERITED: [&str; 12] = [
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
