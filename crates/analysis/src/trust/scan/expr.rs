//! The flows in expressions other than calls.

use burnish_ir::*;
use smallvec::SmallVec;

use super::{Scanner, plain_key};
use crate::builtins::Builtin;
use crate::trust::access::member;
use crate::trust::calls::Receiver;
use crate::trust::graph::{Callable, Node, Operand};
use crate::trust::marks::Marks;
use crate::trust::natives::Native;

pub(super) const SYMBOL: Builtin = Builtin::at("Symbol");

/// A value, and the receiver that a call of it would pass.
pub(super) type Reference<'a> = (Operand<'a>, Receiver);

impl<'a> Scanner<'_, 'a> {
    /// Scans an expression whose value goes nowhere.
    pub(super) fn effects(&mut self, id: ExprId) {
        match &self.function[id] {
            Expr::Literal(_) | Expr::Name(Name::Local(_) | Name::Global(_)) | Expr::This { .. } => {}
            Expr::Call(call) => self.call(&call.callee, &call.args, None),
            expr @ (Expr::Unary(..)
            | Expr::Binary(..)
            | Expr::Logical(..)
            | Expr::Conditional { .. }
            | Expr::Sequence(_)) => expr.parts(&mut |part| self.part(part)),
            _ => {
                self.value(id);
            }
        }
    }

    pub(super) fn value(&mut self, id: ExprId) -> Operand<'a> {
        match &self.function[id] {
            Expr::Literal(Value::Undefined | Value::Null) => Operand::Nullish,
            Expr::Literal(Value::Number(_) | Value::BigInt(_)) => Operand::Number,
            Expr::Literal(Value::String(text)) => Operand::Text(text),
            &Expr::Name(name) => self.read(name),
            Expr::This { .. } | Expr::Super => self.this_of(self.this_owner).into(),
            Expr::Template(template) => self.template(template),
            Expr::Array(items) => {
                let items: SmallVec<[_; 8]> = items.iter().map(|&item| self.value(item)).collect();
                self.graph.container(&items).into()
            }
            Expr::Object(properties) => self.object(properties).into(),
            &Expr::Function(function) => self.closure(function).into(),
            Expr::Class(class) => self.class(class).into(),
            &Expr::Member(member) => self.member(member).0,
            Expr::Chain(chain) => self.chain(&chain.head, &chain.links).0,
            Expr::Call(call) => self.call_for_value(&call.callee, &call.args),
            Expr::New(new) => self.construct(new).into(),
            Expr::Tagged(tagged) => self.tagged(tagged).into(),
            &Expr::Binary(BinaryOp::Add, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.graph.sum(left, right)
            }
            &Expr::Logical(op, left, right) => {
                // What `&&` leaves of a comparison is `false`, which as a key is harmless.
                if op == LogicalOp::And && self.is_test(left) {
                    self.effects(left);
                    return self.value(right);
                }
                let (left, right) = (self.value(left), self.value(right));
                self.graph.either(left, right)
            }
            &Expr::Conditional { test, then, otherwise } => {
                self.effects(test);
                let (then, otherwise) = (self.value(then), self.value(otherwise));
                self.graph.either(then, otherwise)
            }
            Expr::Sequence(items) => items.iter().fold(Operand::Other, |_, &item| self.value(item)),
            &Expr::Assign { op, ref target, value } => {
                let value = self.value(value);
                self.assign(op, target, value)
            }
            Expr::Update { target, .. } => self.assign(AssignOp::Plain, target, Operand::Number),
            Expr::Delete(target) => self.assign(AssignOp::Plain, target, Operand::Other),
            Expr::DeleteChain(chain) => self.delete_chain(chain),
            &Expr::Await(operand) | &Expr::Kept(operand) => self.value(operand),
            &Expr::Spread(operand) => {
                let operand = self.value(operand);
                self.graph.contents(operand)
            }
            &Expr::Yield { value, delegate } => {
                let value = value.map_or(Operand::Nullish, |value| self.value(value));
                let yielded = if delegate { self.graph.contents(value) } else { value };
                self.give_back(yielded);
                self.graph.sent.into()
            }
            expr => {
                expr.parts(&mut |part| self.part(part));
                match expr {
                    Expr::Unary(UnaryOp::Void, _) => Operand::Nullish,
                    Expr::Unary(UnaryOp::Plus | UnaryOp::Minus | UnaryOp::BitNot, _) => Operand::Number,
                    Expr::Binary(..) if !self.is_test(id) => Operand::Number,
                    _ => Operand::Other,
                }
            }
        }
    }

    fn is_test(&self, id: ExprId) -> bool {
        match self.function[id] {
            Expr::Unary(op, _) => op == UnaryOp::Not,
            Expr::Binary(op, ..) => {
                op.is_equality() || op.is_ordering() || matches!(op, BinaryOp::In | BinaryOp::Instanceof)
            }
            _ => false,
        }
    }

    pub(super) fn read(&mut self, name: Name) -> Operand<'a> {
        Operand::Node(match name {
            Name::Local(local) => {
                self.symbols[local.symbol].is_read = true;
                local.symbol.into()
            }
            Name::Global(name) => {
                let graph = &mut *self.graph;
                let load = || graph.load(graph.global_object.into(), Operand::Name(name.into()));
                *self.globals.entry(name).or_insert_with(load)
            }
            Name::Dynamic(name) => self.graph.load(self.graph.scopes.into(), Operand::Name(name.into())),
        })
    }

    pub(super) fn key(&mut self, key: Key) -> Operand<'a> {
        match key {
            Key::Name(name) => Operand::Name(name.into()),
            Key::Computed(key) => self.value(key),
            Key::Private(name) => {
                Operand::Name(self.graph.names.intern(&format!("#{}", &self.graph.program.atoms[name])))
            }
        }
    }

    fn template(&mut self, template: &'a Template) -> Operand<'a> {
        let mut sum = Operand::Text(&template.strings[0]);
        for &substitution in &template.substitutions {
            let value = self.value(substitution);
            sum = self.graph.sum(sum, value);
        }
        sum
    }

    fn assign(&mut self, op: AssignOp, target: &'a Target, value: Operand<'a>) -> Operand<'a> {
        let combine = |scanner: &mut Self, old: Operand<'a>| match op {
            AssignOp::Binary(BinaryOp::Add) => scanner.graph.sum(old, value),
            AssignOp::Binary(_) => Operand::Number,
            AssignOp::Plain | AssignOp::Logical(_) => scanner.graph.either(old, value),
        };
        match *target {
            Target::Name(name) if op != AssignOp::Plain => {
                let old = self.read(name);
                let new = combine(self, old);
                self.write(name, new);
                new
            }
            Target::Member(member) if op != AssignOp::Plain => {
                let (object, key) = (self.value(member.object), self.key(member.key));
                let old = self.graph.load(object, key);
                let new = combine(self, old.into());
                self.graph.store(object, key, new);
                new
            }
            _ => {
                self.bind(target, value);
                value
            }
        }
    }

    /// The built-in that an expression spells out, as `Object.prototype` does.
    pub(super) fn spelt_builtin(&self, id: ExprId) -> Option<Builtin> {
        let atoms = &self.graph.program.atoms;
        let global = |id: ExprId| match self.function[id] {
            Expr::Name(Name::Global(name)) => Builtin::global(&atoms[name]),
            _ => None,
        };
        match self.function[id] {
            Expr::Member(Member { object, key: Key::Name(name) }) => global(object)?.member(&atoms[name]),
            _ => global(id),
        }
    }

    pub(super) fn member(&mut self, Member { object: object_id, key: written_key }: Member) -> Reference<'a> {
        let (object, key) = (self.value(object_id), self.key(written_key));
        let is_super = matches!(self.function[object_id], Expr::Super);
        let receiver = if is_super { Receiver::Given(object.node()) } else { Receiver::of_method(object, key) };
        if let Key::Name(name) = written_key
            && let Some(holder) = self.spelt_builtin(object_id)
            && let Some(value) = self.standard_member(holder, &self.graph.program.atoms[name])
        {
            return (value, receiver);
        }
        let value = self.graph.load(object, key).into();
        if matches!(key, Operand::Node(_) | Operand::Other) && self.is_empty_literal(object_id) {
            let inherited = self.graph.constant(Marks::ANY_PARENT);
            return (self.graph.either(value, inherited.into()), receiver);
        }
        (value, receiver)
    }

    /// Keeps `Object.keys` and its like apart from the file's own properties of the same name.
    fn standard_member(&mut self, holder: Builtin, name: &str) -> Option<Operand<'a>> {
        #[rustfmt::skip]
        const WELL_KNOWN: [&str; 15] = [
            "asyncDispose", "asyncIterator", "dispose", "hasInstance", "isConcatSpreadable", "iterator", "match",
            "matchAll", "replace", "search", "species", "split", "toPrimitive", "toStringTag", "unscopables",
        ];
        if holder == SYMBOL && WELL_KNOWN.contains(&name) {
            return Some(Operand::Name(self.graph.names.intern(&format!("@@{name}"))));
        }
        holder.member(name).filter(|_| holder != Builtin::GLOBAL_OBJECT)?;
        let marks = match member(holder, name) {
            Marks::NONE => Native::anywhere(name).map_or(Marks::NONE, Marks::native),
            marks => marks,
        };
        Some(if marks.is_empty() { Operand::Other } else { self.graph.constant(marks).into() })
    }

    /// A computed load from one of these can only be after what it inherits.
    fn is_empty_literal(&self, id: ExprId) -> bool {
        match &self.function[id] {
            Expr::Literal(Value::String(text)) => text.is_empty(),
            Expr::Array(items) => items.is_empty(),
            Expr::Object(properties) => properties.is_empty(),
            expr => matches!(expr, Expr::Literal(_) | Expr::RegExp(_) | Expr::Function(_)),
        }
    }

    fn object(&mut self, properties: &'a [Property]) -> Node {
        let object = self.graph.allocate(None);
        if properties.iter().all(|property| plain_key(property).is_some()) {
            self.graph.keys_of_literals.insert(object, properties);
        }
        for &property in properties {
            match property {
                Property::Value(key, value) => {
                    let (key, value) = (self.key(key), self.value(value));
                    self.graph.store(object.into(), key, value);
                }
                Property::Method(key, function) => self.method(object.into(), key, function),
                Property::Prototype(parent) => {
                    let parent = self.value(parent);
                    self.graph.inherit_from(parent);
                }
                Property::Spread(source) => {
                    let source = self.value(source);
                    let values = self.graph.contents(source);
                    self.graph.keep(object.into(), values);
                }
            }
        }
        object
    }

    /// An object literal that only `defineProperty` sees, so that `get`, `set` and `value` stay free of its parts.
    pub(super) fn descriptor(&mut self, id: ExprId) -> Option<Operand<'a>> {
        let Expr::Object(properties) = &self.function[id] else { return None };
        properties.iter().all(|property| plain_key(property).is_some()).then(|| {
            let descriptor = self.graph.allocate(None);
            self.graph.keys_of_literals.insert(descriptor, properties);
            for property in properties {
                property.parts(&mut |part| {
                    let value = match part {
                        Part::Expr(&value) => self.value(value),
                        Part::Function(&function) => self.closure(function).into(),
                        _ => return,
                    };
                    self.graph.keep(descriptor.into(), value);
                });
            }
            descriptor.into()
        })
    }

    fn method(&mut self, object: Operand<'a>, key: Key, function: FuncId) {
        let (key, closure) = (self.key(key), self.closure(function).into());
        match self.graph.program.functions[function].kind {
            FunctionKind::Getter | FunctionKind::Setter | FunctionKind::FieldInitializer => {
                self.graph.define_accessor(object, key, closure);
            }
            _ => self.graph.store(object, key, closure),
        }
    }

    fn class(&mut self, class: &'a Class) -> Node {
        let decorators = class.decorators.iter().chain(class.members.iter().flat_map(|member| &member.decorators));
        decorators.for_each(|&decorator| self.effects(decorator));
        let parent = class.extends.and_then(|parent| self.value(parent).node());
        let functions = &self.graph.program.functions;
        let constructor = class.members.iter().find_map(|member| match member.kind {
            ClassMemberKind::Method(_, id) => {
                matches!(functions[id].kind, FunctionKind::Constructor | FunctionKind::DerivedConstructor).then_some(id)
            }
            _ => None,
        });
        // A parent's constructor may return any object, which then gets the fields.
        let (node, instance) = if let Some(constructor) = constructor {
            self.parents.extend(parent.map(|parent| (constructor, parent)));
            (self.closure(constructor), self.this_of(constructor))
        } else {
            let instance = self.graph.node();
            (self.graph.allocate(parent.map(|parent| Callable::Derived { parent, instance })), instance)
        };
        if let Some(own_name) = class.own_name {
            self.graph.assign(own_name.into(), node.into());
        }
        for member in &class.members {
            let owner = if member.is_static { node } else { instance }.into();
            match member.kind {
                ClassMemberKind::Method(_, function) if Some(function) == constructor => {}
                ClassMemberKind::Method(key, function) => {
                    self.method(if member.is_static { owner } else { Operand::Other }, key, function);
                }
                ClassMemberKind::Field(key, value) | ClassMemberKind::AutoAccessor(key, value) => match value {
                    Some(function) => self.method(owner, key, function),
                    None => {
                        let key = self.key(key);
                        self.graph.store(owner, key, Operand::Other);
                    }
                },
                ClassMemberKind::StaticBlock(function) => self.part(Part::Function(&function)),
            }
        }
        node
    }
}
