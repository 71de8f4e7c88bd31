//! Which values are instances that the code made itself, and which statements hold all their uses.

use burnish_analysis::{Place, Role, Site, Traits};
use burnish_ir::shape::*;
use burnish_ir::*;
use rustc_hash::FxHashSet;

use super::class::EscapingClass;
use crate::context::Context;
use crate::guards::can_test;

/// The most nodes that are copied.
const LARGEST: u32 = 800;

/// The variables that may hold an instance which some code made.
pub struct Instances<'c> {
    class: &'c EscapingClass,
    pub variables: FxHashSet<SymbolId>,
}

impl<'c> Instances<'c> {
    pub fn of(cx: &Context<'_>, class: &'c EscapingClass, sites: &[Site]) -> Self {
        let mut instances = Self { class, variables: FxHashSet::default() };
        let mut stores: Vec<_> = sites.iter().filter_map(|site| store_in(cx.function(), site.expr)).collect();
        loop {
            let before = stores.len();
            stores.retain(|&(local, value)| {
                !instances.may_be_one(cx, value) || !instances.variables.insert(local.symbol)
            });
            if stores.len() == before {
                return instances;
            }
        }
    }

    /// The expressions that give the value of this one, through branches, sequences and stores.
    fn sources(cx: &Context<'_>, expr: ExprId) -> Vec<ExprId> {
        let mut found = Vec::new();
        outcomes(cx.function(), expr, &mut found);
        let through = |it| store_in(cx.function(), it).map_or(vec![it], |(_, value)| Self::sources(cx, value));
        found.into_iter().flat_map(through).collect()
    }

    fn is_source(&self, cx: &Context<'_>, expr: ExprId) -> bool {
        self.class.is_made_by(cx, expr) || cx[expr].symbol().is_some_and(|it| self.variables.contains(&it))
    }

    pub fn may_be_one(&self, cx: &Context<'_>, expr: ExprId) -> bool {
        let gives_object = |callee| cx.facts.return_type(callee).may_be(Kinds::ANY_OBJECT);
        Self::sources(cx, expr)
            .into_iter()
            .any(|it| self.is_source(cx, it) || self.callee(cx, it).is_some_and(gives_object))
    }

    pub fn is_access(&self, cx: &Context<'_>, expr: ExprId) -> bool {
        cx[expr].member().is_some_and(|member| self.may_be_one(cx, member.object))
    }

    /// The method or getter that an expression runs on an instance, or the function that it calls with one or for one.
    pub fn callee(&self, cx: &Context<'_>, expr: ExprId) -> Option<FuncId> {
        match (&cx[expr], cx[expr].member()) {
            (_, Some(&Member { object, key: Key::Name(name) })) => {
                self.class.member(name).filter(|_| self.may_be_one(cx, object))
            }
            (Expr::Call(call), None) => cx.model().callee(&call.callee).filter(|&callee| {
                self.class.is_named_in(cx, callee) || call.args.iter().any(|&arg| self.may_be_one(cx, arg))
            }),
            _ => None,
        }
    }

    /// Checks that the variables get nothing but instances, and that `stmt` uses those only through `fields` or returns
    /// them. Gives the values that it returns.
    pub fn returns_if_confined(
        &self,
        cx: &Context<'_>,
        (stmt, sites): (StmtId, &[Site]),
        fields: &[Atom],
    ) -> Option<Vec<ExprId>> {
        let (mut consumed, mut stores) = (Vec::new(), 0);
        let mut consume = |value: ExprId| {
            outcomes(cx.function(), value, &mut consumed);
            Self::sources(cx, value).into_iter().all(|it| self.is_source(cx, it)).then_some(())
        };
        for &Site { expr, .. } in sites {
            if let Some((_, value)) = store_in(cx.function(), expr).filter(|it| self.variables.contains(&it.0.symbol)) {
                stores += 1;
                consume(value)?;
            } else if let Some(member) = cx[expr].member().filter(|_| self.is_access(cx, expr)) {
                let is_field = matches!(member.key, Key::Name(name) if fields.contains(&name));
                consume(member.object).filter(|()| is_field && !matches!(cx[expr], Expr::Call(_)))?;
            }
        }
        let returned = |stmt| if let Stmt::Return(value) = cx[stmt] { value } else { None };
        let returns: Vec<ExprId> =
            stmts_in(cx, stmt).into_iter().filter_map(returned).filter(|&it| self.may_be_one(cx, it)).collect();
        returns.iter().try_for_each(|&value| consume(value))?;

        // The value of a store is a use too, as in `f(v = new Vec())`.
        let is_confined = |site: &Site| {
            let is_store = store_in(cx.function(), site.expr).is_some_and(|it| self.variables.contains(&it.0.symbol));
            let is_unassigned = matches!(cx[site.expr], Expr::Name(Name::Local(Local { early: true, .. })));
            let is_used_well = site.role == Role::Unused || consumed.contains(&site.expr);
            !(is_store || self.is_source(cx, site.expr)) || (is_used_well && !is_unassigned)
        };
        let writes = cx.model().of_stmt(stmt).writes.iter().filter(|it| self.variables.contains(it)).count();
        // A `finally` could change a record after it has been copied for its `return`.
        let can_return = returns.is_empty() || !cx.census().traits.intersects(Traits::TRY | Traits::CLEANUP);
        let are_local = self.variables.iter().all(|&variable| can_test(cx, variable));
        (sites.iter().all(is_confined) && writes == stores && can_return && are_local).then_some(returns)
    }
}

/// A statement, and all those in it.
fn stmts_in(cx: &Context<'_>, stmt: StmtId) -> Vec<StmtId> {
    let mut stmts = vec![stmt];
    blocks_of(&cx[stmt], |block| all_stmts(cx.function(), block, &mut stmts));
    stmts
}

/// Whether a statement may run unknown code, other than at the expressions that are `excused`.
pub fn runs_unknown_code(cx: &Context<'_>, stmt: StmtId, excused: impl Fn(ExprId) -> bool) -> bool {
    let model = cx.model();
    stmts_in(cx, stmt).into_iter().any(|stmt| model.own_stmt(stmt).flags.runs_unknown_code())
        || all_exprs(cx.function(), stmt).into_iter().any(|it| model.own(it).flags.runs_unknown_code() && !excused(it))
}

/// Consecutive statements of one block, which hold a loop and all uses of the instances that it works on.
pub struct Region {
    pub block: BlockId,
    pub stmts: Vec<StmtId>,
    /// How many of the statements come up to the last use of the prototype.
    pub closed: usize,
    pub size: u32,
    pub place: Place,
    /// The variables that hold instances. No other code uses them.
    pub variables: FxHashSet<SymbolId>,
    /// The variables of unknown type that come from before, and look as if they hold numbers.
    pub numbers: Vec<SymbolId>,
}

impl Region {
    pub fn around(cx: &Context<'_>, class: &EscapingClass, block: BlockId, repeat: StmtId) -> Option<Self> {
        let sites: Vec<Site> = cx.sites().collect();
        let instances = Instances::of(cx, class, &sites);
        let exprs: Vec<Vec<ExprId>> = cx[block].iter().map(|&stmt| all_exprs(cx.function(), stmt)).collect();
        let uses_class = |&expr: &ExprId| class.is_made_by(cx, expr) || instances.callee(cx, expr).is_some();
        let at = cx[block].iter().position(|&stmt| stmt == repeat)?;
        let is_frequent_use = |site: &&Site| site.place.is_frequent() && uses_class(&site.expr);
        let place = sites.iter().filter(is_frequent_use).find(|site| exprs[at].contains(&site.expr))?.place;

        let named = |expr: &ExprId| {
            let symbol = cx[*expr].symbol().or_else(|| Some(store_in(cx.function(), *expr)?.0.symbol));
            symbol.filter(|it| instances.variables.contains(it))
        };
        let mut range = at..at + 1;
        let variables = loop {
            let variables: FxHashSet<SymbolId> = exprs[range.clone()].iter().flatten().filter_map(named).collect();
            let is_user = |exprs: &Vec<ExprId>| exprs.iter().filter_map(named).any(|it| variables.contains(&it));
            let wider = exprs.iter().position(is_user).map_or(at, |first| first.min(at))
                ..exprs.iter().rposition(is_user).map_or(at, |last| last.max(at)) + 1;
            if wider == std::mem::replace(&mut range, wider.clone()) {
                break variables;
            }
        };
        let (stmts, exprs) = (cx[block][range.clone()].to_vec(), &exprs[range]);
        let size = stmts.iter().map(|&stmt| copyable_size(cx.function(), stmt, LARGEST)).sum::<Option<u32>>()?;
        let all_uses: u32 = variables.iter().map(|&it| cx.usage(it).reads + cx.usage(it).writes).sum();
        let closed = exprs.iter().rposition(|exprs| exprs.iter().any(uses_class))? + 1;
        // An operator runs no code once its operands are known to be numbers.
        let may_resolve = |expr: ExprId| match &cx[expr] {
            Expr::Member(_) | Expr::New(_) => uses_class(&expr) || instances.is_access(cx, expr),
            Expr::Call(call) => uses_class(&expr) || cx.model().builtin_callee(&call.callee, Type::NUMBER).is_some(),
            Expr::Unary(..) | Expr::Binary(..) | Expr::Assign { .. } | Expr::Update { .. } => true,
            _ => false,
        };
        let is_promising = size <= LARGEST
            && exprs.iter().flatten().filter_map(named).count() == all_uses as usize
            && !stmts[..closed].iter().any(|&stmt| runs_unknown_code(cx, stmt, may_resolve));
        let numbers = is_promising.then(|| likely_numbers(cx, &stmts[..closed], &instances))?;
        Some(Self { block, stmts, closed, size, place, variables, numbers })
    }
}

/// The variables that are assigned before `stmts`, and that go to an operator, a method or a constructor there.
fn likely_numbers(cx: &Context<'_>, stmts: &[StmtId], instances: &Instances<'_>) -> Vec<SymbolId> {
    let written: Vec<SymbolId> = stmts.iter().flat_map(|&stmt| cx.model().of_stmt(stmt).writes).collect();
    let operands = |expr: ExprId| match &cx[expr] {
        &Expr::Binary(op, left, right) if !op.is_equality() => vec![left, right],
        &Expr::Unary(UnaryOp::Minus | UnaryOp::Plus, operand) => vec![operand],
        &Expr::Assign { op: AssignOp::Binary(_), value, .. } => vec![value],
        Expr::New(new) => new.args.clone(),
        Expr::Call(call) if cx[expr].member().is_some() => call.args.clone(),
        _ => Vec::new(),
    };
    let candidate = |operand: ExprId| {
        let Expr::Name(Name::Local(Local { symbol, early: false })) = cx[operand] else { return None };
        let ty = cx.type_of(operand);
        let is_assigned = cx.symbol(symbol).kind == SymbolKind::Parameter || !written.contains(&symbol);
        let is_unknown = ty.may_be(Kinds::NUMBER) && ty.may_be(Kinds::ANY_OBJECT);
        (is_unknown && is_assigned && can_test(cx, symbol) && !instances.variables.contains(&symbol)).then_some(symbol)
    };
    let exprs = stmts.iter().flat_map(|&stmt| all_exprs(cx.function(), stmt));
    let mut numbers: Vec<SymbolId> = exprs.flat_map(operands).filter_map(candidate).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}
