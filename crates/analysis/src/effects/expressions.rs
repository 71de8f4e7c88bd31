//! What each kind of expression does by itself, apart from its operands.

use burnish_ir::*;

use super::{Effect, EffectModel, Effects};
use crate::builtins::{Builtin, Model, Usage};
use crate::scopes::Stored;

const NOTHING: Effect = Effect::empty();

/// What converting these values to a primitive does, if those of the `rejected` kinds then throw.
fn conversion(ty: Type, rejected: Kinds) -> Effect {
    if ty.may_be(Kinds::ANY_OBJECT) {
        Effect::UNKNOWN
    } else if ty.may_be(rejected) {
        Effect::THROWS
    } else {
        NOTHING
    }
}

/// What reading a standard property does. Other code may yet install one that is missing.
fn of_lookup(may_be_missing: bool) -> Effect {
    if may_be_missing { Effect::READS_HEAP } else { NOTHING }
}

fn unary(op: UnaryOp, operand: Type) -> Effect {
    match op {
        UnaryOp::Not | UnaryOp::Typeof | UnaryOp::Void => NOTHING,
        UnaryOp::Plus => conversion(operand, Kinds::SYMBOL | Kinds::BIGINT),
        UnaryOp::Minus | UnaryOp::BitNot => conversion(operand, Kinds::SYMBOL),
    }
}

fn binary(op: BinaryOp, left: Type, right: Type) -> Effect {
    let both = left.join(right);
    match op {
        BinaryOp::StrictEq | BinaryOp::StrictNe => NOTHING,
        BinaryOp::Eq | BinaryOp::Ne if left.is(Kinds::NULLISH) || right.is(Kinds::NULLISH) => NOTHING,
        BinaryOp::Eq | BinaryOp::Ne => conversion(both, Kinds::empty()),
        BinaryOp::In | BinaryOp::Instanceof => Effect::UNKNOWN,
        BinaryOp::Add if left.is(Kinds::STRING) || right.is(Kinds::STRING) => conversion(both, Kinds::SYMBOL),
        _ if op.is_ordering() => conversion(both, Kinds::SYMBOL),
        _ => conversion(both, Kinds::SYMBOL | Kinds::BIGINT),
    }
}

impl EffectModel<'_> {
    /// What an expression does apart from its operands.
    pub fn own(self, id: ExprId) -> Effects {
        let expr = &self.function[id];
        let mut effects = Effects::from(self.operation(id, &|operand| self.function.type_of(operand)));
        match expr {
            &Expr::Name(name) | &Expr::TypeofName(name) => effects = self.of_name(name, Access::Read),
            Expr::Assign { .. } | Expr::Update { .. } => expr.parts(&mut |part| self.add_name(part, &mut effects)),
            _ => {}
        }
        if effects.flags.intersects(Effect::WRITES_HEAP) {
            effects.flags -= self.facts.write_sets.unwritten(self.function.heap_facts(id).writes);
        }
        effects
    }

    /// What an expression does apart from its operands and its variables, if the operands have these types.
    pub fn operation(self, id: ExprId, type_of: &dyn Fn(ExprId) -> Type) -> Effect {
        match &self.function[id] {
            Expr::Literal(_)
            | Expr::Name(_)
            | Expr::TypeofName(_)
            | Expr::NewTarget
            | Expr::Hole
            | Expr::This { early: false } => NOTHING,
            Expr::Logical(..) | Expr::Conditional { .. } | Expr::Sequence(_) => NOTHING,
            Expr::This { early: true } | Expr::Super => Effect::THROWS | Effect::READS_HEAP,
            Expr::ImportMeta => Effect::READS_HEAP,
            Expr::RegExp(_) | Expr::Function(_) | Expr::Array(_) => Effect::ALLOCATES,
            Expr::Template(template) => {
                template.substitutions.iter().map(|&item| conversion(type_of(item), Kinds::SYMBOL)).collect()
            }
            Expr::Object(properties) => {
                Effect::ALLOCATES | properties.iter().map(|property| self.of_property(property)).collect()
            }
            Expr::Class(class) => Effect::ALLOCATES | self.of_class(class, |code| self.of_running(code)),
            Expr::Member(member) => match self.target(id) {
                Some(getter) => self.of_running(getter) | self.of_receiver(member, type_of),
                None => self.load(id, member, type_of),
            },
            Expr::Call(call) => self.call(id, call, type_of),
            Expr::New(_) if self.target(id).is_some() => Effect::ALLOCATES | Effect::reading_field(Atom::PROTOTYPE),
            Expr::New(new) => {
                let Some(class) = self.builtin(new.callee) else { return Effect::UNKNOWN };
                let watched = class.is_error_constructor() && self.facts.trust.may_observe_error_creation();
                let model = class.construct_model().filter(|_| !watched);
                model.map_or(Effect::UNKNOWN, |model| self.builtin_call(model, &new.args, type_of))
                    | self.of_absence(class)
            }
            &Expr::Unary(op, operand) => unary(op, type_of(operand)),
            Expr::Binary(BinaryOp::Instanceof, ..) if self.function.is_proved(id, Proved::PLAIN) => {
                Effect::reading_field(Atom::PROTOTYPE)
            }
            &Expr::Binary(BinaryOp::In, key, array)
                if self.is_non_escaping_array(array)
                    && type_of(array).is(Kinds::ARRAY)
                    && type_of(key).is(Kinds::NUMBER) =>
            {
                self.elements(id)
            }
            &Expr::Binary(op, left, right) => binary(op, type_of(left), type_of(right)),
            Expr::HasPrivate(..) => Effect::THROWS | Effect::READS_HEAP,
            Expr::Assign { op: AssignOp::Binary(op), target, value } => {
                self.store(id, target, type_of) | binary(*op, self.function.old_type(id), type_of(*value))
            }
            Expr::Assign { target, .. } => self.store(id, target, type_of),
            Expr::Update { target, .. } => {
                self.store(id, target, type_of) | conversion(self.function.old_type(id), Kinds::SYMBOL)
            }
            Expr::Chain(_) | Expr::Tagged(_) | Expr::Import(_) | Expr::Delete(_) | Expr::DeleteChain(_) => {
                Effect::UNKNOWN
            }
            &Expr::Spread(array) if self.is_non_escaping_array(array) => {
                self.elements(id) | if type_of(array).may_be(Kinds::NULLISH) { Effect::THROWS } else { NOTHING }
            }
            Expr::Await(_) | Expr::Kept(_) | Expr::Spread(_) => Effect::UNKNOWN,
            Expr::Yield { .. } => Effect::UNKNOWN,
        }
    }

    /// What storing to a target does, apart from the accesses to its variables.
    pub(super) fn of_target(self, target: &Target) -> Effect {
        if matches!(target, Target::Name(_)) { NOTHING } else { Effect::UNKNOWN }
    }

    /// What turning a value into a string does.
    pub fn of_stringifying(self, expr: ExprId) -> Effect {
        conversion(self.function.type_of(expr), Kinds::SYMBOL)
    }

    pub fn of_key(self, key: Key) -> Effect {
        if let Key::Computed(key) = key { conversion(self.function.type_of(key), Kinds::empty()) } else { NOTHING }
    }

    pub(super) fn of_property(self, property: &Property) -> Effect {
        match *property {
            Property::Value(key, _) | Property::Method(key, _) => self.of_key(key),
            Property::Prototype(_) => NOTHING,
            Property::Spread(_) => Effect::UNKNOWN,
        }
    }

    /// `of_running` says what a static initializer or block does.
    pub(crate) fn of_class(self, class: &Class, mut of_running: impl FnMut(FuncId) -> Effect) -> Effect {
        let is_class = |expr: ExprId| {
            let definition = self.function[expr]
                .symbol()
                .and_then(|symbol| self.facts.bindings.only_definition(self.program, symbol));
            definition.is_some_and(|definition| matches!(definition.stores, Stored::Class(_)))
                && self.function.type_of(expr).is(Kinds::FUNCTION)
        };
        let can_extend =
            |parent: ExprId| is_class(parent) || self.builtin(parent).is_some_and(Builtin::is_error_constructor);
        if !class.decorators.is_empty() || !class.extends.is_none_or(can_extend) {
            return Effect::UNKNOWN;
        }
        let of_member = |member: &ClassMember| {
            let (key, runs) = match member.kind {
                _ if !member.decorators.is_empty() => return Effect::UNKNOWN,
                ClassMemberKind::StaticBlock(block) => return of_running(block),
                ClassMemberKind::Method(key, _) => (key, None),
                ClassMemberKind::Field(key, value) | ClassMemberKind::AutoAccessor(key, value) => {
                    (key, value.filter(|_| member.is_static))
                }
            };
            let may_be_prototype = member.is_static && matches!(key, Key::Computed(_));
            let initializer = runs.map_or(NOTHING, &mut of_running);
            self.of_key(key) | initializer | if may_be_prototype { Effect::THROWS } else { NOTHING }
        };
        class.members.iter().map(of_member).collect()
    }

    /// What an access that is proved [`Proved::PLAIN`] does in checking its object and converting its key.
    fn of_receiver(self, member: &Member, type_of: &dyn Fn(ExprId) -> Type) -> Effect {
        let object = type_of(member.object);
        if !object.is(Kinds::ANY_OBJECT | Kinds::NULLISH)
            || matches!(member.key, Key::Computed(key) if type_of(key).may_be(Kinds::ANY_OBJECT))
        {
            return Effect::UNKNOWN;
        }
        if object.may_be(Kinds::NULLISH) { Effect::THROWS } else { NOTHING }
    }

    fn store(self, id: ExprId, target: &Target, type_of: &dyn Fn(ExprId) -> Type) -> Effect {
        match target {
            Target::Member(member) if self.function.is_proved(id, Proved::PLAIN) => {
                self.alias_class(id, member.key).and_writing() | self.of_receiver(member, type_of)
            }
            _ => self.of_target(target),
        }
    }

    /// What getting the member of an expression does.
    pub(super) fn load(self, id: ExprId, member: &Member, type_of: &dyn Fn(ExprId) -> Type) -> Effect {
        let object = type_of(member.object);
        match member.key {
            _ if self.function.is_proved(id, Proved::PLAIN | Proved::CONSTANT) => self.of_receiver(member, type_of),
            _ if self.function.is_proved(id, Proved::PLAIN) => {
                self.alias_class(id, member.key) | self.of_receiver(member, type_of)
            }
            Key::Name(Atom::LENGTH) if object.is(Kinds::STRING) => NOTHING,
            Key::Name(Atom::LENGTH) if object.is(Kinds::STRING | Kinds::ARRAY) => self.elements(id),
            Key::Name(Atom::LENGTH) if object.is(Kinds::STRING | Kinds::ARRAY | Kinds::NULLISH) => {
                self.elements(id) | Effect::THROWS
            }
            Key::Name(Atom::LENGTH)
                if self.builtin(member.object).is_some_and(Builtin::may_be_missing)
                    && !self.facts.trust.may_write_on_functions() =>
            {
                Effect::READS_HEAP | Effect::THROWS
            }
            Key::Name(_) if let Some(builtin) = self.builtin_member(member, object) => {
                let holder = self.builtin(member.object).filter(|holder| holder.may_be_missing());
                of_lookup(builtin.may_be_missing()) | holder.map_or(NOTHING, |_| Effect::THROWS)
            }
            Key::Name(_) if let Some(number) = self.standard_number(member) => of_lookup(number.may_be_missing),
            Key::Computed(key)
                if object.is(Kinds::STRING) && self.is_index(type_of(key), Builtin::STRING_PROTOTYPE) =>
            {
                NOTHING
            }
            key if self.facts.assumptions.pure_getters => {
                self.of_key(key) | Effect::READS_HEAP | Effect::READS_CAPTURED | Effect::ALLOCATES | Effect::THROWS
            }
            _ => Effect::UNKNOWN,
        }
    }

    /// Whether these keys are array indices, none of which an object inherits through `prototype`.
    pub fn is_index(self, key: Type, prototype: Builtin) -> bool {
        key.range().is_some_and(|(min, _)| min >= 0)
            && [prototype, Builtin::OBJECT_PROTOTYPE]
                .into_iter()
                .all(|holder| self.facts.trust.has_no_new_indices(holder))
    }

    /// What a call of `function` does. Its summary omits reads of stable variables, since it only runs after their
    /// stores. `READS_CAPTURED` keeps the call from moving above those stores.
    fn of_running(self, function: FuncId) -> Effect {
        let effect = self.facts.effect_of_calling(function) | Effect::READS_CAPTURED;
        if effect.contains(Effect::WRITES_AS_IT_THROWS) && self.has_handlers() { Effect::UNKNOWN } else { effect }
    }

    fn call(self, id: ExprId, call: &Call, type_of: &dyn Fn(ExprId) -> Type) -> Effect {
        let lookup =
            || if let Callee::Method(member) = &call.callee { self.load(id, member, type_of) } else { NOTHING };
        if let Some(callee) = self.function_run_by(id) {
            return self.of_running(callee) | lookup();
        }
        if let Some(effect) = self.of_collection_method(id, type_of) {
            return effect;
        }
        let receiver = if let Callee::Method(member) = call.callee { type_of(member.object) } else { Type::UNDEFINED };
        let Some(builtin) = self.builtin_callee(&call.callee, receiver) else { return Effect::UNKNOWN };
        let watched = builtin.is_error_constructor() && self.facts.trust.may_observe_error_creation();
        // `Array.isArray` throws only on a revoked proxy.
        if builtin.path() == "Array.isArray" && call.args.iter().all(|&arg| !type_of(arg).may_be(Kinds::UNKNOWN_OBJECT))
        {
            return NOTHING;
        }
        if let ("Object.getOwnPropertyDescriptor", &[object, key]) = (builtin.path(), &call.args[..])
            && self.is_non_escaping_object(object)
            && type_of(object).is(Kinds::OBJECT)
            && self.function[key].literal().is_some()
        {
            return Effect::READS_HEAP | Effect::ALLOCATES;
        }
        let effect = match builtin.call_model() {
            // A method found on a primitive is one of that primitive's own.
            Some(model)
                if model.receiver == Usage::Instance && !receiver.may_be(Kinds::ANY_OBJECT | Kinds::NULLISH) =>
            {
                self.builtin_call(model, &call.args, type_of)
            }
            Some(model) if model.receiver == Usage::Ignores && !watched => {
                self.builtin_call(model, &call.args, type_of)
            }
            _ => Effect::UNKNOWN,
        };
        effect | self.of_absence(builtin)
    }

    fn builtin_call(self, model: Model, args: &[ExprId], type_of: &dyn Fn(ExprId) -> Type) -> Effect {
        let of_argument = |(index, &arg): (usize, &ExprId)| match model.argument(index) {
            _ if matches!(self.function[arg], Expr::Spread(_)) => Effect::UNKNOWN,
            Usage::Ignores | Usage::Inspects => NOTHING,
            Usage::ToNumber => conversion(type_of(arg), Kinds::SYMBOL | Kinds::BIGINT),
            Usage::ToString => conversion(type_of(arg), Kinds::SYMBOL),
            Usage::Absent if type_of(arg).is(Kinds::UNDEFINED) => NOTHING,
            Usage::Absent | Usage::Instance | Usage::Anything => Effect::UNKNOWN,
        };
        let flags = [
            (model.may_throw, Effect::THROWS),
            (model.allocates, Effect::ALLOCATES),
            (model.reads_heap, Effect::READS_HEAP),
            (model.writes_heap, Effect::UNKNOWN),
        ];
        let own = flags.into_iter().filter_map(|(holds, effect)| holds.then_some(effect));
        args.iter().enumerate().map(of_argument).chain(own).collect()
    }
}
