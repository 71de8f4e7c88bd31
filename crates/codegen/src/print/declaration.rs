//! Declarations, including those that the tree leaves out: the first assignment to a variable becomes its `var`.

use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::Printer;
use crate::survey::all_names;

/// A statement that is printed as one item of a `var`, `let`, `const` or `using`.
#[derive(Clone, Copy)]
pub struct Declarator<'a> {
    pub kind: DeclareKind,
    pub target: &'a Target,
    pub value: Option<ExprId>,
}

pub fn keyword(kind: DeclareKind) -> &'static str {
    match kind {
        DeclareKind::Var => "var",
        DeclareKind::Let | DeclareKind::Class => "let",
        DeclareKind::Const => "const",
        DeclareKind::Using => "using",
        DeclareKind::AwaitUsing => "await using",
    }
}

impl<'a> Printer<'a> {
    pub fn declarator(&self, id: StmtId) -> Option<Declarator<'a>> {
        match &self.function[id] {
            Stmt::Declare { kind: DeclareKind::Class, .. } if self.class_declaration(id).is_some() => None,
            Stmt::Declare { kind, target, value } => Some(Declarator { kind: *kind, target, value: *value }),
            Stmt::Expr(expr) => match &self.function[*expr] {
                Expr::Assign { op: AssignOp::Plain, target, value } if self.must_declare(id, target) => {
                    Some(Declarator { kind: DeclareKind::Var, target, value: Some(*value) })
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether the statement `id`, which assigns to `target`, is the one to declare a variable in it.
    pub fn must_declare(&self, id: StmtId, target: &Target) -> bool {
        let mut found = false;
        all_names(target, &mut |name| {
            found = name.symbol().is_some_and(|symbol| {
                let facts = &self.survey.symbols[symbol];
                facts.first_store == Some(id) && !facts.is_declared && self.program.symbols[symbol].owner == self.id
            });
            !found
        });
        found
    }

    /// The parts of a statement that is printed as `class C {}`.
    pub fn class_declaration(&self, id: StmtId) -> Option<(Name, &'a Class)> {
        let Stmt::Declare { kind: DeclareKind::Class, target: Target::Name(name), value: Some(value) } =
            self.function[id]
        else {
            return None;
        };
        let Expr::Class(class) = &self.function[value] else { return None };
        self.class_can_declare(name, value, class).then_some((name, class))
    }

    /// Whether a declarator can follow others, or go in the head of a loop. Node finds a re-exported module only in
    /// the first item of a declaration that stands alone.
    pub fn is_movable(&self, item: Declarator<'_>) -> bool {
        !item.value.is_some_and(|value| matches!(self.function[value], Expr::Kept(_)))
    }

    /// How many statements at the start of `stmts` can be further items of a declaration of this kind.
    pub fn declarator_run(&self, stmts: &[StmtId], kind: DeclareKind, is_exported: bool) -> usize {
        let belongs = |&&stmt: &&StmtId| {
            self.declarator(stmt).is_some_and(|item| item.kind == kind && self.is_movable(item))
                && self.is_exported(stmt) == is_exported
        };
        stmts.iter().take_while(belongs).count()
    }

    /// Prints one declaration, with no semicolon.
    pub fn declaration(&mut self, kind: DeclareKind, stmts: &[StmtId]) {
        self.out.keyword(keyword(kind));
        self.separated(stmts, |this, &stmt| {
            if this.context.carrier == Some(stmt) {
                this.undeclared_variables();
                this.out.comma();
            }
            let Some(Declarator { target, value, .. }) = this.declarator(stmt) else {
                unreachable!("only declarators are gathered into a declaration")
            };
            this.binding(target);
            this.initializer(target, value);
        });
    }

    fn undeclared_variables(&mut self) {
        self.separated(&self.survey.functions[self.id].undeclared, |this, &name| this.declared_name(name));
    }

    /// Prints the body of the current function, with a declaration for the variables that have none.
    pub fn outermost_statements(&mut self) {
        let stmts = &self.function[self.function.body];
        if !self.survey.functions[self.id].undeclared.is_empty() {
            self.context.carrier = self.is_terse().then(|| self.find_carrier(stmts)).flatten();
            if self.context.carrier.is_none() {
                self.out.new_line();
                self.out.keyword("var");
                self.undeclared_variables();
                self.out.semicolon();
            }
        }
        self.hoisted_stores(stmts, true);
        self.statements(stmts, true);
    }

    /// The first item of a `var` declaration, among `stmts` or in the head of a loop there, that others can join.
    fn find_carrier(&self, stmts: &[StmtId]) -> Option<StmtId> {
        let head = |stmt: &StmtId| match &self.function[*stmt] {
            Stmt::Loop(repeat) => self.function[repeat.init].first().copied(),
            _ => Some(*stmt),
        };
        stmts.iter().filter_map(head).find(|&stmt| self.declarator_run(&[stmt], DeclareKind::Var, false) > 0)
    }

    /// The parts of a function declaration that cannot be printed as one, because the function would get the wrong
    /// name or the binding the wrong scope. It is stored at the start of its scope instead.
    pub fn hoisted_store(&self, id: StmtId, is_outermost: bool) -> Option<(Name, FuncId)> {
        let Stmt::Function(name, function) = self.function[id] else { return None };
        let symbol = name.symbol()?;
        let has_right_scope = is_outermost || (!self.is_variable(name) && !self.names.is_unhoistable(symbol));
        let Function { name: true_name, own_name, .. } = self.program.functions[function];
        let needs_own_name = own_name.is_some_and(|own| self.survey.symbols[own].uses > 0);
        (!has_right_scope || needs_own_name || !self.binding_gives(name, true_name)).then_some((name, function))
    }

    fn is_variable(&self, name: Name) -> bool {
        let kind = name.symbol().map(|symbol| self.program.symbols[symbol].kind);
        matches!(kind, Some(SymbolKind::Var | SymbolKind::Parameter))
    }

    /// The stores that stand for function declarations among `stmts`, each with whether its name is declared more
    /// than once. Only the last declaration of a name counts.
    fn stores_among(
        &self,
        stmts: impl Iterator<Item = StmtId> + Clone,
        is_outermost: bool,
    ) -> Vec<(Name, FuncId, bool)> {
        let stores: Vec<_> = stmts.clone().filter_map(|stmt| self.hoisted_store(stmt, is_outermost)).collect();
        if stores.is_empty() {
            return Vec::new();
        }
        let mut last = FxHashMap::default();
        for stmt in stmts {
            if let Stmt::Function(name, function) = self.function[stmt] {
                last.entry(name.symbol()).and_modify(|entry| *entry = (function, true)).or_insert((function, false));
            }
        }
        let if_last = |(name, function): (Name, FuncId)| {
            let (winner, is_repeated) = last[&name.symbol()];
            (winner == function).then_some((name, function, is_repeated))
        };
        stores.into_iter().filter_map(if_last).collect()
    }

    pub fn hoisted_stores(&mut self, stmts: &[StmtId], is_outermost: bool) {
        for (name, function, is_repeated) in self.stores_among(stmts.iter().copied(), is_outermost) {
            self.out.new_line();
            if is_outermost || self.is_variable(name) {
                self.out.keyword("var");
            } else if self.allows(Edition::Es2015) && !is_repeated {
                self.out.keyword("let");
            } else {
                self.placeholder(name);
                self.out.new_line();
            }
            self.store_function(name, function);
            self.out.semicolon();
        }
    }

    /// Declares a binding that exists from the start of the current block.
    fn placeholder(&mut self, name: Name) {
        if self.is_variable(name) {
            self.out.keyword("var");
            self.declared_name(name);
            return self.out.semicolon();
        }
        // A generator, unlike a plain function, is never also stored in a `var`.
        let is_unhoistable = name.symbol().is_some_and(|symbol| self.names.is_unhoistable(symbol));
        self.out.keyword(if is_unhoistable { "function*" } else { "function" });
        self.declared_name(name);
        self.out.push("()");
        self.out.space();
        self.out.push("{}");
    }

    fn store_function(&mut self, name: Name, function: FuncId) {
        self.declared_name(name);
        self.out.spaced("=");
        self.declared_function_value(name, function);
    }

    /// Stores the functions declared in a `switch` from the test of a first case that never matches, since no other
    /// code runs at the start of its scope.
    pub fn hoisting_case(&mut self, cases: &[Case]) {
        let stmts = cases.iter().flat_map(|case| &self.function[case.body]);
        let stores = self.stores_among(stmts.copied(), false);
        if stores.is_empty() {
            return;
        }
        self.out.new_line();
        self.out.keyword("case");
        for &(name, function, _) in &stores {
            self.store_function(name, function);
            self.out.comma();
        }
        self.out.push("0/0:");
        for (name, ..) in stores {
            self.out.flush_semicolon();
            self.out.space();
            self.placeholder(name);
        }
    }
}
