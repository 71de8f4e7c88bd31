//! Connecting calls to the functions and classes that they reach.

use burnish_ir::*;

use super::graph::*;

/// The step that binds the arguments of one call to one function.
const BOUND: u8 = 8;

define_id! {
    pub CallId;
}

#[derive(Clone)]
pub struct CallSite {
    /// The arguments before any spread.
    pub args: Vec<Node>,
    /// All from the first spread on.
    pub rest: Option<Node>,
    pub result: Node,
    /// The functions that a method's name leads to.
    pub callees: Node,
    /// What a built-in makes here.
    pub made: Vec<(Shape, ObjectId)>,
}

#[derive(Clone)]
pub struct Signature {
    pub object: ObjectId,
    pub this: Node,
    pub params: Vec<Node>,
    pub rest: Option<ObjectId>,
    /// What its `return`s give.
    pub returned: Node,
    /// What a call gives, which differs for a generator or an async function.
    pub result: Node,
    pub generator: Option<ObjectId>,
    /// Where `super.x` starts to look, and the class that `super()` constructs.
    pub home: Option<ObjectId>,
    pub parent_class: Option<ClassId>,
}

impl Heap<'_> {
    pub fn signature(&mut self, id: FuncId) -> &mut Signature {
        if self.signatures[id].is_none() {
            let function = &self.program.functions[id];
            let (object, this, returned) = (self.allocate(Shape::Function(id)), self.node(), self.node());
            let params = function.params.iter().map(|_| self.node()).collect();
            let rest = function.rest.is_some().then(|| self.allocate(Shape::Array(0)));
            let is_async = function.is(FunctionFlags::ASYNC);
            let generator = (function.is(FunctionFlags::GENERATOR) && !is_async && !self.reflects)
                .then(|| self.allocate(Shape::Iterator));
            let mut result = returned;
            if is_async || function.is(FunctionFlags::GENERATOR) {
                result = generator.map_or(self.unknown(), |generator| self.objects[generator].node);
                self.add_use(returned, Use::Escape);
            }
            // Changing the function's `prototype` changes its generators.
            self.objects[object].family.extend(generator);
            self.signatures[id] = Some(Signature {
                object,
                this,
                params,
                rest,
                returned,
                result,
                generator,
                home: None,
                parent_class: None,
            });
            if function.arguments.is_some() || function.is(FunctionFlags::VERBATIM | FunctionFlags::ISOLATED) {
                self.escape(object);
            }
        }
        self.signatures[id].as_mut().expect("made above")
    }

    pub fn function(&mut self, id: FuncId) -> Node {
        let object = self.signature(id).object;
        self.objects[object].node
    }

    pub fn called_from_outside(&mut self, id: FuncId) {
        let Signature { this, params, rest, result, .. } = self.signature(id).clone();
        let rest = rest.map(|rest| self.elements(rest));
        params.into_iter().chain(rest).chain([this]).for_each(|node| self.add_unknown(node));
        self.add_use(result, Use::Escape);
    }

    pub fn call_site(&mut self, args: Vec<Node>, rest: Option<Node>) -> CallId {
        let (result, callees) = (self.node(), self.node());
        self.calls.push(CallSite { args, rest, result, callees, made: Vec::new() })
    }

    /// A call that the language or a built-in makes. Returns its result.
    pub fn invoke(&mut self, callee: Node, this: Node, args: Vec<Node>) -> Node {
        let call = self.call_site(args, None);
        self.add_use(callee, Use::Call { call, this });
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
            Shape::Function(function) => {
                self.bind(call, function, this);
                let result = self.signature(function).result;
                self.flow(result, self.calls[call].result);
            }
            Shape::Builtin(builtin) if builtin.ignores_receiver() => self.call_builtin(call, builtin),
            Shape::Outside | Shape::Builtin(_) => self.call_outside(call, this),
            _ => {}
        }
    }

    fn bind(&mut self, call: CallId, function: FuncId, this: Node) {
        let signature = self.signature(function).clone();
        self.flow(this, signature.this);
        if !self.first_time(BOUND, call, function) {
            return;
        }
        for (position, &param) in signature.params.iter().enumerate() {
            let argument = self.argument(call, position);
            self.flow(argument, param);
        }
        if let Some(rest) = signature.rest {
            let others = self.arguments_from(call, signature.params.len());
            self.append(rest, others);
        }
    }

    pub fn call_method(&mut self, call: CallId, field: Field, start: Option<ObjectId>, receiver: Item) {
        let (this, callee) = match receiver {
            Item::Primitives(kinds) if start.is_none() => return self.call_on_primitives(call, field, kinds),
            Item::Primitives(_) => {
                start.into_iter().for_each(|start| self.escape(start));
                (self.unknown(), self.unknown())
            }
            Item::Object(object) if start.is_none() && self.call_on_collection(call, field, object) => return,
            Item::Object(object) => {
                let callee = self.node();
                self.load(object, start, field, callee);
                (self.objects[object].node, callee)
            }
        };
        self.flow(callee, self.calls[call].callees);
        self.add_use(callee, Use::Call { call, this });
    }

    pub fn construct(&mut self, call: CallId, callee: Item) {
        let Item::Object(callee) = callee else { return };
        match self.objects[callee].shape {
            Shape::Class(class) => {
                let instance = self.objects[self.classes[class].instance].node;
                self.flow(instance, self.calls[call].result);
                self.run_constructor(call, class, instance);
            }
            Shape::Builtin(builtin) => self.construct_builtin(call, builtin),
            _ => {
                self.escape(callee);
                self.call_outside(call, self.unknown());
            }
        }
    }

    /// A class with no constructor passes its arguments on to its parent's.
    pub fn run_constructor(&mut self, call: CallId, class: ClassId, this: Node) {
        let mut chain = std::iter::successors(Some(class), |&class| self.classes[class].parent);
        if let Some(constructor) = chain.find_map(|class| self.classes[class].constructor) {
            self.bind(call, constructor, this);
        }
    }
}
