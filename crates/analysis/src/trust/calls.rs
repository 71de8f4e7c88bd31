//! Calls, and how values enter and leave the file's own functions.

use burnish_ir::{FuncId, define_id};
use smallvec::SmallVec;

use super::graph::{Graph, Node, Operand, Use};

define_id! {
    pub CallId;
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub this: Operand<'a>,
    pub kind: CallKind,
    /// Where its arguments start and end in [`Graph::arguments`].
    pub arguments: (u32, u32),
    /// It has further arguments, which have escaped.
    pub has_spread: bool,
    pub result: Option<Node>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallKind {
    Plain,
    /// The callee is a property of `this`. Whether `this` escapes is for [`Use::Receive`] to say.
    Method,
    Construct,
}

/// The nodes through which values enter and leave a function.
#[derive(Clone, Default)]
pub struct Signature {
    pub params: SmallVec<[Node; 4]>,
    pub this: Option<Node>,
    pub result: Option<Node>,
    /// The node in which the function itself starts out.
    pub closure: Option<Node>,
    pub has_escaped: bool,
}

impl Call<'_> {
    pub fn argument_count(self) -> usize {
        (self.arguments.1 - self.arguments.0) as usize
    }

    /// The same call without its first `count` arguments.
    pub fn skip(self, count: usize) -> Self {
        Self { arguments: ((self.arguments.0 + count as u32).min(self.arguments.1), self.arguments.1), ..self }
    }
}

impl<'a> Graph<'a> {
    pub fn argument(&self, call: Call<'a>, index: usize) -> Operand<'a> {
        let missing = if call.has_spread { Operand::Unknown } else { Operand::Nullish };
        self.positional(call).get(index).copied().unwrap_or(missing)
    }

    pub fn positional(&self, call: Call<'a>) -> &[Operand<'a>] {
        &self.arguments[call.arguments.0 as usize..call.arguments.1 as usize]
    }

    pub fn call(&mut self, callee: Operand<'a>, call: Call<'a>) {
        match callee {
            Operand::Node(callee) => {
                let call = self.calls.push(call);
                self.add_use(callee, Use::Call(call));
            }
            _ => self.call_unknown(call),
        }
    }

    pub fn call_unknown(&mut self, call: Call<'a>) {
        if call.kind != CallKind::Method {
            self.escape(call.this);
        }
        self.escape_arguments(call);
        self.give(call, Operand::Unknown);
    }

    pub fn escape_arguments(&mut self, call: Call<'a>) {
        for index in 0..call.argument_count() {
            self.escape(self.argument(call, index));
        }
    }

    pub fn give(&mut self, call: Call<'a>, value: impl Into<Operand<'a>>) {
        if let Some(result) = call.result {
            self.flow(value, result);
        }
    }

    pub fn enter(&mut self, id: FuncId, call: Call<'a>) {
        let Signature { ref params, this, result, .. } = self.signatures[id];
        let (function, count) = (&self.program.functions[id], params.len());
        self.spend(count);
        for index in 0..count {
            self.flow(self.argument(call, index), self.signatures[id].params[index]);
        }
        if function.arguments.is_some() || function.rest.is_some() {
            self.escape_arguments(call.skip(count));
        }
        this.into_iter().for_each(|this| self.flow(call.this, this));
        result.into_iter().for_each(|result| self.give(call, result));
        // The function is the `constructor` of the new object.
        if call.kind == CallKind::Construct {
            self.escape_function(id);
            self.give(call, Operand::Unknown);
        }
    }
}
