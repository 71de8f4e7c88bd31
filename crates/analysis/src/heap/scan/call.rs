//! Calls, `new` and optional chains.

use burnish_ir::*;

use super::Scanner;
use crate::builtins::Builtin;
use crate::heap::calls::CallId;
use crate::heap::contexts::FunctionState;
use crate::heap::graph::*;
use crate::heap::reflection::defined_by;
use crate::heap::startup::Timing;
use crate::scopes::is_constructor;

impl Scanner<'_, '_> {
    fn call_site(&mut self, args: &[ExprId]) -> CallId {
        let fixed = args.iter().take_while(|&&arg| !matches!(self.code[arg], Expr::Spread(_))).count();
        let mut nodes: Vec<Node> = args.iter().map(|&arg| self.of(arg)).collect();
        let rest = (fixed < args.len()).then(|| self.heap.union(nodes.split_off(fixed)));
        self.heap.call_site(nodes, rest)
    }

    pub(super) fn construct(&mut self, id: ExprId, new: &New) -> Node {
        if self.plan.within_bounds.contains(&id) {
            // Given anything but a number, it makes an array of that.
            let size = self.of(new.args[0]);
            let only = self.heap.filtered(size, Kinds::ANY - Kinds::NUMBER);
            return self.full_array(only);
        }
        let call = self.call_site(&new.args);
        let callees = self.heap.calls[call].callees;
        self.context().found.insert(id, callees);
        self.heap.calls[call].named = self.named_constructor(new.callee);
        match self.prototype_now(id, new.callee) {
            Some((function, prototype)) => self.heap.add_use(prototype, Use::Instantiate(call, function)),
            None => self.apply(new.callee, Use::Construct(call, None)),
        }
        self.heap.calls[call].result
    }

    /// Whether calls of `function` run the code that is in the tree, which no later tool replaces.
    fn is_transparent(&self, function: FuncId) -> bool {
        !self.model.program.functions[function].is(FunctionFlags::VERBATIM | FunctionFlags::ISOLATED)
    }

    fn named_constructor(&self, callee: ExprId) -> Option<FuncId> {
        let (program, bindings, symbol) = (self.model.program, &self.model.facts.bindings, self.code[callee].symbol()?);
        let constructor = match bindings.class_in(program, symbol) {
            Some(class) => {
                let Expr::Class(class) = &program.functions[program.symbols[symbol].owner][class] else { return None };
                let constructs = |kind| matches!(kind, FunctionKind::Constructor | FunctionKind::DerivedConstructor);
                class
                    .members
                    .iter()
                    .filter_map(ClassMember::code)
                    .find(|&code| constructs(program.functions[code].kind))
            }
            None => bindings.function_in(program, symbol).filter(|&it| is_constructor(&program.functions[it])),
        };
        constructor.filter(|&function| self.is_transparent(function))
    }

    /// For a `new` in start-up code whose callee's `prototype` has been overwritten: the callee, and the last value
    /// stored there.
    fn prototype_now(&mut self, id: ExprId, callee: ExprId) -> Option<(FuncId, Node)> {
        if self.timing_of(id) == Timing::Unknown {
            return None;
        }
        let callee = self.of(callee);
        let prototype = self.heap.load_now(callee, Field::Name(Atom::PROTOTYPE))?;
        let Shape::Function(function) = self.heap.objects[self.heap.only_now(callee)?].shape else { return None };
        is_constructor(&self.model.program.functions[function]).then_some((function, prototype))
    }

    fn full_array(&mut self, elements: Node) -> Node {
        let array = self.heap.allocate(Shape::Array(0));
        self.heap.append(array, elements);
        self.heap.objects[array].node
    }

    pub(super) fn call(&mut self, id: ExprId, whole @ Call { callee, args, .. }: &Call) -> Node {
        if self.timing_of(id) == Timing::NowOrNever
            && let Some((object, key)) = defined_by(self.model, whole)
        {
            self.heap.solve();
            let object = self.of(object);
            if self.heap.is_assignable(&self.heap.nodes[object].values.clone(), key) {
                self.heap.assignable_at_startup.insert((self.model.id, id));
            }
        }
        if let Some(value) = self.filling(callee, args) {
            let value = self.of(value);
            return self.full_array(value);
        }
        let call = self.call_site(args);
        let (callees, result) = (self.heap.calls[call].callees, self.heap.calls[call].result);
        self.context().found.insert(id, callees);
        if self.timing_of(id) != Timing::Sure || !self.runs_now(call, callee) {
            self.connect(call, callee);
        }
        result
    }

    /// The `v` of `new Array(n).fill(v)`, which has no holes.
    fn filling(&self, callee: &Callee, args: &[ExprId]) -> Option<ExprId> {
        let (&Callee::Method(Member { object, key: Key::Name(name) }), &[value]) = (callee, args) else { return None };
        let Expr::New(new) = &self.code[object] else { return None };
        let is_standard =
            self.model.builtin(new.callee) == Some(Builtin::ARRAY) && &self.model.program.atoms[name] == "fill";
        (is_standard && !matches!(self.code[value], Expr::Spread(_))).then_some(value)
    }

    /// Analyses in order a call that surely runs now, and returns whether it could.
    fn runs_now(&mut self, call: CallId, callee: &Callee) -> bool {
        let (program, bindings) = (self.model.program, &self.model.facts.bindings);
        let callee = match *callee {
            Callee::Value(value) => match self.model.callee(callee) {
                Some(function) => {
                    let waits = FunctionFlags::ASYNC
                        | FunctionFlags::GENERATOR
                        | FunctionFlags::ISOLATED
                        | FunctionFlags::VERBATIM;
                    let runs_once =
                        bindings.runs_at_most_once(program, function) && !program.functions[function].is(waits);
                    if runs_once {
                        self.call_in_order(call, function);
                    }
                    return runs_once;
                }
                None => self.of(value),
            },
            Callee::Method(Member { object, key: Key::Name(name) }) => {
                let builtin = self.model.builtin(object).and_then(|holder| self.model.property(holder, name));
                let Some(builtin) = builtin else { return false };
                self.heap.builtin(builtin)
            }
            _ => return false,
        };
        self.heap.solve();
        self.heap.calls[call].rest.is_none() && self.heap.call_now(call, callee)
    }

    fn call_in_order(&mut self, call: CallId, function: FuncId) {
        let this = self.heap.primitives(Kinds::UNDEFINED);
        let context = self.heap.run_in_order(function, |heap, context| _ = heap.bind(call, context, this));
        self.heap.flow(self.heap.contexts[context].result, self.heap.calls[call].result);
    }

    fn connect(&mut self, call: CallId, callee: &Callee) {
        match callee {
            named @ &Callee::Value(callee) => {
                self.heap.calls[call].named =
                    self.model.callee(named).filter(|&function| self.is_transparent(function));
                let this = self.heap.primitives(Kinds::UNDEFINED);
                self.apply(callee, Use::Call { call, this });
            }
            Callee::Method(member) => {
                let (start, receiver) = (self.start(member), self.of(member.object));
                self.call_method(call, receiver, member.key, start);
            }
            Callee::Super => {
                let (this, instance) = (self.this(), self.context().constructs);
                let FunctionState { class, parent_class, .. } = *self.heap.state(self.receiver_owner());
                self.heap.flow(this, self.heap.calls[call].result);
                match (class, parent_class, instance) {
                    (Some(class), Some(parent), Some(instance)) => {
                        self.heap.run_field_code(class, instance);
                        self.heap.run_constructor(call, parent, instance);
                    }
                    (Some(class), None, Some(instance)) if self.heap.inherited_collection(instance).is_some() => {
                        self.heap.run_field_code(class, instance);
                        self.heap.construct_collection(call, instance);
                    }
                    // Outside code then has the object, and so counts as running the code of all its classes.
                    _ => self.heap.call_outside(call, this),
                }
            }
            Callee::Chain(chain) => {
                chain.parts(&mut |part| self.escape_part(part));
                self.heap.call_outside(call, self.heap.unknown());
            }
            Callee::Dynamic(_) => self.heap.call_outside(call, self.heap.unknown()),
            // The variables that the text can reach are pinned. It also sees `this`, `super` and `new.target`.
            Callee::Eval => {
                let (this, state) = (self.this(), self.heap.state(self.receiver_owner()));
                let seen = [Some(state.object), state.home];
                seen.into_iter().flatten().for_each(|object| self.heap.escape(object));
                self.heap.add_use(this, Use::ForceEscape);
                self.heap.call_outside(call, this);
            }
        }
    }

    fn call_method(&mut self, call: CallId, receiver: Node, key: Key, start: Option<ObjectId>) {
        match (self.field(key), key) {
            (Some(field), _) => self.heap.add_use(receiver, Use::Method { call, field, start }),
            (None, Key::Computed(key)) => self.apply(key, Use::Key(receiver, Keyed::Call(call))),
            (None, _) => unreachable!("other keys are known"),
        }
    }

    pub(super) fn chain(&mut self, chain: &Chain) -> Node {
        let mut value = if let Callee::Value(head) = chain.head { self.of(head) } else { self.heap.unknown() };
        let mut links = chain.links.iter().peekable();
        if let Some(Link { step: Step::Call(args), .. }) = links.next_if(|link| matches!(link.step, Step::Call(_))) {
            let call = self.call_site(args);
            self.connect(call, &chain.head);
            value = self.heap.calls[call].result;
        }
        while let Some(link) = links.next() {
            value = match (&link.step, links.peek().map(|next| &next.step)) {
                (&Step::Member(key), Some(Step::Call(args))) => {
                    let call = self.call_site(args);
                    self.call_method(call, value, key, None);
                    links.next();
                    self.heap.calls[call].result
                }
                (&Step::Member(key), _) => {
                    let result = self.heap.node();
                    self.access(value, key, result, false);
                    result
                }
                (Step::Call(args), _) => {
                    let (call, this) = (self.call_site(args), self.heap.primitives(Kinds::UNDEFINED));
                    self.heap.add_use(value, Use::Call { call, this });
                    self.heap.calls[call].result
                }
            };
        }
        let undefined = self.heap.primitives(Kinds::UNDEFINED);
        self.heap.union([value, undefined])
    }
}
