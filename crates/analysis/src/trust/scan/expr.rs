//! The flows in expressions other than calls and classes.

use burnish_ir::*;

use super::Scanner;
use super::call::Reference;
use crate::builtins::Builtin;
use crate::trust::calls::Signature;
use crate::trust::conversions::Intent;
use crate::trust::graph::{Operand, Use};
use crate::trust::keys::Field;
use crate::trust::members::{self, Member as Standard};
use crate::trust::objects::Kind;

impl<'a> Scanner<'_, 'a> {
    /// Scans an expression whose value goes nowhere.
    pub(super) fn effects(&mut self, id: ExprId) {
        match &self.function[id] {
            Expr::Literal(_) | Expr::Name(Name::Local(_) | Name::Global(_)) | Expr::This { .. } => {}
            Expr::Logical(..) if self.outcome(id).is_some() => {}
            &Expr::Assign { op: AssignOp::Plain, target: Target::Member(ref member), value }
                if self.keeps_builtin(member, value) => {}
            &Expr::Binary(BinaryOp::Instanceof, left, right) => self.instance_test(left, right),
            &Expr::Binary(_, left, right) if let Some(operand) = self.tested_for_function(left, right) => {
                self.function_test(operand)
            }
            // A load runs only accessors, which have escaped.
            &Expr::Member(Member { object, key: Key::Name(name) })
                if !self.graph.names.is_standard_key(name.into()) =>
            {
                self.effects(object)
            }
            expr @ (Expr::Unary(..)
            | Expr::Binary(..)
            | Expr::Logical(..)
            | Expr::Conditional { .. }
            | Expr::Sequence(_)) => expr.parts(&mut |part| self.discard(part)),
            _ => _ = self.value(id),
        }
    }

    /// The `x` of `typeof x === "function"`.
    fn tested_for_function(&self, left: ExprId, right: ExprId) -> Option<ExprId> {
        match (&self.function[left], &self.function[right]) {
            (&Expr::Unary(UnaryOp::Typeof, operand), Expr::Literal(Value::String(name)))
            | (Expr::Literal(Value::String(name)), &Expr::Unary(UnaryOp::Typeof, operand)) => {
                (name == "function").then_some(operand)
            }
            _ => None,
        }
    }

    /// The `x` of `if (typeof x !== "function" && …) throw …`, if it is a parameter that is never assigned.
    pub(super) fn rejected_parameter(&self, test: ExprId, then: BlockId) -> Option<SymbolId> {
        let (program, code) = (self.graph.program, self.function);
        let operand = match code[test] {
            Expr::Logical(LogicalOp::And, first, _) => return self.rejected_parameter(first, then),
            Expr::Binary(BinaryOp::StrictNe | BinaryOp::Ne, left, right) => self.tested_for_function(left, right)?,
            _ => return None,
        };
        let only_throws = matches!(code[then][..], [only] if matches!(code[only], Stmt::Throw(_)));
        code[operand].symbol().filter(|&symbol| {
            let Symbol { kind, owner, pins, .. } = program.symbols[symbol];
            only_throws && kind == SymbolKind::Parameter && pins.is_empty() && !is_assigned_in(program, owner, symbol)
        })
    }

    pub(super) fn value(&mut self, id: ExprId) -> Operand<'a> {
        let span = self.function.expr_span(id);
        match &self.function[id] {
            Expr::Literal(Value::Undefined | Value::Null) | Expr::Hole => Operand::Nullish,
            Expr::Literal(Value::String(text)) => Operand::Text(text),
            Expr::Literal(_) => Operand::Number,
            &Expr::Name(name) => self.read(name),
            Expr::TypeofName(_) => Operand::Unknown,
            Expr::This { .. } | Expr::Super => self.this().into(),
            Expr::NewTarget => {
                let this = self.this();
                let class = self.graph.load_named(this, "constructor");
                let other = self.anything();
                self.graph.either(class.into(), other)
            }
            Expr::RegExp(_) => self.graph.singleton(Kind::RegExp).into(),
            Expr::Array(items) => self.array(items),
            &Expr::Spread(iterable) => {
                let iterable = self.value(iterable);
                self.graph.derived(iterable, Use::Iterate).into()
            }
            Expr::Template(template) => self.template(template),
            Expr::Object(properties) => self.object(properties).into(),
            &Expr::Function(function) => self.closure(function).0.into(),
            Expr::Class(class) => self.class(class).into(),
            &Expr::Member(member) => self.member(member).value,
            Expr::Chain(chain) => self.chain(&chain.head, &chain.links).value,
            Expr::Call(call) => self.call(&call.callee, &call.args, span).into(),
            Expr::New(new) => self.construct(new, span).into(),
            Expr::Tagged(tagged) => self.tagged(tagged).into(),
            &Expr::Binary(BinaryOp::Add, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.graph.sum(left, right)
            }
            // Built-ins, objects and keys are all truthy, so `&&` gives none of them from its left.
            &Expr::Logical(LogicalOp::And, left, right) => {
                self.effects(left);
                let right = self.value(right);
                self.graph.either(Operand::Nullish, right)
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
            Expr::Sequence(items) => {
                let (&last, others) = items.split_last().expect("a sequence has two items or more");
                others.iter().for_each(|&item| self.effects(item));
                self.value(last)
            }
            &Expr::Assign { op: AssignOp::Plain, target: Target::Member(member), value }
                if self.restores_constructor(member, value) =>
            {
                // On a built-in, this would store what is there already, so built-ins are left out.
                let class = self.value(value);
                let others = self.graph.derived(class, Use::FlowOthers);
                let prototype = self.graph.load_named(others, "prototype");
                self.graph.store(prototype, Operand::Name(Atom::CONSTRUCTOR.into()), others);
                class
            }
            &Expr::Assign { op, ref target, value } => {
                let value = self.value(value);
                self.graph.at.span = span;
                self.assign(op, target, value)
            }
            Expr::Update { target, .. } => self.assign(AssignOp::Plain, target, Operand::Number),
            Expr::Delete(target) => self.assign(AssignOp::Plain, target, Operand::Number),
            Expr::DeleteChain(chain) => self.delete_chain(chain),
            &Expr::Kept(operand) => self.value(operand),
            &Expr::Await(operand) => {
                let (value, other) = (self.value(operand), self.anything());
                self.graph.escape(value);
                self.graph.either(value, other)
            }
            &Expr::Yield { value, delegate } => {
                let value = value.map_or(Operand::Nullish, |value| self.value(value));
                let items = if delegate { self.graph.derived(value, Use::Iterate).into() } else { value };
                self.add_result(items);
                self.anything()
            }
            expr @ (Expr::Unary(..) | Expr::Binary(..) | Expr::HasPrivate(..)) => {
                match expr {
                    &Expr::HasPrivate(_, object) => self.effects(object),
                    _ => self.effects(id),
                }
                match expr {
                    Expr::Unary(UnaryOp::Void, _) => Operand::Nullish,
                    Expr::Unary(UnaryOp::Typeof, _) => Operand::Unknown,
                    _ => Operand::Number,
                }
            }
            expr @ (Expr::ImportMeta | Expr::Import(_)) => {
                expr.parts(&mut |part| self.escape_part(part));
                Operand::Unknown
            }
        }
    }

    pub(super) fn read(&mut self, name: Name) -> Operand<'a> {
        match name {
            Name::Local(local) => {
                self.note(local.symbol, |facts| facts.is_read = true);
                let variable = self.variable(local.symbol);
                if self.non_function == Some(local.symbol) {
                    self.graph.derived(variable, Use::FlowData)
                } else {
                    variable
                }
                .into()
            }
            Name::Global(name) => self.graph.global(name).into(),
            Name::Dynamic(name) => {
                let member = self.graph.load(self.graph.scopes, Operand::Name(name.into()));
                let sources = [member, self.graph.global(name), self.graph.dynamic_name(name), self.graph.anything];
                self.graph.union(sources.map(Operand::Node)).into()
            }
        }
    }

    pub(super) fn key(&mut self, key: Key) -> Operand<'a> {
        match key {
            Key::Name(name) => Operand::Name(name.into()),
            Key::Computed(key) => match self.function[key] {
                Expr::Literal(ref index) if let Some(index) = index.as_array_index() => {
                    Operand::Field(Field::at(index as usize))
                }
                _ => match self.value(key) {
                    Operand::Node(value) if self.is_well_known_symbol(key) => Operand::Symbol(value),
                    value => value,
                },
            },
            Key::Private(name) => {
                Operand::Name(self.graph.names.intern(&format!("#{}", &self.graph.program.atoms[name])))
            }
        }
    }

    fn template(&mut self, template: &'a Template) -> Operand<'a> {
        let mut sum = Operand::Text(&template.strings[0]);
        for (&substitution, [before, text]) in template.substitutions.iter().zip(template.strings.array_windows()) {
            let value = self.value(substitution);
            self.graph.stringify(value, Intent::beside(Operand::Text(before)));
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
                let Reference { value: old, base } = self.member(member);
                let new = combine(self, old);
                base.into_iter().for_each(|(object, key)| self.graph.store(object, key, new));
                new
            }
            _ => {
                self.bind(target, value);
                value
            }
        }
    }

    /// The object of a member, or for `super.x` its `this`.
    pub(super) fn receiver(&mut self, member: Member) -> Operand<'a> {
        let at = self.graph.at;
        let object = self.value(member.object);
        self.graph.at = at;
        object
    }

    pub(super) fn member(&mut self, member: Member) -> Reference<'a> {
        let (object, key) = (self.receiver(member), self.key(member.key));
        let holder = match self.function[member.object] {
            Expr::Super => {
                let Signature { home, .. } = self.graph.calls.signatures[self.this_owner()];
                // A literal may be given its prototype later.
                let explicit_parent = self.graph.derived(object, Use::ExplicitParent);
                self.graph.union(home.into_iter().chain([explicit_parent]).map(Operand::Node)).into()
            }
            _ => object,
        };
        Reference { value: self.graph.load(holder, key).into(), base: Some((object, key)) }
    }

    /// Whether a store is `C.prototype.constructor = C`.
    fn restores_constructor(&self, target: Member, value: ExprId) -> bool {
        let Expr::Member(Member { object: class, key: Key::Name(Atom::PROTOTYPE) }) = self.function[target.object]
        else {
            return false;
        };
        let class = self.function[class].symbol();
        target.key == Key::Name(Atom::CONSTRUCTOR) && class.is_some() && class == self.function[value].symbol()
    }

    fn is_well_known_symbol(&self, key: ExprId) -> bool {
        let Expr::Member(Member { object, key: Key::Name(name) }) = self.function[key] else { return false };
        let atoms = &self.graph.program.atoms;
        let is_on_symbol = matches!(self.function[object], Expr::Name(Name::Global(it)) if &atoms[it] == "Symbol");
        is_on_symbol && matches!(members::find(Builtin::SYMBOL, &atoms[name]), Some(Standard::Symbol(_)))
    }

    fn array(&mut self, items: &[ExprId]) -> Operand<'a> {
        let values: Vec<Operand<'a>> = items.iter().map(|&item| self.value(item)).collect();
        if items.iter().any(|&item| matches!(self.function[item], Expr::Spread(_))) {
            let elements = self.graph.union(values);
            return self.graph.array_of(elements).into();
        }
        self.graph.tuple(&values).into()
    }
}

fn is_assigned_in(program: &Program, id: FuncId, symbol: SymbolId) -> bool {
    let (code, mut is_assigned) = (&program.functions[id], false);
    let mut visit = |part: &Part<'_>, is_in_body: bool| match *part {
        Part::Name(name, access) if name.symbol() == Some(symbol) => {
            is_assigned |= access.writes() && (is_in_body || access != Access::Initialize)
        }
        Part::Implicit(&implicit) => is_assigned |= implicit == symbol,
        Part::Function(&inner) => is_assigned = is_assigned || is_assigned_in(program, inner, symbol),
        _ => {}
    };
    code.signature_parts(&mut |part| code.walk(part, &mut |part| visit(part, false)));
    code.walk(Part::Block(&code.body), &mut |part| visit(part, true));
    is_assigned
}
