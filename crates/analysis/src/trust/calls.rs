//! Calls, and how values enter and leave the file's own functions.
//!
//! A function is analysed once for all its calls, except that a call which passes it a built-in or the name of a member
//! gets a *copy*, in a context of its own. Otherwise `define(globalThis, "app", app)` and `define(row, key, value)`
//! would look like a store to any global.

use burnish_ir::{FuncId, FunctionFlags, FunctionKind, IdVec, Part, SymbolId, define_id};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::graph::{Graph, Node, Operand, Use};
use super::marks::{Flags, Holders, Marks};
use super::objects::{ItemId, Kind, Source};
use super::scan;
use crate::builtins::Builtin;

/// The most expressions that the copies for one call may have, with those for the calls in them.
const COPY_BUDGET: usize = 1500;
/// The most expressions in a function that is copied only because it is passed the name of a member.
const LARGEST_COPIED_FOR_A_NAME: usize = 60;
/// A built-in argument gets no copy of the callee if its points-to set has more items than this.
const MOST_MIXED: usize = 4;
/// A call that may run more of the file's functions than this counts as a call of unknown code.
const MOST_CALLEES: u8 = 12;
/// How often a call may be forwarded by `call`, `apply`, `bind` or a default constructor.
const MOST_FORWARDS: u8 = 6;

define_id! {
    pub CallId;
    pub SignatureId;
    /// A context: one copy of a function and of the functions nested in it.
    pub ContextId;
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub this: Operand<'a>,
    pub kind: CallKind,
    /// Where its arguments start and end in [`Calls::arguments`].
    pub arguments: (u32, u32),
    /// All further arguments.
    pub rest: Option<Node>,
    pub result: Node,
    /// The context that the call site is in.
    pub context: Option<ContextId>,
    /// How often the call has been forwarded.
    pub forwards: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallKind {
    Plain,
    /// The callee is a property of `this`.
    Method,
    /// The callee is a property of `this` that is named `call`, `apply` or `bind`.
    Forwarder,
    Construct,
    /// An implicit call, as of a getter or a replacer, which counts only if the callee is the file's own.
    Hook,
}

/// The nodes through which values enter and leave a function.
#[derive(Clone)]
pub struct Signature {
    /// None for a class with no constructor.
    pub function: Option<FuncId>,
    pub params: SmallVec<[Node; 4]>,
    /// The elements of its `arguments`, and of its rest parameter.
    pub all_arguments: Option<Node>,
    pub rest: Option<Node>,
    pub this: Option<Node>,
    pub result: Option<Node>,
    /// The signature whose `this` an arrow sees.
    pub this_owner: Option<SignatureId>,
    /// Where `super.x` looks, and what `super()` calls.
    pub home: Option<Node>,
    pub superclass: Option<Node>,
    /// For a method, the objects that have it. Code that is not followed is likely to call it on those.
    pub usual_receiver: Option<Node>,
    /// The object that `new` makes of the function.
    pub instance: Option<ItemId>,
    pub context: Option<ContextId>,
}

pub struct Context {
    pub parent: Option<ContextId>,
    pub functions: FxHashSet<FuncId>,
    pub variables: FxHashMap<SymbolId, Node>,
    /// The outermost copy on the way to this one, which has the budget.
    root: Option<ContextId>,
    spent: usize,
}

#[derive(Default)]
pub struct Calls<'a> {
    pub all: IdVec<CallId, Call<'a>>,
    pub arguments: Vec<Operand<'a>>,
    pub signatures: IdVec<SignatureId, Signature>,
    pub contexts: IdVec<ContextId, Context>,
    /// For each call and callee that were considered for a copy: whether there is one, and the size limit that applied.
    copied: FxHashMap<(CallId, ItemId), (bool, usize)>,
    /// How many functions each call has entered.
    entered: IdVec<CallId, u8>,
    /// The calls that may run unknown code.
    unknown: IdVec<CallId, bool>,
    visited: FxHashSet<(ItemId, Node)>,
}

impl Calls<'_> {
    /// Records a pair of an item and a node, and returns whether it is new. This ends cycles of constraints.
    pub fn first_time(&mut self, item: ItemId, node: Node) -> bool {
        self.visited.insert((item, node))
    }
}

impl Signature {
    pub fn new(function: Option<FuncId>, context: Option<ContextId>) -> Self {
        Self {
            function,
            params: SmallVec::new(),
            all_arguments: None,
            rest: None,
            this: None,
            result: None,
            this_owner: None,
            home: None,
            superclass: None,
            usual_receiver: None,
            instance: None,
            context,
        }
    }
}

impl Call<'_> {
    /// The same call without its first `count` arguments.
    pub fn skip(self, count: usize) -> Self {
        Self { arguments: ((self.arguments.0 + count as u32).min(self.arguments.1), self.arguments.1), ..self }
    }
}

impl<'a> Graph<'a> {
    pub fn positional(&self, call: Call<'a>) -> &[Operand<'a>] {
        &self.calls.arguments[call.arguments.0 as usize..call.arguments.1 as usize]
    }

    pub fn argument(&self, call: Call<'a>, index: usize) -> Operand<'a> {
        self.positional(call).get(index).copied().or(call.rest.map(Operand::Node)).unwrap_or(Operand::Nullish)
    }

    pub fn arguments(&self, call: Call<'a>) -> SmallVec<[Operand<'a>; 4]> {
        self.positional(call).iter().copied().chain(call.rest.map(Operand::Node)).collect()
    }

    pub fn all_arguments(&self, call: CallId) -> SmallVec<[Operand<'a>; 4]> {
        self.arguments(self.calls.all[call])
    }

    /// Stores a list of arguments, and returns its range in [`Calls::arguments`].
    pub fn list(&mut self, values: &[Operand<'a>]) -> (u32, u32) {
        let start = self.calls.arguments.len() as u32;
        self.calls.arguments.extend(values);
        (start, self.calls.arguments.len() as u32)
    }

    pub fn call(&mut self, callee: impl Into<Operand<'a>>, call: Call<'a>) {
        let call = self.calls.all.push(call);
        self.apply(callee, Use::Call(call));
    }

    /// Makes a call on behalf of another, as `f.call(x)` calls `f`. After too many such steps, the callee escapes.
    pub fn forward(&mut self, callee: impl Into<Operand<'a>>, call: Call<'a>) {
        let (callee, call) = (callee.into(), Call { forwards: call.forwards + 1, ..call });
        if call.forwards > MOST_FORWARDS {
            self.escape(callee);
            return self.call(Operand::Unknown, call);
        }
        self.call(callee, call);
    }

    pub fn call_item(&mut self, callee: ItemId, id: CallId) {
        let call = self.calls.all[id];
        match self.kind(callee) {
            Kind::Function(signature) => {
                self.calls.entered.grow_to(self.calls.all.len());
                if self.calls.entered[id] < MOST_CALLEES {
                    self.calls.entered[id] += 1;
                    return self.enter(callee, signature, id, true);
                }
                self.escape_item(callee);
                self.call_unknown(id);
            }
            Kind::Native(native) if call.kind != CallKind::Hook => self.call_native(native, id),
            Kind::Bound(binding) => {
                let bound = self.calls.all[binding];
                let (this, leading) = (self.argument(bound, 0), bound.skip(1));
                let mut values = self.positional(leading).to_vec();
                let mut rest = call.rest;
                match leading.rest {
                    Some(spread) => rest = Some(self.union(self.arguments(call).into_iter().chain([spread.into()]))),
                    None => values.extend(self.positional(call)),
                }
                let (arguments, kind) =
                    (self.list(&values), if call.kind == CallKind::Construct { call.kind } else { CallKind::Plain });
                self.forward(bound.this, Call { this, kind, arguments, rest, ..call });
            }
            _ => {}
        }
    }

    pub fn union(&mut self, values: impl IntoIterator<Item = Operand<'a>>) -> Node {
        let node = self.node();
        values.into_iter().for_each(|value| self.flow(value, node));
        node
    }

    pub fn call_unknown(&mut self, id: CallId) {
        let call = self.calls.all[id];
        self.calls.unknown.grow_to(self.calls.all.len());
        if call.kind == CallKind::Hook || std::mem::replace(&mut self.calls.unknown[id], true) {
            return;
        }
        for (position, argument) in self.arguments(call).into_iter().enumerate() {
            match argument {
                Operand::Node(node) if position == 0 && call.kind == CallKind::Forwarder => {
                    self.add_use(node, Use::UnknownThis(id))
                }
                Operand::Node(node) => self.add_use(node, Use::PassToUnknown(id)),
                value => self.escape(value),
            }
        }
        // A built-in does not escape by being the receiver of a method call, as in `Math.random()`.
        match call.this {
            Operand::Node(this) if matches!(call.kind, CallKind::Method | CallKind::Forwarder) => {
                self.add_use(this, Use::EscapeOwn)
            }
            Operand::Node(this) => self.add_use(this, Use::UnknownThis(id)),
            this => self.escape(this),
        }
        self.add_marks(call.result, Flags::ANYTHING);
    }

    /// What `new` makes of a function.
    pub fn instance_of(&mut self, function: ItemId) -> ItemId {
        let Kind::Function(signature) = self.kind(function) else { unreachable!("only functions have signatures") };
        self.calls.signatures[signature].instance.unwrap_or_else(|| {
            let prototype = self.load_named(function, "prototype");
            let instance = self.derive(prototype);
            *self.calls.signatures[signature].instance.insert(instance)
        })
    }

    /// Connects a call to a signature of its callee. `may_copy` is false if that signature is already the call's own
    /// copy.
    fn enter(&mut self, callee: ItemId, id: SignatureId, call_id: CallId, may_copy: bool) {
        let mut call = self.calls.all[call_id];
        if call.kind == CallKind::Construct {
            call.this = self.instance_of(callee).into();
            self.flow(call.this, call.result);
        }
        let Signature { function, ref params, all_arguments, rest, this, result, superclass, .. } =
            self.calls.signatures[id];
        let count = params.len();
        let pass = |graph: &mut Self, value: Operand<'a>, to: Node| match value {
            Operand::Text(text) if graph.names.member_spelt(text).is_none() => graph.flow(value, to),
            Operand::Node(_) | Operand::Text(_) if may_copy => {
                graph.apply(value, Use::Pass { to, call: call_id, callee })
            }
            value => graph.flow(value, to),
        };
        for index in 0..if call.rest.is_some() { count } else { count.min(self.positional(call).len()) } {
            let (value, param) = (self.argument(call, index), self.calls.signatures[id].params[index]);
            pass(self, value, param);
        }
        for (elements, skipped) in all_arguments.zip(Some(0)).into_iter().chain(rest.zip(Some(count))) {
            self.arguments(call.skip(skipped)).into_iter().for_each(|value| pass(self, value, elements));
        }
        if let Some(this) = this {
            pass(self, call.this, this);
            let is_sloppy = function.is_some_and(|it| !self.program.functions[it].is(FunctionFlags::STRICT));
            self.guess(this, Holders::of(Builtin::GLOBAL_OBJECT).when(is_sloppy && call.kind == CallKind::Plain));
        }
        result.into_iter().for_each(|result| self.flow(result, call.result));
        if let (None, Some(superclass), Some(this)) = (function, superclass, this) {
            let result = self.node();
            self.forward(superclass, Call { kind: CallKind::Method, result, ..call });
            [this, call.result].into_iter().for_each(|to| self.flow(result, to));
        }
    }

    pub fn pass_marks(&mut self, marks: Marks, from: Node, to: Node, call: CallId, callee: ItemId) {
        // A copy would keep little apart if the argument is already a mixture.
        let is_mixed = || self.marks(from).flags.contains(Flags::OVERFLOW) || self.items(from).len() > MOST_MIXED;
        let is_copied = !marks.followed.is_empty() && !is_mixed() && self.has_copy(call, callee, COPY_BUDGET);
        self.add_marks(to, marks - Marks::followed(marks.followed.when(is_copied)));
    }

    pub fn pass_item(&mut self, item: ItemId, to: Node, call: CallId, callee: ItemId) {
        // A function that stores under a name is also given an object.
        let may_be_key =
            matches!(self.kind(item), Kind::Name(_, Source::Written)) && self.all_arguments(call).len() > 1;
        if !(may_be_key && self.has_copy(call, callee, LARGEST_COPIED_FOR_A_NAME)) {
            self.add_item(to, item);
        }
    }

    fn has_copy(&mut self, call: CallId, callee: ItemId, largest: usize) -> bool {
        if let Some(&(is_copied, _)) = self.calls.copied.get(&(call, callee)).filter(|it| it.0 || it.1 >= largest) {
            return is_copied;
        }
        let is_copied = self.copy_for(call, callee, largest).is_some();
        self.calls.copied.insert((call, callee), (is_copied, largest));
        is_copied
    }

    fn copy_for(&mut self, call: CallId, callee: ItemId, largest: usize) -> Option<()> {
        let Kind::Function(original) = self.kind(callee) else { return None };
        let Signature { function, context: parent, .. } = self.calls.signatures[original];
        let caller = self.calls.all[call].context;
        let root = caller.map(|caller| self.calls.contexts[caller].root.unwrap_or(caller));
        let spent = root.map_or(0, |root| self.calls.contexts[root].spent);
        let spent = spent + self.size_within(function?, COPY_BUDGET.checked_sub(spent)?.min(largest))?;
        let (functions, variables) = Default::default();
        let context = self.calls.contexts.push(Context { parent, functions, variables, root, spent });
        self.calls.contexts[root.unwrap_or(context)].spent = spent;
        let at = self.at;
        let copy = scan::copy(self, callee, original, context, self.calls.all[call]);
        self.at = at;
        self.enter(callee, copy, call, false);
        Some(())
    }

    /// The number of expressions in a function and in those that it holds, if that is within a limit.
    fn size_within(&self, id: FuncId, limit: usize) -> Option<usize> {
        let (mut size, mut pending) = (0, vec![id]);
        while let Some(function) = pending.pop().map(|id| &self.program.functions[id]) {
            size += function.expr_count() + 1;
            if size > limit {
                return None;
            }
            function.walk_all(&mut |part| {
                pending.extend(if let Part::Function(inner) = part { Some(**inner) } else { None })
            });
        }
        Some(size)
    }

    /// From now on the function may be called with any values, and what it returns escapes.
    pub fn call_from_outside(&mut self, id: SignatureId) {
        let Signature { function, params, all_arguments, rest, this, result, usual_receiver, .. } =
            self.calls.signatures[id].clone();
        usual_receiver.zip(this).into_iter().for_each(|(receiver, this)| self.flow(receiver, this));
        for node in params.into_iter().chain(all_arguments).chain(rest) {
            self.add_marks(node, Flags::ANYTHING);
        }
        // What a class constructs is a new object.
        let constructs = function.is_none_or(|it| self.program.functions[it].kind == FunctionKind::Constructor);
        this.into_iter()
            .for_each(|this| self.add_marks(this, if constructs { Flags::UNKNOWN } else { Flags::ANYTHING }));
        this.into_iter().filter(|_| !constructs).for_each(|this| self.flow(self.changes.receivers, this));
        if function.is_some_and(|it| !self.program.functions[it].is(FunctionFlags::STRICT)) {
            this.into_iter().for_each(|this| self.add_marks(this, Marks::guessed(Holders::of(Builtin::GLOBAL_OBJECT))));
        }
        result.into_iter().for_each(|result| self.escape(result));
    }

    /// Like [`Self::call_from_outside`], for the function that this call of `bind` has made.
    pub fn call_bound_from_outside(&mut self, binding: CallId) {
        let bound = self.calls.all[binding];
        let (this, others, result) = (self.argument(bound, 0), self.marked(Flags::ANYTHING), self.node());
        bound.rest.into_iter().for_each(|rest| self.flow(rest, others));
        self.escape(result);
        self.forward(bound.this, Call { this, kind: CallKind::Plain, rest: Some(others), result, ..bound.skip(1) });
    }
}
