//! Connecting calls to the functions and classes that they reach.

use burnish_ir::*;

use super::contexts::{Context, ContextId};
use super::graph::*;
use crate::scopes::{Traits, is_constructor};

/// How many leading elements of `arguments` have a field of their own.
pub const KEPT_ARGUMENTS: u8 = 6;

define_id! {
    pub CallId;
}

#[derive(Clone)]
pub struct CallSite {
    /// The arguments before any spread.
    pub args: Vec<Node>,
    /// The union of the arguments from the first spread on.
    pub rest: Option<Node>,
    pub result: Node,
    /// The functions that a method's name leads to.
    pub callees: Node,
    /// The function or constructor that the callee's variable holds. Even once that has escaped, the call runs its
    /// code.
    pub named: Option<FuncId>,
    /// The objects that built-ins allocate at this call.
    pub made: Vec<(Shape, ObjectId)>,
}

impl Heap<'_> {
    pub fn call_site(&mut self, args: Vec<Node>, rest: Option<Node>) -> CallId {
        let (result, callees) = (self.node(), self.node());
        self.calls.push(CallSite { args, rest, result, callees, named: None, made: Vec::new() })
    }

    /// A call with other arguments, whose result is that of `call`.
    pub fn forwarded(&mut self, call: CallId, args: Vec<Node>, rest: Option<Node>) -> CallId {
        let (result, callees) = (self.calls[call].result, self.node());
        self.calls.push(CallSite { args, rest, result, callees, named: None, made: Vec::new() })
    }

    /// A call that the language or a built-in makes. Returns its result.
    pub fn invoke(&mut self, callee: Node, this: Node, args: Vec<Node>) -> Node {
        let call = self.call_site(args, None);
        self.add_use(callee, Use::Call { call, this });
        self.calls[call].result
    }

    /// A call of a method, with no arguments, that the language makes.
    pub fn invoke_method(&mut self, receiver: Node, field: Field) -> Node {
        let call = self.call_site(Vec::new(), None);
        self.add_use(receiver, Use::Method { call, field, start: None });
        self.calls[call].result
    }

    pub fn argument(&mut self, call: CallId, position: usize) -> Node {
        let CallSite { ref args, rest, .. } = self.calls[call];
        args.get(position).copied().unwrap_or_else(|| {
            let missing = self.primitives(Kinds::UNDEFINED);
            rest.map_or(missing, |rest| self.union([rest, missing]))
        })
    }

    /// The arguments from this position on.
    pub fn arguments_from(&mut self, call: CallId, position: usize) -> Node {
        let CallSite { ref args, rest, .. } = self.calls[call];
        let args: Vec<Node> = args.iter().skip(position).copied().chain(rest).collect();
        self.union(args)
    }

    pub fn call_outside(&mut self, call: CallId, this: Node) {
        let args = self.arguments_from(call, 0);
        [args, this].into_iter().for_each(|node| self.add_use(node, Use::Escape));
        self.add_unknown(self.calls[call].result);
    }

    pub fn call(&mut self, call: CallId, this: Node, callee: Item) {
        let Item::Object(callee) = callee else { return };
        match self.objects[callee].shape {
            Shape::Function(function) => self.pending_calls.push((call, this, function, self.cause)),
            Shape::Builtin(builtin) => match self.call_reflective(call, builtin, this) {
                true => {}
                false if builtin.ignores_receiver() => self.call_builtin(call, builtin),
                false => self.call_outside(call, this),
            },
            Shape::Protocol(key) => self.add_use(this, Use::Borrow(call, Field::Symbol(key))),
            Shape::Inherited(name, is_of_maps) => self.add_use(this, Use::Inherit(call, Field::Name(name), is_of_maps)),
            Shape::Bound(binding, function) => self.call_bound(call, binding, function),
            Shape::ObjectMember => self.call_inherited_method(call, this),
            Shape::Identity => self.flow(this, self.calls[call].result),
            Shape::Outside => match self.calls[call].named {
                Some(function) => self.pending_calls.push((call, this, function, self.cause)),
                None => self.call_outside(call, this),
            },
            _ => {}
        }
    }

    pub fn call_function(&mut self, call: CallId, this: Node, function: FuncId) {
        let context = self.context_for_call(function, call, this);
        if self.bind(call, context, this) {
            self.flow(self.contexts[context].result, self.calls[call].result);
        }
    }

    /// Passes the receiver and arguments of `call` to `context`. Returns whether the two were not yet connected.
    pub fn bind(&mut self, call: CallId, context: ContextId, this: Node) -> bool {
        let Context { this: receiver, ref params, rest, arguments, .. } = self.contexts[context];
        let params = params.clone();
        self.flow(this, receiver);
        self.note_call(context);
        if !self.first_time(Once::Bound, call, context) {
            return false;
        }
        for (position, &param) in params.iter().enumerate() {
            let argument = self.argument(call, position);
            self.flow(argument, param);
        }
        if let Some(rest) = rest {
            let others = self.arguments_from(call, params.len());
            self.append(rest, others);
        }
        for (position, slot) in arguments.iter().flat_map(|&it| self.argument_slots(it)).enumerate().collect::<Vec<_>>()
        {
            let is_kept = position < KEPT_ARGUMENTS.into();
            let given = if is_kept { self.argument(call, position) } else { self.arguments_from(call, position) };
            self.flow(given, slot);
        }
        true
    }

    /// The nodes of the leading elements of an `arguments` object, and then the node for all of its elements.
    pub fn argument_slots(&mut self, arguments: ObjectId) -> Vec<Node> {
        let fields = (0..KEPT_ARGUMENTS).map(Field::Index).chain([Field::Element]);
        fields.map(|field| self.slot(arguments, field).values).collect()
    }

    pub fn call_method(&mut self, call: CallId, field: Field, start: Option<ObjectId>, receiver: Item) {
        let (this, callee) = match receiver {
            Item::Object(object) if start.is_none() && self.call_standard_method(call, field, object) => return,
            Item::Object(object) => {
                let callee = self.node();
                self.load(object, start, field, callee);
                (self.objects[object].node, callee)
            }
            _ if start.is_none() => return self.call_on_primitives(call, field, self.kinds_of(receiver)),
            _ => {
                start.into_iter().for_each(|start| self.escape(start));
                (self.unknown(), self.unknown())
            }
        };
        self.flow(callee, self.calls[call].callees);
        self.add_use(callee, Use::Call { call, this });
    }

    /// Returns whether the method is a standard one of the object, and is modelled.
    fn call_standard_method(&mut self, call: CallId, field: Field, object: ObjectId) -> bool {
        let is_modelled = match (self.objects[object].shape, field) {
            (Shape::Plain | Shape::Instance | Shape::Outside, _) => false,
            (shape, _) if !shape.is_standard() && !self.inherits_standard(shape, field) => false,
            (Shape::Builtin(holder), Field::Name(name)) => {
                let function = self.facts.trust.member(holder, &self.program.atoms[name]);
                function.is_some_and(|function| self.call_static(call, function.operation()))
                    || self.call_on_typed_class(call, holder, &self.program.atoms[name])
            }
            (Shape::Iterator, _) if self.spelling(field) == "next" => {
                let steps = self.steps_of(object);
                self.flow(steps, self.calls[call].result);
                true
            }
            (Shape::Generator, _) if matches!(self.spelling(field), "next" | "return") => {
                self.resume(call, object, self.spelling(field) == "next");
                true
            }
            (Shape::Arguments, _) => false,
            (_, Field::Name(name)) => self.call_on_collection(call, name, object, self.objects[object].node),
            _ => false,
        };
        if is_modelled {
            self.add_unknown(self.calls[call].callees);
        }
        is_modelled
    }

    pub fn construct(&mut self, call: CallId, new_target: Option<Node>, callee: Item) {
        let Item::Object(callee) = callee else { return };
        match (self.objects[callee].shape, new_target) {
            (Shape::Class(class), None) => {
                let instance = self.instance_of_class(call, class);
                self.add(self.calls[call].result, Item::Object(instance));
                self.run_constructor(call, class, instance);
            }
            (Shape::Function(function), _) if is_constructor(&self.program.functions[function]) => {
                // The scan takes `new.target` to be the function itself.
                if let (Some(new_target), true) =
                    (new_target, self.facts.bindings.deep_traits(function).contains(Traits::HOME))
                {
                    self.add_use(new_target, Use::ForceEscape);
                }
                let (prototypes, maker) = (self.node(), new_target.unwrap_or(self.objects[callee].node));
                self.access(maker, Field::Name(Atom::PROTOTYPE), prototypes, false);
                self.add_use(prototypes, Use::Instantiate(call, function));
            }
            (Shape::Outside, None) if let Some(function) = self.calls[call].named => {
                let (this, result) = (self.unknown(), self.calls[call].result);
                let context = self.context_for_call(function, call, this);
                self.bind(call, context, this);
                self.add_use(self.contexts[context].returned, Use::Escape);
                self.add_unknown(result);
            }
            (Shape::Builtin(builtin), None) => {
                if !self.construct_weak(call, builtin) {
                    self.construct_builtin(call, builtin);
                }
            }
            _ => {
                self.escape(callee);
                new_target.into_iter().for_each(|new_target| self.add_use(new_target, Use::ForceEscape));
                self.call_outside(call, new_target.unwrap_or(self.unknown()));
            }
        }
    }

    /// A class with no constructor passes its arguments on to its parent's.
    pub fn run_constructor(&mut self, call: CallId, class: ClassId, instance: ObjectId) {
        for class in self.ancestors(Some(class)).collect::<Vec<_>>() {
            self.run_field_code(class, instance);
            if let Some(constructor) = self.classes.all[class].constructor {
                let context = self.constructing_context(constructor, instance);
                if self.bind(call, context, self.objects[instance].node) {
                    self.add_use(self.contexts[context].returned, Use::Replace(instance));
                }
                return;
            }
        }
        if self.inherited_collection(instance).is_some() {
            self.construct_collection(call, instance);
        }
    }

    pub fn run_field_code(&mut self, class: ClassId, instance: ObjectId) {
        for code in self.classes.all[class].field_code.clone() {
            let context = self.constructing_context(code, instance);
            self.note_call(context);
        }
    }
}
