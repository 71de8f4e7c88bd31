//! One walk over the program, which puts its flows into the graph. This file has functions, statements and
//! patterns.

mod call;
mod expr;

use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::calls::Call as Invocation;
use super::graph::{Graph, Node, Operand};

struct Scanner<'g, 'a> {
    graph: &'g mut Graph<'a>,
    function: &'a Function,
    /// The function whose `this` the current one sees.
    this_owner: FuncId,
    /// Functions yet to be scanned, each with the owner of its `this`.
    queue: Vec<(FuncId, FuncId)>,
    /// Where the current function's `return` puts its value.
    returned: Option<Node>,
    /// The objects of all `with` statements.
    scopes: Node,
    globals: FxHashMap<Atom, Operand<'a>>,
    names_symbols: bool,
    symbols: IdVec<SymbolId, SymbolFacts>,
    /// Calls whose callee is just a local name, and those whose callee is a function expression.
    calls_by_name: Vec<(SymbolId, Invocation<'a>)>,
    immediate_calls: Vec<(FuncId, Invocation<'a>)>,
    direct_evals: Vec<Invocation<'a>>,
}

#[derive(Clone, Copy, Default)]
struct SymbolFacts {
    /// A function that is stored in the symbol, and nowhere else.
    function: Option<FuncId>,
    is_called: bool,
    /// It is read other than to be called.
    is_read: bool,
}

/// Scans the program, and says whether any value was taken for a symbol because of how it is written.
pub fn program(graph: &mut Graph<'_>) -> bool {
    let program = graph.program;
    let top = program.top_level;
    let mut scanner = Scanner {
        scopes: graph.node(),
        graph,
        function: &program.functions[top],
        this_owner: top,
        queue: vec![(top, top)],
        returned: None,
        names_symbols: false,
        globals: FxHashMap::default(),
        symbols: IdVec::filled(SymbolFacts::default(), program.symbols.len()),
        calls_by_name: Vec::new(),
        immediate_calls: Vec::new(),
        direct_evals: Vec::new(),
    };
    let this = scanner.this_of(top);
    let receiver = if program.goal == Goal::Script { scanner.graph.global_object } else { scanner.graph.unknown };
    scanner.graph.flow(receiver, this);
    while let Some((function, this_owner)) = scanner.queue.pop() {
        scanner.scan_function(function, this_owner);
    }
    scanner.define_parameters();
    scanner.expose_pinned_symbols();
    for call in scanner.direct_evals {
        scanner.graph.evaluate(call, true);
    }
    scanner.names_symbols
}

impl<'a> Scanner<'_, 'a> {
    /// Queues a function, and gives a node that holds it.
    fn closure(&mut self, id: FuncId) -> Node {
        let function = &self.graph.program.functions[id];
        self.queue.push((id, if function.kind == FunctionKind::Arrow { self.this_owner } else { id }));
        let node = self.graph.closure(id);
        if let Some(own_name) = function.own_name {
            self.graph.assign(own_name.into(), node.into());
        }
        node
    }

    /// A sloppy function that is called without a receiver gets the global object.
    fn this_of(&mut self, id: FuncId) -> Node {
        if let Some(this) = self.graph.signatures[id].this {
            return this;
        }
        let (function, this) = (&self.graph.program.functions[id], self.graph.node());
        if !function.is(FunctionFlags::STRICT) && function.kind != FunctionKind::TopLevel {
            self.graph.flow(self.graph.global_object, this);
        }
        *self.graph.signatures[id].this.insert(this)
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
        function.rest.iter().for_each(|rest| self.bind(rest, Operand::Unknown));
        if let Some(arguments) = function.arguments {
            self.graph.assign(arguments.into(), Operand::Unknown);
        }
        self.block(function.body);
        // The value comes back inside a promise or an iterator.
        if function.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR) {
            self.returned.replace(self.graph.unknown).into_iter().for_each(|returned| self.graph.escape(returned));
        }
        self.graph.signatures[id].result = self.returned;
    }

    fn give_back(&mut self, value: Operand<'a>) {
        let returned = *self.returned.get_or_insert_with(|| self.graph.node());
        self.graph.flow(value, returned);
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
                self.graph.definitions.add_alternative(param, Operand::Unknown);
            }
        }
    }

    /// Code that the tree does not show reads and writes these.
    fn expose_pinned_symbols(&mut self) {
        for (id, symbol) in self.graph.program.symbols.iter() {
            if symbol.kind == SymbolKind::Arguments
                && (self.symbols[id].is_read || self.symbols[id].is_called || symbol.pins != Pins::NAME)
            {
                self.graph.reveal(Operand::Arguments(symbol.owner));
            }
            if !symbol.pins.is_empty() || symbol.kind == SymbolKind::Import {
                // A parameter that only `arguments` pins escapes if that is looked into.
                if symbol.kind != SymbolKind::Parameter || symbol.pins.contains(Pins::NAME) {
                    self.graph.escape(Node::from(id));
                }
                self.graph.assign(id.into(), Operand::Unknown);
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
            &Stmt::Declare { kind, ref target, value: Some(value) } => {
                if let (Some(symbol), &Expr::Function(function)) = (target.symbol(), &self.function[value]) {
                    self.symbols[symbol].function = Some(function);
                }
                let value = self.value(value);
                if matches!(kind, DeclareKind::Using | DeclareKind::AwaitUsing) {
                    self.graph.escape(value);
                }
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
                if each.kind != ForEachKind::In {
                    self.graph.escape(subject);
                }
                self.bind(&each.target, Operand::Unknown);
                self.block(each.body);
            }
            Stmt::Try(attempt) => {
                if let Some(Handler { target: Some(target), .. }) = &attempt.handler {
                    self.bind(target, Operand::Unknown);
                }
                let handler = attempt.handler.as_ref().map(|handler| handler.body);
                [Some(attempt.body), handler, attempt.finalizer].into_iter().flatten().for_each(|it| self.block(it));
            }
            &Stmt::With { object, body } => {
                let object = self.value(object);
                self.graph.flow(object, self.scopes);
                self.block(body);
            }
            &Stmt::Return(Some(value)) => {
                let value = self.value(value);
                self.give_back(value);
            }
            &Stmt::Declare { target: Target::Name(name @ Name::Local(_)), value: None, .. } => {
                self.write(name, Operand::Nullish)
            }
            Stmt::Expr(_) | Stmt::If { .. } | Stmt::Loop(_) | Stmt::Switch(_) => {
                stmt.parts(&mut |part| self.discard(part));
            }
            _ => stmt.parts(&mut |part| self.release(part)),
        }
    }

    /// Scans a part whose value goes nowhere.
    fn discard(&mut self, part: Part<'_>) {
        if let Part::Expr(&expr) = part { self.effects(expr) } else { self.release(part) }
    }

    /// Scans a part whose value escapes.
    fn release(&mut self, part: Part<'_>) {
        match part {
            Part::Expr(&expr) => {
                let value = self.value(expr);
                self.graph.escape(value);
            }
            Part::Block(&block) => self.block(block),
            Part::Function(&function) => {
                let closure = self.closure(function);
                self.graph.escape(closure);
            }
            Part::Name(..) | Part::Implicit(_) | Part::Label(_) => {}
        }
    }

    fn write(&mut self, name: Name, value: Operand<'a>) {
        match name {
            Name::Local(local) => self.graph.assign(local.symbol.into(), value),
            Name::Global(name) => self.graph.store(self.graph.global_object.into(), Operand::Name(name.into()), value),
            Name::Dynamic(name) => {
                self.graph.store(self.scopes.into(), Operand::Name(name.into()), value);
                self.write(Name::Global(name), value);
            }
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
                self.graph.escape(value);
                pattern.elements.iter().flatten().for_each(|element| self.bind_element(element, Operand::Unknown));
                pattern.rest.iter().for_each(|rest| self.bind(rest, Operand::Unknown));
            }
            Target::Object(pattern) => {
                for (key, element) in &pattern.properties {
                    let key = self.key(*key);
                    let item = self.graph.load(value, key);
                    self.bind_element(element, item);
                }
                if let Some(rest) = &pattern.rest {
                    self.graph.escape(value);
                    self.bind(rest, Operand::Unknown);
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
