//! Part of `module-linking`: definitions move from the start of a factory to the bundle, with their variables.
//!
//! ```js
//! factory1 = function () {                 loaded1 = true;
//!   class Vec { … } Vec1 = Vec;       →    class Vec { … }
//!   loaded1 = true;                        Vec1 = Vec;
//! };
//! ```
//!
//! **Sound** because the statements only make functions, classes and literals, and no code can observe when that
//! happens, and because no code of the factory that could let another module look has run before them. What is left of
//! the factory runs when it did.
//!
//! **Pays** because a variable that is stored once, in a scope that all modules see, is one that the other passes
//! understand. It costs at start-up even if the module is never loaded, so only a little of each module moves.

use burnish_analysis::{Effect, Effects, Stored};
use burnish_ir::shape::expr_of;
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Linked;
use super::settling::is_factory;
use crate::context::Context;

/// The most nodes that one module adds to start-up. Asking the loader for a module takes about as long as this many do.
const MOST_NODES: usize = 100;

pub fn run(cx: &mut Context<'_>, &Linked { bundle, ref flags }: &Linked) {
    let children = cx.bindings().census(bundle).children.iter().map(|child| child.function);
    let is_free = |id: FuncId| {
        !cx.program().functions[id].is(FunctionFlags::ISOLATED | FunctionFlags::VERBATIM)
            && !cx.bindings().uses_receiver(cx.program(), id)
    };
    let mut factories: Vec<_> = children.rev().filter(|&id| is_factory(cx, id) && is_free(id)).collect();
    let (mut done, mut moves) =
        (Done { flags, loaded: FxHashSet::default(), constants: FxHashSet::default() }, Vec::new());
    // A module that moves whole needs no loading, which may let those that load it move too.
    let mut count = usize::MAX;
    while std::mem::replace(&mut count, factories.len()) > count {
        factories.retain(|&id| {
            let Some((flag, chosen)) = Steps::of(cx, id, &done).whole() else { return true };
            let may_move = cx.enter(id) && cx.rewrite(id, "moved a module that only defines things to the start");
            if may_move {
                done.loaded.insert(flag);
                done.constants.extend(chosen.stored.iter().filter(|&&symbol| cx.usage(symbol).writes == 1));
                moves.push((id, chosen));
            }
            !may_move
        });
    }
    for id in factories {
        let chosen = Steps::of(cx, id, &done).exported();
        if !chosen.stmts.is_empty()
            && cx.enter(id)
            && cx.rewrite(id, "moved some of a module's definitions to the start")
        {
            moves.push((id, chosen));
        }
    }
    let (program, mut hoisted) = (cx.annotate(), Vec::new());
    for (id, Chosen { stmts, variables, .. }) in moves {
        variables.into_iter().for_each(|symbol| program.symbols[symbol].owner = bundle);
        let mut from =
            std::mem::replace(&mut program.functions[id], Function::new(FunctionKind::Plain, Span::default()));
        let (body, to) = (from.body, &mut program.functions[bundle]);
        let (moved, left) = from[body].iter().partition::<Vec<_>, _>(|stmt| stmts.contains(stmt));
        hoisted.extend(moved.into_iter().map(|stmt| move_stmt(&from, to, stmt, &done.loaded)));
        from[body] = left;
        program.functions[id] = from;
    }
    // The flags come first, so that they are known to be set wherever they are tested.
    let code = &mut program.functions[bundle];
    let is_flag = |stmt| {
        expr_of(code, stmt).and_then(|it| shape::store_in(code, it)).is_some_and(|it| flags.contains(&it.0.symbol))
    };
    hoisted.sort_by_key(|&stmt| !is_flag(stmt));
    let body = code.body;
    code[body].splice(0..0, hoisted);
}

fn move_stmt(from: &Function, to: &mut Function, id: StmtId, loaded: &FxHashSet<SymbolId>) -> StmtId {
    let mut stmt = from[id].clone();
    stmt.parts_mut(&mut |part| move_part(from, to, part, loaded));
    to.add_stmt(stmt, from.stmt_span(id))
}

fn move_part(from: &Function, to: &mut Function, part: PartMut<'_>, loaded: &FxHashSet<SymbolId>) {
    if let PartMut::Expr(id) = part {
        let mut expr = if is_load(from, *id, loaded) { Expr::Literal(true.into()) } else { from[*id].clone() };
        expr.parts_mut(&mut |part| move_part(from, to, part, loaded));
        *id = to.add_expr(expr, from.expr_span(*id));
    }
}

/// Whether `expr` is `loaded || load(…)`, for one of these `flags`.
fn is_load(code: &Function, expr: ExprId, flags: &FxHashSet<SymbolId>) -> bool {
    let Expr::Logical(LogicalOp::Or, flag, _) = code[expr] else { return false };
    code[flag].symbol().is_some_and(|it| flags.contains(&it))
}

/// What has moved so far.
struct Done<'d> {
    flags: &'d FxHashSet<SymbolId>,
    /// The flags of the modules that have moved whole.
    loaded: FxHashSet<SymbolId>,
    /// Their variables that never change.
    constants: FxHashSet<SymbolId>,
}

/// The statements of one factory that are to move.
#[derive(Clone, Default)]
struct Chosen {
    stmts: FxHashSet<StmtId>,
    /// The variables of the factory that they name, and all that they store to.
    variables: FxHashSet<SymbolId>,
    stored: Vec<SymbolId>,
    nodes: usize,
}

/// A statement that could run earlier.
struct Step {
    stmt: StmtId,
    effects: Effects,
    /// The variables of the factory that it names, with those that its functions do.
    variables: Vec<SymbolId>,
    nodes: usize,
}

/// The statements of one factory that could run earlier, in order.
struct Steps<'s, 'a> {
    cx: &'s Context<'a>,
    id: FuncId,
    done: &'s Done<'s>,
    steps: Vec<Step>,
    /// For each variable, the statements at the top of the factory that store to it, with their places in `steps`.
    stores: FxHashMap<SymbolId, Vec<(StmtId, Option<usize>)>>,
}

impl<'s, 'a> Steps<'s, 'a> {
    fn of(cx: &'s Context<'a>, id: FuncId, done: &'s Done<'s>) -> Self {
        let (code, mut is_quiet) = (&cx.program().functions[id], true);
        let mut this = Self { cx, id, done, steps: Vec::new(), stores: FxHashMap::default() };
        for &stmt in &code[code.body] {
            let is_declaration = matches!(code[stmt], Stmt::Function(..));
            let step = (is_quiet || is_declaration).then(|| this.step(stmt)).flatten();
            is_quiet &= is_declaration || step.is_some();
            let index = step.as_ref().map(|_| this.steps.len());
            this.steps.extend(step);
            code.walk_stmt(stmt, &mut |part| {
                if let Part::Name(Name::Local(local), access) = part
                    && access.writes()
                {
                    this.stores.entry(local.symbol).or_default().push((stmt, index));
                }
            });
        }
        this
    }

    fn step(&self, stmt: StmtId) -> Option<Step> {
        let (cx, model) = (self.cx, self.cx.model_of(self.id));
        let (program, code) = (cx.program(), model.function);
        let mut step = Step { stmt, effects: Effects::default(), variables: Vec::new(), nodes: 0 };
        match code[stmt] {
            Stmt::Expr(expr) if is_load(code, expr, &self.done.loaded) => return Some(step),
            Stmt::Expr(_) | Stmt::Declare { .. } | Stmt::Function(..) => step.effects = model.of_stmt(stmt),
            _ => return None,
        }
        let is_own = |symbol: SymbolId| program.symbols[symbol].owner == self.id;
        let allowed = Effect::ALLOCATES | Effect::READS_EXPOSED | Effect::WRITES_EXPOSED;
        let mut can_move = allowed.contains(step.effects.flags);
        code.walk_stmt(stmt, &mut |part| match *part {
            Part::Expr(&expr) => {
                step.nodes += 1;
                can_move &= !model.is_annotated_pure(expr);
                step.variables.extend(if let Expr::Class(class) = &code[expr] { class.own_name } else { None });
            }
            Part::Name(&Name::Local(Local { symbol, .. }), _) if is_own(symbol) => step.variables.push(symbol),
            // A variable of the bundle that this factory has stored to is one of its exports.
            Part::Name(&Name::Local(Local { symbol, .. }), access) => {
                can_move &=
                    !access.reads() || self.done.constants.contains(&symbol) || self.stores.contains_key(&symbol);
            }
            Part::Function(&inner) => {
                let (function, info) = (&program.functions[inner], cx.bindings().info(inner));
                step.nodes += 2;
                // The bundle is sloppy, and only a function with simple parameters can say that it is not.
                can_move &= !function.is(FunctionFlags::STRICT) || info.class.is_some() || function.has_simple_params();
                for id in cx.bindings().nested(inner) {
                    can_move &= !program.functions[id].is(FunctionFlags::VERBATIM | FunctionFlags::ISOLATED);
                    step.variables
                        .extend(cx.bindings().census(id).uses.iter().map(|it| it.symbol).filter(|&it| is_own(it)));
                }
            }
            _ => {}
        });
        can_move.then_some(step)
    }

    /// The module's flag and all its statements, if they can move.
    fn whole(&self) -> Option<(SymbolId, Chosen)> {
        let code = &self.cx.program().functions[self.id];
        let flag = self.steps.last()?.effects.writes.first().copied().filter(|flag| self.done.flags.contains(flag))?;
        if self.steps.len() != code[code.body].len() {
            return None;
        }
        Some((flag, self.with(&Chosen::default(), (0..self.steps.len()).collect())?))
    }

    /// As many as can move of the statements that store to exports, with all that they need.
    fn exported(&self) -> Chosen {
        let is_export =
            |symbol: &SymbolId| self.cx.symbol(*symbol).owner != self.id && !self.done.flags.contains(symbol);
        let exports = (0..self.steps.len()).filter(|&index| self.steps[index].effects.writes.iter().any(is_export));
        exports.fold(Chosen::default(), |chosen, index| self.with(&chosen, vec![index]).unwrap_or(chosen))
    }

    /// Adds these steps, those that define what they name, and those that must come before them.
    fn with(&self, chosen: &Chosen, mut pending: Vec<usize>) -> Option<Chosen> {
        let mut chosen = chosen.clone();
        while let Some(index) = pending.pop() {
            let step = &self.steps[index];
            if !chosen.stmts.insert(step.stmt) {
                continue;
            }
            chosen.nodes += step.nodes;
            if chosen.nodes > MOST_NODES {
                return None;
            }
            chosen.stored.extend(&step.effects.writes);
            pending.extend((0..index).filter(|&earlier| !self.steps[earlier].effects.can_reorder(&step.effects)));
            for &symbol in step.variables.iter().filter(|&&symbol| chosen.variables.insert(symbol)) {
                let Symbol { kind, pins, .. } = self.cx.symbol(symbol);
                if !pins.is_empty() || !matches!(kind, SymbolKind::Var | SymbolKind::Let | SymbolKind::Const) {
                    return None;
                }
                for &(stmt, place) in self.stores.get(&symbol).into_iter().flatten() {
                    match place {
                        Some(place) => pending.push(place),
                        None if self.can_store_from_factory(symbol, stmt) => {}
                        None => return None,
                    }
                }
            }
        }
        Some(chosen)
    }

    /// Whether a store can stay behind when its variable moves, and the other passes lose little by that.
    fn can_store_from_factory(&self, symbol: SymbolId, stmt: StmtId) -> bool {
        let (program, code) = (self.cx.program(), &self.cx.program().functions[self.id]);
        let is_plain = self.cx.bindings().only_definition(program, symbol).is_none_or(|definition| {
            matches!(definition.stores, Stored::Expr(value) if code[value].literal() == Some(&Value::Boolean(true)))
        });
        self.cx.symbol(symbol).kind == SymbolKind::Var && matches!(code[stmt], Stmt::Expr(_)) && is_plain
    }
}
