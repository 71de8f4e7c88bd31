//! Calls of the file's own functions.

use burnish_ir::{FuncId, FunctionFlags, define_id};
use smallvec::SmallVec;

use super::graph::{Callable, Graph, Node, Operand, SiteId, Use};
use super::keys::NameId;

/// How many times one call may be passed on by `call`, `apply`, `bind` or a method that takes a callback.
const MAX_INDIRECTIONS: u8 = 3;

define_id! {
    pub CallId;
}

#[derive(Clone, Copy)]
pub struct Call {
    pub receiver: Receiver,
    /// Where its arguments start and end in [`Graph::arguments`].
    pub arguments: (u32, u32),
    /// The values of all further arguments, whose positions are unknown.
    pub spread: Option<Node>,
    pub result: Option<Node>,
    pub indirections: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Receiver {
    /// A sloppy function gets the global object instead.
    Missing,
    Given(Option<Node>),
    /// The object of a call by this property name. Since the callee is any function under that name, it does not
    /// get the object, unless [`Graph::store_in_builtins`] finds that it is a method of a built-in.
    Method(Node, NameId),
}

/// The nodes through which values enter and leave a function.
#[derive(Clone, Default)]
pub struct Signature {
    pub params: SmallVec<[Node; 4]>,
    /// The elements of the rest parameter.
    pub rest: Option<Node>,
    /// The elements of `arguments`.
    pub all_arguments: Option<Node>,
    pub this: Option<Node>,
    pub result: Option<Node>,
    pub has_one_caller: bool,
}

impl From<Operand<'_>> for Receiver {
    fn from(value: Operand<'_>) -> Self {
        if let Operand::Nullish = value { Self::Missing } else { Self::Given(value.node()) }
    }
}

impl Receiver {
    /// That of the call `object[key]()`.
    pub fn of_method(object: Operand<'_>, key: Operand<'_>) -> Self {
        match (object, key) {
            (Operand::Node(object), Operand::Name(name)) => Self::Method(object, name),
            _ => Self::Given(object.node()),
        }
    }
}

impl Call {
    pub const PLAIN: Self =
        Self { receiver: Receiver::Missing, arguments: (0, 0), spread: None, result: None, indirections: 0 };

    pub fn this<'a>(self) -> Operand<'a> {
        match self.receiver {
            Receiver::Missing => Operand::Nullish,
            Receiver::Method(node, _) => node.into(),
            Receiver::Given(node) => node.map_or(Operand::Other, Operand::Node),
        }
    }

    pub fn argument_count(self) -> usize {
        (self.arguments.1 - self.arguments.0) as usize
    }

    /// The same call without its first `count` arguments.
    pub fn skip(self, count: u32) -> Self {
        Self { arguments: ((self.arguments.0 + count).min(self.arguments.1), self.arguments.1), ..self }
    }
}

impl<'a> Graph<'a> {
    /// A call like `model`, but with these arguments.
    pub fn with_arguments(&mut self, model: Call, arguments: &[Operand<'a>], spread: Option<Node>) -> Call {
        let start = self.arguments.len() as u32;
        self.arguments.extend_from_slice(arguments);
        Call { arguments: (start, self.arguments.len() as u32), spread, ..model }
    }

    pub fn argument(&self, call: Call, index: usize) -> Operand<'a> {
        self.positional(call).get(index).copied().or(call.spread.map(Operand::Node)).unwrap_or(Operand::Nullish)
    }

    fn positional(&self, call: Call) -> &[Operand<'a>] {
        &self.arguments[call.arguments.0 as usize..call.arguments.1 as usize]
    }

    pub fn all_arguments(&self, call: Call) -> SmallVec<[Operand<'a>; 4]> {
        self.positional(call).iter().copied().chain(call.spread.map(Operand::Node)).collect()
    }

    pub fn call(&mut self, callee: Operand<'a>, call: Call) {
        if let Some(callee) = callee.node() {
            if let Receiver::Method(object, name) = call.receiver {
                let receivers = self.property(name).receivers;
                self.add_use(object, Use::FlowMarks(receivers));
            }
            let call = self.calls.push(call);
            self.waiting_calls.push_back((callee, call));
        }
    }

    /// Makes a call on behalf of another, from which it was derived.
    pub fn pass_on(&mut self, callee: Operand<'a>, call: Call) {
        if call.indirections < MAX_INDIRECTIONS {
            self.call(callee, Call { indirections: call.indirections + 1, ..call });
        }
    }

    pub fn give(&mut self, call: Call, value: impl Into<Operand<'a>>) {
        if let Some(result) = call.result {
            self.flow(value, result);
        }
    }

    pub fn call_site(&mut self, site: SiteId, call: CallId) {
        let call = self.calls[call];
        match self.sites[site].callable {
            None => {}
            Some(Callable::Function(function)) => self.enter(function, call),
            Some(Callable::Bound(callee, bound)) => self.call_bound(callee, self.calls[bound], call),
            Some(Callable::Derived { parent, instance }) => {
                self.pass_on(parent.into(), Call { result: Some(instance), ..call });
            }
            Some(Callable::Text(Some(result))) => {
                self.give(call, result);
                self.give(call, call.this());
                self.all_arguments(call).into_iter().for_each(|argument| self.give(call, argument));
            }
            Some(Callable::Text(None)) => {
                for argument in self.all_arguments(call) {
                    self.store(argument, Operand::Other, Operand::Other);
                    self.give(call, argument);
                }
            }
        }
    }

    fn enter(&mut self, function: FuncId, call: Call) {
        let Signature { ref params, rest, all_arguments, this, result, has_one_caller } = self.signatures[function];
        let count = params.len();
        for index in 0..if call.spread.is_some() { count } else { count.min(call.argument_count()) } {
            self.flow(self.argument(call, index), self.signatures[function].params[index]);
        }
        for (list, call) in [(rest, call.skip(count as u32)), (all_arguments, call)] {
            if let Some(list) = list {
                self.all_arguments(call).into_iter().for_each(|argument| self.flow(argument, list));
            }
        }
        if let Some(this) = this.filter(|_| !matches!(call.receiver, Receiver::Method(..))) {
            let is_sloppy = !self.program.functions[function].is(FunctionFlags::STRICT);
            let gets_global = is_sloppy && call.receiver == Receiver::Missing;
            self.flow(if gets_global { self.global_object.into() } else { call.this() }, this);
        }
        match (result, call.result) {
            (Some(from), Some(to)) if has_one_caller => self.flow(from, to),
            (Some(from), Some(to)) => self.mix(from, to),
            _ => {}
        }
    }

    fn call_bound(&mut self, callee: Node, bound: Call, call: Call) {
        let mut arguments = self.positional(bound).to_vec();
        let mut spread = call.spread;
        if let Some(early) = bound.spread {
            let merged = *spread.insert(self.node());
            self.flow(early, merged);
            self.all_arguments(call).into_iter().for_each(|argument| self.flow(argument, merged));
        } else {
            arguments.extend_from_slice(self.positional(call));
        }
        let call = self.with_arguments(Call { receiver: bound.receiver, ..call }, &arguments, spread);
        self.pass_on(callee.into(), call);
    }
}
