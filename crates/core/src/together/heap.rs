//! The heap analysis of all files at once, in which an object does not escape by going from one file to another.
//!
//! Each file becomes a function, and each bound import a variable that the exporter sets as its last step:
//!
//! ```js
//! var point;                                                   // the function of a file that may run at any time
//! host(function main() { print(point.x); });                   // is handed to unknown code
//! (function shapes() { const p = { x: 1 }; point = p; })();    // one whose order is known is called
//! ```
//!
//! The files that are called form a chain, in which each imports the one before. All others are handed out first, so
//! the analysis has seen what they may do before it runs any start-up code in order.

use burnish_analysis::HeapReport;
use burnish_ir::*;
use burnish_passes::Settings;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Binding, Graph};
use super::merge::{Merged, call_host, hand_to_host};
use super::verdict::{Constant, HeapFindings, Verdict};
use super::{FileId, Layout, webpack};

/// Adds what the analysis finds to `verdicts`, whose dead definitions must be known.
pub fn find(
    mut programs: IdVec<FileId, Option<Program>>,
    graph: &Graph<'_>,
    layout: Layout,
    settings: &Settings,
    verdicts: &mut IdVec<FileId, Verdict>,
) {
    for (id, program) in programs.iter_mut() {
        program.iter_mut().for_each(|program| verdicts[id].edits.dead.remove_from(program));
    }
    let chain = heaviest_chain(&programs, graph);
    let is_complete = programs.values().all(Option::is_some);
    let Some(mut merged) = Merged::empty(&programs) else { return };
    let (mut links, mut functions) = (FxHashMap::default(), FxHashMap::default());
    for &id in &graph.order {
        if let Some(file) = programs[id].take() {
            functions.insert(id, add_file(&mut merged, id, file, graph, &mut links));
        }
    }
    for id in graph.order.iter().filter(|id| !chain.contains(id)) {
        functions.get(id).into_iter().for_each(|&function| hand_to_host(&mut merged.program, function));
    }
    let top_level = merged.program.top_level;
    let mut editor = Editor::new(&mut merged.program, top_level);
    for id in chain {
        let callee = Callee::Value(editor.expr(Expr::Function(functions[&id])));
        let call = Call { callee, args: Vec::new(), annotations: Annotations::empty() };
        let call = editor.expr(Expr::Call(Box::new(call)));
        let (body, stmt) = (editor.function().body, editor.expr_stmt(call));
        editor[body].push(stmt);
    }
    let rewritten =
        if layout == Layout::Webpack && is_complete { webpack::link(&mut merged, graph) } else { FxHashSet::default() };
    if links.is_empty() && rewritten.is_empty() {
        return;
    }

    let mut analyses = burnish_passes::analyse(&mut merged.program, settings);
    analyses.finds_layouts = false;
    analyses.infer_types(&mut merged.program);
    let report = analyses.analyse_heap(&mut merged.program, false);
    let mut results = Results { merged: &merged, graph, rewritten, verdicts };
    for id in analyses.bindings.nested(top_level) {
        results.add_facts(id, analyses.bindings.census(id).outline.exprs.iter().map(|site| site.expr));
    }
    results.add_report(&report);
    parallel::discard((merged, analyses));
}

/// The files to analyse in order: of all chains of imports, the one with the most code.
fn heaviest_chain(programs: &IdVec<FileId, Option<Program>>, graph: &Graph<'_>) -> Vec<FileId> {
    let mut chains: FxHashMap<FileId, (usize, Option<FileId>)> = FxHashMap::default();
    for &id in graph.order.iter().filter(|&&id| graph.is_private(id) && graph.starts_in_order(id)) {
        let Some(program) = &programs[id] else { continue };
        if !program.functions[program.top_level].is(FunctionFlags::ASYNC) {
            let size: usize = program.functions.values().map(Function::expr_count).sum();
            let before = graph.dependencies(id).iter().filter_map(|it| Some((chains.get(it)?.0, *it))).max();
            chains.insert(id, (size + before.map_or(0, |it| it.0), before.map(|it| it.1)));
        }
    }
    let last = chains.iter().map(|(&id, &(size, _))| (size, id)).max().map(|it| it.1);
    let mut chain: Vec<FileId> = std::iter::successors(last, |id| chains[id].1).collect();
    chain.reverse();
    chain
}

/// Adds a file as a function, and returns that. `links` has the variable that stands for each export so far.
fn add_file(
    merged: &mut Merged,
    id: FileId,
    mut file: Program,
    graph: &Graph<'_>,
    links: &mut FxHashMap<Binding, SymbolId>,
) -> FuncId {
    let mut linked = settled_exports(&file, id, graph);
    linked.retain(|&symbol| graph.is_imported((id, symbol)) || !graph.is_exported((id, symbol)));
    for &symbol in linked.iter().filter(|&&symbol| !graph.is_exported((id, symbol))) {
        file.symbols[symbol].pins = Pins::empty();
    }
    // In an import cycle, other code may call a hoisted function before the file starts.
    let is_early = |&symbol: &SymbolId| !graph.starts_in_order(id) && file.symbols[symbol].kind != SymbolKind::Import;
    let early: Vec<SymbolId> = file.exports.iter().map(|export| export.1).filter(is_early).collect();
    let top = &mut file.functions[file.top_level];
    let stmts = top[top.body].iter().copied().filter(|&stmt| !matches!(top[stmt], Stmt::Module(_))).collect();
    let body = top.body;
    top[body] = stmts;

    let imports = graph.bound_imports(id).filter_map(|(import, binding)| Some((import, *links.get(&binding)?)));
    let function = merged.add(id, file, imports.collect(), false);
    let early: Vec<SymbolId> = early.into_iter().map(|symbol| merged.symbol((id, symbol))).collect();
    let linked: Vec<_> = linked.into_iter().map(|symbol| (symbol, merged.symbol((id, symbol)))).collect();
    let (top_level, mut editor) = (merged.program.top_level, Editor::new(&mut merged.program, function));
    let body = editor.function().body;
    let read = |editor: &mut Editor<'_>, symbol| editor.expr(Expr::Name(Name::Local(Local { symbol, early: true })));
    for (export, variable) in linked.into_iter().filter(|&(export, _)| graph.is_imported((id, export))) {
        let (link, value) = (editor.variable_of(top_level, Atom::DEFAULT), read(&mut editor, variable));
        let store = editor.store_stmt(link, value);
        editor[body].push(store);
        links.insert((id, export), link);
    }
    let is_hoisted = |editor: &Editor<'_>, symbol: SymbolId| {
        editor[body]
            .iter()
            .any(|&stmt| matches!(editor[stmt], Stmt::Function(name, _) if name.symbol() == Some(symbol)))
    };
    let hoisted: Vec<SymbolId> = early.into_iter().filter(|&symbol| is_hoisted(&editor, symbol)).collect();
    let args: Vec<ExprId> = hoisted.into_iter().map(|symbol| read(&mut editor, symbol)).collect();
    if !args.is_empty() {
        let call = call_host(&mut editor, args);
        let call = editor.expr_stmt(call);
        editor[body].insert(0, call);
    }
    function
}

/// The exported variables that no code reads before the file has run, and none writes afterwards.
fn settled_exports(file: &Program, id: FileId, graph: &Graph<'_>) -> Vec<SymbolId> {
    if !graph.is_edited(id) || !graph.starts_in_order(id) {
        return Vec::new();
    }
    let mut written = FxHashSet::default();
    for (_, code) in file.functions.iter().filter(|&(function, _)| function != file.top_level) {
        code.walk_all(&mut |part| {
            if let Part::Name(&Name::Local(Local { symbol, .. }), access) = *part {
                written.extend(access.writes().then_some(symbol));
            }
        });
    }
    let exported = file.exports.iter().map(|export| export.1);
    let mut settled: Vec<_> =
        exported.filter(|it| file.symbols[*it].pins == Pins::READ && !written.contains(it)).collect();
    settled.sort_unstable();
    settled.dedup();
    settled
}

/// Sorts the findings about the merged program by file.
struct Results<'a> {
    merged: &'a Merged,
    graph: &'a Graph<'a>,
    /// The accesses to webpack's exports objects, of which only the values were analysed.
    rewritten: FxHashSet<(FuncId, ExprId)>,
    verdicts: &'a mut IdVec<FileId, Verdict>,
}

impl Results<'_> {
    /// The findings of the file that has a function, and the function's index there. A function whose text is read may
    /// run anywhere, and so gets none.
    fn of(&mut self, id: FuncId) -> Option<(&mut HeapFindings, usize)> {
        let program = &self.merged.program;
        if id == program.top_level || program.functions[id].is(FunctionFlags::VERBATIM) {
            return None;
        }
        let (file, function) = self.merged.origin_of_function(id);
        self.graph.is_compiled(file).then(|| (&mut self.verdicts[file].edits.heap, function.index()))
    }

    /// Whether the file has this expression, which was not added for the analysis.
    fn is_original(&self, id: FuncId, expr: ExprId) -> bool {
        expr.index() < self.merged.original_size(id)
    }

    fn add_facts(&mut self, id: FuncId, exprs: impl Iterator<Item = ExprId>) {
        let code = &self.merged.program.functions[id];
        let fact = |expr: ExprId| {
            let HeapFacts { kinds, mut proved, .. } = portable(code.heap_facts(expr));
            let is_rewritten = self.rewritten.contains(&(id, expr));
            if is_rewritten {
                proved -= Proved::PLAIN | Proved::CONSTANT;
            }
            let is_source = is_rewritten || matches!(code[expr], Expr::Member(_) | Expr::Call(_) | Expr::Name(_));
            let is_useful = !proved.is_empty() || (is_source && kinds != Kinds::ANY);
            (is_useful && self.is_original(id, expr)).then(|| (expr.index(), kinds.bits(), proved.bits()))
        };
        let facts: Vec<_> = exprs.filter_map(fact).collect();
        if let Some((findings, function)) = self.of(id).filter(|_| !facts.is_empty()) {
            findings.facts.push((function, facts));
        }
    }

    fn add_report(&mut self, report: &HeapReport) {
        let merged = self.merged;
        let text = |name: Atom| merged.program.atoms[name].to_owned();
        for &(id, expr, ref value) in &report.constants {
            if let Some(constant) = Constant::of(value).filter(|_| self.is_original(id, expr))
                && let Some((findings, function)) = self.of(id)
            {
                findings.constants.push((function, expr.index(), constant));
            }
        }
        for &id in &report.never_called {
            self.of(id).into_iter().for_each(|(findings, function)| findings.never_called.push(function));
        }
        for &(id, class, method) in &report.summary.unused_methods {
            if let Some((findings, function)) = self.of(id) {
                findings.unused_methods.push((function, class.index(), merged.origin_of_function(method).1.index()));
            }
        }
        for &(id, expr, name) in &report.unread {
            if let Some((findings, function)) = self.of(id) {
                findings.unread.push((function, expr.index(), text(name)));
            }
        }
        let mut getters: Vec<String> = report.getter_names.iter().map(|&name| text(name)).collect();
        getters.sort_unstable();
        for verdict in self.verdicts.values_mut().filter(|verdict| !verdict.edits.heap.facts.is_empty()) {
            verdict.edits.heap.getter_names = getters.clone();
        }
    }
}

/// The facts that a file can use alone. A pass takes any other object that does not escape to be the file's own, and
/// may change its form. It asks that of a collection only to know that its methods are the standard ones.
fn portable(facts: HeapFacts) -> HeapFacts {
    let of_collections = Proved::FULL | Proved::DENSE | Proved::MAP | Proved::SET | Proved::TYPED_ARRAY;
    let is_collection = facts.proved.intersects(of_collections) || facts.kinds & Kinds::ANY_OBJECT == Kinds::ARRAY;
    let kept = if is_collection { of_collections | Proved::NON_ESCAPING } else { Proved::empty() };
    HeapFacts {
        kinds: facts.kinds,
        proved: facts.proved & (kept | Proved::PLAIN | Proved::CONSTANT),
        ..HeapFacts::default()
    }
}
