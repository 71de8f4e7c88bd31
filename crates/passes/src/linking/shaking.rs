//! Part of `module-linking`: removes the definitions, at the top of the bundle and its factories, that no reachable code names.
//!
//! ```js
//! factory1 = function () { half1 = half; third1 = third; function half() { … } function third() { … } };
//! factory0 = function () { …; half1(x); };   // `third1` goes, and with it `third` and all that only it needs
//! ```
//!
//! **Sound** because such a statement does nothing but store to variables that nothing which can run reads.
//!
//! **Pays** in size. Counting references would take a round for each link in a chain of imports, and never free a cycle.

use burnish_ir::shape::store_in;
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Linked;
use crate::context::Context;

pub fn is_factory(cx: &Context<'_>, id: FuncId) -> bool {
    cx.program().functions[id].is(FunctionFlags::RUNS_ONCE)
}

pub fn run(cx: &mut Context<'_>) {
    if let Some(linked) = cx.linked.clone().filter(|linked| cx.bindings().is_live(linked.bundle)) {
        shake(cx, linked.bundle);
        settle(cx, &linked);
    }
}

pub fn shake(cx: &mut Context<'_>, bundle: FuncId) {
    let mut marker = Marker {
        cx,
        named: FxHashSet::default(),
        waiting: FxHashMap::default(),
        reached: FxHashSet::default(),
        work: Vec::new(),
        scopes: Vec::new(),
    };
    marker.scope(bundle);
    while let Some((id, stmt)) = marker.work.pop() {
        marker.stmt(id, stmt);
    }
    let Marker { reached, scopes, .. } = marker;
    for id in scopes.into_iter().rev() {
        if cx.enter(id) {
            let body = cx.function().body;
            let mut stmts = cx[body].clone();
            stmts.retain(|&stmt| reached.contains(&(id, stmt)));
            if stmts.len() < cx[body].len() && cx.rewrite(id, "removed definitions that no reachable code names") {
                cx[body] = stmts;
            } else if stmts.len() < cx[body].len() {
                // What is left may name what the other scopes would lose.
                break;
            }
        }
    }
    cx.commit();
}

/// A module whose factory only says that it is loaded counts as loaded from the start.
fn settle(cx: &mut Context<'_>, &Linked { bundle, ref flags }: &Linked) {
    let children: Vec<_> = cx.bindings().census(bundle).children.iter().map(|child| child.function).collect();
    let mut settled = Vec::new();
    for id in children {
        let code = &cx.program().functions[id];
        if let (true, &[only]) = (is_factory(cx, id), &code[code.body][..])
            && let Some((flag, _)) = shape::expr_of(code, only).and_then(|expr| store_in(code, expr))
            && flags.contains(&flag.symbol)
            && cx.enter(id)
            && cx.rewrite(id, "took a module with nothing to do as loaded")
        {
            let body = cx.function().body;
            cx[body].clear();
            settled.push(flag.symbol);
        }
    }
    if !settled.is_empty() && cx.enter(bundle) {
        for flag in settled {
            let value = cx.literal(true);
            let (store, body) = (cx.store_stmt(flag, value), cx.function().body);
            cx[body].insert(0, store);
        }
    }
}

struct Marker<'m, 'a> {
    cx: &'m Context<'a>,
    named: FxHashSet<SymbolId>,
    /// The definitions that become reachable when a variable is named.
    waiting: FxHashMap<SymbolId, Vec<(FuncId, StmtId)>>,
    reached: FxHashSet<(FuncId, StmtId)>,
    work: Vec<(FuncId, StmtId)>,
    /// The bundle, and the factories that are reachable.
    scopes: Vec<FuncId>,
}

impl Marker<'_, '_> {
    fn scope(&mut self, id: FuncId) {
        self.scopes.push(id);
        let code = &self.cx.program().functions[id];
        for &stmt in &code[code.body] {
            match self.defined_by(id, stmt).filter(|_| self.cx.can_edit(id)) {
                Some(symbols) if !symbols.iter().any(|symbol| self.named.contains(symbol)) => {
                    symbols.into_iter().for_each(|symbol| self.waiting.entry(symbol).or_default().push((id, stmt)));
                }
                _ => self.work.push((id, stmt)),
            }
        }
    }

    /// The variables that a statement stores to, if it does nothing else.
    fn defined_by(&self, id: FuncId, stmt: StmtId) -> Option<Vec<SymbolId>> {
        let (program, model) = (self.cx.program(), self.cx.model_of(id));
        let (mut symbols, mut value) = match model.function[stmt] {
            Stmt::Function(name, _) => (vec![name.symbol()?], None),
            Stmt::Declare { kind: DeclareKind::Using | DeclareKind::AwaitUsing, .. } => return None,
            Stmt::Declare { ref target, value, .. } => (vec![target.symbol()?], value),
            Stmt::Expr(expr) => (Vec::new(), Some(expr)),
            _ => return None,
        };
        while let Some((local, inner)) = value.and_then(|value| store_in(model.function, value)) {
            (program.symbols[local.symbol].kind == SymbolKind::Var).then(|| symbols.push(local.symbol))?;
            value = Some(inner);
        }
        let is_unseen = symbols.iter().all(|&symbol| program.symbols[symbol].pins.is_empty());
        (is_unseen && value.is_none_or(|value| model.can_drop(value))).then_some(symbols)
    }

    fn stmt(&mut self, id: FuncId, stmt: StmtId) {
        if !self.reached.insert((id, stmt)) {
            return;
        }
        let (cx, program) = (self.cx, self.cx.program());
        // A lexical binding needs its declaration even to be stored to.
        let is_needed = |symbol: SymbolId, reads: bool| reads || program.symbols[symbol].kind != SymbolKind::Var;
        program.functions[id].walk_stmt(stmt, &mut |part| match *part {
            Part::Name(&Name::Local(local), access) if is_needed(local.symbol, access.reads()) => {
                self.name(local.symbol)
            }
            Part::Function(&inner) if is_factory(cx, inner) => self.scope(inner),
            Part::Function(&inner) => {
                let uses = cx.bindings().nested(inner).flat_map(|id| &cx.bindings().census(id).uses);
                uses.filter(|it| it.foreign && is_needed(it.symbol, it.reads > 0)).for_each(|it| self.name(it.symbol));
            }
            _ => {}
        });
    }

    fn name(&mut self, symbol: SymbolId) {
        if self.named.insert(symbol) {
            self.work.extend(self.waiting.remove(&symbol).unwrap_or_default());
        }
    }
}
