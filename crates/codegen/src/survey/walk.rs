//! The walk that makes a [`Survey`].

use super::*;

/// The parameters of the function in which Node wraps a CommonJS file.
const COMMONJS_PARAMETERS: [&str; 5] = ["exports", "require", "module", "__filename", "__dirname"];

impl Survey {
    pub fn of(program: &Program) -> Self {
        let mut survey = Self {
            symbols: IdVec::filled(SymbolFacts::default(), program.symbols.len()),
            functions: IdVec::filled(FunctionFacts::default(), program.functions.len()),
            ..Self::default()
        };
        module_functions(program).for_each(|symbol| survey.symbols[symbol].is_module_function = true);
        let frame = Frame::new(program, program.top_level);
        let mut walker = Walker { program, survey, scope: ScopeId::new(0), evals: 0, frame };
        walker.function(program.top_level);
        walker.finish()
    }
}

/// The state of the walk within one function.
struct Frame<'a> {
    id: FuncId,
    function: &'a Function,
    innermost_breakable: Option<LabelId>,
    innermost_loop: Option<LabelId>,
    /// The pinned names that have been declared as variables.
    declared: FxHashSet<Atom>,
}

impl<'a> Frame<'a> {
    fn new(program: &'a Program, id: FuncId) -> Self {
        let function = &program.functions[id];
        Self { id, function, innermost_breakable: None, innermost_loop: None, declared: FxHashSet::default() }
    }
}

struct Walker<'a> {
    program: &'a Program,
    survey: Survey,
    scope: ScopeId,
    evals: usize,
    frame: Frame<'a>,
}

impl<'a> Walker<'a> {
    fn finish(mut self) -> Survey {
        for (id, symbol) in self.program.symbols.iter() {
            // A variable that only unseen code reaches still occupies its name.
            if symbol.pins.contains(Pins::NAME) && symbol.kind == SymbolKind::Var {
                self.place(id, self.survey.functions[symbol.owner].scope);
            }
        }
        let pinned_vars =
            |(id, function): (FuncId, &'a Function)| function.pinned_vars.iter().map(move |&name| (id, name));
        let listed: FxHashSet<_> = self.program.functions.iter().flat_map(pinned_vars).collect();
        for &id in &self.survey.present {
            let (symbol, facts) = (&self.program.symbols[id], &self.survey.symbols[id]);
            let is_listed = symbol.pins.contains(Pins::NAME) && listed.contains(&(symbol.owner, symbol.name));
            let lacks_declaration = facts.uses > 0 && !facts.is_declared && facts.first_store.is_none() && !is_listed;
            if symbol.kind == SymbolKind::Var && lacks_declaration {
                self.survey.functions[symbol.owner].undeclared.push(Name::initialized(id));
            }
        }
        self.survey
    }

    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) -> ScopeId {
        let (outer, evals, start) = (self.scope, self.evals, self.survey.uses.len() as u32);
        let id = self.survey.scopes.push(Scope { uses: start..start, body: start, last: outer, encloses_eval: false });
        self.scope = id;
        walk(self);
        self.scope = outer;
        self.survey.scopes[id] = Scope {
            uses: start..self.survey.uses.len() as u32,
            last: ScopeId::new(self.survey.scopes.len() - 1),
            encloses_eval: self.evals > evals,
            ..self.survey.scopes[id]
        };
        id
    }

    fn function(&mut self, id: FuncId) {
        let outer = std::mem::replace(&mut self.frame, Frame::new(self.program, id));
        let function = self.frame.function;
        if let Some(own_name) = function.own_name {
            self.scoped(|this| {
                this.own_name(own_name, function.name);
                this.scoped(Self::function_scope);
            });
        } else {
            self.scoped(Self::function_scope);
        }
        self.frame = outer;
    }

    /// Parameters, variables and the body's own declarations all count as one scope, so that none hides another.
    fn function_scope(&mut self) {
        let Frame { id, function, .. } = self.frame;
        self.survey.functions[id].scope = Some(self.scope);
        let is_simple = function.has_simple_params();
        for param in &function.params {
            self.element(param, Access::Initialize);
            if is_simple {
                self.declare_variables(&param.target);
            }
        }
        if let Some(rest) = &function.rest {
            self.target(rest, Access::Initialize);
        }
        self.survey.scopes[self.scope].body = self.survey.uses.len() as u32;
        self.statements(function.body);
        if id == self.program.top_level {
            self.uses_from_outside();
        }
        for &name in &function.pinned_vars {
            if self.frame.declared.insert(name) {
                self.survey.uses.push(Use::Free(name));
                self.survey.functions[id].undeclared.push(Name::Dynamic(name));
            }
        }
    }

    fn uses_from_outside(&mut self) {
        for &(_, symbol) in &self.program.exports {
            self.name(Name::initialized(symbol), Access::Read);
        }
        if self.program.goal == Goal::CommonJs {
            let names = COMMONJS_PARAMETERS.iter().filter_map(|name| self.program.atoms.find(name));
            self.survey.uses.extend(names.map(Use::Free));
        }
    }

    fn place(&mut self, symbol: SymbolId, scope: Option<ScopeId>) {
        if scope.is_some() && std::mem::replace(&mut self.survey.symbols[symbol].scope, scope).is_none() {
            self.survey.present.push(symbol);
        }
    }

    fn own_name(&mut self, symbol: SymbolId, name: FunctionName) {
        self.place(symbol, Some(self.scope));
        self.survey.symbols[symbol].is_own_name = true;
        self.supplies(symbol, name, Claim::Strong);
    }

    fn supplies(&mut self, symbol: SymbolId, name: FunctionName, claim: Claim) {
        if name == FunctionName::Known(self.program.symbols[symbol].name) {
            let facts = &mut self.survey.symbols[symbol];
            facts.claim = facts.claim.max(claim);
        }
    }

    /// Notes that `value` is stored in `target` in a way that names an anonymous function.
    fn naming_store(&mut self, target: &Target, value: Option<ExprId>) {
        let (Some(symbol), Some(value)) = (target.symbol(), value) else { return };
        match &self.frame.function[value] {
            Expr::Function(id) if self.program.functions[*id].own_name.is_none() => {
                let Function { name, kind, .. } = self.program.functions[*id];
                self.supplies(symbol, name, if kind == FunctionKind::Arrow { Claim::Strong } else { Claim::Weak });
            }
            Expr::Class(class) => self.supplies(symbol, class.name, Claim::Strong),
            _ => {}
        }
    }

    fn name(&mut self, name: Name, access: Access) {
        let id = match name {
            Name::Local(local) => local.symbol,
            Name::Global(atom) => return self.survey.uses.push(Use::Free(atom)),
            Name::Dynamic(atom) => {
                self.evals += usize::from(atom == Atom::EVAL);
                self.survey.has_dynamic_scopes |= atom == Atom::EVAL;
                return self.survey.uses.push(Use::Free(atom));
            }
        };
        self.survey.uses.push(Use::Symbol(id));
        self.survey.symbols[id].uses += 1;
        self.survey.symbols[id].is_captured |= self.program.symbols[id].owner != self.frame.id;
        self.survey.symbols[id].is_assigned |= matches!(access, Access::Write | Access::Update);
        if access == Access::Initialize || self.survey.symbols[id].scope.is_none() {
            let symbol = &self.program.symbols[id];
            let is_variable = matches!(symbol.kind, SymbolKind::Var | SymbolKind::Parameter);
            let here = access == Access::Initialize && !is_variable;
            self.place(id, if here { Some(self.scope) } else { self.survey.functions[symbol.owner].scope });
        }
    }

    fn declare_variables(&mut self, target: &Target) {
        all_names(target, &mut |name| {
            let pinned = match name {
                Name::Local(Local { symbol, .. }) => {
                    self.survey.symbols[symbol].is_declared = true;
                    let symbol = &self.program.symbols[symbol];
                    symbol.pins.contains(Pins::NAME).then_some(symbol.name)
                }
                Name::Global(atom) | Name::Dynamic(atom) => Some(atom),
            };
            self.frame.declared.extend(pinned);
            true
        });
    }

    /// Notes a statement that assigns to `target`, and might declare it as well.
    fn statement_store(&mut self, target: &Target, stmt: StmtId) {
        // An assignment gives a script a completion value, and a declaration does not.
        if self.frame.id == self.program.top_level && self.program.goal == Goal::Script {
            return;
        }
        let is_own_variable = |id: SymbolId| {
            let symbol = &self.program.symbols[id];
            symbol.kind == SymbolKind::Var
                && symbol.owner == self.frame.id
                && !symbol.pins.contains(Pins::NAME)
                && !self.survey.symbols[id].is_module_function
        };
        if all_names(target, &mut |name| name.symbol().is_some_and(is_own_variable)) {
            all_names(target, &mut |name| {
                name.symbol().map(|symbol| self.survey.symbols[symbol].first_store.get_or_insert(stmt)).is_some()
            });
        }
    }

    fn part(&mut self, part: Part<'_>) {
        match part {
            Part::Expr(&expr) => self.expr(expr),
            Part::Block(&block) => self.block(block),
            Part::Function(&function) => self.function(function),
            Part::Name(&name, access) => self.name(name, access),
            Part::Implicit(&symbol) => self.place(symbol, Some(self.scope)),
            Part::Label(_) => {}
        }
    }

    fn element(&mut self, element: &Element, access: Access) {
        self.target(&element.target, access);
        self.naming_store(&element.target, element.default);
        element.default.into_iter().for_each(|default| self.expr(default));
    }

    fn target(&mut self, target: &Target, access: Access) {
        let rest = match target {
            Target::Name(name) => return self.name(*name, access),
            Target::Member(member) => return member.parts(&mut |part| self.part(part)),
            Target::Array(pattern) => {
                pattern.elements.iter().flatten().for_each(|element| self.element(element, access));
                &pattern.rest
            }
            Target::Object(pattern) => {
                for (key, element) in &pattern.properties {
                    key.parts(&mut |part| self.part(part));
                    self.element(element, access);
                }
                &pattern.rest
            }
        };
        rest.iter().for_each(|rest| self.target(rest, access));
    }

    fn expr(&mut self, id: ExprId) {
        let function = self.frame.function;
        match &function[id] {
            Expr::Name(name) => self.name(*name, Access::Read),
            Expr::Assign { op: AssignOp::Plain | AssignOp::Logical(_), target, value } => {
                self.target(target, Access::Write);
                self.naming_store(target, Some(*value));
                self.expr(*value);
            }
            Expr::Class(class) => {
                let scope = self.scoped(|this| {
                    class.own_name.into_iter().for_each(|symbol| this.own_name(symbol, class.name));
                    class.parts(&mut |part| this.part(part));
                });
                self.survey.class_scopes.insert((self.frame.id, id), scope);
            }
            expr => expr.parts(&mut |part| self.part(part)),
        }
    }

    fn block(&mut self, block: BlockId) {
        if !self.frame.function[block].is_empty() {
            self.scoped(|this| this.statements(block));
        }
    }

    fn statements(&mut self, block: BlockId) {
        let function = self.frame.function;
        for &stmt in &function[block] {
            self.stmt(stmt, block == function.body);
        }
    }

    fn stmt(&mut self, id: StmtId, is_outermost: bool) {
        let function = self.frame.function;
        match &function[id] {
            Stmt::Expr(expr) => {
                if let Expr::Assign { op: AssignOp::Plain, target, .. } = &function[*expr] {
                    self.statement_store(target, id);
                }
                self.expr(*expr);
            }
            Stmt::Declare { kind, target, value } => self.declaration(*kind, target, *value),
            Stmt::Function(name, declared) => self.function_declaration(*name, *declared, is_outermost),
            Stmt::Loop(repeat) => self.breakable(repeat.label, true, |this| {
                this.statements(repeat.init);
                [repeat.test, repeat.update].into_iter().flatten().for_each(|expr| this.expr(expr));
                this.block(repeat.body);
            }),
            Stmt::ForEach(each) => self.breakable(each.label, true, |this| {
                match each.declares {
                    Some(kind) => this.declaration(kind, &each.target, None),
                    None => {
                        this.statement_store(&each.target, id);
                        this.target(&each.target, Access::Write);
                    }
                }
                this.expr(each.subject);
                this.block(each.body);
            }),
            Stmt::Switch(switch) => {
                self.expr(switch.subject);
                self.breakable(switch.label, false, |this| {
                    for case in &switch.cases {
                        case.test.into_iter().for_each(|test| this.expr(test));
                        this.statements(case.body);
                    }
                });
            }
            Stmt::Try(attempt) => self.attempt(attempt),
            Stmt::Break(label) => self.jump(*label, self.frame.innermost_breakable),
            Stmt::Continue(label) => self.jump(*label, self.frame.innermost_loop),
            stmt => {
                self.survey.has_dynamic_scopes |= matches!(stmt, Stmt::With { .. });
                stmt.parts(&mut |part| self.part(part));
            }
        }
    }

    fn declaration(&mut self, kind: DeclareKind, target: &Target, value: Option<ExprId>) {
        self.target(target, Access::by(Some(kind)));
        if kind == DeclareKind::Var {
            self.declare_variables(target);
        }
        self.naming_store(target, value);
        let Some(value) = value else { return };
        let start = self.survey.uses.len();
        self.expr(value);
        if let (DeclareKind::Class, Some(outer), Expr::Class(class)) =
            (kind, target.symbol(), &self.frame.function[value])
            && let (FunctionName::Unobserved, Some(inner)) = (class.name, class.own_name)
        {
            self.alias(inner, outer, start);
        }
    }

    /// Lets `inner` go by the name of `outer`, unless the uses from `start` on need to tell them apart.
    fn alias(&mut self, inner: SymbolId, outer: SymbolId, start: usize) {
        let inside = &mut self.survey.uses[start..];
        let is_use_of = |used: &Use, symbol| matches!(used, Use::Symbol(id) if *id == symbol);
        if self.program.symbols[inner].pins.contains(Pins::NAME) || inside.iter().any(|used| is_use_of(used, outer)) {
            return;
        }
        inside.iter_mut().filter(|used| is_use_of(used, inner)).for_each(|used| *used = Use::Symbol(outer));
        self.survey.symbols[outer].uses += std::mem::take(&mut self.survey.symbols[inner].uses);
        self.survey.aliases.push((inner, outer));
    }

    fn function_declaration(&mut self, name: Name, id: FuncId, is_outermost: bool) {
        let declared = &self.program.functions[id];
        self.name(name, Access::Initialize);
        if let Some(symbol) = name.symbol() {
            self.survey.symbols[symbol].is_declared = true;
            self.supplies(symbol, declared.name, Claim::Strong);
            if !is_outermost
                && !self.frame.function.is(FunctionFlags::STRICT)
                && !declared.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR)
                && self.program.symbols[symbol].kind == SymbolKind::BlockFunction
            {
                self.survey.sloppy_block_functions.push(symbol);
            }
        }
        if is_outermost {
            self.declare_variables(&Target::Name(name));
        }
        self.function(id);
    }

    fn breakable(&mut self, label: LabelId, is_loop: bool, walk: impl FnOnce(&mut Self)) {
        let outer = (self.frame.innermost_breakable.replace(label), self.frame.innermost_loop);
        if is_loop {
            self.frame.innermost_loop = Some(label);
        }
        self.scoped(walk);
        (self.frame.innermost_breakable, self.frame.innermost_loop) = outer;
    }

    fn jump(&mut self, label: LabelId, innermost: Option<LabelId>) {
        if innermost != Some(label) {
            self.survey.named_labels.insert((self.frame.id, label));
        }
    }

    fn attempt(&mut self, attempt: &Try) {
        self.block(attempt.body);
        if let Some(handler) = &attempt.handler {
            self.scoped(|this| {
                handler.target.iter().for_each(|target| this.target(target, Access::Initialize));
                this.statements(handler.body);
            });
        }
        attempt.finalizer.into_iter().for_each(|finalizer| self.block(finalizer));
    }
}
