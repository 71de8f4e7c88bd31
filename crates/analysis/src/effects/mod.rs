//! The effect model: the one place that says what evaluating something may do.
//!
//! Whatever is not proved harmless may run any code. Types, function summaries and the trust in built-ins all come
//! in here, so each of them improves every pass at once.
//!
//! | Question | Method |
//! |---|---|
//! | What may this code do? | [`EffectModel::of`], [`EffectModel::of_stmt`], or [`EffectModel::own`] for one node |
//! | Can it be left out? | [`EffectModel::can_drop`] |
//! | Can it run twice, or change places with other code? | [`Effects::can_repeat`], [`Effects::can_reorder`] |
//! | Can it run where it might not have? | [`EffectModel::speculate`] |
//! | Which value or function is this? | [`EffectModel::constant`], [`EffectModel::builtin`], [`EffectModel::callee`] |

mod alias_classes;
mod assumptions;
mod exits;
mod expressions;
mod facts;
mod features;
mod memory;
mod order;
mod set;
mod speculation;
mod thrown;
mod values;

use burnish_ir::*;

use crate::scopes::Traits;
pub(crate) use alias_classes::WriteSets;
pub use assumptions::{Assumptions, Members};
pub use facts::{Facts, HeapLimits};
pub(crate) use facts::{Held, Summaries};
pub use order::Operand;
pub use set::{Effect, Effects};
pub use thrown::Thrown;
pub(crate) use values::{INHERITED, is_inherited};

/// Answers questions about the code of one function.
#[derive(Clone, Copy)]
pub struct EffectModel<'a> {
    pub program: &'a Program,
    pub facts: &'a Facts,
    pub id: FuncId,
    pub function: &'a Function,
}

impl<'a> EffectModel<'a> {
    pub fn new(program: &'a Program, facts: &'a Facts, id: FuncId) -> Self {
        Self { program, facts, id, function: &program.functions[id] }
    }

    /// What an expression and all its operands may do.
    pub fn of(self, expr: ExprId) -> Effects {
        let mut effects = Effects::default();
        self.add(Part::Expr(&expr), &mut effects);
        effects
    }

    pub fn of_stmt(self, stmt: StmtId) -> Effects {
        let mut effects = Effects::default();
        self.add_stmt(stmt, &mut effects);
        effects
    }

    pub fn of_block(self, block: BlockId) -> Effects {
        let mut effects = Effects::default();
        self.add(Part::Block(&block), &mut effects);
        effects
    }

    fn add(self, part: Part<'_>, effects: &mut Effects) {
        match part {
            Part::Expr(&expr) => {
                *effects |= self.own(expr);
                self.function[expr].parts(&mut |part| self.add(part, effects));
            }
            Part::Block(&block) => self.function[block].iter().for_each(|&stmt| self.add_stmt(stmt, effects)),
            _ => {}
        }
    }

    fn add_stmt(self, id: StmtId, effects: &mut Effects) {
        *effects |= self.own_stmt(id);
        let stmt = &self.function[id];
        stmt.parts(&mut |part| match (&part, stmt) {
            (Part::Block(block), Stmt::Try(attempt)) if **block == attempt.body && attempt.handler.is_some() => {
                let throws = effects.flags & Effect::THROWS;
                self.add(part, effects);
                effects.flags = (effects.flags - Effect::THROWS) | throws;
            }
            _ => self.add(part, effects),
        });
    }

    /// What a statement does apart from its expressions and blocks.
    pub fn own_stmt(self, id: StmtId) -> Effects {
        let stmt = &self.function[id];
        let mut effects = Effects::from(match stmt {
            Stmt::Declare { kind: DeclareKind::Using | DeclareKind::AwaitUsing, .. } => Effect::UNKNOWN,
            Stmt::Declare { target, .. } => self.of_target(target),
            Stmt::Try(attempt) => attempt
                .handler
                .iter()
                .flat_map(|handler| &handler.target)
                .map(|target| self.of_target(target))
                .collect(),
            Stmt::ForEach(_) | Stmt::With { .. } | Stmt::Debugger | Stmt::Module(_) => Effect::UNKNOWN,
            Stmt::Loop(_) => Effect::DIVERGES,
            Stmt::Throw(_) => Effect::THROWS,
            Stmt::Return(Some(_)) if self.awaits_returns() => Effect::UNKNOWN | Effect::JUMPS,
            Stmt::Break(_) | Stmt::Continue(_) | Stmt::Return(_) => Effect::JUMPS,
            Stmt::Expr(_) | Stmt::Function(..) | Stmt::Block { .. } | Stmt::If { .. } | Stmt::Switch(_) => {
                Effect::empty()
            }
        });
        stmt.parts(&mut |part| self.add_name(part, &mut effects));
        effects
    }

    /// Whether `return x` awaits `x`, and so differs from `return` even for `undefined`.
    pub fn awaits_returns(self) -> bool {
        self.function.flags.contains(FunctionFlags::ASYNC | FunctionFlags::GENERATOR)
    }

    fn add_name(self, part: Part<'_>, effects: &mut Effects) {
        if let Part::Name(&name, access) = part {
            *effects |= self.of_name(name, access);
        }
    }

    /// What one access to a variable does.
    pub fn of_name(self, name: Name, access: Access) -> Effects {
        let Name::Local(Local { symbol, early }) = name else {
            return Effects::from(match (access, self.global_builtin(name)) {
                (Access::Read, Some(builtin)) if builtin.may_be_missing() => Effect::THROWS,
                (Access::Read, Some(_)) | (Access::Mention, _) => Effect::empty(),
                _ => Effect::UNKNOWN,
            });
        };
        let Symbol { kind, owner, pins, .. } = self.program.symbols[symbol];
        let usage = self.facts.bindings.usage(symbol);
        let mut effects = Effects::default();
        let has_dead_zone =
            !matches!(kind, SymbolKind::Var | SymbolKind::BlockFunction | SymbolKind::OwnName | SymbolKind::Arguments);
        let is_fixed = matches!(kind, SymbolKind::Const | SymbolKind::Import | SymbolKind::OwnName);
        let assigns = matches!(access, Access::Write | Access::Update);
        effects
            .flags
            .set(Effect::THROWS, (early && has_dead_zone && access != Access::Initialize) || (is_fixed && assigns));
        let pinned = pins.contains(Pins::WRITTEN);
        if access.reads() && (owner == self.id || early || !self.facts.bindings.is_stable(self.program, symbol)) {
            effects.reads.push(symbol);
            effects.flags.set(Effect::READS_EXPOSED, owner != self.id || usage.foreign_writes > 0 || pinned);
            effects.flags.set(Effect::READS_HEAP, pinned);
        }
        if access.writes() {
            effects.writes.push(symbol);
            effects.flags.set(Effect::WRITES_EXPOSED, usage.is_captured() || !pins.is_empty() || self.has_handlers());
            effects.flags.set(Effect::WRITES_HEAP, pinned);
        }
        effects
    }

    /// Whether an expression can be left out if its value is not needed. A pass that removes it from the tree must
    /// also check [`Self::holds_kept`]; `Context::can_delete` asks both.
    pub fn can_drop(self, expr: ExprId) -> bool {
        let mut can = self.can_drop_own(expr);
        if can {
            self.function[expr]
                .parts(&mut |part| can = can && !matches!(part, Part::Expr(&operand) if !self.can_drop(operand)));
        }
        can
    }

    /// Whether only the operands of an expression need to run if its value is not needed.
    pub fn can_drop_own(self, expr: ExprId) -> bool {
        self.is_annotated_pure(expr) || self.own(expr).can_drop()
    }

    /// Whether the author has said that this call is needed only for its value.
    pub fn is_annotated_pure(self, expr: ExprId) -> bool {
        let promised = |callee| self.program.functions[callee].is(FunctionFlags::NO_SIDE_EFFECTS);
        match &self.function[expr] {
            Expr::Call(call) if matches!(call.callee, Callee::Value(_) | Callee::Method(_)) => {
                call.annotations.contains(Annotations::PURE) || self.callee(&call.callee).is_some_and(promised)
            }
            Expr::New(new) => new.annotations.contains(Annotations::PURE),
            _ => false,
        }
    }

    /// Whether some code holds an [`Expr::Kept`], which must stay even where it cannot run.
    pub fn holds_kept(self, part: Part<'_>) -> bool {
        let (bindings, mut found) = (&self.facts.bindings, false);
        let is_kept = |part: &Part<'_>| match *part {
            Part::Expr(&expr) => matches!(self.function[expr], Expr::Kept(_)),
            Part::Function(&id) => bindings.is_live(id) && bindings.deep_traits(id).contains(Traits::KEPT),
            _ => false,
        };
        if bindings.has_kept() {
            self.function.walk(part, &mut |part| found = found || is_kept(part));
        }
        found
    }

    pub fn stmt_holds_kept(self, stmt: StmtId) -> bool {
        let mut found = false;
        self.function[stmt].parts(&mut |part| found = found || self.holds_kept(part));
        found
    }

    /// Whether only this function can see a variable, so that its flow tells all there is to know about it.
    pub fn is_private(self, symbol: SymbolId) -> bool {
        let Symbol { owner, pins, .. } = self.program.symbols[symbol];
        owner == self.id && pins.is_empty() && !self.facts.bindings.usage(symbol).is_captured()
    }

    /// What a call of this function does, as its callers see it.
    pub(crate) fn of_whole_function(self) -> Effect {
        if self.function.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR) || self.function.arguments.is_some() {
            return Effect::UNKNOWN;
        }
        // A shortcut: most functions show an unknown effect within a few nodes.
        let mut sites = self.facts.bindings.census(self.id).outline.exprs.iter().filter(|site| !site.place.is_cold());
        if !self.has_handlers() && sites.any(|site| self.own(site.expr).flags.contains(Effect::UNKNOWN)) {
            return Effect::UNKNOWN;
        }
        let mut effects = self.of_body();
        self.function.signature_parts(&mut |part| self.add(part, &mut effects));
        let targets = self.function.params.iter().map(|param| &param.target).chain(&self.function.rest);
        let mut effect = effects.flags.in_all_regions() | targets.map(|target| self.of_target(target)).collect();
        let is_outer = |symbol: &SymbolId| self.program.symbols[*symbol].owner != self.id;
        effect -= Effect::JUMPS | Effect::READS_EXPOSED | Effect::WRITES_EXPOSED;
        for (symbols, flag) in [(&effects.reads, Effect::READS_CAPTURED), (&effects.writes, Effect::WRITES_CAPTURED)] {
            effect.set(flag, effect.contains(flag) || symbols.iter().any(is_outer));
        }
        effect.set(
            Effect::ALLOCATES,
            effect.contains(Effect::ALLOCATES)
                || self.function.rest.is_some()
                || !self.facts.bindings.census(self.id).children.is_empty(),
        );
        effect
    }
}
