//! Shorter declarations, and which of them can move to another block.

use burnish_ir::*;

use super::Compactor;
use crate::survey::all_names;

impl Compactor<'_> {
    /// Makes the first store to each variable its declaration, and the others assignments. Returns whether the
    /// statement is still needed.
    pub fn settle_declaration(&mut self, id: StmtId) -> bool {
        match &self.function[id] {
            Stmt::Declare { kind: DeclareKind::Var, target, value: None } => {
                return !self.is_own_variable(target, true);
            }
            Stmt::Declare { kind: DeclareKind::Var, target, value: Some(value) }
                if self.is_own_variable(target, true) =>
            {
                let (target, value) = (target.clone(), *value);
                if !self.declares_first(&target) {
                    let assignment = Expr::Assign { op: AssignOp::Plain, target, value };
                    self.function[id] = Stmt::Expr(self.function.add_expr(assignment, self.function.stmt_span(id)));
                }
            }
            Stmt::Declare { kind: DeclareKind::Const, target, .. } if self.is_never_assigned(target) => {
                self.make_let(id)
            }
            Stmt::Declare { kind: DeclareKind::Let, .. } => self.make_let(id),
            Stmt::Expr(expr) => {
                if let Expr::Assign { op: AssignOp::Plain, target, value } = &self.function[*expr]
                    && self.is_own_variable(target, false)
                {
                    let (target, value) = (target.clone(), Some(*value));
                    if self.declares_first(&target) {
                        self.function[id] = Stmt::Declare { kind: DeclareKind::Var, target, value };
                    }
                }
            }
            _ => {}
        }
        true
    }

    /// `catch (e)` becomes `catch` if nothing uses `e`.
    pub fn drop_unused_error(&mut self, id: StmtId) {
        let Stmt::Try(attempt) = &self.function[id] else { return };
        let error = attempt.handler.as_ref().and_then(|handler| handler.target.as_ref()?.symbol());
        if self.edition >= Edition::Es2019
            && error.is_some_and(|error| self.usage[error].mentions == 1 && self.symbols[error].pins.is_empty())
            && let Stmt::Try(attempt) = &mut self.function[id]
            && let Some(handler) = &mut attempt.handler
        {
            handler.target = None;
        }
    }

    /// Turns the constants in the head of a loop, which must all be of one kind, into `let`.
    pub fn settle_loop_head(&mut self, head: BlockId) {
        let can_be_let = |&stmt: &StmtId| {
            matches!(&self.function[stmt], Stmt::Declare { kind: DeclareKind::Const, target, .. }
                if self.is_never_assigned(target))
        };
        if self.function[head].iter().all(can_be_let) {
            self.function[head].clone().into_iter().for_each(|stmt| self.make_let(stmt));
        }
    }

    fn make_let(&mut self, id: StmtId) {
        let is_undefined = matches!(self.function[id], Stmt::Declare { target: Target::Name(_), value: Some(value), .. }
            if matches!(self.function[value], Expr::Literal(Value::Undefined)));
        if let Stmt::Declare { kind, value, .. } = &mut self.function[id] {
            *kind = DeclareKind::Let;
            value.take_if(|_| is_undefined);
        }
    }

    fn all_symbols(&self, target: &Target, test: impl Fn(SymbolId, &Symbol) -> bool) -> bool {
        all_names(target, &mut |name| {
            name.symbol().is_some_and(|id| !self.symbols[id].pins.contains(Pins::NAME) && test(id, &self.symbols[id]))
        })
    }

    pub fn is_never_assigned(&self, target: &Target) -> bool {
        self.all_symbols(target, |id, _| !self.usage[id].is_assigned)
    }

    /// Whether `target` stores only to `var`s of this function, for which the printer adds any missing declaration.
    fn is_own_variable(&self, target: &Target, or_parameter: bool) -> bool {
        let is_variable = |kind| kind == SymbolKind::Var || (or_parameter && kind == SymbolKind::Parameter);
        !self.has_completion_value
            && self.all_symbols(target, |id, it| {
                it.owner == self.id && is_variable(it.kind) && !self.usage[id].is_module_function
            })
    }

    /// Notes that the variables in `target` are declared, and returns whether any was not yet.
    fn declares_first(&mut self, target: &Target) -> bool {
        let mut is_first = false;
        all_names(target, &mut |name| {
            if let Some(symbol) = name.symbol().filter(|&symbol| self.symbols[symbol].kind == SymbolKind::Var) {
                is_first |= self.declared.insert(symbol);
            }
            true
        });
        is_first
    }

    /// Whether a statement means the same in the block around its own.
    pub fn can_move_out(&self, id: StmtId) -> bool {
        match &self.function[id] {
            Stmt::Declare { kind: DeclareKind::Var, .. } => true,
            Stmt::Function(..) | Stmt::Declare { kind: DeclareKind::Using | DeclareKind::AwaitUsing, .. } => false,
            Stmt::Declare { target, .. } => {
                !self.function.is(FunctionFlags::FIXED_SCOPES) && self.all_symbols(target, |_, _| true)
            }
            _ => true,
        }
    }

    /// Whether a statement means the same in a new block that holds it and all that follows.
    pub fn can_move_in(&self, id: StmtId) -> bool {
        self.can_move_out(id)
            && match &self.function[id] {
                Stmt::Declare { kind, target, .. } if *kind != DeclareKind::Var => {
                    self.all_symbols(target, |symbol, _| !self.usage[symbol].is_used_ahead)
                }
                _ => true,
            }
    }
}
