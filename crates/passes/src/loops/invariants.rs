//! The expressions of a loop that could be evaluated once, before it.

use burnish_analysis::{Effects, Flow, Point};
use burnish_ir::shape::stmt_is_within;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::context::Context;

/// A larger loop is left alone, since loops in loops are each looked at again.
const LARGEST_LOOP: u32 = 4000;
const CALL_WEIGHT: u32 = 4;
const FIELD_WEIGHT: u32 = 2;

pub struct Invariants<'a> {
    cx: &'a Context<'a>,
    flow: &'a Flow,
    start: Point,
    /// How often the loop was entered, by the profile. Code that ran less often gains nothing by moving out.
    entries: f32,
    effects: Effects,
    /// The variable whose property the loop reads before it does anything else.
    first_holder: Option<SymbolId>,
    /// Variables that are taken to hold numbers.
    numbers: &'a [SymbolId],
    /// The type of each invariant before the loop, and about how many instructions it takes.
    pub known: FxHashMap<ExprId, (Type, u32)>,
    /// The invariants that are not part of a larger one.
    pub outermost: Vec<Invariant>,
    /// Operations that stay in the loop only because they may run code or throw.
    pub blocked: Vec<ExprId>,
}

#[derive(Clone, Copy)]
pub struct Invariant {
    pub expr: ExprId,
    pub weight: u32,
    /// The expression does not run on every trip.
    pub conditional: bool,
}

impl<'a> Invariants<'a> {
    pub fn of(
        cx: &'a Context<'a>,
        flow: &'a Flow,
        stmt: StmtId,
        start: Point,
        numbers: &'a [SymbolId],
    ) -> Option<Self> {
        let code = cx.function();
        let (head, body) = match &code[stmt] {
            Stmt::Loop(each) => ([each.test, each.update], each.body),
            Stmt::ForEach(each) => ([None, None], each.body),
            _ => return None,
        };
        let mut effects = stmt_is_within(code, stmt, LARGEST_LOOP).then(|| cx.model().of_non_exiting_paths(stmt))?;
        effects.reads.clear();
        effects.writes.sort_unstable();
        effects.writes.dedup();
        let mut this = Self {
            cx,
            flow,
            start,
            entries: code.stmt_runs(stmt).get().unwrap_or(0.0),
            effects,
            first_holder: first_holder(cx, stmt),
            numbers,
            known: FxHashMap::default(),
            outermost: Vec::new(),
            blocked: Vec::new(),
        };
        head.into_iter().flatten().for_each(|expr| this.root(expr, false));
        this.block(body, false);
        Some(this)
    }

    pub fn has(&self, expr: ExprId) -> bool {
        self.known.contains_key(&expr)
    }

    /// Whether the object of `access` is invariant, and the member can be read before the loop without harm.
    pub fn can_load_early(&self, access: ExprId) -> bool {
        let object = self.cx[access].member().and_then(|member| self.known.get(&member.object));
        object.is_some_and(|&(ty, _)| ty.is(Kinds::ANY_OBJECT)) && self.cx.function().is_unguarded(access)
    }

    fn block(&mut self, block: BlockId, conditional: bool) {
        let code = self.cx.function();
        if self.cx.model().is_exit(block) || self.cx.runs_of_block(block).is_some_and(|runs| runs < self.entries) {
            return;
        }
        for &stmt in code[block].iter().filter(|&&stmt| !matches!(code[stmt], Stmt::Throw(_))) {
            let branches = matches!(code[stmt], Stmt::If { .. } | Stmt::Switch(_) | Stmt::Try(_));
            code[stmt].parts(&mut |part| match part {
                Part::Expr(&expr) => self.root(expr, conditional),
                Part::Block(&inner) => self.block(inner, conditional || branches),
                _ => {}
            });
        }
    }

    fn root(&mut self, expr: ExprId, conditional: bool) {
        self.visit(expr, conditional);
        self.outermost.extend(self.known.get(&expr).map(|&(_, weight)| Invariant { expr, weight, conditional }));
    }

    fn visit(&mut self, id: ExprId, conditional: bool) {
        let expr = &self.cx.function()[id];
        if matches!(expr, Expr::Kept(_) | Expr::Class(_)) {
            return;
        }
        let branches = matches!(expr, Expr::Logical(..) | Expr::Conditional { .. } | Expr::Chain(_));
        let mut operands = Vec::new();
        expr.parts(&mut |part| {
            if let Part::Expr(&operand) = part {
                operands.push((operand, conditional || (branches && !operands.is_empty())));
            }
        });
        operands.iter().for_each(|&(operand, conditional)| self.visit(operand, conditional));
        let known = |operand: ExprId| self.known.get(&operand).copied();
        let invariant = operands
            .iter()
            .filter_map(|&(expr, conditional)| Some(Invariant { expr, weight: known(expr)?.1, conditional }));
        let invariant: Vec<Invariant> = invariant.collect();
        // A call on a string may take time in proportion to its length, and its branch may never run.
        let is_text = |&(operand, _): &(ExprId, bool)| self.cx.type_of(operand).may_be(Kinds::STRING);
        let may_cost_more = conditional && matches!(expr, Expr::Call(_)) && operands.iter().any(is_text);
        let type_of = |operand| known(operand).map(|(ty, _)| ty);
        let early = self.cx.model().speculate(id, &self.effects, &type_of, &|local| self.variable(local));
        match early.filter(|_| !may_cost_more) {
            Some(ty) => {
                let own = match expr {
                    Expr::Literal(_) | Expr::Name(_) | Expr::This { .. } | Expr::Unary(UnaryOp::Not, _) => 0,
                    Expr::Call(_) => CALL_WEIGHT,
                    Expr::Member(_) if self.cx.function().is_proved(id, Proved::PLAIN) => FIELD_WEIGHT,
                    _ => 1,
                };
                self.known.insert(id, (ty, own + invariant.iter().map(|operand| operand.weight).sum::<u32>()));
            }
            None => {
                let could_move = matches!(expr, Expr::Member(_) | Expr::Binary(..) | Expr::Unary(..))
                    && invariant.len() == operands.len();
                self.blocked.extend(could_move.then_some(id));
                self.outermost.extend(invariant);
            }
        }
    }

    /// Whether a variable that holds an object or a nullish value can be taken to hold an object, because a property of
    /// it is accessed before the loop or as the loop's first step.
    fn is_present(&self, symbol: SymbolId, held: Type) -> bool {
        let is_nullable_object = held.may_be(Kinds::NULLISH) && held.is(Kinds::ANY_OBJECT | Kinds::NULLISH);
        is_nullable_object
            && (self.first_holder == Some(symbol) || self.flow.was_dereferenced(self.cx.function(), symbol, self.start))
    }

    /// The type before the loop of a variable that the loop does not change. `None` if it may be unassigned there.
    fn variable(&self, Local { symbol, early }: Local) -> Option<Type> {
        // A test in the loop can prove that a variable of this function is assigned, but not that any other is.
        let is_assigned =
            !early && (self.cx.symbol(symbol).owner != self.cx.id() || self.cx.usage(symbol).foreign_writes > 0);
        let held = self
            .flow
            .type_at(symbol, self.start)
            .or_else(|| is_assigned.then(|| self.cx.facts.variable_type(symbol)))?;
        let held = if self.is_present(symbol, held) { held.without(Kinds::NULLISH) } else { held };
        let held = if self.cx.symbol(symbol).pins.contains(Pins::WRITTEN) { Type::ANY } else { held };
        (!held.may_be(Kinds::UNASSIGNED))
            .then(|| if self.numbers.contains(&symbol) { held.only(Kinds::NUMBER) } else { held })
    }
}

fn first_holder(cx: &Context<'_>, stmt: StmtId) -> Option<SymbolId> {
    let Stmt::Loop(each) = cx[stmt] else { return None };
    let test = each.test.filter(|_| !each.body_first);
    let mut expr =
        test.or_else(|| cx.model().first_operand(*cx[each.body].first()?)).filter(|_| cx[each.init].is_empty())?;
    loop {
        let first = cx.model().operands(expr).first()?.expr;
        match cx[expr] {
            Expr::Member(Member { key: Key::Name(_), .. }) | Expr::Update { .. } if cx[first].symbol().is_some() => {
                return cx[expr].member().filter(|member| matches!(member.key, Key::Name(_))).and(cx[first].symbol());
            }
            _ => expr = first,
        }
    }
}
