//! Contexts: the calls of a function that are analysed together, and which of their blocks are reachable.
//!
//! A function is not analysed until something calls it, nor a block until a test may lead there. A small function has a
//! context, or *copy*, for each set of arguments, so that a helper does not mix the values of its callers. A
//! constructor has one for each abstract object that it makes.

use std::hash::{BuildHasher, Hash, Hasher};

use burnish_ir::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};
use smallvec::SmallVec;

use super::calls::{CallId, CallSite};
use super::deferred::RETURNED;
use super::graph::*;
use crate::flow::{NodeId, ValueId};
use crate::scopes::Traits;

/// A larger function has one context for all of its calls.
pub const LARGEST_COPIED: u32 = 250;
/// The longest chain of calls along which callees get contexts of their own.
const DEEPEST_COPY: u8 = 5;
/// The fixed cost of a context, in nodes of the tree.
const COST_OF_A_COPY: usize = 40;

/// The methods of containers may have this many times as many nodes in their copies as other functions.
const ROOM_FOR_CONTAINERS: usize = 3;

/// What sets a context apart from the others of its function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ContextKey {
    /// A hash of the call's receiver and arguments.
    Call(u64),
    Making(ObjectId),
    Container(ObjectId),
}

define_id! {
    pub ContextId;
}

/// What all contexts of a function share.
pub struct FunctionState {
    pub object: ObjectId,
    /// The receivers of all its contexts, which is what `this` gives in a nested arrow.
    pub this: Node,
    /// Where `super.x` starts to look, and the class that `super()` constructs.
    pub home: Option<ObjectId>,
    pub parent_class: Option<ClassId>,
    /// The class of which it is a member.
    pub class: Option<ClassId>,
    pub contexts: Vec<ContextId>,
    /// The context for the calls that have none of their own.
    common: Option<ContextId>,
}

pub struct Context {
    pub function: FuncId,
    pub this: Node,
    pub params: Vec<Node>,
    pub rest: Option<ObjectId>,
    pub arguments: Option<ObjectId>,
    /// What its `return`s give.
    pub returned: Node,
    /// What a call gives, which differs for a generator or an async function.
    pub result: Node,
    pub thrown: Node,
    pub generator: Option<ObjectId>,
    /// Its receiver, if that is an object that `new` has just made for this function.
    pub constructs: Option<ObjectId>,
    /// The [container](super::instances) for which it runs.
    pub owner: Option<ObjectId>,
    /// Whether outside code may run this context, and so catch what it throws, even after the top level is over.
    pub is_exposed: bool,
    pub callees: Vec<ContextId>,
    /// The contexts that each of its expressions runs.
    pub reached: FxHashMap<ExprId, SmallVec<[ContextId; 1]>>,
    pub exprs: IdVec<ExprId, Option<Node>>,
    /// For a call, the functions that it finds. For `+=` and `++`, the old value.
    pub found: FxHashMap<ExprId, Node>,
    pub values: FxHashMap<ValueId, Node>,
    /// All that is stored in each variable that no other function sees.
    pub variables: FxHashMap<SymbolId, Node>,
    /// Whether each block has been found reachable.
    pub is_open: IdVec<NodeId, bool>,
    /// During [`Heap::run_in_order`]: the index of the next block to visit, and that of the last reachable one.
    pub turn: Option<(usize, usize)>,
    /// A `return` has been found to be reachable.
    pub may_return: bool,
    /// For a context made for a call: that call, and its depth in the chain of such contexts.
    origin: Option<(CauseId, u8)>,
    pub steps_left: usize,
}

impl Heap<'_> {
    pub fn state(&mut self, id: FuncId) -> &mut FunctionState {
        if self.functions[id].is_none() {
            let (object, this) = (self.allocate(Shape::Function(id)), self.node());
            let (contexts, home, parent_class) = (Vec::new(), None, None);
            self.functions[id] =
                Some(FunctionState { object, this, home, parent_class, class: None, contexts, common: None });
            let info = self.facts.bindings.info(id);
            let is_made_once =
                |parent| info.place.loops == 0 && self.facts.bindings.runs_at_most_once(self.program, parent);
            self.objects[object].marks.set(Marks::UNIQUE, info.parent.is_some_and(is_made_once));
            let function = &self.program.functions[id];
            if function.is(FunctionFlags::VERBATIM) {
                self.escape(object);
            } else if function.is(FunctionFlags::ISOLATED) {
                // The tool that reads the function's directive may give it other callers.
                self.called_from_outside(id);
            }
        }
        self.functions[id].as_mut().expect("made above")
    }

    pub fn function(&mut self, id: FuncId) -> Node {
        let object = self.state(id).object;
        self.objects[object].node
    }

    pub fn called_from_outside(&mut self, id: FuncId) {
        self.runs.insert((id, CauseId::outside()));
        let context = self.common_context(id);
        self.expose(context);
        self.fill_from_outside(context);
    }

    pub fn fill_from_outside(&mut self, context: ContextId) {
        let Context { this, ref params, rest, arguments, result, .. } = self.contexts[context];
        let mut given: Vec<Node> = params.iter().copied().chain([this]).collect();
        given.extend(rest.map(|rest| self.elements(rest)));
        given.extend(arguments.iter().flat_map(|&arguments| self.argument_slots(arguments)));
        given.into_iter().for_each(|node| self.add_unknown(node));
        self.add_use(result, Use::Escape);
    }

    pub fn expose(&mut self, context: ContextId) {
        let mut stack = vec![context];
        while let Some(id) = stack.pop() {
            if !std::mem::replace(&mut self.contexts[id].is_exposed, true) {
                stack.extend(&self.contexts[id].callees);
                self.add_use(self.contexts[id].thrown, Use::Escape);
                self.should_recheck_reads = true;
            }
        }
    }

    /// Notes that the current code may run a context.
    pub fn note_call(&mut self, callee: ContextId) {
        self.runs.insert((self.contexts[callee].function, self.cause));
        let Cause::Code(caller, subject) = self.causes[self.cause] else { return self.expose(callee) };
        if let Subject::Expr(call) = subject {
            let reached = self.contexts[caller].reached.entry(call).or_default();
            reached.extend((!reached.contains(&callee)).then_some(callee));
        }
        if self.first_time(Once::Called, caller, callee) {
            self.contexts[caller].callees.push(callee);
            self.flow(self.contexts[callee].thrown, self.contexts[caller].thrown);
            self.should_recheck_reads = true;
            if self.contexts[caller].is_exposed {
                self.expose(callee);
            }
        }
    }

    pub fn common_context(&mut self, id: FuncId) -> ContextId {
        self.state(id).common.unwrap_or_else(|| self.start(id, |heap, context| heap.state(id).common = Some(context)))
    }

    /// The context in which a function makes this object.
    pub fn constructing_context(&mut self, id: FuncId, instance: ObjectId) -> ContextId {
        self.contexts_by_key.get(&(ContextKey::Making(instance), id)).copied().unwrap_or_else(|| {
            self.start(id, |heap, context| {
                heap.contexts_by_key.insert((ContextKey::Making(instance), id), context);
                let is_container = heap.is_marked(instance, Marks::CONTAINER);
                heap.contexts[context].constructs = Some(instance);
                heap.contexts[context].owner = is_container.then_some(instance);
            })
        })
    }

    /// The context for a call by the current code. Calls that pass the same values share one.
    pub fn context_for_call(&mut self, id: FuncId, call: CallId, this: Node) -> ContextId {
        let size = self.facts.bindings.census(id).size;
        if let Some(container) = self.only_now(this).filter(|&it| self.is_marked(it, Marks::CONTAINER))
            && let Some(context) = self.context_of_container(id, container)
        {
            return context;
        }
        let Some(depth) = self.depth_of_copy(id).filter(|_| {
            size <= LARGEST_COPIED && self.facts.limits.copied_per_function > 0 && !self.is_multiply_recursive(id)
        }) else {
            return self.common_context(id);
        };
        let Some(key) = self.summary_of_call(id, call, this).map(|summary| (ContextKey::Call(summary), id)) else {
            return self.common_context(id);
        };
        if let Some(&known) = self.contexts_by_key.get(&key) {
            return known;
        }
        let copies = self.state(id).contexts.len();
        if (copies + 1) * (size as usize + COST_OF_A_COPY) > self.facts.limits.copied_per_function {
            return self.common_context(id);
        }
        self.start(id, |heap, context| {
            heap.contexts_by_key.insert(key, context);
            heap.contexts[context].origin = Some((heap.cause, depth));
        })
    }

    /// The context in which method `id` runs for `container`. `None` if the method has too many contexts, or is small
    /// and calls a parameter, so that a context for its arguments is worth more.
    fn context_of_container(&mut self, id: FuncId, container: ObjectId) -> Option<ContextId> {
        let (key, census) = ((ContextKey::Container(container), id), self.facts.bindings.census(id));
        let is_parameter = |symbol: SymbolId| self.program.symbols[symbol].kind == SymbolKind::Parameter;
        let calls_back = census.uses.iter().any(|entry| entry.calls > 0 && is_parameter(entry.symbol));
        let copied = self.state(id).contexts.len() * (census.size as usize + COST_OF_A_COPY);
        let has_room = copied <= self.facts.limits.copied_per_function * ROOM_FOR_CONTAINERS;
        self.contexts_by_key.get(&key).copied().or_else(|| {
            (has_room && !(calls_back && census.size <= LARGEST_COPIED)).then(|| {
                self.start(id, |heap, context| {
                    heap.contexts_by_key.insert(key, context);
                    heap.contexts[context].owner = Some(container);
                })
            })
        })
    }

    /// A hash of what a call is known to pass so far: non-escaping objects, strings, and kinds of value. If the callee
    /// may return a new object, the call site counts too. `None` for a call that passes unknown values and no
    /// non-escaping object, as most calls in a library's exported functions do.
    fn summary_of_call(&self, id: FuncId, call: CallId, this: Node) -> Option<u64> {
        let (CallSite { args, rest, .. }, census) = (&self.calls[call], self.facts.bindings.census(id));
        let (mut hasher, mut has_own, mut has_unknown) = (FxHasher::default(), false, false);
        for values in args.iter().chain(rest).chain([&this]).map(|&node| &self.nodes[node]) {
            let (mut kinds, mut sum) = (values.primitives, 0_u64);
            for &constant in &values.constants {
                kinds |= self.constants.kinds(constant);
                if !Kinds::NUMBER.contains(self.constants.kinds(constant)) {
                    sum = sum.wrapping_add(FxBuildHasher.hash_one(constant));
                }
            }
            for &object in &values.objects {
                let is_known = !self.objects[object].escaped;
                (has_own, has_unknown) = (has_own || is_known, has_unknown || !is_known);
                sum = sum.wrapping_add(FxBuildHasher.hash_one((is_known.then_some(object), ())).rotate_left(17));
            }
            (kinds.bits(), sum).hash(&mut hasher);
        }
        let makes_objects = census.traits.intersects(Traits::OBJECT | Traits::ARRAY | Traits::NEW | Traits::CALL);
        if makes_objects && census.traits.contains(Traits::RETURNS_VALUE) && !has_own {
            self.cause.hash(&mut hasher);
        }
        (has_own || !has_unknown).then(|| hasher.finish())
    }

    /// Whether a function calls itself at several sites. Its contexts would all flow into each other, and overflow the
    /// points-to sets that they share.
    fn is_multiply_recursive(&self, id: FuncId) -> bool {
        let bindings = &self.facts.bindings;
        let names = [self.program.functions[id].own_name, bindings.holder(self.program, id)];
        bindings.census(id).uses.iter().any(|entry| entry.calls > 1 && names.contains(&Some(entry.symbol)))
    }

    /// The depth of a new context of `id` for the current call. `None` if that is too deep, or the call may be
    /// recursive.
    fn depth_of_copy(&self, id: FuncId) -> Option<u8> {
        let Cause::Code(caller, _) = self.causes[self.cause] else { return None };
        let called_by = |&context: &ContextId| match self.causes[self.contexts[context].origin?.0] {
            Cause::Code(caller, _) => Some(caller),
            _ => None,
        };
        // A function that only forwards calls may occur once in the chain without being recursive.
        let repeats = std::iter::successors(Some(caller), called_by).filter(|&it| self.contexts[it].function == id);
        let depth = self.contexts[caller].origin.map_or(0, |(_, depth)| depth) + 1;
        (depth <= DEEPEST_COPY && repeats.count() < 2).then_some(depth)
    }

    /// Makes a context for `id`, passes it to `register`, and then marks its entry block reachable.
    pub fn start(&mut self, id: FuncId, register: impl FnOnce(&mut Self, ContextId)) -> ContextId {
        let context = self.new_context(id);
        register(self, context);
        self.state(id).contexts.push(context);
        let (function, all_receivers) = (&self.program.functions[id], self.state(id).this);
        self.flow(self.contexts[context].this, all_receivers);
        // Other code decides when a generator or an async function resumes.
        if function.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR) && id != self.program.top_level {
            self.expose(context);
        }
        self.open(context, NodeId::new(0));
        context
    }

    fn new_context(&mut self, id: FuncId) -> ContextId {
        let (function, object) = (&self.program.functions[id], self.state(id).object);
        let [this, returned, thrown] = [(); 3].map(|()| self.node());
        let params = function.params.iter().map(|_| self.node()).collect();
        let rest = function.rest.is_some().then(|| self.allocate(Shape::Array(0)));
        let arguments = function.arguments.map(|_| self.allocate(Shape::Arguments));
        // The function is reachable from `arguments`, as `arguments.callee`.
        arguments.into_iter().for_each(|arguments| self.objects[arguments].escapes_with.push(object));
        // Pinned parameters may alias the elements of `arguments`, and either may be written.
        let is_pinned =
            |param: &Element| param.target.symbol().is_some_and(|it| !self.program.symbols[it].pins.is_empty());
        if let (Some(arguments), true) = (arguments, function.params.iter().any(is_pinned)) {
            self.escape(arguments);
        }
        let (mut result, mut generator) = (returned, None);
        if function.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR) {
            generator = (!function.is(FunctionFlags::ASYNC)).then(|| self.allocate(Shape::Generator));
            result = generator.map_or(self.unknown(), |generator| self.objects[generator].node);
            let kept = generator.map(|generator| Use::Flow(self.slot(generator, RETURNED).values, Kinds::ANY));
            self.add_use(returned, kept.unwrap_or(Use::Escape));
            // The function's `prototype` is that of its generators.
            self.objects[object].escapes_with.extend(generator);
            if let (Some(generator), true) = (generator, self.objects[object].escaped) {
                self.escape(generator);
            }
        }
        let blocks = self.flows[id].as_ref().expect("every function has its flow").graph.nodes.len();
        self.contexts.push(Context {
            function: id,
            this,
            params,
            rest,
            arguments,
            returned,
            result,
            thrown,
            generator,
            constructs: None,
            owner: None,
            is_exposed: false,
            callees: Vec::new(),
            reached: FxHashMap::default(),
            exprs: IdVec::filled(None, function.expr_count()),
            found: FxHashMap::default(),
            values: FxHashMap::default(),
            variables: FxHashMap::default(),
            is_open: IdVec::filled(false, blocks),
            turn: None,
            may_return: false,
            origin: None,
            steps_left: (self.facts.bindings.census(id).size as usize + 1) * self.facts.limits.steps_per_node,
        })
    }

    /// Notes that a block may run.
    pub fn open(&mut self, id: ContextId, block: NodeId) {
        let context = &mut self.contexts[id];
        if !std::mem::replace(&mut context.is_open[block], true) {
            match &mut context.turn {
                Some((next, last)) if block.index() >= *next => *last = block.index().max(*last),
                _ => self.pending_blocks.push((id, block)),
            }
        }
    }
}
