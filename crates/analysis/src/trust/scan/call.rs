//! The flows in calls, `new`, tagged templates and optional chains.

use burnish_ir::*;
use smallvec::SmallVec;

use super::expr::SYMBOL;
use super::{Invocation, Scanner};
use crate::builtins::Builtin;
use crate::trust::access::Access;
use crate::trust::calls::CallKind;
use crate::trust::graph::{Node, Operand};
use crate::trust::marks::Marks;

const SYMBOL_FOR: Builtin = Builtin::at("Symbol.for");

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
            Callee::Super => return Reference::plain(Operand::Unknown),
            Callee::Chain(ref chain) => return self.chain(&chain.head, &chain.links),
            Callee::Dynamic(name) => name,
            Callee::Eval => Atom::EVAL,
        };
        Reference {
            value: self.read(Name::Dynamic(name)),
            base: Some((self.scopes.into(), Operand::Name(name.into()))),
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
        if matches!(builtin, Some(SYMBOL | SYMBOL_FOR)) { self.symbol("") } else { result.into() }
    }

    pub(super) fn call(&mut self, callee: &'a Callee, args: &'a [ExprId], result: Option<Node>) {
        let written = if let &Callee::Value(callee) = callee { Some(&self.function[callee]) } else { None };
        let symbol = written.and_then(Expr::symbol);
        let reference = symbol.map_or_else(|| self.callee(callee), |symbol| Reference::plain(Node::from(symbol)));
        let call = self.invocation(reference, &[], args, result);
        match (symbol, written, callee) {
            (Some(symbol), ..) => {
                self.symbols[symbol].is_called = true;
                self.calls_by_name.push((symbol, call));
            }
            (_, Some(&Expr::Function(function)), _) => self.immediate_calls.push((function, call)),
            (.., Callee::Eval) => self.direct_evals.push(call),
            _ => {}
        }
        self.graph.call(reference.value, call);
    }

    /// The `arguments` that an expression reads. Whatever else has been stored in that variable escapes.
    fn arguments_in(&mut self, expr: ExprId) -> Option<Operand<'a>> {
        let symbol = self.function[expr].symbol()?;
        let Symbol { kind: SymbolKind::Arguments, owner, .. } = self.graph.program.symbols[symbol] else { return None };
        self.graph.escape(Node::from(symbol));
        Some(Operand::Arguments(owner))
    }

    fn invocation(
        &mut self,
        callee: Reference<'a>,
        first: &[Operand<'a>],
        args: &[ExprId],
        result: Option<Node>,
    ) -> Invocation<'a> {
        let spread = args.iter().position(|&arg| matches!(self.function[arg], Expr::Spread(_)));
        let (placed, rest) = args.split_at(spread.unwrap_or(args.len()));
        let mut values = SmallVec::<[_; 8]>::from_slice(first);
        let is_apply = matches!(callee.base, Some((_, Operand::Name(name))) if &self.graph.names[name] == "apply");
        for (position, &arg) in placed.iter().enumerate() {
            let forwarded = self.arguments_in(arg).filter(|_| is_apply && position == 1);
            values.push(forwarded.unwrap_or_else(|| self.value(arg)));
        }
        rest.iter().for_each(|arg| self.release(Part::Expr(arg)));
        let (this, kind) = match callee.base {
            Some((object, key)) => {
                self.graph.access(object, key, Access::Receive);
                (object, CallKind::Method)
            }
            None => (Operand::Nullish, CallKind::Plain),
        };
        let start = self.graph.arguments.len() as u32;
        self.graph.arguments.extend(values);
        let arguments = (start, self.graph.arguments.len() as u32);
        Invocation { this, kind, arguments, has_spread: spread.is_some(), result }
    }

    pub(super) fn construct(&mut self, new: &'a New) -> Node {
        let (callee, result) = (self.value(new.callee), self.graph.node());
        let call = self.invocation(Reference::plain(callee), &[], &new.args, Some(result));
        self.graph.call(callee, Invocation { kind: CallKind::Construct, ..call });
        result
    }

    pub(super) fn tagged(&mut self, tagged: &'a Tagged) -> Node {
        let (callee, result) = (self.callee(&tagged.callee), self.graph.node());
        let call = self.invocation(callee, &[Operand::Unknown], &tagged.substitutions, Some(result));
        // The strings reach the tag in an array.
        for (key, mark) in Marks::KEYS {
            self.graph.damage.escape(mark.when(tagged.raw_strings.iter().any(|text| text == key)));
        }
        self.graph.call(callee.value, Invocation { has_spread: true, ..call });
        result
    }

    pub(super) fn chain(&mut self, head: &'a Callee, links: &'a [Link]) -> Reference<'a> {
        let head = self.callee(head);
        links.iter().fold(head, |reference, link| match &link.step {
            &Step::Member(key) => {
                let key = self.key(key);
                Reference { value: self.graph.load(reference.value, key), base: Some((reference.value, key)) }
            }
            Step::Call(args) => {
                let result = self.graph.node();
                let call = self.invocation(reference, &[], args, Some(result));
                self.graph.call(reference.value, call);
                Reference::plain(result)
            }
        })
    }

    pub(super) fn delete_chain(&mut self, chain: &'a Chain) -> Operand<'a> {
        if let Some((object, key)) = self.chain(&chain.head, &chain.links).base {
            self.graph.access(object, key, Access::Store(None));
        }
        Operand::Unknown
    }
}
