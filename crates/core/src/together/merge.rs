//! Makes one program of several files, which is analysed and never printed.
//!
//! [`Merged::joining`] joins the top levels of the modules, each after those that it imports, and a bound import
//! becomes the variable that it reads. That shows which code may use what, and which stores come before a read. It does
//! not show when or whether a file runs, so the [heap analysis](super::heap) gets a function for each file instead. A
//! script is always a function that is passed to unknown code.

use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::FileId;
use super::graph::Graph;

pub struct Merged {
    pub program: Program,
    /// The ids of a file's symbols start here.
    symbols: IdVec<FileId, usize>,
    /// What each function was in its own file, and how many expressions it had there.
    functions: FxHashMap<FuncId, (FileId, FuncId, usize)>,
    /// The files that have become functions.
    files: Vec<(FileId, FuncId)>,
    /// Where each file starts in the top level, with its own top level if that has been joined.
    starts: Vec<(Offsets, Option<(FileId, FuncId)>)>,
}

impl Merged {
    /// A program that is ready for these files, and has none of them. `None` if no file could be read.
    pub fn empty(programs: &IdVec<FileId, Option<Program>>) -> Option<Self> {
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
        Some(Self { program, symbols, functions: FxHashMap::default(), files: Vec::new(), starts: Vec::new() })
    }

    /// All the files, with the top levels of the modules joined.
    pub fn joining(mut programs: IdVec<FileId, Option<Program>>, graph: &Graph<'_>) -> Option<Self> {
        let mut merged = Self::empty(&programs)?;
        for &id in &graph.order {
            let Some(mut file) = programs[id].take() else { continue };
            for &(_, symbol) in &file.exports {
                if file.symbols[symbol].pins == Pins::READ && !graph.is_exported((id, symbol)) {
                    file.symbols[symbol].pins = Pins::empty();
                }
            }
            let is_module = file.goal == Goal::Module;
            let imports = graph.bound_imports(id).map(|(import, binding)| (import, merged.symbol(binding))).collect();
            let function = merged.add(id, file, imports, is_module);
            if !is_module {
                hand_to_host(&mut merged.program, function);
            }
        }
        Some(merged)
    }

    pub fn files(&self) -> impl Iterator<Item = (FileId, FuncId)> {
        self.files.iter().copied()
    }

    pub fn symbol(&self, (file, symbol): (FileId, SymbolId)) -> SymbolId {
        SymbolId::new(self.symbols[file] + symbol.index())
    }

    /// The file that a function came from, and its id there. `id` must not be the top level.
    pub fn origin_of_function(&self, id: FuncId) -> (FileId, FuncId) {
        let (file, function, _) = self.functions[&id];
        (file, function)
    }

    /// How many expressions a function had in its own file.
    pub fn original_size(&self, id: FuncId) -> usize {
        self.functions.get(&id).map_or(0, |origin| origin.2)
    }

    /// The file and the function that a statement came from, and its index there. `None` if no file has it.
    pub fn origin_of_stmt(&self, id: FuncId, stmt: StmtId) -> Option<(FileId, FuncId, usize)> {
        self.origin(id, stmt.index(), |offsets| offsets.stmts)
    }

    pub fn origin_of_expr(&self, id: FuncId, expr: ExprId) -> Option<(FileId, FuncId, usize)> {
        self.origin(id, expr.index(), |offsets| offsets.exprs)
    }

    fn origin(&self, id: FuncId, index: usize, first: fn(&Offsets) -> usize) -> Option<(FileId, FuncId, usize)> {
        if let Some(&(file, function, _)) = self.functions.get(&id) {
            return Some((file, function, index));
        }
        let (offsets, owner) = self.starts[self.starts.partition_point(|(start, _)| first(start) <= index) - 1];
        owner.map(|(file, function)| (file, function, index - first(&offsets)))
    }

    /// Adds a file, with `imports` replaced by the given variables. Its top level is either joined with the program's,
    /// or becomes the function that is returned.
    pub fn add(
        &mut self,
        id: FileId,
        mut file: Program,
        imports: FxHashMap<SymbolId, SymbolId>,
        joins: bool,
    ) -> FuncId {
        let top_level = self.program.top_level;
        self.symbols[id] = self.program.symbols.len();
        let start = Offsets::after(&self.program.functions[top_level]);
        self.starts.push((start, joins.then_some((id, file.top_level))));
        let mut symbols: IdVec<SymbolId, SymbolId> =
            file.symbols.ids().map(|symbol| self.symbol((id, symbol))).collect();
        imports.iter().for_each(|(&import, &variable)| symbols[import] = variable);
        let texts = (0..file.atoms.count()).filter_map(|index| file.atoms.text_at(index));
        let mut renaming = Renaming {
            atoms: texts.map(|text| self.program.atoms.intern(text)).collect(),
            symbols,
            functions: self.program.functions.len(),
            offsets: Offsets::default(),
        };

        for symbol in file.symbols.values() {
            let owner =
                if joins && symbol.owner == file.top_level { top_level } else { renaming.function(symbol.owner) };
            self.program.symbols.push(Symbol { name: renaming.atom(symbol.name), owner, ..symbol.clone() });
        }
        super::verdict::retain_imports(&mut file, |symbol| !imports.contains_key(&symbol));

        for (old, code) in file.functions.iter_mut() {
            let mut code = std::mem::replace(code, Function::new(FunctionKind::Plain, Span::default()));
            let is_joined = joins && old == file.top_level;
            renaming.offsets = if is_joined { start } else { Offsets::default() };
            renaming.apply(&mut code);
            if is_joined {
                let code = std::mem::replace(&mut code, Function::new(FunctionKind::Plain, Span::default()));
                join(&mut self.program.functions[top_level], code);
            } else if old == file.top_level {
                code.kind = FunctionKind::Plain;
            }
            let size = code.expr_count();
            self.functions.insert(self.program.functions.push(code), (id, old, size));
        }
        let function = renaming.function(file.top_level);
        self.files.extend((!joins).then_some((id, function)));
        function
    }
}

/// Makes the top level pass a function to unknown code.
pub fn hand_to_host(program: &mut Program, function: FuncId) {
    let top_level = program.top_level;
    let mut editor = Editor::new(program, top_level);
    let args = vec![editor.expr(Expr::Function(function))];
    let call = call_host(&mut editor, args);
    let (body, stmt) = (editor.function().body, editor.expr_stmt(call));
    editor[body].push(stmt);
}

/// A call of unknown code.
pub fn call_host(editor: &mut Editor<'_>, args: Vec<ExprId>) -> ExprId {
    // No file can have a global of this name.
    let host = editor.intern("the host");
    let callee = Callee::Value(editor.expr(Expr::Name(Name::Global(host))));
    editor.expr(Expr::Call(Box::new(Call { callee, args, annotations: Annotations::empty() })))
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
