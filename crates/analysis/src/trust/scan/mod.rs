//! One walk over the program, which generates the constraints. This file has functions, statements and patterns.

mod call;
mod class;
mod expr;
mod presence;

use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::calls::{Call as Invocation, CallKind, ContextId, Signature, SignatureId};
use super::graph::{Graph, Node, Operand, Site, Use};
use super::keys::Field;
use super::marks::Flags;
use super::objects::{ItemId, Kind};
use crate::builtins::Builtin;

struct Scanner<'g, 'a> {
    graph: &'g mut Graph<'a>,
    function: &'a Function,
    signature: SignatureId,
    context: Option<ContextId>,
    /// Functions yet to be scanned, each with its function object.
    queue: Vec<(SignatureId, Operand<'a>)>,
    /// Where the current function's `return` and `yield` put their values.
    returned: Option<Node>,
    /// Empty while a copy of a function is scanned.
    symbols: IdVec<SymbolId, SymbolFacts>,
    /// Calls whose callee is just a local name, and those whose callee is a function expression.
    calls_by_name: Vec<(SymbolId, Invocation<'a>)>,
    immediate_calls: Vec<(FuncId, Invocation<'a>)>,
    direct_evals: Vec<Invocation<'a>>,
    /// The values that are tested for being functions, each with its variable, and the function that tests it.
    function_tests: Vec<(Option<SymbolId>, Node, SignatureId)>,
    /// A parameter that holds no function in the code that is being scanned.
    non_function: Option<SymbolId>,
}

#[derive(Clone, Copy, Default)]
struct SymbolFacts {
    /// A function that is stored in the symbol, and nowhere else.
    function: Option<FuncId>,
    is_called: bool,
    /// The symbol is read other than to be called.
    is_read: bool,
}

pub fn program(graph: &mut Graph<'_>) {
    let program = graph.program;
    let signature = graph.calls.signatures.push(Signature::new(Some(program.top_level), None));
    let mut scanner = Scanner::new(graph, signature, Operand::Unknown);
    scanner.symbols = IdVec::filled(SymbolFacts::default(), program.symbols.len());
    let this = scanner.this();
    let receiver = if program.goal == Goal::Script { scanner.graph.global_object } else { scanner.graph.anything };
    scanner.graph.flow(receiver, this);
    scanner.run();
    scanner.define_parameters();
    scanner.expose_pinned_symbols();
    let uncalled = scanner.function_tests.iter().filter(|test| test.0.is_none_or(|it| !scanner.symbols[it].is_called));
    scanner.graph.conversions.tested = uncalled.map(|&(_, node, function)| (node, function)).collect();
    scanner.direct_evals.into_iter().for_each(|call| scanner.graph.evaluate(call));
}

/// Scans a function again, with variables of its own, for one call. Returns the signature of the copy.
pub fn copy<'a>(
    graph: &mut Graph<'a>,
    function: ItemId,
    original: SignatureId,
    context: ContextId,
    call: Invocation<'a>,
) -> SignatureId {
    let Signature { function: id, this_owner, home, superclass, .. } = graph.calls.signatures[original];
    let copy =
        graph.calls.signatures.push(Signature { this_owner, home, superclass, ..Signature::new(id, Some(context)) });
    Scanner::new(graph, copy, function.into()).run();
    for (index, param) in graph.calls.signatures[copy].params.clone().into_iter().enumerate() {
        let argument = graph.argument(call, index);
        graph.definitions.add_alternative(param, argument);
    }
    copy
}

impl<'g, 'a> Scanner<'g, 'a> {
    fn new(graph: &'g mut Graph<'a>, signature: SignatureId, object: Operand<'a>) -> Self {
        Self {
            function: &graph.program.functions[graph.program.top_level],
            signature,
            context: graph.calls.signatures[signature].context,
            graph,
            queue: vec![(signature, object)],
            returned: None,
            symbols: IdVec::default(),
            calls_by_name: Vec::new(),
            immediate_calls: Vec::new(),
            direct_evals: Vec::new(),
            function_tests: Vec::new(),
            non_function: None,
        }
    }

    fn run(&mut self) {
        while let Some((signature, object)) = self.queue.pop() {
            self.scan_function(signature, object);
        }
    }

    /// The signature of the function whose `this` the current one sees.
    fn this_owner(&self) -> SignatureId {
        self.graph.calls.signatures[self.signature].this_owner.unwrap_or(self.signature)
    }

    fn this(&mut self) -> Node {
        self.this_of(self.this_owner())
    }

    fn this_of(&mut self, signature: SignatureId) -> Node {
        let this = self.graph.calls.signatures[signature].this.unwrap_or_else(|| self.graph.node());
        *self.graph.calls.signatures[signature].this.insert(this)
    }

    /// Makes a function's object, and queues its code.
    fn closure(&mut self, id: FuncId) -> (ItemId, SignatureId) {
        let this_owner = (self.graph.program.functions[id].kind == FunctionKind::Arrow).then(|| self.this_owner());
        let signature =
            self.graph.calls.signatures.push(Signature { this_owner, ..Signature::new(Some(id), self.context) });
        let item = self.graph.allocate(Kind::Function(signature));
        self.queue.push((signature, item.into()));
        (item, signature)
    }

    /// The node of a variable. A context has its own nodes for the unpinned variables of its functions.
    fn variable(&mut self, symbol: SymbolId) -> Node {
        let Some(innermost) = self.context else { return symbol.into() };
        let (Symbol { owner, pins, .. }, contexts) = (&self.graph.program.symbols[symbol], &self.graph.calls.contexts);
        let mut around = std::iter::successors(Some(innermost), |&context| contexts[context].parent);
        let Some(context) = around.find(|&it| pins.is_empty() && contexts[it].functions.contains(owner)) else {
            return symbol.into();
        };
        contexts[context].variables.get(&symbol).copied().unwrap_or_else(|| {
            let node = self.graph.node();
            self.graph.calls.contexts[context].variables.insert(symbol, node);
            node
        })
    }

    fn note(&mut self, symbol: SymbolId, change: impl FnOnce(&mut SymbolFacts)) {
        if !self.symbols.is_empty() {
            change(&mut self.symbols[symbol]);
        }
    }

    fn scan_function(&mut self, signature: SignatureId, object: Operand<'a>) {
        let id = self.graph.calls.signatures[signature].function.expect("only code is queued");
        let function = &self.graph.program.functions[id];
        (self.function, self.signature, self.returned) = (function, signature, None);
        self.graph.at = Site { span: function.span, function: signature };
        self.context.into_iter().for_each(|context| _ = self.graph.calls.contexts[context].functions.insert(id));
        function.own_name.into_iter().for_each(|name| self.write(Name::initialized(name), object));
        for param in &function.params {
            let plain = param.target.symbol().filter(|_| param.default.is_none());
            let node = plain.map(|symbol| self.variable(symbol)).unwrap_or_else(|| self.graph.node());
            self.graph.calls.signatures[signature].params.push(node);
            if plain.is_none() {
                self.bind_element(param, node.into());
            }
        }
        if let Some(rest) = &function.rest {
            let (array, elements) = self.graph.collection(Builtin::ARRAY_PROTOTYPE);
            self.graph.calls.signatures[signature].rest = Some(elements);
            self.bind(rest, array.into());
        }
        function.arguments.into_iter().for_each(|symbol| self.bind_arguments(symbol, object));
        self.block(function.body);
        let result = match self.returned {
            _ if function.is(FunctionFlags::GENERATOR) => {
                let (generator, items) = self.graph.collection(Builtin::ARRAY_ITERATOR_PROTOTYPE);
                self.returned.into_iter().for_each(|returned| self.graph.flow(returned, items));
                Some(self.graph.node_of(generator))
            }
            // A promise is modelled as the value that it resolves to.
            returned if function.is(FunctionFlags::ASYNC) => {
                returned.into_iter().for_each(|returned| self.graph.escape(returned));
                Some(self.graph.union(returned.map(Operand::Node).into_iter().chain([Operand::Unknown])))
            }
            returned => returned,
        };
        self.graph.calls.signatures[signature].result = result;
    }

    fn bind_arguments(&mut self, symbol: SymbolId, function: Operand<'a>) {
        let (arguments, elements) = self.graph.collection(Builtin::OBJECT_PROTOTYPE);
        self.graph.calls.signatures[self.signature].all_arguments = Some(elements);
        self.write(Name::initialized(symbol), arguments.into());
        if !self.function.is(FunctionFlags::STRICT) {
            let callee = self.graph.names.intern("callee");
            self.graph.define(arguments, Field::Name(callee), function);
        }
        // A pinned parameter is also an element, and either may be written.
        for param in self.function.params.iter().filter_map(|param| param.target.symbol()) {
            if !self.graph.program.symbols[param].pins.is_empty() {
                self.graph.flow(elements, param.into());
                self.graph.flow(Node::from(param), elements);
            }
        }
    }

    fn add_result(&mut self, value: Operand<'a>) {
        let returned = *self.returned.get_or_insert_with(|| self.graph.node());
        self.graph.flow(value, returned);
    }

    /// Lets a parameter be constant text if all call sites of its function are known.
    fn define_parameters(&mut self) {
        let program = self.graph.program;
        let signatures = self.graph.calls.signatures.iter();
        let signatures: FxHashMap<FuncId, SignatureId> =
            signatures.filter_map(|(id, it)| Some((it.function?, id))).collect();
        let is_private = |symbol: SymbolId| !self.symbols[symbol].is_read && program.symbols[symbol].pins.is_empty();
        let by_name = self.calls_by_name.iter().filter(|&&(symbol, _)| is_private(symbol));
        let by_name = by_name.filter_map(|&(symbol, call)| Some((self.symbols[symbol].function?, call)));
        let mut has_all_calls = IdVec::filled(false, self.graph.calls.signatures.len());
        for (id, call) in by_name.chain(self.immediate_calls.iter().copied()) {
            let function = &program.functions[id];
            if function.arguments.is_some()
                || function.own_name.is_some_and(|own| self.symbols[own].is_called || !is_private(own))
            {
                continue;
            }
            has_all_calls[signatures[&id]] = true;
            for (index, &param) in self.graph.calls.signatures[signatures[&id]].params.iter().enumerate() {
                let value = self.graph.argument(call, index);
                self.graph.definitions.add_alternative(param, value);
            }
        }
        for (_, signature) in self.graph.calls.signatures.iter().filter(|&(id, _)| !has_all_calls[id]) {
            for &param in &signature.params {
                self.graph.definitions.add_alternative(param, Operand::Unknown);
            }
        }
    }

    /// Models the code that the tree does not show, which reads and writes pinned variables. A name that is looked up
    /// at run time may find them too.
    fn expose_pinned_symbols(&mut self) {
        for (id, symbol) in self.graph.program.symbols.iter() {
            let is_hidden = matches!(symbol.kind, SymbolKind::Arguments | SymbolKind::Parameter)
                && !symbol.pins.contains(Pins::NAME | Pins::READ);
            if symbol.kind == SymbolKind::Import {
                self.graph.assign(id.into(), Operand::Unknown);
            } else if !symbol.pins.is_empty() && !is_hidden {
                self.graph.escape(Node::from(id));
                if symbol.pins.contains(Pins::WRITTEN) {
                    self.graph.assign(id.into(), self.graph.anything.into());
                }
                if let Some(&dynamic) = self.graph.dynamic_names.get(&symbol.name) {
                    self.graph.flow(dynamic, id.into());
                    self.graph.flow(Node::from(id), dynamic);
                }
            }
        }
    }

    fn block(&mut self, block: BlockId) {
        for &stmt in &self.function[block] {
            self.graph.at.span = self.function.stmt_span(stmt);
            self.stmt(&self.function[stmt]);
        }
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match stmt {
            &Stmt::Declare { kind, ref target, value: Some(value) } => {
                if let (Some(symbol), &Expr::Function(function)) = (target.symbol(), &self.function[value]) {
                    self.note(symbol, |facts| facts.function = Some(function));
                }
                let value = self.value(value);
                if matches!(kind, DeclareKind::Using | DeclareKind::AwaitUsing) {
                    self.graph.escape(value);
                }
                self.bind(target, value);
            }
            &Stmt::Function(name, function) => {
                name.symbol().into_iter().for_each(|symbol| self.note(symbol, |facts| facts.function = Some(function)));
                let (closure, _) = self.closure(function);
                self.write(name, closure.into());
            }
            Stmt::ForEach(each) => {
                let subject = self.value(each.subject);
                let mut item =
                    self.graph.derived(subject, if each.kind == ForEachKind::In { Use::Keys } else { Use::Iterate });
                if each.kind == ForEachKind::AwaitOf
                    || matches!(each.declares, Some(DeclareKind::Using | DeclareKind::AwaitUsing))
                {
                    self.graph.escape(subject);
                    item = self.graph.union([item.into(), self.graph.anything.into()]);
                }
                self.bind(&each.target, item.into());
                self.block(each.body);
            }
            Stmt::Try(attempt) => {
                if let Some(Handler { target: Some(target), .. }) = &attempt.handler {
                    self.bind(target, self.graph.thrown.into());
                }
                let handler = attempt.handler.as_ref().map(|handler| handler.body);
                [Some(attempt.body), handler, attempt.finalizer].into_iter().flatten().for_each(|it| self.block(it));
            }
            &Stmt::Throw(value) => {
                let value = self.value(value);
                self.graph.flow(value, self.graph.thrown);
            }
            &Stmt::With { object, body } => {
                let object = self.value(object);
                self.graph.flow(object, self.graph.scopes);
                self.block(body);
            }
            &Stmt::Return(Some(value)) => {
                let value = self.value(value);
                self.add_result(value);
            }
            Stmt::Switch(switch) if let Expr::Unary(UnaryOp::Typeof, operand) = self.function[switch.subject] => {
                self.function_test(operand);
                stmt.parts(&mut |part| {
                    if !matches!(part, Part::Expr(&it) if it == switch.subject) {
                        self.discard(part)
                    }
                });
            }
            &Stmt::If { test, then, otherwise } if let Some(outcome) = self.outcome(test) => {
                self.block(if outcome { then } else { otherwise })
            }
            &Stmt::If { test, then, otherwise } if let Some(parameter) = self.rejected_parameter(test, then) => {
                self.effects(test);
                self.non_function = Some(parameter);
                self.block(then);
                self.non_function = None;
                self.block(otherwise);
            }
            Stmt::Expr(_) | Stmt::If { .. } | Stmt::Loop(_) | Stmt::Switch(_) => {
                stmt.parts(&mut |part| self.discard(part));
            }
            _ => stmt.parts(&mut |part| self.escape_part(part)),
        }
    }

    /// Scans a part whose value goes nowhere.
    fn discard(&mut self, part: Part<'_>) {
        if let Part::Expr(&expr) = part { self.effects(expr) } else { self.escape_part(part) }
    }

    /// Scans a part whose value escapes.
    fn escape_part(&mut self, part: Part<'_>) {
        match part {
            Part::Expr(&expr) => {
                let value = self.value(expr);
                self.graph.escape(value);
            }
            Part::Block(&block) => self.block(block),
            Part::Function(&function) => {
                let (closure, _) = self.closure(function);
                self.graph.escape(closure);
            }
            Part::Name(..) | Part::Implicit(_) | Part::Label(_) => {}
        }
    }

    fn write(&mut self, name: Name, value: Operand<'a>) {
        match name {
            Name::Local(local) => {
                let variable = self.variable(local.symbol);
                self.graph.assign(variable, value);
            }
            Name::Global(name) => self.graph.store(self.graph.global_object, Operand::Name(name.into()), value),
            Name::Dynamic(name) => {
                let variables = self.graph.dynamic_name(name);
                self.graph.flow(value, variables);
                self.graph.store(self.graph.scopes, Operand::Name(name.into()), value);
                self.write(Name::Global(name), value);
            }
        }
    }

    fn bind(&mut self, target: &'a Target, value: Operand<'a>) {
        match target {
            &Target::Name(name) => self.write(name, value),
            &Target::Member(member) => {
                let (object, key) = (self.receiver(member), self.key(member.key));
                self.graph.store(object, key, value);
            }
            Target::Array(pattern) => {
                for (position, element) in pattern.elements.iter().enumerate() {
                    let item = self.graph.derived(value, |item| Use::Unpack(Field::at(position), item));
                    element.iter().for_each(|element| self.bind_element(element, item.into()));
                }
                if let Some(rest) = &pattern.rest {
                    let items = self.graph.derived(value, Use::Iterate);
                    let array = self.graph.array_of(items);
                    self.bind(rest, array.into());
                }
            }
            Target::Object(pattern) => {
                for (key, element) in &pattern.properties {
                    let key = self.key(*key);
                    let item = self.graph.load(value, key);
                    self.bind_element(element, item.into());
                }
                if let Some(rest) = &pattern.rest {
                    let copy = self.graph.allocate(Kind::Plain);
                    self.graph.inherit(copy, value);
                    self.bind(rest, copy.into());
                }
            }
        }
    }

    fn bind_element(&mut self, element: &'a Element, mut value: Operand<'a>) {
        if let Some(default) = element.default {
            let default = self.value(default);
            value = self.graph.either(value, default);
        }
        self.bind(&element.target, value);
    }

    /// A call with no arguments, made here.
    fn bare_call(&mut self, this: Operand<'a>, kind: CallKind) -> Invocation<'a> {
        let (result, context) = (self.graph.node(), self.context);
        Invocation { this, kind, arguments: (0, 0), rest: None, result, context, forwards: 0 }
    }

    /// A value that comes from code which is not followed.
    fn anything(&mut self) -> Operand<'a> {
        self.graph.marked(Flags::ANYTHING).into()
    }
}
