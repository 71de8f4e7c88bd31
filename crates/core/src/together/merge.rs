//! Makes one program of several files, which is analysed and never printed.
//!
//! The top levels of the modules are joined, each after those that it imports, and a bound import becomes the variable
//! that it reads. That shows which code may use what, and which stores come before a read. It does not show when or
//! whether a file runs, so no analysis may ask it what holds at a given moment. A script becomes a function that is
//! passed to unknown code.

use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::FileId;
use super::graph::Graph;

pub struct Merged {
    pub program: Program,
    /// The ids of a file's symbols start here.
    symbols: IdVec<FileId, usize>,
    /// What each function was in its own file.
    functions: FxHashMap<FuncId, (FileId, FuncId)>,
    /// Where each file starts in the top level, with its own top level if that has been joined.
    starts: Vec<(Offsets, Option<(FileId, FuncId)>)>,
}

impl Merged {
    /// `None` if no file could be read.
    pub fn of(mut programs: IdVec<FileId, Option<Program>>, graph: &Graph<'_>) -> Option<Self> {
        let mut top = Function::new(FunctionKind::TopLevel, Span::default());
        top.flags |= FunctionFlags::STRICT;
        let program = Program {
            goal: Goal::Module,
            edition: programs.values().flatten().map(|program| program.edition).max()?,
            has_target: false,
            top_level: FuncId::new(0),
            functions: [top].into_iter().collect(),
            symbols: IdVec::default(),
            atoms: Atoms::default(),
            exports: Vec::new(),
            starts_in_order: false,
            hashbang: None,
            comments: Vec::new(),
            requests: Default::default(),
            hidden_requests: Default::default(),
            hints: None,
            inlinings: IdVec::default(),
        };
        let symbols = IdVec::filled(0, programs.len());
        let mut merged = Self { program, symbols, functions: FxHashMap::default(), starts: Vec::new() };
        for &id in &graph.order {
            if let Some(file) = programs[id].take() {
                merged.add(id, file, graph);
            }
        }
        Some(merged)
    }

    pub fn symbol(&self, (file, symbol): (FileId, SymbolId)) -> SymbolId {
        SymbolId::new(self.symbols[file] + symbol.index())
    }

    /// The file that a function came from, and its id there. `id` must not be the top level.
    pub fn origin_of_function(&self, id: FuncId) -> (FileId, FuncId) {
        self.functions[&id]
    }

    /// The file and the function that a statement came from, and its index there. `None` if no file has it.
    pub fn origin_of_stmt(&self, id: FuncId, stmt: StmtId) -> Option<(FileId, FuncId, usize)> {
        self.origin(id, stmt.index(), |offsets| offsets.stmts)
    }

    pub fn origin_of_expr(&self, id: FuncId, expr: ExprId) -> Option<(FileId, FuncId, usize)> {
        self.origin(id, expr.index(), |offsets| offsets.exprs)
    }

    fn origin(&self, id: FuncId, index: usize, first: fn(&Offsets) -> usize) -> Option<(FileId, FuncId, usize)> {
        if let Some(&(file, function)) = self.functions.get(&id) {
            return Some((file, function, index));
        }
        let (offsets, owner) = self.starts[self.starts.partition_point(|(start, _)| first(start) <= index) - 1];
        owner.map(|(file, function)| (file, function, index - first(&offsets)))
    }

    fn add(&mut self, id: FileId, mut file: Program, graph: &Graph<'_>) {
        let (is_module, top_level) = (file.goal == Goal::Module, self.program.top_level);
        self.symbols[id] = self.program.symbols.len();
        let start = Offsets::after(&self.program.functions[top_level]);
        self.starts.push((start, is_module.then_some((id, file.top_level))));
        let mut symbols: IdVec<SymbolId, SymbolId> =
            file.symbols.ids().map(|symbol| self.symbol((id, symbol))).collect();
        graph.bound_imports(id).for_each(|(import, binding)| symbols[import] = self.symbol(binding));
        let texts = (0..file.atoms.count()).filter_map(|index| file.atoms.text_at(index));
        let mut renaming = Renaming {
            atoms: texts.map(|text| self.program.atoms.intern(text)).collect(),
            symbols,
            functions: self.program.functions.len(),
            offsets: Offsets::default(),
        };

        for &(_, symbol) in &file.exports {
            if file.symbols[symbol].pins == Pins::READ && !graph.is_exported((id, symbol)) {
                file.symbols[symbol].pins = Pins::empty();
            }
        }
        for symbol in file.symbols.values() {
            let owner =
                if is_module && symbol.owner == file.top_level { top_level } else { renaming.function(symbol.owner) };
            self.program.symbols.push(Symbol { name: renaming.atom(symbol.name), owner, ..symbol.clone() });
        }
        let bound: FxHashMap<_, _> = graph.bound_imports(id).collect();
        super::verdict::retain_imports(&mut file, |symbol| !bound.contains_key(&symbol));

        for (old, code) in file.functions.iter_mut() {
            let mut code = std::mem::replace(code, Function::new(FunctionKind::Plain, Span::default()));
            let is_joined = is_module && old == file.top_level;
            renaming.offsets = if is_joined { start } else { Offsets::default() };
            renaming.apply(&mut code);
            if is_joined {
                let code = std::mem::replace(&mut code, Function::new(FunctionKind::Plain, Span::default()));
                join(&mut self.program.functions[top_level], code);
            } else if old == file.top_level {
                code.kind = FunctionKind::Plain;
            }
            self.functions.insert(self.program.functions.push(code), (id, old));
        }
        if !is_module {
            self.pass_to_host(renaming.function(file.top_level));
        }
    }

    fn pass_to_host(&mut self, function: FuncId) {
        // No file can have a global of this name.
        let (host, at) = (self.program.atoms.intern("the host"), Span::default());
        let top = &mut self.program.functions[self.program.top_level];
        let callee = Callee::Value(top.add_expr(Expr::Name(Name::Global(host)), at));
        let args = vec![top.add_expr(Expr::Function(function), at)];
        let call = top.add_expr(Expr::Call(Box::new(Call { callee, args, annotations: Annotations::empty() })), at);
        let (body, stmt) = (top.body, top.add_stmt(Stmt::Expr(call), at));
        top[body].push(stmt);
    }
}

/// Appends the arenas and the body of `code`, whose ids have been shifted to fit.
fn join(top: &mut Function, mut code: Function) {
    for expr in (0..code.expr_count()).map(ExprId::new) {
        top.add_expr(std::mem::replace(&mut code[expr], Expr::Hole), code.expr_span(expr));
    }
    for stmt in (0..code.stmt_count()).map(StmtId::new) {
        top.add_stmt(std::mem::replace(&mut code[stmt], Stmt::Debugger), code.stmt_span(stmt));
    }
    let (body, own_body) = (top.body, code.body);
    top[body].append(&mut code[own_body]);
    (0..code.block_count()).for_each(|block| _ = top.add_block(std::mem::take(&mut code[BlockId::new(block)])));
    (0..code.label_count()).for_each(|_| _ = top.add_label());
    top.flags |= code.flags;
    top.pinned_vars.append(&mut code.pinned_vars);
}

/// Where the ids of a function's nodes are to start.
#[derive(Clone, Copy, Default)]
struct Offsets {
    exprs: usize,
    stmts: usize,
    blocks: usize,
    labels: usize,
}

impl Offsets {
    fn after(code: &Function) -> Self {
        Self {
            exprs: code.expr_count(),
            stmts: code.stmt_count(),
            blocks: code.block_count(),
            labels: code.label_count(),
        }
    }
}

/// From the ids of one file to those of the merged program.
struct Renaming {
    atoms: Vec<Atom>,
    symbols: IdVec<SymbolId, SymbolId>,
    functions: usize,
    offsets: Offsets,
}

fn shift<I: Id>(id: &mut I, offset: usize) {
    *id = I::new(id.index() + offset);
}

impl Renaming {
    fn atom(&self, atom: Atom) -> Atom {
        self.atoms[atom.index()]
    }

    fn function(&self, id: FuncId) -> FuncId {
        FuncId::new(self.functions + id.index())
    }

    fn apply(&self, code: &mut Function) {
        code.signature_parts_mut(&mut |part| self.part(part));
        code.keys_mut(&mut |key, _| self.key(key));
        self.name(&mut code.name);
        code.pinned_vars.iter_mut().for_each(|name| *name = self.atom(*name));
        for expr in (0..code.expr_count()).map(ExprId::new) {
            self.expr(&mut code[expr]);
        }
        for stmt in (0..code.stmt_count()).map(StmtId::new) {
            code[stmt].parts_mut(&mut |part| self.part(part));
            code[stmt].keys_mut(&mut |key, _| self.key(key));
        }
        for block in (0..code.block_count()).map(BlockId::new) {
            code[block].iter_mut().for_each(|stmt| shift(stmt, self.offsets.stmts));
        }
    }

    fn expr(&self, expr: &mut Expr) {
        expr.parts_mut(&mut |part| self.part(part));
        expr.keys_mut(&mut |key, _| self.key(key));
        match expr {
            Expr::Class(class) => self.name(&mut class.name),
            Expr::HasPrivate(name, _) => *name = self.atom(*name),
            Expr::Call(call) => self.callee(&mut call.callee),
            Expr::Tagged(tagged) => self.callee(&mut tagged.callee),
            Expr::Chain(chain) | Expr::DeleteChain(chain) => self.callee(&mut chain.head),
            _ => {}
        }
    }

    fn callee(&self, callee: &mut Callee) {
        match callee {
            Callee::Dynamic(name) => *name = self.atom(*name),
            Callee::Chain(chain) => self.callee(&mut chain.head),
            _ => {}
        }
    }

    fn name(&self, name: &mut FunctionName) {
        if let FunctionName::Known(name) = name {
            *name = self.atom(*name);
        }
    }

    fn key(&self, key: &mut Key) {
        if let Key::Name(name) | Key::Private(name) = key {
            *name = self.atom(*name);
        }
    }

    fn part(&self, part: PartMut<'_>) {
        match part {
            PartMut::Expr(expr) => shift(expr, self.offsets.exprs),
            PartMut::Block(block) => shift(block, self.offsets.blocks),
            PartMut::Label(label) => shift(label, self.offsets.labels),
            PartMut::Function(function) => *function = self.function(*function),
            PartMut::Name(Name::Local(Local { symbol, .. }), _) | PartMut::Implicit(symbol) => {
                *symbol = self.symbols[*symbol]
            }
            PartMut::Name(Name::Global(name) | Name::Dynamic(name), _) => *name = self.atom(*name),
        }
    }
}
