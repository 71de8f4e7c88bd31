//! Checks that a program is well formed. Builds with debug assertions run this as they optimize.

use rustc_hash::FxHashSet;

use crate::*;

/// Checks one function, and with `nested` the functions in it. Only then are uses of outer variables checked for scope.
pub fn verify(program: &Program, id: FuncId, nested: bool) -> Result<(), String> {
    let mut verifier = Verifier { program, nested, scope: FxHashSet::default(), functions: Vec::new(), fault: None };
    verifier.function(id);
    verifier.fault.map_or(Ok(()), Err)
}

struct Verifier<'p> {
    program: &'p Program,
    nested: bool,
    /// The lexical bindings in scope.
    scope: FxHashSet<SymbolId>,
    /// The functions entered, outermost first.
    functions: Vec<Entered>,
    fault: Option<String>,
}

struct Entered {
    id: FuncId,
    seen_exprs: IdVec<ExprId, bool>,
    seen_stmts: IdVec<StmtId, bool>,
    /// The labels in scope, and whether each is a loop's.
    labels: IdVec<LabelId, Option<bool>>,
}

impl<'p> Verifier<'p> {
    fn check(&mut self, holds: bool, fault: impl FnOnce() -> String) {
        if !holds && self.fault.is_none() {
            self.fault = Some(fault());
        }
    }

    fn current(&mut self) -> &mut Entered {
        self.functions.last_mut().expect("a function is entered first")
    }

    fn code(&mut self) -> &'p Function {
        &self.program.functions[self.current().id]
    }

    fn function(&mut self, id: FuncId) {
        let function = &self.program.functions[id];
        self.functions.push(Entered {
            id,
            seen_exprs: IdVec::filled(false, function.expr_count()),
            seen_stmts: IdVec::filled(false, function.stmt_count()),
            labels: IdVec::filled(None, function.label_count()),
        });
        let mut declared = Vec::new();
        function.signature_parts(&mut |part| declared.extend(bound_by(&part)));
        self.scoped(declared, |this| {
            function.signature_parts(&mut |part| this.part(part));
            this.part(Part::Block(&function.body));
        });
        self.functions.pop();
    }

    fn scoped(&mut self, mut declared: Vec<SymbolId>, inside: impl FnOnce(&mut Self)) {
        declared.retain(|&symbol| self.scope.insert(symbol));
        inside(self);
        declared.iter().for_each(|symbol| _ = self.scope.remove(symbol));
    }

    fn declarations(&mut self, block: BlockId, declared: &mut Vec<SymbolId>) {
        let code = self.code();
        for stmt in code[block].iter().map(|&stmt| &code[stmt]).filter(|stmt| stmt.declares()) {
            stmt.parts(&mut |part| declared.extend(bound_by(&part)));
        }
    }

    fn part(&mut self, part: Part<'_>) {
        match part {
            Part::Expr(&id) => self.expr(id),
            Part::Block(&block) => {
                let mut declared = Vec::new();
                self.declarations(block, &mut declared);
                self.scoped(declared, |this| this.code()[block].iter().for_each(|&stmt| this.stmt(stmt)));
            }
            Part::Function(&id) if self.nested => self.function(id),
            Part::Name(Name::Local(local), _) => self.symbol(local.symbol),
            _ => {}
        }
    }

    fn symbol(&mut self, id: SymbolId) {
        let symbol = &self.program.symbols[id];
        let entered = self.functions.iter().rev().any(|function| function.id == symbol.owner);
        let in_scope = entered && (symbol.kind == SymbolKind::Var || self.scope.contains(&id));
        let name = &self.program.atoms[symbol.name];
        self.check(in_scope || (!entered && !self.nested), || format!("`{name}` is used outside its scope"));
    }

    fn expr(&mut self, id: ExprId) {
        let seen = std::mem::replace(&mut self.current().seen_exprs[id], true);
        let code = self.code();
        let expr = &code[id];
        self.check(!seen, || format!("{expr:?} is in the tree twice"));
        self.check(!matches!(expr, Expr::Sequence(items) if items.len() < 2), || "a sequence is too short".into());
        let own_name = if let Expr::Class(class) = expr { class.own_name } else { None };
        self.scoped(own_name.into_iter().collect(), |this| {
            expr.parts(&mut |part| {
                if !matches!(expr, Expr::Array(_)) {
                    this.refuse_hole(&part);
                }
                this.part(part);
            });
        });
    }

    fn refuse_hole(&mut self, part: &Part<'_>) {
        let is_hole = matches!(part, Part::Expr(id) if matches!(self.code()[**id], Expr::Hole));
        self.check(!is_hole, || "an expression is used after it was moved".into());
    }

    fn stmt(&mut self, id: StmtId) {
        let seen = std::mem::replace(&mut self.current().seen_stmts[id], true);
        let stmt = &self.code()[id];
        self.check(!seen, || format!("{stmt:?} is in the tree twice"));
        let mut declared = Vec::new();
        match stmt {
            Stmt::Break(label) | Stmt::Continue(label) => {
                let target = self.current().labels[*label];
                let fits = target.is_some_and(|is_loop| is_loop || matches!(stmt, Stmt::Break(_)));
                self.check(fits, || format!("{stmt:?} has no target"));
            }
            Stmt::Loop(Loop { init, .. }) => self.declarations(*init, &mut declared),
            Stmt::Switch(switch) => switch.cases.iter().for_each(|case| self.declarations(case.body, &mut declared)),
            Stmt::ForEach(_) | Stmt::Try(_) => stmt.parts(&mut |part| declared.extend(bound_by(&part))),
            _ => {}
        }
        if let Some(label) = stmt.label() {
            self.current().labels[label] = Some(matches!(stmt, Stmt::Loop(_) | Stmt::ForEach(_)));
        }
        self.scoped(declared, |this| {
            stmt.parts(&mut |part| {
                this.refuse_hole(&part);
                this.part(part);
            });
        });
        if let Some(label) = stmt.label() {
            self.current().labels[label] = None;
        }
    }
}

fn bound_by(part: &Part<'_>) -> Option<SymbolId> {
    match part {
        Part::Name(name, Access::Initialize) => name.symbol(),
        Part::Implicit(symbol) => Some(**symbol),
        _ => None,
    }
}
