//! The one way in which passes change a function. It notes that they did, so that analyses are dropped.

use std::ops::{Index, IndexMut};

use crate::*;

/// Edits one function of a program. New nodes get the span given to [`Editor::at`].
pub struct Editor<'p> {
    pub(crate) program: &'p mut Program,
    id: FuncId,
    span: Span,
    changed: bool,
}

impl<'p> Editor<'p> {
    pub fn new(program: &'p mut Program, id: FuncId) -> Self {
        Self { program, id, span: Span::default(), changed: false }
    }

    pub fn id(&self) -> FuncId {
        self.id
    }

    pub fn program(&self) -> &Program {
        self.program
    }

    pub fn function(&self) -> &Function {
        &self.program.functions[self.id]
    }

    pub fn function_mut(&mut self) -> &mut Function {
        self.changed = true;
        &mut self.program.functions[self.id]
    }

    pub fn symbol(&self, symbol: SymbolId) -> &Symbol {
        &self.program.symbols[symbol]
    }

    pub fn symbol_mut(&mut self, symbol: SymbolId) -> &mut Symbol {
        self.changed = true;
        &mut self.program.symbols[symbol]
    }

    pub fn intern(&mut self, text: &str) -> Atom {
        self.program.atoms.intern(text)
    }

    pub fn has_changed(&self) -> bool {
        self.changed
    }

    /// Whether anything was edited since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    /// The program, for analyses to record what they prove. That is not an edit.
    pub fn annotate(&mut self) -> &mut Program {
        self.program
    }

    /// Makes `id` the function that is being edited.
    pub fn switch_to(&mut self, id: FuncId) {
        self.id = id;
    }

    pub fn at(&mut self, span: Span) {
        self.span = span;
    }

    /// The values that the analyses have proved `expr` to have: see [`Function::type_of`].
    pub fn type_of(&self, expr: ExprId) -> Type {
        self.function().type_of(expr)
    }

    pub fn span_of(&self, expr: ExprId) -> Span {
        self.function().expr_span(expr)
    }

    // Changing nodes in place.

    /// Puts a new node in the place of `id`, and drops what was proved of the old one.
    pub fn replace(&mut self, id: ExprId, expr: Expr) {
        self[id] = expr;
        self.function_mut().forget_type(id);
    }

    /// Moves `other`, which must not stay in the tree elsewhere, to the place of `id`. It may be an operand of `id`,
    /// and it keeps its span and type.
    pub fn replace_with(&mut self, id: ExprId, other: ExprId) {
        self.function_mut().swap_exprs(id, other);
        self[other] = Expr::Hole;
    }

    /// Replaces an expression by these ones in order, of which the last gives the value.
    pub fn replace_with_sequence(&mut self, id: ExprId, items: Vec<ExprId>) {
        let sequence = self.sequence(items);
        self.replace_with(id, sequence);
    }

    /// Moves an expression to a new id, and leaves `undefined` in its place.
    pub fn detach(&mut self, id: ExprId) -> ExprId {
        let span = self.span_of(id);
        let moved = self.function_mut().add_expr(Expr::UNDEFINED, span);
        self.function_mut().swap_exprs(id, moved);
        moved
    }

    /// Empties a block, and returns its statements.
    pub fn take_block(&mut self, block: BlockId) -> Vec<StmtId> {
        std::mem::take(&mut self[block])
    }

    /// Sets the statements of a block. It is not an edit if they are the same.
    pub fn set_block(&mut self, block: BlockId, stmts: Vec<StmtId>) {
        if self[block] != stmts {
            self[block] = stmts;
        }
    }

    /// Drops the types and heap facts of `expr` and its operands. Call this when moving it to where it would not have
    /// run, such as out of an `if`.
    pub fn forget_types(&mut self, expr: ExprId) {
        let mut inner = Vec::new();
        self.function().walk(Part::Expr(&expr), &mut |part| {
            if let Part::Expr(id) = part {
                inner.push(**id);
            }
        });
        inner.into_iter().for_each(|id| self.function_mut().forget_type(id));
    }

    /// Drops what was proved of the conditionals and sequences that lead to the [outcomes](crate::shape::outcomes) of
    /// `expr`. Call this when giving those outcomes other values.
    pub fn forget_outcomes(&mut self, expr: ExprId) {
        let mut pending = vec![expr];
        while let Some(expr) = pending.pop() {
            match self[expr] {
                Expr::Conditional { then, otherwise, .. } => pending.extend([then, otherwise]),
                Expr::Sequence(ref items) => pending.extend(items.last()),
                _ => continue,
            }
            self.function_mut().forget_type(expr);
        }
    }

    // Making nodes.

    /// A new variable of this function. It needs no declaration.
    pub fn temporary(&mut self, name: Atom) -> SymbolId {
        self.variable_of(self.id, name)
    }

    pub fn variable_of(&mut self, owner: FuncId, name: Atom) -> SymbolId {
        let symbol = Symbol { name, kind: SymbolKind::Var, owner, pins: Pins::empty(), span: Span::default() };
        self.program.symbols.push(symbol)
    }

    pub fn expr(&mut self, expr: Expr) -> ExprId {
        let span = self.span;
        self.function_mut().add_expr(expr, span)
    }

    pub fn typed(&mut self, expr: Expr, ty: Type) -> ExprId {
        let id = self.expr(expr);
        self.function_mut().set_type(id, ty);
        id
    }

    pub fn literal(&mut self, value: impl Into<Value>) -> ExprId {
        self.expr(Expr::Literal(value.into()))
    }

    /// A read of a variable that is known to be initialized where the read is put.
    pub fn read(&mut self, symbol: SymbolId) -> ExprId {
        self.expr(Expr::Name(Name::initialized(symbol)))
    }

    pub fn assign(&mut self, target: Target, value: ExprId) -> ExprId {
        let ty = self.type_of(value);
        self.typed(Expr::Assign { op: AssignOp::Plain, target, value }, ty)
    }

    /// `symbol = value`, for a variable that is not in its dead zone.
    pub fn store(&mut self, symbol: SymbolId, value: ExprId) -> ExprId {
        self.assign(Target::Name(Name::initialized(symbol)), value)
    }

    pub fn not(&mut self, operand: ExprId) -> ExprId {
        self.expr(Expr::Unary(UnaryOp::Not, operand))
    }

    /// The expressions in order. With none, `undefined`.
    pub fn sequence(&mut self, items: Vec<ExprId>) -> ExprId {
        match items[..] {
            [] => self.expr(Expr::UNDEFINED),
            [only] => only,
            _ => self.expr(Expr::Sequence(items)),
        }
    }

    pub fn stmt(&mut self, stmt: Stmt) -> StmtId {
        let span = self.span;
        self.function_mut().add_stmt(stmt, span)
    }

    pub fn expr_stmt(&mut self, expr: ExprId) -> StmtId {
        let span = self.span_of(expr);
        self.function_mut().add_stmt(Stmt::Expr(expr), span)
    }

    pub fn store_stmt(&mut self, symbol: SymbolId, value: ExprId) -> StmtId {
        let store = self.store(symbol, value);
        self.expr_stmt(store)
    }

    pub fn if_stmt(&mut self, test: ExprId, then: Vec<StmtId>, otherwise: Vec<StmtId>) -> StmtId {
        let (then, otherwise) = (self.block(then), self.block(otherwise));
        self.stmt(Stmt::If { test, then, otherwise })
    }

    pub fn block_stmt(&mut self, label: Option<LabelId>, stmts: Vec<StmtId>) -> StmtId {
        let body = self.block(stmts);
        self.stmt(Stmt::Block { label, body })
    }

    pub fn block(&mut self, stmts: Vec<StmtId>) -> BlockId {
        self.function_mut().add_block(stmts)
    }

    pub fn label(&mut self) -> LabelId {
        self.function_mut().add_label()
    }
}

macro_rules! forward_index {
    ($($id:ty => $output:ty,)*) => {$(
        impl Index<$id> for Editor<'_> {
            type Output = $output;

            #[inline]
            fn index(&self, id: $id) -> &$output {
                &self.function()[id]
            }
        }

        impl IndexMut<$id> for Editor<'_> {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $output {
                &mut self.function_mut()[id]
            }
        }
    )*};
}

forward_index! {
    ExprId => Expr,
    StmtId => Stmt,
    BlockId => Vec<StmtId>,
}
