//! One walk over the program, which puts its flows into the graph. This file has functions, statements and
//! patterns.

mod call;
mod expr;

use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::calls::Call as Invocation;
use super::graph::{Callable, Graph, Node, Operand};

struct Scanner<'g, 'a> {
    graph: &'g mut Graph<'a>,
    function: &'a Function,
    /// The function whose `this` the current one sees.
    this_owner: FuncId,
    /// Functions yet to be scanned, each with the owner of its `this`.
    queue: Vec<(FuncId, FuncId)>,
    /// Where the current function's `return` and `yield` put their values.
    returned: Option<Node>,
    thrown: Node,
    /// What each derived constructor's `super` is.
    parents: FxHashMap<FuncId, Node>,
    globals: FxHashMap<Atom, Node>,
    symbols: IdVec<SymbolId, SymbolFacts>,
    /// Calls whose callee is just a local name, and those whose callee is a function expression.
    calls_by_name: Vec<(SymbolId, Invocation)>,
    immediate_calls: Vec<(FuncId, Invocation)>,
    direct_evals: Vec<Invocation>,
}

#[derive(Clone, Copy, Default)]
struct SymbolFacts {
    /// A function that is stored in the symbol, and nowhere else.
    function: Option<FuncId>,
    is_called: bool,
    /// It is read other than to be called.
    is_read: bool,
}

pub fn program(graph: &mut Graph<'_>) {
    let program = graph.program;
    let top = program.top_level;
    let mut scanner = Scanner {
        thrown: graph.node(),
        graph,
        function: &program.functions[top],
        this_owner: top,
        queue: vec![(top, top)],
        returned: None,
        parents: FxHashMap::default(),
        globals: FxHashMap::default(),
        symbols: IdVec::filled(SymbolFacts::default(), program.symbols.len()),
        calls_by_name: Vec::new(),
        immediate_calls: Vec::new(),
        direct_evals: Vec::new(),
    };
    if program.goal == Goal::Script {
        let this = scanner.this_of(top);
        scanner.graph.flow(scanner.graph.global_object, this);
    }
    while let Some((function, this_owner)) = scanner.queue.pop() {
        scanner.scan_function(function, this_owner);
    }
    scanner.define_parameters();
    scanner.expose_pinned_symbols();
    for call in scanner.direct_evals {
        graph.evaluate(call, true);
    }
}

/// The key of an entry in an object literal, if it is written as a name.
pub fn plain_key(property: &Property) -> Option<Atom> {
    match *property {
        Property::Value(Key::Name(name), _) | Property::Method(Key::Name(name), _) => Some(name),
        _ => None,
    }
}

impl<'a> Scanner<'_, 'a> {
    /// Queues a function, and gives a node that holds it.
    fn closure(&mut self, id: FuncId) -> Node {
        let function = &self.graph.program.functions[id];
        self.queue.push((id, if function.kind == FunctionKind::Arrow { self.this_owner } else { id }));
        let node = self.graph.allocate(Some(Callable::Function(id)));
        if let Some(own_name) = function.own_name {
            self.graph.assign(own_name.into(), node.into());
        }
        node
    }

    fn this_of(&mut self, function: FuncId) -> Node {
        let this = self.graph.signatures[function].this.unwrap_or_else(|| self.graph.node());
        *self.graph.signatures[function].this.insert(this)
    }

    fn scan_function(&mut self, id: FuncId, this_owner: FuncId) {
        let function = &self.graph.program.functions[id];
        (self.function, self.this_owner, self.returned) = (function, this_owner, None);
        for param in &function.params {
            let node = match (param.target.symbol(), param.default) {
                (Some(symbol), None) => symbol.into(),
                _ => self.graph.node(),
            };
            self.graph.signatures[id].params.push(node);
            if param.target.symbol().is_none() || param.default.is_some() {
                self.bind_element(param, node.into());
            }
        }
        if let Some(rest) = &function.rest {
            let (elements, list) = self.list();
            self.graph.signatures[id].rest = Some(elements);
            self.bind(rest, list.into());
        }
        if let Some(arguments) = function.arguments {
            let (elements, list) = self.list();
            self.graph.signatures[id].all_arguments = Some(elements);
            self.graph.assign(arguments.into(), list.into());
        }
        self.block(function.body);
        self.graph.signatures[id].result = match self.returned {
            Some(values) if function.is(FunctionFlags::GENERATOR) => Some(self.graph.container(&[values.into()])),
            values => values,
        };
    }

    /// A node for elements, and one for an array of them.
    fn list(&mut self) -> (Node, Node) {
        let elements = self.graph.node();
        (elements, self.graph.container(&[elements.into()]))
    }

    fn give_back(&mut self, value: Operand<'a>) {
        if let Some(value) = self.graph.source(value) {
            let returned = *self.returned.get_or_insert_with(|| self.graph.node());
            self.graph.flow(value, returned);
        }
    }

    /// Lets a parameter be a known key if all calls of its function are in sight.
    fn define_parameters(&mut self) {
        let program = self.graph.program;
        let is_private = |symbol: SymbolId| !self.symbols[symbol].is_read && program.symbols[symbol].pins.is_empty();
        let by_name = self.calls_by_name.iter().filter(|&&(symbol, _)| is_private(symbol));
        let by_name = by_name.filter_map(|&(symbol, call)| Some((self.symbols[symbol].function?, call)));
        let mut has_all_calls = IdVec::filled(false, program.functions.len());
        for (id, call) in by_name.chain(self.immediate_calls.iter().copied()) {
            let function = &program.functions[id];
            if function.arguments.is_some()
                || function.own_name.is_some_and(|own| self.symbols[own].is_called || !is_private(own))
            {
                continue;
            }
            has_all_calls[id] = true;
            for index in 0..self.graph.signatures[id].params.len() {
                let value = self.graph.argument(call, index);
                self.graph.definitions.add_alternative(self.graph.signatures[id].params[index], value);
            }
        }
        for (_, signature) in self.graph.signatures.iter().filter(|&(id, _)| !has_all_calls[id]) {
            for &param in &signature.params {
                self.graph.definitions.add_alternative(param, Operand::Other);
            }
        }
    }

    /// Joins each symbol that a dynamic name may reach to the place that such names use.
    fn expose_pinned_symbols(&mut self) {
        for (id, symbol) in self.graph.program.symbols.iter() {
            if symbol.pins.contains(Pins::WRITTEN) {
                self.graph.definitions.add_alternative(id.into(), Operand::Other);
            }
            let is_dynamic = self.graph.program.functions[symbol.owner].is(FunctionFlags::FIXED_SCOPES);
            if symbol.pins.contains(Pins::NAME) && (is_dynamic || symbol.kind != SymbolKind::Arguments) {
                let by_name = self.graph.property(symbol.name.into()).values;
                self.graph.flow(by_name, id.into());
                self.graph.flow(Node::from(id), by_name);
            }
        }
    }

    fn block(&mut self, block: BlockId) {
        for &stmt in &self.function[block] {
            self.stmt(&self.function[stmt]);
        }
    }

    fn stmt(&mut self, stmt: &'a Stmt) {
        match stmt {
            &Stmt::Declare { ref target, value: Some(value), .. } => {
                if let (Some(symbol), &Expr::Function(function)) = (target.symbol(), &self.function[value]) {
                    self.symbols[symbol].function = Some(function);
                }
                let value = self.value(value);
                self.bind(target, value);
            }
            &Stmt::Function(name, function) => {
                if let Some(symbol) = name.symbol() {
                    self.symbols[symbol].function = Some(function);
                }
                let closure = self.closure(function);
                self.write(name, closure.into());
            }
            Stmt::ForEach(each) => {
                let subject = self.value(each.subject);
                let item = if each.kind == ForEachKind::In { Operand::Other } else { self.graph.contents(subject) };
                self.bind(&each.target, item);
                self.block(each.body);
            }
            Stmt::Try(attempt) => {
                if let Some(Handler { target: Some(target), .. }) = &attempt.handler {
                    self.bind(target, self.thrown.into());
                }
                let handler = attempt.handler.as_ref().map(|handler| handler.body);
                [Some(attempt.body), handler, attempt.finalizer].into_iter().flatten().for_each(|it| self.block(it));
            }
            &Stmt::With { object, body } => {
                let object = self.value(object);
                self.graph.flow(object, self.graph.scopes);
                self.block(body);
            }
            &Stmt::Return(Some(value)) => {
                let value = self.value(value);
                self.give_back(value);
            }
            &Stmt::Throw(value) => {
                let value = self.value(value);
                value.node().into_iter().for_each(|value| self.graph.mix(value, self.thrown));
            }
            _ => stmt.parts(&mut |part| self.part(part)),
        }
    }

    /// Scans a part whose value goes nowhere.
    fn part(&mut self, part: Part<'_>) {
        match part {
            Part::Expr(&expr) => self.effects(expr),
            Part::Block(&block) => self.block(block),
            Part::Function(&function) => {
                self.closure(function);
            }
            Part::Name(..) | Part::Implicit(_) | Part::Label(_) => {}
        }
    }

    fn write(&mut self, name: Name, value: Operand<'a>) {
        match name {
            Name::Local(local) => self.graph.assign(local.symbol.into(), value),
            Name::Global(name) => self.graph.store(self.graph.global_object.into(), Operand::Name(name.into()), value),
            Name::Dynamic(name) => self.graph.store(self.graph.scopes.into(), Operand::Name(name.into()), value),
        }
    }

    fn bind(&mut self, target: &'a Target, value: Operand<'a>) {
        match target {
            &Target::Name(name) => self.write(name, value),
            Target::Member(member) => {
                let (object, key) = (self.value(member.object), self.key(member.key));
                self.graph.store(object, key, value);
            }
            Target::Array(pattern) => {
                let item = self.graph.contents(value);
                pattern.elements.iter().flatten().for_each(|element| self.bind_element(element, item));
                if let Some(rest) = &pattern.rest {
                    let list = self.graph.container(&[item]);
                    self.bind(rest, list.into());
                }
            }
            Target::Object(pattern) => {
                for (key, element) in &pattern.properties {
                    let key = self.key(*key);
                    let item = self.graph.load(value, key);
                    self.bind_element(element, item.into());
                }
                if let Some(rest) = &pattern.rest {
                    let values = self.graph.contents(value);
                    let copy = self.graph.container(&[values]);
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
}
