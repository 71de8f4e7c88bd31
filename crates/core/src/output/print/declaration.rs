//! Declarations, including those that the tree leaves out: the first assignment to a variable becomes its `var`.

use burnish_ir::*;

use super::Printer;
use super::expr::Precedence;
use super::naming::Position;
use crate::output::survey::all_names;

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

    /// How many statements at the start of `stmts` can be items of one declaration of this kind.
    pub fn declarator_run(&self, stmts: &[StmtId], kind: DeclareKind, is_exported: bool) -> usize {
        let belongs = |&&stmt: &&StmtId| {
            self.declarator(stmt).is_some_and(|item| item.kind == kind) && self.is_exported(stmt) == is_exported
        };
        stmts.iter().take_while(belongs).count()
    }

    /// Prints one declaration, of the variables `bare` and then of `stmts`, with no semicolon.
    pub fn declaration(&mut self, kind: DeclareKind, bare: &[Name], stmts: &[StmtId]) {
        self.out.keyword(keyword(kind));
        self.separated(bare, |this, &name| this.declared_name(name));
        for (index, &stmt) in stmts.iter().enumerate() {
            if index > 0 || !bare.is_empty() {
                self.out.comma();
            }
            let Some(Declarator { target, value, .. }) = self.declarator(stmt) else {
                unreachable!("only declarators are gathered into a declaration")
            };
            self.binding(target);
            self.initializer(target, value);
        }
    }

    /// Prints the body of the current function, with a declaration for the variables that have none.
    pub fn outermost_statements(&mut self) {
        let all = &self.function[self.function.body][..];
        let mut stmts = all;
        self.hoisted_stores(all, true);
        let undeclared = &self.survey.functions[self.id].undeclared;
        if !undeclared.is_empty() {
            let joined = if self.is_terse() { self.declarator_run(stmts, DeclareKind::Var, false) } else { 0 };
            self.out.new_line();
            self.declaration(DeclareKind::Var, undeclared, &stmts[..joined]);
            self.out.semicolon();
            stmts = &stmts[joined..];
        }
        self.statements(stmts, true);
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

    pub fn hoisted_stores(&mut self, stmts: &[StmtId], is_outermost: bool) {
        for &stmt in stmts {
            let Some((name, function)) = self.hoisted_store(stmt, is_outermost) else { continue };
            self.out.new_line();
            self.out.mark(self.function.stmt_span(stmt));
            if is_outermost || self.is_variable(name) {
                self.out.keyword("var");
            } else if self.allows(Edition::Es2015) && !self.is_declared_again(name, stmt, stmts) {
                self.out.keyword("let");
            } else {
                self.placeholder(name);
                self.out.new_line();
            }
            self.store_function(name, function);
            self.out.semicolon();
        }
    }

    /// Whether another of `stmts` declares the same function, as sloppy code may.
    fn is_declared_again(&self, name: Name, stmt: StmtId, stmts: &[StmtId]) -> bool {
        let repeats = |&other: &StmtId| {
            other != stmt && matches!(self.function[other], Stmt::Function(again, _) if again.symbol() == name.symbol())
        };
        !self.context.strict && stmts.iter().any(repeats)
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
        self.function_value(function, Precedence::Assign, Position::Named(self.names.text(name)));
    }

    /// A `switch` has no start to its scope but its first test, so its functions are stored by a case that never
    /// matches.
    pub fn hoisting_case(&mut self, cases: &[Case]) {
        let stmts = cases.iter().flat_map(|case| &self.function[case.body]);
        let stores: Vec<_> = stmts.filter_map(|&stmt| self.hoisted_store(stmt, false)).collect();
        if stores.is_empty() {
            return;
        }
        self.out.new_line();
        self.out.keyword("case");
        for &(name, function) in &stores {
            self.store_function(name, function);
            self.out.comma();
        }
        self.out.push("0/0:");
        let mut declared = rustc_hash::FxHashSet::default();
        for (name, _) in stores.into_iter().filter(|(name, _)| declared.insert(name.symbol())) {
            self.out.flush_semicolon();
            self.out.space();
            self.placeholder(name);
        }
    }
}
