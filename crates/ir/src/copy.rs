//! Copying code, within a function or from one into another.

use rustc_hash::FxHashMap;

use crate::*;

/// Copies code into the function that an [`Editor`] is editing.
///
/// A label defined in the copied code is replaced by a fresh one. Code copied from another function gets fresh
/// bindings for all of that function's own, and fresh copies of its nested functions. Code copied within a function
/// shares its bindings with the original, so it must not hold a lexical declaration or a function.
pub struct Copier<'e, 'p> {
    editor: &'e mut Editor<'p>,
    from: FuncId,
    to: FuncId,
    functions: FxHashMap<FuncId, FuncId>,
    symbols: FxHashMap<SymbolId, SymbolId>,
    labels: FxHashMap<LabelId, LabelId>,
    inlinings: FxHashMap<Option<InliningId>, InliningId>,
    /// The call that the copy replaces, which source maps keep as a stack frame.
    pub inlines: Option<InlinedCall>,
    /// The variable that takes the place of `this`.
    pub receiver: Option<SymbolId>,
    /// Marks the copy's accesses to outer variables as [`Local::early`], for a copy that may run before they are
    /// assigned.
    pub forgets_initialization: bool,
    /// The fraction of the original's profile counts that the copy gets.
    pub share: f32,
}

impl<'e, 'p> Copier<'e, 'p> {
    pub fn new(editor: &'e mut Editor<'p>, from: FuncId) -> Self {
        let to = editor.id();
        editor.function_mut();
        let functions = (from != to).then_some((from, to)).into_iter().collect();
        Self {
            editor,
            from,
            to,
            functions,
            symbols: FxHashMap::default(),
            labels: FxHashMap::default(),
            inlinings: FxHashMap::default(),
            inlines: None,
            receiver: None,
            forgets_initialization: false,
            share: 1.0,
        }
    }

    pub fn expr(&mut self, id: ExprId) -> ExprId {
        let source = &self.editor.program.functions[self.from];
        let (mut expr, span) = (source[id].clone(), source.expr_span(id));
        let (ty, old_type, heap) = (source.type_of(id), source.old_type(id), source.heap_facts(id));
        let runs = source.runs(id).scaled(self.share);
        expr.parts_mut(&mut |part| self.part(part));
        let chain = match &mut expr {
            Expr::Chain(chain) | Expr::DeleteChain(chain) => Some(chain),
            Expr::Call(call) => match &mut call.callee {
                Callee::Chain(chain) => Some(chain),
                _ => None,
            },
            _ => None,
        };
        for link in chain.into_iter().flat_map(|chain| &mut chain.links) {
            link.span = self.span(link.span);
        }
        if let (Expr::This { .. }, Some(receiver)) = (&expr, self.receiver) {
            expr = Expr::Name(Name::initialized(receiver));
        }
        let span = self.span(span);
        let target = &mut self.editor.program.functions[self.to];
        let copy = target.add_expr(expr, span);
        target.set_type(copy, ty);
        target.set_old_type(copy, old_type);
        target.set_heap_facts(copy, heap);
        target.set_runs(copy, runs);
        copy
    }

    pub fn stmt(&mut self, id: StmtId) -> StmtId {
        let source = &self.editor.program.functions[self.from];
        let (mut stmt, span) = (source[id].clone(), source.stmt_span(id));
        let runs = source.stmt_runs(id).scaled(self.share);
        if let Some(label) = stmt.label() {
            self.labels.insert(label, self.editor.program.functions[self.to].add_label());
        }
        stmt.parts_mut(&mut |part| self.part(part));
        let span = self.span(span);
        let target = &mut self.editor.program.functions[self.to];
        let copy = target.add_stmt(stmt, span);
        target.set_stmt_runs(copy, runs);
        copy
    }

    pub fn stmts(&mut self, block: BlockId) -> Vec<StmtId> {
        let mut stmts = self.editor.program.functions[self.from][block].clone();
        stmts.iter_mut().for_each(|stmt| *stmt = self.stmt(*stmt));
        stmts
    }

    pub fn element(&mut self, mut element: Element) -> Element {
        element.parts_mut(Access::Initialize, &mut |part| self.part(part));
        element
    }

    /// The binding that stands for `symbol` in the copy. A parameter becomes a variable.
    pub fn symbol(&mut self, symbol: SymbolId) -> SymbolId {
        let Some(&owner) = self.functions.get(&self.editor.symbol(symbol).owner) else {
            return self.symbols.get(&symbol).copied().unwrap_or(symbol);
        };
        *self.symbols.entry(symbol).or_insert_with(|| {
            let mut copy = Symbol { owner, ..self.editor.symbol(symbol).clone() };
            if owner == self.editor.id() && copy.kind == SymbolKind::Parameter {
                copy.kind = SymbolKind::Var;
            }
            self.editor.program.symbols.push(copy)
        })
    }

    /// Makes the copy use `by` in place of `symbol`, which is a free variable of the copied code.
    pub fn substitute(&mut self, symbol: SymbolId, by: SymbolId) {
        self.symbols.insert(symbol, by);
    }

    /// A copy of a function with all that is nested in it.
    pub fn function(&mut self, id: FuncId) -> FuncId {
        self.editor.program.functions[id].flags |= FunctionFlags::COPIED;
        let mut copy = self.editor.program.functions[id].without_code();
        copy.calls = copy.calls.scaled(self.share);
        let to = self.editor.program.functions.push(Function::new(copy.kind, copy.span));
        self.functions.insert(id, to);
        let outer = (self.from, self.to, std::mem::take(&mut self.labels), self.receiver, self.inlines.take());
        self.receiver = self.receiver.filter(|_| copy.kind == FunctionKind::Arrow);
        (self.from, self.to) = (id, to);
        copy.signature_parts_mut(&mut |part| self.part(part));
        let body = self.stmts(self.editor.program.functions[id].body);
        let function = &mut self.editor.program.functions[to];
        function.adopt_signature(copy);
        let block = function.body;
        function[block] = body;
        (self.from, self.to, self.labels, self.receiver, self.inlines) = outer;
        to
    }

    fn span(&mut self, span: Span) -> Span {
        let Some(call) = self.inlines else { return span };
        let (all, inner) = (&mut self.editor.program.inlinings, span.inlined);
        let id = *self.inlinings.entry(inner).or_insert_with(|| all.push(Inlining { call, inner }));
        Span { inlined: Some(id), ..span }
    }

    fn part(&mut self, part: PartMut<'_>) {
        match part {
            PartMut::Expr(expr) => *expr = self.expr(*expr),
            PartMut::Block(block) => {
                let stmts = self.stmts(*block);
                *block = self.editor.program.functions[self.to].add_block(stmts);
            }
            PartMut::Function(function) => *function = self.function(*function),
            PartMut::Name(Name::Local(local), _) => {
                let symbol = self.symbol(local.symbol);
                *local =
                    Local { symbol, early: local.early || (self.forgets_initialization && symbol == local.symbol) };
            }
            PartMut::Implicit(symbol) => *symbol = self.symbol(*symbol),
            PartMut::Name(..) => {}
            PartMut::Label(label) => *label = self.labels.get(label).copied().unwrap_or(*label),
        }
    }
}
