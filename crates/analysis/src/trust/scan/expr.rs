//! The flows in expressions other than calls.

use burnish_ir::*;

use super::Scanner;
use super::call::Reference;
use crate::builtins::{Builtin, WELL_KNOWN};
use crate::trust::graph::{Operand, Use};
use crate::trust::marks::{CONSTRUCTORS, Marks};

pub(super) const SYMBOL: Builtin = Builtin::at("Symbol");

impl<'a> Scanner<'_, 'a> {
    /// Scans an expression whose value goes nowhere.
    pub(super) fn effects(&mut self, id: ExprId) {
        match &self.function[id] {
            Expr::Literal(_) | Expr::Name(Name::Local(_) | Name::Global(_)) | Expr::This { .. } => {}
            Expr::Call(call) => self.call(&call.callee, &call.args, None),
            // The right operand may have a method that is given the left.
            Expr::Binary(BinaryOp::Instanceof, left, right) => {
                self.release(Part::Expr(left));
                self.effects(*right);
            }
            expr @ (Expr::Unary(..)
            | Expr::Binary(..)
            | Expr::Logical(..)
            | Expr::Conditional { .. }
            | Expr::Sequence(_)) => expr.parts(&mut |part| self.discard(part)),
            _ => {
                self.value(id);
            }
        }
    }

    /// An object that the heap analysis follows is one of the file's own.
    pub(super) fn value(&mut self, id: ExprId) -> Operand<'a> {
        self.graph.note_loss();
        let value = self.unfiltered_value(id);
        self.graph.note_loss();
        self.graph.at = self.function.expr_span(id);
        let (Operand::Node(node), true) = (value, self.function.is_proved(id, Proved::ENCLOSED)) else { return value };
        let own = self.graph.node();
        self.graph.add_use(node, Use::FlowOwn(own));
        own.into()
    }

    fn unfiltered_value(&mut self, id: ExprId) -> Operand<'a> {
        match &self.function[id] {
            Expr::Literal(Value::Undefined | Value::Null) => Operand::Nullish,
            Expr::Literal(Value::Number(_) | Value::BigInt(_)) => Operand::Number,
            Expr::Literal(Value::String(text)) => Operand::Text(text),
            &Expr::Name(name) => self.read(name),
            Expr::This { .. } => self.this_of(self.this_owner).into(),
            Expr::NewTarget => {
                self.graph.sees_new_target = true;
                Operand::Unknown
            }
            Expr::Super => {
                let this = self.this_of(self.this_owner);
                self.graph.either(this.into(), self.graph.superclasses.into())
            }
            Expr::Array(items) => self.array(items),
            Expr::Template(template) => self.template(template),
            Expr::Object(properties) => self.object(properties),
            &Expr::Function(function) => self.closure(function).into(),
            Expr::Class(class) => self.class(class),
            &Expr::Member(member) => self.member(member).value,
            Expr::Chain(chain) => self.chain(&chain.head, &chain.links).value,
            Expr::Call(call) => self.call_for_value(&call.callee, &call.args),
            Expr::New(new) => self.construct(new).into(),
            Expr::Tagged(tagged) => self.tagged(tagged).into(),
            &Expr::Binary(BinaryOp::Add, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.graph.sum(left, right)
            }
            // Built-ins, functions and keys are all truthy, so `&&` gives none of them from its left.
            &Expr::Logical(LogicalOp::And, left, right) => {
                self.effects(left);
                let right = self.value(right);
                self.graph.either(Operand::Unknown, right)
            }
            &Expr::Logical(_, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.graph.either(left, right)
            }
            &Expr::Conditional { test, then, otherwise } => {
                self.effects(test);
                let (then, otherwise) = (self.value(then), self.value(otherwise));
                self.graph.either(then, otherwise)
            }
            Expr::Sequence(items) => items.iter().fold(Operand::Unknown, |_, &item| self.value(item)),
            &Expr::Assign { op, ref target, value } => {
                let value = self.value(value);
                self.assign(op, target, value)
            }
            Expr::Update { target, .. } => self.assign(AssignOp::Plain, target, Operand::Number),
            Expr::Delete(target) => self.assign(AssignOp::Plain, target, Operand::Unknown),
            Expr::DeleteChain(chain) => self.delete_chain(chain),
            &Expr::Kept(operand) => self.value(operand),
            expr @ (Expr::Unary(..) | Expr::Binary(..)) => {
                self.effects(id);
                match expr {
                    Expr::Unary(UnaryOp::Void, _) => Operand::Nullish,
                    Expr::Unary(UnaryOp::Plus | UnaryOp::Minus | UnaryOp::BitNot, _) => Operand::Number,
                    Expr::Binary(..) if !self.is_test(id) => Operand::Number,
                    _ => Operand::Unknown,
                }
            }
            expr => {
                expr.parts(&mut |part| self.release(part));
                Operand::Unknown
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
        match name {
            Name::Local(local) => {
                self.symbols[local.symbol].is_read = true;
                Operand::Node(local.symbol.into())
            }
            Name::Global(name) => {
                let graph = &mut *self.graph;
                let load = || graph.load(graph.global_object.into(), Operand::Name(name.into()));
                *self.globals.entry(name).or_insert_with(load)
            }
            Name::Dynamic(name) => {
                let member = self.graph.load(self.scopes.into(), Operand::Name(name.into()));
                let global = self.read(Name::Global(name));
                let outer = self.graph.either(global, Operand::Unknown);
                self.graph.either(member, outer)
            }
        }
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
        for (&substitution, text) in template.substitutions.iter().zip(&template.strings[1..]) {
            let value = self.value(substitution);
            sum = self.graph.sum(sum, value);
            if !text.is_empty() {
                sum = self.graph.sum(sum, Operand::Text(text));
            }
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
                let new = combine(self, old);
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

    pub(super) fn member(&mut self, member: Member) -> Reference<'a> {
        let (object, key) = (self.value(member.object), self.key(member.key));
        let value = match member.key {
            Key::Name(name)
                if self.spelt_builtin(member.object) == Some(SYMBOL)
                    && WELL_KNOWN.contains(&&self.graph.program.atoms[name]) =>
            {
                self.symbol(&self.graph.program.atoms[name])
            }
            // In a static method, `super` is the superclass.
            _ if matches!(self.function[member.object], Expr::Super) => {
                let parent = self.graph.either(self.graph.superclasses.into(), Operand::Unknown);
                let this = self.this_of(self.this_owner);
                self.graph.escape(this);
                return Reference::plain(self.graph.load(parent, key));
            }
            _ => self.graph.load(object, key),
        };
        Reference { value, base: Some((object, key)) }
    }

    /// The well-known symbol with this name. The empty name stands for all other symbols.
    pub(super) fn symbol(&mut self, name: &str) -> Operand<'a> {
        self.names_symbols = true;
        Operand::Name(self.graph.names.intern(&format!("@@{name}")))
    }

    /// The keys among the literals of an array are still followed.
    fn array(&mut self, items: &[ExprId]) -> Operand<'a> {
        let mut marks = Marks::UNKNOWN;
        for &item in items {
            match self.value(item) {
                text @ Operand::Text(_) => marks = marks | text.marks(),
                value => self.graph.escape(value),
            }
        }
        if marks == Marks::UNKNOWN {
            return Operand::Unknown;
        }
        let array = self.graph.node();
        self.graph.add_marks(array, marks);
        array.into()
    }

    fn object(&mut self, properties: &'a [Property]) -> Operand<'a> {
        for property in properties {
            if let &Property::Prototype(parent) = property {
                let parent = self.value(parent);
                self.graph.inherit_from(parent);
            } else {
                property.parts(&mut |part| self.release(part));
            }
        }
        Operand::Object(properties)
    }

    /// A class is an unknown value, and all of its code escapes.
    fn class(&mut self, class: &'a Class) -> Operand<'a> {
        class.own_name.into_iter().for_each(|name| self.graph.assign(name.into(), Operand::Unknown));
        class.decorators.iter().for_each(|decorator| self.release(Part::Expr(decorator)));
        if let Some(parent) = class.extends {
            // From these a class inherits reflective functions, a compiler, and the last match.
            let revealing = [Builtin::OBJECT, Builtin::FUNCTION, Builtin::REGEXP].map(Marks::holder);
            let harmless = *CONSTRUCTORS - revealing.into_iter().collect();
            let parent = self.value(parent);
            self.graph.escape_unless(parent, harmless);
            self.graph.filter(parent, harmless, self.graph.superclasses);
        }
        for member in &class.members {
            member.decorators.iter().for_each(|decorator| self.release(Part::Expr(decorator)));
            let (key, function) = match member.kind {
                ClassMemberKind::Method(key, function) => (Some(key), Some(function)),
                ClassMemberKind::Field(key, value) | ClassMemberKind::AutoAccessor(key, value) => (Some(key), value),
                ClassMemberKind::StaticBlock(function) => (None, Some(function)),
            };
            if let Some(Key::Computed(key)) = key {
                self.release(Part::Expr(&key));
            }
            function.iter().for_each(|function| self.release(Part::Function(function)));
        }
        Operand::Unknown
    }
}
