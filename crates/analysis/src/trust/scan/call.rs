//! The flows in calls, `new`, tagged templates and optional chains.

use burnish_ir::*;
use smallvec::SmallVec;

use super::expr::{Reference, SYMBOL};
use super::{Invocation, Scanner};
use crate::builtins::Builtin;
use crate::trust::calls::Receiver;
use crate::trust::graph::{Node, Operand};

const SYMBOL_FOR: Builtin = Builtin::at("Symbol.for");

impl<'a> Scanner<'_, 'a> {
    fn callee(&mut self, callee: &'a Callee) -> Reference<'a> {
        match *callee {
            Callee::Value(callee) => (self.value(callee), Receiver::Missing),
            Callee::Method(member) => self.member(member),
            Callee::Dynamic(name) => (self.read(Name::Dynamic(name)), Receiver::Given(Some(self.graph.scopes))),
            Callee::Eval => (self.read(Name::Dynamic(Atom::EVAL)), Receiver::Missing),
            Callee::Super => {
                let parent = self.parents.get(&self.this_owner).map_or(Operand::Other, |&parent| parent.into());
                (parent, Receiver::Given(Some(self.this_of(self.this_owner))))
            }
            Callee::Chain(ref chain) => self.chain(&chain.head, &chain.links),
        }
    }

    pub(super) fn call_for_value(&mut self, callee: &'a Callee, args: &'a [ExprId]) -> Operand<'a> {
        let result = self.graph.node();
        self.call(callee, args, Some(result));
        let builtin = match *callee {
            Callee::Value(callee) => self.spelt_builtin(callee),
            Callee::Method(Member { object, key: Key::Name(name) }) => {
                self.spelt_builtin(object).and_then(|holder| holder.member(&self.graph.program.atoms[name]))
            }
            _ => None,
        };
        // One name stands for all symbols that are not well known.
        if matches!(builtin, Some(SYMBOL | SYMBOL_FOR)) {
            return Operand::Name(self.graph.names.intern("@@"));
        }
        result.into()
    }

    pub(super) fn call(&mut self, callee: &'a Callee, args: &'a [ExprId], result: Option<Node>) {
        let written = if let &Callee::Value(callee) = callee { Some(&self.function[callee]) } else { None };
        let symbol = written.and_then(Expr::symbol);
        let (value, receiver) = match symbol {
            Some(symbol) => (Node::from(symbol).into(), Receiver::Missing),
            None => self.callee(callee),
        };
        let mut call = self.invocation(receiver, &[], args, result);
        match (symbol, written, callee) {
            (Some(symbol), ..) => {
                self.symbols[symbol].is_called = true;
                self.calls_by_name.push((symbol, call));
            }
            (_, Some(&Expr::Function(function)), _) => {
                self.graph.signatures[function].has_one_caller = true;
                self.immediate_calls.push((function, call));
            }
            (.., Callee::Eval) => self.direct_evals.push(call),
            (.., Callee::Super) => {
                call.result = call.this().node();
                result.into_iter().for_each(|result| self.graph.flow(call.this(), result));
            }
            _ => {}
        }
        self.graph.call(value, call);
    }

    fn invocation(
        &mut self,
        receiver: Receiver,
        first: &[Operand<'a>],
        args: &[ExprId],
        result: Option<Node>,
    ) -> Invocation {
        let mut values = SmallVec::<[_; 8]>::from_slice(first);
        let mut spread = None;
        let defines = matches!(receiver, Receiver::Method(_, name) if &self.graph.names[name] == "defineProperty");
        for (index, &arg) in args.iter().enumerate() {
            if spread.is_none() && matches!(self.function[arg], Expr::Spread(_)) {
                spread = Some(self.graph.node());
            }
            let descriptor = if defines && index == 2 { self.descriptor(arg) } else { None };
            let value = descriptor.unwrap_or_else(|| self.value(arg));
            match spread {
                Some(spread) => self.graph.flow(value, spread),
                None => values.push(value),
            }
        }
        self.feed_callbacks(args, &values[first.len()..]);
        let mut call = self.graph.with_arguments(Invocation::PLAIN, &values, spread);
        (call.receiver, call.result) = (receiver, result);
        call
    }

    /// In `each([Array, String], function (type) {})`, the callback gets the built-ins even if `each` is out of sight.
    fn feed_callbacks(&mut self, args: &[ExprId], values: &[Operand<'a>]) {
        let function = self.function;
        let Some(callback) = args.iter().take(values.len()).position(|&arg| matches!(function[arg], Expr::Function(_)))
        else {
            return;
        };
        for (&arg, &value) in args.iter().zip(values) {
            let Expr::Array(items) = &function[arg] else { continue };
            if items.iter().any(|&item| self.spelt_builtin(item).is_some()) {
                let items = self.graph.contents(value).node();
                let mut call = self.graph.with_arguments(Invocation::PLAIN, &[], items);
                call.receiver = Receiver::Given(items);
                self.graph.call(values[callback], call);
            }
        }
    }

    pub(super) fn construct(&mut self, new: &'a New) -> Node {
        let (callee, instance, result) = (self.value(new.callee), self.graph.allocate(None), self.graph.node());
        let call = self.invocation(Receiver::Given(Some(instance)), &[], &new.args, Some(result));
        // A host's constructor, such as `WeakRef`, may hand its argument back later.
        if matches!(self.function[new.callee], Expr::Name(Name::Global(_))) {
            self.graph.keep(instance.into(), self.graph.argument(call, 0));
        }
        self.graph.flow(instance, result);
        self.graph.call(callee, call);
        result
    }

    pub(super) fn tagged(&mut self, tagged: &'a Tagged) -> Node {
        let ((callee, receiver), result) = (self.callee(&tagged.callee), self.graph.node());
        let call = self.invocation(receiver, &[Operand::Other], &tagged.substitutions, Some(result));
        self.graph.call(callee, call);
        result
    }

    pub(super) fn chain(&mut self, head: &'a Callee, links: &'a [Link]) -> Reference<'a> {
        let head = self.callee(head);
        links.iter().fold(head, |(value, receiver), link| match &link.step {
            &Step::Member(key) => {
                let key = self.key(key);
                (self.graph.load(value, key).into(), Receiver::of_method(value, key))
            }
            Step::Call(args) => {
                let result = self.graph.node();
                let call = self.invocation(receiver, &[], args, Some(result));
                self.graph.call(value, call);
                (result.into(), Receiver::Missing)
            }
        })
    }

    pub(super) fn delete_chain(&mut self, chain: &'a Chain) -> Operand<'a> {
        if let Some((&Link { step: Step::Member(key), .. }, links)) = chain.links.split_last() {
            let (object, key) = (self.chain(&chain.head, links).0, self.key(key));
            self.graph.store(object, key, Operand::Other);
        } else {
            self.chain(&chain.head, &chain.links);
        }
        Operand::Other
    }
}
