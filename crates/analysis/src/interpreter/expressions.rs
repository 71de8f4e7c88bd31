//! Expressions other than calls.

use burnish_ir::*;

use super::objects::{Contents, Found, Kind, Slot};
use super::state::Interpreter;
use super::{Datum, Finding, Origin, RunKind};
use crate::builtins::Builtin;

impl Interpreter<'_> {
    pub fn expr(&mut self, id: ExprId) -> Datum {
        // A callee that always throws leaves the rest of its caller's expression unreached.
        if !self.is_live {
            return Datum::Unknown;
        }
        let (knew_extensions, value) = (self.extensions.are_known, self.step(|this| this.evaluate(id)));
        if knew_extensions && !self.extensions.are_known {
            self.extensions.are_known = !self.model().of(id).flags.runs_unknown_code();
        }
        value
    }

    fn evaluate(&mut self, id: ExprId) -> Datum {
        match &self.code()[id] {
            Expr::Literal(value) => Datum::Constant(value.clone()),
            &Expr::Name(name) => self.name(name),
            &Expr::TypeofName(name) => {
                let value = self.name(name);
                self.type_name(&value)
            }
            Expr::This { early: false } => self.this(),
            Expr::Array(items) if shape::dense_elements(self.code(), id).is_some() => {
                let elements = items.iter().map(|&item| self.expr(item)).collect();
                self.new_array(elements, id)
            }
            Expr::Object(properties) => self.object(id, properties),
            &Expr::Function(function) => {
                let stays = self.program.functions[function].name == FunctionName::FromKey;
                self.new_closure(function, (!stays).then_some(Origin::Expr(id)))
            }
            Expr::Class(class) => self.class(id, class),
            Expr::Member(member) if self.is_ordinary(member) => self.member(id, member),
            Expr::Call(call) => self.call(id, call),
            Expr::New(new) => self.construct(id, new),
            &Expr::Unary(op, operand) => {
                let operand = self.expr(operand);
                self.unary(op, &operand)
            }
            &Expr::Binary(op, left, right) => {
                let (left, right) = (self.expr(left), self.expr(right));
                self.binary(op, &left, &right).map_or_else(|| self.unknown_result(op, [&left, &right]), Datum::Constant)
            }
            &Expr::Logical(op, left, right) => self.logical(id, op, left, right),
            &Expr::Conditional { test, then, otherwise } => match self.test(test) {
                Some(outcome) => self.expr(if outcome { then } else { otherwise }),
                None => {
                    let [then, otherwise] = [then, otherwise].map(|arm| self.conditionally(|this| this.expr(arm)));
                    self.either(then, otherwise)
                }
            },
            Expr::Sequence(items) => items.iter().fold(Datum::Unknown, |_, &item| self.expr(item)),
            &Expr::Assign { op: AssignOp::Plain, ref target, value } => self.assign(target, value),
            &Expr::Update { op, prefix, target: Target::Name(name @ Name::Local(local)) }
                if let Datum::Constant(Value::Number(old)) = self.read(local) =>
            {
                let new = if op == UpdateOp::Increment { old + 1.0 } else { old - 1.0 };
                self.assign_name(name, Datum::Constant(new.into()));
                Datum::Constant(if prefix { new } else { old }.into())
            }
            _ => self.skip(Part::Expr(&id)),
        }
    }

    /// Evaluates code that may not run.
    pub fn conditionally<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (was_live, fork) = (self.is_live, self.fork());
        let result = work(self);
        self.forget_since(fork);
        (self.is_live, self.effects) = (was_live, self.effects + 1);
        result
    }

    pub fn test(&mut self, test: ExprId) -> Option<bool> {
        let (found, (value, is_pure)) = (self.findings().len(), self.with_purity(|this| this.expr(test)));
        let (outcome, code) = (value.is_truthy()?, self.code());
        let last = if let Expr::Sequence(items) = &code[test] { items[items.len() - 1] } else { test };
        if code[last].literal().is_none() {
            if is_pure {
                self.findings().truncate(found);
            }
            self.findings().push(Finding::Test(test, outcome, is_pure));
        }
        Some(outcome)
    }

    fn logical(&mut self, id: ExprId, op: LogicalOp, left: ExprId, right: ExprId) -> Datum {
        let left = self.expr(left);
        let goes_on = match op {
            LogicalOp::And => left.is_truthy(),
            LogicalOp::Or => left.is_truthy().map(|truthy| !truthy),
            LogicalOp::Coalesce => left.is_nullish(),
        };
        let Some(goes_on) = goes_on else {
            let right = self.conditionally(|this| this.expr(right));
            return self.give_up([&right]);
        };
        let value = if goes_on { self.expr(right) } else { left };
        self.findings().push(Finding::Logical(id, goes_on));
        value
    }

    fn name(&mut self, name: Name) -> Datum {
        match name {
            Name::Local(local) => self.read(local),
            Name::Global(name) => self.standard_member(Builtin::GLOBAL_OBJECT, &self.program.atoms[name]),
            Name::Dynamic(_) => self.unknown_effect(),
        }
    }

    pub fn is_ordinary(&self, member: &Member) -> bool {
        !matches!(member.key, Key::Private(_)) && !matches!(self.code()[member.object], Expr::Super)
    }

    pub fn key(&mut self, key: Key) -> Datum {
        match key {
            Key::Name(name) => Datum::Constant(self.program.atoms[name].into()),
            Key::Computed(key) => self.expr(key),
            Key::Private(_) => Datum::Unknown,
        }
    }

    fn member(&mut self, id: ExprId, member: &Member) -> Datum {
        let (found, made) = (self.findings().len(), self.objects.len());
        let ((object, key), are_pure) = self.with_purity(|this| (this.expr(member.object), this.key(member.key)));
        let (value, is_pure) = self.with_purity(|this| this.load(&object, &key));
        if is_pure && self.is_worth_noting(&value) {
            // The operands cannot be dropped if they create the object that is loaded.
            let are_pure = are_pure && !matches!(value, Datum::Object(object) if object.index() >= made);
            if are_pure {
                self.findings().truncate(found);
            }
            self.findings().push(Finding::Value(id, value.clone(), are_pure));
        }
        value
    }

    /// Whether a load that gave `value` is worth a finding. Other analyses already follow code that runs once and stays
    /// where it is, so there only an object from another run tells them anything.
    pub fn is_worth_noting(&self, value: &Datum) -> bool {
        let run = &self.runs[self.run];
        let stays = match run.kind {
            RunKind::Root => true,
            RunKind::Call(_) => self.facts.bindings.info(run.function).called_at_once,
            RunKind::Trip(_) => false,
        };
        match *value {
            Datum::Constant(_) => !stays,
            Datum::Object(object) => !stays || self.objects[object].maker != self.run,
            Datum::Unknown | Datum::Builtin(_) => false,
        }
    }

    fn type_name(&mut self, value: &Datum) -> Datum {
        let name = match value {
            Datum::Constant(value) => value.type_of(),
            Datum::Object(_) if self.is_function(value) => "function",
            Datum::Object(_) => "object",
            Datum::Builtin(builtin) if builtin.is_function() && !builtin.may_be_missing() => "function",
            _ => return Datum::Unknown,
        };
        Datum::Constant(name.into())
    }

    fn unary(&mut self, op: UnaryOp, operand: &Datum) -> Datum {
        match (op, operand) {
            (UnaryOp::Typeof, _) => self.type_name(operand),
            (UnaryOp::Not, _) => operand.is_truthy().map_or(Datum::Unknown, |truthy| Datum::Constant((!truthy).into())),
            (UnaryOp::Void, _) => Datum::UNDEFINED,
            (_, Datum::Constant(value)) if let Some(result) = Value::unary(op, value) => Datum::Constant(result),
            _ => self.give_up([operand]),
        }
    }

    fn binary(&self, op: BinaryOp, left: &Datum, right: &Datum) -> Option<Value> {
        let is_loose = matches!(op, BinaryOp::Eq | BinaryOp::Ne);
        let are_equal = match (left, right) {
            (Datum::Constant(left), Datum::Constant(right)) => {
                return Value::binary(op, left, right).filter(|value| !value.is_huge());
            }
            (_, Datum::Object(_)) if op == BinaryOp::In => {
                return match self.find(right, &left.as_key()?)? {
                    Found::Standard(_) => None,
                    found => Some(matches!(found, Found::Slot(_)).into()),
                };
            }
            _ if !op.is_equality() => return None,
            (Datum::Object(left), Datum::Object(right)) => left == right,
            (Datum::Object(_), Datum::Constant(other)) | (Datum::Constant(other), Datum::Object(_))
                if !is_loose || other.is_nullish() =>
            {
                false
            }
            _ => return None,
        };
        Some((are_equal == matches!(op, BinaryOp::Eq | BinaryOp::StrictEq)).into())
    }

    fn unknown_result(&mut self, op: BinaryOp, operands: [&Datum; 2]) -> Datum {
        if matches!(op, BinaryOp::StrictEq | BinaryOp::StrictNe) { Datum::Unknown } else { self.give_up(operands) }
    }

    fn assign(&mut self, target: &Target, value: ExprId) -> Datum {
        match *target {
            Target::Name(name) => {
                let value = self.expr(value);
                self.assign_name(name, value.clone());
                value
            }
            Target::Member(ref member) if self.is_ordinary(member) => {
                let (object, key, value) = (self.expr(member.object), self.key(member.key), self.expr(value));
                let is_followed = (self.is_from_earlier_run(&object) && !self.is_array(&object))
                    || (matches!(member.key, Key::Computed(_)) && matches!(key, Datum::Constant(_)));
                if is_followed && (self.is_function(&value) || key == Datum::Constant("prototype".into())) {
                    self.note_setup();
                }
                self.store(&object, &key, value.clone());
                value
            }
            _ => {
                target.parts(Access::Write, &mut |part| _ = self.skip(part));
                self.skip(Part::Expr(&value))
            }
        }
    }

    pub fn assign_name(&mut self, name: Name, value: Datum) {
        let is_writable = |symbol: &SymbolId| {
            !matches!(self.program.symbols[*symbol].kind, SymbolKind::Const | SymbolKind::OwnName | SymbolKind::Import)
        };
        match name.symbol().filter(is_writable) {
            Some(symbol) => self.write(symbol, value),
            None => _ = self.give_up([&value]),
        }
    }

    fn object(&mut self, id: ExprId, properties: &[Property]) -> Datum {
        let object = self.new_object(Some(Origin::Expr(id)));
        for property in properties {
            let key = property.key().map_or(Datum::Unknown, |key| self.key(key));
            // An unknown key is converted before the value is evaluated.
            if property.key().is_some() && key.as_key().is_none() {
                self.give_up([&key]);
            }
            let (value, is_data) = match *property {
                Property::Value(_, value) => (self.expr(value), true),
                Property::Method(_, method) => {
                    let is_data =
                        self.program.functions[method].kind == FunctionKind::Method && !self.uses_home(method);
                    (self.new_closure(method, Some(Origin::Member(id))), is_data)
                }
                Property::Prototype(value) | Property::Spread(value) => (self.expr(value), false),
            };
            match key.as_key().filter(|_| is_data && !self.objects[object].has_escaped) {
                Some(key) => _ = self.objects[object].properties.insert(key, Slot::ordinary(value)),
                None => _ = self.give_up([&Datum::Object(object), &value]),
            }
        }
        Datum::Object(object)
    }

    fn class(&mut self, id: ExprId, class: &Class) -> Datum {
        let is_decorated = !class.decorators.is_empty() || class.members.iter().any(|it| !it.decorators.is_empty());
        if is_decorated {
            return self.skip(Part::Expr(&id));
        }
        let parent = class.extends.map_or(Datum::UNDEFINED, |parent| self.expr(parent));
        if !self.is_function(&parent) {
            self.escape(&parent);
        }
        let inherited = self.own(&parent, "prototype").flatten().map(|slot| slot.contents);
        let members = class.members.iter().filter_map(ClassMember::code).collect();
        let origin = (class.name != FunctionName::FromKey).then_some(Origin::Expr(id));
        let made = self.allocate(Kind::Class(members), parent.clone(), origin);
        match inherited {
            Some(Contents::Data { value, .. }) => {
                self.objects[made].properties.insert("prototype".into(), Slot::ordinary(value));
            }
            _ if matches!(parent, Datum::Object(id) if matches!(self.objects[id].kind, Kind::Class(_))) => {}
            _ => self.escape(&parent),
        }
        class.own_name.into_iter().for_each(|name| self.write(name, Datum::Object(made)));
        for member in &class.members {
            if let Some(Key::Computed(key)) = member.key() {
                self.skip(Part::Expr(&key));
            }
            if member.is_static && !matches!(member.kind, ClassMemberKind::Method(..)) {
                self.escape(&Datum::Object(made));
            }
        }
        self.note_setup();
        self.unknown_effect();
        Datum::Object(made)
    }
}
