//! The flows in calls, `new`, tagged templates and optional chains.

use burnish_ir::*;
use smallvec::SmallVec;

use super::{Invocation, Scanner};
use crate::trust::calls::{CallKind, Signature};
use crate::trust::conversions::Intent;
use crate::trust::graph::{Node, Operand};
use crate::trust::marks::Flags;

/// A value, and the object and key that it was read from.
#[derive(Clone, Copy)]
pub(super) struct Reference<'a> {
    pub value: Operand<'a>,
    pub base: Option<(Operand<'a>, Operand<'a>)>,
}

impl<'a> Reference<'a> {
    pub fn plain(value: impl Into<Operand<'a>>) -> Self {
        Self { value: value.into(), base: None }
    }
}

impl<'a> Scanner<'_, 'a> {
    fn callee(&mut self, callee: &'a Callee) -> Reference<'a> {
        let name = match *callee {
            Callee::Value(callee) => return Reference::plain(self.value(callee)),
            Callee::Method(member) => return self.member(member),
            Callee::Super => return self.superclass(),
            Callee::Chain(ref chain) => return self.chain(&chain.head, &chain.links),
            Callee::Dynamic(name) => name,
            Callee::Eval => Atom::EVAL,
        };
        let scopes = self.graph.union([self.graph.scopes.into(), self.graph.global_object.into()]);
        Reference { value: self.read(Name::Dynamic(name)), base: Some((scopes.into(), Operand::Name(name.into()))) }
    }

    /// What `super()` calls. It may return another object, which is `this` from then on.
    fn superclass(&mut self) -> Reference<'a> {
        let Signature { superclass, .. } = self.graph.calls.signatures[self.this_owner()];
        Reference {
            value: superclass.map_or(Operand::Unknown, Operand::Node),
            base: Some((self.this().into(), Operand::Unknown)),
        }
    }

    pub(super) fn call(&mut self, callee: &'a Callee, args: &'a [ExprId], span: Span) -> Node {
        let written = if let &Callee::Value(callee) = callee { Some(&self.function[callee]) } else { None };
        let symbol = written.and_then(Expr::symbol);
        let reference = symbol.map(|it| Reference::plain(self.variable(it))).unwrap_or_else(|| self.callee(callee));
        let call = self.invocation(reference, &[], args);
        self.graph.at.span = span;
        match (symbol, written, callee) {
            (Some(symbol), ..) => {
                self.note(symbol, |facts| facts.is_called = true);
                self.calls_by_name.push((symbol, call));
            }
            (_, Some(&Expr::Function(function)), _) => self.immediate_calls.push((function, call)),
            (.., Callee::Eval) => {
                let this = self.this();
                self.graph.escape(this);
                self.direct_evals.push(call);
            }
            (.., Callee::Super) => {
                let this = self.this();
                self.graph.flow(call.result, this);
                self.graph.call(reference.value, call);
                return this;
            }
            _ => {}
        }
        self.graph.call(reference.value, call);
        call.result
    }

    fn invocation(&mut self, callee: Reference<'a>, first: &[Operand<'a>], args: &[ExprId]) -> Invocation<'a> {
        let spread = args.iter().position(|&arg| matches!(self.function[arg], Expr::Spread(_)));
        let (placed, others) = args.split_at(spread.unwrap_or(args.len()));
        let mut values = SmallVec::<[_; 8]>::from_slice(first);
        values.extend(placed.iter().map(|&arg| self.value(arg)));
        let others: SmallVec<[_; 2]> = others.iter().map(|&arg| self.value(arg)).collect();
        let rest = spread.map(|_| self.graph.union(others));
        if let Some((object, Operand::Name(name))) = callee.base
            && &self.graph.names[name] == "toString"
            && args.is_empty()
        {
            self.graph.stringify(object, Intent::Ambiguous);
        }
        let (this, kind) = match callee.base {
            Some((object, Operand::Name(name))) if matches!(&self.graph.names[name], "apply" | "bind" | "call") => {
                (object, CallKind::Forwarder)
            }
            Some((object, _)) => (object, CallKind::Method),
            None => (Operand::Nullish, CallKind::Plain),
        };
        Invocation { arguments: self.graph.list(&values), rest, ..self.bare_call(this, kind) }
    }

    pub(super) fn construct(&mut self, new: &'a New, span: Span) -> Node {
        let callee = self.value(new.callee);
        let call = self.invocation(Reference::plain(callee), &[], &new.args);
        self.graph.at.span = span;
        self.graph.call(callee, Invocation { kind: CallKind::Construct, ..call });
        call.result
    }

    pub(super) fn tagged(&mut self, tagged: &'a Tagged) -> Node {
        let is_spelt = |key: &str| tagged.raw_strings.iter().any(|text| text == key);
        let keys: Flags = Flags::KEYS.into_iter().filter(|&(key, _)| is_spelt(key)).map(|(_, flag)| flag).collect();
        let (callee, strings) = (self.callee(&tagged.callee), self.graph.marked(keys | Flags::OTHER_NAME));
        let strings = self.graph.array_of(strings);
        let call = self.invocation(callee, &[strings.into()], &tagged.substitutions);
        self.graph.call(callee.value, call);
        call.result
    }

    pub(super) fn chain(&mut self, head: &'a Callee, links: &'a [Link]) -> Reference<'a> {
        let head = self.callee(head);
        links.iter().fold(head, |reference, link| match &link.step {
            &Step::Member(key) => {
                let key = self.key(key);
                Reference { value: self.graph.load(reference.value, key).into(), base: Some((reference.value, key)) }
            }
            Step::Call(args) => {
                let call = self.invocation(reference, &[], args);
                self.graph.call(reference.value, call);
                Reference::plain(call.result)
            }
        })
    }

    pub(super) fn delete_chain(&mut self, chain: &'a Chain) -> Operand<'a> {
        if let Some((object, key)) = self.chain(&chain.head, &chain.links).base {
            self.graph.store(object, key, Operand::Nullish);
        }
        Operand::Number
    }

    /// Scans an operand that is tested for being a function.
    pub(super) fn function_test(&mut self, operand: ExprId) {
        let value = self.value(operand);
        let node = self.graph.node_of(value);
        self.function_tests.push((self.function[operand].symbol(), node, self.signature));
    }

    /// Scans `left instanceof right`, which may pass `left` to a `Symbol.hasInstance` method.
    pub(super) fn instance_test(&mut self, left: ExprId, right: ExprId) {
        if let Expr::Name(Name::Global(name)) = self.function[right]
            && &self.graph.program.atoms[name] == "Function"
        {
            return self.function_test(left);
        }
        let (left, right) = (self.value(left), self.value(right));
        if self.graph.program.atoms.find("hasInstance").is_some() {
            let method = self.graph.load_named(right, "@@hasInstance");
            let call = Invocation { arguments: self.graph.list(&[left]), ..self.bare_call(right, CallKind::Hook) };
            self.graph.call(method, call);
        }
    }
}
